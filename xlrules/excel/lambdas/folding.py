"""Works out beforehand whatever no argument can change, so that it is printed as a figure and not as a rule."""

from collections.abc import Collection, Iterator, Mapping

from xlrules.engine import BLANK, Column, Condition, Expression, Table, Values
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.engine.tables import Span


def leaves(rule: Operand) -> Iterator[Column | Span]:
    if isinstance(rule, Column | Span):
        yield rule
    elif isinstance(rule, Expression):
        for operand in rule.operands:
            yield from leaves(operand)


def columns_of(leaf: Column | Span) -> tuple[Column, ...]:
    return leaf.columns if isinstance(leaf, Span) else (leaf,)


class Folding:
    """`inputs` are the columns that a call supplies, and `lists` the tables whose rows it supplies.

    `rules` replace those of some steps. A folded condition that is settled is True or False.
    """

    def __init__(
        self, inputs: Collection[Column], lists: Collection[Table], rules: Mapping[Column, Expression]
    ) -> None:
        self._inputs, self._lists, self._rules = set(inputs), lists, rules
        self.values = Values(sizes={one.table: 1 for one in inputs})
        self._steps: dict[Column, Operand] = {}
        self._varies: dict[Column, bool] = {}

    def has_many_rows(self, table: Table) -> bool:
        return table in self._lists or self.values.size(table) > 1

    def rule_of(self, step: Column) -> Operand:
        """A step's folded rule, which gives a blank on a row that is not ready."""
        if step not in self._steps:
            rule = self._rules.get(step, step.rule)
            assert rule is not None
            if not step.always and (step.table in self._lists or step.table.only_if is not None):
                rule = Expression(op.IF, step.table.ready, rule, "" if step.kind.is_text else BLANK)
            self._steps[step] = self.folded(rule)
        return self._steps[step]

    def varies(self, column: Column) -> bool:
        """Whether a call can change it."""
        if column in self._inputs or column.table in self._lists:
            return True
        if column not in self._varies:
            self._varies[column] = column.rule is not None and any(
                self.varies(one) for leaf in leaves(self.rule_of(column)) for one in columns_of(leaf)
            )
        return self._varies[column]

    def folded(self, rule: Operand) -> Operand:
        if not isinstance(rule, Expression) or isinstance(rule, Span):
            return rule
        if isinstance(rule, Column):
            return self._column(rule)
        operation = rule.operation
        assert operation is not None
        if operation is op.SHORTCUT:  # A LAMBDA has whole columns at hand, as Python does.
            return self.folded(rule.operands[0])
        if any(map(self._is_empty, rule.operands)):
            return self._worked_out(rule)
        if operation in (op.IF, op.RARE_IF):
            test, *branches = rule.operands
            if not isinstance(test := self.folded(test), Expression):
                return self.folded(branches[0 if test else 1])
            return Expression(op.IF, test, *map(self.folded, branches))
        operands = list(map(self.folded, rule.operands))
        if operation in (op.ALL, op.ANY):
            return _with_settled_parts(operation, operands)
        simpler = Expression(operation, *operands)
        return self._worked_out(simpler) if all(map(self._is_settled, operands)) else simpler

    def _column(self, column: Column) -> Operand:
        if column in self._inputs:
            return column
        if column.rule is None:
            return column if self.has_many_rows(column.table) else self._worked_out(column)
        rule = self.rule_of(column)
        if isinstance(rule, Expression):
            return column
        return rule == 1 if isinstance(column, Condition) else rule

    def _is_empty(self, operand: Operand) -> bool:
        if not isinstance(operand, Span) or not operand.columns:
            return False
        table = operand.columns[0].table
        return table not in self._lists and not self.values.size(table)

    def _is_settled(self, operand: Operand) -> bool:
        if isinstance(operand, Span):
            return not any(map(self.varies, operand.columns))
        return not isinstance(operand, Expression)

    def _worked_out(self, rule: Expression) -> Operand:
        value: Operand = self.values.of(rule).item()
        return value


def _with_settled_parts(operation: op.Operation, conditions: list[Operand]) -> Operand:
    deciding = operation is op.ANY
    if any(bool(one) == deciding for one in conditions if not isinstance(one, Expression)):
        return deciding
    open_ones = [one for one in conditions if isinstance(one, Expression)]
    if len(open_ones) > 1:
        return Expression(operation, *open_ones)
    return open_ones[0] if open_ones else not deciding
