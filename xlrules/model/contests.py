"""Cell functions that set one unit against another, as rule trees, so that LAMBDAs can give them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from xlrules.engine import (
    Amount,
    Column,
    Condition,
    Extension,
    NumberColumn,
    Table,
    Text,
    TextColumn,
)
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.engine.kinds import WHOLE
from xlrules.model.functions import Example


@dataclass(frozen=True)
class Answer:
    """One function's table: the first `height` rows of some columns. A lone figure has a blank heading."""

    function: str
    columns: Mapping[str, Operand]
    height: Amount
    problem: Text | str = ""
    # The arguments of a call that works, if the function's own example needs Python.
    example: Sequence[Example] = ()


@dataclass(frozen=True, eq=False)
class Contest:
    """Its rules find the two units on rows 1 and 2 of the roster."""

    # The arguments that give the units.
    sides: tuple[str, str]
    # Whether a head count before a unit's name changes its figures. If not, the rules read `asked_count`.
    recounts: bool
    # The fields that read its other arguments, each named as its argument is. Text is a list of names.
    entries: Table
    # What stands in for some columns of a game's page, and the heights of some of its tables.
    rules: Mapping[Column, Operand]
    problem: Text
    # The table whose rows the answers' columns are on, unless they have just one.
    table: Table | None
    answers: Sequence[Answer]
    sizes: Mapping[Table, int] = field(default_factory=dict)


@cache
def asked_count(roster: Table) -> NumberColumn:
    """The head count that was typed before a unit's name, or 0."""
    return NumberColumn(
        roster, "asked_count", WHOLE, "given", default=0, extension=Extension(roster, "asked")
    )


def nth_name(table: Table, names: Text, nth: Amount) -> TextColumn:
    """Adds a step with one of some names that semicolons part, counted from 0."""
    return table.text_step("name", Text(op.PIECE, names.swapped("_", " "), ";", nth))


def has_more_names(names: Text, most: int) -> Condition:
    """Each cell of such an argument ends with a semicolon."""
    return names.length - names.swapped(";", "").length > most
