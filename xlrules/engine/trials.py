"""Copies of rules, as they would be if one figure had another value."""

from xlrules.engine.expressions import Condition, Expression, Number, Operand
from xlrules.engine.tables import Column, Extension
from xlrules.engine.thresholds import row_columns


class Trial:
    """Each step that depends on `figure` is copied into `steps`, with `remark` after its label."""

    def __init__(self, steps: Extension, figure: Column, value: Number, remark: str = "on trial") -> None:
        self._steps, self._figure, self._remark = steps, figure, remark
        self._copies: dict[Column, Operand] = {figure: value > 0 if isinstance(figure, Condition) else value}

    def of(self, rule: Operand) -> Operand:
        if self._figure not in row_columns(rule):
            return rule
        if isinstance(rule, Column):
            if rule not in self._copies:
                assert rule.rule is not None
                tried, label = self.of(rule.rule), f"{rule.label}, {self._remark}"
                self._copies[rule] = self._steps.like(
                    rule, f"trial_{len(self._steps.columns)}", tried, label=label
                )
            return self._copies[rule]
        assert isinstance(rule, Expression) and rule.operation
        return type(rule)(rule.operation, *map(self.of, rule.operands))
