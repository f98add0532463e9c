"""Where each step of each rule lies on the workings, and how other sheets refer to it."""

from collections.abc import Iterable, Mapping, Sequence

from xlrules.engine import Column, Table
from xlrules.engine.dependencies import carried_loop, columns_behind
from xlrules.engine.tables import written_order
from xlrules.model.system import System
from xlrules.sheets.cleaning import has_bare_text, has_worded_text
from xlrules.sheets.typed_cells import Contents
from xlrules.xlsx.book import Book
from xlrules.xlsx.cells import MAX_SHEET_NAME, Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter

# A zip finds repeats only within 32 kB, so a sheet of very wide rows packs badly. A table has a sheet to itself if it
# has very many rows, or several rows and many cells. The rest stay together, to keep their formulas short.
_LONG_TABLE, _SEVERAL_ROWS, _MANY_CELLS = 100, 7, 1200


def needed_columns(system: System, shown: Iterable[Column]) -> dict[Table, list[Column]]:
    """Each table's fields, then whatever else the shown columns need, in the order that it was written."""
    tables = [*system.roster_tables, *system.rule_tables]
    shown = list(shown)
    gates = [gate for column in shown if (gate := gate_of(column)) is not None]
    needed = columns_behind([*shown, *gates, *(table.sound for table in tables)])
    others = {column.table for column in needed} - set(tables)
    columns = {}
    for table in [*tables, *sorted(others, key=lambda table: table.name)]:
        status = [table.used, table.unread]
        shown_whole = (one for one in table.columns.values() if table.notice and one.role == "given")
        mine = {one for one in needed if one.table is table} | (set(shown_whole) - {table.row})
        rest = sorted(mine, key=written_order)
        rest = [one for one in rest if one.role != "field" and one not in status]
        if table.carried:
            rest = _around_the_loop(table, rest)
        columns[table] = [*table.fields, *status, *rest] if table.fields else rest
    return columns


def _around_the_loop(table: Table, steps: Sequence[Column]) -> list[Column]:
    """Puts the steps that feed a table's carried sums first, then those of the loop, and then all the others.

    LibreOffice works neighbouring columns out together. If one of them feeds the loop and another reads it, the loop
    is given cells that are not yet worked out, and shows #VALUE!.
    """
    loop, behind = carried_loop(table), columns_behind(table.carried)
    return sorted(steps, key=lambda step: 1 if step in loop else 0 if step in behind else 2)


def gate_of(column: Column) -> Column | None:
    """The flag that must hold for a column to be shown."""
    table = column.table
    if column.always or column.role == "given" or not (table.fields or table.checks):
        return None
    return table.sound


def first_text(cells: str) -> str:
    """The formula for the first of a range's cells that says anything."""
    return f'IFERROR(INDEX({cells},MATCH("?*",{cells},0)),"")'


def first_given(formulas: Sequence[str]) -> str:
    """The formula for the first of these that says anything."""
    first, *rest = formulas
    return f'IF({first}="",{first_given(rest)},{first})' if rest else first


class Workings:
    """Tables have their headings in row 1, so that their rows match those of the roster sheets.

    A roster table, a large one, or one with a notice has a sheet to itself. The rest lie side by side on `other`.
    """

    def __init__(
        self, book: Book, system: System, columns: Mapping[Table, Sequence[Column]], contents: Contents
    ) -> None:
        self.book, self.system, self.columns = book, system, columns
        self.contents, self.values = contents, contents.values
        self.sheets = {table: book.add_sheet(table.title) for table in columns if table.notice}
        self.sheets[system.roster] = self._add_hidden("Workings")
        for table in columns:
            name, rows = f"Workings, {table.name}", max(table.room, len(table.rows))
            is_large = rows >= _LONG_TABLE or (
                rows >= _SEVERAL_ROWS and rows * len(columns[table]) >= _MANY_CELLS
            )
            # A carried sum's formulas are written out in every row, so its table packs best alone too.
            is_apart = is_large or table.carried or table in system.roster_tables
            if is_apart and table not in self.sheets and len(name) <= MAX_SHEET_NAME:
                self.sheets[table] = self._add_hidden(name)
        self.other = self._add_hidden("Workings, other")
        # The sheet column of each field as it was typed, of that text without its remarks, and of each column's value.
        self.typed_index: dict[Column, int] = {}
        self.bare_index: dict[Column, int] = {}
        self.worded_index: dict[Column, int] = {}
        self.index: dict[Column, int] = {}
        next_free = 2
        for table, mine in columns.items():
            left, with_remarks = 0, list(filter(has_bare_text, table.fields))
            worded = list(filter(has_worded_text, table.fields))
            texts = len(table.fields) + len(with_remarks) + 2 * len(worded)
            if table not in self.sheets:
                self.sheets[table], left = self.other, next_free
                next_free += texts + len(mine) + 1
            self.typed_index |= {column: index for index, column in enumerate(table.fields, left)}
            self.bare_index |= {
                one: index for index, one in enumerate(with_remarks, left + len(table.fields))
            }
            self.worded_index |= {
                one: left + texts - 2 * place for place, one in enumerate(reversed(worded), 1)
            }
            self.index |= {column: index for index, column in enumerate(mine, left + texts)}

    def _add_hidden(self, name: str) -> SheetWriter:
        sheet = self.book.add_sheet(name)
        sheet.hidden = True
        return sheet

    def span(self, *columns: Column) -> str:
        table = columns[0].table
        area = Area(1, self.index[columns[0]], self.values.size(table), self.index[columns[-1]])
        return self.sheets[table].address(area)

    def shown(self, column: Column, row: int | str) -> str:
        """The formula that shows one row, counted from 0. Text is a formula for its row number here."""
        cell = self.cell(column, row)
        if (gate := gate_of(column)) is not None:
            return f'IF({self.cell(gate, row)}=1,{cell},"")'
        return f'{cell}&""' if column.kind.is_text else cell  # an empty cell would show as 0

    def cell(self, column: Column, row: int | str) -> str:
        """Like `shown`, but whether or not the row has a problem."""
        prefix, letter = self.sheets[column.table].prefix, column_letter(self.index[column])
        if isinstance(row, int):
            return f"{prefix}${letter}${row + 2}"
        return f"INDEX({prefix}${letter}:${letter},{row})"

    def shown_values(self, column: Column) -> list[float | str]:
        gate, values = gate_of(column), self.values.column(column).tolist()
        passed = self.values.column(gate).tolist() if gate is not None else [1] * len(values)
        return [
            value if shown == 1 and value == value else ""  # NaN is a blank
            for value, shown in zip(values, passed, strict=True)
        ]

    def first_problem(self, table: Table) -> tuple[str, str]:
        """The formula and the value of the table's first problem."""
        cells = self.span(table.problem)
        formula = cells if self.values.size(table) == 1 else first_text(cells)
        return formula, next(filter(None, self.values.column(table.problem)), "")
