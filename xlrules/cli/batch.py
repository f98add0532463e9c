"""Rates and saves several files, where one bad file does not stop the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from xlrules.cli.options import Reader
from xlrules.cli.terminal import tell
from xlrules.errors import XlrulesError
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.plans import is_plan
from xlrules.rosters.locate.recognition import NoRoster, doubt_cast_by, group_files
from xlrules.rosters.options import Options
from xlrules.rosters.output import saving
from xlrules.rosters.output.changes import is_outdated
from xlrules.rosters.rating import Roster, rate
from xlrules.rosters.reading import read_sheets
from xlrules.xlsx.atomic import save_bytes

# Told what is about to be done, for the progress bar.
Step = Callable[[str], None]


class Batch:
    def __init__(self, paths: Sequence[Path], reader: Reader) -> None:
        self._options = reader.options
        # Taken before reading, so that a file that changes meanwhile is not saved over.
        self._versions = {path: saving.version(path) for path in paths}
        # The sheets that each roster was read from, by its first file.
        self._grids: dict[Path, Sequence[Grid]] = {}
        self.rated: list[Roster] = []
        self.errors: list[XlrulesError] = []
        # What to tell the DM of the saving. There is at least one for each file that is done.
        self.notices: list[str] = []

    def rate(self, step: Step, in_place: bool) -> None:
        """Reads and rates every file. With `in_place`, a roster that could not be saved that way is an error."""
        files, unread = {}, []
        for path in self._versions:
            step(f"Reading {path.name}")
            try:
                files[path] = read_sheets(path, self._options)
            except XlrulesError as error:
                self.errors.append(error)
                unread.append(str(path))
        plans = [path for path, grids in files.items() if grids and all(map(is_plan, grids))]
        for path in plans if len(plans) < len(files) else ():
            tell(f"{path} is passed over, as a battle plan.")
            del files[path]
        rated = []
        for group in group_files(files, self._options.system):
            step(f"Rating {group[0].name}")
            try:
                rated.append(self._rate([grid for path in group for grid in files[path]], in_place))
            except XlrulesError as error:
                self.errors.append(error)
                if isinstance(error, NoRoster):
                    unread.append(str(group[0]))
        for roster in rated:
            system = roster.system
            has_parts = bool(system.parts and roster.sources_of(system.parts))
            may_lack_parts = (system.may_miss_parts or has_parts) and _may_have_parts_elsewhere(roster)
            # A roster that shows today's strength has been rated with a log before.
            is_at_war = not roster.named and roster.is_campaign
            if doubt := doubt_cast_by(unread, system, may_lack_parts, is_at_war):
                self.errors.append(doubt)
            else:
                self.rated.append(roster)

    def _rate(self, grids: Sequence[Grid], in_place: bool) -> Roster:
        roster = rate(grids, self._options)
        file = saving.files_of(roster)[0]
        self._grids[file] = grids
        if not roster.names:
            raise XlrulesError(f"{file} has headings, but no rows under them. Add some.")
        if in_place:
            self._check_in_place(roster, file)
        return roster

    def save_as(self, step: Step, output: Path, overwrite: bool) -> None:
        if not self.rated:
            return
        step(f"Saving {output.name}")
        first, *others = self.rated
        with self._noting_errors():
            if (
                not others
                and output.suffix.lower() in (".xlsx", ".xlsm")
                and is_outdated(first, self._options)
            ):
                self.notices += _rebuild(
                    self._grids[saving.files_of(first)[0]], self._options, output, overwrite
                )
            else:
                self.notices += saving.save_as(self.rated, output, overwrite)

    def save_in_place(self, step: Step) -> None:
        for roster in self.rated:
            for path in saving.files_of(roster):
                step(f"Saving {path.name}")
                with self._noting_errors():
                    self.notices += saving.save_in_place(roster, path, self._versions[path])

    def _check_in_place(self, roster: Roster, path: Path) -> None:
        saving.check_in_place(roster)
        if is_outdated(roster, self._options):
            raise XlrulesError(
                f"{path} is a live workbook, which recalc does not change."
                " To bring it up to date, use xlrules build with --in-place."
            )

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except XlrulesError as error:
            self.errors.append(error)


def _may_have_parts_elsewhere(roster: Roster) -> bool:
    """A file that holds its own contingents is an army by itself."""
    if (parts := roster.system.parts) is None:
        return False
    return not {Path(one.grid.file) for one in roster.sources_of(parts)} >= set(saving.files_of(roster))


def _rebuild(grids: Sequence[Grid], options: Options, output: Path, overwrite: bool) -> list[str]:
    from xlrules.cli.rebuilding import live_workbook

    made = live_workbook(grids, options, output)
    save_bytes(output, made.data, overwrite)
    return [*made.notices, f"Saved {output}, as a live workbook that is up to date."]
