import pytest

from tests.support import results
from xlrules.games.mymics.importers import divisions_from_text
from xlrules.rosters.rating import rate

MARSH = """The Marsh Watch
Division Name: Division
Division Commander: Reeve of the Fens (F11, 13 Tactics, 12 Ldr)
Heroes: 2 M6, 1 C7.
1st - 3rd Banners: each has 300 infantry (F1), chain mail, shield, spear. 10 Sergeants (F3), 1 Captain (F5).
4th Banner: 200 outriders (F2), leather armour, lances. 4 Sergeants (F3). Mounted on light war horses.
Experience Factor: 15 (20% Veterans)
Training Factor: 36
"""
SPEAR = {"weapon": "spear"}
NO_ARMOUR = {"armour": "none"}


def rating(text):
    return results(rate(divisions_from_text(text, "army.txt")))[0]


def banner(prose):
    return f"Division Name: Test\nCommander: Reeve (F9)\n1st Banner: {prose}."


def kits(text):
    headings, *rows = divisions_from_text(text, "army.txt")[1].rows
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    who = ("force", "name", "role", "count", "level")
    return [
        {name: cell for name, cell in row.items() if cell and name not in who}
        for row in rows
        if row["name"] != "Commander"
    ]


@pytest.mark.parametrize(
    "spear",
    [
        *(f"{word} spear" for word in ("non-magical", "nonmagical", "Non Magic", "unenchanted", "mundane")),
        *(f"{word} spear" for word in ("un-enchanted", "disenchanted", "formerly magical", "once-enchanted")),
        *(f"spear ({words})" for words in ("not magical", "no longer enchanted", "non-magical")),
        "spear without enchantment",
        "spear, not enchanted",
        "spear, no magic weapons",
        "\x1b[1;31mspear\x1b[0m",
    ],
)
def test_a_spear_that_is_not_magical_is_a_spear(spear):
    assert rating(MARSH.replace("spear", spear))["br"] == 99


def test_a_bonus_of_nothing_is_no_enchantment():
    assert rating(MARSH.replace("spear", "spear +0"))["br"] is None


