"""Arranges the names so that their file packs well. A zip only finds a repeat within the last 32 kB."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlrules.engine.operations import Array
from xlrules.excel.lambdas.names import HELPER_PREFIX, Name

_NUMBERED = re.compile(rf"\b{HELPER_PREFIX}\d+\b")
# Formulas are compared by their runs of this many words and signs.
_RUN = 7


def packed(names: Sequence[Name]) -> list[Name]:
    """The names with like formulas together, and the helpers numbered afresh in that order."""
    ordered = [names[place] for place in _chained(_likeness([name.formula for name in names]))]
    fresh = {one.name: f"{HELPER_PREFIX}{number}" for number, one in enumerate(ordered, 1)}

    def renamed(text: str) -> str:
        return _NUMBERED.sub(lambda match: fresh[match[0]], text)

    return [replace(one, name=renamed(one.name), formula=renamed(one.formula)) for one in ordered]


def _likeness(formulas: Sequence[str]) -> Array:
    """How much each two formulas have in common, for their size. A run counts for more the fewer that have it."""
    holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for place, formula in enumerate(formulas):
        words = re.findall(r"\w+|\S", formula)
        for run in dict.fromkeys(tuple(words[start : start + _RUN]) for start in range(len(words))):
            holders[run].append(place)
    shared = np.zeros((len(formulas),) * 2)
    for places in holders.values():
        shared[np.ix_(places, places)] += 1 / len(places)
    sizes = np.sqrt(np.sqrt(shared.diagonal()))
    return np.asarray(shared / np.outer(sizes, sizes))


def _chained(likeness: Array) -> list[int]:
    """Each formula starts as a chain. The two chains that are most alike on average are joined, until one is left."""
    chains = {place: [place] for place in range(len(likeness))}
    between = likeness - np.diag(np.full(len(likeness), np.inf))
    while len(chains) > 1:
        first, second = divmod(int(between.argmax()), len(between))
        one, other = chains[first], chains.pop(second)
        ways = ((front, back) for front in (one, one[::-1]) for back in (other, other[::-1]))
        front, back = max(ways, key=lambda way: likeness[way[0][-1], way[1][0]])
        chains[first] = front + back
        mean = (between[first] * len(one) + between[second] * len(other)) / len(chains[first])
        between[first] = between[:, first] = mean
        between[second] = between[:, second] = -np.inf
    return chains.popitem()[1]
