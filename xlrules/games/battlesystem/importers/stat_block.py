"""The one record that every format of monster is mapped onto. A format reads no prose itself."""

from dataclasses import dataclass, field
from typing import NamedTuple

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SPELLCASTING = "Spellcasting"


class Entry(NamedTuple):
    """A trait or an action, worded as a stat block prints it.

    The name keeps its bracket, as in "Fire Breath (Recharge 5-6)" or "Wing Attack (Costs 2 Actions)".
    """

    name: str
    text: str


@dataclass(frozen=True)
class StatBlock:
    """A monster's figures, mostly as the text that a stat block prints. Text that is missing is ""."""

    # Where it is in its file, such as "line 12" or "entry 3".
    origin: str
    name: str
    # Any text that holds the size's word, such as "Large" or "Medium humanoid, neutral".
    size: str = ""
    ac: str = ""
    hp: str = ""
    # Such as "4d8 + 4". If it is missing, dice in `hp` are used.
    hit_dice: str = ""
    cr: str = ""
    # Such as "30 ft., fly 60 ft.".
    speed: str = ""
    # The ability scores, and the whole bonus of each save that is printed. The keys are from ABILITIES.
    scores: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    # Such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks".
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    traits: list[Entry] = field(default_factory=list)
    actions: list[Entry] = field(default_factory=list)
    bonus_actions: list[Entry] = field(default_factory=list)
    reactions: list[Entry] = field(default_factory=list)
    # An entry with no name is the introduction, which says how many it can take. Without one it takes three.
    legendary_actions: list[Entry] = field(default_factory=list)
    # A line for each list of spells, such as "1st level (4 slots): magic missile" or "2/day each: fireball".
    # Spellcasting may as well stay among the traits or actions, if the format keeps it there.
    spellcasting: list[Entry] = field(default_factory=list)
    # The names of its spells, if the format lists them apart from the prose that says how they are cast.
    spell_names: list[str] = field(default_factory=list)
    # For the name of an attack, "magical", "silvered" or "adamantine", if the format has a field for that.
    weapon_kinds: dict[str, str] = field(default_factory=dict)
    # 2014 or 2024, if the format says which.
    edition: int | None = None
    # What the format could not map. Each is a sentence that starts in lower case, and follows the monster's name.
    notices: list[str] = field(default_factory=list)
    # Why its row must be refused, in whole sentences.
    problem: str = ""
    # The monster in the bestiary that the file says it is a copy of, which supplies what it lacks.
    base: str = ""
    # The names of the fields above that replace the base's, even if they are empty. Other traits are added to its.
    replaces: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Found:
    """What a format found in a file. With no blocks, the file is of another format."""

    blocks: list[StatBlock] = field(default_factory=list)
    # Whole sentences about the file, such as which entries were skipped.
    notices: list[str] = field(default_factory=list)
