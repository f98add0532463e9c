"""What each roll does when one unit attacks another, as rule trees, so that a LAMBDA can give it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xlrules.engine import Column, Expression, Number, Table, Text, TextColumn

# The rows of the roster on which the rules find the two units.
ATTACKER, DEFENDER = 1, 2


@dataclass(frozen=True, eq=False)
class RollTable:
    """`table` has a row for each roll, and `function` is the cell function that shows it."""

    function: str
    method: str
    table: Table
    # Why this pair has no table, starting with the argument to blame.
    problem: Text | str
    # Each column's heading and figure. A column whose heading is blank is left out.
    columns: Sequence[tuple[Text | str, Expression | str]]
    chance: Expression
    kills: Expression


@dataclass(frozen=True)
class Duel:
    """One round of the attacker's part in a fight to the end, in which both units strike at once."""

    function: str
    method: str
    # The roll is the sum of this many six-sided dice.
    dice: int
    # What a round is given. The frontage is 0 for as many as have room.
    roll: Column
    standing: Column
    hurt: Column
    frontage: Column
    # Why the attacker cannot fight such a fight.
    problem: Text
    # How many the attacker starts with, and its name in the answer.
    count: Number
    name: Text
    # The defender's hurt and head count after the round.
    hurt_after: Number
    standing_after: Number
    note: str


@dataclass(frozen=True)
class Repeats:
    """What a built-in table says twice, and a workbook need store only once. Each is checked row by row."""

    names: TextColumn
    # The swaps that turn a name into each of its usual spellings.
    usual_spellings: Sequence[Mapping[str, str]]
    # A column that lists the variants below a row, and the pieces that make each entry of that list.
    list_of_variants: Column
    entry: Sequence[Column | str]


@dataclass(frozen=True)
class RollTables:
    # All that the tables and the duel know of the two units: each given, with the rule that reads it off the roster.
    figures: Mapping[Column, Expression]
    # Why the attacker's figures are in doubt.
    problem: Text
    tables: Sequence[RollTable]
    # The cell function that gives the chance of at least so many kills, and the field that reads that number.
    chance_function: str
    at_least: Column
    # The first is fought when a call names no method.
    duels: Sequence[Duel]
    # The look-up keys of each monster in the bestiary.
    spellings: Column
    bestiary: Repeats
    # The arguments of a call that works, for each function whose own example needs Python.
    examples: Mapping[str, Sequence[str | float]]
