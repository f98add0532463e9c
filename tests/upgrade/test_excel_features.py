"""Things that only Excel makes, stored as it stores them, on one of our sheets and on the DM's."""

import re
from html import unescape
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter

from tests.support import EXAMPLES, run
from tests.upgrade.working import letter
from xlrules.upgrade.frames import SHEET_ORDER
from xlrules.xlsx.looks import insert_in_order, tag_of
from xlrules.xlsx.package import parse
from xlrules.xlsx.parts import MAIN, OFFICE, OFFICE_TYPES, RELATIONS
from xlrules.xlsx.sheet import with_rows
from xlrules.xlsx.stored_book import StoredBook

OLD = EXAMPLES / "format-1/war-machine.xlsx"
PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63606060000000040001f61738550000000049454e44ae426082"
)
X14 = f"{OFFICE}/spreadsheetml/2009/9/main"


def drawn_by_xlsxwriter(column, end):
    """A sheet with a sparkline, links, a picture that is a link, a text box, a button and a note."""
    book = xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True})
    sheet, cell = book.add_worksheet(), f"Forces!{column}2"
    sheet.add_sparkline("CA2", {"range": f"{cell}:{column}{end}", "date_axis": f"{cell}:{column}3"})
    sheet.write_url("CA3", f"internal:{cell}")
    sheet.write_url("CA4", "https://example.com/map")
    sheet.insert_image("CA5", "map.png", {"image_data": BytesIO(PICTURE), "url": f"internal:{cell}"})
    sheet.insert_textbox("CA8", "", {"textlink": f"={cell}"})
    sheet.insert_button("CA16", {"caption": "Roll"})
    sheet.write_comment(f"{column}2", "Promoted")
    book.close()
    return StoredBook(file.getvalue())


def attach(book, owner, name, content_type, relation, xml):
    part = book.add_part(f"xl/{name}1.xml", content_type, xml.encode())
    return part, book.add_link(owner, {"Type": relation, "Target": f"/{part}"})


def furnish(book, tab, column, end):
    sheet, other = book.sheet(tab), drawn_by_xlsxwriter(column, end)
    source = other.sheet("Sheet1")
    for link in other.links(source.part):
        book.adopt(sheet.part, other, source.part, link)
    for element in list(source.frame):
        if tag_of(element) in ("hyperlinks", "drawing", "legacyDrawing", "extLst"):
            insert_in_order(sheet.frame, element, SHEET_ORDER)
    # XlsxWriter makes none of the rest, so they follow ECMA-376 and Microsoft's [MS-XLSX].
    control = f'<formControlPr xmlns="{X14}" objectType="Spin" fmlaLink="Forces!${column}$2"/>'
    kind = "application/vnd.ms-excel.controlproperties+xml"
    attach(book, sheet.part, "ctrlProps/ctrlProp", kind, f"{RELATIONS}/ctrlProp", control)
    said = "".join(f'<threadedComment ref="{column}2"><text>{one}</text></threadedComment>' for one in "ab")
    thread = (
        f'<ThreadedComments xmlns="{OFFICE}/spreadsheetml/2018/threadedcomments">{said}</ThreadedComments>'
    )
    kind, relation = "application/vnd.ms-excel.threadedcomments+xml", f"{OFFICE}/2017/10/relationships"
    attach(book, sheet.part, "threadedComments/thread", kind, f"{relation}/threadedComment", thread)
    book.write(sheet.part, b"".join(with_rows(sheet.frame, sheet.xml.rows())))


def add_pivot_with_slicer(book, tab, location, source):
    def pivot_part(owner, name, kind, content):
        xml = f'<{name} xmlns="{MAIN}" name="Muster">{content}</{name}>'
        content_type = f"{OFFICE_TYPES}.spreadsheetml.{kind}+xml"
        return attach(book, owner, f"pivots/{kind}", content_type, f"{RELATIONS}/{kind}", xml)[0]

    sheet, kind = book.sheet(tab).part, "pivotCacheDefinition"
    cells = f'<cacheSource type="worksheet"><worksheetSource ref="{source}" sheet="Forces"/></cacheSource>'
    cache = pivot_part(book.main, kind, kind, cells)
    table = pivot_part(sheet, "pivotTableDefinition", "pivotTable", f'<location ref="{location}"/>')
    book.add_link(table, {"Type": f"{RELATIONS}/{kind}", "Target": f"/{cache}"})
    for owner, kind in (sheet, "slicer"), (book.main, "slicerCache"):
        relation, xml = f"{OFFICE}/2007/relationships/{kind}", f'<{kind} xmlns="{X14}" name="Slicer_Side"/>'
        attach(book, owner, f"slicers/{kind}", f"application/vnd.ms-excel.{kind}+xml", relation, xml)
    book.tree(book.main).find("{*}definedNames").append(
        parse(f'<definedName xmlns="{MAIN}" name="Slicer_Side">#N/A</definedName>'.encode())
    )


