"""Each LAMBDA gives Python's answer. Where Python gives a message, so does the LAMBDA, in its own words."""

import csv
import io
import random
from zipfile import ZipFile

from tests.excel.lambdas.engines import (
    are_same,
    assert_near_pythons,
    by_formulon,
    by_ironcalc,
    is_same,
    python,
)
from xlrules import udfs
from xlrules.excel.lambdas.library import is_sampled, library, with_its_example
from xlrules.excel.lambdas.vocabulary import short_forms, spellings
from xlrules.games.battlesystem import functions as battlesystem
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.d20 import functions as d20
from xlrules.games.mymics import functions as mymics
from xlrules.games.war_machine import functions as war_machine
from xlrules.model.functions import RateFunction, RuleFunction

PRINTED = [with_its_example(function) for function in udfs.FUNCTIONS if function.name not in library().absent]
EXAMPLES = [(function, function.example_values) for function in PRINTED if not is_sampled(function)]
FAULTS = ["many", -5000, 1e9, "#N/A", "3-4", "*", None]
HEADERS, HORSE, WATCH = mymics.FORCES.cells
PARTS = mymics.CONTINGENTS.cells
LOG = [
    ["Force", "Year", "Month", "Dead", "Wounded", "Recruits"],
    ["Town Watch", 1015, 1, 40, 30, None],
    ["Town Watch", 1015, 6, 5, None, 60],
]
WM, D20, BS = war_machine.FORCES.cells, d20.UNITS.cells, battlesystem.UNITS.cells
CRT = [["row", "1d6", "2d6"], [10, 6, 11], [None, None, None], [20, 2, 4.5]]


def entry(dice, field):
    kind = field.kind
    if not field.required and dice.random() < 0.2:
        return None
    if field.listing and field.listing.table.rows:
        return dice.choice(field.listing.table.rows)[field.listing.names.name]
    if kind.form == "flag":
        return dice.choice(["yes", "No", 1, 0, True])
    if kind.form == "share":
        return dice.choice([dice.randrange(100) / 100, f"{dice.randrange(100)}%"])
    if kind.form == "dice":
        return dice.choice(["1d8+2", "2D6", 5, "7 (2d6)", "1d4 + 1d6 - 1"])
    if kind.is_text:
        return None
    highest = min(kind.highest, dice.choice([5, 20, 900]))
    number = dice.uniform(max(kind.lowest, -10), max(highest, kind.lowest))
    return round(number) if kind.whole else round(number, 1)


def house_rules(dice, system):
    fields = dice.sample(system.house_rules.fields, 8)
    return [["Rule", "Value"], *([field.label, entry(dice, field)] for field in fields)]


def heading(dice, field):
    """Any spelling, or a short form of one, such as "ldr lvl"."""
    spelling = dice.choice(spellings(field))
    return dice.choice([spelling, dice.choice(short_forms(field, spelling))])


def rule_call(dice, function):
    """Each argument is a column of 12 cells, of which the last are faulty."""
    examples, values = dict(enumerate(function.example)), []
    for place, parameter in enumerate(function.parameters):
        if (field := parameter.column) is None:
            values.append(house_rules(dice, function.system))
            continue
        cells = [examples.get(place) if (one := entry(dice, field)) is None else one for _ in range(12)]
        cells[-1 - place % 4] = dice.choice(FAULTS)
        values.append([[cell] for cell in [*cells, None]])
    return function, values


def roster_call(dice, function):
    """The first rows of the example roster. Each has more entries changed than the last, and one is faulty."""
    system = function.system
    with (system.folder / "data/example.csv").open(encoding="utf-8-sig") as file:
        examples = list(csv.DictReader(file))[:7]
    fields, rows = system.roster.fields, []
    for example in examples:
        typed = {heading.lower(): cell for heading, cell in example.items()}
        row = [typed.get(field.name) or typed.get(field.label.lower()) or None for field in fields]
        for place in dice.sample(range(1, len(fields)), len(rows)):
            row[place] = entry(dice, fields[place]) or row[place]
        rows.append(row)
    rows[-1][dice.choice([at for at, one in enumerate(fields) if not one.kind.is_text])] = "many"
    log = [LOG[0], [rows[0][0], 1015, 2, 1, 1, 7]] if dice.random() < 0.5 else None
    values = {"headers": [[heading(dice, field) for field in fields]], "log": log}
    values |= {"rows": [*rows, [None] * len(fields)], "rules": house_rules(dice, system)}
    if system.parts:
        with (system.folder / "data/example-parts.csv").open(encoding="utf-8-sig") as file:
            top, *parts = csv.reader(file)
        names = {row[0] for row in rows}
        values[system.parts.name] = [
            top,
            *([cell or None for cell in part] for part in parts if part[0] in names),
        ]
    return function, [values.get(parameter.name) for parameter in function.parameters]


