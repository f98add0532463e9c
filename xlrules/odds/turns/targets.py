"""Whom a unit attacks on its turn, and whether it has to shoot to do so."""

import numpy as np

from xlrules.engine import Array
from xlrules.odds.sides import LISTED
from xlrules.odds.targeting import focus_order, narrowed, shares
from xlrules.odds.turns.fight import NOBODY, Fight, Phase


def targets(
    fight: Fight, actor: Array, states: Array, phases: tuple[Phase, Phase], random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Gives each trial's target or NOBODY, whether it shoots, and whether the lot could have fallen on another.

    A unit that has yet to arrive has a state of 0.
    """
    first_of_b = fight.members[1].start
    # In the order listed, the target is the first of the enemy's units that is still standing.
    a_front, b_front = (side.argmax(axis=0) for side in np.split(states > 0, [first_of_b]))
    target = np.where(actor < first_of_b, first_of_b + b_front, a_front)
    shoots, by_lot = np.zeros((2, len(actor)), bool)
    for side, units in enumerate(fight.members):
        if fight.sides[side].targets != LISTED:
            here = np.flatnonzero((actor >= units.start) & (actor < units.stop))
            target[here], shoots[here], by_lot[here] = _planned(
                fight, side, actor[here], states.take(here, axis=1), phases[side], random
            )
    return target, shoots, by_lot


def _has_a_front(fight: Fight, side: int, states: Array) -> Array:
    units = fight.members[side]
    return np.asarray(states[[unit for unit in units if not fight.is_rear[unit]]].any(axis=0))


def within_reach(fight: Fight, side: int, actor: Array, states: Array, phase: Phase) -> tuple[Array, Array]:
    """Gives the troops of each enemy that a trial's planned unit may attack, or 0, and whether it shoots.

    A unit in the rear is out of melee while some of its side's front is still there.
    """
    enemies, trials = fight.members[1 - side], np.arange(len(actor))
    out_of_reach = fight.is_rear[enemies, None] & _has_a_front(fight, 1 - side, states)
    shoots = fight.is_rear[actor] & _has_a_front(fight, side, states)
    shoots |= fight.only_shoots[actor] | (phase == "volley")
    troops, named = fight.left(1 - side, states), fight.named_targets[actor]
    goes_for_it = (named != NOBODY) & (troops[named, trials] > 0)
    shoots |= goes_for_it & fight.can_shoot_its_target[actor] & out_of_reach[named, trials]
    weights = troops * (shoots | ~out_of_reach)
    goes_for_it &= weights[named, trials] > 0
    if goes_for_it.any():
        weights *= ~goes_for_it | (np.arange(len(enemies))[:, None] == named)
    return narrowed(weights, focus_order(fight.sides[side], fight.sides[1 - side])), shoots


def _planned(
    fight: Fight, side: int, actor: Array, states: Array, phase: Phase, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """A unit has only one attack, so it picks its target by lot, in proportion to their troops."""
    weights, shoots = within_reach(fight, side, actor, states, phase)
    picked = shares(1, weights, random)
    target = np.where(picked.any(axis=0), fight.members[1 - side].start + picked.argmax(axis=0), NOBODY)
    return target, shoots, np.count_nonzero(weights, axis=0) > 1
