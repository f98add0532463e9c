"""A fight's state and its step, which the Tracker, the hit tables and the odds all share.

A unit's state is a `Standing`. A blow deals it harm, and the `Aftermath` holds its next state. Harm is counted in hit
points, or under the CRT in wounds, and a unit's `hurt` is all the harm that it has taken. The break point is the same
in every game, and is in `model/break_point.py`.

Sources: The Sage DM, "Using Battlesystem V1 in D&D 5E" for figures and wounds, and "'BattleSystem 5E' revisited" for
pooled hit points. Single hits follow the SRD 5.1. The posts do not say what becomes of overkill, or
how hit points and figures convert, so those rulings are ours.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlrules.engine import Amount, Condition, Number, NumberColumn, Table, least, when
from xlrules.games.battlesystem.rules import house_rules as rules
from xlrules.games.battlesystem.rules import strikes
from xlrules.games.battlesystem.rules.scale import figures_for, is_under_half_a_figure

WOUNDS_TO_KILL = 2


@dataclass(frozen=True)
class Profile:
    """What a unit starts a fight with. It keeps its ratio and ratio modifier however it shrinks."""

    count: Number
    ac: Number
    hp: Number
    hit_dice: Number
    ratio: Number
    modifier: Number
    figures: Number

    @property
    def lacks_ratio(self) -> Condition:
        """Whether it has no ratio, without which it cannot attack on the CRT."""
        return self.ratio.otherwise(0) <= 0

    @property
    def lacks_hit_dice(self) -> Condition:
        """Whether it lacks the hit dice that the CRT needs of a target."""
        return self.lacks_ratio | (~rules.hit_dice_from_hp & (self.hit_dice.otherwise(0) <= 0))

    @property
    def hit_dice_a_figure(self) -> Number:
        return self.ratio * when(rules.hit_dice_from_hp, self.hp / rules.hp_per_hit_die, self.hit_dice)


@dataclass(frozen=True)
class Standing:
    """A unit as it now stands. `by_crt` is a rule where the DM picks the method, and otherwise True or False."""

    unit: Profile
    by_crt: Condition | bool
    hurt: Number

    def by_method(self, on_the_crt: Number, in_hit_points: Number) -> Number:
        if isinstance(self.by_crt, bool):
            return on_the_crt if self.by_crt else in_hit_points
        return when(self.by_crt, on_the_crt, in_hit_points)

    @property
    def harm_to_destroy(self) -> Number:
        return self.by_method(WOUNDS_TO_KILL * self.unit.figures, self.unit.count * self.unit.hp) - self.hurt

    @property
    def figures_lost(self) -> Number:
        return (self.hurt / WOUNDS_TO_KILL).rounded_down()

    @property
    def has_wounded_figure(self) -> Condition:
        return self.hurt > WOUNDS_TO_KILL * self.figures_lost

    @property
    def creatures_lost(self) -> Number:
        unit = self.unit
        return self.by_method(
            strikes.crt_kills(self.figures_lost, unit.figures, unit.ratio, unit.count),
            strikes.three_d6_kills(self.hurt, unit.hp, unit.count),
        )

    @property
    def creatures(self) -> Number:
        return self.unit.count - self.creatures_lost


class UnitAttack:
    """One roll for `attackers` creatures of a unit. It deals `hit_points` by 3d6, or `hit_dice` on the CRT."""

    def __init__(
        self,
        table: Table,
        attacker: Profile,
        attackers: Number,
        attacks: Sequence[strikes.AttackNumbers],
        target: Profile,
        roll: Number,
    ) -> None:
        self.shares, self.hit_points = strikes.three_d6_damage(table, attackers, attacks, target.ac, roll)
        # Under half a figure deal only their share of its damage, unless the DM made so small a unit one figure.
        ratio = attacker.ratio.otherwise(0)
        are_few = is_under_half_a_figure(attackers, ratio) & ~is_under_half_a_figure(attacker.count, ratio)
        self.figures = table.step(
            "attacking_figures", when(are_few, attackers.over(ratio), figures_for(attackers, ratio))
        )
        self.rows, self.hit_dice = strikes.crt_damage(
            table, self.figures, attacker.modifier, attacks, target.ac, roll
        )


def one_hit(target: Standing, damage: Number) -> Number:
    """Gives the hit points that one plain 5E hit takes. It strikes the most hurt creature, and any excess is lost."""
    return damage.within(0, (target.creatures_lost + 1) * target.unit.hp - target.hurt)


def wounds_in(unit: Profile, hit_points_lost: Number, wounded_figures: Amount) -> Number:
    """Gives the CRT's hurt for a unit that is still standing. Its last figure has all the hit points that are left."""
    figures_lost = hit_points_lost.over(unit.ratio * unit.hp).rounded_down()
    return WOUNDS_TO_KILL * least(unit.figures - 1, figures_lost) + wounded_figures


def hit_points_of_figures(before: Standing, after: Standing, hit_points_lost: Number) -> Number:
    """Gives the hit points that a blow on the CRT takes, which are those of the figures that it removes."""
    unit = before.unit
    removed = (after.figures_lost - before.figures_lost) * unit.ratio * unit.hp
    all_left = unit.count * unit.hp - hit_points_lost
    return when(after.figures_lost >= unit.figures, all_left, least(all_left, removed))


def as_hit_dice(target: Profile, hit_points: Number) -> Number:
    """Converts damage for the CRT, so that a figure's worth of hit points kills a figure."""
    return hit_points.over(target.hp * target.ratio) * target.hit_dice_a_figure


def wounds_dealt(table: Table, target: Profile, hit_dice: Number) -> NumberColumn:
    """Each figure's worth of hit dice kills a figure, and a large enough remainder wounds one."""
    in_figures = table.step("damage_in_figures", hit_dice.over(target.hit_dice_a_figure))
    whole = in_figures.rounded_down()
    return table.step("wounds_dealt", WOUNDS_TO_KILL * whole + when(in_figures - whole > rules.wound_share))


class Aftermath:
    """What a blow that deals `dealt` harm does to its target."""

    def __init__(self, table: Table, target: Standing, dealt: Number) -> None:
        self.harm = table.step("harm", least(dealt, target.harm_to_destroy))
        self.after = replace(target, hurt=table.step("hurt_after", target.hurt + self.harm))
        # In a battle, this share of the attackers was not needed, and rolls again against the next unit.
        self.overkill_share = (dealt - self.harm).over(dealt)
