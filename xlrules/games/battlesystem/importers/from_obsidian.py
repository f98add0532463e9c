"""Monsters in the notes and JSON exports of Fantasy Statblocks, a plugin for Obsidian."""

import re
from collections.abc import Iterator
from typing import Any

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.figures import size_in
from xlrules.games.battlesystem.importers.labelled import (
    defences_in,
    with_fields_of_entries,
    with_labelled,
    with_other_fields,
)
from xlrules.games.battlesystem.importers.note_markup import without_links, without_note_markup
from xlrules.games.battlesystem.importers.score_table import SCORES_IN_DOUBT
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, Entry, Found, StatBlock
from xlrules.games.battlesystem.importers.values import (
    Record,
    as_list,
    as_records,
    as_text,
    as_whole,
    by_ability,
    complete,
    refused,
)
from xlrules.games.battlesystem.importers.wording import quotation

# A fence may sit inside a callout, whose lines start with ">".
_FENCE = re.compile(r"(?P<margin>[> ]*)(?P<marks>`{3,}|~{3,}) *statblock *")
_FENCED = re.compile(r"(```|~~~|\A---).*?\1", re.S)
_FRONT_MATTER = re.compile(r"---\n(.*?)\n---", re.S)
_OTHER_GAMES = re.compile(r"pathfinder|pf ?[12]|starfinder|13th age|fate|daggerheart|bunkers", re.I)
_SECTIONS = ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")
_UNCOUNTED = {"lair_actions": "Lair Actions", "mythic_actions": "Mythic Actions"}
_MOST_BASES = 20
# The key under which a record lists the fields that replace those of its base in the bestiary.
_REPLACED = " replaced"
_DEFENCES = ("resistances", "immunities", "vulnerabilities")
_READ = (
    *(
        "name",
        "size",
        "ac",
        "ac_class",
        "hp",
        "hit_dice",
        "cr",
        "speed",
        "stats",
        "saves",
        "monster",
        _REPLACED,
    ),
    *("legendary_description", "mythic_description", *(f"damage_{field}" for field in _DEFENCES)),
)
_ENTRY_FIELDS = ("name", "desc", "recharge", "uses", "usage", "attack_bonus", "damage_dice", "damage_bonus")
_FIELD_OF_KEY = {"spells": "spellcasting"} | {f"damage_{field}": field for field in _DEFENCES}
# A layout of the DM's own may use a stat block's labels for its keys.
_USUAL_KEYS = {"saving_throws": "saves"} | {field: f"damage_{field}" for field in _DEFENCES}


