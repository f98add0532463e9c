import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter

from xlrules.errors import XlrulesError
from xlrules.rosters.files.workbooks import workbook_grids
from xlrules.xlsx.cells import Area
from xlrules.xlsx.columns import ListColumn
from xlrules.xlsx.edit import Editor, ListUpdate
from xlrules.xlsx.package import Package

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True, params=["kept whole", "streamed"])
def _each_way_to_hold_a_sheet(request, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr("xlrules.xlsx.sheet._MOST_BYTES_KEPT", 0)
        monkeypatch.setattr("xlrules.xlsx.sheet._BLOCK_BYTES", 7)


def workbook(decorate=lambda book, sheet: None):
    """A title, then a list in A2:C5 with an empty row in it."""
    file = BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("Army")
        sheet.write("A1", "My army")
        sheet.write_row("A2", ["Name", "Share", "Notes"], book.add_format({"bold": True}))
        for row, name, colour in (2, "Legion", "#EEEEEE"), (4, "Horde", "#DDDDDD"):
            sheet.write_row(row, 0, [name, None, "note"])
            sheet.write(row, 1, 0.25, book.add_format({"num_format": "0%", "bg_color": colour}))
        decorate(book, sheet)
    return file.getvalue()


def parts(data):
    archive = ZipFile(BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def rezipped(contents):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def edit(data, br=(120, 95)):
    grid = workbook_grids(data, "army.xlsx")[0]
    cells = grid.rows
    columns = [ListColumn("BR", br, mark="ours"), ListColumn("Bonus", [0.575, None], "0.0%")]
    for column in columns:
        column.index = cells[1].index(column.heading) if column.heading in cells[1] else None
    editor, file = Editor(Package(ZipFile(BytesIO(data)))), BytesIO()
    spared = editor.update(ListUpdate("Army", grid.xml, cells, Area(1, 0, 4, 2), [2, 4], columns))
    editor.save(file)
    return file.getvalue(), spared


def loaded(data):
    return openpyxl.load_workbook(BytesIO(data))["Army"]


def column(data, letter):
    return [cell.value for cell in loaded(data)[letter][1:5]]


def test_new_columns_look_like_their_neighbours():
    data, _ = edit(workbook())
    sheet = loaded(data)
    assert (column(data, "D"), column(data, "E")) == (["BR", 120, None, 95], ["Bonus", 0.575, None, None])
    assert sheet["E2"].font.b
    assert [sheet[cell].fill.fgColor.rgb for cell in ("D3", "E5")] == ["FFEEEEEE", "FFDDDDDD"]
    assert [sheet[cell].number_format for cell in ("B3", "D3", "E3")] == ["0%", "General", "0.0%"]
    assert b'<dimension ref="A1:E5"' in parts(data)[SHEET]


def test_everything_else_survives():
    def decorate(book, sheet):
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Army!$B$3:$B$5"})
        sheet.insert_chart("A9", chart)
        sheet.insert_textbox("A30", "Orders")
        sheet.write_comment("A3", "Loyal")
        sheet.add_sparkline("B7", {"range": "Army!B3:B5"})
        sheet.write_formula("A7", "=SUM(B3:B5)", None, 0.5)
        book.add_worksheet("Lore").write_rich_string("A1", "Old ", book.add_format({"bold": True}), "tales")

    before = parts(workbook(decorate)) | {"xl/vbaProject.bin": b"macros"}
    after = parts(edit(rezipped(before))[0])
    assert after.keys() == before.keys()
    assert {name for name in before if before[name] != after[name]} <= {
        SHEET,
        "xl/styles.xml",
        "xl/workbook.xml",
    }
    assert all(cell in after[SHEET] for cell in re.findall(rb"<c .*?</c>", before[SHEET]))
    assert after[SHEET].split(b"</sheetData>")[1] == before[SHEET].split(b"</sheetData>")[1]


def test_a_second_run_changes_nothing_and_a_third_refreshes():
    first, _ = edit(workbook())
    assert parts(edit(first)[0]) == parts(first)
    third, _ = edit(first, br=(None, 99))
    assert (column(third, "D"), column(third, "E")[1]) == (["BR", None, None, 99], 0.575)
    assert parts(third)["xl/styles.xml"] == parts(first)["xl/styles.xml"]


def test_new_cells_replace_formatted_blanks_and_keep_what_lies_beyond():
    def decorate(book, sheet):
        sheet.write_blank("E3", None, book.add_format({"italic": True}))
        sheet.write_row("G3", ["far", "{0} away"])

    data, _ = edit(workbook(decorate), br=("{1}", 95))
    assert re.findall(rb'<c r="([A-Z])3"', parts(data)[SHEET]) == [bytes([one]) for one in b"ABCDEGH"]
    assert [cell.value for cell in loaded(data)[3][3:]] == ["{1}", 0.575, None, "far", "{0} away"]


def test_a_table_grows():
    def decorate(book, sheet):
        sheet.add_table(
            "A2:C7", {"columns": [{"header": h} for h in ("Name", "Share", "Notes")], "total_row": 1}
        )

    table = loaded(edit(workbook(decorate))[0]).tables["Table1"]
    assert (table.ref, table.autoFilter.ref) == ("A2:E7", "A2:E6")
    assert [(c.id, c.name) for c in table.tableColumns][2:] == [(3, "Notes"), (4, "BR"), (5, "Bonus")]


def test_a_filter_grows():
    data, _ = edit(workbook(lambda book, sheet: sheet.autofilter("A2:C5")))
    assert loaded(data).auto_filter.ref == "A2:E5"
    assert b"Army!$A$2:$E$5" in parts(data)["xl/workbook.xml"]


@pytest.mark.parametrize(
    ("obstacle", "letter"),
    [
        (lambda book, sheet: sheet.write("E4", "a side note"), "F"),
        (lambda book, sheet: sheet.write("G4", "far enough away"), "D"),
        (lambda book, sheet: sheet.write_formula("D3", '=""', None, ""), "E"),
        (lambda book, sheet: sheet.merge_range("C4:F4", ""), "G"),
        (lambda book, sheet: sheet.merge_range("A1:H1", "A wide title"), "D"),
        (lambda book, sheet: sheet.add_table("E1:F9"), "G"),
    ],
)
def test_new_columns_go_where_there_is_room(obstacle, letter):
    assert column(edit(workbook(obstacle))[0], letter) == ["BR", 120, None, 95]


def test_no_room_at_all():
    with pytest.raises(XlrulesError, match="no free columns"):
        edit(workbook(lambda book, sheet: sheet.merge_range("A4:XFD4", "")))


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        (b"<f>B3*4</f>", b"<f>B5*4</f>"),
        (b'<f t="shared" ref="D3:D5" si="0">B3*4</f>', b'<f t="shared" si="0"/>'),
        (b'<f t="array" ref="D3:D5">B3:B5*4</f>', b""),
    ],
)
def test_formulas_are_never_overwritten(top, bottom):
    before = parts(edit(workbook())[0])
    before[SHEET] = before[SHEET].replace(b"<v>120", top + b"<v>120").replace(b"<v>95", bottom + b"<v>95")
    data, spared = edit(rezipped(before), br=(1, 2))
    assert (parts(data), spared) == (before, ["D3", "D5"])


