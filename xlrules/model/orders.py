"""A sound plan as plain records, which is how the odds take it."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrules.model.unit import Unit


@dataclass(frozen=True)
class Orders:
    """What a plan says of one unit."""

    is_rear: bool = False
    # What its cover adds, in its game's own terms.
    cover: int = 0
    # The name of the enemy unit that it attacks while it can.
    target: str = ""
    frontage: int | None = None
    arrives: int = 1
    # Its bonus on morale checks, or None if it makes none.
    morale: int | None = None
    # The headings of its other orders, which this game has no rules for.
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlannedSide:
    name: str
    units: Sequence[Unit]
    orders: Sequence[Orders]
