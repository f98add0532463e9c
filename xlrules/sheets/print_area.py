"""Keeps a sheet's spare room off the paper, and says so once that room is in use."""

from xlrules.sheets.conditional import tint
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

_ADVICE = "Use Print Selection, or run: xlrules build FILE --in-place"


def print_down_to(sheet: SheetWriter, whole: Area, last_row: int, label: Area, things: str = "rows") -> None:
    """Prints `whole` as far as `last_row`. While the rest shows anything, a warning follows the text in `label`.

    The warning is a conditional number format, since a roster has no free cell and its headings must stay text.
    """
    sheet.openpyxl.print_area = str(whole._replace(last_row=last_row))
    if last_row < whole.last_row:
        rest = whole._replace(first_row=last_row + 1).absolute
        warning = tint("amber", f'@" (Some {things} will not print. {_ADVICE})"')
        sheet.format_when(f'COUNTIF({rest},"?*")+COUNT({rest})>0', [label], warning, stop=False)
