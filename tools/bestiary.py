"""Makes the bestiary with the package's own importer. Only names and figures are kept.

    python -m tools.bestiary --srd51 5e-SRD-Monsters.json --srd52 monsters.md animals.md

The 5.1 file is from github.com/5e-bits/5e-database, and the 5.2 files are from github.com/open5e/open5e-api.
It prints each figure that does not follow from the monster's ability scores, for a person to look into.
"""

import argparse
import csv
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from xlrules.engine.dice import parse_dice
from xlrules.games.battlesystem.importers import figures
from xlrules.games.battlesystem.importers.attacks import read_attack
from xlrules.games.battlesystem.importers.figures import modifier
from xlrules.games.battlesystem.importers.from_json import blocks_from_json
from xlrules.games.battlesystem.importers.from_text import blocks_from_text
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import COLUMNS, monster_row
from xlrules.games.battlesystem.importers.wording import plain, rolls_in
from xlrules.games.battlesystem.rules.notation import Damage

BESTIARY = Path(__file__).parents[1] / "xlrules/games/battlesystem/data/bestiary.csv"
# Slips in the 5.1 file: for each monster, the bonus to hit that it prints and the one that its scores give.
# docs/importing.md lists them too.
RIGHT_BONUSES = {
    "Black Bear": (3, 4),
    "Brown Bear": (5, 6),
    "Gynosphinx": (9, 8),
    "Kraken": (7, 17),
    "Mule": (2, 4),
    "Purple Worm": (9, 14),
}
RIGHT_HIT_POINTS = {"Cult Fanatic": "33"}


def read_blocks(path: Path, edition: int) -> list[StatBlock]:
    # The 5.2 file has the remains of a link after some shapes, as in "Sphere [Area of Effect]|XPHB|Sphere".
    text = re.sub(r" \[Area of Effect\]\|XPHB\|\w+", "", path.read_text("utf-8"))
    found = blocks_from_json(json.loads(text)) if path.suffix == ".json" else blocks_from_text(text)
    return [corrected(replace(block, edition=edition)) for block in found.blocks]


def corrected(block: StatBlock) -> StatBlock:
    if block.edition != 2014:
        return block
    block = replace(block, hp=RIGHT_HIT_POINTS.get(block.name, block.hp))
    if block.name not in RIGHT_BONUSES:
        return block
    printed, right = (f"{bonus:+} to hit" for bonus in RIGHT_BONUSES[block.name])
    return replace(block, actions=[Entry(name, text.replace(printed, right)) for name, text in block.actions])


def oddities(block: StatBlock) -> Iterator[str]:
    """Figures that no ability score explains, and averages that do not match their dice."""
    proficiency = figures.proficiency(block.cr)
    modifiers = {modifier(score) for ability, score in block.scores.items() if ability != "con"}
    facts = f"with proficiency {proficiency} and scores {list(block.scores.values())}"
    yield from _odd_hit_points(block)
    for ability, save in block.saves.items():
        if save - modifier(block.scores[ability]) not in (0, proficiency):
            yield f"its {ability} save is {save:+}, {facts}"
    for entry in block.traits + block.actions + block.legendary_actions:
        for roll in rolls_in(plain(entry.text)):
            if roll.average is not None and roll.average != int(parse_dice(roll.dice).mean):
                yield f"{entry.name} prints {roll.average} for {roll.dice}"
        attack = read_attack(entry)
        if attack and isinstance(attack.bonus, int) and isinstance(attack.hit.damage, Damage):
            dice = attack.hit.damage.parts[0].dice
            if attack.bonus - proficiency not in modifiers:
                yield f"{entry.name} is {attack.bonus:+} to hit, {facts}"
            elif dice.terms and dice.modifier and dice.modifier != attack.bonus - proficiency:
                yield f"{entry.name} deals {dice} at {attack.bonus:+}, {facts}"


def _odd_hit_points(block: StatBlock) -> Iterator[str]:
    if found := re.search(r"(\d+)d(\d+)", block.hit_dice or block.hp):
        count, sides = map(int, found.groups())
        expected = max(1, count * (sides + 1) // 2 + count * modifier(block.scores["con"]))
        if int(block.hp.split()[0]) != expected:
            yield f"it has {block.hp} hit points, but {found[0]} and its Constitution give {expected}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--srd51", type=Path, nargs="+", required=True)
    parser.add_argument("--srd52", type=Path, nargs="+", required=True)
    parser.add_argument("-o", "--output", type=Path, default=BESTIARY)
    options = parser.parse_args()
    sources = {2014: options.srd51, 2024: options.srd52}
    blocks = [
        block for edition, paths in sources.items() for path in paths for block in read_blocks(path, edition)
    ]
    rows = []
    for block in sorted(blocks, key=lambda block: (block.edition, block.name)):
        cells, notices = monster_row(block)
        rows.append(cells | {"edition": block.edition})
        for remark in [*oddities(block), *notices]:
            print(f"{block.name} ({block.edition}): {remark}")
    with options.output.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*COLUMNS, "edition"], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
