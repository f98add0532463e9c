"""A War Machine battle of several forces a side, in plain Python. It uses nothing from xlrules.

The tests trust it, and the benchmark times it. It knows numbers, fatigue and routs, and no other modifier.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# The greatest ratio for each bonus for numbers.
NUMBERS = {1: 0, 1.5: 15, 2: 30, 3: 45, 4: 60, 5: 70, 6: 80, 7: 90, 10: 100, 15: 110, 20: 120, 30: 130}
# By the greatest difference: the winner's and the loser's casualties in 100, and the winner's points for fatigue.
RESULTS = {
    8: (0, 10, 0),
    15: (0, 20, 0),
    24: (10, 20, 0),
    30: (10, 30, 0),
    38: (20, 40, -10),
    50: (0, 30, 0),
    63: (20, 50, -10),
    80: (30, 60, -10),
    90: (10, 50, 0),
    100: (0, 30, 0),
    120: (20, 70, 0),
    150: (10, 70, 0),
    math.inf: (10, 100, 0),
}


@dataclass
class Force:
    side: int
    br: int
    on_field: int
    withdrawn: int = 0
    fatigue: int = 0


@dataclass(eq=False)
class Part:
    force: Force
    troops: int


def _split(forces: Sequence[Force], wanted: int) -> list[Part]:
    pieces, missing = {}, wanted - len(forces)
    for force in sorted(forces, key=lambda one: -one.on_field):
        more = min(missing, max(0, force.on_field // 10 - 1))
        pieces[id(force)], missing = 1 + more, missing - more
    return [
        Part(force, force.on_field // pieces[id(force)] + (nth < force.on_field % pieces[id(force)]))
        for force in forces
        for nth in range(pieces[id(force)])
    ]


def _total(own: Part, foe: Part, routed: Sequence[bool]) -> int:
    ratio = own.troops / foe.troops
    beyond_the_table = 130 + 10 * math.ceil((ratio - 30) / 10)
    numbers = next((points for most, points in NUMBERS.items() if ratio <= most), beyond_the_table)
    return own.force.br + numbers + own.force.fatigue - (10 if routed[own.force.side] else 0)


def _pairs(sides: Sequence[Sequence[Force]], routed: Sequence[bool]) -> list[tuple[Part, Part, int]]:
    free = [part for side in sides for part in _split(side, max(map(len, sides)))]
    pairs = []
    while len({part.force.side for part in free}) == 2:
        own = max(free, key=lambda part: (part.force.br, part.troops))
        leads = {
            foe: _total(own, foe, routed) - _total(foe, own, routed)
            for foe in free
            if foe.force.side != own.force.side
        }
        foe = max(leads, key=leads.__getitem__)
        pairs.append((foe, own, -leads[foe]) if own.force.side else (own, foe, leads[foe]))
        free = [part for part in free if part not in (own, foe)]
    return pairs


def battle(
    a: Sequence[tuple[int, int]], b: Sequence[tuple[int, int]], d100: Callable[[], int]
) -> tuple[int, list[int]]:
    """Each force is its BR and its troops. Gives 1 if A wins, -1 if B does or 0, and each force's survivors."""
    forces = [Force(side, br, troops) for side, listed in enumerate((a, b)) for br, troops in listed]
    routed, pairs_won = [False, False], 0
    while all(sides := [[one for one in forces if one.side == side and one.on_field] for side in (0, 1)]):
        pairs_won = 0
        for first, second, lead in _pairs(sides, routed):
            while not (margin := lead + d100() - d100()):
                pass
            winner, loser = (first, second) if margin > 0 else (second, first)
            *percents, fatigue = next(row for most, row in RESULTS.items() if abs(margin) <= most)
            for part, percent in zip((winner, loser), percents, strict=True):
                left = part.troops * (100 - percent) // 100
                staying = left if part is winner and not 31 <= abs(margin) <= 38 else 0
                part.force.on_field += staying - part.troops
                part.force.withdrawn += left - staying
                if staying:
                    part.force.fatigue = min(part.force.fatigue, fatigue)
            routed[loser.force.side] |= abs(margin) > 90
            pairs_won += 1 if margin > 0 else -1
    ahead = len(sides[0]) - len(sides[1]) if any(sides) else pairs_won
    return (ahead > 0) - (ahead < 0), [one.on_field + one.withdrawn for one in forces]
