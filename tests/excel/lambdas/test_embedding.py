import io
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
import xlsxwriter
from click.testing import CliRunner
from openpyxl.utils.cell import range_boundaries

from tests.excel.lambdas.engines import are_same, assert_near_pythons, recalculated
from tests.oracles import stored
from xlrules.cli import main
from xlrules.errors import XlrulesError
from xlrules.excel.lambdas.embedding import embedded
from xlrules.excel.lambdas.library import library, with_its_example
from xlrules.excel.lambdas.names import depth
from xlrules.excel.workbooks.workbook import functions_template
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_files
from xlrules.udfs import BS_BATTLE, FUNCTIONS
from xlrules.xlsx.stored_book import StoredBook


def own_workbook(name="Treasury", formula="=1+1", sheet="Mine"):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet(sheet).write_row(0, 0, ["gold", 12, formula])
        book.define_name(name, f"='{sheet}'!$B$1")
    return file.getvalue()


def parts(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def names(data):
    return StoredBook(data).package.defined_names


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


def most_arguments(formula, function):
    most, calls = 0, []
    for token in re.findall(r'"[^"]*"|\{[^}]*\}|\w*\(|[,)]', formula):
        if token.endswith("("):
            calls.append([token, 1])
        elif token == ",":
            calls[-1][1] += 1
        elif token == ")" and (call := calls.pop())[0].endswith(f"{function}("):
            most = max(most, call[1])
    return most


def test_every_name_is_inside_excels_limits():
    for one in library().names:
        assert len(one.formula) <= 8192 and len(one.comment) <= 255 and depth(one.formula) <= 64, one.name
        strings = re.findall(r'"((?:[^"]|"")*)"', one.formula)
        assert max(map(len, strings), default=0) <= 255, one.name
        bare = re.sub(r'"[^"]*"', "0", one.formula)
        assert most_arguments(bare, "") <= 253 and most_arguments(bare, "LET") <= 2 * 126 + 1, one.name
        assert not any("&" in constant for constant in re.findall(r"\{[^}]*\}", bare)), one.name
        for word in [one.name, *re.findall(r"_xl(?:pm|op)\.([\w.]+)", bare)]:
            assert re.fullmatch(r"\w{1,255}", word), word
            assert not re.fullmatch(r"[a-z]{1,3}\d+|(r\d*)?(c\d*)?", word, re.IGNORECASE), word
        assert not re.search(r"\b(RAND\w*|NOW|TODAY|OFFSET|INDIRECT)\(", bare), one.name
    assert max(map(len, library().sheet)) <= 32_767


def test_each_function_has_the_arguments_of_its_record():
    formulas = {one.name: one.formula for one in library().names}
    for function in FUNCTIONS:
        declared = "".join(f"_xl{'op' if one.optional else 'pm'}.{one.name}," for one in function.parameters)
        assert formulas[function.name].startswith(f"_xlfn.LAMBDA({declared}xr_")


def test_it_adds_names_and_one_hidden_sheet_and_nothing_else():
    own = own_workbook()
    before, after = parts(own), parts(data := embedded(own, "own.xlsx"))
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
    assert len(after) == len(before) + 1 and names(data)["Treasury"] == names(own)["Treasury"]
    assert StoredBook(data).tabs["xlrules data"].get("state") == "hidden"
    assert b"Creative Commons" in after["xl/worksheets/sheet2.xml"]
    assert len(data) - len(own) <= 100_000


def test_a_part_with_an_accent_in_its_name_is_kept():
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts(own_workbook()).items():
            archive.writestr(name.replace("sheet1", "première"), part.replace(b"sheet1", "première".encode()))
    assert b"<v>12</v>" in parts(embedded(file.getvalue(), "own.xlsx"))["xl/worksheets/première.xml"]


def test_running_it_again_replaces_the_old_names(tmp_path):
    fresh = embedded(own_workbook(), "own.xlsx")
    with ZipFile(path := tmp_path / "own.xlsx", "w") as older:
        for name, part in parts(fresh).items():
            older.writestr(name, part.replace(b"xr_1", b"xr_retired_1").replace(b"Aboleth", b"Old"))
    run("addin", "embed", path, "--in-place")
    assert names(path.read_bytes()) == names(fresh)
    assert parts(path.read_bytes())["xl/worksheets/sheet2.xml"] == parts(fresh)["xl/worksheets/sheet2.xml"]
    assert parts(path.read_bytes()).keys() == parts(fresh).keys()
    assert (tmp_path / "own.backup.xlsx").exists()


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ({"name": "wm_odds"}, "the name wm_odds"),
        ({"name": "xr_data_0"}, "the name xr_data_0"),
        ({"sheet": "xlrules data"}, "a sheet named xlrules data"),
        ({"formula": "=[1]!WM_ODDS(1,2)"}, "WM_ODDS through xlwings, in Mine C1"),
        ({"formula": "=_xldudf_WM_ODDS(1,2)"}, "WM_ODDS through xlwings, in Mine C1"),
    ],
)
def test_a_clash_is_refused(own, said):
    with pytest.raises(XlrulesError, match=said):
        embedded(own_workbook(**own), "own.xlsx")


def test_the_template_stores_what_its_calls_give_and_its_battle_is_within_its_margin(tmp_path):
    (path := tmp_path / "functions.xlsx").write_bytes(functions_template())
    ours, theirs = stored(path)["Functions"], recalculated(path.read_bytes(), tmp_path)["Functions"]
    assert len(theirs) >= len(ours) > 100
    top = next(row for row, cells in enumerate(ours) if cells[0] == "Press Enable Editing") - 1
    for row, (our_row, their_row) in enumerate(zip(ours, theirs, strict=False)):
        assert top <= row <= top + 2 or are_same([our_row], [their_row[: len(our_row)]])
    assert_near_pythons(theirs[top : top + 3], with_its_example(BS_BATTLE.record).example, "3d6")


@cache
def army(key):
    with TemporaryDirectory() as folder:
        path = Path(folder, "army.xlsx")
        run("build", *example_files(load_system(key)), "--functions", "lambda", "-o", path)
        return path.read_bytes()


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_an_army_workbooks_calls_give_pythons_ratings(key, tmp_path):
    system, data = load_system(key), army(key)
    (path := tmp_path / "army.xlsx").write_bytes(data)
    tab = system.roster.title
    ours, theirs = stored(path)[tab], recalculated(data, tmp_path, only=(tab, "Arguments"))[tab]
    book = StoredBook(data)
    calls = book.tree(book.package.sheet_parts[tab]).findall(".//{*}f[@t='array']")
    assert calls
    for call in calls:
        first, _, _, last = range_boundaries(call.get("ref"))
        columns = [[row[first - 1] for row in rows[1:last]] for rows in (ours, theirs)]
        assert any(columns[0]) and are_same(columns[:1], columns[1:])


def test_an_army_workbook_calls_them_and_keeps_them_when_it_is_upgraded(tmp_path):
    (path := tmp_path / "army.xlsx").write_bytes(army("d20"))
    built = names(path.read_bytes())
    run("build", path, "--in-place")
    book = StoredBook(path.read_bytes())
    assert book.package.defined_names["D20_RATE"] == built["D20_RATE"]
    assert book.package.defined_names.keys() == built.keys()
    assert b">XLRULES_RESULT(" in book.read(book.package.sheet_parts["Units"])
