"""Tables of rules. A column is typed in (a field), built in (a given), or worked out (a step)."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from xlrules.engine import operations as op
from xlrules.engine.expressions import (
    BLANK,
    Amount,
    Condition,
    Expression,
    Number,
    Text,
    shortcut,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import FLAG, NUMBER, TEXT, WHOLE, Kind

if TYPE_CHECKING:
    from xlrules.engine.choices import Listing

# A caution is shown with this before it, and a problem never is.
NOTICE = "Notice: "
_CAPITALS = {"ac", "bfr", "br", "cr", "crt", "dc", "hd", "hp", "thac0"}


def label_for(name: str) -> str:
    """A field's name written for people: leader_level is "Leader level"."""
    label = " ".join(word.upper() if word in _CAPITALS else word for word in name.split("_"))
    return label[0].upper() + label[1:]


@dataclass(frozen=True)
class OtherHeading:
    """A heading that means a field only when figures stand under it, as "Armour" may mean the AC."""

    heading: str
    # It does not mean the field if any of these dice have a bonus of their own.
    unless_bonus_in: Column | None = None
    # Where plain figures would mean something else, a pattern for the entries that show it to be this field.
    shown_by: str = ""
    # A pattern for entries that show the column to be another game's, whatever else it holds.
    ruled_out_by: str = ""


@dataclass(frozen=True, eq=False)
class SaidElsewhere:
    """How the words typed in other fields fill a blank, as a Speed of "30 ft., fly 60 ft." fills Fly."""

    fields: tuple[Column, ...]
    # It is given each of those entries as tidy text, in lower case if the field takes remarks.
    rule: Callable[..., Expression]
    # The rule gives a blank unless an entry holds one of these, so Python need not work it out for the rest.
    cues: tuple[str, ...]

    @cached_property
    def texts(self) -> dict[Column, Column]:
        """For each field, a column that stands for its text."""
        cells = Table("other_entries")
        return {one: cells.given_text(one.name) for one in self.fields}

    @cached_property
    def value(self) -> Expression:
        return self.rule(*self.texts.values())


@dataclass(eq=False, repr=False)
class Column(Expression):
    """`help` is a field's hint, or a step's reason. In an f-string, a column stands for its value."""

    table: Table
    name: str
    kind: Kind
    role: Literal["field", "given", "step"]
    help: str = ""
    label: str = ""
    rule: Expression | None = None
    default: float | str = BLANK
    required: bool = False
    # A required field needs its heading, but with this its cell may be blank. A check must then ask for the figure.
    may_be_supplied: bool = False
    aliases: Sequence[str] = ()
    # A pattern for headings that bear on this field but cannot stand for it, as "Archers" bears on missiles.
    hinted_by: str = ""
    listing: Listing | None = None
    # Worked out even on a row that is unused or has a bad entry. Other steps are blank there.
    always: bool = False
    # Another field, whose remark in brackets fills a blank here if it is dice, as in "11 (2d8+2)".
    inside: Column | None = None
    said_elsewhere: SaidElsewhere | None = None
    other_heading: OtherHeading | None = None
    # No rule needs this number, so an entry that cannot be read counts as a blank, and does not stop its row.
    dispensable: bool = False
    # The extension that it belongs to, if it is not one of its table's own rules.
    extension: Extension | None = None
    # What it counts, in the plural, if its label would not read well after "12 more".
    noun: str = ""
    # For a share, the head count that it is a share of, if that is not its row's own.
    share_of: Number | None = None
    lower_is_better: bool = False
    # For a result that is text, tells an old value of it from words that a DM typed over it.
    could_be: Callable[[str], object] | None = None

    def __post_init__(self) -> None:
        if self.table.is_frozen and self.extension is None:
            raise ValueError(f"{self.table.name} is frozen, so {self.name} must go in an extension of it")
        columns = (self.extension or self.table).columns
        if self.name in columns:
            raise ValueError(f"{self.key} is defined twice")
        self.position, columns[self.name] = len(columns), self
        if self.role == "field":
            self.table.fields.append(self)
        self.label = self.label or label_for(self.name)
        self.section = self.table.section

    @property
    def key(self) -> str:
        return f"{self.table.name}__{self.name}"

    @property
    def needs_entry(self) -> bool:
        return self.required and not self.may_be_supplied

    def counted(self, heads: float) -> str:
        """The words that follow a number of heads, as in "12 more cavalry"."""
        noun = self.noun or self.label.lower()
        return noun.removesuffix("s") if heads == 1 else noun

    def __repr__(self) -> str:
        return f"{{{self.key}}}"


