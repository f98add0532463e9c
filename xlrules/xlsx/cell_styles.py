"""How a cell looks, and the style sheet of a new workbook."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from xlrules.xlsx.cells import element
from xlrules.xlsx.columns import GENERAL
from xlrules.xlsx.parts import MAIN
from xlrules.xlsx.styles import BUILT_IN_FORMATS, FIRST_CUSTOM_FORMAT

FONT = "Calibri"
_SIDES = ("left", "right", "top", "bottom")


@dataclass(frozen=True)
class CellStyle:
    """The defaults are Excel's own. A colour is six hexadecimal digits."""

    size: float = 11
    bold: bool = False
    italic: bool = False
    colour: str = ""
    fill: str = ""
    # A line of this colour is drawn on each side named in `edges`.
    border: str = ""
    edges: tuple[str, ...] = ("bottom",)
    align: Literal["left", "center", "right"] | None = None
    vertical: Literal["top", "center", "bottom"] | None = None
    fit: Literal["overflow", "wrap", "shrink"] = "overflow"
    indent: int = 0
    number_format: str = GENERAL
    font: str = FONT


@dataclass(frozen=True)
class ConditionalStyle:
    """What a conditional format changes in a cell's look. Whatever is left out stays as it is."""

    colour: str = ""
    bold: bool = False
    upright: bool = False
    fill: str = ""
    # The colour of a line on each side.
    left: str = ""
    right: str = ""
    top: str = ""
    bottom: str = ""
    number_format: str = ""


def style_sheet(styles: Iterable[CellStyle], conditional_styles: Iterable[ConditionalStyle]) -> str:
    """Cells and conditional formats refer to these styles by position. The first is the workbook's default."""
    formats: dict[str, int] = {}
    fonts: dict[str, int] = {}
    borders: dict[str, int] = {}
    fills = {_fill("none"): 0, _fill("gray125"): 1}  # Excel reserves the first two
    cell_formats = []
    for style in styles:
        code = style.number_format
        if code not in BUILT_IN_FORMATS:
            formats.setdefault(code, FIRST_CUSTOM_FORMAT + len(formats))
        fill = _fill("solid", style.fill) if style.fill else _fill("none")
        ids = {
            "numFmtId": (BUILT_IN_FORMATS | formats)[code],
            "fontId": fonts.setdefault(_font(style), len(fonts)),
            "fillId": fills.setdefault(fill, len(fills)),
            "borderId": borders.setdefault(_border(style), len(borders)),
        }
        applied = {f"apply{aspect}": 1 for aspect in ("NumberFormat", "Font", "Fill", "Border", "Alignment")}
        cell_formats.append(element("xf", _alignment(style), **ids, xfId=0, **applied))
    # The number formats of conditional styles are numbered on from those of cells, but are not listed with them.
    all_formats = dict(formats)
    lists: dict[str, Collection[str]] = {
        "numFmts": [element("numFmt", numFmtId=number, formatCode=code) for code, number in formats.items()],
        "fonts": fonts,
        "fills": fills,
        "borders": borders,
        "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
        "cellXfs": cell_formats,
        "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
        "dxfs": [_differences(style, all_formats) for style in conditional_styles],
    }
    content = "".join(element(tag, "".join(items), count=len(items)) for tag, items in lists.items() if items)
    return element("styleSheet", content, xmlns=MAIN)


def _differences(style: ConditionalStyle, formats: dict[str, int]) -> str:
    number_format = ""
    if code := style.number_format:
        number = formats.setdefault(code, FIRST_CUSTOM_FORMAT + len(formats))
        number_format = element("numFmt", numFmtId=number, formatCode=code)
    emphasis = ('<b val="1"/>' if style.bold else "") + ('<i val="0"/>' if style.upright else "")
    font = emphasis + _colour("color", style.colour)
    # A conditional fill uses the background colour, where a cell's uses the foreground.
    fill = style.fill and element("patternFill", _colour("bgColor", style.fill))
    lines = "".join(
        element(side, _colour("color", colour), style="thin")
        for side in _SIDES
        if (colour := getattr(style, side))
    )
    parts = (
        font and element("font", font),
        number_format,
        fill and element("fill", fill),
        lines and element("border", lines),
    )
    return element("dxf", "".join(parts))


def _colour(tag: str, colour: str) -> str:
    return f'<{tag} rgb="FF{colour}"/>' if colour else ""


def _font(style: CellStyle) -> str:
    """The schema fixes the order of a font's elements."""
    emphasis = ("<b/>" if style.bold else "") + ("<i/>" if style.italic else "")
    size, name = f'<sz val="{style.size:g}"/>', f'<name val="{style.font}"/>'
    return element("font", emphasis + size + _colour("color", style.colour) + name)


def _fill(pattern: str, colour: str = "") -> str:
    return element("fill", element("patternFill", _colour("fgColor", colour), patternType=pattern))


def _border(style: CellStyle) -> str:
    line = _colour("color", style.border)
    sides = (
        element(side, line, style="thin") if line and side in style.edges else element(side)
        for side in (*_SIDES, "diagonal")
    )
    return element("border", "".join(sides))


def _alignment(style: CellStyle) -> str:
    fit = {"overflow": {}, "wrap": {"wrapText": 1}, "shrink": {"shrinkToFit": 1}}[style.fit]
    return element(
        "alignment", horizontal=style.align, vertical=style.vertical, indent=style.indent or None, **fit
    )
