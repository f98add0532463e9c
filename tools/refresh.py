"""Writes the files that the product makes of itself.

`python -m tools.refresh` rewrites the reference pages and the lists of formulas, which a test keeps current.
With `--workbooks` it also rewrites templates/ and workbooks/. Those are large, so do that once, before a release.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import cell_functions, reference
from tools.formula_lists import formula_lines
from xlrules.cli import main
from xlrules.excel.workbooks.workbook import functions_template
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_files

ROOT = Path(__file__).parent.parent
FORMULA_LISTS = "tests/formulas"
_GENERATED = "# Written by `python -m tools.refresh`. tools/formula_lists.py explains the notation."
# These examples are not named after their system.
_EXAMPLE_NAMES = {"mymics": "army", "battlesystem": "hit-tables"}


def _xlrules(*arguments: object) -> None:
    if status := main([*map(str, arguments), "--overwrite"], standalone_mode=False):
        raise RuntimeError(f"xlrules {arguments} ended with status {status}")


def write_workbooks(root: Path) -> None:
    templates, workbooks = root / "templates", root / "workbooks"
    templates.mkdir(exist_ok=True)
    for key in SYSTEM_KEYS:
        for suffix in (".xlsx", ".csv"):
            _xlrules("new", key, "-o", templates / f"{key}{suffix}")
    (templates / "functions.xlsx").write_bytes(functions_template())
    _xlrules("demo", workbooks)
    army = example_files(load_system("mymics"))
    for route in ("classic", "lite"):
        _xlrules("build", *army, "--functions", route, "-o", workbooks / f"army-{route}.xlsx")


def text_files(built: Path) -> dict[str, str]:
    """Each generated text file by its path, given the folder that `write_workbooks` wrote to."""
    files = {
        "docs/commands.md": reference.commands_page(),
        "docs/fields.md": reference.fields_page(),
        "docs/functions.md": cell_functions.page(),
    }
    for key in SYSTEM_KEYS:
        example = f"workbooks/{_EXAMPLE_NAMES.get(key, key)}"
        variants = [f"workbooks/{path.stem}" for path in sorted(built.glob(f"{example}-*.xlsx"))]
        lines, listed = [_GENERATED], set[str]()
        for workbook in example, f"templates/{key}", *variants:
            new = [line for line in formula_lines(built / f"{workbook}.xlsx") if line not in listed]
            lines += [
                "",
                f"# {workbook}.xlsx" + (", where it differs from the above" if listed else ""),
                *new,
            ]
            listed.update(new)
        files[f"{FORMULA_LISTS}/{key}.txt"] = "\n".join(lines) + "\n"
    return files


def refresh(workbooks: bool) -> None:
    with TemporaryDirectory() as scratch:
        built = ROOT if workbooks else Path(scratch)
        write_workbooks(built)
        for name, text in text_files(built).items():
            (ROOT / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workbooks", action="store_true", help="also rewrite templates/ and workbooks/")
    refresh(parser.parse_args().workbooks)
