"""Tells a battle plan from a roster, which may have a Side, a Unit and a Count too."""

import re
from pathlib import Path

from xlrules.games import every_system
from xlrules.model.system import System
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.headings import Source, rows_with_heading, source_at, squashed

_TITLE = re.compile(r"(?<![a-z])plans?(?![a-z])", re.IGNORECASE)
# How strongly each heading speaks for a plan. Many a roster has a Rank or a Morale of the DM's own.
ORDERS = {"cover": 2, "target": 2, "frontage": 2, "arrives": 2, "rank": 1, "morale": 1}
# Headings whose strengths add up to this make a sheet a plan, whatever its title.
_SURE = 2
_SIDE = {"side"}


def plan_source(grid: Grid, system: System) -> Source | None:
    """The sheet as this game's plan, if a row of its headings has a side and a unit."""
    if plan := system.plan:
        for row in rows_with_heading(grid, _SIDE):
            source = source_at(grid, plan.table, row)
            if plan.side_name in source.fields and plan.unit in source.fields:
                return source
    return None


def is_plan(grid: Grid) -> bool:
    """Whether a DM's own sheet is called a plan or gives orders, and has none of a roster's figures."""
    if grid.generated:
        return False
    is_titled = bool(_TITLE.search(grid.sheet or Path(grid.file).stem))
    for row in rows_with_heading(grid, _SIDE):
        orders = sum(ORDERS.get(squashed(cell), 0) for cell in grid.rows[row] if isinstance(cell, str))
        if is_titled or orders >= _SURE:
            source = _as_any_plan(grid)
            return source is not None and not _has_figures(source)
    return False


def has_plan_headings(grid: Grid) -> bool:
    return _as_any_plan(grid) is not None


def _as_any_plan(grid: Grid) -> Source | None:
    return next(filter(None, (plan_source(grid, system) for system in every_system())), None)


def _has_figures(plan: Source) -> bool:
    """Whether some game's roster would read a number or dice from a column that the plan does not use."""
    return any(
        field.kind.form != "text" and index not in plan.fields.values()
        for system in every_system()
        for field, index in source_at(plan.grid, system.roster, plan.heading_row).fields.items()
    )
