"""What an upgrade moves, leaves and refuses."""

import os
import re
import shutil

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

import xlrules.cli.build as command
from tests.oracles import stored
from tests.support import EXAMPLES, run
from tests.upgrade.working import (
    holding,
    last_row,
    letter,
    named,
    opened,
    parts,
    refusal,
    save_parts,
    upgraded,
)
from tests.workbooks import LazyWorkbook
from xlrules.xlsx.references import parse_formula


def test_a_sheet_that_needs_no_change_keeps_every_byte_and_the_old_file_is_backed_up(army):
    book = openpyxl.load_workbook(army)  # unlike `opened`, this rewrites every sheet, workings and all
    book.create_sheet("Diary", 0).append(["Day 1", "=Forces!A2", "=SUM(1,2)"])
    book.save(army)
    before, old = army.read_bytes(), parts(army)
    assert upgraded(army).sheetnames[0] == "Diary"
    assert parts(army)["xl/worksheets/sheet1.xml"] == old["xl/worksheets/sheet1.xml"]
    assert army.with_name("army.backup.xlsx").read_bytes() == before


@pytest.mark.parametrize(
    "formula", ['VLOOKUP("x",Forces!A:{0},5,0)', 'INDIRECT("Forces!{0}"&2)', "OFFSET(Forces!A1,1,9)"]
)
def test_columns_stay_in_place_for_a_formula_that_counts_them(format_1, formula):
    with opened(format_1) as book:
        headings = [cell.value for cell in book["Forces"][1]]
        book.create_sheet("Diary")["A1"] = text = "=" + formula.format(letter(book["Forces"], headings[-1]))
    book = upgraded(format_1)
    assert [cell.value for cell in book["Forces"][1]][: len(headings)] == headings
    assert book["Diary"]["A1"].value == text
    assert stored(format_1)["Forces"][1][headings.index("BR")] > 0


def test_a_table_over_the_roster_grows_with_it(format_1):
    with opened(format_1) as book:
        book["Forces"].add_table(Table(displayName="Army", ref=book["Forces"].dimensions))
    sheet = upgraded(format_1)["Forces"]
    assert sheet.tables["Army"].ref == f"A1:{sheet[1][-1].column_letter}{last_row(sheet)}"
    assert sheet.tables["Army"].column_names == [cell.value for cell in sheet[1]]


def test_shared_formulas_follow_cell_by_cell(format_1):
    with opened(format_1) as book:
        old = letter(book["Forces"], "Leader level")
        diary = book.create_sheet("Diary", 0)
        diary["A1"], diary["A2"] = "=FIRST", "=SECOND"
    changed, part = parts(format_1), "xl/worksheets/sheet1.xml"
    first = f'<f t="shared" ref="A1:A2" si="0">Forces!{old}2</f>'.encode()
    changed[part] = (
        changed[part].replace(b"<f>FIRST</f>", first).replace(b"<f>SECOND</f>", b'<f t="shared" si="0"/>')
    )
    save_parts(format_1, changed)
    book = upgraded(format_1)
    new = letter(book["Forces"], "Leader level")
    assert [cell.value for cell in book["Diary"]["A"]] == [f"=Forces!{new}2", f"=Forces!{new}3"]


def test_a_figure_typed_over_a_result_becomes_its_override(army):
    with opened(army) as book:
        book["Forces"][f"{letter(book['Forces'], 'BR')}2"] = 123
    sheet = upgraded(army)["Forces"]
    assert sheet[f"{letter(sheet, 'BR')}2"].data_type == "f"
    headings, first, *_ = stored(army)["Forces"]
    assert first[headings.index("BR")] == 123


def test_whatever_cannot_be_kept_is_named_and_nothing_is_written(format_1):
    with opened(format_1) as book:
        book["Forces"]["E3"] = "All is well"
        book["Summary"]["B7"] = 5
        book["Forces"]["A45"] = "Grand total"
        book["Forces"]["A38"], book["Forces"]["A41"] = "Last", "A note"
        diary = book.create_sheet("Diary")
        diary["A1"], diary["A2"] = "=Workings!C2", '=INDIRECT("Forces!A41")'
    message = refusal(format_1)
    assert all(place in message for place in ("Forces, E3", "Summary, B7", "Diary, A1", "Diary, A2"))


