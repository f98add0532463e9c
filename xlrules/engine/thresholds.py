"""Reads a rule backwards, to find the values of one figure at which the rule may next rise or fall."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from xlrules.engine import operations as op
from xlrules.engine.expressions import Condition, Expression, Number, Operand
from xlrules.engine.tables import Column, NumberColumn, Span

# For each comparison: whether it holds when its left side is the greater, and whether a tie fails it.
_COMPARISONS = {
    op.ABOVE: (True, True),
    op.AT_LEAST: (True, False),
    op.BELOW: (False, True),
    op.AT_MOST: (False, False),
}
# Each rounding gives a whole number to everything from this far below it, up to 1 further on.
_ROUNDINGS = {op.FLOOR: 0.0, op.ROUND: 0.5, op.CEILING: 1.0}


@dataclass(frozen=True)
class Threshold:
    """A value to rise or fall to, or past if it is `strict`. Without a `value`, any move will do."""

    rising: bool
    value: Number | None = None
    strict: bool = True
    # The value can be worked out only where these hold. Test them in order, as each guards the next.
    guards: tuple[Condition, ...] = ()


@cache
def row_columns(rule: Operand) -> frozenset[Column]:
    """The columns that a rule reads without a look-up, however indirectly."""
    if isinstance(rule, Column):
        return frozenset([rule]) if rule.rule is None else row_columns(rule.rule) | {rule}
    if isinstance(rule, Expression):
        return frozenset().union(*map(row_columns, rule.operands))
    return frozenset()


def thresholds(rule: Operand, figure: Column, goal: Threshold) -> Iterator[Threshold]:
    """Where `figure` may bring the rule to its goal.

    These are only candidates, for the caller to try. They assume that factors are positive, and they ignore caps.
    """
    if rule is figure:
        yield goal
    elif figure in row_columns(rule):
        assert isinstance(rule, Expression)
        for operand, its_goal in _operand_goals(rule, figure, goal):
            yield from thresholds(operand, figure, its_goal)


def _number(operand: Operand) -> Number:
    return operand if isinstance(operand, Number) else Number(op.ADD, 0, operand)


def _operand_goals(rule: Expression, figure: Column, goal: Threshold) -> list[tuple[Operand, Threshold]]:
    """What each operand would have to reach by itself, while the others stay as they are."""
    operation, operands = rule.operation, rule.operands
    any_move = Threshold(goal.rising, guards=goal.guards)
    if isinstance(rule, Column):
        assert rule.rule is not None
        return [(rule.rule, goal)]
    if operation in (op.IF, op.RARE_IF):
        condition, then, otherwise = operands
        assert isinstance(condition, Condition)
        goals = [
            (condition, any_move),
            (then, replace(goal, guards=(*goal.guards, condition))),
            (otherwise, replace(goal, guards=(*goal.guards, ~condition))),
        ]
        # The first branch is taken to be the greater, unless the figure also drives the second.
        if figure in row_columns(otherwise):
            goals.append((condition, replace(any_move, rising=not goal.rising)))
        return goals
    if operation in _COMPARISONS:  # for a condition, to rise is to come true
        left, right = operands
        left_greater, tie_fails = _COMPARISONS[operation]
        rising, strict = left_greater == goal.rising, tie_fails == goal.rising
        return [
            (left, Threshold(rising, _number(right), strict, goal.guards)),
            (right, Threshold(not rising, _number(left), strict, goal.guards)),
        ]
    if operation in (op.EQUALS, op.IS_NUMBER):
        return []
    if operation is op.NOT:
        return [(operands[0], replace(any_move, rising=not goal.rising))]
    if operation in _ROUNDINGS:
        return [(operands[0], _before_rounding(rule, goal))]
    if operation in (op.LEAST, op.LARGEST):
        if goal.value is None and goal.rising == (operation is op.LARGEST):
            goal = replace(goal, value=_number(rule))
        return [(operand, goal) for operand in operands]
    if operation is op.SUM_BELOW and goal.rising:
        return [(operands[2], _past_next_key(rule, goal))]
    if operation in (op.ADD, op.SUBTRACT, op.MULTIPLY, op.DIVIDE):
        return list(zip(operands, _before_arithmetic(rule, goal), strict=True))
    if operation is op.LOG2 and goal.value is not None:
        return [(operands[0], replace(goal, value=Number(op.POWER, 2, goal.value)))]
    return [(operand, any_move) for operand in operands]


def _before_arithmetic(rule: Expression, goal: Threshold) -> tuple[Threshold, Threshold]:
    operation, (left, right), value = rule.operation, map(_number, rule.operands), goal.value
    second = replace(goal, rising=goal.rising == (operation in (op.ADD, op.MULTIPLY)))
    if value is None:
        return goal, second
    if operation is op.ADD:
        values = value - right, value - left
    elif operation is op.SUBTRACT:
        values = value + right, left - value
    elif operation is op.MULTIPLY:
        values = value.over(right), value.over(left)
    else:
        values = value * right, left.over(value)
    return replace(goal, value=values[0]), replace(second, value=values[1])


def _before_rounding(rule: Expression, goal: Threshold) -> Threshold:
    assert rule.operation is not None
    value = _number(rule) if goal.value is None else goal.value
    # The edge between this whole number and the one below it is what must be crossed.
    if goal.value is None:
        upper = value + 1 if goal.rising else value
    else:
        upper = value.rounded_down() + 1 if goal.strict == goal.rising else value.rounded_up()
    below = _ROUNDINGS[rule.operation]
    strict = goal.rising == (rule.operation is op.CEILING)
    return replace(goal, value=upper - below if below else upper, strict=strict)


def _past_next_key(rule: Expression, goal: Threshold) -> Threshold:
    """A sum over the rows below a limit grows when the limit passes the next row's key."""
    _, span, limit = rule.operands
    assert isinstance(span, Span) and isinstance(limit, Number)
    (keys,) = span.columns
    assert isinstance(keys, NumberColumn)
    next_key = keys.nth_smallest(keys.table.one.sum_below(keys, limit) + 1)
    return Threshold(True, next_key, True, (*goal.guards, keys.max() >= limit))
