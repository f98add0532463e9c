"""Prints the functions that say what each roll does when one unit attacks another."""

from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import is_range
from xlrules.excel.lambdas.cell_by_cell import cell_by_cell
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.pairs import Pairs
from xlrules.excel.lambdas.programs import program
from xlrules.model.roll_tables import RollTable, RollTables

_GRIDS = "attacker_grid,defender_grid,rules,log_grid,today_grid"
# A program's first columns are the problem, the chance and the kills. Each heading and its figure follow.
_CHANCE, _KILLS = 2, 3


def roll_functions(
    names: Names, data: DataSheet, rules: HouseRules, pairs: Pairs, declared: RollTables
) -> dict[str, str]:
    """Each function's formula, by its name."""
    rolled = {one: _rolled(names, data, rules, pairs, one) for one in declared.tables}
    bodies = {one.function: _unless_refused(call, _under_headings(one)) for one, call in rolled.items()}
    chances = f"CHOOSECOLS(rolled,{_CHANCE})"
    chance = cell_by_cell(
        names,
        {declared.at_least: "at_least"},
        f"ROUND(SUM(IF(CHOOSECOLS(rolled,{_KILLS})>=INDEX(values,1,1),{chances},0)),12)",
    )
    methods = " or ".join(one.method for one in rolled)
    by_method = first_complaint(
        [(f"INDEX(method_grid,1,1)={literal(one.method)}", call) for one, call in rolled.items()],
        f'HSTACK("method: Give {methods}. Any other needs xlwings.")',
    )
    is_several = is_range("method_grid")
    answer = f'IF({is_several},"method: Give one value, not a range.",{_unless_refused(by_method, chance)})'
    return bodies | {declared.chance_function: answer}


def _unless_refused(call: str, answer: str) -> str:
    return f'LET(rolled,{call},IF(INDEX(rolled,1,1)<>"",INDEX(rolled,1,1),{answer}))'


def _under_headings(rolls: RollTable) -> str:
    heading = f"INDEX(rolled,1,{_KILLS}+2*k-1)"
    column = f"VSTACK({heading},CHOOSECOLS(rolled,{_KILLS}+2*k))"
    added = f'LAMBDA(so_far,k,IF({heading}="",so_far,IF(k=1,{column},HSTACK(so_far,{column}))))'
    return f"REDUCE(0,SEQUENCE({len(rolls.columns)}),{added})"


def _rolled(names: Names, data: DataSheet, rules: HouseRules, pairs: Pairs, rolls: RollTable) -> str:
    """A call that gives one cell with a refusal, or else the program's rows."""
    shown = [part for column in rolls.columns for part in column]
    results = [rolls.problem, rolls.chance, rolls.kills, *shown]
    rows = program(names, data, pairs.inputs, results, rolls.table)
    answer = f'IF(INDEX(pair,1,1)<>"",pair,{rows(rules.arrays | {None: "DROP(pair,0,1)"})})'
    sides = "attacker", "defender"
    body = let([rules.binding, ("pair", pairs.of(pairs.units.both(sides, ()), *sides))], answer)
    return names.helper(_GRIDS, body)(_GRIDS)
