"""A stored workbook of format 2 comes up whole as that format gains sheets."""

import pytest
from openpyxl.workbook.defined_name import DefinedName

from tests.oracles import iron, stored
from tests.upgrade.working import last_row, letter, opened, upgraded


@pytest.mark.parametrize("name", ["Log", "Campaign", "Plan"])
def test_their_sheet_keeps_a_name_that_a_later_release_wants(early_format_2, name):
    rows = [["Date", "Force", "Notes", "Troops"], ["1 May", "=Forces!A2", "Held the ford", 40]]
    with opened(early_format_2) as book:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        book.create_sheet("Diary").append([f"={name}!D2*2", "=Lost"])
        book.defined_names["Lost"] = DefinedName("Lost", attr_text=f"{name}!$D$2")
    tabs = []
    for _ in range(2):
        book = upgraded(early_format_2)
        assert [list(row) for row in book[name].values] == rows
        tabs.append(book.sheetnames)
    sheets = iron(early_format_2)
    assert (sheets["Diary"], tabs[0]) == ([[80, 40]], tabs[1])
    assert sheets["Summary"] == stored(early_format_2)["Summary"]


def test_their_sheet_is_not_taken_for_ours_that_made_way_for_it(format_1):
    with opened(format_1) as book:
        book.create_sheet("Army sheet")
    upgraded(format_1)
    book = upgraded(format_1)
    assert not list(book["Army sheet"].values) and "Army sheet (3)" not in book


def test_a_formula_column_is_filled_down_into_the_new_rows(early_format_2):
    with opened(early_format_2) as book:
        sheet = book["Forces"]
        end, troops, own = last_row(sheet), letter(sheet, "Troops"), sheet.max_column + 1
        pay, short = (
            sheet.cell(1, own + step, text).column_letter for step, text in enumerate(["Pay", "Few"])
        )
        for row in range(2, end + 1):
            sheet[f"{pay}{row}"] = f"={troops}{row}*2+SUM({troops}$2:{troops}{row})*0"
            sheet[f"{pay}{row}"].number_format = "0.0"
        sheet[f"{short}2"], sheet[f"{short}3"] = f"={troops}2", f"={troops}3"
        sheet[f"{pay}{end + 1}"] = f"=SUM({pay}2:{pay}{end})"
        for cell in sheet[2][: own - 1]:
            if cell.data_type != "f":
                sheet.cell(end, cell.column, cell.value)
        sheet.cell(end, 1, "Latecomers")
    for _ in range(2):
        sheet = upgraded(early_format_2)["Forces"]
        pay, last = letter(sheet, "Pay"), last_row(sheet)
        assert last > end and sheet[f"{letter(sheet, 'Few')}{last}"].value is None
        assert [
            (sheet[f"{pay}{row}"].value, sheet[f"{pay}{row}"].number_format) for row in range(2, last + 1)
        ] == [(f"={troops}{row}*2+SUM({troops}$2:{troops}{row})*0", "0.0") for row in range(2, last + 1)]
        assert sheet[f"{pay}{last + 1}"].value == f"=SUM({pay}2:{pay}{last})"
