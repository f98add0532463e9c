"""A match-up: two units, one round, and each rule that a round may need."""

from xlrules.engine import BLANK, Number, join, when, words
from xlrules.engine.kinds import SHARE, SIGNED, WHOLE, signed, whole
from xlrules.games.d20.pages.attacks import ATTACKS, TOO_MANY_KILLS, TypedAttack
from xlrules.games.d20.rules import combat, scales, units
from xlrules.games.d20.rules import house_rules as rules
from xlrules.games.d20.rules.standing import Aftermath, Standing, standing_after
from xlrules.model.pairs import NOBODY_LEFT, Pair, of_the_enemy, pick_option

pair = Pair("match_up", units.listing, "unit", "A unit from Units.")
sides = pair.table
taken = sides.number("damage_taken", WHOLE, "So far in this battle.")
dealt = sides.number("damage_dealt", WHOLE, "So far in this battle. It raises morale.")
action = pick_option(sides, "attack", ATTACKS, "Blank means melee. A charge is in a straight line.")
attack = TypedAttack(sides, pair.unit, action)
initiative_roll = sides.number(
    "initiative_roll", whole(1, 20), "The d20 alone.", BLANK, label="Initiative d20"
)
engaged = sides.flag("engaged_this_round", "Yes if it made contact in this round. It then cannot withdraw.")
withdrawal_d20 = sides.number(
    "withdrawal_roll", whole(1, 20), "The d20 alone.", BLANK, label="Withdrawal d20"
)
spell = sides.number(
    "spell_damage", WHOLE, "The spell's damage, as rolled.", BLANK, label="Spell damage rolled"
)
under_attack = sides.flag("under_attack", "Yes if the enemy unit is attacking the caster's.")
others = sides.number(
    "other_bonuses", WHOLE, "The damage bonuses of any other units around it.", label="Other units' bonuses"
)
check = sides.number(
    "concentration", signed(-20, 200), "The caster's d20 plus skill.", BLANK, label="Concentration total"
)
kills = sides.number(
    "hero_kills",
    WHOLE,
    "How many of this unit a lone hero has killed in all.",
    BLANK,
    label="Killed by the hero",
)
_own_scale = sides.step("own_scale", units.own_scale.at(pair.unit))
_full = scales.in_battle(
    sides, "", pair.unit, _own_scale.max(), sides.step("full_troops", units.troops.at(pair.unit))
)


def _standing(side: Number) -> Standing:
    """One side's unit before the round, for a step of any table."""
    return standing_after(_full.at(side), taken.at(side), dealt.at(side))


_typed = standing_after(_full, taken, dealt)
sides.check(units.campaign.none_left.at(pair.unit), NOBODY_LEFT, pair.pick.typed)
sides.check(scales.differs(_own_scale, _own_scale.max()), scales.TWO_SCALES, pair.pick.typed)
sides.check(_typed.destroyed, "That much damage has destroyed the unit.", taken)
sides.check(kills.otherwise(0) > _typed.troops, TOO_MANY_KILLS, kills)
sides.check(spell.given & attack.d20.given, "A caster's unit does not attack: clear its spell or its roll.")

now = pair.worked_out("now")
unit = now.step("unit", pair.unit.at(now.row))
scale = now.step("scale", _full.scale.at(now.row), WHOLE)
_now = _standing(now.row)
hp = now.step("hp_left", _now.hp, WHOLE)
troops = now.step("troops_left", _now.troops, WHOLE)
bonus = now.step("damage_bonus", _now.damage_bonus, SIGNED)
morale = now.step("morale", _now.morale, SIGNED)
_enemy = now.step("enemy", of_the_enemy(pair.unit, now))
enemy_ac = now.step("enemy_ac", units.ac.at(_enemy))
_attack_bonus = units.attack_bonus.at(unit)
_charges = action.row.at(now.row).equals(action.row_of("charge"))
move = now.step("move", combat.move(unit, _charges), label="Move (cm)")
full_damage = now.step(
    "chance_of_full_damage",
    combat.chance_to_roll(combat.roll_for_full_damage(_attack_bonus, enemy_ac)),
    SHARE,
    label="Chance to reach the AC",
)
_extra = words(attack.ability.at(now.row), join("+", units.extra_damage.at(unit)))
dice_text = now.text_step("dice", join(units.damage.at(unit), _extra), label="Its damage")


