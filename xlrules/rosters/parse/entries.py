"""A whole table of typed cells, checked and made ready for its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from xlrules.engine import Array, Column, Listing, Table, Values
from xlrules.engine.dice import dice_counted, lowered
from xlrules.engine.tables import SaidElsewhere
from xlrules.errors import did_you_mean, quoted, suggestion
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.parse.values import Reading, check_range, read_cells

Entries = Mapping[Column, Sequence[Cell]]
# A list of up to this many names fits in a message.
_SHORT_LIST = 20


@dataclass(frozen=True)
class Fault:
    """What is wrong on one row. `message` is a whole sentence that names the field."""

    row: int
    column: Column | None
    message: str


@dataclass
class Checked:
    """`supplied` is for `Values`. `bad` marks the cells of each field that could not be read."""

    table: Table
    size: int
    supplied: dict[Column, Array]
    bad: dict[Column, Array]
    faults: list[Fault]


def fix_message(column: Column) -> str:
    """What a workbook shows for a bad or missing entry. A formula cannot tell the causes apart."""
    return f"Fix {column.label}: {what_to_type(column)}"


def what_to_type(column: Column) -> str:
    if column.listing:
        return "pick one from its list."
    return "type a name." if column.name == "name" else f"type {column.kind.expects}"


def read_entries(entries: Entries, decimal_comma: bool = False) -> dict[Column, Reading]:
    readings = {column: read_cells(column, cells, decimal_comma) for column, cells in entries.items()}
    fields = next(iter(entries)).table.fields if entries else []
    for column in fields:
        if column.inside is not None and column.inside in entries:
            counts = {cell: _dice_in_brackets(cell) for cell in set(entries[column.inside])}
            inner = read_cells(column, [counts[cell] for cell in entries[column.inside]])
        elif column.said_elsewhere and (said := _said_elsewhere(column.said_elsewhere, entries)):
            inner = read_cells(column, said)
        else:
            continue
        own = readings.setdefault(column, inner)
        own.values = np.where(own.blank, inner.values, own.values)
    return readings


def _said_elsewhere(source: SaidElsewhere, entries: Entries) -> list[Cell]:
    """What each row's other entries give. It is empty if no row's give anything."""
    typed = {cell for one in source.fields for cell in entries.get(one, ()) if isinstance(cell, str)}
    every_word = " ".join(typed).lower()
    if not any(cue in every_word for cue in source.cues):
        return []
    rows = list(zip_longest(*(entries.get(one, ()) for one in source.fields)))
    distinct = list(set(rows))
    supplied = {
        text: [lowered(tidy(row[at])) for row in distinct] for at, text in enumerate(source.texts.values())
    }
    found = (one if one == one else "" for one in Values(supplied).of(source.value).tolist())
    said = dict(zip(distinct, found, strict=True))
    return [said[row] or None for row in rows] if any(said.values()) else []


def _dice_in_brackets(cell: Cell) -> int | None:
    return dice_counted(lowered(tidy(cell)).partition("(")[2].partition(")")[0])


def check_readings(
    table: Table, readings: Mapping[Column, Reading], size: int, used: Array | None = None
) -> Checked:
    """A row with nothing typed in it is unused, unless `used` says otherwise or the table has only one."""
    if used is None:
        used = np.full(size, table.room == 1)
        for reading in readings.values():
            used |= ~reading.blank
    checked = Checked(table, size, {table.used: used}, {}, [])
    unread = np.full(size, "", object)
    for column in reversed(table.fields):  # so that the leftmost fault is the one left in `unread`
        if column not in readings and not column.required:
            continue
        reading = readings.get(column) or read_cells(column, [None] * size)
        check_range(column.kind, reading)
        blank = reading.blank
        faults = {row: f"{column.label}: {text}" for row, text in reading.faults.items()}
        if column.needs_entry:
            missing = (blank & used).nonzero()[0].tolist()
            faults |= dict.fromkeys(missing, f"{column.label} is needed: {what_to_type(column)}")
        checked.supplied[column] = (
            reading.values
            if column.required or not np.count_nonzero(blank)
            else np.where(blank, column.default, reading.values)
        )
        checked.bad[column] = np.isin(np.arange(size), list(faults)) if faults else np.zeros(size, bool)
        if column in table.unreadable:
            checked.supplied[table.unreadable[column]] = checked.bad[column]
        if column.dispensable or not faults:
            continue
        unread[list(faults)] = fix_message(column)
        checked.faults[:0] = [Fault(row, column, message) for row, message in faults.items()]
    checked.supplied[table.unread] = unread
    return checked


def check_entries(table: Table, entries: Entries, size: int = 0) -> Checked:
    """Reads and checks cells whose shares are fractions, as Excel stores them. Short columns are padded with blanks."""
    size = max(size, *map(len, entries.values()), 0)
    padded = {column: [*cells, *[None] * (size - len(cells))] for column, cells in entries.items()}
    return check_readings(table, read_entries(padded), size)


def with_checked(values: Values, *tables: Checked) -> Values:
    supplied = {column: array for one in tables for column, array in one.supplied.items()}
    return values.plus(supplied, {one.table: one.size for one in tables})


def all_faults(checked: Checked, values: Values) -> list[Fault]:
    """The bad cells, then each rule's check that fails on a row without one."""
    table, faults = checked.table, list(checked.faults)
    # A sound row has failed no check, so a table of those need not be checked again.
    waiting = (values.column(table.ready) == 1) & (values.column(table.sound) != 1)
    blamed: set[tuple[int, Column | None]] = set()
    for check in table.checks if waiting.any() else ():
        rows = (waiting & values.of(check.failed)).nonzero()[0].tolist()
        hints: dict[str, str] = {}
        for row in rows:
            if (row, check.blamed) in blamed:
                continue
            blamed.add((row, check.blamed))
            message = check.message
            if check.near and check.blamed is not None:
                typed = tidy(values.column(check.blamed)[row])
                if typed not in hints:
                    # A suggestion is slow, and after the first few it is no longer read.
                    hints[typed] = _better_field(typed, check.near, table, values) or (
                        _hint(typed, check.near, values) if len(hints) < 50 else ""
                    )
                message = f"{quoted(typed)}: {message}{hints[typed]}"
                if check.blamed.listing is None:
                    waiting[row] = False  # an unknown name explains all that is missing
            faults.append(Fault(row, check.blamed, message))
    return sorted(faults, key=lambda fault: fault.row)


