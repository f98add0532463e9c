"""Prints a function that works one rule out for each cell of its arguments, pairing their cells as Excel does."""

from collections.abc import Callable, Sequence

from xlrules.engine import Column, Expression
from xlrules.engine.formulas import literal
from xlrules.engine.operations import IF
from xlrules.excel.lambdas.arrays import UNREADABLE
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import cleaned
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.model.functions import RuleFunction
from xlrules.rosters.parse.values import BLANK_WORDS

# Each field that an argument is read as, with that argument's name.
Arguments = dict[Column, str]


def grid_of(argument: str) -> str:
    """The variable that holds an argument's grid. Some arguments are named like functions, such as `rows`."""
    return argument if argument == "rules" else f"{argument}_grid"


def cell_by_cell(names: Names, arguments: Arguments, answer: Callable[[Sequence[str]], str]) -> str:
    """`answer` is given the variables that hold one cell's cleaned arguments."""
    grids = [grid_of(name) for name in arguments.values()]
    stretched = names.helper(
        "stretched", "cells,i,j", "INDEX(cells,MIN(i,ROWS(cells)),MIN(j,COLUMNS(cells)))"
    )
    values = [f"{name}_value" for name in arguments.values()]
    bindings, faults, filled = [], [], []
    for (field, name), cells, value in zip(arguments.items(), grids, values, strict=True):
        bindings.append((value, cleaned(names, field, stretched(cells, "i", "j"), strict=True)))
        faults.append((f"{value}={UNREADABLE}", literal(f"{name}: Type {field.kind.expects}")))
        filled.append(_fills_a_range(names, field, cells, stretched(cells, "i", "j")))
    # A cell whose ranges are all blank gives a blank.
    one = f'IF(AND(height*width>1,{"+".join(filled)}=0),"",{let(bindings, first_complaint(faults, answer(values)))})'
    shapes = [
        (_misfits(names, cells, grids[:place]), literal(f"{name}: This range is not the size of the others."))
        for place, (name, cells) in enumerate(zip(arguments.values(), grids, strict=True))
        if place
    ]
    every = first_complaint(shapes, f"MAKEARRAY(height,width,LAMBDA(i,j,{one}))")
    return let(zip(("height", "width"), _extent(grids), strict=True), every)


def _extent(grids: Sequence[str]) -> list[str]:
    return ["MAX(" + ",".join(f"{size}({cells})" for cells in grids) + ")" for size in ("ROWS", "COLUMNS")]


def _misfits(names: Names, cells: str, earlier: Sequence[str]) -> str:
    body = """OR(AND(MIN(ROWS(cells),height)>1,ROWS(cells)<>height),
        AND(MIN(COLUMNS(cells),width)>1,COLUMNS(cells)<>width))"""
    return names.helper("misfits", "cells,height,width", body)(cells, *_extent(earlier))


def _fills_a_range(names: Names, field: Column, cells: str, cell: str) -> str:
    blanks = ("",) if field.required and field.kind.form == "text" else ("", *BLANK_WORDS)
    tests = ",".join(f"cell={literal(blank)}" for blank in blanks)
    return names.helper("filled", "cells,cell", f"IF(OR(ROWS(cells)*COLUMNS(cells)=1,{tests}),0,1)")(
        cells, cell
    )


def rule_answers(
    names: Names,
    data: DataSheet,
    rules: HouseRules,
    function: RuleFunction,
    arguments: Arguments,
    finish: Callable[[str], str] = str,
) -> str:
    """The formula for a call. `finish` is given the formula for one cell's result or problem."""
    takes_rules = any(each.name == "rules" for each in function.parameters)
    inputs: dict[Frame, list[Column]] = dict(rules.inputs) if takes_rules else {None: []}
    inputs[None] = [*inputs[None], *arguments]
    result = function.result
    for check in reversed(function.table.checks):
        assert check.blamed is not None
        result = Expression(IF, check.failed, f"{arguments[check.blamed]}: {check.message}", result)
    worked_out = program(names, data, "steps", inputs, [result], rules=function.replaced)
    arrays = {frame: f"array_{number}" for number, frame in enumerate(worked_out.frames)}

    def answer(values: Sequence[str]) -> str:
        row = ",".join([arrays[None], *values] if takes_rules else values)
        rounded = names.helper("rounded", "x", "IF(ISNUMBER(x),ROUND(x,12),x)")
        return finish(rounded(f"INDEX({worked_out(arrays | {None: f'HSTACK({row})'})},1,1)"))

    every = cell_by_cell(names, arguments, answer)
    if not takes_rules:
        return every
    read = let([(array, rules.arrays[frame]) for frame, array in arrays.items()], every)
    return let([rules.binding, ("wrong", rules.complaint)], f'IF(wrong<>"",wrong,{read})')


def rule_function(names: Names, data: DataSheet, rules: HouseRules, function: RuleFunction) -> str:
    arguments = {each.column: each.name for each in function.parameters if each.column is not None}
    return rule_answers(names, data, rules, function, arguments)
