"""The rules of play, each as a function of the figures that it needs. `unit` is a row of the roster.

Source: Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from xlrules.engine import Amount, Condition, Number, largest, least, when
from xlrules.games.d20.rules import house_rules as rules
from xlrules.games.d20.rules import units
from xlrules.games.d20.rules.scales import FullStrength


def troops_per_hp(full: FullStrength) -> Number:
    return full.troops.over(full.hp)


def troops_left(per_hp: Number, hp_left: Number) -> Number:
    return (per_hp * hp_left).rounded_up()


def damage_bonus(full: FullStrength, troops: Number) -> Number:
    """The bonus of the troops left. It counts down from that at full strength, so an override still holds."""
    at_first, now = (units.blocks_in(heads, full.scale) for heads in (full.troops, troops))
    return largest(0, full.damage_bonus - units.bonus_for(at_first - now))


def morale(dealt: Number, taken: Number) -> Number:
    gained, lost = ((damage / rules.damage_per_morale).rounded_down() for damage in (dealt, taken))
    return (gained - lost).within(0 - rules.morale_cap, rules.morale_cap)


def initiative(unit: Number, unit_morale: Number, roll: Amount) -> Number:
    return units.initiative.at(unit) + unit_morale + roll


def position_bonus(charge: Condition, flank: Condition, rear: Condition) -> Number:
    return when(charge, rules.charge) + when(rear, rules.rear, when(flank, rules.flank))


def increments(distance: Number, range_increment: Number) -> Number:
    return distance.over(range_increment).rounded_down()


def damage(rolled: Number, attack: Number, ac: Number, ranged: Condition, whole_increments: Number) -> Number:
    """`rolled` is the dice with every bonus, and `attack` the d20 with its bonus."""
    melee = largest(0, rolled - rules.shortfall * largest(0, ac - attack))
    shot = (melee * rules.ranged_share).rounded_down() - rules.range_penalty * whole_increments
    return when(ranged, largest(0, shot), melee.rounded_down())


def move(unit: Number, charge: Condition) -> Number:
    return units.move_cm.at(unit) * when(charge, rules.charge_move, 1)


def roll_for_full_damage(attack_bonus: Number, enemy_ac: Amount) -> Number:
    return enemy_ac - attack_bonus


def withdrawal_roll(attack_bonus: Number, enemy_ac: Number, enemy_damage_bonus: Number) -> Number:
    """The least d20 that gets a unit away."""
    return enemy_ac + enemy_damage_bonus - attack_bonus


def chance_to_roll(needed: Number) -> Number:
    return ((21 - needed) / 20).within(0, 1)


def spell_damage(rolled: Number, target_scale: Number) -> Number:
    divisor = when(target_scale.equals(rules.small_scale), rules.small_spells, rules.large_spells)
    return (rolled / divisor).rounded_down()


def concentration_dc(damage_bonuses: Number) -> Number:
    return rules.concentration_dc + damage_bonuses


def loses_spell(dc: Number, check: Number) -> Condition:
    return check < dc


def caster_damage(dc: Number, check: Number) -> Number:
    return rules.failure_damage * largest(0, dc - check)


def hero_toll(full: FullStrength, kills: Number) -> Number:
    """The unit hp that a lone hero's kills cost in all. Only whole blocks of them count."""
    dice = rules.later_block * units.blocks_in(kills, full.scale)
    return (units.hit_die.at(full.unit) * dice).rounded_down()


def hp_after_hero(hp_left: Number, toll: Number, survivors: Number) -> Number:
    """Survivors keep at least 1 hp."""
    return when(survivors > 0, largest(least(1, hp_left), hp_left - toll))
