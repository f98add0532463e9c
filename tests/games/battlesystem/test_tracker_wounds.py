"""What the Tracker remembers of each creature's hit points, and its rows for one creature or one change."""

import random

import numpy as np
import pytest

from tests.games.pages_support import Typed
from tests.support import rated
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.simulator.pooled_attacks import PooledAttacks
from xlrules.games.battlesystem.odds.unit_rolls import UnitRoll
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.areas import catches
from xlrules.games.battlesystem.rules.notation import parse_areas
from xlrules.games.battlesystem.rules.profiles import profile_of
from xlrules.rosters.sides import read_unit

HERO = {"name": "Hero", "ac": 15, "hp": 30, "hit_dice": 5, "attack_bonus": 5, "damage": "1d8+3 slashing"}
UNITS = [
    {"name": "Ogres", "count": 8},
    {"name": "Guards", "count": 200},
    {"name": "Horde", "monster": "ogre", "count": 40},
    {"name": "Wraith"},
    HERO | {"area": "Frost 4d6 cold, 60 ft. line 10 feet wide, Con 13 negates"},
]


def played(*rows, method="3d6"):
    return Typed("battlesystem", UNITS, tracker=rows, tracker_setup=[{"method": method}])


def area(amount, caught, saved=0, target="Ogres"):
    return {"action": "area", "target": target, "amount": amount, "creatures": caught, "saved": saved}


@pytest.mark.parametrize("method", ["3d6", "CRT"])
def test_a_fireball_kills_no_unhurt_ogre_and_the_next_remembers_it(method):
    # They are left with 31 hp (five of them) and 45. Then the five have 1, and the three have 30.
    page = played(area(28, 8, 3), area(30, 8, 3), area(29, 8), area(1, 3), method=method)
    assert page["tracker.killed"] == [0, 0, 5, 3]


