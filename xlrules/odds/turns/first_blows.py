"""Whom each unit of a plan strikes first, and how."""

from dataclasses import dataclass

import numpy as np

from xlrules.odds.sides import Side
from xlrules.odds.turns.fight import Fight, Phase, TurnRules
from xlrules.odds.turns.targets import within_reach

FIRST_BLOWS_NOTE = (
    "All are at full strength. A unit that may meet several enemies is shown against the likeliest."
)


@dataclass(frozen=True)
class Blow:
    """The phase is "volley" for any shot. `target` is None for a unit that cannot strike until others fall."""

    label: str
    attacker: int
    target: int | None = None
    phase: Phase = "first"


def first_blows(rules: TurnRules, a: Side, b: Side) -> list[Blow]:
    fight, names = Fight(rules, a, b), [unit.name for unit in (*a.units, *b.units)]
    arrivals = np.array([orders.arrives for orders in fight.orders])
    last_change = max(fight.last_arrival, a.volleys + 1, b.volleys + 1)

    def first_blow(side: int, unit: int) -> Blow:
        for round_number in range(arrivals[unit], last_change + 1):
            phase = fight.phases(round_number)[side]
            states = np.where(arrivals <= round_number, fight.first_states, 0)[:, None]
            weights, shoots = within_reach(fight, side, np.array([unit]), states, phase)
            target = fight.members[1 - side][int(weights.argmax())]
            if phase == "idle" or not weights.any() or (shoots[0] and not fight.can_shoot(unit, target)):
                continue
            label = f"{names[unit]}, {'ranged' if shoots[0] else 'melee'}, against {names[target]}"
            return Blow(label, unit, target, "volley" if shoots[0] else phase)
        return Blow(f"{names[unit]}, waiting in the rear", unit)

    return [first_blow(side, unit) for side, units in enumerate(fight.members) for unit in units]
