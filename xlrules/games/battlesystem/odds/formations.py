"""A side drawn up for a battle, as the fast solvers see it under any of the three methods.

The enemy attacks its units in the order listed, so its whole state is one number: the sum of its units' hurt. Harm
and hurt are counted as in `rules/fight.py`. The solvers rely on hurt never falling.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Protocol

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.rules import units
from xlrules.games.battlesystem.rules.fight import WOUNDS_TO_KILL, Standing
from xlrules.model.unit import Unit
from xlrules.odds.outcomes import Endings
from xlrules.odds.sides import Side
from xlrules.odds.work import Run


@dataclass(frozen=True)
class HurtTrack:
    """A look-up table of how many of a unit's creatures stand as its hurt grows."""

    # The hurt that fells one creature, or under the CRT one figure.
    hurt_to_fell: int
    # The creatures that stand once 0, 1, 2… of those have fallen.
    left: Array

    @property
    def length(self) -> int:
        return self.hurt_to_fell * (len(self.left) - 1)


def hurt_track(unit: Unit, state: Standing) -> HurtTrack:
    values = rolls.as_target(unit)
    to_fell = WOUNDS_TO_KILL if state.by_crt else int(unit[units.hp])
    hurts = np.arange(0, values.of(state.harm_to_destroy).item() + 1, to_fell)
    return HurtTrack(to_fell, values.plus({rolls.hurt: hurts}).of(state.creatures).astype(np.int64))


class Strike(Protocol):
    """One unit's attacks on another. Arrays have an entry for each trial, and `hurt` is the defending unit's own."""

    # What one attacker spends in a round: its attacks under 5e, and otherwise 1.
    effort: int

    def land(self, effort: Array, hurt: Array, run: Run, luck: Array | None) -> tuple[Array, Array]:
        """Gives the defender's new hurt, and the effort to spare if it was destroyed.

        Where a unit makes one roll, `luck` can settle it. That is the roll's quantile, from 0 for the worst up to 1.
        """

    def idle_chance(self, attackers: Array) -> Array:
        """Gives the quantile below which a roll is sure to do nothing. It is 1 only if they cannot do harm."""

    def harm_bounds(self, attackers: Array) -> tuple[Array, Array, Array]:
        """Gives upper bounds on a round's harm, on one roll's harm, and on a round's mean harm."""

    def land_rounds(self, attackers: Array, rounds: Array, hurt: Array, run: Run) -> Array:
        """Gives the defender's hurt after several rounds, which must not destroy it."""


@dataclass
class Formation:
    side: Side
    tracks: Sequence[HurtTrack]
    # These are indexed by its own unit, and then by the enemy's.
    strikes: Sequence[Sequence[Strike]]
    # Rounds of the enemy's volleys that it cannot answer.
    delay: int

    def __post_init__(self) -> None:
        self.starts = [0, *accumulate(one.length for one in self.tracks)]
        self.length = self.starts[-1]
        self.breaks_at = self._hurt_to_lose(self.side.losses_to_break)

    def _hurt_to_lose(self, creatures: int) -> int:
        for start, one in zip(self.starts, self.tracks, strict=False):
            if creatures <= one.left[0]:
                return start + one.hurt_to_fell * int(np.argmax(one.left[0] - one.left >= creatures))
            creatures -= one.left[0]
        return self.length

    def standing(self, hurt: Array) -> list[Array]:
        """Gives the creatures that stand in each unit."""
        return [
            one.left.take((hurt - start) // one.hurt_to_fell, mode="clip")
            for start, one in zip(self.starts, self.tracks, strict=False)
        ]

    def attackers(self, hurt: Array) -> list[Array]:
        """Gives the creatures that attack from each unit. Those listed first fill the frontage first."""
        attackers, room = [], np.asarray(self.side.most_attackers)
        for standing in self.standing(hurt):
            attackers.append(np.minimum(standing, room))
            room = room - attackers[-1]
        return attackers

    def front(self, hurt: Array) -> Array:
        """Gives the unit that the enemy attacks."""
        return np.searchsorted(self.starts, hurt, "right") - 1

    def idle_chances(self, hurt: Array, target: Array) -> Array:
        """Gives each unit's `idle_chance` against the enemy's unit `target`, with a row a unit."""
        chances = np.ones((len(self.strikes), len(hurt)))
        for row, attackers, strikes in zip(chances, self.attackers(hurt), self.strikes, strict=True):
            for unit, strike in enumerate(strikes):
                if (facing := target == unit).any():
                    np.copyto(row, strike.idle_chance(attackers), where=facing)
        return chances


def endings(
    a: Formation, b: Formation, a_hurt: Array, b_hurt: Array, rounds: Array, chances: Array | None = None
) -> Endings:
    a_left, b_left = a.standing(a_hurt), b.standing(b_hurt)
    return Endings(a_hurt >= a.breaks_at, b_hurt >= b.breaks_at, a_left, b_left, rounds, chances)
