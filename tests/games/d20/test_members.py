"""A unit averaged from its members has the figures of the same unit typed out, wherever it is used."""

import json

import openpyxl
import pytest

from tests.support import run
from xlrules import udfs
from xlrules.games import load_system
from xlrules.games.d20.rules import units
from xlrules.rosters.options import Options
from xlrules.rosters.reading import read_roster

FIGURES = "troops,hp,hit_die,ac,attack_bonus,damage,extra_damage,initiative,speed,range"
ORCS = "Orcs,100,5,8,13,4,2d4,,0,30,"
MIXED = [
    "Mixed,Spears,90,6,8,13,1,1d6,,0,30,",
    "Elves,Bows,60,4,6,12,2,1d8,,2,30,100",
    "Mixed,Knights,30,22,10,19,7,1d8+4,,2,20,",
]
# Each of these is three parts spears to one part knights. Damage averages 4.75, for which 1d6+1 is the nearest.
TYPED = "Mixed,120,10,9,15,3,1d6+1,,1,27,"


def write(folder, rows, members):
    paths = folder / "units.csv", folder / "members.csv"
    paths[0].write_text("\n".join([f"name,{FIGURES}", *rows]))
    paths[1].write_text("\n".join([f"in_unit,name,{FIGURES}", *members]))
    return paths


def read(*paths):
    return read_roster(paths, Options(load_system("d20")))


def figures(roster, row):
    steps = [
        units.troops,
        units.hp,
        units.hit_die,
        units.ac,
        units.attack_bonus,
        units.damage,
        units.initiative,
    ]
    return [roster.values.column(one)[row] for one in (*steps, units.speed, units.unit_hp, units.move_cm)]


def test_blanks_are_the_members_averages_and_a_typed_figure_wins(tmp_path):
    roster = read(*write(tmp_path, [ORCS, "Mixed,,,,,,,,,,", "Elves,200,,,16,0,,,0,,"], MIXED))
    assert not roster.problems
    assert figures(roster, 1) == [120, 10, 9, 15, 3, "1d6+1", 1, 27, 23, 13]
    assert figures(roster, 2) == [200, 4, 6, 16, 0, "1d8", 0, 30, 19, 15]


@pytest.mark.parametrize(
    ("first", "second", "average"),
    [
        ("2d4+2", "2d4+2", "2d4+2"),
        ("1d6", "1d10", "1d8"),
        ("1d6", "1d8", "1d8"),
        ("1d4-1", "1d4-2", "1d4-1"),
        ("1d8", "3d8+2", "2d8+1"),
        ("1d8+1d6", "1d8+1d6", "2d8-1"),
        ("2", "4", "3"),
    ],
)
def test_the_average_weapon_has_real_dice(tmp_path, first, second, average):
    members = [f"Mixed,,10,5,8,13,1,{dice},,0,30," for dice in (first, second)]
    assert read(*write(tmp_path, ["Mixed,,,,,,,,,,"], members)).values.column(units.damage)[0] == average


@pytest.mark.parametrize(
    ("others", "ability", "range_cm"), [(49, "2d6", 30), (50, "2d6", 30), (51, "", None)]
)
def test_half_the_members_are_enough_for_a_range_or_an_ability(tmp_path, others, ability, range_cm):
    members = ["Mixed,,50,5,6,13,1,1d6,2d6,0,30,60", f"Mixed,,{others},5,6,13,1,1d6,,0,30,"]
    roster = read(*write(tmp_path, ["Mixed,,,,,,,,,,"], members))
    assert roster.values.column(units.extra_damage)[0] == ability
    assert roster.results(units.range_cm) == [range_cm]


@pytest.mark.parametrize("faulty", ["Mixed,,5,lots,8,13,1,1d6,,0,30,", "Mixde,,5,5,8,13,1,1d6,,0,30,"])
def test_a_faulty_or_stray_member_withholds_its_units_results(tmp_path, faulty):
    roster = read(*write(tmp_path, [ORCS, "Mixed,,,,,,,,,,"], [MIXED[0], faulty]))
    assert roster.results(units.unit_hp) == [17, None]


def test_a_blank_without_members_is_asked_for(tmp_path):
    (problem,) = read(write(tmp_path, ["Orcs,100,5,8,,4,2d4,,0,30,"], [])[0]).problems
    assert "AC is needed" in str(problem)


@pytest.mark.parametrize("side", ["Mixed", "200 Mixed", "Elves, Mixed"])
def test_a_battle_from_csv_or_workbook_is_that_of_the_typed_unit(tmp_path, side):
    def odds(*paths):
        rosters = [word for path in paths for word in ("--roster", path)]
        result = run("battle", side, "Orcs", *rosters, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    expected = odds(write(tmp_path, [ORCS, "Elves,60,4,6,12,2,1d8,,2,30,100", TYPED], [])[0])
    paths = write(tmp_path, [ORCS, "Elves,,,,,,,,,,", "Mixed,,,,,,,,,,"], MIXED)
    assert odds(*paths) == expected
    if side == "Mixed":
        assert run("build", *paths, "-o", tmp_path / "army.xlsx").exit_code == 0
        assert odds(tmp_path / "army.xlsx") == expected


def test_a_battles_workbook_keeps_the_members_of_a_unit_at_another_strength(tmp_path):
    units_file, members_file = write(tmp_path, [ORCS, "Mixed,,,,,,,,,,"], MIXED[::2])
    rosters = "--roster", units_file, "--roster", members_file
    assert run("battle", "200 Mixed", "Orcs", *rosters, "-o", tmp_path / "fight.xlsx").exit_code == 0
    assert read(tmp_path / "fight.xlsx").results(units.unit_hp) == [32, 17]


def test_a_sheet_of_the_partys_members_is_no_obstacle(tmp_path):
    book = openpyxl.Workbook()
    for row in (f"name,{FIGURES}", ORCS):
        book.active.append(row.split(","))
    book.create_sheet("Members").append(["Player", "Phone"])
    book.save(tmp_path / "own.xlsx")
    assert read(tmp_path / "own.xlsx").results(units.unit_hp) == [17]


def test_cell_functions_take_members_last():
    roster = [["name", *FIGURES.split(",")], ORCS.split(","), ["Mixed", *[None] * 10]]
    members = [["in_unit", "name", *FIGURES.split(",")], *(row.split(",") for row in MIXED[::2])]
    assert udfs.D20_RATE(roster[:1], roster[1:], members=members)[2][:3] == [2, 23, 2]
    typed = udfs.D20_AVERAGE_DAMAGE("Mixed", "Orcs", [*roster[:2], TYPED.split(",")])
    assert udfs.D20_AVERAGE_DAMAGE("Mixed", "Orcs", roster, members=members) == typed
