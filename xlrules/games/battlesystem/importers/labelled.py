"""Accounts for a stat block's labelled lines and fields: each is used, known not to matter, or quoted."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from xlrules.games.battlesystem.importers.stat_block import ABILITIES, StatBlock
from xlrules.games.battlesystem.importers.values import (
    ABILITY_NAMES,
    SIZE_OF_LETTER,
    Record,
    as_text,
    as_whole,
    printed_saves,
)
from xlrules.games.battlesystem.importers.wording import TYPE, Remarks

DEFENCES = ("resistances", "immunities", "vulnerabilities")
# The meanings of a label that fill no field. Their words are quoted only if they seem to bear on a fight.
NO_FIGURE, LORE = "no figure", "lore"
# The meanings of a label whose loss would change a fight.
FIGHTING_LINES = (*DEFENCES, "defences", "saves", "fly")
_ABILITY = "|".join([*ABILITY_NAMES.values(), *ABILITIES]).lower()
# What each label means. A label is matched in lower case, with nothing but its letters.
_MEANINGS = {
    "resistances": r"(?:damage|dmg)?res(?:ist(?:s|ant|ances?)?)?(?:to)?|dr",
    "immunities": r"(?:(?:damage|dmg)(?:(?:and)?condition)?)?imm(?:une|unity|unities)?(?:to)?|di",
    "vulnerabilities": r"(?:damage|dmg)?(?:vuln(?:erable|erability|erabilities)?|weak(?:ness(?:es)?)?)(?:to)?|dv",
    "defences": r"defen[cs]es?|wri",
    "saves": r"sav(?:es?|(?:ing)?throws?)(?:proficiencies)?",
    "save": rf"(?:{_ABILITY})sav(?:e|ingthrow)",
    "score": rf"(?:{_ABILITY})(?:score)?",
    "speed": r"speeds?|spd|move(?:ment)?|walk(?:ing)?(?:speed)?",
    "fly": r"fl(?:y|ies|ying|ight)(?:speed)?",
    "size": r"(?:creature)?size",
    "cr": r"cr|challenge(?:rating)?",
    NO_FIGURE: r"notes?|skill\w*|senses|languages?\w*|gear|init(?:iative)?\w*|prof(?:iciency)?(?:bonus)?|pb|xp"
    r"|experience\w*|cond(?:ition)?imm\w*|ci|(?:creature|monster|sub)?(?:type|race|category|group)"
    r"|align(?:ment)?|passive\w*|perception|(?:swim|climb|burrow)(?:speed)?|hover"
    r"|\w*(?:vision|sight|sense|telepathy)(?:range)?",
    LORE: r"(?:monster)?tags?|environment\w*|habitats?|treasure|source\w*|pages?(?:no)?|book|desc(?:ription)?"
    r"|lore|id|uuid|key|slug|index|ur[il]|link|path|im(?:age|g)\w*|token|illustration|document\w*|alias(?:es)?"
    r"|version|(?:last)?(?:updated?|created|modified)\w*|author|layout|statblock\w*|columns?\w*|forcecolumns"
    r"|cssclass(?:es)?|obsidian\w*|bestiary|dice|render|export|modifier|player|npc|sortname|ancestry",
}
_MEANING = [(re.compile(labels), meaning) for meaning, labels in _MEANINGS.items()]
_DEFENCE = r"resist(?:s|ant|ances?)?|immun(?:e|ity|ities)|vulnerab(?:le|ility|ilities)|weak(?:ness(?:es)?)?"
_OPENS_A_DEFENCE = re.compile(rf"(?ai)(?:^|[,;.] (?:and )?| and )({_DEFENCE})\b(?: to)?:? ")
_GIVES_A_DEFENCE = re.compile(rf"(?i)\b(?:{_DEFENCE}) to (?:{TYPE}|non-?magical)|\bregenerat(?:es|ion)\b")
BEARS_ON_A_FIGHT = re.compile(
    rf"(?i)\b(?:{_DEFENCE}|regen\w*|fl(?:y|ies|ying)|damage|dmg|sav(?:es?|ing)|(?:multi)?attacks?|{TYPE}"
    r"|hits?(?! (?:points?|dice))|rounds?|magic|hurts?|silvered|adamantine"
    r"|pack tactics|fortitude|reckless|relentless|martial advantage)\b"
)
# In a creature's type, such as "giant (fire giant)", a type of damage is only part of a name.
_KIND_BY_DAMAGE = re.compile(rf"(?i)\b{TYPE} (?:giant|genasi)\b")
_OPENING_WORDS = re.compile(rf"(?i)([a-z][a-z. ]{{1,30}}?)(?:: ?| (?=\d|(?:{_ABILITY}) [-+]))")
_SIZE = re.compile("|".join(SIZE_OF_LETTER.values()), re.I)
_ONE_SAVE = re.compile(rf"(?i)\b(?:{_ABILITY})\b[.: ]{{0,3}}\W? ?\d+")
_BONUS_FIRST = re.compile(rf"(?i)([-+]\d+) ({_ABILITY})\b")


@lru_cache(maxsize=1024)
def meaning_of(label: str) -> str:
    """A key of _MEANINGS, or "" for a label that is not known."""
    letters = re.sub("[^a-z]", "", label.lower())
    return next((meaning for labels, meaning in _MEANING if labels.fullmatch(letters)), "")


def opens_a_defence(words: str) -> bool:
    """Whether the words start as "immune to poison" or "resists acid" do."""
    return bool(_OPENS_A_DEFENCE.match(words))


def defences_in(lore: str) -> list[str]:
    """The sentences that give someone a defence against damage, or regeneration."""
    return list(filter(_GIVES_A_DEFENCE.search, re.split(r"\. |\n", lore)))


def label_of(line: str) -> tuple[str, str]:
    """The known label that opens a line, before a colon or a figure, and its words. The label may be ""."""
    found = _OPENING_WORDS.match(line)
    return (found[1], line[found.end() :]) if found and meaning_of(found[1]) else ("", line)


def with_fields_of_entries(block: StatBlock, entries: Iterable[Record], read: Collection[str]) -> StatBlock:
    """Quotes each field of a trait or action that is not among those that its format has `read`."""
    remarks = Remarks()
    for entry in entries:
        name = as_text(entry.get("name") or entry.get("Name")) or "stat block"
        for key, value in entry.items():
            if value and key not in read and meaning_of(str(key)) != LORE:
                remarks.partly_used(name, f"{key}: {flattened(value)}")
    return _with_notices(block, remarks)


def with_other_fields(block: StatBlock, record: Record, read: Collection[str]) -> StatBlock:
    """Accounts for each field of a record that is not among those that its format has `read`."""
    others = ((str(key), flattened(value)) for key, value in record.items() if value and key not in read)
    return with_labelled(block, others)


def with_labelled(block: StatBlock, lines: Iterable[tuple[str, str]]) -> StatBlock:
    """Adds each label's words to the field that it names, or else quotes them. A line may have no label."""
    remarks = Remarks()
    for label, words in lines:
        if re.search(r"\w", words) and (changes := _changes(block, label, words, remarks)):
            block = replace(block, **changes)
    return _with_notices(block, remarks)


