"""Defined names, and the form in which a workbook stores a LAMBDA.

Formulas in this package are written as Excel shows them. Functions are in capitals, helpers start with `xr_`, and
any other word is a variable.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from xlrules.engine.formulas import literal

HELPER_PREFIX = "xr_"
# In a helper's formula, this calls that helper itself.
ITSELF = "ITSELF"
# Well inside Excel's limits of 8,192 characters, 126 variables in a LET and 64 levels of brackets.
ROOMY_LENGTH, ROOMY_VARIABLES, ROOMY_DEPTH = 7_000, 100, 45
# A shorter run of numbers takes less room when it is spelt out.
_SHORTEST_RUN = 12

STRING = r'"(?:[^"]|"")*"'
VARIABLE = rf"(?<![\w.])(?!{HELPER_PREFIX})[a-z]\w*"
_TOKEN = re.compile(rf"{STRING}|\s+|\[\w+\]|(?<![\w.])[A-Za-z]\w*")
_VARIABLE = re.compile(rf"{STRING}|({VARIABLE})")
_HELPER = re.compile(rf"{STRING}|\b({HELPER_PREFIX}\w+)")
_BRACKET = re.compile(rf"{STRING}|([\w.]*\(|\))")
# Excel keeps the names c and r for itself, and N and T are functions. No function is named like the pairs.
_LETTERS = "abdefghijklmopqsuvwxyz"
_SHORT_VARIABLES = [*_LETTERS, *(first + second for first in "jkqwxyz" for second in _LETTERS)]
_CALLED_VARIABLE = re.compile(rf"{STRING}|({VARIABLE})\(")
_TIE = re.compile(rf"(?:LET|LAMBDA|{ITSELF}|{VARIABLE})\(")
# A file marks each function that is newer than Excel 2007.
_NEWER = {
    *("LAMBDA", "LET", "MAP", "REDUCE", "MAKEARRAY", "ISOMITTED", "SEQUENCE", "HSTACK", "VSTACK"),
    *("CHOOSECOLS", "CHOOSEROWS", "TAKE", "DROP", "TOCOL", "TOROW", "TEXTSPLIT", "NUMBERVALUE"),
}


def stored(formula: str) -> str:
    """The formula with a file's prefixes, and without its layout. A parameter in [brackets] is optional."""

    def spelt(match: re.Match[str]) -> str:
        word = match[0]
        if word[0] == "[":
            return f"_xlop.{word[1:-1]}"
        if word[0].islower() and not word.startswith(HELPER_PREFIX):
            return f"_xlpm.{word}"
        return f"_xlfn.{word}" if word in _NEWER else word.strip()

    return _TOKEN.sub(spelt, formula)


def variables_in(formula: str) -> list[str]:
    return [*dict.fromkeys(filter(None, _VARIABLE.findall(formula)))]


def with_variables(formula: str, meaning: Callable[[str], str]) -> str:
    """The formula with each variable replaced by its meaning."""
    return _VARIABLE.sub(lambda match: meaning(match[1]) if match[1] else match[0], formula)


def depth(formula: str) -> int:
    level = deepest = 0
    for bracket in filter(None, _BRACKET.findall(formula)):
        level += -1 if bracket == ")" else 1
        deepest = max(deepest, level)
    return deepest


def _movable_calls(formula: str) -> Iterator[slice]:
    """Where each call lies that declares no variable and calls none, so that it could go into a helper as it is."""
    starts, last_tie = list[int](), -1
    for bracket in _BRACKET.finditer(formula):
        if bracket[1] == ")":
            if (start := starts.pop()) > last_tie and formula[start] != "(":
                yield slice(start, bracket.end())
        elif bracket[1]:
            starts.append(bracket.start())
            last_tie = bracket.start() if _TIE.match(bracket[1]) else last_tie


def calls_in(formula: str) -> list[str]:
    return [formula[place] for place in _movable_calls(formula)]


def with_calls(formula: str, others: Mapping[str, str]) -> str:
    """The formula with each of these calls replaced. Of two that are nested, the outer one is."""
    last_start = len(formula)
    for place in [place for place in _movable_calls(formula) if formula[place] in others][::-1]:
        if place.stop <= last_start:
            formula = formula[: place.start] + others[formula[place]] + formula[place.stop :]
            last_start = place.start
    return formula


def let(bindings: Iterable[tuple[str, str]], answer: str) -> str:
    listed = "".join(f"{variable},{formula}," for variable, formula in bindings)
    return f"LET({listed}{answer})" if listed else answer


def first_complaint(cases: Sequence[tuple[str, str]], otherwise: str = '""') -> str:
    """The second formula of the first case whose test holds."""
    return "".join(f"IF({test},{then}," for test, then in cases) + otherwise + ")" * len(cases)


@dataclass(frozen=True)
class Name:
    """A defined name. `formula` is as it is stored. Only a public function has a `comment`, which is its help."""

    name: str
    formula: str
    comment: str = ""

    @property
    def is_helper(self) -> bool:
        return self.name.startswith(HELPER_PREFIX)


