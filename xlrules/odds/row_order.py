"""Fights a plan in an order of its own, so that the order of the plan's rows cannot change any die."""

from collections.abc import Callable
from dataclasses import replace

from xlrules.odds.outcomes import Outcome
from xlrules.odds.sides import Side

_OTHER_SIDE = {"a": "b", "b": "a"}


def in_a_fixed_order(fight: Callable[[Side, Side], Outcome], a: Side, b: Side) -> Outcome:
    """Sorts the sides and their units, fights, and puts the outcome back in the plan's own order."""
    if a.name.lower() > b.name.lower():
        outcome = _with_sides_swapped(fight(_sorted(b), _sorted(a)))
    else:
        outcome = fight(_sorted(a), _sorted(b))
    fought = [(unit.side, unit.name) for unit in outcome.units]
    places = [
        fought.index((letter, unit.name)) for letter, side in (("a", a), ("b", b)) for unit in side.units
    ]
    return replace(
        outcome,
        units=[outcome.units[at] for at in places],
        course=[outcome.course[at] for at in places] if outcome.course else (),
    )


def _sorted(side: Side) -> Side:
    """Where room is short, units with a target take it first, and then the smallest, such as heroes."""
    rows = sorted(
        zip(side.units, side.orders, strict=True),
        key=lambda row: (not row[1].target, row[0].count, row[0].name.lower()),
    )
    return replace(side, units=[unit for unit, _ in rows], orders=[orders for _, orders in rows])


def _with_sides_swapped(outcome: Outcome) -> Outcome:
    swapped = {
        f"{side}_{name}": getattr(outcome, f"{other}_{name}")
        for side, other in _OTHER_SIDE.items()
        for name in ("wins", "losses", "survivors")
    }
    return replace(
        outcome,
        units=[replace(unit, side=_OTHER_SIDE[unit.side]) for unit in outcome.units],
        cannot_win=[_OTHER_SIDE[side] for side in outcome.cannot_win],
        **swapped,
    )
