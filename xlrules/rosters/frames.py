"""Rosters as pandas data frames."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from xlrules.engine import Array, Table
from xlrules.engine.strays import without_strays
from xlrules.errors import XlrulesError, quoted
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.model.system import System
from xlrules.rosters import reading
from xlrules.rosters.cell_text import name_key
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.headings import Source, source_at
from xlrules.rosters.locate.logs import is_dated
from xlrules.rosters.locate.recognition import recognise
from xlrules.rosters.options import Options
from xlrules.rosters.output.listed import Listed, entries, results
from xlrules.rosters.parse.cautions import caution_notices
from xlrules.rosters.parse.dates import read_date_if_given
from xlrules.rosters.rating import READ_WITH, Roster, companions, rate_sources

File = str | PathLike[str]
_PLAIN = (str, float, int, bool, type(None))


@dataclass(eq=False)
class _Context:
    """What a file held besides its forces. It travels in the frame's `attrs`."""

    system: str | None
    parts: pd.DataFrame | None
    named: Mapping[str, list[Cell]]
    log: pd.DataFrame | None = None
    today: str | None = None
    names: frozenset[str] = frozenset()

    def __deepcopy__(self, memo: object) -> "_Context":
        return self  # pandas copies `attrs` at every step


class _Mark(str):
    """A cell that names a context and carries it, because `merge` and `concat` drop a frame's `attrs`."""

    context: _Context


def _attach(frame: pd.DataFrame, context: _Context) -> None:
    frame.attrs["xlrules"] = context
    if held := companions(context.parts is not None, context.log is not None, context.named):
        mark = _Mark(", ".join(held))
        mark.context = context
        frame[READ_WITH] = pd.Series([mark] * len(frame), dtype=object)


def _holds_marks(label: object) -> bool:
    """`merge` adds a suffix to a label that both frames have."""
    return str(label).startswith(READ_WITH)


