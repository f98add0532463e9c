import json
import re
import subprocess
import sys
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from tests.excel.calling import assert_every_function_works, call, example_calls
from tests.support import example_rows, grid
from xlrules import udfs
from xlrules.excel.cells import calling
from xlrules.excel.cells.calling import FAULT
from xlrules.excel.cells.ranges import as_range
from xlrules.games.mymics import functions as mymics
from xlrules.games.war_machine import functions as war_machine

every_function = pytest.mark.parametrize("function", udfs.FUNCTIONS, ids=lambda function: function.name)
HEADERS, HORSE, WATCH = mymics.FORCES.cells
CONTINGENTS = mymics.CONTINGENTS.cells
VBA_WORDS = """abs addressof and any array as attribute boolean byref byte byval call caller case cbool cbyte ccur cdate
cdbl cdec cint circle clng close const csng cstr currency cvar date debug decimal declare dim do doevents double each
else elseif empty end enum eqv erase event exit false fix for friend function get global gosub goto if imp implements
in input int integer is lbound len let like local lock long loop lset me mod new next not nothing null on open option
optional or paramarray preserve print private pset public put raiseevent redim rem resume return rset scale seek select
set sgn shared single spc static stop string sub tab then to true type typeof ubound unlock until variant wend while
with withevents write xor"""


def test_every_function_works_through_xlwings_converters():
    extra = [
        call(udfs.MYMICS_LEADERSHIP, [[12], [""], [{"type": "Error", "basicValue": "#REF!"}]], 14, 14),
        call(udfs.MYMICS_LEADERSHIP, [[12, 14]], 14, 14),
    ]
    script = "import asyncio, officejs, sys; print(asyncio.run(officejs.answers('xlrules.udfs', sys.stdin.read())))"
    said = subprocess.check_output(
        [sys.executable, "-c", script],
        input=json.dumps(example_calls() + extra),
        cwd=Path(__file__).parent,
        text=True,
    )
    answers = json.loads(said)
    row, (good, blank, error) = answers["results"].pop(), answers["results"].pop()
    assert_every_function_works(answers)
    assert (row, good, blank) == ([[13, 14]], [13], [""]) and error[0].startswith('level: "#REF!"')


@every_function
def test_names_and_help_suit_excel_and_vba(function):
    assert re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z]+)+", function.name)  # so never a cell's address
    for argument in function.parameters:
        assert re.fullmatch("[a-z][a-z_]*", argument.name) and argument.name not in VBA_WORDS.split()
    assert all(10 < len(each.help) <= 255 for each in (function, *function.parameters))
    assert len(function.signature) <= 255


@every_function
def test_the_example_works(function):
    for cell in (cell for row in calling.example_result(function) for cell in row if isinstance(cell, str)):
        assert not cell.startswith((FAULT, *(f"{each.name}:" for each in function.parameters)))


@every_function
def test_a_bad_argument_gives_one_line_that_names_it(function):
    values = function.example_values + [None] * (len(function.parameters) - len(function.example))
    for place, argument in enumerate(function.parameters):
        for bad in ("wibble", "#REF!", -1e9, datetime(2024, 1, 8)):
            if argument.name == "today" and isinstance(bad, datetime):
                continue
            answer = getattr(udfs, function.name)(*values[:place], bad, *values[place + 1 :])
            assert isinstance(answer, str) and len(answer) <= 255 and "\n" not in answer, (
                argument.name,
                bad,
                answer,
            )
            assert answer.startswith(argument.name) or argument.name == "headers", (
                argument.name,
                bad,
                answer,
            )


@every_function
def test_odd_arguments_never_give_a_fault_or_nan(function):
    values = function.example_values + [None] * (len(function.parameters) - len(function.example))
    for place in range(len(values)):
        for odd in (None, 0, True, 0.5, [[1, None], ["x", 2]], [[None], [None]]):
            answer = as_range(getattr(udfs, function.name)(*values[:place], odd, *values[place + 1 :]))
            assert FAULT not in str(answer) and len(set(map(len, answer))) == 1, (place, odd, answer)
            assert answer != [[""]], (place, odd)


def test_the_published_examples():
    expected = {row["name"]: int(row["br"]) for row in example_rows("mymics-expected.csv")}
    for name, parts in (("mymics-units.csv", None), ("mymics-divisions.csv", "mymics-contingents.csv")):
        headers, *rows = grid(example_rows(name)).rows
        contingents = parts and grid(example_rows(parts)).rows
        assert udfs.MYMICS_BR(headers, rows, contingents) == [[expected[row[0]]] for row in rows]


