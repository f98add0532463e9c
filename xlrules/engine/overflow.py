"""Rows that a DM has typed below the last one that a workbook's formulas read.

Python reads every row, so it counts none. `sheets/overflow.py` has the formulas.
"""

from collections.abc import Sequence

from xlrules.engine.expressions import Number, Text, any_of, shortcut, words
from xlrules.engine.tables import Column, Span, Table

MAKE_ROOM = "Run: xlrules build FILE --in-place"


class PastTheEnd(Span):
    """A number that is above 0 if some of a table's rows did not fit.

    With a `key`, it is the count of those whose name, or owner's name, has that look-up key. With `owners`, it is
    the count of those whose owner is no row of that table.
    """

    def __init__(self, table: Table, key: Column | None, owners: Table | None) -> None:
        super().__init__(*([] if key is None else [key]))
        self.table, self.key, self.owners = table, key, owners


def rows_past_end(table: Table, key: Column | None = None, owners: Table | None = None) -> Number:
    return shortcut(0, PastTheEnd(table, key, owners))


def left_out_notice(tables: Sequence[Table]) -> Text:
    """A sentence to start a summary with while any of these tables has run out of room, and otherwise nothing."""
    is_full = any_of(rows_past_end(table) > 0 for table in tables)
    return words(is_full, f"Some rows are left out, for lack of room. {MAKE_ROOM}. ")
