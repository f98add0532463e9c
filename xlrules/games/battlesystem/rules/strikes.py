"""The damage of one unit's attack on another, by each of the blog's two methods.

Sources: The Sage DM, "'BattleSystem 5E' revisited" for the 3d6 method, and "Using Battlesystem V1 in D&D 5E" for the
CRT. The roll of a d20 follows the SRD 5.1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrules.engine import Amount, Number, NumberColumn, Table, least, total, when
from xlrules.engine.kinds import AVERAGE, SHARE, WHOLE
from xlrules.games.battlesystem.rules import crt
from xlrules.games.battlesystem.rules import house_rules as rules
from xlrules.games.battlesystem.rules.routines import SUFFIXES, AttackOn


@dataclass(frozen=True)
class AttackNumbers:
    """The numbers that the methods need for one kind of attack in a routine."""

    count: Number
    bonus: Number
    mean: Number
    static: Number


def attacks_at(attacks: Sequence[AttackOn], row: Amount) -> list[AttackNumbers]:
    return [
        AttackNumbers(one.count.at(row), one.bonus.at(row), one.mean.at(row), one.static.at(row))
        for one in attacks
    ]


def chance_on_a_d20(target_number: Number) -> Number:
    """Gives the chance to hit in plain 5E, where a 1 always misses and a 20 always hits."""
    return (21 - target_number).within(1, 19) / 20


def lowest_hit(target_number: Number) -> Number:
    """Gives the lowest d20 that hits."""
    return (21 - 20 * chance_on_a_d20(target_number)).rounded()


def advantage_as_a_bonus(target_number: Number) -> Number:
    """Gives the bonus that helps a d20 as much as advantage does. This is our ruling."""
    chance = chance_on_a_d20(target_number)
    return (20 * chance * (1 - chance)).rounded()


def hit_share(target_number: Number, roll: Amount) -> Number:
    return (rules.even_share + rules.share_per_point * (roll - target_number)).within(0, 1)


def three_d6_damage(
    table: Table, attackers: Number, attacks: Sequence[AttackNumbers], ac: Number, roll: Number
) -> tuple[list[NumberColumn], NumberColumn]:
    """Gives each attack's hit share, and the damage of them all."""
    shares = [
        table.step(f"hit_share{suffix}", hit_share(ac - attack.bonus, roll), SHARE)
        for suffix, attack in zip(SUFFIXES, attacks, strict=True)
    ]
    each = total(
        *(attack.count * attack.static * share for attack, share in zip(attacks, shares, strict=True))
    )
    return shares, table.step("damage", (attackers * each).rounded_down(), WHOLE)


def three_d6_kills(damage: Number, hp: Number, defenders: Number) -> Number:
    return least(defenders, damage.over(hp).rounded_down())


def crt_row(ac: Number, attack_bonus: Number, ratio_modifier: Number, roll: Number) -> Number:
    return ac - attack_bonus + ratio_modifier + roll


def crt_damage(
    table: Table,
    figures: Number,
    ratio_modifier: Number,
    attacks: Sequence[AttackNumbers],
    ac: Number,
    roll: Number,
) -> tuple[list[NumberColumn], NumberColumn]:
    """Gives each attack's row, and the hit dice of damage of them all."""
    rows, dealt = [], []
    for suffix, attack in zip(SUFFIXES, attacks, strict=True):
        rows.append(table.step(f"row{suffix}", crt_row(ac, attack.bonus, ratio_modifier, roll), WHOLE))
        dealt.append(attack.count * crt.hit_dice_a_figure(table, f"cell{suffix}", rows[-1], attack.mean))
    return rows, table.step("hit_dice", figures * total(*dealt), AVERAGE)


def crt_kills(figures_lost: Number, figures: Number, ratio: Number, count: Number) -> Number:
    """The last figure takes all the creatures that are left, whatever the ratio."""
    return when(figures_lost >= figures, count, figures_lost * ratio)
