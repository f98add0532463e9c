"""Whom a write-up's words are about, and how many of them there are."""

import pytest

from tests.games.mymics.importers.test_negation import rating
from tests.games.mymics.importers.test_summaries import WARDENS
from tests.support import results
from xlrules.games.mymics.importers import divisions_from_text
from xlrules.rosters.rating import rate

TOP = "Division Name: Watch\nDivision Commander: Arn (F10, 12 Tactics, 12 Ldr)\n"
FOOT = "400 infantry (F1), chain mail, spear"
TWO_BANNERS = f"1st Banner: {FOOT}.\n2nd Banner: 200 infantry (F1), leather, spear."


def heads(lines, column="count"):
    """The troops and the officers who have something in this column, in a force that must be rated."""
    assert rating(TOP + lines)["br"] is not None
    headings, *rows = divisions_from_text(TOP + lines, "army.txt")[1].rows
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    return tuple(
        sum(row["count"] for row in rows if row["role"] == role and row.get(column) not in (None, "none"))
        for role in ("troops", "officers")
    )


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        *(
            (f"{label}: {FOOT}.", (1200, 0))
            for label in ("1st Banner (x3)", "Pike Banner x3", "3× Banner", "1st - 3rd Banners (each)")
        ),
        *((f"1st Banner ({aside}): {FOOT}.", (400, 0)) for aside in ("400 men", "2nd Kelvin Foot", "Foxes")),
        (f"Foot (x2): {FOOT}.", (800, 0)),
        (f"1st - 3rd Banners: each has {FOOT}. Each also has 10 Sergeants (F3).", (1200, 30)),
        (f"1st - 3rd Banners: each banner has {FOOT}. 10 Sergeants (F3) each.", (1200, 30)),
        (f"1st - 2nd Companies: {FOOT}. Each company is led by 1 Captain (F5).", (800, 2)),
        ("1st Banner: 4 companies of 100 infantry (F1) each, spears. 12 Sergeants (F3).", (400, 12)),
        ("1st Banner: 400 infantry (F1), each with a spear, 10 Sergeants (F3).", (400, 10)),
        ("1st - 2nd Banners: each has 2 skyships and 100 marines (F2), swords.", (200, 0)),
        (f"{TWO_BANNERS}\n\n10 Sergeants (F3).", (600, 10)),
        (f"Deputy Commander: Bo (F8, 11 Tactics, 10 Ldr)\n1st Banner: {FOOT}.", (400, 0)),
        (f"1st Banner: {FOOT}. Led by Captain Bo (F5).", (400, 1)),
        (f"1st Banner: {FOOT}. 10 Sergeants (F3), Captain Bo Ash (F5).", (400, 11)),
        ("1st Banner (Elves): 400 archers (E1), longbows.", (400, 0)),
        (f"1st Banner (the Walking Dead): {FOOT}.", (400, 0)),
        (
            f"Heroes: Ash (M9) and Max (F9), Alexis (C7), 2 x C7, 2 M9 (Yew and Elm).\n1st Banner: {FOOT}.",
            (400, 0),
        ),
        ("1st Banner: 400 veteran infantry (F1), spears.\nVeterans: 100%", (400, 0)),
    ],
)
def test_a_count_is_multiplied_by_what_it_is_said_of(lines, counts):
    assert heads(lines) == counts


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        ("1st Banner: 400 infantry (F1) and 10 Sergeants (F3), all with shields.", (400, 10)),
        ("1st Banner: 400 peasants (NM). 10 Sergeants (F3), shields.", (0, 10)),
        (f"1st Banner: {FOOT}.\n\nAll troops have shields.", (400, 0)),
        (f"{TWO_BANNERS} All have shields.", (200, 0)),
        (TWO_BANNERS.replace(".\n", ".\nAll have daggers.\n") + "\nAll have shields.", (200, 0)),
    ],
)
def test_kit_goes_to_those_whom_it_is_said_of(lines, counts):
    assert heads(lines, "shield") == counts


