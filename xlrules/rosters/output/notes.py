"""Keeps what a DM typed among our results, and says which results it hides."""

import re
from dataclasses import replace
from datetime import date

from xlrules.engine import Column
from xlrules.errors import quoted
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.locate.result_columns import OUR_MESSAGE, marked_as_ours
from xlrules.rosters.output.listed import Listed
from xlrules.rosters.parse.own_columns import how_to_override

_FIGURE = re.compile(r"[+-]?\d[\d.,]*(?:e[+-]?\d+)? ?%?", re.IGNORECASE)
_WORDS_BEFORE = re.compile(r"[^()×]*[^\W\d_][^()×]*")
_MOST_TOLD = 20


def with_notes_kept(source: Source, listed: Listed) -> tuple[Listed, list[str]]:
    """Gives the column as it is to be written, and a notice for each cell that holds the DM's words."""
    column = listed.column
    assert column is not None
    is_problem = column is source.table.problem
    values = list(map(marked_as_ours, listed.values) if is_problem else listed.values)
    notices = []
    index = source.results.get(column)
    cells = source.cells(index) if index is not None else []
    written = {
        cell for cell in set(cells) if isinstance(cell, str | date) and not _is_blank_or_figure(column, cell)
    }
    for place, cell in enumerate(cells if written else ()):
        if cell not in written or cell == (ours := listed.values[place]):
            continue
        if is_problem:
            # An earlier release wrote its messages unmarked.
            if not (note := OUR_MESSAGE.sub("", str(cell)).replace(ours or "", "").strip()):
                continue
            values[place] = " ".join(filter(None, [values[place], note]))
            notice = f"{quoted(note)} is kept, as your own note. Delete it when you no longer need it."
        elif column.kind.is_text and _could_be_ours(column, cell, ours):
            continue
        else:
            values[place] = cell
            hidden = f" It hides our {column.label}, {column.kind.show(ours)}." if ours is not None else ""
            notice = (
                f"{quoted(cell)} is kept, as your own note, and does not count.{hidden}"
                f" Clear the cell to get ours back.{how_to_override(column, 'type it under')}"
            )
        notices.append(f"{source.place(source.rows[place], index)}: {notice}")
    if untold := len(notices[_MOST_TOLD:]):
        notices[_MOST_TOLD:] = [f"{untold:,} more of your notes under {quoted(listed.heading)} are kept."]
    return replace(listed, values=values), notices


def _is_blank_or_figure(column: Column, cell: str | date) -> bool:
    """A CSV holds our figures as text."""
    text = tidy(cell)
    return not text or (not column.kind.is_text and bool(_FIGURE.fullmatch(text)))


def _could_be_ours(column: Column, cell: Cell, ours: Cell) -> bool:
    """Whether the cell has the form of this result, and so is an old value to bring up to date."""
    text = tidy(cell)
    if isinstance(ours, str) and text.endswith(f" {ours}") and _WORDS_BEFORE.fullmatch(text[: -len(ours)]):
        return False
    override = column.table.columns.get(f"{column.name}_override")
    if override is not None and override.listing:
        return any(text == row["name"] for row in override.listing.table.rows)
    return bool(column.could_be and column.could_be(text.removeprefix("'")))
