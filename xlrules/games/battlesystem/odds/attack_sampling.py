"""Draws the result of many 5E attacks at once, by inverse-transform sampling from its exact distribution.

A unit's hurt is kills × hp + the damage on the creature now being attacked, so overkill is lost. A round ends with a
whole routine, so the number of attacks still to come gives the place in the routine's cycle.
"""

import math

import numpy as np
from numpy.random import Generator

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.attacks import Routine, convolve
from xlrules.games.battlesystem.odds.kills import Waits, doubled_waits, longest, waits_for_one
from xlrules.odds.sampling import last_passing, safe_repeats
from xlrules.odds.work import Run

# These keep a look-up table to 12 MB, and quick to build. Longer rounds are drawn in several parts.
_MOST_CELLS, _MOST_ATTACKS = 1_500_000, 4096
# The waits for kills are slow to work out, so that is done only for rounds that average more kills than this.
_KILLS_WORTH_WAITS = 4


def hurt_cdf(routine: Routine, attacks: int, kills: int) -> Array:
    """Gives the chance that hurt is under each amount, by first place in the cycle, attacks made, and amount."""
    cycle, hp = routine.cycle, routine.hp
    table = np.zeros((len(cycle), attacks + 1, kills * hp + 1))
    for first, chances in enumerate(table):
        # Each creature has room after its hit points, where the killing blows collect.
        state = np.zeros((kills, hp + max(map(len, cycle))))
        state[0, 0] = chances[0, 1] = 1
        for made in range(attacks):
            after = convolve(state.ravel(), cycle[(first + made) % len(cycle)])
            state = after[: state.size].reshape(state.shape)
            state[1:, 0] += state[:-1, hp:].sum(axis=1)
            state[:, hp:] = 0
            chances[made + 1, 1:] = state[:, :hp].ravel()
    return np.cumsum(table, axis=2, out=table)


