"""What Google Sheets is known to require, and what a phone's small screen needs."""

import io
import re
from zipfile import ZipFile

import openpyxl
import pytest

from xlrules.cards.formats import Printing
from xlrules.excel.workbooks.workbook import function_workbook
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook
from xlrules.sheets.cards import cards_workbook
from xlrules.sheets.conditional import tint_when
from xlrules.sheets.starters import blank_file
from xlrules.xlsx.book import Book
from xlrules.xlsx.cells import Area
from xlrules.xlsx.package import Package


def formats_that_leave_their_sheet(workbook):
    package = Package(ZipFile(io.BytesIO(workbook)))
    names = {name.lower() for name in package.defined_names}
    found = []
    for sheet, part in package.sheet_parts.items():
        for formula in package.tree(part).iterfind("{*}conditionalFormatting//{*}formula"):
            bare = re.sub(r'"[^"]*"', "", formula.text).lower()
            if "!" in bare or names & set(re.findall(r"\w+", bare)):
                found.append((sheet, formula.text))
    return found


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_conditional_formats_refer_only_to_their_own_sheet(key):
    roster = example_roster(load_system(key))
    for workbook in (
        blank_file(roster.system, ".xlsx"),
        army_workbook(roster),
        function_workbook(roster, "classic"),
        cards_workbook(roster, Printing()),
    ):
        assert formats_that_leave_their_sheet(workbook) == [], "Use conditional.HiddenCells."


@pytest.mark.parametrize("formula", ["Other!A1=1", "INDEX(far_away,1)=1"])
def test_a_format_that_leaves_its_sheet_is_caught(formula):
    book = Book()
    book.define("far_away", "Other!$A$1:$A$2")
    tint_when(book.add_sheet("Army"), formula, [Area(0, 0, 0, 0)], "red")
    assert formats_that_leave_their_sheet(book.save()) == [("Army", formula)]


def test_only_the_workings_are_hidden_and_start_says_how_to_show_them():
    workbook = army_workbook(example_roster(load_system("mymics")))
    book = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True)
    assert all((sheet.sheet_state != "visible") == sheet.title.startswith("Workings") for sheet in book)
    assert book["Workings"].sheet_state == "hidden"
    assert any("Unhide" in str(cell) for row in book["Start"].values for cell in row)
