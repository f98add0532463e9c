"""A plan through the command, the API and the cell functions."""

import csv
import json

import openpyxl
import pytest

import xlrules
from tests.oracles import stored
from tests.support import run
from xlrules import udfs
from xlrules.games import load_system
from xlrules.odds import work
from xlrules.rosters.reading import example_files

UNITS = "Name,Count,Monster\nWatch,30,Guard\nCaptain,1,Knight\n"
PLAN = "Side,Unit,Count,Cover,Frontage,Morale\nTown,Watch,,half,,\nTown,Captain,,,,\nHorde,orcs,36,,8,yes\n"


def cells(text):
    return list(csv.reader(text.splitlines()))


def odds(*arguments):
    done = run("battle", *arguments, "--format", "json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plans")
    (folder / "units.csv").write_text(UNITS)
    (folder / "fight.csv").write_text(PLAN)
    book = openpyxl.Workbook()
    book.active.append(["The diary of the war"])
    for title, text in (("Plan", PLAN), ("My army", UNITS)):
        sheet = book.create_sheet(title)
        for row in [["Night of the orcs"], *cells(text)]:
            sheet.append(row)
    book.save(folder / "own.xlsx")
    return folder


@pytest.fixture(scope="module")
def expected(folder):
    return odds("--plan", folder / "fight.csv", "--roster", folder / "units.csv", "-o", folder / "live.xlsx")


@pytest.mark.parametrize("file", ["own.xlsx", "live.xlsx"])
def test_a_workbook_gives_the_odds_that_a_csv_does(folder, expected, file):
    assert odds("--plan", folder / file) == expected


def test_a_plan_file_replaces_the_plan_in_the_rosters_workbook(folder, expected):
    (folder / "duel.csv").write_text("Side,Unit\nUs,Captain\nThem,Ogre\n")
    ours = odds("--plan", folder / "duel.csv", "--roster", folder / "live.xlsx")
    assert ours["a_wins"] == pytest.approx(odds("knight", "ogre")["a_wins"])


def test_a_roster_typed_without_its_option_gets_a_hint(folder):
    done = run("battle", folder / "units.csv", "--plan", folder / "fight.csv")
    assert done.exit_code == 2
    assert "A plan's roster goes after --roster" in done.stderr


def test_the_api_and_a_cell_give_them_too(folder, expected):
    assert xlrules.battle(plan=folder / "fight.csv", roster=folder / "units.csv").a_wins == expected["a_wins"]
    table = udfs.BS_BATTLE([*cells(PLAN), [None] * 6], None, cells(UNITS))
    assert table[1][:2] == ["Town", pytest.approx(expected["a_wins"])]
    assert [row[0] for row in table[4:]] == ["Watch", "Captain", "Orc"]
    assert table[5][3] == pytest.approx(expected["units"][1]["destroyed"])


@pytest.mark.parametrize(("key", "function"), [("d20", udfs.D20_BATTLE), ("mail-and-steel", udfs.MNS_BATTLE)])
def test_other_games_take_a_plan_in_a_cell(key, function):
    roster = cells(example_files(load_system(key))[0].read_text())
    a, b = roster[1][0], roster[-1][0]
    planned = function([["Side", "Unit"], ["Us", a], ["Them", b]], None, roster)
    assert planned[1][1] == pytest.approx(function(a, b, roster)[1][1])


def test_a_verdict_that_rests_on_frontage_shows_both(folder, expected):
    (guess,) = [one for one in expected["guesses"] if one["condition"] == "everyone could attack at once"]
    lifted = odds("--plan", folder / "own.xlsx", "--frontage", "all")
    assert guess["a_wins"] == pytest.approx(lifted["a_wins"], abs=0.03)
    assert all(abs(one["a_wins"] - expected["a_wins"]) > 0.1 for one in expected["guesses"])
    assert "rests on a guess" in expected["warnings"][0]


def test_guesses_that_had_fewer_trials_give_their_margin(folder, monkeypatch):
    monkeypatch.setattr(work, "_BUDGET", 1e8)
    ours = odds("--plan", folder / "fight.csv", "--roster", folder / "units.csv")
    assert ours["guesses"]
    assert any("each of their chances is within ±" in one for one in ours["assumptions"])