@pytest.mark.parametrize(
    ("prose", "kit"),
    [
        *(
            (f"spears{words}", SPEAR)
            for words in (
                *(", no shields", " without shields", ", lacking shields", ", shieldless", ", unshielded"),
                *(", never carry shields", ", they don't use shields", ", shields are not carried"),
                *(", neither shields nor bows", ", no shields or bows", ", no longer have shields"),
                *(", have lost their shields", ", not mounted", ", dismounted", ", on foot", ", horseless"),
                *(", formerly mounted on horses", ", no longer riding griffons", ", no missile weapons"),
                *(", cannot fly", ", flightless", ", no wands", ", without their 2 ballistae"),
                *(", no skyships", ", they never retreat", ", no superior weapons", ", non-magical weapons"),
            )
        ),
        ("no armour and spears", NO_ARMOUR | SPEAR),
        ("AC 5 without shields", {"ac": 5, "move": 9}),
        ("AC 5 with spears", SPEAR | {"ac": 5, "move": 9}),
        ("spears instead of longbows", SPEAR),
        ("spears rather than shields", SPEAR),
        ("spears, not veterans, not of superior quality", SPEAR),
        ("non-armoured, spears", NO_ARMOUR | SPEAR),
        ("formerly in plate mail, now in leather", {"armour": "leather"}),
        ("non-magical chain mail", {"armour": "chain"}),
        ("+1 spears, non-magical shields", SPEAR | {"shield": "yes", "enchanted_weapons": "yes"}),
        ("chain mail with +1 spears", SPEAR | {"armour": "chain", "enchanted_weapons": "yes"}),
        ("unbarded heavy warhorses", {"mount": "heavy warhorse"}),
        ("heavy warhorses without barding", {"mount": "heavy warhorse"}),
        ("heavy warhorses, barding not worn", {"mount": "heavy warhorse"}),
    ],
)
def test_what_is_denied_is_not_had(prose, kit):
    assert kits(banner(f"90 men (F2), {prose}")) == [kit]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("90 men (F2), spears, shields; half lack shields", [SPEAR | {"shield": "yes"}, SPEAR]),
        ("90 men (F2), on elephants; 20 are dismounted", [{"mount": "elephant"}, {}]),
        ("50 dismounted knights (F2), 40 riders (F2). Mounted on pegasi", [{}, {"mount": "pegasus"}]),
        (
            "90 men (F2), +1 spears, 2 sergeants (F3) with non-magical spears",
            [SPEAR | {"enchanted_weapons": "yes"}, SPEAR],
        ),
        ("90 men (M1), cannot cast spells. 2 sergeants (M3)", [{}, {"low_caster": "yes"}]),
        ("90 men (C2), no healing spells", [{"low_caster": "yes"}]),
        ("90 non-casters (M1)", [{}]),
        ("90 former clerics (level 2)", [{}]),
        ("90 non elven guards (F2)", [{}]),
        ("90 men (F2).\nHeroes: 2 M9 (no spells), 1 M2", [{}, {}, {"low_caster": "yes"}]),
    ],
)
def test_a_denial_holds_for_those_that_it_is_said_of(prose, expected):
    assert kits(banner(prose)) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            ("shield, spear", words)
            for words in (
                *("shields except the rear rank", "shields, except the sergeants", "all but 20 have shields"),
                *("not all have shields", "some have no shields", "some have shields", "shields, no shields"),
                *("without shields and bows", "no shields, spears or bows", "longbows but no arrows"),
                *("formerly with shields, spears", "shields, not carried", "not without shields"),
                *("+1 spears, non-magical", "fake magic spears", "pegasi, cannot fly", "no magic spears"),
                *("half have shields, the others do not", "not unarmoured", "non-veterans, no longer"),
                *("shields removed", "forbidden to carry shields", "0 shields", "not AC 2", "empty wands"),
            )
        ),
        ("light war horses.", "light war horses. None have lances."),
        ("4th Banner:", "4th Banner (disbanded):"),
        ("4th Banner:", "4th Banner (dismounted):"),
        ("4th Banner:", "4th Banner: formerly"),
        ("Training Factor", "Note: the outriders no longer have horses.\nTraining Factor"),
        ("(20% Veterans)", "(formerly 20% Veterans)"),
        ("(20% Veterans)", "(20% Veterans, no longer)"),
        ("Factor: 36", "Factor: 36 (no longer)"),
        ("Training Factor: 36", "Training: 4 months, not 2 months, 9 months"),
        ("(F11", "(formerly F11, now F9"),
        ("2 M6", "formerly 2 M6"),
        ("1 C7", "1 C7 (rarely casts spells)"),
    ],
)
def test_a_figure_in_doubt_leaves_no_rating_and_says_why(old, new):
    text = MARSH.replace(old, new)
    assert rating(text)["br"] is None
    assert "leaves a figure in doubt" in " ".join(divisions_from_text(text, "army.txt")[0].notices)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("spear.", "spear. Spears are for close combat, not as missile weapons."),
        ("Training Factor", "Motto: No retreat\nTraining Factor"),
        ("Reeve of the Fens", "Reeve of No Man's Land"),
        ("300 infantry", "300 Lost Souls"),
        ("Division Name:", "\x1b[32mDivision Name\x1b(B\x1b[m:"),
    ],
)
def test_a_remark_leaves_the_rating_alone(old, new):
    assert rating(MARSH.replace(old, new))["br"] == 99


@pytest.mark.parametrize(
    ("line", "result", "value"),
    [("Veterans: none", "experience_factor", 11), ("Training: untrained", "training_factor", 0)],
)
def test_none_is_nought(line, result, value):
    assert rating(MARSH.replace(" (20% Veterans)", "") + line)[result] == value


@pytest.mark.parametrize(
    "words",
    [
        *("spear, ~~longbows~~", "spear, <del>longbows</del>", "spear, longbows ✗", "spear, [ ] longbows"),
        *(
            "spear, -longbows",
            "spear.\n~~2nd Banner: 200 infantry (F1), pikes.~~",
            "spear.\nHeroes: ~~2 M9~~",
        ),
    ],
)
def test_what_is_crossed_off_is_never_counted(words):
    start = "Name: Watch\nCommander: Reeve (F11)\n1st Banner: 300 infantry (F1), chain mail, "
    assert (rating(f"{start}spear.")["br"] is None, rating(start + words)["br"]) == (False, None)


