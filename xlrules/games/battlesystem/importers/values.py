"""Takes values out of parsed JSON or YAML, where any of them may be missing or of the wrong type."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from xlrules.engine.dice import MINUS_SIGNS
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, StatBlock

Record = dict[str, Any]
# What a 5etools template writes for the name of the monster that it is applied to.
NAME_VARIABLE = re.compile(r"<\$(?:title_)?(?:short_)?name\$>")
# 5etools and Fight Club both give a size as its first letter.
SIZE_OF_LETTER = {size[0]: size for size in ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")}
ABILITY_NAMES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
_WHOLE = re.compile(rf"([-+{MINUS_SIGNS}]?) ?(\d{{1,6}})(?![\dd])")
_MOST_LISTED = 10


def at(value: Any, path: str) -> Any:
    """The value at a dotted path such as "attributes.hp.max", or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_record(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """A lone value counts as a list of one."""
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" else [value]


def as_records(value: Any) -> list[Record]:
    return [one for one in as_list(value) if isinstance(one, dict)]


def as_text(value: Any) -> str:
    if isinstance(value, str) and value.isascii():
        return value.strip()
    if not isinstance(value, (str, int, float)) or isinstance(value, bool):
        return ""
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}"
    # JSON can spell half of a character, which no file or terminal will take.
    return str(value).encode(errors="replace").decode().replace("\xa0", " ").strip()


def as_whole(value: Any) -> int | None:
    """The number that a value starts with, as in "+4" or "16 (+3)"."""
    if type(value) is int and abs(value) < 10**6:
        return value
    found = _WHOLE.match(as_text(value))
    return int(found[2]) * (1 if found[1] in ("", "+") else -1) if found else None


def by_ability(pairs: Iterable[tuple[Any, Any]]) -> dict[str, int]:
    """Keeps the pairs, such as ("Wisdom", "+4"), that give a number for an ability."""
    numbers = ((as_text(name).lower()[:3], as_whole(value)) for name, value in pairs if value is not None)
    return {name: number for name, number in numbers if name in ABILITIES and number is not None}


def printed_saves(line: str) -> dict[str, int]:
    """Reads a line such as "Dex +6, Wisdom +7"."""
    return by_ability(re.findall(r"\b([A-Za-z]{3,12})[.: ]{0,3}(\W? ?\d+)", line))


def refused(origin: str, name: str, problem: str) -> StatBlock:
    return StatBlock(origin, name or origin.capitalize(), problem=problem)


def complete(block: StatBlock) -> StatBlock:
    """Refuses a block that lacks its AC or hit points, which a monster of the same name would otherwise supply."""
    figures = {"AC": block.ac, "hit points": block.hp}
    # Words such as "half its summoner's" are kept, for the checker to quote. "n/a" would count as a blank.
    lacking = [label for label, figure in figures.items() if not re.search(r"\d|[a-z]{3} ", figure)]
    if lacking and not (block.problem or block.base):
        problem = f"The file gives it no {' or '.join(lacking)}. Fill in its stat block, and save it again."
        return refused(block.origin, block.name, problem)
    return block if block.name else replace(block, name=block.origin.capitalize())


def first_few(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if names[_MOST_LISTED:] else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def skipped_notice(what: str, names: Sequence[str]) -> list[str]:
    """A sentence that names the first few of what was skipped, if anything was."""
    return [f"{what} were skipped: {first_few(names)}."] if names else []


def spell_level_heading(level: int, slots: int | None) -> str:
    """What a stat block prints before the spells of one level, such as "3rd level (2 slots)"."""
    if not level:
        return "Cantrips (at will)"
    ordinal = {1: "1st", 2: "2nd", 3: "3rd"}.get(level, f"{level}th")
    return f"{ordinal} level ({slots} slots)" if slots else f"{ordinal} level"
