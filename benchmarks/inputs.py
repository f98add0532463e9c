"""Rosters drawn from a seed, saved as a DM's would be: `python -m benchmarks.inputs COUNT SEED FILE`

A FILE whose name starts with "log" gets a log of COUNT rows instead.
"""

import csv
import random
import sys
from pathlib import Path

import xlsxwriter

Rows = list[list[str | float]]
_SHARES = """veterans replacements enchanted_weapons enchanted_armour special_troops nine_hd inherent_magic
low_casters high_casters healers flying cavalry heavy_cavalry large_mounts short_missiles medium_missiles
long_missiles set_weapons heavy_infantry move_12 mobile_missiles move_24""".split()  # noqa: SIM905
_WHOLE = {
    "troops": (100, 5000),
    "officers": (0, 150),
    "leader_level": (1, 30),
    "tactics": (3, 18),
    "leadership": (3, 18),
    "officer_level": (1, 9),
    "troop_level": (1, 4),
    "months_trained": (0, 12),
    "months_with_leader": (0, 12),
    "months_on_duty": (0, 12),
    "months_prior": (0, 48),
    "ac": (0, 9),
    "artillery": (0, 40),
}
_WORDS = {
    "weapon_quality": ["poor", "average", "superior"],
    "second_weapon": ["yes", "no"],
    "different_class": ["yes", "no"],
    "side": ["North", "South"],
}


def forces(count: int, seed: int) -> Rows:
    """MyMiCS forces with 40 inputs each, under their headings."""
    chance = random.Random(seed)
    rows: Rows = [["name", *_WHOLE, *_WORDS, *_SHARES]]
    for number in range(count):
        whole = [chance.randint(*span) for span in _WHOLE.values()]
        words = [chance.choice(options) for options in _WORDS.values()]
        rows.append([f"Division {number}", *whole, *words, *(chance.randint(0, 33) / 100 for _ in _SHARES)])
    return rows


def war(count: int, seed: int) -> Rows:
    """A log of so many rows for the first 50 of `forces`, with ten rows to a month. No force runs out of troops."""
    chance = random.Random(seed)
    rows: Rows = [["year", "month", "force", "battle", "dead", "wounded", "recruits"]]
    for number in range(count):
        (year, month), dead = divmod(number // 10, 12), chance.randint(0, 9)
        what = [chance.choice(["victory", "defeat"]), dead, chance.randint(0, 9), dead + chance.randint(0, 2)]
        rows.append([1000 + year, month + 1, f"Division {chance.randrange(50)}", *what])
    return rows


def save(rows: Rows, path: Path) -> Path:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return path
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Forces")
        sheet.set_column(
            len(rows[0]) - len(_SHARES), len(rows[0]) - 1, 10, book.add_format({"num_format": "0%"})
        )
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return path


if __name__ == "__main__":
    target = Path(sys.argv[3])
    draw = war if target.name.startswith("log") else forces
    save(draw(int(sys.argv[1]), int(sys.argv[2])), target)
