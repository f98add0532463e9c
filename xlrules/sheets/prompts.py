"""What a sheet tells a DM at an input: its hint, drop-down and gentle checks."""

from textwrap import shorten

from openpyxl.worksheet.datavalidation import DataValidation

from xlrules.engine import Column, Listing
from xlrules.sheets import styles
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter

# Excel offers to repair a file whose prompts are longer than this.
_LONGEST_TITLE, _LONGEST_PROMPT = 32, 255


def add_hint(sheet: SheetWriter, area: Area, title: str, text: str) -> DataValidation:
    """Adds a message that appears while one of these cells is selected."""
    hint = DataValidation(
        sqref=str(area),
        allow_blank=True,
        showInputMessage=True,
        promptTitle=title[:_LONGEST_TITLE],
        prompt=shorten(text, _LONGEST_PROMPT, placeholder=" …"),
    )
    sheet.openpyxl.add_data_validation(hint)
    return hint


def add_prompt(
    sheet: SheetWriter, area: Area, column: Column, workings: Workings, offered: Listing | None = None
) -> None:
    """Adds a field's hint and check. A drop-down accepts any text, and the row reports an unknown name.

    A field of free text may have a drop-down too, with the names that are `offered`.
    """
    kind = column.kind
    prompt = add_hint(sheet, area, column.label, column.help or f"Type {kind.expects}")
    if listing := column.listing or offered:
        names = listing.names
        prompt.type, prompt.formula1 = "list", workings.book.define(f"list_{names.key}", workings.span(names))
    elif kind.form == "flag":
        prompt.type, prompt.formula1 = "list", '"yes,no"'
    elif not kind.is_text:
        prompt.type, prompt.operator = "whole" if kind.whole else "decimal", "between"
        prompt.formula1, prompt.formula2 = f"{kind.lowest:.15g}", f"{kind.highest:.15g}"
        prompt.showErrorMessage, prompt.errorStyle = True, "warning"
        prompt.errorTitle, prompt.error = prompt.promptTitle, f"Type {kind.expects}"[:_LONGEST_PROMPT]


def mark_missing_formulas(sheet: SheetWriter, names: Area, result_column: int) -> None:
    """A row that was inserted or wiped is still counted, but has no formulas to show its results."""
    look = ConditionalStyle(colour=styles.TONES["red"][1], number_format='@" (fill formulas down)"')
    sheet.format_when(
        f"ISBLANK(${column_letter(result_column)}{names.first_row + 1})", [names], look, stop=False
    )
