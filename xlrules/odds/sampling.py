"""How battles are simulated: how many trials, from which seed, and how a trial draws from a table."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Protocol, TypeVar

import numpy as np

from xlrules.engine import Array
from xlrules.errors import XlrulesError

# This many trials put any chance within ±0.5 points, at 95% confidence.
TRIALS = 40_000
# A search, or a question on the side, makes do with ±1.5 points.
ROUGH_TRIALS = TRIALS // 10
# A first glance, or a battle that has no time for more, makes do with ±7 points.
FEWEST_TRIALS = 200
# Drawing many repeats as one goes too far less than once in e ** 16 times, which is about nine million.
_BERNSTEIN_EXPONENT = 16
# This limits the memory of the tables that are kept from one fight to the next.
_MOST_BYTES_KEPT = 200_000_000


class LookUpTable(Protocol):
    @property
    def nbytes(self) -> int: ...


Made = TypeVar("Made", bound=LookUpTable)


class KeptTables:
    """Look-up tables that the fights of one question share, as far as there is room for them."""

    def __init__(self) -> None:
        self._tables: dict[Hashable, Any] = {}
        self._room = _MOST_BYTES_KEPT

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tables

    def memo(self, key: Hashable) -> dict[Any, Any]:
        """Gives a dictionary for small results, which is the same one whenever the key is."""
        memo: dict[Any, Any] = self._tables.setdefault(key, {})
        return memo

    def get(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """`key` must hold everything that the table depends on."""
        table: Made = self._tables.get(key) or make()
        if key not in self._tables and table.nbytes <= self._room:
            self._tables[key], self._room = table, self._room - table.nbytes
        return table


@dataclass(frozen=True)
class Sampling:
    """How to simulate. `rough` asks for a quick answer, so skip an exact one that would be slow.

    `by_rounds` asks for the course of the fight, so simulate it round by round even if it could be solved.
    """

    seed: int = 0
    trials: int = TRIALS
    rough: bool = False
    by_rounds: bool = False
    # The share of the usual time that a fight may take. With less, a long fight has fewer trials.
    share_of_time: float = 1
    # A search, or a check of guesses, passes this on to all its fights.
    tables: KeptTables = field(default_factory=KeptTables, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise XlrulesError("A seed must be a whole number, 0 or more.")


def where_true(flags: Array) -> Array:
    """This is `np.flatnonzero` for one axis. That takes three times as long for a few trials."""
    return flags.nonzero()[0]


def last_passing(table: Array, start: Array, stride: int, count: int, test: np.ufunc, luck: Array) -> Array:
    """A binary search for each trial: of `count` entries from its `start`, the last with `test(entry, luck)`."""
    at = start.copy()
    while count > 1:
        half = count // 2
        at += test(table[half * stride :].take(at), luck) * (half * stride)
        count -= half
    return np.asarray((at - start) // stride)


def safe_repeats(spare: Array, most: Array, one_roll: Array, mean: Array) -> Array:
    """Gives how many repeats will deal no more harm than `spare`: even at their worst, or by Bernstein's bound.

    One repeat, such as a round, deals at most `most` and on average `mean`. No roll in it deals more than `one_roll`.
    """
    spread = _BERNSTEIN_EXPONENT * one_roll / 2
    root = np.sqrt(np.maximum(0, spare - spread / 3)) - np.sqrt(spread)
    with np.errstate(all="ignore"):
        return np.where(most > 0, np.floor(np.maximum(spare / most, np.maximum(0, root) ** 2 / mean)), np.inf)