def test_a_reference_into_the_workings_follows_its_step_and_a_note_there_is_kept(format_2):
    with opened(format_2) as book:
        workings = book["Workings"]
        book.create_sheet("Diary")["A1"] = f"=Workings!{letter(workings, 'BR')}2"
        workings.cell(2, workings.max_column + 3, "Checked")
    book = upgraded(format_2)
    assert book["Diary"]["A1"].value == f"=Workings!{letter(book['Workings'], 'BR')}2"
    assert holding(book["Workings"], "Checked").row == 2


def test_workings_that_have_lost_their_style_are_still_ours(format_2):
    with opened(format_2) as book:
        workings = book["Workings, other"]
        width, (_, cell) = workings.max_column, next(book.defined_names["past_end_log"].destinations)
        for row in range(workings[cell].row, workings[cell].row + 5):
            workings.cell(row, 1).style = "Normal"
    assert upgraded(format_2)["Workings, other"].max_column == width


def test_a_figure_typed_over_the_workings_is_refused(format_2):
    with opened(format_2) as book:
        book["Workings"][place := f"{letter(book['Workings'], 'BR')}3"] = 7
    assert f"Workings, {place}" in refusal(format_2)


def test_our_sheets_keep_the_names_that_the_dm_gave_them_and_make_way_for_theirs(army):
    with opened(army) as book:
        book["Battle tables"].title = "Charts"
        for name in book.defined_names.values():
            name.attr_text = name.attr_text.replace("'Battle tables'!", "Charts!")
        del book["Summary"]
        book.create_sheet("Summary")["A1"] = "The story so far"
    for _ in range(2):
        book = upgraded(army)
        assert (book["Summary"]["A1"].value, book["Summary (2)"]["A1"].value) == (
            "The story so far",
            "Summary",
        )
        assert "Battle tables" not in book and "Summary (3)" not in book
        assert named(book, "typed_combat_results__difference").parent.title == "Charts"
        links = re.findall(rb'<hyperlink [^>]*?ref="(\w+)"', parts(army)["xl/worksheets/sheet1.xml"])
        assert len(links) == len(set(links)) > 0


def test_a_row_inserted_in_a_page_stays_between_its_neighbours(army):
    with opened(army) as book:
        start = book["Start"]
        row = holding(start, "Cells").row
        merges = [(one.min_row, one.max_col) for one in start.merged_cells.ranges if one.min_row >= row]
        for at, right in merges:
            start.unmerge_cells(None, at, 1, at, right)
        start.insert_rows(row)
        start.cell(row, 2, "Our table's rules")
        for name in "xlrules_format", "xlrules_system":
            book.defined_names[name] = DefinedName(name, attr_text=f"Start!$B${named(book, name).row + 1}")
    book = upgraded(army)
    assert holding(book["Start"], "Our table's rules").row < holding(book["Start"], "Cells").row
    assert named(book, "xlrules_format").value == 2


def test_new_rules_replace_the_typed_ones(army, tmp_path):
    name = "typed_combat_results__winner_casualties"
    with opened(army) as book:
        rule = next(
            one
            for one in book.defined_names
            if one.startswith("typed_house_rules") and named(book, one).value == 2
        )
        named(book, name).value = 0.05
    (rules := tmp_path / "rules.toml").write_text(f"{rule.partition('__')[2]} = 3")
    book = upgraded(army, "--rules", rules)
    assert (named(book, rule).value, named(book, name).value) == (3, 0.05)


def test_macros_are_kept(format_1):
    changed = parts(format_1)
    kind = b"http://schemas.microsoft.com/office/2006/relationships/vbaProject"
    link = b'<Relationship Id="m" Type="%b" Target="vbaProject.bin"/>' % kind
    changed["xl/vbaProject.bin"] = b"macros"
    links = "xl/_rels/workbook.xml.rels"
    changed[links] = changed[links].replace(b"</Relationships>", link + b"</Relationships>")
    save_parts(path := format_1.with_suffix(".xlsm"), changed)
    assert run("build", path, "-o", path.with_name("plain.xlsx")).exit_code == 2
    assert letter(upgraded(path)["Forces"], "Leader level") == letter(
        LazyWorkbook(format_1)["Forces"], "Leader level"
    )
    assert parts(path)["xl/vbaProject.bin"] == b"macros"


