import csv
import json

import openpyxl
import pytest

import xlrules
from tests.oracles import stored
from tests.support import run
from xlrules.errors import XlrulesError
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_files, example_roster

SIDES = ("10 guards", "12 bandits")


def record(*arguments):
    return json.loads(run("battle", *arguments, "--format", "json").stdout)


def test_json_and_csv_agree():
    odds = record("200 guards", "12 hill giants, 60 cultists")
    assert odds["a_wins"] + odds["b_wins"] + odds["draw"] == pytest.approx(1)
    assert (odds["exact"], odds["margin"], odds["b_losses"]) == (False, pytest.approx(0.0049), 1)
    assert sum(odds["rounds_chances"].values()) == pytest.approx(1)
    text = run("battle", "200 guards", "12 hill giants, 60 cultists", "--format", "csv").stdout
    (row,) = csv.DictReader(text.splitlines())
    assert float(row["a_losses"]) == odds["a_losses"]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["--frontage", 4], {"frontage": 4}),
        (["--frontage", 4, "--frontage-b", 6], {"frontage": (4, 6)}),
        (["--break-point-a", "50%", "--break-point-b", "25"], {"break_point": (0.5, 0.25)}),
        (["--volleys-b", 2, "--method", "3D6"], {"volleys": (0, 2), "method": "3d6"}),
        (["--advantage", "--disadvantage-b"], {"advantage": (1, 0)}),
    ],
)
def test_the_command_and_python_take_the_same_options(arguments, options):
    wins = record(*SIDES, *arguments)["a_wins"]
    assert wins == xlrules.battle(*SIDES, **options).a_wins != xlrules.battle(*SIDES).a_wins


@pytest.mark.filterwarnings("ignore:Blanks were filled in")
def test_python_takes_a_roster_as_a_file_or_a_frame():
    (path,) = example_files(load_system("battlesystem"))
    wins = [
        xlrules.battle("3 Dwarven Shieldwall", "5 orcs", roster=roster).a_wins
        for roster in (path, xlrules.read_roster(path))
    ]
    assert 0 < wins[0] == wins[1] < 1
    with pytest.raises(XlrulesError, match="whole number"):
        xlrules.battle(*SIDES, frontage=2.5)


def test_the_terminal_shows_odds_a_histogram_and_assumptions():
    shown = run("battle", *SIDES).stdout
    for wanted in ("54.7%", "Exact odds", "█", "Spear +3 (1d6+1 piercing)", "excess is lost"):
        assert wanted in shown
    assert "±0.5 points" in run("battle", "10 guards", "6 bandits, 6 bandits").stdout
    assert "Reconstructed CRT" in run("battle", *SIDES, "--method", "crt").stdout


