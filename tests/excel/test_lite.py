import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from lxml import etree

from tests.excel.calling import assert_every_function_works, call, example_calls
from xlrules import udfs
from xlrules.excel.cells.lite_zeros import IN_DOUBT
from xlrules.excel.lite import main_py
from xlrules.excel.lite_files import carried_files
from xlrules.excel.workbooks.parts import LITE_XLWINGS, PYODIDE
from xlrules.excel.workbooks.workbook import function_workbook
from xlrules.games import load_system
from xlrules.rosters.reading import example_roster

HERE = Path(__file__).parent
WHEELS = [LITE_XLWINGS, "numpy==2.6.0"]
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--ignore-requires-python"]


@pytest.fixture
def tools():
    """Pyodide, with numpy and xlwings built for it, kept between runs."""
    npm = shutil.which("npm")
    if not npm and not os.environ.get("CI"):
        pytest.skip("needs Node.js and npm")
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "xlrules", f"pyodide-{PYODIDE}")
    if not (folder / "site").exists():
        subprocess.run(
            [npm or "npm", "install", "--silent", "--prefix", folder, f"pyodide@{PYODIDE}"], check=True
        )
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"]
        subprocess.run([*pip, *FOR_PYODIDE, "--target", folder / "site", *WHEELS], check=True)
    return folder


def test_the_workbooks_own_main_py_answers_under_pyodide(tools, tmp_path):
    workbook = function_workbook(example_roster(load_system("mymics")), "lite")
    with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        extension = etree.fromstring(parts.read("xl/webextensions/webextension1.xml"))
    settings = {
        each.get("name"): json.loads(each.get("value")) for each in extension.iterfind(".//{*}property")
    }
    stored = settings["main.py"]
    assert stored == main_py()
    (tmp_path / "main.py").write_text(stored, "utf-8")
    # Numpy's own integers have only 32 bits there, so each part of the simulator is tried.
    sides = "30 guards, 1 mage, 3 spies", "4 zombies, 3 boars, 1 troll, 2 hell hounds, 1 swarm of rats"
    fights = [(*sides, None, method) for method in ("5e", "3d6", "crt")]
    fights.append(("1000000 commoners", "200000 zombies"))
    battles = [call(udfs.BS_BATTLE, *fight) for fight in fights]
    (tmp_path / "calls.json").write_text(
        json.dumps([*example_calls(), *battles, call(udfs.MYMICS_EQUIPMENT, "average", [[0], ["0"]])])
    )
    shutil.copy(HERE / "officejs.py", tmp_path)
    subprocess.run(["node", HERE / "pyodide.mjs", tools, tmp_path], check=True, timeout=300)
    answers = json.loads((tmp_path / "answers.json").read_text())
    assert answers["results"].pop() == [[f"ac: {IN_DOUBT}"], [15]]
    for fight in reversed(fights):
        assert answers["results"].pop()[1][1:5] == pytest.approx(udfs.BS_BATTLE(*fight)[1][1:5], abs=0.015)
    assert_every_function_works(answers)
    assert (tmp_path / "version.txt").read_text() == settings["pyodideVersion"]


def test_main_py_is_well_under_the_size_at_which_saving_fails():
    """Lite publishes no limit, but saving is reported to fail at 1 MB. A workbook stores main.py as escaped JSON."""
    assert len(quoteattr(json.dumps(main_py())).encode()) < 1_000_000 / 3


def test_what_no_cell_function_uses_is_left_out():
    files = carried_files()
    assert "def with_checked(" in files["xlrules/rosters/parse/entries.py"]
    assert "def example_result(" not in files["xlrules/excel/cells/calling.py"]
