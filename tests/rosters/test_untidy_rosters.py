"""Neighbouring tables, rows of statistics and everyday spellings leave a rating as it would be without them."""

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.worksheet.table import Table

import xlrules
from tests.support import rated, results, run

FORCE = {"name": "Oak", "troops": 400, "leader_level": 10, "troop_level": 1, "ac": 5}
UNIT = {"name": "Pikes", "count": 40, "ac": 15, "hp": 11, "hit_dice": 2, "attack_bonus": 4, "damage": "1d8+2"}
TALON = {"name": "Talon", "troops": 300, "dexterity": 3, "melee": 2}


@pytest.mark.parametrize(
    ("ranges", "gap"), [(["A1:E2", "G1:H2"], [None]), (["G1:H2"], [None]), (["A1:E2", "F1:G2"], [])]
)
def test_an_excel_table_beside_the_roster_is_neither_read_nor_stretched(tmp_path, ranges, gap):
    book, path = Workbook(), tmp_path / "army.xlsx"
    book.active.append([*FORCE, *gap, "Town", "Cavalry"])
    book.active.append([*FORCE.values(), *gap, "Ash", "50%"])
    for number, cells in enumerate(ranges):
        book.active.add_table(Table(displayName=f"List_{number}", ref=cells))
    book.save(path)
    for _ in range(2):
        assert "skipped, as another table" in run("recalc", path, "--in-place", "--system", "mymics").output
    sheet = load_workbook(path).active
    assert [table.ref for table in sheet.tables.values()] == ranges
    # 5 for the leader, 2 for the troops and 10 for their equipment.
    assert [below for heading, below in sheet.iter_cols(values_only=True) if heading == "BR"] == [17]


def test_a_plain_column_of_names_is_one_list_with_the_table_that_it_touches(tmp_path):
    book, path = Workbook(), tmp_path / "army.xlsx"
    book.active.append(list(FORCE))
    book.active.append(list(FORCE.values()))
    book.active.add_table(Table(displayName="Figures", ref="B1:E2"))
    book.save(path)
    assert list(xlrules.read_roster(path, system="mymics")["name"]) == ["Oak"]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        *(
            (name, 1)
            for name in ("Totals / averages", "Total/Avg", "Totals and averages", "Weighted average")
        ),
        *((name, 1) for name in ("Mean", "Total for the North", "Sum of above")),
        *((name, 2) for name in ("Total Eclipse Guard", "Mean Machine", "Max", "Sum of All Fears")),
    ],
)
@pytest.mark.filterwarnings("ignore:.*a row of totals")
def test_a_row_of_statistics_is_no_force(tmp_path, name, rows):
    path = tmp_path / "army.csv"
    path.write_text(f"{','.join(FORCE)}\nOak,400,10,1,5\n{name},400,10,1,5\n")
    assert len(xlrules.read_roster(path, system="mymics")) == rows


@pytest.mark.parametrize(
    ("system", "row", "result", "expected"),
    [
        ("mymics", FORCE | {"Leader tactics": 12, "Leader's leadership": 12}, "leadership_factor", 11),
        ("mymics", FORCE | {"troop_level": "F2"}, "experience_factor", 4),
        ("mymics", FORCE | {"leader_level": "Fighter 10"}, "leadership_factor", 5),
        ("mymics", FORCE | {"second_weapon": "Yes."}, "equipment_factor", 15),
        ("mymics", FORCE | {"veterans": "half"}, "experience_factor", 12),
        *(("battlesystem", UNIT | {"attacks": two}, "round_damage", 12) for two in ("two", "2x", "2/round")),
        ("battlesystem", UNIT | {"Atks/Rnd": 2}, "round_damage", 12),
        ("battlesystem", UNIT | {"count": "x40"}, "figures", 4),
        ("mail-and-steel", TALON | {"melee": "●●○○○"}, "parry_bonus", 3),
        ("mail-and-steel", TALON | {"order": "Skirmishing"}, "move_multiplier", 1.5),
    ],
)
def test_everyday_spellings(system, row, result, expected):
    assert results(rated(system, [row]))[0][result] == expected


def test_years_on_duty_are_not_taken_for_no_duty():
    [force] = results(rated("mymics", [FORCE | {"Years on duty": 1}]))
    assert force["br"] is None and "Months on duty" in force["problem"]


def test_kit_under_the_wrong_heading_is_pointed_to_the_right_one():
    bows = {"force": "Oak", "role": "infantry", "count": 100, "level": 1, "weapon": "longbows"}
    assert any('Put it under "Missile"' in str(one) for one in rated("mymics", [FORCE], [bows]).problems)
