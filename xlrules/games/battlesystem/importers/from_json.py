"""Monsters in the JSON of 5e-bits, Open5e and Improved Initiative."""

import json
import re
from typing import Any

from xlrules.games.battlesystem.importers.entries import entries_in_strings
from xlrules.games.battlesystem.importers.figures import size_in
from xlrules.games.battlesystem.importers.labelled import (
    flattened,
    with_fields_of_entries,
    with_labelled,
    with_other_fields,
)
from xlrules.games.battlesystem.importers.stat_block import Entry, Found, StatBlock
from xlrules.games.battlesystem.importers.values import (
    ABILITY_NAMES,
    SIZE_OF_LETTER,
    Record,
    as_list,
    as_record,
    as_records,
    as_text,
    at,
    by_ability,
    skipped_notice,
)

_SAVE_INDEX = "saving-throw-"
# The fields that each format reads itself, or that only repeat those. Any other is read as a label.
_SRD_FIELD = re.compile(
    r"(?:name|size|ac|hp|armor_(?:class|desc|detail)|hit_(?:points(?:_roll)?|dice)|challenge_rating\w*|cr|speed(?:_all)?"
    r"|ability_scores|modifiers|saving_throws_all|proficiencies|\w+_save|resistances_and_immunities|forms"
    r"|damage_(?:resistances|immunities|vulnerabilities)(?:_display)?|special_abilities|traits|spells|spell_list"
    r"|(?:bonus_|re|legendary_)?actions|legendary_desc|creaturesets|route|v2_converted_path)(?:_json)?"
)
_SRD_SECTIONS = ("special_abilities", "traits", "actions", "bonus_actions", "reactions", "legendary_actions")
# After the first line, these hold as figures what the prose says too.
_SRD_ENTRY_FIELDS = (
    *("name", "usage", "usage_limits", "action_type", "legendary_action_cost", "order", "order_in_statblock"),
    *(
        "attack_bonus",
        "damage",
        "damage_dice",
        "damage_bonus",
        "dc",
        "attacks",
        "actions",
        "multiattack_type",
    ),
    *("options", "action_options", "spellcasting", "limited_to_form", "crossreferences"),
)
_INITIATIVE_SECTIONS = ("Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions")
_INITIATIVE_FIELDS = (
    *("Name", "Type", "AC", "HP", "Challenge", "Speed", "Abilities", "Saves", *_INITIATIVE_SECTIONS),
    *("DamageResistances", "DamageImmunities", "DamageVulnerabilities"),
)


def blocks_from_json(data: object) -> Found:
    blocks, skipped = [], []
    for number, entry in enumerate(_listed(data), 1):
        origin, record = f"entry {number}", _record(entry)
        if _is_initiative(record):
            blocks.append(_initiative_block(record, origin))
        elif _is_srd(record):
            blocks.append(_srd_block(record, origin))
        else:
            skipped.append(str(number))
    notices = skipped_notice("Entries that are not stat blocks", skipped)
    if isinstance(data, dict) and data.get("results") and data.get("next"):
        notices.append("This is one page of a longer list. The monsters on its other pages are not here.")
    return Found(blocks, notices)


def _listed(data: object) -> list[Any]:
    if not isinstance(data, dict):
        return data if isinstance(data, list) else []
    if _is_initiative(_record(data)) or _is_srd(_record(data)):
        return [data]
    for key in ("results", "monsters", "Combatants"):
        if isinstance(data.get(key), list):
            return list(data[key])
    # An Improved Initiative backup has a key for each creature.
    return list(data.values())


