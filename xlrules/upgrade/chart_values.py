"""The copy of its values that a chart keeps, from which previews draw it."""

from collections.abc import Sequence

from xlrules.xlsx.cells import Area
from xlrules.xlsx.looks import tag_of
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.stored_sheet import StoredCell, StoredSheet

_CACHES = ("{*}numCache", "{*}strCache", "{*}multiLvlStrCache", "{*}lvl")


def caches_of(formula: Element) -> list[Element]:
    """The newer kinds of chart, such as waterfalls, have bare levels where the older have a cache."""
    return list(formula.itersiblings(*_CACHES))


def cells_in(sheet: StoredSheet, area: Area) -> list[StoredCell]:
    """Row by row, as far as the sheet goes."""
    columns, last_row = range(area.first_column, area.last_column + 1), max(sheet.rows, default=0)
    rows = range(area.first_row, min(area.last_row, last_row) + 1)
    return [sheet.cell((row, column)) for row in rows for column in columns]


def refill(cache: Element, cells: Sequence[StoredCell], count: int) -> None:
    """A cell with no stored value gets no point. Nor does text, where the chart wants numbers."""
    for old in cache.findall("{*}ptCount") + cache.findall("{*}pt"):
        cache.remove(old)
    points = [new_element(cache, "ptCount", val=count)]
    for index, cell in enumerate(cells):
        if cell.text and (tag_of(cache) == "strCache" or ' t="' not in cell.attributes):
            points.append(point := new_element(cache, "pt", idx=index))
            point.append(value := new_element(cache, "v"))
            value.text = cell.text
    start = len(cache.findall("{*}formatCode"))
    cache[start:start] = points
