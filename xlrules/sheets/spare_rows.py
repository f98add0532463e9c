"""Spare rows have no shading or lines of their own, so that they do not print. They gain both once in use."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from xlrules.sheets.styles import Style
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter


@cache
def _without_shading(style: Style) -> tuple[Style, ConditionalStyle]:
    """The style without its shading and lines, and a conditional style that puts them back."""
    left, right, top, bottom = (
        style.border if side in style.edges else "" for side in ("left", "right", "top", "bottom")
    )
    shading = ConditionalStyle(fill=style.fill, left=left, right=right, top=top, bottom=bottom)
    return replace(style, fill="", border=""), shading


class SpareRows:
    """The spare rows at the foot of one list."""

    def __init__(self) -> None:
        self._areas: defaultdict[ConditionalStyle, dict[int, Area]] = defaultdict(dict)

    def bare(self, style: Style, area: Area) -> Style:
        """The style without its shading and lines, which are kept for `area`. Add a column's areas downwards."""
        bare, shading = _without_shading(style)
        if style.border:
            areas = self._areas[shading]
            above = areas.get(area.first_column, area)
            areas[area.first_column] = above._replace(last_row=area.last_row)
        return bare

    def shade_when(self, sheet: SheetWriter, in_use: str) -> None:
        """`in_use` is a formula for the first spare row. Call this last, so that a problem's colour wins."""
        for style, areas in self._areas.items():
            sheet.format_when(in_use, areas.values(), style)
