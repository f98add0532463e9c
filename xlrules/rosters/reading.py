"""From the files that a DM names to a rated roster. See this package's docstring for the stages."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xlrules.engine import Values
from xlrules.errors import XlrulesError
from xlrules.model.system import System
from xlrules.rosters.files import read_grids
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.headings import Source, plausible_source
from xlrules.rosters.locate.logs import is_log
from xlrules.rosters.locate.sheet_choice import chosen_sheets
from xlrules.rosters.options import Options
from xlrules.rosters.parse.entries import with_checked
from xlrules.rosters.parse.tables import parse_tables
from xlrules.rosters.rating import Roster, rate

# A sheet can be rated if more than this share of its rows can.
_MOST_ROWS = 0.75
EXAMPLE_PLAN = "data/example-plan.csv"


def read_roster(paths: Sequence[Path], options: Options) -> Roster:
    """All the files make one roster, as when forces and contingents are kept apart."""
    return rate([grid for path in paths for grid in read_sheets(path, options)], options)


def read_sheets(path: Path, options: Options, contents: bytes | None = None) -> list[Grid]:
    """The sheets or tables of a file that hold its roster. `contents` stand in for the file's own."""
    grids = read_grids(
        path,
        options.encoding,
        options.read_as,
        lambda: [importer for system in options.systems for importer in system.importers],
        lambda grid: _is_roster(grid, options.systems) or is_log(grid, options.system),
        contents,
    )
    return roster_sheets(grids, options)


def roster_sheets(grids: Sequence[Grid], options: Options) -> list[Grid]:
    """Those of one file's sheets that hold its roster."""
    if not options.sheets and (len(grids) < 2 or grids[0].generated):
        return list(grids)  # without loading every game
    return chosen_sheets(grids, options.systems, options.sheets, _can_be_rated)


def _is_roster(grid: Grid, systems: Sequence[System]) -> bool:
    source = plausible_source(grid, [system.roster for system in systems])
    return source is not None and len(source.fields) > 1 and source.table.fields[0] in source.fields


def _can_be_rated(system: System, source: Source) -> bool:
    """Whether most rows can be rated. A force may depend on its parts, so in such a game only its cells are checked."""
    try:
        checked = parse_tables(system, [source], Options()).checked[source.table]
    except XlrulesError:  # it has two headings for one field, and reading it will say so
        return True
    good = with_checked(Values(), checked).column(source.table.ready if system.parts else source.table.sound)
    return bool(good.sum() > checked.size * _MOST_ROWS)


def example_files(system: System) -> list[Path]:
    """The example army, as it stood before any war."""
    return [
        system.folder / "data" / name
        for name in ("example.csv", "example-parts.csv")[: len(system.army_tables)]
    ]


def example_war(system: System, options: Options = Options()) -> Roster:
    files = [*example_files(system), system.folder / "data/example-log.csv"]
    return read_roster(files, replace(options, system=system, rules={system.campaign.log.at_war: ["yes"]}))


def example_roster(system: System) -> Roster:
    """The example army, with its plan if it has one."""
    return read_roster([*example_files(system), *system.folder.glob(EXAMPLE_PLAN)], Options(system))
