"""What a DM does in a workbook, found by names and headings so as to suit any layout."""

from contextlib import contextmanager

from openpyxl.utils import get_column_letter

from tests.support import run
from tests.workbooks import LazyWorkbook
from tests.workbooks import parts as parts
from tests.workbooks import save_parts as save_parts


@contextmanager
def opened(path):
    book = LazyWorkbook(path)
    yield book
    book.save(path)


def letter(sheet, heading):
    return get_column_letter([cell.value for cell in sheet[1]].index(heading) + 1)


def last_row(sheet):
    return max(row[0].row for row in sheet.iter_rows() if sum(cell.data_type == "f" for cell in row) > 2)


def named(book, name):
    """The first cell of a defined name."""
    ((sheet, area),) = book.defined_names[name].destinations
    return book[sheet][area.replace("$", "").partition(":")[0]]


def holding(sheet, value):
    (cell,) = (cell for row in sheet.iter_rows() for cell in row if cell.value == value)
    return cell


def upgraded(path, *options, status=0):
    result = run("build", path, "--in-place", *options)
    assert result.exit_code == status, result.stderr
    return LazyWorkbook(path)


def refusal(path):
    before = path.read_bytes()
    result = run("build", path, "--in-place")
    assert (result.exit_code, path.read_bytes(), list(path.parent.iterdir())) == (2, before, [path])
    return result.stderr
