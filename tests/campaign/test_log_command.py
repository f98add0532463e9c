"""xlrules log, wherever the log is kept."""

import json
import shutil

import openpyxl
import pytest
import xlsxwriter
from openpyxl.worksheet.table import Table

from tests.oracles import differences, edited, iron, stored, table_on
from tests.support import EXAMPLES, run
from tests.workbooks import LazyWorkbook
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_files, example_roster

UNITS = "Name,Troops,HP,Hit die,AC,Attack bonus,Damage,Speed\nFoot,200,15,10,16,4,1d8,30\nOrcs,300,5,8,13,4,2d4,30\n"
LOG = "Year,Month,Force,Dead\n1014,3,Foot,20\n"


@pytest.fixture(autouse=True)
def war(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "units.csv").write_text(UNITS)
    (tmp_path / "log.csv").write_text(LOG)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    (folder / "units.csv").write_text(UNITS)
    (folder / "log.csv").write_text(LOG)
    assert run("build", folder / "units.csv", folder / "log.csv", "-o", folder / "army.xlsx").exit_code == 0
    return folder / "army.xlsx"


def logged(*arguments):
    result = run("log", *arguments)
    assert result.exit_code == 0, result.stderr
    return result


def strengths(*files):
    return [row["strength_today"] for row in json.loads(run("recalc", *files, "--format", "json").stdout)]


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_it_says_what_changed_in_every_system(key, tmp_path):
    system = load_system(key)
    roster = example_roster(system)
    size = int(roster.values.column(system.size)[0])
    (tmp_path / "log.csv").write_text("year,month,force\n")
    row = roster.names[0].lower(), "--today", "5-2", "--dead", 30, "--wounded", 20
    result = logged(*example_files(system), "log.csv", *row)
    assert f"{size:,} → {size - 50:,}" in result.stdout
    assert (
        tmp_path / "log.csv"
    ).read_text() == f"year,month,force,dead,wounded\n5,2,{roster.names[0]},30,20\n"
    assert (tmp_path / "log.backup.csv").read_text() == "year,month,force\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Foot", "--dead", 181], "More are dead than the force had left"),
        (["Foot", "--dead", "lots"], "lots"),
        (["Foot", "--month", 2, "--dead", 1], "date order"),
        (["Foot", "--month", 13, "--dead", 1], "Month"),
        (["Foot", "--year", 1015, "--dead", 1], "Give --month"),
        (["Foot", "--battle", "picnic"], "picnic"),
        (["Foot", "--weeks-trained", 3], "has no --weeks-trained"),
        (["Fooot", "--dead", 1], 'Did you mean "Foot"'),
        (["Foot"], "Say what happened"),
        (["Old", "Guard", "--dead", 1], "in quotes"),
        (["--dead", 1], "whom it happened to"),
    ],
)
def test_a_bad_row_writes_nothing(arguments, said, tmp_path):
    result = run("log", "units.csv", "log.csv", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
    assert ((tmp_path / "log.csv").read_text(), len(list(tmp_path.iterdir()))) == (LOG, 2)


def test_a_month_that_is_nearer_next_year_needs_its_year(tmp_path):
    logged("units.csv", "log.csv", "Foot", "--month", 12, "--dead", 1)
    result = run("log", "units.csv", "log.csv", "Orcs", "--month", 1, "--dead", 1)
    assert (result.exit_code, "1014-1 or 1015-1? Give --year" in result.stderr) == (2, True)
    assert "in 1014-6." in logged("units.csv", "log.csv", "Orcs", "--month", 6, "--dead", 1).stdout
    assert strengths("units.csv", "log.csv") == [179, 299]


def test_pay_that_was_never_given_is_unknown(tmp_path):
    (tmp_path / "units.csv").write_text("Name,Monster,Count,Pay each\nFoot,guard,200,\nOrcs,orc,300,2\n")
    assert "unknown" in logged("units.csv", "log.csv", "Foot", "--dead", 1).stdout


def test_it_asks_for_a_log_and_for_the_first_date(tmp_path):
    assert "has no log" in run("log", "units.csv", "Foot", "--dead", 1).stderr
    (tmp_path / "log.csv").write_text("year,month,force\n")
    assert "--year" in run("log", "units.csv", "log.csv", "Foot", "--dead", 1).stderr


@pytest.mark.parametrize(
    ("encoding", "separator", "ending"),
    [("cp1252", ";", "\r\n"), ("utf-16", "\t", "\r\n"), ("utf-8", ",", "\n")],
)
def test_a_csv_keeps_its_form_and_the_row_goes_above_its_totals(encoding, separator, ending, tmp_path):
    def spelt(*lines):
        return ending.join(lines).replace("|", separator).encode(encoding)

    top, total = ["Year|Month|Force|Dead|Note", '1014|3|Foot|20|"Mêlée"'], ["", "Total|||20|"]
    (tmp_path / "log.csv").write_bytes(spelt(*top, *total))
    logged("units.csv", "log.csv", "Orcs", "--dead", 5, "--note", "=Café")
    assert (tmp_path / "log.csv").read_bytes() == spelt(*top, "1014|3|Orcs|5|'=Café", *total)


def test_a_letter_that_the_encoding_lacks_is_refused():
    result = run("log", "units.csv", "log.csv", "Orcs", "--note", "Łódź", "--encoding", "cp1252")
    assert (result.exit_code, "CSV UTF-8" in result.stderr) == (2, True)


def test_a_live_workbook_keeps_its_own_work_and_has_no_stale_value(built, tmp_path):
    book = LazyWorkbook(built)
    book["Log"]["Z1"], book["Log"]["Z2"] = "Weather", "rain"
    book.create_sheet("Diary")["A1"] = "A hard winter"
    book.save("army.xlsx")
    logged("army.xlsx", "Orcs", "--today", "1015-1", "--dead", 100, "--note", "=1+1")
    sheets = stored("army.xlsx")
    rows = [(one["Year"], one["Force"], one["Note"], one["Weather"]) for one in table_on(sheets, "Log")]
    assert rows[:2] == [(1014, "Foot", "", "rain"), (1015, "Orcs", "=1+1", "")]
    assert sheets["Diary"] == [["A hard winter"]]
    assert [one["Strength today"] for one in table_on(sheets, "Units")[:2]] == [180, 200]
    assert differences(tmp_path / "army.xlsx", iron) == []
    # --today dated that row alone, so a later one still counts.
    assert "200 → 190" in logged("army.xlsx", "Orcs", "--month", 2, "--dead", 10).stdout


def test_a_row_after_a_typed_today_does_not_count_yet(built):
    edited(built, "army.xlsx", names={"today__year": [1014], "today__month": [5]})
    assert "does not count yet" in logged("army.xlsx", "Foot", "--month", 6, "--dead", 1).stdout
    assert strengths("army.xlsx") == [180, 300]


def test_a_full_log_gains_room(built):

    entries = {"Year": 1014, "Month": 3, "Force": "Orcs", "Recruits": 1}
    spare = range(1, 300)
    edited(built, "army.xlsx", [("Log", row, *entry) for row in spare for entry in entries.items()])
    logged("army.xlsx", "Foot", "--dead", 30)
    assert [one["Strength today"] for one in table_on(stored("army.xlsx"), "Units")[:2]] == [150, 599]


def test_an_older_workbook_gains_its_log():
    shutil.copy(EXAMPLES / "format-1/d20.xlsx", "old.xlsx")
    first = table_on(stored("old.xlsx"), "Units")[0]
    logged("old.xlsx", first["Name"], "--year", 1, "--month", 1, "--dead", 7)
    assert table_on(stored("old.xlsx"), "Units")[0]["Strength today"] == first["Troops"] - 7


def own_workbook(*under):
    book = openpyxl.Workbook()
    book.active.title = "Units"
    book.create_sheet("Log")
    for title, text in ("Units", UNITS), ("Log", LOG):
        for line in text.splitlines():
            book[title].append([int(cell) if cell.isdecimal() else cell for cell in line.split(",")])
    for row in under:
        book["Log"].append(row)
    return book


def test_a_dms_own_log_grows_and_the_results_beside_it_follow(tmp_path):
    book = own_workbook()
    book["Log"].add_table(Table(displayName="War", ref="A1:D2"))
    book.save("own.xlsx")
    assert run("recalc", "own.xlsx", "--in-place").exit_code == 0
    logged("own.xlsx", "Foot", "--dead", 30, "--wounded", 50)
    sheets = stored("own.xlsx")
    assert sheets["Log"][2] == [1014, 3, "Foot", 30, 50]
    assert table_on(sheets, "Units")[0]["Strength today"] == 100
    table = openpyxl.load_workbook("own.xlsx")["Log"].tables["War"]
    assert (table.ref, table.column_names[-1]) == ("A1:E3", "Wounded")


def test_a_dms_formulas_lose_only_the_stored_values_that_the_row_outdates():
    with xlsxwriter.Workbook("own.xlsx") as book:
        for sheet in own_workbook(["Total", None, None, 20]):
            copy = book.add_worksheet(sheet.title)
            for number, row in enumerate(sheet.values):
                copy.write_row(number, 0, row)
        sums = book.add_worksheet("Sums")
        sums.write_formula("A1", "=COUNT(Log!A:A)", None, 1)
        sums.write_formula("B1", "=SUM(Units!B:B)", None, 500)
    assert "row 4" in logged("own.xlsx", "Foot", "--dead", 30).stderr
    assert stored("own.xlsx")["Sums"] == [["", 500]]
    assert strengths("own.xlsx") == [150, 300]
