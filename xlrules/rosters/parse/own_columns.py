"""Tells a DM's own columns from ours, and warns of those that look as if they were meant to count."""

import re
from functools import lru_cache
from itertools import product

from xlrules.engine import Column, Table
from xlrules.errors import XlrulesError, did_you_mean, quoted
from xlrules.model.log import LOG
from xlrules.model.pay import PAY
from xlrules.model.system import FOR_CARDS, System
from xlrules.rosters.cell_text import NUMERIC, tidy
from xlrules.rosters.grid import Unreadable
from xlrules.rosters.locate.headings import (
    COUNTING,
    ROWS_SEARCHED,
    Source,
    holds_creature_sizes,
    is_printed,
    meaning,
    spelt_out,
    stems,
)
from xlrules.rosters.locate.result_columns import our_results
from xlrules.rosters.parse.values import BLANK_WORDS, read_cells
from xlrules.spelling import misspelt
from xlrules.xlsx.cells import column_letter

_MOST_LISTED = 8
# A heading with one of these words is plainly a remark. A DM is told of any other column that does not count.
_REMARK = re.compile(
    "note|notice|comment|remark|description|motto|history|background|location|home(land)?|region|colou?r|player|owner"
)
# A remark is in words, but one of these may be in figures.
_REFERENCE = re.compile("source|page|id")
# Before a field's name, these words make it another thing, as in "Temp Willpower". They are matched as stems.
_ANOTHER = re.compile(
    "temp|temporary|personal|peripheral|enem(?:y|ie)|foe|old|previou|former|last|target|max|lost|dead"
)
# After a field's name, these leave it the same thing, as in "Tactics rating" and "Months trained this year".
_STILL_THE_FIELD = re.compile(
    "rating|value|rank|point|dot|total|count|amount|ratio|proportion|roll|check|stat|level"
    "|troop|soldier|men|leader|current|base|now|today|remaining|left|present|available|thi|so|to|at|on|for|among"
)
# These head the count only if no other column does, as they may stand beside it.
_HEAD_COUNT = re.compile(
    "men|soldiers|(?:head|troop|creature) ?count|how many|models|amount|quantity|numbers"
)
# Dice are no bonus, "+1 greataxe" may be a magic weapon, and "2 claws" is how many.
_NO_BARE_FIGURE = re.compile(r"\dd\d|^(?:\+[1-3]|\d+) (?!to hit|melee|ranged)[a-z]")
# A Strength above this is no ability score.
_GREATEST_ABILITY = 50


class NearMiss(str):
    """The notice for a heading that was probably meant for a field, so that the ratings are in doubt."""


class Unused(str):
    """The notice that lists the DM's columns that do not count."""


def _sample(source: Source, index: int) -> list[str]:
    grid, rows = source.grid, source.rows[:ROWS_SEARCHED]
    if grid.csv:  # a row with a stray separator has its cells under the wrong headings
        rows = [row for row in rows if not any(grid.typed_cells(row)[source.width :])] or rows
    cells = (grid.rows[row][index] for row in rows)
    texts = (tidy(cell).lower() for cell in cells if not isinstance(cell, Unreadable))
    return [text for text in texts if text and text not in BLANK_WORDS]


def settle_by_entries(source: Source, system: System) -> list[str]:
    """Some headings could be ours or the DM's, and only what stands under them tells. Gives notices."""
    source.results = our_results(source, system.campaign.results)
    if source.is_wired:
        return []
    notices = []
    for column, index in _doubtful_headings(source.table, tuple(map(tidy, source.headings))):
        if column not in source.fields and _entries_show_field(source, index, column):
            source.fields = {one: at for one, at in source.fields.items() if at != index} | {column: index}
            usual = meaning(source.table, spelt_out(tidy(source.headings[index])))
            if usual and (result := usual[1]) in source.table.results:
                notices.append(
                    f"{source.place(source.heading_row, index)}: {quoted(source.headings[index])} is read as"
                    f" {quoted(column.label)}.{how_to_override(result)}"
                )
    size = next((one for one in source.table.fields if one.name in ("troops", "count")), None)
    if size is not None and size not in source.fields and (at := _head_count_column(source)) is not None:
        source.fields[size] = at
        notices.append(
            f"{source.place(source.heading_row, at)}: {quoted(source.headings[at])} is read as {quoted(size.label)}."
        )
    if source.grid.generated:
        return notices
    # Any other field counts towards a rating or the odds, so words under its heading are a problem.
    unrated = [one for one in source.fields.items() if one[0].section in (FOR_CARDS, PAY, *system.borrowed)]
    for column, index in [*unrated, *source.results.items()]:
        if not _could_hold(column, _sample(source, index)):
            (source.fields if column.role == "field" else source.results).pop(column)
    notices += typed_result_notices(source)
    borrowed = [
        quoted(source.headings[at])
        for one, at in source.fields.items()
        if one.section in system.borrowed and _sample(source, at)
    ]
    notice = f"these columns count only towards another system's rating, not that of {system.title}"
    if borrowed:
        notices.append(f"{source.place(source.heading_row)}: {notice}: {', '.join(borrowed)}.")
    return notices


