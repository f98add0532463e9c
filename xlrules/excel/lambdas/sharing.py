"""Spells out only once a part that one formula repeats, or that many have and that differs only in what it reads.

A zip stores a repeated part cheaply up to each thing that it reads, and then has to start again. A call to a helper
names each thing only once.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from xlrules.excel.lambdas.names import (
    STRING,
    VARIABLE,
    Names,
    calls_in,
    let,
    variables_in,
    with_calls,
    with_short_variables,
)

# A variable, or one of an array's columns.
_READ = re.compile(rf"{STRING}|((?:INDEX|CHOOSECOLS)\(\w+,\d+\)|{VARIABLE})")
# A helper with no variables but its parameters.
_PLAIN_HELPER = re.compile(
    r"LAMBDA\((?P<parameters>(?:\w+,)+)(?!.*(?:LET|LAMBDA)\()(?P<body>.*)\)", re.DOTALL
)
# About how long a call to a helper is.
_CALL_LENGTH = 20
# Rough costs in a zip: the bytes for a helper and for each thing that is read, and its longest repeat.
_HELPER_BYTES, _READ_BYTES, _LONGEST_REPEAT = 10, 2, 258


def name_repeated_parts(names: Names) -> None:
    """A LET works out all its variables, so a helper that calls itself is left alone, or it might never stop."""
    for name, formula in names.formulas.items():
        if (plain := _PLAIN_HELPER.fullmatch(formula)) and f"{name}(" not in formula:
            shorter = f"LAMBDA({plain['parameters']}{_without_repeats(plain['body'])})"
            names.formulas[name] = with_short_variables(shorter, variables_in(plain["parameters"]))


def _without_repeats(formula: str) -> str:
    """The formula with a variable for each long part that it has more than once."""
    parts = [formula]
    while True:
        counts = Counter(call for part in parts for call in calls_in(part) if len(call) > _CALL_LENGTH)
        repeated = [call for call, count in counts.items() if (count - 1) * len(call) > _LONGEST_REPEAT]
        if not repeated:
            # A part can read only shorter ones, which were found after it.
            return let(((f"part_{at}", parts[at]) for at in range(len(parts) - 1, 0, -1)), parts[0])
        longest = max(repeated, key=len)
        parts = [*(with_calls(part, {longest: f"part_{len(parts)}"}) for part in parts), longest]


def share_like_parts(names: Names) -> None:
    formulas = names.formulas
    calls_of, shaped = cache(calls_in), cache(_shaped)
    holders: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, formula in formulas.items():
        for call in calls_of(formula):
            holders[shaped(call)[0]][call].append(name)

    def saving(shape: str) -> float:
        held = holders[shape]
        return _saving(shape, {call: len(held[call]) for call in held})

    for shape in sorted((one for one in holders if saving(one) > 0), key=saving, reverse=True):
        held = holders[shape]
        owners = dict.fromkeys(name for call in held for name in held[call])
        # Some may have gone into the helper of a larger part.
        left = Counter(call for name in owners for call in calls_of(formulas[name]) if call in held)
        if _saving(shape, left) > 0:
            helper = names.helper(",".join(variables_in(shape)) or "unused", shape)
            calls = {call: helper(*(shaped(call)[1] or ["0"])) for call in left}
            formulas |= {name: with_calls(formulas[name], calls) for name in owners if name != helper.name}


def _shaped(call: str) -> tuple[str, list[str]]:
    """The call with a variable for each thing that it reads, and those things."""
    reads: dict[str, str] = {}
    shape = _READ.sub(
        lambda match: reads.setdefault(match[1], f"v_{len(reads)}") if match[1] else match[0], call
    )
    return shape, list(reads)


def _saving(shape: str, calls: Mapping[str, int]) -> float:
    """About how many bytes a helper would save, given how often each of its calls is made."""
    if sum(calls.values()) < 2:
        return 0
    parameters = len(variables_in(shape))
    repeated_reads = (len(calls) - 1) * (shape.count("v_") - parameters)
    repeats = (sum(calls.values()) - 1) * (len(shape) - _CALL_LENGTH) / _LONGEST_REPEAT
    return (repeated_reads - parameters) * _READ_BYTES + repeats - _HELPER_BYTES
