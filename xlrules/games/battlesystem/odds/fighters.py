"""A unit with just the parts of its stat block that count in the job at hand."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from xlrules.engine import Values
from xlrules.games.battlesystem.odds.blows import Multipliers, area_blows, attack_blows
from xlrules.games.battlesystem.odds.stat_blocks import whole_profile
from xlrules.games.battlesystem.rules import areas, house_rules, matches, traits, units
from xlrules.games.battlesystem.rules.casting import Casting, castings
from xlrules.games.battlesystem.rules.cover import SAVE_HELPED, behind_cover
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES, Area, Attack, Damage, Defences
from xlrules.games.battlesystem.rules.notation.areas import TARGETS, Shape
from xlrules.games.battlesystem.rules.profiles import Profile, spell_list
from xlrules.games.battlesystem.rules.room import room_around
from xlrules.model.orders import Orders
from xlrules.model.unit import Unit
from xlrules.odds.sides import LISTED, Side
from xlrules.odds.targeting import named_target, preferred_targets

_UNCHANGED = dict.fromkeys(("", *DAMAGE_TYPES), 1.0)


@dataclass(frozen=True)
class Power:
    """An area or a spell, which a creature uses in place of its routine when it is ready and does more."""

    effect: Area | Attack
    uses: int | None = None
    # The lowest roll of a d6 that recharges it.
    recharge: int | None = None


@dataclass(frozen=True, eq=False)
class Fighter:
    unit: Unit
    side: Side
    method: str
    # The whole stat block, whether or not it counts.
    whole: Profile
    # The units that it picks its spell against. A hit table gives none, and it then uses no areas or spells.
    enemies: Sequence["Fighter"] = ()
    orders: Orders = field(default_factory=Orders)
    # These are indexes into `enemies`, from `xlrules/odds/targeting.py`.
    named_target: int | None = None
    preferred_targets: Sequence[int] = ()

    @property
    def rolls_every_attack(self) -> bool:
        return self.method == "5e"

    @cached_property
    def uses_monster_traits(self) -> bool:
        return bool(self.unit.values[house_rules.monster_traits].item())

    @cached_property
    def terms_of_its_blows(self) -> Hashable:
        """All that decides how one of its attacks falls, or one that is made on it. Its head count does not."""
        return self.unit.values, self.unit.row, self.method, self.side.advantage, self.has_allies

    @cached_property
    def has_allies(self) -> bool:
        return self.side.count >= traits.FEWEST_ALLIES

    @property
    def most_attackers(self) -> int:
        return min(self.unit.count, self.orders.frontage or self.unit.count)

    @property
    def room(self) -> int:
        """How many can attack it in melee in a round."""
        return room_around(self.unit.count, self.whole.size)

    @cached_property
    def profile(self) -> Profile:
        """The blog's methods have no rules for traits, conditional damage or legendary attacks."""
        whole = self.whole
        if self.rolls_every_attack:
            return whole
        routine, others = (
            tuple(replace(one, damage=Damage(one.damage.plain_parts)) for one in attacks)
            for attacks in (whole.routine, whole.other_attacks)
        )
        return replace(whole, routine=routine, other_attacks=others, traits=(), legendary=())

    def multipliers(self, enemy: "Fighter", magical: bool = False) -> Multipliers:
        """`magical` is for spells and areas, which get past any defence against nonmagical attacks."""
        target = enemy.whole
        if target.resistances == target.immunities == target.vulnerabilities == Defences():
            return _UNCHANGED
        return matches.multipliers(self.unit, enemy.unit, magical)

    def catches(self, effect: Area | Attack, target: Profile) -> int:
        if isinstance(effect, Attack):
            return 1
        return areas.catches(effect.shape, target.size, self.unit.values[house_rules.crowding].item())

    def worth_on_each(self, effect: Area | Attack, enemy: "Fighter") -> float:
        """Gives the hit points that an area or a spell is expected to take from each unhurt creature caught."""
        target, taken = enemy.profile, self.multipliers(enemy, magical=True)
        if isinstance(effect, Area):
            return area_blows(effect, taken, target).mean_taken(target.hp)
        edge = traits.advantage(self.profile, target, self.has_allies, self.side.advantage)
        return effect.count * attack_blows(effect, taken, target, edge).mean_taken(target.hp)

    @cached_property
    def _castings(self) -> list[Casting]:
        if not (self.enemies and self.profile.spellcasting):
            return []
        known = castings(self.profile.spellcasting, spell_list(self.unit))
        return [one for one in known if self.rolls_every_attack or isinstance(one.effect, Area)]

    @cached_property
    def cantrips(self) -> list[Area | Attack]:
        """The cantrips that strike one creature at a time, and so can stand in for its routine."""
        return [one.effect for one in self._castings if self._stands_in(one)]

    def _stands_in(self, casting: Casting) -> bool:
        single = isinstance(casting.effect, Attack) or casting.effect.shape == Shape(TARGETS, 1)
        return casting.is_cantrip and single and self.rolls_every_attack

    @cached_property
    def powers(self) -> list[Power]:
        """Its areas, its best damaging spell, and then its best at will that cannot stand in for its routine."""
        if not self.enemies:
            return []
        others = [one for one in self._castings if not self._stands_in(one)]
        limited, at_will = [one for one in others if one.uses], [one for one in others if not one.uses]
        best = [max(group, key=self._worth_on_each_enemy) for group in (limited, at_will) if group]
        return [
            *(Power(area, area.uses, area.recharge) for area in self.profile.areas),
            *(Power(one.effect, one.uses) for one in best),
        ]

    def _worth_on_each_enemy(self, casting: Casting) -> list[float]:
        """The enemy that it attacks first decides which spell is best, and the others only break a tie.

        Where it spreads its attacks, each enemy counts in proportion to its number.
        """
        effect, enemies = casting.effect, self.enemies
        worths = [
            min(enemy.unit.count, self.catches(effect, enemy.profile)) * self.worth_on_each(effect, enemy)
            for enemy in enemies
        ]
        if self.side.targets == LISTED:
            return worths
        spread = sum(worth * enemy.unit.count for worth, enemy in zip(worths, enemies, strict=True))
        return [*(worths[at] for at in self.preferred_targets), spread]


def fighters(a: Side, b: Side, method: str) -> tuple[list[Fighter], list[Fighter]]:
    """Gives each side's units for a battle."""
    first, second = (
        [_fighter(side, at, enemy, method) for at in range(len(side.units))]
        for side, enemy in ((a, b), (b, a))
    )
    return [replace(one, enemies=second) for one in first], [replace(one, enemies=first) for one in second]


def _fighter(side: Side, at: int, enemy: Side, method: str) -> Fighter:
    unit, orders = side.units[at], side.orders_of(at)
    if orders.cover:
        unit = replace(unit, values=_with_cover(unit.values, orders.cover))
    named, preferred = named_target(side, at, enemy), preferred_targets(side, at, enemy)
    return Fighter(unit, side, method, whole_profile(unit), (), orders, named, preferred)


@lru_cache(maxsize=8)
def _with_cover(roster: Values, bonus: int) -> Values:
    """A roster is slow to work out again, so the units and the battles that have the same cover share one."""
    helped = units.ac, units.saves[SAVE_HELPED]
    return roster.plus({column: roster.of(behind_cover(column, bonus)) for column in helped})
