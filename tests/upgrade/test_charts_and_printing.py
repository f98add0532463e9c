"""An upgrade keeps what a DM did to our charts and print settings, and renews those that were left alone."""

import shutil

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.worksheet.pagebreak import Break

from tests.oracles import saved_by_libreoffice, stored
from tests.support import EXAMPLES
from tests.upgrade.working import holding, last_row, letter, opened, parts, save_parts, upgraded
from tests.workbooks import LazyWorkbook


def corners(chart):
    start, end = chart.anchor._from, chart.anchor.to
    return start.row, start.col, end.row, end.col


def title(chart):
    return chart.title.tx.rich.p[0].r[0].t


def settings(book):
    return {
        sheet.title: (
            sheet.print_area,
            sheet.print_titles,
            [one.id for one in sheet.row_breaks.brk],
            # The stored workbooks of format 1 have an emptied Cards sheet, with no margins of ours.
            None if sheet.title == "Cards" else round(sheet.page_margins.left, 2),
            sheet.page_setup.orientation,
            [(title(one), corners(one)) for one in sheet._charts],
        )
        for sheet in book.sheet_settings()
        if sheet.sheet_state == "visible"
    }


def warned(sheet):
    """The rows whose use sets off the warning that they will not print."""
    formulas = (text for one in sheet.conditional_formatting for rule in one.rules for text in rule.formula)
    return [text[len("COUNTIF(") : text.index(",")] for text in formulas if '"?*")+COUNT(' in text]


def change_chart(path, old, new):
    """Changes the Summary's chart, which is the one that is not the Campaign's lines."""
    changed = parts(path)
    charts = (name for name in changed if name.startswith("xl/charts/chart"))
    (part,) = (name for name in charts if b"lineChart" not in changed[name])
    assert old in changed[part]
    save_parts(path, changed | {part: changed[part].replace(old, new)})


@pytest.mark.parametrize("name", ["format-1/d20.xlsx", "format-1/mymics.xlsx", "format-2-early/mymics.xlsx"])
def test_saving_in_libreoffice_is_not_a_change(name, tmp_path):
    saved = saved_by_libreoffice(path := shutil.copy(EXAMPLES / name, tmp_path / "army.xlsx"))
    book = upgraded(path)
    assert settings(upgraded(saved)) == settings(book)
    assert [title(one) for one in book["Summary"]._charts] == ["Troops by side"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<a:t>Troops by side", b"<a:t>The balance of power"),
        (b"8C2F2B", b"00FF00"),
        (b'holeSize val="55"', b'holeSize val="20"'),
    ],
)
def test_our_chart_keeps_its_new_look(format_2, old, new):
    change_chart(format_2, old, new)
    for _ in range(2):
        (chart,) = upgraded(format_2)["Summary"]._charts
        assert any(new in data for name, data in parts(format_2).items() if "charts/" in name)
    assert sum(float(one.v) for one in chart.series[0].val.numRef.numCache.pt) > 0


def test_our_chart_keeps_its_new_place_and_size(early_format_2):
    with opened(early_format_2) as book:
        (chart,) = book["Summary"]._charts
        start, end = chart.anchor._from, chart.anchor.to
        start.row, start.col, end.row, end.col = 2, 70, 11, 78
    for _ in range(2):
        assert list(map(corners, upgraded(early_format_2)["Summary"]._charts)) == [(2, 70, 11, 78)]


def test_a_changed_chart_that_this_release_lacks_stays_beside_ours(format_1):
    change_chart(format_1, b"8C2F2B", b"00FF00")
    old, ring = upgraded(format_1)["Summary"]._charts
    assert (title(ring), old.series[0].spPr.solidFill.srgbClr) == ("Troops by side", "00FF00")
    # Its five wide columns have become many narrow ones.
    assert corners(old)[3] - corners(old)[1] > 25
    assert len(old.series[0].val.numRef.f) > 0


def test_their_chart_holds_the_new_values(format_2):
    with opened(format_2) as book:
        forces, chart = book["Forces"], BarChart()
        column = forces[f"{letter(forces, 'BR')}1"].column
        chart.add_data(Reference(forces, column, 2, max_row=3))
        book.create_sheet("Diary").add_chart(chart)
        forces[f"{letter(forces, 'BR')}2"] = 123
    changed = parts(format_2)
    stale = b'</f><numCache><ptCount val="2"/><pt idx="0"><v>1</v></pt></numCache></numRef>'
    (part,) = (name for name, data in changed.items() if "charts/" in name and b"barChart" in data)
    save_parts(format_2, changed | {part: changed[part].replace(b"</f></numRef>", stale)})
    (chart,) = upgraded(format_2)["Diary"]._charts
    second = stored(format_2)["Forces"][2][column - 1]
    assert [float(one.v) for one in chart.series[0].val.numRef.numCache.pt] == [123, second]


def test_their_print_settings_stay(army):
    with opened(army) as book:
        forces, tables = book["Forces"], book["Battle tables"]
        forces.print_area, forces.print_title_rows = "A1:D5", "1:2"
        forces.row_breaks.append(Break(3))
        forces.col_breaks.append(Break(2))
        forces.page_margins.left, forces.page_setup.paperSize = 1.5, 8
        tables.print_area = "A1:C12"
    for _ in range(2):
        book = upgraded(army)
        forces = book["Forces"]
        assert (forces.print_area, forces.print_title_rows) == ("'Forces'!$A$1:$D$5", "$1:$2")
        assert [[one.id for one in each.brk] for each in (forces.row_breaks, forces.col_breaks)] == [[3], [2]]
        assert (forces.page_margins.left, forces.page_setup.paperSize) == (1.5, 8)
        assert book["Battle tables"].print_area.endswith("$A$1:$C$12")
        assert [text.partition(":")[0] for text in warned(forces)] == ["$A$6"]


def test_a_widened_print_area_still_grows_and_a_cleared_one_stays_cleared(format_2):
    with opened(format_2) as book:
        forces = book["Forces"]
        forces.print_area = f"A1:Z{forces.print_area.rpartition('$')[2]}"
        end = last_row(forces)
        for cell in forces[2]:
            if cell.data_type != "f":
                forces.cell(end, cell.column, cell.value)
        forces.cell(end, 1, "Latecomers")
        book["Battle tables"].print_area = None
        book["Battle tables"].row_breaks.brk = []
    for _ in range(2):
        book = upgraded(format_2)
        _, _, _, right, bottom = book["Forces"].print_area.split("$")
        assert right == "Z" and int(bottom) >= holding(book["Forces"], "Latecomers").row
        assert not book["Battle tables"].print_area and not book["Battle tables"].row_breaks.brk
    assert LazyWorkbook(format_2)["Cards"].row_breaks.brk
