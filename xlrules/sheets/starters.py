"""Blank workbooks and rosters."""

from dataclasses import replace

from xlrules.model.system import OVERRIDES, System
from xlrules.rosters.files import read_grids
from xlrules.rosters.grid import Grid
from xlrules.rosters.options import Options
from xlrules.rosters.output.text import csv_text
from xlrules.rosters.rating import rate
from xlrules.sheets.army import army_workbook
from xlrules.xlsx.repacking import repacked


def _sample(system: System) -> Grid:
    """One sample row, which can be rated without any contingents."""
    own = system.folder / "data/sample.csv"
    (grid,) = read_grids(own if own.exists() else system.folder / "data/example.csv")
    return replace(grid, rows=grid.rows[:2])


def blank_file(system: System, suffix: str) -> bytes:
    roster = rate([_sample(system)], Options(system))
    if suffix == ".xlsx":
        return repacked(army_workbook(roster))
    (source,) = roster.sources
    fields = [one for one in system.roster.fields if one.section not in (OVERRIDES, *system.borrowed)]
    sample = [source.cells(source.fields[one])[0] if one in source.fields else "" for one in fields]
    return csv_text([[one.label for one in fields], sample]).encode("utf-8-sig")
