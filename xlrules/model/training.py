"""Training and duty from the log. They change at each new year, since the rules count the last full one."""

from dataclasses import replace

from xlrules.engine import Number, NumberColumn, least, rarely, when
from xlrules.model.log import Log, year_of


class Yearly:
    """A column of the log for time spent in its row's year, such as months trained.

    `field` is the roster's. Its figure, `habit`, stands for every year in which a force has no entry.
    """

    def __init__(self, log: Log, field: NumberColumn, habit: NumberColumn, most: int, help: str) -> None:
        self._log, self._habit, self._most = log, habit, most
        help += f" A year's entries add up, and replace the figure on {field.table.title} for that year."
        self.entry = log.entry(field.name, replace(field.kind, highest=most), help, field)
        self.is_entered = log.table.step(f"{field.name}_entered", when(self.entry.given))
        in_its_year = log.own(self.entry, log.year, log.year, log.year)
        falls_short = when(self.entry.given, when(in_its_year < least(most, habit.at(log.force.row))))
        log.table.caution(
            falls_short > 0,
            f"This year's {field.label} come to less than on {field.table.title}, and replace that figure."
            " Log all of the year's, not only the extra.",
            self.entry,
        )

    def in_year(self, year: Number) -> Number:
        """On the roster: each force's figure for one year of the campaign."""
        log = self._log
        has_entries = log.total(self.is_entered, log.year, year, year) > 0
        return rarely(
            has_entries, least(self._most, log.total(self.entry, log.year, year, year)), self._habit
        )


class Years:
    """Where today stands among the years of the campaign."""

    def __init__(self, log: Log) -> None:
        self.last = log.calendar.step("last_full_year", year_of(log.today) - 1, always=True)
        # How many new years the campaign has seen. It is below 0 if today is in a year before it began.
        self.turned = log.calendar.step(
            "new_years", when(log.has_begun, self.last + 1 - year_of(log.start)), always=True
        )

    def from_new_year(self, figure: Number, at_first: Number) -> Number:
        return rarely(self.turned > 0, figure, at_first)
