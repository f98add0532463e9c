"""A battle has one scale, so a unit whose Scale is blank may fight with other figures than the roster's.

Source: Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlrules.engine import BLANK, Amount, Condition, Number, NumberColumn, Table, when
from xlrules.engine.kinds import SIGNED, WHOLE
from xlrules.errors import XlrulesError, quoted
from xlrules.games.d20.rules import units
from xlrules.model.unit import Unit

TWO_SCALES = "A battle has one scale, and these units have two. Change or clear a Scale on Units."


@dataclass(frozen=True)
class FullStrength:
    """A row of the roster at full strength, at the scale that it fights at."""

    unit: Number
    troops: Number
    scale: Number
    hp: Number
    damage_bonus: Number


def as_listed(unit: Number) -> FullStrength:
    return FullStrength(
        unit, units.troops.at(unit), units.scale.at(unit), units.unit_hp.at(unit), units.damage_bonus.at(unit)
    )


@dataclass(frozen=True)
class FullStrengthSteps(FullStrength):
    unit: NumberColumn
    troops: NumberColumn
    scale: NumberColumn
    hp: NumberColumn
    damage_bonus: NumberColumn

    def at(self, row: Amount) -> FullStrength:
        """The same figures on another row, for a step of another table."""
        return FullStrength(
            self.unit.at(row),
            self.troops.at(row),
            self.scale.at(row),
            self.hp.at(row),
            self.damage_bonus.at(row),
        )


def in_battle(
    table: Table, prefix: str, unit: NumberColumn, battle_scale: Number, troops: NumberColumn
) -> FullStrengthSteps:
    """A unit's figures at the battle's scale, as steps of `table`. A `battle_scale` of 0 means that none is set."""

    def overridden(result: NumberColumn, rule: Number) -> Number:
        typed = units.table.columns[f"{result.name}_override"]
        assert isinstance(typed, NumberColumn)
        return when(unit > 0, typed.blank_or_at(unit), BLANK).otherwise(rule)

    own = units.own_scale.at(unit)
    asked = when(own > 0, own, battle_scale)
    scale = table.step(f"{prefix}scale", units.block_size(units.monster.at(unit), asked), WHOLE)
    blocks = table.step(f"{prefix}blocks", units.blocks_in(troops, scale), WHOLE)
    hp = units.hit_points(units.hp.at(unit), units.hit_die.at(unit), blocks)
    return FullStrengthSteps(
        unit,
        troops,
        scale,
        table.step(f"{prefix}full_hp", when(troops > 0, overridden(units.unit_hp, hp)), WHOLE),
        table.step(f"{prefix}full_bonus", overridden(units.damage_bonus, units.bonus_for(blocks)), SIGNED),
    )


def differs(own_scale: Number, battle_scale: Number) -> Condition:
    return (own_scale > 0) & ~own_scale.equals(battle_scale)


def battle_scale(fighting: Sequence[Unit]) -> int:
    """The scale that these units set for their battle, or 0 if none of them has one."""
    by_scale = {int(unit[units.own_scale]): unit.name for unit in fighting if unit[units.own_scale]}
    if len(by_scale) > 1:
        each = " and ".join(f"{quoted(name)} has {scale}" for scale, name in by_scale.items())
        raise XlrulesError(f"A battle has one scale, but {each}. Change or clear a Scale on the roster.")
    return next(iter(by_scale), 0)


def at_one_scale(fighting: Sequence[Unit]) -> list[Unit]:
    scale = {units.typed_scale: battle_scale(fighting)}
    return [replace(unit, values=unit.values.plus(scale)) for unit in fighting]