@pytest.mark.parametrize(
    "lines",
    [
        *(
            f"1st Banner: {troops}."
            for troops in (
                "400 infantry (F1) and 10 Sergeants (F3), chain mail, shield, spear",
                "400 infantry (F1), 10 Sergeants (F3), 1 Captain (F5) in chain mail",
                "400 infantry (F1) led by 10 Sergeants (F3), armed with spears",
                "400 infantry (F1), 10 Sergeants (F3), 100 guards (F2), chain mail",
                "4 companies of 100 infantry (F1), spears. Each company has 3 Sergeants (F3)",
                "4 companies of 100 infantry (F1), spears, each led by 3 Sergeants (F3)",
                "400 infantry (F1), each with a shield and 10 Sergeants (F3)",
                "4 companies of 100 infantry (F1) and 3 Sergeants (F3). All have spears",
                "2 skyships, each with 1 ballista and 100 marines (F2), swords",
                "2 skyships. Each carries 100 marines (F2), swords",
                "four companies, each with 100 infantry (F1), spears",
                f"{FOOT}. 4 ballistae, each with 5 crew (F1)",
                f"{FOOT}. 3 Sergeants (F3) per company",
                f"{FOOT}. 3 Sergeants (F3) to a company",
                f"{FOOT}. 3 Sergeants (F3) for each company",
                f"{FOOT}. Every company has 3 Sergeants (F3)",
                f"{FOOT}. 3 Sergeants (F3) x4",
                "400 veteran infantry (F1), spears",
                "400 clerics (F3), maces",
                "400 infantry (F1), enchanted chain mail and swords",
                "400 infantry (F1), magical swords and shields",
                "400 infantry (F1), +1 spears and leather armour",
                f"{FOOT}. 10 Sergeants (F3) and 2 Captains (F5), plate mail",
                f"{FOOT}. 10 Sergeants (F3), 2 Captains (F5), all in plate mail",
                f"{FOOT}. Their captain is Bo (F5)",
                f"{FOOT}. One sergeant (F3) for every twenty men",
                f"{FOOT}. The second banner is the same",
                f"{FOOT}.\nReserve: two more banners like the first",
                "200 spearmen (F1), 100 knights (F3), lances. Mounted on heavy war horses",
                "200 archers (F1), bows. 100 knights (F3), lances. Mounted on heavy war horses",
                "200 knights (F3), plate. 200 squires (F1), leather. 200 heavy war horses",
            )
        ),
        f"1st - 3rd Banners: each has {FOOT}. Each company has 3 Sergeants (F3).",
        *(f"1st Banner ({aside}): {FOOT}." for aside in ("3", "three of these", "half strength", "x0")),
        *(
            f"1st Banner ({aside}): {FOOT}."
            for aside in ("Elves", "mounted", "planned", "reserve, not present")
        ),
        *(
            f"{TWO_BANNERS}\n{label}: 50 men (F3)."
            for label in ("Casualties", "Prisoners", "Enemy", "Sergeants")
        ),
        f"{TWO_BANNERS}\nLeaders of both: 10 Sergeants (F3), 2 Captains (F5).",
        *(
            f"Heroes: {heroes}.\n{TWO_BANNERS}"
            for heroes in (
                "Ash and Rowan (M9)",
                "Ash, Yew (both M9)",
                "M9 x2",
                "2 M9 per banner",
                "mages (M9)",
            )
        ),
        f"1st - 2nd Banners (x3): {FOOT}.",
        *(f"{TWO_BANNERS}\n{all}." for all in ("All ride horses", "Everyone has a shield", "\nShields")),
        f"{TWO_BANNERS}\nOfficers ride horses.",
        f"All troops have swords +1.\n{TWO_BANNERS}",
        f"Heroes: 2 M9. The men have swords +1.\n{TWO_BANNERS}",
        f"Personnel: 601\nThe whole division is mounted.\n{TWO_BANNERS}",
    ],
)
def test_words_that_could_be_about_more_troops_or_fewer_give_no_rating(lines):
    assert rating(TOP + lines)["br"] is None


