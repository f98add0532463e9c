import contextlib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlrules.errors import XlrulesError
from xlrules.rosters.files import details, read_grids
from xlrules.rosters.files.workbooks import UNCALCULATED, workbook_grids
from xlrules.rosters.grid import Unreadable

# One small workbook, as LibreOffice saves it in each format.
SAVED = {suffix: Path(__file__).with_name(f"saved.{suffix}") for suffix in ("xlsx", "xls", "ods")}


def made(cells, decorate=lambda sheet: None):
    book, file = openpyxl.Workbook(), BytesIO()
    for address, value in cells.items():
        book.active[address] = value
    decorate(book.active)
    book.save(file)
    return file.getvalue()


def altered(suffix, part, old, new):
    file = BytesIO()
    with ZipFile(SAVED[suffix]) as source, ZipFile(file, "w") as copy:
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return file.getvalue()


@pytest.fixture(params=["short", "huge"])
def each_size(request, monkeypatch):
    """Has any workbook read as a short one is, and then as a huge one is."""
    if request.param == "huge":
        monkeypatch.setattr("xlrules.rosters.files.workbooks._LONG_BYTES", 0)
        monkeypatch.setattr("xlrules.rosters.files.workbooks._HUGE_BYTES", 0)


@pytest.mark.parametrize("suffix", SAVED)
def test_every_format_reads_the_same(suffix, each_size):
    (grid,) = read_grids(SAVED[suffix])  # its Workings sheet is not loaded
    assert grid.rows == [
        ["force", "share", "sum"],
        ["Legion", 0.25, Unreadable("#DIV/0!")],
        ["Legion", 25, 2],
    ]
    assert [row in grid.percent_rows(1) for row in (1, 2)] == [True, False]
    assert (grid.sheet, grid.generated, grid.named("shares")) == ("DM's army", True, [[0.25], [25]])


def test_a_cell_that_calamine_cannot_read_is_told_as_damage(each_size):
    with ZipFile(BytesIO(made({"A1": 7}))) as source, ZipFile(file := BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b't="n"', b't="nonsense"'))
    with pytest.raises(XlrulesError, match="is damaged"):
        workbook_grids(file.getvalue(), "army.xlsx")


def test_a_formula_with_no_stored_value_is_not_a_blank(each_size):
    (grid,) = workbook_grids(made({"B2": "ac", "C3": "=1+1"}), "army.xlsx")
    assert grid.rows == [["", "", ""], ["", "ac", ""], ["", "", UNCALCULATED]]


def test_a_streamed_sheet_tells_of_formulas_and_percentages_in_every_block(monkeypatch):
    monkeypatch.setattr("xlrules.xlsx.sheet._MOST_BYTES_KEPT", 0)
    monkeypatch.setattr("xlrules.xlsx.sheet._BLOCK_BYTES", 100)
    cells = {f"A{row}": "=1+1" if row % 20 == 0 else 1 for row in range(1, 101)}
    (grid,) = workbook_grids(
        made(cells, lambda sheet: setattr(sheet["A55"], "number_format", "0%")), "a.xlsx"
    )
    assert [row for row in range(100) if grid.rows[row] == [UNCALCULATED]] == [19, 39, 59, 79, 99]
    assert [row for row in range(100) if row in grid.percent_rows(0)] == [54]


def test_a_flag_stays_apart_from_the_number_that_equals_it():
    (grid,) = workbook_grids(made({"A1": 1, "A2": True, "B2": 1, "A3": 1, "B3": False, "A4": 0}), "army.xlsx")
    assert repr(grid.rows) == "[[1.0, ''], [True, 1.0], [1.0, False], [0.0, '']]"


def test_a_formula_that_gave_empty_text_is_a_blank():
    data = altered(
        "xlsx", "xl/worksheets/sheet1.xml", b't="e"><f aca="false">1/0</f><v>#DIV/0!', b't="str"><f>""</f><v>'
    )
    assert workbook_grids(data, "army.xlsx")[0].rows[1][2] == ""


def test_a_stray_far_cell_is_refused_but_far_formatting_is_not():
    with pytest.raises(XlrulesError, match="row 5,000 and column XFD"):
        workbook_grids(made({"A1": "name", "XFD5000": 1}), "army.xlsx")
    data = made({"A1": "name"}, lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0%"))
    assert workbook_grids(data, "army.xlsx")[0].rows == [["name"]]


def test_repeated_ods_rows_count_towards_the_limit():
    data = altered("ods", "content.xml", b'"ro1">', b'"ro1" table:number-rows-repeated="900000">')
    with pytest.raises(XlrulesError, match="row 900,000"):
        workbook_grids(data, "army.ods")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_unpacked_size_is_limited(monkeypatch, suffix):
    monkeypatch.setattr(details, "MAX_UNPACKED_BYTES", 1_000)
    with pytest.raises(XlrulesError, match="unpacks to"):
        read_grids(SAVED[suffix])


@given(st.sampled_from(list(SAVED.values())), st.floats(0, 1), st.binary(max_size=8))
def test_a_damaged_file_gives_grids_or_our_own_error(path, place, noise):
    data = path.read_bytes()
    at = int(place * len(data))
    with contextlib.suppress(XlrulesError):
        for grid in workbook_grids(
            data[:at] + noise + data[at + len(noise) :] if noise else data[:at], "army"
        ):
            assert len(set(map(len, grid.rows))) <= 1


def test_a_character_that_xml_forbids_does_not_stop_a_sheet_being_read():
    data = altered("xlsx", "xl/worksheets/sheet1.xml", b">1/0</f>", b">1/0\x01</f>")
    assert workbook_grids(data, "army.xlsx")[0].rows[2] == ["Legion", 25, 2]
