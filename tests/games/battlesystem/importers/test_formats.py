import contextlib
import csv
import json
import textwrap
from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers import IMPORTERS
from xlrules.games.battlesystem.importers.formats import monsters_from_json, monsters_from_text
from xlrules.games.battlesystem.importers.table import COLUMNS, ROUTINE_COLUMNS
from xlrules.games.battlesystem.rules.notation import parse_damage
from xlrules.rosters.grid import Grid

ACTIONS = {
    "Multiattack": "The warden makes three attacks: one with its bite and two with its peat hook.",
    "Bite": "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 3 (1d4 + 1) piercing damage.",
    "Mud Net (Recharge 6)": "One creature is held. It can be cut (AC 10; HP 5; immune to cold).",
    "Peat Hook +2": "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) cold damage.",
    "Heavy Sling": "Ranged Weapon Attack: +2 to hit, range 30/120 ft., one target. Hit: 2 (1d4) cold damage.",
}
ROUTINE = ["Bite", 1, 3, "1d4+1 piercing", "melee", "Peat Hook +2", 2, 5, "1d8+3 cold", "melee", *[None] * 10]
ROUTINE += [
    "1 x Bite +3 1d4+1 piercing, melee; 2 x Peat Hook +2 +5 1d8+3 cold, melee; 1 x Heavy Sling +2 1d4 cold, ranged"
]
WARDEN = ["Bog Warden", 16, 11, 2, 0.5, 25, *ROUTINE]
with_prose_read = IMPORTERS[0].extended


def plain_rows(grid):
    return [[row[COLUMNS.index(name)] for name in (*COLUMNS[:6], *ROUTINE_COLUMNS)] for row in grid.rows[1:]]


def actions_as(form):
    return "\n".join(form.format(name, prose) for name, prose in ACTIONS.items())


PASTED = f"""Bog Warden
Medium fey, lawful neutral
Armor Class 16 (chain shirt, shield)
Hit Points 11 (2d8 + 2)
Speed 25 ft., swim 40 ft.
STR DEX CON INT WIS CHA
16 10 12 10 10 10
Challenge 1/2 (100 XP)
Spellcasting. It casts spells (save DC 12, +4 to hit with spell attacks).
Actions
{actions_as("{}. {}")}
Reactions
Snap. Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 21 (6d6) piercing damage.
"""
HOMEBREWERY = f"""{{{{monster,frame
## Bog Warden
*Medium fey, lawful neutral*
___
**Armor Class** :: 16 (chain shirt, shield)
**Hit Points**  :: 11 (2d8 + 2)
**Speed**       :: 25 ft.
___
**Challenge**   :: ½ (100 XP) {{{{bonus **Proficiency Bonus** +2}}}}
### Actions
{actions_as("***{}.*** {}" + chr(10) + ":")}
}}}}
"""
QUOTED = f"""___
> ## Bog Warden
>*Medium fey, lawful neutral*
> ___
> - **Armor Class:** 16
> - **Hit Points:** 11(2d8+2)
> - **Speed:** 25ft.
> - **Challenge** 0.5
> ### Actions
{actions_as("> **{}**: {}")}
"""
OF_2024 = f"""# Bog Warden
_Medium or Small Fey, Lawful Neutral_

**AC** 16 **Initiative** +1 (11)
**HP** 11 (2d8 + 2)
**Speed** 25 ft.
**CR** 1/2 (XP 100; PB +2)

#### Actions
{actions_as("**_{}._** {}").replace("Weapon Attack", "Attack Roll").replace(" to hit", "")}
"""


def monsters(text):
    return plain_rows(monsters_from_text(text, "bog.txt"))


