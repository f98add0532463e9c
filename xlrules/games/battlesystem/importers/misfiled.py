"""Finds the traits that a file has put under the heading of another."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.spells import is_spellcasting, lists_spells
from xlrules.games.battlesystem.importers.stat_block import SPELLCASTING, Entry, StatBlock
from xlrules.games.battlesystem.importers.traits import is_known
from xlrules.games.battlesystem.importers.wording import LONGEST_PROSE

_HEADING = re.compile(
    r"(?:^|(?<=[.\n]))\s*((?:[A-Z][a-z'-]+ ){0,3}[A-Z][a-z'-]{3,}(?: \([^()]*\))?)\.\s+(?=[A-Z])"
)
# The headings after these words are options, which the monster may not have.
_OFFERS = re.compile(r"(?i):|\b(?:following|choose|either|variant)\b")
_OPENS_SPELLCASTING = re.compile(
    r"(?i)(?:(?!\b(?:if|while|when)\b)[^.:,])*(?:spellcasting ability is|level spellcaster)"
)


def with_misfiled_traits(block: StatBlock) -> StatBlock:
    traits, actions = (
        [one for entry in entries for one in _parted(entry)] for entries in (block.traits, block.actions)
    )
    return replace(block, traits=traits, actions=actions)


def _parted(entry: Entry) -> list[Entry]:
    """Spellcasting is taken out of any entry, and any trait out of one whose name would hide it."""
    name, text = entry
    has_spells = lists_spells(text)
    if is_spellcasting(entry) or not (has_spells or is_known(name)):
        return [entry]
    for heading in _HEADING.finditer(text, 0, LONGEST_PROSE):
        own, other = text[: heading.start()], Entry(heading[1], text[heading.end() :])
        if (is_spellcasting(other) or is_known(name)) and not _OFFERS.search(f"{name} {own}"):
            return [Entry(name, own), other]
    if has_spells and "(" not in name and not _OFFERS.search(name) and _OPENS_SPELLCASTING.match(text):
        return [Entry(name, ""), Entry(SPELLCASTING, text)]
    return [entry]
