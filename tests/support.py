"""Ways into the product that many tests share."""

import csv
from pathlib import Path

from click.testing import CliRunner

from xlrules.cli import main
from xlrules.games import load_system
from xlrules.rosters.grid import Grid
from xlrules.rosters.options import Options
from xlrules.rosters.rating import rate

EXAMPLES = Path(__file__).parent / "examples"


def example_rows(name):
    with (EXAMPLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def grid(rows):
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    return Grid("test.csv", "", [headings, *([row.get(heading) for heading in headings] for row in rows)])


def rated(key, rows, parts=(), log=(), today=None, **rules):
    """A roster from rows given as dictionaries, under these house rules."""
    system = load_system(key)
    changed = {system.house_rules.columns[name]: [value] for name, value in rules.items()}
    grids = [grid(table) for table in (rows, parts, log) if table]
    return rate(grids, Options(system, rules=changed, today=today))


def results(roster):
    """A dictionary for each row, with its results and its problem."""
    table = roster.system.roster
    columns = {column.name: roster.results(column) for column in roster.result_columns}
    columns["problem"] = roster.problem_column(table)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def run(*arguments):
    """Runs a command. A traceback fails the test."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
