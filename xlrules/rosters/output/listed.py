"""A roster as columns of plain values, under the rules' own names."""

from dataclasses import dataclass
from math import inf, isnan
from typing import Any

import numpy as np

from xlrules.engine import Column, Table
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell, Unreadable
from xlrules.rosters.locate.headings import Source, for_people, other_heading
from xlrules.rosters.locate.result_columns import is_renamed
from xlrules.rosters.parse.values import check_range, read_cells
from xlrules.rosters.rating import Roster
from xlrules.xlsx.cells import column_letter


@dataclass
class Listed:
    """`column` is None for one of the DM's own, and `heading` is what people call it."""

    heading: str
    column: Column | None
    values: list[Any]


def entries(roster: Roster, table: Table) -> dict[str, Listed]:
    """The fields and the DM's own columns, in the roster's order. A bad entry stays as it was typed."""
    listed: dict[str, Listed] = {}
    start = 0
    for source in roster.sources_of(table):
        for name, (index, column) in _named_columns(source).items():
            if name not in listed:
                values = (
                    _cleaned(roster, column) if column is not None else [None] * roster.values.size(table)
                )
                listed[name] = Listed(_heading(name, column, tidy(source.headings[index])), column, values)
            values = listed[name].values
            if column is None:
                values[start : start + len(source.rows)] = map(_as_typed, source.cells(index))
                continue
            for row in roster.readings[column].faults:
                if 0 <= row - start < len(source.rows):
                    values[row] = _doubted(column, source.grid.rows[source.rows[row - start]][index])
        start += len(source.rows)
    for column in table.fields:  # such as those that --set filled
        reading = roster.readings.get(column)
        if column.name not in listed and reading and not reading.blank.all():
            values = _cleaned(roster, column)
            for row in reading.faults:
                values[row] = _doubted(column, None)
            listed[column.name] = Listed(column.label, column, values)
    return listed


def results(roster: Roster, table: Table) -> dict[str, Listed]:
    """Each result, then `problem` if any row has one or a sheet has it from an earlier run."""
    sources = roster.sources_of(table)
    shown = roster.result_columns if table is roster.system.roster else table.results
    values: dict[Column, list[Any]] = {one: roster.results(one) for one in shown}
    problems = roster.problem_column(table)
    if any(problems) or any(table.problem in source.results for source in sources):
        values[table.problem] = problems
    taken = {
        one for source in sources for at, one in source.typed_results.items() if not is_renamed(source, at)
    }
    return {
        one.name: Listed(other_heading(one) if one in taken else one.label, one, cells)
        for one, cells in values.items()
    }


def records(roster: Roster) -> list[dict[str, Any]]:
    """An object for each force or unit. Only a row with a problem has that key."""
    table = roster.system.roster
    listed = entries(roster, table) | results(roster, table)
    rows = as_rows(listed)
    if "problem" in listed:
        for row in rows:
            if row["problem"] is None:
                del row["problem"]
    return rows


def as_rows(listed: dict[str, Listed]) -> list[dict[str, Any]]:
    columns = [one.values for one in listed.values()]
    return [dict(zip(listed, row, strict=True)) for row in zip(*columns, strict=True)]


def _heading(name: str, column: Column | None, typed: str) -> str:
    """The heading to write. A field keeps the DM's, unless that is only our own name for it."""
    if column is None:
        return for_people(name)
    return column.label if typed == name else typed


def _named_columns(source: Source) -> dict[str, tuple[int, Column | None]]:
    named: dict[str, tuple[int, Column | None]] = {one.name: (at, one) for one, at in source.fields.items()}
    reserved = {"problem", *(one.name for one in (*source.table.fields, *source.table.results))}
    for index in source.own:
        name, place = tidy(source.headings[index]), f"column {column_letter(index)}"
        named[f"{name} ({place})" if name in named or name in reserved else name or place] = index, None
    return dict(sorted(named.items(), key=lambda item: item[1][0]))


def _cleaned(roster: Roster, column: Column) -> list[Any]:
    values, form = roster.readings[column].values, column.kind.form
    if column.kind.is_text:
        return [text or None for text in values.tolist()]
    distinct, places = np.unique(values, return_inverse=True)
    plain = [_plain(number, form) for number in distinct.tolist()]
    return list(np.array(plain, object)[places])


def _plain(number: float, form: str) -> float | None:
    if isnan(number):
        return None
    if form == "flag":
        return bool(number)
    return int(number) if form == "number" and number % 1 == 0 else number


def _as_typed(cell: Cell) -> Cell:
    if isinstance(cell, float) and cell % 1 == 0 and abs(cell) < 1e15:
        return int(cell)
    if isinstance(cell, Unreadable) or cell in (inf, -inf):
        return str(cell)
    return None if cell == "" else cell


def _doubted(column: Column, cell: Cell) -> Cell:
    """Adds a question mark to a faulty entry that would pass for a sound one once it is copied elsewhere."""
    reading = read_cells(column, [cell])
    if column.kind.form != "share" or "%" in tidy(cell):  # a bare share may be taken on either scale
        check_range(column.kind, reading)
    is_plainly_bad = reading.faults or (column.kind.is_text and (column.required or tidy(cell)))
    return _as_typed(cell) if is_plainly_bad else f"{tidy(cell)}?"
