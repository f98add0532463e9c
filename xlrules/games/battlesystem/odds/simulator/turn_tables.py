"""What 1, 2, 4… creatures' attacks do to a unit, as transition matrices found by repeated squaring.

A state is the health of the creature being attacked, and whether regeneration has been stopped. The creatures behind
it must be unhurt. The matrices come from the same step as the attacks that are rolled one by one.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.blows import Blows
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Swing
from xlrules.odds.sampling import KeptTables, last_passing

# Kills that are rarer than this are dropped. It is a thousand times the FFT's rounding noise.
_RAREST = 1e-12
# With more numbers of kills than this, the FFT squares a table sooner than plain products do.
_FFT_FROM = 12
# This keeps a table to 16 MB.
_MOST_CELLS = 2_000_000
# These are the nanoseconds for one multiplication within a matrix product, and for the upkeep of each cell and table.
_PRODUCT_COST, _CELL_COST, _TABLE_COST = 0.1, 40, 200_000
# For fewer trials than this, numpy's own search is the quicker, since it is a single call.
_FEW_TRIALS = 600


@dataclass(frozen=True)
class TurnTable:
    """`chances` are indexed by the kills beyond `fewest_kills`, the state before, and the state after."""

    fewest_kills: int
    chances: Array

    @property
    def nbytes(self) -> int:
        """This counts the cumulative chances too."""
        return 2 * self.chances.nbytes

    def then(self, other: "TurnTable") -> "TurnTable":
        """Gives the table of these attacks followed by the others. Their kills are convolved."""
        first, second = self.chances, other.chances
        length = len(first) + len(second) - 1
        if min(len(first), len(second)) > _FFT_FROM:
            spectra = (np.fft.rfft(one, length, axis=0) for one in (first, second))
            chances = np.fft.irfft(np.matmul(*spectra), length, axis=0).clip(0)
        else:
            chances = np.zeros((length, *first.shape[1:]))
            for kills, matrix in enumerate(first):
                chances[kills : kills + len(second)] += matrix @ second
        return TurnTable(self.fewest_kills + other.fewest_kills, chances)

    def trimmed(self, most_kills: int) -> "TurnTable":
        """Drops the rarest kills, and counts any more than `most_kills` as that many."""
        first, last = np.flatnonzero(self.chances.sum(axis=2).max(axis=1) > _RAREST)[[0, -1]].tolist()
        fewest = min(most_kills, self.fewest_kills + first)
        kept = np.add.reduceat(
            self.chances[first : last + 1], range(min(last - first, most_kills - fewest) + 1)
        )
        return TurnTable(fewest, kept / kept.sum(axis=(0, 2))[:, None])

    @cached_property
    def most_kills(self) -> Array:
        """The most kills that it can make, from each state."""
        possible = self.chances.sum(axis=2) > _RAREST
        return np.asarray(self.fewest_kills + len(possible) - 1 - possible[::-1].argmax(axis=0))

    @cached_property
    def _cumulative(self) -> Array:
        """For each state, its own number plus the chance of a result before each one, so the whole array is sorted.

        Results are in order of kills, then of state.
        """
        rows = self.chances.transpose(1, 0, 2).reshape(self.chances.shape[1], -1)
        before = np.zeros(rows.shape)
        np.cumsum(rows[:, :-1], axis=1, out=before[:, 1:])
        return np.asarray(np.minimum(before, 1) + np.arange(len(rows))[:, None])

    def draw(self, states: Array, dice: Generator) -> tuple[Array, Array]:
        """Gives each trial's kills and next state."""
        (size, width), table = self._cumulative.shape, self._cumulative.ravel()
        # Luck stops short of 1, so that rounding cannot carry it into the next state's row.
        luck, starts = states + dice.random(len(states)) * (1 - _RAREST), states * width
        if len(states) < _FEW_TRIALS:
            drawn = table.searchsorted(luck, "right") - 1 - starts
        else:
            drawn = last_passing(table, starts, 1, width, np.less_equal, luck)
        kills = drawn // size
        return self.fewest_kills + kills, drawn - kills * size


class TurnTables:
    """`tables[n]` is for 2 ** n creatures' attacks. Each is made only once it is worth its cost."""

    def __init__(self, swings: Sequence[Swing], rules: Health, defenders: int, kept: KeptTables) -> None:
        self._kept = kept
        self._swings, self._rules, self._defenders = swings, rules, defenders
        self._healths = rules.full + 1 - rules.scale
        self.stops_regeneration = any(
            blows.stops_regeneration.any()
            for one in swings
            for blows in (one.blows, one.until_a_hit)
            if blows
        )
        self._size = self._healths * (2 if self.stops_regeneration else 1)
        self.tables: list[TurnTable] = []

    def state(self, health: Array, stopped: Array) -> Array:
        state = health.astype(np.intp) - self._rules.scale
        return np.asarray(state + stopped * self._healths if self.stops_regeneration else state)

    def health_and_stopped(self, state: Array) -> tuple[Array, Array]:
        stopped = state >= self._healths
        return state - stopped * self._healths + self._rules.scale, stopped

    @property
    def cost_of_another(self) -> float:
        """The estimated nanoseconds to make the next table, which are infinite if it would be too large."""
        if self._next_key in self._kept:
            return 0
        kills = len(self.tables[-1].chances) if self.tables else len(self._swings) + 1
        cells = min(2 * kills, self._defenders + 1) * self._size**2
        products = min(kills, 2 * _FFT_FROM) * kills
        if cells > _MOST_CELLS:
            return np.inf
        return _TABLE_COST + products * self._size**3 * _PRODUCT_COST + cells * _CELL_COST

    @property
    def _next_key(self) -> Hashable:
        return tuple(self._swings), self._rules, self._defenders, len(self.tables)

    def add_another(self) -> None:
        self.tables.append(self._kept.get(self._next_key, self._next_table))

    def _next_table(self) -> TurnTable:
        table = self.tables[-1].then(self.tables[-1]) if self.tables else self._one_creature()
        return table.trimmed(self._defenders)

    def _one_creature(self) -> TurnTable:
        """Until a creature hits, it changes nothing, so only the chance that it has not yet hit is kept."""
        no_hit_yet, has_hit = 1.0, None
        for swing in self._swings:
            first = swing.until_a_hit or swing.blows
            first_hit = no_hit_yet * self._one_attack(first, first.chances * first.hits).chances
            if has_hit is None:
                has_hit = TurnTable(0, first_hit)
            else:
                has_hit = has_hit.then(self._one_attack(swing.blows, swing.blows.chances))
                has_hit.chances[:2] += first_hit
            no_hit_yet *= float(first.chances @ ~first.hits)
        assert has_hit is not None
        has_hit.chances[0] += no_hit_yet * np.eye(self._size)
        return has_hit

    def _one_attack(self, blows: Blows, chances: Array) -> TurnTable:
        rules, size = self._rules, self._size
        before = np.arange(size)[:, None]
        health, stopped = self.health_and_stopped(before)
        left = rules.after_a_blow(health, blows.damage, blows.endured)
        dropped = left < rules.scale
        after = self.state(np.where(dropped, rules.full, left), stopped | blows.stops_regeneration)
        cells = ((dropped * size + before) * size + after).ravel()
        return TurnTable(0, np.bincount(cells, np.tile(chances, size), 2 * size**2).reshape(2, size, size))
