"""Odds and workbooks do not depend on how long a roster is, or on what kind of file holds it."""

import json

import openpyxl
import pytest

from tests.support import run
from xlrules.games import every_system, load_system
from xlrules.games.battlesystem.rules import bestiary
from xlrules.rosters.reading import example_roster


def answer(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A live workbook holds every house rule and list, spare rows too, where a CSV holds none."""
    folder = tmp_path_factory.mktemp("live")

    def workbook(key):
        path = folder / f"{key}.xlsx"
        if not path.exists():
            assert run("build", *example_files(key), "-o", path).exit_code == 0
        return path

    return workbook


def example_files(key):
    return sorted(load_system(key).folder.glob("data/example*.csv"))


def rosters(key):
    return [word for path in example_files(key) for word in ("--roster", path)]


@pytest.mark.parametrize(
    ("method", "key"), [(method, system.key) for system in every_system() for method in system.methods]
)
def test_a_live_workbook_fights_as_its_csv_does(live, method, key):
    first, second, *_, last = example_roster(load_system(key)).names
    fights = [(f"60 {first}", f"9 {last}")]
    if method.mixed_sides:
        fights.append((f"9 {first}, 2 {second}", f"2 {last}"))
    for sides in fights:
        battle = ("battle", *sides, "--method", method.name)
        assert answer(*battle, "--roster", live(key)) == answer(*battle, *rosters(key))


@pytest.mark.parametrize("method", ["5e", "3d6", "crt"])
@pytest.mark.parametrize("command", ["battle", "table"])
def test_house_rules_that_change_nothing_leave_monsters_odds_alone(live, tmp_path, command, method):
    rules = tmp_path / "rules.toml"
    rules.write_text("hp_per_hit_die = 4.5")
    asked = (command, "20 scouts with longbow", "12 orcs", "--method", method)
    assert (
        answer(*asked, "--rules", rules) == answer(*asked, "--roster", live("battlesystem")) == answer(*asked)
    )


def test_a_roster_longer_than_the_bestiary_has_everyone_in_its_drop_down(tmp_path):
    monsters = [row["name"] for row in bestiary.table.rows]
    names = [f"Unit {number}" for number in range(len(monsters) + 510)]
    roster, output = tmp_path / "long.csv", tmp_path / "long.xlsx"
    roster.write_text("name,monster\n" + "".join(f"{name},Orc\n" for name in names))
    assert run("table", names[0], names[1], "--roster", roster, "-o", output).exit_code == 0

    rows = list(openpyxl.load_workbook(output, read_only=True, data_only=True)["Workings, everyone"].values)
    columns = ([row[at] for row in rows[1:] if len(row) > at and row[at]] for at in range(len(rows[0])))
    assert names + monsters in columns


@pytest.mark.parametrize("key", ["war-machine", "mymics"])
@pytest.mark.parametrize("asked", [["2000 Legion"], ["50 Legion"], ["Legion", "--balance"]])
def test_a_battles_workbook_has_its_odds_at_any_head_count(tmp_path, key, asked):
    """The Legion has just enough officers, so its rating would change if its row did."""
    roster, output = tmp_path / "forces.csv", tmp_path / "odds.xlsx"
    roster.write_text(
        "name,troops,officers,leader_level,officer_level,troop_level,ac\n"
        "Legion,400,10,9,5,2,5\nHorde,1900,,5,2,1,7\n"
    )
    odds = answer("battle", asked[0], "Horde", *asked[1:], "--roster", roster, "--system", key, "-o", output)
    rows = openpyxl.load_workbook(output, read_only=True, data_only=True)["Battle"].values
    line = next(row for row in rows if "Chance to win" in row)
    chances = [cell for cell in line[line.index("Chance to win") + 1 :] if cell is not None]
    assert chances[0] == pytest.approx(odds["a_wins"])
