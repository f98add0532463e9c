"""How battles are simulated: how many trials, from which seed, and how a trial draws from a table."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from xlrules.engine import Array
from xlrules.errors import XlrulesError

# This many trials put any chance within ±0.5 points, at 95% confidence.
TRIALS = 40_000
# A search, or a question on the side, makes do with ±1.5 points.
ROUGH_TRIALS = TRIALS // 10


@dataclass(frozen=True)
class Sampling:
    """How to simulate. `rough` asks for a quick answer, so skip an exact one that would be slow.

    `by_rounds` asks for the course of the fight, so simulate it round by round even if it could be solved.
    """

    seed: int = 0
    trials: int = TRIALS
    rough: bool = False
    by_rounds: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise XlrulesError("A seed must be a whole number, 0 or more.")


def last_passing(table: Array, start: Array, stride: int, count: int, test: np.ufunc, luck: Array) -> Array:
    """A binary search for each trial: of `count` entries from its `start`, the last with `test(entry, luck)`."""
    at = start.copy()
    while count > 1:
        half = count // 2
        at += test(table[half * stride :].take(at), luck) * (half * stride)
        count -= half
    return np.asarray((at - start) // stride)
