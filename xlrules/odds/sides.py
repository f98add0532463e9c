"""One side of a battle: its units, and the terms on which they fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Final, Literal, TypeAlias

from xlrules.engine import Table, Values
from xlrules.engine.kinds import MOST_CREATURES
from xlrules.engine.tables import label_for
from xlrules.errors import XlrulesError
from xlrules.model.break_point import losses_to_break
from xlrules.model.orders import Orders
from xlrules.model.pairs import SIEGE_WEEKS
from xlrules.model.unit import Unit

ALL: Final = "all"
Frontage: TypeAlias = int | Literal["all"] | None
_count = Table("side").given("count")
# How a side picks its targets: in the order listed, in proportion to their numbers, or the smallest unit first.
TARGETS = LISTED, SPREAD, FOCUS = "listed", "spread", "focus"


@dataclass(frozen=True)
class Side:
    units: Sequence[Unit]
    # The most that can attack at once, or ALL for no limit. None leaves it to the game's rules.
    frontage: Frontage = None
    # The share of its number whose loss breaks it.
    break_point: float = 1
    # Rounds of attacks before the lines meet.
    volleys: int = 0
    # 1 for advantage, and -1 for disadvantage.
    advantage: int = 0
    # Modifiers and the tactic are names, as the DM typed them.
    modifiers: Sequence[str] = ()
    tactic: str = ""
    targets: str = LISTED
    # A side from a plan has a name, and orders for each unit.
    name: str = ""
    orders: Sequence[Orders] = ()
    # Both sides of a siege have the same weeks. With None, the garrison never runs out of food.
    siege_weeks: int = 0
    food_weeks: int | None = None

    def __post_init__(self) -> None:
        for name, lowest, highest in (
            ("frontage", 1, MOST_CREATURES),
            ("volleys", 0, 100),
            ("advantage", -1, 1),
            ("siege_weeks", 0, int(SIEGE_WEEKS.highest)),
            ("food_weeks", 0, int(SIEGE_WEEKS.highest)),
        ):
            value = getattr(self, name)
            if name == "frontage" and value == ALL:
                continue
            if value != getattr(Side, name) and not (
                isinstance(value, Integral) and lowest <= int(value) <= highest
            ):
                or_all = f", or {ALL}" if name == "frontage" else ""
                raise XlrulesError(
                    f"{label_for(name)} must be a whole number from {lowest} to {highest:,}{or_all}."
                )
        if not (isinstance(self.break_point, int | float) and 0 < self.break_point <= 1):
            raise XlrulesError("A break point is the share that a side can lose: above 0%, and at most 100%.")
        if self.targets not in TARGETS:
            raise XlrulesError(f"Targets must be {', '.join(TARGETS[:-1])} or {TARGETS[-1]}.")
        if self.orders and self.targets == LISTED:
            raise XlrulesError(
                f"The order of a plan's rows means nothing. Use {SPREAD} or {FOCUS} as targets."
            )

    def __str__(self) -> str:
        return self.name or ", ".join(map(str, self.units))

    def orders_of(self, unit: int) -> Orders:
        """A frontage of ALL lifts each unit's own."""
        orders = self.orders[unit] if self.orders else Orders()
        return replace(orders, frontage=None) if self.frontage == ALL else orders

    @property
    def count(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def most_attackers(self) -> int:
        return self.count if self.frontage is None or self.frontage == ALL else self.frontage

    @property
    def losses_to_break(self) -> int:
        """The fewest losses at which it is beaten."""
        return int(Values({_count: self.count}).of(losses_to_break(_count, self.break_point)))
