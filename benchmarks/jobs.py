"""Work that is timed inside its own process, after its imports: `python -m benchmarks.jobs NAME ARGUMENT...`

Each job prepares, then returns the call to be timed.
"""

import pickle
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import inputs

Job = Callable[[], object]
# Guards, hill giants and cultists, as peers.py takes them.
GUARD, GIANT = (16, 11, [(3, [(1, 6)], 1)]), (13, 105, [(8, [(3, 8)], 5)] * 2)
CULTIST = (12, 9, [(3, [(1, 6)], 1)])
# The BR and troops of each War Machine force.
HOST, HORDE = [(100, 400), (90, 300), (120, 200), (70, 900)], [(110, 650), (95, 500), (85, 500)]


def _in_full(seed: str, rough: bool = False) -> Any:
    """10,000 trials, with time for them all, since the loops that they are timed against fight every one."""
    from xlrules.odds.sampling import Sampling

    return Sampling(int(seed), 10_000, rough=rough, share_of_time=1000)


def frame_recalc(path: str) -> Job:
    import pandas  # noqa: F401

    from xlrules import read_roster, recalculate

    return lambda: recalculate(read_roster(path))


def pandas_read(path: str) -> Job:
    import pandas

    return lambda: pandas.read_excel(path, engine="openpyxl")


def pandas_copy(path: str, target: str) -> Job:
    import pandas

    return lambda: pandas.read_excel(path, engine="openpyxl").to_excel(target, engine="openpyxl", index=False)


def icepool_damage(attackers: str) -> Job:
    from benchmarks.peers import icepool_total_damage

    return lambda: icepool_total_damage((int(attackers), *GUARD), (1, *GIANT))


def battles(scale: str, seed: str) -> Job:
    from xlrules.odds.methods import fight
    from xlrules.odds.sampling import Sampling
    from xlrules.odds.sides import Side
    from xlrules.rosters.options import Options
    from xlrules.rosters.sides import bestiary_only, read_side

    times, roster = int(scale), bestiary_only(Options())
    a, b = (
        Side(read_side(text, roster), frontage="all")
        for text in (f"{200 * times} guards", f"{12 * times} hill giants, {60 * times} cultists")
    )
    fight(
        Side(read_side("9 orcs", roster)), Side(read_side("9 wolves, 1 ogre", roster)), "5e", Sampling(0, 10)
    )
    return lambda: fight(a, b, "5e", _in_full(seed))


def plain_battles(count: str, seed: str) -> Job:
    from benchmarks.peers import plain_battle

    dice = random.Random(int(seed))
    return lambda: [
        plain_battle([(200, *GUARD)], [(12, *GIANT), (60, *CULTIST)], dice) for _ in range(int(count))
    ]


def trait_battles(a: str, b: str, seed: str) -> Job:
    from xlrules.odds.methods import fight
    from xlrules.odds.sampling import Sampling
    from xlrules.odds.sides import Side
    from xlrules.rosters.sides import bestiary_only, read_side

    roster = bestiary_only()
    first, second, *others = (
        Side(read_side(text, roster)) for text in (a, b, "9 kobolds", "9 ghouls, 1 ogre")
    )
    fight(*others, "5e", Sampling(0, 10))  # This warms numpy up, with other monsters.
    return lambda: fight(first, second, "5e", _in_full(seed, rough=True))


def die_by_die_battles(a: str, b: str, seed: str) -> Job:
    from benchmarks.die_by_die import MONSTERS, battle

    first, second = (
        [(int(count), MONSTERS[name]) for count, name in (unit.split(" ", 1) for unit in side.split(", "))]
        for side in (a, b)
    )
    dice = random.Random(int(seed))
    return lambda: [battle(first, second, dice) for _ in range(10_000)]


def war_battles(seed: str) -> Job:
    import pandas as pd

    from xlrules.odds.methods import fight
    from xlrules.odds.sampling import Sampling
    from xlrules.odds.sides import Side
    from xlrules.rosters.frames import rate_frame
    from xlrules.rosters.sides import unit_at

    bare = {"leader_level": 1, "troop_level": 1, "ac": 9, "weeks_trained": 0, "victories": 0}
    rows = [
        bare | {"name": f"Force {number}", "br_override": br, "troops": troops}
        for number, (br, troops) in enumerate([*HOST, *HORDE])
    ]
    roster = rate_frame(pd.DataFrame(rows))
    units = [unit_at(roster, row) for row in range(len(rows))]
    fight(Side(units[:2]), Side(units[-1:]), None, Sampling())  # This builds the rules, with other forces.
    return lambda: fight(Side(units[: len(HOST)]), Side(units[len(HOST) :]), None, Sampling(int(seed)))


