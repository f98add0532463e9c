"""How many of one unit it takes to make a fight even, or to give its side a chosen chance."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from xlrules.engine import Values
from xlrules.engine.kinds import MOST_CREATURES, SHARE
from xlrules.errors import XlrulesError, quoted
from xlrules.model.unit import Unit
from xlrules.odds.methods import TooLarge, fight
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import ROUGH_TRIALS, Sampling
from xlrules.odds.sides import Side


@dataclass(frozen=True)
class Balanced:
    """The unit at the count that was found, and the battle that it then fights."""

    unit: Unit
    a: Side
    b: Side
    outcome: Outcome


def _fewest(enough: Callable[[int], bool], guess: int, stride: int) -> int | None:
    """The least count that is enough, or None if there is none, by exponential search from `guess`."""
    low, high = guess, guess
    while low > 0 and enough(low):
        low, high, stride = max(0, low - stride), low, stride * 2
    while not enough(high):
        if high == MOST_CREATURES:
            return None
        low, high, stride = high, min(MOST_CREATURES, high + stride), stride * 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def usual_unit(a: Side, b: Side, roster: Values) -> Unit:
    """The unit to balance if none is named. A plan's rows have no order, so its largest stands in for the first."""
    if not a.orders:
        return a.units[0]
    for side in a, b:
        if troops := [unit for unit in side.units if not _is_a_character(unit, roster)]:
            return min(troops, key=lambda unit: (-unit.count, unit.name))
    raise XlrulesError(
        "Both sides are all lone characters, so there is no unit whose number could change."
        " To multiply one all the same, name it with --vary."
    )


def _is_a_character(unit: Unit, roster: Values) -> bool:
    """Whether the roster has only one of it. There can always be more of a monster from the bestiary."""
    return unit.count == 1 and unit.values is roster and unit[unit.system.size] <= 1


def balance(
    a: Side, b: Side, method: str | None, sampling: Sampling, unit: Unit, chance: float | None
) -> Balanced:
    """The fewest of `unit` with which its side has that chance to win, or without one, wins as often as it loses."""
    if chance is not None and not 0 < chance < 1:
        raise XlrulesError("The chance to balance for must be above 0% and below 100%.")
    goal = "an even fight" if chance is None else f"a {SHARE.show(chance)} chance to win"
    on_a = any(one is unit for one in a.units)

    @cache
    def fought(count: int, how: Sampling) -> Balanced:
        resized = replace(unit, count=count)
        first, second = (
            replace(side, units=[resized if one is unit else one for one in side.units]) for side in (a, b)
        )
        return Balanced(resized, first, second, fight(first, second, method, how))

    def enough(count: int, how: Sampling) -> bool:
        try:
            outcome = fought(count, how).outcome
        except TooLarge:
            # This turns the search back, so that it ends at the first count too large, unless fewer are enough.
            return True
        if ("a" if on_a else "b") in outcome.cannot_win:
            raise XlrulesError(
                " ".join(
                    [*outcome.warnings, f"No number of {quoted(unit.name)} would give their side {goal}."]
                )
            )
        wins, losses = (outcome.a_wins, outcome.b_wins) if on_a else (outcome.b_wins, outcome.a_wins)
        return wins > 0 and wins + 1e-9 >= (losses if chance is None else chance)

    # A first search with fewer trials finds where the second should start.
    rough, start = replace(sampling, trials=ROUGH_TRIALS, rough=True), max(1, unit.count)
    near = _fewest(lambda count: enough(count, rough), start, max(1, start // 2))
    found = near and _fewest(lambda count: enough(count, sampling), near, max(1, near // 1000))
    if not found:
        raise XlrulesError(
            f"Not even {MOST_CREATURES:,} of {quoted(unit.name)} would give their side {goal}."
        )
    try:
        return fought(found, sampling)
    except TooLarge:
        if found == 1:
            raise
        raise XlrulesError(
            f"Not even {found - 1:,} of {quoted(unit.name)} would give their side {goal},"
            " and more than that are too many to work out."
        ) from None
