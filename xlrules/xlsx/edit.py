"""Adding and refreshing columns in someone's own workbook.

Loading and saving it with a library would lose stored values, charts and much else. So the zip is
copied, and only the cells that differ are rewritten.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import isclose
from operator import itemgetter
from typing import Any, BinaryIO

from xlrules.errors import XlrulesError
from xlrules.xlsx import growth
from xlrules.xlsx.cells import (
    MAX_COLUMNS,
    Area,
    cell_ending,
    column_letter,
    parse_area,
    run_template,
    run_xml,
)
from xlrules.xlsx.columns import GENERAL, ListColumn
from xlrules.xlsx.drawings import floating_areas
from xlrules.xlsx.package import Package, serialise
from xlrules.xlsx.sheet import Row, SheetXml, with_rows
from xlrules.xlsx.styles import Styles
from xlrules.xlsx.zipping import write_parts


@dataclass
class ListUpdate:
    """A list on a sheet, and the columns that it should have."""

    sheet: str
    xml: SheetXml
    cells: Sequence[Sequence[Any]]  # the whole sheet's values, from A1, with "" for a blank
    area: Area  # from its first heading to its last cell
    rows: Sequence[int]  # the row that each value of a column belongs in
    columns: list[ListColumn]


@dataclass
class _Refresh:
    """What to write in a column that the sheet already has, by row."""

    index: int
    number_format: str
    values: dict[int, Any]


class Editor:
    def __init__(self, package: Package) -> None:
        self._package, self._styles = package, Styles(package)
        self._parts: dict[str, Iterable[bytes]] = {}
        self._style_like = cache(self._styles.like)
        self._ending = lru_cache(maxsize=65_536, typed=True)(cell_ending)  # columns repeat their values
        # The new columns that a chart or picture hides, by the name of their sheet.
        self.covered: dict[str, Area] = {}

    @property
    def changed(self) -> bool:
        return bool(self._parts)

    def update(self, update: ListUpdate) -> list[str]:
        """Plans the edit of one sheet. Returns the formulas and merged cells that it left alone."""
        part, sheet = self._package.sheet_parts[update.sheet], update.xml
        reserved = [*sheet.formulas(), *sheet.areas("{*}mergeCells/*")]
        refreshes, spared = [], []
        for column in update.columns:
            if column.index is not None:
                refresh, kept = _refreshed(update, column, column.index, reserved)
                refreshes.append(refresh)
                spared += [f"{column_letter(column.index)}{row + 1}" for row in kept]
        rows, marks = sheet.rows(), {one.index: one.mark for one in update.columns if one.index is not None}
        if stale := [one for one in refreshes if one.values]:
            rows = self._with_refreshes(rows, update, stale)
        if new := [column for column in update.columns if column.index is None]:
            first = self._make_room(update, sheet, new, reserved)
            rows = self._with_columns(rows, update, new, first)
            marks |= {index: one.mark for index, one in enumerate(new, first)}
        if stale or new:
            self._parts[part] = with_rows(sheet.frame, rows)
            top = update.area.first_row
            for index, mark in marks.items():
                if mark:
                    growth.mark_cell(self._package.workbook, update.sheet, Area(top, index, top, index), mark)
        return spared

    def save(self, file: BinaryIO) -> None:
        write_parts(file, self._all_parts())

    def _all_parts(self) -> Iterator[tuple[str, Iterable[bytes]]]:
        package = self._package
        if self.changed:
            growth.calculate_on_load(package.workbook)
            self._parts[package.workbook_part] = [serialise(package.workbook)]
        # Styles come last, because writing the rows shows which ones are needed.
        for name in sorted(
            dict.fromkeys(package.archive.namelist()), key=lambda name: name == self._styles.part
        ):
            if name == self._styles.part and self._styles.changed:
                yield name, [serialise(self._styles.root)]
            else:
                yield name, self._parts.get(name) or [package.archive.read(name)]

    def _make_room(
        self, update: ListUpdate, sheet: SheetXml, new: list[ListColumn], reserved: list[Area]
    ) -> int:
        """Finds clear columns beside the list, adds them to its table or filter, and returns the first."""
        package, area = self._package, update.area
        parts = package.related(package.sheet_parts[update.sheet], "table").values()
        tables = {part: package.tree(part) for part in parts}
        table_areas = [found for table in tables.values() if (found := parse_area(table.get("ref")))]
        # The list's own table may run on below it, with spare rows or a total.
        bottom = max([area.last_row, *(table.last_row for table in table_areas if table.overlaps(area))])
        filled = {
            column
            for cells in update.cells[area.first_row : bottom + 1]
            for column in range(area.last_column + 1, len(cells))
            if cells[column] != ""
        }
        taken = [
            *reserved,
            *table_areas,
            *(Area(area.first_row, column, bottom, column) for column in filled),
        ]
        first = growth.first_gap(taken, area._replace(last_row=bottom), len(new))
        last = first + len(new) - 1
        if last >= MAX_COLUMNS:
            raise XlrulesError(
                f"Sheet {update.sheet} has no free columns for the results. Unmerge or clear some."
            )

        for part, table in tables.items():
            ordinary = (
                table.get("headerRowCount") != "0" and table.get("tableType", "worksheet") == "worksheet"
            )
            if ordinary and growth.adjoins(table, area.first_row, first, area.last_column):
                growth.grow_table(table, [column.heading for column in new], last)
                self._parts[part] = [serialise(table)]
        for autofilter in sheet.frame.iterfind("{*}autoFilter"):
            if growth.adjoins(autofilter, area.first_row, first, area.last_column):
                for ranged in autofilter, *sheet.frame.iterfind("{*}sortState"):
                    growth.widen(ranged, last)
                growth.grow_filter_name(package.workbook, update.sheet, last)
        for dimension in sheet.frame.iterfind("{*}dimension"):
            growth.widen(dimension, last)
        added = area._replace(first_column=first, last_column=last)
        if any(map(added.overlaps, floating_areas(package, update.sheet))):
            self.covered[update.sheet] = added
        growth.set_widths(sheet.frame, first, [column.width() for column in new])
        return first

    def _with_refreshes(
        self, rows: Iterator[Row], update: ListUpdate, stale: list[_Refresh]
    ) -> Iterator[Row]:
        model = _model_column(update)
        for row in rows:
            if due := [one for one in stale if row.index in one.values]:
                cells, number = {}, row.index + 1
                for one in due:
                    style = row.style(one.index) or self._style_like(row.style(model) or 0, one.number_format)
                    start = f'<c r="{column_letter(one.index)}{number}"'
                    cells[one.index] = start + self._ending(one.values[row.index], style)
                row.put(cells)
            yield row

    def _with_columns(
        self, rows: Iterator[Row], update: ListUpdate, new: list[ListColumn], first: int
    ) -> Iterator[Row]:
        model, last = _model_column(update), first + len(new) - 1
        top, places = update.area.first_row, {row: place for place, row in enumerate(update.rows)}
        columns, headings = [one.values for one in new], [one.heading for one in new]

        @cache
        def template(look: int, is_heading: bool) -> str:
            styles = [self._style_like(look, GENERAL if is_heading else one.number_format) for one in new]
            return run_template(first, styles)

        for row in rows:
            if (is_heading := row.index == top) or row.index in places:
                values = headings if is_heading else map(itemgetter(places[row.index]), columns)
                run = template(row.style(model) or 0, is_heading)
                row.put_run(first, last, run_xml(run, row.index + 1, tuple(map(self._ending, values))))
            yield row


def _refreshed(
    update: ListUpdate, column: ListColumn, index: int, reserved: list[Area]
) -> tuple[_Refresh, list[int]]:
    """The cells of an existing column that are out of date, and the rows of those that may not be touched."""
    crossing = (area for area in reserved if area.first_column <= index <= area.last_column)
    off_limits = {row for area in crossing for row in range(area.first_row, area.last_row + 1)}
    stale = {
        row: value
        for row, value in zip(update.rows, column.values, strict=True)
        if (old := update.cells[row][index]) != value and not _alike(old, value)
    }
    values = {row: value for row, value in stale.items() if row not in off_limits}
    return _Refresh(index, column.number_format, values), sorted(stale.keys() & off_limits)


def _alike(old: Any, new: Any) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return isclose(old, new, rel_tol=1e-13)  # LibreOffice saves fifteen digits
    return old == "" and new is None


def _model_column(update: ListUpdate) -> int:
    """The column whose look new cells take: the last one of numbers, since notes are often styled apart."""
    area, sample = update.area, [update.cells[row] for row in update.rows[:50]]
    columns = range(area.last_column, area.first_column - 1, -1)
    return next((at for at in columns if any(type(cells[at]) is float for cells in sample)), area.last_column)