@pytest.mark.parametrize(
    "text",
    [
        PASTED,
        PASTED.replace("\n", "\r\n"),
        PASTED.replace("\n", "\n\n").replace(" ", "\u00a0"),
        PASTED.replace("\n", " "),
        PASTED.replace("Bog Warden", "BOG WARDEN").replace("Actions", "ACTIONS"),
        PASTED.replace("Medium fey, lawful neutral\n", ""),
        PASTED.replace("Actions\n", ""),
        PASTED.replace("Hit Points 11 (2d8 + 2)\n", "").replace("Armor", "Hit Points 11 (2d8 + 2)\nArmor"),
        HOMEBREWERY,
        QUOTED,
        OF_2024,
        PASTED.replace("\n", ""),
        PASTED.replace("\nHit Points", "Hit Points")
        .replace("\nSpeed", "Speed")
        .replace("Actions\n", "Actions"),
        PASTED.replace("fey, lawful neutral", "Man\nSTR\n14 (+2)\nDEX\n10 (+0)\nCON\n9 (-1)\nCHA\n8 (-1)"),
        HOMEBREWERY.replace("Medium fey", "Huge hazard/swarm"),
    ],
    ids=range(15),
)
def test_every_layout_gives_the_same_row(text):
    assert monsters(text) == [WARDEN]


@pytest.mark.parametrize("width", range(12, 80, 3))
def test_lines_may_break_anywhere(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in PASTED.splitlines())
    assert monsters(wrapped) == [WARDEN]


@pytest.mark.parametrize(
    "mention",
    [
        "Its rope has\nAC 20, HP 5, and Immunity to Cold.",
        "Its web (AC 10;\nHP 5) burns.",
        "It regains\nHit Points at dawn.",
    ],
)
def test_figures_in_prose_do_not_start_a_block(mention):
    assert monsters(f"{PASTED}{mention}\n{PASTED}") == [WARDEN, WARDEN]


def test_several_blocks_keep_their_names_and_lines():
    grid = monsters_from_text(
        "Notes\n\n" + PASTED + PASTED.replace("Bog Warden", "Giant Fey Toad"), "bog.txt"
    )
    assert plain_rows(grid) == [WARDEN, ["Giant Fey Toad", *WARDEN[1:]]]
    assert (grid.origins[1:], grid.notices) == (["line 3", "line 20"], [])


@pytest.mark.parametrize(
    ("typed", "ac"),
    [
        ("12 (15 with mage armor)", 12),
        ("14, 11 while prone", 14),
        ("varies", "varies"),
        ("11 + the spell's level", "11 + the spell's level"),
    ],
)
def test_ac_is_the_first_number_or_is_passed_on(typed, ac):
    assert monsters(PASTED.replace("16 (chain shirt, shield)", typed))[0][1] == ac


@pytest.mark.parametrize(
    ("line", "column"), [("Armor Class 16 (chain shirt, shield)\n", 1), ("Hit Points 11 (2d8 + 2)\n", 2)]
)
def test_a_block_that_lacks_a_figure_still_gets_a_row(line, column):
    (row,) = monsters(PASTED.replace(line, ""))
    assert (row[0], row[column]) == ("Bog Warden", None)


@pytest.mark.parametrize(
    "text", ["", "name,Armor Class,Hit Points\nOrc,13,15", "AC\tHP\n13\t15", "Riders,\nAC 5"]
)
def test_other_text_is_left_to_other_readers(text):
    assert monsters_from_text(text, "x.txt") is None


LISTED = [{"name": name, "desc": prose, "attack_bonus": 99} for name, prose in ACTIONS.items()]
BITS = {
    "name": "Bog Warden",
    "armor_class": [
        {"type": "natural", "value": 14},
        {"type": "armor", "value": 16},
        {"type": "spell", "value": 19},
    ],
    "hit_points": 11,
    "hit_dice": "2d8",
    "speed": {"walk": "25 ft.", "swim": "40 ft."},
    "challenge_rating": 0.5,
    "actions": LISTED,
}
OPEN5E = BITS | {"armor_class": 16, "hit_dice": "2d8+2", "speed": {"walk": 25}, "challenge_rating": "1/2"}
FIXTURE = OPEN5E | {
    "actions": None,
    "speed": None,
    "actions_json": json.dumps(LISTED),
    "speed_json": '{"walk": 25}',
}
INITIATIVE = {
    "Name": "Bog Warden",
    "AC": {"Value": 16, "Notes": "(shield)"},
    "HP": {"Value": 11, "Notes": "(2d8+2)"},
    "Speed": ["swim 40 ft.", "walk 25 ft."],
    "Challenge": "1/2",
    "Actions": [{"Name": name, "Content": prose} for name, prose in ACTIONS.items()],
}


