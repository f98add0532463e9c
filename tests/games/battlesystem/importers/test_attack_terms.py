"""Attacks whose figures depend on how they are made, or on another part of the stat block."""

import pytest

from tests.games.battlesystem.importers.test_cross_checks import hit, routine
from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE, melee
from xlrules.games.battlesystem.importers.stat_block import Entry

EITHER = "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: "
BLOW = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
THROW = "Or Ranged Weapon Attack: +6 to hit, range 20/60 ft., one target. Hit: "


def test_half_a_point_of_mean_damage_decides_the_routine():
    choice = Entry("Multiattack", "Gloom makes two claw attacks or three bite attacks.")
    assert routine(row(choice, melee("Claw", "2d8"), melee("Bite", "1d6 + 3"))) == "3 Bite"


@pytest.mark.parametrize(
    "prose, blow, throw",
    [
        (EITHER + "7 (2d6) piercing damage in melee or 3 (1d6) piercing damage at range.", "2d6", "+4 1d6"),
        (EITHER + "3 (1d6) piercing damage, or 7 (2d6) if used to make a melee attack.", "2d6", "+4 1d6"),
        (
            EITHER + "3 (1d6) piercing damage, plus 2 piercing damage if it's a ranged attack.",
            "1d6",
            "+4 1d6+2",
        ),
        (EITHER + "3 (1d6) piercing damage, plus 2 piercing damage in a melee attack.", "1d6", None),
        (f"{BLOW}7 (2d6) piercing damage. {THROW}3 (1d6) piercing damage.", "2d6", "+6 1d6"),
        (EITHER.replace("or range", "or +6 to hit, range") + "3 (1d6) piercing damage.", "1d6", "+6 1d6"),
    ],
)
def test_a_throw_has_its_own_figures(prose, blow, throw):
    cells = row(Entry("Spear", prose))
    assert (cells["attack_bonus"], cells["damage"]) == (4, f"{blow} piercing")
    assert cells["other_attacks"] == (throw and f"1 x Thrown Spear {throw} piercing, thrown")
    assert bool(cells["notices"]) == (not throw)


def test_a_spare_weapon_is_listed_for_melee_and_for_throwing():
    spear = Entry("Spear", EITHER + "7 (2d6) piercing damage, or 3 (1d6) piercing damage if thrown.")
    assert row(BITE, spear)["other_attacks"] == (
        "1 x Spear +4 2d6 piercing, melee; 1 x Thrown Spear +4 1d6 piercing, thrown"
    )


def test_a_throw_with_the_same_figures_is_the_same_attack():
    cells = row(
        Entry("Dagger", f"{BLOW}1d4 piercing damage. {THROW.replace('+6', '+4')}1d4 piercing damage.")
    )
    assert (cells["range"], cells["other_attacks"], cells["notices"]) == ("thrown", None, "")


@pytest.mark.parametrize(
    "prose, damage",
    [
        (", or 7 (2d6) slashing damage if Gloom is on the ground.", "2d6 slashing"),
        (", or 7 (2d6) slashing damage if the target is on the ground.", "1d6 slashing"),
        (" in crow form, or 7 (2d6) slashing damage in hybrid form.", "2d6 slashing"),
        (" plus 2 (1d4) cold damage if Gloom is wearing its crown.", "1d6 slashing plus 1d4 cold"),
        (" plus 2 (1d4) cold damage if not enlarged.", "1d6 slashing plus 1d4 cold"),
        (" plus 2 (1d4) cold damage if enlarged.", "1d6 slashing"),
        (" plus 2 (1d4) cold damage if the target is a creature and the moon is up.", "1d6 slashing"),
        (" plus Hit: 2 (1d4) cold damage.", "1d6 slashing plus 1d4 cold"),
    ],
)
def test_only_terms_that_are_met_when_a_fight_starts_count(prose, damage):
    cells = row(hit("3 (1d6) slashing damage" + prose))
    assert cells["damage"] == damage
    assert "wholly" not in cells["notices"]


