"""From a battle plan in a file or a range to its two sides."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from xlrules.errors import XlrulesError, quoted
from xlrules.model.orders import Orders, PlannedSide
from xlrules.model.plan import Plan
from xlrules.model.system import System
from xlrules.model.unit import Unit
from xlrules.rosters.cell_text import name_key, tidy
from xlrules.rosters.files import read_grids
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.defined_names import table_name
from xlrules.rosters.locate.headings import Source, squashed, wired_source
from xlrules.rosters.locate.plans import ORDERS, has_plan_headings, is_plan, plan_source
from xlrules.rosters.locate.recognition import NoRoster
from xlrules.rosters.locate.rows import find_rows
from xlrules.rosters.options import Options
from xlrules.rosters.output.battle_roster import source_of_rows
from xlrules.rosters.parse.entries import with_checked
from xlrules.rosters.parse.own_columns import NearMiss, check_headings
from xlrules.rosters.parse.tables import parse_tables
from xlrules.rosters.rating import Roster, rate
from xlrules.rosters.reading import roster_sheets
from xlrules.rosters.sides import MOST_UNITS, bestiary_only, unit_at

_NO_ORDER = ("", "no", "none", "0", "false", "-")


def plan_of(system: System) -> Plan:
    if system.plan is None:
        raise XlrulesError(f"{system.title} has no rules for a battle plan. Give the two sides instead.")
    return system.plan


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


def with_plan(roster: Roster, source: Source) -> Roster:
    """The roster with this plan, in place of any that it had."""
    table, notices = source.table, find_rows(source)
    parsed = parse_tables(roster.system, [source], Options())
    readings = {column: one for column, one in roster.readings.items() if column.table is not table}
    blanks = {field: field.default for field in table.fields}
    return replace(
        roster,
        sources=[*(one for one in roster.sources if one.table is not table), source],
        checked=roster.checked | {table: parsed.checked[table]},
        values=with_checked(roster.values.plus(blanks), parsed.checked[table]),
        notices=[*roster.notices, *notices, *parsed.notices],
        readings=readings | parsed.readings,
    )


def with_plan_rows(roster: Roster, rows: Sequence[Mapping[str, Cell]]) -> Roster:
    return with_plan(roster, source_of_rows(plan_of(roster.system).table, list(map(dict, rows))))


def planned_sides(roster: Roster) -> tuple[PlannedSide, PlannedSide]:
    """The side that is named first, and then the other. It refuses a plan with any problem."""
    plan, values = plan_of(roster.system), roster.values
    _refuse_faults(roster, plan)
    names, sides = values.column(plan.name), values.column(plan.side)
    figures = {"arrives": plan.arrives, **plan.own_orders}
    columns = {name: np.broadcast_to(values.of(rule), len(names)) for name, rule in figures.items()}
    lacking = _orders_without_rules(roster, plan)

    def orders(row: int) -> Orders:
        target = int(values.column(plan.target_row)[row])
        given = {name: int(column[row]) for name, column in columns.items() if not np.isnan(column[row])}
        ranked = Orders(bool(values.column(plan.is_rear)[row]), target=names[target - 1] if target else "")
        return replace(ranked, left_out=tuple(lacking[row]), **given)  # type: ignore[arg-type]

    def side(number: int) -> PlannedSide:
        rows = np.flatnonzero(sides == number).tolist()
        name = str(values.column(plan.side_name)[rows[0]])
        if len(rows) > MOST_UNITS:
            raise XlrulesError(
                f"{quoted(name)} has {len(rows)} units, and the odds take up to {MOST_UNITS} a side."
            )
        return PlannedSide(name, [_unit(roster, plan, row) for row in rows], list(map(orders, rows)))

    return side(1), side(2)


def _refuse_faults(roster: Roster, plan: Plan) -> None:
    (source,) = roster.sources_of(plan.table)
    if not source.rows:
        raise XlrulesError(
            f"{source.place(source.heading_row)}: the plan has no rows. Add one for each unit."
        )
    misspelt = [one for one in check_headings(source) if isinstance(one, NearMiss)]
    if faults := [*misspelt, *(str(one) for one in roster.problems if one.table is plan.table)]:
        hint = "" if roster.names else " For units of your own, give a roster."
        is_unknown = (roster.values.column(plan.roster_row) + roster.values.of(plan.monster_row) == 0).any()
        raise XlrulesError(" ".join(faults) + (hint if is_unknown else ""))


def _unit(roster: Roster, plan: Plan, row: int) -> Unit:
    values, bestiary = roster.values, roster.system.bestiary
    listed = int(values.column(plan.roster_row)[row])
    if bestiary and not listed:
        unit = bestiary.at(int(values.of(plan.monster_row)[row]), roster)
    else:
        unit = unit_at(roster, listed - 1)
    return replace(unit, name=values.column(plan.name)[row], count=int(values.column(plan.count)[row]))


def _orders_without_rules(roster: Roster, plan: Plan) -> list[list[str]]:
    """For each row, the headings of the orders that it gives and that only another game's plan has."""
    (source,) = roster.sources_of(plan.table)
    headings = {at: squashed(tidy(source.headings[at])) for at in source.own}
    return [
        [
            heading
            for at, heading in headings.items()
            if heading in ORDERS and tidy(source.grid.rows[row][at]).lower() not in _NO_ORDER
        ]
        for row in source.rows
    ]
