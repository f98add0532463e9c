"""5E attacks on a unit, each at its most hurt creature. A killing blow's excess is lost."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Swing
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.simulator.every_blow import Picker, roll
from xlrules.games.battlesystem.odds.simulator.turn_tables import TurnTables
from xlrules.odds.sampling import KeptTables, where_true
from xlrules.odds.work import Run, nanoseconds

# A draw from a table takes about as long as rolling this many attacks.
_ATTACKS_A_DRAW = 8
# Rolling one attack takes about this many calls to numpy, with its share of a kill.
_CALLS_AN_ATTACK = 3
# A table is expected to be used this many times as often as it has been wanted so far.
_FORESIGHT = 4
# About this many blows are rolled at once, so that they stay in the processor's cache.
_MOST_BLOWS = 250_000
# This many times the mean number of attacks nearly always kills all who are hurt.
_AMPLE = 2


class RolledAttacks:
    """One action of a unit against another. Its effort is counted in single attacks."""

    def __init__(self, swings: Sequence[Swing], rules: Health, defenders: int, kept: KeptTables) -> None:
        self.effort, self._swings, self._rules, self._kept = len(swings), swings, rules, kept
        self._tables = TurnTables(swings, rules, defenders, kept)
        self.can_always_hurt = not all((one.until_a_hit or one.blows).harmless for one in swings)
        self._wanted = 0.0
        # The first table that is quicker than rolling.
        self._least_power = ((_ATTACKS_A_DRAW - 1) // self.effort).bit_length()

    @cached_property
    def _pickers(self) -> list[Picker]:
        made = {one: self._kept.get(one, partial(Picker, one)) for one in set(self._swings)}
        return [made[swing] for swing in self._swings]

    @cached_property
    def _creatures_a_health(self) -> float:
        """Enough attackers to be nearly sure of taking each point of health."""
        mean = sum((one.until_a_hit or one.blows).mean_taken(self._rules.hp) for one in self._swings)
        return _AMPLE / max(mean * self._rules.scale, 1e-3)

    def can_hurt(self, effort: Array) -> Array | bool:
        return self.can_always_hurt

    def land(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> Array:
        """Gives the attacks to spare where the target is destroyed. That is exact only if it `wants_spare`."""
        effort, most = effort.astype(np.int32), int(effort.max())
        if most >= 2 * _ATTACKS_A_DRAW and self._has_tables(effort, most):
            self._roll_until_tabled(target, trials, effort, run)
            self._draw(target, trials, effort, run, wants_spare)
        elif most * len(trials) <= _MOST_BLOWS:
            return roll(self._pickers, target, trials, effort, self._tables.stops_regeneration, run)
        while len(places := where_true((effort > 0) & (target.standing.take(trials) > 0))):
            self._roll(target, trials, effort, places, effort.take(places), run)
        return effort

    def _has_tables(self, effort: Array, most: int) -> bool:
        """Makes each table once the time that it would have saved is near its cost."""
        tables = self._tables
        while most >= (attacks := self.effort * 2 ** len(tables.tables)):
            saved = nanoseconds(_CALLS_AN_ATTACK * most, effort.sum(dtype=np.int64) / most)
            self._wanted += saved * min(1, _ATTACKS_A_DRAW / attacks)
            if self._wanted * _FORESIGHT <= tables.cost_of_another:
                break
            self._wanted = 0
            tables.add_another()
        return len(tables.tables) > self._least_power

    def _roll_until_tabled(self, target: Creatures, trials: Array, effort: Array, run: Run) -> None:
        """Rolls until nobody behind the most hurt is hurt, and the attacks left are a whole number of draws."""
        a_draw = self.effort * 2**self._least_power
        while True:
            run.count(10, len(trials))
            wanted = effort % a_draw
            if len(queued := where_true(target.has_a_queue(trials) & (effort > wanted))):
                run.count(4, len(queued) * target.health.shape[1])
                creatures = target.health_of_the_hurt(trials.take(queued)) * self._creatures_a_health
                draws = creatures // 2**self._least_power + 1
                wanted[queued] = np.minimum(effort.take(queued), wanted.take(queued) + draws * a_draw)
            if not len(places := where_true((wanted > 0) & (target.standing.take(trials) > 0))):
                return
            self._roll(target, trials, effort, places, wanted.take(places), run)

    def _roll(
        self, target: Creatures, trials: Array, effort: Array, places: Array, wanted: Array, run: Run
    ) -> None:
        """Rolls the attacks `wanted` in those places, or as many as fit at once, and takes them off `effort`."""
        if wanted.sum(dtype=np.int64) > _MOST_BLOWS:
            creatures = max(_ATTACKS_A_DRAW, _MOST_BLOWS // len(places) // self.effort)
            wanted = np.minimum(wanted, wanted % self.effort + creatures * self.effort)
        spare = roll(self._pickers, target, trials.take(places), wanted, self._tables.stops_regeneration, run)
        effort[places] += spare - wanted

    def _draw(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> None:
        """Settles most of the attacks from the tables, with the largest first."""
        tables = self._tables
        standing, stopped = target.standing.take(trials), target.regeneration_stopped.take(trials)
        state = tables.state(target.front(trials), stopped)
        for power in reversed(range(self._least_power, len(tables.tables))):
            table, attacks = tables.tables[power], self.effort * 2**power
            run.count(3, len(trials))
            live = where_true((effort >= attacks) & (standing > 0))
            while len(live):
                if wants_spare:  # A table cannot say which attack made the last kill.
                    live = live[standing.take(live) > table.most_kills.take(state.take(live))]
                run.count(22, len(live), searches=1)
                kills, state[live] = table.draw(state.take(live), run.dice)
                standing[live] = still = standing.take(live) - kills
                effort[live] = left = effort.take(live) - attacks
                live = live[(left >= attacks) & (still > 0)]
        run.count(20, len(trials))
        health, now_stopped = tables.health_and_stopped(state)
        health[standing <= 0] = self._rules.full
        target.standing[trials] = np.maximum(0, standing)
        target.set_front(trials, health)
        if tables.stops_regeneration:
            target.regeneration_stopped[trials] = now_stopped
