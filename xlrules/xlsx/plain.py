"""A new workbook of plain lists: values only, under a frozen heading row with a filter."""

import re
from typing import BinaryIO

from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle
from xlrules.xlsx.cells import MAX_SHEET_NAME, Area
from xlrules.xlsx.columns import ListColumn

_HEADING = CellStyle(bold=True, colour="FFFFFF", fill="33404F", align="center")


def write_lists(file: BinaryIO, lists: list[tuple[str, list[ListColumn]]]) -> None:
    """Writes a sheet for each name and its columns. A name is altered if Excel would refuse it."""
    book = Book()
    for name, (_, columns) in zip(_tab_names([name for name, _ in lists]), lists, strict=True):
        sheet = book.add_sheet(name)
        for index, column in enumerate(columns):
            sheet.put(0, index, column.heading, _HEADING)
        sheet.end_with([(column.values, CellStyle(number_format=column.number_format)) for column in columns])
        sheet.set_widths([column.width() for column in columns])
        sheet.freeze(1, 1)
        sheet.gridlines, sheet.filter = True, Area(0, 0, len(columns[0].values), len(columns) - 1)
    book.write(file)


def _tab_names(wanted: list[str]) -> list[str]:
    names = {"history": ""}  # Excel reserves this name
    for name in wanted:
        name = stem = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:MAX_SHEET_NAME].strip("' ") or "Roster"
        number = 1
        while name.lower() in names:
            number += 1
            name = f"{stem[:26]} {number}"
        names[name.lower()] = name
    return list(names.values())[1:]
