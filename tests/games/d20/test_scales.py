"""A battle has one scale, wherever it is fought."""

import pytest

from tests.games.pages_support import Typed, entries, page_tables
from tests.oracles import differences, each_oracle
from tests.support import grid, rated, results
from xlrules import udfs
from xlrules.errors import XlrulesError
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.output.battle_roster import roster_for_battle
from xlrules.rosters.sides import read_side
from xlrules.sheets.army import army_workbook

FIGHTERS = {
    "troops": 200,
    "hp": 15,
    "hit_die": 10,
    "ac": 14,
    "attack_bonus": 3,
    "damage": "1d8+2",
    "speed": 30,
}
HOST = {"troops": 2600, "hp": 5, "hit_die": 8, "ac": 13, "attack_bonus": 1, "damage": "1d8+1", "speed": 20}
UNITS = [
    {"name": "Fighters"} | FIGHTERS,
    {"name": "Host", "scale": 500} | HOST,
    {"name": "Band", "scale": 50} | FIGHTERS,
    {"name": "Ogres", "monsters": "yes", "scale": 50} | FIGHTERS,
    {"name": "Giants", "monsters": "yes", "scale": 500} | FIGHTERS,
    {"name": "Champions", "unit_hp_override": 99, "damage_bonus_override": 7} | FIGHTERS,
]
ROSTER = rated("d20", UNITS)
CELLS = grid(UNITS).rows


def odds(a, b):
    return fight(Side(read_side(a, ROSTER)), Side(read_side(b, ROSTER)), None, Sampling(trials=100))


def flat(attacker, target):
    return {"attacker": attacker, "target": target, "action": "flat damage", "amount": 0}


def test_200_fighters_seldom_beat_2600():
    assert odds("Fighters", "Host").a_wins == pytest.approx(0.119, abs=5e-4)
    assert udfs.D20_BATTLE("Host", "Fighters", CELLS)[2][1] == pytest.approx(0.119, abs=5e-4)


@pytest.mark.parametrize(
    ("a", "b", "hp", "bonus"),
    [
        ("Fighters", "Host", [15, 29], [0, 5]),
        ("Host", "Fighters", [29, 15], [5, 0]),
        ("Fighters", "Band", [40, 40], [4, 4]),
        ("Ogres", "Host", [40, 29], [4, 5]),
        ("Giants", "Fighters", [40, 40], [4, 4]),
        ("Giants", "Band", [40, 40], [4, 4]),
        ("Champions", "Host", [99, 29], [7, 5]),
    ],
)
def test_every_view_has_the_same_figures(a, b, hp, bonus):
    page = Typed("d20", UNITS, match_up=[{"unit": a}, {"unit": b}], tracker=[flat(a, b), flat(b, a)])
    assert (page["match_up_now.hp_left"], page["match_up_now.damage_bonus"]) == (hp, bonus)
    assert (page["tracker.hp_left"], page["tracker.damage_bonus"]) == (hp[::-1], bonus)
    assert [row[1] for row in odds(a, b).details[0].rows] == hp
    average = page["match_up_averages.average_damage"][0]
    assert udfs.D20_AVERAGE_DAMAGE(a, b, CELLS) == pytest.approx(average)
    fighting = read_side(f"{a}, {b}", ROSTER)
    army = roster_for_battle(fighting, ROSTER.system.methods[0].roster_cells(fighting), ROSTER)
    assert [row["unit_hp"] for row in results(army)] == hp


def test_a_blank_follows_an_ally_too():
    assert [row[1] for row in odds("Fighters, Host", "Ogres").details[0].rows] == [15, 29, 40]


@pytest.mark.parametrize(("a", "b"), [("Band", "Host"), ("Band, Host", "Fighters")])
def test_two_scales_are_refused(a, b):
    with pytest.raises(XlrulesError, match="one scale"):
        odds(a, b)
    assert "one scale" in str(udfs.D20_BATTLE(a, b, CELLS))


def test_two_scales_are_a_problem_on_the_match_up():
    page = Typed("d20", UNITS, match_up=[{"unit": "Band"}, {"unit": "Host"}])
    assert "one scale" in page["match_up.problem"][0]
    assert page["match_up_now.hp_left"] == [None, None]


def test_the_tracker_has_one_scale_for_all_its_rows():
    rows = [flat("Band", "Host"), flat("Ogres", "Fighters"), flat("Host", "Ogres"), flat("Band", "Fighters")]
    page = Typed("d20", UNITS, tracker=rows)
    assert page["tracker.hp_left"] == [None, 15, 40, None]
    assert ["one scale" in remark for remark in page["tracker.remark"]] == [True, False, False, True]
    assert page["tracker_status.hp_left"] == [15, 29]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_spreadsheet_finds_the_same_scale_and_the_same_toll(oracle, tmp_path):
    kills = [{"target": "Host", "action": "hero's kills", "amount": amount} for amount in (499, 1, 9999)]
    pages = {
        "match_up": [{"unit": "Champions"}, {"unit": "Host", "hero_kills": 1000}],
        "tracker": [flat("Band", "Host"), flat("Ogres", "Fighters"), {}, *kills, flat("Band", "Fighters")],
    }
    tables = page_tables(ROSTER.system)
    typed = {
        column: cells for name, rows in pages.items() for column, cells in entries(tables[name], rows).items()
    }
    path = tmp_path / "army.xlsx"
    path.write_bytes(army_workbook(ROSTER, typed))
    assert differences(path, oracle) == []


def test_average_damage_blames_the_modifiers_only_for_their_own_faults():
    rows = [
        ["Name", "Troops", "Scale", "HP", "Hit die", "AC", "Attack bonus", "Damage", "Speed"],
        *([name, 600, scale, 5, 8, 13, 4, "1d6", 30] for name, scale in (("A", 50), ("B", 500))),
    ]
    assert "modifiers:" not in (clash := udfs.D20_AVERAGE_DAMAGE("A", "B", rows, "flank"))
    assert "one scale" in clash
    assert "modifiers:" in udfs.D20_AVERAGE_DAMAGE("A", "A", rows, "uphill")
