"""Actions with no attack roll that are not worded as a breath is, though an area can hold them."""

import pytest

from tests.games.battlesystem.importers.test_rarer_wordings import blast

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
    assert "on later turns" in cells["notices"] and "wholly" not in cells["notices"]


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
