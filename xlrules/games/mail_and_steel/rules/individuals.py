"""A named character in a unit, from "Attacks on Individuals" and "Do Individuals Survive" in BrokenShade's summary."""

from dataclasses import dataclass, replace

from xlrules.engine import Condition, Number, least, when
from xlrules.games.mail_and_steel.rules import lists


@dataclass(frozen=True)
class Individual:
    """A character's health. Their wounds do not heal when the unit loses a Magnitude."""

    health: Number
    wounds: Number

    @property
    def is_down(self) -> Condition:
        return self.wounds >= self.health

    @property
    def health_left(self) -> Number:
        return self.health - self.wounds

    @property
    def penalty(self) -> Number:
        """The dice lost to wounds. It is 0 once they are down, since an unhurt deputy then rolls for a leader."""
        return when(self.is_down, 0, lists.wound_penalty(self.wounds, self.health))

    def after_taking(self, levels: Number) -> "Individual":
        return replace(self, wounds=least(self.health, self.wounds + levels))
