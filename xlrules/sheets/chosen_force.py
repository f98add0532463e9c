"""The force that the army sheet shows, and its explanation as text. These rules cost one force, not the roster."""

from functools import cache
from typing import TypeVar, cast

from xlrules.engine import (
    Column,
    Condition,
    Expression,
    Number,
    Table,
    Text,
    TextColumn,
    any_of,
    choose,
    join,
    when,
    words,
)
from xlrules.model.card_text import Wording
from xlrules.model.next_steps import next_steps
from xlrules.model.reasons import BLANK_FIGURE, OVERRIDDEN, Explained, Phrase, strength_line
from xlrules.model.system import System
from xlrules.sheets.card_views import View

Rule = TypeVar("Rule", bound=Expression)


class ChosenForce(View):
    """`table` has one row, whose steps are blank unless a force without a problem is chosen."""

    def __init__(self, system: System) -> None:
        roster, noun = system.roster, system.roster.name.removesuffix("s")
        self.form = form = Table("army_sheet", room=1)
        self.choice = choose(form, noun, system.listing, f"Pick a {noun}. A blank shows the first.")
        picked = when(self.choice.typed.given, self.choice.row, roster.one.position_of(1))
        self.row = row = form.step("roster_row", picked, always=True)
        self.name = form.text_step("name", system.name.at(row).otherwise(self.choice.typed), always=True)
        problem = words(row > 0, roster.problem.at(row), f"There is nothing on {roster.title} yet.")
        self.problem = form.text_step("its_problem", form.problem.otherwise(problem), always=True)
        table = Table("army_force", rows=[{}])
        table.only_if = ~self.problem.given
        super().__init__(table, roster, row)
        self._next_steps = next_steps(system)
        self._own_steps = self._next_steps.steps, strength_line(system).step.extension
        self.figure = cache(self._figure)

    def _copy(self, column: Column) -> Column:
        """The next steps and the line for strength are worked out here, and not for every row of the roster."""
        if column.extension not in self._own_steps:
            return super()._copy(column)
        assert column.rule is not None
        return self.table.like(column, column.name, self._moved(column.rule), label=column.label)

    def _figure(self, column: Column) -> TextColumn:
        """A column's value as `explain` writes it. A blank is no text."""
        value = self._moved(column)
        if isinstance(value, TextColumn):
            return value
        assert isinstance(value, Number | Condition)
        number = value if isinstance(value, Number) else when(value)
        text = words(number.given, column.kind.shown(number))
        return self.table.text_step(f"written_{column.key}", text, label=f"{column.label}, written")

    def reason(self, line: Explained) -> TextColumn:
        text = join("", "", *map(self._phrase, line.reason))
        if isinstance(line.override, Number | Text):
            text = words(self.moved(line.override.given), OVERRIDDEN, text)
        return self.table.text_step(f"why_{line.step.name}", text)

    def _phrase(self, phrase: Phrase) -> Text:
        texts = [one if isinstance(one, str) else self.figure(one) for one in phrase.pieces]
        if phrase.optional and phrase.figures:
            is_missing = any_of(~self.figure(one).given for one in phrase.figures)
            return words(is_missing, "", join("", *texts))
        return join("", *(one if isinstance(one, str) else one.otherwise(BLANK_FIGURE) for one in texts))

    def next_step(self, line: Explained) -> Wording:
        text = self._next_steps.texts.get(line.step)
        return "" if text is None else self.moved(text)

    def moved(self, rule: Rule) -> Rule:
        """The same rule, for the chosen force."""
        return cast(Rule, self._moved(rule))
