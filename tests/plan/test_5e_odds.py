"""Each rule of a 5E plan, against a loop that rolls every die. Every such fight is near even."""

import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import planned_die_by_die
from benchmarks.die_by_die import Area, Monster, Part, hit
from benchmarks.planned_die_by_die import Row
from tests.plan.support import fought, rows_in, sides_of
from tests.support import rated
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.sides import read_side

BATTLES = 1500
SWORD, BOW = hit(4, 1, 6, 2, "slashing"), hit(4, 1, 6, 1, "piercing")
TROOPER = Monster(13, 12, [SWORD], dex=1)
CELLS = {
    "ac": 13,
    "hp": 12,
    "hit_dice": 2,
    "attack": "Longsword",
    "attack_bonus": 4,
    "damage": "1d6+2",
    "dex_save": 1,
}
# Each has what a DM types, and the same for the loop.
KINDS = {
    "trooper": ({}, {}),
    "armoured": ({"ac": 15}, {"ac": 15}),
    "archer": ({"hp": 6, "other_attacks": "1 x Longbow +4 1d6+1"}, {"hp": 6, "bow": [BOW]}),
    "hero": ({"hp": 45, "attacks": 3}, {"hp": 45, "routine": [SWORD] * 3}),
    "wolf": ({"traits": "Pack Tactics"}, {"pack_tactics": True}),
    "mage": (
        {"area": "blast 4d6 fire, 20-foot cone, Dex 13, 2 uses"},
        {"area": Area(Part(4, 6, 0, "fire"), 200, 13, uses=2)},
    ),
}
ROSTER = rated("battlesystem", [CELLS | {"name": name} | cells for name, (cells, _) in KINDS.items()])
COVER = {0: None, 2: "half", 5: "three-quarters"}


def unit(count, kind="trooper", **orders):
    return kind, Row(count, replace(TROOPER, **KINDS[kind][1]), **orders)


# In each, the units are in the order in which they strike: those with a target, and then the smallest first.
FIGHTS = {
    "spread": ([unit(1, "hero"), unit(4, "archer"), unit(8)], [unit(14)]),
    "ranks": ([unit(8), unit(9, "archer", rear=True)], [unit(16)]),
    "both ranks": ([unit(5), unit(9, "archer", rear=True)], [unit(3, "wolf", rear=True), unit(12)]),
    "cover": ([unit(3, "archer", cover=5), unit(9, cover=2)], [unit(1, "mage"), unit(8)]),
    "target": ([unit(10, target=0)], [unit(5, "archer"), unit(7, "armoured")]),
    "target in the rear": ([unit(12, "archer", target=0), unit(6)], [unit(2, "mage", rear=True), unit(8)]),
    "room": ([unit(14, target=0)], [unit(1, "hero"), unit(10)]),
    "frontage": ([unit(1, "hero"), unit(20, frontage=4)], [unit(17)]),
    "reinforcements": ([unit(7), unit(10, "wolf", arrives=4)], [unit(14)]),
    "a late front": ([unit(6, "archer", rear=True), unit(10, arrives=3)], [unit(12)]),
    "morale": ([unit(4, "archer", morale=0), unit(12, morale=0)], [unit(13)]),
    "morale on both sides": ([unit(1, "mage", rear=True), unit(10, morale=0)], [unit(14, morale=0)]),
}


def plan_rows(a, b):
    return [
        {
            "side": name,
            "unit": kind,
            "called": f"{name} {kind}",
            "count": row.count,
            "rank": "rear" if row.rear else None,
            "cover": COVER[row.cover],
            "target": None if row.target is None else enemy[row.target][0],
            "frontage": row.frontage,
            "arrives": row.arrives,
            "morale": "no" if row.morale is None else "yes",
        }
        for name, side, enemy in (("Red", a, b), ("Blue", b, a))
        for kind, row in side
    ]


def worst_gap(outcome, battles):
    """The largest difference from the loop's means, in standard errors."""
    pairs = [
        (outcome.a_wins, [won == 1 for won, _, _ in battles]),
        (outcome.rounds.mean, [one[2] for one in battles]),
    ]
    for at, ours in enumerate(outcome.units):
        theirs = [units[at] for _, units, _ in battles]
        left = np.array([len(one.creatures) + one.fled for one in theirs])
        pairs += [
            (ours.survivors, left),
            (ours.destroyed, left == 0),
            (ours.fled, [one.fled > 0 for one in theirs]),
        ]
    return (
        max(abs(ours - np.mean(theirs)) / max(np.std(theirs), 0.05) for ours, theirs in pairs) * BATTLES**0.5
    )


@pytest.mark.parametrize("name", FIGHTS)
def test_each_order_agrees_with_every_die_rolled(name):
    a, b = FIGHTS[name]
    dice = random.Random(1)
    battles = [
        planned_die_by_die.battle([row for _, row in a], [row for _, row in b], dice) for _ in range(BATTLES)
    ]
    rows = plan_rows(a, b)
    outcome = fought(ROSTER, rows)
    assert 0.2 < outcome.a_wins < 0.8
    assert worst_gap(outcome, battles) < 4
    # Without its orders, or with other targets, the same fight must disagree.
    bare = [{key: row[key] for key in ("side", "unit", "called", "count")} for row in rows]
    assert worst_gap(fought(ROSTER, bare, targets="focus" if name == "spread" else "spread"), battles) > 6


