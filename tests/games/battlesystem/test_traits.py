"""Each trait, and some together, against a loop that rolls every die. Every fight is near even."""

import random
from dataclasses import replace

import numpy as np
import pytest

import xlrules
from benchmarks import die_by_die
from benchmarks.die_by_die import MONSTERS, WEAPONS, Area, Monster, Part, hit
from tests.support import example_rows, rated
from xlrules.games.battlesystem.odds.simulator import rolled_attacks
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.sides import read_side

BATTLES = 2000
SWORD = hit(4, 1, 6, 2, "slashing")
BOW = hit(4, 1, 8, 2, "piercing")
TROOPER = Monster(13, 12, [SWORD], dex=1, con=2)
ROW = {"count": 1, "ac": 13, "hp": 12, "attack": "Sword", "attack_bonus": 4, "damage": "1d6+2 slashing"}
ROW |= {"dex_save": 1, "con_save": 2}


def sword_plus(part):
    return [hit(4, 1, 6, 2, "slashing", part)]


def cone(dice, kind="fire", **more):
    """A 20-foot cone catches 4 Medium creatures."""
    return Area(Part(dice, 6, 0, kind), 200, 13, **more)


# Each has what a DM types, and the same for the loop. A unit is a trooper with any of these, as in "pack+twice".
KITS = {
    "trooper": ({}, {}),
    "twice": ({"attacks": 2}, {"routine": [SWORD] * 2}),
    "tough": ({"hp": 30}, {"hp": 30}),
    "large": ({"creature_size": "large"}, {"size": "large"}),
    "giant": ({"hp": 120, "attacks": 3}, {"hp": 120, "routine": [SWORD] * 3}),
    "bow": ({"other_attacks": "1 x Longbow +4 1d8+2 piercing"}, {"bow": [BOW]}),
    "pack": ({"traits": "Pack Tactics"}, {"pack_tactics": True}),
    "martial": ({"traits": "Martial Advantage 2d6"}, {"sneak_dice": 2}),
    "sneak": ({"traits": "Sneak Attack 3d6"}, {"sneak_dice": 3}),
    "reckless": ({"traits": "Reckless"}, {"reckless": True}),
    "undead": ({"traits": "Undead Fortitude"}, {"fortitude": True}),
    "relentless": ({"traits": "Relentless 7"}, {"relentless": 7}),
    "troll": ({"traits": "Regeneration 5 (acid, fire)"}, {"regeneration": 5, "stopped_by": ("acid", "fire")}),
    "swarm": ({"traits": "Swarm 1d2"}, {"lesser": [hit(4, 1, 2, 0, "slashing")]}),
    "poison": (
        {"damage": "1d6+2 slashing plus 2d6 poison (Con 11 half)"},
        {"routine": sword_plus(Part(2, 6, 0, "poison", 11))},
    ),
    "venom": (
        {"damage": "1d6+2 slashing plus 2d6 poison (Con 13 negates)"},
        {"routine": sword_plus(Part(2, 6, 0, "poison", 13, True))},
    ),
    "nimble": (
        {"damage": "1d6+2 slashing plus 1d8 slashing (with advantage)"},
        {"routine": sword_plus(Part(1, 8, 0, "slashing", needs_advantage=True))},
    ),
    "torch": ({"damage": "1d6+2 fire"}, {"routine": [hit(4, 1, 6, 2, "fire")]}),
    "holy": ({"damage": "1d6+2 radiant"}, {"routine": [hit(4, 1, 6, 2, "radiant")]}),
    "flaming": ({"damage": "1d6+2 slashing plus 1d6 fire"}, {"routine": sword_plus(Part(1, 6, 0, "fire"))}),
    "stony": (
        {"resistances": "bludgeoning, piercing, and slashing from nonmagical attacks"},
        {"takes": dict.fromkeys(WEAPONS, 0.5)},
    ),
    "fireproof": ({"immunities": "fire"}, {"takes": {"fire": 0}}),
    "brittle": ({"vulnerabilities": "slashing"}, {"takes": {"slashing": 2}}),
    "legendary": (
        {"legendary": "2 x Tail +4 1d8 bludgeoning"},
        {"routine": [SWORD, *[hit(4, 1, 8, 0, "bludgeoning")] * 2]},
    ),
    "breath": (
        {"area": "Breath 3d6 fire, 20-foot cone, Dex 13, recharge 5-6"},
        {"area": cone(3, recharge=5)},
    ),
    "wand": ({"area": "Blast 3d6 cold, 20-foot cone, Dex 13, 2 uses"}, {"area": cone(3, "cold", uses=2)}),
    # Burning hands catches 2, and can take any of the three slots. At level 5, fire bolt is 2d10.
    "caster": (
        {"spells": "DC 13, +5, caster level 5, slots 2/1: fire bolt, burning hands, shield"},
        {
            "routine": [hit(5, 2, 10, 0, "fire")],
            "bow": [hit(5, 2, 10, 0, "fire")],
            "area": Area(Part(3, 6, 0, "fire"), 112.5, 13, uses=3),
        },
    ),
}


def units_in(text):
    return [(int(count), name) for count, name in (unit.split() for unit in text.split(", "))]


def monster_for(name):
    return replace(TROOPER, **{key: value for kit in name.split("+") for key, value in KITS[kit][1].items()})


def by_the_loop(a, b, **terms):
    sides, dice = (
        [[(count, monster_for(name)) for count, name in units_in(text)] for text in (a, b)],
        random.Random(1),
    )
    ours, theirs, rounds = np.array([die_by_die.battle(*sides, dice, **terms) for _ in range(BATTLES)]).T
    return np.array([ours > 0, ours, theirs, rounds])


