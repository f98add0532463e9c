"""A workbook that a DM has worked in, and that LibreOffice has saved, comes up whole."""

import json
import shutil

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation

from tests.oracles import differences, iron, libreoffice, saved_by_libreoffice, stored
from tests.support import EXAMPLES, run
from tests.upgrade.working import holding, last_row, letter, named, opened, parts, upgraded
from tests.workbooks import LazyWorkbook
from xlrules.games import SYSTEM_KEYS, load_system

PINK = PatternFill("solid", fgColor="FFFF99CC", bgColor="FFFF99CC")


def work_in(book, system):
    sheet, rules = book[system.roster.title], book["House rules"]
    title, end = sheet.title, last_row(sheet)
    result = letter(sheet, system.headline.label)
    name = f"typed_{system.roster.fields[0].key}"
    own = get_column_letter(sheet.max_column + 1)
    sheet[f"{own}1"], sheet[f"{own}2"], sheet[f"{own}3"] = "Pay", f"={result}2*3", 12.5
    sheet[f"{own}3"].number_format = '0.0" gp"'
    sheet[f"F{end + 3}"], sheet[f"{result}{end + 3}"] = "All told", f"=SUM({result}2:{result}{end})"
    sheet[f"{result}1"] = "Might"
    second, sheet["A3"] = sheet["A3"].value, "=Diary!C1"
    sheet["A2"].fill, sheet[f"{result}2"].font = PINK, Font(italic=True, color="FF0000FF")
    sheet[f"{result}2"].comment = Comment("Lost the ford", "DM")
    sheet["A4"].hyperlink = "https://example.com/map"
    sheet.conditional_formatting.add(f"{result}2:{result}{end}", CellIsRule("greaterThan", ["77"], fill=PINK))
    sheet.add_data_validation(DataValidation("list", '"1,2,12.5"', sqref=f"{own}2:{own}{end}"))
    rule = named(book, f"typed_{system.house_rules.fields[1].key}")
    rules.cell(rule.row, rules.max_column + 2, "Agreed in May")
    book["Summary"].cell(book["Summary"].max_row + 2, 1, "Under the summary")
    book["Start"]["D2"] = "=Diary!A1"
    book.defined_names["Mights"] = DefinedName("Mights", attr_text=f"{title}!${result}$2:${result}${end}")

    diary = book.create_sheet("Diary", 2)
    diary["C1"] = second
    for row, formula in enumerate(
        [
            f"{title}!{result}2",
            f"SUM({title}!{result}2:{result}{end})",
            f"MAX({title}!{own}:{own})",
            f"{title}!{result}{end + 3}+{title}!${own}$2",
            "SUM(Mights)",
            f"INDEX({title}!{result}:{result},MATCH(C1,{name},0))",
            f"'House rules'!{rule.coordinate}&\"{title}!A1\"",
            f'SUMPRODUCT(--({title}!A2:A{end}<>""),--(B2:B{end}=""))',
        ],
        1,
    ):
        diary[f"A{row}"] = f"={formula}"
    for host in diary, book["Summary"]:
        chart = BarChart()
        chart.title = "Mine"
        chart.add_data(Reference(sheet, column_index_from_string(own), 2, max_row=end))
        host.add_chart(chart, "T3")
    return end


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_stored_workbook_comes_up_with_its_entries(key, tmp_path):
    old, new = EXAMPLES / f"format-1/{key}.xlsx", tmp_path / "army.xlsx"
    assert run("build", old, "-o", new).exit_code == 0
    before, after = (json.loads(run("recalc", one, "--format", "json").stdout) for one in (old, new))
    assert before and all(was.items() <= now.items() for was, now in zip(before, after, strict=True))
    assert ["Workbook format", 2] in [row[:2] for row in stored(new)["Start"]]


