"""How many banners a label stands for, and what else it may say of them."""

import pytest

from tests.games.mymics.importers.test_negation import rating
from tests.games.mymics.importers.test_scope import TOP, heads

FOOT = "100 infantry (F1), spear."
BANNERS = {
    1: (
        *(
            "Banner #3",
            "Banner No. 3",
            "Banner IV",
            "No. 2 Squadron",
            "One Hundred Spears",
            "Company B",
            "Banner Two",
            "Banner 1-A",
            "7 Company",
        ),
        *("Twenty-first Banner", "1001st Banner", "1st Banner, 2nd Legion", "1st Banner of the 3rd Legion"),
        *("Three Rivers Company", "Twelve Oaks Militia", "Levy of 1012", "100 Spartans", "2. Pikes"),
        *('1st Banner "The Ravens"', "1st (Kelvin) Banner", "1st Banner - 100 men", "Griffon Banner"),
    ),
    2: (
        *("1st/2nd Banners", "1st + 2nd Banners", "1st Banner and 2nd Banner", "1st Banner and\n2nd Banner"),
        *(
            "Banner 1 and Banner 4",
            "A and B Companies",
            "Both Wings",
            "The last two banners",
            "2d - 3d Banners",
        ),
    ),
    3: (
        *(
            "Banners I-III",
            "Banners #1-3",
            "Companies A, B and C",
            "Banners One to Three",
            "Banners 1, 2 and 4",
        ),
        *("1st Banner - 3rd Banner", "2nd Legion, 1st - 3rd Cohorts", "Legion 2, Cohorts 1-3"),
        *("First Three Banners", "Twenty-First - Twenty-Third Banners", "1. 1st - 3rd Banners"),
    ),
    13: ("Thirteen Banners", "1st - 10th, 12th and 14th - 15th Banners"),
}


@pytest.mark.parametrize(
    ("label", "banners"), [(one, size) for size, some in BANNERS.items() for one in some]
)
def test_a_label_multiplies_its_troops_by_its_banners_alone(label, banners):
    assert heads(f"{label}: {FOOT}") == (100 * banners, 0)


@pytest.mark.parametrize(
    "label", ["Van and Rear", "Red Banner, Blue Banner", "1st Kelvin Banner, 2nd Luln Banner"]
)
def test_each_of_banners_that_cannot_be_counted_gives_no_rating(label):
    assert rating(f"{TOP}{label}: each has {FOOT}")["br"] is None


def test_banners_in_a_list_of_names_are_counted_if_each_has_the_troops():
    assert heads(f"Red, White and Blue Banners: each has {FOOT}") == (300, 0)


@pytest.mark.parametrize(
    "label",
    [
        *(
            "Wings",
            "Other Banners",
            "Left and Right Wings",
            "Red Banner and Blue Banner",
            "1st or 2nd Banner",
        ),
        *(
            "4th - 1st Banners",
            "Company 1/3",
            "Skyship Squadron",
            "1st Banner of 200",
            "Regiment of Five Companies",
            "Motto: Always first\n4th Banner",
            "1st/3rd Banners",
            "1st Banner (2nd and 3rd identical)",
        ),
        *("1st Banner (and 2nd)", "1st Foot and 2nd Horse", "1st - 2nd Cohorts, 1st - 3rd Legions"),
        *("300 Spartans", "1st Banner (400 men)", "1st Banner, 400 men", "1st - 4th Banners (100 men)"),
        *("1st Banner - Archers", "1st Banner (longbows)", "1st Banner (plate mail)", "1st Banner (flying)"),
        *("1st Banner (F3)", "1st Banner (AC 4)", "1st Banner (Heavy Infantry)", "1st Banner (Clerics)"),
    ],
)
def test_a_label_that_is_vague_or_says_more_than_its_troops_gives_no_rating(label):
    assert rating(f"{TOP}{label}: {FOOT}")["br"] is None
