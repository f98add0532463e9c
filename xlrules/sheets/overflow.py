"""What a workbook does about rows that are typed below the last one that its workings read.

The formulas that search those rows are skipped while there are none.
"""

from collections.abc import Callable

from xlrules.engine import Column, Table
from xlrules.engine.formulas import literal
from xlrules.engine.operations import NAME_KEY
from xlrules.engine.overflow import MAKE_ROOM, PastTheEnd
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.sheets import styles
from xlrules.sheets.cleaning import tidied
from xlrules.sheets.conditional import tint
from xlrules.sheets.typed_cells import MOST_ROWS
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter

NO_ROOM = f"No room. {MAKE_ROOM}"
_NO_FORMULAS = "Copy a whole row here, then retype."
# The Problem column goes on for this many rows past the end. Below those, a conditional format warns instead.
_WATCHED_ROWS = 200


def _signs_of_use(workings: Workings, table: Table) -> list[Column]:
    """The fields that show a row to be in use. A part with no owner's name still matters, as it may be anyone's."""
    is_roster = table is workings.system.roster
    return table.fields[:1] if is_roster else [one for one in table.fields if one.required]


def _last_read(workings: Workings, table: Table) -> int:
    return workings.values.size(table) + 1


def _cells(field: Column, first: int, last: int | str) -> str:
    """A field's typed cells between two row numbers, which stay the same when rows are inserted or deleted."""
    return f"INDEX({entry_name(field)},{first}):INDEX({entry_name(field)},{last})"


def _count_name(table: Table) -> str:
    return f"past_end_{table.name}"


def _full_name(table: Table) -> str:
    return f"is_full_{table.name}"


def _extent_name(table: Table) -> str:
    return f"last_row_{table.name}"


