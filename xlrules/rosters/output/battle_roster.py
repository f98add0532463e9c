"""A roster of the units that take the field, for a workbook in which to play on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from xlrules.engine import Table
from xlrules.model.unit import Unit
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.headings import Source, source_at
from xlrules.rosters.options import Options
from xlrules.rosters.output.listed import as_rows, entries
from xlrules.rosters.rating import Roster, rate_sources

Row = dict[str, Cell]


def roster_for_battle(
    fighting: Sequence[Unit], cells: Sequence[Mapping[str, Cell]], roster: Roster, with_the_rest: bool = False
) -> Roster:
    """A row for each unit, in order, under the roster's house rules. Sheets pick by name, so no two share one.

    `cells` holds what the battle changes on each unit's row, such as its head count. A log comes too, with every
    force that it may name. A unit that fights at another strength than today's leaves its log rows behind.
    """
    system, names, log = roster.system, roster.names, roster.system.campaign.log
    known = as_rows(entries(roster, system.roster))
    fighters = {unit.name for unit in fighting}
    rest = [at for at, name in enumerate(names) if (with_the_rest or roster.has_log) and name not in fighters]
    taken = {names[at].lower() for at in rest}
    rows: list[Row] = []
    # For each row of the old roster whose contingents and log rows are kept, its names on the new one.
    heirs: defaultdict[int, list[str]] = defaultdict(list, {at: [names[at]] for at in rest})
    # The same for those that fight at another strength. They keep their parts only if they cannot do without.
    resized: defaultdict[int, list[str]] = defaultdict(list)
    for unit, own in zip(fighting, cells, strict=True):
        numbered = (f"{unit.name} {number}" if number > 1 else unit.name for number in count(1))
        name = next(one for one in numbered if one.lower() not in taken)
        taken.add(name.lower())
        is_listed = unit.text(system.name) in names
        row = (known[unit.row] if is_listed else {}) | {"name": name} | dict(own)
        if system.bestiary and name != unit.text(system.name):
            row = system.bestiary.renamed(unit, row) | {"name": name}
        heads = row.pop(system.size.name, unit[system.size])
        if is_listed and heads == unit[system.size]:
            heirs[unit.row].append(name)
        else:
            row[system.campaign.typed.name] = heads
            if is_listed and not system.may_miss_parts:
                resized[unit.row].append(name)
        rows.append(row)
    tables = {system.roster: rows + [known[at] for at in rest]}
    for link in filter(None, [system.part_of, log.force]):
        members = zip(as_rows(entries(roster, link.typed.table)), roster.values.column(link.row), strict=True)
        owners = [heirs] if link is log.force else [heirs, resized]
        tables[link.typed.table] = [
            member | {link.typed.name: name}
            for member, owner in members
            for named in owners
            for name in named[int(owner) - 1]
        ]
    sources = [source_of_rows(table, its_rows) for table, its_rows in tables.items() if its_rows]
    is_shorter = len(tables[log.table]) < roster.values.size(log.table)
    return rate_sources(
        system, sources, Options(system, rules=roster.rules, today=roster.today if is_shorter else None)
    )


def source_of_rows(table: Table, rows: Sequence[Row]) -> Source:
    headings = list(dict.fromkeys(key for row in rows for key in row))
    cells: list[list[Cell]] = [[*headings], *([row.get(key) for key in headings] for row in rows)]
    return source_at(Grid("", "", cells, generated=True), table, 0)
