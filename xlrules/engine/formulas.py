"""Prints a rule as a spreadsheet formula."""

from collections.abc import Callable
from itertools import repeat

from xlrules.engine.expressions import Expression, Operand
from xlrules.engine.operations import ATOM, COMPARISON, SHORTCUT, SUM, as_text
from xlrules.engine.tables import Column, FlagColumn, Span

Address = Callable[[Column | Span], str]
_LONGEST_LITERAL = 255


def literal(value: float | str) -> str:
    if not isinstance(value, str):
        return as_text(value) or '""'
    pieces = [
        value[start : start + _LONGEST_LITERAL] for start in range(0, len(value) or 1, _LONGEST_LITERAL)
    ]
    return "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)


def formula(rule: Operand, address: Address, needs: int = COMPARISON) -> str:
    """The rule as formula text, without the leading equals sign."""
    if not isinstance(rule, Expression):
        text = literal(rule)
        binds = SUM if text.startswith("-") else ATOM
    elif (operation := rule.operation) is SHORTCUT:
        return formula(rule.operands[1], address, needs)
    elif operation:
        operands = list(map(formula, rule.operands, repeat(address), operation.needs or repeat(COMPARISON)))
        text, binds = operation.template.format(*operands, all=",".join(operands)), operation.binds
    elif isinstance(rule, FlagColumn):
        text, binds = f"{address(rule)}=1", COMPARISON
    else:
        assert isinstance(rule, (Column, Span))
        text, binds = address(rule), ATOM
    return text if binds >= needs else f"({text})"
