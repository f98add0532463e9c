"""Rows that a DM's own column says something about, which the rating would not count."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from xlrules.engine import Column
from xlrules.engine.operations import loose_key
from xlrules.errors import quoted
from xlrules.model.log import LOG
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source, is_printed, meaning, spelt_out, stems
from xlrules.rosters.locate.rows import TOTAL, is_summary, says_total
from xlrules.rosters.parse.doubts.common import YES_OR_AMOUNT, Doubt, blank_rows, count_of_one, rows_where
from xlrules.rosters.parse.heading_units import counts_heads
from xlrules.rosters.parse.values import (
    BLANK_WORDS,
    NO_WORDS,
    YES_WORDS,
    Reading,
    read_cells,
)

# Starts the unit of a heading such as "Officers per 100" or "Troops (000s)".
_UNIT = re.compile(r" per |[/(\[]", re.IGNORECASE)
# Before a field's name, these words leave it the same thing. Others, as in "Temp Willpower", make it another.
# They are matched as stems, which have lost any final s.
_SAME_THING = re.compile(r"(?:has?|have|with|any|is?|are|can|uses?|multi|extra) ?")
_HOW_MANY = re.compile(
    "current|now|left|units|figures|minis|miniatures|tokens|members|warriors|fighters|effectives|manpower|muster"
    "|n|x|amt|(?:.+ )(?:strength|size)"
)
_WHAT_THEY_ARE = re.compile("(?:creature |monster |troop )?(?:type|kind)|race|species|description|base|stats")
_ANOTHER_ABILITY = re.compile("dex(?:terity)?|con(?:stitution)?|wis(?:dom)?")


def other_losses(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds a log's "Casualties" or "Deserters" that is not just the sum of its dead and wounded."""
    if source.table.name != LOG:
        return
    dead, wounded = (source.table.columns[name] for name in ("dead", "wounded"))
    counted = sum(
        (np.nan_to_num(readings[one].values) for one in (dead, wounded) if one in readings),
        np.zeros(len(source.rows)),
    )
    for index in source.own:
        if re.fullmatch(dead.hinted_by, spelt_out(heading := tidy(source.headings[index]))):
            figures = read_cells(dead, source.cells(index)).values
            is_a_sum = (figures == counted) & bool(re.search("casualt|los[st]", heading.lower()))
            message = f"The figure under {quoted(heading)} does not count. Move it to Dead or Wounded."
            yield from (
                (dead, row, message)
                for row in np.flatnonzero((figures > 0) & (counted > 0) & ~is_a_sum).tolist()
            )


def logged_totals(source: Source) -> Iterator[Doubt]:
    """Finds a log's row with a date and a force, that a DM's own column calls a total."""
    if source.table.name == LOG:
        for index in source.own:
            yield from _called_totals(source, index, is_summary, source.table.columns["dead"])


def marked_totals(source: Source) -> Iterator[Doubt]:
    """Finds the parts of a force that a name or a DM's own column calls a total, in more ways than the rules know."""
    count = next((one for one in source.fields if one.required and one.kind.counts_heads), None)
    if source.table.owner is None or count is None:
        return
    tests: dict[int, Callable[[str], object]] = dict.fromkeys(source.own, says_total)
    tests |= {index: TOTAL.fullmatch for one, index in source.fields.items() if one.name == "name"}
    for index, test in tests.items():
        yield from _called_totals(source, index, test, count)


def _called_totals(
    source: Source, index: int, test: Callable[[str], object], blamed: Column
) -> Iterator[Doubt]:
    for row, cell in rows_where(source, index, test).items():
        yield blamed, row, f"The row says {quoted(cell)}, and may be a total of others. If it is, delete it."


