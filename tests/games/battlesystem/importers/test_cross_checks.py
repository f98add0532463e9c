"""Stat blocks in which one figure or label has to be read against another."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import SPEAR, row
from tests.games.battlesystem.importers.test_other_publishers import BITE, melee
from xlrules.games.battlesystem.importers.stat_block import Entry

SAVE = "must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half on a success."


def routine(cells):
    suffixes = [suffix for suffix in ("", "_2", "_3") if cells.get(f"attack{suffix}")]
    return ", ".join(f"{cells[f'attacks{suffix}']} {cells[f'attack{suffix}']}" for suffix in suffixes)


def hit(prose):
    return Entry("Claw", f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {prose}")


@pytest.mark.parametrize(
    "prose, in_melee",
    [
        ("makes two sword attacks or three ranged attacks with its spears", "2 Sword"),
        ("makes two sword attacks or hurls three spears", "2 Sword"),
        ("makes three ranged attacks", "1 Sword"),
        ("makes three ranged attacks: two with its spear and one with its spear", "1 Sword"),
        ("makes two melee or three ranged attacks with its spears", "2 Spear"),
    ],
)
def test_throws_do_not_count_in_melee(prose, in_melee):
    cells = row(Entry("Multiattack", f"Gloom {prose}."), melee("Sword"), SPEAR)
    assert (routine(cells), cells["notices"]) == (in_melee, "")
    assert "3 x Spear +4 1d6 piercing, thrown" in cells["other_attacks"]


@pytest.mark.parametrize(
    "prose, attacks",
    [
        ("Gloom attacks twice with a claw.", "2 Claw"),
        ("Gloom makes two bite attacks and one attack with a claw.", "2 Bite, 1 Claw"),
        ("Multiattack. Gloom makes two claw attacks.", "2 Claw"),
        ("Gloom makes two attacks: one with its bite and one with its iron claws.", "1 Bite, 1 Claw"),
        ("Gloom makes two attacks with claws that sprout from its back.", "2 Claw"),
        ("Gloom makes one bite attack, or Gloom makes three claw attacks.", "3 Claw"),
        (
            "Gloom makes one bite attack. Alternatively, if it has its frost rune, it makes three claw attacks.",
            "3 Claw",
        ),
    ],
)
def test_clear_multiattacks_raise_no_doubt(prose, attacks):
    cells = row(Entry("Multiattack", prose), BITE, melee("Claw"))
    assert (routine(cells), cells["notices"]) == (attacks, "")


def test_a_cantrip_is_not_one_of_several_unnamed_attacks():
    shock = Entry(
        "Shock (Cantrip)", "Melee Spell Attack: +4 to hit, reach 5 ft., one target. Hit: 4d8 cold damage."
    )
    assert routine(row(Entry("Multiattack", "Gloom attacks twice."), melee("Sword"), shock)) == "2 Sword"


@pytest.mark.parametrize(
    "aim, reach",
    [
        ("Ranged Weapon Attack: +4 to hit, reach 5 ft., one target", "melee"),
        ("Ranged Weapon Attack: +4 to hit, reach 60 ft., one target", "ranged"),
        ("Melee Spell Attack: +4 to hit, reach 5 ft. or range 60 ft., one target", "ranged"),
    ],
)
def test_distances_outrank_a_misprinted_kind(aim, reach):
    assert row(Entry("Zap", f"{aim}. Hit: 1d6 fire damage."))["range"] == reach


def test_a_type_inside_the_bracket_is_read():
    assert row(hit("13 (3d6 + 3 necrotic damage)."))["damage"] == "3d6+3 necrotic"


@pytest.mark.parametrize(
    "whom", ["a creature that isn't a Construct or Undead", "neither undead nor a construct"]
)
def test_damage_that_spares_few_creatures_counts_and_is_named(whom):
    cells = row(hit(f"3 (1d6) slashing damage. If the target is {whom}, it {SAVE}"))
    assert cells["damage"] == "1d6 slashing plus 2d6 fire (Dex 13 half)"
    assert cells["traits"] == "Claw (only some creatures)"


def test_damage_to_undead_alone_does_not_count():
    assert (
        row(hit(f"3 (1d6) slashing damage. If the target is an Undead, it {SAVE}"))["damage"]
        == "1d6 slashing"
    )


@pytest.mark.parametrize("are", ["are treated as magical for overcoming resistance", "count as magical"])
def test_one_magical_attack_of_several_says_so_in_its_damage(are):
    traits = [Entry("Empowered", f"Gloom's claw attacks {are}.")]
    multiattack = Entry("Multiattack", "Gloom makes one claw attack and one sword attack.")
    cells = row(multiattack, melee("Claw"), melee("Sword"), traits=traits)
    assert (cells["damage"], cells["damage_2"], cells["weapons"]) == (
        "1d6 magical slashing",
        "1d6 slashing",
        None,
    )


@pytest.mark.parametrize("cr, printed, used", [("13", 1, 12), ("13", 11, 11), ("1", 1, 1)])
def test_a_save_that_has_lost_a_digit_is_worked_out(cr, printed, used):
    cells = row(BITE, cr=cr, scores={"con": 24}, saves={"con": printed})
    assert (cells["con_save"], bool(cells["notices"])) == (used, used != printed)


@pytest.mark.parametrize(
    "name, prose, area",
    [
        ("Blast (1/Round)", "Each creature in a 15-foot cone", "15-foot cone, Dex 13"),
        ("Blast (Requires Fire Rune)", "Each creature in a 15-foot cone", "15-foot cone, Dex 13"),
        (
            "Blast",
            "It spews 2 gallons of oil in a 15-foot cone. Each creature in that area",
            "15-foot cone, Dex 13",
        ),
        (
            "Blast",
            "It spits in a 15-foot cone, provided that it has no creature grappled. Each creature in that cone",
            "15-foot cone, Dex 13",
        ),
        (
            "Blast",
            "It exhales a 15-foot cone (but can't do this again until it finishes a long rest);"
            " each creature in the cone",
            "15-foot cone, Dex 13, 1 use",
        ),
        (
            "Blast",
            "Fog fills a 20-foot-radius sphere for 1 minute. Each creature in the sphere when it appears",
            "20-foot sphere, Dex 13",
        ),
        (
            "Blast",
            "It moves up to 30 feet in a straight line and can move through the space of any"
            " Medium or smaller creature."
            " The first time it enters a creature's space during this move, that creature",
            "30-foot line 10 feet wide, Dex 13",
        ),
        (
            "Blast",
            "It moves up to its speed in a straight line. Each creature in its path",
            "40-foot line 10 feet wide, Dex 13",
        ),
    ],
)
def test_clear_areas_count_with_no_doubt(name, prose, area):
    cells = row(Entry(name, f"{prose} {SAVE}"), size="Large", speed="40 ft.")
    assert cells["area"] == f"Blast 2d6 fire, {area}"
    assert "in part" not in (cells["traits"] or "")


@pytest.mark.parametrize(
    "prose", ["It falls. One creature directly underneath it", "Roll a d6. Each creature within 9 feet"]
)
def test_an_area_that_needs_luck_or_a_place_is_only_named(prose):
    cells = row(Entry("Drop", f"{prose} {SAVE}"))
    assert (cells["area"], cells["traits"]) == (None, "Drop")


def test_several_cones_stay_in_doubt():
    cells = row(Entry("Blast", f"It exhales a 15-foot cone from each head. Each creature in the area {SAVE}"))
    assert cells["traits"] == "Blast (in part)"


def test_actions_that_run_on_are_parted():
    text = f"Gloom makes two bite attacks. Bite. {BITE.text}"
    text += f" Blast (Recharge 6). Each creature in a 15-foot cone {SAVE}"
    cells = row(Entry("Multiattack", text))
    assert (routine(cells), cells["area"]) == ("2 Bite", "Blast 2d6 fire, 15-foot cone, Dex 13, recharge 6")


def test_legendary_actions_are_read_under_another_section():
    rider = "If the attack hits, the target must succeed on a DC 13 Strength saving throw. On a failure, it falls."
    listed = [
        Entry("Legendary Actions", "Gloom can take 2 legendary actions."),
        Entry("Swat", f"Gloom makes one claw attack. {rider}"),
    ]
    cells = row(melee("Claw"), bonus_actions=listed)
    assert (cells["legendary"], cells["traits"]) == ("2 x Claw +4 1d6 slashing, melee", "Swat (in part)")


@pytest.mark.parametrize("level, in_doubt", [("5th", True), ("11th", False)])
def test_cantrips_of_different_strengths_get_a_notice(level, in_doubt):
    spells = f"It casts (spell save DC 12):\nAt will: eldritch blast ({level} level), fire bolt (11th level)"
    cells = row(BITE, traits=[Entry("Spellcasting", spells)])
    assert ("another strength" in cells["notices"]) == in_doubt


def test_a_run_that_may_turn_covers_as_much_ground_as_a_line():
    prose = (
        "It moves up to its speed and can move through the spaces of Large or smaller creatures."
        " Each time it enters a creature's space for the first time during this move, that creature"
    )
    cells = row(Entry("Charge", f"{prose} {SAVE}"), size="Huge", speed="40 ft.")
    assert cells["area"] == "Charge 2d6 fire, 40-foot line 15 feet wide, Dex 13"
    assert cells["traits"] == "Charge (only some creatures)"
    assert cells["notices"] == 'in its Charge, the limit "large or smaller" is not counted.'


@pytest.mark.parametrize("means", ["with a weapon", "using a weapon", "with a melee weapon"])
def test_an_article_is_not_a_further_attack(means):
    cells = row(Entry("Multiattack", f"Gloom attacks twice {means}."), melee("Sword"))
    assert (routine(cells), cells["notices"]) == ("2 Sword", "")


def test_two_counts_in_a_row_are_in_doubt():
    cells = row(Entry("Multiattack", "Gloom makes two four sword attacks."), melee("Sword"))
    assert cells["traits"] == "Multiattack (in part)"


def test_a_misspelt_damage_spell_is_known():
    spells = Entry("Spellcasting", "It casts (spell save DC 12):\nAt will: firebolt, scroching ray, light")
    assert row(BITE, traits=[spells])["spells"] == (
        "DC 12: fire bolt (at will), scorching ray (at will), light (at will)"
    )


def test_resistance_to_magic_weapons_counts_beside_immunity_to_the_rest():
    weapons = "bludgeoning, piercing, and slashing"
    resists = f"{weapons} from magic weapons"
    proof = row(BITE, resistances=resists, immunities=f"{weapons} from nonmagical attacks")
    assert proof["resistances"] == "bludgeoning, piercing, slashing"
    assert row(BITE, resistances=resists)["resistances"].startswith("not counted:")