class Span(Expression):
    """Every row of some neighbouring columns, or only the rows above this one, or below it."""

    def __init__(self, *columns: Column, earlier: bool = False, later: bool = False) -> None:
        self.columns, self.earlier, self.later = columns, earlier, later


class NumberColumn(Column, Number):
    def at(self, row: Amount) -> Number:
        """This column's value on that row. It is 0 for a blank, and for row 0."""
        return Number(op.NUMBER_AT, Span(self), row)

    def blank_or_at(self, row: Amount) -> Number:
        """This column's value on that row, which must exist. Unlike in `at`, a blank stays blank."""
        return Number(op.BLANK_OR_AT, Span(self), row)

    def sum(self) -> Number:
        return Number(op.SUM_ALL, Span(self))

    def max(self) -> Number:
        return Number(op.MAX_ALL, Span(self))

    def sum_where(self, keys: NumberColumn, key: Amount) -> Number:
        """The sum of this column over the rows whose key is `key`. Keys are whole numbers from 0."""
        return Number(op.SUM_WHERE, Span(self), Span(keys), key)

    def sum_between(
        self, keys: NumberColumn, key: Amount, order: NumberColumn, first: Amount, last: Amount
    ) -> Number:
        """Like `sum_where`, over only the rows whose `order` is from `first` to `last`."""
        return Number(op.SUM_BETWEEN, Span(self), Span(keys), key, Span(order), first, last)

    def sum_below(self, keys: NumberColumn, limit: Amount) -> Number:
        return Number(op.SUM_BELOW, Span(self), Span(keys), limit)

    def nth_smallest(self, nth: Amount) -> Number:
        return Number(op.NTH_SMALLEST, Span(self), nth)

    def position_of(self, number: Amount) -> Number:
        return Number(op.POSITION, number, Span(self))

    def carry(self, amounts: NumberColumn, keys: NumberColumn, key: Number) -> None:
        """Makes this given the sum of `amounts` over earlier rows with this key. They may depend on it."""
        self.role = "step"
        self.rule = Number(op.SUM_EARLIER, Span(amounts, earlier=True), Span(keys, earlier=True), key)
        self.table.carried.append(self)


class FlagColumn(Column, Condition):
    def at(self, row: Amount) -> Condition:
        return Number(op.NUMBER_AT, Span(self), row) > 0


class TextColumn(Column, Text):
    def at(self, row: Amount) -> Text:
        return Text(op.TEXT_AT, Span(self), row)


def cell_at(columns: Sequence[NumberColumn], row: Number, across: Number) -> Number:
    """The cell of a block of neighbouring columns. Both count from 1, and a blank is 0."""
    return Number(op.CELL_AT, Span(*columns), row, across)


@dataclass(frozen=True)
class Check:
    failed: Condition
    message: str
    blamed: Column | None
    # The names that the blamed text may be a misspelling of.
    near: Listing | None


@dataclass(frozen=True)
class Caution:
    """A notice for the rows where `applies` holds. Unlike a failed check, it leaves their results standing."""

    applies: Condition
    message: str
    blamed: Column | None


Rows = Sequence[Mapping[str, float | str]]
AnyColumn = TypeVar("AnyColumn", bound=Column)


