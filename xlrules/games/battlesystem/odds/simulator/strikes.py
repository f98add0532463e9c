"""How one unit's actions land on another, under any of the three methods."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Action, Circumstances, MatchUp
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.simulator.pooled_attacks import PooledAttacks
from xlrules.games.battlesystem.odds.simulator.powers import AreaAttack
from xlrules.games.battlesystem.odds.simulator.rolled_attacks import RolledAttacks
from xlrules.games.battlesystem.odds.unit_rolls import unit_roll
from xlrules.games.battlesystem.rules.notation import Area
from xlrules.odds.sampling import KeptTables
from xlrules.odds.work import Run


class Strike(Protocol):
    # What one attacker spends in a round: its attacks under 5e, and otherwise 1.
    effort: int
    # Whether even one attacker can hurt the target.
    can_always_hurt: bool

    def can_hurt(self, effort: Array) -> Array | bool: ...

    def land(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> Array:
        """Hurts the target in these trials, in which it stands. Gives the effort to spare where it is destroyed."""


@dataclass(frozen=True)
class PowerUse:
    """One of the attacker's powers, which beats its routine against at least `fewest` of this target."""

    power: int
    fewest: float
    fewest_from_the_rear: float
    catches: int
    worth_on_each: float


class Strikes:
    """A match-up's strikes. Each is made when it is first needed, and kept for every batch of trials."""

    def __init__(self, match_up: MatchUp, kept: KeptTables) -> None:
        self._kept = kept
        self.match_up, attacker, target = match_up, match_up.attacker, match_up.target
        self.power_uses = [
            PowerUse(
                power,
                match_up.fewest_worth_a_power(power) or math.inf,
                match_up.fewest_worth_a_power(power, attacker.orders.is_rear) or math.inf,
                min(target.unit.count, attacker.catches(attacker.powers[power].effect, target.profile)),
                match_up.powers_worth[power],
            )
            for power in match_up.powers_used
        ]
        self.of_action, self.of_power = cache(self._of_action), cache(self._of_power)

    def _of_action(self, action: Action, circumstances: Circumstances) -> Strike:
        match_up, target = self.match_up, self.match_up.target
        if not match_up.attacker.rolls_every_attack:
            return PooledAttacks(unit_roll(match_up, action, self._kept))
        return RolledAttacks(
            match_up.swings(action, circumstances), Health.of(target.profile), target.unit.count, self._kept
        )

    def _of_power(self, use: PowerUse) -> Strike:
        attacker, target = self.match_up.attacker, self.match_up.target
        effect = attacker.powers[use.power].effect
        if isinstance(effect, Area):
            return AreaAttack(effect, attacker.multipliers(target, magical=True), target.profile, use.catches)
        return self.of_action(Action(spell=effect), self.match_up.usual)
