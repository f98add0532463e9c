"""Morale checks at the end of a round, by the rule in `rules/morale.py`."""

import numpy as np

from xlrules.engine import Array, Table
from xlrules.games.battlesystem.odds.simulator.armies import Muster
from xlrules.games.battlesystem.rules import morale
from xlrules.odds.work import Run

_count, _before, _after, _d20, _bonus = map(
    Table("morale").given, ("count", "before", "after", "d20", "bonus")
)
_FLEES = morale.must_check(_count, _before, _after) & morale.flees(_d20, _bonus)


def check_morale(muster: Muster, fight_goes_on: Array, run: Run) -> None:
    """Takes the unit off the field in the trials where it flees."""
    troop, standing = muster.troop, muster.troop.creatures.standing
    unit, bonus = troop.fighter.unit, troop.fighter.orders.morale
    if bonus is None or not len(trials := np.flatnonzero(fight_goes_on & (standing < muster.standing))):
        return
    run.count(60, len(trials))
    figures = {
        _count: unit.count,
        _before: muster.standing.take(trials),
        _after: standing.take(trials),
        _d20: run.dice.integers(1, 21, len(trials)),
        _bonus: bonus,
    }
    fleeing = trials[unit.values.plus(figures).of(_FLEES)]
    troop.fled[fleeing], standing[fleeing] = standing[fleeing], 0
