"""The record of what we wrote in a live workbook, which it carries on a hidden sheet.

It holds marks of our own labels, formulas and looks, and none of the DM's entries.
"""

import json
import lzma
import re
import zlib
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.chart_marks import charts_on
from xlrules.xlsx.book import record_cells
from xlrules.xlsx.cells import column_index
from xlrules.xlsx.sheet import Row
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.stored_sheet import Place, StoredCell, StoredSheet, is_true

SHEET = "Workings, record"
# Format 1 had no record, so tools/record_format_1.py made these from the workbooks of release 0.1.
FORMAT_1_RECORDS = Path(__file__).with_name("format-1.json.xz")
INPUT_PREFIX = "typed_"
# In place of a formula's spelling, this marks a column of a roster that has only a heading.
LABEL = "label"
# A page has only its title in row 1, so this many cells there make a sheet a table of workings.
_FEWEST_HEADINGS = 4
# A roster's rows are all alike, apart from a few at each end.
_END_ROWS = 4
# Constants are searched for only on sheets up to this size. A larger one has only row numbers and blanks.
_SEARCHED_BYTES = 8_000_000
# A record is under 1 MB of text. The usual dictionary is far larger, and only costs memory.
_PACKING = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 20, "pb": 0, "nice_len": 128}]
_XZ_MARK = b"\xfd7zXZ"
_SHOWN_CELL = re.compile(r"('[^']+'|\w+)!\$([A-Z]+)(?:\$(\d+))?")


class PageCell(NamedTuple):
    mark: str
    look: int
    # For a formula, the mark of the step and the row that it shows.
    meaning: str


class RosterColumn(NamedTuple):
    heading: str
    # The defined name of an input, or the spelling of a result's formula. The DM's own columns have neither.
    name: str
    spelling: str
    heading_look: int
    look: int
    spare_look: int


class WorkingsColumn(NamedTuple):
    heading: str
    kind: Literal["same formula", "formulas", "constants"]
    # The last row that holds a constant, and the digest of them all, which is "" if they are not known.
    last_constant: int
    constants: str


@dataclass
class SheetRecord:
    kind: Literal["page", "roster", "workings"]
    hidden: bool
    # The width of each column, which is below 0 if the column is hidden.
    widths: list[float]
    features: list[str]
    # A page has a list for each row, of each cell's column and PageCell fields. Other sheets have each column's fields.
    layout: list[Any] = field(default_factory=list)
    # On a roster, the marks of the formulas and notes under the headings.
    body: list[str] = field(default_factory=list)
    # The rows that start a page, and the number of rows down to the end of the print area.
    breaks: list[int] = field(default_factory=list)
    printed_rows: int = 0
    # An upgrade notes here that it left the DM's print area in place of ours, or gave the sheet another name.
    has_own_print_area: bool = False
    tab: str = ""

    @cached_property
    def page_cells(self) -> dict[Place, PageCell]:
        return {
            (row, column): PageCell(*cell) for row, cells in enumerate(self.layout) for column, *cell in cells
        }

    @cached_property
    def roster_columns(self) -> list[RosterColumn]:
        return [RosterColumn(*column) for column in self.layout]

    @cached_property
    def workings_columns(self) -> list[WorkingsColumn]:
        return [WorkingsColumn(*column) for column in self.layout]

    @cached_property
    def labels(self) -> set[str]:
        """The marks by which the sheet can be told from others."""
        if self.kind == "page":
            return {cell.mark for cell in self.page_cells.values() if cell.mark.startswith(marks.CONSTANT)}
        headings = {column[0] for column in self.layout} - {""}
        return headings if self.kind == "workings" else set(map(marks.text_mark, headings))


@dataclass
class Record:
    sheets: dict[str, SheetRecord]
    names: list[str]
    looks: list[list[str]]
    lite_code: list[str]
    # Whether it was made from this very workbook, and not only from one like it.
    exact: bool = True

    @cached_property
    def inputs(self) -> set[str]:
        return {name for name in self.names if name.startswith(INPUT_PREFIX)}

    def plain(self) -> dict[str, Any]:
        sheets = {
            name: {key: getattr(sheet, key) for key in sheet.__dataclass_fields__}
            for name, sheet in self.sheets.items()
        }
        return {"sheets": sheets, "names": self.names, "looks": self.looks, "lite_code": self.lite_code}

    def text(self) -> str:
        return _packed(json.dumps(self.plain(), separators=(",", ":")))

    def rows(self) -> Iterator[Row]:
        """The record's sheet, for an upgrade that has added to it."""
        for index, piece in enumerate(record_cells(self.text())):
            stored = f"<is><t>{piece}</t></is>"
            yield Row(index, b"", StoredCell(0, ' t="inlineStr"', stored=stored).xml((index, 0), 0).encode())

    @classmethod
    def from_plain(cls, plain: dict[str, Any], exact: bool) -> "Record":
        sheets = {name: SheetRecord(**sheet) for name, sheet in plain["sheets"].items()}
        return cls(sheets, plain["names"], plain["looks"], plain["lite_code"], exact)


