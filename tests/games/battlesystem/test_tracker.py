import random

import pytest

from tests.games.pages_support import page_tables
from tests.oracles import differences, each_oracle, edited, iron
from tests.support import rated
from xlrules.games.battlesystem.odds.hit_tables import hit_table
from xlrules.games.battlesystem.pages import tracker
from xlrules.games.battlesystem.pages.tracker import blows, standings
from xlrules.games.battlesystem.pages.tracker.entries import setup, table
from xlrules.rosters.parse.entries import check_entries, with_checked
from xlrules.rosters.sides import read_unit
from xlrules.sheets.army import army_workbook

COUNTS = {"Guards": 200, "Hill Giants": 12, "Trolls": 6, "Cultists": 24}
ROSTER = rated("battlesystem", [{"name": name, "count": count} for name, count in COUNTS.items()])


def entries(method, rows, break_point=None):
    typed = {field: [row.get(field.name) for row in rows] for field in table.fields}
    return {
        tracker.method.typed: [method],
        tracker.break_point: [break_point],
    } | typed


def played(method, *rows, break_point=None):
    typed = entries(method, rows, break_point)
    checked = [check_entries(one, {field: typed[field] for field in one.fields}) for one in (setup, table)]
    values = with_checked(ROSTER.values, *checked)
    return lambda column: values.column(column).tolist()[
        : len(COUNTS) if column.table is standings.status else None
    ]


def attack(attacker, target, roll, **more):
    return {"attacker": attacker, "target": target, "roll": roll, **more}


def kills(attacker, target, method, roll):
    rows = hit_table(read_unit(attacker, ROSTER), read_unit(target, ROSTER), method).records
    return next(row["kills"] for row in rows if row["roll"] == roll)


@pytest.mark.parametrize(("method", "roll"), [("3d6", 12), ("crt", 4)])
def test_blows_land_in_turn_or_with_the_same_round_at_once(method, roll):
    for round_number in (None, 1):
        shown = played(
            method,
            attack("Hill Giants", "Guards", roll, round=round_number),
            attack("Guards", "Hill Giants", roll, round=round_number),
        )
        first = kills("Hill Giants", "Guards", method, roll)
        guards = 200 if round_number else 200 - first
        second = kills(f"{guards} Guards", "Hill Giants", method, roll)
        assert shown(blows.killed) == [first, second]
        assert shown(standings.left) == [200 - first, 12 - second, 6, 24]
    assert second != kills(f"{200 - first} Guards", "Hill Giants", method, roll)


def test_a_unit_destroyed_this_round_still_strikes_but_not_the_next():
    shown = played(
        "3d6",
        attack("Guards", "Cultists", 18, round=1),
        attack("Cultists", "Guards", 13, round=1),
        attack("Cultists", "Guards", 13, round=2),
    )
    assert shown(blows.killed)[:2] == [24, 4]
    assert "attacker is down, destroyed" in shown(table.problem)[2]
    assert shown(standings.state) == ["Fighting", "Fighting", "Fighting", "Destroyed"]


def test_damage_adds_up_in_the_pool_and_two_wounds_kill():
    flat = {"action": "flat damage", "target": "Hill Giants", "amount": 60}
    assert played("3d6", flat, flat)(blows.killed) == [0, 1]
    assert played("CRT", flat, flat, flat | {"amount": 52})(blows.killed) == [0, 2, 0]


def test_a_fireball_wastes_its_excess_and_catches_only_those_there():
    fireball = {"action": "area damage", "target": "Cultists", "amount": 13, "creatures": 10, "saved": 3}
    shown = played("3d6", fireball, fireball | {"creatures": 20, "saved": 20}, break_point=0.4)
    # The three who save have 3 of their 9 hp left, and the next 6 damage kills them alone.
    assert shown(blows.killed) == [7, 3]
    assert shown(standings.state)[3] == "Broken"


def test_a_frontage_and_another_routine():
    shown = played("3d6", attack("Hill Giants", "Guards", 9, creatures=5, attacks_as="hill giant with rock"))
    assert shown(blows.killed) == [kills("5 Hill Giants with rock", "Guards", "3d6", 9)] == [5]


