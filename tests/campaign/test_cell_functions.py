"""The log and the date as arguments of cell functions."""

import csv
from datetime import datetime

import pytest

from tests.excel.calling import zeros_as_text
from tests.excel.test_workbook import calls_in
from tests.oracles import stored, table_on
from tests.support import EXAMPLES, example_rows, run
from xlrules import udfs
from xlrules.excel.cells.calling import call, example_result
from xlrules.excel.cells.ranges import as_range
from xlrules.model.functions import PythonFunction

WAR = EXAMPLES / "campaign-forces.csv", EXAMPLES / "campaign-log.csv"


def cells(path):
    rows = csv.reader(path.read_text("utf-8").splitlines())
    return [[float(cell) if cell.isdecimal() else cell or None for cell in row] for row in rows]


(HEADINGS, *FORCES), LOG = map(cells, WAR)


def strength(today, log=LOG, rows=FORCES[:1]):
    return udfs.XLRULES_RESULT("mymics", "Strength today", [HEADINGS], rows, log=log, today=today)


def test_the_worked_war_in_one_call_or_one_a_row():
    for expected in example_rows("campaign-expected.csv"):
        at, war = [row[0] for row in FORCES].index(expected["name"]), {"log": LOG, "today": expected["today"]}
        assert udfs.MYMICS_BR([HEADINGS], FORCES, **war)[at] == [int(expected["br"])]
        assert udfs.MYMICS_BR([HEADINGS], [FORCES[at]], **war) == int(expected["br"])


@pytest.mark.parametrize("today", ["1014-3", [[1014, 3]], [[1014], ["3"]]])
def test_today_is_text_or_two_cells(today):
    assert strength(today) == 560


@pytest.mark.parametrize("today", [datetime(2014, 3, 1), 41699.0])
def test_a_date_from_excel_counts_only_where_it_cannot_be_a_slip(today):
    assert strength(today, [LOG[0], *([row[0] + 1000, *row[1:]] for row in LOG[1:])]) == 560
    assert strength(today).startswith("today: Excel has turned it into a date")


@pytest.mark.parametrize("today", [1011, "soon", [[1014, None]], [[1014, 13]], [[1014, 3, 1]]])
def test_a_bad_date_is_refused(today):
    assert strength(today).startswith("today: ")


def test_a_bad_log_row_is_its_forces_answer():
    log = [["Year", "Month", "Force", "Dead"], [1, 1, "Old Guard", 801]]
    first, second, _ = strength(None, log, FORCES)
    assert ("log, row 1: More are dead" in first[0], second) == (True, [1000])


def test_some_of_the_rows_with_the_whole_log_are_told_to_pass_them_all():
    assert all("pass every row" in answer for [answer] in strength(None, rows=FORCES[:2]))


def test_lite_does_not_take_a_blank_for_wounded_who_are_back_at_once():
    function, log = udfs.XLRULES_RESULT.record, [["Year", "Month", "Force", "Wounded", "Back in"]]
    start = "mymics", "Strength today", [HEADINGS], zeros_as_text(FORCES[:1]), None, None
    assert "Lite cannot tell" in call(function, *start, [*log, [1, 1, "Old Guard", 50, 0]], from_lite=True)
    assert call(function, *start, [*log, [1, 1, "Old Guard", 50, ""]], from_lite=True) == 750


def test_sides_given_as_ranges_may_be_part_of_the_roster():
    sides = [HEADINGS, FORCES[0], FORCES[2]], [HEADINGS, FORCES[1]]
    _, a, b = udfs.MYMICS_BATTLE(*sides, log=LOG[:3], today="1014-3")
    assert ("560 Old Guard" in a[0], "400 Border Horse" in a[0], b[0]) == (True, True, "700 New Levy")


TAKING_A_ROSTER = [
    each
    for each in udfs.FUNCTIONS
    if any(one.name == "roster" for one in each.parameters[: len(each.example)])
    and isinstance(each, PythonFunction)
]


@pytest.mark.parametrize("function", TAKING_A_ROSTER, ids=lambda each: each.name)
def test_a_unit_that_the_log_destroys_cannot_be_looked_up(function):
    given = dict(zip((each.name for each in function.parameters), function.example_values, strict=False))
    headings, *rows = given["roster"]
    log = [
        ["Year", "Month", "Force", "Dead"],
        *([1, 1, row[0], row[headings.index("Troops")]] for row in rows),
    ]
    assert [each.name for each in function.parameters if each.name != "members"][-2:] == ["log", "today"]
    assert "nobody left" in getattr(udfs, function.name)(**given, log=log)
    assert as_range(getattr(udfs, function.name)(**given, log=log, today="0-1")) == example_result(function)


@pytest.mark.parametrize("functions", ["classic", "lite"])
def test_a_workbook_of_functions_passes_its_log_and_date(functions, tmp_path):
    path = tmp_path / "army.xlsx"
    assert run("build", *WAR, "--today", "1014-10", "--functions", functions, "-o", path).exit_code == 0
    expected = [one for one in example_rows("campaign-expected.csv") if one["today"] == "1014-10"]
    sheets = stored(path)
    ratings = {row["Name"]: row["BR"] for row in table_on(sheets, "Forces")}
    assert [ratings[one["name"]] for one in expected] == [int(one["br"]) for one in expected] != []
    (answer,) = (
        answer for sheet, _, text, answer in calls_in(path, sheets) if sheet == "Forces" and "_BR(" in text
    )
    assert [cell for (cell,) in answer[:3]] == list(ratings.values())[:3]


def of_two(one, other, rows):
    log = [["Year", "Month", "Force", "Dead"], [1, 1, other, 5], [1, 1, one, 7]]
    return strength(None, log, [[name, *FORCES[0][1:]] for name in rows])


@pytest.mark.parametrize(
    "names", [("Legion I", "Legion II"), ("Company A", "Company B"), ("11th Foot", "12th Foot")]
)
def test_a_force_that_differs_only_in_its_number_is_another(names):
    assert of_two(*names, names[:1]) == 793


def test_one_row_is_pointed_to_its_own_misspelling():
    assert "row 2, " in of_two("Old Gaurd", "New Levy", ["Old Guard"]).replace(":", ",")


def test_a_log_row_for_nobody_is_told_of():
    log = [*LOG, [1015, 5, "Zzz", *[None] * 9]]
    assert all('"Zzz"' in answer for (answer,) in strength(None, log, FORCES))


@pytest.mark.parametrize("names", [("Legion II", "Legion 2"), ("1st Legion", "1 Legion")])
def test_the_same_number_in_another_style_is_not_another_force(names):
    assert f'"{names[1]}"' in of_two(*names, names[:1])
