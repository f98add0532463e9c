"""Fights many battles at once, round by round, by the Monte Carlo method."""

from functools import partial

import numpy as np

from xlrules.engine import Array
from xlrules.odds.outcomes import Endings, summed_by_round
from xlrules.odds.sampling import Sampling
from xlrules.odds.turns.attacks import PHASES, Attacks
from xlrules.odds.turns.fight import MOST_ROUNDS, NOBODY, Fight
from xlrules.odds.turns.targets import targets
from xlrules.odds.work import Run, in_batches


def _round(fight: Fight, attacks: Attacks, round_number: int, states: Array, dealt: Array, run: Run) -> Array:
    """Fights one round, and says in which trials anyone could have been hurt.

    It changes `states` and `dealt`, which have a row for each unit and a column for each trial.
    """
    rules, (count, size) = fight.rules, states.shape
    trials, random = np.arange(size), run.dice
    phases, has_arrived = fight.phases(round_number), [one.arrives <= round_number for one in fight.orders]
    # These number each unit's phase, for its usual attack and for a shot.
    usual = np.repeat([PHASES.index(phase) for phase in phases], [len(units) for units in fight.members])
    shot = np.where(usual == PHASES.index("idle"), usual, PHASES.index("volley"))
    run.count(150, states.size)
    scores = rules.initiative(np.arange(count)[:, None], states, dealt) + random.integers(
        rules.initiative_die, size=states.shape
    )
    seen, last_score, harm_possible = states.copy(), np.full(size, np.nan), np.zeros(size, bool)
    order = np.argsort(-scores, axis=0, kind="stable")
    for actor, score in zip(order, np.take_along_axis(scores, order, axis=0), strict=True):
        run.count(100, size)
        run.count(40 if fight.sides[0].orders else 15, states.size)
        # Units that tie all strike as they stood before any of them struck. As on a tracker, their blows land
        # one after another, in the order listed.
        seen += (states - seen) * (score != last_score)
        last_score, present = score, seen if all(has_arrived) else np.where(np.c_[has_arrived], seen, 0)
        target, shoots, by_lot = targets(fight, actor, present, phases, random)
        acts = (present.take(actor * size + trials) > 0) & (target != NOBODY)
        acts &= ~fight.beaten(0, seen) & ~fight.beaten(1, seen)
        # A target drawn by lot may be a different one next round, which the attacker might be able to hurt.
        harm_possible |= acts & by_lot
        here = np.flatnonzero(acts)
        attacker, struck = actor.take(here), target.take(here)
        own, enemy = attacker * size + here, struck * size + here
        phase = np.where(shoots.take(here), shot.take(attacker), usual.take(attacker))
        rolled, could_harm = attacks.roll(attacker, struck, phase, seen.take(own), states.take(enemy), run)
        drops = np.minimum(states.take(enemy), rolled)
        states.ravel()[enemy] -= drops
        dealt.ravel()[own] += drops
        harm_possible[here] |= could_harm
    return harm_possible


def simulate(fight: Fight, sampling: Sampling) -> Endings:
    is_followed = sampling.by_rounds or bool(fight.sides[0].orders)
    batches = in_batches(partial(_batch, fight, Attacks(fight), is_followed), sampling)
    states, rounds, gone = zip(*batches, strict=True)
    return fight.endings(np.hstack(states), np.concatenate(rounds), gone=summed_by_round(gone))


def _batch(
    fight: Fight, attacks: Attacks, is_followed: bool, trials: int, run: Run
) -> tuple[Array, Array, list[Array]]:
    """Gives each trial's last states and its number of rounds, and then each round's losses if it `is_followed`."""
    states = np.repeat(fight.first_states[:, None], trials, axis=1)
    dealt, ended, rounds, gone = np.zeros_like(states), [], [], []
    for round_number in range(1, MOST_ROUNDS + 1):
        before = _troops_in_all(fight, states) if is_followed else 0
        more_to_come = fight.phases(round_number)[0] != "later" or round_number < fight.last_arrival
        going = _round(fight, attacks, round_number, states, dealt, run) | more_to_come
        going &= ~fight.beaten(0, states) & ~fight.beaten(1, states) & (round_number < MOST_ROUNDS)
        if is_followed:
            gone.append(before - _troops_in_all(fight, states))
        ended.append(states[:, ~going])
        rounds.append(np.full(ended[-1].shape[1], round_number))
        states, dealt = states.compress(going, axis=1), dealt.compress(going, axis=1)
        if not going.any():
            break
    return np.hstack(ended), np.concatenate(rounds), gone


def _troops_in_all(fight: Fight, states: Array) -> Array:
    return np.concatenate([fight.left(side, states).sum(axis=1) for side in (0, 1)])
