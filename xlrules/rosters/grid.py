"""One sheet of cells, as every file reader and cell function hands it over."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import TYPE_CHECKING

from xlrules.xlsx.cells import Area

if TYPE_CHECKING:
    from xlrules.xlsx.sheet import SheetXml

MAX_ROWS = 100_000


@dataclass(frozen=True)
class Unreadable:
    """An error cell such as #REF!, or a formula with no stored value. Never the same as a blank."""

    text: str
    # Whole sentences that say what is wrong and how to mend it, if an importer knows.
    why: str = ""

    def __str__(self) -> str:
        return self.text


Cell = str | float | int | bool | date | time | timedelta | Unreadable | None


@dataclass(frozen=True)
class CsvFile:
    """`preamble` is what precedes the rows: any byte-order mark, and any "sep=" line."""

    separator: str
    encoding: str
    preamble: str
    text: str


@dataclass
class Grid:
    """One sheet's cells. `rows` is rectangular and starts at A1, and a blank is "" or None."""

    file: str
    sheet: str
    rows: list[list[Cell]]
    decimal_comma: bool = False
    # In JSON and data frames shares are fractions as a rule, so a lone 1 means all.
    fractions_expected: bool = False
    # For a column's index, the indexes of its rows shown as percentages. It may be slow, so ask only in need.
    percent_rows: Callable[[int], Container[int]] = lambda column: ()
    # The same for rows whose format only prints a % sign, so that 25 is shown as 25%.
    signed_rows: Callable[[int], Container[int]] = lambda column: ()
    # The same for rows whose format prints one of these words, as 0 "weeks" does.
    rows_printing: Callable[[re.Pattern[str]], Callable[[int], Container[int]]] = lambda words: (
        lambda column: ()
    )
    # For text and JSON, where each row came from ("line 12"): a cell address would mean nothing.
    origins: list[str] | None = None
    notices: list[str] = field(default_factory=list)
    # The workbook's defined names that point at this sheet.
    names: dict[str, Area] = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    # The ranges that are formatted as Excel tables.
    excel_tables: list[Area] = field(default_factory=list)
    # Whether it is a sheet of a live workbook that xlrules made.
    generated: bool = False
    # A generated grid has no notes among its rows, and no totals unless this is set.
    skips_totals: bool = False
    # For an .xlsx or .xlsm, the sheet as it was read, to write results into.
    xml: "SheetXml | None" = None
    # For a workbook, the whole file as it was read.
    workbook: bytes = field(default=b"", repr=False)
    hidden: bool = False
    # For a CSV, what it takes to write it back.
    csv: CsvFile | None = None
    # How many columns on the right were worked out from the others, and are not in the file.
    added_columns: int = 0
    # The indexes of the file's columns that added ones stand in for. They are kept, but not read as fields.
    superseded: frozenset[int] = frozenset()

    def typed_cells(self, row: int) -> list[Cell]:
        """A row as the file has it, without what fills out a short line of a CSV."""
        cells = self.rows[row][: len(self.rows[row]) - self.added_columns]
        return [cell for cell in cells if cell is not None] if self.csv else cells

    def named(self, name: str) -> list[list[Cell]]:
        """The cells of one of `names`. Blank rows below the last used one are left off, but never all."""
        top, left, bottom, right = self.names[name]
        width = right - left + 1
        rows = [row[left : right + 1] for row in self.rows[top : bottom + 1]] or [[]]
        return [row + [None] * (width - len(row)) for row in rows]
