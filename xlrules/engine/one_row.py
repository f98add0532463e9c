"""Works rules out quickly for one row at a time, as a cell function that is filled down needs.

Most of that work is the same for every row. So each rule is turned into a Python function once for a layout, which is
a set of supplied columns. Whatever no supplied column reaches is worked out then. A layout holds no supplied value,
so a change of house rules, log or roster cannot leave it out of date.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from xlrules.engine import operations as op
from xlrules.engine.evaluation import Values
from xlrules.engine.expressions import BLANK, Condition, Expression, Operand
from xlrules.engine.operations import Array
from xlrules.engine.tables import Column, Span, Table

# A rule is compiled either to its value, if that is fixed, or to a function that finds its value.
Compiled = Any
Finder = Callable[["OneRow"], Any]
# In a layout, this size stands for any number of rows above one.
_MANY = 2
# One operand with this value settles the whole condition.
_SETTLED_BY = {op.ALL: np.False_, op.ANY: np.True_}


class OneRow(Values):
    """Values for a roster of one row. Tables that go with it, such as its log, may have any number.

    The row's figures are numpy scalars, which are many times quicker than arrays, and an IF works out only the branch
    that the row takes. So `of` may give a single value where plain `Values` give a column of one.
    """

    def __init__(self, supplied: Mapping[Any, Any], sizes: Mapping[Table, int]) -> None:
        super().__init__(supplied, sizes)
        self.found = {
            column: _single(value) for column, value in self.supplied.items() if _matters(column, value)
        }
        self._layout = _layout(
            frozenset(self.found), frozenset((table, min(size, _MANY)) for table, size in sizes.items())
        )

    @cached_property
    def plain(self) -> Values:
        return Values(self.supplied, self.sizes)

    def __getitem__(self, column: Column) -> Array:
        return self._value(self._layout.column(column))

    def of(self, rule: Operand) -> Array:
        return self._value(self._layout.whole_rule(rule))

    def _value(self, compiled: Compiled) -> Array:
        if not callable(compiled):
            return np.asarray(compiled)
        with np.errstate(all="ignore"):
            return np.asarray(compiled(self))


def quickest(values: Values, table: Table) -> Values:
    """Gives the same values, in the form that works them out soonest for the rows of this table."""
    return OneRow(values.supplied, values.sizes) if values.size(table) == 1 else values


def _matters(column: Column, value: Array) -> bool:
    """A row that is in use and could be read is what a table assumes. Leaving that out lets more steps be fixed."""
    if column is column.table.used or column is column.table.unread:
        return bool(np.count_nonzero(value != column.default))
    return value.size > 0


def _single(value: Any) -> Any:
    """Takes a lone number out of its array. Text stays in one, or numpy would give it a fixed width."""
    if type(value) is not np.ndarray or value.size != 1:
        return value
    return value.reshape(()) if value.dtype.hasobject else value.flat[0]


def _finder(compiled: Compiled) -> Finder:
    return compiled if callable(compiled) else lambda values: compiled


class _Layout:
    def __init__(self, supplied: frozenset[Column], sizes: frozenset[tuple[Table, int]]) -> None:
        self._supplied, self._fixed = supplied, Values(sizes=dict(sizes))
        # Some rules are written afresh for each call, so these caches need a limit. A game has far fewer of its own.
        self.column = lru_cache(maxsize=8192)(self._column)
        self.whole_rule = lru_cache(maxsize=1024)(self._compile)

    def _size_varies(self, table: Table) -> bool:
        return self._fixed.sizes.get(table) == _MANY or table.grows_with is not None

    def _column(self, column: Column) -> Compiled:
        table = column.table
        if column in self._supplied:
            return lambda values: values.found[column]
        if column in table.carried or (column is table.row and self._size_varies(table)):
            return lambda values: values.plain[column]
        if column.rule is None:
            return _single(self._fixed[column])
        blank = "" if column.kind.is_text else BLANK
        step = self._compile(
            column.rule if column.always else Expression(op.IF, table.ready, column.rule, blank)
        )
        if not callable(step):
            return step

        def once(values: OneRow) -> Any:
            if column not in values.found:
                values.found[column] = _single(step(values))
            return values.found[column]

        return once

    def _compile(self, rule: Operand) -> Compiled:
        if isinstance(rule, Column):
            read = self.column(rule)
            return _applied(lambda flag: flag == 1, [read]) if isinstance(rule, Condition) else read
        if isinstance(rule, Span):
            return self._span(rule)
        if not isinstance(rule, Expression):
            return _single(self._fixed.of(rule))
        assert rule.operation is not None
        if rule.operation is op.SHORTCUT:
            return self._compile(rule.operands[0])
        if rule.operation in (op.IF, op.RARE_IF):
            return self._choice(*rule.operands)
        operands = [self._compile(one) for one in rule.operands]
        settled = _SETTLED_BY.get(rule.operation)
        if any(one is settled for one in operands):
            return settled
        return _applied(rule.operation.function, operands)

    def _span(self, span: Span) -> Compiled:
        table = span.columns[0].table
        if self._size_varies(table) or (
            self._fixed.size(table) and any(callable(self.column(one)) for one in span.columns)
        ):
            return lambda values: values.span(span)
        return self._fixed.span(span)

    def _choice(self, condition: Operand, then: Operand, otherwise: Operand) -> Compiled:
        test = self._compile(condition)
        if not callable(test):
            if test.all() or not test.any():
                return self._compile(then if test.any() else otherwise)
            return _applied(np.where, [test, self._compile(then), self._compile(otherwise)])

        @cache
        def branch(holds: bool) -> Finder:
            return _finder(self._compile(then if holds else otherwise))

        def choose(values: OneRow) -> Any:
            holds = test(values)
            if not holds.ndim:
                return branch(bool(holds))(values)
            if not holds.any():
                return branch(False)(values)
            return np.where(holds, branch(True)(values), branch(False)(values))

        return choose


def _applied(function: Callable[..., Any], operands: Sequence[Compiled]) -> Compiled:
    if not any(map(callable, operands)):
        with np.errstate(all="ignore"):
            return _single(function(*operands))
    finders = [_finder(one) for one in operands]
    # Nearly every operation has one operand or two, and a call is quicker without a list of them.
    if len(finders) == 1:
        return lambda values, only=finders[0]: function(only(values))
    if len(finders) == 2:
        first, second = finders
        return lambda values: function(first(values), second(values))
    return lambda values: function(*[one(values) for one in finders])


_layout = lru_cache(maxsize=64)(_Layout)
