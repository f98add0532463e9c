"""Only our own columns, on the roster's own sheet, are ever written."""

import csv
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import xlrules
from tests.oracles import edited, saved_by_libreoffice, stored, table_on
from tests.support import EXAMPLES, run

D20 = ["Name", "Troops", "HP", "Hit die", "AC", "Attack bonus", "Damage", "Speed"]
FOOT = ["Foot", 200, 15, 10, 16, 4, "1d8", 20]
MYMICS = ["Name", "Leader level", "Tactics", "Troop level", "AC"]
# Leadership 8, experience 4 and equipment 5 for weapons and 5 for armour.
GUARD, GUARDS_BR = ["Old Guard", 10, 12, 2, 5], 22
MONSTERS = [["Name", "Count"], ["Guards", 200], ["Ogres", 10]]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(sheets, name="army.xlsx", hidden=()):
    if name.endswith(".csv"):
        with Path(name).open("w", newline="") as file:
            csv.writer(file).writerows(*sheets.values())
        return Path(name)
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(name)
    return Path(name)


def rows_of(path):
    if path.suffix == ".csv":
        return list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    return [[str(cell) for cell in row] for row in openpyxl.load_workbook(path).worksheets[0].values]


def rated(*arguments):
    return json.loads(run("recalc", *arguments, "--format", "json").stdout)


each_kind = pytest.mark.parametrize("name", ["army.csv", "army.xlsx"])


@each_kind
@pytest.mark.parametrize(
    ("rows", "result", "ours"),
    [
        ([[*MYMICS, "BR"], [*GUARD, 150]], "br", GUARDS_BR),
        ([[*MYMICS, "bfr", "br", "troop_class"], [*GUARD, 140, 150, "Elite"]], "br", GUARDS_BR),
        ([["Name", "Count", "Ratio"], ["Guards", 200, 5]], "ratio", 10),
        ([[*D20, "Blocks", "Unit HP", "Damage bonus"], [*FOOT, 3, 35, 3]], "unit_hp", 40),
        ([[*D20, "Damage bonus"], [*FOOT[:6], "1d8+2", 20, 9]], "damage_bonus", 4),
    ],
)
def test_a_typed_result_is_kept_and_ours_goes_beside_it(name, rows, result, ours):
    path = saved({"Army": rows}, name)
    assert f"{result}_override" in run("recalc", path, "--in-place").stderr
    headings, cells = rows_of(path)
    assert [headings[: len(rows[0])], cells[: len(rows[0])]] == [list(map(str, row)) for row in rows]
    lowered = [heading.lower().replace(" ", "_") for heading in headings]
    assert cells[lowered.index(f"rating_{result}")] == str(ours)
    assert rated(path)[0][result] == ours
    assert "unchanged" in run("recalc", path, "--in-place").stderr


@each_kind
def test_our_own_columns_are_refreshed(name):
    path = saved({"Army": [MYMICS, GUARD]}, name)
    run("recalc", path, "--in-place")
    headings, cells = rows_of(path)
    # Saved anew, as by release 0.1, a workbook has none of our marks.
    result = run("recalc", saved({"Army": [headings, [cells[0], 12, *cells[2:]]]}, name), "--in-place")
    assert rows_of(path)[0] == headings
    assert rows_of(path)[1][[one.lower() for one in headings].index("br")] == str(GUARDS_BR + 1)
    assert "your own column" not in result.stderr


def test_a_marked_column_is_ours_even_alone_and_after_libreoffice():
    path = saved({"Army": [MYMICS, GUARD]})
    run("recalc", path, "--in-place")
    book = openpyxl.load_workbook(path)
    for heading, cell in zip(*list(book["Army"].rows), strict=True):
        if heading.value not in (*MYMICS, "BR"):
            heading.value = cell.value = None
    book["Army"]["B2"] = 12
    book.save(path)
    path = saved_by_libreoffice(path.resolve())
    run("recalc", path, "--in-place")
    assert table_on(stored(path), "Army")[0]["BR"] == GUARDS_BR + 1


def test_a_column_typed_where_ours_were_cleared_is_the_dms():
    path = saved({"Army": [MYMICS, GUARD]})
    run("recalc", path, "--in-place")
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_col=len(MYMICS) + 1):
        for cell in row:
            cell.value = None
    book.active["F1"], book.active["F2"] = "BR", 77
    book.save(path)
    run("recalc", path, "--in-place")
    typed = dict(zip(*rows_of(path), strict=True))
    assert (typed["BR"], typed["Rating BR"]) == ("77", str(GUARDS_BR))