@pytest.mark.parametrize("seed", range(20))
def test_it_equals_a_count_of_each_creatures_hit_points_while_they_fit_in_its_groups(seed):
    dice, each, rows, left = random.Random(seed), [59] * 40, [], []
    while len(rows) < 12 and each and len(set(each[1:]) - {59}) <= 3:
        amount, caught = dice.randint(15, 50), dice.choice([4, 8])
        kind = dice.choice(["area", "area", "flat", "hit", "healing"])
        if kind == "area":
            saved = dice.choice([0, 4])
            rows.append(area(amount, caught, saved, "Horde"))
            taken = [amount] * (caught - saved) + [amount // 2] * saved + [0] * 40
            each = [hp - lost for hp, lost in zip(each, taken, strict=False)]
        elif kind == "hit":
            rows.append({"attacker": "Hero", "target": "Horde", "d20": 19, "amount": amount})
            each[0] -= amount
        elif kind == "healing":
            rows.append({"action": kind, "target": "Horde", "amount": amount})
            each = [min(59, hp + amount // max(1, sum(one < 59 for one in each))) for hp in each]
        else:
            rows.append({"action": kind, "target": "Horde", "amount": amount * 2})
            each = np.minimum(each, np.cumsum(each) - amount * 2).tolist()
        each = [hp for hp in each if hp > 0]
        left.append(len(each))
    assert played(*rows)["tracker.left"] == left


@pytest.mark.parametrize("method", ["3d6", "crt"])
def test_the_odds_play_the_same_areas_and_rolls_alike(method, monkeypatch):
    class NoWork:
        dice = None

        def count(self, *work):
            pass

    roster, step, one_trial = rated("battlesystem", UNITS), rolls.STEPS[method], np.array([0])
    guards, horde = read_unit("Guards", roster), read_unit("Horde", roster)
    creatures = Creatures(40, Health.of(profile_of(horde)), 12, 1)
    attacks, rows, left = PooledAttacks(UnitRoll(step, guards, horde)), [], []
    for amount, caught, roll in (28, 12, 9), (20, 12, 7), (35, 6, 11):
        health = creatures.health.copy()
        health[:, :caught] -= amount
        creatures.settle(one_trial, health)
        left.append(creatures.standing[0])

        def land(attackers, hurt, *_, roll=roll):
            blow = {rolls.attackers: attackers, rolls.hurt: hurt, rolls.roll: roll}
            return rolls.match_up(guards, horde).plus(blow).of(step.aftermath.after.hurt).astype(int), 0

        monkeypatch.setattr(attacks._roll, "land", land)
        attacks.land(creatures, one_trial, np.array([80]), NoWork(), False)
        left.append(creatures.standing[0])
        rows += [
            area(amount, caught, target="Horde"),
            {"attacker": "Guards", "target": "Horde", "roll": roll, "creatures": 80},
        ]
    assert len(set(left)) > 3
    assert played(*rows, method=method)["tracker.left"] == left


@pytest.mark.parametrize("method", ["3d6", "CRT"])
def test_a_hero_is_down_at_0_hp_and_can_be_healed_up_to_its_own(method):
    hit = {"attacker": "Wraith", "target": "Hero", "d20": 20, "amount": 99}
    heal, swing = (
        {"action": "heal", "target": "Hero", "amount": 20},
        {"attacker": "Hero", "target": "Guards", "d20": 11},
    )
    page = played(hit, swing, heal, heal, swing | {"amount": 50}, method=method)
    assert page["tracker.hit_points_dealt"] == [30, None, -20, -10, 11]
    assert page["tracker.left"] == [0, None, 1, 1, 199]


def test_one_creatures_attack_misses_on_a_1_hits_on_a_20_and_meets_resistance():
    swing = {"attacker": "Hero", "target": "Wraith", "amount": 9}
    rolled = [
        {"d20": 1, "bonus": 30},
        {"d20": 20, "ac_change": 30},
        {"d20": 7},
        {"d20": 8},
        {"d20": 9, "cover": "half"},
    ]
    assert played(*(swing | one for one in rolled))["tracker.hit_points_dealt"] == [0, 4, 0, 4, 0]


def test_a_typed_area_is_read_for_its_shape_type_and_save():
    frost = {"attacker": "Hero", "action": "area", "target": "Guards"}
    page = played(frost, frost | {"amount": 11, "saved": 5}, frost | {"target": "Wraith", "amount": 11})
    assert "It catches 12. Con DC 13: each saves on a d20 of 12+" in page["tracker.remark"][0]
    assert page["tracker.hit_points_dealt"] == [0, 77, 5]


def test_a_rows_own_modifiers_end_with_it_and_a_lasting_change_holds_only_below():
    attack, change = (
        {"attacker": "Ogres", "target": "Guards", "roll": 10},
        {"action": "change", "target": "Guards"},
    )
    rows = [
        *(attack | one for one in ({}, {"cover": "half"}, {"bonus": 1}, {"advantage": "disadvantage"}, {})),
        change | {"cover": "three-quarters", "ac_change": -2},
        attack,
        change | {"cover": "none"},
        change | {"target": "Ogres", "bonus": 1},
        attack,
    ]
    shares = zip(rows, played(*rows)["tracker.hit_share"], strict=True)
    assert [round(share * 100) for row, share in shares if "roll" in row] == [50, 30, 60, 0, 50, 20, 80]


TYPED_AREAS = [
    "Blast 3d6, 20 ft radius, DC 13 Dex",
    "Blast 3d6 fire, 60-foot by 10-foot line, Dexterity 13",
    "Zap 2d6 lightning, two targets, Con 12",
    "Breath (Recharge 5-6) 4d6 fire, 15' cone, DC 11 Dexterity save",
    "Zap d6 lightning, 15 foot cube, no save",
]


def test_it_reads_every_area_in_the_bestiary_as_the_odds_do():
    texts = (
        sorted({row["area"].split(";")[0] for row in bestiary.table.rows if row.get("area")}) + TYPED_AREAS
    )
    units = [
        *UNITS,
        *(HERO | {"name": f"Unit {number}", "area": text} for number, text in enumerate(texts)),
    ]
    for first in range(0, len(texts), 100):
        some = units[len(UNITS) + first :][:100]
        rows = [{"attacker": one["name"], "action": "area", "target": "Guards"} for one in some]
        page = Typed("battlesystem", units, tracker=rows)
        read = zip(
            *(page[f"tracker.{step}"] for step in ("catches", "dc", "save_ability", "mean_rolled")),
            strict=True,
        )
        assert list(read) == [
            (
                catches(one.shape, "medium", 0.5),
                *((one.save.dc, one.save.ability) if one.save else (0, None)),
                one.damage.dice.mean,
            )
            for (one,) in (parse_areas(unit["area"]) for unit in some)
        ]


@pytest.mark.parametrize("caught", [5, 8])
def test_every_save_counts_when_an_area_could_catch_more_than_are_left(caught):
    three_fall = {"action": "flat", "target": "Ogres", "amount": 3 * 59}
    page = played(three_fall, area(28, caught, 2))
    assert page["tracker.hit_points_dealt"][1] == 3 * 28 + 2 * 14
    assert page["tracker.remark"][1].startswith("5 caught, and 2 saved")
