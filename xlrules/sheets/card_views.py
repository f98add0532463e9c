"""Applies wording that was written for every row of the roster to just the rows that have a card."""

from typing import cast

from xlrules.engine import Column, Expression, FlagColumn, Number, NumberColumn, Table, Text, TextColumn
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.engine.tables import Span
from xlrules.model.card_text import Wording
from xlrules.sheets.card_wrapping import as_text


class View:
    """A table whose rows each show the row of `source` that `row` gives. One that is not `ready` shows nothing."""

    def __init__(self, table: Table, source: Table, row: NumberColumn) -> None:
        self.table, self._source, self._row = table, source, row
        self._copies: dict[Expression, Column] = {}
        self._steps: dict[Wording, TextColumn] = {}

    def shown(self, wording: Wording) -> TextColumn:
        """A step for wording that was written in terms of the source."""
        if wording not in self._steps:
            rule = self._moved(as_text(wording))
            assert isinstance(rule, Text)
            self._steps[wording] = self.table.text_step(f"text_{len(self._steps) + 1}", rule)
        return self._steps[wording]

    def number(self, name: str, rule: Number) -> NumberColumn:
        """A step for a number that was written in terms of the source."""
        return self.table.step(name, cast(Number, self._moved(rule)))

    def _moved(self, rule: Operand) -> Operand:
        """The same rule, reading this table's copies of the source's columns."""
        if isinstance(rule, Column) and rule.table is self._source:
            if rule not in self._copies:
                self._copies[rule] = self._copy(rule)
            return self._copies[rule]
        if isinstance(rule, Text) and rule.operation is op.KEPT:
            return self.shown(cast(Text, rule.operands[0]))
        if isinstance(rule, Number) and rule.operation is op.KEPT:
            if rule not in self._copies:
                moved = cast(Number, self._moved(rule.operands[0]))
                self._copies[rule] = self.table.step(f"number_{len(self._copies) + 1}", moved)
            return self._copies[rule]
        if isinstance(rule, Expression) and rule.operation:
            return type(rule)(rule.operation, *map(self._moved, rule.operands))
        return rule

    def _copy(self, column: Column) -> Column:
        name = f"its_{column.name}"
        if isinstance(column, TextColumn):
            return self.table.text_step(name, column.at(self._row))
        if isinstance(column, FlagColumn):
            return self.table.flag_step(name, column.at(self._row))
        return self.table.step(name, Number(op.BLANK_OR_AT, Span(column), self._row), column.kind)