BAD_ROWS = [
    attack("Nobody", "Guards", 10),
    attack("Guards", "Guards", 10),
    attack(None, "Guards", 10),
    attack("Trolls", None, 10),
    attack("Trolls", "Guards", "ten"),
    attack("Trolls", "Guards", 19),
    attack("Trolls", "Guards", 10, amount=5),
    attack("Trolls", "Guards", 10, d20=5),
    attack("Trolls", "Guards", None, spell="wish"),
    attack("Trolls", "Guards", None, spell="fire bolt", d20=20, amount=5),
    {"action": "lasting change", "target": "Trolls", "ac_change": 9, "amount": 1},
    {"action": "morale check", "target": "Guards", "roll": 5},
    attack("Trolls", "Guards", 10, round="first"),
    attack("Trolls", "Guards", 10, attacks_as="Troll with lance"),
    {"action": "area damage", "target": "Guards", "amount": 30, "creatures": 2, "saved": 3},
    {"action": "flat damage", "target": "Guards", "amount": 30, "creatures": 2},
    attack("Trolls", "Guards", 10, creatures=COUNTS["Trolls"] + 1),
    {"action": "area damage", "target": "Guards", "amount": 30, "creatures": COUNTS["Guards"] + 1},
]


@pytest.mark.parametrize(("method", "wrong_dice"), [("3d6", 2), ("CRT", 13)])
def test_a_row_with_a_problem_or_no_roll_changes_nothing(method, wrong_dice):
    first, last = attack("Trolls", "Guards", 8), attack("Guards", "Trolls", 9)
    bad = [*BAD_ROWS, attack("Trolls", "Guards", wrong_dice)]
    shown = played(method, first, *bad, {}, attack("Trolls", "Guards", None), last)
    assert list(map(bool, shown(table.problem))) == [False, *[True] * len(bad), False, False, False]
    assert shown(standings.left) == played(method, first, last)(standings.left)


def random_rows(seed):
    dice, rows = random.Random(seed), []
    for row in range(30):
        attacker, target = dice.sample(list(COUNTS), 2)
        blow = attack(
            attacker, target, dice.randint(3, 12), round=dice.choice([None, row // 4 + 1, row // 4 + 1])
        )
        area = {"action": "Area damage", "target": target, "amount": 28, "creatures": 6, "saved": 4}
        narrow = blow | {"creatures": 8, "attacks_as": "Scout with longbow"}
        other = dice.choice(
            [
                {"action": "healing", "amount": 9},
                {"action": "lasting change", "cover": "half", "bonus": 1},
                {"action": "morale check", "d20": dice.randint(8, 20)},
                {"attacker": attacker, "d20": 15, "amount": 7},
            ]
        )
        rows.append(
            dice.choice([blow, blow, narrow, area, other | {"target": target}, {}, dice.choice(BAD_ROWS)])
        )
    return rows


@each_oracle
@pytest.mark.parametrize("method", ["3d6", "CRT"])
def test_a_spreadsheet_plays_the_same_battle(oracle, method, tmp_path):
    path = tmp_path / "army.xlsx"
    path.write_bytes(army_workbook(ROSTER, entries(method, random_rows(method))))
    # A look-up key made from a missing name is never used.
    assert [cell for cell in differences(path, oracle) if cell[1] != "Tracker: Target key"] == []


def test_typing_and_clearing_a_row_in_the_workbook(tmp_path):
    path = tmp_path / "army.xlsx"
    path.write_bytes(army_workbook(ROSTER, entries("3d6", [attack("Trolls", "Cultists", 18)])))
    names = {
        "tracker__attacker": [None, "Hill Giants"],
        "tracker__target": [None, "Guards"],
        "tracker__roll": [None, 10],
    }
    rows = iron(edited(path, tmp_path / "typed.xlsx", names=names))["Tracker"]
    left = {row[0]: row[2] for row in rows if row[0] in COUNTS}
    assert left == COUNTS | {"Guards": 200 - kills("Hill Giants", "Guards", "3d6", 10)}


def test_the_status_table_follows_the_roster_and_puts_the_fighters_of_a_long_one_first():
    status = page_tables(ROSTER.system)["tracker_status"]

    def watched(size, *rows):
        units = [{"name": f"Unit {number}", "monster": "guard", "count": 9} for number in range(1, size + 1)]
        typed = entries("3d6", rows)
        checked = [
            check_entries(one, {field: typed[field] for field in one.fields}, 1) for one in (setup, table)
        ]
        return list(
            with_checked(rated("battlesystem", units).values, *checked).column(status.columns["unit"])
        )

    assert watched(3, attack("Unit 3", "Unit 2", 10)) == ["Unit 1", "Unit 2", "Unit 3", *[""] * 17]
    assert watched(30, attack("Unit 30", "Unit 12", 10))[:3] == ["Unit 12", "Unit 30", "Unit 1"]
