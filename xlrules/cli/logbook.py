"""Adds a row to a log wherever it is kept: in a live workbook, a DM's own workbook or a CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from xlrules.errors import XlrulesError
from xlrules.rosters.files import file_contents
from xlrules.rosters.files.workbooks import damage_explained
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.options import Options
from xlrules.rosters.output.log_rows import Added, LogRow, last_row, row_grid, with_row
from xlrules.rosters.output.saving import replace_with_backup, version
from xlrules.rosters.output.updates import updated_workbook
from xlrules.rosters.rating import Problem, Roster, rate
from xlrules.rosters.reading import read_sheets
from xlrules.xlsx.atomic import check_destination


@dataclass(frozen=True)
class Logged:
    """The roster as it reads from the saved files, and what to tell the DM."""

    roster: Roster
    notices: list[str]


class Logbook:
    """`roster` is the war before the new row, and `path` is the file that gains it."""

    def __init__(self, paths: Sequence[Path], options: Options) -> None:
        self._options = options
        # Taken before reading, so that a file that changes meanwhile is not saved over.
        self._versions = {path: version(path) for path in paths}
        self._files = {path: read_sheets(path, options) for path in self._versions}
        self.roster = rate(self._grids, options)
        self._source = self._log_to_add_to()
        self.path = Path(self._source.grid.file)
        check_destination(self.path, overwrite=True)

    @property
    def _grids(self) -> list[Grid]:
        return [grid for grids in self._files.values() for grid in grids]

    def _log_to_add_to(self) -> Source:
        """The last log that was read, or the roster of a live workbook that has no Log yet."""
        roster = self.roster
        source = (roster.sources_of(roster.system.log) or roster.sources)[-1]
        grid = source.grid
        if not (grid.generated or source.table is roster.system.log):
            raise XlrulesError(
                f"{grid.file} has no log. Start one under the headings Year, Month and Force, as a sheet named"
                ' Log or as a second file, such as log.csv. Or use a workbook from "xlrules build".'
            )
        if not (grid.csv or grid.xml):
            raise XlrulesError(f"Cannot add a row to {grid.file}. Save it as .xlsx or .csv first.")
        if grid.generated and (len(self._files) > 1 or self._options.has_figures):
            raise XlrulesError(
                f"{grid.file} is a live workbook, which holds its own roster and rules."
                " Give it alone, without --set, --rules or --crt."
            )
        return source

    def add(self, typed: LogRow) -> Logged:
        """Saves nothing unless the new file reads back with the row, and with no new problem."""
        trial = rate([*self._grids, row_grid(typed)], self._options)
        if problems := self._new_problems(trial):
            raise XlrulesError(f"Nothing was logged. {' '.join(one.message for one in problems)}")
        row = last_row(trial)
        added = self._rebuilt(typed) if self._source.grid.generated else self._appended(row)
        saved = self._read_with(added.data)
        log = saved.system.log
        is_there = saved.values.size(log) == trial.values.size(log) and last_row(saved) == row
        if (problems := self._new_problems(saved)) or not is_there:
            cause = f" {problems[0]}" if problems else ""
            raise XlrulesError(
                f"Nothing was logged, as {self.path} would not read back properly.{cause} Type the row in instead."
            )
        done = replace_with_backup(self.path, lambda file: file.write(added.data), self._versions[self.path])
        new_notices = [one for one in saved.notices if one not in self.roster.notices]
        return Logged(saved, [*new_notices, *added.notices, *self._results_left_behind(), done])

    def _new_problems(self, after: Roster) -> list[Problem]:
        """The problems that the new row causes. If the log has any, the others only repeat them and are left out."""
        known = {(one.table, one.row, one.message) for one in self.roster.problems}
        # Losses may well outdate a battle plan, which is no reason to refuse them.
        problems = (one for one in after.problems if not after.system.is_plan(one.table))
        new = [one for one in problems if (one.table, one.row, one.message) not in known]
        return [one for one in new if one.table is after.system.log] or new

    def _read_with(self, data: bytes) -> Roster:
        files = self._files | {self.path: read_sheets(self.path, self._options, data)}
        return rate([grid for grids in files.values() for grid in grids], self._options)

    def _rebuilt(self, row: LogRow) -> Added:
        from xlrules.cli.rebuilding import live_workbook

        made = live_workbook([*self._grids, row_grid(row)], self._options, self.path)
        return Added(made.data, made.notices)

    def _appended(self, row: LogRow) -> Added:
        if self._source.grid.csv:
            return with_row(self._source, row)
        from xlrules.upgrade.stale_values import drop_stale_values
        from xlrules.xlsx.stored_book import StoredBook

        with damage_explained(str(self.path)):
            added = with_row(self._source, row)
            if self.path in self._files_with_results():
                added = self._with_fresh_results(added)
            old, new = StoredBook(file_contents(self.path)), StoredBook(added.data)
            edited = [one.grid.sheet for one in self.roster.sources if one.grid.file == str(self.path)]
            drop_stale_values(old, new, [], list(old.package.sheet_parts), edited)
            return Added(new.save(), added.notices)

    def _with_fresh_results(self, added: Added) -> Added:
        update = updated_workbook(self._read_with(added.data), self.path)
        update.write(file := BytesIO())
        return Added(file.getvalue(), [*added.notices, *update.notices])

    def _files_with_results(self) -> list[Path]:
        sources = self.roster.sources_of(self.roster.system.roster)
        return [*dict.fromkeys(Path(one.grid.file) for one in sources if one.results)]

    def _results_left_behind(self) -> list[str]:
        return [
            f"The results in {path} are from before this row. To refresh them, use xlrules recalc with --in-place."
            for path in self._files_with_results()
            if path != self.path
        ]
