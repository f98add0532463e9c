"""Attacks whose figures come from a trait, a burst, the monster's health or a slip in its Multiattack."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE, melee
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.rules.notation import parse_attack, parse_traits
from xlrules.games.battlesystem.rules.profiles import Profile
from xlrules.games.battlesystem.rules.traits import swarm_attack

AIM = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:"
BOW = Entry(
    "Longbow", "Ranged Weapon Attack: +4 to hit, range 150/600 ft., one target. Hit: 1d8 piercing damage."
)


@pytest.mark.parametrize(
    ("prose", "weapons"),
    [
        ("Gloom carries a magic sword named Thorn.", "magical"),
        ("Gloom wields Thorn, a sentient, evil blade.", "magical"),
        ("Gloom wields a sword of sharpness called Thorn.", "magical"),
        ("Gloom wields Thorn. The Thorn has a +2 bonus to attack and damage rolls.", "magical"),
        ("Its weapon attacks are adamantine and magical.", "magical"),
        ("Gloom's thorn counts as magical.", "magical"),
        ("Gloom wields Thorn and a magic dagger.", None),
        ("Gloom carries a scroll of magic thorn.", None),
        ("When it rains, Gloom wields a magic thorn.", None),
    ],
)
def test_a_trait_may_say_that_its_weapon_is_magical(prose, weapons):
    assert row(melee("Thorn"), traits=[Entry("Kit", prose)])["weapons"] == weapons


@pytest.mark.parametrize(
    ("name", "prose", "immunities"),
    [
        ("Drinker", "Whenever Gloom is subjected to cold damage, it takes no damage and grows.", "cold"),
        ("Drinker", "Cold damage heals Gloom instead of hurting it.", "cold"),
        ("Drinker (1/Day)", "Whenever Gloom is subjected to cold damage, it takes no damage.", None),
        ("Drinker", "While wet, when Gloom is subjected to cold damage, it takes no damage.", None),
    ],
)
def test_a_type_that_it_always_absorbs_is_an_immunity(name, prose, immunities):
    cells = row(BITE, traits=[Entry(name, prose)])
    assert (cells["immunities"], cells["traits"]) == (immunities, "Drinker")


@pytest.mark.parametrize(
    "ring", ["dull ring that grants it resistance to cold damage", "ring of cold resistance"]
)
def test_a_ring_that_it_wears_gives_it_a_resistance(ring):
    assert row(BITE, traits=[Entry("Kit", f"Gloom wears a {ring}.")])["resistances"] == "cold"


def test_dice_that_need_more_than_half_its_hit_points_follow_the_swarms_rule():
    hit = "6 (1d6 + 3) slashing damage, plus 7 (2d6) slashing damage while Gloom has more than half its hp."
    cells = row(Entry("Axe", f"{AIM} {hit}"))
    assert (cells["damage"], cells["traits"], cells["notices"]) == ("3d6+3 slashing", "Swarm 1d6+3", "")


def test_a_burst_round_the_target_hurts_the_target():
    burst = "The target and each creature within 5 feet of it must succeed on a DC 12 Dexterity saving throw"
    cells = row(Entry("Pot", f"{AIM} 3 (1d6) bludgeoning damage. {burst} or take 5 (2d4) fire damage."))
    assert cells["damage"] == "1d6 bludgeoning plus 2d4 fire (Dex 12 negates)"
    assert cells["traits"] == "Pot (more targets)"


@pytest.mark.parametrize(
    "opening", ["Melee Weapon Attack: automatic hit, reach 5 ft.", "Always hits. Reach 5 ft."]
)
def test_an_attack_that_always_hits_reaches_any_ac(opening):
    cells = row(Entry("Fist", f"{opening}, one target. Hit: 9 force damage."))
    assert (cells["attack_bonus"], cells["damage"], cells["range"]) == (30, "9 force", "melee")
    assert "misses on a 1" in cells["notices"]


@pytest.mark.parametrize(("name", "reach"), [("Spear Launcher", "ranged"), ("Bone Spear", "thrown")])
def test_a_launcher_is_not_a_thrown_weapon(name, reach):
    assert row(Entry(name, BOW.text))["range"] == reach


def test_its_one_other_weapon_stands_in_for_one_that_it_lacks():
    multiattack = Entry("Multiattack", "Gloom makes two mace attacks or two longbow attacks.")
    cells = row(multiattack, melee("Battleaxe"), BOW)
    assert (cells["attack"], cells["attacks"]) == ("Battleaxe", 2)
    assert 'names "mace", which it lacks, so its Battleaxe stands in' in cells["notices"]
    assert "stands in" not in row(multiattack, melee("Battleaxe"), melee("Flail"), BOW)["notices"]


def test_a_multiattack_may_give_the_true_form_another_name():
    forms = "In toad form, it makes two bite attacks. In humanoid form, it makes two dagger attacks."
    attacks = melee("Bite (True Form Only)", "2d6"), melee("Dagger (Humanoid Form Only)", "1d4")
    cells = row(Entry("Multiattack", forms), *attacks)
    assert (cells["attack"], cells["attacks"]) == ("Bite", 2)


@pytest.mark.parametrize(("dice", "thinned"), [("4d6", "2d6"), ("1d4", "1d4")])
def test_a_hurt_swarm_never_hits_harder(dice, thinned):
    swarm = Profile(12, 20, "medium", 0, {}, (), (), traits=parse_traits("Swarm 2d6"))
    attack = swarm_attack(swarm, parse_attack(f"Spit +3 {dice} acid"))
    assert str(attack.damage) == f"{thinned} acid"