def match_ups(dice):
    """Each defender is immune to something, so that attacks may be swapped."""
    monsters = bestiary.table.rows
    sides = monsters, [row for row in monsters if row.get("immunities")]
    return [
        case(name, *(f"{dice.randint(1, 300)} {dice.choice(side)['name']}" for side in sides))
        for name in ("BS_HIT_TABLE", "BS_CRT_ODDS")
    ]


def random_calls(seed):
    dice = random.Random(seed)
    return match_ups(random.Random(seed)) + [
        (rule_call if isinstance(function, RuleFunction) else roster_call)(dice, function)
        for function in PRINTED
        if type(function) in (RuleFunction, RateFunction)
    ]


def case(name, *values):
    return getattr(udfs, name).record, values


def parts_with(*rows):
    return case("MYMICS_BR", HEADERS, [HORSE, WATCH], [*PARTS, *rows])


CASES = [
    case("MYMICS_RATE", HEADERS, [HORSE, WATCH], PARTS, None, LOG, "1015-2"),
    case("MYMICS_BR", HEADERS, HORSE, PARTS, None, LOG, [[1015, 7]]),
    case("MYMICS_BR", HEADERS, WATCH, PARTS, [["armour__name", "leather", "chain"], ["armour__ac", 2, 1]]),
    case("MYMICS_BR", [*HEADERS, "Notes", "BR"], [*HORSE, "fast", 3]),
    case("MYMICS_BR", HEADERS, [[*HORSE[:-1], 25], ["Other", *HORSE[1:-1], 1]]),
    parts_with(["Town Wacth", "Bows", "troops", 5, 1, None, None, None]),
    parts_with(["Town Watch", "Total", None, 410, 1, None, None, None]),
    parts_with(["Town Watch", "Officers", None, 9, 1, "chain", None, None]),
    parts_with(["Town Watch", "Bows", "troops", "some", 1, None, None, None]),
    case("MYMICS_BR", HEADERS, HORSE[:-1]),
    case("MYMICS_EQUIPMENT", "average", [[None]]),
    case("WM_RATE", *udfs.WM_RATE.record.example_values, [[None]], [[None]], [[None]]),
    case("MYMICS_RATE", HEADERS, WATCH, PARTS, None, LOG, "1015–7"),
    case("WM_RATE", *udfs.WM_RATE.record.example_values, None, None, "-20/3"),
    case("MYMICS_BR", HEADERS, HORSE, None, None, None, "1015-13"),
    case("MYMICS_LEADERSHIP", 12, 14, 14, None, [["Level divisor", "half"]]),
    case("MYMICS_LEADERSHIP", 12, 14, 14, None, [["Colour", 2]]),
    case("WM_ODDS", [[100, 120]], [[90], [100], [200]]),
    case("WM_ODDS", [[100], [120]], [[90], [100], [200]]),
    case("BS_CRT_DAMAGE", 10, [[1e9], [10_001], [10_000], ["101d6"], ["1d101"]]),
    case("BS_CRT_DAMAGE", [[5], [14], [30]], [["1d6", "1d12", "3d6"]], CRT),
    case("BS_MONSTER", [["guards"], ["guard (2024)"], ["Zombie"], ["hil giant"], ["|"], ["wolves"]]),
    case(
        "BS_MONSTER",
        [["orcs with javelin"], ["Werewolf"], ["wolves (2024)"], ["tarrasque"], ["Zombie (2024)"]],
    ),
    case("BS_MONSTER", "kobold", [["CR", "damage", "colour"]]),
    case("BS_RATE", ["Name", "Count"], [["Adult Red Dragon", 2], ["scouts with longbow", 30], ["Nobody", 1]]),
    case("BS_CRT_ODDS", [["Name", "AC", "HP", "Attack bonus", "Damage"], ["Mob", 12, 8, 3, "1d6"]], "ogre"),
    case("BS_KILL_CHANCE", "200 guards", "12 hill giants", [[1, 3, "few"]], "crt", CRT),
    case("BS_HIT_TABLE", "9 trolls", "nobody"),
    case("XLRULES_RESULT", "chess", "BR", HEADERS, HORSE),
]
SIDES = "Ducal Guard", "wolf rider", WM
TWO_UNITS = [
    case(
        "WM_BATTLE",
        *SIDES,
        [["high ground", "Mercy"], [None, "trap; home_ground"]],
        "envelop; thorough scouting",
    ),
    case("D20_AVERAGE_DAMAGE", "1,200 Footmen", D20[::2], D20, "rear; flank; charge", 2),
    case("WM_LOSSES", *SIDES, "hold", "withdraw"),
    case("WM_SIEGE", "2,000 Wolf Riders", WM[:2], WM, None, "stronghold", [["Hunger share", "30%"]], 15, 3),
    case("WM_SIEGE", *SIDES),
    case("WM_BATTLE", *SIDES, "hold"),
    case("WM_BATTLE", *SIDES, "hihg ground"),
    case("WM_BATTLE", *SIDES, "high ground; high ground"),
    case("WM_BATTLE", *SIDES, None, "stronghold", None, "long"),
    case("WM_BATTLE", "200 X Legion", "Legion", [WM[0], ["X Legion", *WM[1][1:]], ["Legion", *WM[2][1:]]]),
    case("WM_BATTLE", "0 Ducal Guard", "Wolf Riders", WM),
    case("WM_BATTLE", "Ducal Guard", "Nobody", WM),
    case("WM_BATTLE", "Ducal Guard", "Wolf Riders", [*WM, WM[1]]),
    case("MYMICS_BATTLE", HORSE[0], "300 Town Watch", [HEADERS, HORSE, WATCH], PARTS),
    case("D20_AVERAGE_DAMAGE", "Orcs", "Footmen", D20, "ambush"),
]
# Each is over in a few rounds. Only 16 of the boars have room, and they have nothing to shoot.
DUELS = [
    ("3d6", ("3 shieldwall", "1 ogre", BS)),
    ("crt", ("60 orcs", "4 hill giants", None, "crt")),
    ("3d6", ("30 boars", "1 hill giant", None, "3d6")),
]


