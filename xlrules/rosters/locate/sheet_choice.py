"""Chooses which sheets of a workbook hold its roster, so that no other is rated or written to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from xlrules.engine import Column, Table
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.model.system import System
from xlrules.rosters.cell_text import name_key, tidy
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.defined_names import table_name
from xlrules.rosters.locate.headings import ROWS_SEARCHED, Source, plausible_source, squashed
from xlrules.rosters.locate.logs import is_called_a_log, is_dated, log_source
from xlrules.rosters.locate.plans import is_plan
from xlrules.rosters.locate.rows import find_rows

_ROSTER_TITLE = re.compile(r"\b(?:arm(?:y|ies)|(?:force|unit|roster|troop|contingent|division|monster)s?)\b")
_OTHER_TITLE = re.compile(
    r"\b(?:party|(?:n?pc|player|character|store|stable|town|note|item|cost|price|backup|archive)s?|supplies|inventory"
    r"|loot|treasur[ey]|cities|casualties|losses|old|copy|previous|last (?:year|month|session)"
    r"|planned|proposed|wish ?list|livestock|random|prisoners|baggage|wanted|to hire|templates?)\b"
    r"|^(?:the )?(?:dead|fallen|wounded)$"
)
_PARTS_TITLE = re.compile(r"contingent|member|banner|compan(?:y|ies)|regiment|^sheet ?\d+$")
_NEVER_HAPPENED = re.compile(r"example|sample|template|what.?if|planned|proposed|\btest\b", re.IGNORECASE)
_ROWS_TRIED = 50
# A list of ships or wagons may have a force, a name, a count and a level too.
_FIELDS_OF_ANY_LIST = 4

# Each row is its entries, with the name of each one's field.
_Rows = frozenset[frozenset[tuple[str, str]]]
# Tries a sheet's first rows, and says whether they can be rated.
Trial = Callable[[System, Source], bool]


@dataclass(frozen=True)
class _Candidate:
    """A sheet whose headings suit a table of some system."""

    grid: Grid
    system: System
    source: Source
    names: _Rows
    can_be_rated: bool

    @property
    def title(self) -> str:
        return self.grid.sheet.lower().replace("_", " ")

    @property
    def title_says(self) -> int:
        """1 if its title is a roster's, -1 if it is something else's, and otherwise 0."""
        return -1 if _OTHER_TITLE.search(self.title) else int(bool(_ROSTER_TITLE.search(self.title)))

    def holds_parts(self, named: Sequence[Grid]) -> bool:
        """A sheet called "Player troops" does, and "Stores" does not. Under other titles, the columns must show it."""
        is_titled = _ROSTER_TITLE.search(self.title) or _PARTS_TITLE.search(self.title)
        is_detailed = self.title_says >= 0 and len(self.source.fields) > _FIELDS_OF_ANY_LIST
        return bool(is_titled) or is_detailed or any(self.grid is grid for grid in named)

    @property
    def counts_heads(self) -> bool:
        return any(field.kind.counts_heads for field in self.source.fields)

    @property
    def evidence(self) -> tuple[bool, int, bool, bool]:
        """Sheets are compared on these, in this order."""
        return self.title_says >= 0, self.title_says + self.can_be_rated, self.can_be_rated, self.counts_heads

    @property
    def field_headings(self) -> set[str]:
        return {squashed(tidy(self.source.headings[index])) for index in self.source.fields.values()}

    def continues(self, lead: "_Candidate") -> bool:
        """Whether this is more of the same list: another side's army, say, but not last year's copy of it."""
        mine, leads = self.field_headings, lead.field_headings
        alike = mine <= leads or leads <= mine or self.title_says > 0
        is_copy = len(self.names & lead.names) * 2 > len(self.names)
        return (
            alike
            and self.source.table is lead.source.table
            and self.title_says >= 0
            and not is_copy
            and (mine == leads or self.title_says > 0 or self.evidence[2:] >= lead.evidence[2:])
        )


def chosen_sheets(
    sheets: Sequence[Grid], systems: Sequence[System], wanted: Sequence[str], can_be_rated: Trial
) -> list[Grid]:
    """The sheets of one file that are to be read. `wanted` is what --sheet names."""
    named, filled = _named(sheets, wanted), [grid for grid in sheets if grid.rows]
    if any(grid.generated for grid in sheets):
        own = [grid for grid in named if not _holds_live_table(grid, systems)]
        return [replace(grid, generated=False) for grid in own] or list(sheets)
    if len(filled) < 2 and not named:
        return filled or list(sheets)
    if not (kept := _choose(filled, named, systems, can_be_rated)):
        return filled
    return [replace(kept[0], notices=[*_notice(filled, kept), *kept[0].notices]), *kept[1:]]


def _holds_live_table(grid: Grid, systems: Sequence[System]) -> bool:
    return any(table_name(table) in grid.names for system in systems for table in system.roster_tables)


def _named(sheets: Sequence[Grid], wanted: Sequence[str]) -> list[Grid]:
    """A CSV has no sheets, so it may go along with a workbook whose sheet is named."""
    titles = {name_key(grid.sheet): grid for grid in sheets if grid.sheet}
    for name in wanted if titles else ():
        if name_key(name) not in titles:
            known = [grid.sheet for grid in sheets]
            hint = suggestion(name, known) or f" It has {', '.join(map(quoted, known))}."
            raise XlrulesError(f"{sheets[0].file} has no sheet {quoted(name)}.{hint}")
    return [grid for key, grid in titles.items() if key in map(name_key, wanted)]


def _choose(
    sheets: Sequence[Grid], named: Sequence[Grid], systems: Sequence[System], can_be_rated: Trial
) -> list[Grid]:
    logs = [grid for grid in sheets if _is_log(grid, named, systems)]
    plans = [grid for grid in sheets if is_plan(grid) and not any(grid is one for one in logs)]
    others = [grid for grid in sheets if not any(grid is one for one in (*logs, *plans))]
    logs_and_plans = _without_copies(logs, named, systems[0]) + plans
    found = [one for grid in others if (one := _candidate(grid, systems, can_be_rated))]
    for grid in named:
        if not any(one is grid for one in (*logs_and_plans, *(one.grid for one in found))):
            raise XlrulesError(
                f"{grid.file}, {grid.sheet} has no roster. It needs a row of headings, with a Name."
            )
    if not found:  # a workbook that has only a log may call it anything
        return logs_and_plans or [
            grid for grid in sheets if not grid.hidden and _is_log(grid, [grid], systems)
        ]
    rosters = [one for one in found if one.source.table is one.system.roster]
    kept = _among(rosters, named)
    if rosters and not kept:
        raise XlrulesError(
            f"{sheets[0].file} has a roster only on a hidden sheet."
            f" To rate it, add --sheet {quoted(rosters[0].grid.sheet)}."
        )
    # Nothing is written to a sheet of parts, and the ratings depend on it, so a hidden one may serve.
    lists = [one for one in found if one.source.table is one.system.parts]
    parts = [one for one in lists if one.holds_parts(named) or not rosters]
    unsure = [one for one in lists if one.title_says >= 0]
    if kept and unsure and not (parts or named):
        options = " ".join(f"--sheet {quoted(one.grid.sheet)}" for one in kept)
        title = quoted(unsure[0].grid.sheet)
        raise XlrulesError(
            f"In {sheets[0].file}, {title} may list {unsure[0].source.table.name}, or something else."
            f" Add {options}, and also --sheet {title} if it is to count."
        )
    kept += _among(parts, named) or [one for one in parts if one.title_says >= 0][:1]
    _refuse_unread_parts(sheets, found, {one.system.parts for one in kept if one.system.may_miss_parts})
    return [one.grid for one in found if any(one is other for other in kept)] + logs_and_plans


def _is_log(grid: Grid, named: Sequence[Grid], systems: Sequence[System]) -> bool:
    """A record of losses under any other title may already have been taken off the roster by hand."""
    is_titled = is_called_a_log(grid.sheet) and not _NEVER_HAPPENED.search(grid.sheet)
    if not (is_titled or any(grid is one for one in named)):
        return False
    return (source := log_source(grid, systems[0])) is not None and is_dated(source, systems[0])


def _without_copies(logs: Sequence[Grid], named: Sequence[Grid], system: System) -> list[Grid]:
    """Each year may have a sheet, but a copy of one would count its losses twice."""
    if len(logs) < 2:
        return list(logs)
    asked = {grid.sheet for grid in named}
    kept: list[tuple[Grid, _Rows]] = []
    for grid in sorted(logs, key=lambda one: (one.sheet not in asked, _is_put_away(one))):
        source = log_source(grid, system)
        assert source is not None
        find_rows(source)
        rows = _events_in(source, system)
        repeated = [one for one, theirs in kept if len(rows & theirs) * 2 > min(len(rows), len(theirs))]
        if not repeated or grid.sheet in asked:
            kept.append((grid, rows))
        elif not (repeated[0].sheet in asked or _is_put_away(grid) or grid.rows == repeated[0].rows):
            first, second = quoted(repeated[0].sheet), quoted(grid.sheet)
            raise XlrulesError(
                f"In {grid.file}, {second} repeats rows of {first}. Add --sheet {first} or --sheet {second}, or both."
            )
    return [grid for grid in logs if any(grid is one for one, _ in kept)]


def _events_in(log: Source, system: System) -> _Rows:
    """Each row's date and force, and which figures it gives. In a copy, those figures may have been corrected."""
    needed = {field.name for field in system.log.fields if field.required}
    rows = _rows_by(log, [field for field in log.fields if field.name in needed or not field.kind.is_text])
    return frozenset(frozenset((name, text if name in needed else "") for name, text in row) for row in rows)


