"""Card and paper sizes, in millimetres, and what a DM may choose."""

from collections.abc import Sequence
from dataclasses import dataclass

INCH = 25.4
SIZES = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "index": (3 * INCH, 5 * INCH),
}
# This is a usual base for large miniatures, and has room for a name.
COUNTER = (40.0, 40.0)
PAPERS = {"a4": (210.0, 297.0), "letter": (8.5 * INCH, 11 * INCH)}
# Printers cannot reach the edge. This is all that Letter leaves above nine poker cards.
_LEAST_MARGIN = INCH / 4
# With a DM's own template, all the cards are laid out at once, and typst needs about 2 MB of memory for each.
MOST_CARDS = 1000


@dataclass(frozen=True)
class Printing:
    size: str = "poker"
    paper: str = "a4"
    players: bool = False
    # The names of the units to print. If it is empty, all are printed.
    only: Sequence[str] = ()
    reference: bool = False
    colour: bool = True
    # Pages of counters follow the cards, in a game that has them.
    counters: bool = False

    @property
    def grid(self) -> tuple[int, int]:
        """How many cards go across a page, and down it."""
        return self.grid_of(SIZES[self.size])

    def grid_of(self, size: tuple[float, float]) -> tuple[int, int]:
        across, down = (
            int(round((page - 2 * _LEAST_MARGIN) / card, 9))
            for page, card in zip(PAPERS[self.paper], size, strict=True)
        )
        return across, down
