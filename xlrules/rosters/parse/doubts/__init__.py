"""Entries that can be read, but that their heading or their neighbours put in doubt. Each stops its row."""

import math

from xlrules.engine import Column
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.parse.doubts import figures, layout, unread
from xlrules.rosters.parse.values import Reading, read_cells


def mark_doubts(source: Source, readings: dict[Column, Reading], has_parts: bool) -> None:
    """Turns each doubtful entry into a fault. A live sheet's own formulas settle what its cells mean.

    If the table `has_parts`, such as contingents, those fill its blanks, and a DM's "Archers" only repeats them.
    """
    if source.is_wired:
        return
    doubts = [
        *layout.wrong_units(source, readings),
        *layout.shown_in_other_units(source),
        *layout.merged_across(source),
        *layout.merged_down(source),
        *layout.labels_of_sections(source, readings),
        *layout.continued_rows(source, readings),
        *unread.other_losses(source, readings),
        *figures.whole_units_hit_points(source),
        *figures.counts_of_dice(source),
        *figures.magnitudes(source, readings),
        *figures.rolls_to_hit(source, readings),
        *figures.counts_of_attacks(source),
        *figures.leaders_levels(source),
        *unread.logged_totals(source),
        *unread.marked_totals(source),
        *unread.unused_claims(source, readings),
        *unread.missing_roles(source, readings),
        *(() if has_parts else unread.unread_hints(source, readings)),
        *unread.other_head_counts(source),
        *unread.other_monsters(source, readings),
    ]
    for column, row, message in doubts:
        if column not in readings:
            readings[column] = read_cells(column, [None] * len(source.rows))
        readings[column].faults.setdefault(row, message)
        readings[column].values[row] = "" if column.kind.is_text else math.nan