def typed_result_notices(source: Source) -> list[str]:
    return [
        f"{source.place(source.heading_row, index)}: {quoted(source.headings[index])} is taken for your own column,"
        f" so it is kept as it is, and does not count.{how_to_override(result)}"
        for index, result in source.typed_results.items()
        if index not in source.fields.values()
        and _may_be_figures(result, _sample(source, index))
        and result in source.table.results
    ]


def _may_be_figures(result: Column, sample: list[str]) -> bool:
    """A DM may write a result in a way of their own, as in 2:1 or 120 (old)."""
    return _could_hold(result, sample) or any(text[0].isdigit() for text in sample)


def how_to_override(result: Column, by: str = "head it") -> str:
    override = f"{result.name}_override"
    if override not in result.table.columns:
        return ""
    return f" To have it replace our {result.label}, {by} {override}."


@lru_cache(maxsize=64)
def _doubtful_headings(table: Table, headings: tuple[str, ...]) -> list[tuple[Column, int]]:
    """Each field with the index of each heading that may mean it, depending on the entries."""
    return [
        (column, index)
        for column, (index, words) in product(table.fields, enumerate(map(stems, headings)))
        if (column.other_heading and words == stems(column.other_heading.heading))
        or (column.listing and words == stems(column.name)[:1])
    ]


def _entries_show_field(source: Source, index: int, column: Column) -> bool:
    """Whether the entries under a doubtful heading show it to be this field.

    "Weapons" may be their quality or a list of swords and spears, and "Armour" an AC or a kind of mail.
    """
    other = column.other_heading
    if index in source.results.values() or _among_results(source, index, column):
        return False
    words = stems(tidy(source.headings[index]))
    holders = [one for one, at in source.fields.items() if at == index]
    if other and words == stems(other.heading):
        if other.shown_by:
            return any(re.fullmatch(other.shown_by, text) for text in _sample(source, index))
        sample = [text for text in _sample(source, index) if not _NO_BARE_FIGURE.search(text)]
        # Under "Attacks", 3 is how many there are, but +3 is their bonus.
        if any(one.kind.form != "text" for one in holders) and not all(text[0] == "+" for text in sample):
            return False
        figures = len(sample) - len(read_cells(column, sample).faults)
        dice = source.fields.get(other.unless_bonus_in) if other.unless_bonus_in is not None else None
        has_bonus = dice is not None and any(re.search(r"[-+−–]", text) for text in _sample(source, dice))
        return figures > 0 and not has_bonus
    if holders or not column.listing:
        return False
    return not {row["name"] for row in column.listing.table.rows}.isdisjoint(_sample(source, index))


def _among_results(source: Source, index: int, column: Column) -> bool:
    """Whether a column under a result's heading is probably that result, and so not this field.

    It is if our run of results lacks it, as when a DM has moved it. It also is if it stands at the end of other
    results, unless the field is the same kind of figure, as a Valour is, and would only be lost.
    """
    if (result := source.headed_as_results.get(index)) is None:
        return False
    was_moved = bool(source.results) and result not in source.results
    ends_results = index - 1 in source.headed_as_results and index + 1 not in source.fields.values()
    return was_moved or (ends_results and result.kind != column.kind)


def _head_count_column(source: Source) -> int | None:
    """Finds head counts under a loose heading. One headed only "No." or "#" may merely number the rows."""
    for index in source.own:
        heading, sample = tidy(source.headings[index]), _sample(source, index)
        figures = [int(text) for one in sample if (text := one.replace(",", "")).isdecimal()]
        if figures and _HEAD_COUNT.fullmatch(spelt_out(heading)):
            return index
        if spelt_out(heading) == "strength" and max(figures, default=0) > _GREATEST_ABILITY:
            return index
        if COUNTING.fullmatch(heading.rstrip(".")) and sample and all(map(str.isdigit, sample)):
            numbers = sorted(map(int, sample))
            if numbers[0] > 1 and (
                len(numbers) == 1 or numbers[-1] - numbers[0] >= len(numbers) or len(set(numbers)) == 1
            ):
                return index
    return None