@pytest.mark.parametrize(
    "source, kind, traits",
    [
        ("noted in its Old Blood trait", "cold", "Old Blood; Claw (choice of damage type)"),
        ("to which Gloom has resistance", "acid", "Old Blood"),
    ],
)
def test_a_type_of_damage_is_found_where_the_attack_points(source, kind, traits):
    claw = hit(f"3 (1d6) slashing damage plus 7 (2d6) damage of the type {source}.")
    cells = row(claw, traits=[Entry("Old Blood", "It was born of cold or fire.")], resistances="acid")
    assert (cells["damage"], cells["traits"]) == (f"1d6 slashing plus 2d6 {kind}", traits)


def test_a_remark_on_the_target_does_not_start_an_unmarked_hit():
    aim = "Melee Spell Attack: +-1 to hit, reach 5 ft., one target (with advantage if the target is wet)."
    cells = row(Entry("Jolt", f"{aim} 9 (2d8) lightning damage."))
    assert (cells["attack_bonus"], cells["damage"]) == (-1, "2d8 lightning")


def test_an_attack_that_ends_with_a_limit_is_not_always_ready():
    cells = row(hit("3 (1d6) slashing damage. Gloom can use this action only while underwater."), BITE)
    assert (routine(cells), cells["other_attacks"], cells["traits"]) == ("1 Bite", None, "Claw")


@pytest.mark.parametrize("claim", ["This damage is considered magical.", "Gloom's claws are magical."])
def test_a_hit_may_say_that_it_is_magical(claim):
    assert row(hit(f"3 (1d6) slashing damage. {claim}"))["weapons"] == "magical"


OPTIONS = f"\n1-3: Hook. {BLOW}1d4 piercing damage.\n4-6: Great Saw. {BLOW}1d8 slashing damage."


@pytest.mark.parametrize(
    "terms, attacks",
    [
        (" (choose one or roll a d6)", "1 Bite, 2 Great Saw"),
        ("; it can use each one no more than once per day", "1 Bite"),
    ],
)
def test_each_option_of_an_action_is_an_attack(terms, attacks):
    tools = Entry("Tools", f"Gloom uses one of the following options{terms}:{OPTIONS}")
    cells = row(Entry("Multiattack", "Gloom makes one Bite attack and two Tools attacks."), BITE, tools)
    assert (routine(cells), cells["notices"]) == (attacks, "")


def test_options_that_must_be_rolled_for_are_in_doubt():
    tools = Entry("Tools", f"Gloom uses one of the following options (roll a d6):{OPTIONS}")
    assert "is not wholly counted" in row(tools)["notices"]


@pytest.mark.parametrize(
    "prose, counts",
    [
        ("Gloom changes into a wolf and then makes one Bite attack.", True),
        ("Gloom makes a Bite attack, and then its mount can use its reaction to make a melee attack.", True),
        ("Gloom makes one Bite attack and uses Slink.", True),
        (
            "Gloom makes one Bite attack. The target must succeed on a DC 12 Wisdom saving throw or flee.",
            True,
        ),
        ("Gloom makes one Bite attack. It can do this only at night.", False),
        ("Gloom makes one Bite attack. The attack deals half damage.", False),
        (
            "Gloom makes one Bite attack. On a hit, the target doesn't take damage but drops its shield.",
            False,
        ),
        ("Gloom moves if it is hurt and then makes one Bite attack.", False),
        ("An ally moves up to its speed and makes one melee attack.", False),
        ("One zombie moves 10 feet toward a foe and then makes one Bite attack.", False),
    ],
)
def test_a_legendary_attack_counts_beside_words_that_do_not_limit_it(prose, counts):
    cells = row(BITE, legendary_actions=[Entry("Snap", prose)])
    assert cells["legendary"] == ("3 x Bite +4 1d10 slashing, melee" if counts else None)
    assert cells["traits"] == ("Snap (in part)" if counts else "Snap")
