"""Monte Carlo simulation: fights many battles between two formations at once, round by round."""

from functools import partial
from itertools import product

import numpy as np
from numpy.random import Generator

from xlrules.engine import Array
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds.formations import Formation, endings
from xlrules.odds.outcomes import Endings
from xlrules.odds.sampling import Sampling, safe_repeats
from xlrules.odds.work import Run, in_batches

# A turn is one round that is rolled, with any that are skipped before it.
MOST_TURNS = 2000
# Most fights are over in fewer turns than this, so rounds to skip are not looked for until then.
_SKIP_AFTER = 16


def simulate(a: Formation, b: Formation, sampling: Sampling) -> Endings:
    return endings(a, b, *np.hstack(in_batches(partial(_batch, a, b), sampling)))


def _batch(a: Formation, b: Formation, trials: int, run: Run) -> Array:
    """Gives each side's hurt and the number of rounds, at the end of each trial."""
    live = np.arange(trials)
    a_hurt, b_hurt, rounds = np.zeros((3, trials), np.int64)
    ends = np.zeros((3, trials), np.int64)
    next_skip = _SKIP_AFTER + a.delay + b.delay
    for turn in range(MOST_TURNS):
        run.count(20 + 10 * (len(a.tracks) + len(b.tracks)), len(live))
        a_luck = b_luck = None
        if turn == next_skip:
            before = rounds.mean()
            run.count(150 * (len(a.tracks) + len(b.tracks)), len(live))
            _skip_steady_rounds(a, b, a_hurt, b_hurt, rounds, run)
            luck = _skip_idle_rounds(_idle_chances(a, b, a_hurt, b_hurt), rounds, run.dice)
            a_luck, b_luck = np.split(luck, [len(a.tracks)])
            # Looking costs about as much as a round, so it is put off for a while if it saved less than half of one.
            next_skip += 1 if rounds.mean() > before + 0.5 else 8
        a_after = _round(b, a, b_hurt, a_hurt, run, b_luck) if turn >= b.delay else a_hurt
        b_after = _round(a, b, a_hurt, b_hurt, run, a_luck) if turn >= a.delay else b_hurt
        stalled = (a_after == a_hurt) & (b_after == b_hurt)
        if stalled.any():
            stalled[stalled] = _idle_chances(a, b, a_hurt[stalled], b_hurt[stalled]).min(axis=0) == 1
        a_hurt, b_hurt, rounds = a_after, b_after, rounds + ~stalled
        over = stalled | (a_hurt >= a.breaks_at) | (b_hurt >= b.breaks_at)
        if over.any():
            ends[:, live[over]] = a_hurt[over], b_hurt[over], rounds[over]
            live, a_hurt, b_hurt, rounds = (one[~over] for one in (live, a_hurt, b_hurt, rounds))
        if not len(live):
            return ends
    raise XlrulesError(
        f"This battle drags on past {MOST_TURNS:,} rounds, which is too long to work out."
        " Widen the frontage, or set a break point."
    )


def _round(
    formation: Formation, enemy: Formation, own_hurt: Array, hurt: Array, run: Run, luck: Array | None
) -> Array:
    """Gives the enemy's hurt after each unit of `formation` has attacked. `luck` has a row a unit."""
    hurt = hurt.copy()
    for unit, attackers in enumerate(formation.attackers(own_hurt)):
        effort = attackers * formation.strikes[unit][0].effort
        for strike, start, end in zip(formation.strikes[unit], enemy.starts, enemy.starts[1:], strict=False):
            trials = np.flatnonzero((effort > 0) & (hurt < end))
            run.count(3, len(hurt))
            if len(trials):
                run.count(40, len(trials))
                drawn = None if luck is None else luck[unit, trials]
                after, effort[trials] = strike.land(effort[trials], hurt[trials] - start, run, drawn)
                hurt[trials] = after + start
                if luck is not None:  # Attackers who were not needed roll again.
                    spare = trials[effort[trials] > 0]
                    luck[unit, spare] = run.dice.random(len(spare))
    return hurt


def _idle_chances(a: Formation, b: Formation, a_hurt: Array, b_hurt: Array) -> Array:
    return np.vstack([a.idle_chances(a_hurt, b.front(b_hurt)), b.idle_chances(b_hurt, a.front(a_hurt))])


def _skip_idle_rounds(idle: Array, rounds: Array, dice: Generator) -> Array:
    """Adds the rounds in which every unit is idle. Gives each unit's luck in the next, where at least one is not."""
    luck = dice.random(idle.shape)
    all_idle = idle.prod(axis=0)
    trials = np.flatnonzero((luck < idle).all(axis=0) & (all_idle < 1))
    rounds[trials] += dice.geometric(1 - all_idle[trials])
    idle = idle[:, trials]
    # Pick the first unit to act. Those before it keep their bad luck, and those after it roll afresh.
    some_act = 1 - idle.cumprod(axis=0)
    first = (some_act <= dice.random(len(trials)) * some_act[-1]).sum(axis=0)
    unit = np.arange(len(idle))[:, None]
    fresh = dice.uniform(np.where(unit == first, idle, 0), 1)
    luck[:, trials] = np.where(unit < first, luck[:, trials], fresh)
    return luck


def _skip_steady_rounds(
    a: Formation, b: Formation, a_hurt: Array, b_hurt: Array, rounds: Array, run: Run
) -> None:
    """Fights in one go the rounds in which who attacks whom cannot change, as behind a narrow frontage."""
    a_attackers, b_attackers = np.array(a.attackers(a_hurt)), np.array(b.attackers(b_hurt))
    alone = (np.count_nonzero(a_attackers, axis=0) == 1) & (np.count_nonzero(b_attackers, axis=0) == 1)
    for mine, theirs in product(range(len(a.tracks)), range(len(b.tracks))):
        trials = np.flatnonzero(alone & (a_attackers[mine] > 0) & (b_attackers[theirs] > 0))
        if not len(trials):
            continue
        ours, yours = a_attackers[mine, trials], b_attackers[theirs, trials]
        a_bounds, b_bounds = (
            a.strikes[mine][theirs].harm_bounds(ours),
            b.strikes[theirs][mine].harm_bounds(yours),
        )
        span = np.minimum(
            safe_repeats(_hurt_to_spare(a, mine, a_hurt[trials], ours, a_bounds[0] == 0), *b_bounds),
            safe_repeats(_hurt_to_spare(b, theirs, b_hurt[trials], yours, b_bounds[0] == 0), *a_bounds),
        )
        worth = (span >= 2) & np.isfinite(span)
        if worth.any():
            trials, span = trials[worth], span[worth].astype(np.int64)
            rounds[trials] += span
            for strike, attackers, hurt, start in (
                (a.strikes[mine][theirs], ours, b_hurt, b.starts[theirs]),
                (b.strikes[theirs][mine], yours, a_hurt, a.starts[mine]),
            ):
                hurt[trials] = start + strike.land_rounds(attackers[worth], span, hurt[trials] - start, run)


def _hurt_to_spare(formation: Formation, unit: int, hurt: Array, attackers: Array, harmless: Array) -> Array:
    """Gives the harm that a unit can take without its side breaking or attacking any differently."""
    track = formation.tracks[unit]
    needed = np.where(harmless & (unit == len(formation.tracks) - 1), 1, attackers)
    one_too_many = len(track.left) - np.searchsorted(track.left[::-1], needed)
    changes_at = np.minimum(formation.starts[unit] + one_too_many * track.hurt_to_fell, formation.breaks_at)
    return np.asarray(changes_at - 1 - hurt)
