"""Prints the functions that set one unit against another by a game's `Contest`."""

from collections.abc import Collection

from xlrules.engine import Column
from xlrules.engine.expressions import Operand
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import UNREADABLE, is_range
from xlrules.excel.lambdas.cell_by_cell import grid_of
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import cleaned, is_complaint
from xlrules.excel.lambdas.folding import Reading
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let, variables_in
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.excel.lambdas.units import Units
from xlrules.model.contests import Answer, Contest
from xlrules.model.system import System


def columns_read(rules: HouseRules, system: System, contest: Contest) -> list[Column]:
    inputs = rules.inputs | {None: [*rules.inputs[None], *contest.entries.fields]}
    return Reading(inputs, system.roster, contest.rules, contest.sizes).columns_read(_results(contest))


def _results(contest: Contest) -> list[Operand]:
    """The problem that they share, and then each answer's own problem, height and columns."""
    each = ((one.problem, one.height, *one.columns.values()) for one in contest.answers)
    return [contest.problem, *(result for results in each for result in results)]


def contest_functions(
    names: Names, data: DataSheet, rules: HouseRules, units: Units, system: System, taken: Collection[str]
) -> dict[str, str]:
    """Each function's formula, by its name. `taken` are the arguments that they have."""
    contest = system.contest
    assert contest is not None
    # With only the house rules that are read, two games that share a battle share its helpers too.
    house = [one for one in columns_read(rules, system, contest) if one.table is system.house_rules]
    places = ",".join(str(rules.inputs[None].index(one) + 1) for one in house)
    fields = contest.entries.fields
    inputs: dict[Frame, list[Column]] = rules.inputs | {None: [*house, *fields], system.roster: units.layout}
    worked_out = program(names, data, inputs, _results(contest), contest.table, contest.rules, contest.sizes)

    entries = [(f"{one.name}_value", _entry(names, one)) for one in fields]
    row = ",".join([f"CHOOSECOLS({rules.arrays[None]},{places})", *(value for value, _ in entries)])
    refusals = [("COLUMNS(units)=1", "units")]
    refusals += [
        (is_complaint(value), f'HSTACK("{one.name}:"&{value})')
        for one, (value, _) in zip(fields, entries, strict=True)
    ]
    answer = worked_out(rules.arrays | {None: f"HSTACK({row})", system.roster: "units"})
    body = let(
        [rules.binding, ("units", units.both(contest.sides, taken)), *entries],
        first_complaint(refusals, answer),
    )
    grids = ",".join(one for one in variables_in(body) if one in map(grid_of, taken))
    call, bodies, start = names.helper(grids, body)(grids), {}, 2
    for one in contest.answers:
        bodies[one.function] = _shown(names, one, call, start)
        start += 2 + len(one.columns)
    return bodies


def _entry(names: Names, field: Column) -> str:
    cells = grid_of(field.name)
    if field.kind.is_text:
        name = f'IF(cell={UNREADABLE},"#N/A",cell)'
        return names.helper("cells", f'REDUCE("",cells,LAMBDA(text,cell,IF(cell="",text,text&{name}&";")))')(
            cells
        )
    value = cleaned(names, field, f"INDEX({cells},1,1)")
    return f'IF({is_range(cells)}," give one value, not a range.",{value})'


def _shown(names: Names, answer: Answer, call: str, start: int) -> str:
    """The formula that picks one answer out of the results of `call`. Its own problem is in column `start`."""
    figures = "TAKE(DROP(results,0,start+1),INDEX(results,1,start+1),COLUMNS(headings))"
    cases = [(f'INDEX(results,1,{place})<>""', f"INDEX(results,1,{place})") for place in (1, "start")]
    table = f'LET(figures,{figures},IF(INDEX(headings,1,1)="",figures,VSTACK(headings,figures)))'
    headings = f"HSTACK({','.join(map(literal, answer.columns))})"
    return names.helper("results,start,headings", first_complaint(cases, table))(call, start, headings)
