"""A stat block's words in a DM's own cells, and what the outputs say of them."""

import pytest

from tests.support import rated, results
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.attack_report import report
from xlrules.games.battlesystem.card import DECK
from xlrules.games.battlesystem.odds.assumptions import stat_line
from xlrules.games.battlesystem.odds.match_ups import for_one_round
from xlrules.games.battlesystem.odds.stat_blocks import whole_profile
from xlrules.games.battlesystem.rules.notation import printed
from xlrules.games.battlesystem.rules.weapon_names import kind_of
from xlrules.rosters.sides import bestiary_only, read_unit, unit_at

OWN = {"name": "Levy", "count": 10, "ac": 13, "hp": 10, "attack_bonus": 3, "damage": "1d8 slashing"}
BREATH = (
    "The drake exhales fire in a 30-foot cone. Each creature in that area must make a DC 14 Dexterity saving"
    " throw, taking 24 (7d6) fire damage on a failed save, or half as much damage on a successful one."
)
REGENERATION = (
    "Regeneration. The mossman regains 10 hit points at the start of its turn. If it takes fire damage, this"
    " trait doesn't function at the start of its next turn."
)


def unit(**cells):
    return unit_at(rated("battlesystem", [OWN | cells]), 0)


def monster(text):
    return read_unit(text, bestiary_only())


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("silvered", "Silvered spear; silver-tipped arrows; Spear (silvered); non-magical silver sword"),
        ("adamantine", "Adamantine maul; adamantite axe"),
        ("magical", "Longsword +1; +2 bows; Longsword+3; Magic sword; enchanted axe; silvered dagger +1"),
        ("", "Non-magical sword; nonmagical axe; not silvered; unsilvered spear; unenchanted; Quicksilver"),
        ("magical", "Flame Tongue; sun blade; Defender; Vorpal Sword; Mace of Smiting; Oathbow"),
        ("", "Tongue; Vicious Bite; Defender's spear; Staff"),
        ("", "Club 1d8+2; Spear +3 to hit; sword + shield; longbow"),
    ],
)
def test_what_a_weapons_name_says(kind, names):
    assert {name: kind_of(name) for name in names.split("; ")} == dict.fromkeys(names.split("; "), kind)


@pytest.mark.parametrize("typed", ["1d8+1 magical slashing", "5 (1d8 + 1) magical slashing damage"])
def test_magical_damage_makes_the_weapon_magical(typed):
    profile = whole_profile(unit(damage=typed))
    assert (profile.weapons, str(profile.routine[0].damage)) == ("magical", "1d8+1 magical slashing")


def test_a_rows_weapons_do_not_depend_on_its_neighbours():
    cells = ["silvered", "silvered spears", "+1 longswords", "longbow"]
    roster = rated("battlesystem", [OWN | {"name": cell, "Weapons": cell} for cell in cells])
    profiles = [whole_profile(unit_at(roster, row)) for row in range(len(cells))]
    assert [one.weapons for one in profiles] == ["silvered", "silvered", "magical", ""]
    assert [one.routine[0].name for one in profiles] == ["Strike", *cells[1:]]


def test_one_special_weapon_among_ordinary_ones_is_named_as_left_out():
    mixed = whole_profile(unit(attack="Silvered sword", attack_2="Bite", damage_2="1d4"))
    assert (mixed.weapons, len(mixed.not_counted)) == ("", 1)
    assert (
        whole_profile(unit(attack="Silvered sword", attack_2="Axe +1", damage_2="1d4")).weapons == "silvered"
    )


def test_a_unit_that_takes_up_another_weapon_has_that_weapons_kind():
    roster = rated("battlesystem", [OWN | {"other_attacks": "1 x Silvered dagger +3 1d4 piercing"}])
    assert whole_profile(read_unit("Levy with silvered dagger", roster)).weapons == "silvered"


def test_the_assumptions_say_what_its_weapons_are():
    assert "; silvered weapons" in stat_line(for_one_round(unit(weapons="silver"), unit(), "5e", 0).attacker)


