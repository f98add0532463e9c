"""Has ironcalc and formulon answer calls to the LAMBDAs, in a workbook that they were embedded in."""

import math
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import formulon
import ironcalc
from openpyxl.utils.cell import rows_from_range

from tests.oracles import iron
from xlrules.excel.cells.calling import call
from xlrules.excel.cells.ranges import as_range
from xlrules.excel.lambdas.embedding import embedded
from xlrules.excel.lambdas.library import library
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
    helpers = {one.name: re.search(r"xr_\w+|$", one.formula)[0] for one in library().names}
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
        if beneath:
            arguments += ['""'] * (max(1, len(function.parameters)) - len(arguments))
        formula = f"{helpers[function.name] if beneath else function.name}({','.join(arguments)})"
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


def recalculated(data, folder):
    """A workbook's sheets as ironcalc works them out. It will not spill over stored answers, so those are cleared."""
    book = StoredBook(data)
    for part in book.package.sheet_parts.values():
        sheet = book.tree(part)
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
