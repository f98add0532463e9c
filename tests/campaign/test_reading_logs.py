"""Logs as DMs keep them."""

import json

import openpyxl
import pytest

from tests.support import run

UNITS = "Name,Count,Monster\nFoot,200,guard\nOrcs,300,orc\n"
HEADINGS = "Year,Month,Force,Dead,Note\n"
FOOT, ORCS = "1014,3,Foot,20,\n", "1014,4,Orcs,50,\n"
DEAD = {"Foot": 20, "Orcs": 50}
TABLE = "| Year | Month | Force | Dead |\n|---|---|---|---|\n"


@pytest.fixture(autouse=True)
def units(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "units.csv").write_text(UNITS)


def strengths(*logs):
    rows = json.loads(run("recalc", "units.csv", *logs, "--format", "json").stdout)
    return [row["strength_today"] for row in rows]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("war.csv", f"The war\n\n{HEADINGS}{FOOT}\n{ORCS},,Total,70,\n\nNote: the orcs ran.\n"),
        ("war.csv", f"{HEADINGS}Spring campaign\n{FOOT}1014,4,,,The king dies\n1014\n{ORCS}"),
        ("war.md", f"# Spring\n\n{TABLE}|1014|3|**Foot**|20|\n\n# Summer\n\n{TABLE}|1014|4|Orcs|50|\n"),
        (
            "war.json",
            json.dumps([{"year": 1, "month": 1, "unit": name, "dead": dead} for name, dead in DEAD.items()]),
        ),
    ],
)
def test_titles_notes_totals_and_gaps_are_passed_over(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert strengths(name) == [180, 250]


def test_a_workbook_that_has_only_a_log_may_call_it_anything():
    book = openpyxl.Workbook()
    book.active.append(["Remember the bridge"])
    sheet = book.create_sheet("War")
    sheet.append(["Year", "Month", "Force", "Dead"])
    sheet.append([1014, 3, "Foot", 20])
    book.save("war.xlsx")
    assert strengths("war.xlsx") == [180, 300]


@pytest.mark.parametrize(
    "text",
    [
        "Year,Month,Force,Dead\n1014,Spring,Foot,20\n",
        "Date,Force,Dead\n1014-3,Foot,20\n",
        "Year,Month,Force,Casualties\n1014,3,Foot,20\n",
        "Year,Month,Force,Dead,Reinforcements\n1014,3,Foot,5,20\n",
    ],
)
def test_a_force_whose_row_cannot_be_counted_has_no_rating(text, tmp_path):
    (tmp_path / "war.csv").write_text(text)
    assert strengths("war.csv") == [None, 300]


def test_no_command_counts_a_log_twice_through_its_backup(tmp_path):
    files = ["units.csv", "war.backup.csv", "war.csv", "./war.csv"]
    for name in files[1:3]:
        (tmp_path / name).write_text(HEADINGS + FOOT)
    assert "200 on the roster − 20 dead" in run("explain", *files).stdout
    rosters = [word for name in files for word in ("--roster", name)]
    assert "180 Foot" in run("table", "Foot", "Orcs", *rosters).stdout
    assert "180 → 179" in run("log", *files, "Foot", "--dead", 1).stdout
