"""Monsters in the XML compendiums of the Fight Club and Game Master apps."""

import re
from collections import defaultdict
from typing import Any

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.entries import split_entries
from xlrules.games.battlesystem.importers.labelled import with_fields_of_entries, with_labelled
from xlrules.games.battlesystem.importers.stat_block import Entry, Found, StatBlock
from xlrules.games.battlesystem.importers.values import (
    NAME_VARIABLE,
    SIZE_OF_LETTER,
    as_whole,
    complete,
    skipped_notice,
)

_SECTIONS = ("trait", "action", "bonus", "reaction", "legendary")
# Every other tag is read as a label. A caster's slots are in its prose too.
_READ = (*_SECTIONS, "name", "size", "ac", "hp", "spells", "slots")
# The format has no field for these, so compendiums keep them as traits.
_NOT_TRAITS = ("Proficiency Bonus", "Source", "Treasure", "Gear", "Size", "Habitat")
# A variant is an optional rule, which the monster does not have unless the DM chooses it.
_VARIANT = "Variant: "
_BONUS_ACTION = re.compile(r" ?\(bonus action\)|^bonus action: ?", re.I)
# Compendiums list these among the legendary actions, each followed by its options.
_AFTER_LEGENDARY = re.compile(r"lair actions|regional effects|mythic actions", re.I)
_HIT_POINTS = "Hit Points"
# This stands for a 0, which the apps store where they have no figure. A blank would be filled from the bestiary.
_NOT_GIVEN = "not given"
_EDITION_MARK = re.compile(r" ?\[(?:5\.5e|2024)\]")


def blocks_from_fight_club(text: str) -> Found:
    if not (re.match(r"\s*<", text) and re.search(r"<monster[\s>]", text)):
        return Found()
    monsters = list(_root(text).iter("monster"))
    with_variants = [
        quoted(_text(monster, "name"))
        for monster in monsters
        if any((name.text or "").strip().startswith(_VARIANT) for name in monster.iterfind("*/name"))
    ]
    blocks = [complete(_block(monster)) for monster in monsters]
    return Found(blocks, skipped_notice("The variant rules of these monsters", with_variants))


def _root(text: str) -> Any:
    from lxml import etree

    if "<!ENTITY" in text:
        raise XlrulesError("This XML defines entities, which are not read. Remove its DOCTYPE.")
    # The text is decoded already, so the encoding that it declares no longer applies.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise XlrulesError(f"The XML is broken at line {error.lineno}. Export it again.") from None


def _text(element: Any, tag: str) -> str:
    return "\n".join("".join(child.itertext()).strip() for child in element.iterfind(tag)).strip()


def _block(monster: Any) -> StatBlock:
    sections = _sections(monster)
    name, size = _text(monster, "name"), _text(monster, "size")
    ac, hp = _text(monster, "ac"), _hit_points(_text(monster, "hp"), sections["trait"])
    block = StatBlock(
        f"line {monster.sourceline}",
        name,
        size=SIZE_OF_LETTER.get(size.upper(), size),
        ac=_NOT_GIVEN if ac == "0" else ac,
        hp=_NOT_GIVEN if hp == "0" else hp,
        hit_dice="".join(re.findall(r"\([^()]*\dd\d[^()]*\)", _text(monster, "hp"))[:1]),
        traits=[trait for trait in sections["trait"] if trait != Entry(_HIT_POINTS, hp)],
        actions=sections["action"],
        bonus_actions=sections["bonus"],
        reactions=sections["reaction"],
        legendary_actions=sections["legendary"],
        spell_names=_EDITION_MARK.sub("", _text(monster, "spells")).split(","),
        edition=2024 if _EDITION_MARK.search(name) else None,
    )
    entries = (
        {child.tag: "".join(child.itertext()).strip() for child in entry.iterchildren("*")}
        for entry in monster.iterchildren(*_SECTIONS)
    )
    block = with_fields_of_entries(block, entries, ("name", "text", "attack", "recharge"))
    asides = (one for one in monster.iterchildren(*_SECTIONS) if _text(one, "name") in _NOT_TRAITS)
    block = with_labelled(block, (("description", _text(one, "text")) for one in asides))
    others = (child for child in monster.iterchildren("*") if child.tag not in _READ)
    return with_labelled(
        block, ((child.tag, " ".join(" ".join(child.itertext()).split())) for child in others)
    )


def _hit_points(field: str, traits: list[Entry]) -> str:
    """The field only takes a number, so compendiums put a formula in a trait and its first figure in the field."""
    formulas = (text for name, text in traits if name == _HIT_POINTS and text)
    return next((text for text in formulas if field.isdecimal() or text.startswith(field)), field)


def _sections(monster: Any) -> defaultdict[str, list[Entry]]:
    sections: defaultdict[str, list[Entry]] = defaultdict(list)
    past_legendary = False
    for element in monster.iterchildren(*_SECTIONS):
        section, (name, text) = element.tag, _entry(element)
        if "<$" in text:  # Compendiums that were made from 5etools may keep its variables.
            text = NAME_VARIABLE.sub(lambda _: _text(monster, "name"), text)
        # A DM may type an entry's words with no tags round them.
        if bare := " ".join(element.xpath("text()")).strip():
            sections[section] += split_entries(f"{name}. {text} {bare}" if name else f"{text} {bare}")
            continue
        if name in _NOT_TRAITS or name.startswith(_VARIANT):
            continue
        if section == "legendary":
            if _AFTER_LEGENDARY.match(name):
                past_legendary = True
                sections["trait"].append(Entry(name, ""))
            if past_legendary or element.get("category") == "lair":
                continue
            if budget := re.match(r"legendary actions(?: \((\d+)/turn\))?", name, re.I):
                name, text = "", text or f"It can take {budget[1] or 3} legendary actions."
        if _BONUS_ACTION.search(name):
            section, name = "bonus", _BONUS_ACTION.sub("", name)
        if name or section == "legendary" or not sections[section]:
            sections[section].append(Entry(name, text))
        else:  # an element with no name is a further paragraph of the one before
            above = sections[section].pop()
            sections[section].append(Entry(above.name, f"{above.text}\n{text}"))
    return sections


def _entry(element: Any) -> Entry:
    name, text = _text(element, "name"), _text(element, "text")
    limit = _text(element, "recharge").upper()
    if not re.search(r"recharge|/day", name, re.I):
        if lowest := re.fullmatch(r"D?([1-6])(?:\W6)?", limit):
            name += " (Recharge 6)" if lowest[1] == "6" else f" (Recharge {lowest[1]}-6)"
        elif limit in ("SHORT", "LONG"):
            name += f" (Recharges after a {limit.title()} Rest)"
        elif limit and not limit.endswith("/TURN"):
            name += f" ({limit.title()})"
    # <attack> is "label|bonus|damage" for the app's dice roller. It only stands in for prose that has no figures.
    _, bonus, damage = [*_text(element, "attack").partition("\n")[0].split("|"), "", ""][:3]
    if (to_hit := as_whole(bonus)) is not None and not re.search(r"\d", text):
        text = f"Attack: {to_hit:+} to hit. Hit: {damage or 0} damage. {text}"
    return Entry(name, text)
