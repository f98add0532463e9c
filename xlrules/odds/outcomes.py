"""What comes of a battle, in the same form for every game and method."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from xlrules.engine import Array, Kind
from xlrules.engine.dice import Distribution
from xlrules.engine.kinds import FINE_SHARE
from xlrules.odds.sides import Side


@dataclass(frozen=True)
class Detail:
    """A further table to show, such as the chance to win for each pair of tactics. `key` names it in JSON."""

    key: str
    title: str
    headings: Sequence[str]
    # Each row starts with its label.
    rows: Sequence[Sequence[str | float]]
    kind: Kind = FINE_SHARE
    # The kind of each column, if they are not all of that one.
    column_kinds: Sequence[Kind] = ()
    # A sentence on how its figures were reached, if that differs from the rest.
    note: str = ""

    @property
    def kinds(self) -> Sequence[Kind]:
        return self.column_kinds or [self.kind] * len(self.headings)


@dataclass(frozen=True)
class UnitOutcome:
    """How one unit fares."""

    # "a" or "b".
    side: str
    name: str
    count: int
    # The mean number left standing at the end, with any that fled.
    survivors: float
    # The chance that none is left standing, which for a lone character is the chance to drop.
    destroyed: float
    # The chance that it flees.
    fled: float = 0

    @property
    def losses(self) -> float:
        """The mean number that fall."""
        return max(0.0, self.count - self.survivors)

    @property
    def figures(self) -> list[float | str]:
        """Its count, survivors and chance of being destroyed. A force may have no head count to show."""
        return [self.count or "", self.survivors if self.count else "", self.destroyed]


@dataclass(frozen=True)
class Guess:
    """The odds of a planned battle if it were fought in another way."""

    # How it is fought, as a clause to follow the word "if".
    condition: str
    a_wins: float
    b_wins: float
    draw: float


@dataclass(frozen=True)
class Outcome:
    """The odds of a battle between sides A and B."""

    a_wins: float
    b_wins: float
    draw: float
    # The mean share of each side that is lost.
    a_losses: float
    b_losses: float
    a_survivors: Distribution
    b_survivors: Distribution
    rounds: Distribution
    # Side A's units and then side B's, in the order listed.
    units: Sequence[UnitOutcome]
    # How many battles were simulated, or 0 if the odds are exact.
    trials: int = 0
    # What the method took for granted, in whole sentences.
    assumptions: Sequence[str] = ()
    details: Sequence[Detail] = ()
    # Each names a unit and what of it was not counted.
    left_out: Sequence[str] = ()
    # Sentences to be read before the odds, such as that one unit cannot hurt another.
    warnings: Sequence[str] = ()
    # "a" or "b", for each side that could not win at any strength.
    cannot_win: Sequence[str] = ()
    # The mean number of each unit that has neither fallen nor fled, by unit and then by round, from round 0.
    # Only a battle that was simulated round by round has it.
    course: Sequence[Sequence[float]] = ()
    # Other frontages or targets that would move the verdict of a plan.
    guesses: Sequence[Guess] = ()

    @property
    def exact(self) -> bool:
        return not self.trials

    @property
    def margin(self) -> float:
        """The margin of error of any of the chances, at 95% confidence."""
        # This is 1.96 standard errors for a chance of one half, where the error is greatest.
        return 0.0 if self.exact else float(0.98 / np.sqrt(self.trials))


@dataclass(frozen=True)
class Endings:
    """The ways that a battle can end. Each array has an entry for each way.

    It is a draw if both sides are beaten, or neither is.
    """

    a_beaten: Array
    b_beaten: Array
    # The troops left standing, with an array for each of the side's units.
    a_left: Sequence[Array]
    b_left: Sequence[Array]
    rounds: Array
    # The chance of each way, or None if they are simulated trials, which all weigh the same.
    chances: Array | None = None
    # For each unit of A and then of B, whether it fled. Those who fled are among those left standing.
    fled: Sequence[Array] = ()
    # For each round, how many of each unit fell or fled in it, summed over the trials.
    gone_by_round: Sequence[Array] = ()

    def outcome(self, a: Side, b: Side, assumptions: Sequence[str] = ()) -> Outcome:
        weights = np.ones(len(self.rounds)) if self.chances is None else self.chances
        a_survivors, b_survivors = (
            tally(np.sum(left, axis=0), weights) for left in (self.a_left, self.b_left)
        )
        units = [
            UnitOutcome(letter, unit.name, unit.count, _mean(left, weights), _mean(left == 0, weights))
            for letter, side, lefts in (("a", a, self.a_left), ("b", b, self.b_left))
            for unit, left in zip(side.units, lefts, strict=True)
        ]
        for at, fled in enumerate(self.fled):
            units[at] = replace(units[at], fled=_mean(fled, weights))
        counts = [unit.count for unit in units]
        gone = np.cumsum([np.zeros(len(units)), *self.gone_by_round], axis=0) / len(self.rounds)
        results = np.bincount(self.b_beaten.astype(int) - self.a_beaten + 1, weights, 3)
        b_wins, draw, a_wins = (results / results.sum()).tolist()
        return Outcome(
            a_wins,
            b_wins,
            draw,
            max(0.0, 1 - a_survivors.mean / a.count),
            max(0.0, 1 - b_survivors.mean / b.count),
            a_survivors,
            b_survivors,
            tally(self.rounds, weights),
            units,
            len(self.rounds) if self.chances is None else 0,
            assumptions,
            course=(counts - gone).T.tolist() if len(self.gone_by_round) else (),
        )


def summed_by_round(batches: Iterable[Sequence[Array]]) -> list[Array]:
    """Adds up what batches of trials lost in each round. Some have more rounds than others."""
    return [np.sum([one for one in losses if one is not None], axis=0) for losses in zip_longest(*batches)]


def left_out_lines(left_out: Sequence[str]) -> list[str]:
    return [f"Left out: {one.rstrip('.')}." for one in left_out]


def _mean(figures: Array, weights: Array) -> float:
    return float(np.average(figures, weights=weights))


def tally(numbers: Array, weights: Array) -> Distribution:
    """The distribution of whole numbers that come up with these weights."""
    whole = numbers[weights > 0].astype(np.int64)
    sums = np.bincount(whole - whole.min(), weights[weights > 0])
    return Distribution(int(whole.min()), sums / sums.sum())
