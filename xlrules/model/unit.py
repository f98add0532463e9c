"""One row of a rated roster, with the head count that it has in a battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlrules.engine import Array, Column, Values
from xlrules.model.system import System


@dataclass(frozen=True)
class Unit:
    """`values` hold the whole roster and its house rules. `count` need not be the roster's."""

    system: System
    values: Values
    row: int
    name: str
    count: int

    def __str__(self) -> str:
        return f"{self.count:,} {self.name}" if self.count else self.name

    def __getitem__(self, column: Column) -> float:
        """A figure as it stands on the roster."""
        return float(self.values.column(column)[self.row])

    def text(self, column: Column) -> str:
        return str(self.values.column(column)[self.row])

    @cached_property
    def _settled(self) -> Values:
        return self.system.campaign.settled(self.values)

    def at_count(self, count: int | Array) -> Values:
        """This row alone with its parts, worked out again for another head count, or for an array of them."""
        table, values = self.system.roster, self._settled
        own = {column: values.column(column)[self.row] for column in values.supplied if column.table is table}
        sizes = {table: 1}
        if link := self.system.part_of:
            parts, is_own = link.typed.table, values.column(link.row) == self.row + 1
            own |= {one: values.column(one)[is_own] for one in values.supplied if one.table is parts}
            sizes[parts] = int(is_own.sum())
        return values.plus(own | {self.system.size: count}, sizes)


def roster_of(units: Sequence[Unit]) -> Values:
    """A roster of just these units, at their present head counts, with every step already worked out."""
    roster = units[0].system.roster
    alone = [unit.at_count(unit.count) for unit in units]
    figures = {
        column: np.concatenate([one.column(column) for one in alone]) for column in roster.columns.values()
    }
    del figures[roster.row]
    return alone[0].plus(figures, {roster: len(units)})
