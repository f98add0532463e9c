"""The whole sheet. test_army.py also compares it with LibreOffice and ironcalc, on random wars in every system."""

from zipfile import ZipFile

import pytest
from openpyxl.chart.chartspace import ChartSpace
from openpyxl.chart.reader import read_chart
from openpyxl.xml.functions import fromstring

from tests.oracles import differences, edited, iron, stored
from tests.support import rated
from xlrules.sheets.army import army_workbook


def unit(name, side, troops, **more):
    return {"name": name, "side": side, "troops": troops, "leader_level": 4, "troop_level": 1, "ac": 9} | more


def row(year, month, force, **more):
    return {"year": year, "month": month, "force": force} | more


FORCES = [
    unit("Guard", "Crown", 100, pay=3),
    unit("Orcs", "Horde*", 300),
    unit("Levy", "CROWN", 200),
    unit("Strays", None, 50, pay=1),
    unit("Unfinished", "Crown", 999, ac=None),
    unit("Uncounted", "Crown", None),
]
LOG = [
    row(5, 1, "Guard", dead=10, wounded=20, back_in=1),
    row(5, 2, "Orcs", dead=100, wounded=50),
    row(5, 2, "Unfinished", dead=500),
    row(5, 3, "Levy", recruits=40),
]


def written(path, forces, log):
    path.write_bytes(army_workbook(rated("war-machine", forces, log=log)))
    return path


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return written(tmp_path_factory.mktemp("war") / "war.xlsx", FORCES, LOG)


def rows_of(sheets):
    return [filled for cells in sheets["Campaign"] if (filled := [one for one in cells[:60] if one != ""])]


def chart_of(path):
    """The labels, and each named line's values, as the chart itself stores them."""
    with ZipFile(path) as file:
        parts = [file.read(name) for name in file.namelist() if name.startswith("xl/charts/chart")]
    (part,) = (one for one in parts if b"Strength over time" in one)
    series = read_chart(ChartSpace.from_tree(fromstring(part))).series
    lines = {
        name.v: [float(point.v) for point in one.val.numRef.numCache.pt]
        for one in series
        for name in one.tx.strRef.strCache.pt
    }
    return [point.v for point in series[0].cat.strRef.strCache.pt], lines


def test_each_side_has_its_totals_and_what_is_left_out_is_named(book):
    rows = rows_of(stored(book))
    assert ["It is 5-3, the latest date on Log. Type a year and a month for another."] in rows
    assert ["Left out for a problem: Unfinished. Left out for want of a head count: Uncounted. "] in rows
    assert ["Crown", 3, 330, 0, 10, 40, 270, 240] in rows
    assert ["Horde*", 1, 150, 50, 100, 0, 150] in rows  # none of its pay is known
    assert ["No side", 1, 50, 0, 0, 0, 50, 0] in rows
    assert ["In 5-5, 50 wounded return to Orcs."] in rows
    assert differences(book, iron) == []


def test_the_chart_of_a_short_war_shows_each_month_once(book):
    labels, lines = chart_of(book)
    assert labels == ["Start", "5-1", "5-2", "5-3"]
    assert lines == {
        "Crown": [300] + [270] * 16 + [290] * 16 + [330] * 16,
        "Horde*": [300] * 17 + [150] * 32,
        "No side": [50] * 49,
    }


def test_the_chart_of_a_long_war_runs_to_today(tmp_path):
    forces = [unit("Guard", "Red Keep", 1000), unit("Orcs", "Red Hand", 7)]
    log = [row(year, month, "Guard", dead=1) for year in range(1, 21) for month in range(1, 13)]
    labels, lines = chart_of(path := written(tmp_path / "long.xlsx", forces, log))
    assert (len(labels), labels[1], labels[-1]) == (13, "2-8", "20-12")
    assert lines == {"Red Keep": list(range(1000, 759, -5))}
    assert "such as Red Hand, has no line" in str(rows_of(stored(path)))


def test_it_follows_a_typed_date_a_war_and_a_bad_row(book, tmp_path):
    names = {"today__year": [5], "today__month": [1], "today__at_war": ["yes"]}
    rows = rows_of(iron(edited(book, tmp_path / "a.xlsx", [("Log", 1, "Dead", 301)], names)))
    assert [5, 1, "yes", "It is 5-1, as typed. Later rows on Log do not count yet."] in rows
    assert ["Crown", 3, 270, 20, 10, 0, 420, 200] in rows
    (left_out,) = (cells[0] for cells in rows if str(cells[0]).startswith("Left out"))
    assert left_out.startswith("Left out for a problem: Orcs and 1 other.")
    assert left_out.endswith("Mend row 3 of Log.")


def test_with_an_empty_log_it_says_how_to_begin(tmp_path):
    rows = rows_of(stored(written(tmp_path / "a.xlsx", FORCES[:1], [])))
    assert ["To begin, type a row on Log: a year, a month, a force and what happened to it."] in rows
    assert ["Crown", 1, 100, 0, 0, 0, 300, 0] in rows
