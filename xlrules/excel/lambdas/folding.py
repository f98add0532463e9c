"""Works out beforehand whatever no argument can change, so that it is printed as a figure and not as a rule."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeGuard

from xlrules.engine import BLANK, Column, Condition, Expression, Table, Values
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.engine.tables import Span

_IS_ONE = op.Operation("{0}=1", lambda flag: flag == 1, op.COMPARISON, (op.SUM,))


class _Nothing(NamedTuple):
    place: int
    sought: Operand
    found: Operand


# A look-up of a blank name, or of row 0, has the same answer whatever its column holds.
_IF_NOTHING_IS_SOUGHT = {
    op.FIND_WHOLE: _Nothing(0, "", 0),
    op.NUMBER_AT: _Nothing(1, 0, 0),
    op.TEXT_AT: _Nothing(1, 0, ""),
}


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

    `rules` replace those of some columns, and `sizes` the heights of some built-in tables.
    A folded condition that is settled is True or False.
    """

    def __init__(
        self,
        inputs: Collection[Column],
        lists: Collection[Table],
        rules: Mapping[Column, Operand],
        sizes: Mapping[Table, int],
    ) -> None:
        self._inputs, self._lists = set(inputs), lists
        self._rules = {column: rule for column, rule in rules.items() if isinstance(rule, Expression)}
        self._fixed = {column: value for column, value in rules.items() if column not in self._rules}
        self.values = Values(self._fixed, {one.table: 1 for one in inputs} | dict(sizes))
        self._steps: dict[Column, Operand] = {}
        self._varies: dict[Column, bool] = {}

    def _is_input(self, column: Column) -> bool:
        return column in self._inputs

    def _has_rule(self, column: Column) -> bool:
        return column in self._rules or (column.rule is not None and column not in self._fixed)

    def has_many_rows(self, table: Table) -> bool:
        return table in self._lists or self.values.size(table) > 1

    def rule_of(self, step: Column) -> Operand:
        """A step's folded rule, which gives a blank on a row that is not ready."""
        if step not in self._steps:
            rule = self._rules.get(step, step.rule)
            assert rule is not None
            if (
                step.role == "step"
                and not step.always
                and (step.table in self._lists or step.table.only_if is not None)
            ):
                rule = Expression(op.IF, step.table.ready, rule, "" if step.kind.is_text else BLANK)
            self._steps[step] = self.folded(rule)
        return self._steps[step]

    def with_steps_in_line(self, results: Sequence[Operand], table: Table | None) -> list[Operand]:
        """Folds the results, which are on the rows of `table`.

        A step that is read just once, on its own row, then goes into the rule that reads it.
        """
        folded = list(map(self.folded, results))
        reads: Counter[Column] = Counter()
        waiting = list(folded)
        while waiting:
            for leaf in leaves(waiting.pop()):
                for column in columns_of(leaf):
                    if not reads[column] and self._is_worked_out(column):
                        waiting.append(self.rule_of(column))
                    reads[column] += 1 if leaf is column else 2

        def in_line(rule: Operand, table: Table | None, is_ready: bool) -> Operand:
            if isinstance(rule, Column) and reads[rule] == 1 and self._is_worked_out(rule):
                own, is_ready = self.rule_of(rule), is_ready and rule.table is table
                if is_ready and _is_for_ready_rows(own, rule.table):
                    own = own.operands[1]
                own = in_line(own, rule.table, is_ready)
                return _as_condition(own) if isinstance(rule, Condition) else own
            if not isinstance(rule, Expression) or rule.operation is None:
                return rule
            if table and _is_for_ready_rows(rule, table):
                test, then, blank = rule.operands
                return Expression(op.IF, test, in_line(then, table, True), in_line(blank, table, is_ready))
            return Expression(rule.operation, *(in_line(one, table, is_ready) for one in rule.operands))

        folded = [in_line(result, table, False) for result in folded]
        steps = [column for column, count in reads.items() if count > 1 and self._is_worked_out(column)]
        self._steps |= {step: in_line(self.rule_of(step), step.table, False) for step in steps}
        return folded

    def _is_worked_out(self, column: Column) -> bool:
        return not self._is_input(column) and self._has_rule(column) and self.varies(column)

    def varies(self, column: Column) -> bool:
        """Whether a call's arguments can change the column."""
        if self._is_input(column) or column in self._rules or column.table in self._lists:
            return True
        if column not in self._varies:
            self._varies[column] = self._has_rule(column) and any(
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
            then, otherwise = map(self.folded, branches)
            return then if then == otherwise else Expression(op.IF, test, then, otherwise)
        operands = list(map(self.folded, rule.operands))
        if operation in (op.ALL, op.ANY):
            return _with_settled_parts(operation, operands)
        if operation is op.NOT and isinstance(inner := operands[0], Expression) and inner.operation is op.NOT:
            return inner.operands[0]
        if (nothing := _IF_NOTHING_IS_SOUGHT.get(operation)) and operands[nothing.place] == nothing.sought:
            return nothing.found
        if operation is op.MULTIPLY and 0 in operands:
            return 0
        if operation in (op.ADD, op.SUBTRACT) and operands[1] == 0:
            return operands[0]
        simpler = Expression(operation, *operands)
        return self._worked_out(simpler) if all(map(self._is_settled, operands)) else simpler

    def _column(self, column: Column) -> Operand:
        if self._is_input(column):
            return column
        if not self._has_rule(column):
            differs = column.table in self._lists or self.values[column].size > 1
            return column if differs else self._worked_out(column)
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


class Reading(Folding):
    """Finds which inputs some rules read, so that only those need be passed. A roster's every column counts as one."""

    def __init__(
        self,
        inputs: Mapping[Table | None, Sequence[Column]],
        roster: Table | None = None,
        rules: Mapping[Column, Operand] = {},
        sizes: Mapping[Table, int] = {},
    ) -> None:
        lists = [table for table in (*inputs, roster) if table]
        super().__init__([one for columns in inputs.values() for one in columns], lists, rules, sizes)
        self._roster = roster

    def _is_input(self, column: Column) -> bool:
        return column.table is self._roster or super()._is_input(column)

    def columns_read(self, results: Sequence[Operand]) -> list[Column]:
        waiting, seen = list(map(self.folded, results)), dict[Column, None]()
        for rule in waiting:
            for column in (one for leaf in leaves(rule) for one in columns_of(leaf) if one not in seen):
                seen[column] = None
                if self._is_worked_out(column):
                    waiting.append(self.rule_of(column))
        return list(filter(self._is_input, seen))


def _is_for_ready_rows(rule: Operand, table: Table) -> TypeGuard[Expression]:
    return isinstance(rule, Expression) and rule.operation is op.IF and rule.operands[0] is table.ready


def _as_condition(flag: Operand) -> Operand:
    """Turns a flag's rule, which gives 1 or 0, into a condition."""
    if isinstance(flag, Expression) and flag.operation is op.IF and flag.operands[1:] == (1, 0):
        return flag.operands[0]
    return Expression(_IS_ONE, flag)


def _with_settled_parts(operation: op.Operation, conditions: list[Operand]) -> Operand:
    deciding = operation is op.ANY
    if any(bool(one) == deciding for one in conditions if not isinstance(one, Expression)):
        return deciding
    open_ones = [one for one in conditions if isinstance(one, Expression)]
    if len(open_ones) > 1:
        return Expression(operation, *open_ones)
    return open_ones[0] if open_ones else not deciding
