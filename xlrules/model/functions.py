"""Cell functions as records. Python, the add-in, xlwings Lite and the reference page are all made from these."""

import csv
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from xlrules.engine import Column, Expression, FlagColumn, Kind, Listing, NumberColumn, Table, TextColumn
from xlrules.engine.kinds import TEXT
from xlrules.model.samples import Sample, SampleTable
from xlrules.model.system import System

Example = Sample | str | float
Body = TypeVar("Body", bound=Callable[..., Any])

SHARED_HELP = {
    "headers": "The one row of headings.",
    "rows": "One row or many, in the same columns as the headings.",
    "contingents": "The table of contingents, with its heading row. It fills in what a force leaves blank.",
    "rules": "House rules: a range with a rule's name in each row, and its value in the next column.",
    "log": "A campaign's log, with its heading row. Each force is then rated as it stands today.",
    "today": 'The date, as in "1015-3", or two cells with the year and month. Left out, it is the log\'s latest.',
    "attacker": "A name from the roster, or a range with headings and its row below.",
    "defender": "The unit that is attacked, given in the same way.",
    "side_a": "A name from the roster, with any head count before it; or a range with headings, and its row below.",
    "side_b": "Its enemy, given in the same way.",
    "roster": "The table, with its heading row, in which names are looked up.",
    "ac": "The defender's AC.",
    "troops": "How many troops it has.",
}


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    optional: bool = False
    # The field through which a rule reads it. That has its kind, its default and whether it may be blank.
    column: Column | None = None


def closing_parameters(shared_help: Mapping[str, str]) -> list[Parameter]:
    """Every function that rates a roster's rows ends with these. It takes `members` if its game has help for them."""
    names = [name for name in ("log", "today", "members") if name in shared_help]
    return [Parameter(name, shared_help[name], optional=True) for name in names]


# A function that takes any of these rates a roster's rows.
_ROW_TAKERS = {"rows", "roster", "attacker", "side_a"}


@dataclass(frozen=True, eq=False)
class CellFunction:
    name: str
    help: str
    parameters: Sequence[Parameter]
    # The arguments of a call that works.
    example: Sequence[Example]

    @property
    def signature(self) -> str:
        names = (f"[{each.name}]" if each.optional else each.name for each in self.parameters)
        return f"{self.name}({', '.join(names)})"

    @property
    def example_formula(self) -> str:
        return f"{self.name}({', '.join(map(in_formula, self.example))})"

    @property
    def example_values(self) -> list[Any]:
        return [value.cells if isinstance(value, Sample) else value for value in self.example]


@dataclass(frozen=True, eq=False)
class RuleFunction(CellFunction):
    """Works one rule out for each cell of its arguments. Roster fields that it does not take are blank."""

    system: System
    result: Expression
    # The function's own fields and steps, and every check on its arguments.
    table: Table
    # Steps of the game's rules that are not worked out here, each with the field that is read instead.
    replaced: Mapping[Column, Column]


@dataclass(frozen=True, eq=False)
class LookUpFunction(RuleFunction):
    """Gives figures from a built-in list. `result` is the row, and the second argument names one of `fields`."""

    listing: Listing
    fields: Sequence[Column]


@dataclass(frozen=True, eq=False)
class ResultFunction(CellFunction):
    """Gives one result for each row of a roster."""

    system: System
    result: Column


@dataclass(frozen=True, eq=False)
class RateFunction(CellFunction):
    """Gives every result for each row of a roster, under headings."""

    system: System


@dataclass(frozen=True, eq=False)
class ExplainFunction(CellFunction):
    """Gives the steps behind one row's results."""

    system: System


@dataclass(frozen=True, eq=False)
class PythonFunction(CellFunction):
    """Gives what no rule tree can, such as the odds of a battle."""

    body: Callable[..., Any]


