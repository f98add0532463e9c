"""5E attacks on a unit, each at its most hurt creature. A killing blow's excess is lost."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Swing
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.games.battlesystem.odds.simulator.turn_tables import TurnTables
from xlrules.odds.work import Run

# One random number of 16 bits picks a blow, so a cumulative chance is off by at most one in 131,072.
_WAYS = 2**16
# A draw from a table takes about as long as rolling this many attacks.
_ATTACKS_A_DRAW = 4
# Rolling one attack in one trial takes about this many nanoseconds.
_ATTACK_COST = 12
# A table is expected to be used this many times as often as it has been wanted so far.
_FORESIGHT = 4


class _Picker:
    """A swing as `_WAYS` equally likely blows, and then as many more for a creature that has not yet hit."""

    def __init__(self, swing: Swing) -> None:
        self._kinds = [swing.blows, *([swing.until_a_hit] if swing.until_a_hit else [])]
        self.damage = self._each_way([one.damage for one in self._kinds])
        self.changes_after_a_hit = swing.until_a_hit is not None

    def _each_way(self, figures: Sequence[Array]) -> Array:
        ways = [np.diff(np.rint(one.chances.cumsum() * _WAYS), prepend=0) for one in self._kinds]
        return np.concatenate(figures).repeat(np.concatenate(ways).astype(int))

    @cached_property
    def hits(self) -> Array:
        return self._each_way([one.hits for one in self._kinds])

    @cached_property
    def endured(self) -> Array:
        return self._each_way([one.endured for one in self._kinds])

    @cached_property
    def stops_regeneration(self) -> Array:
        return self._each_way([one.stops_regeneration for one in self._kinds])


class RolledAttacks:
    """One action of a unit against another. Its effort is counted in single attacks."""

    def __init__(self, swings: Sequence[Swing], rules: Health, defenders: int) -> None:
        self.effort, self._swings, self._rules = len(swings), swings, rules
        self._tables = TurnTables(swings, rules, defenders)
        self._harmless = all((one.until_a_hit or one.blows).harmless for one in swings)
        self._wanted = 0.0

    @cached_property
    def _pickers(self) -> list[_Picker]:
        made = {id(swing): _Picker(swing) for swing in {id(one): one for one in self._swings}.values()}
        return [made[id(swing)] for swing in self._swings]

    def can_hurt(self, effort: Array) -> Array | bool:
        return not self._harmless

    def land(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> Array:
        """Gives the attacks to spare where the target is destroyed. That is exact only if it `wants_spare`."""
        effort = effort.astype(np.int32)
        self._make_tables(effort)
        if self._tables.tables:
            self._roll(target, trials, effort, run, until_tabled=True)
            self._draw(target, trials, effort, run, wants_spare)
        self._roll(target, trials, effort, run, until_tabled=False)
        return effort

    def _make_tables(self, effort: Array) -> None:
        """Makes each table once the time that it would have saved is near its cost."""
        tables, most, total = self._tables, int(effort.max()), int(effort.sum(dtype=np.int64))
        while most >= max(2 * _ATTACKS_A_DRAW, attacks := self.effort * 2 ** len(tables.tables)):
            self._wanted += total * _ATTACK_COST * min(1, _ATTACKS_A_DRAW / attacks)
            if self._wanted * _FORESIGHT < tables.cost_of_another:
                break
            self._wanted = 0
            tables.add_another()

    def _draw(self, target: Creatures, trials: Array, effort: Array, run: Run, wants_spare: bool) -> None:
        """Settles most of the attacks from the tables, with the largest first."""
        tables = self._tables
        standing, stopped = target.standing.take(trials), target.regeneration_stopped.take(trials)
        state = tables.state(target.health[:, 0].take(trials), stopped)
        for power, table in reversed(list(enumerate(tables.tables))):
            attacks = self.effort * 2**power
            if attacks < _ATTACKS_A_DRAW:
                break
            live = np.flatnonzero((effort >= attacks) & (standing > 0))
            while len(live):
                if wants_spare:  # A table cannot say which attack made the last kill.
                    live = live[standing.take(live) > table.most_kills.take(state.take(live))]
                run.count(50, len(live))
                kills, state[live] = table.draw(state.take(live), run.dice)
                standing[live] = still = standing.take(live) - kills
                effort[live] = left = effort.take(live) - attacks
                live = live[(left >= attacks) & (still > 0)]
        run.count(20 + 3 * len(tables.tables), len(trials))
        health, now_stopped = tables.health_and_stopped(state)
        health[standing <= 0] = self._rules.full
        target.standing[trials], target.health[trials, 0] = np.maximum(0, standing), health
        if tables.stops_regeneration:
            target.regeneration_stopped[trials] = now_stopped

    def _roll(self, target: Creatures, trials: Array, effort: Array, run: Run, until_tabled: bool) -> None:
        """Rolls attacks one by one: all of them, or only until the tables hold.

        They hold once a creature is starting its attacks, and nobody behind the most hurt is hurt.
        """
        rules, width = self._rules, target.health.shape[1]
        wanted = effort > 0
        if until_tabled:
            wanted &= (effort % self.effort > 0) | (width > 1 and target.health[trials, 1] < rules.full)
        places = np.flatnonzero(wanted & (target.standing.take(trials) > 0))
        run.count(8, len(trials))
        if not len(places):
            return
        trials = trials.take(places)
        rolling = _Rolling(target, trials, effort.take(places), until_tabled)
        rolling.roll(self._pickers, self._tables.stops_regeneration, run)
        effort[places] = rolling.effort


class _Rolling:
    """Some trials, while their attacks are rolled one by one."""

    def __init__(self, target: Creatures, trials: Array, effort: Array, until_tabled: bool) -> None:
        self._target, self._trials, self.effort = target, trials, effort
        # Each row is the queue of creatures to be attacked, and its last place stands for all the unhurt.
        self._queue = np.full((len(trials), target.health.shape[1] + 1), target.rules.full, np.int32)
        self._queue[:, :-1] = target.health.take(trials, axis=0)
        self._standing = target.standing.take(trials)
        hurt_behind = np.einsum("tc->t", self._queue[:, 1:] < target.rules.full, dtype=np.int32)
        self._has_a_queue = bool(hurt_behind.any())
        self._kills_wanted = hurt_behind if until_tabled else self._standing

    def roll(self, pickers: list[_Picker], stops_regeneration: bool, run: Run) -> None:
        target, rules, (size, width) = self._target, self._target.rules, self._queue.shape
        front, kills = self._queue[:, 0].copy(), np.zeros(size, np.int32)
        stopped = target.regeneration_stopped.take(self._trials)
        whole = front, kills, self.effort, stopped
        # A creature that destroyed another unit with its earlier attacks makes only the rest here.
        skipped: Array | None = -self.effort % len(pickers)
        live = np.arange(size)
        while len(live):
            health, fallen, effort, is_stopped = (one.take(live) for one in whole)
            standing, wanted, rows = self._standing.take(live), self._kills_wanted.take(live), live * width
            going: Array = np.ones(len(live), bool)
            while 2 * np.count_nonzero(going) > len(live):
                run.count(
                    len(pickers) * (22 if self._has_a_queue or rules.resists_dropping else 14), len(live)
                )
                no_hit_yet = going.copy() if skipped is None else skipped == 0
                for place, picker in enumerate(pickers):
                    acts = going & (fallen < standing) if place else going
                    if skipped is not None:
                        acts = acts & (skipped <= place)
                    way = run.dice.integers(_WAYS, size=len(live), dtype=np.uint16).astype(np.intp)
                    if picker.changes_after_a_hit:
                        way += no_hit_yet * _WAYS
                        no_hit_yet &= ~picker.hits.take(way)
                    endured = picker.endured.take(way) if rules.has_fortitude else None
                    health = rules.after_a_blow(health, picker.damage.take(way) * acts, endured)
                    if stops_regeneration:
                        is_stopped |= picker.stops_regeneration.take(way) & acts
                    dropped = health < rules.scale
                    fallen += dropped
                    effort -= acts
                    if self._has_a_queue:
                        health += dropped * (self._queue.take(rows + np.minimum(fallen, width - 1)) - health)
                    else:
                        health += dropped * (rules.full - health)
                skipped, going = None, going & (effort > 0) & (fallen < wanted)
            for array, part in zip(whole, (health, fallen, effort, is_stopped), strict=True):
                array[live] = part
            live = live[going]
        run.count(20, size)
        if self._has_a_queue:
            run.count(8, size * width)
            behind = np.minimum(kills[:, None] + np.arange(width - 1), width - 1)
            target.health[self._trials] = self._queue.take(behind + np.arange(size)[:, None] * width)
        target.health[self._trials, 0] = front
        target.standing[self._trials] = self._standing - kills
        target.regeneration_stopped[self._trials] = stopped
