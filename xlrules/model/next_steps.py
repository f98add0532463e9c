"""What the next step of each line of a rating would take, as in "12 more cavalry: +2%".

No game declares these. The line's rule is read backwards for the moves that might pay, and then forwards with each
move made. A move is stated only if it pays, and one notch less does not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce

from xlrules.engine import (
    Column,
    Condition,
    Extension,
    Number,
    NumberColumn,
    Text,
    TextColumn,
    join,
    largest,
    least,
    when,
    words,
    words_first,
)
from xlrules.engine.thresholds import Threshold, row_columns, thresholds
from xlrules.engine.trials import Trial
from xlrules.model.levers import Lever, levers_of
from xlrules.model.reasons import Explained, explained
from xlrules.model.system import System

# This is further than any move, and more than any part of a rating can earn.
_FAR = 10**9


@dataclass(frozen=True)
class NextSteps:
    """For each step that can have one, its next step as text. All the working is in `steps`."""

    steps: Extension
    texts: Mapping[Column, TextColumn]


def _provided(conditions: Sequence[Condition], amount: Number, otherwise: float) -> Number:
    """Tests the conditions one by one. A sheet's AND tests them all, and fails on a blank that the first rules out."""
    return reduce(lambda inner, condition: when(condition, inner, otherwise), reversed(conditions), amount)


class _Trial(Trial):
    def gain(self, step: Column) -> Number:
        """How much better the step would be. For text, any change counts as 1."""
        after = self.of(step)
        if isinstance(step, Text) and isinstance(after, Text):
            return when(after.equals(step), 0, 1)
        assert isinstance(step, Number) and isinstance(after, Number)
        return _provided([step.given, after.given], step - after if step.lower_is_better else after - step, 0)

    def effect(self, step: Column) -> Text:
        after = self.of(step)
        if isinstance(after, Text):
            return after
        assert isinstance(step, Number) and isinstance(after, Number)
        sign, change = ("−", step - after) if step.lower_is_better else ("+", after - step)
        return join(sign, step.kind.unsigned.shown(change))


@dataclass(frozen=True)
class _Move:
    """`notches` is _FAR where the move does not pay."""

    notches: NumberColumn
    wording: Text | str
    trial: _Trial


class _Finder:
    def __init__(self, system: System) -> None:
        self._system, self.steps = system, Extension(system.roster, "next_steps")
        self.texts: dict[Column, TextColumn] = {}

    def _step(self, line: Explained, what: str, rule: Number) -> NumberColumn:
        return self.steps.step(f"next_{len(self.steps.columns)}", rule, label=f"{line.step.label}: {what}")

    def add(self, result: Explained) -> None:
        """A result also offers the first step of its idle parts, which have no line of their own to say it on."""
        moves = self._moves(result)
        for part in result.parts:
            own = self._moves(part, within=result.step)
            self._state(part, own)
            if (idle := is_idle(part)) is not None:
                for move in own:
                    pays = _provided([idle, move.trial.gain(result.step) > 0], move.notches, _FAR)
                    moves.append(_Move(self._step(result, "notches", pays), move.wording, move.trial))
        self._state(result, moves)

    def _state(self, line: Explained, moves: Sequence[_Move]) -> None:
        """Words the shortest move that pays."""
        if not moves:
            return
        each = [move.notches for move in moves]
        shortest = self._step(line, "fewest notches", least(*each)) if len(each) > 1 else each[0]
        cases = [
            (move.notches.equals(shortest), join(move.wording, ": ", move.trial.effect(line.step)))
            for move in moves
        ]
        can_move = (shortest < _FAR) & ~self._system.campaign.is_destroyed
        text = words(can_move, words_first(cases[:-1], cases[-1][1]) if cases[:-1] else cases[0][1])
        self.texts[line.step] = self.steps.text_step(f"next_step_for_{line.step.name}", text)

    def _moves(self, line: Explained, within: Column | None = None) -> list[_Move]:
        levers, goal = levers_of(self._system, line), Threshold(not line.step.lower_is_better)
        found = [
            (lever, threshold)
            for lever in levers
            for threshold in (
                [Threshold(True)] if lever.is_graded else thresholds(line.step, lever.figure, goal)
            )
            # To lower a figure is advice only where nothing else would help, and never for a head count.
            if threshold.rising or (len(levers) == 1 and not lever.field.kind.counts_heads)
        ]
        conditions = []
        if found and within is not None and isinstance(line.step, NumberColumn):
            # A part has no next step while its result is capped or overridden, or if it is a penalty.
            room = _Trial(self.steps, line.step, line.step.otherwise(0) + _FAR).gain(within)
            conditions.append(self._step(line, "room to grow", room) > 0)
        return [self._move(line, lever, threshold, conditions) for lever, threshold in found]

    def _move(self, line: Explained, lever: Lever, edge: Threshold, conditions: list[Condition]) -> _Move:
        rising, now = edge.rising, lever.now
        start = lever.start(rising)

        def after(notches: Number) -> Number:
            moved = lever.from_notches(start + notches if rising else start - notches)
            return when(notches > 0, moved, now)

        if edge.value is None:
            needed = when(now.given)
        else:
            end = lever.in_notches(edge.value)
            gap = end - start if rising else start - end
            whole = gap.rounded_down() + 1 if edge.strict else gap.rounded_up()
            needed = _provided([now.given, *edge.guards], largest(0, whole), 0)
        notches = self._step(line, f"notches of {lever.field.label}", needed)
        target = self._step(line, f"target for {lever.field.label}", after(notches))
        trial = _Trial(self.steps, lever.figure, target)
        one_less = self._step(line, "one notch short", after(notches - 1))
        checks = [one.failed for one in line.step.table.checks if lever.figure in row_columns(one.failed)]
        pays = [
            *conditions,
            *([] if lever.is_open is None else [lever.is_open]),
            notches > 0,
            target <= lever.highest if rising else target >= lever.field.kind.lowest,
            *(~failed for failed in map(trial.of, checks) if isinstance(failed, Condition)),
            trial.gain(line.step) > 0,
            _Trial(self.steps, lever.figure, one_less).gain(line.step) <= 0,
        ]
        paying = self._step(line, "notches, if they pay", _provided(pays, notches, _FAR))
        return _Move(paying, lever.wording(notches, target, rising), trial)


def is_idle(part: Explained) -> Condition | None:
    """Holds while a part is 0 because the figure that it counts is 0. It is None if the part counts nothing."""
    step, counted = part.step, part.counted
    if not (isinstance(step, Number) and isinstance(counted, Number)):
        return None
    return step.otherwise(1).equals(0) & counted.otherwise(1).equals(0)


@cache
def next_steps(system: System) -> NextSteps:
    finder = _Finder(system)
    for result in explained(system):
        finder.add(result)
    return NextSteps(finder.steps, finder.texts)
