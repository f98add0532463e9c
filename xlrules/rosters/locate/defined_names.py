"""The defined names by which a generated workbook is read back. They are part of its format."""

from collections.abc import Sequence

from xlrules.engine import Column, Table
from xlrules.errors import XlrulesError
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.model.system import System
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell, Grid

FORMAT_VERSION = 2
FORMAT_NAME, SYSTEM_NAME = "xlrules_format", "xlrules_system"
# In a DM's own workbook, a name such as xlrules_result_br_1 points at the heading of a column that we wrote.
RESULT_MARK = "xlrules_result_"
_WHOLE_COLUMN = 65_535  # the last row of an .xls sheet


def table_name(table: Table) -> str:
    """The defined name that points at the first heading of a roster sheet."""
    return f"xlrules_{table.name}"


def entry_name(column: Column) -> str:
    """The defined name that points at the cells where a field is typed."""
    return f"typed_{column.key}"


def named_cells(grids: Sequence[Grid]) -> dict[str, list[Cell]]:
    named: dict[str, list[Cell]] = {}
    for grid in grids:
        # A roster's own fields are whole columns. They are read as a table, and need no copy here.
        for name in [
            name for name, area in grid.names.items() if grid.generated and area.last_row < _WHOLE_COLUMN
        ]:
            cells = [cell for row in grid.named(name) for cell in row]
            differs = named.setdefault(name, cells) != cells
            if differs and name.startswith(("typed_house_rules", SYSTEM_NAME)):
                raise XlrulesError(
                    f"{grid.file} has other rules than the workbook before it. Give one at a time."
                )
    return named


def stamped_system(grids: Sequence[Grid]) -> System | None:
    named = named_cells(grids)
    if FORMAT_NAME not in named or SYSTEM_NAME not in named:
        return None
    version, key = tidy(named[FORMAT_NAME][0]), tidy(named[SYSTEM_NAME][0])
    if version not in map(str, range(1, FORMAT_VERSION + 1)) or key not in SYSTEM_KEYS:
        file = next(grid.file for grid in grids if grid.generated)
        raise XlrulesError(f"{file} is a {key} workbook of format {version}, which needs a newer xlrules.")
    return load_system(key)
