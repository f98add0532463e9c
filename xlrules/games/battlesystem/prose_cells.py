"""Reads Traits, Area and Spells cells that hold a stat block's whole sentences, with the importers' readers."""

import re

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.areas import read_options
from xlrules.games.battlesystem.importers.entries import (
    split_entries,
    with_limit_in_name,
    with_options_joined,
)
from xlrules.games.battlesystem.importers.spells import read_spells
from xlrules.games.battlesystem.importers.stat_block import Entry
from xlrules.games.battlesystem.importers.traits import is_in_the_attacks, read_trait
from xlrules.games.battlesystem.importers.wording import Remarks
from xlrules.games.battlesystem.rules.notation import printed
from xlrules.games.battlesystem.rules.notation.areas import EXAMPLE
from xlrules.games.battlesystem.rules.notation.lists import has_sentences, parted

_LIMIT = re.compile(r"\(?\b(recharge[^().]*|\d+ ?(?:/ ?day|uses?)\b)\)?\.?", re.IGNORECASE)


def _passages(text: str) -> list[str]:
    """Parts a cell at its semicolons, but for those in the middle of a sentence."""
    passages: list[str] = []
    for piece in parted(text):
        if passages and has_sentences(passages[-1]) and not passages[-1].endswith(".") and piece[0].islower():
            passages[-1] += f"; {piece}"
        else:
            passages.append(piece)
    return passages


def _entries(prose: str) -> list[Entry]:
    return with_options_joined([with_limit_in_name(entry) for entry in split_entries(prose)])


def short_traits(text: str, left_out: list[str]) -> str:
    """Gives the cell in its short form, and adds to `left_out` whatever that form does not hold."""
    traits: list[object] = []
    for passage in _passages(text):
        if not has_sentences(passage):
            traits.append(passage)
            continue
        for entry in _entries(passage):
            if not entry.name:
                left_out.append(f"trait {quoted(entry.text)} (name it, as in Regeneration 10)")
            elif not is_in_the_attacks(entry):
                *listed_before, name = parted(entry.name, ",")
                traits += [*listed_before, read_trait(Entry(name, entry.text))]
    return printed(traits)


def _with_limit(area: Entry) -> Entry:
    """The reader looks for a limit on use in the name, but a DM may type it anywhere."""
    name, limit = area.name or "Area", _LIMIT.search(area.text)
    if not limit:
        return Entry(name, area.text)
    per_day = re.sub(r"(?i) ?uses?$", "/Day", limit[1])
    return Entry(f"{name} ({per_day})", area.text.replace(limit[0], ""))


def short_areas(text: str, left_out: list[str]) -> str:
    areas: list[object] = []
    for passage in _passages(text):
        if not has_sentences(passage):
            areas.append(passage)
            continue
        for entry in _entries(passage):
            remarks = Remarks()
            read = read_options(_with_limit(entry), "", remarks)
            if not read:
                raise XlrulesError(f"{quoted(entry.name or entry.text)} cannot be read as an area. {EXAMPLE}")
            areas += read
            left_out += remarks.left_out
    return printed(areas)


def short_spells(text: str, left_out: list[str]) -> str:
    remarks = Remarks()
    spells = read_spells(Entry("Spellcasting", text), remarks)
    left_out += remarks.left_out
    return str(spells or text)
