"""The plan as a table of rules, and its way through files and workbooks."""

import openpyxl
import pytest

from tests.oracles import differences, libreoffice
from tests.support import grid, rated, run
from xlrules.games import load_system
from xlrules.games.battlesystem.rules import plan as rules_5e
from xlrules.model.pages import At, Block, Page
from xlrules.rosters.options import Options
from xlrules.rosters.rating import rate
from xlrules.rosters.reading import read_roster
from xlrules.sheets.army import army_workbook

UNITS = [
    {"name": "Town Guard", "count": 200, "monster": "Guard", "commander": "Cleric"},
    {"name": "Cleric", "count": 1, "monster": "Priest", "wis_save": 7},
    {"name": "Wolf", "count": 9},
    {"name": "Nonsense", "count": 9},
]
ORCS = {"side": "Horde", "unit": "orcs", "count": 300, "arrives": None}
GUARD = {"side": "Town", "unit": "town guards"}


def planned(*rows, log=()):
    grids = [grid(table) for table in (UNITS, rows, log) if table]
    return rate(grids, Options(load_system("battlesystem")))


def figures(roster, step):
    return roster.values.column(step).tolist()


def problems(roster):
    return {one.row: one.message for one in roster.problems if roster.system.is_plan(one.table)}


def test_each_row_has_the_steps_that_a_fight_needs():
    roster = planned(
        ORCS | {"target": "Town Guard", "frontage": 40},
        GUARD | {"cover": "3/4", "morale": "yes", "target": "orc"},
        {"side": "horde", "unit": "wolves", "rank": "rear", "arrives": 3, "cover": "half"},
        {"side": "Town", "unit": "Ogre"},
        log=[{"year": 1, "month": 1, "force": "Town Guard", "dead": 50}],
    )
    plan = roster.system.plan
    assert not problems(roster)
    assert roster.values.of(plan.is_sound).all()
    assert figures(roster, plan.side) == [1, 2, 1, 2]
    assert figures(roster, plan.name) == ["Orc", "Town Guard", "Wolf", "Ogre"]
    assert figures(roster, plan.roster_row) == [0, 1, 3, 0]
    assert [row > 0 for row in figures(roster, plan.monster_row)] == [True, False, False, True]
    assert figures(roster, plan.count) == [300, 150, 9, 1]
    assert figures(roster, plan.is_rear) == [0, 0, 1, 0]
    assert figures(roster, plan.target_row) == [2, 1, 0, 0]
    assert figures(roster, plan.arrives) == [1, 1, 3, 1]
    assert figures(roster, rules_5e.cover) == [0, 5, 2, 0]
    # The guards use their commander's save. The rest have Wisdom 11, 12 and 7.
    assert figures(roster, rules_5e.morale_bonus) == [0, 7, 1, -2]


def test_rows_of_one_unit_are_told_apart():
    roster = planned(
        ORCS | {"target": "orcs"},
        ORCS | {"arrives": 3},
        ORCS | {"called": "Left wing"},
        ORCS | {"side": "Rebels", "target": "left wing"},
    )
    plan = roster.system.plan
    assert figures(roster, plan.name) == ["Orc (Horde)", "Orc (Horde, round 3)", "Left wing", "Orc (Rebels)"]
    assert figures(roster, plan.target_row) == [4, 0, 0, 3]


@pytest.mark.parametrize("first", [{}, {"rank": "rear"}, {"arrives": 2}])
def test_reinforcements_change_no_name_or_target_in_any_order(first):
    early, late, guard = ORCS | first, ORCS | {"arrives": 4}, GUARD | {"target": "orcs"}
    for rows in ([early, late, guard], [late, early, guard]):
        roster = planned(*rows)
        names = figures(roster, roster.system.plan.name)
        assert not problems(roster)
        assert (names[rows.index(early)], names[rows.index(late)]) == ("Orc", "Orc (Horde, round 4)")
        assert figures(roster, roster.system.plan.target_row)[2] == rows.index(early) + 1


def test_a_blank_count_is_the_rosters_before_it_is_one_monster():
    roster = planned(ORCS | {"unit": "wolves", "count": None}, GUARD | {"unit": "trolls"})
    assert figures(roster, roster.system.plan.count) == [9, 1]


