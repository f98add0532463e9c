"""The figures in use: what a row gives, or else what its monster has in the bestiary."""

from xlrules.engine import BLANK, Number, NumberColumn, TextColumn, when
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.notation import ABILITIES
from xlrules.games.battlesystem.rules.units import fields
from xlrules.games.battlesystem.rules.units.fields import other_attacks, table

# Both scales meet at an unarmoured 10, and the blog takes a THAC0 of 20 for no bonus.
own_ac = table.step(
    "own_ac",
    fields.ac.otherwise(when(fields.descending_ac.given, 20 - fields.descending_ac, BLANK)),
    always=True,
)
own_bonus = table.step(
    "own_attack_bonus",
    fields.first_attack.bonus.otherwise(when(fields.thac0.given, 20 - fields.thac0, BLANK)),
    always=True,
)

# A unit with its own defence and attack is the DM's own, even if a monster has its name.
_own_unit = table.flag_step(
    "own_unit",
    ~fields.monster.typed.given
    & own_ac.given
    & fields.hp.given
    & own_bonus.given
    & fields.first_attack.dice.given,
    always=True,
)
monster_row = table.step("monster_in_use_row", when(_own_unit, 0, fields.named_row), always=True)
is_monster = monster_row > 0


def _filled(typed: NumberColumn, fallback: Number) -> NumberColumn:
    return table.step(f"{typed.name}_in_use", typed.otherwise(fallback), typed.kind)


ac = _filled(fields.ac, own_ac.otherwise(bestiary.ac.at(monster_row)))
hp = _filled(fields.hp, bestiary.hp.at(monster_row))
hit_dice = _filled(fields.hit_dice, when(is_monster, bestiary.hit_dice.at(monster_row), BLANK))
cr = _filled(fields.cr, when(is_monster, bestiary.cr.at(monster_row), BLANK))
speed = _filled(fields.speed, when(is_monster, bestiary.speed.at(monster_row), BLANK))
fly = _filled(fields.fly, bestiary.fly.at(monster_row))
saves = {
    ability: _filled(fields.saves[ability], bestiary.saves[ability].at(monster_row)) for ability in ABILITIES
}


def _filled_text(typed: TextColumn) -> TextColumn:
    monsters = bestiary.table.columns[typed.name]
    assert isinstance(monsters, TextColumn)
    return table.text_step(f"{typed.name}_in_use", typed.otherwise(monsters.at(monster_row)))


resistances, immunities, vulnerabilities = map(_filled_text, fields.defences)
creature_size, traits, area, spells, legendary, other_attacks_in_use = map(
    _filled_text,
    (fields.creature_size, fields.traits, fields.area, fields.spells, fields.legendary, other_attacks),
)
