import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.chart import BarChart, LineChart
from openpyxl.styles import Alignment

from xlrules.xlsx.book import Book
from xlrules.xlsx.cell_styles import CellStyle, ConditionalStyle
from xlrules.xlsx.cells import Area
from xlrules.xlsx.columns import ListColumn
from xlrules.xlsx.package import Package
from xlrules.xlsx.plain import write_lists
from xlrules.xlsx.sheet_writer import ROW_ABOVE, THIS_ROW
from xlrules.xlsx.stored_book import StoredBook


def written(lists):
    file = BytesIO()
    write_lists(file, lists)
    return openpyxl.load_workbook(file)


def test_values_and_formats():
    names, shares = [f"={number}" for number in range(2_500)], [0.25] * 2_500
    sheet = written([("Army", [ListColumn("Name", names), ListColumn("Share", shares, "0.0%")])])["Army"]
    assert list(sheet.values) == [("Name", "Share"), *zip(names, shares, strict=True)]
    assert (sheet["A2"].data_type, sheet["B2"].number_format, sheet["A1"].font.b) == ("s", "0.0%", True)


def test_sheet_names_are_ones_that_excel_accepts():
    wanted = ["a/b & [c]", "Army", "army", "", "History", "x" * 40]
    book = written([(name, [ListColumn("Name", [])]) for name in wanted])
    assert book.sheetnames == ["a b &  c", "Army", "army 2", "Roster", "History 2", "x" * 31]


def test_a_plain_list_does_not_pay_for_importing_openpyxl():
    code = """if True:
        import io, sys
        from xlrules.xlsx.plain import ListColumn, write_lists
        write_lists(io.BytesIO(), [("Army", [ListColumn("Name", ["a"])])])
        sys.exit("openpyxl" in sys.modules)"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def test_a_style_reads_back_whole_with_its_font_in_the_schemas_order():
    book = Book()
    look = CellStyle(
        9, True, True, "112233", "445566", "778899", ("top",), "right", "top", "wrap", 2, '0" ft"'
    )
    book.add_sheet("Army").put(1, 2, 30, look)
    cell = openpyxl.load_workbook(BytesIO(book.save()))["Army"]["C2"]
    assert (cell.font.sz, cell.font.b, cell.font.i, cell.font.color.rgb) == (9, True, True, "FF112233")
    assert (cell.fill.fgColor.rgb, cell.number_format) == ("FF445566", '0" ft"')
    assert (cell.border.top.color.rgb, cell.border.bottom.style) == ("FF778899", None)
    assert cell.alignment == Alignment("right", "top", wrap_text=True, indent=2)
    font = Package(ZipFile(BytesIO(book.save()))).tree("xl/styles.xml").find("{*}fonts")[-1]
    assert [one.tag.partition("}")[2] for one in font] == ["b", "i", "sz", "color", "name"]


def test_each_sheet_keeps_its_own_settings_when_another_is_put_before_it():
    book = Book()
    last, first = book.add_sheet("Last"), book.add_sheet("First", before="Last")
    last.openpyxl.print_area = "A1:B2"
    for sheet, chart in (last, LineChart()), (first, BarChart()), (first, LineChart()):
        sheet.openpyxl.add_chart(chart)
    first.put_spilling(Area(0, 0, 1, 0), 1, CellStyle(), 'IF(B1:B2<1,1,"x")')
    book.open_at("Last")
    assert book.save() == book.save()
    read = openpyxl.load_workbook(BytesIO(book.save()))
    assert (read.sheetnames, read.active.title) == (["First", "Last"], "Last")
    assert [sheet.print_area for sheet in read] == ["", "'Last'!$A$1:$B$2"]
    assert [list(map(type, sheet._charts)) for sheet in read] == [[BarChart, LineChart], [LineChart]]
    assert (read["First"]["A1"].value.ref, read["First"]["A1"].value.text) == ("A1:A2", '=IF(B1:B2<1,1,"x")')


@pytest.mark.parametrize("replaced", [None, 0, 1, 2])
@pytest.mark.parametrize(
    ("formula", "each_row"),
    [
        (f"B{THIS_ROW}+$C$1", ["=B2+$C$1", "=B3+$C$1", "=B4+$C$1"]),
        (f"SUM(B$1:B${ROW_ABOVE})", ["=SUM(B$1:B$1)", "=SUM(B$1:B$2)", "=SUM(B$1:B$3)"]),
    ],
)
def test_a_filled_column_keeps_its_formulas_when_one_cell_is_replaced(formula, each_row, replaced):
    book = Book()
    sheet = book.add_sheet("Army")
    sheet.fill(1, 0, [0, 0, 0], CellStyle(), formula)
    if replaced is not None:
        sheet.put(1 + replaced, 0, "typed", CellStyle())
    read = [cell.value for cell in openpyxl.load_workbook(BytesIO(book.save()))["Army"]["A"][1:]]
    assert read == ["typed" if row == replaced else one for row, one in enumerate(each_row)]


def test_conditional_formats_read_back_in_the_order_that_they_were_added():
    book = Book()
    sheet, cells = book.add_sheet("Army"), [Area(1, 2, 5, 2), Area(1, 0, 1, 0)]
    sheet.format_when(
        '$A2<>""', cells, ConditionalStyle(colour="112233", bold=True, upright=True, top="445566")
    )
    sheet.format_when("$B2>1", cells, ConditionalStyle(fill="778899", number_format='@" <"'), stop=False)
    (formats,) = openpyxl.load_workbook(BytesIO(book.save()))["Army"].conditional_formatting
    first, second = formats.rules
    assert str(formats.sqref) == "A2 C2:C6"
    assert [(rule.formula, rule.priority, rule.stopIfTrue) for rule in formats.rules] == [
        (['$A2<>""'], 1, True),
        (["$B2>1"], 2, None),
    ]
    assert (first.dxf.font.color.rgb, first.dxf.font.b, first.dxf.font.i) == ("FF112233", True, False)
    assert (first.dxf.border.top.color.rgb, first.dxf.border.left, first.dxf.fill) == ("FF445566", None, None)
    assert (second.dxf.fill.bgColor.rgb, second.dxf.numFmt.formatCode) == ("FF778899", '@" <"')


@pytest.mark.parametrize("piece_bytes", [3, 64, 1 << 20])
def test_the_top_of_a_sheet_keeps_the_settings_that_follow_its_rows(piece_bytes, monkeypatch):
    monkeypatch.setattr("xlrules.xlsx.stored_book._PIECE_BYTES", piece_bytes)
    book = Book()
    book.add_sheet("Army").fill(0, 0, range(50), CellStyle())
    book.sheets["Army"].merge(Area(0, 1, 0, 2))
    top = StoredBook(book.save()).top_of_sheet("Army", 2)
    assert ([cell.text for cell in top.cells.values()], top.merges) == (["0", "1"], [Area(0, 1, 0, 2)])
