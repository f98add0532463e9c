"""Blank workbooks and rosters."""

from dataclasses import replace

from xlrules.model.system import OVERRIDES, System
from xlrules.rosters.files import read_grids
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.options import Options
from xlrules.rosters.output.text import csv_text
from xlrules.rosters.rating import Roster, rate
from xlrules.sheets.army import army_book
from xlrules.sheets.roster_plan import roster_plan
from xlrules.xlsx.shared_strings import share_strings
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.zipping import FAST, repacked

# A blank workbook is a download, so it is kept within this size.
_MOST_BYTES = 800_000


def _sample(system: System) -> Grid:
    """One sample row, which can be rated without any contingents."""
    own = system.folder / "data/sample.csv"
    (grid,) = read_grids(own if own.exists() else system.folder / "data/example.csv")
    return replace(grid, rows=grid.rows[:2])


def _in_sight(system: System, source: Source) -> Grid:
    """The sample without its entries in folded columns, which would stay when a DM types over the row."""
    opening = roster_plan(system, system.roster).opening
    kept = [index for field, index in source.fields.items() if field in opening]
    return replace(source.grid, rows=[[row[index] for index in kept] for row in source.grid.rows])


def _small_workbook(roster: Roster) -> bytes:
    army = army_book(roster)
    book = StoredBook(army.book.save())
    share_strings(book, (table.title for table in army.workings.columns if table.notice))
    return repacked(book.save(FAST), _MOST_BYTES)


def blank_file(system: System, suffix: str) -> bytes:
    roster = rate([_sample(system)], Options(system))
    (source,) = roster.sources
    if suffix == ".xlsx":
        return _small_workbook(rate([_in_sight(system, source)], Options(system)))
    fields = [one for one in system.roster.fields if one.section not in (OVERRIDES, *system.borrowed)]
    sample = [source.cells(source.fields[one])[0] if one in source.fields else "" for one in fields]
    return csv_text([[one.label for one in fields], sample]).encode("utf-8-sig")
