"""What a caster knows, as in "DC 14, +6, caster level 9, slots 4/3/3/3/1: fire bolt, fireball"."""

import re
from dataclasses import dataclass

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.notation.lists import parted

_EXAMPLE = "Write it as in DC 14, +6, caster level 9, slots 4/3/3/3/1: fire bolt, fireball (2/day)."
_FIGURE = re.compile(
    r"(?:spell )?(?:save )?dc ?(?P<dc>\d\d?)|(?P<bonus>[+-]\d\d?)(?: to hit(?: with spell attacks)?)?"
    r"|(?:caster )?level (?P<level>\d\d?)|(?P<nth>\d\d?)(?:st|nd|rd|th)[- ]level(?: spellcaster)?"
    r"|slots (?P<slots>\d(?:/\d){0,8})"
)
_REMARK = re.compile(
    r"(?P<uses>[1-9]\d?)(?:/day(?: each)?| uses?)|(?P<at_will>at will)"
    r"|level (?P<level>[1-9])(?: version)?|(?P<nth>[1-9])(?:st|nd|rd|th)[- ]level"
    r"|\+(?P<more>\d\d?) damage"
)


@dataclass(frozen=True)
class KnownSpell:
    """With neither `uses` nor `at_will`, it takes a slot unless it is a cantrip."""

    name: str
    uses: int | None = None
    at_will: bool = False
    # The level that it is always cast at, if that is not its own.
    level: int | None = None
    # What its caster adds to each of its damage rolls.
    more_damage: int = 0

    def __str__(self) -> str:
        remarks = [f"level {self.level}"] if self.level else []
        remarks += ["at will"] if self.at_will else [f"{self.uses}/day"] if self.uses else []
        remarks += [f"+{self.more_damage} damage"] if self.more_damage else []
        return f"{self.name} ({', '.join(remarks)})" if remarks else self.name


@dataclass(frozen=True)
class Spellcasting:
    """`slots` start at the first level. Spells' names are in lower case."""

    known: tuple[KnownSpell, ...]
    dc: int | None = None
    bonus: int | None = None
    level: int | None = None
    slots: tuple[int, ...] = ()

    def __str__(self) -> str:
        figures = [
            f"DC {self.dc}" if self.dc else "",
            "" if self.bonus is None else f"{self.bonus:+d}",
            f"caster level {self.level}" if self.level else "",
            f"slots {'/'.join(map(str, self.slots))}" if self.slots else "",
        ]
        head, spells = ", ".join(filter(None, figures)), ", ".join(map(str, self.known))
        return f"{head}: {spells}" if head else spells


def parse_spellcasting(text: str) -> tuple[Spellcasting, ...]:
    """A creature with innate spells as well as slots has two entries, parted by a semicolon."""
    return tuple(map(_spellcasting, parted(text.lower())))


def _spellcasting(entry: str) -> Spellcasting:
    head, _, spells = entry.rpartition(":")
    figures: dict[str, str] = {}
    for piece in parted(head, ","):
        if not (found := _FIGURE.fullmatch(piece)):
            raise XlrulesError(f"{quoted(piece)} is not understood in a list of spells. {_EXAMPLE}")
        figures |= {name: figure for name, figure in found.groupdict().items() if figure}
    dc, bonus, level = figures.get("dc"), figures.get("bonus"), figures.get("level") or figures.get("nth")
    return Spellcasting(
        tuple(map(_known_spell, parted(spells, ","))),
        int(dc) if dc else None,
        int(bonus) if bonus else None,
        int(level) if level else None,
        tuple(map(int, parted(figures.get("slots", ""), "/"))),
    )


def _known_spell(text: str) -> KnownSpell:
    name, _, bracket = text.removesuffix(")").partition(" (")
    if re.search(r"\d", name):
        raise XlrulesError(f"{quoted(text)} is not a spell's name. {_EXAMPLE}")
    remarks = [_REMARK.fullmatch(piece) for piece in parted(bracket, ",")]
    if not all(remarks):  # A remark such as "(self only)" stays in the name, so the spell is not counted.
        return KnownSpell(text)
    said = {key: value for one in remarks if one for key, value in one.groupdict().items() if value}
    uses, level = said.get("uses"), said.get("level") or said.get("nth")
    more = int(said.get("more", 0))
    return KnownSpell(
        name, int(uses) if uses else None, "at_will" in said, int(level) if level else None, more
    )
