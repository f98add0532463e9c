"""Entries that can be read, but that their heading or their neighbours put in doubt. Each stops its row."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

import numpy as np

from xlrules.engine import Array, Column
from xlrules.errors import quoted
from xlrules.model.log import LOG
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source, is_printed, meaning, stems
from xlrules.rosters.locate.rows import TOTAL
from xlrules.rosters.parse.heading_units import disagreement
from xlrules.rosters.parse.values import YES_WORDS, Reading, read_cells

# A field, a place in the source's rows, and the message.
_Doubt = tuple[Column, int, str]

_YES_OR_AMOUNT = re.compile(rf"{'|'.join(YES_WORDS)}|[+x×]?[\d.]*[1-9].*|(?:two|three|four|twice)\b.*")
# Starts the unit of a heading such as "Officers per 100" or "Troops (000s)".
_UNIT = re.compile(r" per |[/(\[]", re.IGNORECASE)
# A shorter name ends other words by chance, as "ac" ends "almanac".
_SHORTEST_ENDING = 5
# Headings that a log may have for changes of strength, and the fields that each could mean.
_CHANGES = {
    re.compile(
        r"(?:(?:total|our|men|troops) )?(?:casualties|loss(?:es)?|lost|deserte(?:d|rs))", re.IGNORECASE
    ): ("dead", "wounded"),
    re.compile(r"reinforcements?|replacements?|new troops|joined", re.IGNORECASE): ("recruits",),
}


def mark_doubts(source: Source, readings: dict[Column, Reading]) -> None:
    """Turns each doubtful entry into a fault. A live sheet's own formulas settle what its cells mean."""
    if source.is_wired:
        return
    doubts = [
        *_wrong_units(source, readings),
        *_totals(source, readings),
        *_unused_claims(source, readings),
        *_missing_roles(source, readings),
        *_unread_losses(source, readings),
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
    is_named = (
        readings[name].values != "" if name in readings else np.zeros(len(source.rows), bool)
    ).tolist()
    kit = [readings[one].values != "" for one in texts if one is not name]
    has_kit = np.any([np.zeros(len(source.rows), bool), *kit], axis=0).tolist()
    counts = np.nan_to_num(readings[count].values).tolist()
    forces = defaultdict(list)
    for row, force in enumerate(readings[owner].values.tolist()):
        forces[force.lower()].append(row)
    totals = {
        row
        for rows in forces.values()
        if not all(is_named[row] and has_kit[row] for row in rows)
        for row in _adding_up(rows, counts, is_named, has_kit)
    }
    for index in (*source.own, *(source.fields[one] for one in texts)):
        totals.update(
            _rows_where(source, index, TOTAL.fullmatch if index == source.fields.get(name) else _says_total)
        )
    message = "This row may be a total of others. If it is, delete it. If not, give it its own name and role."
    for row in sorted(totals):
        yield count, row, message


def _says_total(text: str) -> bool:
    """Outside the names, words such as "average" and "all" describe troops, so only "total" counts."""
    return "total" in text and bool(TOTAL.fullmatch(text))


def _adding_up(
    rows: Sequence[int], counts: Sequence[float], is_named: Sequence[bool], has_kit: Sequence[bool]
) -> Iterator[int]:
    """Those of one force's rows that have a total's head count, and are less described than the rest."""
    running = [0.0, *accumulate(counts[row] for row in rows)]
    earlier_sums = {total: place for place, total in enumerate(running)}
    any_named, any_kit = any(is_named[row] for row in rows), any(has_kit[row] for row in rows)
    largest_described = max((counts[row] for row in rows if is_named[row] or has_kit[row]), default=math.inf)
    for place, row in enumerate(rows):
        heads, is_bare, lacks_name = counts[row], not has_kit[row], any_named and not is_named[row]
        adds_up_all = len(rows) > 2 and heads * 2 == running[-1]
        adds_up_those_above = earlier_sums.get(running[place] - heads, place) < place - 1
        if adds_up_all or adds_up_those_above:
            if lacks_name or (is_bare and (any_kit or not any_named)):
                yield row
        # A total may be out of date, or leave out the officers, or have only one row to add up.
        elif lacks_name and is_bare and heads >= largest_described:
            yield row


def _unused_claims(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds rows where a DM's column, such as "Multiattack", speaks of a field that is left blank."""
    for index in (at for at in source.own if at not in (*source.headed_as_results, *source.grid.superseded)):
        heading = tidy(source.headings[index])
        for column, takes_amounts in _spoken_of(source, heading).items():
            blank = _blank(source, readings, column)
            for row, cell in _rows_where(
                source, index, _YES_OR_AMOUNT.fullmatch if takes_amounts else YES_WORDS.__contains__
            ).items():
                if blank[row]:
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
    spellings = {other.removesuffix(plural) for other in others for plural in ("", "s", "es")}
    blank = _blank(source, readings, role)
    for index in (*source.own, *(at for one, at in source.fields.items() if one.name == "name")):
        heading = tidy(source.headings[index])
        wanted = {*spellings, *YES_WORDS} if heading.lower() in spellings else spellings
        for row, cell in _rows_where(source, index, wanted.__contains__).items():
            if blank[row]:
                said = heading if cell.lower() in YES_WORDS else cell
                yield role, row, f"A blank means {usual}, but the row says {quoted(said)}. Type which it is."


def _rows_where(source: Source, index: int, test: Callable[[str], object]) -> dict[int, str]:
    """Each row whose text in this column passes the test, with that text. Repeated entries are tested once."""
    cells = source.cells(index)
    passed = {cell: text for cell in set(cells) if (text := tidy(cell)) and test(text.lower())}
    return {row: passed[cell] for row, cell in enumerate(cells) if cell in passed} if passed else {}


def _unread_losses(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds a log's rows whose only losses or gains stand under a heading such as "Casualties"."""
    if source.table.name != LOG:
        return
    for index in source.own:
        heading = tidy(source.headings[index])
        for pattern, names in _CHANGES.items():
            if not pattern.fullmatch(heading):
                continue
            fields = [source.table.columns[name] for name in names]
            blank = np.all([_blank(source, readings, one) for one in fields], axis=0)
            labels = " or ".join(quoted(one.label) for one in fields)
            for row, cell in _rows_where(source, index, _YES_OR_AMOUNT.fullmatch).items():
                if blank[row]:
                    message = f"{quoted(cell)} under {quoted(heading)} does not count. Put it under {labels}."
                    yield fields[0], row, message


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
