"""Whose an AC, a move or some hit dice are."""

import pytest

from tests.games.mymics.importers.test_negation import banner, kits, rating

RIDERS = "200 cavalry (F2), plate mail, lances"
FOOT = "200 infantry (F1), leather, spears"


@pytest.mark.parametrize(
    ("prose", "figures"),
    [
        (f"{RIDERS}, mounted on war horses", " (AC 7)"),
        (f"{RIDERS}. Mounted on heavy war horses", " (AC 7, 3 HD)"),
        (f"{RIDERS}. 200 heavy war horses", " (3 HD, AC 7)"),
        (f"{RIDERS}, heavy war horses, chain barding", " (AC 5)"),
        (f"{RIDERS}, mounted on war horses", ", AC 3"),
        ("200 cavalry (F2), AC 2, lances, on pegasi", " (AC 6)"),
        (f"{FOOT}, 4 ballistae", " (AC 4)"),
        ("200 men (F1), spears, 1 Captain (F5) on a war horse", " (AC 7)"),
        (f"{FOOT}, 2 catapults", " (AC 4)"),
        (f"{FOOT}. Aboard 2 skyships", " (AC 0)"),
    ],
)
def test_the_figures_of_a_mount_ship_or_engine_are_not_the_troops(prose, figures):
    assert rating(banner(prose + figures))["br"] == rating(banner(prose))["br"] is not None
    assert kits(banner(prose + figures)) == kits(banner(prose))


@pytest.mark.parametrize(
    ("prose", "acs"),
    [
        ("chain mail (AC 5), shields", [4]),
        ("chain mail (AC 4), shields", [4]),
        ("chain mail and shields (AC 4)", [4]),
        ("chain mail (AC 5), half have shields", [5, 4]),
        ("leather (AC 8)", [8]),
        ("AC 4 (chain and shield)", [4]),
        ("spears\nArmour Class: 5", [5]),
        ("AC 7, half wear plate mail", [7, None]),
    ],
)
def test_an_ac_counts_with_the_armour_and_shields_that_it_leaves_out(prose, acs):
    assert [kit.get("ac") for kit in kits(banner(f"200 infantry (F1), {prose}"))] == acs


@pytest.mark.parametrize(("words", "move"), [("MV 90' (30')", 9), ("move 12", 12), ("Movement: 120'", 12)])
def test_a_move_on_foot_is_read(words, move):
    assert kits(banner(f"200 infantry (F1), plate mail, {words}"))[0]["move"] == move


@pytest.mark.parametrize(
    "prose",
    [
        "200 cavalry (F2), lances, mounted on war horses (AC 7)",
        "200 orcs, on riding horses, 2 HD",
        *(
            f"{FOOT}{more}"
            for more in (
                ". They sail the Sea Hag. AC 8",
                ", 2 ballistae\nAC: 4",
                ", 210 giant lizards (3 HD, AC 5)",
            )
        ),
        f"{RIDERS}, mounted on war horses, AC 7",
        f"{RIDERS}, MV 60' (20'), mounted on war horses",
        f"{RIDERS}, mounted on war horses (MV 120')",
        *(
            f"{FOOT}{more}"
            for more in (
                ". 4 ballistae, AC 4",
                ". 5 Sergeants (F3). AC 2",
                ", MV 40",
                ", each with a ballista",
                ", AC 10",
            )
        ),
        *(f"200 infantry (F1), AC 5{more}" for more in (", AC 4", " (4 with shield)", ", half have shields")),
        "200 infantry (F1), chain mail, shield (AC -1)",
        "200 infantry (F1), chain mail +1 (AC 4), shield",
    ],
)
def test_a_figure_that_may_not_be_the_troops_own_gives_no_rating(prose):
    assert rating(banner(prose))["br"] is None
