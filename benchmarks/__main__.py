"""Times every feature beside its peer, on inputs from a fresh seed, and prints a Markdown table for each group.

python -m benchmarks [GROUP...]     It needs Linux and LibreOffice. The groups are those in GROUPS.
"""

import re
import shutil
import sys

from benchmarks.battles import commands, odds
from benchmarks.cells import cells
from benchmarks.live import live
from benchmarks.rosters import build, campaign, importing, paper, recalc
from benchmarks.scratch import FOLDER, SEED
from benchmarks.timing import Cost

GROUPS = {
    group.__name__: group
    for group in (recalc, importing, build, campaign, paper, odds, commands, cells, live)
}


def _time(cost: Cost) -> str:
    return f"{cost.seconds * 1000:.3g} ms" if cost.seconds < 0.1 else f"{cost.seconds:.3g} s"


def _growth(work: str, cost: Cost, earlier: dict[str, Cost]) -> str:
    """Its time over that of the same work at a tenth of the size, which is the last number in its name."""
    earlier[work] = cost
    tenth = re.sub(r"\d[\d,]*0(?=\D*$)", lambda size: f"{int(size[0].replace(',', '')) // 10:,}", work)
    return f"{cost.seconds / earlier[tenth].seconds:.1f}×" if tenth != work and tenth in earlier else ""


def _ratio(ours: Cost, peer: Cost) -> str:
    ratio = peer.seconds / ours.seconds
    return f"{ratio:,.{int(ratio < 20)}f}× as fast" if ratio >= 1 else f"{1 / ratio:.1f}× as long"


def main(groups: list[str]) -> None:
    print(f"Seed {SEED}")
    earlier: dict[str, Cost] = {}
    for name in groups or GROUPS:
        print(f"\n{name}\n\n| Work | Time | Peak MB | Growth | Against | Its time | Ratio |\n{'|---' * 7}|")
        for work, ours, against, peer in GROUPS[name]():
            compared = [against, _time(peer), _ratio(ours, peer)] if peer else [""] * 3
            row = [work, _time(ours), f"{ours.megabytes:.0f}", _growth(work, ours, earlier), *compared]
            print(f"| {' | '.join(row)} |", flush=True)


try:
    main(sys.argv[1:])
finally:
    shutil.rmtree(FOLDER)