def _with_notices(block: StatBlock, remarks: Remarks) -> StatBlock:
    return replace(block, notices=block.notices + remarks.notices) if remarks.notices else block


def _changes(block: StatBlock, label: str, words: str, remarks: Remarks) -> dict[str, Any]:
    meaning, number = meaning_of(label) if label else "defences", as_whole(words)
    if meaning in DEFENCES:
        return {meaning: _joined(getattr(block, meaning), words)}
    if meaning == "defences" and opens_a_defence(words):
        _, *pieces = _OPENS_A_DEFENCE.split(words)
        lines = {field: getattr(block, field) for field in DEFENCES}
        for degree, types in zip(pieces[::2], pieces[1::2], strict=True):
            lines[meaning_of(degree)] = _joined(lines[meaning_of(degree)], types)
        return lines
    if meaning == "saves":
        return {"saves": block.saves | _saves(words, remarks)}
    if meaning in ("save", "score") and number is not None:
        return {f"{meaning}s": getattr(block, f"{meaning}s") | {label.lower()[:3]: number}}
    if meaning == "speed":
        return {"speed": _joined(block.speed, words, ", ")}
    if meaning == "fly" and number is not None:
        return {"speed": _joined(block.speed, f"fly {words}", ", ")}
    if not block.size and (meaning == "size" or (label.lower() == "type" and _SIZE.match(words))):
        return {"size": words}
    if meaning == LORE:
        for sentence in defences_in(words):
            remarks.unused("description", sentence)
    elif meaning not in (NO_FIGURE, "cr", "size") or BEARS_ON_A_FIGHT.search(_KIND_BY_DAMAGE.sub("", words)):
        quote(remarks, "stat block", f"{label}: {words}" if label else words)
    return {"cr": block.cr or words} if meaning == "cr" else {}


def quote(remarks: Remarks, place: str, words: str) -> None:
    """Quotes unused words. If they speak of damage, saves or flight, the figures are in doubt."""
    (remarks.partly_used if BEARS_ON_A_FIGHT.search(words) else remarks.unused)(place, words)


def _saves(line: str, remarks: Remarks) -> dict[str, int]:
    usual = _BONUS_FIRST.sub(r"\2 \1", line) if line.startswith(("+", "-")) else line
    rest = _ONE_SAVE.sub(lambda save: "" if printed_saves(save[0]) else save[0], usual)
    if re.search(r"\w", re.sub(r"(?i)\b(?:and|none)\b", "", rest)):
        remarks.partly_used("saving throws", line)
    return printed_saves(usual)


def _joined(earlier: str, words: str, joint: str = "; ") -> str:
    return joint.join(filter(None, (earlier, words)))


def flattened(value: Any) -> str:
    """All the words of a field on one line, whatever its shape."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {text}" for key, inner in value.items() if (text := flattened(inner)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(flattened, value)))
    return "yes" if value is True else " ".join(as_text(value).split())
