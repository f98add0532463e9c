"""Pairs the rows or the columns of two versions of a sheet, keeping their order."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise

import numpy as np


def align(old: Sequence[Collection[Hashable]], new: Sequence[Collection[Hashable]]) -> dict[int, int]:
    """Each line is given as the things in it. The pairs share as many as can be, and come as early as can be.

    Lines that share nothing are paired too, where there are equally many between two pairs.
    """
    pairs = {at: at for at, things in enumerate(old) if things} if old == new else _sharing_most(old, new)
    return with_gaps_paired(pairs)


def _sharing_most(old: Sequence[Collection[Hashable]], new: Sequence[Collection[Hashable]]) -> dict[int, int]:
    lines_with = defaultdict(list)
    for index, things in enumerate(new):
        for thing in things:
            lines_with[thing].append(index)
    with_things = [index for index, things in enumerate(old) if any(one in lines_with for one in things)]
    shared = np.zeros((len(with_things), len(new)), np.int32)
    for place, index in enumerate(with_things):
        for thing in old[index]:
            shared[place, lines_with.get(thing, [])] += 1
    # best[i, j] is the most that the lines from i and from j onwards can share.
    best = np.zeros((len(with_things) + 1, len(new) + 1), np.int32)
    for place in reversed(range(len(with_things))):
        options = np.maximum(best[place + 1, :-1], best[place + 1, 1:] + shared[place])
        best[place, :-1] = np.maximum.accumulate(options[::-1])[::-1]
    pairs, place, other = {}, 0, 0
    while place < len(with_things) and other < len(new):
        if shared[place, other] and best[place, other] == best[place + 1, other + 1] + shared[place, other]:
            pairs[with_things[place]] = other
            place, other = place + 1, other + 1
        elif best[place, other] == best[place, other + 1]:
            other += 1
        else:
            place += 1
    return pairs


def with_gaps_paired(pairs: dict[int, int]) -> dict[int, int]:
    filled = dict(pairs)
    for (old, new), (next_old, next_new) in pairwise([(-1, -1), *sorted(pairs.items())]):
        if next_old - old == next_new - new:
            filled |= {old + step: new + step for step in range(1, next_old - old)}
    return filled


def interleave(
    pairs: dict[int, int], added: Collection[int], old_count: int, new_count: int, joined: Collection[int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Where each old line and each new line goes, when the `added` old ones are put among the new.

    Each follows the line that it followed, but never comes just before a new line that is `joined` to the last.
    Any other old line without a pair is given the place of the one before it.
    """
    before: defaultdict[int, list[int]] = defaultdict(list)
    following = 0
    for line in range(old_count):
        if line in pairs:
            following = pairs[line] + 1
        elif line in added:
            while following in joined:
                following += 1
            before[following].append(line)
    old_places: dict[int, int] = {}
    new_places: dict[int, int] = {}
    for line in range(new_count + 1):
        for one in before[line]:
            old_places[one] = len(old_places) + len(new_places)
        new_places[line] = len(old_places) + len(new_places)
    for line in range(old_count):
        old_places.setdefault(line, new_places[pairs[line]] if line in pairs else old_places.get(line - 1, 0))
    return old_places, new_places