@pytest.mark.parametrize(
    ("name", "arguments", "answer"),
    [
        ("MYMICS_LEADERSHIP", (9, 12, 12), 11),
        (
            "MYMICS_BR",
            (
                ["Name", "Leader level", "Troop level", "AC", "Cavalry", "BR override"],
                ["Horse", 12, 2, 5, 0.5, None],
            ),
            24,
        ),
        ("MYMICS_LEADERSHIP", (12, 14, 14, True), 10),
        ("MYMICS_LEADERSHIP", (" 12 ", Decimal(14), 14, None, [["Level divisor", 1]]), 19),
        ("MYMICS_EXPERIENCE", (5.76, 1, "15%"), 20),
        ("MYMICS_EXPERIENCE", (5, 1, 0, 401, 10), 2),
        ("MYMICS_TRAINING", (6, 6, 12, 12, 0.3), 12),
        ("MYMICS_EQUIPMENT", ("good", 3, "yes", 0.1), 28),
        ("MYMICS_SPECIAL", (0.95, 0.01, 0.1), 21),
        ("MYMICS_APPLY_BONUS", (100, 1.5, 0.1), 210),
        ("BS_RATIO", ([[4, 5, 8, 9]],), [[10, 5, 5, 2]]),
        ("BS_CRT_ROW", (10, 0, 5, 7), 22),
        ("BS_CRT_DAMAGE", (17, "2d8"), 10),
        ("BS_CRT_DAMAGE", (9, "1d6", [["row", "1d6"], [9, 7], [10, 4]]), 7),
        ("BS_HIT_SHARE", ([[16], [18]], 3, [[3, 13, 18]]), [[0, 0.5, 1], [0, 0.3, 0.8]]),
        ("BS_KILL_CHANCE", ("1 guard", "1 rat", [[0, 1, 2]]), [[1, 0.7, 0]]),
        ("BS_MONSTER", ([["wolves"], ["Hill Giants"]], [["AC", "Hit points"]]), [[13, 11], [13, 105]]),
        ("WM_QUICK_BR", (9, 5, 12, True, True, False, True), 106),
        ("WM_CLASS", ([[20, 21, 126]],), [["Untrained", "Poor", "Elite"]]),
        ("WM_NUMBERS", ([[100, 150, 151]], 100), [[0, 15, 30]]),
        ("WM_MODIFIER", ("bridge",), 50),
        ("WM_TACTIC", ([["attack", "hold"]], "withdraw"), [[10, "no battle"]]),
        ("WM_ODDS", (124, 100), pytest.approx(0.7128, abs=5e-5)),
        ("WM_CASUALTIES", (100, 170, 101), 61),
        ("WM_CASUALTIES", (100, 170, 100, "attack", "attack", "yes"), 35),
        ("WM_CASUALTIES", (100, 100, 100), "total: It is a tie, so roll again."),
        ("WM_AFTERMATH", (170, 100), "advances 1; fatigue: moderate"),
        ("D20_UNIT_HP", (2000, 15, 10, 500), 40),
        ("D20_DAMAGE_BONUS", (249,), 4),
        ("D20_DAMAGE", (11, 14, 16, "yes", 1), 3),
        ("D20_TROOPS_LEFT", (200, 33, [[10, -4]]), [[61, 0]]),
        ("D20_MORALE", (30, 2), 3),
        ("D20_WITHDRAW_CHANCE", (4, 13, 6), 0.3),
        ("D20_SPELL_DAMAGE", (104, [[50, 500]]), [[20, 2]]),
        ("D20_CONCENTRATION_DC", (6,), 20),
        ("MNS_MAGNITUDE", ([[1, 500, 2000]],), [[0, 5, 7]]),
        ("MNS_EDGE", (1, 7), -3),
        ("MNS_ROUT_DICE", (2, 1, 7), 1),
        ("MNS_SURVIVE_CHANCE", (2, 1), 0.64),
    ],
)
def test_known_values(name, arguments, answer):
    assert getattr(udfs, name)(*arguments) == answer


def test_only_the_bad_row_has_a_problem_and_rows_keep_their_places():
    rows = [HORSE, [None] * len(HORSE), [*HORSE[:-1], 25], WATCH]
    good, empty, bad, last = (cell for (cell,) in udfs.MYMICS_BR(HEADERS, rows, CONTINGENTS))
    assert (good, empty, last) == (58, "", 36) and bad.startswith("Cavalry") and "25%" in bad
    headings, *table = udfs.MYMICS_RATE(HEADERS, rows, CONTINGENTS)
    assert [row[headings.index("BR")] for row in table] == [58, "", "", 36]
    assert [row[-1] for row in table] == ["", "", bad, ""]


def test_a_bad_contingent_is_named_by_its_force():
    contingents = [*CONTINGENTS, ["Town Watch", "Oddments", "troops", 5, 1, "tinfoil", None, None]]
    (good,), (bad,) = udfs.MYMICS_BR(HEADERS, [HORSE, WATCH], contingents)
    assert good == 58 and bad.startswith("contingents, row 4") and "tinfoil" in bad


