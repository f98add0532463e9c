"""An existing worksheet's XML. Its rows stay bytes, because parsing them would take most of a run's time."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from xlrules.xlsx.cells import Area, column_index, column_letter, parse_area
from xlrules.xlsx.package import Element, parse, serialise

# The column's letters, the row's number, the other attributes and the content.
_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*?)(?:/>|>(.*?)</c>)', re.DOTALL)
# The row's number, the other attributes, and a slash if it has no content.
_ROW = re.compile(rb'<row r="(\d+)"([^>]*?)(/?)>')
_SHEET_DATA = re.compile(rb"<sheetData(?:/>|>)")
_UNUSUAL = [re.compile(pattern) for pattern in (rb'<c(?! r=")[\s/>]', rb'<row(?! r=")[\s/>]')]
_FORMULA_WITHOUT_VALUE = re.compile(rb"<f\b[^>]*(?:(?<=/)>|>[^<]*</f>)(?!\s*<v[^>/]*>[^<])")
_FORMULA = re.compile(rb"<f\b([^>]*)>")
_STYLE = re.compile(rb'[^>]*? s="(\d+)"')
_SPANS = re.compile(rb' spans="[^"]*"')
_VALUED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>\s*<[fvi]')


@dataclass
class Row:
    index: int
    attributes: bytes
    cells: bytes

    def __bytes__(self) -> bytes:
        return b'<row r="%d"%b>%b</row>' % (self.index + 1, self.attributes, self.cells)

    def style(self, column: int) -> int | None:
        """The number of a cell's style, or None if the row has no cell in that column."""
        start = self.cells.rfind(f'<c r="{column_letter(column)}{self.index + 1}"'.encode())
        if start < 0:
            return None
        style = _STYLE.match(self.cells, start)
        return int(style[1]) if style else 0

    def put(self, cells: dict[int, str]) -> None:
        """Adds or replaces cells, by column. It works from the right, so most of the row is never read."""
        first, end, kept = min(cells), len(self.cells), {}
        while (start := self.cells.rfind(b'<c r="', 0, end)) >= 0:
            address = self.cells[start + 6 : self.cells.index(b'"', start + 6)]
            column = column_index(address.rstrip(b"0123456789").decode())
            if column < first:
                break
            kept[column], end = self.cells[start:end].decode(), start
        merged = kept | cells
        self.cells = self.cells[:end] + "".join([merged[column] for column in sorted(merged)]).encode()
        self.attributes = _SPANS.sub(b"", self.attributes)  # an optional hint, now out of date


class SheetXml:
    def __init__(self, xml: bytes) -> None:
        if not _SHEET_DATA.search(xml) or any(pattern.search(xml) for pattern in _UNUSUAL):
            xml = _as_excel_writes_it(xml)
        opening = _SHEET_DATA.search(xml)
        if not opening:
            raise ValueError("a worksheet has no sheetData")
        self._xml, self._start = xml, opening.end()
        self._end = max(self._start, xml.rfind(b"</sheetData>"))
        # Everything but the rows: widths, merges, filters and so on.
        self.frame = parse(xml[: self._start] + xml[self._end :])

    def rows(self) -> Iterator[Row]:
        return map(self._row, _ROW.finditer(self._xml, self._start, self._end))

    def row(self, index: int) -> Row:
        return self._row(self._row_tags[index])

    @property
    def row_indexes(self) -> Collection[int]:
        return self._row_tags.keys()

    def _row(self, tag: re.Match[bytes]) -> Row:
        end = tag.end() if tag[3] else self._xml.index(b"</row>", tag.end())
        return Row(int(tag[1]) - 1, tag[2], self._xml[tag.end() : end])

    @cached_property
    def _row_tags(self) -> dict[int, re.Match[bytes]]:
        return {int(tag[1]) - 1: tag for tag in _ROW.finditer(self._xml, self._start, self._end)}

    def areas(self, path: str) -> list[Area]:
        """The ranges that the frame's elements at `path` refer to."""
        return [area for found in self.frame.iterfind(path) if (area := parse_area(found.get("ref", "")))]

    def last_used(self) -> tuple[int, int]:
        """The last row and column that hold anything. It is slow, but unlike the dimension it is true."""
        row, columns = b"1", {b"A"}
        for cell in _VALUED.finditer(self._xml, self._start):
            row = cell[2]
            columns.add(cell[1])
        return int(row) - 1, max(column_index(letters.decode()) for letters in columns)

    def uncalculated(self) -> Iterator[tuple[int, int]]:
        """The row and column of each formula that has no stored value."""
        for formula in _FORMULA_WITHOUT_VALUE.finditer(self._xml, self._start, self._end):
            cell = self._cell_around(formula.start())
            if cell and not (b't="str"' in cell[3] and b"<v" in cell[4]) and b"<is>" not in cell[4]:
                yield int(cell[2]) - 1, column_index(cell[1].decode())

    def formulas(self) -> Iterator[Area]:
        """The cell of each formula, or the whole range that it spills over."""
        for formula in _FORMULA.finditer(self._xml, self._start, self._end):
            spill = b'"shared"' not in formula[1] and re.search(rb' ref="([^"]*)"', formula[1])
            if spill and (area := parse_area(spill[1].decode())):
                yield area
            elif cell := self._cell_around(formula.start()):
                row, column = int(cell[2]) - 1, column_index(cell[1].decode())
                yield Area(row, column, row, column)

    def _cell_around(self, position: int) -> re.Match[bytes] | None:
        return _CELL.match(self._xml, self._xml.rfind(b'<c r="', 0, position))


def with_rows(frame: Element, rows: Iterable[Row]) -> Iterator[bytes]:
    """A sheet's XML a piece at a time, with the frame around these rows."""
    before, after = serialise(frame).split(b"<sheetData/>")
    yield before + b"<sheetData>"
    yield from map(bytes, rows)
    yield b"</sheetData>" + after


def _as_excel_writes_it(xml: bytes) -> bytes:
    """The same sheet with no namespace prefix, and with its address first on every row and cell."""
    old = parse(xml)
    namespace = etree.QName(old).namespace
    others = {prefix: uri for prefix, uri in old.nsmap.items() if prefix and uri != namespace}
    root = etree.Element(old.tag, old.attrib, {None: namespace, **others})
    root.extend(old)
    number = 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), -1
        _address_first(row, str(number))
        for cell in row.iterfind("{*}c"):
            area = parse_area(cell.get("r", ""))
            column = area.first_column if area else column + 1
            _address_first(cell, f"{column_letter(column)}{number}")
    return serialise(root)


def _address_first(element: Element, address: str) -> None:
    attributes = {"r": address} | {key: value for key, value in element.items() if key != "r"}
    element.attrib.clear()
    element.attrib.update(attributes)
