"""Tells the result columns that xlrules wrote from a DM's own columns under the same headings."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from xlrules.engine import Column
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.defined_names import RESULT_MARK
from xlrules.rosters.locate.headings import Source, other_heading, squashed

# A result that no row has is left out, and a DM may have deleted a few, so this share of them is enough.
# Fewer will do under names such as unit_hp, which a DM seldom types.
_ENOUGH_LABELS, _ENOUGH_NAMES = 2 / 3, 1 / 2
# A live workbook's roster shows this many results between the name and the Problem column.
_BESIDE_THE_NAME = 3
# In a DM's own file our messages stand in brackets, so that their words in the same cell can be told apart.
OUR_MESSAGE = re.compile(r"\[xlrules: [^\]]*\]")


def marked_as_ours(message: str | None) -> str | None:
    return message and f"[xlrules: {message.replace('[', '(').replace(']', ')')}]"


def our_results(source: Source, of_log: Collection[Column]) -> dict[Column, int]:
    """The columns that we marked, or, where none is marked, those that stand together as we write them.

    `of_log` has the results that are written only in a campaign.
    """
    headed = source.headed_as_results
    if source.is_wired:
        return _leftmost(source, sorted(headed))
    marked = [
        area.first_column
        for name, area in source.grid.names.items()
        if area.first_row == source.heading_row
        and area.first_column in headed
        # A mark outlives a column that is cleared, where the DM may then type another heading.
        and name.rpartition("_")[0] == RESULT_MARK + headed[area.first_column].name
    ]
    together = (
        [] if marked else max((_together(source, as_names, of_log) for as_names in (True, False)), key=len)
    )
    # We write "Rating BR" only beside a DM's BR. Of two such headings, we added the one at the right last.
    taken = {headed[at] for at in headed if at not in (*marked, *together) and not is_renamed(source, at)}
    renamed = [at for at in sorted(headed, reverse=True) if is_renamed(source, at) and headed[at] in taken]
    return _leftmost(source, [*renamed, *marked, *together])


def may_be_hand_worked(source: Source) -> bool:
    """Whether its results have no mark or message of ours, and are headed as a DM would head them."""
    is_marked = any(name.startswith(RESULT_MARK) for name in source.grid.names)
    if source.is_wired or is_marked or not source.results or source.table.problem in source.results:
        return False
    return all(tidy(source.headings[at]) == one.label for one, at in source.results.items())


def is_hand_worked(source: Source, ours: Mapping[Column, Sequence[Cell]]) -> bool:
    """Whether what stands together as our results do is the DM's own work after all. `ours` has today's results.

    A DM may list the factors, BFR and BR just as we do. Theirs lack some result of ours, and differ in a figure.
    """
    if not may_be_hand_worked(source):
        return False
    typed = source.results
    lacks_one = any(
        one not in typed and any(cell is not None for cell in cells) for one, cells in ours.items()
    )
    return lacks_one and any(
        tidy(cell) not in ("", tidy(right))
        for one, at in typed.items()
        for cell, right in zip(source.cells(at), ours[one], strict=True)
    )


def _leftmost(source: Source, indexes: list[int]) -> dict[Column, int]:
    return {source.headed_as_results[index]: index for index in reversed(indexes)}


def is_renamed(source: Source, index: int) -> bool:
    """Whether the heading is one such as "Rating BR", which xlrules writes when a DM has taken the usual one."""
    return squashed(tidy(source.headings[index])) == squashed(other_heading(source.headed_as_results[index]))


def _together(source: Source, as_names: bool, of_log: Collection[Column]) -> list[int]:
    """Our columns, if we spelt them by their names, as in a CSV, or else by their labels, as in a workbook."""
    table, headed = source.table, source.headed_as_results
    # Where ours is headed "Rating BR", a column headed BR is the DM's.
    headings = {index: tidy(source.headings[index]) for index in headed}
    renamed = {
        column: index
        for index, column in sorted(headed.items())
        if headings[index] == (other_heading(column).lower() if as_names else other_heading(column))
    }
    spelt = [
        index
        for index, column in sorted(headed.items())
        if (
            index == renamed[column]
            if column in renamed
            else headings[index] == (column.name if as_names else column.label)
        )
    ]
    # A copy of a live workbook's roster has a few results and its Problem column beside the name.
    name = source.fields.get(table.fields[0], 0)
    leading = list(range(name + 1, name + _BESIDE_THE_NAME + 2))
    if not (set(leading) <= set(spelt) and headed[leading[-1]] is table.problem):
        leading = []
    run = _longest_in_order(
        source, [at for at in spelt if at not in leading and headed[at] is not table.problem]
    )
    usual = len(table.results) - len(of_log)
    if len(run) + len(leading[:-1]) < usual * (_ENOUGH_NAMES if as_names else _ENOUGH_LABELS):
        return []
    # A result that first had a value on a later day was added at the right.
    later = [
        at
        for at in spelt
        if run and at > run[-1] and (headed[at] is not table.problem or _explains(source, at, run))
    ]
    # Such a copy also has today's strength among its fields.
    among_fields = [at for at in spelt if leading and headed[at] in of_log]
    return [*leading, *run, *later, *among_fields]


def _longest_in_order(source: Source, indexes: list[int]) -> list[int]:
    """The longest run that keeps the order of the results, and has no field inside it."""
    order = {column: place for place, column in enumerate(source.table.results)}
    runs = [indexes[:1]]
    for left, right in pairwise(indexes):
        in_order = order[source.headed_as_results[left]] < order[source.headed_as_results[right]]
        if not in_order or any(left < index < right for index in source.fields.values()):
            runs.append([])
        runs[-1].append(right)
    return max(runs, key=len)


def _explains(source: Source, problem: int, results: list[int]) -> bool:
    """Whether this Problem column is ours: it has a message of ours, or text only on rows with no results."""
    rows = [source.grid.rows[row] for row in source.rows]
    openings = tuple(f'{field.label}: "' for field in source.table.fields)
    texts = [tidy(cells[problem]) for cells in rows]
    return any(text.startswith(openings) or OUR_MESSAGE.search(text) for text in texts) or not any(
        tidy(cells[problem]) and all(tidy(cells[at]) for at in results[:2]) for cells in rows
    )
