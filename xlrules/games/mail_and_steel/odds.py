"""Exact odds for Mail and Steel: its rules, over every number of successes."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from xlrules.engine import BLANK, Array, Condition, Table, Values
from xlrules.errors import XlrulesError, quoted
from xlrules.games.mail_and_steel.rules import combat, lists, units
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules.combat import AttackPools, Situation
from xlrules.games.mail_and_steel.rules.standing import (
    Aftermath,
    Standing,
    rout_loss,
    survival_dice,
    survives,
)
from xlrules.model.unit import Unit, roster_of
from xlrules.odds.methods import PLAN_OPTIONS, Method, TooLarge
from xlrules.odds.names import rows_named
from xlrules.odds.outcomes import Detail, Outcome
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.odds.turns import fight_in_turns
from xlrules.odds.turns.drop_tables import DropTable
from xlrules.odds.turns.fight import Phase, TurnRules
from xlrules.odds.turns.first_blows import FIRST_BLOWS_NOTE, Blow, first_blows

# An attack's table has a row for each pair of states, so its cost grows with the square of this.
_MOST_STATES = 200

_table = Table("mail_and_steel_odds")
_attacker, _target = (
    Standing(*(_table.given(f"{whose}_{name}") for name in ("unit", "magnitude", "wounds", "order")))
    for whose in ("attackers", "targets")
)
_ranged, _cover, _aim, _defence, _own_soak = (
    _table.given(name, default=default)
    for name, default in {"ranged": 0, "cover": 0, "aim": 1, "defence": 1, "own_soak": BLANK}.items()
)
_attack_roll, _defence_roll, _levels, _roll, _lost = map(
    _table.given, ("attack_roll", "defence_roll", "levels", "roll", "lost")
)
_attack = AttackPools(_table, _attacker, _target, Situation(_ranged > 0, _cover, _aim, _defence, _own_soak))
_excess = _table.step("excess", _attack.excess(_attack_roll, _defence_roll))
_aftermath = Aftermath(_table, _target, _levels, _roll)
# Match-ups that agree in these figures have the same odds, so each set of them is worked out once.
_FIGURES = (
    *(_attack.dice, _attack.added, _attack.difficulty, _attack.damage, _attack.soak, _attack.least_dice),
    *(_attack.defends, _attack.defence_dice, _attack.defence_added),
)


@dataclass(frozen=True)
class AttackOdds:
    to_hit: float
    to_take_magnitude: float
    # This is in health levels, before any are wasted past Incapacitated.
    average_damage: float


def roll_pools(
    values: Values, dice: Array, tens_double: Condition = rules.tens_double
) -> tuple[Array, Array]:
    """Each number of successes, from a botch up, and its chance for each pool along a last axis."""
    failures, most = int(values.of(rules.target_number).item()) - 1, int(dice.max())
    twos = int(values.of(tens_double).item())
    # These are the chances that one die gives no success, one and two.
    die = np.array([failures, 9 - failures, 1] if twos else [failures, 10 - failures]) / 10
    table, chances = np.zeros((most + 1, most * (1 + twos) + 2)), np.ones(1)
    for count in range(most + 1):
        clean = ((failures - 1) / 10) ** count
        table[count, : len(chances) + 1] = [max(0, chances[0] - clean), clean, *chances[1:]]
        chances = np.convolve(chances, die)
    return np.arange(table.shape[1]) + combat.BOTCH, table[dice.astype(int)]


def _summed_by(outcomes: Array, chances: Array) -> Array:
    """Gives the chance of each outcome from 0 up, with a row for each match-up along the first of three axes."""
    width = outcomes.max() + 1
    places = np.arange(len(chances))[:, None, None] * width + outcomes
    return np.bincount(places.ravel(), chances.ravel(), len(chances) * width).reshape(-1, width)


def _strike(values: Values) -> tuple[Array, Array]:
    """The chance to hit, and of each number of health levels, for each match-up that `values` hold."""
    figures = np.stack(np.broadcast_arrays(*(values[column] for column in _FIGURES)), axis=-1)
    rows = figures.reshape(-1, len(_FIGURES))
    # Rows are compared as strings of bytes, which is many times quicker than figure by figure.
    _, firsts, which = np.unique(rows.view(f"V{rows[0].nbytes}"), return_index=True, return_inverse=True)
    distinct = rows[firsts]
    known = dict(zip(_FIGURES, distinct.T[:, :, None, None], strict=True))
    attack_rolls, attack = roll_pools(values, known[_attack.dice].ravel())
    defence_rolls, defence = roll_pools(values, known[_attack.defence_dice].ravel())
    rolled = values.plus({**known, _attack_roll: attack_rolls[:, None], _defence_roll: defence_rolls})
    excess = rolled.of(_excess).astype(int)
    by_excess = _summed_by(excess - excess.min(), attack[:, :, None] * defence[:, None, :])[:, None]
    rolled = values.plus({**known, _excess: excess.min() + np.arange(by_excess.shape[-1])})
    by_dice = _summed_by(rolled.of(_attack.damage_dice(_excess)).astype(int), by_excess)
    levels = by_dice @ roll_pools(values, np.arange(by_dice.shape[1]), rules.damage_tens_double)[1]
    levels[:, 1] += levels[:, 0]  # A botch on damage is just no damage.
    which = which.reshape(figures.shape[:-1])
    return (by_excess * rolled.of(combat.hits(_excess))).sum(axis=(1, 2))[which], levels[:, 1:][which]


class _Combatants:
    """The units in a battle, numbered from 0. A state is the health levels left, over all a unit's Magnitudes."""

    def __init__(self, everyone: list[Unit], orders: list[str]) -> None:
        self.values = values = roster_of(everyone)
        self.health, self.magnitude = (
            values.column(one).astype(int) for one in (units.health_levels, units.magnitude)
        )
        self.last_magnitude = np.minimum(1, self.magnitude)
        self.full = (self.magnitude - self.last_magnitude + 1) * self.health
        self.orders = np.array(
            [
                rows_named(values, lists.order_names, [order], "order")[0] if order else listed
                for order, listed in zip(orders, values.column(units.order.row), strict=True)
            ]
        )

    def standing(
        self, who: Standing, unit: Array | int, state: Array | int | None = None
    ) -> dict[object, Array]:
        state = self.full[unit] if state is None else state
        above, spare = np.divmod(state - 1, self.health[unit])
        return {
            who.unit: np.add(unit, 1),
            who.magnitude: self.last_magnitude[unit] + above,
            who.wounds: self.health[unit] - 1 - spare,
            who.order: self.orders[unit],
        }

    def states(self, unit: int) -> Array:
        return np.arange(self.full[unit] + 1)

    def can(self, unit: int, ranged: bool) -> bool:
        return bool(self.values.column(units.can_shoot if ranged else units.can_fight)[unit])

    def attack_odds(
        self, attacker: int, target: int, situation: dict[object, float], wounds: int = 0
    ) -> AttackOdds:
        fresh = self.standing(_attacker, attacker) | self.standing(
            _target, target, self.full[target] - wounds
        )
        values = self.values.plus({**fresh, **situation})
        hit, levels = (one.ravel() for one in _strike(values))
        dealt = np.arange(len(levels))
        falls = values.plus({_levels: dealt})[_aftermath.falls]
        return AttackOdds(hit.item(), float(levels @ falls), float(levels @ dealt))

    def chance_to_hold(self, unit: int, magnitude: int) -> float:
        values = self.values.plus(self.standing(_target, unit) | {_target.magnitude: magnitude})
        if not values.of(_target.can_rout):
            return 1.0
        rolls, chances = roll_pools(values, values.of(_target.rout_dice).ravel())
        lost = values.plus({_roll: rolls}).of(rout_loss(_target.rout_difficulty, _roll))
        return float(chances[0] @ (lost == 0))

    def drop_table(self, attacker: int, target: int, ranged: bool, cover: int) -> DropTable:
        mine, theirs = self.states(attacker), self.states(target)
        # A unit in state 0 never strikes or is struck, so it may as well have the figures of state 1.
        struck = self.standing(_target, target, np.maximum(1, theirs)[:, None, None])
        striking = self.standing(_attacker, attacker, np.maximum(1, mine)[:, None, None, None])
        levels = _strike(self.values.plus({**striking, **struck, _ranged: ranged, _cover: cover}))[1][
            :, :, 0, 0
        ]
        hurt = self.values.plus({**struck, _levels: np.arange(levels.shape[-1])[:, None]})
        rolls, chances = roll_pools(hurt, hurt[_aftermath.rout_dice][..., 0])
        hurt = hurt.plus({_roll: rolls})
        magnitude, wounds = hurt.of(_aftermath.after.magnitude), hurt.of(_aftermath.after.wounds)
        after = np.maximum(0, (magnitude - self.last_magnitude[target] + 1) * self.health[target] - wounds)
        drops = np.maximum(0, theirs[:, None, None] - after).astype(int)
        by_levels = np.zeros((*drops.shape[:2], drops.max() + 1))
        np.add.at(by_levels, (*np.indices(drops.shape)[:2], drops), chances)
        by_drop = (levels.swapaxes(0, 1) @ by_levels).swapaxes(0, 1).reshape(len(mine) * len(theirs), -1)
        return DropTable(
            mine * len(theirs), theirs, np.broadcast_to(np.arange(by_drop.shape[1]), by_drop.shape), by_drop
        )


