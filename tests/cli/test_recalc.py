import csv
import errno
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from tests.support import EXAMPLES, example_rows, run
from xlrules.rosters.files import read_grids
from xlrules.rosters.output import saving

EXPECTED = {row["name"]: int(row["br"]) for row in example_rows("mymics-expected.csv")}
HEADINGS = ["Unit Name", "Ldr Lvl", "Troop level", "AC", "Veterans %", "Motto"]
# Leadership, experience and equipment come to 6 + 9 + 10, and 2 + 2 + 5.
LEGION, HORDE = ["Legion", 12, 2, 5, 25, "Onward"], ["=SUM(A1)", 3, 1, 7, 0, "+1 sword"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(name="army.xlsx", rows=(HEADINGS, LEGION, HORDE)):
    book = openpyxl.Workbook()
    book.active.title = "Lore"
    sheet = book.create_sheet("Army")
    for row in [["My army"], *rows]:
        sheet.append(row)
    for cell in sheet["A"]:
        cell.data_type = "s"
    book.save(name)
    return Path(name)


def text_file(text, name="army.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def rated(*arguments):
    return json.loads(run("recalc", *arguments, "--format", "json").stdout)


def column(path, heading):
    rows = read_grids(Path(path))[-1].rows
    top = next(number for number, row in enumerate(rows) if heading in row)
    return [row[rows[top].index(heading)] for row in rows[top + 1 :]]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_prints_a_table():
    result = run("recalc", workbook())
    assert [line.split()[:3] for line in result.stdout.splitlines()[2:]] == [
        ["Legion", "25", "25"],
        ["=SUM(A1)", "9", "9"],
    ]
    # Only the column of veterans tells this roster from one for the War Machine.
    notice = "army.xlsx is read as MyMiCS. If it is for The War Machine, add --system war-machine.\n"
    assert (result.exit_code, result.stderr) == (0, notice)


def test_json_has_the_rules_names_and_the_dms_own_columns():
    legion = rated(workbook())[0]
    assert list(legion.items())[:6] == [
        ("name", "Legion"), ("leader_level", 12), ("troop_level", 2), ("ac", 5), ("veterans", 0.25), ("Motto", "Onward")
    ]  # fmt: skip
    assert legion["br"] == 25
    assert "problem" not in legion


@pytest.mark.parametrize("form", ["csv", "json", "xlsx"])
@pytest.mark.parametrize("veterans", [25, "100%", 150])
def test_our_output_reads_back_the_same(form, veterans):
    path = workbook(rows=[HEADINGS, [*LEGION[:4], veterans, "=x"], HORDE])
    if form == "xlsx":  # by way of CSV, so that it is a new workbook
        run("recalc", path, "-o", path := Path("between.csv"))
    run("recalc", path, "-o", f"out.{form}")
    first, second = (
        [row | {"problem": "problem" in row} for row in rated(one)] for one in (path, f"out.{form}")
    )
    assert second == first


def test_long_json_is_whole():
    assert len(rated(text_file("name,count\n" + "guard,200\n" * 2_001))) == 2_001


def test_formula_like_text_stays_text():
    printed = run("recalc", workbook(), "--format", "csv").stdout
    assert list(csv.reader(printed.splitlines()))[2][::5][:2] == ["'=SUM(A1)", "'+1 sword"]
    run("recalc", text_file(printed), "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx")["Forces"]["A3"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")


def test_every_problem_is_reported_and_good_rows_are_rated():
    path = workbook(rows=[HEADINGS, ["Mob", "high", 1, 15, 0], LEGION])
    result = run("recalc", path, "--in-place")
    assert result.exit_code == 1
    assert 'army.xlsx, Army, B3: Leader level: "high" is not a number' in result.stderr
    assert 'army.xlsx, Army, D3: AC: "15" will not do' in result.stderr
    assert column(path, "BR") == ["", 25]
    assert "Leader level" in column(path, "Problem")[0]

    book = openpyxl.load_workbook(path)
    book["Army"]["B3"], book["Army"]["D3"], book["Army"]["B4"] = 3, 7, None
    book.save(path)
    run("recalc", path, "--in-place")
    assert (column(path, "BR"), column(path, "Problem")[0]) == ([9, ""], "")


@pytest.mark.parametrize(
    "make", [workbook, lambda: text_file("name,leader_level,troop_level,ac,tactics\nA,3,1,7.5\nB,x,1,7")]
)
def test_in_place_keeps_a_backup_and_a_second_run_changes_nothing(make):
    path = make()
    original = path.read_bytes()
    run("recalc", path, "--in-place")
    after = files()
    assert after[f"army.backup{path.suffix}"] == original != after[path.name]
    assert "unchanged" in run("recalc", *Path().iterdir(), "--in-place").stderr
    assert files() == after
    run("recalc", path, "--in-place", "--set", "tactics=8")
    assert files()[f"army.backup-2{path.suffix}"] == after[path.name]


@pytest.mark.parametrize("fault", ["open", "full disk", "saved meanwhile"])
def test_a_failed_save_changes_nothing(monkeypatch, fault):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left")

    path = workbook()
    if fault == "open":
        Path("~$army.xlsx").touch()
    elif fault == "full disk":
        monkeypatch.setattr(shutil, "copyfileobj", fail)
    else:
        monkeypatch.setattr(saving, "version", lambda path, times=iter(range(9)): (next(times), 0))  # noqa: B008
    before = files()
    assert run("recalc", path, "--in-place").exit_code == 2
    assert files() == before


def test_damage_found_while_copying_changes_nothing():
    with ZipFile(path := workbook(), "a") as archive:
        archive.writestr("xl/media/map.png", b"a picture")
    path.write_bytes(path.read_bytes().replace(b"a picture", b"a p?cture"))
    before = files()
    assert "army.xlsx is damaged" in run("recalc", path, "--in-place").stderr
    assert files() == before


def test_a_live_workbook_is_left_alone():
    run("build", workbook(), "-o", "live.xlsx")
    before = files()
    assert "live workbook" in run("recalc", "live.xlsx", "--in-place").stderr
    assert files() == before
    assert [row["change"] for row in rated("live.xlsx", "--dry-run")] == [0, 0]


def test_the_dms_own_formulas_and_problem_column_are_kept():
    path = workbook(rows=[[*HEADINGS, "BR", "Problem"], [*LEGION, "=1+1", "Low pay"], ["Mob", "high"]])
    assert '"BR" is taken for your own' in run("recalc", path, "--in-place").stderr
    assert [cell.value for cell in openpyxl.load_workbook(path)["Army"][3][6:8]] == ["=1+1", "Low pay"]
    assert "Leader level" in column(path, "Rating problem")[1]
    assert "unchanged" in run("recalc", path, "--in-place").stderr


def test_a_csv_comes_back_as_it_was():
    lines = [
        "sep=;",
        "Armée; 1014",
        "AC;Motto;Name;Leader level;Troop level;Cavalry",
        '5,5;"a;b";Légion;12;2;25%',
        "",
        "Note: tired",
    ]
    run("recalc", text_file("\n".join(lines)), "-o", "out.csv")
    data = Path("out.csv").read_bytes()
    out = data.decode("utf-8-sig").split("\r\n")
    assert data.startswith(b"\xef\xbb\xbf")
    assert all(new.startswith(old) for old, new in zip(lines, out, strict=False))
    assert (column("out.csv", "br")[0], column("out.csv", "mounted_bonus")[0]) == ("22", "0,1")


def test_a_csv_in_place_keeps_its_encoding():
    path = text_file("name,leader_level,troop_level,ac,tactics\nLégion,12,2,5,0", encoding="cp1252")
    assert run("recalc", path, "--in-place", "--encoding", "cp1252").exit_code == 0
    assert "Légion,12,2,5,0,6," in path.read_text("cp1252")


def test_a_shifted_csv_row_stays_a_problem_until_it_is_mended():
    path = text_file("name,tactics,leader_level,troop_level,ac\nLegion,0,12,2,5,5\nHorde,0,3,1,7")
    assert [run("recalc", path, "--in-place").exit_code for _ in range(2)] == [1, 1]
    path.write_bytes(path.read_bytes().replace(b"5,5", b"5.5"))
    assert run("recalc", path, "--in-place").exit_code == 0
    assert column(path, "br") == ["20", "9"]


def test_dry_run_shows_the_biggest_change_first():
    rows = [[*HEADINGS, "BR"], ["Same", *LEGION[1:], 25], ["New", *LEGION[1:]], [*HORDE, 8], [*LEGION, 40]]
    path = workbook(rows=rows)
    before = files()
    assert [list(row.values()) for row in rated(path, "--in-place", "--dry-run")] == [
        ["Legion", 40, 25, -15],
        ["=SUM(A1)", 8, 9, 1],
        ["New", None, 25, None],
        ["Same", 25, 25, 0],
    ]
    assert run("recalc", path, "--dry-run").stdout.splitlines()[2].split() == ["Legion", "40", "25", "-15"]
    assert files() == before


def test_many_files_are_rated_apart_and_a_bad_one_stops_no_other():
    twice = workbook("b.xlsx", [[*HEADINGS, "Ldr Lvl"], [*LEGION, 3]])
    paths = workbook("a.xlsx"), twice, text_file("name,count\nguard,200")
    result = run("recalc", *paths, "--in-place")
    assert (result.exit_code, column("a.xlsx", "BR"), column("army.csv", "figures")) == (1, [25, 9], ["20"])
    assert "means the same as" in result.stderr
    assert [row["file"] for row in rated(*paths)] == ["a.xlsx", "a.xlsx", "army.csv"]


def test_a_file_of_contingents_goes_with_its_forces():
    paths = EXAMPLES / "mymics-contingents.csv", EXAMPLES / "mymics-divisions.csv"
    assert run("recalc", *paths, "-o", "out.xlsx").exit_code == 0
    for rows in rated(*paths), rated("out.xlsx"):
        assert [row["br"] for row in rows] == [EXPECTED[row["name"]] for row in example_rows(paths[1].name)]


def test_attacks_in_prose_are_read_but_not_written_back():
    actions = "Bite. Melee Weapon Attack: +4 to hit. Hit: 7 (2d4 + 2) piercing damage."
    path = workbook(
        rows=[["Name", "Size", "AC", "HP", "Actions"], ["Warg", "Large", 13, "11 (2d8 + 2)", actions]]
    )
    assert run("recalc", path, "--in-place").exit_code == 0
    assert (column(path, "Round damage"), openpyxl.load_workbook(path)["Army"]["F2"].value) == (
        [7],
        "Routine",
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("army.xlsx -o other.xlsx", "already exists"),
        ("army.xlsx -o army.xlsx --overwrite", "--in-place"),
        ("army.xlsx -o out.xlsx --in-place", "not both"),
        ("army.xlsx -o out.pdf", "must end in"),
        ("army.xlsm -o out.xlsx", "lose the macros"),
        ("army.json --in-place", "Cannot change army.json in place"),
        ("missing.csv", "no file"),
        ("empty.csv", "no rows"),
    ],
)
def test_refusals(arguments, words):
    (
        workbook(),
        workbook("other.xlsx"),
        workbook("army.xlsm"),
        text_file("name,leader_level,tactics", "empty.csv"),
    )
    text_file('[{"name": "guard", "count": 200}]', "army.json")
    before = files()
    result = run("recalc", *arguments.split())
    assert (result.exit_code, files()) == (2, before)
    assert words in result.stderr
