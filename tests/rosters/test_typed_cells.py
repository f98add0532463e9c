"""One table of typed cells, for Python's reader and the sheet's formulas, and seeded fuzzing of both."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracles import each_oracle, edited, iron, table_on
from tests.support import rated, results
from xlrules.engine.dice import parse_dice
from xlrules.errors import XlrulesError
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.locate.headings import meaning
from xlrules.rosters.parse.values import read_cells
from xlrules.sheets.army import army_workbook

pytestmark = pytest.mark.usefixtures("few_spare_rows")

REFUSED = None
PIKES = {"name": "Pikes", "count": 100, "ac": 16, "hp": 11, "hit_dice": 2, "attack_bonus": 3, "damage": "1d8"}
FOOT = PIKES | {"troops": 100, "hit_die": 8, "speed": 30}
UNITS = {"battlesystem": PIKES, "d20": {key: FOOT[key] for key in FOOT if key not in ("count", "hit_dice")}}

TYPED_DAMAGE = [
    "1d8+3 piercing plus 2d6 fire",
    "1d8+3 piercing plus 3d6 poison (Con 11 half)",
    "0 plus 3d6 poison (Con 11 negates)",
    "1d6+2 slashing plus 1d4 slashing (with advantage) plus 2d6+1 poison (Con 9 half)",
    "1 piercing",
    "1d8 plus 2d6 fire",
]
TYPED_DEFENCES = [
    "cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
    "fire, poison; exhaustion, poisoned",
    "fire; not counted: damage from spells",
    "none",
]

# For each system and field: the step that shows what was read, and what each typed cell gives.
CASES = {
    ("battlesystem", "damage", "mean_damage"): {
        **{"D8": 4.5, "2d6 + 1d4": 9.5, "18 (3d8 + 5)": 18.5, "1d4 − 1": 1.5, " 7 ": 7, "1d6+2+2d6": 12.5},
        **{"1d8+3 (7)": 7.5, "1d8 (4)": 4.5, "2d6+3 (10)": 10, "1d8+3 (1d10+3)": 7.5, "1d8 (19-20)": 4.5},
        **{"1d8 (avg 4)": 4.5, "1d8 (19-20/x2)": 4.5, "1d8 (longsword)": 4.5, "1d6 (range 80/320)": 3.5},
        **{"1d8+2 slashing damage plus 1d6 fire": 10, "7 (1d8+3) slashing": 7.5, "100d6": 350, "4.5": 4.5},
        **dict.fromkeys(["999d6", "60d6+41d4", "1d101", "1d6+10001", "5%", "$5", "1e2", 46395], REFUSED),
        **dict.fromkeys(["1-8", "d", "2d", "1d6 2", "1d6+", "2d6d6", "0d6", "1d8-1d4", "1d6x2"], REFUSED),
        **dict.fromkeys(["1d8 (+3)", "1d8 (-1)", "1d8 (x2)", "1d8 (twice)", "1d8 (1d6 fire)"], REFUSED),
        **dict.fromkeys(
            ["1d6+3(1d4)", "2 (1d8+3)", "7 (4)", "1d8 (4) 2", "1d8 (4", "1d8)", "sword"], REFUSED
        ),
        **dict.fromkeys(["1d8 (plus 1d6)", "1d8 (2 attacks)", "1d8 (max)", "(1d8)", "1d8 or 1d10"], REFUSED),
        **{
            "1d8+1 (1d10+1 two-handed)": 5.5,
            "1d6 (versatile 1d8)": 3.5,
            "1d8 (4.5)": 4.5,
            "1d8 (20/x3)": 4.5,
        },
        **dict.fromkeys(
            [
                "1d8 (1d6)",
                "1d6 (1d8 fire)",
                "1d8 ((1d10)",
                "1d4 (1d4)",
                "1d6 (2)",
                "1d8 (3/2)",
                "1d8 (2-16)",
                "1d8 (x3)",
            ],
            REFUSED,
        ),
        **dict.fromkeys(["1d8 (and Str)", "1d6 (thrice)", "1d6 (bite, claws)", "1d6 (each claw)"], REFUSED),
    },
    ("battlesystem", "count", "strength_today"): {
        **{"100 (men)": 100, "400 (infantry)": 400, "60 orcs": 60, "1,200 (Spearmen)": 1200},
        **dict.fromkeys(["10 (squads)", "100 (20 wounded)", "5 dozen", "400 (each)", "4 (k)"], REFUSED),
    },
    ("battlesystem", "damage", "damage_in_use"): {
        **{text: text for text in TYPED_DAMAGE},
        "1D8 + 3 Piercing damage plus 2d6 Fire damage": "1d8+3 piercing plus 2d6 fire",
        "7 (1d8 + 3) slashing": "1d8+3 slashing",
        **{text: text for text in ("1d8+1d6 slashing", "1d8 fire plus 1d6+2 fire", "1d6+1 poison")},
        **dict.fromkeys(["1d8 + 1d6 fire", "1d8+2+1d6 cold", "1d8+1d4+2 acid", "1d8+3+2 fire"], REFUSED),
        **dict.fromkeys(["1d8+1d6 (fire)", "1d8 + 3d6 poison (Con 11 half)"], REFUSED),
        **dict.fromkeys(["1d8 fire cold", "1d8 fier", "1d8 fire or cold", "1d8 plus (Con 11 half)"], REFUSED),
        **dict.fromkeys(["1d8 plus 3d6 poison (Con half)", "1d8 plus 3d6 venom (Con 11 half)"], REFUSED),
    },
    ("battlesystem", "damage", "round_damage"): dict(zip(TYPED_DAMAGE, [14, 7, 0, 5, 1, 11], strict=True)),
    ("battlesystem", "resistances", "resistances_in_use"): {
        **{text: text for text in TYPED_DEFENCES},
        "Cold, Fire": "cold, fire",
        TYPED_DEFENCES[0].title().replace("'", "’"): TYPED_DEFENCES[0],
        **dict.fromkeys(["fier", "firecold", "fire or cold", "fire 5", "all", 5], REFUSED),
    },
    ("battlesystem", "weapons", "weapons_in_use"): {"Silver": "silvered", "magic": "magical", "none": ""},
    ("battlesystem", "creature_size", "creature_size_in_use"): {"Large giant": "large", "big": REFUSED},
    ("battlesystem", "fly", "fly_in_use"): {"60 ft. (hover)": 60, "fly 30 ft.": 30, "fast": REFUSED, "No": 0},
    ("battlesystem", "cr", "cr_in_use"): {"CR 2": 2, "None (XP 0)": "", 101: ""},
    ("battlesystem", "ac", "ac_in_use"): {
        **{"16 (chain shirt)": 16, "12 (15 with mage armor)": 12, "14, 11 while prone": 14, "AC 15": 15},
        **{"13 natural armor": 13, "11 in humanoid form, 12 (natural armor) in bear form": 11},
        **dict.fromkeys(["16 or 18", "14+2", "14 plus shield", "14 (chain) + 2", "chain", "(16)"], REFUSED),
        **dict.fromkeys(["14/16", "1d20", "16%"], REFUSED),
        **dict.fromkeys(
            ["16 (+ shield)", "16 (+2 shield)", "13 (15 mounted)", "13, 15 in formation"], REFUSED
        ),
        **{"15 (natural armor)": 15, "13 (leather + shield)": 13, "15 (half plate)": 15},
        **dict.fromkeys(["12 +2 Dex", "12 (leather) -1 Dex", "12, +2 Dex", "14 scale + shield"], REFUSED),
        **{"19 (+1 plate)": 19, "15 (Dex +2)": 15, "15 (13 without shield)": 15, "11 (16 with barkskin)": 11},
        **{"14 (natural armor, 11 while prone)": 14, "18 (chain mail & shield)": 18, "18 with shield": 18},
        **dict.fromkeys(["16 (sans shield)", "11 (touch)", "16 + shield", "16 (chain, + shield)"], REFUSED),
        **dict.fromkeys(
            ["16 (chain mail, +2 shield)", "16 (+2)", "16 (front rank)", "16 and shield"], REFUSED
        ),
    },
    ("battlesystem", "hp", "hp_in_use"): {
        **{"11 (2d8 + 2)": 11, "30 hp": 30, "1,200": 1200},
        **dict.fromkeys(
            ["2d8+2", "5k", "10 per level", "11 (2d8) + 5", "11 or 13", "11 (22 raging)"], REFUSED
        ),
        **{"7 (per soldier)": 7, "11 hit points each": 11, "15 (2 HD)": 15},
        **dict.fromkeys(["1100 (total)", "110 (per figure)", "110 (2d8+2 x10)", "2 HD", "2 d8"], REFUSED),
    },
    ("battlesystem", "hit_dice", "hit_dice_in_use"): {
        **{"2d8+2": 2, "3 HD": 3, "0.5": 0.5, "12d10 + 60": 12},
        **dict.fromkeys(["2d8 or 3d8", "2 dozen", "2d"], REFUSED),
    },
    ("battlesystem", "attack_bonus", "attack_bonus_in_use"): {
        **{"+4 to hit": 4, "−1": -1, "+5 (longsword)": 5},
        **dict.fromkeys(["+6/+1", "+4 or +5", "2 x +4", "+4 (+6 charging)"], REFUSED),
        **{
            "+5 (reach 10 ft.)": 5,
            "+4 (hand crossbow, range 30/120 ft.)": 4,
            "+4 ranged": 4,
            "+3 (spears)": 3,
        },
        **dict.fromkeys(["+5 (Extra Attack)", "+5 (three strikes)", "+5 (bite, claws)", "+5 (3/2)"], REFUSED),
        **dict.fromkeys(["+5 (claw/claw/bite)", "+5 (bite and claws)", "+5 (each)", "+5 (2 claws)"], REFUSED),
    },
    ("battlesystem", "speed", "speed_in_use"): {
        **{"30 ft.": 30, "30 ft., fly 60 ft.": 30, "walk 25 feet": 25, "40'": 40, "fly 60 ft.": ""},
        **dict.fromkeys(["9 m", "6 squares", "30-40"], REFUSED),
        **{"30 (feet)": 30, "30 ft. (60 ft. mounted)": 30, "30 ft. (40 ft. in wolf form)": 30},
        "30 ft. (40 ft., climb 30 ft. in bear or hybrid form)": 30,
        **{"0 ft., fly 50 ft. (hover)": 0, "40 (yards)": REFUSED, "60 fly": REFUSED},
    },
    ("d20", "speed", "move_cm"): {
        "30 ft.": 15,
        "20 ft. (4 squares)": 10,
        "9 m": REFUSED,
        "ft": REFUSED,
        "6 (squares)": REFUSED,
        "20 ft. (50 ft. mounted)": REFUSED,
    },
    ("d20", "ac", "ac_in_use"): {
        **{
            "15 (+1 Dex, +4 chain), touch 11": 15,
            "16 (+1 Dex, +5 chain)": 16,
            "16 (18 with shield)": REFUSED,
        },
        **{
            "17 (-1 size, +6 natural, +2 heavy shield), touch 9, flat-footed 17": 17,
            "14 (flat-footed)": REFUSED,
        },
    },
    ("d20", "hit_die", "unit_hp"): {
        "d10": 26,
        "1D6": 20,
        "2d6": REFUSED,
        "2 (d10)": REFUSED,
        "d8+2": REFUSED,
        "dd8": REFUSED,
    },
    ("d20", "damage", "damage_most"): {"2d6+1 (19-20)": 12, "101d6": REFUSED},
}


def _in_python(key, field, step, cells, unit=None):
    roster = rated(key, [(unit or UNITS[key]) | {field: cell} for cell in cells])
    shown = roster.results(roster.system.roster.columns[step])
    return [
        REFUSED if row["problem"] else "" if one is None else one
        for one, row in zip(shown, results(roster), strict=True)
    ]


def _in_a_sheet(key, typed, oracle, folder, unit=None):
    """`typed` holds a field, a step and a cell for each row."""
    roster = rated(key, [unit or UNITS[key]] * len(typed))
    columns = roster.system.roster.columns
    (folder / "a.xlsx").write_bytes(army_workbook(roster))
    title = roster.system.roster.title
    edits = [(title, row, columns[field].label, cell) for row, (field, _, cell) in enumerate(typed)]
    sheets = oracle(edited(folder / "a.xlsx", folder / "b.xlsx", edits))
    rows = zip(typed, table_on(sheets, title), table_on(sheets, "Workings"), strict=False)
    return [REFUSED if row["Problem"] else steps[columns[step].label] for (_, step, _), row, steps in rows]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_python_reads_the_table(case):
    assert dict(zip(CASES[case], _in_python(*case, CASES[case]), strict=True)) == CASES[case]


@each_oracle
@pytest.mark.parametrize("key", UNITS)
def test_a_sheet_reads_the_table(key, oracle, tmp_path):
    wanted = {
        (*case[1:], cell): value for case in CASES if case[0] == key for cell, value in CASES[case].items()
    }
    assert dict(zip(wanted, _in_a_sheet(key, list(wanted), oracle, tmp_path), strict=True)) == wanted


OLDER_GAMES = {
    "war-machine": (
        {"name": "Guard", "leader_level": 9, "troop_level": 2, "ac": 5},
        {
            "ac": {
                "7 (leather)": 7,
                "3 (plate +1)": 3,
                "4 (chain/shield)": 4,
                "4 (half plate)": 4,
                **dict.fromkeys(["6 (+ shield)", "7 (5 mounted)", "7 (5)"], REFUSED),
                **dict.fromkeys(
                    [
                        "6 (shield not included)",
                        "6 (five with shield)",
                        "7 (half in plate)",
                        "6 (w/o shield)",
                        "7 (front rank plate)",
                        "10 (ascending)",
                    ],
                    REFUSED,
                ),
            },
            "leader_level": {"9th": 9, "Level 3": 3, "9th level fighter": 9, "9 (deputy)": REFUSED}
            | {"F10": 10, "Cleric 7": 7, "M9/F5": REFUSED, "CR 5": REFUSED},
            "troop_level": {"2nd": 2, "2 (HD)": 2, "2 (half are 1st)": REFUSED},
            "weeks_trained": {"8 (weeks)": 8, "8 weeks": 8, "3 (months)": REFUSED},
            "move": {
                **{"120' (40')": 120, "90 (30)": 90, "100 ft. (33 ft.)": 100, "120’ (40’)": 120},
                **dict.fromkeys(
                    ["40' (per round)", "40' (encounter)", "40' (rd)", "90' (double when mounted)"], REFUSED
                ),
                **dict.fromkeys(
                    ["90' (240' mounted)", "40' (120')", "90' (60')", "90' (30' swimming)"], REFUSED
                ),
            },
        },
    ),
    "mail-and-steel": (
        {"name": "Talon", "troops": 125},
        {
            "damage": {"7 (spear)": 7, "7 (9 charging)": REFUSED},
            "soak": {"6L (9B)": 6, "9 (bashing)": REFUSED},
        },
    ),
}


@each_oracle
@pytest.mark.parametrize("key", OLDER_GAMES)
def test_only_a_harmless_bracket_is_passed_over(key, oracle, tmp_path):
    unit, cases = OLDER_GAMES[key]
    for field, wanted in cases.items():
        assert _in_python(key, field, field, wanted, unit) == list(wanted.values())
    wanted = {(field, field, cell): value for field in cases for cell, value in cases[field].items()}
    assert _in_a_sheet(key, list(wanted), oracle, tmp_path, unit) == list(wanted.values())


@pytest.mark.parametrize(
    ("field", "cell", "said"),
    [
        ("attack_bonus", "+5 (Extra Attack)", '"extra attack" may change .* under Attacks'),
        ("ac", "16 (chain mail, 18 mounted)", '"18 mounted" may change'),
        ("ac", "12 +2 Dex", '"[+]2 dex" may change'),
        ("damage", "1d8 (spear charging)", '"charging" may change'),
    ],
)
def test_a_problem_names_the_words_at_fault(field, cell, said):
    assert re.search(said, read_cells(load_system("battlesystem").roster.columns[field], [cell]).faults[0])


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_no_figure_passes_over_a_word_or_number_that_it_does_not_know(key):
    remarks = ["(zork)", "zork", ", zork", "(900)", "(+9)", "(sword zork)", "(plate) (zork)", "(2d8+2) zork"]
    for table in load_system(key).roster_tables:
        for field in table.fields:
            if field.kind.form != "text" and field.name != "cr":
                cells = [f"{'1d8' if field.kind.form == 'dice' else 1} {remark}" for remark in remarks]
                assert len(read_cells(field, cells).faults) == len(cells), field.name


def test_hit_dice_come_from_the_hit_points_bracket_in_both(tmp_path):
    wanted = {"30 (4d8 + 12)": 4, "30 (4 dead)": REFUSED, "30": 2}
    case, guard = ("hp", "hit_dice_in_use"), {"name": "Guard", "hp": 11}
    assert _in_python("battlesystem", *case, wanted, guard) == list(wanted.values())
    typed = [(*case, cell) for cell in wanted]
    assert _in_a_sheet("battlesystem", typed, iron, tmp_path, guard) == list(wanted.values())


PIECES = [
    "1",
    "2",
    "3",
    "7",
    "10",
    "d",
    "d6",
    "1d8",
    "+",
    "+3",
    "-",
    " ",
    "(",
    ")",
    " (",
    ", ",
    ".",
    "%",
    "x",
]
PIECES += [" ft", " fire", " plus ", " or ", "(7)", "(1d8+3)", " with"]


FUZZED = ("mean_damage", "ac_in_use", "hp_in_use", "hit_dice_in_use", "attack_bonus_in_use", "speed_in_use")


@each_oracle
def test_a_sheet_never_reads_what_python_does_not(oracle, tmp_path):
    chance, typed, expected = random.Random(7), [], []
    for key, field, step in CASES:
        if key == "battlesystem" and step in FUZZED:
            start = ["1d8", "7", "2d6"] if field == "damage" else ["12", "3"]
            cells = [
                chance.choice(start) + "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
                for _ in range(50)
            ]
            typed += [(field, step, cell) for cell in cells]
            expected += _in_python(key, field, step, cells)
    shown = _in_a_sheet("battlesystem", typed, oracle, tmp_path)
    accepted = [
        (cell, one, other) for cell, one, other in zip(typed, shown, expected, strict=True) if one != REFUSED
    ]
    assert len(accepted) > 30
    assert [case for case in accepted if case[1] != case[2]] == []


def _simple_mean(text):
    """A second reading of dice: the sum of the terms outside a remark, or inside a stat block's bracket."""
    text = re.sub(
        r"(?:^|(?<=plus)|(?<=\)\+))\+?[\d.]+\(([^()]*)\)", r"+\1", text.replace("fire", "").replace(" ", "")
    )
    mean = 0
    for sign, count, die, sides in re.findall(r"(-?)([\d.]*)(d?)(\d*)", re.sub(r"\(.*?\)", "", text)):
        term = float(count or 1) * (int(sides) + 1) / 2 if die else float(count or 0)
        mean += -term if sign else term
    return mean


