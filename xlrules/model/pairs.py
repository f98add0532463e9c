"""Two units of a roster, side by side on a page. Each is a row, so every rule is written once for both."""

from collections.abc import Sequence
from typing import Any

from xlrules.engine import (
    Choice,
    Column,
    Condition,
    Listing,
    Number,
    NumberColumn,
    Table,
    TextColumn,
    choose,
    fixed_listing,
    words,
)
from xlrules.engine.kinds import whole
from xlrules.model.pages import At, Block, Item, typed_column

# Two years is far longer than any siege stays in doubt.
SIEGE_WEEKS = whole(0, 104)
NOBODY_LEFT = "That force has nobody left to fight today: by the Log, all are dead or wounded."


def pick_unit(table: Table, name: str, roster: Listing, help: str, **more: Any) -> Choice:
    unit = choose(table, name, roster, help, **more)
    unsound = unit.given & ~roster.table.sound.at(unit.row)
    table.check(unsound, f"{unit.typed.label} has a problem on {roster.table.title}.", unit.typed)
    return unit


def pick_option(table: Table, name: str, options: dict[str, str], help: str, **more: Any) -> Choice:
    """Adds a field that picks one of `options`, where a blank means the first."""
    listing = fixed_listing(f"{table.name}_{name}_options", options)
    return choose(table, name, listing, help, next(iter(options)), **more)


class Pair:
    """Two sides on a page. `table` holds what is typed: make its checks before calling `worked_out`."""

    def __init__(self, name: str, roster: Listing, noun: str, help: str, required: bool = True) -> None:
        self.table = table = Table(name, room=2)
        self.pick = pick_unit(table, noun, roster, help, required=required)
        self.unit = self.pick.row
        table.check(~table.used.at(other_side(table.row)), "Fill in the other side too.")
        unnamed = words(table.row.equals(1), "Side A", "Side B")
        self.title = table.text_step(
            "title", words(self.pick.given, roster.names.at(self.unit), unnamed), always=True
        )

    @property
    def sound(self) -> Condition:
        return self.table.sound.at(1) & self.table.sound.at(2)

    def worked_out(self, name: str) -> Table:
        """A row for each side, which stays blank until both sides are sound."""
        table = Table(f"{self.table.name}_{name}", rows=[{}, {}])
        table.only_if = self.sound
        return table

    def block(
        self,
        title: str,
        lines: Sequence[Column | Choice],
        strong: Sequence[Column] = (),
        **layout: Any,
    ) -> Block:
        rows = [across(line, any(line is one for one in strong)) for line in lines]
        return Block(title, ["", At(self.title, 0), At(self.title, 1)], rows, centred=True, **layout)

    def opening(self, names: Sequence[str]) -> dict[TextColumn, Sequence[str]]:
        """What a new workbook has picked: the two ends of the roster, which are likeliest to be enemies."""
        return {self.pick.typed: [*names[:1], *names[-1:]]}


def across(line: Column | Choice, strong: bool = False) -> list[Item]:
    column = typed_column(line)
    return [column.label, At(column, 0, strong=strong), At(column, 1, strong=strong)]


def other_side(side: Number) -> Number:
    """The enemy's row, where the sides are rows 1 and 2."""
    return 3 - side


def of_the_enemy(column: NumberColumn, table: Table) -> Number:
    """The other side's figure, for a step of a table with a row a side."""
    return column.at(other_side(table.row))
