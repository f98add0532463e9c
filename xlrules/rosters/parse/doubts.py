"""Entries that can be read, but that their heading or their neighbours put in doubt. Each stops its row."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from xlrules.engine import Array, Column
from xlrules.errors import quoted
from xlrules.model.log import LOG
from xlrules.rosters.cell_text import NUMERIC, tidy
from xlrules.rosters.locate.headings import Source, is_printed, meaning, spelt_out, stems
from xlrules.rosters.locate.rows import TOTAL, says_total
from xlrules.rosters.parse.heading_units import disagreement, other_units
from xlrules.rosters.parse.values import (
    BLANK_WORDS,
    MAY_BE_A_CHANGE,
    NO_WORDS,
    YES_WORDS,
    Reading,
    read_cells,
)

# A field, a place in the source's rows, and the message.
_Doubt = tuple[Column, int, str]

_YES_OR_AMOUNT = re.compile(rf"{'|'.join(YES_WORDS)}|[+x×]?[\d.]*[1-9].*|(?:two|three|four|twice)\b.*")
# Starts the unit of a heading such as "Officers per 100" or "Troops (000s)".
_UNIT = re.compile(r" per |[/(\[]", re.IGNORECASE)
# Before a field's name, these words leave it the same thing. Others, as in "Temp Willpower", make it another.
# They are matched as stems, which have lost any final s.
_SAME_THING = re.compile(r"(?:has?|have|with|any|is?|are|can|uses?|multi|extra) ?")
# Headings that may be for a whole unit, although the same words without "unit" are for one creature.
_UNITS_HP = re.compile(r"(?=.*\b(?:unit|force)\b)(?!.*\b(?:avg|average|each|per)\b)", re.IGNORECASE)
# Mail and Steel's own table of Magnitudes ends here.
_GREATEST_MAGNITUDE = 9
# Both scales of AC meet here.
_UNARMOURED = 10
_ADDED_DAMAGE = re.compile(r"\+ ?\d+(?:d\d+)?")


def mark_doubts(source: Source, readings: dict[Column, Reading], has_parts: bool) -> None:
    """Turns each doubtful entry into a fault. A live sheet's own formulas settle what its cells mean.

    If the table `has_parts`, such as contingents, those fill its blanks, and a DM's "Archers" only repeats them.
    """
    if source.is_wired:
        return
    doubts = [
        *_wrong_units(source, readings),
        *_shown_in_other_units(source),
        *_merged_across(source),
        *_merged_down(source),
        *_other_losses(source, readings),
        *_whole_units_hit_points(source),
        *_counts_of_dice(source),
        *_magnitudes(source, readings),
        *_rolls_to_hit(source, readings),
        *_added_damage(source),
        *_short_years(source, readings),
        *_marked_totals(source),
        *_unused_claims(source, readings),
        *_missing_roles(source, readings),
        *(() if has_parts else _unread_hints(source, readings)),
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
            fractions = ((values > 0) & (values < 1)).nonzero()[0].tolist()
            shown = source.grid.percent_rows(index) if fractions else ()
            # Asking how a cell is shown is slow, so the first one speaks for its column.
            if fractions and source.rows[fractions[0]] in shown:
                message = f"It is shown as a percentage. Clear that format, and type {column.kind.expects}"
                yield from ((column, row, message) for row in fractions if source.rows[row] in shown)


def _merged_across(source: Source) -> Iterator[_Doubt]:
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


def _merged_down(source: Source) -> Iterator[_Doubt]:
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


def _shown_in_other_units(source: Source) -> Iterator[_Doubt]:
    """Finds a figure whose cell format prints another unit after it, as 0 "squares" does."""
    for column, index in source.fields.items():
        if (others := other_units(column)) and (shown := source.grid.rows_printing(others)(index)):
            message = f"Its cell shows it in other units. Clear that format, and type {column.kind.expects}"
            filled = _rows_where(source, index, _YES_OR_AMOUNT.fullmatch)
            yield from ((column, row, message) for row in filled if source.rows[row] in shown)


def _other_losses(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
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
            is_a_sum = (figures == counted) & ("deser" not in heading.lower())
            message = f"The figure under {quoted(heading)} does not count. Move it to Dead or Wounded."
            yield from (
                (dead, row, message)
                for row in np.flatnonzero((figures > 0) & (counted > 0) & ~is_a_sum).tolist()
            )


def _whole_units_hit_points(source: Source) -> Iterator[_Doubt]:
    """Finds hit points under a heading such as "Unit HP", which may be those of all its creatures."""
    hp = source.table.columns.get("hp")
    if hp in source.fields and _UNITS_HP.match(
        (heading := tidy(source.headings[source.fields[hp]])).replace("_", " ")
    ):
        message = f"{quoted(heading)} may be those of the whole unit. Give one creature's, under {quoted(hp.label)}."
        yield from (
            (hp, row, message) for row in _rows_where(source, source.fields[hp], _YES_OR_AMOUNT.fullmatch)
        )


def _counts_of_dice(source: Source) -> Iterator[_Doubt]:
    """Finds hit dice that may be how many: any plain figure under "HD", and elsewhere one that is below a d4."""
    die = source.table.columns.get("hit_die")
    if die in source.fields:
        heading = tidy(source.headings[source.fields[die]])
        is_count = NUMERIC.fullmatch if stems(heading) == ["hd"] else re.compile(r"[0-3](\.\d*)?").fullmatch
        for row, cell in _rows_where(source, source.fields[die], is_count).items():
            yield die, row, f"{quoted(cell)} under {quoted(heading)} may be how many. Type it as in d8."


def _magnitudes(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds a "Size" whose figures are all so small that they may be Magnitudes, and not head counts."""
    troops, magnitude = (source.table.columns.get(name) for name in ("troops", "magnitude"))
    if magnitude is None or troops not in source.fields or magnitude in source.headed_as_results.values():
        return
    sizes = np.nan_to_num(readings[troops].values)
    if (
        stems(tidy(source.headings[source.fields[troops]])) == ["size"]
        and (sizes <= _GREATEST_MAGNITUDE).all()
    ):
        message = (
            f'This Size may be a Magnitude. Head the column "{troops.label}", and type how many there are.'
        )
        yield from ((troops, row, message) for row in np.flatnonzero(sizes).tolist())


