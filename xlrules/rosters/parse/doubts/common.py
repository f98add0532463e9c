"""What every kind of doubt needs: its form, and ways to find the rows that it is about."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from xlrules.engine import Array, Column
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.parse.values import (
    YES_WORDS,
    Reading,
)

# A field, a place in the source's rows, and the message.
Doubt = tuple[Column, int, str]
YES_OR_AMOUNT = re.compile(rf"{'|'.join(YES_WORDS)}|[+x×]?[\d.]*[1-9].*|(?:two|three|four|twice)\b.*")


def rows_where(source: Source, index: int, test: Callable[[str], object]) -> dict[int, str]:
    """Each row whose text in this column passes the test, with that text. Repeated entries are tested once."""
    cells = source.cells(index)
    passed = {cell: text for cell in set(cells) if (text := tidy(cell)) and test(text.lower())}
    return {row: passed[cell] for row, cell in enumerate(cells) if cell in passed} if passed else {}


def blank_rows(source: Source, readings: Mapping[Column, Reading], column: Column) -> Array:
    return readings[column].blank if column in readings else np.ones(len(source.rows), bool)


def count_of_one(source: Source) -> Column | None:
    """The table's head count, if a blank there means one creature."""
    return next((one for one in source.table.fields if one.kind.counts_heads and one.default == 1), None)
