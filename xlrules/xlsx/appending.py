"""Adding a row to a list in someone's own workbook. Every other cell keeps its bytes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from xlrules.xlsx import growth
from xlrules.xlsx.cells import Area, cell_ending, parse_area
from xlrules.xlsx.columns import GENERAL, ListColumn
from xlrules.xlsx.package import serialise
from xlrules.xlsx.sheet import Row, with_rows
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.stored_sheet import StoredSheet, address
from xlrules.xlsx.styles import Styles


@dataclass(frozen=True)
class Appended:
    data: bytes
    row: int


def append_row(data: bytes, title: str, area: Area, columns: Sequence[ListColumn]) -> Appended:
    """Puts each column's one value in the first free row under `area`, which runs from the headings to the last entry.

    A column with no `index` is new, and goes to the right of everything on the sheet.
    """
    book = StoredBook(data)
    sheet, styles = book.sheet(title), Styles(book.package)
    rows = dict(sheet.rows)
    free_columns = count(max(one.last_column for one in _taken(sheet)) + 1)
    placed = {next(free_columns) if one.index is None else one.index: one for one in columns}
    target = _free_row(sheet, area, placed)
    row, above, top = rows.setdefault(target, Row(target, b"", b"")), rows[area.last_row], area.first_row
    # A new cell looks like the one above it, unless that is a heading or the DM has prepared the row.
    model = above if area.last_row > top else row
    cells = {}
    for index, column in placed.items():
        style = row.style(index) or model.style(index) or 0
        if column.number_format != GENERAL:
            style = styles.like(style, column.number_format)
        cells[index] = _cell(target, index, column.values[0], style)
    row.put(cells)
    if new := {index: one.heading for index, one in placed.items() if one.index is None}:
        look = rows[top].style(area.last_column) or 0
        rows[top].put({index: _cell(top, index, heading, look) for index, heading in new.items()})
        growth.set_widths(sheet.frame, min(new), [placed[index].width() for index in new])
    _grow_lists(book, sheet, top, target, new)
    book.write(sheet.part, b"".join(with_rows(sheet.frame, (rows[index] for index in sorted(rows)))))
    if styles.part and styles.changed:
        book.write(styles.part, serialise(styles.root))
    growth.calculate_on_load(book.tree(book.main))
    return Appended(book.save(), target)


def _cell(row: int, column: int, value: object, style: int) -> str:
    return f'<c r="{address((row, column))}"{cell_ending(value, style)}'


def _taken(sheet: StoredSheet) -> list[Area]:
    filled = (Area(*place, *place) for place, cell in sheet.cells.items() if not cell.is_blank)
    return [*filled, *sheet.merges]


def _free_row(sheet: StoredSheet, area: Area, written: Collection[int]) -> int:
    """Formulas that the DM has filled down take no row, unless one is in a column that is to be `written`."""
    columns = range(area.first_column, area.last_column + 1)
    taken = {
        row
        for (row, column), cell in sheet.cells.items()
        if not cell.is_blank and (column in written or (column in columns and cell.formula is None))
    }
    taken |= {row for merged in sheet.merges for row in range(merged.first_row, merged.last_row + 1)}
    return next(row for row in count(area.last_row + 1) if row not in taken)


def _grow_lists(book: StoredBook, sheet: StoredSheet, top: int, row: int, new: Mapping[int, str]) -> None:
    """A table or filter that ends just above the row, or just left of the `new` columns, takes them in."""
    tables = [book.tree(part) for part in book.linked(sheet.part, "table")]
    for ranged in (*tables, *sheet.frame.iterfind("{*}autoFilter")):
        if new and growth.adjoins(ranged, top, min(new)):
            if ranged in tables:
                growth.grow_table(ranged, list(new.values()), max(new))
            else:
                growth.widen(ranged, max(new))
        area = parse_area(ranged.get("ref", ""))
        has_totals = ranged.get("totalsRowCount", "0") != "0"
        if area and (area.first_row, area.last_row + 1) == (top, row) and not has_totals:
            growth.lengthen(ranged, row)
    for dimension in sheet.frame.iterfind("{*}dimension"):
        growth.widen(dimension, max(new, default=0))
        growth.lengthen(dimension, row)
