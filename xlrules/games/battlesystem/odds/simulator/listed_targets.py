"""A side that attacks the enemy's units in the order listed."""

from collections.abc import Sequence

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.match_ups import Action, Circumstances
from xlrules.games.battlesystem.odds.simulator.armies import Muster, Room, Troop
from xlrules.games.battlesystem.odds.simulator.casters import Caster
from xlrules.games.battlesystem.odds.simulator.strikes import Strikes
from xlrules.odds.work import Run

Targets = Sequence[tuple[Troop, Strikes]]


def _targets(muster: Muster, enemy: Sequence[Muster]) -> Targets:
    return [(one.troop, strikes) for one, strikes in zip(enemy, muster.troop.strikes, strict=True)]


def use_a_power(caster: Caster, trials: Array, enemy: Sequence[Muster]) -> None:
    for target, strikes in _targets(caster.muster, enemy):
        is_gone = target.creatures.standing.take(trials) == 0
        best = caster.best_power(target, strikes, trials)
        caster.use(best, target, strikes, trials)
        # A creature looks further only if this unit is gone, or if it has nothing left that can hurt it.
        trials = trials[is_gone if strikes.match_up.main else best < 0]
        if not len(trials):
            break


def attack(muster: Muster, enemy: Sequence[Muster], room: Room | None, volley: bool, run: Run) -> None:
    targets = _targets(muster, enemy)
    for circumstances, count in muster.groups():
        attackers = _Attackers(count, circumstances, run)
        if volley:
            attackers.attack(targets, [one.match_up.volley for _, one in targets], None)
            continue
        attackers.attack(targets, [one.match_up.main for _, one in targets], room)
        if room and attackers.any_waiting(targets):
            attackers.attack(targets, [one.match_up.without_room for _, one in targets], None)


class _Attackers:
    """Creatures of one unit that have yet to attack."""

    def __init__(self, count: Array, circumstances: Circumstances, run: Run) -> None:
        self._waiting, self._circumstances, self._run = count.astype(np.int32), circumstances, run

    def any_waiting(self, targets: Targets) -> bool:
        return any(np.logical_and(self._waiting, target.creatures.standing).any() for target, _ in targets)

    def attack(self, targets: Targets, actions: Sequence[Action | None], room: Room | None) -> None:
        """Attacks each target in turn, with those who fit and those who were not needed to destroy the last."""
        # A creature that destroys a unit has the rest of its attacks left, if it uses the same action on the next.
        unfinished, last_action = np.zeros_like(self._waiting), None
        for (target, strikes), action in zip(targets, actions, strict=True):
            if action is None:
                continue
            if action != last_action:
                unfinished[:], last_action = 0, action
            self._run.count(25, len(self._waiting))
            limit = room[target] if room and action.needs_room else None
            fit = self._waiting if limit is None else np.minimum(self._waiting, limit)
            trials = np.flatnonzero((fit + unfinished > 0) & (target.creatures.standing > 0))
            if not len(trials):
                continue
            strike, fit = strikes.of_action(action, self._circumstances), fit.take(trials)
            effort = fit * strike.effort + unfinished.take(trials)
            target.threatened[trials] |= strike.can_hurt(effort)
            may_shoot_another = room is not None and any(one.match_up.without_room for _, one in targets[:-1])
            has_more_targets = may_shoot_another or target is not targets[-1][0]
            spare = strike.land(target.creatures, trials, effort, self._run, has_more_targets)
            unneeded = spare // strike.effort
            unfinished[trials] = spare - unneeded * strike.effort
            self._waiting[trials] += unneeded - fit
            if limit is not None:
                limit[trials] -= fit
