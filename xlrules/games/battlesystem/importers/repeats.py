"""Actions with no attack roll that a Multiattack allows several times a turn."""

from collections.abc import Collection
from dataclasses import replace

from xlrules.games.battlesystem.importers.routine import Fighting
from xlrules.games.battlesystem.rules.notation import Area, Shape
from xlrules.games.battlesystem.rules.notation.areas import TARGETS


def as_repeated(name: str, areas: list[Area], fighting: Fighting) -> list[Area]:
    """A fight uses one area a round, so each use of an action on a single target becomes another target."""
    times = fighting.uses_a_turn[name]
    if times < 2 or len(areas) != 1:
        return areas
    (area,) = areas
    if area.shape != Shape(TARGETS, 1) or area.uses or area.recharge:
        return areas
    fighting.repeated = [other for other in fighting.repeated if other != name]
    fighting.remarks.left_out.append(f"{name} (more than one use on a target)")
    return [replace(area, shape=Shape(TARGETS, times))]


def unused_repeats(fighting: Fighting, counted: Collection[str]) -> list[str]:
    """The marks for the actions that count only once a round."""
    return [f"{name} (more than one use a round)" for name in fighting.repeated if name in counted]
