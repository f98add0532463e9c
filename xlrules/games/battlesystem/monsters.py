"""Finds a unit such as "hill giants" or "scouts with longbow" in the bestiary."""

import re
from dataclasses import replace
from functools import lru_cache

from xlrules.engine import Column, Table, Values
from xlrules.engine.one_row import OneRow, quickest
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules import bestiary, house_rules, units
from xlrules.games.battlesystem.rules.profiles import every_attack, using
from xlrules.games.battlesystem.rules.routines import FIELDS, RoutineAttack
from xlrules.model.system import System
from xlrules.model.unit import Unit
from xlrules.rosters.grid import Cell
from xlrules.rosters.parse.house_rules import rule_values
from xlrules.rosters.rating import Roster
from xlrules.rosters.sides import BETWEEN_UNITS, Bestiary, row_on, unit_at

_EDITION = re.compile(r" ?\(20[12]4\)")
_asked = Table("asked")
_asked_name = _asked.given_text("name")
_monster_row = bestiary.listing.find(_asked, "monster", _asked_name)


def _find(name: str, roster: Roster) -> Unit | None:
    armed = re.fullmatch(r"(.+) with (?:an? )?(.+)", name, re.IGNORECASE)
    if armed and BETWEEN_UNITS.search(armed[2]):
        armed = None
    if armed and (row := row_on(roster, armed[1])) is not None:
        return _armed(unit_at(roster, row), armed[2])
    return _monster(name, roster) or (_armed(_monster(armed[1], roster), armed[2]) if armed else None)


def _names_like(name: str) -> list[str]:
    """A monster with another weapon, or of a given edition, is suggested only to those who asked for one."""
    names = (str(row["name"]) for row in bestiary.table.rows)
    return [
        one
        for one in names
        if (" with " in one) == (" with " in name.lower())
        and (_EDITION.search(name) or not _EDITION.search(one))
    ]


def _bestiary_row(name: str, rules: Values) -> int:
    return _row_in_edition(name, rules[house_rules.edition].item())


@lru_cache(maxsize=1024)
def _row_in_edition(name: str, edition: float) -> int:
    return int(OneRow({_asked_name: name, house_rules.edition: edition}, {_asked: 1})[_monster_row])


@lru_cache(maxsize=128)
def _monster_values(system: System, row: int, rules: tuple[tuple[Column, tuple[Cell, ...]], ...]) -> Values:
    """A sheet of cell functions asks for the same few monsters many times, so their figures are kept."""
    figures = {units.listing.names: bestiary.table.rows[row - 1]["name"], units.monster_row: row}
    return quickest(rule_values(system, dict(rules)).plus(figures, {units.table: 1}), units.table)


def _monster(name: str, roster: Roster) -> Unit | None:
    row = _bestiary_row(name, roster.values)
    if not row:
        return None
    # "Wolves" means the DM's own Wolf, if the roster has one, and "wolf" means their Wolves.
    edition, plain = _EDITION.findall(name), _EDITION.sub("", name)
    for own in bestiary.spellings_among(plain, [_EDITION.sub("", one) for one in roster.names]):
        if _EDITION.findall(roster.names[own]) == edition:
            return unit_at(roster, roster.row_named(roster.names[own]))
    return _monster_at(row, roster)


def _monster_at(row: int, roster: Roster) -> Unit:
    rules = tuple((column, tuple(cells)) for column, cells in roster.rules.items())
    name = str(bestiary.table.rows[row - 1]["name"])
    return Unit(roster.system, _monster_values(roster.system, row, rules), 0, name, 1)


def attack_fields(unit: Unit, attack: RoutineAttack) -> dict[str, float | str]:
    reach = unit.text(units.ranges[[one is attack for one in units.attacks].index(True)])
    figures = unit.text(attack.name), unit[attack.count], unit[attack.bonus], unit.text(attack.damage), reach
    return dict(zip(FIELDS, figures, strict=True))


def _armed(unit: Unit | None, weapon: str) -> Unit | None:
    """The unit using another of its attacks, or just one out of its routine."""
    if unit is None:
        return None
    routines = {one.name.lower(): one for one in every_attack(unit)}
    chosen = routines.get(weapon.lower()) or routines.get(weapon.lower().removesuffix("s"))
    if chosen is None:
        choices = f"Choose from: {', '.join(routines)}." if routines else "It has none."
        raise XlrulesError(f"{quoted(unit.name)} has no attack {quoted(weapon)}. {choices}")
    return replace(using(unit, chosen, rearmed=True), name=f"{unit.name} with {chosen.name.lower()}")


def _renamed(unit: Unit, row: dict[str, Cell]) -> dict[str, Cell]:
    """Names its monster, which its new name would not find, and spells out any other attack that it took up."""
    if monster := int(unit[units.monster_row]):
        name = str(bestiary.table.rows[monster - 1]["name"])
        row = row | {"monster": name if _bestiary_row(name, unit.values) == monster else f"{name} (2014)"}
        if row.get("damage"):  # a named monster would lend its Multiattack to a unit that had its own attack
            row["attacks"] = unit[units.attacks[0].count]
    if unit.name == unit.text(unit.system.name):
        return row
    unarmed = {key: cell for key, cell in row.items() if not key.startswith(FIELDS)}
    return unarmed | attack_fields(unit, units.attacks[0])


BESTIARY = Bestiary("a 5E monster", bestiary.listing, _find, _monster_at, _names_like, _renamed)
