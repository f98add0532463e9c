"""Fights a batch of trials at a time, and gathers how they end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from xlrules.engine import Array
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds.match_ups import MatchUps
from xlrules.games.battlesystem.odds.simulator.armies import Army, SideStrikes, Troop, most_hurt, powers_used
from xlrules.games.battlesystem.odds.simulator.rounds import fight_round
from xlrules.games.battlesystem.odds.simulator.strikes import Strikes
from xlrules.odds.outcomes import Endings, summed_by_round
from xlrules.odds.sampling import Sampling
from xlrules.odds.work import Run, TooLong, in_batches

# A battle is refused if even its fewest trials would take this many estimated nanoseconds.
_LIMIT = 3e9
_SMALLEST_BATCH = 50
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
    sides = [[[Strikes(one, sampling.tables) for one in row] for row in side] for side in (a, b)]
    most_at_once = _MOST_CELLS // _cells_a_trial(sides)
    try:
        if most_at_once < _SMALLEST_BATCH:
            raise TooLong
        batches = in_batches(partial(_batch, sides), sampling, most_at_once, _LIMIT)
    except TooLong:
        raise XlrulesError(
            "This battle drags on too long, or has too many areas, to work out."
            " Use fewer creatures, widen the frontage, or set a break point."
        ) from None
    a_beaten, b_beaten, rounds, outlasted, *by_unit = np.hstack([batch.endings for batch in batches])
    standing, fled = np.split(np.array(by_unit), 2)
    gone = summed_by_round(batch.gone_by_round for batch in batches)
    a_left, b_left = map(list, np.split(standing + fled, [len(a)]))
    endings = Endings(a_beaten > 0, b_beaten > 0, a_left, b_left, rounds, None, list(fled > 0), gone)
    return Simulated(endings, float(outlasted.mean()))


def _cells_a_trial(sides: Sequence[SideStrikes]) -> int:
    return sum(
        most_hurt([row[unit] for row in enemy]) + len(powers_used(own)) * own[0].match_up.attacker.unit.count
        for side, enemy in zip(sides, sides[::-1], strict=True)
        for unit, own in enumerate(side)
    )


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
