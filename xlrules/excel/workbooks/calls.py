"""Writes calls to the cell functions into a workbook, with their answers stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrules.excel.cells.lite_zeros import exactly
from xlrules.excel.cells.ranges import Range
from xlrules.excel.lambdas.library import library
from xlrules.excel.lite import main_py
from xlrules.excel.workbooks import parts as extra
from xlrules.sheets.styles import Style
from xlrules.xlsx.book import Book
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter


@dataclass
class Calls:
    book: Book
    # The choice of --functions: classic, lite or lambda.
    route: str

    def to(self, function: str, *arguments: str) -> str:
        prefix = {"classic": extra.ADDIN_PREFIX, "lite": extra.LITE_PREFIX, "lambda": ""}[self.route]
        return f"{prefix}{function}({','.join(arguments)})"

    def offers(self, function: str) -> bool:
        return self.route != "lambda" or function not in library().absent

    def with_blanks(self, name: str) -> str:
        """Lite may send a range's empty cells as 0, which is not the same to a rule."""
        return exactly(name) if self.route == "lite" else name

    def spill(
        self,
        sheet: SheetWriter,
        top: int,
        left: int,
        formula: str,
        answer: Range,
        styles: Sequence[Sequence[Style]],
    ) -> None:
        """Writes a formula whose answer spills over the cells below and beside it."""
        for row, (cells, row_styles) in enumerate(zip(answer, styles, strict=True), top):
            for column, (cell, style) in enumerate(zip(cells, row_styles, strict=True), left):
                sheet.put(row, column, cell, style)
        area = Area(top, left, top + len(answer) - 1, left + len(answer[0]) - 1)
        sheet.put_spilling(area, answer[0][0], styles[0][0], formula)

    def save(self) -> bytes:
        if self.route == "lite":
            self.book.task_panes = extra.lite_task_pane(main_py())
        elif self.route == "classic":
            self.book.external_links = [extra.link_to_addin()]
        return self.book.save()