@dataclass(frozen=True)
class Helper:
    name: str

    def __call__(self, *arguments: object) -> str:
        return f"{self.name}({','.join(map(str, arguments))})"


class Names:
    """Collects helpers. Two with the same formula are one."""

    def __init__(self) -> None:
        self._by_formula: dict[str, Helper] = {}
        # Each helper's formula, by its name.
        self.formulas: dict[str, str] = {}

    def helper(self, parameters: str, body: str) -> Helper:
        """Adds a helper, unless there is one like it. Helpers are named by number, which keeps the file small."""
        called, _, rest = body.partition("(")
        if called in self.formulas and rest == f"{parameters})":
            return Helper(called)
        formula = with_short_variables(f"LAMBDA({parameters},{body})", variables_in(parameters))
        if formula not in self._by_formula:
            name = f"{HELPER_PREFIX}{len(self.formulas) + 1}"
            self._by_formula[formula] = Helper(name)
            self.formulas[name] = formula.replace(f"{ITSELF}(", f"{name}(")
        return self._by_formula[formula]

    def apart(self, formula: str) -> str:
        """Moves a formula that has no LET or LAMBDA of its own into a helper, and gives the call."""
        variables = variables_in(formula)
        return self.helper(",".join(variables or ["unused"]), formula)(*(variables or ["0"]))

    def fitted(self, formula: str) -> str:
        """The formula with its longest parts moved into helpers, until it fits in a name."""
        while not _fits(formula):
            part = next(filter(_fits, sorted(calls_in(formula), key=len, reverse=True)))
            formula = with_calls(formula, {part: self.apart(part)})
        return formula

    def constant(self, rows: Sequence[Sequence[float | str]]) -> str:
        """A formula for this array."""
        if len(rows[0]) == 1 and (runs := _as_runs([cell for (cell,) in rows])):
            return self.apart(self._joined("VSTACK", runs))
        lines = [",".join(map(literal, row)) for row in rows]
        blocks = (self.apart("{" + ";".join(group) + "}") for group in grouped(lines))
        return self._joined("VSTACK", list(blocks))

    def column(self, cells: Iterable[float | str]) -> str:
        return self.constant([[cell] for cell in cells])

    @staticmethod
    def _joined(function: str, formulas: Sequence[str]) -> str:
        return formulas[0] if len(formulas) == 1 else f"{function}({','.join(formulas)})"

    def called_by(self, functions: Sequence[Name]) -> list[Name]:
        """Every helper that these need, however indirectly."""
        needed: set[str] = set()
        waiting = [function.formula for function in functions]
        while waiting:
            found = (set(_HELPER.findall(waiting.pop())) & self.formulas.keys()) - needed
            needed |= found
            waiting += [self.formulas[name] for name in found]
        return [Name(name, stored(formula)) for name, formula in self.formulas.items() if name in needed]


def with_short_variables(formula: str, parameters: Sequence[str] = ()) -> str:
    """Names the variables a, b, d and so on, so that helpers that do the same are spelt alike."""
    # In ironcalc, a helper's variables hide those of a LAMBDA that is passed to it, so such a helper keeps its own.
    if any(_CALLED_VARIABLE.findall(formula)):
        return formula
    others = [one for one in variables_in(formula) if one not in parameters]
    short = dict(zip(parameters, _SHORT_VARIABLES, strict=False))
    # The others start at the pairs, so that they are spelt alike whatever the number of parameters.
    short |= zip(others, _SHORT_VARIABLES[max(len(parameters), len(_LETTERS)) :], strict=False)
    return with_variables(formula, short.__getitem__)


def _fits(formula: str) -> bool:
    return (
        len(stored(with_variables(formula, lambda _: "jk"))) <= ROOMY_LENGTH and depth(formula) <= ROOMY_DEPTH
    )


def _as_runs(cells: Sequence[float | str]) -> list[str]:
    """A formula for each run of whole numbers that go up or down evenly. There are none if they would be many."""
    numbers = [int(cell) for cell in cells if isinstance(cell, float | int) and float(cell).is_integer()]
    if len(numbers) < len(cells):
        return []
    runs: list[list[int]] = []
    for number in numbers:
        if runs and (len(runs[-1]) == 1 or number - runs[-1][-1] == runs[-1][1] - runs[-1][0]):
            runs[-1].append(number)
        else:
            runs.append([number])
    formulas = [f"SEQUENCE({len(run)},1,{run[0]},{run[:2][-1] - run[0]})" for run in runs]
    return formulas if len(runs) * _SHORTEST_RUN <= len(cells) else []


def grouped(formulas: Sequence[str]) -> list[list[str]]:
    groups: list[list[str]] = []
    length = 0
    for formula in formulas:
        length += (own := len(stored(formula)) + 1)
        if not groups or length > ROOMY_LENGTH or len(groups[-1]) == ROOMY_VARIABLES:
            groups.append([])
            length = own
        groups[-1].append(formula)
    return groups
