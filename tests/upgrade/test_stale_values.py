"""After an upgrade, a formula's stored value is either right or absent."""

import re
from xml.sax.saxutils import escape

from openpyxl.workbook.defined_name import DefinedName

from tests.support import run
from tests.upgrade.working import last_row, letter, opened, parts, save_parts, upgraded
from tests.workbooks import LazyWorkbook


def store(path, values):
    """Gives formulas the values that a spreadsheet would have stored."""
    changed = parts(path)
    for formula, value in values.items():
        pattern = rf"(<f>{re.escape(escape(formula[1:]))}</f>)<v\s*(?:/>|></v>)".encode()
        (part,) = (name for name, data in changed.items() if re.search(pattern, data))
        changed[part] = re.sub(pattern, rb"\1<v>%d</v>" % value, changed[part])
    save_parts(path, changed)


def values(path):
    return LazyWorkbook(path, data_only=True)


def first_force(path, heading):
    sheet = values(path)["Forces"]
    return sheet[f"{letter(sheet, heading)}2"].value


def test_only_values_that_may_have_changed_are_dropped(format_1):
    with opened(format_1) as book:
        forces, diary = book["Forces"], book.create_sheet("Diary")
        troops, end = letter(forces, "Troops"), last_row(forces)
        forces[f"{troops}2"], forces[f"{troops}3"], diary["E1"] = "=Diary!E1+50", 70, 600
        forces[f"A{end + 1}"], forces[f"{troops}{end + 1}"] = "Late Levy", 90
        book.defined_names["Total"] = DefinedName("Total", attr_text="Diary!$A$2")
        stale = [
            "=Total*2",
            f"=SUM(Forces!{troops}2:{troops}{end})",
            "=A1+1",
            f"=Forces!{letter(forces, 'BR')}2",
            f"=ROWS(Forces!A2:A{end})",
            '=INDIRECT("A"&2)',
        ]
        kept = {"=E1*2": 1200, f"=Forces!{troops}3*2": 140, f"=Forces!{troops}2+1": 651}
        for row, formula in enumerate([*stale, *kept], 1):
            diary[f"A{row}"] = formula
    store(format_1, dict.fromkeys(stale, 1) | kept | {"=Diary!E1+50": 650})
    assert run("build", format_1, "--in-place").exit_code == 1  # Late Levy has no leader
    assert [cell.value for cell in values(format_1)["Diary"]["A"]] == [None] * len(stale) + [*kept.values()]
    assert first_force(format_1, "Troops") == 650
    assert first_force(format_1, "BR") > 0


def test_ours_have_no_values_while_an_input_has_none(format_1):
    with opened(format_1) as book:
        book["Forces"][f"{letter(book['Forces'], 'Troops')}2"] = "=600+50"
    book, stored = upgraded(format_1, status=1), values(format_1)
    found = {
        stored[sheet.title][cell.coordinate].value
        for sheet in book
        for row in sheet.iter_rows()
        for cell in row
        if cell.data_type == "f"
    }
    assert found == {None}