def test_balance():
    assert record("guards", "7 guards", "--balance")["balanced_count"] == 7
    odds = record(*SIDES, "--vary", "bandits", "--chance", "90%")
    assert odds["b"] == f"{odds['balanced_count']} Bandit"
    assert odds["b_wins"] >= 0.9


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_every_system_fights_and_writes_a_workbook(key, tmp_path):
    system, path = load_system(key), tmp_path / "odds.xlsx"
    rosters = [part for file in example_files(system) for part in ("--roster", file)]
    names = example_roster(system).names[:2]
    odds = record(*names, *rosters, "-o", path)
    chances = [cell for row in stored(path)["Battle odds"] for cell in row]
    assert pytest.approx(odds["a_wins"]) in chances
    assert len(openpyxl.load_workbook(path).active._charts) >= 1
    assert "Assumed" in run("battle", *names, *rosters).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--frontage", 0], "Frontage must be a whole number from 1"),
        (["--break-point", "0%"], "above 0%"),
        (["--break-point-a", "half"], "--break-point-a takes a share"),
        (["--volleys-a", -1], "Volleys must be"),
        (["--seed", -1], "A seed must be"),
        (["--method", "crt", "--advantage-a"], "has no advantage"),
        (["--method", "war-machine"], "Use 5e or 3d6 or crt"),
        (["--tactic-a", "trap"], "has no tactic"),
        (["--chance", "100%"], "below 100%"),
        (["--vary", "orcs"], "neither side"),
    ],
)
def test_bad_input_is_one_line(arguments, message):
    result = run("battle", *SIDES, *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def units_in(path):
    return json.loads(run("recalc", path, "--format", "json").stdout)


def test_the_workbook_holds_both_sides_ready_to_track(tmp_path):
    path, own = tmp_path / "odds.xlsx", tmp_path / "own.csv"
    own.write_text("name,count,ac\nScouts,9,19\nTrolls,2,\n")
    sides = "20 guards, 5 Scouts with longbow", "12 guards, 2 hill giants with rock"
    run("battle", *sides, "--roster", own, "--method", "crt", "-o", path)
    assert [(one["name"], one["count"], one["ac"], one["routine"]) for one in units_in(path)] == [
        ("Guard", 20, None, "Spear +3 (1d6+1 piercing)"),
        ("Scouts with longbow", 5, 19, "2 × Longbow +4 (1d8+2 piercing)"),
        ("Guard 2", 12, None, "Spear +3 (1d6+1 piercing)"),
        ("Hill Giant with rock", 2, None, "Rock +8 (3d10+5 bludgeoning)"),
    ]
    assert openpyxl.load_workbook(path).active.title == "Battle odds"
    lines = [[cell for cell in row if cell != ""][:3] for row in stored(path)["Tracker"]]
    assert ["Guard 2", 12, "1 figure"] in lines  # only the CRT counts in figures


@pytest.mark.parametrize("key", ["mymics", "war-machine"])
def test_the_battle_sheet_starts_from_the_same_odds(key, tmp_path):
    system, path = load_system(key), tmp_path / "odds.xlsx"
    rosters = [part for file in example_files(system) for part in ("--roster", file)]
    a, b = example_roster(system).names[:2]
    options = "--modifier-a", "high ground", "--modifier-b", "mercy", "--tactic", "attack"
    odds = record(f"300 {a}", b, *rosters, *options, "-o", path)
    cells = [cell for row in stored(path)["Battle"] for cell in row]
    assert 0 < odds["a_wins"] < 1
    assert pytest.approx(odds["a_wins"]) in cells
    assert pytest.approx(odds["a_losses"]) in cells
    assert [one["name"] for one in units_in(path)] == [a, b]


def test_a_hit_table_puts_its_units_first_on_the_roster(tmp_path):
    path, own = tmp_path / "hits.xlsx", tmp_path / "own.csv"
    own.write_text("name,count\nTrolls,2\nGuards,9\n")
    run("table", "12 orcs", "200 guards", "--roster", own, "-o", path)
    assert [(one["name"], one["count"]) for one in units_in(path)] == [
        ("Orc", 12),
        ("Guards", 200),
        ("Trolls", 2),
    ]


@pytest.mark.parametrize(
    ("key", "method"), [(key, method) for key in SYSTEM_KEYS for method in load_system(key).methods]
)
def test_every_method_reports_each_unit(key, method):
    files, name = example_files(load_system(key)), example_roster(load_system(key)).names[0]
    listed = [("a", 20), ("a", 9), ("b", 30)] if method.mixed_sides else [("a", 20), ("b", 30)]
    sides = [", ".join(f"{count} {name}" for side, count in listed if side == own) for own in "ab"]
    arguments = [*sides, "--method", method.name, *(word for file in files for word in ("--roster", file))]
    odds = record(*arguments)
    assert [(unit["side"], unit["count"], unit["name"]) for unit in odds["units"]] == [
        (*one, name) for one in listed
    ]
    for side in "ab":
        own = [unit for unit in odds["units"] if unit["side"] == side]
        assert sum(unit["survivors"] for unit in own) == pytest.approx(odds[f"{side}_survivors"])
        # Except in the War Machine's pairs, the last unit is attacked last, and so falls only with its side.
        if len(own) == 1 or method.name != "war-machine":
            wiped_out = odds[f"{side}_survivors_chances"].get("0", 0)
            assert own[-1]["destroyed"] == pytest.approx(wiped_out, abs=1e-9)
    assert odds["left_out"] == []
    assert run("battle", *arguments).stdout.count(f"A: {name}") == len(listed) - 1
    if key == "d20":
        assert list(odds["first_blow"]) == [name, f"{name} 2", f"{name} 3"]


def test_python_and_the_workbook_report_each_unit(tmp_path):
    sides = "3 guards, 4 guards", "6 bandits"
    units = xlrules.battle(*sides).units
    run("battle", *sides, "-o", tmp_path / "odds.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "odds.xlsx")["Battle odds"].iter_rows(values_only=True)
    shown = [
        [cell for cell in row if cell is not None] for row in rows if {"A: Guard", "B: Bandit"} & set(row)
    ]
    assert [row[1:4] for row in shown] == [
        pytest.approx([one.count, one.survivors, one.destroyed]) for one in units
    ]


def test_a_search_for_balance_says_how_far_it_could_look(tmp_path):
    """With 30 health levels, 200 allows Magnitude 6, which is 1,250 troops. Without melee, none of them can attack."""
    roster = tmp_path / "units.csv"
    roster.write_text(
        "name,troops,drill,dexterity,melee,melee_pool,health_levels\nMeek,30,3,2,,1,30\nBold,20,3,2,2,9,1\n",
        "utf-8",
    )
    options = "--roster", roster, "--system", "mail-and-steel", "--balance"
    assert 'Not even 1,250 of "Meek" would' in run("battle", "Meek", "Bold", *options).stderr
    assert '"Meek" is past the limit' in run("battle", "Bold", "2000 Meek", *options).stderr
