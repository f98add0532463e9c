"""Writes every step of every rule on the workings, as a formula beside its value."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from xlrules.engine import Column, Table, Values
from xlrules.engine.dependencies import carried_loop, reads_a_span
from xlrules.engine.dice import lowered
from xlrules.engine.formulas import Address, formula, literal
from xlrules.engine.kinds import NUMBER
from xlrules.engine.overflow import PastTheEnd
from xlrules.engine.tables import Span
from xlrules.rosters.cell_text import tidy
from xlrules.sheets import styles
from xlrules.sheets.cleaning import (
    OUTER,
    TIDY,
    WORDED,
    bare_text,
    clean_formula,
    complaint,
    is_lowered,
    tidy_formula,
    unread_formula,
    unreadable_formula,
    worded_rules,
)
from xlrules.sheets.overflow import count_past_end, write_extents
from xlrules.sheets.workings import Workings, first_text
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import ROW_ABOVE, ROW_BELOW, THIS_ROW

# While this cell holds a message, nothing is rated.
_BLOCKER = "workbook_problem"
# LibreOffice works out a run of like formulas together, which fails in a carried loop. It does so only if the run has
# this many cells, or names a range. So a loop's other formulas can be shared from their second row, which packs better.
_SMALLEST_GROUP = 100
_FIELD_HEADING = replace(styles.SMALL_HEADING, fill=styles.SLATE)


def write_workings(workings: Workings, entries: Mapping[Column, str]) -> None:
    """Writes every workings sheet. `entries` gives the formula that reads each field's typed cell."""
    write_extents(workings, top=_write_blockers(workings) + 1)
    for table, columns in workings.columns.items():
        for field in table.fields:
            _write_field(workings, field, entries[field])
        loop = carried_loop(table)
        plain = cache(partial(_address, workings, table))
        in_loop = cache(partial(_address_in_loop, workings, table, loop))
        for step in columns[len(table.fields) :]:
            address = in_loop if step in loop else plain
            values, rule = workings.values.column(step).tolist(), _formula(workings, step, address)
            later_rule = None
            if step in loop and len(values) <= _SMALLEST_GROUP and not reads_a_span(step.rule):
                later_rule = _formula(workings, step, plain)
            _write_column(workings, step, workings.index[step], values, rule, later_rule=later_rule)
        _dress(workings, table)


def _address(workings: Workings, here: Table, target: Column | Span) -> str:
    """How a formula in table `here` refers to `target`."""
    if isinstance(target, PastTheEnd):
        return count_past_end(workings, target, partial(_address, workings, here))
    column = target.columns[0] if isinstance(target, Span) else target
    table = column.table
    if target is here.row:
        return "(ROW()-1)"
    if column not in workings.index:  # a table without fields has no status of its own
        return "1" if column is table.used else _BLOCKER
    letter = column_letter(workings.index[column])
    if isinstance(target, Span) and target.later:
        # It ends on the empty row under the table, which is all that the last row has below it.
        address = f"{letter}{ROW_BELOW}:{letter}${workings.values.size(table) + 2}"
    elif isinstance(target, Span):
        address = f"{letter}$1:{letter}${ROW_ABOVE}" if target.earlier else workings.span(*target.columns)
    elif table is here:
        address = f"{letter}{THIS_ROW}"
    elif workings.values.size(table) > 1:
        raise ValueError(f"A step of {here.name} reads {column.key} without saying which row")
    elif table is workings.system.house_rules:
        address = f"rule_{column.name}"
        if address not in workings.book.names:
            workings.book.define(address, workings.span(column))
    else:
        address = workings.span(column)
    return address.removeprefix(workings.sheets[here].prefix)


def _address_in_loop(workings: Workings, here: Table, loop: set[Column], target: Column | Span) -> str:
    """How a formula that feeds its own later rows refers to `target`.

    Its rows are absolute, or LibreOffice would take the column for one group that depends on itself. So it cannot be
    shared, and it names as few rows as it can, to pack well.
    """
    if (
        isinstance(target, Column)
        and target.table is here
        and target not in loop
        and target in workings.index
    ):
        return workings.cell(target, "ROW()").replace(workings.sheets[here].prefix, "")
    return _address(workings, here, target).replace(THIS_ROW, f"${THIS_ROW}")


def _formula(workings: Workings, column: Column, address: Address) -> str | None:
    table = column.table
    if column.rule is not None:
        rule = formula(column.rule, address)
        return rule if column.always else f'IF({address(table.ready)}=1,{rule},"")'
    if column is table.used and table.room != 1:
        return f'IF(COUNTIFS({_fields_in_row(table, workings.typed_index)},"?*")>0,1,0)'
    for field, flag in table.unreadable.items():
        if column is flag:
            return unreadable_formula(
                f"{column_letter(workings.typed_index[field])}{THIS_ROW}", address(field)
            )
    if column is table.unread:
        lead, cells = table.fields[0], _fields_in_row(table, workings.index)
        first = unread_formula(lead, address(lead), cells, address(table.used))
        return first if table in workings.system.rule_tables else f'IF({_BLOCKER}="",{first},{_BLOCKER})'
    return None


def _fields_in_row(table: Table, index: Mapping[Column, int]) -> str:
    first, last = column_letter(index[table.fields[0]]), column_letter(index[table.fields[-1]])
    return f"{first}{THIS_ROW}:{last}{THIS_ROW}"