def test_a_file_that_is_open_or_changes_meanwhile_is_left_alone(format_1, monkeypatch):
    before, lock = format_1.read_bytes(), format_1.with_name("~$army.xlsx")
    lock.touch()
    assert "is open in Excel" in run("build", format_1, "--in-place").stderr
    lock.unlink()
    make = command.live_workbook
    monkeypatch.setattr(command, "live_workbook", lambda *given: os.utime(format_1, (1, 1)) or make(*given))
    assert "meanwhile" in refusal(format_1) and format_1.read_bytes() == before


@pytest.mark.parametrize(("functions", "call"), [("classic", "[1]!"), ("lite", "_xldudf_")])
def test_a_workbook_of_cell_functions_stays_one(functions, call, tmp_path):
    path = tmp_path / "army.xlsx"
    assert run("build", EXAMPLES / "format-1/d20.xlsx", "-o", path, "--functions", functions).exit_code == 0
    before = stored(path), len(parts(path))
    assert call in upgraded(path)["Units"]["B2"].value.text
    assert (stored(path), len(parts(path))) == before


@pytest.mark.parametrize(
    ("line", "sheet"), [(["battle"], "Battle odds"), (["table", "--method", "5e"], "5E odds")]
)
def test_a_snapshot_is_kept(line, sheet, tmp_path):
    path = tmp_path / "fight.xlsx"
    assert run(*line, "10 orcs", "10 guards", "-o", path).exit_code == 0
    before = stored(path)
    assert run("build", path, "--in-place").exit_code == 0
    after = stored(path)
    assert (list(after), after[sheet], after["Start"]) == (list(before), before[sheet], before["Start"])


def test_recalc_keeps_their_work_when_it_rebuilds(format_2):
    with opened(format_2) as book:  # openpyxl drops the stored ratings, so they are out of date
        book.create_sheet("Diary")["A1"] = "Day 1"
    assert run("recalc", format_2, "-o", path := format_2.with_name("new.xlsx")).exit_code == 0
    assert stored(path)["Diary"] == [["Day 1"]] and last_row(LazyWorkbook(path)["Forces"]) > 30


@pytest.mark.parametrize(
    ("formula", "filled"),
    [
        ('A1&"A1"  & $A1+A$1', 'B2&"A1"  & $A2+B$1'),
        ("SUM('It''s A1'!A1:B2,Forces!C:C,3:4)", "SUM('It''s A1'!B2:C3,Forces!D:D,4:5)"),
        (
            "LOG10(A1:INDEX(B:B,2))+Army[A1]+[1]Other!A1+A1_total",
            "LOG10(B2:INDEX(C:C,2))+Army[A1]+[1]Other!A1+A1_total",
        ),
        ("Forces!A1:Forces!B2+1E5+Forces!#REF!", "Forces!B2:C3+1E5+Forces!#REF!"),
    ],
)
def test_only_references_are_rewritten(formula, filled):
    assert parse_formula(formula).filled(1, 1) == filled


@pytest.mark.parametrize("key", ["war-machine", "mail-and-steel"])
def test_a_reference_to_a_page_leads_to_the_same_figure_in_its_new_layout(key, tmp_path):
    path = shutil.copy(EXAMPLES / f"format-1/{key}.xlsx", tmp_path / "army.xlsx")
    cells = [f"Summary!{column}{row}" for column in "ABCD" for row in (6, 7, 12)]
    cells += [f"'House rules'!{column}{row}" for column in "AB" for row in (6, 7)]

    def value(sheets, reference):
        ((sheet, (row, column, _, _), _, _), _, _), *_ = parse_formula(reference).references
        return sheets[sheet][row][column]

    with opened(path) as book:
        book.create_sheet("Diary").append([f"={cell}" for cell in cells])
    before = stored(EXAMPLES / f"format-1/{key}.xlsx")
    moved = [cell.value[1:] for cell in upgraded(path)["Diary"][1]]
    after = stored(path)
    assert moved != cells
    assert [value(after, one) for one in moved] == [value(before, one) for one in cells]
