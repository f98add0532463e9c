"""An existing worksheet's XML. Its rows stay bytes, because parsing them would take most of a run's time."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, starmap
from zipfile import ZipFile

from lxml import etree

from xlrules.xlsx.cells import Area, column_index, column_letter, parse_area
from xlrules.xlsx.package import Element, parse, serialise

# The column's letters, the row's number, the other attributes and the content.
_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*?)(?:/>|>(.*?)</c>)', re.DOTALL)
# The row's number, the other attributes, and a slash if it has no content.
_ROW = re.compile(rb'<row r="(\d+)"([^>]*?)(/?)>')
_SHEET_DATA = re.compile(rb"<sheetData(?:/>|>)")
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="([$:\w]*)"')
_UNUSUAL = [re.compile(pattern) for pattern in (rb'<c(?! r=")[\s/>]', rb'<row(?! r=")[\s/>]')]
_FORMULA_WITHOUT_VALUE = re.compile(rb"<f\b[^>]*(?:(?<=/)>|>[^<]*</f>)(?!\s*<v[^>/]*>[^<])")
_FORMULA = re.compile(rb"<f\b([^>]*)>")
_STYLE = re.compile(rb'[^>]*? s="(\d+)"')
_VALUED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>\s*<[fvi]')
# Only a larger sheet is unzipped twice to save memory. 10,000 forces with their results are about 18 MB.
_MOST_BYTES_KEPT = 32_000_000
_BLOCK_BYTES = 250_000
# A dimension comes after little more than the namespaces.
_TOP_BYTES = 10_000


@dataclass(slots=True)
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
        """Adds or replaces cells, by column."""
        start, old = self._cells_from(min(cells))
        merged = old | cells
        self._end_with(start, "".join([merged[column] for column in sorted(merged)]))

    def put_run(self, first: int, last: int, cells: str) -> None:
        """Replaces all that lies in a run of columns with the XML of its new cells."""
        start, old = self._cells_from(first)
        self._end_with(start, cells + "".join([old[column] for column in reversed(old) if column > last]))

    def _cells_from(self, first: int) -> tuple[int, dict[int, str]]:
        """Where a column starts, and the cells from there on. It works from the right, and reads no others."""
        end, found = len(self.cells), {}
        while (start := self.cells.rfind(b'<c r="', 0, end)) >= 0:
            address = self.cells[start + 6 : self.cells.index(b'"', start + 6)]
            column = column_index(address.rstrip(b"0123456789").decode())
            if column < first:
                break
            found[column], end = self.cells[start:end].decode(), start
        return end, found

    def _end_with(self, start: int, cells: str) -> None:
        self.cells = self.cells[:start] + cells.encode()
        self.attributes = _without_spans(self.attributes)


@lru_cache(maxsize=256)
def _without_spans(attributes: bytes) -> bytes:
    """A row's `spans` are an optional hint at its columns, which an edit puts out of date."""
    return re.sub(rb' spans="[^"]*"', b"", attributes)