def test_a_problem_column_of_the_dms_beside_ours_is_kept():
    path = saved({"Army": [MYMICS, GUARD]}, "army.csv")
    run("recalc", path, "--in-place")
    headings, cells = rows_of(path)
    saved({"Army": [[*headings, "problem"], [*cells, "Low pay"]]}, "army.csv")
    assert "unchanged" in run("recalc", path, "--in-place").stderr


def test_a_live_roster_saved_as_a_csv_keeps_its_results_apart_from_its_fields():
    run("build", saved({"Army": [D20, FOOT]}), "-o", "live.xlsx")
    path = saved({"Army": stored("live.xlsx")["Units"][:2]}, "copy.csv")
    assert "your own column" not in run("recalc", path).stderr


def test_a_frame_keeps_the_callers_column_under_a_results_name():
    frame = pd.DataFrame([[*GUARD, 150]], columns=[*MYMICS, "br"])
    with pytest.warns(UserWarning, match="br_override"):
        assert xlrules.recalculate(frame)[["br (yours)", "br"]].to_numpy().tolist() == [[150, GUARDS_BR]]


def test_a_heading_that_is_plainly_an_input_is_used():
    soldiers = saved({"Army": [[*D20[:7], "Damage bonus", "Speed"], [*FOOT[:7], "+2", 20]]}, "a.csv")
    twin = saved({"Army": [D20, [*FOOT[:6], "1d8+2", 20]]}, "b.csv")
    odds = [xlrules.battle("Foot", "150 Foot", roster=path) for path in (soldiers, twin)]
    assert (odds[0].a_wins, odds[0].a_losses) == (odds[1].a_wins, odds[1].a_losses)

    exalted = [["Name", "Troops", "Drill", "Soak", "Valour"], ["Legion", 500, 4, 6, 4]]
    assert rated(saved({"Army": exalted}, "c.csv"))[0]["valour"] == 4

    guards = [["Name", "Count", "Attack"], ["Guards", 200, "+7"]]
    assert rated(saved({"Army": guards}, "d.csv"))[0]["attack_rating"] == 20 - 7


@pytest.mark.parametrize("attack", ["Longsword +7", "+1 spear", "1d8+4", "+7 (1d8+4)"])
def test_figures_in_an_attacks_name_are_not_passed_over(attack):
    row = rated(saved({"Army": [["Name", "Count", "Attack"], ["Guards", 200, attack]]}, "a.csv"))[0]
    assert (row["attack_rating"], "Attack is only a name" in row["problem"]) == (None, True)


@pytest.mark.parametrize(
    ("name", "attack", "round_damage", "is_remarked_on"),
    [
        *(
            (name, attack, None, True)
            for name, attack in [("Orcs", "Javelins"), ("Guards", "Longbow"), ("Trolls", "claws")]
        ),
        ("Orcs with javelin", "Javelins", 6, False),
        ("Guards", "Silvered spears", 4, False),
        ("Ogres", "Tree trunk", 13, True),
    ],
)
def test_another_weapons_name_does_not_take_the_usual_ones_dice(name, attack, round_damage, is_remarked_on):
    path = saved({"Army": [["Name", "Count", "Attack"], [name, 30, attack]]}, "a.csv")
    assert rated(path)[0]["round_damage"] == round_damage
    assert ("the monster's usual" in run("recalc", path).stderr) == is_remarked_on


@pytest.mark.parametrize(
    "attack", ["Claws (2)", "Claws 2", "Bow (2 shots)", "Claw*2", "claw, claw", "Bite & claws"]
)
def test_a_count_in_an_attacks_name_needs_attacks(attack):
    rows = [["Name", "AC", "HP", "Attack", "Attack bonus", "Damage"], ["Rippers", 13, 22, attack, 4, "1d8+2"]]
    assert "Attacks is needed" in rated(saved({"Army": rows}, "a.csv"))[0]["problem"]


