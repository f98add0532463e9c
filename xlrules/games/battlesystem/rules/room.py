"""Room to fight, and which attacks can be made from a distance.

Source: the SRD 5.1's creature sizes. The room around a creature is the ring of 5-foot squares next to its space.
Counting it once, from the unit's starting number, is our ruling.
"""

from xlrules.engine import Number, Text, when_first
from xlrules.games.battlesystem.rules.notation import Attack
from xlrules.games.battlesystem.rules.notation.attacks import MELEE, THROWN

NEED_ROOM = MELEE, THROWN
_AROUND_A_MEDIUM_CREATURE = 8
_AROUND_A_LARGER_ONE = {"large": 12, "huge": 16, "gargantuan": 20}


def room_around(count: int, size: str) -> int:
    """Gives how many can attack a unit in melee in a round."""
    return count * _AROUND_A_LARGER_ONE.get(size, _AROUND_A_MEDIUM_CREATURE)


def room_around_a_size(count: Number, size: Text) -> Number:
    """Gives `room_around` as a rule."""
    larger = [(size.equals(name), room_around(1, name)) for name in _AROUND_A_LARGER_ONE]
    return count * when_first(larger, _AROUND_A_MEDIUM_CREATURE)


def needs_room(attack: Attack) -> bool:
    """Those who have no room keep hold of a weapon that could be thrown. An attack of unknown range can shoot."""
    return attack.range in NEED_ROOM


def joins_a_volley(attack: Attack) -> bool:
    return attack.range != MELEE