@lru_cache(maxsize=1)  # an upgrade seldom changes the record of the fresh workbook
def _packed(text: str) -> str:
    return b64encode(lzma.compress(text.encode(), filters=_PACKING)).decode()


def record_text(workbook: bytes, snapshots: Collection[str]) -> str:
    return record_of(StoredBook(workbook), snapshots).text()


def stored_record(book: StoredBook) -> Record | None:
    if SHEET not in book.package.sheet_parts:
        return None
    text = "".join(cell.text for cell in book.sheet(SHEET).cells.values())
    packed = b64decode(text)
    # The first workbooks of format 2 packed it with zlib.
    unpack = lzma.decompress if packed.startswith(_XZ_MARK) else zlib.decompress
    return Record.from_plain(json.loads(unpack(packed)), exact=True)


def format_1_record(system: str, functions: str) -> Record | None:
    records = json.loads(lzma.decompress(FORMAT_1_RECORDS.read_bytes()))
    return Record.from_plain(records[system][functions], exact=False) if system in records else None


def record_of(book: StoredBook, snapshots: Collection[str] = ()) -> Record:
    """Snapshots cannot be made again, so they and the rows that link to them are left to count as the DM's."""
    return _Recorder(book, snapshots).record


def step_keys(headings: Collection[str]) -> list[str]:
    """Tells apart the columns under one heading by their order, which holds only while their number does."""
    totals, seen = Counter(headings), Counter[str]()
    keys = []
    for heading in headings:
        seen[heading] += 1
        keys.append(f"{heading} {seen[heading]}/{totals[heading]}")
    return keys


def constants_digest(texts: dict[int, str], last_row: int) -> str:
    return marks.digest(
        sorted((row, marks.text_mark(text)) for row, text in texts.items() if row <= last_row)
    )