@pytest.mark.parametrize(
    ("name", "second", "round_damage"),
    [("Veterans", "Shortsword", 20), ("Veterans", "Crossbow", None), ("Orcs", "Javelin", 9)],
)
def test_a_further_attack_needs_dice_unless_it_is_the_monsters(name, second, round_damage):
    rows = [["Name", "Count", "Attack 2"], [name, 30, second]]
    assert rated(path := saved({"Army": rows}, "a.csv"))[0]["round_damage"] == round_damage
    assert ("Attack 2 is only a name" in run("recalc", path).stderr) == (name == "Orcs")


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx"])
def test_factors_that_a_dm_worked_out_in_our_order_are_kept(file):
    factors = [f"{name} factor" for name in ("Leadership", "Experience", "Training", "Equipment", "Special")]
    headings = ["Name", "Troops", "Leader level", "Troop level", "AC", "Weeks trained", *factors, "BFR", "BR"]
    typed = [11, 4, 10, 10, 0, 35, 42]
    path = saved({"Army": [headings, ["Guard", 500, 10, 2, 4, 10, *typed]]}, file)
    assert "head it br_override" in run("recalc", path, "--in-place").stderr
    table = (pd.read_csv if file.endswith("csv") else pd.read_excel)(path)
    assert table.iloc[0, 6:13].tolist() == typed
    once = path.read_bytes()
    assert (run("recalc", path, "--in-place").exit_code, path.read_bytes()) == (0, once)


def test_an_added_column_under_a_folded_fields_heading_is_pointed_out():
    run("new", "war-machine", "-o", "live.xlsx")
    book = openpyxl.load_workbook("live.xlsx")
    sheet = book["Forces"]
    for row, cell in enumerate(["Flying", 0.5], 1):
        sheet.cell(row, sheet.max_column + (row == 1), cell)
    book.save("live.xlsx")
    assert '"Flying" is your own column' in run("recalc", "live.xlsx").stderr


def test_a_contingent_of_all_is_no_total():
    parts = [["Force", "Count", "Level", "Armour"], [GUARD[0], 300, 1, "chain"], ["All", 200, 1, "chain"]]
    result = run("recalc", saved({"Army": [MYMICS, GUARD], "Contingents": parts}))
    assert (result.exit_code, "as a row of totals" in result.stderr) == (1, False)


WAR = [["Name", "Troops", "Leader level", "Troop level", "AC", "Weeks trained"], ["Guard", 500, 10, 2, 4, 10]]
LOG = [["Year", "Month", "Force", "Dead"], [1014, 3, "Guard", 100]]
NEXT_YEAR = [1015, 3, "Guard", 50]


@pytest.mark.parametrize(
    ("title", "rows", "strength"),
    [
        ("Log (2)", LOG, 400),
        ("Log backup", [*LOG, NEXT_YEAR], 400),
        ("Old log", [LOG[0], [1014, 3, "Guard", 90]], 400),
        ("Example log", [LOG[0], NEXT_YEAR], 400),
        ("Log 1015", [LOG[0], NEXT_YEAR], 350),
    ],
)
def test_a_copy_of_the_log_does_not_count_twice(title, rows, strength):
    assert rated(saved({"Army": WAR, "Log": LOG, title: rows}))[0]["strength_today"] == strength


def test_a_log_with_corrected_figures_under_any_other_title_is_asked_about():
    path = saved({"Army": WAR, "Log": LOG, "Bo's log": [LOG[0], [1014, 3, "Guard", 90]]})
    assert "repeats rows of" in run("recalc", path).stderr


def test_a_figure_on_a_row_of_ones_own_is_kept_under_our_results():
    run("recalc", path := saved({"Army": [MYMICS, GUARD]}), "--in-place")
    book = openpyxl.load_workbook(path)
    at = [cell.value for cell in book.active[1]].index("BR") + 1
    book.active["A3"] = "Treasury"
    book.active.cell(3, at).value = 12000
    book.save(path)
    run("recalc", path, "--in-place")
    assert openpyxl.load_workbook(path).active.cell(3, at).value == 12000


def test_two_logs_of_one_month_both_count_if_their_events_differ():
    recruits = [["Year", "Month", "Force", "Recruits"], [1014, 3, "Guard", 30]]
    assert rated(saved({"Army": WAR, "Losses log": LOG, "Log": recruits}))[0]["strength_today"] == 430


def test_contingents_may_be_on_a_sheet_titled_equipment():
    parts = [["Force", "Count", "Level", "Armour"], [GUARD[0], 300, 1, "chain"]]
    assert "Passed over" not in run("recalc", saved({"Army": [MYMICS, GUARD], "Equipment": parts})).stderr


