"""A DM's ranges and charts follow our tables as these grow, fold and move, or else the command stops."""

import shutil

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.workbook.defined_name import DefinedName

from tests.support import EXAMPLES
from tests.upgrade.working import last_row, letter, opened, parts, refusal, upgraded


@pytest.mark.parametrize("filled_to", [301, 311])
def test_ranges_and_formula_columns_grow_with_the_log(format_2, filled_to):
    with opened(format_2) as book:
        log, force = book["Log"], book["Forces"]["A2"].value
        for row in range(2, 312):
            for column, entry in zip("ABCF", (1000, 1, force, 0), strict=True):
                log[f"{column}{row}"] = entry
        log["O1"] = "Loot"
        for row in range(2, filled_to + 1):
            log[f"O{row}"] = f"=F{row}*3"
        book.create_sheet("Diary").append(
            ["=SUM(Log!F2:F301)", "=SUM(Log!F2:F100)", f"=SUM(Log!O2:O{filled_to})"]
        )
        book.defined_names["Dead"] = DefinedName("Dead", attr_text="Log!$F$2:$F$301")
    book = upgraded(format_2)
    end = max(cell.row for cell in book["Log"]["O"] if cell.value)
    assert end > 311 and book["Log"][f"O{end}"].value == f"=F{end}*3"
    assert list(book["Diary"].values) == [
        (f"=SUM('Log'!F2:F{end})", "=SUM(Log!F2:F100)", f"=SUM('Log'!O2:O{end})")
    ]
    assert book.defined_names["Dead"].attr_text == f"'Log'!$F$2:$F${end}"


def test_charts_plot_folded_columns_and_stay_below_longer_tables(format_1):
    with opened(format_1) as book:
        forces = book["Forces"]
        for heading in "Months on duty", "BR":
            chart = BarChart()
            chart.title = f"My {heading}"
            chart.add_data(Reference(forces, forces[f"{letter(forces, heading)}1"].column, 2, max_row=3))
            forces.add_chart(chart, f"B{last_row(forces) + 3}")
        (ours,) = book["Summary"]._charts
        ours.title = "Who is mightiest"
        ours.anchor._from.row += 20
        ours.anchor.to.row += 20
    book = upgraded(format_1)
    for title, only_visible in (b"My Months on duty", b"0"), (b"My BR", b"1"):
        (data,) = (data for name, data in parts(format_1).items() if "charts/" in name and title in data)
        assert b'plotVisOnly val="%b"' % only_visible in data
    assert [one.anchor._from.row + 1 for one in book["Forces"]._charts] == [last_row(book["Forces"]) + 3] * 2
    assert book["Summary"]._charts[0].anchor._from.row > last_row(book["Summary"])


def test_each_range_that_would_take_in_other_cells_is_refused_on_a_line_of_its_own(tmp_path):
    path = shutil.copy(EXAMPLES / "format-1/d20.xlsx", tmp_path / "army.xlsx")
    with opened(path) as book:
        end = book["Tracker"].max_row
        book.create_sheet("Diary").append(
            [f"=SUM(Tracker!C6:C{end})", f'=SUMIF(Tracker!C6:C{end},">0")', "=SUM(Summary!D:D)"]
        )
    _, *lines = refusal(path).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["  Diary, A1", "  Diary, B1"]