def attack_odds(
    attacker: Unit, target: Unit, ranged: bool = False, cover: int = 0, wounds: int = 0
) -> AttackOdds:
    """One attack on the unit, which defends in the better way. `wounds` are the target's."""
    combatants = _Combatants([attacker, target], ["", ""])
    if not combatants.can(0, ranged):
        kind = "ranged" if ranged else "melee"
        raise XlrulesError(f"{quoted(attacker.name)} cannot attack so: its troops have no {kind} ability.")
    if not 0 <= wounds < combatants.health[1]:
        raise XlrulesError(f"{quoted(target.name)} can have from 0 to {combatants.health[1] - 1} wounds.")
    return combatants.attack_odds(0, 1, {_ranged: ranged, _cover: cover}, wounds)


def chance_to_hold(unit: Unit, magnitude_lost: int = 0) -> float:
    """The chance that a rout check costs it nothing. A solo unit never routs, so it is sure to hold."""
    combatants = _Combatants([unit], [""])
    most = combatants.magnitude[0] - combatants.last_magnitude[0]
    if not 0 <= magnitude_lost <= most:
        raise XlrulesError(
            f"{quoted(unit.name)} can lose from 0 to {most} Magnitude and still be in the fight."
        )
    return combatants.chance_to_hold(0, combatants.magnitude[0] - magnitude_lost)


