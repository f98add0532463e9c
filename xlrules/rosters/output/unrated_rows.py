"""On a row with no rating, tells our old results, which are blanked, from a DM's own figures, which are kept."""

from dataclasses import replace

from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.output.listed import Listed
from xlrules.rosters.output.notes import could_be_ours

# A row with more fields than this filled in is a force, wherever it stands.
_FEW_FIELDS = 2


def with_unrated_rows(source: Source, listed: dict[str, Listed]) -> tuple[Source, dict[str, Listed]]:
    """Adds each row whose unit has been deleted, to be blanked. A row such as "Treasury" keeps its figures."""
    if not source.results:
        return source, listed
    rows, problem = source.grid.rows, source.table.problem
    places = {row: place for place, row in enumerate(source.rows)}
    messages = listed[problem.name].values if problem.name in listed else [None] * len(places)
    last_rated = max((row for row, message in zip(places, messages, strict=True) if not message), default=0)
    cleared, own, is_in_the_list = [], [], True
    for row in range(source.heading_row + 1, len(rows)):
        if row in places and not messages[places[row]]:
            is_in_the_list = True
            continue
        fields = sum(bool(tidy(rows[row][at])) for at in source.fields.values())
        # Bare figures just under the list may be the DM's totals.
        is_in_the_list &= row < last_rated or _has_our_words(source, row)
        is_in_the_list = (is_in_the_list or fields > _FEW_FIELDS) and _has_old_results(source, row)
        if row in places and not is_in_the_list:
            own.append(row)
        elif is_in_the_list and not fields and row not in places:
            cleared.append(row)
    written = {}
    for name, one in listed.items() if own or cleared else ():
        written[name] = replace(one, values=(values := [*one.values, *[None] * len(cleared)]))
        if one.column is not problem and one.column in source.results:
            for row in own:
                values[places[row]] = rows[row][source.results[one.column]]
    return replace(source, rows=[*source.rows, *cleared]), written or listed


def _has_our_words(source: Source, row: int) -> bool:
    cells = source.grid.rows[row]
    return any(one.kind.is_text and could_be_ours(one, cells[at]) for one, at in source.results.items())


def _has_old_results(source: Source, row: int) -> bool:
    """Whether most of its results are filled in, and none that is words has a bare figure."""
    cells = {one: cell for one, at in source.results.items() if tidy(cell := source.grid.rows[row][at])}
    ours = [one for one, cell in cells.items() if could_be_ours(one, cell)]
    is_misplaced = any(one not in ours and tidy(cell).isdecimal() for one, cell in cells.items())
    return len(ours) * 2 > max(2, len(source.results)) and not is_misplaced
