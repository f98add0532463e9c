"""The tree that a rule is written as. Numbers, conditions and text are separate types, as sheets mix them badly."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import reduce

from xlrules.engine import operations as op
from xlrules.engine.operations import Operation


class Expression:
    """An operation on operands, or a leaf if it has no operation."""

    operation: Operation | None = None
    operands: tuple[Operand, ...] = ()

    def __init__(self, operation: Operation, *operands: Operand) -> None:
        self.operation, self.operands = operation, operands

    def __bool__(self) -> bool:
        raise TypeError("A rule has no single truth value: use &, |, ~ and when(), or compare it with None.")


Operand = Expression | float | str
BLANK = math.nan
# LibreOffice's CHOOSE takes at most this many options.
_MOST_OPTIONS = 30


class Condition(Expression):
    def __and__(self, other: Condition) -> Condition:
        return Condition(op.ALL, *(self.operands if self.operation is op.ALL else [self]), other)

    def __or__(self, other: Condition) -> Condition:
        return Condition(op.ANY, *(self.operands if self.operation is op.ANY else [self]), other)

    def __invert__(self) -> Condition:
        return Condition(op.NOT, self)


class Number(Expression):
    """Arithmetic on a blank is an error in a sheet, so pass whatever may be blank through `otherwise`."""

    def __add__(self, other: Amount) -> Number:
        return Number(op.ADD, self, other)

    def __radd__(self, other: float) -> Number:
        return Number(op.ADD, other, self)

    def __sub__(self, other: Amount) -> Number:
        return Number(op.SUBTRACT, self, other)

    def __rsub__(self, other: float) -> Number:
        return Number(op.SUBTRACT, other, self)

    def __mul__(self, other: Amount) -> Number:
        return Number(op.MULTIPLY, self, other)

    def __rmul__(self, other: float) -> Number:
        return Number(op.MULTIPLY, other, self)

    def __truediv__(self, other: Amount) -> Number:
        return Number(op.DIVIDE, self, other)

    def __gt__(self, other: Amount) -> Condition:
        return Condition(op.ABOVE, self, other)

    def __ge__(self, other: Amount) -> Condition:
        return Condition(op.AT_LEAST, self, other)

    def __lt__(self, other: Amount) -> Condition:
        return Condition(op.BELOW, self, other)

    def __le__(self, other: Amount) -> Condition:
        return Condition(op.AT_MOST, self, other)

    def equals(self, other: Amount) -> Condition:
        return Condition(op.EQUALS, self, other)

    def over(self, whole: Number) -> Number:
        """This as a share of `whole`, or 0 if there is no whole."""
        return when(whole > 0, self / whole)

    def within(self, lowest: Amount, highest: Amount) -> Number:
        return largest(lowest, least(highest, self))

    def rounded_down(self) -> Number:
        return Number(op.FLOOR, self)

    def rounded_up(self) -> Number:
        return Number(op.CEILING, self)

    def rounded(self) -> Number:
        """The nearest whole number, with halves rounded up."""
        return Number(op.ROUND, self)

    def grouped(self) -> Text:
        """A whole number as text, with its thousands marked."""
        return Text(op.GROUPED, self)

    def log2(self) -> Number:
        return Number(op.LOG2, self)

    def to_the(self, power: Amount) -> Number:
        return Number(op.POWER, self, power)

    @property
    def given(self) -> Condition:
        return Condition(op.IS_NUMBER, self)

    def otherwise(self, fallback: Amount) -> Number:
        return when(self.given, self, fallback)


class Text(Expression):
    def equals(self, other: Text | str) -> Condition:
        return Condition(op.SAME_TEXT, self, other)

    @property
    def given(self) -> Condition:
        return ~self.equals("")

    def otherwise(self, fallback: Text | str) -> Text:
        return words(self.equals(""), fallback, self)

    def swapped(self, old: Text | str, new: Text | str) -> Text:
        return Text(op.SWAP, self, old, new)

    @property
    def length(self) -> Number:
        return Number(op.LENGTH, self)

    def first(self, characters: Amount) -> Text:
        return Text(op.FIRST, self, characters)

    def without_first(self, characters: Amount) -> Text:
        return Text(op.AFTER, self, characters)


Amount = Number | float


def when(condition: Condition, then: Amount = 1, otherwise: Amount = 0) -> Number:
    return Number(op.IF, condition, then, otherwise)


def rarely(condition: Condition, then: Amount, otherwise: Amount) -> Number:
    """Like `when`, for a costly amount that most rosters never need."""
    return Number(op.RARE_IF, condition, then, otherwise)


def words(condition: Condition, then: Text | str, otherwise: Text | str = "") -> Text:
    """Gives the text `then` where the condition holds, and `otherwise` elsewhere."""
    return Text(op.IF, condition, then, otherwise)


def when_first(cases: Sequence[tuple[Condition, Amount]], otherwise: Amount) -> Number:
    """The amount of the first case that holds."""
    (condition, then), *later = cases
    return when(condition, then, when_first(later, otherwise) if later else otherwise)


def words_first(cases: Sequence[tuple[Condition, Text | str]], otherwise: Text | str = "") -> Text:
    """The text of the first case that holds."""
    (condition, then), *later = cases
    return words(condition, then, words_first(later, otherwise) if later else otherwise)


def nth_of(nth: Number, options: Sequence[Text | str]) -> Text:
    """One of the options, counted from 1."""
    first = Text(op.CHOOSE, nth, *options[:_MOST_OPTIONS])
    if later := options[_MOST_OPTIONS:]:
        return words(nth <= _MOST_OPTIONS, first, nth_of(nth - _MOST_OPTIONS, later))
    return first


def shortcut(in_python: Amount, in_a_sheet: Expression) -> Number:
    """For a value that Python and a spreadsheet reach best in different ways."""
    return Number(op.SHORTCUT, in_python, in_a_sheet)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return reduce(Condition.__or__, conditions)


def least(*amounts: Amount) -> Number:
    return Number(op.LEAST, *amounts)


def largest(*amounts: Amount) -> Number:
    return Number(op.LARGEST, *amounts)


def total(*amounts: Number) -> Number:
    return reduce(Number.__add__, amounts)


def join(first: Text | Number | str, second: Text | Number | str, *more: Text | Number | str) -> Text:
    joined = Text(op.JOIN, first, second)
    for part in more:
        joined = Text(op.JOIN, joined, part)
    return joined