@pytest.mark.parametrize(
    ("rows", "row", "says"),
    [
        ([ORCS], 0, "only one side"),
        ([ORCS, GUARD, GUARD | {"side": "Twon"}], 2, "third side"),
        ([ORCS, GUARD | {"unit": "Town Gaurd"}], 1, "neither on Units nor in the bestiary"),
        ([ORCS, GUARD | {"unit": "Nonsense"}], 1, "has a problem on Units"),
        ([ORCS, GUARD, GUARD], 2, "cannot be told"),
        ([ORCS, GUARD | {"target": "Town Guard"}], 1, "not a unit of the other side"),
        ([ORCS, GUARD | {"target": "ogres"}], 1, "not a unit of the other side"),
        ([ORCS, ORCS | {"called": "Wing"}, GUARD | {"target": "orcs"}], 2, "several rows"),
        ([ORCS, GUARD | {"rank": "middle"}], 1, "Rank"),
        ([ORCS, GUARD | {"cover": "full"}], 1, "Cover"),
        ([ORCS, GUARD | {"count": 0}], 1, "Count"),
    ],
)
def test_a_faulty_plan_says_why_and_costs_no_rating(rows, row, says):
    roster = planned(*rows)
    assert says in problems(roster)[row]
    assert not roster.values.of(roster.system.plan.is_sound).any()
    assert roster.results(roster.system.headline) == rated("battlesystem", UNITS).results(
        roster.system.headline
    )


def test_a_roster_with_sides_is_still_a_roster():
    roster = rated("battlesystem", [{"side": "Town", "unit": "Guard", "count": 5, "morale": 7}])
    assert roster.names == ["Guard"]


@pytest.mark.parametrize("headings", ["Side,Unit,Count", "Side,Unit,Count,Target,Target"])
def test_recalc_passes_over_a_plan(tmp_path, headings):
    (tmp_path / "units.csv").write_text("Name,Count\nGuard,10\n")
    (tmp_path / "plan.csv").write_text(f"{headings}\nTown,Guard,5\nHorde,Orcc,4\n")
    book = openpyxl.Workbook()
    for title, file in (("Plan", "plan.csv"), ("Sheet 2", "units.csv")):
        sheet = book.create_sheet(title)
        for line in (tmp_path / file).read_text().splitlines():
            sheet.append(line.split(","))
    book.save(tmp_path / "own.xlsx")
    for files in (["own.xlsx"], ["plan.csv", "units.csv"]):
        done = run("recalc", *(tmp_path / file for file in files), "--format", "csv")
        assert done.exit_code == 0
        assert len(done.stdout.splitlines()) == 2
    assert "only a battle plan" in run("recalc", tmp_path / "plan.csv").stderr


def test_a_workbook_keeps_its_plan_when_it_is_rebuilt(tmp_path):
    (tmp_path / "units.csv").write_text("Name,Count\nGuard,10\n")
    (tmp_path / "plan.csv").write_text("Side,Unit,Count,Cover\nTown,Guard,,half\nHorde,Orcs,4,\n")
    book = tmp_path / "army.xlsx"
    assert run("build", tmp_path / "units.csv", tmp_path / "plan.csv", "-o", book).exit_code == 0
    assert run("build", book, "--in-place").exit_code == 0
    roster = read_roster([book], Options())
    assert figures(roster, roster.system.plan.count) == [10, 4]
    assert figures(roster, rules_5e.cover) == [2, 0]


@pytest.mark.usefixtures("few_spare_rows")
def test_a_sheet_works_out_every_step_as_python_does(tmp_path):
    roster = planned(
        ORCS | {"target": "town guard", "frontage": "lots"},
        ORCS | {"arrives": 3, "target": "wolves", "cover": "half"},
        GUARD | {"morale": "yes", "target": "Orc"},
        {"side": "Town", "unit": "wolves", "rank": "rear", "arrives": "soon"},
        {"side": "Town", "unit": "wolves (2014)", "rank": "rear", "count": 4},
        {"side": "Twon", "unit": "Orcc", "target": "x"},
        {"unit": "Nonsense"},
    )
    plan = roster.system.plan
    steps = [one for one in plan.table.columns.values() if one.role == "step"] + [plan.is_sound]
    page = Page("Steps", "", [20], [Block("", (), [[At(step)] for step in steps])])
    (tmp_path / "army.xlsx").write_bytes(army_workbook(roster, extra_pages=[page]))
    assert not differences(tmp_path / "army.xlsx", libreoffice)


def test_fielding_more_than_there_are_is_noticed():
    roster = planned(ORCS, GUARD | {"count": 150}, GUARD | {"arrives": 2}, GUARD | {"side": "Horde"})
    noticed = [bool(message) for message in figures(roster, roster.system.plan.table.message)]
    assert noticed == [False, True, True, False]
    assert not problems(roster)
