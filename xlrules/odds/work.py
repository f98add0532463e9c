"""Fights as many trials as there is time for.

Work is estimated and not timed, so that every machine gives the same answer.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from xlrules.odds.sampling import FEWEST_TRIALS, TRIALS, Sampling

# These are numpy's overhead for one call, and its time for each number in an array, as measured in 2026.
_NANOSECONDS_A_CALL, _NANOSECONDS_A_CELL = 1200, 0.9
# One binomial draw takes about as long as plain arithmetic on this many numbers.
_CELLS_A_BINOMIAL = 80
# This is the estimated nanoseconds of work on arrays that the usual number of trials may take.
_BUDGET = 2e9
# A batch of this many trials keeps its arrays in the processor's cache.
_BATCH = 10_000
# If that batch overruns, one of this many is tried. They put a chance within ±3 points.
_FEW_TRIALS = 1000
# Those trials are allowed at least this share of the budget, even in a search.
_SHARE_FOR_FEW = 1 / 6

Batch = TypeVar("Batch")


class OverBudget(Exception):
    """The trials in hand would take too long, though fewer might not."""


class TooLong(Exception):
    """The battle would take too long, however few its trials."""


@dataclass
class Run:
    """The dice for one batch of trials, and the nanoseconds that it has taken and may take."""

    dice: Generator
    most_bulk: float = math.inf
    most_overhead: float = math.inf
    # The bulk of the work grows with the number of trials, and the overhead is the same for any number.
    bulk: float = 0
    overhead: float = 0

    def count(self, calls: int, cells: int) -> None:
        """Counts that many calls to numpy, each on that many numbers."""
        self.overhead += calls * _NANOSECONDS_A_CALL
        self.bulk += calls * cells * _NANOSECONDS_A_CELL
        if self.overhead > self.most_overhead:
            raise TooLong
        if self.bulk > self.most_bulk:
            raise OverBudget

    def count_binomials(self, draws: int) -> None:
        self.count(1, draws * _CELLS_A_BINOMIAL)


def in_batches(
    fight: Callable[[int, Run], Batch],
    sampling: Sampling,
    most_at_once: int = _BATCH,
    limit: float = math.inf,
) -> list[Batch]:
    """Calls `fight` with the size of each batch. It raises `TooLong` if the fewest trials overrun `limit`.

    A search that asks for a share of the usual trials gets the same share of the time.
    """
    dice, wanted = np.random.default_rng(sampling.seed), sampling.trials
    budget, largest = _BUDGET * sampling.share_of_time * wanted / TRIALS, min(wanted, most_at_once, _BATCH)
    # Each size of first batch has its own allowance. Little is lost if the largest overruns its share.
    allowances = {
        largest: budget * largest / wanted,
        min(largest, _FEW_TRIALS): max(budget / 2, _BUDGET * _SHARE_FOR_FEW),
        min(largest, FEWEST_TRIALS): limit,
    }
    for size, allowance in allowances.items():
        with suppress(OverBudget):
            batches = [fight(size, first := Run(dice, allowance, limit))]
            break
    else:
        raise TooLong
    left = wanted - size
    if size < largest or first.overhead * left / largest > budget:
        left = min(left, _affordable(first, size, largest, budget))
    while left:
        batches.append(fight(min(left, largest), Run(dice)))
        left -= min(left, largest)
    return batches


def _affordable(first: Run, size: int, largest: int, budget: float) -> int:
    """Gives how many more trials fit the budget, to judge by the first batch. Any more cost its overhead again."""
    spare = budget - first.bulk - 2 * first.overhead
    return int(max(0, spare) / (first.bulk / size + first.overhead / largest)) // size * size