def _could_hold(column: Column, sample: list[str]) -> bool:
    override = column.table.columns.get(f"{column.name}_override")
    if override is not None and override.listing and sample:
        return not {str(row["name"]).lower() for row in override.listing.table.rows}.isdisjoint(sample)
    if column.role != "field" and column.kind.form == "text":  # Our own text may be longer than an entry may.
        return True
    return not sample or len(read_cells(column, sample).faults) < len(sample)


def check_headings(source: Source) -> list[str]:
    """Refuses two headings for one field. Tells of near misses and unused columns: a field may silently be 0."""
    headings = source.headings
    if source.clashes:
        first, second = source.clashes[0]
        raise XlrulesError(
            f"{source.place(source.heading_row, second)}: {quoted(headings[second])} means the same as"
            f" {quoted(headings[first])} in column {column_letter(first)}. Rename or remove one."
        )
    unused = [one for one in source.table.fields if one not in source.fields and one.section != PAY]
    notices: list[str] = []
    unread = []
    for index in (at for at in source.own if at not in source.headed_as_results):
        heading, sample = tidy(headings[index]), _sample(source, index)
        if is_printed(heading) or holds_creature_sizes(source, index) or index in source.grid.superseded:
            continue
        numbers = sum(bool(NUMERIC.fullmatch(cell)) for cell in sample)
        if not heading:
            if numbers * 2 > len(sample) and not source.is_wired:
                unread.append((False, f"column {column_letter(index)}"))
            continue
        fields = [one for one in unused if numbers or not sample or one.kind.form not in ("number", "share")]
        fields = [one for one in fields if ("override" in one.label) == ("over" in heading.lower())]
        # A second heading for a field that is in use, as "Size" is beside "Troops", is no misspelling.
        if not meaning(source.table, heading) and (hint := _near_miss(heading, fields, numbers > 0)):
            place = source.place(source.heading_row, index)
            notices.append(NearMiss(f"{place}: {quoted(heading)} is not a field, so it is not used.{hint}"))
        elif (
            sample
            and source.is_wired
            and (meant := meaning(source.table, heading))
            and meant[1] in source.fields
        ):
            notices.append(
                f"{source.place(source.heading_row, index)}: {quoted(heading)} is your own column, and does not count."
                f" Ours is column {column_letter(source.fields[meant[1]])}, which may be folded away."
            )
        elif sample and not (source.is_wired or any(map(_REFERENCE.fullmatch, stems(heading)))):
            holds_words = numbers * 2 <= len(sample)
            if not (holds_words and any(map(_REMARK.fullmatch, stems(heading)))):
                unread.append((holds_words, quoted(heading)))
    for are_words, kind in ((False, "columns of figures"), (True, "columns")):
        if listed := [heading for holds_words, heading in unread if holds_words == are_words]:
            more = f" and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
            notice = (
                f"these {kind} are not fields, and do not count: {', '.join(listed[:_MOST_LISTED])}{more}."
            )
            notices.append(Unused(f"{source.place(source.heading_row)}: {notice}"))
    return notices


def _near_miss(heading: str, fields: list[Column], has_figures: bool) -> str:
    words = stems(heading)
    fitting = (one for one in fields if not one.kind.is_text and (has_figures or one.kind.form != "number"))
    within = sorted((one.label for one in fitting if _is_about(words, one)), key=len)
    alike = [one.label for one in fields if _spelt_alike(words, stems(one.label))]
    return did_you_mean(misspelt(heading, alike) or within[-1:]) if words else ""


def _is_about(words: list[str], field: Column) -> bool:
    """A heading is about its last noun, so "Battle tactics" is about Tactics and "Officer pay" is about pay."""
    # "Total HP" is the whole unit's, and a log's "Dead so far" is a running total.
    if ("total" in words[:1] and field.name == "hp") or (field.table.name == LOG and "far" in words):
        return False
    for name in map(stems, (field.label, *field.aliases)):
        if name and {*name} < {*words}:
            end = max(map(words.index, name)) + 1
            is_another = any(_ANOTHER.fullmatch(word) for word in words[:end] if word not in name)
            if not is_another and all(map(_STILL_THE_FIELD.fullmatch, words[end : end + 1])):
                return True
    return False


def _spelt_alike(words: list[str], others: list[str]) -> bool:
    """Whether each word is near its counterpart, or the two are all but the same once their spaces are gone."""
    if len(words) != len(others):
        return bool(misspelt("".join(words), ["".join(others)], likeness=0.9))
    # A slip seldom changes the first letter, so "age" is not taken for "range".
    pairs = zip(words, others, strict=True)
    return all(misspelt(word, [other], 0.7 if word[:1] == other[:1] else 0.85) for word, other in pairs)
