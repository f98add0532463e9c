"""Areas, spells, room, volleys and what is left out, in fights whose results follow from the rules alone."""

import csv
import json
import random

import numpy as np
import pytest

import xlrules
from benchmarks import die_by_die
from tests.games.battlesystem import test_traits
from tests.oracles import stored
from tests.support import rated, run
from xlrules import udfs
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds.fighters import fighters
from xlrules.games.battlesystem.odds.hit_tables import hit_table
from xlrules.games.battlesystem.odds.match_ups import match_ups
from xlrules.games.battlesystem.odds.simulator import trials
from xlrules.games.battlesystem.rules.areas import catches
from xlrules.games.battlesystem.rules.notation import parse_shape
from xlrules.odds import work
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.sides import bestiary_only, read_side, read_unit

METHODS = ["5e", "3d6", "crt"]
# Under 3d6, a bonus of 50 always hits, so these fights have no luck in them.
DUMMY = {"ac": 10, "hp": 59, "hit_dice": 7, "attack": "Club", "attack_bonus": 50, "damage": 0}


def fought(a, b, method="3d6", rules=None, **terms):
    """Each side is a list of rows, which give what differs from a harmless dummy."""
    rows = [DUMMY | {"name": f"Unit {letter}"} | row for letter, row in zip("abcdef", [*a, *b], strict=False)]
    roster = rated("battlesystem", rows, **(rules or {}))
    units = [read_unit(row["name"], roster) for row in rows]
    return fight(Side(units[: len(a)], **terms), Side(units[len(a) :]), method, Sampling(trials=1000))


@pytest.mark.parametrize(
    ("shape", "size", "crowding", "caught"),
    [
        ("20-foot sphere", "medium", 0.5, 25),
        ("30-foot cone", "small", 0.5, 9),
        ("20-foot sphere", "large", 0.5, 6),
        ("60-foot cone", "huge", 0.5, 4),
        ("15-foot cone", "gargantuan", 0.5, 1),
        ("100-foot line", "medium", 0.35, 7),
        ("15-foot cube", "medium", 1, 9),
        ("4 targets", "huge", 0.1, 4),
    ],
)
def test_an_area_catches_by_its_ground(shape, size, crowding, caught):
    assert catches(parse_shape(shape), size, crowding) == caught


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("uses", "crowding", "left"), [(2, 0.5, 8), (3, 0.5, 2), (3, 0.25, 5), (6, 0.5, 0)])
def test_each_creature_caught_loses_its_own_hit_points_the_most_hurt_first(method, uses, crowding, left):
    mage = {"area": f"blast 28 fire, 20-foot sphere, no save, {uses} uses"}
    outcome = fought([mage], [{"count": 8, "creature_size": "large"}], method, {"crowding": crowding})
    assert (outcome.b_survivors.mean, outcome.rounds.mean) == (left, uses)


def test_pooled_damage_goes_on_from_what_an_area_left():
    """Six of eight lose 28 hp each. The other 304 hp take 31 more rounds."""
    mage = {"damage": 10, "area": "blast 28 fire, 20-foot sphere, no save, 1 use"}
    assert fought([mage], [{"count": 8, "creature_size": "large"}]).rounds.mean == 32


@pytest.mark.parametrize(("method", "count"), [("3d6", 44), ("crt", 64)])
def test_the_simulator_agrees_with_the_exact_odds_of_unit_rolls(method, count):
    a, b = {"count": count, "hp": 9, "hit_dice": 2}, {"count": 23, "hp": 20, "hit_dice": 5}
    a, b = (row | {"attack_bonus": 0, "damage": dice} for row, dice in ((a, "1d6"), (b, "2d6")))
    exact = fought([a], [b], method)
    assert exact.exact
    roster = rated("battlesystem", [DUMMY | a | {"name": "Left"}, DUMMY | b | {"name": "Right"}])
    first, second = fighters(*(Side(read_side(name, roster)) for name in ("Left", "Right")), method)
    sampling = Sampling()
    sides = match_ups(first, second, sampling.tables), match_ups(second, first, sampling.tables)
    endings = trials.simulate(*sides, sampling).endings
    sampled = endings.outcome(first[0].side, second[0].side)
    assert 0.1 < exact.a_wins < 0.9
    for name in ("a_wins", "draw", "a_losses", "b_losses"):
        assert getattr(sampled, name) == pytest.approx(getattr(exact, name), abs=0.01)


def test_an_area_is_used_only_while_it_beats_the_routine():
    """It takes 4 hp from each, against the club's 10, so it is used on five and on three, but not on two."""
    dragon = {"damage": 10, "area": "breath 4 fire, 20-foot sphere, no save"}
    rounds = [fought([dragon], [{"count": count, "hp": 20}]).rounds.mean for count in (5, 3, 2)]
    assert rounds == [5, 5, 4]