def test_a_copy_that_has_grown_apart_must_be_settled():
    path = saved({"Army": WAR, "Log": LOG, "Log (2)": [*LOG, NEXT_YEAR]})
    assert '--sheet "Log" or --sheet "Log (2)"' in run("recalc", path).stderr
    assert rated(path, "--sheet", "Log (2)")[0]["strength_today"] == 350
    parts = [["Force", "Name", "Count", "Level"], [GUARD[0], "Foot", 300, 1]]
    path = saved({"Army": [MYMICS, GUARD], "Contingents": parts, "Contingents (2)": parts}, "b.xlsx")
    assert '--sheet "Contingents" or --sheet "Contingents (2)"' in run("recalc", path).stderr


def test_a_war_is_not_rated_beside_a_file_that_could_not_be_read():
    forces, events = saved({"Army": WAR}, "forces.csv"), saved({"Log": LOG}, "events.csv")
    assert run("recalc", forces, events, "--in-place").exit_code == 0
    before = forces.read_bytes()
    events.write_bytes(b"\0\1\2")
    assert "may hold a log" in run("recalc", forces, events, "--in-place").stderr
    assert forces.read_bytes() == before


@pytest.mark.parametrize(("title", "is_read"), [("Ships", False), ("Contingents", True)])
def test_naming_the_roster_leaves_out_a_side_sheet_but_not_its_contingents(title, is_read):
    path = saved({"Army": [MYMICS, GUARD], title: [["Force", "Count", "Level"], [GUARD[0], 4, 1]]})
    assert (f'Passed over: "{title}"' not in run("recalc", path, "--sheet", "Army").stderr) == is_read


def test_a_side_sheet_that_could_be_contingents_is_asked_about():
    path = saved({"Army": [MYMICS, GUARD], "Ships": [["Force", "Count", "Level"], [GUARD[0], 4, 1]]})
    asked = run("recalc", path)
    assert (asked.exit_code, 'and also --sheet "Ships"' in asked.stderr) == (2, True)
    assert 'read from "Army", "Ships"' in run("recalc", path, "--sheet", "Army", "--sheet", "Ships").stderr


def test_a_sheet_with_the_troops_kit_counts_under_any_title():
    parts = [["Force", "Name", "Count", "Level", "Armour"], [GUARD[0], "Foot", 300, 1, "chain"]]
    path = saved({"Army": [MYMICS, GUARD], "Breakdown": parts})
    assert "Passed over" not in run("recalc", path, "--sheet", "Army").stderr


def test_a_log_may_count_kia_and_wia():
    log = [["Year", "Month", "Force", "KIA", "WIA"], [1014, 3, "Guard", 100, 50]]
    assert rated(saved({"Army": WAR, "Log": log}))[0]["strength_today"] == 350


def test_a_year_that_is_cut_short_is_a_problem():
    result = run("recalc", saved({"Army": WAR, "Log": [*LOG, [14, 4, "Guard", 10]]}))
    assert (result.exit_code, "Type each year in full" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("heading", "ac", "is_rated"), [("To hit", 5, False), ("To hit", 22, True), ("Attack bonus", 5, True)]
)
def test_a_high_roll_to_hit_beside_a_low_ac_may_be_a_thac0(heading, ac, is_rated):
    rows = [["Name", "Count", "AC", "HP", heading, "Damage"], ["Ash", 60, ac, 6, 19, "1d8"]]
    assert (rated(saved({"Army": rows}, "a.csv"))[0]["round_damage"] == 4) == is_rated


def test_a_curly_apostrophe_names_the_same_force():
    parts = [["Force", "Count", "Level"], ["Duke’s Own", 300, 1]]
    assert (
        run("recalc", saved({"Army": [MYMICS, ["Duke's Own", *GUARD[1:]]], "Contingents": parts})).exit_code
        == 0
    )


def test_a_result_in_the_dms_own_notation_is_pointed_out():
    path = saved({"Army": [["Name", "Count", "Ratio"], ["Ogres", 12, "2:1"]]}, "a.csv")
    assert "head it ratio_override" in run("recalc", path).stderr


