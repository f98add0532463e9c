"""Monsters in the JSON of 5etools: a bestiary or homebrew file, a list of entries, or one entry."""

import re
from typing import Any

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.entries import entries_in_strings
from xlrules.games.battlesystem.importers.five_etools.copies import EDITION_OF_BOOK, OUTSIDE, STATED, Copies
from xlrules.games.battlesystem.importers.five_etools.tags import prose
from xlrules.games.battlesystem.importers.labelled import with_fields_of_entries, with_other_fields
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, Entry, Found, StatBlock
from xlrules.games.battlesystem.importers.values import (
    SIZE_OF_LETTER,
    Record,
    as_list,
    as_record,
    as_records,
    as_text,
    as_whole,
    at,
    by_ability,
    complete,
    refused,
    skipped_notice,
    spell_level_heading,
)

_FIELD_OF_KEY = {
    "trait": "traits",
    "action": "actions",
    "legendary": "legendary_actions",
    "spellcasting": "spellcasting",
    "speed": "speed",
    "resist": "resistances",
    "immune": "immunities",
    "vulnerable": "vulnerabilities",
}
# The heading of each kind of spell list that has a number. An "e" after the number means "each".
_HEADINGS = {
    "daily": "{}/day",
    "rest": "{}/rest",
    "restLong": "{}/long rest",
    "weekly": "{}/week",
    "monthly": "{}/month",
    "yearly": "{}/year",
    "charges": "{} charges",
    "recharge": "Recharge {}",
    "legendary": "{} legendary actions",
}
_SECTIONS = ("trait", "action", "bonus", "reaction", "legendary")
# The fields that are read here, and those that only serve the site. Any other is read as a label.
_FIELD = re.compile(
    r"name|size|ac|hp|cr|speed|str|dex|con|int|wis|cha|resist|immune|vulnerable|spellcasting|variant|_\w+"
    r"|(?:trait|action|bonus|reaction|legendary|mythic)(?:Header|Note)?|legendary(?:Actions(?:Lair)?|Group)"
    r"|\w+(?:Tags\w*|Sources)|(?:has|is|token|foundry|summoned|srd|basicRules|conditionInflict|savingThrowForced)\w*"
    r"|shortName|soundClip|altArt|fluff|reprintedAs|attachedItems|familiar|dragon\w+|level|alignmentPrefix|tool"
    r"|type|pbNote|sizeNote"
)


def blocks_from_5etools(data: object) -> Found:
    monsters = as_records(at(data, "monster") or data)
    if not any(map(_is_monster, monsters)):
        return Found()
    copies, blocks = Copies(monsters, as_records(at(data, "monsterTemplate"))), []
    for number, monster in enumerate(monsters, 1):
        origin = f"entry {number}"
        try:
            blocks.append(complete(_block(copies.resolved(monster), origin)))
        except XlrulesError as error:
            blocks.append(refused(origin, as_text(monster.get("name")), str(error)))
    with_versions = [quoted(as_text(monster.get("name"))) for monster in monsters if monster.get("_versions")]
    return Found(blocks, skipped_notice("The other versions of these monsters", with_versions))


def _is_monster(record: Record) -> bool:
    has_hp = as_record(record.get("hp")).keys() & {"average", "special"}
    return bool(
        has_hp or "_copy" in record or any("entries" in one for one in as_records(record.get("action")))
    )