class Inputs:
    """Collects a rule function's parameters, in order. One with no help of its own takes the shared help."""

    def __init__(self, name: str, system: System, shared_help: Mapping[str, str]) -> None:
        self.table = Table(name.lower())
        self.parameters: list[Parameter] = []
        self.replaced: dict[Column, Column] = {}
        self._roster, self._shared_help = system.roster, shared_help

    def number(self, name: str, kind: Kind, help: str = "", default: float | None = None) -> NumberColumn:
        """With a default, it may be left out."""
        column = self.table.number(name, kind, help, default or 0, required=default is None)
        self._add(name, help, default is not None, column)
        return column

    def flag(self, name: str, help: str = "") -> FlagColumn:
        """A yes or no, which is no if it is left out."""
        column = self.table.flag(name, help)
        self._add(name, help, True, column)
        return column

    def text(self, name: str, help: str = "", kind: Kind = TEXT, optional: bool = False) -> TextColumn:
        column = self.table.text(name, help, kind, required=not optional)
        self._add(name, help, optional, column)
        return column

    def row_in(self, name: str, listing: Listing, help: str = "", optional: bool = False) -> NumberColumn:
        """Takes a name, and gives its row in the listing, or 0 if it is left out."""
        typed = self.text(name, help, optional=optional)
        row = listing.find(self.table, name, typed)
        self.table.check(typed.given & row.equals(0), "That name is not known.", typed, listing)
        return row

    def field(self, name: str, help: str = "", optional: bool = False, column: str = "") -> None:
        """Takes a field of the roster, with the checks on it. `column` is its name there, if that differs."""
        field = self._roster.columns[column or name]
        self._add(name, help, optional, field)
        self.table.checks += [check for check in self._roster.checks if check.blamed is field]

    def instead_of(self, step: Column, number: NumberColumn) -> None:
        """Has the game's rules read one of these numbers where they would work out `step`."""
        self.replaced[step] = number

    def house_rules(self) -> None:
        """Takes the house rules at this place among the parameters, rather than last."""
        if all(each.name != "rules" for each in self.parameters):
            self._add("rules", "", True)

    def _add(self, name: str, help: str, optional: bool, column: Column | None = None) -> None:
        self.parameters.append(Parameter(name, help or self._shared_help[name], optional, column))


