"""From text such as "12 hill giants, 60 cultists" to units, off a roster or out of the bestiary."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from xlrules.engine import Listing
from xlrules.engine.kinds import MOST_CREATURES
from xlrules.errors import XlrulesError, did_you_mean, quoted, suggestion
from xlrules.games import BESTIARY_KEY, load_system
from xlrules.model.unit import Unit
from xlrules.rosters.cell_text import name_key, tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.options import Options
from xlrules.rosters.rating import Roster, rate_sources

MOST_UNITS = 20
# A name's own commas may cut it into at most this many pieces.
_MOST_PIECES = 8
_HEAD_COUNT = re.compile(r"([-+]?\d[\d,.]*(?: \d{3})*)(?: ?[x×])?", re.ASCII | re.IGNORECASE)
BETWEEN_UNITS = re.compile(r"( ?[,;] ?(?:and )?| and | [+&] )", re.IGNORECASE)


class _Unknown(XlrulesError):
    """The text names no unit, though it may yet be part of a longer name, or several names."""


@dataclass(frozen=True)
class Bestiary:
    """A game's ready-made units, for a name that is not on the roster."""

    # What they are, as in "a 5E monster".
    title: str
    listing: Listing
    find: Callable[[str, Roster], Unit | None]
    # The monster on that row of the listing, counted from 1.
    at: Callable[[int, Roster], Unit]
    # The names worth suggesting for one that was not found.
    names_like: Callable[[str], list[str]]
    # A unit's cells, made to stand by themselves on a row that has another name.
    renamed: Callable[[Unit, dict[str, Cell]], dict[str, Cell]]


def bestiary_only(options: Options = Options()) -> Roster:
    """An empty roster that carries the house rules."""
    return rate_sources(options.system or load_system(BESTIARY_KEY), [], options)


def unit_at(roster: Roster, row: int) -> Unit:
    name, system = roster.names[row], roster.system
    roster.check_sound(row, name)
    if roster.values.column(system.campaign.none_left)[row] == 1:
        raise XlrulesError(
            f"{quoted(name)} has nobody left to fight today: by the log, all are dead or wounded."
        )
    return Unit(system, roster.values, row, name, int(np.nan_to_num(roster.values.column(system.size)[row])))


def read_unit(text: str, roster: Roster) -> Unit:
    first, *others = read_side(text, roster)
    if others:
        raise XlrulesError(f"{quoted(text)} is several units. Give just one, or use a battle.")
    return first


def read_side(text: str, roster: Roster) -> list[Unit]:
    """A comma may be part of a name or a number, so the longest run of pieces that makes a unit wins."""
    parts = BETWEEN_UNITS.split(tidy(text).strip(",; "))
    side: list[Unit] = []
    while parts:
        if len(side) == MOST_UNITS:
            raise XlrulesError(f"A side can have at most {MOST_UNITS} units.")
        unit, parts = _first_unit(parts, roster)
        side.append(unit)
    return side


def _first_unit(parts: list[str], roster: Roster) -> tuple[Unit, list[str]]:
    """`parts` has the pieces at even places, with what lay between them. Gives the rest too."""
    shortest = 1
    while shortest < len(parts) and parts[shortest - 1].isdigit():  # as in 1,200 guards
        shortest += 2
    for end in range(min(len(parts), 2 * _MOST_PIECES - 1), shortest, -2):
        try:
            return _unit("".join(parts[:end]), roster), parts[end + 1 :]
        except _Unknown:
            continue
    return _unit("".join(parts[:shortest]), roster), parts[shortest + 1 :]


def _unit(text: str, roster: Roster) -> Unit:
    if not re.search(r"[^\d,. ]", text) and row_on(roster, text) is None:
        raise _Unknown(f'{quoted(text)} names no unit. Write one as in "200 guards".')
    if unit := _named(text, roster):
        return unit
    name = text
    # A name may start as a head count ends, as "X Legion" and "300 Spartans" do, so the longest name wins.
    for space in re.finditer(" ", text):
        if counted := _HEAD_COUNT.fullmatch(text[: space.start()]):
            name = text[space.end() :]
            if unit := _named(name, roster):
                return replace(unit, count=_count(counted[1]))
    raise not_found(name, roster)


def _units_on_side(name: str, roster: Roster) -> list[str]:
    column = roster.system.roster.columns.get("side")
    sides = [] if column is None else roster.values.column(column).tolist()
    return [unit for unit, side in zip(roster.names, sides, strict=False) if name_key(side) == name_key(name)]


def not_found(name: str, roster: Roster) -> _Unknown:
    if name and (units := _units_on_side(name, roster)):
        return _Unknown(
            f"{quoted(name)} is a side. List those who fight, as in {quoted(', '.join(units[:2]), 80)}."
        )
    bestiary = roster.system.bestiary
    if not bestiary and (usual := load_system(BESTIARY_KEY).bestiary) and usual.find(name, bestiary_only()):
        return _Unknown(
            f"{quoted(name)} is {usual.title}, and cannot fight {roster.system.title} {roster.system.roster.name}."
            " Add it to the roster, or take both sides from the bestiary."
        )
    where = "on the roster"
    if bestiary:
        where = "on the roster or in the bestiary" if roster.names else "in the bestiary"
    hint = suggestion(name, roster.names)
    if bestiary and not hint:
        hint = did_you_mean(bestiary.listing.meant_by(name)) or suggestion(name, bestiary.names_like(name))
    hint = hint or ("" if roster.names else " For units of your own, give a roster.")
    return _Unknown(f"{quoted(name)} is not {where}.{hint}")


def _count(text: str) -> int:
    plain = re.fullmatch(r"\d{1,9}|\d{1,3}([, ]\d{3}){1,2}", text)
    count = int(re.sub(r"\D", "", text)) if plain else 0
    if not 1 <= count <= MOST_CREATURES:
        raise XlrulesError(
            f"{quoted(text)} is not a head count: use a whole number, 1 to {MOST_CREATURES:,}."
        )
    return count


def row_on(roster: Roster, name: str) -> int | None:
    known, key = set(map(name_key, roster.names)), name_key(name)
    spellings = (key, key.removesuffix("s"), f"{key}s")
    return next((roster.row_named(one) for one in spellings if one and one in known), None)


def _named(name: str, roster: Roster) -> Unit | None:
    if (row := row_on(roster, name)) is not None:
        return unit_at(roster, row)
    return roster.system.bestiary.find(name, roster) if roster.system.bestiary else None
