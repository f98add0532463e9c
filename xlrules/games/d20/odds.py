"""Odds for d20 mass combat: its rules, over every roll of the d20 and the damage dice."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlrules.engine import Array, Table, Values, fixed_listing
from xlrules.engine.dice import Dice, parse_dice
from xlrules.engine.kinds import AVERAGE
from xlrules.errors import XlrulesError, quoted
from xlrules.games.d20.rules import scales, units
from xlrules.games.d20.rules.attacks import AttackTerms, Situation
from xlrules.games.d20.rules.standing import standing_after
from xlrules.model.unit import Unit, roster_of
from xlrules.odds.methods import PLAN_OPTIONS, Method, RosterCells, TooLarge, head_counts
from xlrules.odds.names import rows_named
from xlrules.odds.outcomes import Detail, Outcome
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.odds.turns import fight_in_turns
from xlrules.odds.turns.drop_tables import DropTable
from xlrules.odds.turns.fight import Phase, TurnRules
from xlrules.odds.turns.first_blows import FIRST_BLOWS_NOTE, Blow, first_blows

# A table of this many damage figures takes 160 MB.
_MOST_ROLLS = 20_000_000
_NAMES = {
    "charge": "charging",
    "flank": "side",
    "rear": "behind",
    "class ability": "sneak attack; extra damage",
}
MODIFIERS = fixed_listing("d20_modifiers", _NAMES)

_table = Table("d20_odds")
_unit, _target, _taken, _dealt, _bonus, _d20, _dice, _increments = map(
    _table.given, ("unit", "target", "taken", "dealt", "bonus", "d20", "dice", "whole_increments")
)
_flags = {name: _table.given("is_" + name.replace(" ", "_")) for name in (*_NAMES, "ranged")}
_charge, _flank, _rear, _ability, _ranged = (flag > 0 for flag in _flags.values())
_standing = standing_after(scales.as_listed(_unit), _taken, _dealt)
_attack = AttackTerms(_table, _unit, Situation(_charge, _flank, _rear, _ability, _ranged, _increments))
_damage = _attack.damage(_bonus, units.ac.at(_target), _d20, _dice)


def _damage_grid(
    values: Values, attacker: int, target: int, bonuses: Array, situation: set[str], increments: float = 0
) -> tuple[Array, Array]:
    """A row for each damage bonus and a column for each way that the dice fall, then each column's chance."""
    columns = [units.damage, units.extra_damage] if "class ability" in situation else [units.damage]
    dice = sum((parse_dice(values.column(column)[attacker] or "0") for column in columns), Dice())
    # One-sided dice count with the flat damage.
    rolls = Dice(tuple(term for term in dice.terms if term[1] > 1)).distribution()
    if len(bonuses) * len(rolls.chances) * 20 > _MOST_ROLLS:
        name = values.column(units.listing.names)[attacker]
        raise TooLarge(
            f"{quoted(name)} has too many blocks and dice for odds. Use a larger scale, or fewer dice."
        )
    figures = {
        _unit: attacker + 1,
        _target: target + 1,
        _bonus: bonuses[:, None],
        _d20: np.repeat(np.arange(1, 21), len(rolls.chances)),
        _dice: np.tile(rolls.outcomes, 20),
        _increments: increments,
    }
    flags = {flag: name in situation for name, flag in _flags.items()}
    return values.plus({**figures, **flags}).of(_damage).astype(int), np.tile(rolls.chances, 20) / 20


def _mean_damage(
    values: Values, attacker: int, target: int, situation: set[str], increments: float = 0
) -> float:
    bonus = values.column(units.damage_bonus)[attacker : attacker + 1]
    damage, chances = _damage_grid(values, attacker, target, bonus, situation, increments)
    return float(damage[0] @ chances)


def modifiers_named(names: Sequence[str]) -> set[str]:
    """The modifiers that a DM typed, under their proper names."""
    return {list(_NAMES)[row - 1] for row in rows_named(Values(), MODIFIERS, names, "modifier")}


