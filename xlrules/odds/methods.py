"""How a game declares its ways to fight a battle, and how one of them is chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from xlrules.engine import Column
from xlrules.errors import XlrulesError, quoted
from xlrules.model.unit import Unit
from xlrules.odds.outcomes import Outcome
from xlrules.odds.row_order import in_a_fixed_order
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side

SheetEntries = Mapping[Column, Sequence[float | str]]
RosterCells = Mapping[str, float | str | None]
# The options of a method that can fight a plan.
PLAN_OPTIONS = ("targets", "orders")
FEWER_TRIALS = "This battle is so large or so long that it was simulated fewer times than usual."


class TooLarge(XlrulesError):
    """A unit is too large for a method to work out its odds, and would be at any greater count."""


def require_a_count(unit: Unit) -> None:
    if not unit.count:
        raise XlrulesError(f"{quoted(unit.name)} has a count of 0. Put a number before its name.")


def head_counts(fighting: Sequence[Unit]) -> list[RosterCells]:
    return [{unit.system.size.name: unit.count} for unit in fighting]


@dataclass(frozen=True)
class Method:
    name: str
    fight: Callable[[Side, Side, Sampling], Outcome]
    # The fields of `Side` that it obeys. Any other is refused.
    options: tuple[str, ...] = ()
    mixed_sides: bool = False
    # For a battle's own workbook: what changes on each fighting unit's row, and then what is typed on the live
    # sheets, given the sides and the names of those rows.
    roster_cells: Callable[[Sequence[Unit]], Sequence[RosterCells]] = head_counts
    sheet_entries: Callable[[Side, Side, Sequence[str]], SheetEntries] = lambda a, b, names: {}


def method_named(a: Side, name: str | None) -> Method:
    """The method of that name, or else the default for these units."""
    system = a.units[0].system
    methods = {method.name: method for method in system.methods}
    if not methods:
        raise XlrulesError(f"{system.title} has no rules for battles.")
    chosen = name.strip().lower() if name else next(iter(methods))
    if chosen not in methods:
        raise XlrulesError(f"{system.title} has no method {quoted(name)}. Use {' or '.join(methods)}.")
    return methods[chosen]


def method_for(a: Side, name: str | None) -> str:
    return method_named(a, name).name


def fight(a: Side, b: Side, name: str | None, sampling: Sampling) -> Outcome:
    method = method_named(a, name)
    for side in (a, b):
        if len(side.units) > 1 and not method.mixed_sides:
            raise XlrulesError(
                f"The {method.name} method takes one unit a side, but {quoted(side)} is several."
            )
        for option, value in vars(side).items():
            if option not in ("units", "name", *method.options) and value != getattr(type(side), option):
                raise XlrulesError(
                    f"The {method.name} method has no {option.replace('_', ' ')}. Leave that out."
                )

    def fought(first: Side, second: Side) -> Outcome:
        outcome = method.fight(first, second, sampling)
        if 0 < outcome.trials < sampling.trials:
            return replace(outcome, assumptions=[*outcome.assumptions, FEWER_TRIALS])
        return outcome

    if not a.orders:
        return fought(a, b)
    outcome = in_a_fixed_order(fought, a, b)
    without_rules = sorted(
        f"{unit.name}'s {' and '.join(orders.left_out)}, which these rules have no order for"
        for unit, orders in zip([*a.units, *b.units], [*a.orders, *b.orders], strict=True)
        if orders.left_out
    )
    return replace(outcome, left_out=[*outcome.left_out, *without_rules])
