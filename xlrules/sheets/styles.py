"""The look of every generated workbook."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from xlrules.engine import Kind
from xlrules.xlsx.cell_styles import CellStyle

INK, SLATE, ACCENT, MUTED = "1F2A44", "46557A", "8C2F2B", "6B7280"
RULE, PANEL, CREAM, CREAM_RULE, WHITE = "D5D9E0", "F3F4F7", "FFF9E5", "E6DAB0", "FFFFFF"
# The colour of a figure that came from contingents or the bestiary.
TEAL = "1F5F6B"
# Titles and headings are in a book face, as on the cards. It comes with Office, and Caladea has the same widths.
SERIF = "Cambria"
# Each tone is a fill colour and a text colour.
TONES = {
    "red": ("F8D7D4", "9C1C14"),
    "amber": ("FDEBC8", "7A4A00"),
    "green": ("BFE5C0", "14532D"),
    "purple": ("E4D9F5", "4C2A85"),
}


@dataclass(frozen=True)
class Style(CellStyle):
    """A cell style that starts from the generated workbooks' own lettering and alignment."""

    size: float = 10
    colour: str = INK
    align: Literal["left", "center", "right"] | None = "left"
    vertical: Literal["top", "center", "bottom"] | None = "center"


TITLE = Style(size=22, bold=True, font=SERIF, colour=WHITE, fill=INK, indent=1)
PURPOSE = Style(size=11, italic=True, font=SERIF, fill=PANEL, border=ACCENT, fit="wrap", indent=1)
SECTION = Style(size=13, bold=True, font=SERIF, colour=ACCENT, border=RULE, vertical="bottom")
SMALL_PRINT = Style(size=9, colour=MUTED, fit="wrap", vertical="top")
HEADING = Style(size=9.5, bold=True, font=SERIF, colour=WHITE, fill=INK, fit="wrap")
SMALL_HEADING = replace(HEADING, size=9)
LABEL = Style(border=RULE, fit="wrap")
NOTE = replace(LABEL, size=9, colour=MUTED)
RESULT = Style(border=RULE, fit="shrink")
STRONG = replace(RESULT, bold=True, fill=PANEL)
SUPPLIED = replace(RESULT, italic=True, colour=TEAL)
INPUT = Style(fill=CREAM, border=CREAM_RULE, edges=("left", "right", "top", "bottom"), fit="shrink")
PROBLEM = Style(size=9, bold=True, colour=TONES["red"][1], fit="wrap")


@cache
def aligned(style: Style, is_text: bool) -> Style:
    return replace(style, align="left", indent=1) if is_text else replace(style, align="center")


def for_result(style: Style, kind: Kind) -> Style:
    """In a cell that is formatted as text, Excel stops calculating a formula once it is edited."""
    return formatted(style, "General" if kind.is_text else kind.number_format)


@cache
def formatted(style: Style, number_format: str) -> Style:
    return replace(style, number_format=number_format)


def lines_needed(text: str, width: float, style: Style) -> int:
    """Estimates wrapped lines, as a merged cell never sets its own height. `width` is in Excel's column units."""
    # A unit of width holds one digit at 11 points. Letters are narrower, though less so in bold or the book face.
    size_of_one_letter_a_unit = (11.6 if style.bold else 12.4) - (0.7 if style.font == SERIF else 0)
    room = max(1.0, (width - 1 - style.indent) * size_of_one_letter_a_unit / style.size)
    lines, used = 1, -1
    for word in text.split():
        used += 1 + len(word)
        if used > room and used > len(word):
            lines, used = lines + 1, len(word)
    return lines


def height_for(lines: int, style: Style) -> float:
    return round(lines * style.size * 1.3 + 3)