def test_a_foregone_verdict_rests_on_no_guess(folder):
    (folder / "rout.csv").write_text("Side,Unit,Count\nUs,ogres,20\nThem,kobolds,5\nThem,rats,5\n")
    ours = odds("--plan", folder / "rout.csv")
    assert ours["guesses"] == ours["warnings"] == []


def test_the_odds_sheet_follows_the_fight_to_its_end(folder, expected):
    rows = stored(folder / "live.xlsx")["Battle odds"]
    top = next(at for at, row in enumerate(rows) if row[:3] == ["Round", "Town", "Horde"])
    course = [row[:4] for row in rows[top + 1 :]]
    last = next(row for row in course if row[3] >= 0.99)
    assert course[0] == [0, 1, 1, 0]
    assert last[1] == pytest.approx(1 - expected["a_losses"], abs=0.01)


def test_balancing_varies_a_row_of_the_plan(folder):
    ours = odds(
        "--plan", folder / "own.xlsx", "--vary", "orcs", "--method", "3d6", "-o", folder / "even.xlsx"
    )
    assert ours["balanced_unit"] == "Orc"
    assert ours["a_wins"] <= ours["b_wins"] < 0.6
    assert stored(folder / "even.xlsx")["Plan"][3][2] == ours["balanced_count"]


def test_balancing_a_plan_varies_the_first_sides_largest_unit(tmp_path):
    (tmp_path / "plan.csv").write_text("Side,Unit,Count\nUs,knight,1\nUs,guards,5\nThem,orcs,9")
    assert odds("--plan", tmp_path / "plan.csv", "--balance", "--method", "3d6")["balanced_unit"] == "Guard"


@pytest.mark.parametrize(
    ("rows", "varied"),
    [
        ("Us,Captain\nThem,kobolds", "Kobold"),
        ("Us,Captain\nUs,wolf\nThem,Watch", "Wolf"),
        ("Us,Captain\nThem,Captain", None),
    ],
)
def test_balancing_a_plan_never_multiplies_a_lone_character(folder, tmp_path, rows, varied):
    (plan := tmp_path / "plan.csv").write_text(f"Side,Unit\n{rows}")
    options = "--plan", plan, "--roster", folder / "units.csv", "--balance", "--method", "3d6"
    if varied:
        assert odds(*options)["balanced_unit"] == varied
    else:
        assert "--vary" in run("battle", *options).stderr


def test_each_fault_of_a_plan_has_a_line(tmp_path):
    (tmp_path / "plan.csv").write_text("Side,Unit,Rank\nUs,guard,middle\nThem,orcc,")
    first, second = run("battle", "--plan", tmp_path / "plan.csv").stderr.splitlines()
    assert ("Rank" in first, "orcc" in second) == (True, True)


def test_typed_sides_can_spread_their_attacks(folder):
    sides = "30 guards", "10 orcs, 10 hobgoblins"
    ours = odds(*sides, "--targets", "spread", "-o", folder / "typed.xlsx")
    assert ours["units"][1]["survivors"] > odds(*sides)["units"][1]["survivors"] + 1
    planned = [row[:2] for row in stored(folder / "typed.xlsx")["Plan"][1:4]]
    assert planned == [["Side A", "Guard"], ["Side B", "Orc"], ["Side B", "Hobgoblin"]]


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ("Side,Unit\nUs,guard\nThem,orcc", [], 'B3: "orcc" is not in the bestiary. Did you mean'),
        ("Side,Unit\nUs,guard\nThem,Watch", [], "give a roster"),
        ("Side,Unit,Frontag\nUs,guard,3\nThem,orc,", [], "Frontage"),
        ("Side,Unit", [], "no rows"),
        ("Name,Count\nGuard,3", [], "has no plan"),
        ("Side,Unit\nUs,guard\nThem,orc", ["guard", "orc"], "either two sides or a plan"),
        ("Side,Unit\nUs,guard\nThem,orc", ["--targets", "listed"], "means nothing"),
        ("Side,Unit\nUs,guard\nThem,orc", ["--system", "war-machine"], "no rules for a battle plan"),
    ],
)
def test_a_bad_plan_is_refused(tmp_path, text, options, says):
    (tmp_path / "plan.csv").write_text(text)
    done = run("battle", "--plan", tmp_path / "plan.csv", *options)
    assert (done.exit_code, done.stdout) == (2, "")
    assert says in done.stderr
