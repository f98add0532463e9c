"""A side that picks its targets as a plan does: by its orders, and otherwise in proportion to their numbers.

Numbers and ranks are those at the start of the round, since both sides strike at once.
"""

from collections.abc import Sequence

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.match_ups import Action, Circumstances
from xlrules.games.battlesystem.odds.simulator.armies import Muster, Room
from xlrules.games.battlesystem.odds.simulator.casters import Caster
from xlrules.odds.sampling import where_true
from xlrules.odds.targeting import narrowed, running_totals, shares, shares_of_totals
from xlrules.odds.work import Run

# A unit's action against each enemy unit, or None where it has none.
Actions = Sequence[Action | None]


def use_a_power(caster: Caster, trials: Array, enemy: Sequence[Muster]) -> None:
    """It picks among the units on which a power beats its attacks, unless it has a target that it can attack."""
    muster, named = caster.muster, caster.muster.troop.fighter.named_target
    pairs = [(one.troop, strikes) for one, strikes in zip(enemy, muster.troop.strikes, strict=True)]
    best = np.array([caster.best_power(target, strikes, trials) for target, strikes in pairs])
    numbers = np.array([one.standing.take(trials) for one in enemy])
    weights = numbers * (best >= 0)
    if named is not None:
        target, strikes = pairs[named]
        apart = _is_sheltered(muster, trials) | _is_sheltered(enemy[named], trials)
        has_an_attack = np.where(apart, bool(strikes.match_up.from_afar), bool(strikes.match_up.main))
        weights[named] = numbers[named] * (
            (best[named] >= 0) | has_an_attack & (target.creatures.standing.take(trials) > 0)
        )
    caster.run.count(10, weights.size)
    picked = shares(1, narrowed(weights, muster.troop.fighter.preferred_targets), caster.run.dice)
    for at in _rows_in_use(picked):
        here = where_true(picked[at] > 0)
        caster.use(best[at].take(here), enemy[at].troop, muster.troop.strikes[at], trials.take(here))


def _rows_in_use(rows: Array) -> list[int]:
    return list(where_true(np.asarray(rows.any(axis=1))).tolist())


def _is_sheltered(muster: Muster, trials: Array) -> Array:
    return np.zeros(len(trials), bool) if muster.sheltered is None else muster.sheltered.take(trials)


def attack(muster: Muster, enemy: Sequence[Muster], room: Room | None, volley: bool, run: Run) -> None:
    match_ups, named = [one.match_up for one in muster.troop.strikes], muster.troop.fighter.named_target
    for circumstances, waiting in muster.groups():
        attackers = _Attackers(muster, enemy, circumstances, run)
        if volley:
            attackers.shoot(waiting, [one.volley for one in match_ups])
            continue
        if muster.sheltered is not None:
            attackers.shoot(waiting * muster.sheltered, [one.from_afar for one in match_ups])
            waiting = waiting * ~muster.sheltered
        if named is not None and (out_of_reach := enemy[named].sheltered) is not None:
            at_it_alone = [one.from_afar if at == named else None for at, one in enumerate(match_ups)]
            waiting = waiting * ~out_of_reach + attackers.shoot(waiting * out_of_reach, at_it_alone)
        waiting = attackers.fight(waiting, [one.main for one in match_ups], room)
        if np.count_nonzero(waiting):
            attackers.shoot(waiting, [one.without_room for one in match_ups])