class _Recorder:
    def __init__(self, book: StoredBook, snapshots: Collection[str]) -> None:
        self._book, self._snapshots = book, snapshots
        self._looks: dict[tuple[str, ...], int] = {}
        self.record = record = Record({}, list(book.package.defined_names), [], [])
        names = [name for name in book.package.sheet_parts if name != SHEET and name not in snapshots]
        # For each roster, the defined name of each of its input columns.
        self._fields: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for name, reference in book.named_ranges.items():
            if name in record.inputs and reference.is_whole_columns:
                self._fields[reference.sheet][reference.area.first_column] = name
        sheets = {name: book.sheet(name) if name in self._fields else self._abridged(name) for name in names}
        workings = {
            name: self._workings(sheet, self._is_searched(name))
            for name, sheet in sheets.items()
            if name not in self._fields and self._is_workings(sheet)
        }
        self._workings_names = frozenset(map(str.upper, workings))
        self._steps = {name: self._named_steps(sheets[name], columns) for name, columns in workings.items()}
        for name, sheet in sheets.items():
            record.sheets[name] = entry = self._settings(sheet)
            if name in workings:
                entry.kind, entry.layout = "workings", workings[name]
            elif name in self._fields:
                entry.kind, (entry.layout, entry.body) = "roster", self._roster(sheet)
            else:
                entry.layout = self._page(sheet)
        record.looks, record.lite_code = list(map(list, self._looks)), [*marks.lite_code(book).values()]

    def _is_searched(self, name: str) -> bool:
        package = self._book.package
        return package.archive.getinfo(package.sheet_parts[name]).file_size <= _SEARCHED_BYTES

    def _abridged(self, name: str) -> StoredSheet:
        """A large sheet of workings is recorded from its first rows alone, so the others are not held in memory."""
        if not self._is_searched(name) and self._is_workings(top := self._book.top_of_sheet(name, _END_ROWS)):
            return top
        return self._book.sheet(name)

    @staticmethod
    def _is_workings(sheet: StoredSheet) -> bool:
        headings = (cell for cell in sheet.row(0).values() if cell.is_text)
        return sheet.name.startswith("Workings") or len(list(headings)) >= _FEWEST_HEADINGS

    @staticmethod
    def _named_steps(sheet: StoredSheet, columns: list[WorkingsColumn]) -> list[str]:
        """A step that is only numbered, as a card's texts are, may be another step in the next release."""
        numbered = {at for at, cell in sheet.row(0).items() if cell.text[-1:].isdigit()}
        return [
            "" if at in numbered else key
            for at, key in enumerate(step_keys([one.heading for one in columns]))
        ]

    def _look(self, cell: StoredCell) -> int:
        return self._looks.setdefault(self._book.looks.of(cell.style), len(self._looks))

    def _settings(self, sheet: StoredSheet) -> SheetRecord:
        columns = sheet.column_settings
        widths = [
            round(float(one.get("width", 0)), 1) * (-1 if is_true(one.get("hidden")) else 1)
            for one in (columns.get(index, {}) for index in range(max(columns, default=-1) + 1))
        ]
        found = [*marks.frame_features(self._book, sheet.frame), *marks.print_settings(sheet.frame)]
        features = {mark for mark, one in found if not self._to_snapshot(one)}
        features |= {mark for chart in charts_on(self._book, sheet) for mark in (chart.look, chart.place)}
        hidden = self._book.tabs[sheet.name].get("state", "visible") != "visible"
        entry = SheetRecord("page", hidden, widths, [], breaks=sorted(marks.breaks(sheet.frame, "rowBreaks")))
        for area in marks.areas_of(marks.sheet_name_text(self._book, sheet.name, marks.PRINT_AREA_NAME)):
            features.add(marks.PRINT_AREA)
            entry.printed_rows = area.last_row + 1
        entry.features = sorted(features)
        return entry

    def _to_snapshot(self, link: Any) -> bool:
        return link.get("location", "").rpartition("!")[0].strip("'") in self._snapshots

    def _page(self, sheet: StoredSheet) -> list[list[tuple[int, str, int, str]]]:
        inputs, spilled = (
            marks.inputs_on(self._book, sheet.name, self.record.inputs),
            marks.spilled(sheet.cells),
        )
        rows: list[list[tuple[int, str, int, str]]] = [[] for _ in range(max(sheet.rows, default=-1) + 1)]
        for place, cell in sheet.cells.items():
            mark = page_mark(place, cell, inputs, spilled, self._workings_names)
            meaning = self._meaning(cell.formula) if cell.formula else ""
            rows[place[0]].append((place[1], mark, self._look(cell), meaning))
        links = zip(sheet.frame.iterfind("{*}hyperlinks/*"), sheet.xml.areas("{*}hyperlinks/*"), strict=True)
        left_out = {area.first_row for link, area in links if self._to_snapshot(link)}
        return [cells for row, cells in enumerate(rows) if row not in left_out]

    def _meaning(self, formula: str) -> str:
        """The last cell of the workings in a formula is the one that it shows. Any others say whether to."""
        for sheet, letters, row in reversed(_SHOWN_CELL.findall(formula)):
            if (column := column_index(letters)) < len(steps := self._steps.get(sheet.strip("'"), ())):
                return marks.digest(steps[column], row) if steps[column] else ""
        return ""

    def _roster(self, sheet: StoredSheet) -> tuple[list[RosterColumn], list[str]]:
        headings, first, fields = sheet.row(0), sheet.row(1), self._fields[sheet.name]
        rows = sorted(sheet.rows)[1:]
        while 0 not in sheet.row(rows[-1], unshare=False):  # such a row can only say that there is no room
            rows.pop()
        spare = sheet.row(rows[-_END_ROWS - 1], unshare=False)
        spilled = {column for _, column in marks.spilled({(1, at): cell for at, cell in first.items()})}
        columns = []
        for index in range(max(headings) + 1):
            heading, cell = headings.get(index, StoredCell()), first.get(index, StoredCell())
            spelling = marks.SPILL if index in spilled else cell.formula and marks.spelling(cell.formula)
            unwritten = StoredCell(style=int(sheet.column_settings.get(index, {}).get("style", cell.style)))
            looks = map(self._look, (heading, cell, spare.get(index, unwritten)))
            columns.append(
                RosterColumn(
                    heading.text, fields.get(index, ""), (spelling or "") if index in first else LABEL, *looks
                )
            )
        body = {
            marks.cell_mark(cell, self._workings_names)
            for row in [*rows[:_END_ROWS], *rows[-_END_ROWS:], rows[-1] + 1]
            for cell in sheet.row(row).values()
            if cell.formula or (row in rows[-_END_ROWS:] and cell.text)
        }
        return columns, sorted(body)

    @staticmethod
    def _workings(sheet: StoredSheet, is_searched: bool) -> list[WorkingsColumn]:
        headings, first, second = sheet.row(0), sheet.row(1, unshare=False), sheet.row(2, unshare=False)
        constants = sheet.constants if is_searched else {}
        columns = []
        for index in range(max([-1, *headings, *first]) + 1):
            one, other = (cells.get(index, StoredCell()).formula for cells in (first, second))
            differs = one and other and marks.shape(one) != marks.shape(other)
            columns.append(
                WorkingsColumn(
                    marks.text_mark(headings.get(index, StoredCell()).text),
                    "constants" if one is None else "formulas" if differs else "same formula",
                    last := max(constants.get(index, ()), default=0),
                    constants_digest(constants.get(index, {}), last) if is_searched else "",
                )
            )
        return columns


def page_mark(
    place: Place,
    cell: StoredCell,
    inputs: dict[Place, tuple[str, int]],
    spilled: set[Place],
    workings: frozenset[str],
) -> str:
    if place in inputs:
        return marks.INPUT + marks.digest(inputs[place][0])
    return marks.SPILL if place in spilled else marks.cell_mark(cell, workings)
