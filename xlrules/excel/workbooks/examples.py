"""The sheet with a working example of every function, and the sheet of ranges that they use."""

import math
from dataclasses import replace

from xlrules.excel.cells.calling import example_result
from xlrules.excel.lambdas.library import is_sampled, with_its_example
from xlrules.excel.workbooks.calls import Calls
from xlrules.model.functions import CellFunction, in_formula
from xlrules.model.samples import Sample
from xlrules.rosters.grid import Cell
from xlrules.sheets import styles
from xlrules.sheets.styles import Style
from xlrules.udfs import FUNCTIONS, GROUPS, SAMPLES
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

_WIDTHS = [28] + [13] * 16
_NOT_FOUGHT = "Press Enable Editing"
_BAND = Style(size=14, bold=True, colour=styles.WHITE, fill=styles.INK, indent=1)
_FORMULA = Style(colour=styles.SLATE, bold=True, fit="overflow")
_HEADING = replace(styles.SMALL_HEADING, fill=styles.SLATE)


def write_examples(sheet: SheetWriter, calls: Calls) -> None:
    row = _begin(
        sheet, "Functions", "Each grey answer comes from the call above it, which is in its first cell."
    )
    for group, functions in GROUPS.items():
        for column in range(len(_WIDTHS)):
            sheet.put(row, column, None if column else group, _BAND)
        sheet.heights[row] = 26
        row += 1
        for function in functions:
            if calls.offers(function.name):
                row = _write_example(sheet, calls, function, row)
        if absent := [function.name for function in functions if not calls.offers(function.name)]:
            sheet.put(row + 1, 0, f"These need xlwings: {', '.join(absent)}.", Style(colour=styles.MUTED))
            row += 2
        row += 1


def _write_example(sheet: SheetWriter, calls: Calls, function: CellFunction, row: int) -> int:
    is_lambda = calls.route == "lambda"
    function = with_its_example(function) if is_lambda else function
    sheet.put(row, 0, function.signature, styles.SECTION)
    sheet.heights[row] = 28
    sheet.put(row + 1, 0, function.help, Style(colour=styles.MUTED))
    sheet.put(row + 2, 0, f"={function.example_formula}", _FORMULA)
    arguments = (
        calls.with_blanks(each.name) if isinstance(each, Sample) else in_formula(each)
        for each in function.example
    )
    answer = example_result(function)
    looks = [[_look(cell, column == len(cells) - 1) for column, cell in enumerate(cells)] for cells in answer]
    has_headings = len(answer[0]) > 1
    if has_headings:
        looks[0] = [styles.aligned(_HEADING, isinstance(cell, str)) for cell in answer[-1]]
        lines = (
            styles.lines_needed(str(cell), width, _HEADING)
            for cell, width in zip(answer[0], _WIDTHS, strict=False)
        )
        sheet.heights[row + 3] = styles.height_for(max(lines), _HEADING)
    if is_lambda and is_sampled(function):  # Python's figures would not be the ones that Excel then shows.
        for cells in answer[1:]:
            cells[:] = [_NOT_FOUGHT, *[None] * (len(cells) - 1)]
    calls.spill(sheet, row + 3, 0, calls.to(function.name, *arguments), answer, looks)
    last, body = len(answer[0]) - 1, answer[1:] if has_headings else answer
    longest = max(len(str(cells[-1])) for cells in body)
    for line, look in enumerate(looks, row + 3):  # long text runs on, so its shading does too
        for column in range(last + 1, last + 1 + math.ceil((longest - _WIDTHS[last]) / _WIDTHS[1])):
            sheet.put(line, column, None, look[-1])
    return row + 3 + len(answer)


def _look(cell: Cell, last: bool) -> Style:
    style = replace(
        styles.RESULT, fill=styles.PANEL, number_format="0.0###" if isinstance(cell, float) else "General"
    )
    is_text = isinstance(cell, str)
    return styles.aligned(replace(style, fit="overflow") if is_text and last else style, is_text)


def write_samples(sheet: SheetWriter) -> None:
    row = _begin(
        sheet,
        "Samples",
        "The named ranges in the examples on Functions. Change a cream cell, and they follow.",
    )
    used = {
        each.name: each for function in FUNCTIONS for each in function.example if isinstance(each, Sample)
    }
    for table in SAMPLES:
        mine = [sample for sample in used.values() if sample.table is table.cells]
        sheet.put(row, 0, ", ".join(sample.name for sample in mine), styles.SECTION)
        sheet.heights[row], sheet.heights[row + 1] = 28, 28
        top = row + 1
        for column, (heading, *cells) in enumerate(zip(*table.cells, strict=True)):
            is_text = any(isinstance(cell, str) for cell in cells)
            sheet.put(top, column, heading, styles.aligned(_HEADING, is_text))
            for index, cell in enumerate(cells, top + 1):
                shown = "0%" if isinstance(cell, float) else "General"
                sheet.put(
                    index, column, cell, styles.aligned(replace(styles.INPUT, number_format=shown), is_text)
                )
        for sample in mine:
            area = Area(top + sample.start, 0, top + sample.stop - 1, len(table.cells[0]) - 1)
            sheet.book.define(sample.name, sheet.address(area))
        row = top + len(table.cells)


def _begin(sheet: SheetWriter, title: str, purpose: str) -> int:
    sheet.put(0, 0, title, styles.TITLE)
    sheet.put(1, 0, purpose, replace(styles.PURPOSE, fit="overflow"))
    sheet.heights[0], sheet.heights[1] = 31, 24
    sheet.set_widths(_WIDTHS)
    sheet.set_up_printing(landscape=True)
    sheet.openpyxl.sheet_properties.tabColor = styles.SLATE
    return 2
