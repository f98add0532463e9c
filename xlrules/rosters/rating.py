"""The fourth stage: a roster's checked cells, with its house rules, become its ratings and its problems."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

import numpy as np

from xlrules.engine import Array, Choice, Column, Table, Values
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.model.log import month_of, year_of
from xlrules.model.system import System
from xlrules.rosters.cell_text import name_key, tidy
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.defined_names import named_cells
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.locate.plans import is_plan
from xlrules.rosters.locate.recognition import doubt_cast_by, recognise
from xlrules.rosters.locate.result_columns import is_hand_worked, may_be_hand_worked
from xlrules.rosters.locate.rows import find_rows
from xlrules.rosters.options import Options
from xlrules.rosters.parse import house_rules
from xlrules.rosters.parse.cautions import caution_notices
from xlrules.rosters.parse.dates import Date
from xlrules.rosters.parse.entries import Checked, Entries, all_faults, with_checked
from xlrules.rosters.parse.own_columns import check_headings, how_to_override, typed_result_notices
from xlrules.rosters.parse.tables import parse_tables
from xlrules.rosters.parse.values import Reading
from xlrules.xlsx.cells import Area

_Item = TypeVar("_Item")
# The heading under which a data frame lists what was read along with its forces.
READ_WITH = "read_with"


@dataclass(frozen=True)
class Problem:
    table: Table
    row: int
    place: str
    message: str
    column: Column | None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Placing(NamedTuple):
    """Where a table's rows are to lie in a live workbook, counted from 0, and its least room there."""

    rows: Sequence[int]
    room: int

    @property
    def length(self) -> int:
        return max(self.rows, default=-1) + 1

    def spread(self, cells: Sequence[_Item], blank: _Item) -> list[_Item]:
        spread = [blank] * self.length
        for row, cell in zip(self.rows, cells, strict=False):
            spread[row] = cell
        return spread


