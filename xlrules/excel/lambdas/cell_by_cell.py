"""Prints a function that works one rule out for each cell of its arguments, pairing their cells as Excel does."""

from collections.abc import Callable

from xlrules.engine import Column, Expression, Table
from xlrules.engine import operations as op
from xlrules.engine.dice_terms import check_limits, dice_terms
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import position
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import cleaned
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Helper, Names, let
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.model.functions import RuleFunction
from xlrules.rosters.parse.values import BLANK_WORDS

# Each field that an argument is read as, with that argument's name.
Arguments = dict[Column, str]


def grid_of(argument: str) -> str:
    """The variable that holds an argument's grid. Some arguments are named like functions, such as `rows`."""
    return argument if argument == "rules" else f"{argument}_grid"


def cell_by_cell(names: Names, arguments: Arguments, answer: str) -> str:
    """`answer` reads the row `values`, which holds one cell's cleaned arguments."""
    grids = ",".join(map(grid_of, arguments.values()))
    readings = ",".join(cleaned(names, field, "cell") for field in arguments)
    return _for_each_cell(names)(
        literal(";".join(arguments.values())),
        len(arguments),
        f"LAMBDA(k,CHOOSE(k,{grids}))",
        f"LAMBDA(k,cell,CHOOSE(k,{readings}))",
        f"LAMBDA(values,{answer})",
    )


def _for_each_cell(names: Names) -> Helper:
    """The helper that pairs the cells. Its `grid_at` gives an argument's grid by number, and `read` cleans a cell."""

    def each(formula: str) -> str:
        return f"MAP(SEQUENCE(1,number+1),LAMBDA(k,IF(k>number,0,{formula})))"

    def misfits(sizes: str) -> str:
        own = f"INDEX({sizes},1,k)"
        return f"AND({own}>1,SUM((SEQUENCE(1,number+1)<k)*({sizes}>1)*({sizes}<>{own}))>0)"

    def blamed(place: str) -> str:
        return op.PIECE.template.format("labels", '";"', f"({place}-1)")

    # A word such as "n/a" is a blank, unless its field keeps it as text.
    is_word = "OR(" + ",".join(f"cell={literal(word)}" for word in BLANK_WORDS) + ")"
    is_one = "INDEX(heights,1,k)*INDEX(widths,1,k)=1"
    fills = f'LET(cell,INDEX(cells,1,k),IF(OR({is_one},cell="",AND({is_word},INDEX(values,1,k)<>cell)),0,1))'
    stretched = "INDEX(grid_at(k),MIN(i,INDEX(heights,1,k)),MIN(j,INDEX(widths,1,k)))"
    # A cell whose ranges are all blank gives a blank.
    one = f"""LET(cells,{each(stretched)},values,{each("read(k,INDEX(cells,1,k))")},bad,{position('" *"', "values")},
        IF(AND(height*width>1,SUM({each(fills)})=0),"",
        IF(bad>0,{blamed("bad")}&":"&INDEX(values,1,bad),answer(TAKE(values,1,number)))))"""
    odd = position(1, each(f"IF(OR({misfits('heights')},{misfits('widths')}),1,0)"))
    body = f"""LET(heights,{each("ROWS(grid_at(k))")},widths,{each("COLUMNS(grid_at(k))")},
        height,MAX(heights),width,MAX(widths),odd,{odd},
        IF(odd>0,{blamed("odd")}&": This range is not the size of the others.",
        MAKEARRAY(height,width,LAMBDA(i,j,{one}))))"""
    return names.helper("labels,number,grid_at,read,answer", body)


def _within_limits(dice: Column) -> Column:
    """A copy of an argument, on a table that checks its size. Python does that as it reads the dice."""
    copy = Table("dice_limits").given_text(dice.name)
    check_limits(dice_terms(copy, few_cells=True), copy)
    return copy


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
    dice = {_within_limits(field): field for field in arguments if field.kind.form == "dice"}
    result = function.result
    for check in reversed([*(one for copy in dice for one in copy.table.checks), *function.table.checks]):
        assert check.blamed is not None
        blamed = arguments[dice.get(check.blamed, check.blamed)]
        result = Expression(op.IF, check.failed, f"{blamed}: {check.message}", result)
    worked_out = program(names, data, inputs, [result], rules={**function.replaced, **dice})
    arrays = {frame: f"array_{number}" for number, frame in enumerate(worked_out.frames)}

    row = f"HSTACK({arrays[None]},values)" if takes_rules else "values"
    rounded = names.helper("x", "IF(ISNUMBER(x),ROUND(x,12),x)")
    every = cell_by_cell(names, arguments, finish(rounded(f"INDEX({worked_out(arrays | {None: row})},1,1)")))
    if not takes_rules:
        return every
    read = let([(array, rules.arrays[frame]) for frame, array in arrays.items()], every)
    return let([rules.binding, ("wrong", rules.complaint)], f'IF(wrong<>"",wrong,{read})')


def rule_function(names: Names, data: DataSheet, rules: HouseRules, function: RuleFunction) -> str:
    arguments = {each.column: each.name for each in function.parameters if each.column is not None}
    return rule_answers(names, data, rules, function, arguments)
