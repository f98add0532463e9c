"""Whom a unit attacks on its turn, and whether it has to shoot to do so."""

from itertools import accumulate

import numpy as np

from xlrules.engine import Array
from xlrules.odds.sides import LISTED
from xlrules.odds.targeting import named_target, narrowed, preferred_targets, shares
from xlrules.odds.turns.fight import Fight, Phase

NOBODY = -1


def targets(
    fight: Fight, actor: Array, states: Array, phases: tuple[Phase, Phase], random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Gives each trial's target or NOBODY, whether it shoots, and whether the lot could have fallen on another.

    A unit that has yet to arrive has a state of 0.
    """
    first_of_b, alive = fight.members[1].start, states > 0
    # In the order listed, the target is the first of the enemy's units that is still standing.
    a_front, b_front = (sum(accumulate(~alive[units], np.logical_and)) for units in fight.members)
    target = np.where(actor < first_of_b, first_of_b + b_front, a_front)
    shoots, by_lot = np.zeros((2, len(actor)), bool)
    for side, units in enumerate(fight.members):
        for unit in units if fight.sides[side].targets != LISTED else ():
            if len(here := np.flatnonzero(actor == unit)):
                target[here], shoots[here], by_lot[here] = _planned(
                    fight, side, unit, states[:, here], phases[side], random
                )
    return target, shoots, by_lot


def _sheltered(fight: Fight, side: int, states: Array) -> Array:
    """Says whether each of a side's units is in the rear, with some of its front still there."""
    units = fight.members[side]
    is_rear = np.array([fight.orders[unit].is_rear for unit in units])
    return np.asarray(is_rear[:, None] & (states[units][~is_rear] > 0).any(axis=0))


def within_reach(fight: Fight, side: int, unit: int, states: Array, phase: Phase) -> tuple[Array, Array]:
    """Gives the troops of each enemy that a planned unit may attack, with 0 for the rest, and whether it shoots."""
    own, enemy, enemies = fight.sides[side], fight.sides[1 - side], fight.members[1 - side]
    at, out_of_reach = unit - fight.members[side].start, _sheltered(fight, 1 - side, states)
    shoots = _sheltered(fight, side, states)[at] | (phase == "volley" or unit in fight.rules.only_shoot)
    troops, named = np.array(fight.left(1 - side, states)), named_target(own, at, enemy)
    if named is not None and fight.can_shoot(unit, enemies[named]):
        shoots |= out_of_reach[named] & (troops[named] > 0)
    weights = narrowed(np.where(out_of_reach & ~shoots, 0, troops), preferred_targets(own, at, enemy))
    return weights, shoots


def _planned(
    fight: Fight, side: int, unit: int, states: Array, phase: Phase, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """A unit has only one attack, so it picks its target by lot, in proportion to their troops."""
    weights, shoots = within_reach(fight, side, unit, states, phase)
    picked = shares(1, weights, random)
    target = np.where(picked.any(axis=0), fight.members[1 - side].start + picked.argmax(axis=0), NOBODY)
    return target, shoots, np.count_nonzero(weights, axis=0) > 1
