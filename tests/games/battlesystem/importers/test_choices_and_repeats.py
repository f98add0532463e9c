"""Routines that offer a choice, actions that are used several times a turn, and attacks on several targets."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from xlrules.games.battlesystem.importers.stat_block import Entry

SAVE = "must succeed on a DC 13 Wisdom saving throw or take 7 (2d6) psychic damage."
HEX = Entry("Hex", f"One creature that it can see within 30 feet {SAVE}")
MIXING = "Multiattack (mixing in a ranged attack)"


def blow(name, hit="3 (1d6) slashing damage."):
    return Entry(name, f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {hit}")


def bolt(hit, targets="one target"):
    return Entry("Bolt", f"Ranged Spell Attack: +4 to hit, range 60 ft., {targets}. Hit: {hit}")


def multiattack(words):
    return Entry("Multiattack", f"Gloom {words}.")


@pytest.mark.parametrize("hit, traits", [("7 (2d6) cold damage.", MIXING), ("2 (1d4) cold damage.", None)])
def test_a_stronger_shot_in_one_choice_of_a_routine_is_named(hit, traits):
    routine = multiattack("makes three attacks: one with its horn or Bolt and two with its hooves")
    cells = row(routine, blow("Horn"), blow("Hooves"), bolt(hit))
    assert (cells["attack"], cells["attack_2"], cells["traits"]) == ("Horn", "Hooves", traits)


def test_a_routine_that_is_strongest_as_all_shots_is_among_the_other_attacks():
    routine = multiattack("makes two attacks, using Horn or Bolt in any combination")
    cells = row(routine, blow("Horn"), bolt("7 (2d6) cold damage."))
    assert (cells["other_attacks"], cells["traits"]) == ("2 x Bolt +4 2d6 cold, ranged", None)


@pytest.mark.parametrize(
    "words, targets",
    [
        ("makes three attacks, using Horn or Hex in any combination", "3 targets"),
        ("makes two Horn attacks. It can replace any attack with a use of Hex", "2 targets"),
        ("makes two Horn attacks, or it uses Hex four times", "4 targets"),
        ("makes two Horn attacks. It also uses Hex twice", "2 targets"),
        ("makes two Horn attacks. It can replace one attack with a use of Hex", "one target"),
        ("makes three attacks, only one of which can be a Hex", "one target"),
    ],
)
def test_each_use_of_an_action_on_one_creature_is_another_target(words, targets):
    cells = row(multiattack(words), blow("Horn"), HEX)
    assert cells["area"] == f"Hex 2d6 psychic, {targets}, Wis 13 negates"
    assert ("Hex (more than one use on a target)" in cells["traits"]) == (targets != "one target")


def test_an_action_that_must_recharge_is_not_repeated():
    routine = multiattack("makes two Horn attacks. It can replace any attack with a use of Hex")
    cells = row(routine, blow("Horn"), Entry("Hex (Recharge 6)", HEX.text))
    assert cells["area"] == "Hex 2d6 psychic, one target, Wis 13 negates, recharge 6"


@pytest.mark.parametrize("joint, is_named", [("or", False), ("and", True)])
def test_an_action_is_within_a_multiattack_only_if_attacks_go_with_it(joint, is_named):
    cells = row(multiattack(f"makes two Horn attacks {joint} uses Hex twice"), blow("Horn"), HEX)
    assert ("Hex (within Multiattack)" in cells["traits"]) == is_named


@pytest.mark.parametrize(
    "targets, count", [("three targets", 3), ("one or two targets", 2), ("two targets in a row", 1)]
)
def test_an_attack_on_several_targets_is_an_attack_for_each(targets, count):
    cells = row(bolt("7 (2d6) cold damage.", targets))
    assert (cells["attacks"], bool(cells["notices"])) == (count, count == 1)


def test_each_type_of_a_spare_attack_is_listed():
    cells = row(blow("Horn"), bolt("7 (2d6) cold or fire damage."))
    assert cells["other_attacks"] == "1 x Bolt +4 2d6 cold, ranged; 1 x Fire Bolt +4 2d6 fire, ranged"
