"""Keeps what a DM typed among our results, and says which results it hides and which were replaced."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from xlrules.engine import Column
from xlrules.errors import quoted
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.locate.result_columns import OUR_MESSAGE, marked_as_ours
from xlrules.rosters.output.listed import Listed
from xlrules.rosters.parse.own_columns import how_to_override
from xlrules.rosters.parse.values import read_cells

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
        elif column.kind.is_text and could_be_ours(column, cell, ours):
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


def replaced_results(source: Source, columns: Iterable[Listed]) -> list[str]:
    """Tells how many old results change. Any of them may be a figure that the DM typed, and we cannot know."""
    changed = [
        (one.column, source.results[one.column], rows, one.values[rows[0]])
        for one in columns
        if one.column in source.results and one.column is not source.table.problem
        if (rows := _replaced_rows(source, one.column, one.values))
    ]
    if not changed:
        return []
    count = sum(len(rows) for _, _, rows, _ in changed)
    # The example is one that can be overruled, if there is any.
    column, index, rows, new = max(changed, key=lambda one: bool(how_to_override(one[0])))
    row = source.rows[rows[0]]
    return [
        f"{source.place(row, index)}: {column.label} changes from {quoted(source.grid.rows[row][index])} to"
        f" {quoted(column.kind.show(new))}. Results that change in all: {count:,}. If you typed over a result,"
        f" your figure does not count.{how_to_override(column, 'type it under')}"
    ]


def _replaced_rows(source: Source, column: Column, values: Sequence[Cell]) -> list[int]:
    cells = source.cells(source.results[column])
    if column.kind.is_text:
        pairs = enumerate(zip(cells, values, strict=True))
        return [
            row for row, (old, new) in pairs if old != new and tidy(old).removeprefix("'") not in ("", new)
        ]
    olds = read_cells(column, cells, source.grid.decimal_comma).values
    # Words that the DM typed are kept, so they stand among the new values too.
    news = np.array([one if isinstance(one, int | float) else np.nan for one in values], float)
    differing = np.flatnonzero(~np.isnan(olds) & ~np.isclose(olds, news, rtol=1e-9)).tolist()
    return [row for row in differing if values[row] != cells[row]]


def _is_blank_or_figure(column: Column, cell: str | date) -> bool:
    """A CSV holds our figures as text."""
    text = tidy(cell)
    return not text or (not column.kind.is_text and bool(_FIGURE.fullmatch(text)))


def could_be_ours(column: Column, cell: Cell, ours: Cell = None) -> bool:
    """Whether the cell has the form of this result, and so is an old value to bring up to date."""
    text = tidy(cell)
    if not column.kind.is_text:
        return bool(_FIGURE.fullmatch(text))
    if isinstance(ours, str) and text.endswith(f" {ours}") and _WORDS_BEFORE.fullmatch(text[: -len(ours)]):
        return False
    override = column.table.columns.get(f"{column.name}_override")
    if override is not None and override.listing:
        return any(text == row["name"] for row in override.listing.table.rows)
    return bool(column.could_be and column.could_be(text.removeprefix("'")))