@pytest.mark.parametrize(("words", "riders"), [("Mounted on", 100), ("All are mounted on", 500)])
def test_infantry_beside_cavalry_ride_only_if_all_are_said_to(words, riders):
    assert heads(f"1st Banner: {FOOT}, 100 cavalry (F1), lances. {words} war horses.", "mount") == (riders, 0)


def test_a_notice_says_that_each_of_several_banners_has_the_troops():
    forces, _ = divisions_from_text(f"{TOP}1st - 3rd Banners: {FOOT}.", "army.txt")
    assert any('each of "1st - 3rd Banners"' in notice for notice in forces.notices)


@pytest.mark.parametrize(
    ("troops", "column", "counts"),
    [
        ("200 druids (D5), clubs. 5 Sergeants (D7)", "healer", (200, 5)),
        ("200 druids (D5), clubs", "special", (0, 0)),
        ("200 infantry (D5), axes", "special", (200, 0)),
        *(
            (f"200 {who}, maces", "healer", (200, 0))
            for who in ("priests (P5)", "healers (level 5)", "shamans (S3)")
        ),
        ("200 mystics (M5), staves", "low_caster", (0, 0)),
        ("200 sorcerers (level 7), daggers", "high_caster", (200, 0)),
        ("200 witch hunters (F3), swords", "low_caster", (0, 0)),
        ("200 men (F1), enchanted chain mail and enchanted swords", "enchanted_weapons", (200, 0)),
        ("200 men (F1), enchanted chain mail and plain swords", "enchanted_weapons", (0, 0)),
        ("200 men (F1), swords +1 and chain mail", "enchanted_armour", (0, 0)),
        ("200 men (F1), magic swords and daggers", "enchanted_weapons", (200, 0)),
    ],
)
def test_a_name_settles_its_class_and_each_thing_its_magic(troops, column, counts):
    assert heads(f"1st Banner: {troops}.", column) == counts


@pytest.mark.parametrize(
    ("troops", "leadership", "is_assumed"),
    [
        # The factor is 10 / 2 + 24 / 4, or 10 / 4 + 24 / 4 rounded for another class.
        ("orcs (1 HD)", 9, False),
        ("orcs (F1)", 11, True),
        ("infantry (1 HD)", 11, True),
        ("giant slayers (F1)", 11, False),
    ],
)
def test_monsters_are_not_of_a_fighters_class(troops, leadership, is_assumed):
    text = f"{TOP}1st Banner: 200 {troops}, spears."
    told = " ".join(divisions_from_text(text, "army.txt")[0].notices)
    assert (rating(text)["leadership_factor"], "class and race" in told) == (leadership, is_assumed)


def test_an_ascending_ac_is_not_averaged_in():
    assert rating(WARDENS.replace("AC 5", "AC 15"))["br"] is None


@pytest.mark.parametrize(
    ("arms", "with_two"),
    [
        ("battle axe and hand axe", 200),
        ("maces, flails", 200),
        ("polearms (halberds)", 0),
        ("longswords, all have swords", 0),
    ],
)
def test_two_kinds_of_one_listed_weapon_are_two_weapons(arms, with_two):
    assert heads(f"1st Banner: 200 infantry (F1), leather, {arms}.", "second_weapon") == (with_two, 0)


@pytest.mark.parametrize(
    "kit",
    [
        "long and short swords",
        "bow, long",
        "short & long bows",
        "chain mail, shield, longsword (all +1)",
        "chain and swords (all magical)",
    ],
)
def test_a_word_that_may_be_said_of_several_things_stops_the_rating(kit):
    assert rating(f"{TOP}1st Banner: 200 infantry (F1), {kit}.")["br"] is None


