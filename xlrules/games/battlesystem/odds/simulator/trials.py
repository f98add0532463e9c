"""Fights as many trials as there is time for, in batches, and gathers how they end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from xlrules.engine import Array
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds.match_ups import MatchUps
from xlrules.games.battlesystem.odds.simulator.armies import Army, SideStrikes, Troop, most_hurt, powers_used
from xlrules.games.battlesystem.odds.simulator.rounds import fight_round
from xlrules.games.battlesystem.odds.simulator.strikes import Strikes
from xlrules.games.battlesystem.odds.simulator.work import OverBudget, Run
from xlrules.odds.outcomes import Endings
from xlrules.odds.sampling import TRIALS, Sampling

# These are the estimated nanoseconds that all the usual trials may take, and that a small pilot batch may.
_BUDGET, _PILOT_BUDGET = 6e9, 3e9
_PILOT_TRIALS = 50
# Fewer trials than this would put a chance outside ±3 points.
_FEWEST_TRIALS = 1000
# A batch of this many trials keeps its arrays in the processor's cache.
_BATCH = 10_000
# This limits a batch's state to about 100 MB, with the arrays that are made from it.
_MOST_CELLS = 5_000_000


@dataclass(frozen=True)
class Simulated:
    endings: Endings
    # The share of the trials that were drawn because regeneration outlasted the attackers.
    outlasted: float


@dataclass(frozen=True)
class _Batch:
    # This has a column for each trial, and the rows that `simulate` unpacks.
    endings: Array
    gone_by_round: Sequence[Array]


def simulate(a: MatchUps, b: MatchUps, sampling: Sampling) -> Simulated:
    sides = [[[Strikes(one) for one in row] for row in side] for side in (a, b)]
    dice, most = np.random.default_rng(sampling.seed), _MOST_CELLS // _cells_a_trial(sides)
    trials, size, batches = sampling.trials, min(sampling.trials, _BATCH, most), []
    if most < _PILOT_TRIALS:
        raise _too_large()
    try:
        batches.append(_batch(sides, size, Run(dice, _BUDGET * max(size / TRIALS, 0.1))))
    except OverBudget:
        size = min(trials, most)
        trials = _affordable(sides, trials, size, Run(dice, _PILOT_BUDGET))
    while (left := trials - sum(batch.endings.shape[1] for batch in batches)) > 0:
        batches.append(_batch(sides, min(size, left), Run(dice, math.inf)))
    a_beaten, b_beaten, rounds, outlasted, *by_unit = np.hstack([batch.endings for batch in batches])
    standing, fled = np.split(np.array(by_unit), 2)
    by_round = zip_longest(*(batch.gone_by_round for batch in batches), fillvalue=np.zeros(len(fled)))
    gone = [np.sum(each, axis=0) for each in by_round]
    a_left, b_left = map(list, np.split(standing + fled, [len(a)]))
    endings = Endings(a_beaten > 0, b_beaten > 0, a_left, b_left, rounds, None, list(fled > 0), gone)
    return Simulated(endings, float(outlasted.mean()))


def _cells_a_trial(sides: Sequence[SideStrikes]) -> int:
    return sum(
        most_hurt([row[unit] for row in enemy]) + len(powers_used(own)) * own[0].match_up.attacker.unit.count
        for side, enemy in zip(sides, sides[::-1], strict=True)
        for unit, own in enumerate(side)
    )


def _too_large() -> XlrulesError:
    return XlrulesError(
        "This battle drags on too long, or has too many areas, to work out."
        " Use fewer creatures, widen the frontage, or set a break point."
    )


def _affordable(sides: Sequence[SideStrikes], wanted: int, size: int, pilot: Run) -> int:
    """Gives how many trials there is time for in batches of that size, from the work that a few of them take."""
    try:
        _batch(sides, _PILOT_TRIALS, pilot)
    except OverBudget:
        raise _too_large() from None
    each = pilot.bulk / _PILOT_TRIALS + pilot.overhead / size
    if each * min(wanted, _FEWEST_TRIALS) > _BUDGET:
        raise _too_large()
    # A search that asks for a share of the usual trials gets the same share of the time.
    affordable = int(_BUDGET * wanted / TRIALS / each) // _FEWEST_TRIALS * _FEWEST_TRIALS
    return min(wanted, max(_FEWEST_TRIALS, affordable))


def _batch(sides: Sequence[SideStrikes], trials: int, run: Run) -> _Batch:
    """Fights each trial to its end."""
    a, b = armies = [Army(own, enemy, trials) for own, enemy in zip(sides, sides[::-1], strict=True)]
    troops = [*a.troops, *b.troops]
    endings, gone, fought = [], [], 0
    while trials:
        fought += 1
        before = _standing_in_all(troops)
        stalemates = fight_round(armies, fought, run)
        gone.append(before - _standing_in_all(troops))
        a_beaten, b_beaten = a.beaten, b.beaten
        over = a_beaten | b_beaten | stalemates.any_cause
        if len(ended := np.flatnonzero(over)):
            run.count(20 * len(troops), trials)
            # A round in which nothing could happen is not counted.
            rounds = fought - stalemates.any_cause
            rows = a_beaten, b_beaten, rounds, stalemates.by_regeneration
            by_unit = *(one.creatures.standing for one in troops), *(one.fled for one in troops)
            endings.append([row.take(ended) for row in (*rows, *by_unit)])
            going = np.flatnonzero(~over)
            for army in armies:
                army.keep(going)
            trials = len(going)
    return _Batch(np.hstack(endings), gone)


def _standing_in_all(troops: Sequence[Troop]) -> Array:
    return np.array([troop.creatures.standing.sum(dtype=np.int64) for troop in troops])