def chance_to_survive(dice: Array, magnitude_lost: Array, values: Values | None = None) -> Array:
    """The chance that Wits + Willpower `dice` come through the battle unhurt. `values` hold house rules."""
    values = values or Values()
    rolls, chances = roll_pools(values, np.asarray(dice))
    passed = values.plus({_roll: rolls, _lost: np.expand_dims(magnitude_lost, -1)}).of(survives(_roll, _lost))
    return np.asarray((chances * passed).sum(axis=-1))


def _first_blows(combatants: _Combatants, turns: TurnRules, a: Side, b: Side, covers: list[int]) -> Detail:
    """Without a plan, each unit is shown with each kind of attack that it has, against the first enemy listed."""
    if a.orders:
        blows, note = first_blows(turns, a, b), FIRST_BLOWS_NOTE
    else:
        kinds: dict[Phase, str] = {"first": "melee", "volley": "ranged"}
        first_of_b, note = len(a.units), ""
        blows = [
            Blow(f"{unit.name}, {kind}", row, first_of_b if row < first_of_b else 0, phase)
            for row, unit in enumerate([*a.units, *b.units])
            for phase, kind in kinds.items()
            if combatants.can(row, ranged=phase == "volley")
        ]

    def figures(blow: Blow) -> list[str | float]:
        if blow.target is None:
            return [blow.label, "", ""]
        odds = combatants.attack_odds(
            blow.attacker, blow.target, {_ranged: blow.phase == "volley", _cover: covers[blow.target]}
        )
        return [blow.label, odds.to_hit, odds.to_take_magnitude]

    headings = ["Attack", "To hit", "To take a Magnitude"]
    return Detail("attacks", "The first blow", headings, list(map(figures, blows)), note=note)


