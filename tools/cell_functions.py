"""The reference page for cell functions."""

from collections.abc import Iterator, Mapping

from xlrules.excel.cells.calling import example_result
from xlrules.excel.cells.ranges import Range
from xlrules.excel.lambdas.library import library
from xlrules.model.functions import SHARED_HELP, CellFunction, PythonFunction
from xlrules.rosters.grid import Cell
from xlrules.udfs import GAMES, GROUPS, SAMPLES

_MOST_ROWS = 4

_INTRODUCTION = """\
# Cell functions

[The add-in](addin.md) puts these into Excel. Each is also a plain Python function in `xlrules.udfs`.
This page is written by `python -m tools.refresh`.

- Arguments in [brackets] may be left out.
- A number argument may be a range, and the answers then spill to match. So do the ratings of many `rows`.
  One call for a whole table is much faster than a call for each row.
- Headings are read as in a roster. Shares are as Excel stores them: type 25%, not 25. Format chances as percentages.
- A function that cannot answer gives one line that names the cause, in at most 255 characters. In a table, only the
  bad row does, and an empty row gives a blank. A misspelt heading or a bad house rule stops the whole call.
- Each function names its routes. xlwings is the add-in and Lite. The [LAMBDAs](addin.md#what-the-lambdas-cannot-do)
  read fewer spellings.
- In xlwings Lite, see [empty cells and 0](addin.md#empty-cells-and-0).
- A contingent that names none of the `rows` is taken for a slip, and [a force that may own it](mymics.md#contingents)
  is not rated. A call for one row cannot see the other forces, so only a blank force or a near name stops it.
- A battle's `Margin` is 0 if its odds are exact. Otherwise they are sampled, always from the same seed, and are
  within that margin 19 times in 20.
"""


def page() -> str:
    return "\n".join([_INTRODUCTION, *_sections()])


def _sections() -> Iterator[str]:
    yield "## Arguments that many functions share\n"
    yield _help_table(SHARED_HELP)
    game_help = {game.system.title: game.help for game in GAMES}
    for group, functions in GROUPS.items():
        yield f"## {group}\n"
        if helps := game_help.get(group, {}):
            yield _help_table(helps)
        for function in functions:
            yield from _entry(function, {**SHARED_HELP, **helps})
    yield "## The ranges in the examples\n"
    yield "`_headers` is a table's first row, `_rows` the rest, and `_table` both.\n"
    for table in SAMPLES:
        yield f"### {table.name}\n\n{_table(table.cells)}"


def _help_table(helps: Mapping[str, str]) -> str:
    rows: Range = [[f"`{name}`", text] for name, text in helps.items()]
    return _table([["Argument", "Meaning"], *rows])


def _entry(function: CellFunction, shared_help: Mapping[str, str]) -> Iterator[str]:
    yield f"### {function.name}\n\n`{function.signature}`\n\n{function.help}\n"
    yield f"Routes: {_routes(function)}.\n"
    if own := [each for each in function.parameters if each.help != shared_help.get(each.name)]:
        yield "".join(f"- `{each.name}`: {each.help}\n" for each in own)
    answer, call = example_result(function), f"`={function.example_formula}`"
    if len(answer[0]) == 1:
        yield f"{call} gives {', then '.join(f'**{_shown(cell)}**' for (cell,) in answer)}\n"
    else:
        rest = f" {len(answer) - 1} rows, starting" * (len(answer) > _MOST_ROWS)
        yield f"{call} gives{rest}:\n\n{_table(answer[:_MOST_ROWS])}"


def _routes(function: CellFunction) -> str:
    if function.name in library().absent:
        return "xlwings only"
    in_part = isinstance(function, PythonFunction) and not function.name.startswith("XLRULES_")
    return "xlwings, and LAMBDA" + (" [with limits](addin.md#hit-tables-and-who-wins)" if in_part else "")


def _table(cells: Range) -> str:
    headings, *rows = ("| " + " | ".join(map(_shown, row)) + " |\n" for row in cells)
    return "".join([headings, "|---" * len(cells[0]) + "|\n", *rows])


def _shown(cell: Cell) -> str:
    return f"{round(cell, 4):g}" if isinstance(cell, float) else "" if cell is None else str(cell)
