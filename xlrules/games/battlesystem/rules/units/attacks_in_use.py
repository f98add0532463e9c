"""A unit's attacks, from what its row gives and what its monster has."""

from dataclasses import replace

from xlrules.engine import Number, Text, total, when, words
from xlrules.engine import operations as op
from xlrules.engine.dice_terms import with_bonus
from xlrules.engine.notation import before
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.routines import AttackColumns, AttackRules, routine
from xlrules.games.battlesystem.rules.units import fields
from xlrules.games.battlesystem.rules.units.fields import table, weapon_name
from xlrules.games.battlesystem.rules.units.from_monster import is_monster, monster_row, own_bonus

_monsters_first, *_monsters_further = bestiary.attacks
_monster_attacks = table.step(
    "monster_attacks", total(*(attack.count.at(monster_row) for attack in bestiary.attacks))
)
# Typed damage, or another number of attacks, makes the routine the DM's own: the monster's further attacks go.
_monsters_routine = table.flag_step(
    "monsters_routine",
    is_monster
    & ~fields.first_attack.dice.given
    & fields.first_attack.count.otherwise(_monster_attacks).equals(_monster_attacks),
)


def _name(typed: AttackColumns, monsters: AttackColumns, row: Number) -> Text:
    """Other dice are another weapon, so they do not take the monster's name for it."""
    return typed.name.otherwise(words(~typed.dice.given, monsters.name.at(row)))


def _has_flat_part(dice: Text) -> Number:
    return when(~Text(op.WITHOUT_DIGITS, before(dice, " ")).swapped("+d", "").equals("d"))


first_name = table.text_step("attack_named", fields.first_attack.name.otherwise(weapon_name))


def _first_attack() -> AttackRules:
    """A DM's only attack is made as often as the monster makes all of its own."""
    typed, monsters = fields.first_attack, _monsters_first
    second_is_typed = fields.further_attacks[0].dice.given
    usual_count = when((_monster_attacks > 0) & ~second_is_typed, _monster_attacks, 1)
    return AttackRules(
        name=_name(replace(typed, name=first_name), monsters, monster_row),
        count=when(_monsters_routine, monsters.count.at(monster_row), typed.count.otherwise(usual_count)),
        bonus=own_bonus.otherwise(monsters.bonus.at(monster_row)),
        dice=with_bonus(typed.dice, _has_flat_part(typed.dice), fields.damage_bonus).otherwise(
            monsters.dice.at(monster_row)
        ),
    )


def _further_attack(typed: AttackColumns, monsters: AttackColumns) -> AttackRules:
    """Dice typed alone are one attack, with the first attack's bonus."""
    row = when(_monsters_routine, monster_row)
    monsters_bonus = when(typed.dice.given, _monsters_first.bonus.at(monster_row), monsters.bonus.at(row))
    return AttackRules(
        name=_name(typed, monsters, row),
        count=typed.count.otherwise(when(typed.dice.given, 1, monsters.count.at(row))),
        bonus=typed.bonus.otherwise(own_bonus.otherwise(monsters_bonus)),
        dice=typed.dice.otherwise(monsters.dice.at(row)),
    )


attacks = routine(table, [_first_attack(), *map(_further_attack, fields.further_attacks, _monsters_further)])
