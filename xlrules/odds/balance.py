"""How many of one unit it takes to make a fight even, or to give its side a chosen chance."""

import math
from dataclasses import dataclass, replace
from functools import cache

from xlrules.engine import Values
from xlrules.engine.kinds import MOST_CREATURES, SHARE
from xlrules.errors import XlrulesError, quoted
from xlrules.model.unit import Unit
from xlrules.odds.methods import TooLarge, fight
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import FEWEST_TRIALS, ROUGH_TRIALS, Sampling
from xlrules.odds.search import Verdict, fewest
from xlrules.odds.sides import Side
from xlrules.odds.work import would_be_cut_short


@dataclass(frozen=True)
class Balanced:
    """The unit at the count that was found, and the battle that it then fights."""

    unit: Unit
    a: Side
    b: Side
    outcome: Outcome


def _verdict(wins: float, losses: float, chance: float | None, trials: int) -> Verdict:
    lead = wins - (losses if chance is None else chance)
    variance = wins + losses - lead**2 if chance is None else wins * (1 - wins)
    # A result that never came up in the trials may yet come up about three times in that many.
    error = math.sqrt(max(variance, 3 / trials) / trials) if trials else 0
    return Verdict(wins > 0 and lead > -1e-9, lead, error)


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

    def verdict(count: int, how: Sampling) -> Verdict:
        try:
            outcome = fought(count, how).outcome
        except TooLarge:
            # This turns the search back, so that it ends at the first count too large, unless fewer are enough.
            return Verdict(True, 1)
        if ("a" if on_a else "b") in outcome.cannot_win:
            raise XlrulesError(
                " ".join(
                    [*outcome.warnings, f"No number of {quoted(unit.name)} would give their side {goal}."]
                )
            )
        wins, losses = (outcome.a_wins, outcome.b_wins) if on_a else (outcome.b_wins, outcome.a_wins)
        return _verdict(wins, losses, chance, outcome.trials)

    quick_ways = [replace(sampling, trials=trials, rough=True) for trials in (FEWEST_TRIALS, ROUGH_TRIALS)]
    # Several counts may have to be fought in full, so each has less time than a battle on its own.
    full, fought_in_full = replace(sampling, share_of_time=0.25), set[int]()

    clear_verdicts = set[bool]()

    @cache
    def first_verdict(count: int) -> Verdict:
        """Fights with more trials only while the verdict is in doubt."""
        for how in tuple(quick_ways):
            if would_be_cut_short(how):
                continue
            if (quick := verdict(count, how)).is_clear:
                clear_verdicts.add(quick.is_enough)
                return quick
            # With counts on both sides of the goal, later ones are closer still, and would be in doubt too.
            if len(clear_verdicts) == 2:
                quick_ways.remove(how)
        return verdict(count, full)

    def judge(count: int) -> Verdict:
        return verdict(count, full) if count in fought_in_full else first_verdict(count)

    # The count that is found is fought in full, and the search goes on if that changes its verdict.
    while (found := fewest(judge, max(1, unit.count))) and found not in fought_in_full:
        fought_in_full.add(found)
        if judge(found).is_enough:
            break
    if not found:
        raise XlrulesError(
            f"Not even {MOST_CREATURES:,} of {quoted(unit.name)} would give their side {goal}."
        )
    try:
        return fought(found, full)
    except TooLarge:
        if found == 1:
            raise
        raise XlrulesError(
            f"Not even {found - 1:,} of {quoted(unit.name)} would give their side {goal},"
            " and more than that are too many to work out."
        ) from None
