"""Merged cells, grouped headings, units in formats, and a DM's own tables below the roster."""

import pytest
from openpyxl import Workbook, load_workbook

from tests.oracles import each_oracle, edited, table_on
from tests.rosters.test_doubts import D20, FORCE
from tests.support import rated, results, run
from xlrules import read_roster
from xlrules.sheets.army import army_workbook

FOOT = D20 | {"ac": 15}


def saved(path, *sheets, merge=(), formats=()):
    """Merges and formats are on the last sheet."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in zip(("Army", "Log"), sheets, strict=False):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
    for area in merge:
        sheet.merge_cells(area)
    for cell, code in dict(formats).items():
        sheet[cell].number_format = code
    book.save(path := path / "army.xlsx")
    return path


def test_losses_merged_over_two_rows_do_not_count_twice(tmp_path):
    log = [
        ["Year", "Month", "Force", "Dead", "Foe"],
        [1014, 3, "Legion", 100, "Orcs"],
        [None] * 4 + ["Goblins"],
    ]
    path = saved(tmp_path, [FORCE, FORCE.values()], log, merge=[f"{one}2:{one}3" for one in "ABCD"])
    told = run("recalc", path, "--system", "mymics")
    assert (told.exit_code, "D3: Dead: It is merged with the cell above" in told.stderr) == (1, True)


def test_a_word_over_the_headings_says_whose_figures_they_are(tmp_path):
    groups = [None, None, "Leader", None, None, "Troops", None]
    headings = ["Name", "Size", "Level", "Tactics", "AC", "Level", "AC"]
    path = saved(tmp_path, [groups, headings, ["Legion", 500, 10, 12, 2, 1, 5]], merge=["C1:E1", "F1:G1"])
    with pytest.warns(UserWarning):
        (force,) = read_roster(path, system="mymics").to_dict("records")
    assert [force[name] for name in ("leader_level", "tactics", "troop_level", "ac")] == [10, 12, 1, 5]


@pytest.mark.parametrize(("code", "is_rated"), [('0 "squares"', False), ('0" m"', False), ('0 "ft"', True)])
def test_a_speed_that_is_shown_in_other_units_is_in_doubt(tmp_path, code, is_rated):
    path = saved(tmp_path, [FOOT, FOOT.values()], formats={"G2": code})
    assert ("other units" not in run("recalc", path, "--system", "d20").stderr) == is_rated


@pytest.mark.parametrize("rows", ["{},Move (in)\n{},6", "{},Speed\n,,,,,,,(squares)\n{},6"])
def test_a_speed_that_is_headed_in_other_units_is_in_doubt(tmp_path, rows):
    unit = {name: str(cell) for name, cell in FOOT.items() if name != "speed"}
    (path := tmp_path / "army.csv").write_text(rows.format(",".join(unit), ",".join(unit.values())))
    assert "other units" in run("recalc", path, "--system", "d20").stderr


@pytest.mark.parametrize(
    ("own", "strength"), [({"Casualties": 120}, 880), ({"Casualties": 200}, None), ({"Deserters": 5}, None)]
)
def test_a_logs_other_losses_must_be_its_dead_and_wounded(own, strength):
    log = [{"year": 1000, "month": 1, "force": "Legion", "dead": 100, "wounded": 20} | own]
    assert results(rated("mymics", [FORCE], log=log))[0]["strength_today"] == strength


@pytest.mark.parametrize("top", [3, 6])
@pytest.mark.parametrize("loot", [[["Loot", "Gold", "Gems", "Cups"], ["Keep", 500, 3, 4]], [[6, 55, 6, 9]]])
def test_a_table_of_ones_own_below_our_results_is_kept(tmp_path, top, loot):
    run("recalc", path := saved(tmp_path, [FOOT, FOOT.values()]), "--in-place", "--system", "d20")
    book = load_workbook(path)
    for row, cells in enumerate(loot, top):
        for column, cell in enumerate(cells, len(FOOT) + 1):
            book.active.cell(row, column, cell)
    book.save(path)
    run("recalc", path, "--in-place", "--system", "d20")
    assert [list(row[len(FOOT) :][:4]) for row in load_workbook(path).active.values][top - 1 :] == loot


def test_two_ditto_marks_do_not_swallow_a_row(tmp_path):
    (path := tmp_path / "army.csv").write_text('Name,Count,Notes\nOrcs,5,"\nWolves,6,"\n')
    assert "line 2: a cell has only a ditto mark" in run("recalc", path).stderr
    path.write_text('Name,Count,Notes\nOrcs,5,"Fierce,\n"\nWolves,6,"\nGrey"\n')
    assert run("recalc", path).exit_code == 0


@pytest.mark.parametrize("system", ["mymics", "war-machine"])
@pytest.mark.parametrize(("troops", "status"), [(0, 2), (None, 0)])
def test_a_force_of_nobody_cannot_fight_but_one_with_no_head_count_can(tmp_path, system, troops, status):
    levy = FORCE | {"name": "Levy", "troops": troops}
    path = saved(tmp_path, [FORCE, FORCE.values(), levy.values()])
    assert run("battle", "Legion", "Levy", "--roster", path, "--system", system).exit_code == status


@each_oracle
@pytest.mark.parametrize(
    ("system", "row", "sheet", "slips"),
    [
        ("war-machine", FORCE, "Forces", {"Troop level": True, "AC": False, "Troops": "1.000"}),
        ("battlesystem", {"name": "Orcs", "count": 5}, "Units", {"AC": "+2", "HP": "+5", "Count": "1.000"}),
    ],
)
def test_a_live_sheet_refuses_the_figures_that_the_commands_do(tmp_path, oracle, system, row, sheet, slips):
    (live := tmp_path / "live.xlsx").write_bytes(army_workbook(rated(system, [row] * len(slips))))
    typed = edited(
        live, tmp_path / "typed.xlsx", [(sheet, at, *slip) for at, slip in enumerate(slips.items())]
    )
    problems = [one["Problem"].partition(":")[0] for one in table_on(oracle(typed), sheet)]
    assert problems[: len(slips)] == [f"Fix {heading}" for heading in slips]
    assert all(f"{heading}: " in run("recalc", typed).stderr for heading in slips)


def test_a_log_row_does_not_push_down_the_cells_that_a_csvs_formulas_read(tmp_path):
    forces = saved(tmp_path, [FORCE, FORCE.values()])
    before = "Year,Month,Force,Dead,Gold\n1014,3,Legion,10,5\nTotal,,,,=SUM(E2:E2)\n,,,,=E3*2\n"
    (log := tmp_path / "log.csv").write_text(before)
    told = run("log", forces, log, "Legion", "--month", 5, "--dead", 20, "--system", "mymics")
    assert (log.read_text(), "row 5" in told.stderr) == (f"{before}1014,5,Legion,20,\n", True)
    assert "970" in run("recalc", forces, log, "--system", "mymics").stdout


def test_a_second_row_of_headings_under_another_name_is_not_read_past(tmp_path):
    second = ["Enemy", "troops", "leader_level", "ac", "troop_level"]
    path = saved(tmp_path, [FORCE, FORCE.values(), second, ["Horde", 500, 4, 7, 1]])
    assert "starts a table with other headings" in run("recalc", path, "--system", "mymics").stderr
