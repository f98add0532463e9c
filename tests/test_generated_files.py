"""The generated text files are what today's code writes, and the released workbooks still work."""

import pytest

from tests.oracles import differences, iron, stored, table_on
from tools.formula_lists import formula_lines
from tools.refresh import FORMULA_LISTS, ROOT, text_files, write_workbooks
from xlrules.rosters.rating import Options
from xlrules.rosters.reading import read_roster
from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle
from xlrules.xlsx.sheet_writer import THIS_ROW

RELEASED = sorted(path for folder in ("templates", "workbooks") for path in (ROOT / folder).glob("*.xlsx"))
# The workbook of LAMBDAs has no roster. Its own tests check it.
ARMIES = [path for path in RELEASED if path.stem != "functions"]


def test_the_reference_pages_and_formula_lists_are_current(tmp_path):
    write_workbooks(tmp_path)
    fresh = text_files(tmp_path)
    kept = {*fresh, *(f"{FORMULA_LISTS}/{path.name}" for path in (ROOT / FORMULA_LISTS).iterdir())}
    stale = [
        name
        for name in kept
        if not (ROOT / name).exists() or (ROOT / name).read_text("utf-8") != fresh.get(name)
    ]
    assert stale == [], "Run: python -m tools.refresh"
    for path in RELEASED:
        assert (tmp_path / path.relative_to(ROOT)).exists(), f"Nothing rebuilds {path.name}"


@pytest.mark.parametrize("path", ARMIES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_workbook_opens_and_shows_todays_ratings(path):
    roster = read_roster([path], Options())
    system = roster.system
    assert roster.names
    assert not any(roster.problem_column(system.roster))
    rows = table_on(stored(path), system.roster.title)[: len(roster.names)]
    for result in system.main_results:
        expected = ["" if value is None else value for value in roster.results(result)]
        assert [row[result.label] for row in rows] == pytest.approx(expected)
    if not path.stem.endswith(("-classic", "-lite")):  # only Excel can call the cell functions
        assert differences(path, iron) == []


def _listed(path, headings, formula):
    book = Book()
    sheet = book.add_sheet("Steps")
    sheet.freeze(1)
    for column, heading in enumerate(headings):
        sheet.put(0, column, heading, CellStyle())
    sheet.fill(1, len(headings) - 1, [0] * 20, CellStyle(), formula.replace("#", THIS_ROW))
    path.write_bytes(book.save())
    return formula_lines(path)


def test_a_list_changes_with_a_rule_but_not_with_the_place_of_its_columns(tmp_path):
    path = tmp_path / "steps.xlsx"
    expected = ['Steps[BR] = [@Level]*2/SUM([Level])&"A2"']
    assert _listed(path, ["Level", "BR"], 'A#*2/SUM($A$2:$A$21)&"A2"') == expected
    assert _listed(path, ["Name", "Level", "BR"], 'B#*2/SUM($B$2:$B$99)&"A2"') == expected
    long = "A#+" * 200
    assert _listed(path, ["Level", "BR"], long + "2") != _listed(path, ["Level", "BR"], long + "3")
