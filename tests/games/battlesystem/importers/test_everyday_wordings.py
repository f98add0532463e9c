"""Stat blocks as a DM types them, which must be read with no notice."""

import pytest

from xlrules.games.battlesystem.importers.figures import size_in
from xlrules.games.battlesystem.importers.from_text import blocks_from_text
from xlrules.games.battlesystem.importers.table import monster_row

CLAW = "Claw. +5 to hit, 1d6+3 slashing."
CONE = "Each creature in a 15-foot cone must make a DC 12 Dex save, taking 2d6 fire damage on a failure."


def typed(actions, traits=""):
    (block,) = blocks_from_text(f"Gloom\nAC 12\nHP 30\nSpeed 30 ft.\n{traits}\nActions\n{actions}").blocks
    cells, notices = monster_row(block)
    assert notices == []
    return cells


@pytest.mark.parametrize(
    "attack",
    [
        "Melee: +5, 1d6+3 slashing.",
        "To hit: +5. Damage: 1d6+3 slashing.",
        "Attack: +5 to hit. Damage: 1d6+3 slashing.",
        "+5 to hit for 1d6+3 slashing dmg.",
        "+5 to hit, 1d6+3 slashing (1d8+3 two-handed).",
        "+5 to hit, 1d6+3 slashing, DC 12 Str save or prone.",
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. On a hit, it deals 1d6+3 slashing damage.",
    ],
)
def test_an_attack(attack):
    cells = typed(f"Claw. {attack}")
    assert (cells["attack"], cells["attack_bonus"], cells["damage"]) == ("Claw", 5, "1d6+3 slashing")


@pytest.mark.parametrize(
    ("more", "damage"),
    [
        ("& 1d4 fire", "1d4 fire"),
        ("and DC 11 Con save or 1d4 poison", "1d4 poison (Con 11 negates)"),
    ],
)
def test_added_damage(more, damage):
    assert typed(f"Claw. +5 to hit, 1d6 slashing {more}.")["damage"] == f"1d6 slashing plus {damage}"


@pytest.mark.parametrize(
    "actions",
    [
        f"Multiattack. 2x Claw\n{CLAW}",
        f"Multiattack. Claw x2\n{CLAW}",
        f"Multiattack. Gloom makes two claw attacks per turn.\n{CLAW}",
        f"Multiattack. Two claw attacks, one with each arm.\n{CLAW}",
        f"Extra Attack. Gloom attacks twice when taking the Attack action.\n{CLAW}",
        "Claw (2 attacks). +5 to hit, 1d6+3 slashing.",
        "Multiattack. Gloom fires two arrows.\nBow. Ranged: +5 to hit, range 80/320 ft., 1d6 piercing.",
    ],
)
def test_two_attacks(actions):
    assert typed(actions)["attacks"] == 2


@pytest.mark.parametrize(
    ("bracket", "limit"),
    [
        ("5-6", "recharge 5-6"),
        ("Recharges on a 5 or 6", "recharge 5-6"),
        ("Recharge on 6", "recharge 6"),
        ("once per day", "1 use"),
        ("2 uses per day", "2 uses"),
    ],
)
def test_a_limit_on_use(bracket, limit):
    assert (
        typed(f"Blast ({bracket}). {CONE}")["area"]
        == f"Blast 2d6 fire, 15-foot cone, Dex 12 negates, {limit}"
    )


@pytest.mark.parametrize(
    ("prose", "area"),
    [
        ("One target within 30 ft. DC 12 Dex save, 2d6 fire, half on save.", "one target, Dex 12"),
        (
            "DC 12 Dex save for all enemies within 10 ft; 2d6 fire on fail, half on success.",
            "10-foot sphere, Dex 12",
        ),
        ("15 ft cone, 2d6 fire, DC 12 Dex negates.", "15-foot cone, Dex 12 negates"),
        (
            "All creatures in a 15-foot cone make a DC 12 Dex save. Fail: 2d6 fire. Success: half.",
            "15-foot cone, Dex 12",
        ),
        (
            "One creature within 30 feet must pass a DC 12 Dex save or take 2d6 fire.",
            "one target, Dex 12 negates",
        ),
        (
            "Gloom coughs in a 15-foot cone, dealing 2d6 fire damage to each creature in the area."
            " A successful DC 12 Dexterity saving throw halves the damage.",
            "15-foot cone, Dex 12",
        ),
        (
            "Gloom flicks a spark that always hits one creature within 30 feet, dealing 2d6 fire damage.",
            "one target, no save",
        ),
    ],
)
def test_an_area(prose, area):
    assert typed(f"Blast. {prose}")["area"] == f"Blast 2d6 fire, {area}"


@pytest.mark.parametrize(
    ("trait", "read"),
    [
        ("Regeneration. Gloom heals 5 HP at the start of its turn.", "Regeneration 5"),
        (
            "Regeneration. Gloom regains 5 hp at the start of its turn. Fire damage stops this for one round.",
            "Regeneration 5 (fire)",
        ),
        ("Pack Tactics. Gloom gets advantage against any enemy next to one of its allies.", "Pack Tactics"),
        ("Reckless. Gloom can attack with advantage, but attacks against it have advantage.", "Reckless"),
    ],
)
def test_a_trait(trait, read):
    assert typed(CLAW, trait)["traits"] == read


def test_a_trait_adds_to_every_attack():
    cells = typed(CLAW, "Hot Hands. Gloom's attacks deal an additional 1d4 fire damage.")
    assert (cells["damage"], cells["traits"]) == ("1d6+3 slashing plus 1d4 fire", None)


def test_a_swarms_lesser_damage_in_a_bracket():
    bites = "Bites. +5 to hit, 4d4 piercing damage (2d4 if the swarm is below half HP)."
    assert typed(bites)["traits"] == "Swarm 2d4"


def test_a_casters_bonus_to_hit_is_not_an_attack():
    cells = typed(CLAW, "Spellcasting. Spell save DC 13, +5 to hit. At will: fire bolt.")
    assert cells["spells"] == "DC 13, +5: fire bolt (at will)"


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("Small or Medium humanoid", "medium"),
        ("Huge or Large", "huge"),
        ("Small swarm of Tiny beasts", "small"),
    ],
)
def test_of_a_choice_of_sizes_the_largest_is_used(words, size):
    assert size_in(words) == size
