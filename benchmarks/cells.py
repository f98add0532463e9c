"""Cell functions, called as xlwings calls them."""

from collections.abc import Iterator

from benchmarks.scratch import SEED
from benchmarks.timing import Line, job

_RATINGS = {
    "MYMICS_BR": "mymics",
    "WM_BR": "war-machine",
    "BS_RATE": "battlesystem",
    "D20_RATE": "d20",
    "MNS_RATE": "mail-and-steel",
}


def cells() -> Iterator[Line]:
    for name, system in _RATINGS.items():
        yield Line(
            f"`{name}` filled down, 1,000 calls", job("rate_in_cells", name, system, 1000, SEED, "many")
        )
        for count in (1000, 10_000):
            yield Line(
                f"`{name}`, one call for {count:,} rows",
                job("rate_in_cells", name, system, count, SEED, "one"),
            )
    for count in (20, 200, 2000):
        ours = job("cell_function", "BS_KILL_CHANCE", f"{count} guards", "12 hill giants", "5")
        peer = ("icepool's total damage", job("icepool_damage", count)) if count <= 200 else ()
        yield Line(f"`BS_KILL_CHANCE`, monsters not seen before, {count:,} attackers", ours, *peer)
        again = job("kill_chance_filled_down", count)
        yield Line(f"`BS_KILL_CHANCE`, stat blocks already read, {count:,} attackers", again, *peer)
    for name in ("BS_HIT_TABLE", "BS_BATTLE"):
        yield Line(
            f"`{name}`, 200 guards against giants", job("cell_function", name, "200 guards", "12 hill giants")
        )
