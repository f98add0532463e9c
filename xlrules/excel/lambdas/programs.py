"""Prints all the steps behind some results as one call.

Each table is an array, with a row for each of its rows. A pass goes down a table and adds columns to it, reading
the other tables as they then stand. All the tables that have just one row share one array.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from xlrules.engine import Column, Condition, Expression, Table, join, when
from xlrules.engine.expressions import Operand
from xlrules.engine.tables import Extension, Span
from xlrules.excel.lambdas.arrays import each_row
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.folding import Folding, columns_of
from xlrules.excel.lambdas.names import (
    ROOMY_LENGTH,
    ROOMY_VARIABLES,
    Helper,
    Names,
    let,
    stored,
    variables_in,
    with_variables,
)
from xlrules.excel.lambdas.printing import Printer

# The array that a column lies in: its table's, or with None, the one that the one-row tables share.
Frame = Table | None
# About what a variable becomes once it is known where its column lies. ROOMY_LENGTH allows for longer ones.
_REFERENCE = "INDEX(x,100)"


@dataclass(frozen=True)
class Program:
    helper: Helper
    # The arrays that it takes, which are only those that it reads.
    frames: Sequence[Frame]

    def __call__(self, arrays: Mapping[Frame, str]) -> str:
        return self.helper(*(arrays[frame] for frame in self.frames))


def as_stored(column: Column) -> Expression:
    """A column as an array holds it, where a flag is 1 or 0."""
    return when(column) if isinstance(column, Condition) else column


def program(
    names: Names,
    data: DataSheet,
    inputs: Mapping[Frame, Sequence[Column]],
    results: Sequence[Operand],
    table: Frame = None,
    rules: Mapping[Column, Operand] = {},
    sizes: Mapping[Table, int] = {},
) -> Program:
    """Gives `results` side by side, for each row of `table`.

    `inputs` has the columns of each array that a call supplies. `Folding` says what `rules` and `sizes` are.
    """
    supplied = [column for columns in inputs.values() for column in columns]
    folding = Folding(supplied, [frame for frame in inputs if frame], rules, sizes)
    results = folding.with_steps_in_line(results, table)
    return _Writer(names, Printer(names, data, folding), folding, inputs).written(results, table)


class _Writer:
    def __init__(
        self,
        names: Names,
        printer: Printer,
        folding: Folding,
        inputs: Mapping[Frame, Sequence[Column]],
    ) -> None:
        self._names, self._printer, self._folding = names, printer, folding
        # The columns of each array so far, and the variable that holds it.
        self._layouts = {frame: list(columns) for frame, columns in inputs.items()}
        self._arrays = {frame: f"table_{number}" for number, frame in enumerate(inputs)}
        self._taken = dict(self._arrays)
        self._bindings: list[tuple[str, str]] = []
        # Each step's formula. A step comes after those that it reads.
        self._formulas: dict[Column, str] = {}

    def written(self, results: Sequence[Operand], table: Frame) -> Program:
        """The results count as one more step, which reads all the others and so ends the last pass."""
        row = f"HSTACK({','.join(map(self._printer.printed, results))})"
        self._add_steps_behind(row)
        self._formulas[Extension(table or Table("results"), "lambdas").text_step("results", join("", ""))] = (
            row
        )
        for frame, steps in list(self._passes()):
            self._write_pass(frame, steps)
        *bindings, (_, answer) = self._bindings
        body = let(bindings, answer)
        used = variables_in(body)
        frames = [frame for frame, array in self._taken.items() if array in used]
        return Program(self._names.helper(",".join(map(self._taken.__getitem__, frames)), body), frames)

    def _frame(self, column: Column) -> Frame:
        return column.table if self._folding.has_many_rows(column.table) else None

    def _leaves(self, text: str) -> list[Column | Span]:
        return [self._printer.leaves[variable] for variable in variables_in(text)]

    def _add_steps_behind(self, text: str) -> None:
        for column in (one for leaf in self._leaves(text) for one in columns_of(leaf)):
            frame = self._frame(column)
            if frame and frame not in self._layouts:  # A built-in table starts as its row numbers.
                self._layouts[frame] = [frame.row]
                self._bind(frame, f"SEQUENCE({self._folding.values.size(frame)})")
            if column not in self._formulas and column not in self._layouts[frame]:
                own = self._printer.printed(self._folding.rule_of(column))
                self._add_steps_behind(own)
                self._formulas[column] = own

    def _passes(self) -> Iterator[tuple[Frame, list[Column]]]:
        """Each pass is on the table that can then get furthest."""
        waiting = {step: self._leaves(text) for step, text in self._formulas.items()}
        while waiting:
            ready: dict[Frame, list[Column]] = {}
            for step, leaves in waiting.items():
                beside = ready.setdefault(self._frame(step), [])
                if all(leaf in beside or waiting.keys().isdisjoint(columns_of(leaf)) for leaf in leaves):
                    beside.append(step)
            frame, steps = max(ready.items(), key=lambda item: len(item[1]))
            yield frame, steps
            for step in steps:
                del waiting[step]

    def _write_pass(self, frame: Frame, steps: Sequence[Column]) -> None:
        bodies = []
        for group in self._groups(steps):
            texts = {step: self._formulas.pop(step) for step in group}
            later = {
                one for leaf in self._leaves(" ".join(self._formulas.values())) for one in columns_of(leaf)
            }
            kept = [step for step in group if step in later]
            variable = self._printer.variable
            # A step needs a variable only if another in its group reads it.
            read = set(self._leaves(" ".join(texts.values())))
            placed = {step: self._placed(text, frame, group) for step, text in texts.items()}
            added = (variable(step) if step in read else placed[step] for step in kept)
            bindings = [(variable(step), text) for step, text in placed.items() if step in read]
            longer = f"HSTACK({','.join(['x', *added])})"
            bodies.append(let(bindings, longer if self._formulas else placed[group[-1]]))
            self._layouts[frame] += kept
        self._bind(frame, self._down(frame, bodies))

    def _groups(self, steps: Sequence[Column]) -> Iterator[list[Column]]:
        """Splits the steps into groups that each fit in one name."""
        group: list[Column] = []
        length = 0
        for step in steps:
            own = len(stored(with_variables(f"step,{self._formulas[step]}", lambda _: _REFERENCE)))
            if group and (length + own > ROOMY_LENGTH or len(group) == ROOMY_VARIABLES):
                yield group
                group, length = [], 0
            group.append(step)
            length += own
        yield group

    def _placed(self, text: str, frame: Frame, bound: Sequence[Column]) -> str:
        return self._names.fitted(with_variables(text, partial(self._reference, frame, bound)))

    def _reference(self, here: Frame, bound: Sequence[Column], variable: str) -> str:
        """How a formula reads a column. Its own row is `x`, and the steps that are `bound` are variables."""
        leaf = self._printer.leaves[variable]
        if leaf in bound:
            return variable
        frame = self._frame(columns_of(leaf)[0])
        places = ",".join(str(self._layouts[frame].index(column) + 1) for column in columns_of(leaf))
        if isinstance(leaf, Span):
            return f"CHOOSECOLS({self._arrays[frame]},{places})"
        if frame is not None and frame is not here:
            raise ValueError(f"A rule reads {leaf.key} without saying which row")
        return f"INDEX({'x' if frame is here else self._arrays[frame]},{places})"

    def _down(self, frame: Frame, bodies: Sequence[str]) -> str:
        """The formula that takes each row of an array through these formulas in turn."""
        array = self._arrays[frame]
        row = array if frame is None else "x"
        for body in bodies:
            others = [one for one in variables_in(body) if one.startswith("table_")]
            row = self._names.helper(",".join(["x", *others]), body)(row, *others)
        return row if frame is None else each_row(self._names, array, row)

    def _bind(self, frame: Frame, formula: str) -> None:
        self._arrays[frame] = f"table_{len(self._taken) + len(self._bindings)}"
        self._bindings.append((self._arrays[frame], formula))