class AttackSampler:
    """One unit's 5E attacks on `defenders` of another."""

    def __init__(self, routine: Routine, defenders: int) -> None:
        self.routine, self.effort, self._defenders = routine, routine.attacks, defenders
        self._mean = sum(damage @ np.arange(len(damage)) for damage in routine.cycle) / max(
            1, len(routine.cycle)
        )
        self._ready_for = 0

    def _prepare(self, attacks: int) -> None:
        """Tables as many of the attacks as will fit, and the waits for many kills if that is not all of them."""
        routine = self.routine
        self._ready_for = attacks = max(attacks, 2 * self._ready_for)

        def kills(made: int) -> int:
            """Leaves a margin over the mean kills. A trial that makes more than that just draws again."""
            return min(self._defenders, math.ceil(1.2 * made * self._mean / routine.hp) + 3)

        made = min(attacks, _MOST_ATTACKS)
        while made > 8 and len(routine.cycle) * made * kills(made) * routine.hp > _MOST_CELLS:
            made = made * 3 // 4
        self._table = hurt_cdf(routine, made, kills(made))
        self._doublings: list[Waits] = []
        if attacks > made and attacks * self._mean > _KILLS_WORTH_WAITS * routine.hp:
            self._doublings = doubled_waits(waits_for_one(routine, attacks), attacks, self._defenders)

    def idle_chance(self, attackers: Array) -> Array:
        return np.where(self.routine.harmless | (attackers == 0), 1.0, 0.0)

    def harm_bounds(self, attackers: Array) -> tuple[Array, Array, Array]:
        attacks, one = attackers * self.effort, max(map(len, self.routine.cycle), default=1) - 1
        return attacks * one, np.asarray(one), attacks * self._mean

    def land_rounds(self, attackers: Array, rounds: Array, hurt: Array, run: Run) -> Array:
        return self.land(attackers * rounds * self.effort, hurt, run, None)[0]

    def land(self, effort: Array, hurt: Array, run: Run, luck: Array | None) -> tuple[Array, Array]:
        if self.routine.harmless:
            return hurt, np.zeros_like(effort)
        if effort.max() > self._ready_for:
            self._prepare(int(effort.max()))
        effort, hurt, live = effort.copy(), hurt.copy(), np.arange(len(hurt))
        while len(live):
            attacks, live_hurt = effort[live], hurt[live]
            run.count(100, len(live))
            self._sure_kills(attacks, live_hurt, run)
            self._sure_wounds(attacks, live_hurt, run)
            self._advance(attacks, live_hurt, run.dice)
            effort[live], hurt[live] = attacks, live_hurt
            live = live[(attacks > 0) & (live_hurt < self._defenders * self.routine.hp)]
        return hurt, effort

    def _sure_kills(self, attacks: Array, hurt: Array, run: Run) -> None:
        """Brings a huge round down to the table's size, with kills that it cannot fail to make."""
        hp, tabled = self.routine.hp, self._table.shape[1] - 1
        fresh = np.flatnonzero((attacks > tabled) & (hurt % hp == 0)) if self._doublings else ()
        if not len(fresh):
            return
        for power, waits in reversed(list(enumerate(self._doublings))):
            needed, room = max(tabled, *map(longest, waits)), (self._defenders - 2**power) * hp
            trials = np.asarray(fresh)
            while len(trials := trials[(attacks[trials] >= needed) & (hurt[trials] < room)]):
                run.count(40, len(trials))
                places = -attacks[trials] % len(waits)
                for place, wait in enumerate(waits):
                    these = trials[places == place]
                    drawn = np.repeat(
                        wait.outcomes, run.dice.multinomial(len(these), wait.chances / wait.chances.sum())
                    )
                    attacks[these] -= run.dice.permutation(drawn)
                hurt[trials] += 2**power * hp

    def _sure_wounds(self, attacks: Array, hurt: Array, run: Run) -> None:
        """Draws in one go the attacks that are too few to kill a creature, where they are too many for the table."""
        cycle, hp, tabled = self.routine.cycle, self.routine.hp, self._table.shape[1] - 1
        if hp < tabled * self._mean or not len(trials := np.flatnonzero(attacks > tabled)):
            return
        most, one, mean = self.harm_bounds(np.asarray(1))
        spare = hp - 1 - hurt[trials] % hp
        routines = np.minimum(safe_repeats(spare, most, one, mean), (attacks[trials] - 1) // self.effort)
        worth = routines * self.effort > tabled
        trials, routines = trials[worth], routines[worth].astype(np.int64)
        attacks[trials] -= routines * self.effort
        for damage in cycle:
            run.count_binomials(len(trials) * len(damage))
            times = run.dice.multinomial(routines * self.routine.repeats, damage / damage.sum())
            hurt[trials] += times @ np.arange(len(damage))

    def _advance(self, attacks: Array, hurt: Array, dice: Generator) -> None:
        """Attacks until a goal is reached: a wounded creature's death, or as many fresh ones as the table holds.

        One draw settles whether it is, and then either how soon, or how far short the attacks fall.
        """
        hp, (places, height, width), table = self.routine.hp, self._table.shape, self._table.ravel()
        wound = hurt - hurt // hp * hp
        goal = np.where(wound, hp - wound, np.minimum(self._defenders * hp - hurt, width - 1))
        made, luck = np.minimum(attacks, height - 1), dice.random(len(attacks))
        # Offsets into the flat table: the page for the place in the cycle, then a row of it and a column.
        page = -attacks % places * (height * width) if places > 1 else 0
        row, column = page + made * width, page + goal
        is_short = table.take(row + goal) > luck
        short, reached = np.flatnonzero(is_short), np.flatnonzero(~is_short)
        if len(short):
            goal[short] = last_passing(table, row[short], 1, goal[short].max(), np.less_equal, luck[short])
        if len(reached):
            made[reached] = 1 + last_passing(
                table, column[reached], width, made[reached].max(), np.greater, luck[reached]
            ).clip(max=made[reached] - 1)
        attacks -= made
        hurt += goal