@dataclass
class GameFunctions:
    """A game's cell functions, in the order in which they are shown. Its functions.py calls this FUNCTIONS."""

    system: System
    # The help for parameters that several of its functions take.
    help: Mapping[str, str] = field(default_factory=dict)
    # Files in the game's folder that its functions read, and any notice that must travel with them.
    data_files: Sequence[str] = ()
    notice: str = ""
    # A result and a sample roster, offered as the example for XLRULES_RESULT.
    result_example: tuple[Column, SampleTable] | None = None
    samples: list[SampleTable] = field(default_factory=list)
    records: list[CellFunction] = field(default_factory=list)

    @property
    def shared_help(self) -> dict[str, str]:
        return {**SHARED_HELP, **self.help}

    def sample(self, name: str, headings: str, *rows: Sequence[str | float | None]) -> SampleTable:
        """Adds a table for the examples. Commas part its headings."""
        self.samples.append(SampleTable(name, [[*headings.split(", ")], *map(list, rows)]))
        return self.samples[-1]

    def result(self, name: str, result: Column, help: str, *example: Example) -> None:
        parameters = [*self._roster_parameters(), *closing_parameters(self.shared_help)]
        self.records.append(ResultFunction(name, help, parameters, example, self.system, result))

    def rate(self, name: str, help: str, *example: Example) -> None:
        parameters = [*self._roster_parameters(), *closing_parameters(self.shared_help)]
        self.records.append(RateFunction(name, help, parameters, example, self.system))

    def explain(self, name: str, help: str, *example: Example) -> None:
        headers, _, *others = self._roster_parameters()
        parameters = [
            headers,
            Parameter("rows", "The force's row, in the same columns as the headings."),
            *others,
        ]
        if self.system.parts:  # Contingents may belong to any row, so every row may have to be passed.
            picks_row = "The name of the force to explain, if there are several rows."
            parameters.append(Parameter("force", picks_row, optional=True))
        parameters += closing_parameters(self.shared_help)
        self.records.append(ExplainFunction(name, help, parameters, example, self.system))

    def rule(
        self, *example: Example, house_rules: bool = True
    ) -> Callable[[Callable[[Inputs], Expression]], None]:
        """Decorates a function that declares its inputs and returns a rule. It is run once, to make the record.

        Its name is the cell function's, and its docstring is the help.
        """

        def declare(build: Callable[[Inputs], Expression]) -> None:
            name, help = build.__name__, " ".join((build.__doc__ or "").split())
            inputs = Inputs(name, self.system, self.shared_help)
            result = build(inputs)
            if house_rules:
                inputs.house_rules()
            self.records.append(
                RuleFunction(
                    name, help, inputs.parameters, example, self.system, result, inputs.table, inputs.replaced
                )
            )

        return declare

    def look_up(
        self, name: str, listing: Listing, help: str, *example: Example, name_help: str, field_help: str
    ) -> None:
        """Its parameters are `name` and `field`. It offers the roster's fields that the listing has too."""
        inputs = Inputs(name, self.system, self.shared_help)
        row = inputs.row_in("name", listing, name_help)
        heading = inputs.table.text("field", "", required=True)
        parameters = [*inputs.parameters, Parameter("field", field_help, True, heading)]
        fields = [each for each in self.system.roster.fields if each.name in listing.table.columns]
        self.records.append(
            LookUpFunction(
                name, help, parameters, example, self.system, row, inputs.table, {}, listing, fields
            )
        )

    def python(self, *example: Example) -> Callable[[Body], Body]:
        """Decorates a function that is run on each call. See `python_function`."""

        def declare(body: Body) -> Body:
            self.records.append(python_function(body, example, self.shared_help))
            return body

        return declare

    def _roster_parameters(self) -> list[Parameter]:
        helps = self.shared_help
        optional = ["contingents", "rules"] if self.system.parts and "members" not in helps else ["rules"]
        return [Parameter(name, helps[name], name in optional) for name in ("headers", "rows", *optional)]


def python_function(
    body: Callable[..., Any], example: Sequence[Example], shared_help: Mapping[str, str]
) -> PythonFunction:
    """The docstring is the help: a paragraph, then a line "name: help" for each parameter with no shared help.

    A parameter with a default may be left out of a call. A function that takes units or rows also gains `log` and
    `today`, which reach them by way of its `rules`.
    """
    summary, _, details = (inspect.getdoc(body) or "").partition("\n\n")
    helps = {**shared_help, **dict(line.split(": ", 1) for line in details.splitlines())}
    parameters = [
        Parameter(name, helps[name], each.default is not each.empty)
        for name, each in inspect.signature(body).parameters.items()
    ]
    if any(each.name in _ROW_TAKERS for each in parameters):
        parameters += closing_parameters(shared_help)
    return PythonFunction(body.__name__, " ".join(summary.split()), parameters, example, body)


def default_functions(system: System) -> GameFunctions:
    """A game with no functions.py gets KEY_RATE, with the first rows of its example roster as the example."""
    name, path = system.key.replace("-", "_"), "data/example.csv"
    with (system.folder / path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[:3]
    sample = SampleTable(
        name, [[int(cell) if cell.isdecimal() else cell or None for cell in row] for row in rows]
    )
    functions = GameFunctions(system, data_files=[path], samples=[sample])
    functions.rate(
        f"{name.upper()}_RATE", "Every result of each row, under headings.", sample.headers, sample.rows
    )
    return functions


def in_formula(value: Example) -> str:
    if isinstance(value, Sample):
        return value.name
    return f'"{value}"' if isinstance(value, str) else f"{value:g}"