@pytest.mark.parametrize(
    ("spells", "kills"),
    [
        ("DC 40, slots 4/3/3/2: burning hands, fireball", 5 * 25),
        ("DC 40, slots 4/3: burning hands, fireball", 7 * 2),
        ("DC 40: burning hands (3/day), fireball (1/day)", 25),
    ],
)
def test_the_best_spell_takes_every_slot_that_will_hold_it(spells, kills):
    outcome = fought([{"spells": spells}], [{"count": 200, "hp": 1}], "5e")
    assert outcome.b_survivors.mean == 200 - kills


@pytest.mark.parametrize(
    ("size", "attacker", "frontage", "rounds"),
    [
        ("small", {}, None, 30),
        ("large", {}, None, 20),
        ("huge", {}, None, 15),
        ("gargantuan", {}, None, 12),
        ("medium", {}, 40, 6),
        ("medium", {}, "all", 3),
        ("medium", {"attack": "Longbow"}, None, 3),
        ("medium", {"attack": "Zap"}, None, 3),
        ("medium", {"other_attacks": "1 x Javelin +50 1"}, None, 30),
        ("medium", {"damage": 4, "other_attacks": "1 x Sling +50 1"}, None, 2),
    ],
)
def test_room_to_fight(size, attacker, frontage, rounds):
    outcome = fought(
        [{"count": 100, "damage": 1} | attacker], [{"hp": 240, "creature_size": size}], frontage=frontage
    )
    assert outcome.rounds.mean == pytest.approx(rounds)
    binds = frontage is None and "attack" not in attacker
    assert any("room for only" in sentence for sentence in outcome.assumptions) == binds


def test_room_is_shared_and_counted_once_and_the_rest_go_on_to_the_next_unit():
    """Sixteen fit on the pair however few are left, and the other eight on the third."""
    attackers = [{"count": 12, "damage": 1}] * 2
    assert fought(attackers, [{"count": 2, "hp": 80}, {"hp": 80}]).rounds.mean == 10
    assert fought(attackers, [{"count": 2, "hp": 80}]).rounds.mean == pytest.approx(10)


@pytest.mark.parametrize(
    ("others", "rounds"),
    [
        ("none", 10),
        ("1 x Sling +50 5; 1 x Javelin +50 20", 2 + 6),
        ("1 x Sling +50 5; 1 x Maul +50 9", 2 + 9),
    ],
)
def test_a_volley_uses_the_best_ranged_attack(others, rounds):
    outcome = fought([{"damage": 10, "other_attacks": others}], [{"hp": 100}], volleys=2)
    assert outcome.rounds.mean == pytest.approx(rounds)


def test_those_not_needed_are_counted_without_rounding_error():
    """22 × 15/22 is just under 15 in floating point."""
    outcome = fought([{"count": 22, "damage": 1}], [{"hp": 7}, {"hp": 15}], frontage="all")
    assert outcome.rounds.mean == 1


@pytest.mark.parametrize("method", METHODS)
def test_a_unit_passes_over_what_it_cannot_hurt(method):
    attacker = {"count": 8, "damage": "9 slashing", "other_attacks": "1 x Torch +50 5 fire, melee"}
    enemy = [{"immunities": "slashing, fire"}, {"immunities": "slashing"}, {}]
    outcome = fought([attacker], enemy, method)
    assert [unit.survivors for unit in outcome.units] == [8, 1, 0, 0]
    assert (outcome.draw, outcome.warnings[0]) == (1, "Unit a has no attack that can hurt Unit b.")


@pytest.mark.parametrize("method", METHODS)
def test_an_attack_that_cannot_hurt_is_said_first(method):
    for command in ("battle", "table"):
        text = run(command, "50 guards", "iron golem", "--method", method).stdout
        assert text.startswith("Guard has no attack that can hurt Iron Golem.\n")
    assert xlrules.battle("5 guards", "iron golem", method=method).a_wins == 0


def test_regeneration_that_outruns_the_damage_is_a_draw():
    outcome = fought([{"damage": 4}], [{"traits": "Regeneration 10"}], "5e")
    assert outcome.draw == 1
    assert "Regeneration outruns" in outcome.assumptions[-1]
    # Gaining a little in each round is slow, but it is not a stalemate.
    slow = fought([{"damage": 12}], [{"hp": 400, "traits": "Regeneration 10"}], "5e")
    assert slow.a_wins == 1
    assert slow.rounds.mean == pytest.approx(390 / (12 * 0.95 - 10), rel=0.03)


def test_a_long_fight_has_fewer_trials_and_an_endless_one_is_refused(monkeypatch):
    monkeypatch.setattr(work, "_BUDGET", 1e8)
    monkeypatch.setattr(trials, "_LIMIT", 1e8)
    outcome = xlrules.battle("200 guards", "iron golem")
    assert outcome.b_wins == 1
    assert 1000 <= outcome.trials < 40_000
    assert outcome.margin == pytest.approx(0.98 / outcome.trials**0.5)
    with pytest.raises(XlrulesError, match=r"no attack that can hurt Iron Golem.*too long"):
        xlrules.battle("1,000,000 commoners", "iron golem")