@pytest.mark.parametrize(
    "rest",
    [
        *(f". 1 Captain (F5); {kit}" for kit in ("sword +2", "griffon", "longbow")),
        ". 10 Sergeants (F3). Swords +1",
        *(f", plus {thing}" for thing in ("an elephant", "a wand of fireballs", "a magic sword")),
        ". They have a griffon",
        ", no bows, slings, javelins",
        ", without shields, bows",
    ],
)
def test_kit_that_may_be_only_ones_is_not_given_to_all(rest):
    assert rating(banner(f"200 infantry (F1), chain mail, spear{rest}"))["br"] is None


def test_each_may_have_a_mount():
    each, all_of_them = (
        kits(banner(f"200 riders (F1), {one}")) for one in ("each on a warhorse", "warhorses")
    )
    assert each == all_of_them and "horse" in each[0]["mount"]


@pytest.mark.parametrize("commander", ["formerly Bo (F20), now Reeve (F11)", "Bo (F20), then Reeve (F11)"])
def test_two_commanders_levels_leave_the_leaders_in_doubt(commander):
    assert rating(banner("200 infantry (F1), spears").replace("Reeve (F9)", commander))["br"] is None


@pytest.mark.parametrize("words", ["formerly", "the late", "no longer"])
def test_a_deputy_who_has_gone_is_not_counted(words):
    assert rating(MARSH.replace("Heroes:", f"Deputy Commander: {words} Bo (M9)\nHeroes:"))["br"] is None


@pytest.mark.parametrize("word", ["Destroyed ", "Planned ", "Dead ", "Ex-", "Captured "])
def test_a_banner_that_is_gone_or_yet_to_come_is_not_counted(word):
    assert rating(MARSH.replace("4th Banner", f"{word}4th Banner"))["br"] is None


@pytest.mark.parametrize(
    "troops",
    ["(F1), sword + 2 javelins", "(F1), chain mail + 2 javelins", "(F1), spear +1 dagger", "(F1+1), clubs"],
)
def test_a_plus_that_may_not_be_an_enchantment_is_in_doubt(troops):
    assert rating(banner(f"200 infantry {troops}"))["br"] is None


@pytest.mark.parametrize("dice", ["4 HD+1", "4HD + 1", "HD 4 + 1", "4 + 1 HD"])
def test_a_bonus_to_hit_dice_enchants_nothing(dice):
    assert rating(banner(f"200 ogres ({dice}), clubs")) == rating(banner("200 ogres (4 HD), clubs"))


def test_half_a_hit_die_is_half_a_level():
    headings, *rows = divisions_from_text(text := banner("200 kobolds (1/2 HD), clubs"), "army.txt")[1].rows
    assert (rows[0][headings.index("level")], rating(text)["problem"]) == ("1/2", None)


@pytest.mark.parametrize("words", [". Painted with griffons", ", painted with griffons", ", gold chains"])
def test_decoration_is_not_kit(words):
    plain = "400 infantry (F1), spears, shields"
    assert rating(banner(plain + words)) == rating(banner(plain))


@pytest.mark.parametrize(
    "kit", ["longbows. They cannot shoot", "lances. Mounted on war horses. They fight dismounted"]
)
def test_kit_that_they_do_not_use_is_in_doubt(kit):
    assert rating(banner(f"400 soldiers (F1), {kit}"))["br"] is None


def test_a_nickname_mounts_nobody():
    assert rating(banner("400 infantry (F1), spears. The Black Griffons"))["br"] is None


def test_heroes_may_come_by_the_dozen_but_not_by_a_few():
    dozen, twelve, few = (
        rating(MARSH.replace("2 M6", f"{many} M6"))["br"] for many in ("a dozen", 12, "a few")
    )
    assert (dozen, few) == (twelve, None) and twelve
