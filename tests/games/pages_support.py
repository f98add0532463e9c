"""Types into a system's pages without a workbook, and reads what they would show."""

from functools import cache

from tests.support import rated
from xlrules.engine.dependencies import columns_behind
from xlrules.rosters.parse.entries import check_entries, with_checked
from xlrules.sheets.page_sheet import page_columns
from xlrules.sheets.workings import gate_of


@cache
def page_tables(system):
    shown = {column for page in system.pages() for column in page_columns(page)}
    return {column.table.name: column.table for column in columns_behind(shown)}


def entries(table, rows):
    """`rows` are dictionaries by field name."""
    return {table.columns[name]: [row.get(name) for row in rows] for row in rows for name in row}


class Pages:
    """`typed` gives rows by table name. `self["table.step"]` has None wherever the page is blank."""

    def __init__(self, roster, **typed):
        self.tables = page_tables(roster.system)
        self.sizes = {"tracker_status": 2} | {name: len(rows) for name, rows in typed.items()}
        checked = [
            check_entries(table := self.tables[name], entries(table, rows), table.room)
            for name, rows in typed.items()
        ]
        self.values = with_checked(roster.values, *checked)

    def __getitem__(self, key):
        name, step = key.split(".")
        table = self.tables[name]
        column = table.problem if step == "problem" else table.columns[step]
        values, gate = self.values.column(column).tolist(), gate_of(column)
        passed = self.values.column(gate).tolist() if gate is not None else [1] * len(values)
        shown = [
            one if ok and one == one and one != "" else None for one, ok in zip(values, passed, strict=True)
        ]
        return shown[: self.sizes.get(name)]


class Typed(Pages):
    """For a roster given as rows, none of which has a problem."""

    def __init__(self, key, units, rules=None, log=(), **typed):
        roster = rated(key, units, log=log, **(rules or {}))
        assert not roster.problems
        super().__init__(roster, **typed)


def dated(name, date):
    """What to give `Pages` for a battle's year and month, which are the calendar's, and its "Fought again"."""
    calendar = {f"battle_{part}": date.get(part) for part in ("year", "month")}
    return {"today": [calendar], f"{name}_date": [{"another": date.get("another")}]}
