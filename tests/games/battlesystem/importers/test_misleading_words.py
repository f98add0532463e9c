"""Stat blocks whose names and headings suggest something other than what their prose says."""

import pytest

from tests.games.battlesystem.importers.test_other_publishers import BITE, melee
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row

SPEAR = Entry(
    "Spear",
    "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target."
    " Hit: 1d6 piercing damage.",
)
SPELLS = (
    "Its spellcasting ability is Wisdom (spell save DC 12). It can cast these spells:\nAt will: fire bolt"
)


def row(*actions, **fields):
    cells, notices = monster_row(StatBlock("line 1", "Gloom", actions=[*actions], **fields))
    return cells | {"notices": " ".join(notices)}


@pytest.mark.parametrize("prose", ["Gloom casts a cantrip.", "Gloom vanishes.", "The gloom uses Vanish."])
def test_a_monsters_own_name_is_not_its_attack(prose):
    legendary = [Entry("Trick", prose), Entry("Smite (Costs 2 Actions)", "Gloom makes a flail attack.")]
    cells = row(melee("Flail of Gloom"), Entry("Vanish", "It is gone."), legendary_actions=legendary)
    assert cells["legendary"] == "1 x Flail of Gloom +4 1d6 slashing, melee"


@pytest.mark.parametrize("attacks", ["two attacks with Gloom's bite", "two Gloom Flail attacks"])
def test_its_name_neither_adds_an_attack_nor_hides_one(attacks):
    cells = row(Entry("Multiattack", f"Gloom makes {attacks}."), melee("Gloom Flail"), BITE)
    assert (cells["attacks"], cells.get("attacks_2"), cells["notices"]) == (2, None, "")


def test_a_legendary_action_that_counts_in_part_has_a_notice():
    legendary = [Entry("Snap", "It makes one bite attack or uses Vanish.")]
    cells = row(BITE, Entry("Vanish", "It is gone."), legendary_actions=legendary)
    assert cells["notices"] == 'in its Snap, "Vanish" is not counted.'


@pytest.mark.parametrize(
    "trait",
    [
        Entry("Magic Resistance", f"Innate Spellcasting. {SPELLS}"),
        Entry("Brave", f"It fears nothing.\nSpellcasting. {SPELLS}"),
        Entry("Keen Smell", SPELLS),
    ],
)
def test_spellcasting_is_read_under_any_heading(trait):
    cells = row(BITE, traits=[trait])
    assert (cells["spells"], cells["traits"]) == ("DC 12: fire bolt (at will)", trait.name)


def test_optional_spellcasting_is_quoted_and_not_counted():
    cells = row(BITE, traits=[Entry("Gifts", f"Choose one gift. Spellcasting. {SPELLS}")])
    assert cells["spells"] is None
    assert "fire bolt" in cells["notices"]


def test_a_trait_that_runs_on_in_a_harmless_one_is_read():
    trait = Entry("Keen Smell", "It has a good nose. Magic Weapons. Its weapon attacks are magical.")
    assert row(BITE, traits=[trait])["traits"] == "Keen Smell; Magic Weapons"


def test_each_spell_in_a_records_own_list_is_used_or_named(imported):
    trait = f"<trait><name>Spellcasting</name><text>{SPELLS}</text></trait>"
    monster = f"<name>Gloom</name><ac>9</ac><hp>9</hp>{trait}<spells>Fire Bolt, Shatter</spells>"
    (cells,), _ = imported(f"<compendium><monster>{monster}</monster></compendium>", "monsters.xml")
    assert cells["Import notices"] == 'In its list of spells, "Shatter" is not counted.'


@pytest.mark.parametrize(
    ("prose", "throws"),
    [
        ("makes three melee attacks", 1),
        ("attacks three times with a melee weapon", 1),
        ("makes three melee attacks or two ranged attacks", 2),
        ("makes three attacks", 3),
    ],
)
def test_melee_attacks_are_not_throws(prose, throws):
    cells = row(Entry("Multiattack", f"It {prose}."), BITE, SPEAR)
    in_hand = "3 x Spear +4 1d6 piercing, melee; "
    spears = "3 x Spear" if throws == 3 else f"{in_hand}{throws} x Thrown Spear"
    assert (cells["attacks"], cells["other_attacks"]) == (3, f"{spears} +4 1d6 piercing, thrown")


