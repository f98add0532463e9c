"""Works a system's card out for each unit, as the plain text that a template is given."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from xlrules.cards.formats import MOST_CARDS, Printing
from xlrules.engine import Choice, Expression, Values
from xlrules.errors import XlrulesError
from xlrules.model.cards import MOST_UNGROUPED, Card, PartGroup, Parts
from xlrules.rosters.rating import Roster

Contents = dict[str, Any]

INK = "1F2A44"
NAMED_COLOURS = {
    "blue": INK,
    "red": "8C2F2B",
    "green": "2F5D45",
    "gold": "80611A",
    "purple": "5A3A6E",
    "teal": "1F5F6B",
    "brown": "6B4630",
    "grey": "4B5563",
}
_BLACK = "000000"
_NOT_TEXT = ("secret", "brief", "players_track", "undated")


def _rows_asked_for(roster: Roster, only: Sequence[str]) -> list[int]:
    sound = np.flatnonzero(roster.values.column(roster.system.roster.sound) == 1).tolist()
    rows: list[int] = [roster.row_named(name) for name in only] or sound
    if not rows:
        raise XlrulesError("There are no cards to make: the roster has no row without a problem.")
    return rows


def chosen_rows(roster: Roster, only: Sequence[str]) -> list[int]:
    """The rows that get a card, counted from 0. A row with a problem gets none."""
    rows = _rows_asked_for(roster, only)
    if len(rows) > MOST_CARDS:
        raise XlrulesError(
            f"That is {len(rows):,} cards, and the most at once is {MOST_CARDS:,}. Split the roster, or use --only."
        )
    return rows


def design(roster: Roster, printing: Printing) -> Card:
    """The system's card, less what this printing leaves out."""
    card = roster.system.deck.unit
    if printing.size == "poker":
        strips = [replace(one, rows=[one.rows[row] for row in one.brief] or one.rows) for one in card.strips]
        card = replace(card, strips=strips)
    return card.for_players() if printing.players else card


def changed_rows(roster: Roster, earlier: Roster, printing: Printing) -> list[int]:
    """The chosen rows whose card differs, in more than its date, from that of the same roster at an `earlier` one."""
    rows, card = _rows_asked_for(roster, printing.only), design(roster, printing)
    lines = [one if one.undated is None else replace(one, text=one.undated) for one in card.lines]
    now, then = (_unit_cards(one, replace(card, lines=lines), rows) for one in (roster, earlier))
    return [row for row, new, old in zip(rows, now, then, strict=True) if new != old]


def _unit_cards(roster: Roster, card: Card, rows: Sequence[int]) -> list[Contents]:
    size = roster.values.size(roster.system.roster)
    cards = _worked_out(replace(card, parts=None, players_track=None), roster.values, size, rows)
    if card.parts and (part_of := roster.system.part_of):
        for contents, parts in zip(cards, _parts(roster, part_of, card.parts, rows), strict=True):
            contents["parts"] = {"title": card.parts.title, "rows": parts} if parts else None
    return cards


def card_contents(roster: Roster, printing: Printing) -> list[Contents]:
    rows, card, values = chosen_rows(roster, printing.only), design(roster, printing), roster.values
    size, cards = values.size(roster.system.roster), _unit_cards(roster, card, rows)
    if printing.reference:
        cards += _worked_out(roster.system.deck.reference, values, 1, [0])
    colours = side_colours(_worked_out(card.side, values, size, range(size)))
    for contents in cards:
        contents["colour"] = "#" + (colours.get(contents["side"].lower(), INK) if printing.colour else _BLACK)
        contents["lines"] = [line for line in contents["lines"] if line["text"]]
        for strip in contents["strips"]:
            strip["rows"] = [row for row in strip["rows"] if row[0]]
        if track := contents["track"]:
            track["boxes"] = [box for box in track["boxes"] if box]
    return cards


def counter_contents(roster: Roster, printing: Printing, cards: Sequence[Contents]) -> list[Contents]:
    """A counter for each unit's card, with its name and colour."""
    counter, values = roster.system.deck.counter, roster.values
    if not (counter and printing.counters):
        return []
    texts = _worked_out(
        counter, values, values.size(roster.system.roster), chosen_rows(roster, printing.only)
    )
    # A reference card comes last, and has no counter.
    pairs = zip(texts, cards, strict=False)
    return [text | {"title": card["title"], "colour": card["colour"]} for text, card in pairs]


def side_colours(sides: Iterable[str]) -> Mapping[str, str]:
    """Each side's colour, by its lower-case name. "Red Hand" is red, and sides that name no colour take turns."""
    names = [name for name in dict.fromkeys(side.lower() for side in sides) if name]
    colours = {name: NAMED_COLOURS[word] for name in names for word in name.split() if word in NAMED_COLOURS}
    free = [one for one in NAMED_COLOURS.values() if one not in colours.values()] or [INK]
    others = [name for name in names if name not in colours]
    return colours | {name: free[turn % len(free)] for turn, name in enumerate(others)}


def _parts(roster: Roster, part_of: Choice, parts: Parts, rows: Sequence[int]) -> list[list[Contents]]:
    """Each force's lines: one for each part, or for each group of like parts where there are too many."""
    values = roster.values
    forces = (values.column(part_of.row) - 1).astype(int)
    wanted = np.flatnonzero(np.isin(forces, rows))
    crowded = {row for row, count in Counter(forces[wanted].tolist()).items() if count > MOST_UNGROUPED}
    if parts.is_grouped is not None:
        grouped = np.asarray(values.of(parts.is_grouped), bool) & np.isin(forces, list(crowded))
        wanted = wanted[~grouped[wanted]]
    line = PartGroup(parts.count, parts.name, parts.detail, parts.secret_detail)
    by_force: dict[int, list[Contents]] = {row: [] for row in rows}
    for row, part in zip(wanted, _worked_out(line, values, len(forces), wanted.tolist()), strict=True):
        by_force[int(forces[row])].append(part)
    size = values.size(roster.system.roster)
    for row, groups in zip(crowded, _worked_out(parts.groups, values, size, list(crowded)), strict=True):
        by_force[row] += [group for group in groups if group["count"]]
    return [by_force[row] for row in rows]


def _worked_out(piece: Any, values: Values, size: int, rows: Sequence[int]) -> list[Any]:
    """A copy of the piece for each of `rows`, with dictionaries for its records and text for its rules."""
    if isinstance(piece, Expression):
        texts = np.broadcast_to(values.of(piece), size)[rows]
        return [re.sub(r"[\x00-\x1f\x7f-\x9f]", "", text).strip() for text in texts]
    if piece is None or isinstance(piece, str):
        return [piece] * len(rows)
    if is_dataclass(piece):
        names = [field.name for field in fields(piece) if field.name not in _NOT_TEXT]
        records = _worked_out([getattr(piece, name) for name in names], values, size, rows)
        return [dict(zip(names, record, strict=True)) for record in records]
    columns = [_worked_out(item, values, size, rows) for item in piece]
    return [[column[index] for column in columns] for index in range(len(rows))]
