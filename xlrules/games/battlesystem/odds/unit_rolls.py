"""Battles in which a whole unit attacks with one roll, as under 3d6 and the CRT."""

from functools import cached_property

import numpy as np

from xlrules.engine import Array, Values
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.match_ups import Action, MatchUp
from xlrules.model.unit import Unit
from xlrules.odds.sampling import KeptTables
from xlrules.odds.work import Run

# The harm that a unit deals, by its number of attackers and then its roll, and the chance of each roll.
HarmTable = tuple[Array, Array]
# Rows for up to this many attackers are worked out together, which costs little more than one of them does.
_TABLED_AT_ONCE = 300


class UnitRoll:
    """One unit's attacks on another, as a look-up table of the step."""

    effort = 1

    def __init__(self, step: rolls.Step, attacker: Unit, defender: Unit) -> None:
        # Rolls are kept in order from the worst to the best, and low is good on the CRT.
        dice, order = (rolls.TWO_D6, -1) if step.before.by_crt else (rolls.THREE_D6, 1)
        chances = dice.chances[::order]
        self.step, self._chances = step, chances
        self._defender = defender
        rolled = rolls.match_up(attacker, defender).plus({rolls.roll: dice.outcomes[::order]})
        self._values = rolled.plus({column: rolled[column] for column in rolls.fixed_steps(step)})
        self._length = int(self._values.of(step.before.harm_to_destroy).item())
        # This lists every way that the dice can fall, so that one whole number picks a roll.
        self._ways = np.repeat(np.arange(len(chances)), np.rint(chances / chances[0]).astype(int))
        self._harms = np.zeros((0, len(chances)), np.int64)
        self._row_of = np.full(attacker.count + 1, -1, np.int32)

    @property
    def nbytes(self) -> int:
        return self._row_of.nbytes + _TABLED_AT_ONCE * self._chances.nbytes

    @cached_property
    def target_in_figures(self) -> Values:
        return rolls.in_figures(self._defender)

    def _rows(self, attackers: Array) -> Array:
        """Gives their rows of `_harms`, which are worked out when first needed."""
        rows = self._row_of.take(attackers)
        if len(new := attackers[rows < 0]):
            new = np.union1d(new, np.flatnonzero(self._row_of[:_TABLED_AT_ONCE] < 0))
            self._row_of[new] = len(self._harms) + np.arange(len(new))
            dealt = self._values.plus({rolls.attackers: new[:, None]}).of(self.step.dealt)
            self._harms = np.vstack([self._harms, dealt.astype(np.int64)])
            rows = self._row_of.take(attackers)
        return rows

    def _in_use(self, attackers: Array) -> tuple[Array, Array]:
        """Gives just the rows of `_harms` that these attackers need, and the place of each one's row among them."""
        rows = self._rows(attackers)
        used = np.bincount(rows, minlength=len(self._harms)) > 0
        return self._harms[used], (np.cumsum(used) - 1).take(rows)

    def harms(self, attackers: Array) -> HarmTable:
        """Neighbouring rolls are merged if they deal the same harm for every number of `attackers`."""
        harms, whose = self._in_use(attackers)
        harms = np.minimum(harms, self._length)
        firsts = np.flatnonzero(np.diff(harms, prepend=-1).any(axis=0))
        return harms[:, firsts].take(whose, axis=0), np.add.reduceat(self._chances, firsts)

    def can_hurt(self, attackers: Array) -> Array:
        rows = self._rows(attackers)
        return np.asarray(self._harms.any(axis=1).take(rows))

    def idle_chance(self, attackers: Array) -> Array:
        harms, whose = self._in_use(attackers)
        return np.asarray(1 - (harms.cumsum(axis=1) > 0) @ self._chances).clip(0).take(whose)

    def harm_bounds(self, attackers: Array) -> tuple[Array, Array, Array]:
        harms, whose = self._in_use(attackers)
        most = harms.max(axis=1).take(whose)
        return most, most, (harms @ self._chances).take(whose)

    def land(self, effort: Array, hurt: Array, run: Run, luck: Array | None) -> tuple[Array, Array]:
        rows, ways = self._rows(effort), len(self._ways)
        way = run.dice.integers(ways, size=len(effort)) if luck is None else (luck * ways).astype(int)
        harm = self._harms.take(rows * len(self._chances) + self._ways.take(way, mode="clip"))
        after, spare = hurt + harm, np.zeros_like(effort)
        # Short of overkill the step only adds, so its rules are evaluated for just the other trials.
        if len(over := np.flatnonzero(after > self._length)):
            struck = self.target_in_figures.plus({rolls.hurt: hurt[over], self.step.dealt: harm[over]})
            after[over] = struck.of(self.step.aftermath.after.hurt)
            spare[over] = struck.plus({rolls.attackers: effort[over]}).of(self.step.spare_attackers)
        return after, spare

    def land_rounds(self, attackers: Array, rounds: Array, hurt: Array, run: Run) -> Array:
        harms, chances = self.harms(attackers)
        run.count_binomials(harms.size)
        harm = np.einsum("tr,tr->t", run.dice.multinomial(rounds, chances / chances.sum()), harms)
        return np.asarray(np.minimum(hurt + harm, self._length))


def unit_roll(match_up: MatchUp, action: Action | None, kept: KeptTables) -> UnitRoll:
    method, target = match_up.attacker.method, match_up.target.unit
    key = method, match_up.attacker.unit, action, target
    return kept.get(key, lambda: UnitRoll(rolls.STEPS[method], match_up.armed(action), target))
