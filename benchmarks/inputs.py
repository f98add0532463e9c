"""Inputs drawn from a seed, saved as a DM's would be: `python -m benchmarks.inputs COUNT SEED FILE`

The start of FILE's name says what it holds: a system's key, "log", or one of `prose.WRITERS`. Any other is MyMiCS.
"""

import csv
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import xlsxwriter

from benchmarks import prose

Rows = list[list[str | float]]
_SHARES = """veterans replacements enchanted_weapons enchanted_armour special_troops nine_hd inherent_magic
low_casters high_casters healers flying cavalry heavy_cavalry large_mounts short_missiles medium_missiles
long_missiles set_weapons heavy_infantry move_12 mobile_missiles move_24 mounted missiles magical""".split()  # noqa: SIM905
_SHARE = [percent / 100 for percent in range(34)]
_YES_NO, _SIDES = ("yes", "no"), ("North", "South")
_DAMAGE = [f"{dice}d{sides}+{plus}" for dice in (1, 2) for sides in (4, 6, 8, 10, 12) for plus in range(1, 6)]
# What each system's fields are drawn from.
_FIELDS: dict[str, dict[str, Sequence[str | float]]] = {
    "mymics": {
        "troops": range(100, 5001),
        "officers": range(151),
        "leader_level": range(1, 31),
        **dict.fromkeys(("tactics", "leadership"), range(3, 19)),
        "officer_level": range(1, 10),
        "troop_level": range(1, 5),
        **dict.fromkeys(("months_trained", "months_with_leader", "months_on_duty"), range(13)),
        "months_prior": range(49),
        "ac": range(10),
        "artillery": range(41),
        "weapon_quality": ("poor", "average", "superior"),
        **dict.fromkeys(("second_weapon", "different_class"), _YES_NO),
        "side": _SIDES,
        **dict.fromkeys(_SHARES[:22], _SHARE),
    },
    "war-machine": {
        "troops": range(100, 5001),
        "leader_level": range(1, 31),
        "officer_level": range(1, 10),
        "troop_level": range(1, 5),
        "victories": range(8),
        **dict.fromkeys(("weeks_trained", "weeks_with_leader"), range(21)),
        "months_on_duty": range(13),
        "weapon_quality": ("average", "good", "excellent"),
        "second_weapon": _YES_NO,
        "ac": range(10),
        "move": (60, 90, 120),
        "side": _SIDES,
        **dict.fromkeys(_SHARES[22:], _SHARE),
    },
    "battlesystem": {
        "count": range(10, 401),
        "ac": range(10, 20),
        "hp": range(5, 61),
        "hit_dice": range(1, 9),
        "attacks": range(1, 4),
        "attack_bonus": range(2, 9),
        "damage": [f"{dice} {kind}" for dice in _DAMAGE for kind in ("slashing", "piercing")],
        "resistances": ("", "", "fire", "cold, poison"),
        "traits": ("", "", "Pack Tactics", "Magic Resistance"),
        "side": _SIDES,
    },
    "d20": {
        "troops": range(50, 1001, 10),
        "hp": range(4, 41),
        "hit_die": (6, 8, 10, 12),
        "ac": range(10, 21),
        "attack_bonus": range(9),
        "damage": _DAMAGE,
        "initiative": range(4),
        "speed": (20, 30, 40),
        "side": _SIDES,
    },
    "mail-and-steel": {
        "troops": range(20, 2001),
        "order": ("close", "relaxed"),
        "drill": range(1, 6),
        **dict.fromkeys(("dexterity", "melee", "troop_valour", "charisma", "presence"), range(1, 5)),
        **dict.fromkeys(("leader_valour", "essence", "wits"), range(1, 5)),
        **dict.fromkeys(("damage", "soak", "willpower", "melee_pool", "parry_pool"), range(3, 9)),
        **dict.fromkeys(("dodge_pool", "leader_damage", "leader_soak"), range(3, 9)),
        "side": _SIDES,
    },
}
SYSTEMS = tuple(_FIELDS)


def forces(count: int, seed: int, system: str = "mymics") -> Rows:
    """Forces or units, under their headings. A MyMiCS force has 40 inputs."""
    chance, fields = random.Random(seed), _FIELDS[system]
    rows: Rows = [[f"Division {number}", *map(chance.choice, fields.values())] for number in range(count)]
    return [["name", *fields], *rows]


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
        sheet, percent = book.add_worksheet("Forces"), book.add_format({"num_format": "0%"})
        for column, heading in enumerate(rows[0]):
            if heading in _SHARES:
                sheet.set_column(column, column, 10, percent)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return path


def _main(count: int, seed: int, target: Path) -> None:
    kind = target.stem.rsplit("-", 1)[0]
    if kind in prose.WRITERS:
        target.write_text(prose.WRITERS[kind](count, random.Random(seed)), "utf-8")
    elif kind.startswith("log"):
        save(war(count, seed), target)
    else:
        save(forces(count, seed, kind if kind in SYSTEMS else "mymics"), target)


if __name__ == "__main__":
    _main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
