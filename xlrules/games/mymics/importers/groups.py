"""One counted body of people in a banner, and the words that tell its kinds apart."""

import re
from dataclasses import dataclass, field

from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.ranks import Rank

OFFICER = (
    r"(?:serge?a?nt|sgt|corporal|lieutenant|captain|major|colonel|commander|commodore|leader|officer|chief(?:tain)?"
    r"|centurion|optio|tribune|decurion|ensign|nco|cpl|lt|lieut|capt|cpt|maj|col)s?\b"
    r"(?!['’]|\.? (?:infantry|cavalry|foot|horse|guard|rider|archer))"
)
RIDERS = re.compile(r"\bmounted|cavalry|rider|knight|lancer", re.I)
ON_FOOT = re.compile(r"infantry|\bfoot", re.I)
# What follows this is said of the whole banner, and not only of the last people named.
SHARED = re.compile(
    r"[.;,]\s(?:and\s)?(?=all\b|mounted\b|riding\b|man\s(?:\d|an?\b)|aboard\b|crew\b|the\s(?:men|troops)\b)",
    re.I,
)
_SHARED_AFTER_A_STOP = re.compile(rf"(?!,){SHARED.pattern}", re.I)
_SHIPS_ALONE = re.compile(rf"{SHARED.pattern}(?=man |aboard|crew)", re.I)
END_OF_OFFICERS = re.compile(rf"[.;]|,\s(?:and\s)?(?=\d)|{SHARED.pattern}", re.I)
_ALL_RIDE = re.compile(r"\ball\s(?:\w+\s){0,3}(?:mounted|rid\w+|on)\b", re.I)


@dataclass(eq=False)
class Group:
    name: str
    count: int
    rank: Rank
    prose: Passage
    kit: Equipment = field(default_factory=Equipment)
    # Whether the banner is said to be "led by" them.
    leads: bool = False

    @property
    def ends_a_sentence(self) -> bool:
        return self.prose.text.rstrip().endswith((".", ";"))

    @property
    def has_title(self) -> bool:
        return bool(re.search(rf"\b{OFFICER}", self.name, re.I))


def shared_after(group: Group, troops: list[Group]) -> re.Pattern[str]:
    """Where the words after some troops stop being about them alone. What all the troops share comes last."""
    return may_be_shared_after(group, troops) if group is troops[-1] else _SHIPS_ALONE


def may_be_shared_after(group: Group, troops: list[Group]) -> re.Pattern[str]:
    """Mounts or ships in some troops' own sentence are theirs alone."""
    earlier = troops[: troops.index(group)]
    is_apart = not earlier or earlier[-1].ends_a_sentence
    return _SHARED_AFTER_A_STOP if is_apart and troops[1:] else SHARED


def riders_among(troops: list[Group], banner: Passage) -> list[Group]:
    """Those whom a banner's mounts are for. In a banner of horse and foot, that leaves out the infantry."""
    if all_ride(banner):
        return troops
    return [group for group in troops if not ON_FOOT.search(group.name)] or troops


def all_ride(banner: Passage) -> bool:
    return bool(_ALL_RIDE.search(banner.text))
