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
# One binomial draw, and one binary search, take about as long as plain arithmetic on this many numbers.
_CELLS_A_BINOMIAL, _CELLS_A_SEARCH = 80, 35
# This is the estimated nanoseconds that the usual number of trials may take.
_BUDGET = 1.4e9
# A larger batch than this gains nothing, as its arrays outgrow the processor's cache.
_BATCH = 20_000
# Up to this many trials are tried as one batch, before anything is known of the fight.
_AT_ONE_GO = 10_000
# A first batch of this many shows how many more there is time for. They put a chance within ±3 points.
_FEW_TRIALS = 1000
# Those trials are allowed at least this share of the budget, even in a search.
_SHARE_FOR_FEW = 1 / 3
# A batch that was sized by an earlier fight is given up if it takes this many times the budget.
_OVERRUN = 2

Batch = TypeVar("Batch")


def nanoseconds(calls: float, cells: float) -> float:
    """Estimates the time of that many calls to numpy, each on that many numbers."""
    return calls * (_NANOSECONDS_A_CALL + cells * _NANOSECONDS_A_CELL)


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

    def count(self, calls: int, cells: int, searches: int = 0) -> None:
        """Counts that many calls to numpy, each on that many numbers, and any binary searches for each number."""
        self.overhead += calls * _NANOSECONDS_A_CALL
        self.bulk += (calls + searches * _CELLS_A_SEARCH) * cells * _NANOSECONDS_A_CELL
        if self.overhead > self.most_overhead:
            raise TooLong
        if self.bulk > self.most_bulk:
            raise OverBudget

    def count_binomials(self, draws: int) -> None:
        self.count(1, draws * _CELLS_A_BINOMIAL)


def _budget(sampling: Sampling) -> float:
    """A search that asks for a share of the usual trials gets the same share of the time."""
    return _BUDGET * sampling.share_of_time * sampling.trials / TRIALS


def would_be_cut_short(sampling: Sampling) -> bool:
    """Says whether the last fight of this question was too slow to have that many trials."""
    if not (pace := sampling.tables.memo(_Pace).get("last")):
        return False
    return bool(sampling.trials > max(_FEW_TRIALS, pace.trials_in(_budget(sampling), _FEW_TRIALS)))


def in_batches(
    fight: Callable[[int, Run], Batch],
    sampling: Sampling,
    most_at_once: int = _BATCH,
    limit: float = math.inf,
) -> list[Batch]:
    """Calls `fight` with the size of each batch. It raises `TooLong` if the fewest trials overrun `limit`."""
    dice, wanted = np.random.default_rng(sampling.seed), sampling.trials
    budget, largest = _budget(sampling), min(wanted, most_at_once, _BATCH)
    few, earlier = min(largest, _FEW_TRIALS), sampling.tables.memo(_Pace)
    # The fights of one question are much alike, so the last one shows how large a batch to start with.
    if pace := earlier.get("last"):
        opening = min(
            largest, pace.trials_in(budget if wanted <= _AT_ONE_GO else budget - pace.overhead, few)
        )
    else:
        opening = largest if wanted <= _AT_ONE_GO else few
    allowances = {
        max(few, opening): budget * (_OVERRUN if pace else 1),
        few: max(budget * 3 / 4, _BUDGET * _SHARE_FOR_FEW),
        min(largest, FEWEST_TRIALS): limit,
    }
    for size, allowance in allowances.items():
        with suppress(OverBudget):
            batches = [fight(size, first := Run(dice, allowance, limit))]
            break
    else:
        raise TooLong
    pace = earlier["last"] = _Pace(first.bulk / size, first.overhead)
    left, spare = wanted - size, budget - first.bulk - first.overhead
    # A further batch costs the overhead again, so it must finish the trials or add half as many again.
    while left and (more := min(left, largest, pace.trials_in(spare - pace.overhead, min(size, few, left)))):
        if more < min(left, largest, (wanted - left) / 2):
            break
        batches.append(fight(more, Run(dice)))
        left, spare = left - more, spare - pace.overhead - more * pace.a_trial
    return batches


@dataclass(frozen=True)
class _Pace:
    """The estimated nanoseconds that a batch took: for each trial, and whatever its size."""

    a_trial: float
    overhead: float

    def trials_in(self, time: float, step: int) -> int:
        """Gives how many trials fit in that time, overhead aside, as a multiple of `step`."""
        return int(max(0, time) / max(self.a_trial, 1)) // step * step
