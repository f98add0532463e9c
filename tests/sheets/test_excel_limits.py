"""The known causes of Excel's offer to repair a file, which no other program here would notice."""

import io
import re
import zipfile

import openpyxl
import pytest
from lxml import etree

from tests.support import run
from tests.workbooks import LazyWorkbook
from xlrules.engine.dependencies import columns_behind
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook
from xlrules.xlsx.columns import ListColumn
from xlrules.xlsx.plain import write_lists

EXCEL_2016 = """IF AND OR NOT IFERROR ISLOGICAL ISNUMBER ISERROR ISBLANK ISREF NA N INDEX MATCH ROW ROWS COLUMNS
SUM SUMIFS COUNTA SUMPRODUCT COUNTIFS MIN MAX SMALL ABS MOD INT ROUND LOG POWER
CHOOSE EXACT FIND LEFT RIGHT MID LEN LOWER TRIM SUBSTITUTE REPT CHAR UPPER VALUE FIXED"""


def _depth(formula):
    depth = deepest = 0
    for character in formula:
        depth += (character == "(") - (character == ")")
        deepest = max(deepest, depth)
    return deepest


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_workbook_keeps_within_excels_limits(key):
    data = io.BytesIO(army_workbook(example_roster(load_system(key))))
    formulas = set()
    with zipfile.ZipFile(data) as parts:
        for name in [
            name for name in parts.namelist() if "worksheets/sheet" in name and name.endswith(".xml")
        ]:
            for formula in etree.fromstring(parts.read(name)).iterfind(".//{*}c/{*}f"):
                assert formula.getnext() is not None, (
                    f"{name} {formula.getparent().get('r')} has no stored value"
                )
                formulas.add(re.sub(r"\d", "0", formula.text or ""))
    for formula in formulas:
        bare = re.sub(r'"(?:[^"]|"")*"', "", formula)
        assert len(formula) <= 8192
        assert _depth(bare) <= 64
        assert all(len(text.replace('""', '"')) <= 255 for text in re.findall(r'"((?:[^"]|"")*)"', formula))
        assert set(re.findall(r"([A-Z][A-Z0.]*)\(", bare)) <= set(EXCEL_2016.split())

    book = openpyxl.load_workbook(data)
    assert len({name.lower() for name in book.defined_names}) == len(book.defined_names)
    for name in book.defined_names:
        assert re.fullmatch(r"[a-z]+_\w{1,240}", name)
    for sheet in book:
        assert re.fullmatch(r"[^\[\]:*?/\\]{1,31}", sheet.title)
        merged = [cell for area in sheet.merged_cells.ranges for cell in area.cells]
        assert len(merged) == len(set(merged))
        for prompt in sheet.data_validations.dataValidation:
            assert 0 < len(prompt.prompt) <= 255
            assert len(prompt.promptTitle) <= 32
    roster = book[load_system(key).roster.title]
    hinted = [cell for cell in roster[1] if str(cell.value).endswith(("»", "Strength today"))]
    assert len(roster.data_validations.dataValidation) == len(load_system(key).roster.fields) + len(hinted)
    assert roster.freeze_panes


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_house_rules_never_wait_on_the_cell_that_reports_them(key):
    """That would be a circular reference, which only Excel reports when the branch is not taken."""
    system = load_system(key)
    system.pages()
    behind = columns_behind(table.problem for table in system.rule_tables)
    assert {column.table for column in behind if column is column.table.unread} == set(system.rule_tables)


def test_each_filter_has_its_hidden_name():
    file = io.BytesIO()
    write_lists(
        file,
        [
            ("Army", [ListColumn("Name", ["a", "b"])]),
            ("Bob's & co", [ListColumn("A", []), ListColumn("B", [])]),
        ],
    )
    with zipfile.ZipFile(file) as parts:
        workbook = etree.fromstring(parts.read("xl/workbook.xml"))
    names = workbook.iterfind(".//{*}definedName[@name='_xlnm._FilterDatabase']")
    assert {name.get("localSheetId"): name.text for name in names} == {
        "0": "'Army'!$A$1:$A$3",
        "1": "'Bob''s & co'!$A$1:$B$1",
    }


def test_start_links_to_each_sheet_that_it_lists():
    book = LazyWorkbook(io.BytesIO(army_workbook(example_roster(load_system("war-machine")))))
    links = {cell.value: cell.hyperlink.location for cell in book["Start"]["A"] if cell.hyperlink}
    assert links == {name: f"'{name}'!A1" for name in book.sheetnames[1:] if "Workings" not in name}


def test_a_bar_below_zero_keeps_its_colour(tmp_path):
    run("battle", "20 guards", "10 orcs", "-o", tmp_path / "battle.xlsx")
    with zipfile.ZipFile(tmp_path / "battle.xlsx") as parts:
        charts = [etree.fromstring(parts.read(name)) for name in parts.namelist() if "/charts/chart" in name]
    bars, *_ = (series for chart in charts for series in chart.iterfind(".//{*}barChart/{*}ser"))
    assert bars.find("{*}invertIfNegative").get("val") == "0"
