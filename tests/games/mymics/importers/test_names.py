"""Names and labels that do or do not stand for people who fight with the force."""

import pytest

from tests.games.mymics.importers.test_negation import rating
from tests.games.mymics.importers.test_scope import FOOT, TOP, heads
from xlrules.games.mymics.importers import divisions_from_text

BANNER = f"1st Banner: {FOOT}."
ARCHERS = "100 archers (F1), longbows."


def notices(lines):
    return " ".join(divisions_from_text(TOP + lines, "army.txt")[0].notices)


@pytest.mark.parametrize(
    "label",
    [
        *("On leave", "Wanted", "Rivals", "Allies", "Ravens", "Garrison", "Enemy archers", "Next month"),
        *("2nd Banner left at Kelvin", "Archers to be hired", "Archers needed", "Wounded archers"),
    ],
)
def test_a_line_that_may_not_be_a_banner_stops_the_rating(label):
    assert rating(f"{TOP}{BANNER}\n{label}: {ARCHERS}")["br"] is None
    assert f'"{label}" leaves a figure in doubt' in notices(f"{BANNER}\n{label}: {ARCHERS}")


@pytest.mark.parametrize(
    "lines",
    [
        *(
            f"{label}: {ARCHERS}"
            for label in ("Left Wing", "Archers", "Reserve", "Ravens Banner", "Vanguard")
        ),
        f"Ravens: {ARCHERS}\nPersonnel: 501",
        "100 scouts (F1).",
        "100 Ravens (F1), longbows.",
        "100 ogres (4 HD).",
        "100 wolves (2 HD), AC 7.",
        "Based at Castle Griffon. Mules carry the baggage. They can not fly.\n2nd Banner: 100 men (F1), 10 ft spears.",
    ],
)
def test_those_who_plainly_fight_are_counted(lines):
    assert heads(f"{BANNER}\n{lines}") == (500, 0)


def test_a_force_may_give_all_its_banners_names():
    lines = f"Ravens: {ARCHERS}\nRed Lions: {FOOT}."
    assert heads(lines) == (500, 0)
    assert '"Ravens" is taken to be a banner' in notices(lines)


def test_a_repeated_label_is_pointed_out():
    assert '"1st Banner" is listed more than once' in notices(f"{BANNER}\n{BANNER}")


@pytest.mark.parametrize(
    "others",
    [
        *(
            "20 prisoners (NM)",
            "20 wounded men (F1)",
            "40 mules (2 HD)",
            "20 scribes (NM)",
            "9 war dogs (2 HD)",
        ),
        *("20 captured knights (F3), plate mail", "20 cooks (NM), daggers"),
        *(
            "20 dwarf slayers (F1), axes",
            "20 Flying Column infantry (F1), spears",
            "20 Flying Tigers (F1), spears",
        ),
        "20 winged hussars (F2), lances, heavy war horses",
    ],
)
def test_a_name_that_may_mislead_stops_the_rating(others):
    assert rating(f"{TOP}{BANNER} {others}.")["br"] is None


@pytest.mark.parametrize(
    ("troops", "column"),
    [
        ("flying infantry (F1), spears", "flying"),
        ("Winged Lancers (F2), lances. Mounted on griffons", "mount"),
        ("dwarf slayers (D2), axes", "special"),
        ("dwarven slayers (F2), axes", "special"),
    ],
)
def test_a_power_that_the_rest_bears_out_is_kept(troops, column):
    assert heads(f"1st Banner: 200 {troops}.", column) == (200, 0)


@pytest.mark.parametrize(
    "troops",
    [
        *(
            f"{name} (F1), daggers"
            for name in ("heavy infantry", "griffon riders", "wolf riders", "light horse")
        ),
        *(
            f"{name} (F1), daggers"
            for name in ("pegasus knights", "musketeers", "shieldbearers", "ballista crew")
        ),
        *(f"{name} (F1), daggers" for name in ("crossbow infantry", "pike infantry", "plate infantry")),
        *(
            "enchanted swordsmen (F1)",
            "horse archers (F1), short bows",
            "harpies (3 HD), AC 7",
            "replacements (F1)",
        ),
    ],
)
def test_a_name_that_promises_what_the_text_lacks_stops_the_rating(troops):
    assert rating(f"{TOP}1st Banner: 200 {troops}.")["br"] is None