@pytest.mark.parametrize(("key", "version"), [("mymics", 1), ("d20", 1), ("mymics", 2)])
def test_their_work_is_kept_and_their_formulas_give_what_they_gave(key, version, tmp_path):
    path = shutil.copy(EXAMPLES / f"format-{version}/{key}.xlsx", tmp_path / "army.xlsx")
    system, is_old = load_system(key), version == 1
    title = system.roster.title
    # Those of format 1 have no workings, so their results are those that were stored.
    with opened(path) as book:
        end = work_in(book, system)
        book[title][f"A{end}"] = book[title]["A2"].value + " II"
        for cell in book[title][2][1:]:
            if cell.data_type != "f" and cell.column < book[title].max_column:
                book[title].cell(end, cell.column, cell.value)
    path = saved_by_libreoffice(path)
    before = stored(path)
    assert run("build", path, "--in-place").exit_code in (0, 1)
    book, after = LazyWorkbook(path), libreoffice(path)

    sheet, diary = book[title], [row[0] for row in after["Diary"]]
    mights = [row[after[title][0].index("Might")] for row in after[title][1 : last_row(sheet)]]
    total = sum(one for one in mights if one != "")
    assert diary[:6] == pytest.approx(
        [mights[0], total, max(mights[0] * 3, 12.5), total + mights[0] * 3, total, mights[1]]
    )
    assert diary[6:] == [row[0] for row in before["Diary"]][6:]
    assert is_old or after["Diary"] == before["Diary"]
    assert last_row(sheet) > end and after[title][end - 1][0].endswith(" II")
    result, own = letter(sheet, "Might"), letter(sheet, "Pay")
    grown = f"{result}2:{result}{last_row(sheet)}"
    assert holding(sheet, "All told").row == last_row(sheet) + 3
    assert sheet[f"{result}{last_row(sheet) + 3}"].value == f"=SUM({grown})"
    assert (sheet["A3"].value, sheet["A4"].hyperlink.target) == (
        "=Diary!C1",
        "https://example.com/map",
    )
    assert (sheet["A2"].fill.fgColor.rgb, sheet[f"{result}2"].font.color.rgb) == ("FFFF99CC", "FF0000FF")
    assert (sheet[f"{result}2"].comment.text, "gp" in sheet[f"{own}3"].number_format) == (
        "Lost the ford",
        True,
    )
    formats = {
        str(one.sqref)
        for one in sheet.conditional_formatting
        if any(rule.formula == ["77"] for rule in one.rules)
    }
    checks = {
        str(one.sqref) for one in sheet.data_validations.dataValidation if "12.5" in (one.formula1 or "")
    }
    assert (formats, checks) == ({grown}, {f"{own}2:{own}{last_row(sheet)}"})
    rule = named(book, f"typed_{system.house_rules.fields[1].key}")
    assert holding(book["House rules"], "Agreed in May").row == rule.row
    assert holding(book["Summary"], "Under the summary") and holding(book["Start"], "=Diary!A1")
    assert book.sheetnames.index("Diary") < book.sheetnames.index(title)
    for host in "Diary", "Summary":
        sources = [one.val.numRef.f for chart in book[host]._charts for one in chart.series]
        assert sources.count(f"{title}!${own}$2:${own}${last_row(sheet)}") == 1


def test_a_second_run_changes_nothing(army):
    with opened(army) as book:
        work_in(book, load_system("war-machine"))
    path = saved_by_libreoffice(army)
    runs = []
    for _ in range(3):
        run("build", path, "--in-place")
        runs.append((stored(path), parts(path)))
    assert runs[0][0] == runs[1][0]
    assert sorted(map(len, runs[1][1].values())) == sorted(map(len, runs[2][1].values()))


def test_rows_stay_where_they_are_and_every_stored_value_is_right(army):
    with opened(army) as book:
        sheet, end = book["Forces"], last_row(book["Forces"])
        for cell in sheet[2]:
            if cell.data_type != "f":
                sheet.cell(end + 2, cell.column, cell.value)
        sheet.cell(end + 2, 1, "Beyond the room")
    sheet = upgraded(army)["Forces"]
    assert holding(sheet, "Beyond the room").row == end + 2 < last_row(sheet)
    rows = stored(army)["Forces"]
    assert rows[end + 1][rows[0].index("BR")] == rows[1][rows[0].index("BR")] != ""
    assert differences(army, iron) == []
