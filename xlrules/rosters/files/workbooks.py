"""Workbooks: .xlsx, .xlsm, .xls and .ods."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import date, datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from xlrules.errors import XlrulesError
from xlrules.rosters.files.details import SheetDetails, is_generated, xls_details, zipped_details
from xlrules.rosters.files.limits import check_extent
from xlrules.rosters.files.pool import CellPool
from xlrules.rosters.grid import Cell, Grid, Unreadable
from xlrules.xlsx.cells import Area, parse_area, parse_columns

UNCALCULATED = Unreadable("a formula with no stored value")
_POOLED = {str, float, date, datetime}
# A smaller file is read before a thread would have paid for itself.
_LONG_BYTES = 200_000
_HUGE_BYTES = 10_000_000


def workbook_grids(data: bytes, file: str, meanwhile: Callable[[], object] = list) -> list[Grid]:
    """`meanwhile` is work that a plain roster will need anyway. A long sheet is parsed at the same time."""
    if data[:2] != b"PK" and "EncryptedPackage".encode("utf-16-le") in data:
        raise XlrulesError(f"{file} is protected by a password. Save a copy without one.")
    with damage_explained(file):
        return _grids(data, file, meanwhile)


@contextmanager
def damage_explained(file: str) -> Iterator[None]:
    """The readers fail in many ways, and calamine's panic is not even an Exception."""
    try:
        yield
    except BaseException as error:
        is_the_disk = isinstance(error, OSError) and error.errno
        if is_the_disk or isinstance(error, XlrulesError | KeyboardInterrupt | SystemExit | MemoryError):
            raise
        raise XlrulesError(
            f"{file} is damaged, locked or not really a workbook. Open it in Excel and save it as .xlsx."
        ) from error


def _grids(data: bytes, file: str, meanwhile: Callable[[], object]) -> list[Grid]:
    sheets, names = zipped_details(ZipFile(BytesIO(data)), file) if data[:2] == b"PK" else xls_details(data)
    generated = is_generated(names)
    begin = _on_another_core if len(data) > _LONG_BYTES else nullcontext

    def grid(book: CalamineWorkbook, sheet: str, hidden: bool) -> Grid:
        with begin(partial(book.get_sheet_by_name, sheet, load_merged_cells=False)) as cells:
            details = sheets[sheet]()
            if not generated:
                meanwhile()
            rows = _rows(cells(), details, file)
        return Grid(
            file,
            sheet,
            rows,
            percent_rows=details.percent_rows,
            signed_rows=details.signed_rows,
            rows_printing=details.rows_printing,
            merges=details.merges,
            names=_named_areas(names, sheet),
            generated=generated,
            xml=details.xml,
            excel_tables=details.excel_tables,
            workbook=data,
            hidden=hidden,
        )

    with _opened(data) as book:
        hidden = {one.name for one in book.sheets_metadata if one.visible != SheetVisibleEnum.Visible}
        return [grid(book, sheet, sheet in hidden) for sheet in sheets]


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    """calamine keeps its own copy of any bytes that it is given, so it reads a huge workbook from the disk.

    That is a copy too, since the DM's file may have changed since it was checked.
    """
    with ExitStack() as stack:
        source: BytesIO | Path = BytesIO(data)
        if len(data) > _HUGE_BYTES:
            from tempfile import TemporaryDirectory

            source = Path(stack.enter_context(TemporaryDirectory()), "workbook")
            source.write_bytes(data)
        yield stack.enter_context(CalamineWorkbook.from_object(source))


@contextmanager
def _on_another_core(load: Callable[[], CalamineSheet]) -> Iterator[Callable[[], CalamineSheet]]:
    """Starts to load a sheet, and yields a way to wait for it. Python is free to go on while calamine parses."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        yield thread.submit(load).result


def _rows(sheet: CalamineSheet, details: SheetDetails, file: str) -> list[list[Cell]]:
    used = [sheet.end or (-1, -1), *details.uncalculated]
    last_row, last_column = max(row for row, _ in used), max(column for _, column in used)
    check_extent(file, sheet.name, last_row, last_column)
    pool, margin = CellPool(), [""] * (sheet.start[1] if sheet.start else 0)
    rows: list[list[Any]] = []
    for cells in sheet.iter_rows(preserve_errors=True):
        if _POOLED.issuperset(map(type, cells)):
            pool.share(cells)
            rows.append(margin + cells)
        else:
            rows.append(
                margin + [Unreadable(one.value) if isinstance(one, CellError) else one for one in cells]
            )
    rows += [[] for _ in range(len(rows), last_row + 1)]
    for row_cells in rows:
        row_cells += [""] * (last_column + 1 - len(row_cells))
    for row, column in details.uncalculated:
        rows[row][column] = UNCALCULATED
    _fill_merges(rows, details.merges)
    return rows


def _fill_merges(rows: list[list[Cell]], merges: list[Area]) -> None:
    """A cell merged down several rows, such as a force's name beside its contingents, belongs to each."""
    for top, column, bottom, _ in merges:
        for cells in rows[top + 1 : bottom + 1]:
            if column < len(cells) and any(cell != "" for cell in cells):
                cells[column] = rows[top][column]


def _named_areas(names: dict[str, str], sheet: str) -> dict[str, Area]:
    spellings = (sheet, "'" + sheet.replace("'", "''") + "'")
    targets = {name: target.rpartition("!") for name, target in names.items()}
    return {
        name: area
        for name, (tab, _, reference) in targets.items()
        if tab in spellings and (area := parse_area(reference) or parse_columns(reference))
    }
