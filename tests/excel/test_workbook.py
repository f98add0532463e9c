import io
import posixpath
import re
import zipfile
from functools import cache, partial

import openpyxl
import pytest
from lxml import etree

from tests.excel.calling import zeros_as_text
from tests.oracles import edited, libreoffice, stored, table_on
from tests.support import rated, run
from xlrules import udfs
from xlrules.excel.cells import calling
from xlrules.excel.cells.ranges import as_range
from xlrules.excel.lite import main_py
from xlrules.excel.workbooks.workbook import NOT_ASKED, function_workbook
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_roster
from xlrules.xlsx.cells import parse_area
from xlrules.xlsx.package import Package

ROSTER = sorted(load_system("mymics").folder.glob("data/example*.csv"))


@cache
def built(key, lite=False):
    return function_workbook(example_roster(load_system(key)), "lite" if lite else "classic")


def saved(folder, data):
    (folder / "army.xlsx").write_bytes(data)
    return folder / "army.xlsx"


def cells_in(sheets, name, address):
    top, left, bottom, right = parse_area(address)
    rows = (sheets[name] + [[]] * bottom)[top : bottom + 1]
    return [(row + [""] * right)[left : right + 1] for row in rows]


def calls_in(path, sheets):
    """Each call's sheet and range, and its answer when given the cells that `sheets` hold for its arguments."""
    with zipfile.ZipFile(path) as archive:
        package = Package(archive)
        trees = {name: package.tree(part) for name, part in package.sheet_parts.items() if name != "Add-in"}
    names = {
        name: cells_in(sheets, *address.split("!"))
        for name, address in package.defined_names.items()
        if address.startswith(("Arguments!", "Samples!"))
    }
    for sheet, tree in trees.items():
        for call in tree.iterfind(".//{*}f[@t='array']"):
            lite, text = call.text.startswith("_xldudf_"), re.sub(r"^(_xldudf_|\[1\]!)", "", call.text)
            functions = {each.name: partial(calling.call, each, from_lite=lite) for each in udfs.FUNCTIONS}
            code = re.sub(r'IF\((\w+)=0,\1&"",\1\)', r"zeros_as_text(\1)", text)
            answer = eval(code, {**functions, **names, "zeros_as_text": zeros_as_text})
            yield sheet, call.get("ref"), text, as_range(answer)


@pytest.mark.parametrize(("key", "lite"), [("mymics", True), *((key, False) for key in SYSTEM_KEYS)])
def test_every_stored_answer_is_what_its_formula_gives(key, lite, tmp_path):
    path = saved(tmp_path, built(key, lite))
    sheets, title = stored(path), load_system(key).roster.title
    calls = list(calls_in(path, sheets))
    for sheet, address, text, answer in calls:
        assert cells_in(sheets, sheet, address) == answer, text
    assert [text.partition("(")[0] for sheet, _, text, _ in calls if sheet == "Functions"] == [
        function.name for function in udfs.FUNCTIONS
    ]
    assert sum(sheet == title for sheet, *_ in calls) == 3
    roster, rows = example_roster(load_system(key)), table_on(sheets, title)
    for result in roster.system.main_results:
        assert [row[result.label] for row in rows if row["Name"]] == [
            "" if value is None else value for value in roster.results(result)
        ]
    assert sheets["Add-in"][2] == [NOT_ASKED]


def test_the_calls_follow_new_rows_house_rules_and_kit(tmp_path):
    """LibreOffice brings the arguments up to date, and the sheets' own formulas say what to expect."""
    path = saved(tmp_path, built("mymics"))
    force = {"Name": "Newcomers", "Leader level": 9, "Troop level": 2, "AC": 4, "Cavalry": 0.3}
    typed = [("Forces", 7, heading, value) for heading, value in force.items()] + [
        ("Contingents", 1, "Count", 2000)
    ]
    edited(
        path, tmp_path / "edited.xlsx", typed, {"house_rules__level_divisor": [1], "armour__ac": [2, 2, 2, 2]}
    )
    sheets = libreoffice(tmp_path / "edited.xlsx")
    (answer,) = (
        answer for sheet, _, text, answer in calls_in(path, sheets) if text.startswith("MYMICS_BR(my_")
    )
    expected = [row["BR"] for row in table_on(sheets, "Workings")][: len(answer)]
    assert [cell for (cell,) in answer] == expected
    before = [row["BR"] for row in table_on(stored(path), "Forces")]
    assert all(new != old for new, old in zip(expected[:8], before, strict=False))
    assert "not answering" in sheets["Add-in"][2][0]


