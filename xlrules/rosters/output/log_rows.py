"""A new row for a campaign's log, and the DM's own CSV or workbook with that row added."""

from codecs import lookup
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from xlrules.engine import Column
from xlrules.errors import XlrulesError, quoted
from xlrules.rosters.files import file_contents
from xlrules.rosters.files.delimited import records_as_saved
from xlrules.rosters.files.text import BYTE_ORDER_MARK
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.output.listed import entries
from xlrules.rosters.output.text import csv_cell
from xlrules.rosters.rating import Roster
from xlrules.xlsx.appending import append_row
from xlrules.xlsx.cells import Area
from xlrules.xlsx.columns import GENERAL, ListColumn

LogRow = Mapping[Column, Cell]


@dataclass(frozen=True)
class Added:
    """A file's new contents, and what to tell the DM of them."""

    data: bytes
    notices: list[str]


def row_grid(row: LogRow) -> Grid:
    """The row as a log of its own, which can be rated after the others."""
    return Grid("The new row", "", [[field.name for field in row], list(row.values())])


def last_row(roster: Roster) -> LogRow:
    """The entries of the log's last row, as they were read."""
    listed = entries(roster, roster.system.log).values()
    return {
        one.column: one.values[-1]
        for one in listed
        if one.column is not None and one.values and one.values[-1] is not None
    }


def with_row(source: Source, row: LogRow) -> Added:
    """The log's file with the row under its last entry. Any column that the log lacks is added."""
    if not source.grid.csv:
        return _workbook_with_row(source, row)
    last, rows = _last_entry(source), source.grid.rows
    # A formula in a CSV cannot follow a row that is pushed down.
    if last + 1 < len(rows) and any(str(cell).startswith("=") for cells in rows for cell in cells):
        return Added(_csv_with_row(source, row, len(rows) - 1), [_placed_lower(source, len(rows))])
    return Added(_csv_with_row(source, row, last), [])


def _placed_lower(source: Source, row: int) -> str:
    return (
        f"{source.place(_last_entry(source) + 1)} is taken, so the new row is row {row + 1}."
        " Check that any totals of yours include it."
    )


def _last_entry(source: Source) -> int:
    return max(source.rows, default=source.heading_row)


def _csv_with_row(source: Source, row: LogRow, last: int) -> bytes:
    grid, saved = source.grid, source.grid.csv
    assert saved is not None
    lines, endings = map(list, zip(*records_as_saved(saved), strict=True))
    places = dict(source.fields)
    if new := [field for field in row if field not in places]:
        width = max(len(lines[at]) for at in (source.heading_row, *source.rows))
        are_labels = any(source.headings[at] == field.label for field, at in places.items())
        places |= {field: at for at, field in enumerate(new, width)}
        for at in source.heading_row, *source.rows:
            lines[at] += [""] * (width + len(new) - len(lines[at]))
        lines[source.heading_row][width:] = [field.label if are_labels else field.name for field in new]
    cells = [""] * len(lines[source.heading_row])
    for field, value in row.items():
        if field.kind.form == "share" and isinstance(value, float):
            value = f"{value * 100:.10g}%".replace(".", "," if grid.decimal_comma else ".")
        cells[places[field]] = csv_cell(value, saved.separator, grid.decimal_comma)
    ending = endings[source.heading_row] or "\r\n"
    endings[last] = endings[last] or ending
    lines.insert(last + 1, cells)
    endings.insert(last + 1, ending)
    text = saved.preamble + "".join(
        saved.separator.join(line) + end for line, end in zip(lines, endings, strict=True)
    )
    # Excel garbles UTF-8 that has no byte-order mark, so a file gains one with its first accent.
    if lookup(saved.encoding).name == "utf-8" and saved.text.isascii() and not text.isascii():
        text = BYTE_ORDER_MARK + text.removeprefix(BYTE_ORDER_MARK)
    try:
        return text.encode(saved.encoding)
    except UnicodeEncodeError as error:
        raise XlrulesError(
            f"{grid.file} is in an encoding that has no {quoted(text[error.start])}."
            ' Save it as "CSV UTF-8", or change the spelling.'
        ) from None


def _workbook_with_row(source: Source, row: LogRow) -> Added:
    grid, indexes, last = source.grid, source.fields.values(), _last_entry(source)
    columns = [
        ListColumn(
            field.label,
            [value],
            field.kind.number_format if field.kind.form == "share" else GENERAL,
            source.fields.get(field),
        )
        for field, value in row.items()
    ]
    area = Area(source.heading_row, min(indexes), last, max(indexes))
    appended = append_row(file_contents(Path(grid.file)), grid.sheet, area, columns)
    return Added(appended.data, [] if appended.row == last + 1 else [_placed_lower(source, appended.row)])