def plain_war_battles(seed: str) -> Job:
    from benchmarks.plain_war import battle

    dice = random.Random(int(seed))
    return lambda: [battle(HOST, HORDE, lambda: dice.randint(1, 100)) for _ in range(40_000)]


def planned_battles(seed: str) -> Job:
    """The 5E example's plan."""
    from xlrules.games import load_system
    from xlrules.odds.methods import fight
    from xlrules.odds.plans import side_of
    from xlrules.rosters.plans import planned_sides
    from xlrules.rosters.reading import example_roster

    trait_battles("9 kobolds", "9 ghouls", seed)  # This warms numpy up.
    town, raiders = map(side_of, planned_sides(example_roster(load_system("battlesystem"))))
    return lambda: fight(town, raiders, "5e", _in_full(seed))


def planned_die_by_die_battles(seed: str) -> Job:
    from benchmarks.planned_die_by_die import RAIDERS, TOWN, battle

    dice = random.Random(int(seed))
    return lambda: [battle(TOWN, RAIDERS, dice)[0] for _ in range(10_000)]


def battle_api(a: str, b: str, method: str) -> Job:
    from xlrules import battle

    return lambda: battle(a, b, method=method)


def rate_in_cells(name: str, system: str, count: str, seed: str, calls: str) -> Job:
    from xlrules import udfs

    rate, (headings, first, *rows) = getattr(udfs, name), inputs.forces(int(count) + 1, int(seed), system)
    _check_is_answer(rate([headings], [first]))
    if calls == "one":
        return lambda: rate([headings], rows)
    return lambda: [rate([headings], [row]) for row in rows]


def cell_function(name: str, *arguments: str) -> Job:
    """Other monsters go first, so that the function is warm, but knows nothing of these."""
    from xlrules import udfs

    function = getattr(udfs, name)
    function("3 orcs", "3 wolves", *arguments[2:])
    return lambda: _check_is_answer(function(*arguments))


def kill_chance_filled_down(attackers: str) -> Job:
    """The cell above has the same monsters and one attacker fewer. Their stat blocks are warm, but no odds are."""
    from xlrules.udfs import BS_KILL_CHANCE

    BS_KILL_CHANCE(f"{int(attackers) - 1} guards", "12 hill giants", 5)
    return lambda: _check_is_answer(BS_KILL_CHANCE(f"{attackers} guards", "12 hill giants", 5))


def _check_is_answer(result: object) -> None:
    """A cell function reports a fault as text, and that would be quick."""
    if isinstance(result, str):
        sys.exit(result)


def list_cells(workbook: str, target: str) -> Job:
    """Not timed: it finds the cells that XlsxWriter is to write."""
    import openpyxl

    book = openpyxl.load_workbook(workbook, read_only=True)
    cells = {
        sheet.title: [
            (cell.row - 1, cell.column - 1, cell.value, cell.number_format)
            for row in sheet.iter_rows()
            for cell in row
            if cell.value is not None
        ]
        for sheet in book
    }
    names = {name: defined.attr_text for name, defined in book.defined_names.items()}
    return lambda: Path(target).write_bytes(pickle.dumps((cells, names)))


def xlsxwriter_cells(listed: str, target: str) -> Job:
    import xlsxwriter

    cells, names = pickle.loads(Path(listed).read_bytes())

    def write() -> None:
        with xlsxwriter.Workbook(target) as book:
            formats: dict[str, Any] = {}
            for title, mine in cells.items():
                sheet = book.add_worksheet(title)
                for row, column, value, code in mine:
                    sheet.write(
                        row,
                        column,
                        value,
                        formats.get(code) or formats.setdefault(code, book.add_format({"num_format": code})),
                    )
            for name, address in names.items():
                book.define_name(name, f"={address}")

    return write


if __name__ == "__main__":
    job = globals()[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    job()
    print(time.perf_counter() - start)
