"""Whom a unit attacks on its turn, and whether it has to shoot to do so."""

import numpy as np

from xlrules.engine import Array
from xlrules.odds.sampling import where_true
from xlrules.odds.sides import LISTED
from xlrules.odds.targeting import focus_order, narrowed, running_totals
from xlrules.odds.turns.fight import NOBODY, Fight, Phase


def targets(
    fight: Fight, actor: Array, states: Array, phases: tuple[Phase, Phase], random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Gives each trial's target or NOBODY, whether it shoots, and whether the lot could have fallen on another.

    A unit that has yet to arrive has a state of 0.
    """
    target, (shoots, by_lot) = np.empty_like(actor), np.zeros((2, len(actor)), bool)
    is_of_a = actor < fight.members[1].start
    for side, here in enumerate(map(where_true, (is_of_a, ~is_of_a))):
        if not len(here):
            continue
        enemies = fight.members[1 - side]
        if fight.sides[side].targets == LISTED:
            # The target is the first of the enemy's units that is still standing.
            stands = states[enemies.start : enemies.stop].take(here, axis=1) > 0
            target[here] = enemies.start + _rows_marked(running_totals(stands) == 0) % len(enemies)
        else:
            target[here], shoots[here], by_lot[here] = _planned(
                fight, side, actor.take(here), states.take(here, axis=1), phases[side], random
            )
    return target, shoots, by_lot


def _rows_marked(marks: Array) -> Array:
    """Counting the rows before the one that is wanted is many times quicker than `argmax` down the columns."""
    return np.asarray(marks.sum(axis=0, dtype=np.int16))


def _has_a_front(fight: Fight, side: int, states: Array) -> Array:
    return np.asarray(states.take(fight.fronts[side], axis=0).max(axis=0, initial=0) > 0)


def within_reach(fight: Fight, side: int, actor: Array, states: Array, phase: Phase) -> tuple[Array, Array]:
    """Gives the troops of each enemy that a trial's planned unit may attack, or 0, and whether it shoots.

    A unit in the rear is out of melee while some of its side's front is still there.
    """
    enemies, troops = fight.members[1 - side], fight.left(1 - side, states)
    shoots = fight.only_shoots.take(actor) | (phase == "volley")
    if len(fight.fronts[side]) < len(fight.members[side]):
        shoots |= fight.is_rear.take(actor) & _has_a_front(fight, side, states)
    is_rear, is_shielded = fight.is_rear[enemies.start : enemies.stop], _has_a_front(fight, 1 - side, states)
    trials = where_true(fight.named_targets.take(actor) != NOBODY)
    if len(trials):
        named = fight.named_targets.take(actor.take(trials))
        out_of_reach = is_rear.take(named) & is_shielded.take(trials)
        goes_for_it = troops[named, trials] > 0
        shoots[trials] |= goes_for_it & out_of_reach & fight.can_shoot_its_target.take(actor.take(trials))
        goes_for_it &= shoots.take(trials) | ~out_of_reach
        trials, named = trials[goes_for_it], named[goes_for_it]
        troops[:, trials] *= np.arange(len(enemies))[:, None] == named
    troops[is_rear] *= shoots | ~is_shielded
    return narrowed(troops, focus_order(fight.sides[side], fight.sides[1 - side])), shoots


def _planned(
    fight: Fight, side: int, actor: Array, states: Array, phase: Phase, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """A unit has only one attack, so it picks its target by lot, in proportion to their troops."""
    weights, shoots = within_reach(fight, side, actor, states, phase)
    running = running_totals(weights)
    picked = _rows_marked(running <= random.random(len(actor)) * running[-1])
    target = np.where(running[-1] > 0, fight.members[1 - side].start + picked, NOBODY)
    return target, shoots, weights.max(axis=0) < running[-1]
