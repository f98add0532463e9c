"""The creatures of a unit that have an area or a spell ready, and which one each of them uses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.simulator.armies import Muster, Troop
from xlrules.games.battlesystem.odds.simulator.strikes import Strikes
from xlrules.odds.work import Run


@dataclass(frozen=True)
class Caster:
    """One creature, by its number in its unit."""

    muster: Muster
    number: int
    # For each power, whether each creature has it ready in each trial.
    ready: Mapping[int, Array]
    run: Run

    def best_power(self, target: Troop, strikes: Strikes, trials: Array) -> Array:
        """Gives its best ready power against this target in each trial, or -1 where none beats its attacks."""
        best = np.full(len(trials), -1, np.int16)
        if not strikes.power_uses:
            return best
        self.run.count(3 + 10 * len(strikes.power_uses), len(trials))
        standing, most = target.creatures.standing.take(trials), np.zeros(())
        for use in strikes.power_uses:
            fewest = np.asarray(use.fewest)
            if self.muster.sheltered is not None and use.fewest_from_the_rear != use.fewest:
                fewest = np.where(self.muster.sheltered.take(trials), use.fewest_from_the_rear, fewest)
            better = self.ready[use.power][self.number].take(trials) & (standing >= fewest)
            if len(strikes.power_uses) > 1:
                worth = np.minimum(standing, use.catches) * use.worth_on_each * better
                better, most = worth > most, np.maximum(most, worth)
            np.putmask(best, better, use.power)
        return best

    def use(self, powers: Array, target: Troop, strikes: Strikes, trials: Array) -> None:
        """Uses that power in each trial, in place of its attacks."""
        for use in strikes.power_uses:
            if len(users := trials[powers == use.power]):
                strike = strikes.of_power(use)
                strike.land(target.creatures, users, np.full(len(users), strike.effort), self.run, False)
                self.muster.troop.charges[use.power].spend(self.number, users)
                self.muster.acting[users] -= 1
                target.threatened[users] = True


def use_powers(muster: Muster, aim: Callable[[Caster, Array], None], run: Run) -> Array:
    """Calls `aim` for each creature, with the trials in which it has a power ready. Gives where any is recharging."""
    troop = muster.troop
    number = np.arange(troop.creatures.count, dtype=np.int32)[:, None]
    fallen = troop.creatures.count - muster.standing
    acts = (number >= fallen) & (number < fallen + muster.acting)
    ready = {power: charges.ready & acts for power, charges in troop.charges.items()}
    any_ready = np.logical_or.reduce(list(ready.values()))
    run.count(4 + 4 * len(ready), acts.size)
    for creature in np.flatnonzero(any_ready.any(axis=1)).tolist():
        aim(Caster(muster, creature, ready, run), np.flatnonzero(any_ready[creature]))
    return np.asarray(np.any([(one.recharging & acts).any(axis=0) for one in troop.charges.values()], axis=0))
