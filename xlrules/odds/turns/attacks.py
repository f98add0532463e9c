"""Rolls one attack in each trial, where every trial may have its own attacker, target and kind of attack."""

from typing import get_args

import numpy as np

from xlrules.engine import Array
from xlrules.odds.sampling import where_true
from xlrules.odds.turns.drop_tables import DropTable
from xlrules.odds.turns.fight import AttackRoll, Fight, Phase
from xlrules.odds.work import Run

PHASES: tuple[Phase, ...] = get_args(Phase)


class _Joined:
    """Arrays laid end to end. It doubles its room when full, so that adding to it stays cheap."""

    def __init__(self, dtype: type) -> None:
        self.cells: Array = np.zeros(0, dtype)
        self.length = 0

    def add(self, cells: Array) -> int:
        """Gives the place where they start."""
        start, self.length = self.length, self.length + cells.size
        if self.length > len(self.cells):
            earlier, self.cells = self.cells[:start], np.empty(2 * self.length, self.cells.dtype)
            self.cells[:start] = earlier
        self.cells[start : self.length] = cells.ravel()
        return start


class Attacks:
    """Joins a fight's drop tables into one as they are first needed, so that one look-up serves all the trials.

    A kind of attack is an attacker, a target and a phase. Each has a number, which indexes the arrays here.
    """

    def __init__(self, fight: Fight) -> None:
        self._fight, self._shape = fight, (len(fight.orders), len(fight.orders), len(PHASES))
        self._is_known = np.zeros(np.prod(self._shape), bool)
        # These say where a kind's parts start in the joined arrays, and how many columns its table has.
        self._by_attacker, self._by_target, self._first_row, self._first_cell, self._width = np.zeros(
            (5, len(self._is_known)), int
        )
        self._rows, self._can_harm, self._drops, self._before = map(_Joined, (int, bool, np.int32, float))
        # A game may give a function in place of a table.
        self._functions: dict[int, AttackRoll] = {}

    def _add(self, kind: int) -> None:
        attacker, target, phase = map(int, np.unravel_index(kind, self._shape))
        attack, self._is_known[kind] = self._fight.attack(attacker, target, PHASES[phase]), True
        if not isinstance(attack, DropTable):
            self._functions[kind] = attack
            return
        running = np.cumsum(attack.chances, axis=1)
        self._by_attacker[kind] = self._rows.add(attack.by_attacker)
        self._by_target[kind] = self._rows.add(attack.by_target)
        harms = (attack.drops > 0) & (attack.chances > 0)
        self._first_row[kind] = self._can_harm.add(np.asarray(harms.any(axis=1)))
        self._first_cell[kind], self._width[kind] = self._drops.add(attack.drops), attack.drops.shape[1]
        self._before.add((running - attack.chances) / running[:, -1:])

    def roll(
        self, attacker: Array, target: Array, phase: Array, own: Array, enemy: Array, run: Run
    ) -> tuple[Array, Array]:
        """Does what an `AttackRoll` does, given the states of the attacker and of its enemy."""
        kinds = np.ravel_multi_index((attacker, target, phase), self._shape)
        if len(new := where_true(~self._is_known.take(kinds))):
            for kind in np.unique(kinds.take(new)).tolist():
                self._add(kind)
        if not self._functions:
            return self._look_up(kinds, own, enemy, run)
        drops, could_harm = np.zeros(len(kinds), int), np.zeros(len(kinds), bool)
        if len(here := np.flatnonzero(self._width.take(kinds))):
            drops[here], could_harm[here] = self._look_up(kinds[here], own[here], enemy[here], run)
        for kind, function in self._functions.items():
            if len(here := np.flatnonzero(kinds == kind)):
                run.count(30, len(here))
                drops[here], could_harm[here] = function(own[here], enemy[here], run.dice)
        return drops, could_harm

    def _look_up(self, kinds: Array, own: Array, enemy: Array, run: Run) -> tuple[Array, Array]:
        run.count(55, len(kinds))
        rows = self._rows.cells.take(self._by_attacker.take(kinds) + own)
        rows += self._rows.cells.take(self._by_target.take(kinds) + enemy)
        widths, luck = self._width.take(kinds), run.dice.random(len(kinds))
        cells = self._first_cell.take(kinds) + rows * widths
        cells += _last_within(self._before.cells, cells, widths, luck)
        return self._drops.cells.take(cells), self._can_harm.cells.take(self._first_row.take(kinds) + rows)


def _last_within(table: Array, starts: Array, widths: Array, luck: Array) -> Array:
    """A binary search for each trial: of its own number of entries from its start, the last not above its luck."""
    at, widths = starts.copy(), widths.copy()
    for _ in range(int(widths.max() - 1).bit_length()):
        half = widths >> 1
        at += (table.take(at + half) <= luck) * half
        widths -= half
    return np.asarray(at - starts)
