"""Figures of a spell that a stat block leaves to a rule, a trait or an item."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE
from xlrules.games.battlesystem.importers.spell_names import names_in
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.rules.casting import castings
from xlrules.games.battlesystem.rules.notation import parse_spellcasting
from xlrules.games.battlesystem.rules.spells import usual_spells

OPENING = "Its spellcasting ability is Charisma (spell save DC 14, +6 to hit with spell attacks)."


def cast(cells):
    """The damage and uses of each spell, as a fight takes them from the row."""
    known = castings(parse_spellcasting(cells["spells"]), usual_spells())
    return {one.effect.name: (str(one.effect.damage), one.uses) for one in known}


def caster(lists, *traits, **fields):
    return row(traits=[Entry("Spellcasting", f"{OPENING}\n{lists}"), *traits], **fields)


@pytest.mark.parametrize(("cr", "dice"), [("1/2", 1), ("4", 1), ("5", 2), ("11", 3), ("17", 4), ("", 1)])
def test_an_innate_cantrip_with_no_level_takes_the_challenge_rating(cr, dice):
    assert cast(caster("At will: fire bolt", cr=cr)) == {"fire bolt": (f"{dice}d10 fire", None)}


@pytest.mark.parametrize(("slots", "dice"), [("2nd", 1), ("3rd", 2), ("5th", 2), ("6th", 3), ("9th", 4)])
def test_a_caster_with_no_level_has_the_least_that_gives_its_slots(slots, dice):
    cells = caster(f"Cantrips (at will): fire bolt\n{slots} level (1 slot): fly", cr="20")
    assert cast(cells)["fire bolt"] == (f"{dice}d10 fire", None)


@pytest.mark.parametrize(
    "lists",
    [
        "At will: eldritch blast (range 300 ft., +3 bonus to each damage roll), light",
        "At will: eldritch blast*, light\n*2 beams, +3 bonus to each damage roll",
    ],
)
def test_a_bonus_to_a_spells_damage_goes_on_each_roll(lists):
    cells = caster(lists)
    assert cast(cells) == {"eldritch blast": ("1d10+3 force", None)}
    assert (cells["traits"], cells["notices"]) == (None, "")


def test_a_trait_adds_its_modifier_to_cantrips_only():
    potent = Entry(
        "Keen Sparks", "Gloom adds its Charisma modifier to the damage it deals with its cantrips."
    )
    cells = caster("At will: fire bolt\n1/day: fireball", potent, scores={"cha": 18})
    assert cast(cells) == {"fire bolt": ("1d10+4 fire", None), "fireball": ("8d6 fire", 1)}
    assert cells["traits"] is None


@pytest.mark.parametrize(
    "prose",
    [
        "Gloom spends charges to cast one of the following spells (spell save DC 15): shatter (2 charges),"
        " or fireball (4th-level version, 4 charges).",
        "Gloom casts these with a save DC of 15.\n2 charges: shatter\n4 charges each: fireball (4th level)",
    ],
)
def test_an_items_spells_have_the_uses_that_its_charges_allow(prose):
    kit = Entry("Special Equipment", "Gloom has an ember rod with 9 charges.")
    cells = row(Entry("Ember Rod", prose), traits=[kit])
    assert cast(cells) == {"shatter": ("3d8 thunder", 4), "fireball": ("9d6 fire", 2)}
    assert cells["traits"] == "Special Equipment; Ember Rod (sharing its charges)"


def test_an_item_with_no_number_of_charges_is_only_named():
    cells = row(Entry("Rod", "Gloom can cast one of the following spells (DC 15): shatter (2 charges)."))
    assert (cells["spells"], cells["traits"]) == (None, "Rod")


def test_a_wand_casts_its_one_spell_once_for_each_charge():
    cells = row(Entry("Wand", "Gloom may expend 1 of its 7 charges to cast the magic missile spell."))
    assert cast(cells) == {"magic missile": ("3d4+3 force", 7)}


@pytest.mark.parametrize(("name", "uses"), [("Fireball (2/Day)", 2), ("Innate Spellcasting", None)])
def test_an_action_may_only_cast_one_spell(name, uses):
    cells = row(Entry(name, "Gloom casts fireball (save DC 13)."))
    assert cast(cells) == {"fireball": ("8d6 fire", uses)}


def test_an_attack_that_spells_out_a_listed_spell_is_not_called_left_out():
    bolt = "Ranged Spell Attack: +6 to hit, range 120 ft., one target. Hit: 14 (4d6) radiant damage."
    lists = Entry("Spellcasting", f"{OPENING}\n1st level (3 slots): guiding bolt")
    cells = row(BITE, Entry("Guiding Bolt (Requires a Spell Slot)", bolt), traits=[lists])
    assert (cast(cells), cells["traits"]) == ({"guiding bolt": ("4d6 radiant", 3)}, None)


@pytest.mark.parametrize(
    ("run", "names"),
    [
        ("grumble detect evil and good bless", "grumble, detect evil and good, bless"),
        ("detect evil and good grumble fireball", "detect evil and good grumble fireball"),
        ("grumble bless", "grumble bless"),
    ],
)
def test_a_long_run_of_names_may_hold_one_that_is_unknown(run, names):
    assert ", ".join(names_in(run, usual_spells())) == names
