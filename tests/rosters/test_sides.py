import pytest

from tests.support import rated
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.rules import units
from xlrules.rosters.sides import bestiary_only, read_side, read_unit

OWN = {"ac": 18, "hp": 20, "hit_dice": 3, "attack_bonus": 4, "damage": "1d8+2"}


@pytest.fixture(scope="module")
def roster():
    return rated(
        "battlesystem",
        [
            {"name": "12 Angry Men", "count": 13, **OWN},
            {"name": "Smith, Jones and Sons", "count": 7, **OWN, "other_attacks": "2 x Sling +1 +6 1d4+3"},
            {"name": "Rangers", "count": 60, "monster": "Scout", "side": "Town"},
            {"name": "Wolf", "count": 2, "ac": 19, "side": "town"},
            {"name": "Lost", "count": "many"},
            {"name": "Twin", **OWN},
            {"name": "twin", **OWN},
        ],
    )


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("200 guard", "200 Guard"),
        ("  hill-giant ", "1 Hill Giant"),
        ("12 Hill Giants,60 cultists,", "12 Hill Giant|60 Cultist"),
        ("1,200 guards, 3 wolves", "1,200 Guard|3 Wolf"),
        ("2 orcs,1,000,000 rats", "2 Orc|1,000,000 Rat"),
        ("1 200 guards and 2x ogres; 3 × orcs, and 1 imp + 2 cats", "1,200 Guard|2 Ogre|3 Orc|1 Imp|2 Cat"),
        ("2 werewolf, wolf form, 3 werewolves", "2 Werewolf, Wolf Form|3 Werewolf, Hybrid Form"),
        ("100 scouts with longbows, 5 trolls with a bite", "100 Scout with longbow|5 Troll with bite"),
    ],
)
def test_sides_from_the_bestiary(text, wanted):
    assert "|".join(map(str, read_side(text, bestiary_only()))) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("12 angry men", "13 12 Angry Men"),
        ("5 12 Angry Men, 3 orcs", "5 12 Angry Men|3 Orc"),
        ("Smith, Jones and Sons, 1 ranger", "7 Smith, Jones and Sons|1 Rangers"),
    ],
)
def test_names_on_a_roster_may_hold_commas_and_digits(text, wanted, roster):
    assert "|".join(map(str, read_side(text, roster))) == wanted


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("200 X Legion", "X Legion", 200),
        ("200x Legion", "Legion", 200),
        ("200 x X Legion", "X Legion", 200),
        ("200 300 Spartans", "300 Spartans", 200),
        ("1 200 300 Spartans", "300 Spartans", 1200),
        ("1 200 Spartans", "Spartans", 1200),
    ],
)
def test_a_head_count_does_not_swallow_the_start_of_a_name(text, name, count):
    names = "X Legion", "Legion", "300 Spartans", "Spartans"
    unit = read_unit(text, rated("battlesystem", [{"name": one, **OWN, "count": 300} for one in names]))
    assert (unit.name, unit.count) == (name, count)


def test_a_roster_unit_comes_before_the_monster_of_its_name(roster):
    assert read_unit("9 wolves", roster)[units.ac] == 19


@pytest.mark.parametrize(
    ("own", "typed"),
    [
        ("Wolves", "wolf"),
        ("Harpies", "harpy"),
        ("Hill-Giants", "hill giant"),
        ("Wolf (2024)", "wolves (2024)"),
    ],
)
def test_any_spelling_of_a_monster_finds_the_roster_unit_of_its_name(own, typed):
    roster = rated("battlesystem", [{"name": own, "count": 5, "ac": 19}])
    assert read_unit(f"2 {typed}", roster)[units.ac] == 19
    assert read_unit("2 wolves (2014)", roster)[units.ac] == 13


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("Rangers with longbow", "2 × Longbow +4 (1d8+2 piercing)"),
        ("Smith, Jones and Sons with sling +1", "2 × Sling +1 +6 (1d4+3)"),
    ],
)
def test_a_roster_unit_can_change_its_attack(text, routine, roster):
    assert read_unit(text, roster).text(units.routine_text) == routine


def test_figures_follow_the_count(roster):
    assert read_unit("25 Rangers", roster).at_count([4, 25])[units.figures].tolist() == [4, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 hil giant", 'Did you mean "Hill Giant"'),
        ("2 orcs, 1,200 rangrs", '"rangrs" is not on the roster or in the bestiary. Did you mean "Rangers"'),
        ("Town", 'is a side. List those who fight, as in "Rangers, Wolf"'),
        ("", "names no unit"),
        ("200", "names no unit"),
        *(
            (f"{count} orcs", "is not a head count")
            for count in ("0", "-3", "2.5", "1,20", "1000001", "9" * 5000)
        ),
        ("5 guards with bow", "Choose from: spear"),
        ("Lost", "has a problem. Count"),
        ("3 twin", "names 2 rows"),
        ("orc, " * 21, "at most 20 units"),
        ("orc, guard", "is several units"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_sides_name_the_cause(text, message, roster):
    with pytest.raises(XlrulesError, match=message):
        read_unit(text, roster)
