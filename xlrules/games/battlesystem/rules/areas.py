"""How many creatures a breath, a spell or another area catches, and what a save does.

Sources: the SRD 5.1, for the shapes, the space that each size fills, and saving throws. It counts targets on a map,
so counting them from the ground covered is our ruling.
"""

from functools import lru_cache
from typing import Any

from xlrules.engine import Amount, Array, Number, Text, Values, largest, when_first
from xlrules.games.battlesystem.rules.notation import Save, Shape
from xlrules.games.battlesystem.rules.notation.areas import TARGETS

SQUARE_FEET_A_SQUARE = 25
# Any smaller creature fills one square.
SQUARES_FILLED = {"large": 4, "huge": 9, "gargantuan": 16}


def squares_filled(size: Text) -> Number:
    return when_first([(size.equals(name), squares) for name, squares in SQUARES_FILLED.items()], 1)


def most_caught(square_feet: Any, filled: Amount, crowding: Amount) -> Number:
    """Each creature takes up `filled` squares, and `crowding` is the share of the ground that they take up."""
    return largest(1, square_feet / SQUARE_FEET_A_SQUARE * crowding / filled).rounded_down()


@lru_cache(maxsize=1024)
def catches(shape: Shape, target_size: str, crowding: float) -> int:
    """Gives the most creatures that one use catches."""
    if shape.form == TARGETS:
        return shape.size
    return int(Values().of(most_caught(shape.square_feet, SQUARES_FILLED.get(target_size, 1), crowding)))


def after_saving(save: Save, damage: Array) -> Array:
    """Gives what is left of the damage for a creature that makes its save."""
    return damage * 0 if save.negates else damage // 2