_started = pair.worked_out("initiative")
_started.only_if = pair.sound & (initiative_roll.at(1) > 0) & (initiative_roll.at(2) > 0)
initiative = _started.step("initiative", _standing(_started.row).initiative(initiative_roll.at(_started.row)))
_ahead = initiative - of_the_enemy(initiative, _started)
order = _started.text_step(
    "strikes", words(_ahead.equals(0), "at the same time", words(_ahead > 0, "first", "second"))
)

_struck = pair.worked_out("struck")
_struck.only_if = pair.sound & attack.rolled.at(_struck.row)
_side, _striker = _struck.row, _standing(_struck.row)
_rolls = enemy_ac.at(_side), attack.d20.at(_side), attack.dice.at(_side), _side
_if_first = _struck.step("damage_if_first", attack.damage(bonus.at(_side), *_rolls))
# The side that strikes second does so with what the first blow left it.
_is_second = initiative.at(_side) < of_the_enemy(initiative, _struck)
_then = _striker.after_taking(
    _struck.step("hp_lost_first", when(_is_second, _striker.harm_from(of_the_enemy(_if_first, _struck))))
)
_bonus_then = _struck.step("bonus_when_it_strikes", _then.damage_bonus)
damage = _struck.step(
    "damage",
    when(_then.destroyed, 0, attack.damage(_bonus_then, *_rolls)),
    WHOLE,
    label="Damage that it deals",
)

_after = pair.worked_out("after")
_after.only_if = _struck.ready.at(1) | _struck.ready.at(2)
_before = _standing(_after.row)
_lost = _after.step("hp_lost", _before.harm_from(of_the_enemy(damage, _after)))
_at_the_end = _before.after_taking(_lost).after_dealing(of_the_enemy(_lost, _after))
hp_after = _after.step("hp_left", _at_the_end.hp, WHOLE, label="HP after the round")
troops_after = _after.step("troops_left", _at_the_end.troops, WHOLE, label="Troops after")
morale_after = _after.step("morale", _at_the_end.morale, SIGNED, label="Morale after")

needed = now.step(
    "withdrawal_roll",
    combat.withdrawal_roll(_attack_bonus, enemy_ac, of_the_enemy(bonus, now)),
    WHOLE,
    label="Needs, on the d20",
)
escape = now.step("chance_to_withdraw", when(engaged.at(now.row), 0, combat.chance_to_roll(needed)), SHARE)
withdraws = now.text_step(
    "withdrawal",
    words(
        engaged.at(now.row),
        "not this round",
        words(
            withdrawal_d20.at(now.row) > 0,
            words(withdrawal_d20.at(now.row) >= needed, "gets away", "is held"),
        ),
    ),
    label="Result",
)

dc = now.step(
    "concentration_dc",
    when(
        under_attack.at(now.row),
        combat.concentration_dc(of_the_enemy(bonus, now) + others.at(now.row)),
        BLANK,
    ),
    WHOLE,
)
_checked = dc.given & check.blank_or_at(now.row).given
hurt = now.step("caster_takes", when(_checked, combat.caster_damage(dc, check.at(now.row)), BLANK), WHOLE)
_disrupted = dc.given & combat.loses_spell(dc.otherwise(0), check.at(now.row))
_cast = combat.spell_damage(spell.at(now.row), of_the_enemy(scale, now))
spell_damage = now.step(
    "spell_damage",
    when(spell.blank_or_at(now.row).given & (_checked | ~dc.given), when(_disrupted, 0, _cast), BLANK),
    WHOLE,
    label="Damage to the enemy",
)

_hero = pair.worked_out("hero")
_hero.only_if = pair.sound & (kills.at(_hero.row) > 0)
_after_hero = Aftermath(_hero, _standing(_hero.row), 0, kills.at(_hero.row))
survivors, hero_hp = _after_hero.troops_left, _after_hero.hp_left
hero_bonus = _hero.step("damage_bonus", combat.damage_bonus(_after_hero.after.full, survivors), SIGNED)
hero_rounds = now.step("hero_rounds", rules.hero_rounds, WHOLE, label="Ordinary rounds to fight")
