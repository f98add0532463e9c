from itertools import takewhile
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.chart.chartspace import ChartSpace
from openpyxl.chart.reader import read_chart
from openpyxl.xml.functions import fromstring

from tests.oracles import differences, each_oracle, edited, iron, stored
from tests.support import rated, run
from tests.workbooks import LazyWorkbook
from xlrules.cards.printed_text import side_colours
from xlrules.games import load_system
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook

pytestmark = pytest.mark.usefixtures("few_spare_rows")

BLOCK = "\N{FULL BLOCK}"


def force(name, side, troops, br):
    return {"name": name, "side": side, "troops": troops, "br_override": br} | {
        "leader_level": 4,
        "troop_level": 1,
        "ac": 9,
    }


def written(rows, path):
    path.write_bytes(army_workbook(rated("war-machine", rows)))
    return path


def table(sheets, heading):
    """The filled cells of each row under a heading."""
    rows = [[cell for cell in row[:60] if cell != ""] for row in sheets["Summary"]]
    start = next(place for place, row in enumerate(rows) if row[:1] == [heading]) + 1
    return list(takewhile(bool, rows[start:]))


FORCES = [
    force("Guard", "Crown", 100, 100),
    force("Orcs", "Horde*", 300, 40),
    force("Levy", "CROWN", 200, 60),
    force("Strays", None, 50, 80),
    force("Unfinished", "Rebels", 999, 500) | {"ac": None},
]


@each_oracle
def test_each_side_has_its_totals_and_each_force_its_distance_from_the_average(oracle, tmp_path):
    sheets = oracle(written(FORCES, tmp_path / "a.xlsx"))
    assert table(sheets, "Side") == [
        ["Crown", 2, 300, 160, 80],
        ["Horde*", 1, 300, 40, 40],
        ["No side", 1, 50, 80, 80],
    ]
    assert [(row[0], *row[-2:]) for row in table(sheets, "Name")] == [
        ("Guard", 30, BLOCK * 12),
        ("Strays", 10, BLOCK * 4),
        ("Levy", -10, BLOCK * 4),
        ("Orcs", -30, BLOCK * 12),
    ]


def test_it_follows_forces_that_are_added_and_cleared(tmp_path):
    added = {"Name": "Elves", "Side": "Wood", "Troops": 70, "Leader level": 9, "Troop level": 2, "AC": 5}
    edits = [("Forces", 7, *entry) for entry in added.items()]
    edits += [("Forces", 1, heading, None) for heading in (*added, "BR override")]
    sheets = iron(edited(written(FORCES, tmp_path / "a.xlsx"), tmp_path / "b.xlsx", edits))
    assert [row[:3] for row in table(sheets, "Side")] == [
        ["Crown", 2, 300],
        ["Wood", 1, 70],
        ["No side", 1, 50],
    ]
    assert [row[0] for row in table(sheets, "Name")] == ["Guard", "Strays", "Levy", "Elves"]


@pytest.mark.parametrize(
    "sides",
    [
        ["Crown", "Horde", "Blue Hand", "Red and Gold Host", "Redcoats"],
        [f"House {number}" for number in range(10)],
    ],
)
def test_sides_have_the_colours_of_the_cards(sides, tmp_path):
    path = written([force(side, side, 10, 50) for side in sides], tmp_path / "a.xlsx")
    assert differences(path, iron) == []
    sheet = LazyWorkbook(path, data_only=True)["Summary"]
    stripes = next(one for one in sheet.conditional_formatting if str(one.sqref).startswith("A"))
    (area,) = stripes.sqref.ranges
    shown = {}
    for rule in stripes.rules:
        cell, number = rule.formula[0].replace("$", "").split("=")
        for down in range(len(sides)):
            if sheet[cell].offset(down).value == int(number):
                shown[sheet.cell(area.min_row + down, 2).value.lower()] = rule.dxf.fill.bgColor.rgb[2:]
    assert shown == side_colours(sides)


def test_sides_past_the_last_row_are_added_up_together(tmp_path):
    rows = table(
        stored(written([force(f"F{n}", f"S{n}", 10, 50) for n in range(20)], tmp_path / "a.xlsx")), "Side"
    )
    assert rows[-1][:3] == ["Others", 8, 80]


def _assert_charts_hold_their_cells(path):
    with ZipFile(path) as book:
        parts = [book.read(name) for name in book.namelist() if "/charts/chart" in name]
    charts, sheets = [read_chart(ChartSpace.from_tree(fromstring(part))) for part in parts], stored(path)
    series = [one for chart in charts for one in chart.series]
    assert len(charts) >= 2
    for source in (source for one in series for source in (one.cat.strRef or one.cat.numRef, one.val.numRef)):
        name, (column, top, _, bottom) = openpyxl.utils.range_to_tuple(source.f)
        cells = {place: row[column - 1] for place, row in enumerate(sheets[name][top - 1 : bottom])}
        is_text = hasattr(source, "strCache")
        points = (source.strCache if is_text else source.numCache).pt
        cached = {one.idx: one.v if is_text else pytest.approx(float(one.v)) for one in points}
        assert cached and cached == {place: cell for place, cell in cells.items() if cell != ""}


def test_an_armys_charts_carry_their_values(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(army_workbook(example_roster(load_system("d20"))))
    _assert_charts_hold_their_cells(tmp_path / "a.xlsx")


def test_a_battles_charts_carry_their_values(tmp_path):
    assert run("battle", "20 guards", "10 orcs", "-o", tmp_path / "a.xlsx").exit_code == 0
    _assert_charts_hold_their_cells(tmp_path / "a.xlsx")


def test_a_destroyed_force_counts_in_no_total(tmp_path):
    log = [{"year": 1, "month": 1, "force": "Levy", "dead": 200}]
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(rated("war-machine", FORCES[:3], log=log)))
    sheets = stored(path)
    assert table(sheets, "Side") == [["Crown", 1, 100, 100, 100], ["Horde*", 1, 300, 40, 40]]
    assert any("Forces rated: 2. Destroyed: 1. Under arms: 400" in row for row in sheets["Summary"])
