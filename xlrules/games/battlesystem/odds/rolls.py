"""The fight's state and step from `rules/fight.py`, set up to be evaluated over arrays of rolls and states."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from xlrules.engine import Array, Column, Number, Table, Values
from xlrules.engine.dependencies import columns_behind
from xlrules.engine.dice import parse_dice
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules import fight, units
from xlrules.games.battlesystem.rules.matches import match
from xlrules.games.battlesystem.rules.routines import SUFFIXES
from xlrules.games.battlesystem.rules.scale import figures_for, scale
from xlrules.games.battlesystem.rules.strikes import AttackNumbers
from xlrules.model.unit import Unit

_table = Table("rolls")
roll, attackers, damage_rolled = map(_table.given, ("roll", "attackers", "damage_rolled"))
hurt = _table.given("hurt", default=0)


class _Role:
    """The attacker's or the target's profile, worked out for its head count in this fight."""

    def __init__(self, name: str) -> None:
        self._givens = {
            column: _table.given(f"{name}_{column.name}")
            for column in (units.count, units.ac, units.hp, units.hit_dice, units.ratio_override)
        }
        count, ac, hp, hit_dice, override = self._givens.values()
        its = scale(_table, f"{name}_", count, hit_dice, override.otherwise(0))
        self.profile = fight.Profile(count, ac, hp, hit_dice, its.ratio, its.modifier, its.figures)

    def played_by(self, unit: Unit) -> Mapping[Number, float]:
        numbers: dict[Number, float] = {given: unit[column] for column, given in self._givens.items()}
        return numbers | {self.profile.count: unit.count}


_attacker, _target = _Role("attacker"), _Role("target")
_routine = [
    AttackNumbers(*(_table.given(name + suffix) for name in ("attacks", "bonus", "mean", "static")))
    for suffix in SUFFIXES
]
attack = fight.UnitAttack(_table, _attacker.profile, attackers, _routine, _target.profile, roll)
_FIGURES = figures_for(attackers, _attacker.profile.ratio)


@dataclass(frozen=True, eq=False)
class Step:
    """One method's step: the harm that a blow deals, and its target before and after."""

    dealt: Number
    before: fight.Standing
    aftermath: fight.Aftermath
    # The attackers who were not needed to destroy the target.
    spare_attackers: Number


def _step(method: str, dealt: Number) -> Step:
    before = fight.Standing(_target.profile, method == "crt", hurt)
    aftermath = fight.Aftermath(Table(f"step_by_{method}"), before, dealt)
    return Step(dealt, before, aftermath, (attackers * aftermath.overkill_share).rounded_down())


THREE_D6, TWO_D6 = (parse_dice(dice).distribution() for dice in ("3d6", "2d6"))
BY_3D6 = _step("3d6", attack.hit_points)
BY_CRT = _step("crt", fight.wounds_dealt(_table, _target.profile, attack.hit_dice))
STEPS = {"3d6": BY_3D6, "crt": BY_CRT}
# A blow on the CRT, against a unit whose hit points are known: its wounds before, and the hit points that it loses.
hit_points_lost, wounded_figures, wounds_after = map(
    _table.given, ("hit_points_lost", "wounded_figures", "wounds_after")
)
WOUNDS_BEFORE = fight.wounds_in(_target.profile, hit_points_lost, wounded_figures)
_after = replace(BY_CRT.before, hurt=wounds_after)
HIT_POINTS_TAKEN = fight.hit_points_of_figures(BY_CRT.before, _after, hit_points_lost)
LEAVES_A_WOUND = _after.has_wounded_figure
BY_5E = _step("5e", fight.one_hit(BY_3D6.before, damage_rolled))


@cache
def fixed_steps(step: Step) -> list[Column]:
    """Gives the steps behind a blow that depend on neither the number of attackers nor the target's hurt."""
    behind = columns_behind([step.spare_attackers])
    steps = (column for column in _table.columns.values() if column in behind and column.rule is not None)
    return [column for column in steps if not columns_behind([column]) & {attackers, hurt}]


def as_target(unit: Unit) -> Values:
    """Gives the values of a step's `before` and `aftermath`, for an unhurt unit."""
    return unit.values.plus(_target.played_by(unit))


def in_figures(unit: Unit) -> Values:
    """Gives just the numbers that turn a target's hit points into figures, which are quick to evaluate over."""
    whole, its = as_target(unit), _target.profile
    return Values({one: whole.of(one).item() for one in (its.count, its.hp, its.ratio, its.figures)})


def ratio_of(unit: Unit) -> int:
    """Gives the creatures to a figure, at the unit's head count in this fight."""
    return int(as_target(unit).of(_target.profile.ratio).item())


def figures_of(creatures: Array, ratio: int) -> Array:
    return Values({attackers: creatures, _attacker.profile.ratio: ratio}).of(_FIGURES).astype(int)


def require_hit_dice(unit: Unit, is_target: bool = True) -> None:
    """The CRT needs a target's hit dice. Of an attacker, it needs only the ratio that they give."""
    if unit[units.hit_dice] > 0:
        return
    if as_target(unit).of(_target.profile.lacks_hit_dice if is_target else _target.profile.lacks_ratio):
        raise XlrulesError(
            f"{quoted(unit.name)} has no Hit dice, which the CRT needs. Type them, or use 3d6 or 5e."
        )


def taken_by_one_hit(target: Unit, damage: Array) -> Array:
    """Gives the hit points that each amount of damage takes from an unhurt unit, in plain 5E."""
    numbers = {_target.profile.count: target.count, _target.profile.hp: target[units.hp], hurt: 0}
    return Values({**numbers, damage_rolled: damage}).of(BY_5E.dealt).astype(int)


def match_up(attacker: Unit, target: Unit) -> Values:
    """Gives the values of a whole step for two unhurt units, once `roll` is added."""
    matched = match(attacker, target)
    armed = matched.attacker
    routine: dict[Number, float] = {}
    for given, one, mean, static in zip(_routine, units.attacks, matched.means, matched.statics, strict=True):
        routine |= {
            given.count: armed[one.count],
            given.bonus: armed[one.bonus],
            given.mean: mean,
            given.static: static,
        }
    return attacker.values.plus(
        {attackers: attacker.count, **_attacker.played_by(attacker), **_target.played_by(target), **routine}
    )