class Steps:
    """Somewhere to add steps: a table, or an extension of one."""

    columns: dict[str, Column]

    def _add(self, sort: type[AnyColumn], name: str, kind: Kind, why: str, **more: Any) -> AnyColumn:
        raise NotImplementedError

    def step(self, name: str, rule: Number, kind: Kind = NUMBER, why: str = "", **more: Any) -> NumberColumn:
        """Adds a column that is worked out by `rule`. One with a `why` is part of the explanation."""
        return self._add(NumberColumn, name, kind, why, rule=rule, **more)

    def flag_step(self, name: str, rule: Condition, why: str = "", **more: Any) -> FlagColumn:
        return self._add(FlagColumn, name, FLAG, why, rule=when(rule), **more)

    def text_step(self, name: str, rule: Text, why: str = "", **more: Any) -> TextColumn:
        return self._add(TextColumn, name, TEXT, why, rule=rule, **more)

    def without_cells(self, name: str, rule: Number) -> Number:
        """A step that Python works out once, and that a sheet writes into each formula that reads it."""
        return shortcut(self.step(name, rule), rule)

    def like(self, column: AnyColumn, name: str, rule: object, **more: Any) -> AnyColumn:
        """Adds a step of the same type and kind as `column`, with another rule."""
        return self._add(type(column), name, column.kind, "", rule=rule, **more)


class Extension(Steps):
    """Helper steps over a table's rows, owned by a sheet or a look-up. The table itself does not know of them."""

    def __init__(self, table: Table, name: str) -> None:
        self.table, self.name, self.columns = table, name, {}

    def _add(self, sort: type[AnyColumn], name: str, kind: Kind, why: str, **more: Any) -> AnyColumn:
        return sort(self.table, name, kind, "step", why, extension=self, **more)


def written_order(column: Column) -> tuple[str, int, str]:
    """Sorts a table's own columns first, as they were written, and then each extension's, by its name."""
    # Two extensions may share a name, so the column's own name settles a tie.
    return column.extension.name if column.extension else "", column.position, column.name


