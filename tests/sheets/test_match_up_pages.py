"""Match-ups and trackers, filled in at random, give the same in a spreadsheet program as in Python."""

import random

import pytest

from tests.games.pages_support import entries, page_tables
from tests.oracles import differences, each_oracle, edited, iron
from tests.support import rated
from xlrules.games import load_system
from xlrules.rosters.parse.entries import check_entries, with_checked
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook

pytestmark = pytest.mark.usefixtures("few_spare_rows")

TYPED_ON = {
    "mymics": ["battle", "quick_br"],
    "war-machine": ["battle", "quick_br"],
    "d20": ["match_up", "tracker"],
    "mail-and-steel": ["match_up", "tracker"],
}
ALWAYS = ("force", "unit", "target", "attacker", "roll", "attack_roll", "damage_dice")


def random_row(roster, table, chance):
    row = {}
    for column in table.fields:
        kind = column.kind
        if column.name in ALWAYS or chance.random() < (0.9 if "successes" in column.name else 0.3):
            if column.listing:
                row[column.name] = chance.choice(
                    roster.values.column(column.listing.names).tolist() or [None]
                )
            else:
                row[column.name] = chance.randint(int(max(kind.lowest, -1)), int(min(kind.highest, 7)))
    return row


def random_entries(roster, table, chance):
    """A pair is made sound. A tracker keeps some of its wrong rows, which must change nothing."""

    def sound(rows):
        checked = check_entries(table, entries(table, rows), max(len(rows), 2))
        return with_checked(roster.values, checked).column(table.sound)[: len(rows)]

    rows = []
    while table.room > 2 and len(rows) < 20:
        row = random_row(roster, table, chance)
        if chance.random() < 0.05 or sound([row]).all():
            rows.append(row)
    while not rows or not sound(rows).any() or (table.room == 2 and not sound(rows).all()):
        rows = [random_row(roster, table, chance) for _ in range(table.room)]
    return entries(table, rows)


@each_oracle
@pytest.mark.parametrize("key", TYPED_ON)
def test_typed_pages_give_pythons_values(key, oracle, tmp_path):
    roster, chance = example_roster(load_system(key)), random.Random(key + oracle.__name__)
    tables = page_tables(roster.system)
    typed = {
        column: cells
        for name in TYPED_ON[key]
        for column, cells in random_entries(roster, tables[name], chance).items()
    }
    path = tmp_path / "typed.xlsx"
    path.write_bytes(army_workbook(roster, typed))
    assert differences(path, oracle) == []


def test_typing_two_rolls_fights_a_battle_with_no_python(tmp_path):
    path = tmp_path / "army.xlsx"
    path.write_bytes(army_workbook(example_roster(load_system("war-machine"))))
    typed = {"battle__br": [124, 100], "battle__troops": [200, 200], "battle__roll": [50, 10]}
    lines = {
        row[8]: [row[10], row[13]]
        for row in iron(edited(path, tmp_path / "typed.xlsx", names=typed))["Battle"][:30]
    }
    assert lines["Chance to win"][0] == pytest.approx(0.7128, abs=5e-5)
    assert (lines["Dead"], lines["Location"]) == ([30, 120], ["advances 1", "retreats 3"])


WAR = [
    {"name": name, "troops": troops, "br_override": br, "leader_level": 1, "troop_level": 1, "ac": 9}
    for name, troops, br in (("Guard", 601, 140), ("Levy", 900, 60), ("Orcs*", 350, 70), ("Wolves", 300, 100))
]
ASSAULT = {
    "battle": [
        {"force": "Guard", "roll": 71, "mercy": "yes", "deed_1": "some scouting"},
        {"force": "Orcs*", "roll": 20, "modifier_1": "stronghold"},
    ],
    "battle_pairs": [
        {"force": "Levy", "roll": 10},
        {"force": "Wolves", "roll": 50},
        {"new_round": "yes", "force": "Guard", "roll": 99, "other_points": 5},
        {"force": "Wolves", "roll": 5},
    ],
    "battle_siege": [{"weeks": 6, "food_weeks": 4}],
}


def assault(folder, key, log=()):
    roster = rated(key, WAR, log=log)
    tables = page_tables(roster.system)
    roster.rules = entries(tables["today"], [{"battle_year": 1014, "battle_month": 5}])
    typed = {
        one: cells for name, rows in ASSAULT.items() for one, cells in entries(tables[name], rows).items()
    }
    (path := folder / "assault.xlsx").write_bytes(army_workbook(roster, typed))
    return path


@each_oracle
def test_a_siege_of_two_rounds_after_an_earlier_battle_gives_pythons_values(oracle, tmp_path):
    earlier = {"year": 1014, "month": 1, "force": "Orcs*", "battle": "defeat", "foe": "Levy; Guard"}
    log = [
        earlier | {"note": "Shown mercy"},
        earlier | {"force": "Guard", "battle": "victory", "foe": "orcs*"},
    ]
    assert differences(assault(tmp_path, "war-machine", log), oracle) == []


@pytest.mark.parametrize("key", ["war-machine", "mymics"])
def test_pasting_a_battles_rows_into_the_log_ends_it(key, tmp_path):
    sheets = iron(path := assault(tmp_path, key))
    headings, *rows = sheets["Battle"][
        max(at for at, row in enumerate(sheets["Battle"]) if row[0] == "Year") :
    ]
    width = headings.index("Note") + 1
    assert headings[:width] == sheets["Log"][0][:width]
    assert [row[2:4] for row in rows if row[0]] == [
        ["Guard", "victory"],
        ["Levy", "rout"],
        ["Orcs*", "defeat"],
        ["Wolves", "defeat"],
    ]
    pasted = [
        ("Log", at, heading, cell)
        for at, row in enumerate(rows)
        for heading, cell in zip(headings[:width], row, strict=False)
    ]
    after = iron(edited(path, tmp_path / "logged.xlsx", pasted))
    shown = [cell for row in after["Battle"] for cell in row if isinstance(cell, str)]
    assert "This battle is already in the Log." in shown
    assert not any(cell.startswith(("wins by", "Rolls:", "victory")) for cell in shown)
    assert not any(any(row[width:]) for row in after["Log"][1:])
