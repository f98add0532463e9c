"""A sheet that is laid out freely on a fine grid, from columns of the workings, and prints on one page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from xlrules.engine import Column
from xlrules.sheets import styles
from xlrules.sheets.conditional import HiddenCells
from xlrules.sheets.styles import Style
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

# Sixty columns divide evenly among most numbers of figures.
COLUMNS = 60
WIDTHS = [15 / 7] * COLUMNS  # 15 pixels each


def shared_out(columns: range, count: int) -> list[range]:
    """Splits grid columns as evenly as can be."""
    return [
        columns[len(columns) * place // count : len(columns) * (place + 1) // count] for place in range(count)
    ]


@dataclass(frozen=True)
class _Cell:
    area: Area
    content: Column | str
    row: int
    style: Style


@dataclass(frozen=True)
class _Looks:
    code: Column
    area: Area
    looks: Mapping[int, ConditionalStyle]


class LiveDrawing:
    """Rows count from the drawing's own top. It is laid out first, since the workings must hold its `columns`."""

    def __init__(self) -> None:
        self._heights: list[float] = []
        self._cells: list[_Cell] = []
        self._looks: list[_Looks] = []
        self._if_filled: list[tuple[Area, ConditionalStyle]] = []

    def add_rows(self, height: float, count: int = 1) -> int:
        """Adds rows at the bottom, and returns the first."""
        self._heights += [height] * count
        return len(self._heights) - count

    def put(self, top: int, across: range, content: Column | str, style: Style) -> Area:
        area = Area(top, across[0], top, across[-1])
        self._cells.append(_Cell(area, content, 0, style))
        return area

    def put_down(self, top: int, across: range, column: Column, style: Style) -> Area:
        """Shows each row of a column, going down from `top`."""
        rows = range(len(column.table.rows))
        self._cells += [
            _Cell(Area(top + row, across[0], top + row, across[-1]), column, row, style) for row in rows
        ]
        return Area(top, across[0], top + rows[-1], across[-1])

    def look_by(self, code: Column, area: Area, looks: Mapping[int, ConditionalStyle]) -> None:
        """Gives cells the look that a column's number picks. A column with several rows picks for each row.

        Areas must not overlap, as LibreOffice gives a cell only one conditional format.
        """
        self._looks.append(_Looks(code, area, looks))

    def look_if_filled(self, area: Area, look: ConditionalStyle) -> None:
        """Gives cells a look while the first of them says anything."""
        self._if_filled.append((area, look))

    @property
    def columns(self) -> set[Column]:
        shown = {cell.content for cell in self._cells if isinstance(cell.content, Column)}
        return shown | {one.code for one in self._looks}

    def write(self, sheet: SheetWriter, workings: Workings, top: int) -> int:
        """Writes the drawing from row `top`, and returns its last row."""
        values = cache(workings.shown_values)

        def moved(area: Area) -> Area:
            return area._replace(first_row=area.first_row + top, last_row=area.last_row + top)

        sheet.heights |= dict(enumerate(self._heights, top))
        for cell in self._cells:
            area, content = moved(cell.area), cell.content
            if isinstance(content, Column):
                style, formula = (
                    styles.for_result(cell.style, content.kind),
                    workings.shown(content, cell.row),
                )
                sheet.put(area.first_row, area.first_column, values(content)[cell.row], style, formula)
            else:
                span = area.last_column - area.first_column + 1
                sheet.put(area.first_row, area.first_column, content, cell.style, span=span)
            if area.last_column > area.first_column:
                sheet.merge(area)
        addresses: dict[Column, str] = {}
        for one in self._looks:
            area = moved(one.area)
            if one.code not in addresses:
                addresses[one.code] = _hidden_copy(
                    sheet, workings, one.code, values(one.code), area.first_row
                )
            for code, look in one.looks.items():
                sheet.format_when(f"{addresses[one.code]}={code}", [area], look)
        for area, look in self._if_filled:
            first = moved(area._replace(last_row=area.first_row, last_column=area.first_column))
            sheet.format_when(f'{first.absolute}<>""', [moved(area)], look)
        return top + len(self._heights) - 1


def _hidden_copy(
    sheet: SheetWriter, workings: Workings, code: Column, values: Sequence[object], top: int
) -> str:
    """Copies a column to this sheet for conditional formats to read, and returns its first cell's address."""
    hidden = HiddenCells(sheet)
    for row, value in enumerate(values):
        hidden.put(top + row, value, workings.shown(code, row))
    return f"{hidden.column}{'$' if len(values) == 1 else ''}{top + 1}"


def print_on_one_page(sheet: SheetWriter, first_row: int, last_row: int) -> None:
    sheet.set_up_printing(landscape=False)
    settings = sheet.openpyxl
    settings.print_area = str(Area(first_row, 0, last_row, COLUMNS - 1))
    settings.page_setup.fitToHeight, settings.print_options.horizontalCentered = 1, True
