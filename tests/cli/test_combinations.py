"""Every command and method, with every system, every kind of roster and every size."""

import csv
import json
import shutil
from functools import cache
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path

import openpyxl
import pytest

from tests.oracles import saved_by_libreoffice
from tests.support import run
from xlrules.cli import COMMANDS
from xlrules.engine.dependencies import columns_behind
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.reading import example_files
from xlrules.sheets.page_sheet import page_columns

SIEGE = ["--modifier-b", "stronghold", "--siege-weeks", "3", "--food-weeks", "1"]
READ_NO_ROSTER = {"demo", "new", "addin"}
LOG_ROW = {"year": 1014, "month": 3, "force": "", "recruits": 9}


def _longest_table(system):
    """The rows of the longest table that the system's sheets are worked out from."""
    shown = [column for page in system.pages() for column in page_columns(page)]
    tables = {column.table for column in columns_behind([*shown, *system.roster.results])}
    return max(max(table.room, len(table.rows)) for table in tables)


def _tables(system, size):
    """The example's units, repeated under new names, with their parts and a log.

    In a long roster, the units between the first few and the last few have only their first part.
    """
    units, *parts = (
        list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in example_files(system)
    )
    tables = [[] for _ in system.army_tables]
    for number, unit in enumerate(islice(cycle(units), size)):
        name = f"Unit {number}"
        monster = {"monster": unit.get("monster") or ("" if unit.get("hp") else unit["name"])}
        tables[0].append(unit | {"name": name} | (monster if "monster" in system.roster.columns else {}))
        for rows in parts:
            owner = system.part_of.typed.name
            its_own = [part | {owner: name} for part in rows if part[owner] == unit["name"]]
            tables[1] += its_own[:1] if len(units) <= number < size - len(units) else its_own
    tables.append([LOG_ROW | {"force": unit["name"]} for unit in tables[0]])
    examples = (units, *parts, [LOG_ROW])
    headings = [list((rows or example)[0]) for rows, example in zip(tables, examples, strict=True)]
    return [[top, *(list(row.values()) for row in rows)] for top, rows in zip(headings, tables, strict=True)]


@pytest.fixture(scope="session")
def roster_files(tmp_path_factory):
    @cache
    def files(key, size, kind):
        system, folder = load_system(key), tmp_path_factory.mktemp("roster")
        if kind == "saved by LibreOffice":
            return [saved_by_libreoffice(*files(key, size, "live"))]
        if kind == "live":
            assert run("build", *files(key, size, "CSV"), "-o", folder / "live.xlsx").exit_code == 0
            return [folder / "live.xlsx"]
        tables = dict(
            zip(
                (table.title for table in (*system.army_tables, system.log)),
                _tables(system, size),
                strict=True,
            )
        )
        if kind == "CSV":
            for title, rows in tables.items():
                with (folder / f"{title}.csv").open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows(rows)
            return [folder / f"{title}.csv" for title in tables]
        book = openpyxl.Workbook()
        book.active.append(["The diary of the war"])
        for title, rows in tables.items():
            sheet = book.create_sheet(title)
            for row in [["My army"], *rows]:
                sheet.append(row)
        book.save(folder / "own.xlsx")
        return [folder / "own.xlsx"]

    return files


def _plan_lines(first, last, rosters, methods):
    rows = ["Side,Unit,Count,Rank,Arrives", f"Us,{first},9,,", f"Us,{first},4,rear,", f"Them,{last},12,,2"]
    Path("plan.csv").write_text("\n".join(rows), "utf-8")
    return [
        ["battle", "--plan", "plan.csv", *rosters, "--method", methods[-1], "-o", "planned.xlsx"],
        ["battle", "--plan", "planned.xlsx"],
    ]


def _command_lines(key, files, size):
    """A long roster's last rows are the ones asked for, since they lie past every other table's end."""
    first, last = f"Unit {max(0, size - 2)}", f"Unit {max(0, size - 1)}"
    fight = [f"30 {first}", f"20 {last}", *(word for file in files for word in ("--roster", file))]
    methods = [method.name for method in load_system(key).methods]
    return [
        ["recalc", *files, "--dry-run"],
        *(["recalc", *files, "-o", f"rated{suffix}"] for suffix in (".xlsx", ".csv", ".json")),
        ["explain", *files, "--force", last],
        # Both of these upgrade a live workbook, and differ only in where they save it.
        ["build", shutil.copy(files[0], "copy.xlsx"), "--in-place"]
        if size > 1 and files[0].stem == "live"
        else ["build", *files, "-o", "built.xlsx"],
        *(["cards", *files, "--only", last, "-o", f"cards{suffix}"] for suffix in (".pdf", ".xlsx")),
        ["cards", *files, "--only", last, "--since", "1014-2", "-o", "changed.pdf"],
        ["log", *(shutil.copy(file, f"my {file.name}") for file in files), last, "--dead", "2"],
        *(["battle", *fight, "--method", method] for method in methods),
        ["battle", *fight, "--vary", last, "-o", "battle.xlsx"],
        *(_plan_lines(first, last, fight[2:], methods) if files and load_system(key).plan else []),
        *(
            [["battle", f"{fight[0]}, 25 {first}", *fight[1:], *SIEGE, "-o", "siege.xlsx"]]
            if "war-machine" in methods
            else []
        ),
        # Rebuilding a long roster takes seconds, and the live kinds cover it above.
        *(["build", name, "--in-place"] for name in ("built.xlsx", "battle.xlsx") if size <= 1),
        *(["table", *fight, "--method", method] for method in methods if key == "battlesystem"),
        ["table", *fight, "-o", "table.xlsx"],
    ]


@pytest.fixture(scope="session")
def run_once():
    """Several kinds of roster give a workbook with the very same bytes, which need be rebuilt only once."""
    rebuilt = {}

    def result(line):
        if line[-1] != "--in-place" or not (path := Path(line[1])).exists():
            return run(*line)
        if (digest := sha256(path.read_bytes()).digest()) not in rebuilt:
            rebuilt[digest] = run(*line)
        return rebuilt[digest]

    return result


def test_every_command_is_crossed():
    assert {line[0] for line in _command_lines("battlesystem", [], 1)} == set(COMMANDS) - READ_NO_ROSTER


@pytest.mark.parametrize("kind", ["CSV", "own workbook", "live", "saved by LibreOffice"])
@pytest.mark.parametrize("length", ["none", "one", "past every table"])
@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_nothing_ends_in_a_fault(key, length, kind, roster_files, run_once, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    size = {"none": 0, "one": 1, "past every table": _longest_table(load_system(key)) + 2}[length]
    files = roster_files(key, size, kind)
    for line in _command_lines(key, files, size):
        result = run_once(line)  # any error but our own fails the test here
        can_be_done = size > 0 and (line[0] != "table" or key == "battlesystem")
        if can_be_done:
            assert result.exit_code == 0, (line, result.stderr)
        elif line[0] != "build":
            assert (result.exit_code, "Error: " in result.stderr) == (2, True), line
    if size:
        headline = load_system(key).headline.name
        from_csv = json.loads(run("recalc", *roster_files(key, size, "CSV"), "--format", "json").stdout)
        saved = json.loads((tmp_path / "rated.json").read_text("utf-8"))
        assert [row[headline] for row in saved] == [row[headline] for row in from_csv]
