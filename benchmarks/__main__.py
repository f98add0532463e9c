"""Times every feature beside its peer, on inputs from a fresh seed, and prints a Markdown table.

python -m benchmarks [GROUP...]     It needs Linux and LibreOffice. The groups are those in GROUPS.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.live import recalculations
from benchmarks.timing import Cost, best, job, libreoffice, xlrules

SEED = random.randrange(10**6)
FOLDER = Path(tempfile.mkdtemp())
# The work and our cost; then what it is compared with, and that cost.
Line = tuple[str, Cost, str, Cost | None]
_OUT = ("--overwrite", "-o")


@cache
def roster(count: int, suffix: str = ".xlsx", kind: str = "forces") -> Path:
    """Made by another process, because a child's peak memory counts from its parent's."""
    path = FOLDER / f"{kind}-{count}{suffix}"
    subprocess.run([sys.executable, "-m", "benchmarks.inputs", str(count), str(SEED), path], check=True)
    return path


def recalc() -> Iterator[Line]:
    target = FOLDER / "out.xlsx"
    for count in (100, 10_000):
        ours, work = (
            xlrules("recalc", roster(count), *_OUT, target),
            f"`recalc`, {count:,} forces, .xlsx to .xlsx",
        )
        copy = job("pandas_copy", roster(count), target, whole_process=True)
        yield work, ours, "pandas and openpyxl, only copying", copy
        yield work, ours, "LibreOffice, only opening and saving", libreoffice(roster(count), False)
        in_place = xlrules("recalc", target, "--in-place", before=lambda: shutil.copy(roster(count), target))  # noqa: B023
        yield f"`recalc --in-place`, {count:,} forces", in_place, "pandas and openpyxl, only copying", copy
        frames = (
            job("frame_recalc", roster(count)),
            "`pandas.read_excel` alone",
            job("pandas_read", roster(count)),
        )
        yield f"`recalculate(read_roster(…))`, {count:,} forces", *frames
    yield (
        "`recalc`, 100,000 forces, .xlsx to .xlsx",
        xlrules("recalc", roster(100_000), *_OUT, target),
        "",
        None,
    )
    for count in (10_000, 100_000):
        yield (
            f"`recalc`, {count:,} forces, CSV to CSV",
            xlrules("recalc", roster(count, ".csv"), *_OUT, FOLDER / "out.csv"),
            "",
            None,
        )


def build() -> Iterator[Line]:
    for count in (30, 300, 3000):
        army, cells, plain = (FOLDER / name for name in (f"army-{count}.xlsx", "cells.pickle", "plain.xlsx"))
        ours, peer = xlrules("build", roster(count), *_OUT, army), None
        if count <= 300:
            job("list_cells", army, cells)
            peer = job("xlsxwriter_cells", cells, plain) + libreoffice(plain, True)
        yield f"`build`, {count:,} forces", ours, "XlsxWriter, then LibreOffice for the values", peer
        yield (
            f"LibreOffice opens, recalculates and saves it, {count:,} forces",
            libreoffice(army, True),
            "",
            None,
        )


def campaign() -> Iterator[Line]:
    for command in ("recalc", "build"):
        for count in (1000, 10_000):
            files = roster(50, ".csv"), roster(count, ".csv", "log")
            cost = xlrules(command, *files, *_OUT, FOLDER / "war.xlsx")
            yield f"`{command}`, 50 forces and a log of {count:,} rows", cost, "", None


def live() -> Iterator[Line]:
    yield from recalculations(FOLDER, SEED)


def odds() -> Iterator[Line]:
    for count in (20, 200, 2000):
        peer = job("icepool_damage", count) if count <= 200 else None
        yield f"Exact kills, {count:,} attackers", job("kills", count), "icepool's total damage", peer
    loop = job("plain_battles", 10_000, SEED)
    yield "10,000 battles of 272 creatures", job("battles", 1, SEED), "a plain Python loop", loop
    yield "10,000 battles of 2,720 creatures", job("battles", 10, SEED), "", None
    sides = "200 guards", "12 hill giants, 60 cultists"
    four_times = Cost(4 * loop.seconds, loop.megabytes)
    yield (
        "`battle`, 40,000 of the first",
        xlrules("battle", *sides, "--frontage", "all"),
        "that loop's time × 4",
        four_times,
    )
    for method in ("5e", "3d6", "crt"):
        work = f"`xlrules.battle`, 45 guards against 30 orcs, exact by {method}"
        yield work, job("battle_api", "45 guards", "30 orcs", method), "", None
    yield "`battle --balance`", xlrules("battle", *sides, "--balance"), "", None
    ours, loop = job("war_battles", SEED), job("plain_war_battles", SEED)
    yield "40,000 War Machine battles, 4 forces against 3", ours, "a plain Python loop", loop


def traits() -> Iterator[Line]:
    for a, b in (
        ("60 guard", "45 wolf"),
        ("60 guard", "35 hobgoblin"),
        ("60 guard", "52 zombie"),
        ("60 guard", "8 troll"),
        ("60 guard", "1 young red dragon"),
        ("200 guard", "40 wolf, 30 hobgoblin, 6 troll, 1 young red dragon"),
    ):
        ours, loop = job("trait_battles", a, b, SEED), job("die_by_die_battles", a, b, SEED)
        yield f"10,000 battles, {a} against {b}", ours, "a plain Python loop", loop
    yield "`battle`, 40,000 of the last", xlrules("battle", a, b), "", None
    ours, loop = job("planned_battles", SEED), job("planned_die_by_die_battles", SEED)
    yield "10,000 battles from the example plan, of 509 creatures", ours, "a plain Python loop", loop
    yield (
        "`battle --balance`, guards against 8 trolls",
        xlrules("battle", "guards", "8 trolls", "--balance"),
        "",
        None,
    )


def cells() -> Iterator[Line]:
    for count in (100, 1000, 10_000):
        peer = job("rate_in_cells", count, SEED, "many") if count <= 1000 else None
        yield (
            f"`MYMICS_BR`, {count:,} forces in one call",
            job("rate_in_cells", count, SEED, "one"),
            "a call for each",
            peer,
        )
    for name, *arguments in (
        ("BS_HIT_TABLE", "200 guards", "12 hill giants"),
        ("BS_KILL_CHANCE", "200 guards", "12 hill giants", "5"),
    ):
        yield f"`{name}`, 200 attackers", job("cell_function", name, *arguments), "", None


def commands() -> Iterator[Line]:
    pandas = '`python -c "import pandas"`', best([sys.executable, "-c", "import pandas"])
    yield "`--help`", xlrules("--help"), *pandas
    yield "`table`, two monsters", xlrules("table", "200 guards", "12 hill giants"), *pandas
    for count in (50, 500):
        yield (
            f"`cards`, {count} forces",
            xlrules("cards", roster(count), *_OUT, FOLDER / "cards.pdf"),
            "",
            None,
        )
    for count in (10, 100):
        yield f"`explain`, {count} forces", xlrules("explain", roster(count)), "", None
    yield "`new mymics`", xlrules("new", "mymics", *_OUT, FOLDER / "new.xlsx"), "", None
    yield "`demo`", xlrules("demo", FOLDER / "demo", "--overwrite"), "", None


GROUPS = {group.__name__: group for group in (recalc, build, campaign, live, odds, traits, cells, commands)}


def _time(cost: Cost) -> str:
    return f"{cost.seconds * 1000:.3g} ms" if cost.seconds < 0.1 else f"{cost.seconds:.3g} s"


def _growth(work: str, cost: Cost, earlier: dict[str, Cost]) -> str:
    """Its time over that of the same work at a tenth of the size, which is the last number in its name."""
    earlier[work] = cost
    tenth = re.sub(r"\d[\d,]*0(?=\D*$)", lambda size: f"{int(size[0].replace(',', '')) // 10:,}", work)
    return f"{cost.seconds / earlier[tenth].seconds:.1f}×" if tenth != work and tenth in earlier else ""


def main(groups: list[str]) -> None:
    print(f"Seed {SEED}\n\n| Work | Time | Peak MB | Growth | Against | Its time | Ratio |\n{'|---' * 7}|")
    earlier: dict[str, Cost] = {}
    for name in groups or GROUPS:
        for work, ours, against, peer in GROUPS[name]():
            ratio = peer.seconds / ours.seconds if peer else 0
            compared = [against, _time(peer), f"{ratio:,.{int(ratio < 20)}f}×"] if peer else [""] * 3
            cells = [work, _time(ours), f"{ours.megabytes:.0f}", _growth(work, ours, earlier), *compared]
            print(f"| {' | '.join(cells)} |", flush=True)


try:
    main(sys.argv[1:])
finally:
    shutil.rmtree(FOLDER)
