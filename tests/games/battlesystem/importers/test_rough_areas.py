"""Actions that an area can hold only roughly, so that a notice must say how."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_rarer_wordings import SAVE, blast
from xlrules.games.battlesystem.importers.stat_block import Entry

RAYS = (
    "\n1. Hot Ray. The target must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) fire damage."
    + "".join(
        f"\n{n}. Dull Ray. The target must make a DC 13 Wisdom saving throw or sit." for n in range(2, 7)
    )
)
AIM = "at targets it can see within 60 feet of it:"


@pytest.mark.parametrize(
    ("lead", "multiattack", "limit"),
    [
        ("shoots one of the following rays at random", "", ", recharge 6"),
        ("shoots three of the following rays at random", "", ", recharge 4-6"),
        ("randomly shoots one of the following rays", "Gloom uses Rays twice.", ", recharge 5-6"),
        ("shoots up to two of the following rays", "", ""),
    ],
)
def test_a_ray_recharges_as_often_as_it_is_picked_from_six(lead, multiattack, limit):
    first = [Entry("Multiattack", multiattack)] if multiattack else []
    cells = row(*first, Entry("Rays", f"Gloom {lead}, {AIM}{RAYS}"))
    assert cells["area"] == f"Hot Ray 2d6 fire, one target, Dex 13 negates{limit}"
    assert "Dull Ray" in cells["traits"] and "one a round counts" in cells["notices"]


def test_random_effects_with_a_limit_of_their_own_are_only_named():
    cells = row(Entry("Rays (1/Day)", f"Gloom shoots one of the following rays at random, {AIM}{RAYS}"))
    assert (cells["area"], cells["traits"]) == (None, "Rays")


def test_the_third_of_three_cries_counts_once():
    prose = (
        "Gloom cries out. Each creature within 90 feet of Gloom must make a saving throw."
        "\nFirst Cry. Each creature that fails a DC 15 Wisdom saving throw is frightened."
        "\nSecond Cry. Each creature that fails a DC 15 Wisdom saving throw is stunned."
        f"\nThird Cry. Each creature {SAVE}"
    )
    cells = row(Entry("Cry (3/Day)", prose))
    assert cells["area"] == "Third Cry 2d6 fire, 90-foot sphere, Dex 13, 1 use"
    assert cells["traits"] == "First Cry; Second Cry; Third Cry (waiting for the other two)"
    assert "must use the other two first" in cells["notices"]


def test_a_drop_to_0_hit_points_is_more_damage_than_any_creature_can_take():
    cells = blast(
        "Each creature within 20 feet of Gloom must make a DC 13 Constitution saving throw."
        " On a failure, a creature drops to 0 hit points. On a success, a creature takes 7 (2d6) cold damage."
    )
    assert cells["area"] == "Blast 999 cold, 20-foot sphere, Con 13 negates"
    assert "counts as 999 cold" in cells["notices"] and "7 (2d6) cold" in cells["notices"]


def test_what_only_fells_the_weak_counts_for_its_damage():
    cells = blast(
        "Wisdom Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: If the target has 9 Hit Points or"
        " fewer, it dies. Otherwise, the target takes 7 (2d6) Cold damage."
    )
    assert cells["area"] == "Blast 2d6 cold, 15-foot cone, Wis 12 negates"
    assert "9 hit points or fewer" in cells["notices"]


def test_an_area_with_a_recharge_of_its_own_counts_once():
    cells = row(Entry("Blast (Recharge Special)", f"Each creature in a 15-foot cone {SAVE}"))
    assert cells["area"] == "Blast 2d6 fire, 15-foot cone, Dex 13, 1 use"
    assert "counts once" in cells["notices"]


def test_an_area_takes_its_radius_from_the_trait_that_it_names():
    glow = Entry("Warm Glow", "Gloom glows in a 25-foot radius.")
    cells = blast(f"Each creature in the area of its Warm Glow trait {SAVE}", traits=[glow])
    assert cells["area"] == "Blast 2d6 fire, 25-foot sphere, Dex 13"


def test_the_first_of_several_failures_counts():
    cells = blast(
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. First Failure: 7 (2d6) Fire damage."
        " Second Failure: 3 (1d6) Cold damage."
    )
    assert cells["area"] == "Blast 2d6 fire, 15-foot cone, Dex 13 negates"
    assert "further damage" in cells["traits"]
