"""Who a tracker can pick: the units on the plan, or those on the roster while the plan is empty."""

from dataclasses import dataclass
from typing import Any

from xlrules.engine import (
    BLANK,
    Choice,
    Condition,
    Extension,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    join,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.engine.tables import Span
from xlrules.model.campaign import Campaign
from xlrules.model.plan import ROOM, Plan

MORE_THAN_ANY_ROSTER = 100_000


@dataclass(frozen=True)
class Fighter:
    """One unit in a fight. `row` tells it from the others: it is its row of the plan, or else of the roster.

    `plan_row` is 0 if there is no plan, and `roster_row` is 0 for a monster that the plan takes from the bestiary.
    """

    row: NumberColumn
    plan_row: NumberColumn
    roster_row: NumberColumn
    count: NumberColumn


class Lineup:
    def __init__(self, campaign: Campaign, plan: Plan) -> None:
        self.campaign, self.plan, self.roster = campaign, plan, campaign.log.force.listing
        summary = Table("tracker_lineup", rows=[{}])
        planned = summary.step("planned", plan.table.one.sum(), always=True)
        self.on_plan = summary.flag_step("on_plan", planned > 0, always=True)
        self._on_roster = Extension(self.roster.table, "tracker")
        self._on_the_plan = Extension(plan.table, "tracker")
        rated = self._on_roster.step("tracker_rated", when(self.roster.table.sound), always=True)
        # This is how many units there are to pick from.
        self.size = summary.step("size", when(self.on_plan, planned, rated.sum()), always=True)
        # The drop-down lies along the roster's rows, since a workbook has more of those than of the plan's.
        plan_row = self._on_the_plan.step("tracker_row", when(plan.table.used, plan.table.row), always=True)
        row, last = self.roster.table.row, summary.step("last_row", plan_row.max(), always=True)
        offered = words(self.on_plan, words(row <= last, plan.name.at(row)), self.roster.names)
        self._offered = Listing(self._on_roster.text_step("tracker_name", offered, always=True))
        # The plan calls its "Orcs" Orc, and either will do. Of rows that were typed alike, it means the one that leads.
        typed = Listing(plan.unit)
        alike = typed.find(self._on_the_plan, "tracker_typed_alike", plan.unit)
        alias = words((alike > 0) & plan.leads(alike), join(";", typed.key(plan.unit), ";"))
        self._aliases = self._on_the_plan.text_step("tracker_alias", alias, always=True)

    def pick(self, table: Table, name: str, help: str, **more: Any) -> Choice:
        """Adds a field that names a unit. `check_known` refuses a name that is neither on the plan nor the roster."""
        roster, title = self.roster, self.roster.table.title
        typed = table.text(name, help, listing=self._offered, **more)
        key = roster.key_step(table, name, typed)
        by_name, by_alias, listed = (
            Number(op.FIND_WHOLE, key, Span(keys))
            for keys in (self.plan.listing.keys, self._aliases, roster.keys)
        )
        row = table.step(
            f"{name}_row", when(self.on_plan, when(by_name > 0, by_name, by_alias), listed), always=True
        )
        on_roster = when(self.on_plan, 0, row)
        left_out = roster.check_it_fits(typed, key, row)
        table.check(
            roster.namesakes.at(on_roster) > 1, f"{typed.label} names two rows of {title}: rename one.", typed
        )
        table.check(
            (on_roster > 0) & ~roster.table.sound.at(on_roster),
            f"{typed.label} has a problem on {title}.",
            typed,
        )
        table.check(
            self.plan.usurps.at(when(self.on_plan, row)),
            f"{typed.label} names two rows of the Plan. Give the lower one a name under Called.",
            typed,
        )
        return Choice(typed, row, self._offered, key, left_out)

    def check_known(self, pick: Choice, is_unknown: Condition) -> None:
        typed, title = pick.typed, self.roster.table.title
        typed.table.check(is_unknown & self.on_plan, f"{typed.label} is not a name on the Plan.", typed)
        typed.table.check(is_unknown, f"{typed.label} is not a name on {title}.", typed, self.roster)

    def fighter(self, prefix: str, row: NumberColumn) -> Fighter:
        """Adds the steps for the unit that `row` names, to that column's table."""
        table, plan = row.table, self.plan
        plan_row = table.step(f"{prefix}plan_row", when(self.on_plan, row))
        roster_row = table.step(f"{prefix}roster_row", when(self.on_plan, plan.roster_row.at(row), row))
        count = when(self.on_plan, plan.count.at(row), self.campaign.strength.at(row))
        return Fighter(row, plan_row, roster_row, table.step(f"{prefix}count", count))

    def name(self, row: Number) -> Text:
        return words(self.on_plan, self.plan.name.at(row), self.roster.names.at(row))

    def side_name(self, row: Number) -> Text:
        side = self.roster.table.columns["side"]
        assert isinstance(side, TextColumn)
        return words(self.on_plan, self.plan.side_name.at(row), side.at(row))

    def shown(self, attacker: Choice, target: Choice) -> NumberColumn:
        """Gives a table of the units to show, as its step for their rows. If not all fit, those picked come first."""
        table = Table("tracker_units", rows=[{}] * ROOM)
        table.only_if = table.row <= self.size

        def nth_of(steps: Extension, is_listed: Condition) -> Number:
            row = steps.table.row
            is_picked = attacker.row.position_of(row) + target.row.position_of(row) > 0
            waiting = when((self.size > ROOM) & ~is_picked, MORE_THAN_ANY_ROSTER)
            order = steps.step("tracker_order", when(is_listed, row + waiting, BLANK), always=True)
            return order.position_of(order.nth_smallest(table.row))

        planned = nth_of(self._on_the_plan, self.plan.table.used)
        return table.step(
            "unit_row", when(self.on_plan, planned, nth_of(self._on_roster, self.roster.table.sound))
        )