def is_message(cell):
    return isinstance(cell, str) and cell.endswith((".", "?", "…")) and not cell.startswith("Notice")


def agree(function, ours, theirs):
    if is_message(ours) and is_message(theirs):  # A rule function's messages start with the argument.
        return not isinstance(function, RuleFunction) or ours.split(":")[0] == theirs.split(":")[0]
    return is_same(ours, theirs)


def disagreements(calls, answers):
    found = []
    for (function, values), theirs in zip(calls, answers, strict=True):
        ours = python(function, values)
        if "Kills" in ours[0]:  # Python goes on with notes, and rounds to nine places.
            width = ours[0].index("Kills") + 1
            ours, theirs = ([row[:width] for row in table] for table in (ours, theirs))
        if [*map(len, ours)] != [*map(len, theirs)]:
            found.append((function.name, ours, theirs))
            continue
        pairs = (pair for rows in zip(ours, theirs, strict=True) for pair in zip(*rows, strict=True))
        found += [(function.name, *pair) for pair in pairs if not agree(function, *pair)]
    return found


def test_ironcalc_gives_pythons_answers():
    drawn = random_calls(1)
    calls = [*EXAMPLES, *CASES, *TWO_UNITS, *drawn]
    answers = by_ironcalc(calls)
    assert disagreements(calls, answers) == []
    # Two refusals agree, so most of the random rosters' rows must have been rated.
    for (function, _), answer in zip(calls[-len(drawn) :], answers[-len(drawn) :], strict=True):
        if isinstance(function, RateFunction):
            assert sum(row[0] != "" for row in answer[1:]) >= 2, function.name


def test_formulon_gives_pythons_answers_from_the_names_beneath():
    calls = [*CASES[:1], *CASES[-9:], *TWO_UNITS[:2], *random_calls(2)]
    assert disagreements(calls, by_formulon(calls)) == []


