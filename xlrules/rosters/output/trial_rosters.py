"""Rates many copies of forces at once, each with one figure moved."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlrules.engine import Array, Column, Table, Values
from xlrules.model.system import System

# The forces and contingents in one trial roster. More take more memory, and are no quicker.
_ROWS_AT_ONCE = 16_000


class Lever(NamedTuple):
    """A figure of the force in `row`, to move in one direction. `part` says which contingent's it is."""

    row: int
    column: Column
    part: int | None
    label: str
    start: float
    step: float
    most_steps: int

    @property
    def figure(self) -> tuple[int, Column, int | None]:
        """The same for a figure's two levers, up and down."""
        return self.row, self.column, self.part


class TrialRosters:
    """`values` must be free of any log, as `Campaign.settled` makes them."""

    def __init__(self, system: System, values: Values) -> None:
        self._system, self._values = system, values
        owners = values.column(system.part_of.row) if system.part_of else np.empty(0)
        # The contingents' rows, force by force, and where each force's begin among them.
        self._parts = np.argsort(owners, kind="stable")
        self._starts = np.searchsorted(owners[self._parts], np.arange(1, values.size(system.roster) + 2))
        self._part_counts = np.diff(self._starts)
        self._inputs = {table: self._inputs_of(table) for table in system.army_tables}

    def parts_of(self, row: int) -> Array:
        return self._parts[self._starts[row] : self._starts[row + 1]]

    def differences(
        self, levers: Sequence[Lever], which: Array, steps: Array, results: Sequence[Column]
    ) -> Array:
        """What each trial adds to each result, with a row for each trial.

        A trial moves one lever. `which` gives its place among the levers, and `steps` says how far it goes.
        """
        found = np.empty((len(which), len(results)))
        if not len(which):
            return found
        columns = {
            column: number for number, column in enumerate(dict.fromkeys(one.column for one in levers))
        }
        figures = [(one.row, columns[one.column], one.part or 0, one.start, one.step) for one in levers]
        *places, start, step = np.array(figures, float)[which].T
        (rows, moved, parts), ends = np.array(places, int), start + step * steps
        batches = np.cumsum(1 + self._part_counts[rows]) // _ROWS_AT_ONCE
        for batch in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(batches)) + 1):
            supplied, sizes, first_parts = self._copies(rows[batch])
            for column, number in columns.items():
                if len(own := np.flatnonzero(moved[batch] == number)):
                    cells = (
                        own if column.table is self._system.roster else first_parts[own] + parts[batch[own]]
                    )
                    supplied[column] = np.full(sizes[column.table], supplied[column])
                    supplied[column][cells] = ends[batch[own]]
            trial = self._values.plus(supplied, sizes)
            for index, result in enumerate(results):
                found[batch, index] = trial.column(result) - self._values.column(result)[rows[batch]]
        return found

    def _inputs_of(self, table: Table) -> dict[Column, Array]:
        """All that a copy of a row needs. A column whose rows are all alike is one value, which is quicker."""
        # Names are not looked up again, which saves most of the time.
        chosen = [one for one in table.columns.values() if one.always and one.name.endswith("_row")]
        changes = [self._system.campaign.change] if table is self._system.roster else []
        inputs = {}
        for column in (*table.fields, *chosen, *changes, table.used, table.unread):
            cells = self._values.column(column)
            is_alike = len(cells) and ((cells == cells[0]).all() or (cells != cells).all())  # NaN is a blank
            inputs[column] = np.asarray(cells[0], cells.dtype) if is_alike else cells
        return inputs

    def _copies(self, rows: Array) -> tuple[dict[Column, Array], dict[Table, int], Array]:
        """The entries and sizes of a roster of these forces, and the row of each one's first contingent in it."""
        system, counts = self._system, self._part_counts[rows]
        first_parts = np.cumsum(counts) - counts
        parts = self._parts[np.repeat(self._starts[rows] - first_parts, counts) + np.arange(counts.sum())]
        copied = dict(zip(system.army_tables, (rows, parts), strict=False))
        supplied = {
            column: cells[copied[table]] if cells.ndim else cells
            for table in copied
            for column, cells in self._inputs[table].items()
        }
        if system.parts and system.part_of:
            # The force is sound, so its contingents are. Their checks would look for it by its row in the real roster.
            supplied[system.parts.problem] = np.full(len(parts), "", object)
            supplied[system.part_of.row] = np.repeat(np.arange(1.0, len(rows) + 1), counts)
        return supplied, {table: len(its_rows) for table, its_rows in copied.items()}, first_parts
