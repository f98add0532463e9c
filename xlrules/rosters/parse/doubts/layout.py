"""Entries that a merged cell, the next row, or a unit in their heading or format, puts in doubt."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

import numpy as np

from xlrules.engine import Column
from xlrules.errors import quoted
from xlrules.model.log import LOG
from xlrules.model.pay import PAY
from xlrules.model.system import FOR_CARDS
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.parse.doubts.common import YES_OR_AMOUNT, Doubt, count_of_one, rows_where
from xlrules.rosters.parse.heading_units import disagreement, other_units
from xlrules.rosters.parse.values import (
    BLANK_WORDS,
    Reading,
)

# A pegasus and a cyclops are one each.
_PLURAL = re.compile(r"(?:(?<![us])(?<!op)s|men)$", re.IGNORECASE)


def wrong_units(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    for column, index in source.fields.items():
        heading = source.heading_with_hints(index)
        if unit := disagreement(column, heading):
            message = (
                f"The heading {quoted(heading)} makes this {unit}, which the rules cannot use."
                f" Head it {quoted(column.label)}, and type {column.kind.expects}"
            )
            cells = source.cells(index)
            for row in np.flatnonzero(np.nan_to_num(readings[column].values)).tolist():
                # A yes is a yes under any heading.
                if column.kind.form != "flag" or tidy(cells[row]) in ("1", "1.0"):
                    yield column, row, message
        elif column.kind.form == "number":
            values = readings[column].values
            fractions = ((values > 0) & (values < 1)).nonzero()[0].tolist()
            shown = source.grid.percent_rows(index) if fractions else ()
            # Asking how a cell is shown is slow, so the first one speaks for its column.
            if fractions and source.rows[fractions[0]] in shown:
                message = f"It is shown as a percentage. Clear that format, and type {column.kind.expects}"
                yield from ((column, row, message) for row in fractions if source.rows[row] in shown)


def merged_across(source: Source) -> Iterator[Doubt]:
    """Finds an entry that is merged over several fields, and may be meant for each of them or for only one."""
    wide = [area for area in source.grid.merges if area.first_column < area.last_column]
    places = {row: place for place, row in enumerate(source.rows)} if wide else {}
    for top, left, bottom, right in wide:
        covered = [column for column, index in source.fields.items() if left < index <= right]
        rows = range(top, min(bottom + 1, len(source.grid.rows))) if covered else ()
        for row in filter(places.__contains__, rows):
            entry = tidy(source.grid.rows[row][left])
            if entry and entry.lower() not in BLANK_WORDS and left != source.fields[source.key]:
                message = f"It is merged with {quoted(entry)}, on its left. Unmerge them, and fill in each."
                yield from ((column, places[row], message) for column in covered)


def merged_down(source: Source) -> Iterator[Doubt]:
    """Finds a head count or a log's figure that is merged over several rows, and would be added once for each."""
    tall = [area for area in source.grid.merges if area.first_row < area.last_row]
    is_log = source.table.name == LOG
    for column, index in source.fields.items() if tall else ():
        if column.kind.counts_heads or (is_log and not (column.required or column.kind.is_text)):
            message = (
                "It is merged with the cell above, so it would count twice. Unmerge them, or join the rows."
            )
            for area in (one for one in tall if one.first_column == index):
                first, last = (
                    bisect_left(source.rows, area.first_row),
                    bisect_right(source.rows, area.last_row),
                )
                if last - first > 1 and tidy(source.grid.rows[area.first_row][index]):
                    yield from ((column, row, message) for row in range(first + 1, last))


def shown_in_other_units(source: Source) -> Iterator[Doubt]:
    """Finds a figure whose cell format prints another unit after it, as 0 "squares" does."""
    for column, index in source.fields.items():
        if (others := other_units(column)) and (shown := source.grid.rows_printing(others)(index)):
            message = f"Its cell shows it in other units. Clear that format, and type {column.kind.expects}"
            filled = rows_where(source, index, YES_OR_AMOUNT.fullmatch)
            yield from ((column, row, message) for row in filled if source.rows[row] in shown)


def continued_rows(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds a row that may go on in the next, which has a second attack or the like, but no name or head count."""
    key = source.key
    if key.name != "name":
        return
    is_bare = readings[key].blank
    for column in (
        one for one in source.fields if one.kind.counts_heads or one.name in ("ac", "leader_level")
    ):
        is_bare = is_bare & readings[column].blank
    message = "The row below has no name, so it may be more of this one. Put it all on one row."
    for row in np.flatnonzero(is_bare[1:] & ~is_bare[:-1]).tolist():
        rated = (one for one in source.fields if one.section not in (key.section, FOR_CARDS, PAY))
        filled = next((one for one in rated if not readings[one].blank[row + 1]), None)
        if filled is not None and source.rows[row + 1] == source.rows[row] + 1:
            yield filled, row, message


def labels_of_sections(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds a row with only a name such as "Orcs", above a counted one. It would be a unit of one."""
    count = count_of_one(source)
    if count is None or count not in source.fields:
        return
    is_uncounted = readings[count].blank
    for row in np.flatnonzero(is_uncounted[:-1] & ~is_uncounted[1:]).tolist():
        cells = source.grid.rows[source.rows[row]]
        filled = [tidy(cells[index]) for index in {*source.fields.values()} if tidy(cells[index])]
        if len(filled) == 1 and _PLURAL.search(filled[0]):
            yield (
                count,
                row,
                "This row may be a label for those below. Delete it, or type how many there are.",
            )