class Table(Steps):
    """Columns of rules over the same rows.

    `rows` are what it holds until a DM types others, and `room` is how many it can hold in a workbook.

    A table with `only_if` has its steps worked out only on the rows where that holds. One with a `notice` is
    someone else's work, and is shown on a sheet of its own with that notice.
    """

    def __init__(
        self,
        name: str,
        title: str = "",
        rows: Rows | Callable[[], Rows] = (),
        room: int = 0,
        notice: str = "",
    ) -> None:
        self.notice, self.is_frozen = notice, False
        self.name, self.title, self.room, self._rows = name, title or label_for(name), room, rows
        self.section = ""  # the heading for the columns that are added next
        self.only_if: Condition | None = None
        self.grows_with: Table | None = None  # it has one more row for each row of that table
        # The field that names the row of another table that each row belongs to.
        self.owner: Column | None = None
        self.columns = {}
        self.fields: list[Column] = []
        self.checks: list[Check] = []
        # The step that `fold_checks` last made, and how many checks it stands for.
        self._folded: tuple[TextColumn, int] | None = None
        self.cautions: list[Caution] = []
        self.carried: list[Column] = []
        self.results: list[Column] = []
        self.unreadable: dict[Column, FlagColumn] = {}
        self.row = NumberColumn(self, "row_number", WHOLE, "given")
        self.used = FlagColumn(self, "row_in_use", FLAG, "given", default=1)
        # What is wrong with an entry that could not be read. Whoever reads the rows supplies it, and `used`.
        self.unread = TextColumn(self, "bad_entry", TEXT, "given", default="")

    @cached_property
    def rows(self) -> Rows:
        return self._rows() if callable(self._rows) else self._rows

    def number(self, name: str, kind: Kind, help: str, default: float = 0, **more: Any) -> NumberColumn:
        """A field. With BLANK as its default, the rules can tell that it was left empty."""
        default = BLANK if more.get("required") else default
        return NumberColumn(self, name, kind, "field", help, default=default, **more)

    def flag(self, name: str, help: str, default: bool = False, **more: Any) -> FlagColumn:
        return FlagColumn(self, name, FLAG, "field", help, default=float(default), **more)

    def text(self, name: str, help: str, kind: Kind = TEXT, **more: Any) -> TextColumn:
        return TextColumn(self, name, kind, "field", help, default="", **more)

    def given(self, name: str, kind: Kind = NUMBER, **more: Any) -> NumberColumn:
        return NumberColumn(self, name, kind, "given", **more)

    def flag_unreadable(self, field: NumberColumn) -> FlagColumn:
        """Holds where a dispensable field has an entry that could not be read. Whoever reads the rows supplies it."""
        flag = self.unreadable[field] = FlagColumn(self, f"{field.name}_unreadable", FLAG, "given", default=0)
        return flag

    def given_text(self, name: str, **more: Any) -> TextColumn:
        return TextColumn(self, name, TEXT, "given", default="", **more)

    def _add(self, sort: type[AnyColumn], name: str, kind: Kind, why: str, **more: Any) -> AnyColumn:
        return sort(self, name, kind, "step", why, **more)

    def freeze(self) -> None:
        """Refuses any further column or check, so that what is made from it cannot depend on what ran before."""
        self.is_frozen = True

    def result(self, column: AnyColumn) -> AnyColumn:
        """Marks a step as one that users are given."""
        self.results.append(column)
        return column

    def check(
        self, failed: Condition, message: str, blamed: Column | None = None, near: Listing | None = None
    ) -> None:
        if self.is_frozen or "problem" in vars(self):
            raise ValueError(
                f"{self.name}.problem can take no more checks, as it is frozen or already in use"
            )
        self.checks.append(Check(failed, message, blamed, near))

    def fold_checks(self, name: str) -> TextColumn:
        """Adds a step with the first failure among the checks so far, which keeps the formula for `problem` short."""
        step = self.text_step(name, self._first_complaint())
        self._folded = step, len(self.checks)
        return step

    def _first_complaint(self) -> Text:
        folded, count = self._folded or (None, 0)
        complaints: list[tuple[Condition, Text | str]] = [] if folded is None else [(folded.given, folded)]
        return words_first([*complaints, *((check.failed, check.message) for check in self.checks[count:])])

    def caution(self, applies: Condition, message: str, blamed: Column | None = None) -> None:
        if self.is_frozen or "message" in vars(self):
            raise ValueError(
                f"{self.name}.message can take no more cautions, as it is frozen or already in use"
            )
        self.cautions.append(Caution(applies, message, blamed))

    @cached_property
    def ready(self) -> FlagColumn:
        """Holds where the row is in use, and all its entries could be read."""
        ready = self.used & self.unread.equals("")
        return Extension(self, "ready").flag_step(
            "ready", ready if self.only_if is None else ready & self.only_if, always=True
        )

    @cached_property
    def problem(self) -> TextColumn:
        first = self._first_complaint() if self.checks else ""
        return Extension(self, "problem").text_step(
            "problem", words(self.ready, first, words(self.used, self.unread)), always=True
        )

    @cached_property
    def sound(self) -> FlagColumn:
        """Holds where the row is ready and fails no check, and so has results to show."""
        return Extension(self, "sound").flag_step("sound", self.ready & self.problem.equals(""), always=True)

    @cached_property
    def message(self) -> TextColumn:
        """The row's problem, or else its first caution."""
        if not self.cautions:
            return self.problem
        first = words_first([(one.applies, NOTICE + one.message) for one in self.cautions])
        return Extension(self, "message").text_step(
            "message", words(self.sound, first, self.problem), always=True
        )

    @cached_property
    def one(self) -> NumberColumn:
        """1 on each row in use, for counting with."""
        return Extension(self, "counts_as").step("counts_as", when(self.used), always=True)
