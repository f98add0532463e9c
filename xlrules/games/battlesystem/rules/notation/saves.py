"""Saving throws, as in "Con 11 half"."""

import re
from dataclasses import dataclass

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"
OUTCOME = (
    r"(?:for )?(?:(?P<negates>negates|none)|half(?: as much)?(?: damage)?|halves)"
    r"(?: on (?:a )?(?:success(?:ful (?:one|save))?|save))?"
)
_THROW = r"(?: save| saving throw)?:?"
_SAVE = re.compile(
    rf"(?:(?P<first>{ABILITY}){_THROW} (?:dc ?)?(?P<dc_last>\d\d?)|dc ?(?P<dc>\d\d?) (?P<last>{ABILITY}))"
    rf"{_THROW}(?:,? {OUTCOME})?"
)


@dataclass(frozen=True)
class Save:
    """A success halves the damage, unless it `negates` it. `ability` is one of ABILITIES."""

    ability: str
    dc: int
    negates: bool = False

    def __str__(self) -> str:
        return f"{self.ability.title()} {self.dc} {'negates' if self.negates else 'half'}"


def save_in(text: str) -> Save | None:
    """The save that the whole text describes, or None if it is anything else."""
    found = _SAVE.fullmatch(" ".join(text.lower().split()))
    if not found:
        return None
    ability, dc = found["first"] or found["last"], found["dc"] or found["dc_last"]
    return Save(ability[:3], int(dc), bool(found["negates"]))