def unused_claims(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds rows where a DM's column, such as "Multiattack", speaks of a field that is left blank."""
    for index in (at for at in source.own if at not in (*source.headed_as_results, *source.grid.superseded)):
        heading = tidy(source.headings[index])
        for column, takes_amounts in _spoken_of(source, heading).items():
            blank = blank_rows(source, readings, column)
            for row, cell in rows_where(
                source, index, YES_OR_AMOUNT.fullmatch if takes_amounts else YES_WORDS.__contains__
            ).items():
                if blank[row]:
                    message = (
                        f"It is blank, and {quoted(cell)} under {quoted(heading)} cannot stand for it."
                        f" Rename that column, or head one {quoted(column.label)} and type {column.kind.expects}"
                    )
                    yield column, row, message


def missing_roles(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds rows where a DM's own column says "Officers" or the like, but whose blank role would mean troops."""
    role = source.table.columns.get("role")
    if role is None or role.listing is None:
        return
    usual, *others = (str(row["name"]) for row in role.listing.table.rows)
    spellings = {other.removesuffix(plural) for other in others for plural in ("", "s", "es")}
    blank = blank_rows(source, readings, role)
    for index in source.own:
        heading = tidy(source.headings[index])
        wanted = {*spellings, *YES_WORDS} if heading.lower() in spellings else spellings
        for row, cell in rows_where(source, index, wanted.__contains__).items():
            if blank[row]:
                said = heading if cell.lower() in YES_WORDS else cell
                yield role, row, f"A blank means {usual}, but the row says {quoted(said)}. Type which it is."


def unread_hints(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds rows with an entry under a heading such as "Archers", where every field that it may mean is blank."""
    hinted = [one for one in source.table.fields if one.hinted_by]
    for index in source.own:
        heading = tidy(source.headings[index])
        fields = [one for one in hinted if re.fullmatch(one.hinted_by, spelt_out(heading))]
        if not fields:
            continue
        blank = np.all([blank_rows(source, readings, one) for one in fields], axis=0)
        labels = " or ".join(quoted(one.label) for one in fields)
        for row, cell in rows_where(source, index, partial(_bears_on, fields[0])).items():
            if blank[row]:
                message = (
                    f"{quoted(cell)} under {quoted(heading)} does not count. Put it under {labels}."
                    " If it is something else, rename that column."
                )
                yield fields[0], row, message


def other_head_counts(source: Source) -> Iterator[Doubt]:
    """Finds a row that would be one creature, although a DM's own column may say how many it has."""
    count = count_of_one(source)
    if count is None or count in source.fields:
        return
    headings = {index: tidy(source.headings[index]) for index in source.own}
    has_abilities = any(_ANOTHER_ABILITY.fullmatch(spelt_out(one)) for one in headings.values())
    for index, heading in headings.items():
        spelt = spelt_out(heading)
        is_strength = spelt in ("strength", "str") and not has_abilities
        if is_strength or _HOW_MANY.fullmatch(spelt) or (spelt and counts_heads(heading)):
            for row in np.flatnonzero(read_cells(count, source.cells(index)).values > 1).tolist():
                yield (
                    count,
                    row,
                    (
                        f"{quoted(heading)} may be how many there are. If so, head it {quoted(count.label)}."
                        " If not, add a column with that heading."
                    ),
                )


def other_monsters(source: Source, readings: Mapping[Column, Reading]) -> Iterator[Doubt]:
    """Finds "Scouts" that would be filled in as the monster of that name, though the DM's Race says "Goblin"."""
    columns = source.table.columns
    monster = columns.get("monster")
    indexes = [at for at in source.own if _WHAT_THEY_ARE.fullmatch(spelt_out(tidy(source.headings[at])))]
    if not indexes or monster is None or monster.listing is None:
        return
    known = {loose_key(str(row["name"])) for row in monster.listing.table.rows}
    is_filled_in = blank_rows(source, readings, monster) & blank_rows(source, readings, columns["hp"])
    names = source.cells(source.fields[source.key])
    for index in indexes:
        for row, cell in rows_where(source, index, lambda text: loose_key(text) in known).items():
            if is_filled_in[row] and loose_key(cell).rstrip(";") not in loose_key(tidy(names[row])):
                yield (
                    monster,
                    row,
                    f"The row says {quoted(cell)}, and its name may be another. Type which counts.",
                )


def _bears_on(column: Column, text: str) -> bool:
    """Whether an entry says anything that the field could hold. A share is not enough for a yes."""
    if column.kind.is_text:
        return text not in NO_WORDS + BLANK_WORDS
    return text in YES_WORDS if column.kind.form == "flag" else bool(YES_OR_AMOUNT.fullmatch(text))


def _spoken_of(source: Source, heading: str) -> dict[Column, bool]:
    """The optional figures that a DM's own heading speaks of, and whether an amount under it bears on each."""
    table, found = source.table, {}
    exact = meaning(table, heading)
    # A field's own heading that is not among the fields was set aside, as one that no rating reads.
    if is_printed(heading) or (exact and exact[1] not in source.fields):
        return {}
    endings = [one for one in table.fields if not one.kind.is_text and _ends_with_field(heading, one)]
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


def _ends_with_field(heading: str, column: Column) -> bool:
    """Whether it is the field's name after a word such as "Has", or some part of a share, as "Light cavalry" is."""
    spelt, label = " ".join(stems(heading)), " ".join(stems(column.label))
    if not spelt.endswith(label):
        return False
    start = spelt.removesuffix(label)
    return (
        not start or bool(_SAME_THING.fullmatch(start)) or (column.kind.form == "share" and start[-1] == " ")
    )
