"""How a system asks for a live sheet: blocks of cells, each showing one row of one column of its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from xlrules.engine import Choice, Column, FlagColumn, Kind, Table
from xlrules.engine.kinds import NUMBER

Tone = Literal["red", "green", "purple"]


@dataclass(frozen=True)
class At:
    """A field is typed in here, unless it belongs to the roster. A step is shown when its row is sound.

    All the cells of one field must lie in one unbroken line. `tints` colour the cell while a flag of the same
    row holds, and the first that holds wins.
    """

    column: Column
    row: int = 0
    tints: Sequence[tuple[FlagColumn, Tone]] = ()
    strong: bool = False
    # Its text may run on into the empty cells to its right, where it would otherwise shrink or wrap.
    runs_on: bool = False


@dataclass(frozen=True)
class Fixed:
    """A value that never changes."""

    value: float | str
    kind: Kind = NUMBER
    tone: Tone | None = None


@dataclass(frozen=True)
class Note:
    """Small print, in a cell of a block."""

    text: str


Item = At | Fixed | Note | str | None


@dataclass(frozen=True)
class Chart:
    """Drawn from its block: the first column along the axis, and each of `series` (column numbers from 0)."""

    style: Literal["bars", "lines"]
    title: str
    series: Sequence[int] = (1,)
    axis: str = ""


@dataclass(frozen=True)
class Block:
    """Blocks go down the page. One with `left` above 0 goes beside the one before, from that sheet column.

    `spans` is how many sheet columns each of its own takes. A chart goes beside it if there is room, else below.
    """

    title: str | At
    headings: Sequence[Item]
    rows: Sequence[Sequence[Item]]
    note: str = ""
    spans: Sequence[int] = ()
    left: int = 0
    chart: Chart | None = None
    # Tables whose first problem is shown under the title.
    problems: Sequence[Table] = ()
    # Text after its first column is centred, to line up with the numbers above and below it.
    centred: bool = False
    # Its headings, and all above them, stay in view while the sheet scrolls.
    is_frozen: bool = False
    # Blocks at the end of a page may be kept off the paper.
    is_printed: bool = True


@dataclass(frozen=True)
class Page:
    name: str
    purpose: str
    widths: Sequence[float]
    blocks: Sequence[Block]
    landscape: bool = False
    # What its fields start with, given the names on the roster, so that it never opens empty.
    opening: Callable[[Sequence[str]], Mapping[Any, Sequence[float | str]]] = lambda names: {}
    # It picks its units from the plan, if that has any. `opening` is then given no names.
    follows_plan: bool = False


def typed_column(item: Column | Choice) -> Column:
    return item.typed if isinstance(item, Choice) else item


def form(title: str, columns: Sequence[Column]) -> Block:
    """Columns of a one-row table, a line each: label and value."""
    return Block(title, (), [[column.label, At(column)] for column in columns])


def lines(
    title: str, columns: Sequence[Column | Choice], note: str = "", spans: Sequence[int] = (), left: int = 0
) -> Block:
    """Columns of a table with many rows, under their labels."""
    shown = [typed_column(one) for one in columns]
    table = shown[0].table
    rows = [[At(one, row) for one in shown] for row in range(table.room or len(table.rows))]
    return Block(title, [one.label for one in shown], rows, note, spans, left)


def list_block(
    title: str, columns: Sequence[Column], note: str = "", spans: Sequence[int] = (), left: int = 0
) -> Block:
    """A list that a DM may edit, under whatever is wrong with it."""
    return replace(lines(title, columns, note, spans, left), problems=[columns[0].table])
