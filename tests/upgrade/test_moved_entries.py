"""A 5E workbook from when initiatives were typed on the Tracker's standings."""

import shutil
from dataclasses import replace

import openpyxl
import pytest

from tests.support import EXAMPLES, run
from xlrules.errors import XlrulesError
from xlrules.games import load_system
from xlrules.rosters.reading import example_roster

# Its plan has 12 rows, and two rows of its Tracker are played. It also has a 33 on a line with no unit.
OLD = EXAMPLES / "format-2-early/battlesystem.xlsx"
TYPED = {"Fighter": 15, "Rogue": 20, "Wizard": 18, "Orc": 0, "Wolf": 7, "Orc (Raiders, round 4)": -1}


def test_each_initiative_comes_up_with_its_unit(tmp_path):
    path = shutil.copy(OLD, tmp_path / "army.xlsx")
    assert run("build", path, "--in-place").exit_code == 0
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    rows = list(book["Tracker"].values)
    book.close()
    standings, top = (next(at for at, row in enumerate(rows) if row[0] == one) for one in ("Unit", "Round"))
    played = [dict(zip(rows[top], row, strict=False)) for row in rows[top + 1 : top + 10]]
    assert [(row["Attacker"], row["Action"]) for row in played] == [
        *(("Archers", None), ("Rogue", None), *((name, "initiative") for name in TYPED), (None, None))
    ]
    assert [row["Amount"] + (row["Bonus"] or 0) for row in played[2:-1]] == list(TYPED.values())
    notes = [cell for row in rows[standings + 1 : top] for cell in row[rows[top].index("Attacks as") :]]
    assert [cell for cell in notes if isinstance(cell, int)] == [33]


def moved(attackers):
    roster = example_roster(load_system("battlesystem"))
    named = {"typed_tracker_initiative__initiative": [None, 12.0], "typed_tracker__attacker": attackers}
    return roster.system.moved_entries(replace(roster, named=named))


def test_an_initiative_needs_a_free_row():
    assert moved(["Orcs"] * 99)["typed_tracker__attacker"][98:] == ["Orcs", "Rogue"]
    with pytest.raises(XlrulesError, match="free rows"):
        moved(["Orcs"] * 100)
