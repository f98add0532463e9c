"""Rates a table that is given as ranges. Each result lines up with its row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from xlrules.engine import Column, Table
from xlrules.engine.one_row import quickest
from xlrules.engine.strays import is_blamed, rows_that_may_own_a_stray, with_other_owners_unseen
from xlrules.errors import XlrulesError
from xlrules.excel.cells.lite_zeros import IN_DOUBT, in_doubt
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.rules import rules_in
from xlrules.excel.cells.war import RulesAtWar, date_in, log_and_today
from xlrules.model.system import System
from xlrules.rosters.grid import Cell, Grid, Unreadable
from xlrules.rosters.locate.headings import Source, source_at
from xlrules.rosters.options import Options
from xlrules.rosters.output.explanation import explanation
from xlrules.rosters.parse.entries import Fault, with_checked
from xlrules.rosters.parse.own_columns import NearMiss, Unused
from xlrules.rosters.rating import Roster, rate_sources


@dataclass(frozen=True)
class Rated:
    roster: Roster
    height: int

    def column(self, result: Column) -> Range:
        """Gives one result for each row, or that row's problem if it has one."""
        pairs = zip(self.problems(), self.roster.results(result), strict=True)
        return self._lined_up([[problem or value] for problem, value in pairs], 1)

    def table(self) -> Range:
        """Gives every result of each row, and any problem or caution, under headings."""
        results = self.roster.result_columns
        problems = self.problems()
        pairs = zip(problems, self._sheet_messages(), strict=True)
        messages = [problem or message or None for problem, message in pairs]
        figures = zip(*map(self.roster.results, results), strict=True)
        rows = [
            (*([None] * len(row) if problem else row), message)
            for row, problem, message in zip(figures, problems, messages, strict=True)
        ]
        return [[*(each.label for each in results), "Problem"], *self._lined_up(rows, len(results) + 1)]

    def problems(self) -> list[str | None]:
        """Gives each row's problem, or None. A force with a bad contingent or log row gets its problem."""
        roster, system = self.roster, self.roster.system
        problems = roster.problem_column(system.roster)
        for link in roster.links:
            forces, members = roster.values.column(link.row).astype(int), link.typed.table
            faults = [one for one in roster.problems if one.table is members]
            firsts = {forces[one.row]: one for one in reversed(faults)}
            if first := firsts.get(0):
                stray = next((one for one in faults if is_blamed(link, roster.values, one.row)), first)
                suspects = rows_that_may_own_a_stray(link, roster.values)
                is_log = link is system.campaign.log.force
                advice = (
                    "If it is another force's, pass every row. See" if is_log or len(problems) == 1 else "See"
                )
                for row in suspects:
                    problems[row] = f"{problems[row]} {advice} {stray}"
                # A call has nowhere else to tell of a row that belongs to nobody.
                if not suspects and is_blamed(link, roster.values, stray.row):
                    told = f"{stray} If it is another force's, pass every row."
                    problems = [problem or told for problem in problems]
            for force, problem in firsts.items():
                if force:
                    problems[force - 1] = str(problem)
        return problems

    def explained(self, argument: Argument, name: Argument = OMITTED) -> Range:
        """Gives the steps behind the results of the row with this name, or else of the only row."""
        problems, row = self.problems(), 0
        if not name.blank:
            text = name.text()
            with name.blamed():
                row = self.roster.row_named(text)
        elif len(problems) != 1:
            raise argument.refusal(f"Give just one row, not {len(problems)}.")
        if problem := problems[row]:
            raise argument.refusal(problem)
        lines = [line for result in explanation(self.roster, row) for line in (*result.parts, result)]
        steps: Range = [[line.column.label, line.value, line.reason] for line in lines]
        if caution := self._sheet_messages()[row]:
            steps.append([None, None, caution])
        steps += [[None, None, notice] for notice in self.roster.notices if isinstance(notice, Unused)]
        return [["Step", "Value", "Why"], *steps]

    def _sheet_messages(self) -> list[str]:
        """What a live sheet's Problem column shows. On a row with no problem, that is its first caution."""
        return [str(message) for message in self.roster.values.column(self.roster.system.roster.message)]

    def _lined_up(self, rows: Sequence[Sequence[Cell]], width: int) -> Range:
        """Lines the results up with the rows that were passed. An empty row gets blanks."""
        found = dict(zip(self.roster.sources[0].rows, rows, strict=True))
        return [list(found.get(row, [None] * width)) for row in range(1, self.height + 1)]


