"""Those who are singled out, on the Characters sheet."""

import pytest

from tests.games.mail_and_steel.test_rules import UNIT
from tests.games.pages_support import Typed

UNITS = [
    UNIT | {"name": "Reds", "troops": 500, "wits": 3, "willpower": 5, "leader_soak": 4, "soak": 6},
    UNIT | {"name": "Blues"},
    UNIT | {"name": "Champion", "troops": 1},
]
CAPTAIN = {"name": "Captain", "unit": "Reds", "role": "leader"}
# Incapacitated, and then one success short against rout: 2 Magnitude in all.
MAULED = {"action": "flat damage", "target": "Reds", "amount": 7, "rout_successes": 0}


def shown(characters, rows, **more):
    return Typed("mail-and-steel", UNITS, characters=characters, tracker=rows, **more)


def hurt(name, levels, **more):
    return {"action": "flat damage", "target": "Reds", "singles_out": name, "amount": levels} | more


@pytest.mark.parametrize(
    ("dice", "health", "fate"),
    [
        ({}, 5, "After the battle, roll 8 dice, difficulty 2."),
        ({"survival_successes": 2, "lethal": 9}, 5, "Comes through."),
        ({"survival_successes": 1}, 5, "Fails: roll the d10."),
        ({"survival_successes": 1, "lethal": 4}, 1, "Fails, and is wounded."),
        ({"survival_successes": -1, "lethal": 5}, 0, "Fails, and is Incapacitated."),
    ],
)
def test_wounds_outlast_a_lost_magnitude_and_add_to_a_failed_survival_roll(dice, health, fate):
    page = shown([CAPTAIN], [hurt("Captain", 2), MAULED], characters_after=[dice])
    assert (page["characters_now.health_left"][0], page["characters_now.fate"][0]) == (health, fate)
    assert page["tracker_status.state"] == ["hesitates", None]


def test_they_soak_without_the_units_bonus():
    area = {"action": "area damage", "target": "Reds", "amount": 10}
    rows = [area, area | {"singles_out": "Captain"}, area | {"singles_out": "Herald"}]
    page = shown([CAPTAIN, {"name": "Herald", "unit": "Reds", "role": "relay", "soak": 1}], rows)
    assert page["tracker.dice_of_damage"] == [4, 6, 9]


@pytest.mark.parametrize(
    ("other", "row", "problem"),
    [
        ({}, hurt("Captain", 1, target="Blues"), "not in the target's unit"),
        ({}, hurt("Nobody", 1), "not a name on Characters"),
        (
            {},
            {"action": "rout check", "target": "Reds", "singles_out": "Captain"},
            "Only an attack or damage",
        ),
        ({}, hurt("Other", 1), "already Incapacitated"),
        ({"role": "leader"}, hurt("Captain", 1), "has a problem on Characters"),
        ({"unit": "Champion"}, hurt("Other", 1, target="Champion"), "has a problem on Characters"),
    ],
)
def test_a_wrong_row_hurts_nobody(other, row, problem):
    page = shown([CAPTAIN, {"name": "Other", "unit": "Reds"} | other], [hurt("Other", 7), row])
    assert problem in page["tracker.problem"][1]
    assert page["tracker.levels_to_the_character"][1] is None
    assert page["tracker_status.health_left"] == [7, 7]
