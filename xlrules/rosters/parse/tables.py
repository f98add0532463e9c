"""Takes each table that was located through the steps of parsing, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from xlrules.engine import Column, Table
from xlrules.errors import quoted
from xlrules.model.system import System
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.options import Options
from xlrules.rosters.parse.entries import Checked, check_readings
from xlrules.rosters.parse.own_columns import check_headings, settle_by_entries
from xlrules.rosters.parse.table_readings import fill_values, read_table
from xlrules.rosters.parse.values import Reading


@dataclass
class Parsed:
    checked: dict[Table, Checked] = field(default_factory=dict)
    readings: dict[Column, Reading] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def parse_tables(system: System, sources: Sequence[Source], options: Options) -> Parsed:
    parsed, fill = Parsed(), fill_values(system, options.fill)
    for source in sources:
        parsed.notices += [*source.notices, *settle_by_entries(source, system), *check_headings(source)]
        parsed.notices += [
            f"{source.place(source.heading_row)}: there is no {quoted(column.label)} column, and every row needs one."
            for column in source.table.fields
            if column.required and column not in source.fields and column not in fill
        ]
    for table in system.roster_tables:
        mine = [source for source in sources if source.table is table]
        has_parts = table is system.roster and any(one.table is system.parts and one.rows for one in sources)
        readings, notices = read_table(table, mine, fill, options.stored_shares, has_parts)
        size = sum(len(source.rows) for source in mine)
        parsed.checked[table] = check_readings(table, readings, size, np.ones(size, bool))
        parsed.readings |= readings
        parsed.notices += notices
    return parsed
