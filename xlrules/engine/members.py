"""Withholds an owner's results while a row that may belong to it, such as a contingent, cannot be counted."""

from typing import NamedTuple

from xlrules.engine.choices import Choice
from xlrules.engine.expressions import Condition, any_of
from xlrules.engine.overflow import MAKE_ROOM, rows_past_end
from xlrules.engine.tables import Table


class Doubts(NamedTuple):
    """`unsound` holds where a member is faulty or stray, and `any` also where one did not fit in the workbook."""

    unsound: Condition
    any: Condition


def check_members(choice: Choice, noun: str, has_faulty: Condition, may_own_a_stray: Condition) -> Doubts:
    """Adds the checks to the table that `choice` picks from. `noun` is what one member is called."""
    members, listing, label = choice.typed.table, choice.listing, choice.typed.label
    owners, members.owner = listing.table, choice.typed
    unowned = Table(f"{members.name}_past_end", rows=[{}]).step(
        "of_no_known_force", rows_past_end(members, owners=owners), always=True
    )
    past_end = (
        (rows_past_end(members, listing.own_key) > 0, f"Some of its {noun}s are past the last row."),
        (unowned > 0, f"It may own a {noun} past the last row, whose {label} is blank or unknown."),
        (may_own_a_stray & (listing.namesakes_past_end > 0), "A force past the last row has the same name."),
    )
    for left_out, why in past_end:
        owners.check(left_out, f"{why} {MAKE_ROOM}")
    owners.check(has_faulty, f"One of its {noun}s has a problem: fix that first.")
    owners.check(
        may_own_a_stray, f"It may own a {noun} whose {label} is blank, unknown or shared: fix that first."
    )
    unsound = has_faulty | may_own_a_stray
    return Doubts(unsound, any_of([unsound, *(left_out for left_out, _ in past_end)]))