@pytest.mark.parametrize("method", ["3d6", "crt", "5e"])
def test_a_table_says_which_methods_leave_a_trait_out(method):
    assert report(monster("10 hobgoblins"), monster("10 zombies"), method, 0).left_out == [
        "Hobgoblin's Martial Advantage, by 3d6 and the CRT only",
        "Zombie's Undead Fortitude, by 3d6 and the CRT only",
    ]


@pytest.mark.parametrize(
    "prose",
    [
        BREATH,
        "Dexterity Saving Throw: DC 14, each creature in a 30-foot Cone. Failure: 24 (7d6) Fire damage."
        " Success: Half damage.",
    ],
)
def test_a_breath_in_a_stat_blocks_words(prose):
    areas = whole_profile(unit(area=f"Fire Breath (Recharge 5-6). {prose}")).areas
    assert printed(areas) == "Fire Breath 7d6 fire, 30-foot cone, Dex 14, recharge 5-6"


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        (f"Fire Breath (Recharge 5-6) {BREATH}", (5, None)),
        (f"{BREATH} Recharge 5-6.", (5, None)),
        (f"Fire Breath. {BREATH} (3/day)", (None, 3)),
        (f"Fire Breath. {BREATH} 2 uses", (None, 2)),
    ],
)
def test_a_breaths_limit_counts_wherever_it_is_typed(typed, limit):
    (area,) = whole_profile(unit(area=typed)).areas
    assert (area.recharge, area.uses) == limit


def test_prose_that_is_no_area_is_refused_with_the_short_form():
    with pytest.raises(XlrulesError, match=r"Area: .*fireball 8d6 fire, 20-foot sphere"):
        whole_profile(unit(area="Roar. Each creature that hears it must succeed on a save or flee."))


@pytest.mark.parametrize(
    "typed",
    [
        f"Reckless; {REGENERATION}",
        f"Reckless, {REGENERATION}",
        f"Reckless. At the start of its turn, it can gain advantage on all melee attacks. {REGENERATION}",
    ],
)
def test_traits_in_a_stat_blocks_words(typed):
    assert printed(whole_profile(unit(traits=typed)).traits) == "Reckless; Regeneration 10 (fire)"


def test_spells_in_a_stat_blocks_words():
    prose = (
        "Spellcasting. The mage is a 5th-level spellcaster (spell save DC 14, +6 to hit with spell attacks)."
        " Cantrips (at will): fire bolt 3rd level (2 slots): fireball"
    )
    (caster,) = whole_profile(unit(spells=prose)).spellcasting
    assert (caster.dc, [one.name for one in caster.known]) == (14, ["fire bolt", "fireball"])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("fireball, DC 15", "fireball 8d6 fire, 20-foot sphere, DC 15"),
        ("Fireball, 10-foot sphere, DC 15", "Fireball 8d6 fire, 10-foot sphere, DC 15"),
        (
            "gas 2d6, 10-foot cube, Con 9; shatter, DC 9",
            "gas 2d6, 10-foot cube, Con 9; shatter 3d8 thunder, 10-foot sphere, DC 9",
        ),
    ],
)
def test_a_card_gives_a_spells_dice_and_size(typed, shown):
    (line,) = (one for one in DECK.unit.lines if one.label == "Area")
    assert unit(area=typed).values.of(line.text).tolist() == [shown]


@pytest.mark.parametrize(
    "trait",
    [
        "Magic Weapons. While the moon is full, the knight's weapon attacks are magical.",
        "Pack Tactics. It has advantage against a Large or larger creature if an ally is within 5 feet of it.",
        "Pack Tactics. It has advantage against a creature if at least three of its allies are near.",
        "Sneak Attack. It deals an extra 7 (2d6) damage when it hits an undead with a weapon attack.",
        "Sneak Attack. It deals an extra 7 (2d6) poison damage when it hits a target with a weapon attack.",
    ],
)
def test_a_trait_with_terms_of_its_own_does_not_count(trait):
    profile = whole_profile(unit(traits=trait))
    assert [one.has_rule for one in profile.traits] == [False]
    assert not profile.weapons


def test_weapons_of_two_metals_are_a_problem():
    assert (
        "one metal"
        in results(rated("battlesystem", [OWN | {"weapons": "silvered and adamantine"}]))[0]["problem"]
    )