def rated(
    system: System, headers: Argument, rows: Argument, rules: Argument, parts: Argument = OMITTED
) -> Rated:
    if headers.shape[0] != 1:
        raise headers.refusal(f"Give one row of headings, not {headers.shape[0]}.")
    if rows.shape[1] != headers.shape[1]:
        raise rows.refusal(
            f"Give as many columns as there are headings: {headers.shape[1]}, not {rows.shape[1]}."
        )
    return rated_table(system, headers.above(rows), rules, parts)


def rated_table(
    system: System, table: Argument, rules: Argument, parts: Argument = OMITTED, is_whole: bool = True
) -> Rated:
    """Rates a range whose first row is its headings. Unless it `is_whole`, the roster has other rows too."""
    log, _ = log_and_today(rules)
    given = {system.roster: table}
    if parts.blank and isinstance(rules, RulesAtWar):
        parts = rules.members
    if not parts.blank:
        if system.parts is None:
            raise parts.refusal(f"{system.title} has none. Leave this out.")
        given[system.parts] = parts
    if not log.blank:
        given[system.log] = log
    sources = [range_source(one, argument) for one, argument in given.items()]
    roster = rate_sources(system, sources, options_in(system, rules), tells_of_cautions=False)
    for notice in roster.notices:
        if isinstance(notice, NearMiss):  # a cell has no room for a warning, and that field would pass for 0
            raise XlrulesError(notice)
    if len(roster.names) == 1 or not is_whole:  # one log or table of contingents may serve a call on each row
        for link in roster.links:
            roster = replace(roster, values=with_other_owners_unseen(link, roster.values))
    for source, argument in zip(sources, given.values(), strict=True):
        if argument.zeros:
            roster = _with_doubts(roster, source, argument)
    return Rated(replace(roster, values=quickest(roster.values, system.roster)), table.shape[0] - 1)


def options_in(system: System, rules: Argument) -> Options:
    """The house rules of a call, and its date."""
    log, today = log_and_today(rules)
    date = date_in(system, today, None if log.blank else range_source(system.log, log))
    return Options(system, rules=rules_in(system, rules) | date, stored_shares=True)


def _with_doubts(roster: Roster, source: Source, argument: Argument) -> Roster:
    """Gives a problem to each row whose figures depend on whether a 0 from Lite was an empty cell."""
    doubts: dict[int, Fault] = {}
    for column, index in source.fields.items():
        doubtful = in_doubt(column, argument.zero_mask[source.rows, index], roster.values)
        for row in np.flatnonzero(doubtful).tolist():
            doubts.setdefault(row, Fault(row, column, f"{column.label}: {IN_DOUBT}"))
    if not doubts:
        return roster
    checked = roster.checked[source.table]
    checked.faults = [*doubts.values(), *(fault for fault in checked.faults if fault.row not in doubts)]
    checked.supplied[source.table.unread][list(doubts)] = IN_DOUBT
    return replace(roster, values=with_checked(roster.values, checked))


def range_source(table: Table, argument: Argument) -> Source:
    # Addresses within a range would be mistaken for the sheet's own.
    origins = ["heading row", *(f"row {row}" for row in range(1, argument.shape[0]))]
    # Each force keeps its row, so that the answers line up. Among its parts, a total is skipped, as in a file.
    grid = Grid(
        argument.name,
        "",
        argument.cells,
        origins=origins,
        generated=True,
        skips_totals=table.owner is not None,
    )
    source = source_at(grid, table, 0)
    missing = [field.label for field in table.fields if field.required and field not in source.fields]
    if missing:
        raise argument.refusal(f"Its first row must be headings, and must include {', '.join(missing)}.")
    for heading in source.headings:
        if isinstance(heading, Unreadable):
            raise argument.refusal(f"A heading is {heading}, so its column cannot be read.")
    return source
