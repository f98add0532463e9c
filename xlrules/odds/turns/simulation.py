"""Fights many battles at once, round by round, by the Monte Carlo method."""

from functools import partial

import numpy as np

from xlrules.engine import Array
from xlrules.odds.outcomes import Endings, summed_by_round
from xlrules.odds.sampling import Sampling, where_true
from xlrules.odds.turns.attacks import PHASES, Attacks
from xlrules.odds.turns.fight import MOST_ROUNDS, NOBODY, Fight
from xlrules.odds.turns.targets import targets
from xlrules.odds.work import Run, in_batches


def _round(fight: Fight, attacks: Attacks, round_number: int, states: Array, dealt: Array, run: Run) -> Array:
    """Fights one round, and says in which trials anyone could have been hurt.

    It changes `states` and `dealt`, which have a row for each unit and a column for each trial.
    """
    rules, (count, size), random = fight.rules, states.shape, run.dice
    phases = fight.phases(round_number)
    has_arrived = np.array([one.arrives <= round_number for one in fight.orders])[:, None]
    # These number each unit's phase, for its usual attack and for a shot.
    usual = np.repeat([PHASES.index(phase) for phase in phases], [len(units) for units in fight.members])
    shot = np.where(usual == PHASES.index("idle"), usual, PHASES.index("volley"))
    run.count(100, states.size)
    scores = rules.initiative(np.arange(count)[:, None], states, dealt) + random.integers(
        rules.initiative_die, size=states.shape
    )
    # Those who are not on the field go last, so that their turns can be left out.
    seen = states * has_arrived
    order = np.argsort(np.where(seen > 0, -scores, np.inf), axis=0, kind="stable")
    order = order[: np.count_nonzero(seen, axis=0).max()]
    # How many more troops each side can lose before it is beaten.
    to_spare = np.array([fight.left(side, states).sum(axis=0) - fight.broken_at[side] for side in (0, 1)])
    last_score, goes_on, harm_possible = np.full(size, np.nan), np.ones(size, bool), np.zeros(size, bool)
    for actors in order:
        run.count(80, size)
        run.count(16 if fight.sides[0].orders else 6, states.size)
        # Units that tie all strike as they stood before any of them struck. As on a tracker, their blows land
        # one after another, in the order listed.
        places = actors * size + np.arange(size)
        score = scores.take(places)
        last_score, is_later = score, score != last_score
        seen += (states * has_arrived - seen) * is_later
        goes_on &= ~is_later | (np.minimum(*to_spare) > 0)
        here = where_true(goes_on & (seen.take(places) > 0))
        attacker = actors.take(here)
        struck, shoots, by_lot = targets(fight, attacker, seen.take(here, axis=1), phases, random)
        if len(acts := where_true(struck != NOBODY)) < len(here):
            here, attacker, struck, shoots, by_lot = (
                one.take(acts) for one in (here, attacker, struck, shoots, by_lot)
            )
        if not len(here):
            continue
        own, enemy = places.take(here), struck * size + here
        phase, before = np.where(shoots, shot.take(attacker), usual.take(attacker)), states.take(enemy)
        rolled, could_harm = attacks.roll(attacker, struck, phase, seen.take(own), before, run)
        drops = np.minimum(before, rolled)
        states.ravel()[enemy] = before - drops
        dealt.ravel()[own] += drops
        lost = fight.troops_of(struck, before) - fight.troops_of(struck, before - drops)
        to_spare.ravel()[(struck >= fight.members[1].start) * size + here] -= lost
        # A target drawn by lot may be a different one next round, which the attacker might be able to hurt.
        harm_possible[here] |= could_harm | by_lot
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