def _block(monster: Record, origin: str) -> StatBlock:
    hp, cr = monster.get("hp"), monster.get("cr")
    base = as_record(monster.get(OUTSIDE))
    sizes = [SIZE_OF_LETTER.get(as_text(size), "") for size in as_list(monster.get("size"))]
    legendary = _entries(monster, "legendary")
    if legendary and (budget := as_whole(monster.get("legendaryActions"))) is not None:
        legendary.insert(0, Entry("", f"It can take {budget} legendary actions."))
    if legendary and (header := prose(monster.get("legendaryHeader"))):
        legendary.insert(0, Entry("", header))
    block = StatBlock(
        origin,
        as_text(monster.get("name")),
        size=" or ".join(sizes),
        ac=", ".join(map(_armour_class, as_list(monster.get("ac")))),
        hp=as_text(at(hp, "average")) or prose(at(hp, "special")) or as_text(hp),
        hit_dice=as_text(at(hp, "formula")),
        cr=as_text(at(cr, "cr") or cr),
        speed=_speed(monster.get("speed")),
        scores=by_ability((ability, monster.get(ability)) for ability in ABILITIES),
        resistances=_defences(monster.get("resist"), "resist"),
        immunities=_defences(monster.get("immune"), "immune"),
        vulnerabilities=_defences(monster.get("vulnerable"), "vulnerable"),
        traits=_entries(monster, "trait") + ([Entry("Mythic Actions", "")] if monster.get("mythic") else []),
        actions=_entries(monster, "action"),
        bonus_actions=_entries(monster, "bonus"),
        reactions=_entries(monster, "reaction"),
        legendary_actions=legendary,
        edition=EDITION_OF_BOOK.get(as_text((base or monster).get("source")).lower()),
        base=as_text(base.get("name")),
        replaces=frozenset(
            field for key, field in _FIELD_OF_KEY.items() if key in as_list(monster.get(STATED))
        ),
    )
    read = {key for key in monster if _FIELD.fullmatch(key)} | {OUTSIDE, STATED}
    listed = (one for section in _SECTIONS for one in as_records(monster.get(section)))
    block = with_fields_of_entries(block, listed, ("name", "entries", "entry", "type", "style", "items"))
    return with_other_fields(block, monster, read)


def _armour_class(ac: Any) -> str:
    if not isinstance(ac, dict):
        return as_text(ac)
    return prose(ac.get("special")) or f"{as_text(ac.get('ac'))} {prose(ac.get('condition'))}".strip()


def _speed(speed: Any) -> str:
    if not isinstance(speed, dict):
        return as_text(speed)
    speeds = []
    for way in ("walk", "burrow", "climb", "fly", "swim"):
        # A speed that only some forms have may be listed apart.
        given = speed.get(way, next(iter(as_list(at(speed, f"alternate.{way}"))), None))
        if feet := as_text(at(given, "number")) or as_text(given):
            label = "" if way == "walk" else way
            speeds.append(f"{label} {feet} ft. {prose(at(given, 'condition'))}".strip())
    return ", ".join(speeds)


def _defences(listed: Any, key: str) -> str:
    """Plain types are parted by commas, and each group with a note of its own by a semicolon."""
    groups = [", ".join(prose(one) for one in as_list(listed) if not isinstance(one, dict))]
    for group in as_records(listed):
        types = prose(group.get("special")) or _defences(group.get(key), key)
        groups.append(f"{prose(group.get('preNote'))} {types} {prose(group.get('note'))}".strip())
    return "; ".join(filter(None, groups))


def _entries(monster: Record, section: str) -> list[Entry]:
    """A section's entries, and then the spellcasting that is shown in it."""
    entries = entries_in_strings(monster.get(section)) + [
        Entry(prose(one.get("name")), prose(one | {"name": None})) for one in as_records(monster.get(section))
    ]
    casting = [
        one for one in as_records(monster.get("spellcasting")) if (one.get("displayAs") or "trait") == section
    ]
    return entries + [Entry(prose(one.get("name")), _spellcasting(one)) for one in casting]


def _spellcasting(block: Record) -> str:
    # A hidden list repeats spells that the heading already names.
    shown = {key: value for key, value in block.items() if key not in as_list(block.get("hidden"))}
    lists = [("At will", as_list(shown.get("constant")) + as_list(shown.get("will")))]
    for key, heading in _HEADINGS.items():
        for uses, spells in as_record(shown.get(key)).items():
            lists.append((heading.format(uses.rstrip("e")) + (" each" if uses.endswith("e") else ""), spells))
    for level, known in as_record(shown.get("spells")).items():
        # 5etools prints "at will" for a level whose slots are not given, and nothing for one with 0.
        slots = as_whole(at(known, "slots"))
        heading = (
            "At will"
            if slots is None and as_whole(level)
            else spell_level_heading(as_whole(level) or 0, slots)
        )
        lists.append((heading, at(known, "spells")))
    lists.append(("Rituals", as_list(shown.get("ritual"))))
    lines = [f"{label}: {', '.join(map(prose, as_list(spells)))}" for label, spells in lists if spells]
    return "\n".join(
        filter(None, [prose(block.get("headerEntries")), *lines, prose(block.get("footerEntries"))])
    )
