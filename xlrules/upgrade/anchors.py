"""Where a chart, a picture or a shape lies on a sheet, and how large it is there."""

from collections.abc import Callable
from copy import deepcopy
from typing import Literal

from xlrules.xlsx.package import Element
from xlrules.xlsx.stored_sheet import Place, StoredSheet, attributes_in, is_true

Direction = Literal["row", "col"]
DIRECTIONS: tuple[Direction, Direction] = ("row", "col")
# Drawings are measured in units of which a point has 12,700. One unit of column width is 7 pixels of 9,525.
_POINT, _WIDTH_UNIT = 12_700, 7 * 9_525
# Excel's own sizes, for a sheet that names none.
_USUAL_HEIGHT, _USUAL_WIDTH = 15, 64 / 7
# LibreOffice moves a corner by a few pixels when it saves, so a corner this near a cell's edge is on it.
_NEAR = 4 * 9_525
# Programs disagree a little about the sizes of cells, so a smaller change than this share is not a change.
_SAME_SIZE = 0.1
_MOST_STEPS = 1000


def corners(anchor: Element) -> list[Element]:
    return [*anchor.iterchildren("{*}from", "{*}to")]


def _read(corner: Element, direction: Direction) -> tuple[int, int]:
    """The row or column that a corner is in, and how far into it."""
    return int(corner.findtext(f"{{*}}{direction}")), int(corner.findtext(f"{{*}}{direction}Off"))


def move_anchors(root: Element, near: Callable[[Place], Place]) -> None:
    """Moves each chart, picture and shape to the place that `near` gives. It keeps its size in cells."""
    for start in root.iter("{*}from"):
        place = int(start.findtext("{*}row")), int(start.findtext("{*}col"))
        for corner in start, *start.itersiblings("{*}to"):
            for tag, old, new in zip(DIRECTIONS, place, near(place), strict=True):
                figure = corner.find(f"{{*}}{tag}")
                figure.text = str(int(figure.text) + new - old)


def copy_corners(source: Element, target: Element) -> None:
    for theirs, ours in zip(corners(target), corners(source), strict=True):
        theirs[:] = list(map(deepcopy, ours))


class Ruler:
    """Measures the things on one sheet that are tied to cells by two corners."""

    def __init__(self, sheet: StoredSheet) -> None:
        self._sheet = sheet
        usual: Element = next(sheet.frame.iterfind("{*}sheetFormatPr"), {})
        self._height = usual.get("defaultRowHeight", _USUAL_HEIGHT)
        self._width = usual.get("defaultColWidth", _USUAL_WIDTH)

    def _cell_size(self, direction: Direction, index: int) -> int:
        if direction == "col":
            settings = self._sheet.column_settings.get(index, {})
            size = float(settings.get("width", self._width)) * _WIDTH_UNIT
        else:
            row = self._sheet.rows.get(index)
            settings = attributes_in(row.attributes.decode()) if row else {}
            size = float(settings.get("ht", self._height)) * _POINT
        return 0 if is_true(settings.get("hidden")) else round(size)

    def edge(self, corner: Element, direction: Direction) -> int | None:
        """The row or column at whose start a corner lies, or None if it is well inside one."""
        index, offset = _read(corner, direction)
        if offset <= _NEAR:
            return index
        return index + 1 if offset >= self._cell_size(direction, index) - _NEAR else None

    def length(self, anchor: Element, direction: Direction) -> int:
        (first, start), (last, end) = (_read(corner, direction) for corner in corners(anchor))
        return sum(self._cell_size(direction, index) for index in range(first, last)) - start + end

    def resize(self, anchor: Element, direction: Direction, length: int) -> None:
        if not length or abs(self.length(anchor, direction) - length) <= length * _SAME_SIZE:
            return
        first, last = corners(anchor)
        index, offset = _read(first, direction)
        for corner, distance in (first, 0), (last, length):
            offset += distance
            # A sheet may hide all its further rows and columns, which the limit on the steps allows for.
            for _ in range(_MOST_STEPS):
                if offset < (size := self._cell_size(direction, index)):
                    break
                index, offset = index + 1, offset - size
            corner.find(f"{{*}}{direction}").text = str(index)
            corner.find(f"{{*}}{direction}Off").text = str(offset)