@given(st.sampled_from(["", "1d8", "7", "2d6+3"]), st.lists(st.sampled_from(PIECES), max_size=4))
def test_dice_agree_with_a_simple_reading(start, pieces):
    text = start + "".join(pieces)
    try:
        mean = parse_dice(text).mean
    except XlrulesError:
        return
    assert mean == _simple_mean(text)


NUMBER_FIELDS = [
    field
    for key in SYSTEM_KEYS
    for field in load_system(key).roster.fields
    if field.kind.notation or field.name in ("troops", "veterans", "leader_level")
]


@given(st.sampled_from(NUMBER_FIELDS), st.integers(0, 99), st.lists(st.sampled_from(PIECES), max_size=3))
def test_numbers_agree_with_a_simple_reading(field, number, pieces):
    text = f"{number}{''.join(pieces)}"
    reading = read_cells(field, [text])
    if reading.faults:
        return
    outside = re.split(r", | with", re.sub(r"\([^)]*\)?", " ", text))[0].strip().removesuffix("ft").strip()
    if "d" in outside:
        counts = re.findall(r"(\d*)d", outside)
        simple = int(outside[2:]) if field.name == "hit_die" else sum(int(count or 1) for count in counts)
    else:
        simple = float(outside.replace(" ", "").removesuffix("%")) / (100 if outside.endswith("%") else 1)
    assert reading.values[0] == pytest.approx(simple)


