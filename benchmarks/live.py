"""How a live workbook's recalculation grows with its army."""

import random
from collections.abc import Iterator

from benchmarks.inputs import Rows, save
from benchmarks.scratch import FOLDER, SEED, saved_as
from benchmarks.timing import Line, libreoffice, xlrules

_CONTINGENTS_EACH = 3


def _army(count: int, seed: int) -> tuple[Rows, Rows]:
    """Forces that take all their figures from contingents, which are listed in no order."""
    chance = random.Random(seed)
    forces: Rows = [[f"Division {number}", chance.randint(1, 30)] for number in range(count)]
    kit = ["leather", "chain", "plate"], ["sword", "spear", "axe"], ["", "longbow"]
    contingents: Rows = [
        [name, chance.randint(20, 900), chance.randint(1, 4), *map(chance.choice, kit)]
        for name, _ in forces * _CONTINGENTS_EACH
    ]
    chance.shuffle(contingents)
    headings: list[str | float] = ["force", "count", "level", "armour", "weapon", "missile"]
    return [["name", "leader_level"], *forces], [headings, *contingents]


def live() -> Iterator[Line]:
    for count in (30, 300, 3000):
        army = FOLDER / "live.xlsx"
        rosters = (save(rows, FOLDER / f"live-{at}.csv") for at, rows in enumerate(_army(count, SEED)))
        xlrules("build", *rosters, "--system", "mymics", *saved_as(army.name))
        work = f"LibreOffice opens, recalculates and saves a live workbook of {count:,} forces"
        yield Line(work, libreoffice(army, True))