def forces_in(path):
    """The headings of Forces, the column of Leader level, and the last row."""
    sheet = openpyxl.load_workbook(path, read_only=True)["Forces"]
    return [cell.value for cell in sheet[1]], letter(sheet, "Leader level"), last_row_of(sheet)


def last_row_of(sheet):
    rows = enumerate(sheet.iter_rows(), 1)
    return max(number for number, row in rows if sum(cell.data_type == "f" for cell in row) > 2)


@pytest.fixture
def book():
    """The stored workbook, with a sheet of the DM's and a cell of a pivot table under the roster."""
    with_diary = openpyxl.load_workbook(OLD)
    with_diary.create_sheet("Diary")
    forces = with_diary["Forces"]
    forces.cell(last_row_of(forces) + 5, 2, "Sum of Troops")
    with_diary.save(file := BytesIO())
    return StoredBook(file.getvalue())


def rebuilt(book, path):
    path.write_bytes(book.save())
    result = run("build", path, "--in-place")
    assert result.exit_code == 0, result.stderr
    return StoredBook(path.read_bytes())


def texts(book, tab):
    """All the XML of a sheet's settings, and of what hangs from it."""
    part = book.sheet(tab).part
    links = [link.get("Target") for one in [part, *book.reachable(part)] for link in book.links(one)]
    xml = [book.read(one).rpartition(b"</sheetData>")[2] for one in [part, *book.reachable(part)]]
    return unescape(" ".join([*links, *(one.decode("latin-1") for one in xml)]))


def test_drawn_things_and_controls_stay_and_follow_their_cells(book, tmp_path):
    _, old, end = forces_in(OLD)
    for tab in "Forces", "Diary":
        furnish(book, tab, old, end)
    after = rebuilt(book, path := tmp_path / "army.xlsx")
    _, new, last = forces_in(path)
    assert new != old and last > end
    for tab, commented in ("Forces", new), ("Diary", old):
        text, cell = texts(after, tab), f"Forces!{new}2"
        wanted = [f"{cell}:{new}{last}<", f"{cell}:{new}3<", f'location="{cell}"', f"#{cell}", "/map", "Roll"]
        wanted += [f'textlink="{cell}"', f'fmlaLink="Forces!${new}$2"', "Promoted"]
        assert [one for one in wanted if one not in text] == []
        assert re.findall(r'omment ref="(\w+)"', text) == [f"{commented}2"] * 3
        assert PICTURE in map(after.read, after.reachable(after.sheet(tab).part))


@pytest.mark.parametrize("tab", ["Forces", "Diary"])
def test_a_pivot_table_keeps_its_slicer_its_fields_and_its_shape(book, tab, tmp_path):
    headings, column, end = forces_in(OLD)
    add_pivot_with_slicer(book, tab, f"A{end + 5}:B{end + 9}", f"A1:{column}{end}")
    after = rebuilt(book, path := tmp_path / "army.xlsx")
    new_headings, _, last = forces_in(path)
    text, width = texts(after, tab), headings.index("Leader level") + 1
    assert f'ref="A1:{column}{last}"' in text and new_headings[:width] == headings[:width]
    top = (last if tab == "Forces" else end) + 5
    assert f'<location ref="A{top}:B{top + 4}"' in text and "<slicer " in text
    assert after.linked(after.main, "slicerCache") and after.package.defined_names["Slicer_Side"] == "#N/A"


def test_a_pivot_table_in_the_way_of_new_rows_is_named(book, tmp_path):
    _, column, end = forces_in(OLD)
    add_pivot_with_slicer(book, "Forces", f"A{end + 2}:B{end + 9}", f"A1:{column}{end}")
    (path := tmp_path / "army.xlsx").write_bytes(before := book.save())
    result = run("build", path, "--in-place")
    assert (result.exit_code, path.read_bytes()) == (2, before) and "pivot table Muster" in result.stderr
