"""What goes in a workbook's input cells, and the values that follow from exactly that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from xlrules.engine import Column, Table, Values
from xlrules.engine.operations import as_text
from xlrules.errors import XlrulesError
from xlrules.model import plan
from xlrules.model.pages import Page
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.parse.entries import Checked, Entries, check_entries, with_checked
from xlrules.rosters.parse.house_rules import entries_of
from xlrules.rosters.rating import Roster
from xlrules.sheets.cleaning import complaint, leads_its_row

MOST_ROWS = 20_000
# A workbook has at least this many rows of units, of parts and of its log, and at least a third as many to spare.
_FEWEST_UNITS, _FEWEST_PARTS, _FEWEST_EVENTS = 60, 250, 300
# A long roster also has room to grow by this share.
_SPARE_SHARE = 0.2


@dataclass(frozen=True)
class Contents:
    """What is typed in a workbook. Every field has one cell for each row of its table, spare rows too."""

    cells: Mapping[Column, Sequence[Cell]]
    checked: Mapping[Table, Checked]
    values: Values


def contents(roster: Roster, pages: Sequence[Page], tables: Iterable[Table], typed: Entries) -> Contents:
    """`tables` are those with fields. `typed` replaces what their pages would hold."""
    system = roster.system
    if sum(map(roster.values.size, system.roster_tables)) > MOST_ROWS:
        raise XlrulesError(
            f"A live workbook holds up to {MOST_ROWS:,} rows. Split the roster, or use recalc."
        )
    roster = replace(roster, named={**roster.named, **system.moved_entries(roster)})
    names = _distinct([name for name in roster.results(system.name) if isinstance(name, str)])
    has_plan = system.plan is not None and roster.values.size(system.plan.table) > 0
    opening = {
        column: cells
        for page in pages
        for column, cells in page.opening([] if page.follows_plan and has_plan else names).items()
    }
    cells: dict[Column, Sequence[Cell]] = {}
    checked = {}
    for table in tables:
        if table in system.roster_tables:
            placing = roster.placing(table)
            fewest = {system.roster: _FEWEST_UNITS, system.log: _FEWEST_EVENTS}.get(table, _FEWEST_PARTS)
            size = max(placing.room, _room(placing.length, plan.ROOM if system.is_plan(table) else fewest))
            as_read = _rewritten(roster.checked[table], _as_read(roster, table))
            entries = {column: placing.spread(cells, None) for column, cells in as_read.items()}
        else:
            size, entries = table.room, _on_page(roster, table, typed, opening)
        if any(tidy(cell) for column in entries.values() for cell in column[size:]):
            raise XlrulesError(f"A workbook has room for {size} rows of {table.title}. Remove some.")
        mine = {column: [*entries.get(column, ()), *[None] * size][:size] for column in table.fields}
        cells |= mine
        checked[table] = _as_a_sheet_reads(check_entries(table, mine), mine)
    return Contents(cells, checked, with_checked(Values(), *checked.values()))


def _room(filled: int, fewest: int) -> int:
    return max(fewest, filled + max(fewest // 3, int(filled * _SPARE_SHARE)))


def _on_page(roster: Roster, table: Table, typed: Entries, opening: Entries) -> dict[Column, list[Cell]]:
    """What a page's table starts with. It is taken whole, from the first source that has any of it."""
    kept = {one: roster.named[entry_name(one)] for one in table.fields if entry_name(one) in roster.named}
    sources = [roster.rules] if table in roster.system.rule_tables else [typed, kept, opening]
    source = next((one for one in sources if any(field in one for field in table.fields)), {})
    entries = entries_of(table, source)
    if table is roster.system.house_rules:
        entries = {rule: entries.get(rule) or [_plain(rule, rule.default)] for rule in table.fields}
    return _rewritten(check_entries(table, entries), entries)


def _as_a_sheet_reads(checked: Checked, cells: Entries) -> Checked:
    """Puts its complaint in place of each bad text, since a sheet does so and then looks that up."""
    for column, bad in checked.bad.items():
        if leads_its_row(column):
            bad &= np.array([bool(tidy(cell)) for cell in cells[column]], bool)
        if column.kind.is_text and not column.dispensable:
            checked.supplied[column] = np.where(bad, complaint(column), checked.supplied[column])
    return checked


def _distinct(names: Sequence[str]) -> list[str]:
    """The names that only one row has, since a shared name cannot be picked from a drop-down."""
    rows: dict[str, list[str]] = {}
    for name in names:
        rows.setdefault(name.lower(), []).append(name)
    return [same[0] for same in rows.values() if len(same) == 1]


def _as_read(roster: Roster, table: Table) -> dict[Column, list[Cell]]:
    as_read: dict[Column, list[Cell]] = {
        one: [] for one in table.fields if one in roster.checked[table].supplied
    }
    for source in roster.sources_of(table):
        for field, cells in as_read.items():
            cells += (
                source.cells(source.fields[field]) if field in source.fields else [None] * len(source.rows)
            )
    return as_read


def _rewritten(checked: Checked, as_read: Entries) -> dict[Column, list[Cell]]:
    """Good entries in their plainest form, and bad ones as they were typed. A blank stays blank."""
    rewritten: dict[Column, list[Cell]] = {}
    for column, cells in as_read.items():
        default = _plain(column, column.default)
        values = [_plain(column, value) for value in checked.supplied[column].tolist()]
        for row, (cell, bad) in enumerate(zip_longest(cells, checked.bad[column].tolist())):
            if bad:
                values[row] = _still_bad(column, cell)
            elif values[row] == default and not tidy(cell):
                values[row] = None
        rewritten[column] = values
    return rewritten


def _plain(column: Column, value: float | str) -> Cell:
    if value == "" or value != value:
        return None
    if column.kind.form == "flag":
        return column.kind.show(value)
    # A sheet keeps 15 digits, and a plain number of damage is a number there.
    has_words = isinstance(value, str) and any(map(str.isalpha, value))
    return value if column.kind.form == "text" or has_words else float(as_text(value))


def _still_bad(column: Column, cell: Cell) -> Cell:
    """A sheet would accept an ambiguous share, or a date as its serial number, so those get a question mark."""
    if not tidy(cell):
        return None if column.required else "?"
    plainly_bad = (
        isinstance(cell, str | float | int) and check_entries(column.table, {column: [cell]}).bad[column][0]
    )
    return cell if plainly_bad else f"{tidy(cell)} ?"
