"""What one 5E attack or area can do to one creature, with its damage types and the traits of both."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from xlrules.engine import Array, Table, Values
from xlrules.engine.dice import Dice
from xlrules.games.battlesystem.rules import areas, strikes, traits
from xlrules.games.battlesystem.rules.notation import Area, Attack, DamagePart, Save
from xlrules.games.battlesystem.rules.profiles import Profile

# What the target's defences multiply each type of damage by, where "" is no type.
Multipliers = Mapping[str, float]
_SURELY_NONE = np.ones(1)

_target_number = Table("attack_rolls").given("target_number")
_CHANCE_ON_A_D20 = strikes.chance_on_a_d20(_target_number)


@dataclass(frozen=True, eq=False)
class Blows:
    """Ways that a blow can fall, or one for each trial. Its damage is what gets past the target's defences."""

    damage: Array
    hits: Array
    # Whether Undead Fortitude holds, if the blow would drop the target.
    endured: Array
    stops_regeneration: Array
    chances: Array

    @property
    def harmless(self) -> bool:
        return not self.damage.any()

    def mean_taken(self, hp: int) -> float:
        """Gives the hit points that it takes from an unhurt creature, on average."""
        return float(np.minimum(self.damage, hp) @ self.chances)


@lru_cache(maxsize=1024)
def hit_chances(bonus: float, ac: float, advantage: int = 0) -> tuple[float, float]:
    """Gives the chances of an ordinary hit, and of a critical one."""
    one_die = Values({_target_number: [ac - bonus, 20]}).of(_CHANCE_ON_A_D20)
    kept = one_die if not advantage else 1 - (1 - one_die) ** 2 if advantage > 0 else one_die**2
    any_hit, critical = kept.tolist()
    return any_hit - critical, critical


def past_defences(multiplier: float, damage: Array) -> Array:
    """Each type's part of a blow is rounded down on its own."""
    return (damage * multiplier).astype(np.int64)


@lru_cache(maxsize=256)
def chances_of(dice: Dice) -> Array:
    """Gives the chance of each amount from 0 up. Damage is never below 0."""
    rolled = dice.distribution()
    chances = np.bincount(rolled.outcomes.clip(0), rolled.chances)
    chances.flags.writeable = False
    return chances


def _summed(one: Array, other: Array) -> Array:
    """Adds two arrays of chances that may differ in length."""
    total = np.zeros(max(len(one), len(other)))
    total[: len(one)] += one
    total[: len(other)] += other
    return total


def _if_saved(save: Save, chances: Array) -> Array:
    return np.bincount(areas.after_saving(save, np.arange(len(chances))), chances)


def _rolled(target: Profile, parts: Sequence[DamagePart], critical: bool) -> dict[str, Array]:
    """Gives the chance of each amount of each type, before the target's defences."""
    by_type: dict[str, Array] = defaultdict(lambda: _SURELY_NONE)
    for part in parts:
        doubled = critical and traits.doubles_on_a_critical(part)
        chances = chances_of(part.dice + replace(part.dice, modifier=0) if doubled else part.dice)
        if part.save:
            saves = traits.save_chance(target, part.save.ability, part.save.dc)
            chances = _summed((1 - saves) * chances, saves * _if_saved(part.save, chances))
        # Added dice with no type of their own are of the weapon's type.
        damage_type = part.type or parts[0].type
        by_type[damage_type] = np.convolve(by_type[damage_type], chances)
    return by_type


def _landed(
    target: Profile, by_type: dict[str, Array], multipliers: Multipliers, critical: bool, chance: float
) -> Iterator[tuple[Array, ...]]:
    """Gives the fields of `Blows` for a blow that lands with that `chance`."""
    # The keys say whether any radiant damage got through, and whether any that stops regeneration did.
    totals = {(False, False): np.array([chance])}
    for damage_type, rolled in by_type.items():
        taken = np.bincount(past_defences(multipliers[damage_type], np.arange(len(rolled))), rolled)
        is_radiant, stops = damage_type == "radiant", traits.stops_regeneration(target, damage_type)
        some_taken = taken.copy()
        some_taken[0] = 0
        before, totals = totals, defaultdict(lambda: np.zeros(1))
        for (radiant, stopped), so_far in before.items():
            totals[radiant, stopped] = _summed(totals[radiant, stopped], so_far * taken[0])
            some = radiant or is_radiant, stopped or stops
            totals[some] = _summed(totals[some], np.convolve(so_far, some_taken))
    for (radiant, stopped), chances in totals.items():
        damage, flags = np.arange(len(chances)), _flags(len(chances))
        holds = traits.undead_fortitude(target, damage, critical, radiant)
        for endured, share in ((True, holds), (False, 1 - holds)):
            yield damage, flags[True], flags[endured], flags[stopped], chances * share


def _flags(count: int) -> dict[bool, Array]:
    unset = np.zeros(count, bool)
    return {False: unset, True: ~unset}


def _gathered(ways: Sequence[Sequence[Array]]) -> Blows:
    *fields, chances = (np.concatenate(field) for field in zip(*ways, strict=True))
    damage, hits, endured, stops = (field[chances > 0] for field in fields)
    return Blows(damage.astype(np.int32), hits, endured, stops, chances[chances > 0])


def attack_blows(attack: Attack, multipliers: Multipliers, target: Profile, edge: int) -> Blows:
    """`edge` is 1 for advantage, and -1 for disadvantage."""
    hit, critical = hit_chances(attack.bonus, target.ac, edge)
    parts = [part for part in attack.damage.parts if traits.is_dealt(part, edge)]
    miss = [np.array([field]) for field in (0, False, False, False, 1 - hit - critical)]
    return _gathered(
        [
            miss,
            *_landed(target, _rolled(target, parts, False), multipliers, False, hit),
            *_landed(target, _rolled(target, parts, True), multipliers, True, critical),
        ]
    )


def area_blows(area: Area, multipliers: Multipliers, target: Profile) -> Blows:
    """Gives what it does to one creature that it catches."""
    failed = _rolled(target, area.damage.parts, False)
    if not area.save:
        return _gathered([*_landed(target, failed, multipliers, False, 1)])
    saves = float(traits.save_chance(target, area.save.ability, area.save.dc))
    saved = {damage_type: _if_saved(area.save, chances) for damage_type, chances in failed.items()}
    return _gathered(
        [
            *_landed(target, failed, multipliers, False, 1 - saves),
            *_landed(target, saved, multipliers, False, saves),
        ]
    )
