"""A word over some headings, such as "Leader", that says whose figures stand under them."""

import re
from typing import NamedTuple

from xlrules.rosters.grid import Grid

_WHOSE = re.compile(
    r"\s*(?:the )?(?:(?P<leader>leader|commander|general)|(?P<officer>officer)|(?P<troop>troop|soldier|men)"
    r"|(?P<enemy>enemy|foe|opponent)|(?P<mount>mount))(?:['’]?s)?(?: stats| figures)?\s*",
    re.IGNORECASE,
)


class Group(NamedTuple):
    word: str
    # Whether its cell covers the column. A CSV has no merged cells, so its groups may end anywhere.
    is_certain: bool


def groups_above(grid: Grid, heading_row: int) -> dict[int, Group]:
    """The group of each column that has one, from the row above the headings."""
    above = grid.rows[heading_row - 1] if heading_row else []
    words = {
        at: found.lastgroup
        for at, cell in enumerate(above)
        if isinstance(cell, str) and (found := _WHOSE.fullmatch(cell))
    }
    groups = {}
    for start, word in words.items():
        merged = (one.last_column for one in grid.merges if one[:2] == (heading_row - 1, start))
        last = next(merged, None)
        end = next((at for at in range(start + 1, len(above)) if above[at] not in ("", None)), len(above))
        # In the first column it may be a title, and beside another word it may be a label, as in "Leader | Bo".
        if word and (last is not None or (start and above[start + 1 : start + 2] in ([""], [None], []))):
            for at in range(start, end if last is None else last + 1):
                groups[at] = Group(word, last is not None or at == start)
    return groups
