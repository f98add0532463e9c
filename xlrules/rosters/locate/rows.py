"""Tells a table's own rows from the totals, notes and gaps among them."""

import re
from collections.abc import Sequence

from xlrules.errors import XlrulesError, quoted
from xlrules.rosters.cell_text import NUMERIC, tidy
from xlrules.rosters.grid import MAX_ROWS, Cell
from xlrules.rosters.locate.headings import Source, source_at
from xlrules.rosters.locate.logs import remark_in

TOTAL = re.compile(
    r"\W*(?:(?:grand|sub|army|overall)\W*)?(?:totals?|sum|(?:weighted )?(?:averages?|avg|mean))"
    r"(?: (?:of )?(?:all|army|forces|units|troops|men|soldiers|monsters|creatures|strength|count|size)"
    r"| \(.*)?\W*|(?:whole|entire) (?:army|force)\W*"
    r"|(?:.+ (?:sub\W?)?totals?|(?:in )?all(?: troops| units| forces| told)?|combined|altogether|overall|[Σ∑])\W*",
    re.IGNORECASE,
)
_STATISTIC = r"(?:(?:sub\W?)?totals?|sums?|(?:weighted )?(?:averages?|avg|mean)|median|maximum|minimum)"
# These mark a summary only in the column that says whose row it is.
_SUMMARY = re.compile(
    rf"\W*{_STATISTIC}(?:(?:\W+| and | or ){_STATISTIC})*(?: of (?:the )?above)?\W*"
    r"|(?:grand |sub\W?)?totals? (?:for|of) .+",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[+-]?\d")
_MARKED = re.compile(r"(?:notes?|n\.?b|sources?)\b|[*†]|# |```", re.IGNORECASE)
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_SENTENCE = re.compile(r"\(|.*:|.*\.$|(?:\S+ ){5}")


def find_rows(source: Source) -> list[str]:
    """Fills in `rows`, and gives a notice for each row of text that it skips."""
    grid, indexes = source.grid, sorted(source.fields.values())
    key = source.fields[source.key]
    name_index = next((index for column, index in source.fields.items() if column.name == "name"), None)
    name_suffices = not any(column.required and index != key for column, index in source.fields.items())
    like_headings = {tidy(heading).lower() for heading in source.headings} | set(source.key.aliases)
    of_fields = {source.headings[index] for index in indexes}
    # A cell that is merged from the first field over others, such as "Left wing", heads the rows below it.
    titles = {
        one.first_row: one.first_column
        for one in grid.merges
        if len(indexes) > 2 and one.first_column <= indexes[0] and one.last_column >= indexes[2]
    }
    notices, after_gap, in_other_table = [], False, False
    for row in range(source.heading_row + 1, len(grid.rows)):
        cells = grid.rows[row]
        name = tidy(cells[key])
        # Unticked boxes and formulas that give 0 are often filled down past the end.
        if not name and all(tidy(cells[index]).lower() in ("", "0", "false") for index in indexes):
            after_gap, in_other_table = True, False
            continue
        if grid.generated:
            if not (grid.skips_totals and _is_total(source, cells, name, name_index)):
                source.rows.append(row)
        elif in_other_table or (
            (name.lower() in like_headings or cells[indexes[-1]] in of_fields)
            and _repeats_headings(source, row)
        ):
            continue
        elif after_gap and source.rows and _heads_another_table(source, row):
            notices.append(f"{source.place(row)}: skipped, with the rows under it, as another table.")
            in_other_table = True
        elif _is_total(source, cells, name, name_index):
            notices.append(f"{source.place(row)}: skipped, as a row of totals.")
            after_gap = True
        elif not source.rows and _holds_hints(name, [tidy(cells[at]) for at in indexes]):
            notices.append(f"{source.place(row)}: skipped, as hints under the headings.")
        elif row in titles and not any(tidy(cells[at]) for at in indexes if at != titles[row]):
            notices.append(f"{source.place(row)}: {quoted(cells[titles[row]])} is skipped, as a title.")
        elif note := remark_in(source, cells) or _note(cells, indexes, after_gap, name_suffices):
            notices.append(f"{source.place(row)}: {quoted(note)} is skipped, as a note.")
        else:
            source.rows.append(row)
            after_gap = False
    if len(source.rows) > MAX_ROWS:
        raise XlrulesError(
            f"{grid.file} has {len(source.rows):,} rows, and the limit is {MAX_ROWS:,}. Split it."
        )
    return notices


def _holds_hints(name: str, texts: Sequence[str]) -> bool:
    """Whether a first row only says what to type, as "(men)" and "0-12" do."""
    filled = list(filter(None, texts))
    if len(filled) > 1 and all(map(_BRACKETED.fullmatch, filled)):
        return True
    return not name and not any(map(NUMERIC.fullmatch, filled))


def _repeats_headings(source: Source, row: int) -> bool:
    """Refuses a second table, whose rows would be read under the first one's headings."""
    fields = source_at(source.grid, source.table, row).fields
    if fields != source.fields and len(fields) > 2:
        raise XlrulesError(
            f"{source.place(row)} starts a table with other headings. Give it a sheet or file of its own."
        )
    # With so few fields, "Name, Qty" under "Name, Count" is a list of something else.
    cells = source.grid.rows[row]
    spelt_alike = all(tidy(cells[at]).lower() == tidy(source.headings[at]).lower() for at in fields.values())
    return fields == source.fields and (len(fields) > 2 or spelt_alike)


def _heads_another_table(source: Source, row: int) -> bool:
    """Whether the row holds only headings, such as "Week 1", in each column where the next row has a number."""
    cells, *below = source.grid.rows[row : row + 2]
    numbers = [at for next_row in below for at, cell in enumerate(next_row) if NUMERIC.fullmatch(tidy(cell))]
    # What stands under our results says nothing of whose row it is.
    numbers = [at for at in numbers if at not in source.headed_as_results]
    texts = [tidy(cell) for cell in cells]
    return (
        any(at in numbers for at in source.fields.values())
        and all(texts[at] for at in numbers)
        and not any(map(_FIGURE.match, texts))
    )


def _is_total(source: Source, cells: Sequence[Cell], name: str, name_index: int | None) -> bool:
    """A first row that is filled in whole has nothing to add up, whatever it is called."""
    if not source.rows and all(tidy(cells[index]) for index in source.fields.values()):
        return False
    # A total has no kit, so "All" beside chain mail and longbows is a row.
    kit = (tidy(cells[at]) for one, at in source.fields.items() if one.listing and one is not source.key)
    if name.lower() == "all" and any(text[:1].isalpha() for text in kit):
        return False
    if TOTAL.fullmatch(name or next(filter(None, map(tidy, cells)))) or _SUMMARY.fullmatch(name):
        return True
    # A contingent is found by its force, and has a name of its own besides. One that is called "Combined" or the
    # like may be real. It is kept as a row, and put in doubt when it is read.
    return name_index is not None and says_total(tidy(cells[name_index]).lower())


def is_summary(text: str) -> bool:
    """Whether a note is all about a total, as "Total for the year" is and "Total defeat" is not."""
    return says_total(text) or bool(_SUMMARY.fullmatch(text))


def says_total(text: str) -> bool:
    """Words such as "average" and "all" may describe troops, so only "total" counts."""
    return "total" in text and bool(TOTAL.fullmatch(text))


def _note(cells: Sequence[Cell], indexes: Sequence[int], after_gap: bool, name_suffices: bool) -> str:
    """The row's text, if it is only a remark. When in doubt it is a row, and any fault in it is reported."""
    texts: list[str] = []
    for index in indexes:
        if texts and isinstance(cells[index], float):
            return ""
        if text := tidy(cells[index]):
            if texts and NUMERIC.fullmatch(text):
                return ""
            texts.append(text)
    if sum(bool(_FIGURE.match(text)) for text in texts[1:]) > 1:  # as in "300 men" and "9th"
        return ""
    first, alone = texts[0], len(texts) == 1  # a CSV splits a sentence at its commas
    if _MARKED.match(first):
        is_note = alone or after_gap
    elif _SENTENCE.match(first):
        is_note = after_gap or (alone and not name_suffices)
    else:
        is_note = alone and after_gap and not name_suffices
    return first if is_note else ""


def overlong_rows(source: Source) -> list[int]:
    """Places in `rows` that a stray separator has made longer than the headings, shifting their values."""
    grid, width = source.grid, source.width
    if not grid.csv or width == len(source.headings) - grid.added_columns:
        return []
    extras = [grid.typed_cells(row)[width:] for row in source.rows]
    if any(index == width - 1 and not field.kind.is_text for field, index in source.fields.items()):
        # Words cannot have been pushed out of a last column of figures, so they are a note with no heading.
        extras = [[] if any(extra) and not re.search(r"\d", str(extra)) else extra for extra in extras]
    most_end_in_a_separator = sum(map(bool, extras)) * 2 >= len(extras)
    return [
        place for place, extra in enumerate(extras) if any(extra) or (extra and not most_end_in_a_separator)
    ]
