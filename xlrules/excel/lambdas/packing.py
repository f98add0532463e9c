"""Arranges the names so that their file packs well. A zip only finds a repeat within the last 32 kB."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlrules.excel.lambdas.names import HELPER_PREFIX, Name

_NUMBERED = re.compile(rf"\b{HELPER_PREFIX}\d+\b")
_VARIABLE_OR_NUMBER = re.compile(r"_xlpm\.\w+|(?<![_\d])\d+")
# Formulas are compared by their runs of this many words and signs, hashed into this many buckets.
_RUN, _BUCKETS = 6, 1 << 16
# The next name is the one most like these last few.
_REMEMBERED = 16
# A power below 1 favours long formulas, which have more to save. All these figures were found by trial.
_POWER_OF_SIZE = 0.74


def packed(names: Sequence[Name]) -> list[Name]:
    """The names with like formulas together, and the helpers numbered afresh in that order."""
    ordered = [names[place] for place in _by_likeness([name.formula for name in names])]
    fresh = {one.name: f"{HELPER_PREFIX}{number}" for number, one in enumerate(ordered, 1)}

    def renamed(text: str) -> str:
        return _NUMBERED.sub(lambda match: fresh[match[0]], text)

    return [replace(one, name=renamed(one.name), formula=renamed(one.formula)) for one in ordered]


def _by_likeness(formulas: Sequence[str]) -> list[int]:
    runs = [_runs(formula) for formula in formulas]
    # For each bucket, the formulas that have a run in it.
    holds = np.zeros((_BUCKETS, len(runs)), np.uint8)
    for place, own in enumerate(runs):
        holds[list(own), place] = 1
    # Rounding keeps the order the same on every machine.
    sizes, shared = np.round((holds.sum(axis=0) + 1.0) ** _POWER_OF_SIZE, 6), np.zeros(len(runs))
    order, recent = [0], set[int]()
    while len(order) < len(runs):
        before, recent = recent, set[int]().union(*(runs[place] for place in order[-_REMEMBERED:]))
        shared += holds[list(recent - before)].sum(axis=0)
        shared -= holds[list(before - recent)].sum(axis=0)
        shared[order[-1]] = -np.inf
        order.append(int(np.argmax(shared / sizes)))
    return order


def _runs(formula: str) -> set[int]:
    words = re.findall(r"\w+|\S", _VARIABLE_OR_NUMBER.sub("v", formula))
    runs = {"".join(words[start : start + _RUN]) for start in range(len(words))}
    return {zlib.crc32(run.encode()) % _BUCKETS for run in runs}