@pytest.mark.parametrize(
    ("troops", "column", "count"),
    [
        *(
            (f"{name} (F1), leather", "missile", 200)
            for name in ("crossbowmen", "longbow men", "slingers", "javelineers")
        ),
        ("longbowmen (F1), no bows, daggers", "missile", 0),
        ("heavy infantry (F1), AC 4", "ac", 200),
        ("pike infantry (F1), pikes", "weapon", 200),
        ("Horse Guards (F1), swords, no mounts", "mount", 0),
        ("ballista crew (F1), daggers, 4 ballistae", "artillery", 200),
        ("flying harpies (3 HD), AC 7", "flying", 200),
        ("gargoyles (4 HD), AC 5, cannot fly", "flying", 0),
        ("Red Dragons (F1), spears", "flying", 0),
        ("magic-users (M3), daggers", "low_caster", 200),
        ("clerics of Ixion (level 3), maces", "healer", 200),
    ],
)
def test_a_name_gives_or_agrees_with_its_kit(troops, column, count):
    assert heads(f"1st Banner: 200 {troops}.", column) == (count, 0)


@pytest.mark.parametrize(
    "line", ["Reserve: militia, 100 men", "Attached: a company of rangers", "Tactics: 15"]
)
def test_an_unread_line_of_troops_or_skills_stops_the_rating(line):
    assert rating(f"{TOP}{BANNER}\n{line}")["br"] is None


def test_the_commanders_skills_may_have_lines_of_their_own():
    # The factor is 10 / 2 + (12 + 12) / 4.
    text = f"Name: Watch\nCommander: Arn (F10)\nTactics: 12\nLeadership: +12\n{BANNER}"
    assert rating(text)["leadership_factor"] == 11


@pytest.mark.parametrize(
    "rest",
    [
        *(f". Led by Captain Bo (F5). {kit}" for kit in ("Armed with a sword +2", "Plate mail, magic sword")),
        *(", staff slings", ", dagger-axes"),
        *(", 20 have no shields", ", a quarter without longbows"),
        *(
            f". {words} 300 orcs (1 HD) with axes"
            for words in ("They once defeated", "Their foes are", "They guard")
        ),
    ],
)
def test_words_that_may_be_about_others_stop_the_rating(rest):
    assert rating(f"{TOP}1st Banner: {FOOT}{rest}.")["br"] is None


@pytest.mark.parametrize(
    ("rest", "with_shields"),
    [
        (", shields, 20 have no shields", 380),
        (", half have no shields, the rest have shields", 200),
        (", shields, excellent morale, 20 darts each. Their banner shows a longbow", 400),
        (". 1 Captain (F5). All have shields", 400),
        (", supported by 100 guards (F1) with swords and shields", 100),
        (". There are also 100 guards (F1), swords, shields", 100),
    ],
)
def test_like_words_with_one_meaning_are_read(rest, with_shields):
    assert heads(f"1st Banner: {FOOT}{rest}.", "shield")[0] == with_shields


def test_veterans_may_be_one_in_four():
    one_in_four, quarter = (rating(f"{TOP}{BANNER}\nVeterans: {share}")["br"] for share in ("1 in 4", "25%"))
    assert one_in_four == quarter > rating(TOP + BANNER)["br"]


def test_a_notice_says_that_two_halves_are_different_troops():
    assert "no overlap" in notices(f"{BANNER} Half have shields. Half have longbows.")


@pytest.mark.parametrize(
    ("line", "is_rated"),
    [
        *((line, False) for line in ("Non-veterans: 75%", "Not yet veterans: 75%", "Enemy Heroes: 10 M9")),
        *(
            (f"2nd Banner: 200 infantry (F1), {kit}.", False)
            for kit in ("same equipment", "equipped likewise")
        ),
        ("Notable Heroes: 10 M9", True),
    ],
)
def test_words_before_a_label_or_in_place_of_kit_are_not_passed_over(line, is_rated):
    assert (rating(f"{TOP}{BANNER}\n{line}")["br"] is not None) == is_rated
