"""Finds the traits and actions that a file has put under the heading of another."""

import re
from dataclasses import replace
from typing import Any

from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.spells import is_spellcasting, lists_spells
from xlrules.games.battlesystem.importers.stat_block import SPELLCASTING, Entry, StatBlock
from xlrules.games.battlesystem.importers.traits import is_known
from xlrules.games.battlesystem.importers.wording import LONGEST_PROSE, limit_in

_HEADING = re.compile(
    r"(?:^|(?<=[.\n]))\s*((?:[A-Z][a-z'-]+ ){0,3}[A-Z][a-z'-]{3,}(?: \([^()]*\))?)\.\s+(?=[A-Z])"
)
# The headings after these words are options, which the monster may not have.
_OFFERS = re.compile(r"(?i):|\b(?:following|choose|either|variant)\b")
# An attack's own "Melee or Ranged Weapon Attack:" ends within this many characters.
_SHORTEST_ACTION = 30
_HAS_OPTIONS = re.compile(r"(?i):\s*$|\b(?:following|choose|either|options?|below|random|one of)\b")
_OPENS_SPELLCASTING = re.compile(
    r"(?i)(?:(?!\b(?:if|while|when)\b)[^.:,])*(?:spellcasting ability is|level spellcaster)"
)


def with_misfiled_entries(block: StatBlock) -> StatBlock:
    block = _with_legendary_actions(block)
    actions = [one for entry in block.actions for one in _run_on_actions(entry)]
    traits, actions = (
        [one for entry in entries for one in _parted(entry)] for entries in (block.traits, actions)
    )
    is_unchanged = (traits, actions) == (block.traits, block.actions)
    return block if is_unchanged else replace(block, traits=traits, actions=actions)


def _with_legendary_actions(block: StatBlock) -> StatBlock:
    """The legendary actions may follow their heading at the end of another section."""
    for section in () if block.legendary_actions else ("actions", "bonus_actions", "reactions"):
        entries: list[Entry] = getattr(block, section)
        for place, (name, text) in enumerate(entries):
            if name.lower() == "legendary actions":
                moved: dict[str, Any] = {section: entries[:place]}
                return replace(block, legendary_actions=[Entry("", text), *entries[place + 1 :]], **moved)
    return block


def _run_on_actions(entry: Entry) -> list[Entry]:
    """An attack, or an action with a limit on its use, may follow another's text with its own heading."""
    name, text = entry
    if (
        ")." not in text
        and "ttack:" not in text[_SHORTEST_ACTION:]
        and "Roll:" not in text[_SHORTEST_ACTION:]
    ):
        return [entry]
    for heading in _HEADING.finditer(text, 1, LONGEST_PROSE):
        own, other = text[: heading.start()], Entry(heading[1], text[heading.end() :])
        has_own_limit = limit_in(other.name).recharge or limit_in(other.name).uses
        # An attack that follows a limited action may be a part of it.
        is_action = has_own_limit or (ATTACK.match(other.text) and limit_in(name).every_round)
        if is_action and not _HAS_OPTIONS.search(own):
            return [Entry(name, own), *_run_on_actions(other)]
    return [entry]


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