def _better_field(typed: str, listing: Listing, table: Table, values: Values) -> str:
    """Points to another field whose list has the entry, as Missile has a longbow that was typed under Weapon."""
    fields = [one for one in table.fields if not one.name.endswith("_override")]
    for other in fields if listing.spellings is not None else ():
        if other.listing and other.listing.spellings is not None and other.listing.table is not listing.table:
            names = (str(name).lower() for name in values.column(other.listing.names))
            if typed.lower().removesuffix("s") in names:
                return f" Put it under {quoted(other.label)}."
    return ""


def _hint(typed: str, listing: Listing, values: Values) -> str:
    if meant := listing.meant_by(typed):
        return did_you_mean(meant)
    known = [name for name in values.column(listing.names).tolist() if name]
    if typed.lower() in map(str.lower, known):
        return ""
    if listing.spellings is not None and "+" in typed:
        # Suggesting "chain" for "chain +1" would lose the enchantment.
        return " Type only the name here, and put what follows the + in its own column."
    if not 0 < len(known) <= _SHORT_LIST:
        return suggestion(typed, known)
    # With another first letter it is more likely another word, as "loose" is beside "close".
    alike = [name for name in known if name[0].lower() == typed[:1].lower() or typed.lower() in name.lower()]
    return suggestion(typed, alike) or f" Choose from: {', '.join(known)}."
