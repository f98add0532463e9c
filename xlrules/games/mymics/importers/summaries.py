"""A force summed up by averages and shares, as the MyMiCS article's "Example Units" are."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from xlrules.engine import Values
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.ranks import RANK, rank_of
from xlrules.games.mymics.importers.training import MONTH_FIELDS
from xlrules.games.mymics.rules import forces, rating
from xlrules.games.war_machine.rules.fields import AC
from xlrules.rosters.grid import Cell
from xlrules.rosters.parse.entries import check_entries, with_checked

Cells = dict[str, Cell]

_SHARE = r"(?P<share>all|no|\d{1,3} ?%|1 in [1-9]\d?)"
_PRINTED = re.compile(
    r"(?P<system>m[iy]mics|wmach|war machine) bfr: (?P<bfr>\d+), br bonus \+? ?(?P<bonus>\d+)%; br: (?P<br>\d+)"
    r"(?:\. as a % of the average unit: \d+%)?"
)
_LEADER = re.compile(
    rf"leader: {RANK}, (?:tactics (?P<tactics>\d+)|no tactics), (?:leadership (?P<leadership>\d+)|no leadership)",
    re.I,
)
_AVERAGE = re.compile(r"(officer|troop)s: (?:avg|average) (\d{1,2})(?:st|nd|rd|th) level")
_VETERANS = re.compile(rf"{_SHARE} veteran(?:s| troops)")
_TRAINING = re.compile(
    r"training: (?:none|(\d+) months?/ ?(\d+) months?/ ?(\d+) months?: (\d+) months? training (?:in the )?last 4 years)"
)
_ENCHANTED = re.compile(rf"{_SHARE} (?:have )?enchanted (?P<what>weapons|armou?r)")
_QUALITY = re.compile(r"all (poor|average|good|superior|excellent|exceptional) weapons")
_TROOPS = re.compile(r"(\d{1,3}) ?% ([a-z ]+), ac (-?\d{1,2})")
_GRIFFONS = "large_mounts flying move_12 move_24"
# The shares that each kind of troops counts towards. A rider's longbow has only medium range.
_KINDS = {
    r"(?:mounted on )?griffons?(?: riders)?": _GRIFFONS,
    r"(?:mounted on )?griffons with (?:long ?)?bows": f"{_GRIFFONS} medium_missiles mobile_missiles",
    r"heavy cavalry": "heavy_cavalry move_12",
    r"(?:light |medium )?cavalry": "cavalry move_12",
    r"horse archers": "cavalry move_12 medium_missiles mobile_missiles",
    r"heavy infantry": "heavy_infantry",
    r"heavy cleric infantry": "heavy_infantry low_casters healers",
    r"(?:light |medium )?infantry": "",
    r"pikemen|spearmen": "set_weapons",
    r"light missile infantry": "short_missiles",
    r"bowmen|archers|slingers": "medium_missiles",
    r"crossbowmen|longbowmen": "long_missiles",
}
_UNARMOURED, _LEATHER = 9, 7


def _share(typed: str) -> str:
    if typed.startswith("1 in"):
        return f"{100 / int(typed[5:]):g}%"
    return {"all": "100%", "no": "0%"}.get(typed, typed)


def _shares_for(kind: str) -> list[str] | None:
    return next((names.split() for words, names in _KINDS.items() if re.fullmatch(words, kind)), None)


class _Summary:
    def __init__(self, block: Passage) -> None:
        self.block = block
        self.cells: Cells = {}
        # Each share of the troops in points, with "described" for all that have a line and "light" for light foot.
        self.points: Counter[str] = Counter()
        self.ac_points = 0
        self.printed_equipment: int | None = None

    def read(self, line: Passage) -> None:
        """A figure in brackets at the end of a line is the points that its author gave it."""
        points = re.search(r"\.? \((\d+)\)$", line.words)
        text = line.words[: points.start() if points else None].lower()
        if found := _PRINTED.fullmatch(text):
            prefix = "printed_" if found["system"].endswith("mics") else "printed_war_machine_"
            self.cells |= {f"{prefix}bfr": int(found["bfr"]), f"{prefix}br": int(found["br"])}
            self.cells[f"{prefix}bonus"] = f"{found['bonus']}%"
        elif found := _LEADER.fullmatch(text):
            self.cells["leader_level"] = rank_of(found).level
            self.cells |= {skill: int(found[skill] or 0) for skill in ("tactics", "leadership")}
        elif found := _AVERAGE.fullmatch(text):
            self.cells[f"{found[1]}_level"] = int(found[2])
        elif found := _VETERANS.fullmatch(text):
            self.cells["veterans"] = _share(found["share"])
        elif found := _TRAINING.fullmatch(text):
            self.cells |= {
                name: int(months or 0) for name, months in zip(MONTH_FIELDS, found.groups(), strict=True)
            }
        elif (found := _TROOPS.fullmatch(text)) and int(found[3]) > AC.highest:
            self.cells["ac"] = line.doubted(f"Give a descending AC, by which {_UNARMOURED} is unarmoured")
        elif found and (shares := _shares_for(found[2])) is not None:
            self._add_troops(int(found[1]), found[2], int(found[3]), shares)
        elif all(map(self._read_equipment, text.split(", "))):
            self.printed_equipment = int(points[1]) if points else None
        else:
            self.cells["ac"] = line.doubted('Write it as in "25% heavy infantry, AC 4" or "All good weapons"')

    def _add_troops(self, share: int, kind: str, ac: int, shares: list[str]) -> None:
        if "move_12" not in shares and (kind.startswith("light") or ac >= _LEATHER):
            self.points["light"] += share
        self.points.update(dict.fromkeys(["described", *shares], share))
        self.ac_points += share * ac

    def _read_equipment(self, phrase: str) -> bool:
        if found := _ENCHANTED.fullmatch(phrase):
            column = "enchanted_weapons" if found["what"] == "weapons" else "enchanted_armour"
            self.cells[column] = _share(found["share"])
        elif found := _QUALITY.fullmatch(phrase):
            self.cells["weapon_quality"] = found[1]
        elif re.fullmatch(r"(?:2|two) weapons each", phrase):
            self.cells["second_weapon"] = "yes"
        else:
            return False
        return True

    def finish(self) -> Cells:
        described, light = self.points.pop("described", 0), self.points.pop("light", 0)
        if described > 100:
            total = replace(self.block, text=f"{described}% of the troops")
            self.cells["ac"] = total.doubted("Make its shares add up to 100%")
        elif described < 100:
            self._note(
                f"{100 - described}% of the troops are not described, and are taken to be unarmoured foot."
            )
        self.cells.setdefault("ac", (self.ac_points + (100 - described) * _UNARMOURED) / 100)
        self.cells |= {name: f"{share}%" for name, share in self.points.items()}
        # The readings that the text leaves open, the plainest first. Its printed figures choose among them.
        readings = min(product(*self._open_questions(light)), key=self._distance_from_print)
        for remark, cells in readings:
            self._note(remark)
            self.cells |= cells
        return self.cells

    def _open_questions(self, light: int) -> Iterator[list[tuple[str, Cells]]]:
        suggested = "as its printed figures suggest."
        if "second_weapon" not in self.cells:
            yield [
                ("a second weapon is not given, so none is assumed.", {}),
                (f"a second weapon is not given, but is assumed, {suggested}", {"second_weapon": "yes"}),
            ]
        if light:
            fast: Cells = {"move_12": f"{self.points['move_12'] + light}%"}
            yield [
                ("no move is given, so light foot are taken to move 12.", fast),
                (f"no move is given, and light foot are taken to be slow, {suggested}", {}),
            ]
        if clerics := self.points["healers"]:
            yield [
                ("its clerics' level is not given, so they are taken to be low casters.", {}),
                (
                    f"its clerics are taken to be high casters too, {suggested}",
                    {"high_casters": f"{clerics}%"},
                ),
            ]

    def _distance_from_print(self, readings: tuple[tuple[str, Cells], ...]) -> float:
        cells = (
            self.cells
            | {name: cell for _, some in readings for name, cell in some.items()}
            | {"name": "Trial"}
        )
        entries = {field: [cells[field.name]] for field in forces.table.fields if field.name in cells}
        values = with_checked(Values(), check_entries(forces.table, entries))
        distance = 0.0
        if self.printed_equipment is not None:
            distance += abs(values[rating.equipment_factor].item() - self.printed_equipment)
        if printed := self.cells.get("printed_bonus"):
            bonus = values.of(rating.conventional_bonus + rating.exceptional_bonus).item()
            distance += abs(bonus * 100 - int(str(printed)[:-1]))
        return distance

    def _note(self, remark: str) -> None:
        self.block.note(remark, Weight.ASSUMED, of_force=True)


def read_summary(block: Passage) -> Cells:
    """A force's cells, from a block whose first line is its name."""
    summary = _Summary(block)
    for _, line in block.split(re.compile(r"\n"))[1]:
        if line.words:
            summary.read(line)
    return summary.finish()
