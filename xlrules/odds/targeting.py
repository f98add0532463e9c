"""Who attacks whom where a side does not go in the order listed. Every game's simulator shares these rules.

`weights` have a row for each enemy unit and a column for each trial. A unit's weight is its number where it can be
attacked, and otherwise 0.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from xlrules.engine import Array
from xlrules.odds.sides import FOCUS, SPREAD, Side

_triangle = cache(np.tri)


def named_target(side: Side, unit: int, enemy: Side) -> int | None:
    """Gives the enemy unit that the plan has this one attack, if any."""
    name = side.orders_of(unit).target
    return [one.name for one in enemy.units].index(name) if name else None


def preferred_targets(side: Side, unit: int, enemy: Side) -> list[int]:
    """Gives the enemy units that this one attacks with all it has, before it spreads its attacks."""
    named = named_target(side, unit, enemy)
    return [*([] if named is None else [named]), *focus_order(side, enemy)]


def focus_order(side: Side, enemy: Side) -> list[int]:
    """Gives the enemy's units from the smallest up, or none if the side does not focus its attacks."""
    if side.targets != FOCUS:
        return []
    return sorted(range(len(enemy.units)), key=lambda at: enemy.units[at].count)


def narrowed(weights: Array, preferred: Sequence[int]) -> Array:
    """Leaves a weight only to the first of the preferred units that has one, in the trials where any has."""
    if not (order := list(dict.fromkeys(preferred))):
        return weights
    own = weights.take(order, axis=0)
    open_so_far = running_totals(own > 0)
    weights = weights * (open_so_far[-1] == 0)
    weights[order] = own * (open_so_far == 1)
    return np.asarray(weights)


def shares(attackers: Array | int, weights: Array, dice: "np.random.Generator") -> Array:
    """Shares attackers out in proportion to the weights. Each share is rounded up or down by lot, without bias.

    This is systematic sampling. A trial in which no unit has any weight gets no shares.
    """
    marks = running_totals(weights)
    in_all = np.maximum(1, marks[-1])
    marks *= attackers
    marks /= in_all
    marks += dice.random(weights.shape[1], np.float32)
    return shares_of_totals(marks.astype(np.int32))


def running_totals(rows: Array) -> Array:
    """Multiplying by a triangle of ones is several times as quick as numpy's own running total down the columns."""
    return np.asarray(_triangle(len(rows)) @ rows.astype(float))


def shares_of_totals(totals: Array) -> Array:
    """Undoes `running_totals`."""
    own = totals.copy()
    own[1:] -= totals[:-1]
    return own


def sentences(side: Side, enemy: Side) -> Iterator[str]:
    """Says how a side picks its targets, and what its plan has each unit do that every game has rules for."""
    how = {
        SPREAD: "spreads its attacks over the units within reach, in proportion to their numbers",
        FOCUS: "attacks the smallest unit within reach first",
    }
    if side.targets in how and len(enemy.units) > 1:
        yield f"{side} {how[side.targets]}."
    for unit, orders in zip(side.units, side.orders, strict=False):
        if orders.is_rear:
            yield f"{unit.name} is in the rear, and out of melee until its side's front has gone."
        if orders.target:
            yield f"{unit.name} attacks {orders.target} while it can."
        if orders.arrives > 1:
            yield f"{unit.name} joins at the start of round {orders.arrives}, and its side fights on until then."
