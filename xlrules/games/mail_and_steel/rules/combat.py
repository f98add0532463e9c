"""Attack, defence and damage, which the match-up page, the tracker and the odds all share.

Source: BrokenShade's summary of Mail and Steel, the mass combat rules of Exalted.
"""

from dataclasses import dataclass

from xlrules.engine import Amount, Condition, Number, NumberColumn, Table, largest, when
from xlrules.engine.kinds import SIGNED, WHOLE
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules import lists, units
from xlrules.games.mail_and_steel.rules.standing import Standing

# This stands for a botch, in place of a number of successes.
BOTCH = -1
AIMS = {"the unit": "unit", "a leader, hero or relay": "leader; hero; relay", "a sorcerer": "sorcerer"}
DEFENCES = {"the better": "best; better", "parry": "", "dodge": "", "no defence": "none; no defense"}
# Places in those two lists, from 1.
AT_UNIT, AT_HERO, AT_SORCERER = 1, 2, 3
_BETTER, _PARRY, _NO_DEFENCE = 1, 2, 4


def magnitude_edge(own: Number, enemy: Amount) -> Number:
    return (own - enemy).within(0 - rules.magnitude_cap, rules.magnitude_cap)


def successes(rolled: Number, added: Number) -> Number:
    return when((rolled < 0) & rules.botch_loses_bonus, 0, largest(0, largest(0, rolled) + added))


def successes_a_die() -> Number:
    return (11 - rules.target_number + when(rules.tens_double)) / 10


@dataclass(frozen=True)
class Situation:
    """`aim` and `defence` are numbered from 1, as in `AIMS` and `DEFENCES`. `own_soak` may be blank."""

    ranged: Condition
    cover: Number
    aim: Number
    defence: Number
    own_soak: Number


class AttackPools:
    """The dice and bonuses of one unit's attack on another, and of its defence, as steps of `table`."""

    def __init__(self, table: Table, attacker: Standing, target: Standing, situation: Situation) -> None:
        mine, theirs, ranged = attacker.unit, target.unit, situation.ranged

        def by_kind(shooting: Number, melee: Number) -> Number:
            return when(ranged, shooting, melee)

        self.possible = table.flag_step(
            "possible", by_kind(attacker.figure(units.can_shoot), attacker.figure(units.can_fight)) > 0
        )
        in_melee = when(
            lists.is_close.at(attacker.order),
            lists.close_attackers_times.at(target.order),
            lists.attackers_times.at(target.order),
        )
        self.magnitude = table.step(
            "magnitude_counts_as",
            attacker.magnitude * by_kind(lists.shooters_times.at(target.order), in_melee),
            WHOLE,
        )
        edge = table.step("magnitude_edge", magnitude_edge(self.magnitude, target.magnitude), SIGNED)
        times = when(situation.aim.equals(AT_SORCERER), rules.sorcerer_multiplier, 1)
        hidden = when(
            situation.aim > AT_UNIT, units.hiding_penalty(units.drill.at(theirs), target.magnitude, times)
        )
        self.has_pool = table.flag_step("has_pool", units.has_pool.at(mine))
        pool = by_kind(units.ranged_pool.at(mine), units.melee_pool.at(mine))
        self.dice = table.step("attack_dice", largest(0, pool - attacker.penalty - hidden), WHOLE)
        added = by_kind(
            attacker.figure(units.ranged_bonus), attacker.figure(units.melee_bonus) + attacker.melee_gain
        )
        self.added = table.step("attack_successes_added", added + edge, SIGNED)
        shields = by_kind(lists.missile_shields.at(target.order), lists.melee_shields.at(target.order))
        self.difficulty = table.step(
            "added_difficulty",
            (units.shield.at(theirs) + situation.cover) * shields
            + when(ranged, lists.missile_difficulty.at(target.order)),
            SIGNED,
        )
        self._defend(table, target, situation, edge)

        dealt = by_kind(
            units.leader_ranged_damage.at(mine) + attacker.figure(units.ranged_damage_bonus),
            units.leader_damage.at(mine) + attacker.figure(units.damage_bonus),
        )
        self.damage = table.step("base_damage", dealt, WHOLE)
        armour = situation.own_soak.otherwise(units.leader_soak.at(theirs))
        self.soak = table.step(
            "soak", armour + when(situation.aim <= AT_UNIT, units.soak_bonus.at(theirs)), WHOLE
        )
        massed = when(rules.order_raises_damage, self.magnitude, attacker.magnitude)
        least_dice = when(attacker.figure(units.solo) > 0, largest(1, units.essence.at(mine)), massed)
        self.least_dice = table.step("least_damage_dice", least_dice, WHOLE)

    def _defend(self, table: Table, target: Standing, situation: Situation, edge: NumberColumn) -> None:
        unit, wanted = target.unit, situation.defence
        penalty = table.step("targets_wound_penalty", target.penalty)
        self.can_parry = table.flag_step("can_parry", target.figure(units.can_fight) > 0)
        self.parry_dice = table.step("parry_dice", largest(0, units.parry_pool.at(unit) - penalty), WHOLE)
        self.parry_added = table.step(
            "parry_added", target.figure(units.parry_bonus) + target.melee_gain - edge, SIGNED
        )
        self.dodge_dice = table.step("dodge_dice", largest(0, units.dodge_pool.at(unit) - penalty), WHOLE)
        self.dodge_added = table.step("dodge_added", 0 - edge, SIGNED)
        from_more_dice = (self.parry_dice - self.dodge_dice) * successes_a_die()
        parry_is_better = from_more_dice >= self.dodge_added - self.parry_added
        self.parries = table.flag_step(
            "parries", self.can_parry & (wanted.equals(_PARRY) | (wanted.equals(_BETTER) & parry_is_better))
        )
        self.defends = table.flag_step("defends", wanted < _NO_DEFENCE)
        dice = when(self.parries, self.parry_dice, self.dodge_dice)
        added = when(self.parries, self.parry_added, self.dodge_added)
        self.defence_dice = table.step("defence_dice", when(self.defends, dice), WHOLE)
        self.defence_added = table.step("defence_added", when(self.defends, added), SIGNED)

    def excess(self, attack_roll: Number, defence_roll: Number) -> Number:
        defence = when(self.defends, successes(defence_roll, self.defence_added))
        return successes(attack_roll, self.added) - self.difficulty - defence

    def damage_dice(self, excess: Number) -> Number:
        """The dice of damage to roll, which are 0 for a miss."""
        return when(
            hits(excess), largest(self.least_dice, rules.excess_dice * excess + self.damage - self.soak)
        )


def hits(excess: Number) -> Condition:
    return excess >= rules.least_excess


def area_damage_dice(damage: Number, soak: Number) -> Number:
    return largest(0, damage - soak)


def levels_dealt(damage_dice: Number, rolled: Number) -> Number:
    """The health levels that a damage roll takes. A botch is just no damage."""
    return when(damage_dice > 0, largest(0, rolled))
