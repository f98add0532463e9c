"""The tests' quick way to open a workbook shows and saves what openpyxl itself would."""

from io import BytesIO

import openpyxl

from tests.workbooks import LazyWorkbook
from xlrules.games import load_system
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook


def contents(book):
    return {
        sheet.title: (
            {place: (cell.value, cell.data_type, cell.style_id) for place, cell in sheet._cells.items()},
            {row: (one.height, one.hidden) for row, one in sheet.row_dimensions.items()},
            set(map(str, sheet.merged_cells.ranges)),
        )
        for sheet in book
    }


def test_it_reads_as_openpyxl_does_and_saves_unread_sheets_without_stored_values():
    data = BytesIO(army_workbook(example_roster(load_system("war-machine"))))
    book = LazyWorkbook(data)
    book.save(saved := BytesIO())
    assert contents(LazyWorkbook(saved)) == contents(openpyxl.load_workbook(data))
    values = LazyWorkbook(saved, data_only=True)
    for name in "Forces", "Army sheet", "Workings":
        formulas = [cell.coordinate for row in book[name].rows for cell in row if cell.data_type == "f"]
        assert {values[name][place].value for place in formulas} == {None}