def test_hidden_spare_columns_are_shown_only_where_needed():
    data, _ = edit(workbook(lambda book, sheet: sheet.set_column("D:XFD", None, None, {"hidden": True})))
    runs = [(run.min, run.max, run.hidden) for run in loaded(data).column_dimensions.values()]
    assert runs == [(4, 4, False), (5, 5, False), (6, 16384, True)]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb'<c r="\w+"', b"<c", xml),
        lambda xml: re.sub(rb'<c (r="\w+") (s="\d+")', rb"<c \2 \1", xml),
        lambda xml: xml.replace(b'"', b"'"),
        lambda xml: re.sub(rb"(<row|<c |</row|<v)", rb"\n  \1", xml),
    ],
    ids=["prefixes", "no addresses", "attribute order", "single quotes", "indented"],
)
def test_other_programs_xml(rewrite):
    before = parts(workbook())
    data, _ = edit(rezipped(before | {SHEET: rewrite(before[SHEET])}))
    assert (column(data, "A"), column(data, "D")) == (
        ["Name", "Legion", None, "Horde"],
        ["BR", 120, None, 95],
    )
    assert loaded(data)["D2"].font.b


def test_formulas_are_told_to_catch_up():
    before = parts(workbook())
    before["xl/workbook.xml"] = re.sub(rb"<calcPr.*?>", b"", before["xl/workbook.xml"])
    assert (
        b'</definedNames><calcPr fullCalcOnLoad="1"/>' in parts(edit(rezipped(before))[0])["xl/workbook.xml"]
    )
