"""The course of a fight, round by round, as blocks of the odds sheet."""

import numpy as np

from xlrules.engine.kinds import AVERAGE, FINE_SHARE, WHOLE
from xlrules.errors import XlrulesError
from xlrules.model.pages import Block, Chart, Fixed
from xlrules.odds.methods import fight
from xlrules.odds.outcomes import Outcome
from xlrules.odds.reports import Report
from xlrules.odds.sampling import ROUGH_TRIALS, Sampling

_MOST_ROWS = 16
# The rounds are shown until this share of the battles is over.
_NEARLY_ALL = 0.99


def course_blocks(report: Report, unit_columns: int) -> list[Block]:
    """Both sides with a chart, and then each unit after that many of the rounds. A battle of one roll has none."""
    outcome = _by_rounds(report)
    if not outcome.course:
        return []
    left = np.array(outcome.course)
    is_over = np.append(np.zeros(outcome.rounds.lowest), outcome.rounds.chances).cumsum()
    last, first_of_b = max(1, int(is_over.searchsorted(_NEARLY_ALL))), len(report.a.units)
    a_left, b_left = (side.sum(axis=0) / side[:, 0].sum() for side in np.split(left, [first_of_b]))
    rows = [
        [
            Fixed(at, WHOLE),
            *(Fixed(float(one.take(at, mode="clip")), FINE_SHARE) for one in (a_left, b_left, is_over)),
        ]
        for at in _spaced(last, _MOST_ROWS)
    ]
    sides = [report.a.name or "Side A", report.b.name or "Side B"]
    note = (
        "The average share of each side that has neither fallen nor fled, and the chance that the fight is over,"
        f" after each round of {outcome.trials:,} simulated battles."
    )
    chart = Chart("lines", "Still in the fight", (1, 2), "Round")
    blocks = [Block("The course of the fight", ["Round", *sides, "It is over"], rows, note, chart=chart)]
    if len(left) > 2:
        rounds = _spaced(last, unit_columns)[1:]
        by_unit = [
            [Fixed(unit.name), *(Fixed(float(counts.take(at, mode="clip")), AVERAGE) for at in rounds)]
            for unit, counts in zip(outcome.units, left, strict=True)
        ]
        headings = ["Unit", *(f"Round {at}" for at in rounds)]
        blocks.append(Block("Each unit's average number, as the rounds end", headings, by_unit, spans=[2]))
    return blocks


def _by_rounds(report: Report) -> Outcome:
    """The solvers skip over rounds, so a fight that they settled is simulated again, if that can be done in time."""
    outcome = report.outcome
    if outcome.course or not report.length:
        return outcome
    try:
        return fight(
            report.a, report.b, report.method, Sampling(report.seed, ROUGH_TRIALS, True, by_rounds=True)
        )
    except XlrulesError:
        return outcome


def _spaced(last: int, most: int) -> list[int]:
    """Gives round 0, and then at most `most` evenly spaced rounds, which reach `last`."""
    step = -(-last // most)
    return list(range(0, last + step, step))
