"""Finds the least head count that is enough, when each count's battle is slow to fight and its odds may be noisy."""

from collections.abc import Callable
from dataclasses import dataclass

from xlrules.engine.kinds import MOST_CREATURES

# A lead of this many standard errors has the wrong sign about once in 4,000 times.
_CLEAR = 3.5
# A lead within this many is too small to tell from none, at 95% confidence.
_WITHIN_MARGIN = 1.96
# Counts whose verdicts are in doubt are never narrowed down to less than this share.
_NEAR = 0.01


@dataclass(frozen=True)
class Verdict:
    """How one count fares against the goal."""

    is_enough: bool
    # This is the chance to win, less the chance that is wanted.
    lead: float
    # This is the lead's standard error, which is 0 for exact odds.
    error: float = 0

    @property
    def is_clear(self) -> bool:
        """Whether more trials would surely say the same."""
        return abs(self.lead) >= _CLEAR * self.error


def fewest(judge: Callable[[int], Verdict], guess: int) -> int | None:
    """Gives the least count that is enough, or None if there is none. `judge` should remember its verdicts."""
    low, high, stride = guess, guess, max(1, guess // 2)
    while low > 0 and judge(low).is_enough:
        low, high, stride = max(0, low - stride), low, stride * 2
    while not judge(high).is_enough:
        if high == MOST_CREATURES:
            return None
        low, high, stride = high, min(MOST_CREATURES, high + stride), stride * 2
    # Odds may level off at the goal, and a count that just meets it may then be far more than the fewest.
    may_level_off = not judge(max(high, guess)).is_clear
    while high - low > 1:
        above = judge(high)
        if abs(above.lead) < _WITHIN_MARGIN * above.error and not may_level_off:
            break
        if high - low <= _NEAR * high and not (above.is_clear and judge(low).is_clear):
            break
        share = _crossing(judge(low), above) if low else 0.5
        middle = min(high - 1, max(low + 1, low + round(share * (high - low))))
        low, high = (low, middle) if judge(middle).is_enough else (middle, high)
    return high


def _crossing(below: Verdict, above: Verdict) -> float:
    """Guesses how far between two counts the goal is just met. It keeps off the ends, so the gap shrinks."""
    if below.lead >= 0 or above.lead <= 0:
        return 0.5
    aim = min(above.error, above.lead)
    return min(0.8, max(0.2, (aim - below.lead) / (above.lead - below.lead)))
