"""Every cell function as a name, with the helpers and the hidden sheet that they need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from xlrules.engine import Column
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas import contests, pairs
from xlrules.excel.lambdas.arrays import grid, is_range, quoted
from xlrules.excel.lambdas.cell_by_cell import grid_of, rule_function
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.duels import who_wins
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.look_ups import look_up
from xlrules.excel.lambdas.messages import gather_messages
from xlrules.excel.lambdas.names import Name, Names, first_complaint, let, stored, variables_in
from xlrules.excel.lambdas.packing import packed
from xlrules.excel.lambdas.roll_tables import roll_functions
from xlrules.excel.lambdas.rosters import Rosters, parts_argument
from xlrules.excel.lambdas.sharing import name_repeated_parts, share_like_parts
from xlrules.excel.lambdas.units import Units
from xlrules.excel.lambdas.vocabulary import known, place_among
from xlrules.model.contests import asked_count
from xlrules.model.functions import (
    CellFunction,
    Example,
    LookUpFunction,
    RateFunction,
    ResultFunction,
    RuleFunction,
)
from xlrules.model.system import System
from xlrules.udfs import FUNCTIONS, GAMES, XLRULES_STATUS

_LONGEST_COMMENT = 255


@dataclass(frozen=True)
class Library:
    names: list[Name]
    # The cells of the hidden sheet.
    sheet: list[str]
    # The functions that only say that they need xlwings.
    absent: set[str]


def needs_xlwings(function: CellFunction) -> str:
    return f"{function.name} needs Python. Use the xlrules add-in, or xlwings Lite."


def with_its_example(function: CellFunction) -> CellFunction:
    """The function with an example that its LAMBDA can answer."""
    for system in (game.system for game in GAMES):
        examples: dict[str, Sequence[Example]] = dict(
            system.roll_tables.examples if system.roll_tables else {}
        )
        examples |= {one.function: one.example for one in (system.contest.answers if system.contest else ())}
        if example := examples.get(function.name):
            return replace(function, example=example)
    return function


def is_sampled(function: CellFunction) -> bool:
    """Whether its LAMBDA rolls dice of its own, so that its answer is only near Python's."""
    declared = (game.system.roll_tables for game in GAMES)
    return any(one and one.duels[0].function == function.name for one in declared)


@cache
def library() -> Library:
    printer = _FunctionPrinter()
    bodies = {function: printer.body(function) for function in FUNCTIONS}
    public = [printer.public(function, body) for function, body in bodies.items()]
    name_repeated_parts(printer.names)
    share_like_parts(printer.names)
    gather_messages(printer.names)
    return Library(
        packed([*public, *printer.names.called_by(public), printer.data.name()]),
        printer.data.cells(),
        {function.name for function, body in bodies.items() if not body},
    )


def _carried(rules: HouseRules, system: System) -> list[Column]:
    """The columns of the roster that its functions of two units read."""
    read = pairs.columns_read(rules, system, system.roll_tables) if system.roll_tables else []
    read += contests.columns_read(rules, system, system.contest) if system.contest else []
    supplied = system.roster.row, asked_count(system.roster)
    return [one for one in dict.fromkeys(read) if one.table is system.roster and one not in supplied]


class _FunctionPrinter:
    def __init__(self) -> None:
        self.names = names = Names()
        tables = [game.system.roll_tables for game in GAMES]
        self.data = data = DataSheet(names, [one.bestiary for one in tables if one])
        self._rules = {game.system: HouseRules(names, data, game.system) for game in GAMES}
        self._rosters = {
            system: Rosters(names, data, rules, system, _carried(rules, system))
            for system, rules in self._rules.items()
        }
        self._by_name = {"XLRULES_RESULT": self._any_result(), "XLRULES_STATUS": literal(XLRULES_STATUS())}
        for system, rules in self._rules.items():
            if declared := system.roll_tables:
                pair = pairs.Pairs(
                    names, data, rules, Units(names, data, self._rosters[system], True), system, declared
                )
                self._by_name |= roll_functions(names, data, rules, pair, declared)
                self._by_name[declared.duels[0].function] = who_wins(names, data, rules, pair, declared.duels)
            if contest := system.contest:
                units = Units(names, data, self._rosters[system], contest.recounts)
                record = next(one for one in FUNCTIONS if one.name == contest.answers[0].function)
                taken = [each.name for each in record.parameters]
                self._by_name |= contests.contest_functions(names, data, rules, units, system, taken)

    def body(self, function: CellFunction) -> str:
        """The function's formula, which reads a grid for each argument. It is "" if only Python can answer."""
        if isinstance(function, LookUpFunction):
            return look_up(self.names, self.data, self._rules[function.system], function)
        if isinstance(function, RuleFunction):
            return rule_function(self.names, self.data, self._rules[function.system], function)
        if isinstance(function, ResultFunction | RateFunction):
            rosters, results = self._rosters[function.system], function.system.roster.results
            taken = {each.name for each in function.parameters}
            as_parts = [] if "contingents" in taken else [("contingents_grid", parts_argument(taken))]
            if isinstance(function, RateFunction):
                return let(as_parts, rosters.table())
            return let(as_parts, rosters.result(results.index(function.result) + 1))
        return self._by_name.get(function.name, "")

    def _any_result(self) -> str:
        cases = []
        for system, rosters in self._rosters.items():
            spellings = [(result.name, result.label) for result in system.roster.results]
            unknown = f'"result: "&{quoted("heading")}&{literal(f" is not a result in {system.title}.")}'
            place = place_among(self.names, known(self.names, spellings), "heading")
            answer = f"LET(k,{place},IF(k=0,{unknown},{rosters.result('k')}))"
            cases.append((f"key={literal(system.key)}", answer))
        for name in "result", "system":
            cases.insert(0, (is_range(grid_of(name)), f'"{name}: Give one value, not a range."'))
        keys = ", ".join(system.key for system in self._rosters)
        bindings = [
            ("key", 'SUBSTITUTE(INDEX(system_grid,1,1)," ","-")'),
            ("heading", "INDEX(result_grid,1,1)"),
        ]
        return let(bindings, first_complaint(cases, literal(f"system: Give one of {keys}.")))

    def public(self, function: CellFunction, body: str) -> Name:
        """The name that a DM calls. It fills in omitted arguments, and calls a helper with no optional parameters."""
        names = [each.name for each in function.parameters]
        declared = [f"[{each.name}]" if each.optional else each.name for each in function.parameters]
        # Each is made text at once, since an empty cell that is passed on may turn into 0.
        given = [
            f'IF(ISOMITTED({each.name}),"",{each.name}&"")' if each.optional else f'{each.name}&""'
            for each in function.parameters
        ]
        grids = [grid(self.names, one) for one in given if body]
        # A new parameter must not be passed over in silence.
        assert not body or {grid_of(name) for name in names} <= {*variables_in(body)}, function.name
        helper = self.names.helper(
            ",".join(map(grid_of, names)) if grids else "unused", body or literal(needs_xlwings(function))
        )
        comment = function.help if body else needs_xlwings(function)
        formula = f"LAMBDA({','.join([*declared, helper(*(grids or ['0']))])})"
        return Name(function.name, stored(formula), comment[:_LONGEST_COMMENT])
