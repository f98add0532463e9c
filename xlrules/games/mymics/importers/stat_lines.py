"""Whose an AC or a move in a write-up is, since mounts, ships and engines have their own."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from xlrules.errors import quoted
from xlrules.games.mymics.importers.notices import Weight
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.rules import kit
from xlrules.rosters.grid import Cell

# Armour with a shield, dexterity and enchantment may be this much better than the armour alone.
_MOST_BETTER = 5
# Other editions put some armour one point worse.
_MOST_WORSE = 1
_ARMOUR_AC = {str(row["name"]): int(float(row["ac"])) for row in kit.armour.table.rows}
_SAY_WHOSE = "Give the troops' own AC once, straight after their class and level, and leave out any other"
# The article's skyship crews have "magical effect provided by ship produces AC 5".
AC = re.compile(r"(?:magical effect provided by \w+ produces )?\b(?:ac|armou?r class):? ?(-?\d{1,2})\b")
# A move in feet a turn is ten times the one that MyMiCS uses. Other figures may be in feet a round.
MOVE = re.compile(r"\b(?:mv|move(?:ment)?):? ?(?:(\d{2}|[69])0['’]|(1?\d|2[0-4])$)")
# A mount's hit dice and hit points do not count.
UNUSED_FIGURES = re.compile(r"\b\d+(?:\+\d)? ?h[dp]\b|\bh[dp]:? ?\d+(?:\+\d)?\b")


class Owner(Enum):
    TROOPS = auto()
    ARMOUR = auto()  # "Chain mail (AC 5)" may leave out their shields.
    CARRIER = auto()  # A mount, ship or engine, as in "war horses (AC 7)".
    UNCLEAR = auto()  # "Mounted on war horses, AC 7".


@dataclass(frozen=True)
class StatedAc:
    ac: int
    owner: Owner
    phrase: Passage


def settled_ac(stated: list[StatedAc], cells: dict[str, Cell]) -> dict[str, Cell]:
    """The troops' AC cell, if the text gives one. `cells` has their armour and shield."""
    armour = _ARMOUR_AC.get(str(cells.get("armour")))
    shield = int(bool(cells.get("shield")))
    own = [one for one in stated if one.owner in (Owner.TROOPS, Owner.ARMOUR)]
    # What is said of the troops includes what is said of their armour.
    own = [one for one in own if one.owner is Owner.TROOPS] or own
    for one in stated:
        if one.owner is Owner.CARRIER and (own or armour is not None):
            remark = f"the AC in {quoted(one.phrase.words)} is not the troops' own, and is left out."
            one.phrase.note(remark, Weight.ASIDE)
        elif not own and (armour is None or one.ac != armour - shield):
            return {"ac": one.phrase.doubted(_SAY_WHOSE)}
    if not own:
        return {}
    last = own[-1]
    if any(one.ac != last.ac for one in own):
        return {"ac": last.phrase.doubted(_SAY_WHOSE)}
    if armour is None or cells["armour"] == "none":
        return {"ac": last.ac}
    if not armour - _MOST_BETTER <= last.ac <= armour + _MOST_WORSE:
        return {"ac": last.phrase.doubted("Make their AC agree with their armour, by which 9 is unarmoured")}
    if last.owner is Owner.ARMOUR and shield:
        if last.ac >= armour:
            return {"ac": last.ac - shield}
        if last.ac != armour - shield or cells.get("enchanted_armour"):
            return {"ac": last.phrase.doubted("Give their AC with their shields, after all their kit")}
    return {"ac": last.ac}


def move_by_ac(cells: dict[str, Cell], passage: Passage) -> dict[str, Cell]:
    """Foot with an AC but no armour named move as the listed armour of that AC would let them."""
    ac = cells.get("ac")
    if not isinstance(ac, int) or any(cells.get(column) for column in ("armour", "mount", "move")):
        return {}
    unshielded = ac + bool(cells.get("shield"))
    worn = min(kit.armour.table.rows, key=lambda row: abs(float(row["ac"]) - unshielded))
    passage.note(f"no armour is named for AC {ac}, so a move of {worn['move']} is assumed.")
    return {"move": worn["move"]}