def _is_put_away(grid: Grid) -> bool:
    return grid.hidden or bool(_OTHER_TITLE.search(grid.sheet.lower()))


def _refuse_unread_parts(
    sheets: Sequence[Grid], found: Sequence[_Candidate], tables: set[Table | None]
) -> None:
    for table in filter(None, tables):
        for grid in sheets:
            is_read = any(one.grid is grid and one.source.table is table for one in found)
            if name_key(grid.sheet) == table.name and not is_read:
                needed = ", ".join(field.label for field in table.fields if field.required)
                raise XlrulesError(
                    f"{grid.file}, {grid.sheet}: the ratings may depend on this sheet, but it lacks the"
                    f" headings {needed}. Add them, or rename the sheet."
                )


def _among(candidates: Sequence[_Candidate], named: Sequence[Grid]) -> list[_Candidate]:
    """Those that were named, or else the likeliest visible one and those that continue it."""
    if asked := [one for one in candidates if any(one.grid is grid for grid in named)]:
        return asked
    visible = [one for one in candidates if not one.grid.hidden]
    if not visible:
        return []
    lead = max(visible, key=lambda one: one.evidence)
    kept = [one for one in visible if one is lead or one.continues(lead)]
    rivals = [
        one for one in visible if one.evidence == lead.evidence and not any(one is other for other in kept)
    ]
    if rivals:
        options = " or ".join(f"--sheet {quoted(one.grid.sheet)}" for one in (lead, *rivals))
        raise XlrulesError(
            f"More than one sheet of {lead.grid.file} could be the roster. Add {options}, or both."
        )
    return kept