@pytest.mark.parametrize(("leader", "differs"), [("Paladin 12", None), ("Cleric 12", "yes")])
def test_a_paladin_leads_fighters_as_one_of_them(leader, differs):
    text = f"Division Name: Guard\nCommander: Bo ({leader})\n1st Banner: 200 infantry (F1), spears."
    headings, row = divisions_from_text(text, "army.txt")[0].rows
    assert row[headings.index("different_class")] == differs


def _two_divisions(between, after=""):
    body = "Commander: Bo (F9)\n1st Banner: 200 infantry (F1), spears.\n"
    text = f"Division Name: Hill\n{body}{between}Division Name: Vale\n{body}{after}"
    return [force["br"] for force in results(rate(divisions_from_text(text, "army.txt")))]


@pytest.mark.parametrize(
    ("between", "after"),
    [
        ("\nThe Vale Guard\nVeterans: 40%\n", ""),
        ("-----\nHeroes: 10 M9\n", ""),
        ("", "\nBoth divisions\nVeterans: 40%"),
        ("", "Training Factor: 36 (all divisions)"),
    ],
)
def test_a_figure_that_may_be_another_divisions_stops_both(between, after):
    assert _two_divisions(between, after) == [None, None]


@pytest.mark.parametrize("between", ["Veterans: 40%\n", "Veterans: 40%\n\n", "\nVeterans: 40%\n\n"])
def test_a_figure_below_a_division_is_its_own(between):
    hill, vale = _two_divisions(between)
    assert hill > vale == _two_divisions("")[1]


def test_a_division_may_be_named_without_the_word_name_and_fight_on_foot_with_lances():
    text = "Division: Watch\nCommander: Arn (F10)\n1st Banner: 200 dismounted knights (F2), lances."
    (force,) = results(roster := rate(divisions_from_text(text, "army.txt")))
    assert (roster.names, force["problem"], force["mounted_bonus"]) == (["Watch"], None, 0)


@pytest.mark.parametrize(
    ("mounts", "is_rated"),
    [
        ("barded destriers", True),
        ("armoured destriers", False),
        ("heavy warhorses in armour", False),
        ("heavy warhorses, armoured", False),
    ],
)
def test_a_mounts_armour_is_not_passed_over(mounts, is_rated):
    text = f"{TOP}1st Banner: 200 knights (F2), plate mail, shields, lances. Mounted on {mounts}."
    assert (rating(text)["br"] is not None) == is_rated


def test_a_commander_above_each_name_is_not_given_to_the_division_before():
    text = "".join(
        f"Commander: Bo (F{level})\nDivision Name: No {level}\n1st Banner: {FOOT}.\n\n" for level in (12, 8)
    )
    assert {force["br"] for force in results(rate(divisions_from_text(text, "army.txt")))} == {None}


@pytest.mark.parametrize(
    ("troops", "is_rated"), [("militia (M1)", False), ("militia (F1)", True), ("mages (M1)", True)]
)
def test_an_initial_that_may_be_the_troops_own_makes_no_casters(troops, is_rated):
    assert (rating(f"{TOP}1st Banner: 300 {troops}, daggers.")["br"] is not None) == is_rated


def test_a_leather_sling_is_no_armour():
    assert heads("1st Banner: 200 infantry (F1), leather slings.", "armour") == (0, 0)


def test_vets_are_veterans():
    short, full, none = (
        rating(f"{TOP}1st Banner: {FOOT}.\n{line}") for line in ("Vets: 40%", "Veterans: 40%", "")
    )
    assert short["br"] == full["br"] > none["br"]


def test_a_title_a_commander_and_banners_are_a_write_up():
    text = "".join(
        f"{title}\nCommander: Bo (F9)\n1st Banner: {FOOT}.\n\n" for title in ("Hill Guard", "Vale Guard")
    )
    roster = rate(divisions_from_text(text, "army.txt"))
    assert (roster.names, roster.problems) == (["Hill Guard", "Vale Guard"], [])
