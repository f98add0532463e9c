"""Strongholds and sieges, in the odds, on the Battle page and in the cell functions."""

import json

import pytest

from tests.games.pages_support import Pages
from tests.games.war_machine.test_odds import margins
from tests.games.war_machine.test_rules import picks
from tests.games.war_machine.test_several_forces import KEYS, roster_of, sides_of
from tests.support import run
from xlrules import udfs
from xlrules.errors import XlrulesError
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling

WALLS = {"modifiers": ["stronghold", "holding"]}
TABLE = [
    ["name", "troops", "leader_level", "troop_level", "ac", "br_override"],
    ["Host", 1200, 1, 1, 9, 90],
    ["Keep", 200, 1, 1, 9, 80],
]


def siege(key="war-machine", besiegers=((90, 1200),), garrison=200, **weeks):
    return fight(*sides_of(roster_of(besiegers, [(80, garrison)], key), b=WALLS, **weeks), None, Sampling())


def weekly(outcome):
    return next(detail for detail in outcome.details if detail.key == "siege")


@pytest.mark.parametrize("key", KEYS)
def test_1200_against_a_fed_garrison_of_200(key):
    at_once, later = siege(key), siege(key, siege_weeks=8)
    assert at_once.details[0].rows[-1] == ["Total", 105, 140]
    assert (at_once.a_wins, later.a_wins) == pytest.approx((0.2094, 0.5492), abs=5e-5)
    assert weekly(at_once).rows[8] == [8, 200, later.a_wins]


def test_hunger_thins_the_garrison_and_counts_among_its_losses():
    found = siege(siege_weeks=4, food_weeks=2)
    assert [row[1] for row in weekly(found).rows[:6]] == [200, 200, 200, 180, 162, 145]
    # 1,200 to 648 is worth 30, and four weeks are worth 20.
    assert found.a_wins == pytest.approx(float(margins(90 + 30 + 20 - 140).probability(">", 0)))
    assert found.b_survivors.outcomes.max() == 162
    assert found.b_losses == pytest.approx(1 - found.b_survivors.mean / 200)


def test_a_garrison_with_no_head_count_starves_by_the_share():
    fed, hungry = (siege(garrison=None, siege_weeks=1, food_weeks=food) for food in (1, 0))
    assert 1 - hungry.b_losses == pytest.approx(0.9 * (1 - fed.b_losses))


def test_each_week_of_several_besiegers_is_the_battle_of_that_week():
    several = {"besiegers": [(90, 700), (85, 500)], "food_weeks": 3}
    assert weekly(siege(**several)).rows[6][2] == pytest.approx(siege(**several, siege_weeks=6).a_wins)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("inside", [0, 1])
def test_the_page_shows_the_weeks_whichever_side_defends(key, inside):
    sides = [{"force": "A1"}, {"force": "B1"} | picks(*WALLS["modifiers"])]
    roster = roster_of([(90, 1200)], [(80, 200)], key)
    page = Pages(roster, battle=sides if inside else sides[::-1], battle_siege=[{"weeks": 8}])
    chances = page["battle_weeks.chance"]
    assert (chances[0], chances[8]) == pytest.approx((0.2094, 0.5492), abs=5e-5)
    assert page["battle_odds.chance_to_win"][1 - inside] == chances[8]


@pytest.mark.parametrize(
    ("a", "b", "weeks", "message"),
    [
        ({}, {}, {"siege_weeks": 1}, "needs a stronghold"),
        ({}, {}, {"food_weeks": 0}, "needs a stronghold"),
        (WALLS, WALLS, {}, "Only one side"),
        ({}, WALLS, {"siege_weeks": -1}, "Siege weeks must be a whole number from 0 to 104"),
        ({}, WALLS, {"food_weeks": 1.5}, "Food weeks must be"),
    ],
)
def test_refusals(a, b, weeks, message):
    with pytest.raises(XlrulesError, match=message):
        fight(*sides_of(roster_of([(90, 100)], [(80, 100)]), a, b, **weeks), None, Sampling())


def test_the_command_gives_the_weeks_in_json(tmp_path):
    (path := tmp_path / "forces.csv").write_text("\n".join(",".join(map(str, row)) for row in TABLE))
    options = ["--modifier-b", "stronghold", "--modifier-b", "holding", "--siege-weeks", 8, "--food-weeks", 8]
    found = json.loads(
        run(
            "battle",
            "Host",
            "Keep",
            "--roster",
            path,
            "--system",
            "war-machine",
            *options,
            "--format",
            "json",
        ).stdout
    )
    assert found["a_wins"] == pytest.approx(0.5492, abs=5e-5)
    assert found["siege"]["0"] == pytest.approx({"Garrison": 200, "Besiegers win": 0.2094}, abs=5e-5)
    assert found["siege"]["9"]["Garrison"] == 180


def test_the_cell_functions_take_a_siege():
    call = {"side_a": "Host", "side_b": "Keep", "roster": TABLE, "choices_b": "stronghold; holding"}
    weeks = udfs.WM_SIEGE(**call)
    assert (weeks[1][2], weeks[9][2]) == pytest.approx((0.2094, 0.5492), abs=5e-5)
    assert udfs.WM_BATTLE(**call, siege_weeks=8)[1][1] == pytest.approx(0.5492, abs=5e-5)
    losses = udfs.WM_LOSSES(**call | {"side_a": "700 Host, 500 Host"})
    assert [row[:3] for row in losses[1:]] == [["A", "Host", 700], ["A", "Host", 500], ["B", "Keep", 200]]


def test_the_first_round_shows_the_garrison_as_hunger_left_it(tmp_path):
    rows = [f"{name},{troops},5,1,5,2" for name, troops in (("Reavers", 900), ("Levy", 800), ("Guard", 200))]
    (path := tmp_path / "f.csv").write_text(
        "\n".join(["Name,Troops,Leader level,Troop level,AC,Weeks trained", *rows])
    )
    siege = "--modifier-b", "stronghold", "--siege-weeks", 2, "--food-weeks", 0
    assert (
        "800 Levy against 81 Guard"
        in run("battle", "Reavers, Levy", "Guard", "--roster", path, *siege).stdout
    )


def test_a_split_garrison_starves_as_a_whole():
    # Three hungry weeks leave 200 × 0.9³ = 145.8, so 145 fight and 55 have starved.
    besiegers, weeks = [(90, 900), (85, 800)], {"siege_weeks": 3, "food_weeks": 0}
    page = Pages(
        roster_of(besiegers, [(80, 200)]),
        battle=[{"force": "A1", "roll": 50}, {"force": "B1", "roll": 50} | picks("stronghold")],
        battle_pairs=[{"force": "A2", "roll": 50}, {"force": "B1", "roll": 50}],
        battle_siege=[{"weeks": 3, "food_weeks": 0}],
    )
    assert (page["battle_totals.troops"][1], page["battle_pairs.fighting"][1]) == (72, 73)
    assert page["battle_weeks.garrison_starved"][0] == 55
    assert page["battle_pairs.remark"][1].endswith("; 27 of the dead starved")
    pairs = siege(besiegers=besiegers, **weeks).details[0].rows
    assert sorted(pair.split(" against ")[1] for pair, _ in pairs) == ["72 B1", "73 B1"]
