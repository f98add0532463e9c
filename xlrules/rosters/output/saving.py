"""Saving results: in the roster's own file, or in another."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from xlrules.errors import XlrulesError
from xlrules.rosters.files import WORKBOOK_SUFFIXES
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.result_columns import marked_as_ours
from xlrules.rosters.output.listed import entries, records, results
from xlrules.rosters.output.text import json_pieces, records_csv
from xlrules.rosters.output.updates import grid_of, sheet_column, updated_csv, updated_workbook
from xlrules.rosters.rating import Roster
from xlrules.xlsx.atomic import atomic_write
from xlrules.xlsx.columns import ListColumn

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,9})(?:\.\d{0,4}[1-9])?", re.ASCII)


def files_of(roster: Roster) -> list[Path]:
    """The files that hold its forces or units, which is where results go."""
    return [*dict.fromkeys(Path(source.grid.file) for source in roster.sources_of(roster.system.roster))]


def all_records(
    rosters: Sequence[Roster], make: Callable[[Roster], list[dict[str, Any]]] = records
) -> list[dict[str, Any]]:
    """The records of every roster. With several armies, each says which file it came from."""
    if len(rosters) == 1:
        return make(rosters[0])
    rows = []
    for roster in rosters:
        files = [one.grid.file for one in roster.sources_of(roster.system.roster) for _ in one.rows]
        rows += [{"file": file} | row for file, row in zip(files, make(roster), strict=True)]
    return rows


def check_in_place(roster: Roster) -> None:
    for path in files_of(roster):
        if not (grid_of(roster, path).csv or grid_of(roster, path).xml):
            raise XlrulesError(
                f"Cannot change {path} in place. Use -o FILE.xlsx, or save it as .xlsx or .csv first."
            )


def save_in_place(roster: Roster, path: Path, read_at: tuple[int, int]) -> list[str]:
    """Keeps the old file as a backup. `read_at` is its `version` when it was read. Returns what to tell the DM."""
    is_csv = grid_of(roster, path).csv
    update = updated_csv(roster, path, in_place=True) if is_csv else updated_workbook(roster, path)
    if not update.changed:
        return [*update.notices, f"{path} is unchanged."]
    return [*update.notices, replace_with_backup(path, update.write, read_at)]


def replace_with_backup(path: Path, write: Callable[[BinaryIO], object], read_at: tuple[int, int]) -> str:
    """Refuses a file whose `version` is no longer `read_at`. Returns what to tell the DM."""
    backup = _free_backup(path)
    with atomic_write(path, overwrite=True) as file:
        write(file)
        if version(path) != read_at:
            raise XlrulesError(
                f"{path} was saved by another program meanwhile, and is left alone. Try again."
            )
        with atomic_write(backup, permissions_of=path) as copy, path.open("rb") as original:
            shutil.copyfileobj(original, copy)
    return f"Updated {path}. The old one is kept as {backup.name}."


def _free_backup(path: Path) -> Path:
    backup, number = path.with_stem(f"{path.stem}.backup"), 1
    while backup.exists():
        number += 1
        backup = path.with_stem(f"{path.stem}.backup-{number}")
    return backup


def version(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:  # reading it will say why
        return 0, 0
    return status.st_mtime_ns, status.st_size


def backed_up(path: Path) -> Path | None:
    """The file that this is a backup of, by its name."""
    match = re.fullmatch(r"(.+)\.backup(?:-\d+)?", path.stem)
    return path.with_name(match[1] + path.suffix) if match else None


def save_as(rosters: Sequence[Roster], output: Path, overwrite: bool) -> list[str]:
    """From one file of the same kind, the output is a copy of it with results. Returns what to tell the DM."""
    suffix, notices = output.suffix.lower(), []
    only, *others = (path for roster in rosters for path in files_of(roster))
    with atomic_write(output, overwrite) as file:
        if suffix == ".json":
            file.writelines(map(str.encode, json_pieces(all_records(rosters))))
        elif suffix == ".csv" and not others and grid_of(rosters[0], only).csv:
            update = updated_csv(rosters[0], only, in_place=False)
            update.write(file)
            notices = update.notices
        elif suffix == ".csv":
            rows = all_records(rosters)
            for row in rows:
                if "problem" in row:
                    row["problem"] = marked_as_ours(row["problem"])
            file.write(records_csv(rows).encode("utf-8-sig"))
        elif not others and grid_of(rosters[0], only).xml and only.suffix.lower() == suffix:
            update = updated_workbook(rosters[0], only)
            update.write(file)
            notices = update.notices
        elif not others and only.suffix.lower() == ".xlsm":
            raise XlrulesError(f"{output} would lose the macros of {only}. Use a name that ends in .xlsm.")
        elif suffix == ".xlsm":
            raise XlrulesError(
                f"Only a single .xlsm can be saved as {output}. Use a name that ends in .xlsx."
            )
        else:
            from xlrules.xlsx.plain import write_lists

            write_lists(file, [sheet for roster in rosters for sheet in _lists(roster, len(rosters) > 1)])
            if any(path.suffix.lower() in WORKBOOK_SUFFIXES for path in (only, *others)):
                notices = [f"{output} holds only the roster's values, without the rest of your workbook."]
    left_out = dict.fromkeys(
        one.table.name
        for roster in rosters
        for one in roster.sources
        if one.rows and one.table is not roster.system.roster
    )
    if left_out and suffix in (".csv", ".json"):
        notices += [
            f"{output} has no room for the {' or the '.join(left_out)}. Keep those, or save as .xlsx."
        ]
    return [*notices, f"Saved {output}."]


def _lists(roster: Roster, named_by_file: bool) -> list[tuple[str, list[ListColumn]]]:
    lists = []
    for table in roster.system.roster_tables:
        if roster.sources_of(table):
            listed = entries(roster, table)
            for one in listed.values():
                if one.column is None:
                    one.values = list(map(_number_if_plain, one.values))
                elif one.column.kind.form == "flag":
                    one.values = [
                        ("no", "yes")[value] if isinstance(value, bool) else value for value in one.values
                    ]
            if table is roster.system.roster:
                listed |= results(roster, table)
                if problems := listed.get(table.problem.name):
                    problems.values = list(map(marked_as_ours, problems.values))
            prefix = f"{files_of(roster)[0].stem} " if named_by_file else ""
            lists.append((prefix + table.title, list(map(sheet_column, listed.values()))))
    return lists


def _number_if_plain(cell: Cell) -> Cell:
    """Turns a CSV's text into a number where that loses nothing: 12 is one, but 007 is not."""
    return float(cell) if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell) else cell
