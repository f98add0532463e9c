"""Cleans what a DM typed, by the formulas that a live workbook uses."""

from copy import copy

from xlrules.engine import Column, Table
from xlrules.engine.formulas import formula, literal
from xlrules.excel.lambdas.arrays import UNREADABLE, position, stacked
from xlrules.excel.lambdas.names import Names, let, variables_in
from xlrules.excel.lambdas.vocabulary import label_at
from xlrules.rosters.parse.entries import what_to_type
from xlrules.sheets import cleaning


def layout(table: Table) -> list[Column]:
    """The columns of the array that `read_rows` gives."""
    return [table.row, table.used, table.unread, *table.fields, *table.unreadable.values()]


def is_complaint(value: str) -> str:
    return f'LEFT({value},1)=" "'


def cleaned(names: Names, field: Column, cell: str) -> str:
    """The value of an argument's cell, or else a space and what to type."""
    value = _read(names, field, cell, '""', strict=True)
    if literal(field.default) == '""':
        return value
    return names.helper("value,default", 'IF(value="",default,value)')(value, literal(field.default))


def _read(names: Names, field: Column, cell: str, outer: str, strict: bool = False) -> str:
    """The formula that cleans one cell. It leaves a blank as it is, so that fields of one kind share a helper.

    `outer` is the cell that the field may lie inside. A `strict` reading is for an argument: no bad entry is passed
    over, and nothing else can fill a blank.
    """
    assert not field.dispensable or literal(field.default) == '""'
    field = copy(field)
    field.default = ""
    cells: dict[object, str] = {cleaning.TIDY: "tidy", cleaning.OUTER: "outer", cleaning.WORDED: "worded"}
    steps = [("tidy", f"IF(cell={UNREADABLE},cell,{cleaning.tidied(field, 'cell')})")]
    if field.inside is not None:
        steps.append(("outer", cleaning.tidied(field.inside, "around")))
    bare = "tidy"
    if cleaning.has_bare_text(field):
        bare = "bare"
        steps.append((bare, names.apart(formula(cleaning.bare_text(field), cells.__getitem__))))
    if field.kind.wording:
        worded = zip(("worded", "understood"), cleaning.worded_rules(field.kind.wording), strict=True)
        steps += [(name, names.apart(formula(rule, cells.__getitem__))) for name, rule in worded]
    wrong = '""' if field.dispensable and not strict else "wrong"
    value = cleaning.clean_formula(field, "tidy", bare, "worded", "understood", "1", wrong)
    if_blank = "wrong" if field.needs_entry or (strict and field.required) else '""'
    typed = {"cell": cell} | ({} if field.inside is None else {"around": outer})
    body = f'IF({"&".join(typed)}="",{if_blank},{let(steps, value)})'
    if "wrong" in variables_in(body):
        body = let([("wrong", literal(f" {what_to_type(field)}"))], body)
    return names.helper(",".join(typed), names.fitted(body))(*typed.values())


def read_row(names: Names, table: Table, cells: str, number: str, headings: str = "") -> str:
    """One row of `layout`, from a row that is in use. `cells` has the text of each field, in order.

    If the table's list of `headings` is stored anyway, its labels are taken from there.
    """
    labels = headings or names.column(f"{field.label};" for field in table.fields)
    typed = {field: f"INDEX(x,1,{place})" for place, field in enumerate(table.fields, 1)}
    values = (_read(names, one, "cell", '""' if one.inside is None else typed[one.inside]) for one in typed)
    read = f"MAKEARRAY(1,{len(typed)},LAMBDA(line,k,LET(cell,INDEX(x,1,k),CHOOSE(k,{','.join(values)}))))"
    flags = [
        cleaning.unreadable_formula(typed[field], f"INDEX(clean,1,{table.fields.index(field) + 1})")
        for field in table.unreadable
    ]
    message = f'"Fix "&{label_at(names, labels, "bad")}&":"&INDEX(clean,1,bad)'
    body = f"""LET(typed,{read},clean,IF(typed="",{_defaults(names, table)},typed),
        bad,{position('" *"', "HSTACK(clean,0)")},
        HSTACK({",".join(["i", "1", f'IF(bad=0,"",{message})', "clean", *flags])}))"""
    return names.helper("x,i", body)(cells, number)


def blank_row(names: Names, table: Table, number: object, used: int) -> str:
    """A row of `layout` in which nothing is typed."""
    flags = ",0" * len(table.unreadable)
    return f'HSTACK({number},{used},"",{_defaults(names, table)}{flags})'


def _defaults(names: Names, table: Table) -> str:
    return names.constant([[field.default for field in table.fields]])


def read_rows(names: Names, table: Table, is_used: str, headings: str = "") -> str:
    """The array of `layout`, from the grid `cells`, with a column for each field. `is_used` tests its row `x`."""
    typed, unused = read_row(names, table, "x", "i", headings), blank_row(names, table, "i", 0)
    row = f"LET(x,CHOOSEROWS(cells,i),IF({is_used},{typed},{unused}))"
    return stacked(names, "ROWS(cells)", row)
