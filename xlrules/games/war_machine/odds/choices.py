"""From two sides of a battle to what a DM would pick for them on the Battle page."""

from collections.abc import Sequence

from xlrules.engine import BLANK, Column, Values
from xlrules.errors import XlrulesError, quoted
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.terms import Terms
from xlrules.model.unit import Unit
from xlrules.odds.names import rows_found, rows_named
from xlrules.odds.sides import Side

MERCY = "mercy"
Sides = tuple[Side, Side]


def _sorted_names(values: Values, side: Side) -> tuple[list[str], list[str]]:
    """The proper names of a side's modifiers, and those of its characters' deeds."""
    typed = [name for name in side.modifiers if name.strip().lower() != MERCY]
    listings = lists.modifier_names, lists.deed_names
    known = [values.column(listing.names).tolist() for listing in listings]
    modifiers, deeds = [], []
    for name, modifier, deed in zip(
        typed, *(rows_found(values, one, typed) for one in listings), strict=True
    ):
        if modifier:
            modifiers.append(known[0][modifier - 1])
        elif deed:
            deeds.append(known[1][deed - 1])
        else:
            offered = "; ".join(filter(None, [*known[0], *known[1], MERCY]))
            raise XlrulesError(f"There is no modifier {quoted(name)}. Choose from: {offered}.")
    return modifiers, deeds


def choices(terms: Terms, sides: Sides) -> dict[Column, Sequence[float | str]]:
    """The tactics, mercy, modifiers and deeds of both sides."""
    values = sides[0].units[0].values
    rows_named(values, lists.tactic_names, [side.tactic for side in sides if side.tactic], "tactic")
    picked: dict[Column, Sequence[float | str]] = {
        terms.tactic.typed: [side.tactic for side in sides],
        terms.mercy: [any(name.strip().lower() == MERCY for name in side.modifiers) for side in sides],
    }
    both = zip(*(_sorted_names(values, side) for side in sides), strict=True)
    for noun, slots, names in zip(("modifiers", "deeds"), (terms.modifiers, terms.deeds), both, strict=True):
        if max(map(len, names)) > len(slots):
            raise XlrulesError(f"A side takes at most {len(slots)} {noun}.")
        for slot, pick in enumerate(slots):
            picked[pick.typed] = [one[slot] if slot < len(one) else "" for one in names]
    return picked


def values_for(terms: Terms, sides: Sides) -> Values:
    """The roster's values, with the terms of this battle worked out and checked."""
    weeks, food = sides[0].siege_weeks, sides[0].food_weeks
    typed = {
        terms.typed_br: [side.units[0][terms.forces.br] for side in sides],
        terms.typed_weeks: weeks,
        terms.food_weeks: BLANK if food is None else food,
        **choices(terms, sides),
    }
    values = sides[0].units[0].values.plus(typed, {terms.table: 2, terms.siege: 1})
    for problem in filter(None, values.column(terms.table.problem)):
        raise XlrulesError(problem)
    # Supplying the sums keeps them from being worked out again for each round.
    return values.plus({column: values.column(column) for column in terms.settled_steps})


def roster_row(unit: Unit, sides: Sides) -> int:
    """The unit's row in `values_for`, counted from 1. It is 0 for one that came from another table."""
    return unit.row + 1 if unit.values is sides[0].units[0].values else 0