def _unpacked(value: Any) -> Any:
    """Open5e and Improved Initiative both keep JSON inside strings."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def _record(entry: Any) -> Record:
    entry = as_record(_unpacked(entry))
    return as_record(entry.get("fields") or entry.get("StatBlock") or entry)


def _is_initiative(record: Record) -> bool:
    return isinstance(record.get("AC"), dict) or isinstance(record.get("HP"), dict)


def _is_srd(record: Record) -> bool:
    nested = any(isinstance(record.get(key), list | dict) for key in ("armor_class", "actions", "speed"))
    if "armor_class" in record or "hit_points" in record:
        return nested or "actions_json" in record
    # A DM's own file shortens those two.
    has_prose = any(one.keys() & {"desc", "description"} for one in as_records(record.get("actions")))
    return "ac" in record and "hp" in record and has_prose


def _line(value: Any, joint: str = ", ") -> str:
    """A value, or a list of values, on one line."""
    if not isinstance(value, (list, dict)):
        return " ".join(as_text(value).split())
    texts = (flattened(at(one, "name") or one) for one in as_list(value))
    return " ".join(joint.join(texts).split())


def _field(record: Record, *keys: str) -> Any:
    """The first of these that is filled in. Open5e's data files add "_json" to some names."""
    return next(filter(None, (_unpacked(record.get(key) or record.get(f"{key}_json")) for key in keys)), None)


def _srd_entries(listed: Any, action_type: str = "") -> list[Entry]:
    """Version 2 of Open5e keeps every kind of action in one list, and marks each with its `action_type`."""
    bare = entries_in_strings(listed) if action_type in ("", "ACTION") else []
    return bare + [
        Entry(
            _line(entry.get("name")) + _usage(entry), as_text(entry.get("desc") or entry.get("description"))
        )
        for entry in as_records(listed)
        if not action_type or entry.get("action_type", "ACTION") == action_type
    ]


def _usage(entry: Record) -> str:
    """The bracket that a stat block prints after the name, which 5e-bits and Open5e 2 keep as figures."""
    usage = as_record(entry.get("usage") or entry.get("usage_limits"))
    kind = as_text(usage.get("type")).lower()
    number = as_text(usage.get("min_value") or usage.get("times") or usage.get("param"))
    if "rest" in kind:
        return " (Recharges after a Rest)"
    if kind:
        return f" (Recharge {number})" if "recharge" in kind else f" ({number}/Day)"
    cost = as_text(entry.get("legendary_action_cost"))
    return f" (Costs {cost} Actions)" if cost else ""


def _srd_block(record: Record, origin: str) -> StatBlock:
    actions = _field(record, "actions")
    defences = record | as_record(record.get("resistances_and_immunities"))
    resistances, immunities, vulnerabilities = (
        _line(defences.get(f"damage_{kind}_display") or defences.get(f"damage_{kind}"), "; ")
        for kind in ("resistances", "immunities", "vulnerabilities")
    )
    bonus_actions, reactions, legendary = (
        _srd_entries(_field(record, f"{kind}s")) + _srd_entries(actions, kind.upper())
        for kind in ("bonus_action", "reaction", "legendary_action")
    )
    scores = as_record(record.get("ability_scores")) or record
    lost = [name for name in ABILITY_NAMES.values() if scores.get(name.lower(), 0) is None]
    block = StatBlock(
        origin,
        name=_line(record.get("name")),
        size=_line(record.get("size")),
        ac=_usual_ac(record),
        hp=_line(record.get("hit_points", record.get("hp"))),
        hit_dice=_line(record.get("hit_dice") or record.get("hit_points_roll")),
        cr=_line(record.get("challenge_rating", record.get("challenge_rating_text", record.get("cr")))),
        speed=_speed(_field(record, "speed")),
        scores=by_ability((name, scores.get(name.lower())) for name in ABILITY_NAMES.values()),
        saves=_saves(record),
        resistances=resistances,
        immunities=immunities,
        vulnerabilities=vulnerabilities,
        traits=_srd_entries(_field(record, "special_abilities", "traits")),
        actions=_srd_entries(actions, "ACTION"),
        bonus_actions=bonus_actions,
        reactions=reactions,
        legendary_actions=[Entry("", as_text(record.get("legendary_desc"))), *legendary] if legendary else [],
        spell_names=_line(_field(record, "spells")).split(","),
        notices=[f"the file has no score for its {', '.join(lost)}. Check its saves."] if lost else [],
    )
    read = {key for key in record if _SRD_FIELD.fullmatch(key)}
    if isinstance(record.get("saving_throws"), dict):
        read.add("saving_throws")
    listed = (one for key in _SRD_SECTIONS for one in as_records(_field(record, key)))
    return with_other_fields(with_fields_of_entries(block, listed, _SRD_ENTRY_FIELDS), record, read)


