"""Modifiers, tactics and orders, from the names that a DM types."""

from collections.abc import Sequence

from xlrules.engine import Listing, Number, Table, Values
from xlrules.engine import operations as op
from xlrules.engine.tables import Span
from xlrules.errors import XlrulesError, quoted

_typed = Table("typed_names").given_text("name")


def rows_found(values: Values, listing: Listing, names: Sequence[str]) -> list[int]:
    """The row of the listing for each name, counted from 1. It is 0 for an unknown name."""
    plain = [name.replace("_", " ") for name in names]
    rows = values.plus({_typed: plain}).of(Number(op.FIND, listing.key(_typed), Span(listing.keys)))
    return list(rows.astype(int).tolist())


def rows_named(values: Values, listing: Listing, names: Sequence[str], what: str) -> list[int]:
    """Like `rows_found`, but it refuses an unknown name. `what` is their noun, for the error."""
    rows = rows_found(values, listing, names)
    for name, row in zip(names, rows, strict=True):
        if not row:
            choices = "; ".join(filter(None, values.column(listing.names)))
            raise XlrulesError(f"There is no {what} {quoted(name)}. Choose from: {choices}.")
    return rows
