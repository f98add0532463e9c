"""Areas and spells: who has them ready, and what one use does."""

from collections.abc import Sequence

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.blows import Multipliers, chances_of, past_defences
from xlrules.games.battlesystem.odds.fighters import Power
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.rules import areas, traits
from xlrules.games.battlesystem.rules.notation import Area
from xlrules.games.battlesystem.rules.profiles import Profile
from xlrules.odds.work import Run


class Charges:
    """Whether each creature has one power ready. The arrays have a row a creature, and a column a trial."""

    def __init__(self, power: Power, count: int, trials: int) -> None:
        self._power = power
        self._uses = np.full((count, trials), power.uses or 1, np.int16)
        self._charged = np.ones((count, trials), bool)

    def keep(self, trials: Array) -> None:
        self._uses, self._charged = self._uses.take(trials, axis=1), self._charged.take(trials, axis=1)

    @property
    def ready(self) -> Array:
        return np.asarray(self._charged & (self._uses > 0))

    @property
    def recharging(self) -> Array:
        return np.asarray(~self._charged & (self._uses > 0))

    def spend(self, creature: int, trials: Array) -> None:
        if self._power.uses:
            self._uses[creature, trials] -= 1
        if self._power.recharge:
            self._charged[creature, trials] = False

    def recharge(self, run: Run) -> None:
        if self._power.recharge:
            run.count(5, self._charged.size)
            self._charged |= run.dice.integers(1, 7, self._charged.shape, np.int8) >= self._power.recharge


class AreaAttack:
    """One use of an area: one damage roll, and a save for each creature caught, the most hurt first."""

    effort, can_always_hurt = 1, True

    def __init__(self, area: Area, multipliers: Multipliers, target: Profile, catches: int) -> None:
        self._target, self._catches = target, catches
        self._saves = float(traits.save_chance(target, area.save.ability, area.save.dc)) if area.save else 0
        self._types = [part.type for part in area.damage.parts]
        self._cumulative, self._taken = [], []
        for part in area.damage.parts:
            chances = chances_of(part.dice)
            rolled = np.arange(len(chances))
            saved = areas.after_saving(area.save, rolled) if area.save else rolled
            self._cumulative.append(chances.cumsum()[:-1])
            # This has a row for a failed save and one for a success, and a column for each roll.
            self._taken.append(
                past_defences(multipliers[part.type], np.array([rolled, saved])).astype(np.int32)
            )

    def can_hurt(self, effort: Array) -> Array | bool:
        return True

    def land(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> Array:
        health, dice, profile = target.health.take(trials, axis=0), run.dice, self._target
        run.count(25 * len(self._types) + 30, len(trials))
        run.count(25, health.size)
        shape = len(trials), min(self._catches, health.shape[1])
        caught = np.arange(shape[1], dtype=np.int32) < target.standing.take(trials)[:, None]
        saved = dice.random(shape, np.float32) < self._saves
        by_type: Sequence[Array] = [
            _by_save(taken.take(cumulative.searchsorted(dice.random(len(trials))), axis=1), saved) * caught
            for taken, cumulative in zip(self._taken, self._cumulative, strict=True)
        ]
        damage, radiant, endured = sum(by_type[1:], by_type[0]), np.zeros((), bool), None
        for damage_type, part in zip(self._types, by_type, strict=True):
            if damage_type == "radiant":
                radiant = radiant | (part > 0)
            if traits.stops_regeneration(profile, damage_type):
                target.regeneration_stopped[trials] |= part.any(axis=1)
        if target.rules.has_fortitude:
            endured = dice.random(shape) < traits.undead_fortitude(profile, damage, False, radiant)
        health[:, : shape[1]] = target.rules.after_a_blow(health[:, : shape[1]], damage, endured)
        target.settle(trials, health)
        return np.zeros_like(effort)


def _by_save(taken: Array, saved: Array) -> Array:
    on_a_failure, on_a_success = taken[:, :, None]
    return np.asarray(on_a_failure - saved * (on_a_failure - on_a_success))
