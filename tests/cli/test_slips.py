"""What a newcomer types, and what they are told."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from tests.support import rated, results, run

FORCES = """Name,Ldr Lvl,Troop level,AC,Troops
1st Division “Duke’s Own”,9,2,5,500
3rd Division,7,1,6,400
Horde,5,1,7,900
"""
LEGION = {"name": "Legion", "leader level": 9, "troop level": 2, "ac": 5}


@pytest.fixture(autouse=True)
def forces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("forces.csv").write_text(FORCES, "utf-8")


def save_sheet(name, rows, chart_at=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if chart_at:
        book.active.add_chart(BarChart(), chart_at)
    book.save(name)


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
@pytest.mark.parametrize(
    "command",
    [
        "build v.xlsx",
        "cards v.xlsx",
        "recalc forces.csv v.xlsx",
        "table orc guard --roster v.xlsx",
        "battle orc guard --roster v.xlsx",
        "battle orc guard --crt v.xlsx",
        "build forces.csv --rules v.xlsx",
        "cards forces.csv --template v.xlsx",
    ],
)
def test_no_command_replaces_a_file_that_it_reads(command, flags):
    save_sheet("v.xlsx", [["row", "1d6"], [1, 2]])
    before = Path("v.xlsx").read_bytes()
    result = run(*command.split(), "-o", Path("v.xlsx").resolve(), *flags)
    assert (result.exit_code, Path("v.xlsx").read_bytes()) == (2, before)
    assert "is being read" in result.stderr
    assert "--overwrite" not in result.stderr
    assert ("--in-place" in result.stderr) == command.startswith(("recalc", "build v.xlsx"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "battle|200|guards|12|hill|giants",
            'straight quotes, with nothing between them: xlrules battle "200',
        ),
        ("table|“200|guards”|“12|orcs”", 'xlrules table "200 guards" "12 hill giants"'),
        ("battle|“guards”|“orcs”", "straight quotes"),
        ("battle|200 guards|vs|12 orcs", "straight quotes"),
        ("battle|200 guards vs 12 orcs", "straight quotes"),
        ("battle|Horde|Horde|--roster|log.csv|forces.csv", "as in --roster forces.csv"),
        ("battle|200 gaurds|orc", 'Did you mean "Guard"?'),
        ("table|orc|12 giants", '"Frost Giant", "Hill Giant", "Stone Giant" or "Storm Giant"?'),
        ("battle|1st Division|Horde|--roster|forces.csv", 'Did you mean "1st Division “Duke’s Own”"?'),
        ("explain|forces.csv|--force|duke", 'Did you mean "1st Division “Duke’s Own”"?'),
        (
            "battle|Horde|12 hill giants|--roster|forces.csv",
            "is a 5E monster, and cannot fight MyMiCS forces",
        ),
        ("explain|forces.csv|Horde", '--force "Horde"'),
        ("cards|forces.csv|Horde|-o|cards.pdf", '--only "Horde"'),
        ("recalc|forces.csv|--system|mymics|--set|training=6", 'Did you mean "months_trained"'),
    ],
)
def test_a_slip_gets_one_line_with_its_fix(arguments, message):
    result = run(*arguments.split("|"), *["--system", "mymics"] * ("forces.csv" in arguments))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize("name", ['1st Division "Duke\'s Own"', "1st division Duke's Own"])
def test_straight_quotes_match_curly_ones(name):
    assert run("explain", "forces.csv", "--system", "mymics", "--force", name).exit_code == 0
    assert run("battle", name, "Horde", "--roster", "forces.csv", "--system", "mymics").exit_code == 0


def test_a_set_that_finds_no_blank_says_so():
    said = run("recalc", "forces.csv", "--system", "mymics", "--set", "ac=3", "--set", "veterans=9%").stderr
    assert said == "--set ac changed nothing: it fills only blanks, and there are none.\n"


@pytest.mark.parametrize("command", ["recalc", "build"])
@pytest.mark.parametrize(
    "headings",
    [
        ["Side", "Chance", "Losses"],
        ["Item", "Size", "Speed"],
        ["Regiment", "Leader level", "Tactics", "Veterans"],
    ],
)
def test_figures_without_names_are_no_roster(command, headings):
    save_sheet("figures.xlsx", [headings, ["A", 3, 4], ["B", 5, 6]])
    result = run(command, "figures.xlsx", "-o", "out.xlsx")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "no roster" in result.stderr
    assert not Path("out.xlsx").exists()


def test_in_place_is_refused_before_anything_else():
    Path("units.json").write_text('[{"name": "Guards", "count": 5}]')
    result = run("recalc", "units.json", "--in-place", "--format", "csv")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "Cannot change units.json in place" in result.stderr


def test_help_is_a_command():
    assert run("help").stdout == run("--help").stdout
    assert "SIDE_A SIDE_B" in run("help", "battle").stdout


@pytest.mark.parametrize(
    ("spoken", "key"),
    [("war machine", "war-machine"), ("5E", "battlesystem"), ("Mail & Steel", "mail-and-steel")],
)
def test_a_system_by_its_spoken_name(spoken, key):
    run("new", spoken, "-o", "spoken.csv")
    run("new", key, "-o", "key.csv")
    assert Path("spoken.csv").read_bytes() == Path("key.csv").read_bytes()


def test_unknown_kit_is_told_once_a_line_with_how_to_add_it():
    Path("army.txt").write_text(
        "Division Name: Riders\nDivision Commander: Emir (F11, 12 Tactics, 15 Ldr)\n"
        "1st Banner: 300 riders (F1), leather, spear. 10 Sergeants (F3). Mounted on camels.\n"
    )
    said = run("recalc", "army.txt").stderr
    assert (
        said.count('"camels"')
        == said.count("your own mounts: on the Kit sheet")
        == said.count("--rules")
        == 1
    )


@pytest.mark.parametrize(
    ("anchor", "covered"),
    [
        ("E1", True),
        ("A1", True),
        ("E9", False),
        (TwoCellAnchor(_from=AnchorMarker(0, row=1), to=AnchorMarker(4, row=9)), True),
        (TwoCellAnchor(_from=AnchorMarker(0, row=1), to=AnchorMarker(1, row=9)), False),
    ],
)
def test_results_under_a_chart_are_pointed_out(anchor, covered):
    save_sheet("units.xlsx", [["Name", "Count"], ["Guards", 20]], anchor)
    assert ("Drag it aside" in run("recalc", "units.xlsx", "--in-place").stderr) == covered


def test_headings_as_dms_write_them():
    written = {"Months Training": 6, "Months w/ Leader": 3, "Weapons": "Superior", "Magic Wpns": "40%"}
    proper = dict(
        zip(
            ["months_trained", "months_with_leader", "weapon_quality", "enchanted_weapons"],
            written.values(),
            strict=True,
        )
    )
    roster = rated("mymics", [LEGION | written])
    assert (results(roster), roster.notices) == (results(rated("mymics", [LEGION | proper])), [])
    assert results(roster) != results(rated("mymics", [LEGION | proper | {"weapon_quality": ""}]))


def test_unused_figures_are_listed_once():
    own = {"Weapons": "swords", "Wagons": "30%", "Upkeep": 1200.0, "printed_br": 80, "Motto": "Onward"}
    roster = rated("mymics", [LEGION | own])
    assert (roster.problems, roster.notices) == (
        [],
        [
            'test.csv, row 1: these columns of figures are not fields, and do not count: "Wagons", "Upkeep".',
            'test.csv, row 1: these columns are not fields, and do not count: "Weapons".',
        ],
    )


def test_an_attack_without_a_name_is_a_strike():
    unit = {"name": "Levy", "ac": 12, "hp": 5, "hit dice": 1, "attack bonus": 4, "damage": "1d6"}
    assert results(rated("battlesystem", [unit]))[0]["routine"] == "Strike +4 (1d6)"


@pytest.mark.parametrize(("heroes", "offered"), [(2, False), (3, True)])
def test_a_hero_or_two_is_no_lever(heroes, offered):
    Path("parts.csv").write_text(
        f"force,name,role,count,level\nHorde,Orcs,troops,400,1\nHorde,Chiefs,heroes,{heroes},12\n"
    )
    assert ("more Chiefs" in run("explain", "forces.csv", "parts.csv", "--force", "Horde").stdout) == offered
