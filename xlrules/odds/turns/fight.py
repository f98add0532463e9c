"""What a game says about its turns, and the rules of a fight that the solver and the simulator share."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from xlrules.engine import Array
from xlrules.odds.outcomes import Endings
from xlrules.odds.sides import Side
from xlrules.odds.targeting import named_target
from xlrules.odds.turns.drop_tables import DropTable

MOST_ROUNDS = 500
NOBODY = -1

# A side is idle during volleys that it cannot answer. "first" and "later" are the rounds of the melee.
Phase = Literal["idle", "volley", "first", "later"]
# From the attacker's and the target's state in each trial, this gives how far the target's state drops, and
# whether any roll could have lowered it.
AttackRoll = Callable[[Array, Array, np.random.Generator], tuple[Array, Array]]


@dataclass(frozen=True)
class TurnRules:
    """A game's rules for one battle. Units are numbered from 0: side A's, and then side B's."""

    # For each unit, its troops in each state. It starts in the last state.
    troops: Sequence[Array]
    # The attack for an attacker, a target and a phase, or None if the attacker makes none then.
    attack: Callable[[int, int, Phase], DropTable | AttackRoll | None]
    # The bonus to initiative, from the unit, its state and the sum of the drops that it has dealt.
    initiative: Callable[[Array, Array, Array], Array] = lambda unit, state, dealt: np.zeros(1)
    # With one side to the die and no bonus, every unit ties, and so all strike at once.
    initiative_die: int = 1
    # The units that shoot even once the lines have met, and so can reach the enemy's rear.
    only_shoot: Collection[int] = ()


class Fight:
    """Two sides under a game's rules. Sides are numbered 0 and 1, and `states` has an entry for each unit."""

    def __init__(self, rules: TurnRules, a: Side, b: Side) -> None:
        self.rules, self.sides = rules, (a, b)
        self.first_states = np.array([len(troops) - 1 for troops in rules.troops])
        self.members = [range(len(a.units)), range(len(a.units), len(rules.troops))]
        self.broken_at = [side.count - side.losses_to_break for side in (a, b)]
        self.orders = [side.orders_of(at) for side in (a, b) for at in range(len(side.units))]
        self.last_arrival = max(orders.arrives for orders in self.orders)
        self.attack, self.can_shoot = cache(self._attack), cache(self._can_shoot)
        # Every unit's troops in each state are laid end to end, so that one look-up serves a whole side.
        self._troops = np.concatenate(rules.troops)
        self._starts = np.cumsum([0, *map(len, rules.troops[:-1])])
        self.is_rear = np.array([orders.is_rear for orders in self.orders])
        self.fronts = [np.array([at for at in units if not self.is_rear[at]], int) for units in self.members]
        self.only_shoots = np.array([unit in rules.only_shoot for unit in range(len(self.orders))])
        # For each unit, these give the target that its orders name, counted within the enemy's side.
        self.named_targets = np.full(len(self.orders), NOBODY)
        self.can_shoot_its_target = np.zeros(len(self.orders), bool)
        for own, enemy, units, enemies in zip((a, b), (b, a), self.members, self.members[::-1], strict=True):
            for at, unit in enumerate(units):
                if (named := named_target(own, at, enemy)) is not None:
                    self.named_targets[unit] = named
                    self.can_shoot_its_target[unit] = self.can_shoot(unit, enemies[named])

    def phases(self, round_number: int) -> tuple[Phase, Phase]:
        """Each side's volleys are the last before the lines meet."""
        to_go = max(side.volleys for side in self.sides) - round_number + 1

        def phase(side: Side) -> Phase:
            if to_go > 0:
                return "volley" if side.volleys >= to_go else "idle"
            return "later" if to_go else "first"

        return phase(self.sides[0]), phase(self.sides[1])

    def _attack(self, attacker: int, target: int, phase: Phase) -> DropTable | AttackRoll:
        if phase != "idle" and (attack := self.rules.attack(attacker, target, phase)):
            return attack
        by_attacker, by_target = (np.zeros(len(self.rules.troops[unit]), int) for unit in (attacker, target))
        return DropTable(by_attacker, by_target, drops=np.zeros((1, 1), int), chances=np.ones((1, 1)))

    def _can_shoot(self, attacker: int, target: int) -> bool:
        return self.rules.attack(attacker, target, "volley") is not None

    def left(self, side: int, states: Sequence[Array] | Array) -> Array:
        """Gives the troops of each of a side's units."""
        units = slice(self.members[side].start, self.members[side].stop)
        return np.asarray(self._troops.take((np.transpose(states[units]) + self._starts[units]).T))

    def troops_of(self, units: Array, states: Array) -> Array:
        return np.asarray(self._troops.take(self._starts.take(units) + states))

    def beaten(self, side: int, states: Sequence[Array] | Array) -> Array:
        return np.asarray(self.left(side, states).sum(axis=0) <= self.broken_at[side])

    def endings(
        self,
        states: Sequence[Array] | Array,
        rounds: Array,
        chances: Array | None = None,
        gone: Sequence[Array] = (),
    ) -> Endings:
        return Endings(
            self.beaten(0, states),
            self.beaten(1, states),
            list(self.left(0, states)),
            list(self.left(1, states)),
            rounds,
            chances,
            gone_by_round=gone,
        )
