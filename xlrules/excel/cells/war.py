"""A campaign's log and date, given as arguments."""

from dataclasses import dataclass
from datetime import date, timedelta

from xlrules.excel.cells.ranges import OMITTED, Argument
from xlrules.model.system import System
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.parse.dates import read_date
from xlrules.rosters.parse.house_rules import Rules, rule_values
from xlrules.rosters.parse.values import read_cells

# Excel's dates start in this year, and it stores one as the days since _DAY_0.
_FIRST_YEAR, _DAY_0 = 1900, date(1899, 12, 30)
# A smaller number is likelier to be a year, or 2015-3 typed without quotes, than a day before 1928.
_DAYS = range(10_000, (date.max - _DAY_0).days + 1)


@dataclass(frozen=True)
class RulesAtWar(Argument):
    """The `rules` of a call, with its closing arguments. They go along to wherever that call's rows are rated."""

    log: Argument = OMITTED
    today: Argument = OMITTED
    members: Argument = OMITTED


def log_and_today(rules: Argument) -> tuple[Argument, Argument]:
    return (rules.log, rules.today) if isinstance(rules, RulesAtWar) else (OMITTED, OMITTED)


def date_in(system: System, today: Argument, log: Source | None) -> Rules:
    """Reads text such as 1015-3, two cells with the year and the month, or a date that Excel made of such text."""
    if today.blank:
        return {}
    cells = [cell for row in today.cells for cell in row]
    if len(cells) > 2:
        raise today.refusal('Give text such as "1015-3", or two cells: the year and the month.')
    if len(cells) == 1:
        cells = [*_year_and_month(system, today, log)]
    calendar = system.campaign.log
    rules: Rules = {calendar.today_year: cells[:1], calendar.today_month: cells[1:]}
    with today.blamed():
        rule_values(system, rules)
    return rules


def _year_and_month(system: System, today: Argument, log: Source | None) -> tuple[int, int]:
    day = _as_date(today.cells[0][0])
    if day is None:
        text = today.text()
        with today.blamed():
            return read_date(text)
    # Excel reads 45-3 as March 1945, and 5-3 as a day of this year. Only the log's own years can rule those out.
    year = system.campaign.log.year
    years = [cells[log.fields[year]] for cells in log.grid.rows[1:]] if log else []
    if (read_cells(year, years).values < _FIRST_YEAR).any():
        raise today.refusal(
            "Excel has turned it into a date. Put an apostrophe before it, or give the year and month in two cells."
        )
    return day.year, day.month


def _as_date(cell: Cell) -> date | None:
    if isinstance(cell, int | float) and _DAYS.start <= cell < _DAYS.stop:
        return _DAY_0 + timedelta(int(cell))
    return cell if isinstance(cell, date) else None