@given(st.sampled_from(SYSTEM_KEYS), st.randoms(use_true_random=False), st.text("_- .", max_size=2))
def test_a_heading_means_its_own_field_however_it_is_spaced_and_cased(key, chance, gap):
    field = chance.choice(load_system(key).roster.fields)
    spelt = gap.join(chance.choice([str.upper, str.lower, str.title])(word) for word in field.name.split("_"))
    assert meaning(field.table, f" {spelt} ") == (0, field)


@given(st.sampled_from(SYSTEM_KEYS), st.randoms(use_true_random=False), st.booleans())
def test_a_heading_with_a_word_that_changes_its_sense_is_no_field(key, chance, first):
    field = chance.choice(load_system(key).roster.fields)
    word = chance.choice(["non", "not", "no", "old", "enemy", "lost", "max", "former", "without", "per day"])
    found = meaning(field.table, f"{word} {field.label}" if first else f"{field.label} ({word})")
    assert found is None or (word == "no" and field.kind.counts_heads)


_FORCE = {"name": "Guard", "leader_level": 9, "troop_level": 2, "ac": 5}


@pytest.mark.usefixtures("few_spare_rows")
@pytest.mark.parametrize(
    ("key", "unit", "untidy", "plain"),
    [
        ("battlesystem", None, {"attack_bonus": "+ 4", "ac": "14 (no shield)"}, [4, 14]),
        (
            "d20",
            None,
            {"damage": "1d8+2/19-20", "hit_die": "10 (fighter)", "scale": "1:50"},
            ["1d8+2", 10, 50],
        ),
        ("d20", None, {"damage": "1d8+2/x3"}, ["1d8+2"]),
        ("mymics", _FORCE, {"veterans": "none", "second_weapon": "yes (dagger)"}, [0, 1]),
        ("war-machine", _FORCE, {"move": "120 ft/turn"}, [120]),
        ("mail-and-steel", {"name": "Talon", "troops": 125}, {"drill": "•••"}, [3]),
        ("mail-and-steel", {"name": "Talon", "troops": 125}, {"drill": "●●●○○", "soak": "5L/8B"}, [3, 5]),
        ("battlesystem", None, {"damage": "Spear 1d8+2"}, ["1d8+2"]),
        ("d20", None, {"damage": "1d8+2 dmg", "range": "melee"}, ["1d8+2", None]),
        (
            "mymics",
            _FORCE,
            {"veterans": "all", "cavalry": "100 percent", "flying": 25},
            ["100%", "100%", "25%"],
        ),
        ("mymics", _FORCE, {"weapon_quality": "Avg"}, ["average"]),
    ],
)
def test_a_harmless_spelling_is_read_and_survives_a_build(key, unit, untidy, plain, tmp_path):
    unit = unit or UNITS[key]
    roster, expected = rated(key, [unit | untidy]), rated(key, [unit | dict(zip(untidy, plain, strict=True))])
    assert results(roster) == results(expected) and results(roster)[0]["problem"] is None
    (path := tmp_path / "a.xlsx").write_bytes(army_workbook(roster))
    (row, *_) = table_on(iron(path), roster.system.roster.title)
    assert not row["Problem"]


@pytest.mark.parametrize("cell", ["Two spears 1d8", "Charge 2d8", "Spear or bow 1d8"])
def test_only_a_weapons_name_may_come_before_dice(cell):
    assert (
        results(rated("battlesystem", [UNITS["battlesystem"] | {"damage": cell}]))[0]["round_damage"] is None
    )


@pytest.mark.parametrize("cell", ["yes (officers)", "yes (no dagger)", "yes (half)"])
def test_a_yes_for_only_some_is_refused(cell):
    assert results(rated("mymics", [_FORCE | {"second_weapon": cell}]))[0]["br"] is None