def test_a_bad_row_stores_its_problem_and_spares_the_others(tmp_path):
    good = {"name": "Total", "leader_level": 8, "troop_level": 1, "ac": 7}
    roster = rated("mymics", [good | {"name": "A"}, good | {"name": "B", "ac": 16}])
    first, second, *_ = table_on(stored(saved(tmp_path, function_workbook(roster, "classic"))), "Forces")
    assert first["BR"] == 11 and "20 minus" in second["BR"]


@pytest.mark.parametrize("lite", [False, True])
def test_every_part_is_declared_and_every_call_spills(lite):
    with zipfile.ZipFile(io.BytesIO(built("mymics", lite))) as archive:
        parts = {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}
    linked = {
        posixpath.join(posixpath.dirname(posixpath.dirname(name)), link.get("Target")).lstrip("/")
        for name, links in parts.items()
        if name.endswith(".rels")
        for link in links
    }
    typed = {each.get("PartName", "").lstrip("/") for each in parts["[Content_Types].xml"]}
    for_lite = {"xl/webextensions/taskpanes.xml", "xl/webextensions/webextension1.xml"}
    added = {"xl/metadata.xml", *(for_lite if lite else ["xl/externalLinks/externalLink1.xml"])}
    assert added <= linked & typed & set(parts)
    formulas = [
        each for name in parts if "worksheets/" in name for each in parts[name].iterfind(".//{*}c/{*}f")
    ]
    calls = [each for each in formulas if re.search(r"[A-Z0-9]_[A-Z_]+\(", each.text or "")]
    assert len(calls) == len(udfs.FUNCTIONS) + 4
    for call in calls:
        assert (call.get("t"), call.getparent().get("cm")) == ("array", "1")
        assert call.text.removeprefix("IFERROR(").startswith("_xldudf_" if lite else "[1]!")


def test_classic_calls_lead_to_the_addin_in_excels_startup_folder():
    book = openpyxl.load_workbook(io.BytesIO(built("mymics")))
    (link,) = book._external_links
    assert [name.name for name in link.externalBook.definedNames] == [each.name for each in udfs.FUNCTIONS]
    assert (link.file_link.Id, link.file_link.Target) == (link.externalBook.id, "xlrules.xlam")
    assert link.file_link.Type.endswith("/xlExternalLinkPath/xlStartup")


def test_a_lite_workbook_passes_a_true_zero(tmp_path):
    """Leadership 4, experience 2 and equipment 5, with 10 more at AC 0."""
    force = {"leader_level": 8, "troop_level": 1}
    rows = [force | {"name": "A", "ac": 0}, force | {"name": "B", "ac": 7, "br_override": 0}]
    path = saved(tmp_path, function_workbook(rated("mymics", rows), "lite"))
    (answer,) = (
        answer
        for sheet, _, text, answer in calls_in(path, stored(path))
        if (sheet, text[:10]) == ("Forces", "MYMICS_BR(")
    )
    assert answer[:3] == [[21], [0], [""]]


def test_build_writes_main_py_for_lite_and_reads_its_own_workbook_back(tmp_path):
    assert run("build", *ROSTER, "--functions", "lite", "-o", tmp_path / "a.xlsx").exit_code == 0
    assert (tmp_path / "main.py").read_text("utf-8") == main_py()
    assert run("build", tmp_path / "a.xlsx", "--functions", "lite", "-o", tmp_path / "b.xlsx").exit_code == 0
    assert stored(tmp_path / "b.xlsx")["Forces"] == stored(tmp_path / "a.xlsx")["Forces"]


def test_someone_elses_main_py_is_left_alone(tmp_path):
    (tmp_path / "main.py").write_text("mine")
    run("build", *ROSTER, "--functions", "lite", "-o", tmp_path / "a.xlsx", "--overwrite")
    assert [(tmp_path / name).read_text("utf-8") for name in ("main.py", "a-main.py")] == ["mine", main_py()]
