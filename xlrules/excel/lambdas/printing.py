"""Prints a folded rule for a LAMBDA, in which columns are arrays and not ranges."""

from xlrules.engine import Column, Expression
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.engine.formulas import formula
from xlrules.engine.operations import Operation
from xlrules.engine.tables import Span
from xlrules.excel.lambdas.data_sheet import DataSheet, is_on_sheet
from xlrules.excel.lambdas.folding import Folding
from xlrules.excel.lambdas.names import Names

# SUMIFS and COUNTIFS take only ranges. A blank is text here, which is above every number and is left out of a sum.
_OVER_ARRAYS = {
    op.SUM_WHERE: "SUM(IF({1}={2},{0},0))",
    op.SUM_BETWEEN: "SUM(IF(({1}={2})*({3}>={4})*({3}<={5})=1,{0},0))",
    op.SUM_BELOW: "SUM(IF({1}<{2},{0},0))",
    op.COUNT_OF: "SUM(IF({0}={1},1,0))",
}
# Each of these operations has a shorter formula when its second operand is this value.
_SHORTER: dict[tuple[Operation, Operand], Operation] = {
    (op.SAME_TEXT, ""): Operation('{0}=""', NotImplemented, op.COMPARISON, (op.SUM,)),
    **{
        (one, 0): Operation(one.template.replace("-{1}", ""), NotImplemented, op.COMPARISON)
        for one in (op.ABOVE, op.AT_LEAST, op.BELOW, op.AT_MOST, op.EQUALS)
    },
}
# An operation whose formula is longer than this has a helper of its own.
_LONGEST_IN_LINE = 28


def _text(template: str, *operands: Operand) -> Expression:
    """A part of a rule that is only ever printed."""
    return Expression(Operation(template, NotImplemented), *operands)


class Printer:
    """Each column that varies is printed as a variable, and `leaves` says what each variable stands for."""

    def __init__(self, names: Names, data: DataSheet, folding: Folding) -> None:
        self._names, self._data, self._folding = names, data, folding
        self._variables: dict[Column | tuple[Column, ...], str] = {}
        self.leaves: dict[str, Column | Span] = {}

    def printed(self, rule: Operand) -> str:
        return formula(self._for_arrays(rule), self.variable)

    def variable(self, leaf: Column | Span) -> str:
        if isinstance(leaf, Span):
            assert not (leaf.earlier or leaf.later), "a LAMBDA cannot carry a sum down its rows"
            if not any(map(self._folding.varies, leaf.columns)):
                return self._built_in(*leaf.columns)
        elif leaf is not leaf.table.row and not self._folding.varies(leaf):
            return f"INDEX({self._built_in(leaf)},{self.variable(leaf.table.row)})"
        key = leaf.columns if isinstance(leaf, Span) else leaf
        variable = self._variables.setdefault(key, f"v_{len(self._variables)}")
        self.leaves[variable] = leaf
        return variable

    def _built_in(self, *columns: Column) -> str:
        cells = (self._folding.values.column(column).tolist() for column in columns)
        return self._names.constant(list(zip(*cells, strict=True)))

    def _for_arrays(self, rule: Operand) -> Operand:
        if isinstance(rule, bool):
            return _text(str(rule).upper())
        if not isinstance(rule, Expression) or rule.operation is None:
            return rule
        operation, operands = rule.operation, list(map(self._for_arrays, rule.operands))
        for span in operands:
            if isinstance(span, Span) and is_on_sheet(span.columns[0].table):
                others = (one for one in operands if one is not span)
                return _text(self._from_sheet(operation, *span.columns), *others)
        if len(operands) == 2 and (shorter := _SHORTER.get((operation, operands[1]))):
            return Expression(shorter, operands[0])
        template = _OVER_ARRAYS.get(operation, operation.template)
        if len(template) <= _LONGEST_IN_LINE and operation not in _OVER_ARRAYS:
            return Expression(operation, *operands)
        parameters = "abdefg"[: len(operands)]  # Excel keeps the name c for itself.
        helper = self._names.helper(",".join(parameters), template.format(*parameters))
        return _text(helper("{all}"), *operands)

    def _from_sheet(self, operation: Operation, column: Column) -> str:
        """The template of an operation on a column of the hidden sheet, for its one other operand."""
        data, table = self._data, column.table
        if operation is op.FIND:
            return data.row_with("{0}", column)
        place = data.place_of(column)
        if operation is op.TEXT_AT:
            return data.text_at(table, "{0}", place)
        return data.number_at(table, "{0}", place, {op.NUMBER_AT: "0", op.BLANK_OR_AT: '""'}[operation])