def _write_field(workings: Workings, field: Column, entry: str) -> None:
    """Writes a field as tidy text, then without any remarks, and then as its value or a complaint."""
    table, typed_index = field.table, workings.typed_index[field]
    texts = _tidy_texts(workings, field)
    _write_column(workings, field, typed_index, texts, tidy_formula(field, entry), "as typed")
    text = bare = worded = understood = f"{column_letter(typed_index)}{THIS_ROW}"
    if field in workings.bare_index:
        outer = field if field.inside is None else field.inside
        cells: dict[object, str] = {
            TIDY: text,
            OUTER: f"{column_letter(workings.typed_index[outer])}{THIS_ROW}",
        }
        rule, index = bare_text(field), workings.bare_index[field]
        bare_texts = Values({TIDY: texts, OUTER: _tidy_texts(workings, outer)}).of(rule).tolist()
        _write_column(workings, field, index, bare_texts, formula(rule, cells.__getitem__), "without remarks")
        bare = f"{column_letter(index)}{THIS_ROW}"
    if field.kind.wording:
        (value, check), index = worded_rules(field.kind.wording), workings.worded_index[field]
        worded, understood = (f"{column_letter(at)}{THIS_ROW}" for at in (index, index + 1))
        unchecked = Values({TIDY: texts}).of(value).tolist()
        flags = Values({TIDY: texts, WORDED: unchecked}).of(check).tolist()
        cells = {TIDY: text, WORDED: worded}
        _write_column(workings, field, index, unchecked, formula(value, cells.__getitem__), "unchecked")
        _write_column(workings, field, index + 1, flags, formula(check, cells.__getitem__), "understood")

    read, bad = workings.values.column(field).tolist(), workings.contents.checked[table].bad[field].tolist()
    wrong = "" if field.dispensable else complaint(field)
    values = [wrong if is_bad else value for value, is_bad in zip(read, bad, strict=True)]
    used = _address(workings, table, table.used)
    _write_column(
        workings,
        field,
        workings.index[field],
        values,
        clean_formula(field, text, bare, worded, understood, used, said=_said_elsewhere(workings, field)),
    )


def _said_elsewhere(workings: Workings, field: Column) -> str:
    """The formula for what other entries give a blank field, if they can give anything."""
    if (source := field.said_elsewhere) is None:
        return ""
    cells: dict[object, str] = {
        text: f"{column_letter(workings.typed_index[one])}{THIS_ROW}" for one, text in source.texts.items()
    }
    return formula(source.value, cells.__getitem__)


def _tidy_texts(workings: Workings, field: Column) -> list[str]:
    typed = workings.contents.cells[field]
    tidied = {cell: lowered(tidy(cell)) if is_lowered(field) else tidy(cell) for cell in set(typed)}
    return [tidied[cell] for cell in typed]


def _write_column(
    workings: Workings,
    column: Column,
    index: int,
    values: Sequence[object],
    rule: str | None,
    stage: str = "",
    later_rule: str | None = None,
) -> None:
    """A `later_rule` takes the place of `rule` below the first row."""
    sheet, is_text = workings.sheets[column.table], column.kind.is_text
    label = ", ".join(filter(None, [column.label, stage]))
    if column.table not in workings.system.roster_tables and not column.table.notice:
        label = f"{column.table.title}: {label}"
    heading = _FIELD_HEADING if column.role == "field" else styles.SMALL_HEADING
    sheet.put(0, index, label, styles.aligned(heading, is_text))
    # Cells that look alike pack better, so a hidden sheet's have no format but that of a percentage.
    style = styles.for_result(styles.RESULT, column.kind if column.kind.form == "share" else NUMBER)
    if not sheet.hidden:
        style = styles.aligned(styles.for_result(style, column.kind), is_text)
    # Each NaN is unlike every other, so as blanks they would all be spelled out afresh.
    cells = [value if value == value else "" for value in values]
    sheet.fill(1, index, cells[:1] if later_rule else cells, style, rule)
    if later_rule:
        sheet.fill(2, index, cells[1:], style, later_rule)
    # Most of a bestiary's cells are empty, and each would take up room.
    if rule is None and column.table.notice:
        sheet.leave_out((row for row, value in enumerate(values, 1) if value == "" or value != value), index)
    longest = max(map(len, map(str, set(values))), default=0) if is_text else 0
    sheet.set_widths([min(50, max(13, longest + 2))], index)


def _write_blockers(workings: Workings) -> int:
    """Writes each thing that would make every rating wrong, under the first of them. Returns the row below."""
    blockers = []
    for table in workings.system.rule_tables:
        problem, _ = workings.first_problem(table)
        blockers.append(f'IF({problem}="","",{literal(f"Mend {table.title} first. ")}&{problem})')
    sheet = workings.other
    sheet.put(0, 0, "What stops every rating", styles.aligned(styles.SMALL_HEADING, True))
    for row, rule in enumerate([first_text(f"A3:A{len(blockers) + 2}"), *blockers], 1):
        sheet.put(row, 0, "", styles.RESULT, rule)
    sheet.set_widths([24])
    workings.book.define(_BLOCKER, sheet.address(Area(1, 0, 1, 0)))
    return len(blockers) + 2


def _dress(workings: Workings, table: Table) -> None:
    sheet = workings.sheets[table]
    shared = sheet is workings.other
    sheet.heights[0] = 28 if table.notice else 52
    sheet.freeze(1, 0 if shared else 1)
    sheet.set_up_printing(landscape=True, one_page_wide=False)
    sheet.openpyxl.sheet_properties.tabColor = styles.RULE
    if table.notice:
        below = workings.values.size(table) + 2
        sheet.put(below, 0, table.notice, styles.SMALL_PRINT, span=6)
        sheet.heights[below] = 110
        # The table is for looking things up, and would fill dozens of pages, so only its notice prints.
        sheet.openpyxl.print_area = str(Area(below, 0, below, 5))
    elif table in workings.system.roster_tables:
        sheet.fold(range(1, workings.index[table.fields[0]]))
