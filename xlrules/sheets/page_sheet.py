"""Lays a page's blocks out on a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from xlrules.engine import Column, Table
from xlrules.model.pages import At, Block, Fixed, Item, Note, Page
from xlrules.sheets import styles
from xlrules.sheets.charts import Cells, add_chart
from xlrules.sheets.page_inputs import PageInputs
from xlrules.sheets.page_tints import PageTints
from xlrules.sheets.pagination import Band, paginate
from xlrules.sheets.spare_rows import SpareRows
from xlrules.sheets.styles import Style
from xlrules.sheets.workings import Workings, first_given
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter

_ROW_HEIGHT, _GAP_HEIGHT, _CHART_ROWS, _CHART_WIDTH = 16, 10, 15, 45
_FROZEN_ROW_HEIGHT, _FROZEN_GAP_HEIGHT = 14, 4
_BOLD_INPUT = replace(styles.INPUT, bold=True)


class _Place(NamedTuple):
    """A cell, merged across `span` columns."""

    row: int
    left: int
    span: int


def _references(page: Page) -> Iterator[At]:
    for block in page.blocks:
        for line in ([block.title], block.headings, *block.rows):
            yield from (item for item in line if isinstance(item, At))


def page_columns(page: Page) -> set[Column]:
    """All that the workings must hold for this page."""
    columns: set[Column] = {table.problem for block in page.blocks for table in block.problems}
    for at in _references(page):
        columns |= {at.column, *(flag for flag, _ in at.tints)}
    return columns | {column.listing.names for column in columns if column.listing}


def write_page(sheet: SheetWriter, page: Page, workings: Workings) -> dict[Column, str]:
    """Writes the page, and returns the formula that reads each field that is typed on it."""
    return _PageSheet(sheet, page, workings).write()


class _PageSheet:
    def __init__(self, sheet: SheetWriter, page: Page, workings: Workings) -> None:
        self._sheet, self._page, self._workings = sheet, page, workings
        self._values = cache(workings.shown_values)
        self._inputs = PageInputs()
        self._tints = PageTints(workings)
        self._frozen_rows = 0
        # The spare rows that are being written, if any, and those of earlier lists with the formula for "in use".
        self._spare_rows: SpareRows | None = None
        self._to_shade: list[tuple[SpareRows, str]] = []

    def write(self) -> dict[Column, str]:
        sheet, page = self._sheet, self._page
        sheet.set_widths(page.widths)
        self._put(_Place(0, 0, len(page.widths)), page.name, styles.TITLE)
        self._put(_Place(1, 0, len(page.widths)), page.purpose, styles.PURPOSE)
        bands: list[Band] = []
        printed = 0
        for block in page.blocks:
            if not block.left:
                top = bands[-1].bottom + 1 if bands else 2
                bands.append(Band(top, top, has_title=bool(block.title)))
            band = bands[-1]
            spare, bottom = self._write_block(block, band.top)
            band.spare, band.bottom = max(band.spare, spare), max(band.bottom, bottom)
            printed = len(bands) if block.is_printed else printed
        for row in (1, 2):  # some air in and under the masthead
            sheet.heights[row] = sheet.heights.get(row, _ROW_HEIGHT) + 6
        gaps = {band.bottom for band in bands}
        for row in range(bands[-1].bottom):
            sheet.heights.setdefault(row, _GAP_HEIGHT if row in gaps else _ROW_HEIGHT)
        self._freeze(gaps)
        self._inputs.name_and_prompt(sheet, self._workings)
        self._tints.write(sheet)
        for spare_rows, in_use in self._to_shade:
            spare_rows.shade_when(sheet, in_use)
        paginate(sheet, page, bands[:printed])
        return self._inputs.entries

    def _freeze(self, gaps: set[int]) -> None:
        """The rows that stay in view are packed closely, to leave room below them on a small screen."""
        if self._frozen_rows:
            heights = self._sheet.heights
            self._sheet.freeze(self._frozen_rows)
            for row in range(2, self._frozen_rows):
                if row in gaps or heights[row] == _ROW_HEIGHT:
                    heights[row] = _FROZEN_GAP_HEIGHT if row in gaps else _FROZEN_ROW_HEIGHT

    def _width(self, left: int, span: int) -> float:
        return sum(self._page.widths[left : left + span])

    def _lines_needed(self, place: _Place, value: object, style: Style) -> int:
        if not isinstance(value, str):
            return 1
        return styles.lines_needed(value, self._width(place.left, place.span), style)

    def _put(self, place: _Place, value: object, style: Style, formula: str | None = None) -> None:
        """Writes a cell, and makes its row tall enough for it."""
        if self._spare_rows:
            area = Area(place.row, place.left, place.row, place.left + place.span - 1)
            style = self._spare_rows.bare(style, area)
        self._sheet.put(place.row, place.left, value, style, formula, place.span)
        lines = self._lines_needed(place, value, style) if style.fit == "wrap" else 1
        heights = self._sheet.heights
        heights[place.row] = max(heights.get(place.row, _ROW_HEIGHT), styles.height_for(lines, style))

    def _write_block(self, block: Block, top: int) -> tuple[int, int]:
        """Writes a block, and returns the row below its last line in use, and the row below all of it."""
        count = max(map(len, (block.headings, *block.rows)))
        spans = [*block.spans, *[1] * count][:count]
        lefts = list(accumulate(spans, initial=block.left))
        row = self._write_head(block, top, sum(spans))
        if block.headings:
            for index, heading in enumerate(block.headings):
                place = _Place(row, lefts[index], spans[index])
                is_text = self._is_text(block, _first_item(block, index), place)
                self._write_item(place, heading, styles.HEADING, is_text)
            row += 1
        if block.is_frozen:
            self._frozen_rows = row
        body = Area(row, 0, row + len(block.rows) - 1, 0)
        first_spare = row + self._lines_to_shade(block)
        for line in block.rows:
            if row == first_spare:
                self._spare_rows = SpareRows()
            typed_rows = self._typed_rows(line)
            for item, left, span in zip(line, lefts, spans, strict=False):
                place = _Place(row, left, span)
                beside = isinstance(item, At) and typed_rows.get(item.column.table) == item.row
                self._write_item(place, item, styles.RESULT, self._is_text(block, item, place), beside)
            row += 1
        if self._spare_rows:
            self._to_shade.append((self._spare_rows, self._in_use(block, lefts, first_spare)))
            self._spare_rows = None
        if block.chart:
            first_spare = row = self._add_chart(block, body, lefts, top)
        return first_spare, row

    def _lines_to_shade(self, block: Block) -> int:
        """Counts a block's lines without the empty ones at its end. A list of inputs keeps one to type in."""

        def is_empty(item: Item) -> bool:
            if not isinstance(item, At):
                return not item
            if self._is_input(item):
                return self._workings.contents.cells[item.column][item.row] is None
            return self._values(item.column)[item.row] == ""

        empty = sum(1 for _ in takewhile(lambda line: all(map(is_empty, line)), reversed(block.rows)))
        kept = 1 if empty and self._typed_rows(block.rows[-1]) else 0
        return len(block.rows) - empty + kept

    def _in_use(self, block: Block, lefts: Sequence[int], first_spare: int) -> str:
        """The formula for whether the first spare row has anything in it, or comes next to be typed in."""
        items = zip(block.rows[-1], map(column_letter, lefts), strict=False)
        typed = [letter for item, letter in items if isinstance(item, At) and self._is_input(item)]
        if not typed:
            return f'${column_letter(block.left)}{first_spare + 1}<>""'
        above, this = (
            "&".join(f"${letter}{row}" for letter in typed) for row in (first_spare, first_spare + 1)
        )
        return f'{above}&{this}<>""'

    def _write_head(self, block: Block, row: int, span: int) -> int:
        """Writes a block's title, note and problem, and returns the row below them."""
        if title := block.title:
            place = _Place(row, block.left, span)
            if isinstance(title, At):
                formula = self._workings.shown(title.column, title.row)
                self._put(place, self._values(title.column)[title.row], styles.SECTION, formula)
            else:
                self._put(place, title, styles.SECTION)
            row += 1
        if block.note:
            self._put(_Place(row, block.left, span), block.note, styles.SMALL_PRINT)
            row += 1
        if block.problems:
            formulas, values = zip(*map(self._workings.first_problem, block.problems), strict=True)
            value, style = next(filter(None, values), ""), replace(styles.PROBLEM, fit="shrink")
            self._sheet.put(row, block.left, value, style, first_given(formulas), span)
            self._sheet.heights.setdefault(row, 13)
            row += 1
        return row

    def _is_text(self, block: Block, item: Item, place: _Place) -> bool:
        """Short text in a narrow column reads best centred, like the numbers around it."""
        if isinstance(item, At) and item.runs_on:
            return True
        if block.centred:
            return place.left == block.left
        width = self._width(place.left, place.span)
        roomy = place.left == 0 or width > 15
        if isinstance(item, At | Fixed):
            is_text = item.column.kind.is_text if isinstance(item, At) else isinstance(item.value, str)
            return is_text and roomy and width > 9
        return isinstance(item, Note) or roomy

    def _is_input(self, at: At) -> bool:
        return at.column.role == "field" and at.column.table not in self._workings.system.roster_tables

    def _typed_rows(self, line: Sequence[Item]) -> dict[Table, int]:
        """Which row of each list is typed on this line."""
        inputs = (item for item in line if isinstance(item, At) and self._is_input(item))
        return {at.column.table: at.row for at in inputs if at.column.table.room > 1}

    def _write_item(
        self, place: _Place, item: Item, base: Style, is_text: bool, beside: bool = False
    ) -> None:
        """`beside` says that the item shows the row of a list that is typed on the same line."""
        value: object = item
        formula = None
        style = base if base is styles.HEADING else styles.LABEL
        if isinstance(item, Note):
            value, style = item.text, styles.NOTE
        elif isinstance(item, Fixed):
            value = item.value
            style = styles.formatted(style if isinstance(value, str) else base, item.kind.number_format)
            if item.tone:
                fill, ink = styles.TONES[item.tone]
                style = replace(style, fill=fill, colour=ink)
        elif isinstance(item, At):
            value, formula, style = self._reference(place, item, base, beside)
        self._put(place, value, styles.aligned(style, is_text), formula)

    def _reference(
        self, place: _Place, at: At, base: Style, beside: bool
    ) -> tuple[object, str | None, Style]:
        row, left, _ = place
        column = at.column
        # Beside the cells that it follows, a result counts rows from the top, so that deleting one is safe.
        workings_row = f"ROW()-ROW($A${row - at.row})+1" if beside else at.row
        self._tints.add(at, row, left, workings_row)
        if self._is_input(at):
            self._inputs.add(column, row, left)
            style = styles.formatted(
                _BOLD_INPUT if base is styles.HEADING else styles.INPUT, column.kind.number_format
            )
            typed = self._workings.contents.cells[column][at.row]
            is_long = self._lines_needed(place, typed, style) > 1
            return typed, None, replace(style, fit="wrap") if is_long else style
        value, style = self._values(column)[at.row], styles.STRONG if at.strong else base
        if column is column.table.problem:
            style = replace(styles.PROBLEM, border=styles.RULE, fit="shrink")
        if at.runs_on:
            style = replace(style, fit="overflow")
        elif self._lines_needed(place, value, style) > 1:
            style = replace(style, fit="wrap")
        if beside:
            self._inputs.result_columns[column.table] = left
        formula = self._workings.shown(column, workings_row)
        return value, formula, styles.for_result(style, column.kind)

    def _add_chart(self, block: Block, body: Area, lefts: Sequence[int], top: int) -> int:
        """Draws the chart beside its block if there is room, or else under it. Returns the row below both."""
        chart = block.chart
        assert chart is not None
        left, right = lefts[-1] + 1, len(self._page.widths) - 1
        if self._width(left, right) < _CHART_WIDTH:
            top, left = body.last_row + 2, block.left
        frame = Area(top, left, top + _CHART_ROWS - 1, right)

        def cells(index: int) -> Cells:
            area = body._replace(first_column=lefts[index], last_column=lefts[index])
            return Cells(self._sheet.address(area), [self._value_of(line[index]) for line in block.rows])

        first = block.rows[0][chart.series[0]]
        assert isinstance(first, At | Fixed)
        series = {str(block.headings[index]): cells(index) for index in chart.series}
        add_chart(
            self._sheet,
            chart,
            cells(0),
            series,
            first.column.kind if isinstance(first, At) else first.kind,
            frame,
        )
        return max(body.last_row, frame.last_row) + 1

    def _value_of(self, item: Item) -> float | str:
        if isinstance(item, At):
            return self._values(item.column)[item.row]
        if isinstance(item, Fixed):
            return item.value
        return item.text if isinstance(item, Note) else item or ""


def _first_item(block: Block, index: int) -> Item:
    """The first item under a heading. The heading is aligned to match it."""
    items = (line[index] for line in block.rows if index < len(line) and line[index] is not None)
    return next(items, block.headings[index])
