"""Whether a roster's bare shares are fractions (0.25) or percentages (25)."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from xlrules.engine import Array, Column
from xlrules.rosters.grid import Cell
from xlrules.rosters.parse.values import Reading

_PLAINLY_A_SHARE = re.compile("[%/¼-¾⅐-⅞]|per ?cent|all", re.IGNORECASE)


def settle_shares(
    readings: Mapping[Column, Reading],
    cells: Mapping[Column, Sequence[Cell]],
    shown_as_percent: Callable[[Column, int], bool] | None,
    fractions_expected: bool = False,
    headed_as_counts: Container[Column] = (),
) -> None:
    """Turns percentages into fractions, and marks what could be either as a fault.

    A cell function cannot see how a cell is shown, and gives None for `shown_as_percent`. A fraction is then
    a share as Excel stores it, and a whole number may be either.
    """
    shares = {column: reading for column, reading in readings.items() if column.kind.form == "share"}

    def is_plain(column: Column, row: int) -> bool:
        if isinstance(cell := cells[column][row], str):
            return bool(_PLAINLY_A_SHARE.search(cell))
        return shown_as_percent(column, row) if shown_as_percent else shares[column].values[row] < 1

    def bare(wanted: Callable[[Array], Array]) -> Iterator[tuple[Column, int]]:
        for column, reading in shares.items():
            for row in wanted(reading.values).nonzero()[0].tolist():
                if not is_plain(column, row):
                    yield column, row

    if headed_as_counts:
        for column, row in [one for one in bare(lambda values: values > 0) if one[0] in headed_as_counts]:
            shares[column].faults[row] = (
                f'Its heading or its column makes "{shares[column].values[row]:g}" a head count,'
                " but the rules need a share. Write it as one, with its % sign"
                + ("." if shown_as_percent else f", under {column.label} %.")
            )
            shares[column].values[row] = math.nan
    if shown_as_percent is None:
        # A share past its limit is refused later. Beside one, a 1 may have lost its % sign too.
        if any(
            shares[column].values[row] > column.kind.highest
            for column, row in bare(lambda values: values > 1)
        ):
            for column, row in list(bare(lambda values: values == 1)):
                shares[column].faults[row] = '"1" could be 1% or 100%. Write every share with its % sign.'
                shares[column].values[row] = math.nan
        return
    # Asking how a cell is shown is slow, so each question stops at its first answer.
    percentages = any(bare(lambda values: values > 1))
    if not percentages:
        ones = bare(lambda values: values == 1)
        # Our own CSV writes a whole share as 1.0.
        if fractions_expected or all(cells[column][row] == "1.0" for column, row in ones):
            return
        if any(bare(lambda values: (values > 0) & (values < 1))):
            return
    for column, row in list(bare(lambda values: values > 0)):
        values = shares[column].values
        if values[row] < 1 or not percentages:
            shares[column].faults[row] = (
                f'"{values[row]:g}" could be {values[row]:g}% or {values[row] * 100:g}%. Write it with its % sign.'
            )
            values[row] = math.nan
        values[row] /= 100