@dataclass
class _Streamed:
    """A sheet that is unzipped afresh each time that it is gone through, in blocks that end between rows."""

    archive: ZipFile
    part: str

    def __iter__(self) -> Iterator[bytes]:
        with self.archive.open(self.part) as file:
            block = file.read(_BLOCK_BYTES)
            while more := file.read(max(_BLOCK_BYTES, len(block) // 2)):  # it grows while no row ends
                rows, row_end, rest = block.rpartition(b"</row>")
                if row_end:
                    yield rows + row_end
                block = rest + more
            yield block


def sheet_blocks(archive: ZipFile, part: str) -> Iterable[bytes]:
    """A sheet's XML, for `SheetXml`. A very long one is not kept in memory."""
    blocks = _Streamed(archive, part)
    return blocks if archive.getinfo(part).file_size > _MOST_BYTES_KEPT else list(blocks)


def declared_area(archive: ZipFile, part: str) -> Area | None:
    """The dimension that a sheet gives at its top. None of its rows need be read for that."""
    with archive.open(part) as file:
        dimension = _DIMENSION.search(file.read(_TOP_BYTES))
    return parse_area(dimension[1].decode()) if dimension else None


class _Survey:
    """What one pass over a sheet's blocks shows."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self.count, self.first, self.last = 0, b"", b""
        self.is_unusual = self.has_formulas = False
        for block in blocks:
            self.count, self.first, self.last = self.count + 1, self.first or block, block
            self.is_unusual = self.is_unusual or any(pattern.search(block) for pattern in _UNUSUAL)
            self.has_formulas = self.has_formulas or bool(_FORMULA.search(block))


class SheetXml:
    def __init__(self, blocks: Iterable[bytes]) -> None:
        """`blocks` is a list of the whole XML, or what `sheet_blocks` gives."""
        survey = _Survey(blocks)
        if survey.is_unusual or not _SHEET_DATA.search(survey.first):
            blocks = [_as_excel_writes_it(b"".join(blocks))]
            survey = _Survey(blocks)
        opening = _SHEET_DATA.search(survey.first)
        if not opening:
            raise ValueError("a worksheet has no sheetData")
        self._blocks, self._block_count, self._has_formulas = blocks, survey.count, survey.has_formulas
        # The rows start at this place in the first block, and end at this one in the last.
        self._start = opening.end()
        self._end = self._start if opening[0].endswith(b"/>") else survey.last.rindex(b"</sheetData>")
        # Everything but the rows: widths, merges, filters and so on.
        self.frame = parse(survey.first[: self._start] + survey.last[self._end :])

    def _bodies(self) -> Iterator[tuple[bytes, int, int]]:
        """Each block, with the start and the end of the rows in it."""
        for number, block in enumerate(self._blocks, 1):
            start = self._start if number == 1 else 0
            yield block, start, self._end if number == self._block_count else len(block)

    def _find(self, pattern: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
        """Each match among the rows. Its `string` is the block that holds it."""
        return chain.from_iterable(starmap(pattern.finditer, self._bodies()))

    def rows(self) -> Iterator[Row]:
        for block, start, end in self._bodies():
            while tag := _ROW.search(block, start, end):
                row = _row_at(tag)
                start = tag.end() + len(row.cells)
                yield row

    def row(self, index: int) -> Row:
        return _row_at(self._row_tags[index])

    @property
    def row_indexes(self) -> Collection[int]:
        return self._row_tags.keys()

    @cached_property
    def _row_tags(self) -> dict[int, re.Match[bytes]]:
        return {int(tag[1]) - 1: tag for tag in self._find(_ROW)}

    def columns_styled(self, styles: Collection[int]) -> dict[int, frozenset[int]]:
        """For each row, the columns whose cells have one of these styles."""
        wanted = [b'[^>]*? s="(?:%b)"' % b"|".join(b"%d" % style for style in styles)]
        if 0 in styles:
            wanted.append(b'(?![^>]* s=")')
        cell = re.compile(rb'<c r="([A-Z]+)\d+"(?:%b)' % b"|".join(wanted))

        @cache  # most rows are alike
        def columns(letters: tuple[bytes, ...]) -> frozenset[int]:
            return frozenset(column_index(one.decode()) for one in letters)

        return {row.index: columns(tuple(cell.findall(row.cells))) for row in self.rows()}

    def areas(self, path: str) -> list[Area]:
        """The ranges that the frame's elements at `path` refer to."""
        return [area for found in self.frame.iterfind(path) if (area := parse_area(found.get("ref", "")))]

    def last_used(self) -> tuple[int, int]:
        """The last row and column that hold anything. It is slow, but unlike the dimension it is true."""
        row, columns = b"1", {b"A"}
        for cell in self._find(_VALUED):
            row = cell[2]
            columns.add(cell[1])
        return int(row) - 1, max(column_index(letters.decode()) for letters in columns)

    def uncalculated(self) -> Iterator[tuple[int, int]]:
        """The row and column of each formula that has no stored value."""
        for formula in self._find(_FORMULA_WITHOUT_VALUE) if self._has_formulas else ():
            cell = _cell_around(formula)
            if cell and not (b't="str"' in cell[3] and b"<v" in cell[4]) and b"<is>" not in cell[4]:
                yield int(cell[2]) - 1, column_index(cell[1].decode())

    def formulas(self) -> Iterator[Area]:
        """The cell of each formula, or the whole range that it spills over."""
        for formula in self._find(_FORMULA) if self._has_formulas else ():
            spill = b'"shared"' not in formula[1] and re.search(rb' ref="([^"]*)"', formula[1])
            if spill and (area := parse_area(spill[1].decode())):
                yield area
            elif cell := _cell_around(formula):
                row, column = int(cell[2]) - 1, column_index(cell[1].decode())
                yield Area(row, column, row, column)


def _row_at(tag: re.Match[bytes]) -> Row:
    xml, start = tag.string, tag.end()
    if tag[3]:
        end = start
    elif following := _ROW.search(xml, start):  # this is found three times as quickly as the row's own end
        end = xml.rindex(b"</row>", start, following.start())
    else:
        end = xml.index(b"</row>", start)
    return Row(int(tag[1]) - 1, tag[2], xml[start:end])


def _cell_around(inner: re.Match[bytes]) -> re.Match[bytes] | None:
    return _CELL.match(inner.string, inner.string.rfind(b'<c r="', 0, inner.start()))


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
