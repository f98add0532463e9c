"""Where a sheet breaks when it is printed, and where its last page ends."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from openpyxl.worksheet.pagebreak import Break

from xlrules.model.pages import Page
from xlrules.sheets import styles
from xlrules.sheets.print_area import print_down_to
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import MARGIN_INCHES, SheetWriter

# The width of A4, the height of Letter and one unit of column width, all in points. Both papers hold that much.
_PAPER_SHORT, _PAPER_LONG, _UNIT = 595, 792, 5.6
# Spare rows fill only this share of a page, since the paper and the program change how much it holds.
_SURE_SHARE = 0.88
# A list up to this wide is still readable on an upright page, which holds more of its rows.
_WIDEST_UPRIGHT = 160
_TITLE_INCHES = 0.8
# Entries that a list has no room for are typed just below it, so the warning watches this many rows there too.
_ROWS_PAST_END = 200


@dataclass
class Band:
    """The rows that a block takes, with any beside it. `bottom` is the empty row below them.

    The rows from `spare` on are empty, and are kept for later. A band with no title goes with the one above it.
    """

    top: int
    bottom: int
    spare: int = 0
    has_title: bool = True


def paginate(sheet: SheetWriter, page: Page, bands: Sequence[Band]) -> None:
    """Adds page breaks, so that a band that fits on one page is never split."""
    rows, room = bands[-1].bottom, _room(page.widths, page.landscape)
    sheet.set_up_printing(page.landscape)
    depth = list(accumulate((sheet.heights[row] for row in range(rows)), initial=0.0))
    page_top = 0
    for band, below in zip_longest(bands[1:], bands[2:]):
        top, bottom = depth[band.top], depth[band.bottom]
        if below and not below.has_title and depth[below.bottom] - top <= room:
            bottom = depth[below.bottom]
        if bottom - depth[page_top] > room and bottom - top <= room:
            sheet.openpyxl.row_breaks.append(Break(band.top))
            page_top = band.top
    last = _end_last_page(sheet, depth, page_top, bands[-1].spare, room)
    # The warning follows the page's purpose, which is under its title.
    print_down_to(sheet, Area(0, 0, rows - 1, len(page.widths) - 1), last, Area(1, 0, 1, 0))


def paginate_list(sheet: SheetWriter, widths: Sequence[float], size: int, used: int) -> None:
    """Sets up a plain list of `size` rows, with its title and headings on every page."""
    landscape, settings = sum(widths) > _WIDEST_UPRIGHT, sheet.openpyxl
    sheet.set_up_printing(landscape)
    settings.print_title_rows = "1:1"
    # A plain list has no room for a title, so on paper it has its sheet's name above it.
    title, settings.page_margins.top = settings.oddHeader.left, _TITLE_INCHES
    title.text, title.font, title.size, title.color = "&A", f"{styles.SERIF},Bold", 22, styles.INK
    heights = (sheet.heights.get(row, sheet.default_height) for row in range(size + 1))
    room = _room(widths, landscape, _TITLE_INCHES) - sheet.heights[0]
    last = _end_last_page(sheet, list(accumulate(heights, initial=0.0)), 1, used + 1, room)
    print_down_to(sheet, Area(0, 0, size + _ROWS_PAST_END, len(widths) - 1), last, Area(0, 0, 0, 0))


def _end_last_page(sheet: SheetWriter, depth: Sequence[float], top: int, spare: int, room: float) -> int:
    """Returns the last row of the last page in use. `depth` is each row's distance from the top of the sheet.

    A page starts at row `top`. If later ones are needed, the last gets a break, so that it begins with a row in use.
    """
    rows = len(depth) - 1
    if spare >= rows:
        return rows - 1

    def next_top(row: int) -> int:
        return max(row + 1, bisect_right(depth, depth[row] + room * _SURE_SHARE) - 1)

    if depth[spare] - depth[top] <= room:
        return max(spare, next_top(top)) - 1
    while next_top(top) < spare:
        top = next_top(top)
    sheet.openpyxl.row_breaks.append(Break(top))
    return next_top(top) - 1


def _room(widths: Sequence[float], landscape: bool, top_inches: float = MARGIN_INCHES) -> float:
    """The height of the rows that fit on the paper, once the sheet is shrunk to its width."""
    across, down = (_PAPER_LONG, _PAPER_SHORT) if landscape else (_PAPER_SHORT, _PAPER_LONG)
    margins = 2 * 72 * MARGIN_INCHES
    scale = min(1, (across - margins) / (sum(widths) * _UNIT))
    return (down - 72 * (top_inches + MARGIN_INCHES) - 10) / scale