@pytest.mark.parametrize(
    "prose", ["two melee attacks", "three melee attacks: two with its spear and one with its claw"]
)
def test_a_weapon_that_stabs_twice_is_thrown_once(prose):
    cells = row(Entry("Multiattack", f"It makes {prose}."), SPEAR, melee("Claw", "1d4"))
    assert (cells["attack"], cells["attacks"], cells["range"]) == ("Spear", 2, "melee")
    assert cells["other_attacks"].startswith("1 x Thrown Spear +4 1d6 piercing, thrown")


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("magical damage.", "1d6 magical slashing"),
        ("damage. The axe is magical.", "1d6 magical slashing"),
        ("damage. The wound is magical.", "1d6 slashing"),
        (
            "damage. It deals an extra 7 (2d6) damage when it hits a target and has advantage on the attack roll.",
            "1d6 slashing plus 2d6 slashing (with advantage)",
        ),
    ],
)
def test_a_hit_may_say_that_it_is_magical_or_better_with_advantage(hit, damage):
    assert row(Entry("Axe", melee("Axe").text.replace("damage.", hit)))["damage"] == damage


@pytest.mark.parametrize(("remark", "is_quoted"), [("", True), (" (included above)", False)])
def test_a_bonus_to_saves_is_quoted_unless_it_is_included(remark, is_quoted):
    trait = Entry("Wary", f"It adds its Wisdom modifier to its Dexterity saving throws{remark}.")
    assert ("wisdom modifier" in row(BITE, traits=[trait])["notices"]) == is_quoted


def test_an_area_that_is_left_out_is_quoted():
    cells = row(BITE, Entry("Squeeze", "Each creature grappled by it takes 7 (2d6) bludgeoning damage."))
    assert cells["area"] is None
    assert "2d6" in cells["notices"]


@pytest.mark.parametrize(
    ("rest", "save"),
    [
        (", and its speed is reduced by half", "Con 13 negates"),
        (", and its speed is also halved", "Con 13 negates"),
        (", and it regains only half the usual hit points", "Con 13 negates"),
        (", and it deals half damage with weapons", "Con 13 negates"),
        (", and its speed is halved. On a success, it takes half as much damage", "Con 13"),
    ],
)
def test_halving_something_else_does_not_halve_the_damage(rest, save):
    prose = "Each creature in a 15-foot cone must make a DC 13 Constitution saving throw."
    cells = row(BITE, Entry("Wither", f"{prose} On a failure, it takes 7 (2d6) necrotic damage{rest}."))
    assert cells["area"] == f"Wither 2d6 necrotic, 15-foot cone, {save}"


def test_of_forms_with_the_same_routine_the_one_with_more_attacks_is_used():
    # "Bat" would come first by its name, and the maul names no form.
    bite = Entry("Bite (Bat or Ghoul Form Only)", BITE.text)
    legendary = [Entry("Rake", "Gloom makes one claw attack.")]
    cells = row(melee("Maul", "4d6"), melee("Claw (Ghoul Form Only)"), bite, legendary_actions=legendary)
    assert (cells["attack"], cells["legendary"]) == ("Maul", "3 x Claw +4 1d6 slashing, melee")


@pytest.mark.parametrize(
    "choice, lacking",
    [
        ("horn attack, claw attack, tail attack, or fin attack", "horn attack, fin attack"),
        ("horn attack or tail attack", "horn attack"),
    ],
)
def test_a_legendary_choice_counts_the_attacks_that_it_has(choice, lacking):
    legendary = [Entry("Lash", f"Gloom makes one {choice}.")]
    cells = row(melee("Claw"), melee("Tail", "2d6"), legendary_actions=legendary)
    assert (cells["legendary"], cells["traits"]) == ("3 x Tail +4 2d6 slashing, melee", "Lash (in part)")
    assert cells["notices"] == f'in its Lash, "{lacking}" is not counted.'


def test_a_legendary_choice_of_attacks_that_it_lacks_is_only_named():
    cells = row(BITE, legendary_actions=[Entry("Lash", "Gloom makes one horn attack or fin attack.")])
    assert (cells["legendary"], cells["traits"]) == (None, "Lash")


@pytest.mark.parametrize(
    "subject, traits",
    [("The ooze (elder)", None), ("The ooze (if it is whole)", "legendary actions (in part)")],
)
def test_a_legendary_introduction_may_give_the_monsters_subtype(subject, traits):
    legendary = [
        Entry("", f"{subject} can take 2 legendary actions."),
        Entry("Nip", "It makes one bite attack."),
    ]
    cells = row(BITE, legendary_actions=legendary)
    assert (cells["legendary"], cells["traits"]) == ("2 x Bite +4 1d10 slashing, melee", traits)
