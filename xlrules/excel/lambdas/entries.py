"""Cleans what a DM typed, by the formulas that a live workbook uses."""

from xlrules.engine import Column, Table
from xlrules.engine.formulas import formula, literal
from xlrules.excel.lambdas.arrays import UNREADABLE, position, stacked
from xlrules.excel.lambdas.names import Names, let
from xlrules.rosters.parse.entries import fix_message
from xlrules.sheets import cleaning


def layout(table: Table) -> list[Column]:
    """The columns of the array that `read_rows` gives."""
    return [table.row, table.used, table.unread, *table.fields, *table.unreadable.values()]


def cleaned(names: Names, field: Column, cell: str, outer: str = '""', strict: bool = False) -> str:
    """The value of a grid's cell, or UNREADABLE. `outer` is the cell that the field may lie inside.

    A `strict` reading is for an argument: no bad entry is passed over, and nothing else can fill a blank.
    """
    cells: dict[object, str] = {cleaning.TIDY: "tidy", cleaning.OUTER: "outer", cleaning.WORDED: "worded"}
    steps = [("tidy", f"IF(cell={UNREADABLE},cell,{cleaning.tidied(field, 'cell')})")]
    if field.inside is not None:
        steps.append(("outer", cleaning.tidied(field.inside, "around")))
    rules = {"bare": cleaning.bare_text(field)} if cleaning.has_bare_text(field) else {}
    steps += [(name, names.apart(formula(rule, cells.__getitem__), name)) for name, rule in rules.items()]
    if field.kind.wording:
        worded = zip(("worded", "understood"), cleaning.worded_rules(field.kind.wording), strict=True)
        steps += [(name, names.apart(formula(rule, cells.__getitem__), name)) for name, rule in worded]
    bare = "bare" if rules else "tidy"
    wrong = '""' if field.dispensable and not strict else UNREADABLE
    value = names.apart(
        cleaning.clean_formula(field, "tidy", bare, "worded", "understood", "1", wrong), "clean"
    )
    if_blank = UNREADABLE if field.needs_entry or (strict and field.required) else literal(field.default)
    typed = {"cell": cell} | ({} if field.inside is None else {"around": outer})
    body = f'IF({"&".join(typed)}="",{if_blank},{let(steps, value)})'
    return names.helper("read", ",".join(typed), body)(*typed.values())


def read_row(names: Names, table: Table, cells: str, number: str) -> str:
    """One row of `layout`, from a row that is in use. `cells` has the text of each field, in order."""
    typed = {field: f"INDEX(x,1,{place})" for place, field in enumerate(table.fields, 1)}
    values = [
        cleaned(names, field, cell, '""' if field.inside is None else typed[field.inside])
        for field, cell in typed.items()
    ]
    flags = [
        cleaning.unreadable_formula(typed[field], f"INDEX(clean,1,{table.fields.index(field) + 1})")
        for field in table.unreadable
    ]
    messages = names.column([*map(fix_message, table.fields), ""])
    body = f"""LET(clean,{names.side_by_side(values)},bad,{position(UNREADABLE, "HSTACK(clean,0)")},
        HSTACK({",".join(["i", "1", f'IF(bad=0,"",INDEX({messages},bad))', "clean", *flags])}))"""
    return names.helper("row", "x,i", body)(cells, number)


def read_rows(names: Names, table: Table, cells: str, is_used: str) -> str:
    """The array of `layout`, from a grid with a column for each field. `is_used` tests its row `x`."""
    unused = names.constant([[0, "", *(column.default for column in layout(table)[3:])]])
    row = f"LET(x,CHOOSEROWS(cells,i),IF({is_used},{read_row(names, table, 'x', 'i')},HSTACK(i,{unused})))"
    return names.helper("rows", "cells", stacked(names, "ROWS(cells)", row))(cells)
