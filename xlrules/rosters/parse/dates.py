"""Dates in a campaign's own calendar, as the commands and the API take them."""

import re

from xlrules.errors import XlrulesError, quoted
from xlrules.model.log import LAST_YEAR, MONTHS_A_YEAR
from xlrules.rosters.cell_text import tidy

Date = tuple[int, int]


def written_date(date: Date) -> str:
    return f"{date[0]}-{date[1]}"


def read_date(text: str) -> Date:
    """Gives the year and the month."""
    found = re.fullmatch(r"(-?\d{1,9}) ?[-–/] ?(\d{1,2})", tidy(text), re.ASCII)
    if not (found and abs(int(found[1])) <= LAST_YEAR and 1 <= int(found[2]) <= MONTHS_A_YEAR):
        raise XlrulesError(
            f"{quoted(text)} is not a date. Give the year, and then a month from 1 to 12, as in 1015-3."
        )
    return int(found[1]), int(found[2])


def read_date_if_given(text: str | None) -> Date | None:
    return None if text is None else read_date(text)
