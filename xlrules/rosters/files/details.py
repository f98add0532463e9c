"""What calamine does not tell: percent formats, uncalculated formulas, merges and defined names."""

import re
from collections.abc import Callable, Container
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from io import StringIO
from itertools import product
from typing import Any
from zipfile import ZipFile

from lxml import etree

from xlrules.rosters.files.limits import MAX_UNPACKED_BYTES, check_extent, check_size, fits
from xlrules.xlsx.cells import Area, parse_area
from xlrules.xlsx.package import Element, Package
from xlrules.xlsx.sheet import SheetXml, declared_area, sheet_blocks
from xlrules.xlsx.styles import Styles, is_percent, only_prints_percent

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


# For a column's index, the indexes of some of its rows.
RowsOf = Callable[[int], Container[int]]


@dataclass
class SheetDetails:
    percent_rows: RowsOf
    signed_rows: RowsOf
    rows_printing: Callable[[re.Pattern[str]], RowsOf]
    merges: list[Area] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    xml: SheetXml | None = None
    excel_tables: list[Area] = field(default_factory=list)


@dataclass
class _OdsDetails(SheetDetails):
    """These are filled in as the sheet is read."""

    percent_rows: Callable[[int], set[int]]
    signed_rows: Callable[[int], set[int]]
    # The text of each number that is shown with letters, by its row and column.
    shown: dict[tuple[int, int], str] = field(default_factory=dict)

    @classmethod
    def blank(cls) -> "_OdsDetails":
        shown: dict[tuple[int, int], str] = {}

        def rows_printing(words: re.Pattern[str]) -> RowsOf:
            return lambda column: _RowsWhere(lambda row: bool(words.search(shown.get((row, column), ""))))

        return cls(cache(lambda column: set()), cache(lambda column: set()), rows_printing, shown=shown)


@dataclass
class _RowsWhere:
    """Looks up only the rows that are asked about."""

    test: Callable[[Any], bool]

    def __contains__(self, row: object) -> bool:
        return self.test(row)


# How to find the details of each sheet worth loading, whose size has been checked already.
# Then what each defined name refers to, as in Forces!$A$1:$B$2.
Details = tuple[dict[str, Callable[[], SheetDetails]], dict[str, str]]


def is_generated(names: Container[str]) -> bool:
    return "xlrules_format" in names


def _is_wanted(sheet: str, names: Container[str]) -> bool:
    return not (is_generated(names) and sheet.startswith("Workings"))


def zipped_details(archive: ZipFile, file: str) -> Details:
    sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    unpacked = sum(size for part, size in sizes.items() if not re.search(r"/worksheets/[^/]*\.xml$", part))
    check_size(file, unpacked, MAX_UNPACKED_BYTES, "unpacks to")
    if "content.xml" in sizes:
        return _ods_details(archive, file)
    package = Package(archive)
    names = package.defined_names
    parts = {sheet: part for sheet, part in package.sheet_parts.items() if _is_wanted(sheet, names)}
    check_size(file, unpacked + sum(sizes[part] for part in parts.values()), MAX_UNPACKED_BYTES, "unpacks to")
    return {sheet: _xlsx_sheet(package, part, file, sheet) for sheet, part in parts.items()}, names


def _xlsx_sheet(package: Package, part: str, file: str, name: str) -> Callable[[], SheetDetails]:
    sheet = cache(lambda: SheetXml(sheet_blocks(package.archive, part)))
    area = declared_area(package.archive, part)
    # The dimension counts cells that are merely formatted, so a large one proves nothing.
    if not (area and fits(area.last_row, area.last_column)):
        check_extent(file, name, *sheet().last_used())
    return lambda: _xlsx_details(package, part, sheet())


def _xlsx_details(package: Package, part: str, sheet: SheetXml) -> SheetDetails:
    styles = Styles(package)

    def rows_formatted(is_wanted: Callable[[str], bool]) -> RowsOf:
        wanted = styles.formatted(is_wanted)
        columns = cache(lambda: sheet.columns_styled(wanted))
        return lambda column: _RowsWhere(lambda row: column in columns()[row]) if wanted else ()

    merges = sheet.areas("{*}mergeCells/*")
    ranges = (package.tree(table).get("ref") for table in package.related(part, "table").values())
    tables = [area for one in ranges if (area := parse_area(one))]
    return SheetDetails(*_by_format(rows_formatted), merges, list(sheet.uncalculated()), sheet, tables)


