"""A unit's one roll by 3d6 or on the CRT, against creatures that an area may have hurt."""

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.unit_rolls import UnitRoll
from xlrules.odds.work import Run


class PooledAttacks:
    """Its effort is counted in creatures. The hit points that it takes come from the most hurt first."""

    effort, can_always_hurt = 1, False

    def __init__(self, roll: UnitRoll) -> None:
        self._roll, self._by_crt, self._target = roll, roll.step.before.by_crt, roll.target_in_figures

    def can_hurt(self, effort: Array) -> Array | bool:
        return self._roll.can_hurt(effort)

    def land(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> Array:
        run.count(220 if self._by_crt else 80, len(trials))
        lost = target.hit_points_lost(trials)
        if not self._by_crt:
            after, spare = self._roll.land(effort, lost, run, None)
            target.lose_from_the_pool(trials, after - lost)
            return spare
        struck = self._target.plus(
            {rolls.hit_points_lost: lost, rolls.wounded_figures: target.wounded[trials]}
        )
        wounds = struck.of(rolls.WOUNDS_BEFORE).astype(int)
        after, spare = self._roll.land(effort, wounds, run, None)
        (hit,) = np.nonzero(after > wounds)
        struck = self._target.plus(
            {rolls.hit_points_lost: lost[hit], rolls.hurt: wounds[hit], rolls.wounds_after: after[hit]}
        )
        target.wounded[trials[hit]] = struck.of(rolls.LEAVES_A_WOUND)
        taken = struck.of(rolls.HIT_POINTS_TAKEN).astype(int)
        target.lose_from_the_pool(trials[hit[taken > 0]], taken[taken > 0])
        return spare