@dataclass
class Roster:
    """A rated roster. Each table's rows are those of its sources, one source after another."""

    system: System
    sources: list[Source]
    rules: Entries
    # A generated workbook's named cells, such as what was typed on its other sheets.
    named: Mapping[str, list[Cell]]
    checked: dict[Table, Checked]
    values: Values
    notices: list[str]
    # Each field that the roster has, as it was read: unlike in `values`, a blank is still a blank.
    readings: dict[Column, Reading] = field(default_factory=dict)
    # An upgraded workbook keeps its blank rows. Without a placing, a table's rows follow one another.
    placings: dict[Table, Placing] = field(default_factory=dict)

    def placing(self, table: Table) -> Placing:
        return self.placings.get(table) or Placing(range(self.values.size(table)), 0)

    def sources_of(self, table: Table) -> list[Source]:
        return [source for source in self.sources if source.table is table]

    @property
    def links(self) -> list[Choice]:
        """How the rows of the contingents and of the log name their force, for each of the two that was given."""
        links = self.system.part_of, self.system.campaign.log.force
        return [link for link in links if link and self.sources_of(link.typed.table)]

    @property
    def has_log(self) -> bool:
        return self.values.size(self.system.log) > 0

    @property
    def today(self) -> Date | None:
        """The campaign's year and month, if it has any."""
        date = self.system.campaign.log.today
        if not self.values.of(date).any():
            return None
        return int(self.values.of(year_of(date)).item()), int(self.values.of(month_of(date)).item())

    def at_date(self, date: Date) -> "Roster":
        """The same war on another day."""
        log, (year, month) = self.system.campaign.log, date
        rules = {**self.rules, log.today_year: [year], log.today_month: [month]}
        values = with_checked(house_rules.rule_values(self.system, rules), *self.checked.values())
        return replace(self, rules=rules, values=values)

    @property
    def is_campaign(self) -> bool:
        """Whether it has a log or a date, or an earlier run left a column for today's strength."""
        of_log = self.system.campaign.results
        return bool(
            self.sources_of(self.system.log)
            or self.today
            or any(one in source.results for source in self.sources for one in of_log)
        )

    @property
    def result_columns(self) -> list[Column]:
        """Today's strength is a result only in a campaign."""
        left_out = () if self.is_campaign else self.system.campaign.results
        return [one for one in self.system.roster.results if one not in left_out]

    @property
    def names(self) -> list[str]:
        return list(self.values.column(self.system.name))

    @cached_property
    def problems(self) -> list[Problem]:
        problems = []
        for table, checked in self.checked.items():
            if not (faults := all_faults(checked, self.values)):
                continue
            places = [(source, row) for source in self.sources_of(table) for row in source.rows]
            for fault in faults:
                source, row = places[fault.row]
                place = source.place(
                    row, source.fields.get(fault.column) if fault.column is not None else None
                )
                problems.append(Problem(table, fault.row, place, fault.message, fault.column))
        return problems

    def problem_column(self, table: Table) -> list[str | None]:
        column: list[str | None] = [None] * self.values.size(table)
        for problem in self.problems:
            if problem.table is table:
                column[problem.row] = " ".join(filter(None, [column[problem.row], problem.message]))
        return column

    def results(self, column: Column) -> list[float | int | str | None]:
        """Plain values, with None for a blank and on each row that has a problem."""
        values = self.values.column(column)
        shown = self.values.column(column.table.sound) == 1
        if column.kind.is_text:
            return _or_none(values, shown & (values != ""))
        shown = shown & ~np.isnan(values)
        numbers = np.round(np.where(shown, values, 0), 12)
        plain = numbers.astype(int) if column.kind.form != "share" and (numbers % 1 == 0).all() else numbers
        return _or_none(plain, shown)

    def row_named(self, name: str) -> int:
        """The row with this name, counted from 0. Refuses a name that is unknown, shared or has a problem."""
        key = name_key(name)
        rows = [row for row, known in enumerate(self.names) if name_key(known) == key]
        if not rows:
            raise XlrulesError(f"{quoted(name)} is not on the roster.{suggestion(name, self.names)}")
        if len(rows) > 1:
            raise XlrulesError(f"{quoted(name)} names {len(rows)} rows of the roster. Rename all but one.")
        self.check_sound(rows[0], name)
        return rows[0]

    def check_sound(self, row: int, name: str) -> None:
        """Refuses a row that has a problem. `name` is what the message calls it."""
        if problem := self.problem_column(self.system.roster)[row]:
            raise XlrulesError(f"{quoted(name)} has a problem. {problem}")


def _or_none(values: Array, shown: Array) -> list[float | int | str | None]:
    cells = values.astype(object)
    cells[~shown] = None
    return cast(list[float | int | str | None], cells.tolist())


def rate(grids: Sequence[Grid], options: Options = Options()) -> Roster:
    system, sources = recognise(grids, options.system)
    notices = [f"{grid.file}: {text}" for grid in grids for text in grid.notices]
    unused = {grid.file for grid in grids if not is_plan(grid)} - {source.grid.file for source in sources}
    if doubt := doubt_cast_by(sorted(unused), system, may_lack_parts=system.may_miss_parts):
        raise doubt
    notices += [f"{file} has no {system.title} roster, so it is not used." for file in sorted(unused)]
    for plan in [one for one in sources if system.is_plan(one.table)]:
        try:
            _try_reading(plan)
        except XlrulesError as error:
            sources.remove(plan)
            notices.append(f"The plan is passed over. {error}")
    roster = rate_sources(system, sources, options, named_cells(grids), notices)
    roster.notices += _hand_worked_columns_kept(roster)
    if system.filled_from is not None and (filled := sum(map(bool, roster.results(system.filled_from)))):
        rows = "1 row" if filled == 1 else f"{filled:,} rows"
        roster.notices.append(f"Blanks were filled in from the bestiary, on {rows}.")
    if not roster.sources_of(system.log) and roster.is_campaign:
        roster.notices.append(
            "No log is given, so the forces are rated as they stood when the campaign began."
        )
    roster.notices += _left_behind(roster, options)
    if not options.has_figures:
        roster.notices += [text for source in sources for text in _typed_over(roster, source)]
    return roster


