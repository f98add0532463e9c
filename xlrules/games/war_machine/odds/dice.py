"""The dice of a round of pairs: every result with its chance, or one roll for each trial.

A course is one way that the battle can have gone so far.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xlrules.engine import Array, Table, Values
from xlrules.games.war_machine.rules import clash

# With more courses than this in one round, simulating is quicker than following them all.
_MOST_COURSES = 50_000
_GAPS, _WAYS = (np.array([row[name] for row in clash.GAPS]) for name in ("gap", "ways"))
_margin = Table("margins").given("margin")


class TooManyCourses(Exception):
    """The battle can go too many ways to follow each one."""


class Rolled(NamedTuple):
    """The courses that a round takes. Each array has a row for each."""

    # The row of the course that it continues.
    source: Array
    # How far side A is ahead after the dice, in each pair.
    margins: Array
    # Its chance, once that earlier course is taken.
    chances: Array


# Dice are given side A's lead in each pair of each course, and which of those pairs there are.
Dice = Callable[[Array, Array], Rolled]


def _results(values: Values, leads: Array) -> tuple[Array, Array]:
    """For each lead and each result of the combat table: its chance, and one margin that gives it."""
    margins = leads[:, None] + _GAPS
    rows = values.plus({_margin: margins}).of(clash.result_row(_margin)).astype(int)
    places = np.arange(len(leads))[:, None], 2 * rows + (margins > 0)
    ways = np.zeros((len(leads), 2 * rows.max() + 2))
    np.add.at(ways, places, np.where(margins == 0, 0, _WAYS))
    examples = np.zeros_like(ways)
    np.maximum.at(examples, places, np.abs(margins))
    examples[:, ::2] *= -1
    return ways / ways.sum(axis=1, keepdims=True), examples


def every_result(values: Values) -> Dice:
    def follow(leads: Array, engaged: Array) -> Rolled:
        distinct, which = np.unique(leads, return_inverse=True)
        result_chances, examples = _results(values, distinct)
        which = which.reshape(leads.shape)
        if (
            np.where(engaged, np.count_nonzero(result_chances, axis=1)[which], 1.0).prod(axis=1).sum()
            > _MOST_COURSES
        ):
            raise TooManyCourses
        source, margins, chances = np.arange(len(leads)), leads, np.ones(len(leads))
        # Where there is no pair, the course goes on as one.
        no_pair = np.eye(1, result_chances.shape[1])
        for pair in range(leads.shape[1]):
            lead = which[source, pair]
            options = np.where(engaged[source, pair, None], result_chances[lead], no_pair)
            course, result = np.nonzero(options)
            source, margins, chances = (
                source[course],
                margins[course],
                chances[course] * options[course, result],
            )
            margins[:, pair] = examples[lead[course], result]
        return Rolled(source, margins, chances)

    return follow


def simulated(seed: int, trials: int) -> Dice:
    """The one course that a battle starts with becomes so many trials, and each then rolls for itself."""
    generator, is_first_round = np.random.default_rng(seed), True

    def roll(leads: Array, engaged: Array) -> Rolled:
        nonlocal is_first_round
        source = np.zeros(trials, int) if is_first_round else np.arange(len(leads))
        is_first_round, leads = False, leads[source]
        margins = np.zeros_like(leads)
        while (ties := margins == 0).any():
            a, b = generator.integers(1, 101, (2, ties.sum()))
            margins[ties] = leads[ties] + a - b
        return Rolled(source, margins, np.ones(len(source)))

    return roll
