"""Two independent spreadsheet programs, which recalculate a workbook to check its stored values."""

import io
import math
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import ironcalc
import openpyxl
import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook, CellError

from tests.workbooks import LazyWorkbook, parts, save_parts

# Without this, LibreOffice trusts the stored values, and we would check them against themselves.
_ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item></oor:items>"""


def stored(path):
    """Every sheet's values, as rows from A1. A blank is "", and an error is its text."""
    book = CalamineWorkbook.from_path(str(path))
    return {name: _rows(book.get_sheet_by_name(name, load_merged_cells=False)) for name in book.sheet_names}


def _rows(sheet):
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows]


def run_libreoffice(profile, *arguments):
    """Runs it with its settings in the folder `profile`."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed")
    if not (profile / "user").exists():
        (profile / "user").mkdir(parents=True)
        (profile / "user/registrymodifications.xcu").write_text(_ALWAYS_RECALCULATE)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    subprocess.run([*command, *arguments], check=True, capture_output=True, timeout=900)


def saved_by_libreoffice(path, kind="xlsx"):
    """The path of a recalculated copy."""
    folder = Path(path).parent / "libreoffice"
    with tempfile.TemporaryDirectory() as profile:
        run_libreoffice(Path(profile), "--convert-to", kind, "--outdir", folder, path)
    return folder / Path(path).with_suffix(f".{kind}").name


def libreoffice(path):
    return stored(saved_by_libreoffice(path))


def iron(path):
    model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
    model.evaluate()

    names = [about["name"] for about in model.get_worksheets_properties()]
    extents = [model.get_sheet_dimensions(sheet) for sheet in range(len(names))]
    sheets = [[[""] * columns for _ in range(rows)] for _, rows, _, columns in extents]
    for sheet, row, column in model.get_all_cells():
        if (value := model.get_cell_value(sheet, row, column)) is not None:
            sheets[sheet][row - 1][column - 1] = value
    return dict(zip(names, sheets, strict=True))


each_oracle = pytest.mark.parametrize("oracle", [iron, libreoffice])


def _same(ours, theirs):
    if isinstance(ours, str) or isinstance(theirs, str):
        return ours == theirs
    return math.isclose(ours, theirs, rel_tol=1e-12, abs_tol=1e-12)


def differences(path, oracle):
    """Each cell whose stored value is not what the oracle works out: sheet, heading, cell, ours, theirs."""
    found, recalculated = [], oracle(path)
    for name, rows in stored(path).items():
        for row, cells in enumerate(rows):
            theirs = [*(recalculated[name][row:] or [[]])[0], *[""] * len(cells)]
            found += [
                (
                    name,
                    rows[0][column],
                    f"{openpyxl.utils.get_column_letter(column + 1)}{row + 1}",
                    ours,
                    theirs[column],
                )
                for column, ours in enumerate(cells)
                if not _same(ours, theirs[column])
            ]
    return found


def table_on(sheets, name):
    """A roster sheet's rows, by heading."""
    headings, *rows = sheets[name]
    return [dict(zip(headings, row, strict=True)) for row in rows]


def edited(path, target, rows=(), names=None):
    """Types into a copy, as a DM would: `rows` holds (sheet, row from 0, heading, value), and `names` maps a
    field's key to its values. The copy has no stored values until an oracle recalculates it."""
    book = LazyWorkbook(path)
    for name, row, heading, value in rows:
        headings = [cell.value for cell in book[name][1]]
        book[name].cell(row + 2, headings.index(heading) + 1).value = value
    for key, values in (names or {}).items():
        ((name, area),) = book.defined_names[f"typed_{key}"].destinations
        cells = book[name][area]
        for cell, value in zip(
            [one for row in cells for one in row] if ":" in area else [cells], values, strict=False
        ):
            cell.value = value
    book.save(draft := io.BytesIO())
    # openpyxl marks empty cells as numbers, which Excel never does and ironcalc reads as 0.
    save_parts(target, {name: data.replace(b' t="n"', b"") for name, data in parts(draft).items()})
    return target


def printed(path):
    """The pages that LibreOffice prints for a whole workbook."""
    return PdfReader(saved_by_libreoffice(path, "pdf")).pages