def _hand_worked_columns_kept(roster: Roster) -> list[str]:
    """Gives up any claim to columns that the ratings show to be the DM's, and tells of them."""
    sources, start, notices = roster.sources_of(roster.system.roster), 0, []
    if not any(map(may_be_hand_worked, sources)):
        return []
    results = {one: roster.results(one) for one in roster.result_columns}
    for source in sources:
        rows = slice(start, start := start + len(source.rows))
        if is_hand_worked(source, {one: cells[rows] for one, cells in results.items()}):
            source.results = {}
            notices += typed_result_notices(source)
    return notices


def companions(contingents: object, log: object, house_rules: object) -> list[str]:
    """The words under READ_WITH for those of the three that are true."""
    held = {"contingents": contingents, "log": log, "house rules": house_rules}
    return [name for name, is_held in held.items() if is_held]


def _left_behind(roster: Roster, options: Options) -> list[str]:
    """Tells of what a data frame carried, and lost when it was saved as this file."""
    system = roster.system
    given = companions(
        system.parts and roster.sources_of(system.parts),
        roster.sources_of(system.log),
        roster.named or options.rules_file,
    )
    notices = []
    for source in roster.sources_of(system.roster):
        marks = (source.cells(at) for at in source.own if tidy(source.headings[at]).startswith(READ_WITH))
        listed = {name for cells in marks for cell in cells for name in tidy(cell).split(", ")}
        if lost := [name for name in companions(True, True, True) if name in listed and name not in given]:
            notices.append(
                f"{source.grid.file} was saved from a data frame without its {' and '.join(lost)}, which these"
                " figures leave out. Use the original files."
            )
    return notices


def _try_reading(source: Source) -> None:
    """Raises whatever error its layout would cause."""
    trial = replace(source, rows=[])
    find_rows(trial)
    check_headings(trial)


def _typed_over(roster: Roster, source: Source) -> list[str]:
    """Tells of each figure in a live workbook that was typed over a result's formula, and is not that result."""
    if not (source.is_wired and source.grid.xml) or len(roster.sources_of(source.table)) > 1:
        return []
    differing = [
        (row, index, result)
        for result, index in source.results.items()
        for row, cell, ours in zip(source.rows, source.cells(index), roster.results(result), strict=True)
        if isinstance(cell, float)
        and not (isinstance(ours, int | float) and math.isclose(cell, ours, abs_tol=1e-9))
    ]
    formulas = list(source.grid.xml.formulas()) if differing else []
    single = {(area.first_row, area.first_column) for area in formulas}
    spills = [area for area in formulas if area.last_row > area.first_row]
    return [
        f"{source.place(row, index)}: this figure was typed over our formula, and does not count."
        + how_to_override(result, "type it under")
        for row, index, result in differing
        if (row, index) not in single
        and not any(Area(row, index, row, index).overlaps(area) for area in spills)
    ]


def rate_sources(
    system: System,
    sources: Sequence[Source],
    options: Options,
    named: Mapping[str, list[Cell]] = {},
    notices: Sequence[str] = (),
    tells_of_cautions: bool = True,
) -> Roster:
    """Rates tables whose headings are already found. With no sources, the roster is empty."""
    notices = [*notices, *(text for source in sources for text in find_rows(source))]
    parsed = parse_tables(system, sources, options)
    rules = house_rules.rules_in_force(system, named, options)
    values = with_checked(house_rules.rule_values(system, rules), *parsed.checked.values())
    notices += parsed.notices
    if tells_of_cautions:
        notices += [notice for table in parsed.checked for notice in caution_notices(table, values, sources)]
    return Roster(system, list(sources), rules, named, parsed.checked, values, notices, parsed.readings)
