"""Tells a campaign's log from a roster, whose headings it partly shares."""

import re
from collections.abc import Sequence

from xlrules.games import every_system
from xlrules.model.log import LOG
from xlrules.model.system import System
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.headings import Source, plausible_source, rows_with_heading, source_at

_DATES = {"year", "yr", "month", "date", "when"}
_TITLE = re.compile(r"(?<![a-z])logs?(?![a-z])", re.IGNORECASE)


def is_called_a_log(title: str) -> bool:
    return bool(_TITLE.search(title))


def log_source(grid: Grid, system: System) -> Source | None:
    """The sheet as a log, if a row of its headings has a force, and says when or what happened."""
    log = system.campaign.log
    for row in rows_with_heading(grid, _DATES):
        source = source_at(grid, log.table, row)
        has_events = any(one in source.fields for one in (log.dead, log.wounded, log.recruits))
        if is_dated(source, system) or (has_events and log.force.typed in source.fields):
            return source
    return None


def remark_in(source: Source, cells: Sequence[Cell]) -> str:
    """The text of a log's row that names no force and counts nothing, such as "1015" or "The king dies"."""
    if source.table.name != LOG:
        return ""
    texts = {field.name: text for field, at in source.fields.items() if (text := tidy(cells[at]))}
    return texts.get("note", " ".join(texts.values())) if texts.keys() <= {"year", "month", "note"} else ""


def is_dated(source: Source, system: System) -> bool:
    """Whether it has all three of the headings that every log needs."""
    return all(field in source.fields for field in system.log.fields if field.required)


def is_log(grid: Grid, system: System | None) -> bool:
    """Whether the sheet suits a log at least as well as anything else. A live workbook's sheets say what they are."""
    if grid.generated or not rows_with_heading(grid, _DATES):
        return False
    systems = [system] if system else every_system()
    as_log = [source.fit() for one in systems if (source := log_source(grid, one))]
    as_army = [source.fit() for one in systems if (source := plausible_source(grid, one.army_tables))]
    return bool(as_log) and max(as_log) >= max(as_army, default=0)


def counts_heads(grid: Grid, system: System | None) -> bool:
    """Whether a sheet that looks like a log also has a roster's head count, and so could stand by itself."""
    sources = (
        (one, plausible_source(grid, [one.roster])) for one in ([system] if system else every_system())
    )
    return any(source and one.campaign.typed in source.fields for one, source in sources)