def test_a_huge_round_kills_as_many_as_the_exact_table_says():
    a, b = (read_side(text, bestiary_only()) for text in ("90000 spies", "200000 zombies"))
    exact = hit_table(a[0], b[0], "5e").kills
    outcome = fight(Side(a, "all"), Side(b, "all", break_point=0.01), "5e", Sampling(trials=4000))
    spread = (exact.chances @ (exact.outcomes - exact.mean) ** 2) ** 0.5
    assert 200_000 - outcome.b_survivors.mean == pytest.approx(exact.mean, abs=4 * spread / 4000**0.5)


def test_traits_are_seeded_and_can_be_balanced():
    first, again, other = (xlrules.battle("6 guards", "5 wolves", seed=seed).a_losses for seed in (1, 1, 2))
    assert first == again != other
    found = json.loads(run("battle", "guards", "45 wolves", "--balance", "--format", "json").stdout)
    assert found["balanced_count"] in (61, 62)  # 60 guards win 42% of the time.
    assert "no attack that can hurt" in run("battle", "guards", "iron golem", "--balance").stderr


@pytest.mark.parametrize(
    ("a", "b"),
    [("6 pack+poison", "9 stony"), ("6 sneak+twice", "9 undead"), ("9 legendary", "9 relentless+reckless")],
)
def test_a_5e_hit_table_counts_traits(a, b):
    (count, one), (defenders, other) = test_traits.units_in(f"{a}, {b}")
    roster = rated("battlesystem", [test_traits.row_for(name, "") | {"name": name} for name in (one, other)])
    exact = hit_table(read_unit(a, roster), read_unit(b, roster), "5e").kills
    attacker, dice, kills = test_traits.monster_for(one), random.Random(1), []
    for _ in range(3000):
        troop = die_by_die.Troop(defenders, test_traits.monster_for(other), dice)
        for _ in range(count):
            die_by_die.take_turn(attacker, attacker.routine, [troop], True, 0)
        kills.append(defenders - len(troop.creatures))
    assert exact.mean == pytest.approx(np.mean(kills), abs=4 * np.std(kills) / 3000**0.5)


def test_the_verdict_says_what_it_assumes():
    def said(a):
        return " ".join(xlrules.battle(a, "2 guards").assumptions)

    words = {
        "gargoyle": "lands",
        "troll": "burnt",
        "2 kobolds": "no sunlight",
        "17 bandits": "room for only 16",
    }
    for a in words:
        assert [word for word in words.values() if word in said(a)] == [words[a]]


def test_whatever_is_left_out_is_named_in_every_output(tmp_path):
    sides, named = ("adult red dragon", "3 guards"), "Frightful Presence"
    (line,) = xlrules.battle(*sides).left_out
    assert line.startswith("Adult Red Dragon's ")
    assert named in line
    assert "Fire Breath" not in line
    assert json.loads(run("battle", *sides, "--format", "json").stdout)["left_out"] == [line]
    assert (
        next(csv.DictReader(run("battle", *sides, "--format", "csv").stdout.splitlines()))["left_out"] == line
    )
    assert named in run("table", *sides, "--format", "csv").stderr
    for command, sheet in (("battle", "Battle odds"), ("table", "5E odds")):
        path = tmp_path / f"{command}.xlsx"
        assert named in run(command, *sides, "-o", path).stdout
        assert named in str(stored(path)[sheet])
    for function in (udfs.BS_BATTLE, udfs.BS_HIT_TABLE, udfs.BS_CRT_ODDS):
        assert named in str(function(*sides))
    assert "Fire Breath" in run("table", *sides, "--method", "5e").stdout.splitlines()[-2]


def test_what_is_left_out_follows_the_method_and_the_house_rule():
    row = {"damage": "1d6 slashing plus 1d6 poison (Con 11 half)", "traits": "Pack Tactics; Amphibious; Web"}
    row |= {"resistances": "cold", "area": "Spit 1d6 acid, one target, Dex 11", "legendary": "1 x Tail +1 1"}
    by_5e, by_3d6, plain = (
        fought([row], [{}], method, {"monster_traits": on}).left_out
        for method, on in (("5e", 1), ("3d6", 1), ("5e", 0))
    )
    assert by_5e == ["Unit a's Web"]
    assert by_3d6 == ["Unit a's Pack Tactics, Web, added poison damage and legendary attacks"]
    assert plain == [
        "Unit a's resistances, Pack Tactics, Web, added poison damage, legendary attacks and Spit"
    ]


def test_a_frontage_of_all_lifts_room_everywhere():
    sides = "30 guards", "hill giant"
    lifted = pytest.approx(xlrules.battle(*sides, frontage="all").a_losses)
    assert lifted == xlrules.battle(*sides, frontage=30).a_losses < xlrules.battle(*sides).a_losses
    assert (
        json.loads(run("battle", *sides, "--frontage-a", "All", "--format", "json").stdout)["a_losses"]
        == lifted
    )
    assert udfs.BS_BATTLE(*sides, None, None, "ALL")[1][3] == lifted
    assert "whole number or all" in run("battle", *sides, "--frontage", "most").stderr
