"""What is coming in a campaign, and what to beware of. A game adds its own in `outlook.py`, in its folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlrules.engine import (
    Condition,
    Extension,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    words,
)
from xlrules.engine.trials import Trial
from xlrules.model.campaign import Campaign
from xlrules.model.log import date_of, date_text, year_of

# One page has room for this many sentences, in all and in its first list.
_LINES, _MOST_COMING = 24, 16


@dataclass(frozen=True)
class Forecast:
    """A sentence for each row of the log, or of the roster, where `applies` holds.

    `order` is a whole number from 0, and the lowest comes first. For what is coming, it is the months from today.
    """

    name: str
    table: Table
    applies: Condition
    order: Number
    # It is given a table to add steps to, the number of the row, and the name of that row's force.
    sentence: Callable[[Table, Number, Text], Text]


@dataclass(frozen=True)
class Topic:
    """A list on the Campaign sheet, with room for `length` lines. `if_none` follows the title of an empty one."""

    title: str
    forecasts: Sequence[Forecast]
    length: int
    if_none: str


@dataclass(frozen=True)
class Outlook:
    coming: Sequence[Forecast] = ()
    # Each has a list of its own, so that advice that may stand for years does not crowd out what is due.
    advice: Sequence[Topic] = ()

    def topics(self, campaign: Campaign) -> list[Topic]:
        coming = [_wounded_returning(campaign), *self.coming]
        length = min(_MOST_COMING, _LINES - sum(topic.length for topic in self.advice))
        return [Topic("What is coming", coming, length, "nothing is due"), *self.advice]


def plural(count: Number, one: str, several: str) -> Text:
    """A count with the words that follow it, as in "1 recruit settles" and "2 recruits settle"."""
    return join(count.grouped(), " ", words(count.equals(1), one, several))


def _wounded_returning(campaign: Campaign) -> Forecast:
    log, away, back_on = campaign.log, campaign.going_away, campaign.back_on

    def sentence(_: Table, row: Number, force: Text) -> Text:
        returning = plural(away.at(row), "wounded soldier returns", "wounded return")
        return join("In ", date_text(back_on.at(row)), ", ", returning, " to ", force, ".")

    is_away = (away > 0) & (log.date <= log.today) & (back_on > log.today)
    return Forecast("wounded", log.table, is_away, back_on - log.today, sentence)


def new_years_training(campaign: Campaign, factor: NumberColumn) -> Forecast:
    """For the forces whose Training Factor will not be today's when the year turns."""
    log, steps = campaign.log, Extension(factor.table, "new_year")
    date = Extension(log.calendar, "new_year").step(
        "next_new_year", date_of(year_of(log.today) + 1, 1), always=True
    )
    tried = Trial(steps, log.today, date, "at the new year").of(factor)
    assert isinstance(tried, NumberColumn)

    has_later_rows = log.latest > log.today
    proviso = words(has_later_rows, ", going by the whole log")

    def sentence(_: Table, row: Number, force: Text) -> Text:
        now, then = factor.at(row), tried.at(row)
        change = join(words(then > now, " rises from ", " falls from "), now, " to ", then)
        return join(
            "By the new year, ", date_text(date), ", the Training Factor of ", force, change, proviso, "."
        )

    changes = log.has_begun & ~tried.equals(factor)
    return Forecast("training", factor.table, changes, date - log.today, sentence)