class _Attackers:
    """Creatures of one unit. Each way of attacking is given how many are waiting, and gives back how many still are."""

    def __init__(
        self, muster: Muster, enemy: Sequence[Muster], circumstances: Circumstances, run: Run
    ) -> None:
        self._troop, self._enemy, self._circumstances, self._run = muster.troop, enemy, circumstances, run

    def shoot(self, waiting: Array, actions: Actions) -> Array:
        return self._spread(waiting, actions, [one.standing for one in self._enemy], {})

    def fight(self, waiting: Array, actions: Actions, room: Room | None) -> Array:
        """An action with any melee attack in it needs room, and cannot reach the rear."""
        numbers, limits = [], {}
        for target, action in zip(self._enemy, actions, strict=True):
            in_melee = action is not None and action.needs_room
            shielded = target.sheltered if in_melee else None
            numbers.append(target.standing if shielded is None else target.standing * ~shielded)
            if in_melee and room:
                limits[target.troop] = room[target.troop]
        return self._spread(waiting, actions, numbers, limits)

    def _weights(self, trials: Array, actions: Actions, numbers: Sequence[Array], room: Room) -> Array:
        weights = np.zeros((len(actions), len(trials)), np.int32)
        self._run.count(7 * len(actions), len(trials))
        for at, target in enumerate(self._enemy):
            if actions[at] and target.is_on_the_field:
                left = target.troop.creatures.standing.take(trials)
                if target.troop in room:
                    left = np.minimum(left, room[target.troop].take(trials))
                np.multiply(numbers[at].take(trials), left.astype(bool), out=weights[at])
        return narrowed(weights, self._troop.fighter.preferred_targets)

    def _spread(self, waiting: Array, actions: Actions, numbers: Sequence[Array], room: Room) -> Array:
        """Those who do not fit, or were not needed, are spread again. Each pass fills or destroys a unit."""
        waiting = waiting.astype(np.int32)
        trials = where_true(waiting > 0)
        while len(trials) and any(actions):
            weights = self._weights(trials, actions, numbers, room)
            if len(places := where_true(np.asarray(weights.any(axis=0)))) < len(trials):
                if not len(places):
                    break
                trials, weights = trials.take(places), weights.take(places, axis=1)
            shared = self._shares(waiting.take(trials), trials, weights, actions)
            self._run.count(20, len(trials))
            self._run.count(10, shared.size)
            waiting[trials], has_a_share = 0, shared > 0
            for at in _rows_in_use(has_a_share):
                places = where_true(has_a_share[at])
                here, fit = trials.take(places), shared[at].take(places)
                self._run.count(15, len(here))
                if (limit := room.get(self._enemy[at].troop)) is not None:
                    limit[here] = left = limit.take(here) - fit
                    if len(crowded := where_true(left < 0)):
                        turned_away = -left.take(crowded)
                        fit[crowded] -= turned_away
                        limit[here.take(crowded)] = 0
                        waiting[here.take(crowded)] += turned_away
                if (unneeded := self._land(at, here, fit, actions, numbers)) is not None:
                    waiting[here] += unneeded
            trials = trials.take(where_true(waiting.take(trials) > 0))
        return waiting

    def _shares(self, waiting: Array, trials: Array, weights: Array, actions: Actions) -> Array:
        """Shares out whole figures, and marks each unit that its share could hurt, however the lots fall."""
        ratio, is_open = self._troop.ratio, weights > 0
        figures = waiting if ratio == 1 else rolls.figures_of(waiting, ratio)
        for at in _rows_in_use(is_open):
            threatened, action = self._enemy[at].troop.threatened, actions[at]
            if action and len(new := where_true(is_open[at] > threatened.take(trials))):
                self._run.count(15, len(new))
                strike = self._troop.strikes[at].of_action(action, self._circumstances)
                if strike.can_always_hurt:
                    threatened[trials.take(new)] = True
                    continue
                share = weights[at].take(new) / weights.sum(axis=0).take(new) * figures.take(new)
                most = np.minimum(waiting.take(new), np.ceil(share).astype(np.int32) * ratio)
                threatened[trials.take(new)] = strike.can_hurt(most * strike.effort)
        shared = shares(figures, weights, self._run.dice)
        if ratio == 1:
            return shared
        # The last figure may have more or fewer creatures than the others.
        so_far = running_totals(shared)
        return shares_of_totals(np.where(so_far == figures, waiting, so_far * ratio).astype(np.int32))

    def _land(
        self,
        at: int,
        trials: Array,
        count: Array,
        actions: Actions,
        numbers: Sequence[Array],
        made: Array | int = 0,
    ) -> Array | None:
        """Has `count` attack one unit, the first of whom has already `made` some attacks. Gives any not needed."""
        action, target = actions[at], self._enemy[at].troop.creatures
        assert action is not None
        strike = self._troop.strikes[at].of_action(action, self._circumstances)
        spare, has_others = count * strike.effort - made, len(self._enemy) > 1
        if len(there := where_true(target.standing.take(trials) > 0)) == len(trials):
            spare = strike.land(target, trials, spare, self._run, has_others)
        elif len(there):
            spare[there] = strike.land(target, trials.take(there), spare.take(there), self._run, has_others)
        if not np.count_nonzero(spare):
            return None
        if strike.effort == 1:
            return np.asarray(spare)
        unneeded = spare // strike.effort
        # A creature that destroys a unit takes the rest of its attacks to one that it fights in the same way.
        if len(places := where_true((rest := spare - unneeded * strike.effort) > 0)):
            trials, made = trials.take(places), strike.effort - rest.take(places)
            alike = [one if one == action else None for one in actions]
            picked = shares(1, self._weights(trials, alike, numbers, {}), self._run.dice)
            for other in _rows_in_use(picked):
                here = where_true(picked[other] > 0)
                self._land(
                    other, trials.take(here), picked[other].take(here), alike, numbers, made.take(here)
                )
        return np.asarray(unneeded)
