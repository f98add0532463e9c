"""The hit points of a unit's creatures, held as a few groups, so that a sheet can remember what an area did.

Its creatures are numbered in the order in which they fall, so the most hurt come first. Attacks go at the first one
standing. An area catches them in that order, and the first of those caught are the ones who fail their saves. That
keeps the order, so an area only adds two layers of harm. Where there are then more groups than are kept, the least
hurt are averaged. All of this is our ruling.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.engine import Condition, Number, Table, largest, least, total, when

GROUPS = 3


class Layer(NamedTuple):
    """Each creature up to number `last` has lost `depth` hit points."""

    last: Number
    depth: Number


def _lost_by(layers: Sequence[Layer], creature: Number) -> Number:
    return total(*(when(creature <= last, depth) for last, depth in layers))


def _lost_after(layers: Sequence[Layer], creature: Number) -> Number:
    """Gives the hit points lost by all the creatures after that one."""
    return total(*(depth * largest(0, last - creature) for last, depth in layers))


def fallen(hp: Number, hurt: Number, layers: Sequence[Layer]) -> Number:
    """Gives how many have fallen, once a unit has lost `hurt` hit points in all. `layers` go by their last creature.

    Each further creature takes at least as much as the one before, so the count is the least that any group allows.
    """
    allowed = [
        (hurt - total(*(one.depth * one.last for one in later))) / (hp - total(*(one.depth for one in later)))
        for later in (layers[first:] for first in range(len(layers)))
    ]
    return least(hurt / hp, *allowed).rounded_down()


@dataclass(frozen=True)
class Area:
    """It deals `whole` to each of the first `failed` creatures standing, and `half` to the rest of the `caught`."""

    caught: Number
    failed: Number
    whole: Number
    half: Number


class HurtGroups:
    """A unit of `count` creatures that has lost `hurt` hit points in all, of which `dead` have fallen.

    Whatever the `layers` and the fallen do not account for has been lost by the first one standing.
    """

    def __init__(
        self, table: Table, count: Number, hp: Number, hurt: Number, dead: Number, layers: Sequence[Layer]
    ) -> None:
        self._table, self._count, self._hp, self._layers = table, count, hp, layers
        # A lone creature that is down still counts as the first, so that it can be healed.
        self.dead = table.step("fallen_before", least(dead, count - 1))
        self.lost_by_first = table.step(
            "lost_by_first", hurt - self.dead * hp - _lost_after(layers, self.dead + 1)
        )

    def _last_killed_by(self, damage: Number) -> Number:
        """Gives the number of the last creature that this much damage would kill."""
        room, layers = self._hp - damage, self._layers
        in_groups = (
            when(total(*(one.depth for one in layers[first:])) >= room, layers[first].last)
            for first in range(len(layers))
        )
        return largest(self.dead + when(self.lost_by_first >= room), when(room <= 0, self._count), *in_groups)

    def after(self, area: Area, healing: Number, counts: Condition) -> tuple[Number, list[Layer]]:
        """Gives the hurt and the layers after an area, or after `healing` is shared evenly among the hurt.

        Unless the row `counts`, the layers stay as they were.
        """
        table, before = self._table, self.dead
        # Those who take no damage are left out, so that they do not use up a group.
        failed, caught = when(area.whole > 0, area.failed), when(area.half > 0, area.caught)
        last_failed = table.step("last_to_fail", least(self._count, before + failed))
        last_caught = table.step("last_caught", least(self._count, before + caught))
        fresh = [Layer(last_failed, area.whole - area.half), Layer(last_caught, area.half)]
        every = [*self._layers, *fresh]
        killed = (
            least(last_failed, self._last_killed_by(area.whole)),
            least(last_caught, self._last_killed_by(area.half)),
        )
        first = table.step("first_to_survive", largest(before, *killed) + 1)
        last_hurt = largest(before + 1, *(when(depth > 0, last) for last, depth in self._layers))
        healed = table.step("healed_each", (healing / (last_hurt - before)).rounded_down())

        def kept(name: str, new: Number, old: Number) -> Number:
            return table.step(name, when(counts, new, old))

        *old_exact, old_rest = self._layers
        end = kept("last_of_rest", largest(first, *(one.last for one in every)), old_rest.last)
        ends: list[Number] = [first]
        for number, old in enumerate(old_exact, 1):
            next_end = least(*(when(one.last > ends[-1], one.last, end) for one in every))
            ends.append(kept(f"last_of_group_{number}", next_end, old.last))
        average = _lost_after(every, ends[-1]).over(end - ends[-1]).rounded_down()
        layers = [Layer(end, kept("depth_of_rest", largest(0, average - healed), old_rest.depth))]
        for number in range(len(old_exact), 0, -1):
            lost = largest(0, _lost_by(every, ends[number]) - healed)
            depth = lost - total(*(one.depth for one in layers))
            layers.insert(
                0, Layer(ends[number], kept(f"depth_of_group_{number}", depth, old_exact[number - 1].depth))
            )

        earlier = when(first > before + 1, _lost_by(self._layers, first), self.lost_by_first)
        lost_by_first = largest(0, earlier + _lost_by(fresh, first) - healed)
        return (first - 1) * self._hp + lost_by_first + _lost_after(layers, first), layers
