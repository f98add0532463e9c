"""The figures that a DM could move to earn more on one line of a rating, and how such a move is worded."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from xlrules.engine import Column, Condition, Expression, Number, NumberColumn, Text, join, when, words
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.model.reasons import Explained, explained
from xlrules.model.system import OVERRIDES, System

# A longer list, such as a bestiary, is not a ladder of grades.
_MOST_GRADES = 10
# The log takes training and duty for the year in hand, and they count once it is over.
THIS_YEAR = " this year"


@dataclass(frozen=True, eq=False)
class Lever:
    """`figure` is what the rules read, and `field` is what a DM would change. It moves in whole notches."""

    figure: Column
    field: Column
    # For a share, the head count that it is a share of. A notch is then one head, or 1% if the count is 0.
    heads: Number | None = None
    # Words after the move, and a condition without which a DM cannot make it.
    ending: Text | None = None
    is_open: Condition | None = None

    @property
    def is_graded(self) -> bool:
        """Whether it is a yes or no, or a drop-down. Its only move is up one notch."""
        return self.field.kind.form == "flag" or self.field.listing is not None

    @property
    def now(self) -> Number:
        return self.figure if isinstance(self.figure, Number) else Number(op.IF, self.figure, 1, 0)

    @property
    def highest(self) -> float:
        return len(self.field.listing.table.rows) if self.field.listing else self.field.kind.highest

    def in_notches(self, value: Number) -> Number:
        return value if self.heads is None else value * when(self.heads > 0, self.heads, 100)

    def from_notches(self, notches: Number) -> Number:
        return notches if self.heads is None else notches / when(self.heads > 0, self.heads, 100)

    def start(self, rising: bool) -> Number:
        """The notch that a move is counted from, so that it ends on a whole number or adds whole heads."""
        exact = self.in_notches(self.now)
        whole = exact.rounded_down() if rising else exact.rounded_up()
        return whole if self.heads is None else when(self.heads > 0, exact, whole)

    def wording(self, notches: Number, target: Number, rising: bool) -> Text | str:
        field = self.field
        if field.listing:
            return join(f"{field.label} to ", field.listing.names.at(target))
        if field.kind.form == "flag":
            return field.label
        to_target = join(f"{field.label} to ", field.kind.shown(target))
        if self.ending is not None:
            to_target = join(to_target, self.ending)
        more = " more " if rising else " fewer "
        noun = words(notches > 1, more + field.counted(2), more + field.counted(1))
        by_heads = join(notches.grouped(), noun)
        if self.heads is not None:
            return words(self.heads > 0, by_heads, to_target)
        return by_heads if field.kind.counts_heads else to_target


@cache
def _inputs(system: System) -> dict[Column, Lever]:
    """A lever for each field, under the field and under each step that only fills it in or brings it up to today."""
    columns, levers = system.roster.columns, {}
    for field in system.roster.fields:
        if field.section == OVERRIDES:
            continue
        if field.listing:
            grades = field.listing.table
            is_ladder = not grades.fields and not grades.notice and len(grades.rows) <= _MOST_GRADES
            endings = ["_row"] if is_ladder else []
        else:
            endings = [] if field.kind.is_text else ["", "_in_use", "_or_zero", "_today"]
        for figure in (columns[field.name + end] for end in endings if field.name + end in columns):
            heads = system.size.otherwise(0) if figure.share_of is None else figure.share_of
            levers[figure] = Lever(figure, field, heads if field.kind.form == "share" else None)
    for field, today in system.campaign.moved.items():
        if today in levers:
            levers[today] = _moved_by_log(system, levers[today], field)
    return levers


def _moved_by_log(system: System, lever: Lever, field: Column) -> Lever:
    """In a campaign, a DM moves such a figure by a row of the log."""
    log, lever = system.campaign.log, replace(lever, is_open=can_be_improved(system, field))
    if not is_logged(system, field):
        return lever
    if lever.heads is not None:  # the log takes a share, not a head count
        return replace(lever, heads=when(log.has_begun, 0, lever.heads))
    return replace(lever, ending=words(log.has_begun, THIS_YEAR))


def can_be_improved(system: System, field: Column) -> Condition | None:
    """Whether a DM can better a figure that the log moves. It is None if they always can."""
    campaign, today = system.campaign, system.campaign.moved[field]
    if not is_logged(system, field):  # it only follows from other columns
        return ~campaign.log.has_begun
    if today in campaign.ceilings:
        return ~campaign.log.has_begun | (today < campaign.ceilings[today])
    return None


def is_logged(system: System, field: Column) -> bool:
    """Whether the log has a column for this field of the roster."""
    return any(one.name == field.name for one in system.log.fields)


def _read_by(rule: Operand | None) -> list[Column]:
    if isinstance(rule, Column):
        return [rule]
    return (
        [one for operand in rule.operands for one in _read_by(operand)]
        if isinstance(rule, Expression)
        else []
    )


def levers_of(system: System, line: Explained) -> list[Lever]:
    """The inputs that its reason names, any grades that it reads, and those of the other lines that it names."""
    lines = {one.step: one for result in explained(system) for one in (result, *result.parts)}
    named = [figure for figure in line.figures if figure in lines]
    if line.step.kind.is_text:  # a class is reached by way of the rating that it is for
        return [Lever(figure, figure) for figure in named if isinstance(figure, NumberColumn)]
    borrowed = [_own_levers(system, lines[figure], lines) for figure in named]
    if not all(borrowed):  # the levers of some factors alone would mislead
        borrowed = []
    return list(dict.fromkeys(chain(_own_levers(system, line, lines), *borrowed)))


def _own_levers(system: System, line: Explained, lines: dict[Column, Explained]) -> list[Lever]:
    inputs = _inputs(system)
    named = [inputs[figure] for figure in line.figures if figure in inputs]
    rules = [line.step.rule, *(figure.rule for figure in line.figures if figure not in inputs | lines)]
    read = [inputs[column] for rule in rules for column in _read_by(rule) if column in inputs]
    return list(dict.fromkeys([*named, *(lever for lever in read if lever.is_graded)]))
