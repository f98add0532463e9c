"""Rewords the spells that a wand, a staff or another item casts for charges, as lists with so many uses."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.stat_block import SPELLCASTING, Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import plain, short_name
from xlrules.games.battlesystem.rules.notation.lists import parted

_TOTAL = re.compile(r"\b(?:has|with|its) (\d\d?) charges\b")
_COST_AS_HEADING = re.compile(r"\b([1-9]) charges?(?: each)?:")
_COSTS_IN_BRACKETS = re.compile(
    r"\bcast (?:one of )?the following spells[^:.]*: (?P<listed>[^.]*\d charges?\))"
)
_SPELL_AND_COST = re.compile(r"(?:and |or )?([^()]+) \((?:([^()]+)[,;] )?([1-9]) charges?\)")
_ONE_SPELL = re.compile(
    r"\bexpend 1 (?:or more )?(?:of its \d+ )?charges? to cast (?:the )?([a-z' ]+?) spell\b"
)
_FIGURES = re.compile(r"\bdc (?:of )?\d+|\+\d+ to hit with spell attacks")


def with_item_spells(block: StatBlock) -> tuple[StatBlock, list[str]]:
    """Also gives the names of those entries. Each spell has all the uses that the charges allow."""
    lists = {
        entry: listed
        for entry in block.traits + block.actions
        if " charge" in entry.text and not ATTACK.search(entry.text) and (listed := _lists(entry, block))
    }
    if not lists:
        return block, []
    spellcasting = [_as_spellcasting(entry, listed) for entry, listed in lists.items()]
    # A trait may say more of the item, such as that it is a magic weapon, so it stays.
    actions = [entry for entry in block.actions if entry not in lists]
    names = [short_name(entry.name) for entry in lists]
    return replace(block, actions=actions, spellcasting=block.spellcasting + spellcasting), names


def _as_spellcasting(entry: Entry, lists: str) -> Entry:
    figures = ", ".join(dict.fromkeys(_FIGURES.findall(plain(entry.text)))).replace(" of", "")
    return Entry(SPELLCASTING, f"It casts the following spells ({figures}): {lists}")


def _lists(entry: Entry, block: StatBlock) -> str:
    """Gives "" unless the stat block says how many charges there are, and what each spell costs."""
    text, name = plain(entry.text), short_name(entry.name).lower()
    about_it = (plain(one.text).partition(name)[2] for one in block.traits if name)
    stated = next(filter(None, map(_TOTAL.search, [text, *about_it])), None)
    if not stated or "(" in entry.name or re.search(r"\b(?:if|when|only)\b", text.partition(" cast")[0]):
        return ""

    def heading(cost: str) -> str:
        return f"{max(1, int(stated[1]) // int(cost))}/day:"

    if _COST_AS_HEADING.search(text):
        first = next(re.finditer(rf"at will:|{_COST_AS_HEADING.pattern}", text))
        return _COST_AS_HEADING.sub(lambda cost: heading(cost[1]), text[first.start() :])
    if one := _ONE_SPELL.search(text):
        return f"{heading('1')} {one[1]}"
    listed = _COSTS_IN_BRACKETS.search(text)
    spells = [_SPELL_AND_COST.fullmatch(piece) for piece in parted(listed["listed"], ",")] if listed else []
    lines = [f"{heading(one[3])} {one[1]} ({one[2] or ''})".removesuffix(" ()") for one in spells if one]
    return " ".join(lines) if all(spells) else ""