def test_a_sampled_battle_is_near_pythons_and_the_same_in_both_engines():
    calls = [case("BS_BATTLE", *arguments) for _, arguments in DUELS]
    answers = by_ironcalc(calls)
    for (method, arguments), answer in zip(DUELS, answers, strict=True):
        assert_near_pythons(answer, arguments, method)
    assert are_same(answers[0], by_formulon(calls[:1])[0])


def test_a_planted_error_is_caught():
    def planted(data):
        with ZipFile(io.BytesIO(data)) as sound, ZipFile(file := io.BytesIO(), "w") as faulty:
            for name in sound.namelist():
                faulty.writestr(name, sound.read(name).replace(b"INT(ROUND(", b"INT(1+ROUND("))
        return file.getvalue()

    calls = [case("MYMICS_LEADERSHIP", 12, 14, 14)]
    assert not are_same(python(*calls[0]), by_ironcalc(calls, planted)[0])


def test_it_says_what_only_python_can_read():
    loose = [heading.replace("Leader level", "Level of leader") for heading in HEADERS]
    said = {
        'headers: "Level of leader" is not a heading': case("MYMICS_BR", loose, HORSE),
        "Fix Cavalry": case("MYMICS_BR", HEADERS, [*HORSE[:-1], "1/2"]),
        "today: Give text": case("MYMICS_BR", HEADERS, HORSE, None, None, None, 42064),
        "headers: The figures under Attack": case("BS_RATE", ["Name", "Attack"], ["Guard", "+9"]),
        "D20_BATTLE needs Python": case("D20_BATTLE", "Footmen", "Orcs"),
        "side_a: A LAMBDA takes one unit": case("WM_BATTLE", "Ducal Guard, Wolf Riders", *SIDES[1:]),
        "side_b: A LAMBDA takes one unit": case("BS_BATTLE", "2 guards", "1 ogre and 2 orcs"),
        "side_a: The roster has such": case("BS_BATTLE", "harpy", "guard", [["Name", "HP"], ["Harpies", 40]]),
        "side_b: The roster has such": case("BS_BATTLE", "guard", "2 wolves", [["Name", "HP"], ["Wolf", 40]]),
        "method: Give 3d6 or crt.": case("BS_BATTLE", "2 guards", "1 ogre", None, "5e"),
        "side_a: Not all of them may have room": case("BS_BATTLE", "20 scouts", "1 ogre", None, "3d6"),
        "side_b: A LAMBDA cannot count its areas": case("BS_BATTLE", "3 orcs", "2 mages", None, "3d6"),
        "log: This LAMBDA cannot": case("BS_HIT_TABLE", "2 guards", "1 ogre", None, LOG),
    }
    noted = case("BS_HIT_TABLE", "9 wolves", "werewolf")
    *answers, table = by_ironcalc([*said.values(), noted])
    for start, answer in zip(said, answers, strict=True):
        assert answer[0][0].startswith(start)
    assert all(words in table[0][-1] for words in ("no attack that can hurt", "Pack Tactics", "Shapechanger"))


def test_it_names_the_row_or_the_argument_at_fault():
    bows = ["Town Watch", "Bows", "troops", 5, 1, None, None, None]
    another_forces, misspelt = ["Marines", *bows[1:]], ["Town Wacth", *bows[1:]]
    members = [["In unit", *D20[0][1:]], D20[1], [*D20[1][:2], "tough", *D20[1][3:]]]
    said = [
        ("contingents, row 5: Fix Count", parts_with([None] * 8, [*bows[:3], "some", *bows[4:]])),
        ("contingents, row 4: Force is not a name", parts_with(misspelt)),
        ("contingents, row 5: Force", case("MYMICS_BR", HEADERS, WATCH, [*PARTS, another_forces, misspelt])),
        (
            "log, row 3: Fix Month",
            case("MYMICS_RATE", HEADERS, WATCH, PARTS, None, [*LOG, ["Town Watch", 1015, 13, 1, 1, 1]]),
        ),
        ("members, row 2: Fix HP", case("D20_RATE", D20[0], D20[1], None, None, None, members)),
        ("choices_a: A side takes", case("WM_BATTLE", *SIDES, "hold; trap", "attack")),
        ("choices_b: A side takes", case("WM_BATTLE", *SIDES, "attack", "hold; trap")),
    ]
    for (words, _), answer in zip(said, by_ironcalc([call for _, call in said]), strict=True):
        assert words in answer[-1][-1]
