"""Actions with no attack roll that are not worded as a breath is, though an area can hold them."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE
from tests.games.battlesystem.importers.test_rarer_wordings import SAVE, blast
from xlrules.games.battlesystem.importers.stat_block import Entry

NEAR = "Each creature within 15 feet of Gloom must succeed on a DC 13 Constitution saving throw or"
ITCH = "takes 7 (2d6) poison damage at the start of each of its turns"


@pytest.mark.parametrize(
    "prose",
    [
        f"{NEAR} be poisoned. While poisoned in this way, a creature {ITCH}.",
        f"{NEAR} be poisoned for 1 minute. A poisoned creature {ITCH}, and its speed is halved.",
        "Constitution Saving Throw: DC 13, each creature within 15 feet of Gloom."
        f" Failure: The target has the Poisoned condition. While Poisoned, it {ITCH}.",
    ],
)
def test_damage_on_each_turn_after_a_failed_save_counts_once(prose):
    cells = blast(prose)
    assert cells["area"] == "Blast 2d6 poison, 15-foot sphere, Con 13 negates"
    assert "poisoned" in cells["traits"] and "further damage" in cells["traits"]
    assert "[after the first]" in cells["notices"] and "wholly" not in cells["notices"]


@pytest.mark.parametrize(
    "prose",
    [
        f"{NEAR} be poisoned. If it is also wet, it {ITCH}.",
        f"{NEAR} be restrained. It takes 7 (2d6) poison damage at the start of each of Gloom's turns.",
        f"{NEAR} be poisoned. It must then succeed on a DC 11 Wisdom saving throw or it {ITCH}.",
        f"{NEAR.replace('Each creature', 'One grappled creature')} be poisoned. While poisoned, it {ITCH}.",
        f"{NEAR.replace('creature', 'creature that starts its turn')} be restrained. A restrained creature {ITCH}.",
    ],
)
def test_later_damage_that_may_never_come_is_not_counted(prose):
    cells = blast(prose)
    assert (cells["area"], cells["traits"]) == (None, "Blast")


@pytest.mark.parametrize(
    "prose",
    [
        "Gloom moves up to its speed. While doing so, it can enter Large or smaller creatures' spaces."
        " Whenever Gloom enters a creature's space, the creature must make a DC 13 Dexterity saving throw."
        " On a successful save, the creature can hop aside. One that won't hop suffers as if it had failed."
        " On a failed save, Gloom enters the creature's space, and the creature takes 7 (2d6) acid damage.",
        "Gloom moves up to its speed. It can move through the spaces of Large or smaller creatures."
        " Dexterity Saving Throw: DC 13, each creature whose space Gloom enters for the first time during this move."
        " Failure: 7 (2d6) Acid damage, and the target is engulfed.",
    ],
)
def test_an_engulf_is_a_line_as_long_as_the_monsters_speed(prose):
    cells = blast(prose, size="Large", speed="20 ft.")
    assert cells["area"] == "Blast 2d6 acid, 20-foot line 10 feet wide, Dex 13 negates"
    assert "only some creatures" in cells["traits"] and "wholly" not in cells["notices"]


def test_a_limit_on_how_many_it_can_engulf_is_quoted():
    prose = "Gloom moves up to 20 feet and can enter the spaces of creatures if it has room for them."
    cells = blast(f"{prose} Each creature whose space it enters {SAVE}")
    assert cells["area"] == "Blast 2d6 fire, 20-foot line, Dex 13"
    assert "if it has room for them" in cells["notices"]


@pytest.mark.parametrize(
    "saves, aside",
    [
        (SAVE, "jumps at least 10 feet"),
        (f"is pushed out of the way and {SAVE}", "pushed out of the way"),
        (SAVE.replace("saving throw", "or Strength saving throw (its choice)"), "or strength saving throw"),
    ],
)
def test_a_leap_catches_those_in_the_monsters_own_space(saves, aside):
    leap = "If Gloom jumps at least 10 feet, it can use this action to land in a space"
    cells = blast(f"{leap} that contains one or more creatures. Each of those creatures {saves}", size="Huge")
    assert cells["area"] == "Blast 2d6 fire, 15-foot cube, Dex 13"
    assert aside in cells["notices"] and "wholly" not in cells["notices"]


def test_an_action_that_needs_water_for_its_run_up_is_not_counted():
    swim = "If Gloom swims at least 10 feet, it can use this action to surface."
    assert blast(f"{swim} Each creature within 10 feet of it {SAVE}")["area"] is None


def test_a_remark_on_who_fails_does_not_hide_the_damage():
    cells = blast(
        "One creature within 30 feet must make a DC 13 Wisdom saving throw."
        " A stunned target fails automatically. On a failed save, it takes 7 (2d6) psychic damage."
    )
    assert cells["area"] == "Blast 2d6 psychic, one target, Wis 13 negates"
    assert "fails automatically" in cells["notices"]


# Four circles or cones cover the ground of one that is twice as far across.
@pytest.mark.parametrize(
    "prose, shape",
    [
        ("Embers fall at four different points. Each creature within 10 feet of a point", "20-foot sphere"),
        ("Embers fill four 15-foot-radius spheres. Each creature in one of these spheres", "30-foot sphere"),
        ("Gloom exhales two separate 30-foot cones. Each creature in one of these cones", "42-foot cone"),
    ],
)
def test_several_areas_are_one_that_covers_as_much_ground(prose, shape):
    cells = blast(f"{prose} {SAVE}")
    assert cells["area"] == f"Blast 2d6 fire, {shape}, Dex 13"
    assert "areas apart" in cells["notices"] and "wholly" not in cells["notices"]


WALL = (
    "Gloom raises a wall of embers. The wall is 1 foot thick and up to 40 feet long. When the wall appears,"
)


@pytest.mark.parametrize(
    "caught",
    [
        f"each creature in its area {SAVE}",
        f"each creature in its space is pushed aside. The creature then {SAVE.replace('must make', 'makes')}",
    ],
)
def test_a_thin_wall_is_a_line(caught):
    cells = blast(f"{WALL} {caught}")
    assert cells["area"] == "Blast 2d6 fire, 40-foot line, Dex 13"
    assert "wholly" not in cells["notices"]


def test_a_wall_keeps_its_terms():
    assert blast(f"While submerged, {WALL} each creature in its area {SAVE}")["area"] is None
    assert blast(f"{WALL} each creature in its area that is asleep {SAVE}")["area"] is None


OPTIONS = (
    "\nDrone. Each creature in the cone must succeed on a DC 13 Wisdom saving throw or be frightened."
    f"\nSpark. Each creature in the cone {SAVE.replace('7 (2d6)', '3 (1d6)')}"
    f"\nBlaze. Each creature in the cone {SAVE}"
)


def test_options_take_their_shape_from_the_words_before_them():
    horn = Entry("Horn", f"Gloom sounds a 30-foot cone that has one of the following effects:{OPTIONS}")
    cells = row(Entry("Multiattack", "Gloom makes two bite attacks and uses Horn."), BITE, horn)
    assert cells["area"] == "Horn 2d6 fire, 30-foot cone, Dex 13"
    assert set(cells["traits"].split("; ")) == {"Drone", "Spark", "Horn (within Multiattack)"}


def test_options_that_are_picked_at_random_are_not_counted():
    cells = blast(f"Gloom sounds a 30-foot cone with one of the following effects at random:{OPTIONS}")
    assert (cells["area"], cells["traits"]) == (None, "Blast")


@pytest.mark.parametrize("spell, in_doubt", [("mage hand", False), ("fireball", True)])
def test_a_proviso_puts_a_list_in_doubt_only_if_it_has_a_damage_spell(spell, in_doubt):
    prose = f"On a roll of 3 or higher, Gloom casts one of the following spells (spell save DC 13):\n1/day: {spell}"
    notices = row(Entry("Spellcasting", prose))["notices"]
    assert "on a roll of 3" in notices and ("wholly" in notices) == in_doubt


def test_an_option_of_an_action_within_a_multiattack_is_named_as_that():
    multiattack = Entry("Multiattack", "Gloom makes two Bite attacks and uses Gadget.")
    flame = "Each creature in a 15-foot cone takes 7 (2d6) fire damage."
    gadget = Entry("Gadget", f"Gloom uses one of the following options:\nFlame Jet. {flame}")
    cells = row(multiattack, BITE, gadget)
    assert cells["area"].startswith("Flame Jet 2d6 fire") and "Gadget (within Multiattack)" in cells["traits"]


def test_a_run_that_strikes_to_both_sides_is_a_wider_line():
    run = "Gloom moves up to its speed in a straight line and targets each creature within 5 feet of it"
    cells = blast(f"{run} during its movement. Each target {SAVE}", size="Large", speed="40 ft.")
    assert (cells["area"], cells["notices"]) == ("Blast 2d6 fire, 40-foot line 20 feet wide, Dex 13", "")


def test_damage_on_each_turn_may_follow_the_words_for_its_time():
    each_turn = "At the start of each of its turns, a poisoned creature takes 7 (2d6) poison damage."
    assert (
        blast(f"{NEAR} be poisoned. {each_turn}")["area"]
        == "Blast 2d6 poison, 15-foot sphere, Con 13 negates"
    )


def test_a_cloud_hurts_those_who_are_in_it_as_it_appears():
    whom = "Each creature in the area when the cloud appears and each creature that enters it or ends its turn there"
    cells = blast(f"Gloom fills a 20-foot-radius sphere with embers. {whom} {SAVE}")
    assert cells["area"] == "Blast 2d6 fire, 20-foot sphere, Dex 13"
    assert "later damage" in cells["notices"]


def test_an_area_takes_the_first_type_from_the_trait_that_it_names():
    origin = Entry("Origin", "Gloom is made of cold or fire.")
    failure = "Failure: 7 (2d6) damage of the type set by its Origin trait. Success: Half damage."
    cells = blast(
        f"Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. {failure}", traits=[origin]
    )
    assert cells["area"] == "Blast 2d6 cold, 15-foot cone, Dex 13"
    assert cells["traits"] == "Origin; Blast (choice of damage type)"
