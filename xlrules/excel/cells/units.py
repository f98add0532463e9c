"""Units and sides given as arguments, and the table of a battle's odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.tables import options_in, range_source, rated_table
from xlrules.model.system import System
from xlrules.model.unit import Unit
from xlrules.odds.methods import fight, method_for
from xlrules.odds.outcomes import left_out_lines
from xlrules.odds.plans import all_warnings, side_of, with_guesses
from xlrules.odds.reports import PLAN_COLUMNS, UNIT_COLUMNS, planned_figures
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.plans import plan_of, planned_sides, with_plan
from xlrules.rosters.rating import Roster
from xlrules.rosters.sides import bestiary_only, read_side, unit_at


@dataclass
class UnitFinder:
    """Finds units for a call. A name is looked for in `table`, and then in any bestiary."""

    system: System
    rules: Argument
    table: Argument = OMITTED
    parts: Argument = OMITTED

    @cached_property
    def _roster(self) -> Roster:
        if self.table.blank:
            return bestiary_only(options_in(self.system, self.rules))
        return rated_table(self.system, self.table, self.rules, self.parts).roster

    def units(self, argument: Argument) -> list[Unit]:
        """Reads units from text such as "12 hill giants, 60 cultists", or from a table with its headings."""
        if argument.shape == (1, 1):
            text, roster = argument.text(), self._roster
            with argument.blamed():
                return read_side(text, roster)
        roster = rated_table(self.system, argument, self.rules, self.parts, is_whole=False).roster
        if not roster.names:
            raise argument.refusal("Give a row of headings, with a unit below it.")
        with argument.blamed():
            return [unit_at(roster, row) for row in range(len(roster.names))]

    def sides(self, side_a: Argument, side_b: Argument, **terms: Any) -> tuple[Side, Side]:
        """Reads two sides, or a plan in place of the first if the second is left out. `terms` are for both."""
        if not side_b.blank or side_a.shape[0] == 1:
            return Side(self.units(side_a), **terms), Side(self.units(side_b), **terms)
        a, b = planned_sides(with_plan(self._roster, range_source(plan_of(self.system).table, side_a)))
        return side_of(a, **terms), side_of(b, **terms)

    def unit(self, argument: Argument) -> Unit:
        first, *others = self.units(argument)
        if others:
            raise argument.refusal(f"Give one unit, not {len(others) + 1}.")
        return first


def method_in(method: Argument, side: Side) -> str:
    name = method.text("")
    with method.blamed():
        return method_for(side, name)


def battle_table(a: Side, b: Side, method: str | None = None) -> Range:
    """Fights the battle from a fixed seed, so that a sampled one keeps its answer when Excel recalculates."""
    sampling = Sampling()
    outcome = with_guesses(fight(a, b, method, sampling), a, b, method, sampling)
    table: Range = [
        ["Side", "Wins", "Draw", "Losses", "Margin"],
        [str(a), outcome.a_wins, outcome.draw, outcome.a_losses, outcome.margin],
        [str(b), outcome.b_wins, outcome.draw, outcome.b_losses, outcome.margin],
    ]
    if a.orders:
        table.append(["Unit", *PLAN_COLUMNS])
        table += [[one.name, *planned_figures(one)] for one in outcome.units]
    return with_notes(table, [*all_warnings(outcome, a, b), *left_out_lines(outcome.left_out)])


def losses_table(a: Side, b: Side) -> Range:
    outcome = fight(a, b, None, Sampling())
    table: Range = [["Side", "Name", *UNIT_COLUMNS]]
    table += [[one.side.upper(), one.name, *one.figures] for one in outcome.units]
    return table


def with_notes(table: Range, notes: Sequence[str]) -> Range:
    """Puts any notes down a further column, so that every figure stays where it is. The last row takes the rest."""
    if not notes:
        return table
    last = len(table) - 1
    cells = [*notes[:last], " ".join(notes[last:]) or None]
    return [[*row, note] for row, note in zip_longest(table, cells)]
