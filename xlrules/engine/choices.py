"""A choice is text that names a row of another table. Rules join on that row's number, never on the text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from xlrules.engine import operations as op
from xlrules.engine.expressions import Condition, Number, Text, join, when
from xlrules.engine.overflow import MAKE_ROOM, rows_past_end
from xlrules.engine.tables import Extension, FlagColumn, NumberColumn, Span, Steps, Table, TextColumn


@dataclass(frozen=True, eq=False)
class Listing:
    """The names to choose from. Case never matters.

    With `spellings` (parted by semicolons) they are things rather than proper names: spaces, hyphens and a
    plural s do not matter either.
    """

    names: TextColumn
    spellings: TextColumn | None = None
    # Other ways to type "none", in lower case. A sheet does not know them.
    absences: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        return self.names.table

    def meant_by(self, typed: str) -> list[str]:
        """The names that an everyday word may stand for, though it is spelt like none of them."""
        return []

    def key(self, text: Text) -> Text:
        return Text(op.NAME_KEY if self.spellings is None else op.LOOSE_KEY, text)

    @cached_property
    def keys(self) -> TextColumn:
        every = self.names if self.spellings is None else join(self.names, ";", self.spellings)
        return Extension(self.table, f"look_up_{self.names.name}").text_step(
            "look_up_key", join(";", self.key(every), ";"), always=True
        )

    def find(self, steps: Steps, name: str, text: Text) -> NumberColumn:
        """Adds a step that gives the first row that `text` names, or 0."""
        return self.find_key(steps, name, self.key_step(steps, name, text))

    def key_step(self, steps: Steps, name: str, text: Text) -> TextColumn:
        return steps.text_step(f"{name}_key", self.key(text), always=True)

    def find_key(self, steps: Steps, name: str, key: TextColumn) -> NumberColumn:
        find = op.FIND_WHOLE if self.spellings is None else op.FIND
        return steps.step(f"{name}_row", Number(find, key, Span(self.keys)), always=True)

    def check_it_fits(self, typed: TextColumn, key: TextColumn, row: NumberColumn) -> FlagColumn:
        """Adds the check that `typed` does not name a row that a workbook has no room for, and returns its flag."""
        table = typed.table
        left_out = Extension(table, "overflow").flag_step(
            f"{typed.name}_did_not_fit", when(row.equals(0), rows_past_end(self.table, key)) > 0, always=True
        )
        table.check(left_out, f"{typed.label} is past the last row of {self.table.title}. {MAKE_ROOM}", typed)
        return left_out

    @cached_property
    def own_key(self) -> TextColumn:
        return self.key_step(Extension(self.table, "own_key"), "first_namesake", self.names)

    @cached_property
    def namesakes_past_end(self) -> NumberColumn:
        steps = Extension(self.table, "namesakes_past_end")
        return steps.step("namesakes_past_end", rows_past_end(self.table, self.own_key), always=True)

    @cached_property
    def namesakes(self) -> NumberColumn:
        """How many rows have this row's name."""
        steps = Extension(self.table, "namesakes")
        first = self.find_key(steps, "first_namesake", self.own_key)
        count = Number(op.COUNT_OF, Span(first), first) + self.namesakes_past_end
        return steps.step("namesakes", when(first > 0, count), always=True)


@dataclass(frozen=True, eq=False)
class Choice:
    """A field that names a row of a listing. `row` is that row's number, or 0 when nothing is chosen."""

    typed: TextColumn
    row: NumberColumn
    listing: Listing
    # What was typed, in the form that is looked up.
    key: TextColumn
    # Holds where it names a row that a workbook has no room for. Only proper names have this.
    did_not_fit: FlagColumn | None = None

    @property
    def given(self) -> Condition:
        return self.row > 0

    def row_of(self, name: str) -> int:
        """The number of the row with this name. Use it only for a listing that a DM cannot edit."""
        return [row["name"] for row in self.listing.table.rows].index(name) + 1

    def is_(self, name: str) -> Condition:
        return self.row.equals(self.row_of(name))


def fixed_listing(name: str, spellings: Mapping[str, str], **figures: list[float]) -> Listing:
    """Built-in names, each with its other spellings. Declare each of `figures` with `table.given`."""
    rows = [
        {"name": option, "spellings": others} | {key: column[row] for key, column in figures.items()}
        for row, (option, others) in enumerate(spellings.items())
    ]
    table = Table(name, rows=rows)
    return Listing(table.given_text("name"), table.given_text("spellings"))


def choose(table: Table, name: str, listing: Listing, help: str, default: str = "", **more: Any) -> Choice:
    """Adds a field with a drop-down, and the checks that it names just one row."""
    typed = table.text(name, help, listing=listing, **more)
    key = listing.key_step(table, name, typed.otherwise(default) if default else typed)
    row = listing.find_key(table, name, key)
    unknown = typed.given & row.equals(0)
    did_not_fit = None
    if listing.spellings is None:
        did_not_fit = listing.check_it_fits(typed, key, row)
        table.check(unknown, f"{typed.label} is not a name on {listing.table.title}.", typed, listing)
        shared = listing.namesakes.at(row) > 1
        table.check(shared, f"{typed.label} names two rows of {listing.table.title}: rename one.", typed)
        row = table.step(f"{name}_only_row", when(shared, 0, row), always=True)
    else:
        if not (default or typed.required):
            unknown &= ~listing.key(typed).equals("none;")  # "none" is as good as a blank
        table.check(unknown, f"{typed.label} is not in its list.", typed, listing)
    return Choice(typed, row, listing, key, did_not_fit)
