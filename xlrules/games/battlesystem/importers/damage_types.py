"""Finds the type of damage that an action leaves to another part of its stat block."""

import re

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import TYPE, plain, short_name

_TOLD_ELSEWHERE = re.compile(
    r"\) damage of the type(?P<source>(?: (?!(?:plus|and|or|on|if)\b)[\w'’-]+\b){1,12})(?![\w'’]|:)"
)
_TYPES = re.compile(rf"\b{TYPE}")


def with_types_stated(entry: Entry, block: StatBlock) -> Entry:
    """Writes "acid or fire damage (see above)" for "damage of the type noted in its Origin trait"."""

    def stated(told: re.Match[str]) -> str:
        types = dict.fromkeys(_TYPES.findall(_source(plain(told["source"]), block)))
        which = " (see above)" if len(types) > 1 else ""
        return f") {' or '.join(types)} damage{which}" if types else told[0]

    return Entry(entry.name, _TOLD_ELSEWHERE.sub(stated, entry.text))


def _source(words: str, block: StatBlock) -> str:
    """The plain text that these words point to."""
    if "resistance" in words:
        return plain(block.resistances).rpartition("following")[2]
    entries = block.traits + block.actions + block.bonus_actions
    return next((plain(text) for name, text in entries if name and short_name(name).lower() in words), "")