@pytest.mark.parametrize("method", ["5e", "3d6", "crt"])
@pytest.mark.parametrize(
    ("plan", "a", "b", "frontage"),
    [
        ("Red,trooper,60,,,half, Blue,trooper,66,,,,", "60 armoured", "66 trooper", None),
        ("Red,trooper,80,,,,30 Blue,trooper,60,,,,", "80 trooper", "60 trooper", 30),
        (
            "Red,trooper,64,,armoured,, Blue,trooper,30,,,, Blue,armoured,30,,,,",
            "64 trooper",
            "30 armoured, 30 trooper",
            None,
        ),
    ],
)
def test_a_plan_that_typed_sides_can_describe_has_their_odds(method, plan, a, b, frontage):
    ours = fought(ROSTER, rows_in(f"side,unit,count,rank,target,cover,frontage {plan}"), method)
    typed = fight(
        Side(read_side(a, ROSTER), frontage), Side(read_side(b, ROSTER)), method, Sampling(1, 10_000, True)
    )
    assert 0.05 < typed.a_wins < 0.95
    assert ours.a_wins == pytest.approx(typed.a_wins, abs=0.025)
    assert ours.b_losses == pytest.approx(typed.b_losses, abs=0.01)


WHOLE_PLAN = rows_in(
    """side,unit,count,rank,target,cover,frontage,arrives,morale
    Red,hero,1,,mage,,,, Red,archer,20,rear,,half,,,yes Red,trooper,30,,,,20,,yes
    Blue,mage,2,rear,,,,, Blue,trooper,30,,,,,,yes Blue,wolf,20,,archer,,,2,"""
)


@pytest.mark.parametrize("method", ["5e", "3d6", "crt"])
def test_the_order_of_the_rows_changes_nothing(method):
    def figures(rows):
        outcome = fought(ROSTER, rows, method, 1000)
        wins = (outcome.a_wins, outcome.b_wins)[:: 1 if rows[0]["side"] == "Red" else -1]
        assert [one.side == "a" for one in outcome.units] == [row < 3 for row in range(6)]
        by_unit = {
            one.name: (one.survivors, one.destroyed, one.fled, course)
            for one, course in zip(outcome.units, outcome.course, strict=True)
        }
        return wins, by_unit, outcome.rounds.mean, outcome.assumptions

    shuffled = random.Random(2).sample(WHOLE_PLAN, 6)
    assert figures(WHOLE_PLAN) == figures(WHOLE_PLAN[::-1]) == figures(shuffled)


@pytest.mark.parametrize("method", ["5e", "3d6", "crt"])
def test_the_rear_and_those_to_come_lose_nobody_at_first(method):
    plan = (
        "side,unit,count,rank,arrives Red,trooper,200,, Red,archer,20,rear, Red,wolf,20,,3 Blue,trooper,200,,"
    )
    front, rear, late, _ = fought(ROSTER, rows_in(plan), method, 1000).course
    assert front[1] < 200
    assert rear[:3] == late[:3] == [20, 20, 20]
    assert late[3] < 20


@pytest.mark.parametrize("method", ["5e", "3d6", "crt"])
def test_spreading_attacks_makes_no_more_of_them(method):
    """Four units of troopers lose about as many in a round as one unit of them all."""
    parts = [{"side": "Blue", "unit": "trooper", "count": 100, "called": name} for name in "wxyz"]
    attackers = {"side": "Red", "unit": "hero", "count": 30}
    a, b = sides_of(ROSTER, [attackers, *parts])
    whole = fight(
        a,
        replace(b, units=[replace(b.units[0], count=400)], orders=b.orders[:1]),
        method,
        Sampling(0, 4000, by_rounds=True),
    )
    spread = fight(a, b, method, Sampling(0, 4000))
    lost = [100 - course[1] for course in spread.course[1:]]
    assert lost == pytest.approx([np.mean(lost)] * 4, abs=0.5)
    assert 0 < sum(lost) <= 400 - whole.course[1][1] + 0.5


def test_the_house_rules_set_morale():
    plan = rows_in("side,unit,count,morale Red,guard,40,yes Blue,guard,80,")
    never = fought(rated("battlesystem", [{"name": "Orc"}], morale_dc=1), plan, trials=1000)
    at_once = fought(
        rated("battlesystem", [{"name": "Orc"}], morale_dc=30, morale_share=1), plan, trials=1000
    )
    assert never.units[0].fled == 0
    assert at_once.units[0].fled == 1
    assert at_once.rounds.mean == pytest.approx(1, abs=0.01)


def test_missing_a_place_in_the_frontage_is_no_stalemate():
    """Only the ogre can hurt anyone, and most lots go to the frogs."""
    plan = rows_in("side,unit,count Red,frog,50 Red,ogre,1 Blue,shrieker,1")
    assert fought(ROSTER, plan, trials=500, frontage=2).a_wins == 1
