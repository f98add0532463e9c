"""Opens workbooks with openpyxl, without reading the sheets that a test never looks at.

A live workbook has some 100,000 cells, nearly all on its workings, and openpyxl takes seconds over them.
"""

import re
from io import BytesIO
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import WorksheetReader
from openpyxl.worksheet.cell_range import MultiCellRange

_MERGES = re.compile(rb"<mergeCells\b.*</mergeCells>", re.DOTALL)
_NO_CELLS = re.compile(rb"<sheetData/>|<sheetData></sheetData>")
_DIMENSION = re.compile(rb"<dimension [^>]*/>")
_FORMULA_TYPE = re.compile(rb' t="(?:str|b|e|n)"(?=><f[ >])')
_FORMULA_VALUE = re.compile(rb"<v(?:(?<=</f><v)|(?<=/><v))[^>/]*>[^<]*</v>")
# What a test may use of an openpyxl workbook while some of its sheets are unread.
_NEEDS_NO_CELLS = {"sheetnames", "defined_names", "create_sheet"}


def parts(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def save_parts(file, changed):
    with ZipFile(file, "w") as archive:
        for name, data in changed.items():
            archive.writestr(name, data)


def _split(xml):
    """A sheet's XML before its cells, the cells, and what follows them."""
    start, end = xml.index(b"<sheetData>"), xml.rindex(b"</sheetData>") + len(b"</sheetData>")
    return xml[:start], xml[start:end], xml[end:]


def _can_wait(xml):
    """openpyxl ties links and comments to their cells as it opens a file, so those cells must be there."""
    return b"<sheetData>" in xml and not re.search(rb"<hyperlink|<legacyDrawing", _split(xml)[2])


class LazyWorkbook:
    """Stands in for openpyxl's workbook, and reads a sheet's cells when the sheet is first asked for."""

    def __init__(self, file, data_only=False):
        whole = parts(file)
        waiting = {name: xml for name, xml in whole.items() if name.startswith("xl/") and _can_wait(xml)}
        for name, xml in waiting.items():
            before, _, after = _split(xml)
            whole[name] = before + b"<sheetData/>" + _MERGES.sub(b"", after)
        save_parts(emptied := BytesIO(), whole)
        self._reader = ExcelReader(emptied, data_only=data_only)
        self._reader.read()
        self._book = self._reader.wb
        self._unread = {
            self._book[tab.name]: waiting[link.target]
            for tab, link in self._reader.parser.find_sheets()
            if link.target in waiting
        }

    def __getitem__(self, name):
        sheet = self._book[name]
        if xml := self._unread.pop(sheet, None):
            strings, data_only = self._reader.shared_strings, self._reader.data_only
            reader = WorksheetReader(sheet, BytesIO(xml), strings, data_only, rich_text=False)
            reader.bind_cells()
            reader.bind_merged_cells()
            reader.bind_row_dimensions()
        return sheet

    def __delitem__(self, name):
        del self._book[self[name].title]

    def __contains__(self, name):
        return name in self._book

    def __iter__(self):
        return (self[sheet.title] for sheet in self._book)

    def __getattr__(self, name):
        if name not in _NEEDS_NO_CELLS:
            list(self)
        return getattr(self._book, name)

    def sheet_settings(self):
        """Every sheet, for its printing, charts and the like. Its cells may not have been read."""
        return self._book.worksheets

    def save(self, file):
        """Unread sheets keep their cells. As with openpyxl, no formula keeps its stored value."""
        if self._reader.shared_strings:  # openpyxl does not keep these, and unread cells refer to them
            list(self)
        for sheet, xml in self._unread.items():
            merges = re.findall(r'<mergeCell ref="([^"]*)"', _split(xml)[2].decode())
            sheet.merged_cells = MultiCellRange(" ".join(merges))
        self._book.save(draft := BytesIO())
        saved = parts(draft)
        for sheet, xml in self._unread.items():
            before, cells, _ = _split(xml)
            cells = _FORMULA_VALUE.sub(b"<v></v>", _FORMULA_TYPE.sub(b"", cells))
            name = sheet.path.removeprefix("/")
            top, bottom = _NO_CELLS.split(saved[name])
            saved[name] = _DIMENSION.sub(b"".join(_DIMENSION.findall(before)), top) + cells + bottom
        save_parts(file, saved)
