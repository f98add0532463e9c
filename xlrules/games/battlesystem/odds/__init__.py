"""Hit tables and battles, by each of the three methods."""

from collections.abc import Sequence
from functools import partial

from xlrules.odds.methods import PLAN_OPTIONS, Method, SheetEntries
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side

_OPTIONS = ("frontage", "break_point", "volleys", *PLAN_OPTIONS)


def _fight(method: str, a: Side, b: Side, sampling: Sampling) -> Outcome:
    """The solvers and the simulator are slow to load, and a hit table needs neither."""
    from xlrules.games.battlesystem.odds.battle import fight

    return fight(method, a, b, sampling)


def _tracker_entries(method: str, a: Side, b: Side, names: Sequence[str]) -> SheetEntries:
    from xlrules.games.battlesystem.pages import tracker

    shared = a.break_point if a.break_point == b.break_point else 1
    return {tracker.method.typed: [method], tracker.break_point: [shared]}


def _method(name: str, options: tuple[str, ...], on_the_tracker: str) -> Method:
    return Method(
        name, partial(_fight, name), options, True, sheet_entries=partial(_tracker_entries, on_the_tracker)
    )


METHODS = [
    _method("5e", (*_OPTIONS, "advantage"), "3d6"),
    _method("3d6", _OPTIONS, "3d6"),
    _method("crt", _OPTIONS, "CRT"),
]
