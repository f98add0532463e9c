"""One creature's state as one whole number, its health, and the step that a blow takes it through."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.rules import traits
from xlrules.games.battlesystem.rules.notation.traits import UNDEAD_FORTITUDE
from xlrules.games.battlesystem.rules.profiles import Profile


@dataclass(frozen=True)
class Health:
    """Health is hit points. With Relentless it is twice those, and 1 more until the trait is spent.

    Either way the most hurt creature has the least health, and one with less than `scale` has dropped.
    """

    hp: int
    has_fortitude: bool
    relentless: int
    regeneration: int

    @classmethod
    def of(cls, creature: Profile) -> "Health":
        has_fortitude = traits.trait(creature, UNDEAD_FORTITUDE) is not None
        return cls(creature.hp, has_fortitude, traits.relentless(creature), traits.regeneration(creature))

    @cached_property
    def scale(self) -> int:
        return 2 if self.relentless else 1

    @cached_property
    def full(self) -> int:
        return (self.hp + 1) * self.scale - 1

    @cached_property
    def resists_dropping(self) -> bool:
        return self.has_fortitude or self.relentless > 0

    def after_a_blow(self, health: Array, damage: Array, endured: Array | None) -> Array:
        """`endured` says whether Undead Fortitude holds. It is needed only for a creature that has the trait."""
        left = health - damage * 2 if self.relentless else health - damage
        if self.has_fortitude and endured is not None:
            at_1_hp = 2 + (health & 1) if self.relentless else 1
            left = left + endured * np.maximum(0, at_1_hp - left)
        if self.relentless:
            holds = (left < 2) & (health & 1 == 1) & (damage <= self.relentless)
            left = left + holds * (2 - left)
        return np.asarray(left)

    def regenerated(self, health: Array) -> Array:
        whole = 2 * self.hp + (health & 1) if self.relentless else self.hp
        return np.asarray(np.minimum(health + self.regeneration * self.scale, whole))