def _speed(speed: Any) -> str:
    if not isinstance(speed, dict):
        return _line(speed)
    ways = {str(way).lower(): as_text(feet) for way, feet in speed.items() if feet and way != "unit"}
    notes = ways.pop("notes", "")
    speeds = ", ".join([ways.pop("walk", "0"), *(f"{way} {feet}" for way, feet in ways.items() if feet)])
    return f"{speeds} ({notes})" if notes else speeds


def _saves(record: Record) -> dict[str, int]:
    saves = [(key, bonus) for key, bonus in record.items() if key.endswith("_save")]
    saves += as_record(record.get("saving_throws")).items()
    for one in as_records(record.get("proficiencies")):
        index = as_text(at(one, "proficiency.index"))
        if index.startswith(_SAVE_INDEX):
            saves.append((index.removeprefix(_SAVE_INDEX), one.get("value")))
    return by_ability(saves)


def _usual_ac(record: Record) -> str:
    """5e-bits lists a natural AC and then the same with a shield, which is the one that is printed."""
    ac, remark = record.get("armor_class", record.get("ac")), _line(record.get("armor_desc"))
    if listed := as_records(ac):
        usual = [entry for entry in listed if entry.get("type") == "armor"] or listed
        return _line(usual[0].get("value"))
    return f"{_line(ac)}, {remark}" if " form" in remark else _line(ac)


def _initiative_block(record: Record, origin: str) -> StatBlock:
    ac, hp = (
        value if isinstance(value, dict) else {"Value": value} for value in map(record.get, ("AC", "HP"))
    )

    def entries(key: str) -> list[Entry]:
        return entries_in_strings(record.get(key)) + [
            Entry(_initiative_name(entry), as_text(entry.get("Content")))
            for entry in as_records(record.get(key))
        ]

    kind = _line(record.get("Type"))
    block = StatBlock(
        origin,
        name=_line(record.get("Name")),
        size=SIZE_OF_LETTER.get(kind.partition(" ")[0]) or size_in(kind),
        ac=_with_notes(ac),
        hp=_with_notes(hp),
        hit_dice=_line(hp.get("Notes")),
        cr=_line(record.get("Challenge")),
        speed=_speed(record.get("Speed")),
        scores=by_ability(as_record(record.get("Abilities")).items()),
        resistances=_line(record.get("DamageResistances")),
        immunities=_line(record.get("DamageImmunities")),
        vulnerabilities=_line(record.get("DamageVulnerabilities")),
        traits=entries("Traits"),
        actions=entries("Actions"),
        bonus_actions=entries("BonusActions"),
        reactions=entries("Reactions"),
        legendary_actions=entries("LegendaryActions"),
    )
    saves = [
        f"{_line(one.get('Name'))} {_line(one.get('Modifier'))}" if at(one, "Name") else _line(one)
        for one in as_list(record.get("Saves"))
    ]
    listed = (one for key in _INITIATIVE_SECTIONS for one in as_records(record.get(key)))
    block = with_fields_of_entries(block, listed, ("Name", "Content", "Usage"))
    return with_other_fields(with_labelled(block, [("Saves", ", ".join(saves))]), record, _INITIATIVE_FIELDS)


def _with_notes(figure: Record) -> str:
    value, notes = _line(figure.get("Value")), _line(figure.get("Notes"))
    return f"{value} ({notes.replace('(', '').replace(')', '')})" if value and notes else value


def _initiative_name(entry: Record) -> str:
    name, usage = _line(entry.get("Name")), _line(entry.get("Usage")).strip("()")
    return f"{name} ({usage})" if usage else name