def average_damage(
    attacker: Unit, target: Unit, modifiers: Sequence[str], increments: float | None = None
) -> float:
    """The mean damage of one attack at full strength, which is a shot if `increments` of range are given."""
    values = roster_of(scales.at_one_scale([attacker, target]))
    situation = modifiers_named(modifiers) | (set() if increments is None else {"ranged"})
    return _mean_damage(values, 0, 1, situation, increments or 0)


def fight(a: Side, b: Side, sampling: Sampling) -> Outcome:
    everyone = [*a.units, *b.units]
    values, scale = roster_of(scales.at_one_scale(everyone)), scales.battle_scale(everyone)
    situations = [modifiers_named(side.modifiers) for side in (a, b) for _ in side.units]
    if any({"flank", "rear"} <= one for one in situations):
        raise XlrulesError("A side attacks the flank or the rear, not both.")
    # A unit's state is its hp.
    full_hp = values.column(units.unit_hp)
    by_hp = [
        values.plus({_unit: row, _taken: np.arange(full, -1, -1)}) for row, full in enumerate(full_hp, 1)
    ]

    def situation(attacker: int, phase: Phase) -> set[str]:
        if phase == "volley":
            return {"ranged"}
        return situations[attacker] - (set() if phase == "first" else {"charge"})

    def attack(attacker: int, target: int, phase: Phase) -> DropTable | None:
        if phase == "volley" and not values.column(units.range_cm)[attacker] > 0:
            return None
        terms = everyone[attacker], everyone[target], scale, frozenset(situation(attacker, phase))
        return sampling.tables.get(terms, lambda: drop_table(attacker, target, phase))

    def drop_table(attacker: int, target: int, phase: Phase) -> DropTable:
        bonuses, rows = np.unique(by_hp[attacker].of(_standing.damage_bonus), return_inverse=True)
        damage, chances = _damage_grid(values, attacker, target, bonuses, situation(attacker, phase))
        by_target = np.zeros(len(troops[target]), int)
        return DropTable(rows, by_target, damage, np.broadcast_to(chances, damage.shape))

    def initiative(unit: Array, hp: Array, dealt: Array) -> Array:
        now = values.plus({_unit: unit + 1, _taken: full_hp[unit] - hp, _dealt: dealt})
        return now.of(_standing.initiative())

    troops = [one.of(_standing.troops).astype(int) for one in by_hp]
    rules = TurnRules(troops, attack, initiative, initiative_die=20)
    has_a_rear = any(orders.is_rear for orders in (*a.orders, *b.orders))
    assumptions = [
        f"Every unit {'in front ' if has_a_rear else ''}is in melee, and nobody withdraws or casts a spell."
    ]
    if any(situations):
        assumptions.append(
            "A charge counts in the first round only; other modifiers last all through the melee."
        )
    if a.volleys or b.volleys:
        assumptions.append("Volleys are shot within one range increment, by units that have a range.")
    if has_a_rear:
        assumptions.append("Shots from or at the rear are within one range increment.")
    if scale:
        assumptions.append(f"The battle's scale is {scale:,}, for all but monsters.")

    def average(blow: Blow) -> float | str:
        if blow.target is None:
            return ""
        return _mean_damage(values, blow.attacker, blow.target, situation(blow.attacker, blow.phase))

    if a.orders:
        blows, note = first_blows(rules, a, b), FIRST_BLOWS_NOTE
    else:
        first_of_b, note = len(a.units), ""
        blows = [
            Blow(unit.name, row, first_of_b if row < first_of_b else 0) for row, unit in enumerate(everyone)
        ]
    rows = [(blow.label, float(full_hp[blow.attacker]), average(blow)) for blow in blows]
    headings = ["Unit", "Unit HP", "Average damage"]
    detail = Detail("first_blow", "At the first blow", headings, rows, AVERAGE, note=note)
    return replace(fight_in_turns(rules, a, b, sampling, assumptions), details=[detail])


def _at_the_battles_scale(fighting: Sequence[Unit]) -> list[RosterCells]:
    return [{**cells, "scale": scales.battle_scale(fighting) or None} for cells in head_counts(fighting)]


METHODS = [
    Method("d20", fight, ("break_point", "volleys", "modifiers", *PLAN_OPTIONS), True, _at_the_battles_scale)
]
