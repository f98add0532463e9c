"""Saves memory on a long roster, whose millions of cells hold only a few thousand values."""

from typing import Any

# Names seldom repeat, so the pool is emptied once it holds this many values.
_MOST_VALUES = 50_000


class CellPool:
    def __init__(self) -> None:
        self._values: dict[Any, Any] = {}

    def share(self, cells: list[Any]) -> None:
        """Swaps each cell for an equal one that was seen before. Give no flags or ints, as those equal floats."""
        if len(self._values) > _MOST_VALUES:
            self._values.clear()
        cells[:] = map(self._values.setdefault, cells, cells)
