"""Conditional formats.

Google Sheets lets one refer only to its own sheet. For anything on the workings, put a copy in `HiddenCells`.
"""

from collections.abc import Sequence

from xlrules.sheets.styles import TONES
from xlrules.xlsx.cell_styles import CellStyle, ConditionalStyle
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter


class HiddenCells:
    """A hidden column to the right of a sheet's contents, which its conditional formats can read."""

    def __init__(self, sheet: SheetWriter) -> None:
        self._sheet, self._column = sheet, sheet.add_hidden_column()

    def put(self, row: int, value: object, formula: str) -> None:
        self._sheet.put(row, self._column, value, CellStyle(), formula)

    @property
    def column(self) -> str:
        """The start of an address, such as `$K`."""
        return f"${column_letter(self._column)}"


def tint(tone: str, number_format: str = "") -> ConditionalStyle:
    fill, ink = TONES[tone]
    return ConditionalStyle(colour=ink, fill=fill, number_format=number_format)


def tint_when(sheet: SheetWriter, formula: str, areas: Sequence[Area], tone: str) -> None:
    sheet.format_when(formula, areas, tint(tone))
