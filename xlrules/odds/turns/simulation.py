"""Fights many battles at once, round by round, by the Monte Carlo method."""

import numpy as np

from xlrules.engine import Array
from xlrules.odds.outcomes import Endings
from xlrules.odds.sampling import Sampling
from xlrules.odds.turns.fight import MOST_ROUNDS, Fight
from xlrules.odds.turns.targets import NOBODY, targets


def _round(
    fight: Fight, round_number: int, states: Array, dealt: Array, random: np.random.Generator
) -> Array:
    """Fights one round, and says in which trials anyone could have been hurt.

    It changes `states` and `dealt`, which have a row for each unit and a column for each trial.
    """
    rules, (count, size) = fight.rules, states.shape
    trials, first_of_b = np.arange(size), fight.members[1].start
    phases, has_arrived = fight.phases(round_number), [one.arrives <= round_number for one in fight.orders]
    scores = rules.initiative(np.arange(count)[:, None], states, dealt) + random.integers(
        rules.initiative_die, size=states.shape
    )
    seen, last_score, harm_possible = states.copy(), np.full(size, np.nan), np.zeros(size, bool)
    order = np.argsort(-scores, axis=0, kind="stable")
    for actor, score in zip(order, np.take_along_axis(scores, order, axis=0), strict=True):
        # Units that tie all strike as they stood before any of them struck. As on a tracker, their blows land
        # one after another, in the order listed.
        seen += (states - seen) * (score != last_score)
        last_score, present = score, seen if all(has_arrived) else np.where(np.c_[has_arrived], seen, 0)
        target, shoots, by_lot = targets(fight, actor, present, phases, random)
        acts = (present.take(actor * size + trials) > 0) & (target != NOBODY)
        acts &= ~fight.beaten(0, seen) & ~fight.beaten(1, seen)
        # Another lot may fall on a unit that it can hurt.
        harm_possible |= acts & by_lot
        # Trials with the same attacker, target and kind of attack are rolled together.
        pairs = np.where(acts, (actor * count + target) * 2 + shoots, -1).astype(np.int16)
        for pair in np.flatnonzero(np.bincount(pairs + 1)[1:]).tolist():
            (attacker, struck), (here,) = divmod(pair // 2, count), np.nonzero(pairs == pair)
            phase = phases[attacker >= first_of_b]
            attack = fight.attack(attacker, struck, "volley" if pair % 2 and phase != "idle" else phase)
            rolled, could_harm = attack(seen[attacker][here], states[struck][here], random)
            drops = np.minimum(states[struck][here], rolled)
            states[struck][here] -= drops
            dealt[attacker][here] += drops
            harm_possible[here] |= could_harm
    return harm_possible


def simulate(fight: Fight, sampling: Sampling) -> Endings:
    random = np.random.default_rng(sampling.seed)
    states = np.repeat(fight.first_states[:, None], sampling.trials, axis=1)
    dealt, ended, rounds, gone = np.zeros_like(states), [], [], []
    is_followed = sampling.by_rounds or bool(fight.sides[0].orders)
    for round_number in range(1, MOST_ROUNDS + 1):
        before = _troops_in_all(fight, states) if is_followed else 0
        more_to_come = fight.phases(round_number)[0] != "later" or round_number < fight.last_arrival
        going = _round(fight, round_number, states, dealt, random) | more_to_come
        going &= ~fight.beaten(0, states) & ~fight.beaten(1, states) & (round_number < MOST_ROUNDS)
        if is_followed:
            gone.append(before - _troops_in_all(fight, states))
        ended.append(states[:, ~going])
        rounds.append(np.full(ended[-1].shape[1], round_number))
        states, dealt = states.compress(going, axis=1), dealt.compress(going, axis=1)
        if not going.any():
            break
    return fight.endings(np.hstack(ended), np.concatenate(rounds), gone=gone)


def _troops_in_all(fight: Fight, states: Array) -> Array:
    return np.array([left.sum() for side in (0, 1) for left in fight.left(side, states)])
