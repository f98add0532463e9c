"""A column of values to be written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

GENERAL = "General"


@dataclass
class ListColumn:
    heading: str
    values: Sequence[Any]
    number_format: str = GENERAL
    # The column's place on the sheet, if an existing sheet already has it.
    index: int | None = None
    # In an existing sheet, its heading gets a hidden name that starts with this.
    mark: str = ""

    def width(self) -> int:
        """A width that fits the longest text, and the heading with its filter button, up to 60 characters."""
        texts = (value for value in set(self.values) if isinstance(value, str))
        return min(60, max(9, round(len(self.heading) * 1.1) + 4, max(map(len, texts), default=0) + 2))
