"""Reads each field of a table, down all the sheets that hold its rows, and fills in the blanks."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from xlrules.engine import Column, Table
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.model.system import System
from xlrules.rosters.locate.headings import Source, meaning, spelt_out
from xlrules.rosters.locate.rows import overlong_rows
from xlrules.rosters.parse.doubts import mark_doubts
from xlrules.rosters.parse.entries import check_readings, read_entries
from xlrules.rosters.parse.heading_units import counts_heads
from xlrules.rosters.parse.shares import settle_shares
from xlrules.rosters.parse.values import Reading, check_range, read_cells

Fill = Mapping[Column, float | str]


def read_table(
    table: Table, sources: Sequence[Source], fill: Fill, stored_shares: bool, has_parts: bool
) -> tuple[dict[Column, Reading], list[str]]:
    """Each field that a source has or that `fill` gives, and the notices."""
    parts = [(source, _read_source(source, stored_shares, has_parts)) for source in sources]
    notices = [text for source, own in parts for text in _notices(source, own)]
    readings = {}
    wanted = {column for _, own in parts for column in own} | fill.keys()
    for column in filter(wanted.__contains__, table.fields):
        if parts:
            pieces = [own.get(column) or read_cells(column, [None] * len(one.rows)) for one, own in parts]
            readings[column] = _joined(pieces)
        if column not in fill:
            continue
        if column in readings and (blank := readings[column].blank).any():
            readings[column].values[blank] = fill[column]
        else:
            notices.append(f"--set {column.name} changed nothing: it fills only blanks, and there are none.")
    return readings, notices


def _read_source(source: Source, stored_shares: bool, has_parts: bool) -> dict[Column, Reading]:
    grid = source.grid
    columns = list(zip(*(grid.rows[row] for row in source.rows), strict=True))
    cells = {column: columns[index] if columns else () for column, index in source.fields.items()}
    for column, index in source.fields.items():
        # A live workbook's formulas take a number as it is stored, however it is shown.
        if column.kind.form == "share" and not source.is_wired and (signed := grid.signed_rows(index)):
            cells[column] = tuple(
                f"{cell}%" if isinstance(cell, float | int) and row in signed else cell
                for row, cell in zip(source.rows, cells[column], strict=True)
            )
    readings = read_entries(cells, grid.decimal_comma)
    percent_rows = cache(grid.percent_rows)

    def shown_as_percent(column: Column, row: int) -> bool:
        return source.rows[row] in percent_rows(source.fields[column])

    mark_doubts(source, readings, has_parts)
    if not source.is_wired:
        heads = next(
            (readings[one] for one in source.table.fields if one.kind.counts_heads and one in readings), None
        )
        counts = [
            one
            for one, at in source.fields.items()
            if one.kind.form == "share" and _holds_counts(source, at, readings[one], heads)
        ]
        formats = None if stored_shares else shown_as_percent
        settle_shares(readings, cells, formats, grid.fractions_expected, counts)
    for row in overlong_rows(source):
        assert grid.csv is not None
        readings[source.key].faults[row] = (
            "The row has more cells than headings."
            f" Put quotation marks round any entry that holds {grid.csv.separator!r}."
        )
    return readings


def _holds_counts(source: Source, index: int, shares: Reading, heads: Reading | None) -> bool:
    """Whether a column of shares holds head counts, by its heading or by a figure that only a count could be."""
    is_large = shares.values > 100
    if (
        heads is not None
        and np.count_nonzero(is_large)
        and (is_large & (shares.values <= heads.values)).any()
    ):
        return True
    return counts_heads(source.heading_with_hints(index))


def _notices(source: Source, readings: Mapping[Column, Reading]) -> list[str]:
    return [
        f"{source.place(source.rows[row], source.fields[column])}: {text}"
        for column, reading in readings.items()
        if reading.notices or column.dispensable
        for row, text in (reading.notices | _passed_over(column, reading)).items()
    ]


def _passed_over(column: Column, reading: Reading) -> dict[int, str]:
    if not column.dispensable:
        return {}
    check_range(column.kind, reading)
    return {row: f"{column.label} is not used. {fault}" for row, fault in reading.faults.items()}


def _joined(pieces: Sequence[Reading]) -> Reading:
    if len(pieces) == 1:
        return pieces[0]
    faults: dict[int, str] = {}
    start = 0
    for piece in pieces:
        faults |= {start + row: text for row, text in piece.faults.items()}
        start += len(piece.values)
    return Reading(np.concatenate([piece.values for piece in pieces]), faults)


def fill_values(system: System, fill: Mapping[str, str]) -> dict[Column, float | str]:
    """What each --set means, by its field."""
    values, tables = {}, system.army_tables
    for name, text in fill.items():
        meanings = (meaning(table, name) for table in tables)
        column = next((found[1] for found in meanings if found and found[1].role == "field"), None)
        if column is None:
            fields = (column.name for table in tables for column in table.fields)
            raise XlrulesError(
                f"{quoted(name)} is not a field of {system.title}.{suggestion(spelt_out(name), fields)}"
            )
        readings = read_entries({column: [text]})
        settle_shares(readings, {column: [text]}, lambda column, row: False)
        for fault in check_readings(column.table, readings, 1).faults:
            if fault.column is column:
                raise XlrulesError(f"Cannot set {fault.message}")
        values[column] = readings[column].values[0]
    return values
