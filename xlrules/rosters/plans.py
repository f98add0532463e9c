"""From a battle plan, as it lies on a sheet, to its two sides."""

from dataclasses import replace

import numpy as np

from xlrules.errors import SeveralFaults, XlrulesError, quoted
from xlrules.model.orders import Orders, PlannedSide
from xlrules.model.plan import Plan
from xlrules.model.system import System
from xlrules.model.unit import Unit
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source, squashed
from xlrules.rosters.locate.plans import ORDERS
from xlrules.rosters.locate.rows import find_rows
from xlrules.rosters.options import Options
from xlrules.rosters.parse.entries import with_checked
from xlrules.rosters.parse.own_columns import NearMiss, check_headings
from xlrules.rosters.parse.tables import parse_tables
from xlrules.rosters.rating import Roster
from xlrules.rosters.sides import MOST_UNITS, not_found, unit_at

_NO_ORDER = ("", "no", "none", "0", "false", "-")


def plan_of(system: System) -> Plan:
    if system.plan is None:
        raise XlrulesError(f"{system.title} has no rules for a battle plan. Give the two sides instead.")
    return system.plan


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
    problems = [one for one in roster.problems if one.table is plan.table]
    is_unknown = roster.values.of(plan.roster_row + plan.monster_row) == 0
    typed = roster.values.column(plan.unit)
    # A battle's own message knows the bestiary's names as well as the roster's.
    faults = [
        f"{one.place}: {not_found(typed[one.row], roster)}"
        if one.column is plan.unit and typed[one.row] and is_unknown[one.row]
        else str(one)
        for one in problems
    ]
    if misspelt or faults:
        raise SeveralFaults(*misspelt, *faults)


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
