"""Finds what a rule is worked out from."""

from collections import defaultdict
from collections.abc import Iterable

from xlrules.engine.expressions import Expression, Operand
from xlrules.engine.operations import SHORTCUT
from xlrules.engine.tables import Column, Span, Table


def columns_behind(rules: Iterable[Operand]) -> set[Column]:
    """Every column that these rules need in a sheet, however indirectly."""
    found: set[Column] = set()
    waiting = _columns_in(rules)
    while waiting:
        if (column := waiting.pop()) not in found:
            found.add(column)
            waiting += _columns_read_by(column)
    return found


def carried_loop(table: Table) -> set[Column]:
    """The columns that need their own values from earlier rows, by way of the table's carried sums."""
    readers = defaultdict(list)
    for column in columns_behind(table.carried):
        for source in _columns_read_by(column):
            readers[source].append(column)
    found: set[Column] = set()
    waiting = list(table.carried)
    while waiting:
        if (column := waiting.pop()) not in found:
            found.add(column)
            waiting += readers[column]
    return found


def reads_a_span(rule: Operand | None) -> bool:
    """Whether the rule's own formula names a range of cells."""
    if not isinstance(rule, Expression) or isinstance(rule, Span | Column):
        return isinstance(rule, Span)
    return any(map(reads_a_span, rule.operands[1:] if rule.operation is SHORTCUT else rule.operands))


def _columns_read_by(column: Column) -> list[Column]:
    if column.rule is None:
        return []
    return _columns_in([column.rule] if column.always else [column.rule, column.table.ready], column.table)


def _columns_in(rules: Iterable[Operand], here: Table | None = None) -> list[Column]:
    """The columns that these rules name outright. A formula in the table `here` knows its own row's number."""
    found: list[Column] = []
    waiting = list(rules)
    while waiting:
        rule = waiting.pop()
        if not isinstance(rule, Expression):
            continue
        if rule.operation:
            waiting += rule.operands[1:] if rule.operation is SHORTCUT else rule.operands
        elif isinstance(rule, Span):
            found += rule.columns
        elif isinstance(rule, Column) and not (here and rule is here.row):
            found.append(rule)
    return found
