"""Entries that can be read, but that their heading or their neighbours put in doubt. Each stops its row."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np

from xlrules.engine import Array, Column
from xlrules.errors import quoted
from xlrules.rosters.cell_text import name_key, tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.headings import Source, is_printed, meaning, stems
from xlrules.rosters.locate.rows import TOTAL
from xlrules.rosters.parse.heading_units import disagreement
from xlrules.rosters.parse.values import YES_WORDS, Reading, read_cells

# A field, a place in the source's rows, and the message.
_Doubt = tuple[Column, int, str]

_AMOUNT = re.compile(r"[+x×]?[\d.]*[1-9].*|(?:two|three|four|twice)\b.*")
# Starts the unit of a heading such as "Officers per 100" or "Troops (000s)".
_UNIT = re.compile(r" per |[/(\[]", re.IGNORECASE)
# A shorter name ends other words by chance, as "ac" ends "almanac".
_SHORTEST_ENDING = 5


def mark_doubts(source: Source, readings: dict[Column, Reading]) -> None:
    """Turns each doubtful entry into a fault. A live sheet's own formulas settle what its cells mean."""
    if source.is_wired:
        return
    doubts = [
        *_wrong_units(source, readings),
        *_totals(source, readings),
        *_unused_claims(source, readings),
        *_missing_roles(source, readings),
    ]
    for column, row, message in doubts:
        if column not in readings:
            readings[column] = read_cells(column, [None] * len(source.rows))
        readings[column].faults.setdefault(row, message)
        readings[column].values[row] = "" if column.kind.is_text else math.nan


def _wrong_units(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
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
            fractions = np.flatnonzero((values > 0) & (values < 1)).tolist()
            shown = source.grid.percent_rows(index) if fractions else ()
            # Asking how a cell is shown is slow, so the first one speaks for its column.
            if fractions and source.rows[fractions[0]] in shown:
                message = f"It is shown as a percentage. Clear that format, and type {column.kind.expects}"
                yield from ((column, row, message) for row in fractions if source.rows[row] in shown)


def _totals(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds the parts of a force that may only add up its other parts, which would then count twice."""
    owner, name = source.key, source.table.columns.get("name")
    count = next((one for one in source.fields if one.required and one.kind.counts_heads), None)
    if name is None or name is owner or count is None:
        return
    texts = [one for one in source.fields if one.kind.is_text and one is not owner]
    described = [{one for one in texts if readings[one].values[row]} for row in range(len(source.rows))]
    counts = np.nan_to_num(readings[count].values).tolist()
    forces = defaultdict(list)
    for row, force in enumerate(readings[owner].values.tolist()):
        forces[name_key(force)].append(row)
    totals = {row for rows in forces.values() for row in _adding_up(rows, counts, described, name)}
    for index in (*source.own, *(source.fields[one] for one in texts)):
        cells = source.cells(index)
        labels = {cell for cell in set(cells) if _is_total_label(cell, index == source.fields.get(name))}
        totals.update(row for row, cell in enumerate(cells) if cell in labels)
    message = "This row may be a total of others. If it is, delete it. If not, give it its own name and role."
    for row in sorted(totals):
        yield count, row, message


def _is_total_label(cell: Cell, is_name: bool) -> bool:
    """Outside the names, words such as "average" and "all" describe troops."""
    return (
        isinstance(cell, str) and (is_name or "total" in cell.lower()) and bool(TOTAL.fullmatch(tidy(cell)))
    )


def _adding_up(
    rows: Sequence[int], counts: Sequence[float], described: Sequence[set[Column]], name: Column
) -> Iterator[int]:
    """Those of one force's rows that have a total's head count, and are less described than the rest.

    `described` has each row's fields of text that are filled in.
    """
    running = [0.0, *accumulate(counts[row] for row in rows)]
    earlier_sums = {total: place for place, total in enumerate(running)}
    is_named = any(name in described[row] for row in rows)
    has_kit = any(described[row] - {name} for row in rows)
    largest_described = max((counts[row] for row in rows if described[row]), default=math.inf)
    for place, row in enumerate(rows):
        heads, is_bare = counts[row], not described[row] - {name}
        lacks_name = is_named and name not in described[row]
        adds_up_all = len(rows) > 2 and heads * 2 == running[-1]
        adds_up_those_above = earlier_sums.get(running[place] - heads, place) < place - 1
        if adds_up_all or adds_up_those_above:
            if lacks_name or (is_bare and (has_kit or not is_named)):
                yield row
        # A total may be out of date, or leave out the officers, or have only one row to add up.
        elif lacks_name and is_bare and heads >= largest_described:
            yield row


def _unused_claims(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds rows where a DM's column, such as "Multiattack", speaks of a field that is left blank."""
    for index in (at for at in source.own if at not in source.headed_as_results):
        heading = tidy(source.headings[index])
        for column, takes_amounts in _spoken_of(source, heading).items():
            blank = _blank(source, readings, column)
            for row, cell in enumerate(map(tidy, source.cells(index))):
                if blank[row] and (
                    cell.lower() in YES_WORDS or (takes_amounts and _AMOUNT.fullmatch(cell.lower()))
                ):
                    message = (
                        f"It is blank, and {quoted(cell)} under {quoted(heading)} cannot stand for it."
                        f" Rename that column, or head one {quoted(column.label)} and type {column.kind.expects}"
                    )
                    yield column, row, message


def _missing_roles(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds rows that say "Officers" or the like, but whose blank role would mean the first in its list."""
    role = source.table.columns.get("role")
    if role is None or role.listing is None:
        return
    usual, *others = (str(row["name"]) for row in role.listing.table.rows)
    blank = _blank(source, readings, role)
    for index in (*source.own, *(at for one, at in source.fields.items() if one.name == "name")):
        heading = tidy(source.headings[index])
        for row, cell in enumerate(map(tidy, source.cells(index))):
            said = heading if cell.lower() in YES_WORDS else cell
            if blank[row] and any(said.lower() + plural in others for plural in ("", "s", "es")):
                yield role, row, f"A blank means {usual}, but the row says {quoted(said)}. Type which it is."


def _blank(source: Source, readings: Mapping[Column, Reading], column: Column) -> Array:
    return readings[column].blank if column in readings else np.ones(len(source.rows), bool)


def _spoken_of(source: Source, heading: str) -> dict[Column, bool]:
    """The optional figures that a DM's own heading speaks of, and whether an amount under it bears on each."""
    table, found = source.table, {}
    exact = meaning(table, heading)
    # A field's own heading that is not among the fields was set aside, as one that no rating reads.
    if is_printed(heading) or (exact and exact[1] not in source.fields):
        return {}
    endings = [
        one for one in table.fields if not one.kind.is_text and _ends_with(stems(heading), stems(one.label))
    ]
    if endings:
        longest = max(endings, key=lambda one: len(one.label))
        # Head counts such as "Enemy troops" are common in a DM's own columns.
        found[longest] = not longest.kind.counts_heads
    if meant := exact or meaning(table, _UNIT.split(heading)[0]):
        found[meant[1]] = True
    return {
        one: takes_amounts
        for one, takes_amounts in found.items()
        if one.role == "field" and not (one.kind.is_text or one.dispensable or one.required)
    }


def _ends_with(heading: list[str], label: list[str]) -> bool:
    ending = " ".join(label)
    return f" {' '.join(heading)}".endswith(ending if len(ending) >= _SHORTEST_ENDING else f" {ending}")
