"""Has ironcalc and formulon answer calls to the LAMBDAs, in a workbook that they were embedded in."""

import math
import re
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import formulon
import ironcalc
from lxml import etree
from openpyxl.utils.cell import rows_from_range

from tests.oracles import iron
from xlrules.excel.cells.calling import call
from xlrules.excel.cells.ranges import as_range
from xlrules.excel.lambdas.embedding import embedded
from xlrules.excel.lambdas.library import library
from xlrules.udfs import BS_BATTLE
from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle
from xlrules.xlsx.cells import Area
from xlrules.xlsx.stored_book import StoredBook


def python(function, values):
    return as_range(call(function, *values))


def workbook(calls, beneath=False):
    """Each call is a function and its arguments. It gets the room that Python's answer takes, and some to spare."""
    book = Book()
    answers, typed = book.add_sheet("Answers"), book.add_sheet("Typed")
    # A function passes each argument through one helper, and all of those to another.
    helpers = {one.name: re.findall(r"xr_\w+", one.formula) for one in library().names}
    areas, top, typed_top = [], 0, 0
    for function, values in calls:
        arguments = []
        for value in values:
            if value is None:
                arguments.append('""' if beneath else "")
                continue
            cells = as_range(value)
            for row, line in enumerate(cells, typed_top):
                for column, cell in enumerate(line):
                    if cell is not None:
                        is_error = str(cell) == "#N/A"
                        typed.put(
                            row, column, "" if is_error else cell, CellStyle(), "NA()" if is_error else None
                        )
            arguments.append(typed.address(Area(typed_top, 0, typed_top + len(cells) - 1, len(cells[0]) - 1)))
            typed_top += len(cells)
        name = function.name
        if beneath:
            name, *grids = helpers[name]
            arguments = [
                f'{grid}({one}&"")' for grid, one in zip_longest(grids, arguments, fillvalue='""')
            ] or ["0"]
        formula = f"{name}({','.join(arguments)})"
        answers.put_spilling(Area(top, 0, top, 0), "", CellStyle(), formula)
        answer = python(function, values)
        areas.append((range(top, top := top + len(answer) + 1), range(len(answer[0]) + 1)))
    return embedded(book.save(), "calls.xlsx"), areas


def _answers(areas, value_at):
    for rows, columns in areas:
        cells = [[value_at(row, column) for column in columns] for row in rows]
        yield [line for row in cells if (line := [cell for cell in row if cell is not None])]


def by_ironcalc(calls, change=bytes):
    data, areas = workbook(calls)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "calls.xlsx")).write_bytes(change(data))
        model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
    model.evaluate()
    return list(_answers(areas, lambda row, column: model.get_cell_value(0, row + 1, column + 1)))


def by_formulon(calls):
    """It has no optional parameters, so it calls the helper beneath each function."""
    data, areas = workbook(calls, beneath=True)
    book = formulon.Workbook.load(data)
    book.recalc()
    return list(_answers(areas, lambda row, column: book.get_value(0, row, column).to_python()))


def recalculated(data, folder, only=None):
    """A workbook's sheets as ironcalc works them out. It will not spill over stored answers, so those are cleared.

    With `only`, the other sheets keep their stored values.
    """
    book = StoredBook(data)
    for tab, part in book.package.sheet_parts.items():
        sheet = book.tree(part)
        if only and tab not in only:
            etree.strip_elements(sheet, "{*}f")
        spills = [one.get("ref") for one in sheet.iterfind(".//{*}f[@t='array']")]
        spilt = {cell for ref in spills for row in rows_from_range(ref) for cell in row}
        for cell in [one for one in sheet.iter("{*}c") if one.get("r") in spilt and one.find("{*}f") is None]:
            cell.getparent().remove(cell)
    (path := folder / "cleared.xlsx").write_bytes(book.save())
    return iron(path)


def is_same(ours, theirs):
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return math.isclose(ours, theirs, rel_tol=1e-10, abs_tol=1e-9)
    return ours == theirs


def are_same(ours, theirs):
    return [*map(len, ours)] == [*map(len, theirs)] and all(
        is_same(*pair) for rows in zip(ours, theirs, strict=True) for pair in zip(*rows, strict=True)
    )


def assert_near_pythons(table, arguments, method):
    """A sampled battle names its method, and is within its margin of Python's by that method."""
    side_a, side_b, roster = [*arguments, None][:3]
    assert f"By the {method} method" in table[0][5]
    assert table[1][5] == "0% were unfinished after 100 rounds."
    for ours, theirs in zip(BS_BATTLE(side_a, side_b, roster, method)[1:], table[1:], strict=True):
        assert theirs[4] == 0.031
        assert all(abs(one - other) <= 0.031 for one, other in zip(ours[1:4], theirs[1:4], strict=True))