def _after_losses(combatants: _Combatants, everyone: list[Unit]) -> list[Detail]:
    losses = np.arange(1, max(1, combatants.magnitude.max()) + 1)
    headings = ["Magnitude lost", *map(str, losses)]
    holds: list[list[str | float]] = [
        [
            unit.name,
            *(
                combatants.chance_to_hold(row, left) if left > 0 else ""
                for left in combatants.magnitude[row] - losses
            ),
        ]
        for row, unit in enumerate(everyone)
    ]
    survivals: list[list[str | float]] = []
    for row, unit in enumerate(everyone):
        dice = combatants.values.plus({_target.unit: row + 1}).of(survival_dice(_target.unit))
        chances = chance_to_survive(dice, losses, combatants.values).tolist()
        survivals.append(
            [
                unit.name,
                *(one if lost <= combatants.magnitude[row] else "" for lost, one in enumerate(chances, 1)),
            ]
        )
    return [
        Detail("rout", "The chance to hold against rout", headings, holds),
        Detail("survival", "The leader's chance to come through unhurt", headings, survivals),
    ]


def fight(a: Side, b: Side, sampling: Sampling) -> Outcome:
    everyone = [*a.units, *b.units]
    combatants = _Combatants(everyone, [side.tactic for side in (a, b) for _ in side.units])
    for unit, full in zip(everyone, combatants.full, strict=True):
        if not unit[units.has_pool]:
            raise XlrulesError(f"{quoted(unit.name)} needs its leader's Melee pool or Ranged pool, for odds.")
        if full > _MOST_STATES:
            raise TooLarge(
                f"{quoted(unit.name)} is past the limit of {_MOST_STATES} for Magnitude × health levels."
            )
    covers = [side.orders_of(at).cover for side in (a, b) for at in range(len(side.units))]

    def attack(attacker: int, target: int, phase: Phase) -> DropTable | None:
        ranged = phase == "volley" or not combatants.can(attacker, ranged=False)
        if not combatants.can(attacker, ranged):
            return None
        pair = tuple((everyone[unit], combatants.orders[unit]) for unit in (attacker, target))
        table = partial(combatants.drop_table, attacker, target, ranged, covers[target])
        return sampling.tables.get((pair, ranged, covers[target]), table)

    def initiative(unit: Array, state: Array, dealt: Array) -> Array:
        return combatants.values.plus(combatants.standing(_attacker, unit, state)).of(_attacker.initiative)

    troops = [
        combatants.values.plus(combatants.standing(_target, unit, combatants.states(unit)))
        .of(_target.troops)
        .astype(int)
        for unit in range(len(everyone))
    ]
    assumptions = [
        "Each unit attacks once a round, in melee if it can, and meets every attack with its better defence.",
        "Nobody uses Charms or stunts. A unit is beaten at Magnitude 0, and a solo unit at Incapacitated.",
    ]
    assumptions += [
        f"{unit.name} has cover of {cover}." for unit, cover in zip(everyone, covers, strict=True) if cover
    ]
    only_shoot = [unit for unit in range(len(everyone)) if not combatants.can(unit, ranged=False)]
    turns = TurnRules(troops, attack, initiative, 10, only_shoot)
    outcome = fight_in_turns(turns, a, b, sampling, assumptions)
    if sampling.rough:
        return outcome
    return replace(
        outcome, details=[_first_blows(combatants, turns, a, b, covers), *_after_losses(combatants, everyone)]
    )


METHODS = [
    Method("mail-and-steel", fight, ("break_point", "volleys", "tactic", *PLAN_OPTIONS), mixed_sides=True)
]
