"""Works a rule out over whole columns at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from xlrules.engine.expressions import BLANK, Condition, Expression, Operand
from xlrules.engine.operations import RARE_IF, SHORTCUT, Array
from xlrules.engine.tables import Column, Extension, Span, Table


def _dtype(column: Column) -> type:
    return object if column.kind.is_text else float


@lru_cache(maxsize=1024)
def _built_in_rows(column: Column) -> Array:
    """A table's built-in rows never change, and a bestiary has many."""
    values: Array = np.array(
        [row.get(column.name, column.default) for row in column.table.rows], _dtype(column)
    )
    values.flags.writeable = False
    return values


class Values:
    """The value of every column, worked out when first asked for. A step that is supplied is not computed.

    Supplied values may have any shapes that broadcast together. A table needs a size only to be summed or
    looked up in; without one it has its built-in rows.
    """

    def __init__(self, supplied: Mapping[Any, Any] = {}, sizes: Mapping[Table, int] = {}) -> None:
        self.supplied: dict[Column, Array] = {
            column: np.asarray(value, _dtype(column)) for column, value in supplied.items()
        }
        self.sizes = dict(sizes)
        self._known = dict(self.supplied)
        self._columns: dict[Column, Array] = {}
        self._ready: dict[Table, Array | None] = {}

    def plus(self, supplied: Mapping[Any, Any], sizes: Mapping[Table, int] = {}) -> Values:
        return Values({**self.supplied, **supplied}, {**self.sizes, **sizes})

    def size(self, table: Table) -> int:
        if table in self.sizes:
            return self.sizes[table]
        return len(table.rows) + (self.size(table.grows_with) if table.grows_with else 0)

    def __getitem__(self, column: Column) -> Array:
        """A column's values, with flags as 1 and 0. One that is the same on every row may be a single value."""
        if column not in self._known:
            if column in column.table.carried:
                self._settle(column.table)
            else:
                self._known[column] = self._built_in(column) if column.rule is None else self._step(column)
        return self._known[column]

    def column(self, column: Column) -> Array:
        """One value for each row."""
        if column not in self._columns:
            size = self.size(column.table)
            value = self[column] if size else np.empty(0, _dtype(column))
            self._columns[column] = value if value.shape == (size,) else np.full(size, value, value.dtype)
        return self._columns[column]

    def of(self, rule: Operand) -> Array:
        with np.errstate(all="ignore"):  # both sides of an IF are worked out, the unused one too
            return self._evaluate(rule)

    def _evaluate(self, rule: Operand) -> Array:
        if not isinstance(rule, Expression):
            return np.asarray(rule, object if isinstance(rule, str) else float)
        if rule.operation is SHORTCUT:
            return self._evaluate(rule.operands[0])
        if rule.operation is RARE_IF and not self._evaluate(rule.operands[0]).any():
            return self._evaluate(rule.operands[2])
        if rule.operation:
            return np.asarray(rule.operation.function(*map(self._evaluate, rule.operands)))
        if isinstance(rule, Column):
            return np.asarray(self[rule] == 1) if isinstance(rule, Condition) else self[rule]
        assert isinstance(rule, Span)
        return self.span(rule)

    def span(self, span: Span) -> Array:
        columns = [self.column(column) for column in span.columns]
        return columns[0] if len(columns) == 1 else np.column_stack(columns)

    def _built_in(self, column: Column) -> Array:
        table = column.table
        if column is table.row:
            return np.arange(1.0, self.size(table) + 1)
        if column in (table.used, table.unread) or table in self.sizes or not table.rows:
            return np.asarray(column.default, _dtype(column))
        return _built_in_rows(column)

    def _step(self, column: Column) -> Array:
        assert column.rule is not None
        value = self.of(column.rule)
        if column.always or (ready := self._ready_rows(column.table)) is None:
            return value
        return np.where(ready, value, self.of("" if column.kind.is_text else BLANK))

    def _ready_rows(self, table: Table) -> Array | None:
        """Marks the rows whose steps are worked out, or gives None if that is every row."""
        if table not in self._ready:
            ready = self.of(table.ready)
            self._ready[table] = None if ready.all() else ready
        return self._ready[table]

    def _settle(self, table: Table) -> None:
        """A carried sum depends on earlier rows alone, so each pass gets at least one more row right."""
        carried: dict[Column, Array] = {column: np.zeros(self.size(table)) for column in table.carried}
        while True:
            trial = self.plus(carried)
            # What is known already cannot depend on these sums, and nor can the other tables that they read.
            trial._known = self._known | trial._known
            before, carried = carried, {column: trial._step(column) for column in carried}
            self._known |= {one: value for one, value in trial._known.items() if one.table is not table}
            if all(np.array_equal(before[column], carried[column], equal_nan=True) for column in carried):
                self._known.update(carried)
                return


class SomeRows(Values):
    """Works an extension's steps out on a few rows of its table. All else is read from `whole`, and not done again."""

    def __init__(self, whole: Values, steps: Extension, rows: Sequence[int]) -> None:
        super().__init__(sizes={steps.table: len(rows)})
        self._whole, self._steps, self._rows = whole, steps, np.array(rows, int)

    def __getitem__(self, column: Column) -> Array:
        if column.extension is self._steps:
            return super().__getitem__(column)
        is_mine = column.table is self._steps.table
        return self._whole.column(column)[self._rows] if is_mine else self._whole[column]

    def span(self, span: Span) -> Array:
        return self._whole.span(span)
