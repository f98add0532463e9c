"""House rules and editable lists, from a workbook, a TOML file, a CRT file or a range of cells."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from xlrules.engine import Column, Table, Values
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.model.system import System
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.files import read_grids
from xlrules.rosters.files.text import decoded
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.locate.headings import meaning, squashed
from xlrules.rosters.options import Options
from xlrules.rosters.parse.entries import Entries, all_faults, check_entries, with_checked

Rules = dict[Column, list[Cell]]


def built_in(table: Table) -> Rules:
    return {column: [row.get(column.name) for row in table.rows] for column in table.fields}


def rules_in_workbook(system: System, named: Mapping[str, list[Cell]]) -> Rules:
    fields = (column for table in system.rule_tables for column in table.fields) if named else ()
    return {column: named[entry_name(column)] for column in fields if entry_name(column) in named}


def entries_of(table: Table, rules: Entries) -> Rules:
    """The table as the DM has it, or as it is built in if they have not touched it."""
    return {column: list(rules[column]) for column in table.fields if column in rules} or built_in(table)


def rule_values(system: System, rules: Entries) -> Values:
    """Checks the house rules and lists. It refuses bad ones outright, since every rating would be wrong."""
    changed = [table for table in system.rule_tables if any(column.table is table for column in rules)]
    checked = [check_entries(table, entries_of(table, rules), 1) for table in changed]
    values = with_checked(Values(), *checked)
    for one in checked:
        if faults := all_faults(one, values):
            fault = faults[0]
            row = f", entry {fault.row + 1}" if one.table.room > 1 else ""
            raise XlrulesError(f"{one.table.title}{row}: {fault.message}")
    return values


def _field(table: Table, name: str) -> Column:
    found = meaning(table, name)
    if not found or found[1].role != "field":
        hint = suggestion(name, (column.name for column in table.fields))
        raise XlrulesError(f"{quoted(name)} is not among the {table.title.lower()}.{hint}")
    return found[1]


def rules_from_pairs(system: System, rows: Sequence[Sequence[Cell]]) -> Rules:
    """Reads rules from a range of names with their values beside them, such as the House rules sheet."""
    pairs = [row for row in rows if len(row) > 1 and tidy(row[0]) and tidy(row[1])]
    return {
        _field(system.house_rules, tidy(name)): [value]
        for name, value, *_ in pairs
        if squashed(tidy(name)) != "rule"
    }


def rules_from_toml(system: System, path: Path, so_far: Entries) -> Rules:
    """`name = value` sets a rule. `[[armour]]` and the like change or add a row of that list."""
    import tomllib

    try:
        document = tomllib.loads(decoded(path.read_bytes(), str(path)).without_mark)
    except (OSError, ValueError) as error:
        raise XlrulesError(
            f'Cannot read {path}: {error}. Write each rule as in cavalry_rate = "3%".'
        ) from None
    lists = {squashed(table.name): table for table in system.lists}
    rules: Rules = {}
    try:
        for name, value in document.items():
            is_rows = isinstance(value, list) and all(isinstance(row, dict) for row in value)
            if is_rows and squashed(name) in lists:
                rules |= _with_rows(lists[squashed(name)], so_far, value)
            else:
                column = _field(system.house_rules, name)
                rules[column] = [_toml_cell(column, value)]
    except XlrulesError as error:
        raise XlrulesError(f"{path}: {error}") from None
    return rules


def _toml_cell(column: Column, value: Any) -> Cell:
    if isinstance(value, list | dict):
        raise XlrulesError(f"{column.name} takes one value: {column.kind.expects}")
    if column.kind.form == "share" and isinstance(value, int | float) and value >= 1:
        raise XlrulesError(
            f'{column.name} = {value} could be {value}% or {value * 100}%. Write it as in "{value}%".'
        )
    cell: Cell = value
    return cell


def _with_rows(table: Table, so_far: Entries, rows: Sequence[Mapping[str, Any]]) -> Rules:
    entries, key = entries_of(table, so_far), table.fields[0]
    size = max(map(len, entries.values()))
    known = [
        {column: cells[row] for column, cells in entries.items() if row < len(cells)} for row in range(size)
    ]
    by_key = {tidy(row.get(key)).lower(): row for row in known if tidy(row.get(key))}
    for row in rows:
        cells = {(column := _field(table, name)): _toml_cell(column, value) for name, value in row.items()}
        by_key.setdefault(tidy(cells.get(key)).lower(), {}).update(cells)
    return {column: [row.get(column) for row in by_key.values()] for column in table.fields}


def rules_from_table(system: System, rows: Sequence[Sequence[Cell]]) -> Rules:
    """Has one of the game's importers read a whole table of rules, such as a Combat Results Table."""
    for importer in system.importers:
        if importer.rules_from_table:
            return importer.rules_from_table(rows)
    raise XlrulesError(f"{system.title} has no CRT. Leave that out.")


def rules_in_force(system: System, named: Mapping[str, list[Cell]], options: Options) -> Rules:
    """A live workbook's own rules, overridden by those from a file, and then by those that were given directly."""
    rules = rules_in_workbook(system, named)
    if options.rules_file:
        rules |= rules_from_toml(system, options.rules_file, rules)
    if options.table_of_rules:
        rules |= rules_from_table(
            system, read_grids(options.table_of_rules, options.encoding, "table")[0].rows
        )
    if options.today:
        log, (year, month) = system.campaign.log, options.today
        rules |= {log.today_year: [year], log.today_month: [month]}
    return rules | {column: list(cells) for column, cells in options.rules.items()}
