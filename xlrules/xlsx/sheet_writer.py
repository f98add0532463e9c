"""One sheet of a new workbook."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from xlrules.xlsx.cell_styles import CellStyle, ConditionalStyle
from xlrules.xlsx.cells import (
    Area,
    cell_ending,
    cells_xml,
    column_endings,
    column_letter,
    element,
    escape,
    shared_column_endings,
    shares_formula,
    sheet_prefix,
    spelt,
    spilling_cell_ending,
    with_own_formula,
)
from xlrules.xlsx.parts import MAIN, RELATIONS

if TYPE_CHECKING:
    from xlrules.xlsx.book import Book

# In a formula for a whole column, these stand for the row's number, the one above it and the one below.
THIS_ROW, ROW_ABOVE, ROW_BELOW = "\0", "\1", "\2"
MARGIN_INCHES = 0.5
_FOLDED_WIDTH = 13  # for a folded column, or the one with its + button, that has no width of its own
_ROWS_AT_ONCE = 2_000
# Excel insists on this order for a sheet's elements.
_BEFORE_ROWS = ("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols")
_AFTER_ROWS = (
    *("autoFilter", "mergeCells", "conditionalFormatting", "dataValidations", "hyperlinks"),
    *("printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks", "drawing"),
)


class _FilledColumn(NamedTuple):
    """Cells that have the same formula, apart from their row numbers."""

    area: Area
    formula: str

    @property
    def can_be_shared(self) -> bool:
        """Filling down would not move a row number that follows a $."""
        return self.area.last_row > self.area.first_row and not any(
            f"${row}" in self.formula for row in (THIS_ROW, ROW_ABOVE, ROW_BELOW)
        )

    def formula_in(self, row: int) -> str:
        own = self.formula.replace(THIS_ROW, str(row + 1))
        return own.replace(ROW_ABOVE, str(row)).replace(ROW_BELOW, str(row + 2))


class SheetWriter:
    """Rows and columns count from 0. Writing to a cell again replaces what it held."""

    def __init__(self, book: "Book", name: str) -> None:
        self.book, self.name = book, name
        self.heights: dict[int, float] = {}
        self.default_height = 15.0
        self.gridlines = self.hidden = False
        self.filter: Area | None = None
        # Each column's cells from row 1, as the XML that follows their address. It is "" where there is no cell.
        self._columns: list[list[str]] = []
        self._shared: list[_FilledColumn] = []
        self._overwritten_columns: set[int] = set()
        self._final_columns: list[tuple[Sequence[object], int]] = []
        self._column_settings: defaultdict[int, dict[str, float]] = defaultdict(
            lambda: {"width": _FOLDED_WIDTH}
        )
        self._merges: set[Area] = set()
        self._links: list[str] = []
        # The XML of the conditional formats, by the cells that they apply to.
        self._conditional_formats: defaultdict[str, list[str]] = defaultdict(list)
        self._priorities = count(1)
        self._pane = ""

    @property
    def openpyxl(self) -> Any:
        """An openpyxl sheet, for the settings that `Features.sheet_contents` lists. Any others are not saved."""
        return self.book.openpyxl_sheet(self.name)

    def put(
        self,
        row: int,
        column: int,
        value: object,
        style: CellStyle,
        formula: str | None = None,
        span: int = 1,
    ) -> None:
        """With a formula, `value` is its stored value. Without one, text is always text."""
        style_id = self.book.style_id(style)
        self.book.has_formulas |= formula is not None
        self._store(row, column, [cell_ending(value, style_id, formula)])
        for covered in range(column + 1, column + span):
            self._store(row, covered, [cell_ending(None, style_id)])
        if span > 1:
            self.merge(Area(row, column, row, column + span - 1))

    def put_spilling(self, area: Area, value: object, style: CellStyle, formula: str) -> None:
        """Writes the first cell of `area`, with a formula that spills over the rest."""
        self.book.has_formulas = self.book.has_spills = True
        ending = spilling_cell_ending(area, value, self.book.style_id(style), formula)
        self._store(area.first_row, area.first_column, [ending])

    def fill(
        self, top: int, column: int, values: Sequence[object], style: CellStyle, formula: str | None = None
    ) -> None:
        """Writes down a column from `top`, with the same formula in each row.

        The formula is stored once, as if it had been filled down, so any row that it names outright needs a $.
        """
        style_id = self.book.style_id(style)
        self.book.has_formulas |= formula is not None
        if formula is None:
            cells = column_endings(values, style_id)
        else:
            filled = _FilledColumn(Area(top, column, top + len(values) - 1, column), formula)
            if filled.can_be_shared:
                cells = shared_column_endings(
                    filled.area, values, style_id, filled.formula_in(top), len(self._shared)
                )
                self._shared.append(filled)
            else:
                cells = [
                    cell_ending(value, style_id, filled.formula_in(row))
                    for row, value in enumerate(values, top)
                ]
        if cells:
            self._store(top, column, cells)

    def _store(self, top: int, column: int, endings: list[str]) -> None:
        while len(self._columns) <= column:
            self._columns.append([])
        cells = self._columns[column]
        if top < len(cells):
            self._overwritten_columns.add(column)
        cells += [""] * (top - len(cells))
        cells[top : top + len(endings)] = endings

    def _unshare_overwritten(self) -> None:
        """Writes out each formula of a column that was partly replaced, since its first cell may be gone."""
        for number, filled in enumerate(self._shared):
            top, column, bottom, _ = filled.area
            cells, rows = self._columns[column], range(top, bottom + 1)
            if column in self._overwritten_columns and not all(
                shares_formula(cells[row], number) for row in rows
            ):
                for row in rows:
                    if shares_formula(cells[row], number):
                        cells[row] = with_own_formula(cells[row], filled.formula_in(row))

    def leave_out(self, rows: Iterable[int], column: int) -> None:
        """Removes cells that were written, with their style."""
        for row in rows:
            self._store(row, column, [""])

    def end_with(self, columns: Sequence[tuple[Sequence[object], CellStyle]]) -> None:
        """Puts columns of equal length below all other rows. They are streamed, so a long list needs little memory."""
        self._final_columns = [(values, self.book.style_id(style)) for values, style in columns]

    def merge(self, area: Area) -> None:
        self._merges.add(area)

    def format_when(
        self, formula: str, areas: Iterable[Area], style: ConditionalStyle, stop: bool = True
    ) -> None:
        """Adds a conditional format, whose formula is written for the top left cell.

        If several apply to a cell, the one that was added first wins. Unless it is to `stop`, later ones add to it.
        """
        ordered = sorted(set(areas), key=lambda area: (area.first_column, area))
        if cells := " ".join(map(spelt, ordered)):
            rule = element(
                "cfRule",
                element("formula", escape(formula)),
                type="expression",
                priority=next(self._priorities),
                dxfId=self.book.conditional_style_id(style),
                stopIfTrue=1 if stop else None,
            )
            self._conditional_formats[cells].append(rule)

    def link(self, row: int, column: int, to_sheet: str) -> None:
        self._links.append(
            element("hyperlink", ref=f"{column_letter(column)}{row + 1}", location=f"'{to_sheet}'!A1")
        )

    def set_widths(self, widths: Sequence[float], first: int = 0) -> None:
        for column, width in enumerate(widths, first):
            self._column_settings[column]["width"] = width

    def style_column(self, column: int, style: CellStyle) -> None:
        """The style of each cell in the column that is not written."""
        self._column_settings[column]["style"] = self.book.style_id(style)

    def fold(self, columns: Sequence[int]) -> None:
        """Tucks neighbouring columns away behind a + button, which stands over the column on their left."""
        for column in columns:
            self._column_settings[column].update(hidden=1, outlineLevel=1)
        if columns:
            self._column_settings[min(columns) - 1]["collapsed"] = 1
            self.openpyxl.sheet_properties.outlinePr.summaryRight = False

    def add_hidden_column(self) -> int:
        """Hides a column to the right of all that the sheet has so far, and returns its number."""
        # One is skipped, since LibreOffice prints ### for a hidden number right beside the print area.
        column = max([len(self._columns) - 1, *self._column_settings]) + 2
        self._column_settings[column]["hidden"] = 1
        return column

    def freeze(self, rows: int, columns: int = 0) -> None:
        """Keeps the first rows, and any first columns, in view."""
        self._pane = element(
            "pane",
            xSplit=columns or None,
            ySplit=rows,
            topLeftCell=f"{column_letter(columns)}{rows + 1}",
            activePane="bottomRight" if columns else "bottomLeft",
            state="frozen",
        )

    def set_up_printing(self, landscape: bool, one_page_wide: bool = True) -> None:
        """The paper is left to the printer, so that both A4 and Letter work."""
        sheet, margins = self.openpyxl, self.openpyxl.page_margins
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        margins.left = margins.right = margins.top = MARGIN_INCHES
        margins.bottom, margins.header, margins.footer = MARGIN_INCHES + 0.1, 0.3, 0.3
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "Page &P"
        sheet.oddFooter.left.size = sheet.oddFooter.right.size = 8
        if one_page_wide:
            sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
        else:
            sheet.page_setup.scale = 62

    @property
    def prefix(self) -> str:
        return sheet_prefix(self.name)

    def address(self, area: Area) -> str:
        return self.prefix + area.absolute

    def xml(self, more_elements: dict[str, str], selected: bool) -> Iterator[str]:
        """The sheet's XML in pieces. `more_elements` holds the XML of its other settings, by tag."""
        self._unshare_overwritten()
        filled_rows = max(map(len, self._columns), default=0)
        top = max(filled_rows, max(self.heights, default=-1) + 1)
        final_rows = range(top, top + max((len(values) for values, _ in self._final_columns), default=0))
        last_row = max(0, filled_rows - 1, *final_rows[-1:])
        last_column = max(1, len(self._final_columns), len(self._columns)) - 1
        elements = self._elements(Area(0, 0, last_row, last_column), selected) | more_elements
        yield f'<worksheet xmlns="{MAIN}" xmlns:r="{RELATIONS}">'
        yield from (elements.get(tag, "") for tag in _BEFORE_ROWS)
        yield "<sheetData>"
        yield from self._rows(top)
        yield from self._streamed_rows(final_rows)
        yield "</sheetData>"
        yield from (elements.get(tag, "") for tag in _AFTER_ROWS)
        yield "</worksheet>"

    def _elements(self, extent: Area, selected: bool) -> dict[str, str]:
        view = {"showGridLines": int(self.gridlines), "tabSelected": int(selected), "workbookViewId": 0}
        folded = any("outlineLevel" in settings for settings in self._column_settings.values())
        elements = {
            "dimension": element("dimension", ref=extent),
            "sheetFormatPr": element(
                "sheetFormatPr", defaultRowHeight=self.default_height, outlineLevelCol=int(folded)
            ),
            "autoFilter": element("autoFilter", ref=self.filter) if self.filter else "",
            "conditionalFormatting": "".join(
                element("conditionalFormatting", "".join(rules), sqref=cells)
                for cells, rules in self._conditional_formats.items()
            ),
        }
        lists = {
            "sheetViews": [element("sheetView", self._pane, **view)],
            "cols": list(self._column_runs()),
            "mergeCells": [f'<mergeCell ref="{area}"/>' for area in sorted(self._merges)],
            "hyperlinks": self._links,
        }
        return elements | {tag: element(tag, "".join(items)) for tag, items in lists.items() if items}

    def _column_runs(self) -> Iterator[str]:
        """A hidden sheet may have thousands of columns, so there like neighbours share one element."""

        def run_of(item: tuple[int, int]) -> object:
            place, column = item
            return (column - place, self._column_settings[column]) if self.hidden else column

        for _, run in groupby(enumerate(sorted(self._column_settings)), run_of):
            columns = [column for _, column in run]
            settings = self._column_settings[columns[0]]
            yield element("col", min=columns[0] + 1, max=columns[-1] + 1, customWidth=1, **settings)

    def _rows(self, height_in_rows: int) -> Iterator[str]:
        # The empty column on the right makes up the rows that have only a height.
        for row, endings in enumerate(zip_longest(*self._columns, [""] * height_in_rows, fillvalue="")):
            height = f' ht="{self.heights[row]}" customHeight="1"' if row in self.heights else ""
            if (cells := cells_xml(row + 1, endings)) or height:
                yield f'<row r="{row + 1}"{height}>{cells}</row>'

    def _streamed_rows(self, rows: range) -> Iterator[str]:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = slice(start, start + _ROWS_AT_ONCE)
            columns = [column_endings(values[batch], style_id) for values, style_id in self._final_columns]
            for row, *endings in zip(rows[batch], *columns, strict=True):
                yield f'<row r="{row + 1}">{cells_xml(row + 1, endings)}</row>'
