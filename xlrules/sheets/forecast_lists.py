"""Merges several forecasts into one list of sentences, in order, that says when it is cut short."""

from collections.abc import Sequence
from functools import cache

from xlrules.engine import (
    BLANK,
    Extension,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    total,
    when,
    when_first,
    words,
    words_first,
)
from xlrules.model.outlook import Forecast, Topic
from xlrules.model.system import System
from xlrules.sheets.side_totals import NO_SIDE
from xlrules.sheets.sides import sides_of

# A sort key holds a forecast's order, then its place among the forecasts, and then its row. No table has so many rows.
_ROWS = 100_000


@cache
def _is_listed(system: System) -> NumberColumn:
    is_listed = system.roster.sound & ~system.campaign.is_destroyed
    return Extension(system.roster, "forecasts").step("has_forecasts", when(is_listed))


def _merged(name: str, keys: Sequence[NumberColumn], counts: Sequence[Number], length: int) -> NumberColumn:
    """The lowest `length` keys of each forecast, in one column. Only those can be among the lowest of all."""
    places = [{"place": place, "nth": nth + 1} for place in range(len(keys)) for nth in range(length)]
    firsts = Table(f"{name}_firsts", rows=places)
    place, nth = firsts.given("place"), firsts.given("nth")
    cases = [(place.equals(at) & (nth <= counts[at]), key.nth_smallest(nth)) for at, key in enumerate(keys)]
    return firsts.step("sort_key", when_first(cases, BLANK))


class ForecastList:
    """A force with a problem has no line, and nor has one that was destroyed."""

    def __init__(self, system: System, topic: Topic) -> None:
        forecasts, length, name = topic.forecasts, topic.length, f"{topic.forecasts[0].name}_list"
        self._system, self._forecasts = system, forecasts
        keys = [self._sort_key(one, place) for place, one in enumerate(forecasts)]
        totals = Table(f"{name}_totals", rows=[{}])
        counts = [
            totals.step(one.name, one.table.one.sum_below(key, key.max() + 1))
            for one, key in zip(forecasts, keys, strict=True)
        ]
        count = totals.step("in_all", total(*counts))

        first_keys = keys[0] if len(keys) == 1 else _merged(name, keys, counts, length)
        lines = Table(name, rows=[{}] * length)
        lines.only_if = lines.row <= count.otherwise(0)
        force, text = self._sentences(lines, lines.step("sort_key", first_keys.nth_smallest(lines.row)))
        own = lines.step("own_colour", sides_of(system).colour_of(force))
        self.colour = lines.step("colour", when(own > 0, own, NO_SIDE))
        self.text = lines.text_step("sentence", text)
        cut_short = join(f": the first {length} of ", count.grouped())
        remark = words(count > length, cut_short, words(count < 1, f": {topic.if_none}"))
        self.heading = totals.text_step("heading", join(topic.title, remark))

    def _sort_key(self, forecast: Forecast, place: int) -> NumberColumn:
        table, listed = forecast.table, _is_listed(self._system)
        is_listed = (
            listed if table is self._system.roster else listed.at(self._system.campaign.log.force.row)
        ) > 0
        key = (forecast.order * len(self._forecasts) + place) * _ROWS + table.row
        rule = when(is_listed, when(forecast.applies, key, BLANK), BLANK)
        return Extension(table, "forecasts").step(f"{forecast.name}_sort_key", rule)

    def _sentences(self, lines: Table, key: NumberColumn) -> tuple[NumberColumn, Text]:
        """Each line's row on the roster, and its sentence."""
        system, count = self._system, len(self._forecasts)
        ahead = (key / _ROWS).rounded_down()
        row = lines.step("source_row", key - ahead * _ROWS)
        place = lines.step("forecast", ahead - (ahead / count).rounded_down() * count)
        is_of = [place.equals(at) for at in range(count)]
        rows = [
            lines.step(f"{one.name}_row", when(is_it, row))
            for one, is_it in zip(self._forecasts, is_of, strict=True)
        ]
        owners = [
            (own > 0, own if one.table is system.roster else system.campaign.log.force.row.at(own))
            for one, own in zip(self._forecasts, rows, strict=True)
        ]
        force = lines.step("force_row", when_first(owners, 0))
        name = lines.text_step("force", system.name.at(force))
        texts = [
            (own > 0, one.sentence(lines, own, name)) for one, own in zip(self._forecasts, rows, strict=True)
        ]
        return force, words_first(texts)
