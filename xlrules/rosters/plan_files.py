"""Finds the battle plan in a file, and the roster that goes with it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from xlrules.errors import XlrulesError, quoted
from xlrules.rosters.cell_text import name_key
from xlrules.rosters.files import read_grids
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.defined_names import table_name
from xlrules.rosters.locate.headings import wired_source
from xlrules.rosters.locate.plans import has_plan_headings, is_plan, plan_source
from xlrules.rosters.locate.recognition import NoRoster
from xlrules.rosters.options import Options
from xlrules.rosters.output.battle_roster import source_of_rows
from xlrules.rosters.plans import plan_of, with_plan
from xlrules.rosters.rating import Roster, rate
from xlrules.rosters.reading import roster_sheets
from xlrules.rosters.sides import bestiary_only


def read_plan(path: Path, roster: Roster | None, options: Options) -> Roster:
    """The roster with the plan in that file. Without a roster, the file's own is used, or else the bestiary."""
    grids = read_grids(path, options.encoding, "table")
    if any(grid.generated for grid in grids):
        roster = roster or rate(grids, options)
        table = plan_of(roster.system).table
        if grid := next((one for one in grids if table_name(table) in one.names), None):
            return with_plan(roster, wired_source(grid, table))
        raise XlrulesError(f"{path} has no Plan sheet. To add one, use xlrules build with --in-place.")
    grid = _plan_sheet(grids, options.sheets)
    roster = roster or _own_roster(
        [one for one in grids if one is not grid and not is_plan(one)], grid, options
    )
    plan_of(roster.system)
    source = plan_source(grid, roster.system)
    assert source is not None
    return with_plan(roster, source)


def _plan_sheet(grids: Sequence[Grid], wanted: Sequence[str]) -> Grid:
    """A roster may have a Side and a Name too, so a sheet that is plainly a plan comes first."""
    possible = list(filter(has_plan_headings, grids))
    plainly = [one for one in possible if is_plan(one)]
    asked = [one for one in plainly or possible if name_key(one.sheet) in map(name_key, wanted)]
    found = asked or [one for one in plainly if not one.hidden] or plainly or possible
    if not found:
        raise XlrulesError(f"{grids[0].file} has no plan. It needs a row of headings, with Side and Unit.")
    if len(found) > 1:
        options = " or ".join(f"--sheet {quoted(one.sheet)}" for one in found)
        raise XlrulesError(f"More than one sheet of {grids[0].file} could be the plan. Add {options}.")
    return found[0]


def _own_roster(others: Sequence[Grid], plan: Grid, options: Options) -> Roster:
    options = replace(
        options, sheets=[one for one in options.sheets if name_key(one) != name_key(plan.sheet)]
    )
    try:
        return rate(roster_sheets(others, options), options) if others else bestiary_only(options)
    except NoRoster:
        return bestiary_only(options)


def with_plan_rows(roster: Roster, rows: Sequence[Mapping[str, Cell]]) -> Roster:
    """The roster with a plan of these rows, whose keys are headings."""
    return with_plan(roster, source_of_rows(plan_of(roster.system).table, list(map(dict, rows))))
