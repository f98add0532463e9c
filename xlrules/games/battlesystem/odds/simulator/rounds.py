"""One round of a battle. Both sides strike at once: first with areas, one at a time, and then with attacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.simulator import listed_targets, spread_targets
from xlrules.games.battlesystem.odds.simulator.armies import Army, Muster
from xlrules.games.battlesystem.odds.simulator.casters import use_powers
from xlrules.games.battlesystem.odds.simulator.morale import check_morale
from xlrules.odds.sides import LISTED
from xlrules.odds.work import Run

# A unit that is whole after this many rounds under attack, and has lost nobody in them, is taken to be unbeatable.
# That is ten minutes of fighting.
ROUNDS_TO_OUTLAST = 100


@dataclass(frozen=True)
class Stalemates:
    """The trials in which nothing more can happen, and those of them in which regeneration is the cause."""

    any_cause: Array
    by_regeneration: Array


def fight_round(armies: Sequence[Army], round_number: int, run: Run) -> Stalemates:
    """Rounds count from 1. Each side's volleys are the last rounds before the lines meet."""
    volleys_to_come = max(0, max(army.volleys for army in armies) - round_number + 1)
    musters = [army.muster(round_number, volleys_to_come > 0, run) for army in armies]
    everyone = [*musters[0], *musters[1]]
    recharging: Array = np.zeros(len(everyone[0].standing), bool)
    for army, own, enemy in zip(armies, musters, musters[::-1], strict=True):
        run.count(30 * len(own), len(recharging))
        if volleys_to_come <= army.volleys:
            recharging |= _strike(army, own, enemy, volleys_to_come > 0, run)
    threatened, outlasting = np.zeros((2, len(recharging)), bool)
    for muster in everyone:
        outlasts = _end_round(muster, run)
        threatened |= muster.troop.threatened & ~outlasts
        outlasting |= muster.troop.threatened & outlasts
        muster.troop.threatened[:] = False
    orders = [muster.troop.fighter.orders for muster in everyone]
    if any(one.morale is not None for one in orders):
        fight_goes_on = ~armies[0].beaten & ~armies[1].beaten
        for muster in everyone:
            check_morale(muster, fight_goes_on, run)
    more_to_come = volleys_to_come > 0 or any(one.arrives > round_number for one in orders)
    stalled = ~threatened & (outlasting | ~recharging) & (not more_to_come)
    if any(army.draws_lots for army in armies):
        is_quiet, stalled = stalled, stalled & armies[0].was_quiet
        for army in armies:
            army.was_quiet = is_quiet
    return Stalemates(stalled, stalled & outlasting)


def _strike(army: Army, own: Sequence[Muster], enemy: Sequence[Muster], volley: bool, run: Run) -> Array:
    """Has one side use its powers and then its attacks. Gives the trials in which any power is recharging."""
    targets = listed_targets if army.side.targets == LISTED else spread_targets
    recharging = np.zeros(len(own[0].standing), bool)
    for muster in own:
        if muster.troop.charges and muster.is_on_the_field and not volley:
            recharging |= use_powers(muster, partial(targets.use_a_power, enemy=enemy), run)
    room = {one.troop: np.full(len(recharging), one.troop.fighter.room, np.int32) for one in enemy}
    for muster in own:
        targets.attack(muster, enemy, room if army.side.frontage is None else None, volley, run)
    return recharging


def _end_round(muster: Muster, run: Run) -> Array:
    """Regenerates and recharges. Gives the trials in which the unit's regeneration outlasts its attackers."""
    troop, creatures = muster.troop, muster.troop.creatures
    for charges in troop.charges.values():
        charges.recharge(run)
    if not creatures.rules.regeneration:
        return np.zeros((), bool)
    run.count(15, creatures.health.size)
    creatures.regenerate()
    troop.rounds_without_loss += troop.threatened
    troop.rounds_without_loss *= creatures.standing == muster.standing
    return np.asarray((troop.rounds_without_loss >= ROUNDS_TO_OUTLAST) & creatures.unhurt)