def row_for(name, without):
    kits = [KITS[kit][0] for kit in name.split("+") if kit != without]
    traits = "; ".join(kit["traits"] for kit in kits if "traits" in kit)
    return ROW | {key: value for kit in kits for key, value in kit.items()} | {"name": name, "traits": traits}


def by_xlrules(a, b, without="", crowded=True, a_volleys=0, a_advantage=0):
    names = dict.fromkeys(name for _, name in units_in(f"{a}, {b}"))
    roster = rated(
        "battlesystem", [row_for(name, without) | {"name": name.replace("+", "")} for name in names]
    )
    first, second = (
        Side(read_side(text.replace("+", ""), roster), None if crowded else "all") for text in (a, b)
    )
    first = replace(first, volleys=a_volleys, advantage=a_advantage)
    outcome = fight(first, second, "5e", Sampling(trials=10_000, rough=True))
    return np.array([outcome.a_wins, outcome.a_survivors.mean, outcome.b_survivors.mean, outcome.rounds.mean])


def errors_apart(figures, rolled):
    """The greatest gap in wins, survivors and rounds, in standard errors."""
    return np.max(
        abs(figures - rolled.mean(axis=1)) / (rolled.std(axis=1) * (1 / BATTLES + 1 / 10_000) ** 0.5)
    )


# Each case names the kits that it must be able to tell from their absence.
CASES = [
    ("pack", "5 pack", "6 trooper", {}),
    ("pack", "1 pack+tough, 1 trooper", "3 trooper", {}),
    ("pack", "6 pack", "6 trooper", {"a_advantage": -1}),
    ("martial", "5 martial", "7 trooper", {}),
    ("sneak", "5 sneak+twice", "7 tough", {}),
    ("reckless", "2 reckless+tough", "3 trooper", {}),
    ("undead", "5 undead", "6 trooper", {}),
    ("holy", "6 undead", "6 holy", {}),
    ("relentless", "5 relentless", "6 trooper", {}),
    ("troll", "2 troll+tough", "4 trooper", {}),
    ("torch", "3 troll+tough", "5 torch", {}),
    ("swarm", "2 swarm+tough", "3 trooper", {}),
    ("poison", "5 poison", "6 trooper", {}),
    ("venom", "5 venom", "6 trooper", {}),
    ("nimble", "4 nimble", "6 trooper", {"a_advantage": 1}),
    ("stony", "4 stony", "6 trooper", {}),
    ("fireproof", "5 fireproof", "5 flaming", {}),
    ("brittle", "7 brittle", "5 trooper", {}),
    ("legendary", "4 legendary", "6 trooper", {}),
    ("breath", "3 breath", "7 trooper", {}),
    ("wand", "3 wand", "5 tough", {}),
    ("caster", "3 caster", "6 trooper", {}),
    ("large", "10 trooper", "1 giant+large+stony", {}),
    ("bow", "10 bow", "1 giant+stony", {}),
    ("bow", "5 bow", "7 trooper", {"a_volleys": 2}),
    ("pack sneak stony undead", "6 pack+sneak+twice", "8 undead+stony", {}),
    ("nimble poison reckless", "3 nimble, 3 poison", "5 reckless+tough", {}),
    ("breath troll relentless", "4 breath, 4 trooper", "8 troll+relentless+tough", {}),
    ("wand undead swarm", "3 wand, 3 martial", "8 undead+swarm+tough", {}),
    (
        "fireproof troll martial",
        "4 martial+twice, 8 trooper, 2 torch",
        "1 giant+troll+fireproof, 2 tough, 4 pack",
        {},
    ),
    ("breath wand", "1 breath+tough, 8 twice", "2 wand, 9 relentless+undead", {}),
]


@pytest.mark.parametrize(("kits", "a", "b", "terms"), CASES)
def test_a_trait_agrees_with_rolling_every_die_and_its_absence_does_not(kits, a, b, terms):
    rolled = by_the_loop(a, b, **terms)
    assert 0.2 < rolled[0].mean() < 0.8
    assert errors_apart(by_xlrules(a, b, **terms), rolled) < 4
    for kit in kits.split():
        assert errors_apart(by_xlrules(a, b, kit, **terms), rolled) > 4, kit


@pytest.mark.parametrize("foresight", [0, 10**9], ids=["rolled", "tabled"])
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("12 sneak+twice", "3 undead+tough, 14 relentless+undead"),
        ("1 wand, 9 flaming, 8 trooper", "4 troll+tough+twice, 4 twice"),
    ],
)
def test_attacks_agree_whether_rolled_or_drawn_from_tables(monkeypatch, a, b, foresight):
    monkeypatch.setattr(rolled_attacks, "_FORESIGHT", foresight)
    monkeypatch.setattr(rolled_attacks, "_ATTACKS_A_DRAW", 2)
    monkeypatch.setattr(rolled_attacks, "_MOST_BLOWS", 20_000)
    assert errors_apart(by_xlrules(a, b), by_the_loop(a, b)) < 4


@pytest.mark.parametrize("row", example_rows("5e-battles.csv"), ids=lambda row: row["b"])
def test_the_bestiary_reproduces_a_separate_simulation(row):
    assert xlrules.battle(row["a"], row["b"]).a_wins == pytest.approx(float(row["a_wins"]), abs=0.015)


@pytest.mark.parametrize("row", example_rows("5e-battles.csv")[:-1], ids=lambda row: row["b"])
def test_the_loop_reproduces_it_too(row):
    sides = [[(int(count), MONSTERS[name])] for count, name in (row[side].split(" ", 1) for side in "ab")]
    dice = random.Random(1)
    wins = np.mean([die_by_die.battle(*sides, dice)[0] > 0 for _ in range(500)])
    assert wins == pytest.approx(float(row["a_wins"]), abs=0.07)