def test_a_unit_with_its_own_figures_borrows_nothing_from_a_namesake():
    headings = ["Name", "Monster", "AC", "HP", "Hit dice", "Attack bonus", "Damage"]
    rows = [
        ["Veterans", "", 18, 30, 4, 5, "1d8+3"],
        ["Knights", "", 18, 30, "", 5, "1d8+3"],
        ["Old hands", "Knight", 18, 30, 4, 5, "1d8+3"],
    ]
    found = rated(saved({"Army": [headings, *rows]}, "a.csv"))
    assert [(row["round_damage"], row["from_bestiary"]) for row in found] == [
        (7, None),
        (7, None),
        (14, "Knight"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_in_place_every_character_of_the_dms_cells_stays(encoding, ending):
    lines = [
        "Name,Count,Notes",
        '"Guards",200,+1 swords',
        'Orcs, 100 ,"- ""réserve"", 2\nlines"',
        "Total,=SUM(B2:B3),",
    ]
    (path := Path("army.csv")).write_bytes(ending.join(lines).encode(encoding))
    result = run("recalc", path, "--in-place")
    assert ("Windows-1252" in result.stderr) == (encoding == "cp1252")
    text = path.read_bytes().decode(encoding).removeprefix("\ufeff")
    assert [f"{line}," in text for line in lines[:3]] == [True] * 3
    assert text.endswith(ending + lines[3])
    assert [row["figures"] for row in rated(path)] == [20, 10]


PARTY = [["Name", "Class", "Level", "AC", "HP"], ["Aric", "Fighter", 5, 18, 44]]
ARMED_PARTY = [["Name", "Level", "AC", "HP", "To hit", "Damage"], ["Aric", 5, 18, 44, 7, "1d8+4"]]
STORES = [["Name", "Qty", "Cost"], ["Rope", 20, 1], ["Mule", 4, 8], ["Riding horse", 12, 75]]


@pytest.mark.parametrize(
    ("sheets", "touched"),
    [
        ({"Party": PARTY, "Army": MONSTERS}, ["Army"]),
        ({"Heroes": ARMED_PARTY, "Sheet2": MONSTERS}, ["Sheet2"]),
        ({"Sheet1": STORES, "Sheet2": MONSTERS}, ["Sheet2"]),
        ({"Stables": [MONSTERS[0], ["Mule", 4]], "North": MONSTERS}, ["North"]),
        ({"Places": [["Name", "Size", "Ruler"], ["Ashford", 1200, "Reeve"]], "Ours": [D20, FOOT]}, ["Ours"]),
        ({"Secret": [D20, ["Horse", *FOOT[1:]]], "Army": [D20, FOOT]}, ["Army"]),
        ({"Army": [D20, FOOT], "1013": [D20, FOOT]}, ["Army"]),
        ({"North": MONSTERS, "South": [MONSTERS[0], ["Orcs", 50]]}, ["North", "South"]),
    ],
)
def test_only_the_roster_is_touched_and_every_sheet_is_named(sheets, touched):
    path = saved(sheets, hidden=["Secret"])
    before = stored(path)
    result = run("recalc", path, "--in-place")
    assert result.exit_code == 0
    assert [title for title, rows in stored(path).items() if rows != before[title]] == touched
    assert all(f'"{title}"' in result.stderr for title in sheets)


@pytest.mark.parametrize(
    ("title", "is_read"), [("Stores", False), ("Treasury", False), ("Player troops", True)]
)
def test_a_sheet_with_the_headings_of_contingents_is_judged_by_its_title(title, is_read):
    listed = [["Force", "Count", "Level"], [GUARD[0], 3, 1]]
    told = run("recalc", saved({"Army": [MYMICS, GUARD], title: listed})).stderr
    assert (f'Passed over: "{title}"' not in told) == is_read


def test_sheet_settles_it():
    path = saved({"One": MONSTERS, "Two": [D20, FOOT], "Three": [D20, ["Old", *FOOT[1:]]]}, hidden=["Three"])
    assert '--sheet "One" or --sheet "Two"' in run("recalc", path).stderr
    assert [row["name"] for row in rated(path, "--sheet", "two", "--sheet", "Three")] == ["Foot", "Old"]
    assert 'no sheet "Four"' in run("recalc", path, "--sheet", "Four").stderr
    with pytest.warns(UserWarning, match="Passed over"):
        assert list(xlrules.read_roster(path, sheet="Two")["name"]) == ["Foot"]


@pytest.mark.parametrize(
    "content", [b"\0\1\2", b'force,count\n"Old Guard,900', b"Who,How many\nOld Guard,900", None]
)
@pytest.mark.parametrize("command", [["recalc", "--in-place"], ["cards", "-o", "cards.pdf"], ["explain"]])
def test_forces_are_not_rated_beside_a_file_that_could_not_be_read(content, command):
    forces = saved({"Army": [MYMICS, GUARD]}, "forces.csv")
    if content:
        Path("other.csv").write_bytes(content)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(command[0], forces, "other.csv", *command[1:])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "other.csv" in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_file_that_could_not_be_read_stops_no_game_without_contingents():
    Path("junk.xlsx").write_text("junk")
    assert len(rated(saved({"Army": MONSTERS}), "junk.xlsx")) == 2


def test_a_contingents_sheet_that_cannot_be_read_stops_the_ratings():
    result = run(
        "recalc", saved({"Forces": [MYMICS, GUARD], "Contingents": [["Who", "Many"], ["Old Guard", 9]]})
    )
    assert (result.exit_code, "Contingents: the ratings may depend" in result.stderr) == (2, True)


@pytest.mark.parametrize("resave", [Path, saved_by_libreoffice])
def test_a_live_workbooks_wiring_says_which_column_is_which(resave, tmp_path):
    run("build", EXAMPLES / "mymics-units.csv", "-o", "live.xlsx")
    renamed = [("Tactics", "Cunning"), ("Veterans", "Old hands"), ("Leadership", "Tactics")]
    path = resave(edited("live.xlsx", tmp_path / "renamed.xlsx", [("Forces", -1, *one) for one in renamed]))
    assert [row["br"] for row in rated(path)] == [row["br"] for row in rated("live.xlsx")]


TABLE = "| Name | Leader level | Tactics | Troop level | AC |\n|---|---|---|---|---|\n| Old Guard | 10 | 12 | 2 | 5 |\n"
DIVISION = (
    "Division Name: Marsh Watch\nDivision Commander: Reeve (F11)\n1st Banner: 300 infantry (F1), spear.\n"
)


def test_labelled_lines_above_a_table_do_not_make_a_write_up():
    (path := Path("army.md")).write_text(f"Army name: The North\nCommander: The Duke\n\n{TABLE}")
    assert [row["br"] for row in rated(path)] == [GUARDS_BR]
    assert "read as a table" in run("recalc", path).stderr


def test_as_settles_a_file_that_is_both():
    (path := Path("army.md")).write_text(f"{DIVISION}\n{TABLE}")
    assert "--as table or --as write-up" in run("recalc", path).stderr
    assert [rated(path, "--as", kind)[0]["name"] for kind in ("table", "write-up")] == [
        "Old Guard",
        "Marsh Watch",
    ]
    assert "cannot be read as 5E stat blocks" in run("recalc", path, "--as", "monsters").stderr


def text_file(text, name="army.csv"):
    (path := Path(name)).write_text(text)
    return path


@pytest.mark.parametrize("heading", ["Number of veterans", "No. of cavalry", "# Flying"])
def test_a_head_count_is_not_taken_for_a_share(heading):
    rows = rated(saved({"Army": [[*MYMICS, heading], [*GUARD, 50], [*GUARD, "0%"]]}, "a.csv"))
    assert [row["br"] for row in rows] == [None, GUARDS_BR]
    assert "a head count" in rows[0]["problem"]


@pytest.mark.parametrize(
    ("text", "damage", "figures"),
    [
        ("Name,Count,Attacks\nGuards,200,+3", 4, 20),
        ("Name,Count,Attacks\nGuards,200,3", 12, 20),
        ("Unit,No.\nGuards,200", 4, 20),
        ("#,Unit\n1,Guards\n2,Orcs", 4, 1),
        ("Name,Count,Damage,Damage bonus\nGuards,200,1d10,+3", 8, 20),
        ("Name,Count,Damage,Damage bonus\nGuards,200,1d10+3,+3", None, None),
        ("Name,Count,Damage bonus\nGuards,200,+3", None, None),
    ],
)
def test_what_stands_under_a_heading_settles_it(text, damage, figures):
    row = rated(text_file(text))[0]
    assert (row["round_damage"], row["figures"]) == (damage, figures)


def test_a_result_that_was_moved_among_the_fields_does_not_become_one():
    headings = [*D20[:7], "damage_bonus", "Speed", "blocks", "unit_hp", "move_cm"]
    (row,) = rated(saved({"Army": [headings, [*FOOT[:7], 4, 20, 4, 40, 10]]}, "a.csv"))
    assert "soldier_damage_bonus" not in row


def test_d20_averages_are_rounded_to_the_nearest():
    fractions = saved({"Army": [D20, ["Foot", 200, 15, 10, 15.5, 4.4, "1d8", 20]]}, "a.csv")
    odds = [
        xlrules.battle("Foot", "150 Foot", roster=path) for path in (fractions, saved({"Army": [D20, FOOT]}))
    ]
    assert odds[0].a_wins == odds[1].a_wins


def test_each_markdown_table_has_its_own_headings():
    tables = {
        "Ours": "| **Name** | Count | AC | HP |\n|--|--|--|--|\n| **Guards** | 100 | 16 | 11 |",
        "Stables": "| Animal | Stalls |\n|--|--|\n| Mules | 12 |",
        "Theirs": "| Name | Count | HP | AC |\n|--|--|--|--|\n| [[Orcs]] | `50` | 30 | 12 |",
    }
    path = text_file("\n\n".join(f"## {title}\n\n{table}" for title, table in tables.items()), "a.md")
    assert [(row["name"], row["ac"], row["hp"]) for row in rated(path)] == [
        ("Guards", 16, 11),
        ("Orcs", 12, 30),
    ]


def test_a_figure_under_our_results_in_another_table_is_left_alone():
    run("recalc", path := saved({"Army": MONSTERS}), "--in-place")
    book = openpyxl.load_workbook(path)
    for cell, value in {"A6": "Town", "B6": "Gold", "A7": "Kelvin", "B7": 40, "D7": 12, "B2": 100}.items():
        book["Army"][cell] = value
    book.save(path)
    assert "as another table" in run("recalc", path, "--in-place").stderr
    assert openpyxl.load_workbook(path)["Army"]["D7"].value == 12


def test_a_row_called_sigma_is_a_total():
    path = saved({"Army": [*MONSTERS, ["Σ", 210]]})
    assert "row 4: skipped, as a row of totals" in run("recalc", path).stderr


@pytest.mark.parametrize("headings", ["Animal,Stalls", "Name,Qty"])
def test_another_table_below_the_roster_is_left_alone(headings):
    path = text_file(f"Name,Count\nGuards,200\n\n{headings}\nMule,12\n")
    assert "as another table" in run("recalc", path, "--in-place").stderr
    assert path.read_text().endswith(f"\n\n{headings}\nMule,12\n")


def test_a_note_with_no_heading_keeps_its_place():
    path = saved({"Army": [MYMICS, [*GUARD, "my note"], GUARD]}, "a.csv")
    assert run("recalc", path, "--in-place").exit_code == 0
    headings, noted, _ = rows_of(path)
    assert (headings[5], noted[5], noted[headings.index("br")]) == ("", "my note", str(GUARDS_BR))
    assert "unchanged" in run("recalc", path, "--in-place").stderr


@each_kind
def test_a_deleted_units_results_go_too(name):
    path = saved({"Army": [D20, FOOT, FOOT]}, name)
    run("recalc", path, "--in-place")
    headings, first, second = rows_of(path)
    run(
        "recalc", saved({"Army": [headings, [""] * len(D20) + first[len(D20) :], second]}, name), "--in-place"
    )
    assert set(rows_of(path)[1]) <= {"", "None"}


def test_a_figure_typed_over_a_live_formula_gets_a_notice(tmp_path):
    run("build", saved({"Army": [MYMICS, GUARD]}), "-o", "live.xlsx")
    assert run("recalc", "live.xlsx").stderr == ""
    path = edited("live.xlsx", tmp_path / "over.xlsx", [("Forces", 0, "BR", 150)])
    assert "type it under br_override" in run("recalc", path).stderr


def test_a_figure_may_have_its_own_unit_after_it():
    typed = [
        [*MYMICS, "Months trained"],
        ["A", "10 (Fighter)", 12, 2, 5, "6 months"],
        [*GUARD, 6],
        [*GUARD, "6 weeks"],
    ]
    # A quarter of the 24 points for training, as it has no earlier months.
    assert [row["br"] for row in rated(saved({"Army": typed}, "a.csv"))] == [
        GUARDS_BR + 6,
        GUARDS_BR + 6,
        None,
    ]
