"""The Combat Results Table: a reconstruction, which a DM who owns the book can replace.

Sources: the table belongs to Douglas Niles's Battlesystem (TSR, 1985). Its use is described by The Sage DM in
"Using Battlesystem V1 in D&D 5E", and the example is in "'BattleSystem 5E' revisited".
"""

from itertools import pairwise

from xlrules.engine import Amount, Number, NumberColumn, Table, cell_at, largest, least, when, words
from xlrules.engine.dice_terms import check_limits, dice_terms
from xlrules.engine.kinds import DICE, decimal, whole
from xlrules.model.pages import At, Block, Item, Page

MOST_COLUMNS, MOST_ROWS = 20, 60

# Rows 12, 17 and 22 are inferred from the blog's worked example, and rows 27 and 32 from the ratio modifiers.
# On row 8 all ten creatures hit, and the fall to 0 at row 42 is our choice.
_POINTS = [(8, 10), (12, 8), (17, 5), (22, 3), (27, 1), (32, 0.5), (42, 0)]
_RECONSTRUCTED = {
    row: round(start + (end - start) * (row - low) / (high - low), 9)
    for (low, start), (high, end) in pairwise(_POINTS)
    for row in range(low, high + 1)
}

columns = Table("crt_columns", "CRT headings", [{"damage": "1d8"}], MOST_COLUMNS)
column_dice = columns.text(
    "damage", "The damage dice that this column is for, such as 1d8.", DICE, required=True
)
_terms = dice_terms(column_dice)
check_limits(_terms, column_dice)
_means = columns.step("mean_damage", _terms.mean)
columns.check(_means <= 0, "A heading must average more than 0 damage.", column_dice)
columns.check(
    ~_means.position_of(_means).equals(columns.row),
    "Two headings have the same mean: remove one.",
    column_dice,
)

rows = Table(
    "crt_rows", "CRT", [{"row": row, "column_1": cell} for row, cell in _RECONSTRUCTED.items()], MOST_ROWS
)
row_numbers = rows.number("row", whole(-100, 200), "The row's number.", required=True)
cells = [
    rows.number(f"column_{number}", decimal(0, 1000), "Hit dice of damage for each attacking figure.")
    for number in range(1, MOST_COLUMNS + 1)
]
rows.check(
    ~row_numbers.position_of(row_numbers).equals(rows.row), "Two rows have the same number.", row_numbers
)

summary = Table("crt_summary", rows=[{}])
_column_count, _row_count = summary.step("columns", columns.one.sum()), summary.step("rows", rows.one.sum())
# A checksum, to tell whether the DM has pasted another table over the reconstruction.
_fingerprint = rows.step("row_times_cell", row_numbers * cells[0]).sum()
title = summary.text_step(
    "title",
    words(
        _column_count.equals(1)
        & _fingerprint.equals(sum(row * cell for row, cell in _RECONSTRUCTED.items())),
        "Reconstructed CRT (not the 1985 table)",
        "Your own CRT",
    ),
)
summary.check((_column_count < 1) | (_row_count < 1), "The CRT needs at least one heading and one row.")


def _around(table: Table, name: str, keys: NumberColumn, count: Number, wanted: Amount) -> list[Number]:
    """Gives the keys on either side of `wanted`, or the end one twice."""
    below = table.without_cells(f"{name}s_below", keys.table.one.sum_below(keys, wanted))
    return [keys.nth_smallest(largest(1, below)), keys.nth_smallest(least(count, below + 1))]


def hit_dice_a_figure(table: Table, name: str, row: Number, mean_damage: Number) -> NumberColumn:
    """Gives the cell of the nearest column, scaled to this damage. Rows that the table skips are interpolated."""
    lower, higher = _around(table, f"{name}_column", _means, _column_count, mean_damage)
    lower = table.without_cells(f"{name}_column_below", lower)
    higher = table.without_cells(f"{name}_column_above", higher)
    nearest = table.step(
        f"{name}_column_mean", when(mean_damage - lower <= higher - mean_damage, lower, higher)
    )
    first, last = _around(table, f"{name}_row", row_numbers, _row_count, row)
    first, last = table.step(f"{name}_row_below", first), table.step(f"{name}_row_above", last)
    start, end = (
        cell_at(cells, row_numbers.position_of(number), _means.position_of(nearest))
        for number in (first, last)
    )
    along = table.without_cells(f"{name}_along", (row - first).over(last - first))
    return table.step(name, (start * (1 - along) + end * along) * mean_damage / nearest)


def page() -> Page:
    headings: list[Item] = ["Row", *(At(column_dice, index) for index in range(MOST_COLUMNS))]
    body = [[At(column, index) for column in (row_numbers, *cells)] for index in range(MOST_ROWS)]
    note = "Hit dice of damage for each attacking figure. To use the book's table, paste its values over this one."
    return Page(
        "CRT",
        "The Combat Results Table that the CRT odds read.",
        [7] + [6.5] * MOST_COLUMNS,
        [Block(At(title), headings, body, note, problems=[columns, rows, summary])],
    )
