"""What the rules have to say of rows whose results still stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlrules.engine import Array, Column, Table, Values
from xlrules.rosters.locate.headings import Source

_MOST_TOLD = 50


class Cautioned(NamedTuple):
    row: int
    blamed: Column | None
    message: str


def cautions(table: Table, values: Values) -> list[Cautioned]:
    """The cautions that apply, in the order of their rows, which count from 0. A row with a problem has none."""
    return _listed(table, _applying(table, values))


def _applying(table: Table, values: Values) -> Array:
    """A pair for each caution that applies: its row, and its place among the table's cautions."""
    if not values.size(table):
        return np.empty((0, 2), int)
    is_sound = values.column(table.sound) == 1
    flags = [is_sound & values.of(one.applies) for one in table.cautions]
    return np.argwhere(np.transpose(flags))


def _listed(table: Table, pairs: Array) -> list[Cautioned]:
    return [
        Cautioned(row, table.cautions[at].blamed, table.cautions[at].message) for row, at in pairs.tolist()
    ]


def caution_notices(table: Table, values: Values, sources: Sequence[Source]) -> list[str]:
    """Each caution with its place in the file."""
    if not len(found := _applying(table, values)):
        return []
    places = [(source, row) for source in sources if source.table is table for row in source.rows]
    notices = []
    for one in _listed(table, found[:_MOST_TOLD]):
        source, row = places[one.row]
        place = source.place(row, source.fields.get(one.blamed) if one.blamed is not None else None)
        notices.append(f"{place}: {one.message} The rating stands.")
    if untold := len(found[_MOST_TOLD:]):
        notices.append(
            f'Notices like these that are not shown: {untold:,}. "xlrules explain" gives them all.'
        )
    return notices