def blocks_from_obsidian(text: str) -> Found:
    if "statblock" not in text:
        return Found()
    records: dict[str, Record] = {}
    for line, source in _sources(re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").expandtabs(4)):
        try:
            records[f"line {line}"] = _parsed(source, line + 1)
        except XlrulesError as error:
            name = re.search(r"^\"?name\"?: *\"?([^\"\n]*)", source, re.M)
            records[f"line {line}"] = {"name": name and name[1], _Note.FAULT: error}
    notices = [
        f"{quotation(sentence.strip(' .'))} is outside any stat block, and is not counted."
        for sentence in defences_in(_FENCED.sub("", text))
    ]
    return Found(_Note(records).found().blocks, notices)


def blocks_from_obsidian_json(data: object) -> Found:
    records = as_records(data)
    if not any(isinstance(record.get("stats"), list) and "ac" in record for record in records):
        return Found()
    return _Note({f"entry {number}": record for number, record in enumerate(records, 1)}).found()


def _sources(note: str) -> Iterator[tuple[int, str]]:
    """The YAML of each stat block, with the number of the line that opens it."""
    front = _FRONT_MATTER.match(note)
    has_own = front and re.search(r"^\"?statblock\"?: *\"?true", front[1], re.M | re.I)
    if front and has_own:
        yield 1, front[1]
    lines = enumerate(note.split("\n"), 1)
    for number, line in lines:
        if fence := _FENCE.fullmatch(line):
            body = []
            for _, inner in lines:
                if inner.lstrip("> ").startswith(fence["marks"]):
                    break
                body.append(re.sub(rf"^[> ]{{0,{len(fence['margin'])}}}", "", inner))
            # An empty fence shows the note's own front matter.
            if "".join(body).strip():
                yield number, "\n".join(body)
            elif front and not has_own:
                yield 1, front[1]


def _parsed(source: str, first_line: int) -> Record:
    from xlrules.games.battlesystem.importers.safe_yaml import parsed_yaml

    # The plugin takes links out first, since YAML would read their brackets as lists.
    record = parsed_yaml(without_links(source), first_line)
    if not isinstance(record, dict):
        raise XlrulesError('It has no fields. Write one to a line, as in "ac: 14".')
    fields = {str(key).lower().replace(" ", "_"): value for key, value in record.items()}
    usual = {key: name for key, name in _USUAL_KEYS.items() if name not in fields}
    return {usual.get(key, key): value for key, value in fields.items()}


def _prose(value: Any, joiner: str = "\n") -> str:
    if isinstance(value, dict):
        return joiner.join(f"{key}: {_prose(inner, ', ')}" for key, inner in value.items())
    if isinstance(value, list):
        return joiner.join(filter(None, (_prose(inner, joiner) for inner in value)))
    return without_note_markup(as_text(value))


class _Note:
    """The stat blocks of one file, which may build on each other or on a monster of the bestiary."""

    # The key under which a record holds the error that its YAML gave.
    FAULT = " fault"

    def __init__(self, records: dict[str, Record]) -> None:
        self._records = records
        self._named = {_prose(record.get("name")): record for record in reversed(records.values())}

    def found(self) -> Found:
        blocks = []
        for origin, record in self._records.items():
            shown = _prose(record.get("monster") or record.get("creature"))
            if shown in self._named and record.keys() <= {"monster", "creature", "layout", "columns"}:
                continue  # it only shows another block of this file again
            name = _prose(record.get("name")) or shown or _prose(record.get("extends"), ", ")
            try:
                block = _block(origin, name, self._resolved(record, []))
                blocks.append(complete(with_fields_of_entries(block, _own_entries(record), _ENTRY_FIELDS)))
            except XlrulesError as error:
                blocks.append(refused(origin, name, str(error)))
        return Found(blocks)

    def _resolved(self, record: Record, visited: list[Record]) -> Record:
        """The record laid over its bases. Its "monster" then names the base that is not in this file, if any."""
        if isinstance(fault := record.get(self.FAULT), XlrulesError):
            raise XlrulesError(str(fault))
        visited.append(record)
        if len(visited) > _MOST_BASES:
            raise XlrulesError(
                "It is built on stat blocks that lead back to each other. Write one out in full."
            )
        merged: Record = {}
        shown = record.get("monster") or record.get("creature")
        for name in map(_prose, [*as_list(record.get("extends")), *as_list(shown)]):
            base = self._named.get(name, record)
            if base is record and merged:
                raise XlrulesError(f"It also extends {quoted(name)}. Add that stat block to this file.")
            merged = (
                {"monster": name} if base is record else _over(merged, self._resolved(base, visited), True)
            )
        own = {key: value for key, value in record.items() if key not in ("monster", "creature", "extends")}
        return _over(merged, own, by_name=not shown)


def _over(base: Record, own: Record, by_name: bool) -> Record:
    """Under `extends` a list of actions is merged with the base's by name. Under `monster` it replaces them.

    A key that ends in "+", "-" or "~" adds to, removes from or changes the base's list.
    """
    merged = base | {key: value for key, value in own.items() if not key.endswith(("+", "-", "~"))}
    replaced = [key for key in own if not (by_name and key in _SECTIONS)]
    merged[_REPLACED] = [*as_list(base.get(_REPLACED)), *as_list(own.get(_REPLACED)), *replaced]
    for key in _SECTIONS:
        inherited = as_list(base.get(key)) if by_name or key not in own else []
        removed, changed, defined = (_entries(own.get(key + mark)) for mark in ("-", "~", ""))
        newer = {entry.name: entry for entry in changed}
        dropped = {entry.name for entry in removed + defined}
        kept = [newer.get(entry.name, entry) for entry in _entries(inherited) if entry.name not in dropped]
        merged[key] = [list(entry) for entry in kept + defined + _entries(own.get(f"{key}+"))]
        edits = removed or changed or (key == "actions" and (own.get("actions+") or (by_name and defined)))
        if edits and base.get("monster") and key not in merged[_REPLACED]:
            raise XlrulesError(
                f"It changes the {key.replace('_', ' ')} of {quoted(base['monster'])}, whose text is not in"
                " this file. Add that stat block to the file, or write this one out in full."
            )
    for key, added in own.items():
        if key.endswith("+") and key[:-1] not in _SECTIONS:
            if base.get("monster") and key[:-1] not in merged and key.startswith(("damage_", "spells")):
                raise XlrulesError(f"It adds to a field that is not in this file. Write {key[:-1]} in full.")
            merged[key[:-1]] = as_list(merged.get(key[:-1])) + as_list(added)
    return merged


def _entries(listed: Any) -> list[Entry]:
    """An entry is {name, desc}, the older [name, desc], {its name: its text} or bare text."""
    entries = []
    for one in as_list(listed):
        if isinstance(one, dict) and one.keys() & {"name", "desc"}:
            entries.append(Entry(_name_with_limit(one), _described(one)))
        elif isinstance(one, dict):
            entries += [Entry(_prose(name), _prose(text)) for name, text in one.items()]
        elif isinstance(one, list) and one:
            entries.append(Entry(_prose(one[0]), _prose(one[1:], " ")))
        elif text := _prose(one):
            name, _, rest = text.partition(". ")
            entries.append(Entry(name, rest))
    return entries


def _own_entries(record: Record) -> list[Record]:
    """The traits and actions that the record writes as fields, before any base's are merged in."""
    sections = (value for key, value in record.items() if key.rstrip("+~") in _SECTIONS)
    return [one for listed in sections for one in as_records(listed) if one.keys() & {"name", "desc"}]


def _name_with_limit(entry: Record) -> str:
    """A DM may give the limit on an action's use a field of its own."""
    name, recharge = _prose(entry.get("name")), _prose(entry.get("recharge"))
    uses = _prose(entry.get("uses") or entry.get("usage"), " ")
    limit = f"Recharge {recharge}" if recharge else f"{uses}/Day" if uses.isdecimal() else uses
    return f"{name} ({limit})" if limit and "(" not in name else name


def _described(entry: Record) -> str:
    """The fields for the dice roller only stand in for prose that has no figures."""
    text = _prose(entry.get("desc") or entry.get("description"))
    to_hit, dice = as_whole(entry.get("attack_bonus")), as_text(entry.get("damage_dice"))
    if to_hit and dice and not re.search(r"\d", text):
        return f"Attack: {to_hit:+} to hit. Hit: {dice}{as_whole(entry.get('damage_bonus')) or 0:+} damage. {text}"
    return text


def _block(origin: str, name: str, record: Record) -> StatBlock:
    if _OTHER_GAMES.search(layout := _prose(record.get("layout"))):
        raise XlrulesError(
            f"Its layout, {quoted(layout)}, is for another game. Only 5E stat blocks are read."
        )
    sections = {key: _entries(record.get(key)) for key in _SECTIONS}
    if record.get("attacks") and not sections["actions"]:
        raise XlrulesError(
            'It has "attacks" where a 5E stat block has "actions". Only 5E stat blocks are read.'
        )
    if introduction := _prose(record.get("legendary_description")):
        sections["legendary_actions"].insert(0, Entry("", introduction))
    sections["traits"] += [Entry(title, "") for key, title in _UNCOUNTED.items() if record.get(key)]
    known = (*_SECTIONS, *_UNCOUNTED, "regional_effects", "spells")
    unknown = [
        key for key in record if key not in known and any("desc" in one for one in as_records(record[key]))
    ]
    stats = record.get("stats")
    spells = _prose(record.get("spells"))
    notices = [f"its {quoted(key)} is not a field of a 5E stat block, and is left out." for key in unknown]
    if stats and not (isinstance(stats, dict) or len(as_list(stats)) == len(ABILITIES)):
        notices.append(SCORES_IN_DOUBT)
    block = StatBlock(
        origin,
        name,
        size=_prose(record.get("size"), " ") or size_in(_prose(record.get("type"), " ")),
        ac=_prose([record.get("ac"), record.get("ac") and record.get("ac_class")], ", "),
        hp=_prose(record.get("hp"), ", "),
        hit_dice=_prose(record.get("hit_dice")),
        cr=_prose(record.get("cr")),
        speed=_prose(record.get("speed"), ", "),
        scores=by_ability(
            stats.items() if isinstance(stats, dict) else zip(ABILITIES, as_list(stats), strict=False)
        ),
        resistances=_prose(record.get("damage_resistances"), ", "),
        immunities=_prose(record.get("damage_immunities"), ", "),
        vulnerabilities=_prose(record.get("damage_vulnerabilities"), ", "),
        traits=sections["traits"],
        actions=sections["actions"],
        bonus_actions=sections["bonus_actions"],
        reactions=sections["reactions"],
        legendary_actions=sections["legendary_actions"],
        spellcasting=[Entry("Spellcasting", spells)] if spells else [],
        notices=notices,
        base=_prose(record.get("monster")),
        replaces=frozenset(_FIELD_OF_KEY.get(key, key) for key in map(as_text, record[_REPLACED])),
    )
    block = with_labelled(block, [("saves", _prose(record.get("saves"), ", "))])
    edits = [key for key in record if key.endswith(("+", "-", "~"))]
    return with_other_fields(block, record, {*_READ, *known, *unknown, *edits})