def _marks(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.loc[:, list(map(_holds_marks, frame.columns))]


def _contexts_in_cells(frame: pd.DataFrame) -> set[_Context]:
    return {cell.context for cell in _marks(frame).to_numpy().ravel() if isinstance(cell, _Mark)}


def _context_of(frame: pd.DataFrame) -> _Context:
    contexts = _contexts_in_cells(frame)
    if len(contexts) > 1:
        raise XlrulesError(
            "These rows come from several calls of read_roster, each with its own log, contingents or house"
            " rules. Give all the files to one call, or else recalculate each frame and join only the results."
        )
    return contexts.pop() if contexts else frame.attrs.get("xlrules") or _Context(None, None, {})


def _check_nothing_is_lost(frame: pd.DataFrame, given: list[str]) -> None:
    """Saving a frame as text keeps only the words of its marks. What they name must then be `given` again."""
    if "xlrules" in frame.attrs and not _contexts_in_cells(frame):
        return
    saved = (row for row in _marks(frame).to_numpy().tolist() if _Mark not in map(type, row))
    named = {name for row in saved for cell in row if isinstance(cell, str) for name in cell.split(", ")}
    if lost := sorted(named.difference(given)):
        raise XlrulesError(
            f"Some of these forces were read with more ({quoted(', '.join(lost))}), which this frame no longer"
            f" carries. Pass that too, or read the files again with read_roster. To rate them without it, drop the"
            f" column {READ_WITH}."
        )


def read_roster(
    path: File,
    *more: File,
    system: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    read_as: str | None = None,
    today: str | None = None,
) -> pd.DataFrame:
    """One row for each force or unit, with fields under their own names and shares as fractions.

    Contingents, a log, `today` and a live workbook's house rules go along with the frame to `recalculate`,
    and a last column, `read_with`, then names them. The frame itself holds the forces as the campaign began.
    """
    options = Options(
        _system(system),
        today=read_date_if_given(today),
        encoding=encoding,
        read_as=read_as,
        sheets=[sheet] if sheet else [],
    )
    roster = reading.read_roster([Path(file) for file in (path, *more)], options)
    for notice in roster.notices:
        warnings.warn(notice, stacklevel=2)
    frame = _frame(roster, roster.system.roster)
    parts, log = (
        _frame(roster, table) if table and roster.sources_of(table) else None
        for table in (roster.system.parts, roster.system.log)
    )
    names = frozenset(map(name_key, roster.names)) - {""}
    _attach(frame, _Context(roster.system.key, parts, roster.named, log, today, names))
    return frame


def rate_frame(
    frame: pd.DataFrame,
    contingents: pd.DataFrame | None = None,
    system: str | None = None,
    rules: File | None = None,
    log: pd.DataFrame | None = None,
    today: str | None = None,
) -> Roster:
    """Rates a frame, with any contingents and log. The frame becomes the roster's first source."""
    known = _context_of(frame)
    _check_nothing_is_lost(frame, companions(contingents is not None, log is not None, rules))
    contingents = known.parts if contingents is None else contingents
    parts = [] if contingents is None else [_grid(contingents, "contingents")]
    chosen, sources = recognise([_grid(frame, "frame"), *parts], _system(system or known.system))
    if sources[0].grid.file != "frame" or sources[0].table is not chosen.roster:
        raise XlrulesError(
            f"The frame needs columns of {chosen.roster.name}, such as name. Give contingents second."
        )
    if (log := known.log if log is None else log) is not None:
        sources += _log_sources(log, chosen)
    options = Options(
        rules_file=Path(rules) if rules else None,
        today=read_date_if_given(known.today if today is None else today),
    )
    roster = rate_sources(chosen, sources, options, known.named, tells_of_cautions=False)
    values, filtered_out = roster.values, _rows_of_forces_filtered_out(frame, roster)
    for link in roster.links:
        values = without_strays(link, values, filtered_out[link.typed.table])
    cautions = [notice for table in roster.checked for notice in caution_notices(table, values, sources)]
    return replace(roster, values=values, notices=[*roster.notices, *cautions])


def _rows_of_forces_filtered_out(frame: pd.DataFrame, roster: Roster) -> dict[Table, Array]:
    """Flags each contingent and log row whose force was read, but is no longer in the frame.

    They are not removed, since the whole log gives the campaign its start and its today.
    """
    read, names = _context_of(frame).names, list(map(name_key, roster.names))
    marked = _marks(frame)
    was_added = marked.isna().all(axis=1).to_numpy() & (not marked.empty)
    # A force that seems to be gone may be here under a new name, and must not be rated without its rows.
    is_renamed = any(
        name not in read and not was_added[row - 1]
        for name, row in zip(names, roster.sources[0].rows, strict=False)
    )
    gone = frozenset() if is_renamed else read.difference(names)
    return {
        link.typed.table: np.array(
            [name_key(name) in gone for name in roster.values.column(link.typed)], bool
        )
        for link in roster.links
    }


def _log_sources(log: pd.DataFrame, system: System) -> list[Source]:
    """A frame as the log of a war. One with no columns is no log."""
    if not isinstance(log, pd.DataFrame):
        raise XlrulesError(
            "log takes a data frame. To read one from a file, give that file to read_roster too."
        )
    if log.columns.empty:
        return []
    source = source_at(_grid(log, "log"), system.log, 0)
    if not is_dated(source, system):
        raise XlrulesError("The log needs the columns year, month and force.")
    return [source]


def recalculate(
    frame: pd.DataFrame,
    contingents: pd.DataFrame | None = None,
    *,
    system: str | None = None,
    rules: File | None = None,
    log: pd.DataFrame | None = None,
    today: str | None = None,
) -> pd.DataFrame:
    """A copy of the frame with its results. A row that cannot be rated has none, and says why in `problem`.

    `log` and `today`, as in "1015-3", replace any that came with the frame from `read_roster`.
    """
    roster = rate_frame(frame, contingents, system, rules, log, today)
    source, table = roster.sources[0], roster.system.roster
    filtered_out = _rows_of_forces_filtered_out(frame, roster)
    problems = [
        one
        for one in roster.problems
        if one.table is not table and not (one.table in filtered_out and filtered_out[one.table][one.row])
    ]
    for notice in (*roster.notices, *problems):
        warnings.warn(str(notice), stacklevel=2)
    stale = source.results.values()
    rated = frame.iloc[:, [index for index in range(frame.shape[1]) if index not in stale]].copy()
    for name, one in results(roster, table).items():
        placed = _series(one).set_axis([row - 1 for row in source.rows]).reindex(range(len(frame)))
        # A result always has its own name, so a column of the caller's under that name makes way.
        rated.columns = pd.Index([f"{name} (yours)" if label == name else label for label in rated.columns])
        rated[name] = placed.set_axis(frame.index)
    return rated


def _system(key: str | None) -> System | None:
    if key is not None and key not in SYSTEM_KEYS:
        raise XlrulesError(f"{quoted(key)} is not a system. Choose from: {', '.join(SYSTEM_KEYS)}.")
    return load_system(key) if key else None


def _frame(roster: Roster, table: Table) -> pd.DataFrame:
    return pd.DataFrame({name: _series(one) for name, one in entries(roster, table).items()})


def _series(listed: Listed) -> "pd.Series[Any]":
    """A column as a series. An empty column of numbers keeps a numeric type."""
    numeric = listed.column is not None and listed.column.kind.form in ("number", "share")
    return pd.Series(listed.values, dtype=float if numeric and set(listed.values) <= {None} else None)


def _grid(frame: pd.DataFrame, name: str) -> Grid:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    cells = [[cell if type(cell) in _PLAIN else _plain(cell) for cell in row] for row in rows]
    origins = ["the headings", *(f"index {label}" for label in frame.index)]
    headings: list[Cell] = ["" if _holds_marks(label) else str(label) for label in frame.columns]
    return Grid(name, "", [headings, *cells], origins=origins, fractions_expected=True)


def _plain(cell: Any) -> Any:
    if isinstance(cell, _Mark):
        return None
    return cell.item() if isinstance(cell, np.generic) else cell if isinstance(cell, date) else str(cell)
