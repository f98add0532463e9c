"""Marks of a chart's look and place, which stay the same when Excel or LibreOffice saves the workbook."""

from collections.abc import Iterator
from dataclasses import dataclass

from xlrules.upgrade.anchors import DIRECTIONS, Ruler, corners
from xlrules.upgrade.fingerprints import digest
from xlrules.xlsx.looks import tag_of
from xlrules.xlsx.package import Element
from xlrules.xlsx.references import Reference, parse_reference
from xlrules.xlsx.stored_book import LINK_ID, StoredBook
from xlrules.xlsx.stored_sheet import StoredSheet, is_true

_ADDITIONS = ("trendline", "errBars", "dTable", "manualLayout", "userShapes", "gradFill", "blipFill", "grpSp")
_LABELS = ("showVal", "showCatName", "showSerName", "showPercent")
_SETTINGS = ("barDir", "legendPos", "gapWidth", "min", "max", "logBase")


@dataclass
class MarkedChart:
    # Its place among the things in its sheet's drawing.
    index: int
    part: str
    look: str
    place: str
    # Its title, and the names and headings of its series. Another version of the chart has some of them.
    words: set[str]


def charts_on(book: StoredBook, sheet: StoredSheet) -> Iterator[MarkedChart]:
    for drawing in book.linked(sheet.part, "drawing"):
        for index, anchor in enumerate(book.tree(drawing)):
            for link in anchor.iter("{*}chart"):
                part = book.target(drawing, book.link_by_id(drawing, link.get(LINK_ID)))
                chart = book.tree(part)
                ranges = [parse_reference(one.text or "") for one in data_formulas(chart)]
                data = [_data(book, one) for one in ranges]
                words = {_text(chart, "{*}chart/{*}title//{*}t"), *map(_name, chart.iter("{*}ser"))}
                words |= {heading for heading, *_ in data}
                look = digest("chart", data, *_look(chart, anchor))
                yield MarkedChart(index, part, look, _place(sheet, anchor, ranges), words - {""})


def data_formulas(chart: Element) -> list[Element]:
    """The formulas that say where each series has its labels and its amounts."""
    return [one for source in chart.iter("{*}cat", "{*}val") for one in source.iter("{*}f")]


def _data(book: StoredBook, reference: Reference | None) -> tuple[str, object]:
    """Tells a range by its heading and how it ends, since its address depends on the roster."""
    if not reference or reference.sheet not in book.package.sheet_parts:
        return "", None
    sheet, (top, column, bottom, _) = book.sheet(reference.sheet), reference.area
    above, last, below = (sheet.cell((row, column)) for row in (top - 1, bottom, bottom + 1))
    heading = above.text if above.formula is None else ""
    # Only the workings and the rosters have their headings in row 1, and charts show fixed lengths of those.
    return heading, bottom if top == 1 else (last.is_blank, below.formula is None)


def _text(root: Element, path: str) -> str:
    return "".join(one.text or "" for one in root.iterfind(path))


def _name(series: Element) -> str:
    return _text(series, "{*}tx//{*}v")


def _colours(root: Element, path: str) -> list[str]:
    return [one.get("val", "").upper() for one in root.iterfind(f"{path}/{{*}}solidFill/*")]


def _look(chart: Element, anchor: Element) -> Iterator[object]:
    """Only what both programs save as they found it. LibreOffice spells out many defaults of its own."""
    yield _text(chart, ".//{*}t")
    for lettering in chart.iterfind(".//{*}title//{*}r/{*}rPr"):
        typefaces = [one.get("typeface") for one in lettering.iterfind("{*}latin")]
        emphasis = [is_true(lettering.get(key)) for key in "bi"]
        yield lettering.get("sz"), emphasis, typefaces, _colours(lettering, ".")
    for series in chart.iter("{*}ser"):
        kind = tag_of(series.getparent())
        slices = _colours(series, "{*}dPt/{*}spPr")
        own = _colours(series, "{*}spPr/{*}ln" if kind == "lineChart" else "{*}spPr")
        yield kind, _name(series), slices, [] if kind == "doughnutChart" else own
    for background in "{*}spPr", "{*}chart/{*}plotArea/{*}spPr":
        yield [colour for colour in _colours(chart, background) if colour != "FFFFFF"]
    elements = [(tag_of(one), one.get("val")) for root in (chart, anchor) for one in root.iter("{*}*")]
    yield sorted({tag for tag, value in elements if tag in _ADDITIONS or (tag in _LABELS and is_true(value))})
    yield sorted((tag, str(value).removesuffix(".0")) for tag, value in elements if tag in _SETTINGS)


def _place(sheet: StoredSheet, anchor: Element, ranges: list[Reference | None]) -> str:
    """Rows count from the end of any table on the same sheet that it shows, whose length depends on the roster."""
    ruler = Ruler(sheet)
    origin = max((one.area.last_row for one in ranges if one and one.sheet == sheet.name), default=0)
    rows, columns = ([ruler.edge(corner, way) for corner in corners(anchor)] for way in DIRECTIONS)
    return digest("place", [None if row is None else row - origin for row in rows], columns)
