"""Class and level, as in (F12), (Cleric 3), (2nd-level elves) or (2 HD)."""

import re
from dataclasses import dataclass, field, replace

from xlrules.rosters.files.prose import ORDINALS
from xlrules.rosters.grid import Cell

# Mages and elves gain 4th-level spells at level 7. The same level is used for clerics.
HIGH_CASTER_LEVEL = 7

_CLASSES = {
    "fighter": "f ft ftr",
    "mage": "m mu w wiz wizard magicuser magi magus magician battlemage sorcerer sorceress sorceresse warlock witch"
    " witche wokan wokani necromancer illusionist enchanter conjurer evoker",
    "cleric": "c cl clr priest priestess priestesse chaplain healer shaman",
    "druid": "dr",
    "thief": "t th thieve",
    "elf": "e elve",
    "dwarf": "d dw dwarve",
    "halfling": "h",
    "paladin": "p pal",
    "ranger": "r",
    "mystic": "my monk",
    "bard": "b",
}
_NAMES = {spelling: name for name, others in _CLASSES.items() for spelling in (name, *others.split())}
_DWARF_CLERIC = r"dc|dwar(?:f|ven)[-\s]?clerics?"
_CLASS = rf"(?:{_DWARF_CLERIC}|magic[- ]users?|m-u|(?:{'|'.join(_NAMES)})s?)"
_CLASS_NOUN = re.compile(rf"\b(?=[\w-]{{4}}){_CLASS}$", re.I)
_CASTERS = ("mage", "cleric", "druid")
# A class's initial may have been meant for one of these.
_PLAIN_TROOPS = re.compile(
    r"\b(?:militia(?:men)?|men[- ]at[- ]arms|mercenaries|caval(?:ry|iers)|crossbowmen)$", re.I
)
_OTHER_CLASS = r"(?!AC|HD|HP|BR|MV|ML|XP|CR|AT|Lv?l?\d)(?-i:[A-Z][a-z]{0,2}|[A-Z]{2})(?=\d)"
_RACE = re.compile(
    r"(?<![\w-])(?:(?P<elf>(?:shadow-?)?el(?:f|ves|ven|vish))|dwar(?:fs?|ves|ven|vish))\b(?!-(?!cleric))",
    re.I,
)
_MONSTER = re.compile(
    r"\b(orc|(?:hob)?goblin|kobold|gnoll|bugbear|ogre|troll|giant|skeleton|zombie|ghoul|lizard|centaur|gnome|minotaur"
    r"|gargoyle|troglodyte|treant|golem|undead|lupin|rakasta)(?:s|ish| ?m[ae]n|folk)?\b(?![- ](?:slay|hunt|kill|bane))",
    re.I,
)
_SOME_PEOPLE = re.compile(
    rf"\b(?:are|all|mostly|an?|few|some|several|many) (?:{_MONSTER.pattern}|(?=[\w-]{{4}}){_CLASS}\b)"
)
_NOT_SO = re.compile(r"\b(?:non|not|no|ex|former(?:ly)?)[-\s]+(?:longer\s)?\S+", re.I)
_LEVEL = r"\d{1,2}(?:\s?[-–]\s?\d{1,2})?"
# As in "4+1 HD". A figure with a word after it, as in "2 HD +1 swords", belongs to that word.
_EXTRA_HP = r"(?:\s?[-+]\s?\d(?!\s(?!HD)[a-z]))?"
RANK = (
    rf"(?:(?P<kind>{_CLASS}|{_OTHER_CLASS})\s?(?P<level>{_LEVEL})s?"
    rf"|(?:(?P<nth>\d{{1,2}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)}|0)[-\s](?:level|lvl)"
    r"|(?:level|lvl?\.?|(?-i:L)(?=\d))\s?(?P<numbered>\d{1,2}))"
    rf"(?:\s(?=\w{{4}}|elf)(?P<nth_kind>{_CLASS}))?"
    rf"|(?P<dice>1/[248]|\d{{1,2}}){_EXTRA_HP}\*{{0,3}}\s?HD{_EXTRA_HP}"
    rf"|HD:?\s?(?P<plain>1/[248]|\d{{1,2}}){_EXTRA_HP}"
    r"|(?P<normal>NM|normal\sm[ae]n))\b"
)


@dataclass(frozen=True)
class Rank:
    """A level that is not one number stays as text, for the table checker to report."""

    kind: str = ""
    level: int | str | None = None
    race: str = ""
    # Its class as it was typed, in lower case.
    letters: str = field(default="", compare=False)

    def called(self, name: str) -> "Rank":
        """This rank, with the race or class that a name such as "elven archers" or "clerics" gives."""
        name = _NOT_SO.sub("", name)
        found = _RACE.search(name)
        race = self.race or (("elf" if found["elf"] else "dwarf") if found else "")
        noun = _CLASS_NOUN.search(name.partition(" of ")[0])
        if self.letters == "w" and "warrior" in name.lower():
            return replace(self, kind="fighter", race=race)
        # D stands for a dwarf, except in "druids (D5)".
        if noun and noun[0].lower().startswith(self.letters) and not self.race:
            return replace(self, kind=_kind(noun[0]), race=race)
        return replace(self, kind=self.kind or race, race=race)

    def belies(self, name: str) -> bool:
        """Whether only one of the name and the class casts spells, as in "clerics (F3)" and "militia (M1)"."""
        if (plain := _PLAIN_TROOPS.search(name)) and self.letters == plain[0][0].lower():
            return True
        return Rank().called(name).kind in _CASTERS and self.kind not in (*_CASTERS, "elf")

    @property
    def is_strange(self) -> bool:
        return self.kind not in ("", *_CLASSES)

    def columns(self) -> dict[str, Cell]:
        casts = self.kind in (*_CASTERS, "elf")
        flags = {
            "low_caster": casts,
            "high_caster": casts and isinstance(self.level, int) and self.level >= HIGH_CASTER_LEVEL,
            "healer": self.kind in ("cleric", "druid"),
            "special": self.kind in ("elf", "dwarf") or bool(self.race),
        }
        return {"level": self.level, **{name: "yes" for name, holds in flags.items() if holds}}


def rank_of(found: re.Match[str]) -> Rank:
    """Reads the rank from a match of any pattern that holds RANK."""
    typed = found["kind"] or found["nth_kind"] or ""
    nth = found["nth"] and str(ORDINALS.get(found["nth"].lower()) or re.sub(r"\D", "", found["nth"]))
    level = found["level"] or nth or found["numbered"] or found["dice"] or found["plain"]
    level = level or (found["normal"] and "0")
    race = "dwarf" if re.fullmatch(_DWARF_CLERIC, typed, re.I) else ""
    return Rank(_kind(typed), int(level) if level and level.isdigit() else level, race, typed.lower())


def people_in(name: str) -> str:
    """The race or kind of monster that a name such as "elven archers" or "orcs" gives, or ""."""
    monster = _MONSTER.search(name)
    return Rank().called(name).race or (monster[1].lower() if monster else "")


def speaks_of_people(text: str) -> bool:
    """Whether words in lower case, such as "a priest goes too", may add people or say what the troops are."""
    return bool(_SOME_PEOPLE.search(text))


def _kind(typed: str) -> str:
    if re.fullmatch(_DWARF_CLERIC, typed, re.I):
        return "cleric"
    typed = re.sub(r"[-\s]", "", typed).lower()
    return _NAMES.get(typed) or _NAMES.get(typed.removesuffix("s")) or typed