def _by_format(
    rows_formatted: Callable[[Callable[[str], bool]], RowsOf],
) -> tuple[RowsOf, RowsOf, Callable[[re.Pattern[str]], RowsOf]]:
    """The first three of a sheet's details, from a way to find the rows whose number format passes a test."""

    @cache
    def rows_printing(words: re.Pattern[str]) -> RowsOf:
        return rows_formatted(lambda code: bool(words.search(" ".join(re.findall('"([^"]*)"', code)))))

    return rows_formatted(is_percent), rows_formatted(only_prints_percent), rows_printing


def _ods_details(archive: ZipFile, file: str) -> Details:
    sheets, names = {}, {}
    tags = [_TABLE + tag for tag in ("table", "table-row", "named-range", "named-expression")]
    details, row = _OdsDetails.blank(), 0
    for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
        name = element.get(_TABLE + "name")
        if element.tag == _TABLE + "table-row":
            rows = range(row, row := row + int(element.get(_TABLE + "number-rows-repeated", 1)))
            _note_ods_row(element, rows, details, file)
            element.clear()
        elif element.tag == _TABLE + "table":
            sheets[name], details, row = details, _OdsDetails.blank(), 0
        elif element.getparent().getparent().tag != _TABLE + "table":
            address = element.get(_TABLE + "cell-range-address", "")  # $Forces.$A$1:.$B$2
            names[name] = re.sub(r"^\$?(.*?)\.([$A-Z]+\d+)(?:(:).*\.([$A-Z]+\d+))?$", r"\1!\2\3\4", address)
    return {sheet: partial(copy, found) for sheet, found in sheets.items() if _is_wanted(sheet, names)}, names


def _note_ods_row(row: Element, rows: range, details: _OdsDetails, file: str) -> None:
    end = 0
    for cell in row:
        columns = range(end, end := end + int(cell.get(_TABLE + "number-columns-repeated", 1)))
        kind = cell.get(_VALUE_TYPE)
        if kind is None and cell.get(_TABLE + "formula") is None:
            continue
        if not fits(rows[-1], columns[-1]):
            sheet = next(row.iterancestors(_TABLE + "table")).get(_TABLE + "name")
            check_extent(file, sheet, rows[-1], columns[-1])
        text = "".join(cell.itertext()) if kind == "float" else ""
        if text[-1:].isalpha():
            details.shown |= dict.fromkeys(product(rows, columns), text)
        if kind == "percentage" or "%" in text:
            for column in columns:
                (details.signed_rows if kind == "float" else details.percent_rows)(column).update(rows)
        elif kind is None and len(cell) == 0:
            details.uncalculated += [(index, column) for index in rows for column in columns]
        down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
        if down or across:
            details.merges.append(Area(rows[0], columns[0], rows[0] + down, columns[0] + across))


def xls_details(data: bytes) -> Details:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=StringIO())
    formats = {key: known.format_str or "" for key, known in book.format_map.items()}
    names = {
        name.name: (name.result and name.result.text) or "" for name in book.name_obj_list if name.scope == -1
    }

    def details(sheet: Element) -> SheetDetails:
        def rows_formatted(is_wanted: Callable[[str], bool]) -> RowsOf:
            wanted = {one.xf_index for one in book.xf_list if is_wanted(formats.get(one.format_key, ""))}
            return lambda column: _RowsWhere(lambda row: sheet.cell_xf_index(row, column) in wanted)

        merges = [Area(top, left, bottom - 1, right - 1) for top, bottom, left, right in sheet.merged_cells]
        return SheetDetails(*_by_format(rows_formatted), merges)

    return {
        sheet.name: partial(details, sheet) for sheet in book.sheets() if _is_wanted(sheet.name, names)
    }, names