def write_extents(workings: Workings, top: int) -> None:
    """For each roster table, writes whether it has run out of room, and how far down to search if so."""
    sheet, row = workings.other, top
    for table in workings.system.roster_tables:
        end, fields = _last_read(workings, table), _signs_of_use(workings, table)
        under_headings = "+".join(
            f"IFERROR(COUNTA({entry_name(one)})-{_is_filled(one, '1')},0)" for one in fields
        )
        count = f"{under_headings}-SUM({_write_entry_counts(workings, table)})"
        # Searching to the foot of the sheet is slow, so each of these nearer rows is tried first.
        extent = f"ROWS({entry_name(fields[0])})"
        for reach in (MOST_ROWS, MOST_ROWS // 10, _WATCHED_ROWS):
            further = "+".join(_filled_below(field, end + reach) for field in fields)
            extent = f"IF(IFERROR({further},1)=0,{end + reach},{extent})"
        # Text under a table that still has room, with no figures beside it, is only a note.
        figures = [one for one in table.fields[1:] if one.required] or table.fields[1:2]
        figures_below = "+".join(_filled_below(field, end) for field in figures)
        signs = f"{workings.cell(table.used, end - 2)}+IFERROR({figures_below},1)"
        for label, name, value, formula in (
            ("cells filled below the last row", _count_name(table), 0, count),
            ("out of room", _full_name(table), 0, f"IF({_count_name(table)}=0,0,MIN(1,{signs}))"),
            ("searched down to row", _extent_name(table), end, f"IF({_count_name(table)}=0,{end},{extent})"),
        ):
            sheet.put(row, 0, f"{table.title}: {label}", styles.SMALL_PRINT)
            sheet.put(row + 1, 0, value, styles.RESULT, formula)
            workings.book.define(name, sheet.address(Area(row + 1, 0, row + 1, 0)))
            row += 2


def _write_entry_counts(workings: Workings, table: Table) -> str:
    """Writes how many signs of use each row that fits has, and returns the address of those counts."""
    sheet, fields = workings.sheets[table], _signs_of_use(workings, table)
    index = workings.index[workings.columns[table][-1]] + 1
    rows = zip(*(workings.contents.cells[one] for one in fields), strict=True)
    counts = [len(row) - row.count(None) for row in rows]
    formula = "+".join(f"IFERROR({_is_filled(one, 'ROW()')},0)" for one in fields)
    sheet.put(0, index, "Entries that fit", styles.aligned(styles.SMALL_HEADING, False))
    sheet.fill(1, index, counts, styles.aligned(styles.RESULT, False), formula)
    return sheet.address(Area(1, index, len(counts), index))


def _is_filled(field: Column, row: str) -> str:
    """The formula for 1 or 0. It gives an error if the DM has deleted the column."""
    name = entry_name(field)
    return f"IF(ISREF({name}),IF(ISBLANK(INDEX({name},{row})),0,1),NA())"


def _filled_below(field: Column, row: int) -> str:
    return f"COUNTA({entry_name(field)})-COUNTA({_cells(field, 1, row)})"


def count_past_end(workings: Workings, counted: PastTheEnd, address: Callable[[Column], str]) -> str:
    """The formula for a count. If it cannot be worked out it is 1, so that no figure in doubt is shown."""
    table = counted.table
    if table not in workings.system.roster_tables:
        return "0"

    def texts(field: Column, first: int) -> str:
        return tidied(field, _cells(field, first, _extent_name(field.table)))

    first, count = _last_read(workings, table) + 1, _count_name(table)
    owner = table.fields[0] if table.owner is None else table.owner
    keys = NAME_KEY.template.format(texts(owner, first))
    if counted.key is not None:
        key = address(counted.key)
        return f'IF(OR({count}=0,{key}=""),0,IFERROR(SUMPRODUCT(1*EXACT({keys},{key})),1))'
    if counted.owners is not None:
        # A note under the table has no figures, and a row of totals says so.
        figures = "&".join(
            texts(field, first) for field in _signs_of_use(workings, table) if field is not owner
        )
        in_use = f'({figures}<>"")*(LEFT({keys},5)<>"total")'
        names = NAME_KEY.template.format(texts(counted.owners.fields[0], 2))
        owned = f'({keys}<>"")*ISNUMBER(MATCH({keys},{names},0))'
        return f"IF({count}=0,0,IFERROR(SUMPRODUCT({in_use}*(1-{owned})),1))"
    return _full_name(table)


def _if_in_use(workings: Workings, table: Table, message: str) -> str:
    entries = (f'IFERROR(INDEX({entry_name(one)},ROW())&"","")' for one in _signs_of_use(workings, table))
    return f'IF({"&".join(entries)}="","",{message})'


def problem_formula(workings: Workings, table: Table) -> str:
    """The formula for a roster's Problem cell, which may be pushed or copied past the end."""
    no_room = _if_in_use(workings, table, literal(NO_ROOM))
    return f"IF(ROW()>{_last_read(workings, table)},{no_room},{workings.shown(table.message, 'ROW()')})"


def mark_rows_past_end(
    sheet: SheetWriter, table: Table, problem_column: int, style: styles.Style, workings: Workings
) -> None:
    """Has each row that does not fit say so, in its Problem cell or else after its name."""
    end = _last_read(workings, table)
    no_room = f'IF({_full_name(table)}=1,{literal(NO_ROOM)},"")'
    # Deleting rows brings these up to where there is room, but they still lack the other formulas.
    formula = _if_in_use(workings, table, f"IF(ROW()>{end},{no_room},{literal(_NO_FORMULAS)})")
    sheet.fill(end, problem_column, [""] * _WATCHED_ROWS, style, formula)

    problem = f"${column_letter(problem_column)}{end + 1}"
    names, after_name = [Area(end, 0, end + MOST_ROWS, 0)], tint("red", f'@" ({NO_ROOM})"')
    sheet.format_when(f'AND($A{end + 1}<>"",ISBLANK({problem}))', names, after_name, stop=False)
    sheet.format_when(f'{problem}<>""', names, tint("red"), stop=False)