def _rolls_to_hit(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds a "To hit" so high, beside an AC so low, that it may be an older edition's roll and not a bonus."""
    bonus, ac = (source.table.columns.get(name) for name in ("attack_bonus", "ac"))
    if bonus in source.fields and ac in source.fields:
        is_old = (readings[bonus].values >= _UNARMOURED) & (readings[ac].values < _UNARMOURED)
        if is_old.any() and spelt_out(heading := tidy(source.headings[source.fields[bonus]])) == "to hit":
            message = f"{quoted(heading)} may be a THAC0. If it is a bonus, head it {quoted(bonus.label)}."
            yield from ((bonus, row, message) for row in np.flatnonzero(is_old).tolist())


def _added_damage(source: Source) -> Iterator[_Doubt]:
    """Finds damage such as +2 where a blank would be a monster's, as it may be meant to be added to that."""
    damage = source.table.columns.get("damage")
    if "monster" in source.table.columns and damage in source.fields:
        for row, cell in _rows_where(source, source.fields[damage], _ADDED_DAMAGE.fullmatch).items():
            yield damage, row, f"{quoted(cell)} {MAY_BE_A_CHANGE}"


def _short_years(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds a year such as 14 or 10144 in a log that also has 1014, which would make it a war of a thousand years."""
    year = source.table.columns.get("year")
    if year in source.fields and ((years := readings[year].values) >= 1000).any():
        message = "Other years have four digits. Type this one in full."
        yield from ((year, row, message) for row in np.flatnonzero(years < 100).tolist())
        if (years < 10_000).any():
            message = "Other years have only four digits. Check this one."
            yield from ((year, row, message) for row in np.flatnonzero(years >= 10_000).tolist())


def _marked_totals(source: Source) -> Iterator[_Doubt]:
    """Finds the parts of a force that a name or a DM's own column calls a total, in more ways than the rules know."""
    count = next((one for one in source.fields if one.required and one.kind.counts_heads), None)
    if source.table.owner is None or count is None:
        return
    tests: dict[int, Callable[[str], object]] = dict.fromkeys(source.own, says_total)
    tests |= {index: TOTAL.fullmatch for one, index in source.fields.items() if one.name == "name"}
    for index, test in tests.items():
        for row, cell in _rows_where(source, index, test).items():
            yield (
                count,
                row,
                f"The row says {quoted(cell)}, and may be a total of others. If it is, delete it.",
            )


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
    """Finds rows where a DM's own column says "Officers" or the like, but whose blank role would mean troops."""
    role = source.table.columns.get("role")
    if role is None or role.listing is None:
        return
    usual, *others = (str(row["name"]) for row in role.listing.table.rows)
    spellings = {other.removesuffix(plural) for other in others for plural in ("", "s", "es")}
    blank = _blank(source, readings, role)
    for index in source.own:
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


def _unread_hints(source: Source, readings: Mapping[Column, Reading]) -> Iterator[_Doubt]:
    """Finds rows with an entry under a heading such as "Archers", where every field that it may mean is blank."""
    hinted = [one for one in source.table.fields if one.hinted_by]
    for index in source.own:
        heading = tidy(source.headings[index])
        fields = [one for one in hinted if re.fullmatch(one.hinted_by, spelt_out(heading))]
        if not fields:
            continue
        blank = np.all([_blank(source, readings, one) for one in fields], axis=0)
        labels = " or ".join(quoted(one.label) for one in fields)
        for row, cell in _rows_where(source, index, partial(_bears_on, fields[0])).items():
            if blank[row]:
                message = (
                    f"{quoted(cell)} under {quoted(heading)} does not count. Put it under {labels}."
                    " If it is something else, rename that column."
                )
                yield fields[0], row, message


def _bears_on(column: Column, text: str) -> bool:
    """Whether an entry says anything that the field could hold. A share is not enough for a yes."""
    if column.kind.is_text:
        return text not in NO_WORDS + BLANK_WORDS
    return text in YES_WORDS if column.kind.form == "flag" else bool(_YES_OR_AMOUNT.fullmatch(text))


def _blank(source: Source, readings: Mapping[Column, Reading], column: Column) -> Array:
    return readings[column].blank if column in readings else np.ones(len(source.rows), bool)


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