def test_a_misspelt_heading_is_not_a_silent_zero():
    assert 'Did you mean "Tactics"' in udfs.MYMICS_BR(
        [each.replace("Tactics", "Tactcs") for each in HEADERS], HORSE
    )


def test_no_string_is_too_long_for_excel():
    slips = ["Horse", "twelve or so", "fourteen-ish", "lots", "five or six", "second", 6, "plate", "half"]
    (good,), (bad,) = udfs.MYMICS_BR(HEADERS, [HORSE, slips])
    assert good == 58 and len(bad) == 255 and bad.startswith("Leader level") and bad.endswith("…")
    assert udfs.MYMICS_RATE(HEADERS, [HORSE, slips])[2][-1] == bad == udfs.MYMICS_BR(HEADERS, slips)
    assert len(udfs.MYMICS_EXPLAIN(HEADERS, slips)) == 255
    units = [["Name", "Monster"], ["🐉" * 150, "guard"]]
    assert len(udfs.BS_BATTLE(units, "1 rat")[1][0].encode("utf-16-le")) // 2 in (254, 255)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"headers": [each.replace("Tactics", "#REF!") for each in HEADERS]}, "A heading is #REF!"),
        ({"rules": [["Cavalry rat e5", 0.01]]}, "not among the house rules"),
        ({"rules": [["Cavalry rate", "#N/A"]]}, "#N/A"),
        ({"rules": [["Cavalry rate", 0.01], [None, 300]]}, "no rule's name"),
        ({"rules": [["Cavalry rate", 0.01], ["Cavalry rate", 0.03]]}, "given twice"),
        ({"rules": [["row", "1d8"], [9, 7]]}, "has no CRT"),
        ({"contingents": "#REF!"}, "must be headings"),
        ({"contingents": CONTINGENTS[1:]}, "must be headings"),
        (
            {
                "contingents": [
                    [each.replace("Missile", "Missle") for each in CONTINGENTS[0]],
                    *CONTINGENTS[1:],
                ]
            },
            "Missle",
        ),
        ({"contingents": [[*CONTINGENTS[0][:-1], "#REF!"], *CONTINGENTS[1:]]}, "A heading is #REF!"),
        ({"contingents": [*CONTINGENTS, ["#REF!", *CONTINGENTS[1][1:]]]}, "#REF!"),
        ({"contingents": [CONTINGENTS[0], [None, *CONTINGENTS[1][1:]], *CONTINGENTS[2:]]}, "row 1"),
    ],
)
def test_a_rating_in_doubt_is_a_message(arguments, cause):
    given = {"headers": HEADERS, "rows": [WATCH], "contingents": CONTINGENTS} | arguments
    assert cause in udfs.MYMICS_BR(**given)
    roster = [given.pop("headers"), HORSE, *given.pop("rows")]
    assert isinstance(udfs.MYMICS_BATTLE("Town Watch", "Border Horse", roster, **given), str)


def test_ranges_of_different_sizes_are_refused():
    assert udfs.WM_ODDS([[1], [2], [3]], [[1], [2]]).startswith("br_b: This range is 2 by 1")


def test_a_unit_may_be_text_or_a_range():
    table = udfs.BS_HIT_TABLE("12 hill giants", "200 guards")
    assert table == udfs.BS_HIT_TABLE([["Name", "Count"], ["Hill Giant", 12]], "200 guards")
    assert table[0] == ["Roll", "Chance", "Hit share", "Damage", "Kills"] and table[8][2:] == [0.7, 302, 27]


def test_the_crt_says_that_it_is_a_reconstruction():
    assert "Reconstructed" in udfs.BS_CRT_ODDS("200 guards", "60 orcs")[0][-1]
    assert udfs.BS_CRT_ODDS("200 guards", "60 orcs", [["row", "1d8"], [9, 7]])[0][-1] == "Your own CRT"


def test_battle_choices_count():
    """BR 79 with two classes (10) and high ground (20), against 64 with greater numbers (15)."""
    _, first, second = udfs.WM_BATTLE("Ducal Guard", "Wolf Riders", war_machine.FORCES.cells, "high ground")
    assert first[1] == pytest.approx(udfs.WM_ODDS(109, 79)) == 1 - second[1]


def test_importing_the_functions_needs_only_numpy_and_xlwings():
    barred = "sys.modules.update(dict.fromkeys('pandas openpyxl lxml rich click typst'.split()))"
    subprocess.run([sys.executable, "-c", f"import sys; {barred}; import xlrules.udfs"], check=True)


def test_rout_dice_count_those_that_close_order_adds():
    assert [udfs.MNS_ROUT_DICE(3, 4, 5, None, hesitation) for hesitation in (None, -2, 2)] == [2, 4, 2]
