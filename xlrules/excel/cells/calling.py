"""Answers a call to a cell function from its record, and makes the Python function that xlwings calls."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import xlwings as xw

from xlrules.errors import XlrulesError
from xlrules.excel.cells.cell_by_cell import rule_answers
from xlrules.excel.cells.look_ups import looked_up
from xlrules.excel.cells.ranges import OMITTED, Argument, Range, as_range, as_result
from xlrules.excel.cells.tables import rated
from xlrules.excel.cells.war import RulesAtWar
from xlrules.model.functions import (
    CellFunction,
    ExplainFunction,
    LookUpFunction,
    PythonFunction,
    RateFunction,
    ResultFunction,
    RuleFunction,
)

Function = Callable[..., Any]

CATEGORY = "xlrules"
FAULT = "xlrules has a fault, which is worth reporting:"
# Without these, a row and a column look alike, and an error cell looks blank.
_ARGUMENT_OPTIONS: dict[str, Any] = {"ndim": 2, "err_to_str": True}


def call(function: CellFunction, *values: Any, from_lite: bool = False) -> Any:
    """Takes cells, lists or plain values. Whatever goes wrong, it gives a message and does not raise."""
    read = Argument.from_lite if from_lite else Argument
    padded = [*values, *[None] * (len(function.parameters) - len(values))]
    try:
        by_name = {
            each.name: read(each.name, as_range(value))
            for each, value in zip(function.parameters, padded, strict=True)
        }
        return as_result(_answer(function, by_name))
    except XlrulesError as error:
        return as_result(str(error))
    except Exception as error:  # Excel would show a traceback, or a bare #VALUE!
        return as_result(f"{FAULT} {error!r}")


def _answer(function: CellFunction, by_name: dict[str, Argument]) -> Any:
    if "log" in by_name:
        rules = by_name["rules"]
        closing = by_name.pop("log"), by_name.pop("today"), by_name.pop("members", OMITTED)
        by_name["rules"] = RulesAtWar(rules.name, rules.cells, rules.zeros, *closing)
    if isinstance(function, PythonFunction):
        return function.body(**by_name)
    if isinstance(function, LookUpFunction):
        return looked_up(function, **by_name)
    if isinstance(function, RuleFunction):
        return rule_answers(function, by_name).of(lambda result: result, function.result)
    assert isinstance(function, ResultFunction | RateFunction | ExplainFunction)
    roster = rated(
        function.system,
        by_name["headers"],
        by_name["rows"],
        by_name["rules"],
        by_name.get("contingents", OMITTED),
    )
    if isinstance(function, ExplainFunction):
        return roster.explained(by_name["rows"], by_name.get("force", OMITTED))
    return roster.column(function.result) if isinstance(function, ResultFunction) else roster.table()


def example_result(function: CellFunction) -> Range:
    return as_range(call(function, *function.example_values))


def xlwings_function(function: CellFunction, module: str) -> Function:
    """A Python function with the record's name and parameters. Its `record` attribute is the record."""
    # xlwings passes the default for an argument that Excel omits.
    signature = Signature(
        [
            Parameter(
                each.name, Parameter.POSITIONAL_OR_KEYWORD, default=None if each.optional else Parameter.empty
            )
            for each in function.parameters
        ]
    )

    def answer(*values: Any, **named: Any) -> Any:
        passed = signature.bind(*values, **named).arguments
        return call(function, *map(passed.get, signature.parameters))

    answer.__name__ = answer.__qualname__ = function.name
    answer.__module__ = module
    answer.__annotations__ = {}  # xlwings would take type hints for converters.
    answer.__dict__.update(record=function, __signature__=signature)
    return xw.func(category=CATEGORY)(described_by(function)(answer))


def described_by(function: CellFunction) -> Callable[[Function], Function]:
    """A decorator that gives xlwings the record's help, for a Python function with the same parameters."""

    def describe(target: Function) -> Function:
        target.__doc__ = function.help
        for each in function.parameters:
            xw.arg(each.name, doc=each.help, **_ARGUMENT_OPTIONS)(target)
        return target

    return describe