@pytest.mark.parametrize(
    "data",
    [
        BITS,
        [BITS],
        {"count": 1, "next": None, "results": [OPEN5E]},
        [{"model": "api.monster", "fields": FIXTURE}],
        INITIATIVE,
        [INITIATIVE],
        {"Creatures.a1": json.dumps(INITIATIVE)},
    ],
)
def test_every_json_format_gives_the_same_row(data):
    grid = monsters_from_json(data, "bog.json")
    assert (plain_rows(grid), grid.notices) == ([WARDEN], [])


def test_json_reports_what_it_leaves_out():
    grid = monsters_from_json({"next": "page 2", "results": [OPEN5E, {"name": "Fireball"}]}, "bog.json")
    assert "skipped: 2." in grid.notices[0]
    assert "one page" in grid.notices[1]


@pytest.mark.parametrize("data", [[], 3, [{"name": "Orc", "ac": 13}], [{"name": "Orc", "armor_class": 13}]])
def test_flat_json_is_left_to_the_table_checker(data):
    assert monsters_from_json(data, "x.json") is None


@pytest.mark.parametrize("joint", ["\n\n", " ", ""])
def test_an_actions_column_gains_the_routine(joint):
    prose = actions_as("{}. {}").replace("\n", joint)
    rows = [
        ["My monsters", "", ""],
        ["Name", "AC", "Actions"],
        ["Bog Warden", "16", prose],
        ["Orc", "13", ""],
    ]
    extended = with_prose_read(Grid("bog.csv", "", rows))
    assert [row[:3] for row in extended.rows] == rows
    added = dict(zip(extended.rows[1], extended.rows[2], strict=True))
    assert [added[name] for name in ROUTINE_COLUMNS] == ROUTINE
    assert not any(extended.rows[0][3:] + extended.rows[3][3:])
    assert with_prose_read(extended) is extended


@pytest.mark.parametrize(
    "rows", [[], [["name", "ac"], ["Orc", 13]], [["name", "Actions"], ["Guard", "March north"]]]
)
def test_other_tables_are_untouched(rows):
    grid = Grid("x.csv", "", rows)
    assert with_prose_read(grid) is grid


def test_the_bestiary_has_the_importers_columns_and_readable_figures():
    text = files("xlrules").joinpath("games/battlesystem/data/bestiary.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    assert tuple(rows[0]) == (*COLUMNS, "edition")
    assert Counter(edition for _, edition in {(row["name"], row["edition"]) for row in rows}) == {
        "2014": 334,
        "2024": 329,
    }
    assert all(
        int(row["ac"]) and int(row["hp"]) and parse_damage(row["damage"]).dice.mean >= 0 for row in rows
    )


WORDS = (
    PASTED + " replace instead of or twice 1d4 0 @7 @ ( ) ٣ ² only one of which each with a different"
).split(" ")
PROSE = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40).map(" ".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PROSE,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*FIXTURE, "Value", "desc"]), inner)
    ),
    max_leaves=4,
)


@given(st.integers(0, len(PASTED)), PROSE, PROSE)
def test_any_text_gives_a_table_or_our_own_error(cut, inserted, multiattack):
    text = PASTED[:cut] + inserted + PASTED[cut:].replace(ACTIONS["Multiattack"], multiattack)
    with contextlib.suppress(XlrulesError):
        grid = monsters_from_text(text, "x.txt")
        assert grid is None or len({len(row) for row in grid.rows}) == 1


@given(st.sampled_from([BITS, FIXTURE, INITIATIVE]), st.sampled_from([*FIXTURE, *INITIATIVE]), JSON)
def test_any_json_gives_a_table_or_our_own_error(record, key, value):
    with contextlib.suppress(XlrulesError):
        grid = monsters_from_json([record | {key: value}], "x.json")
        assert grid is None or len({len(row) for row in grid.rows}) == 1