def _candidate(grid: Grid, systems: Sequence[System], can_be_rated: Trial) -> _Candidate | None:
    """The sheet as the system that suits it best would read it."""
    top = replace(grid, rows=grid.rows[: ROWS_SEARCHED + _ROWS_TRIED])
    sources = {one: source for one in systems if (source := plausible_source(top, one.army_tables))}
    if not sources:
        return None
    system = max(sources, key=lambda one: sources[one].fit(one.borrowed))
    source = sources[system]
    if len(source.fields) < 2:  # a sheet of notes may well have a heading "Name"
        return None
    try:
        find_rows(source)
    except XlrulesError:  # reading it will say what is wrong, if it is chosen
        source.rows.clear()
    # A contingent is known by its force and its own name, or else by its force and head count.
    own = [one for one in source.fields if one.name == "name"] or [
        one for one in source.fields if one.kind.counts_heads
    ]
    names = _rows_by(source, [source.key, *own[:1]] if source.table is system.parts else [source.key])
    return _Candidate(grid, system, source, names, can_be_rated(system, source))


def _rows_by(source: Source, fields: Sequence[Column]) -> _Rows:
    columns = (
        [(one.name, name_key(tidy(cell))) for cell in source.cells(source.fields[one])] for one in fields
    )
    return frozenset(frozenset(entry for entry in row if entry[1]) for row in zip(*columns, strict=True))


def _notice(sheets: Sequence[Grid], kept: Sequence[Grid]) -> list[str]:
    passed = [grid for grid in sheets if not any(grid is one for one in kept)]
    kept = [grid for grid in kept if not is_plan(grid)]
    others = [grid for grid in kept if not _ROSTER_TITLE.fullmatch(grid.sheet.lower())]
    if not (passed or others[1:]) and all(
        is_called_a_log(grid.sheet) and not _is_put_away(grid) for grid in others
    ):
        return []
    notice = f"the roster is read from {', '.join(quoted(grid.sheet) for grid in kept)}."
    if passed:
        titles = (f"{quoted(grid.sheet)} (hidden)" if grid.hidden else quoted(grid.sheet) for grid in passed)
        notice += f" Passed over: {', '.join(titles)}."
    return [f"{notice} To choose, add --sheet NAME."]
