"""Monsters that are actors of Foundry VTT's dnd5e system: exported JSON, and packs as .db or YAML."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.importers.foundry.activities import Activity, activities_of
from xlrules.games.battlesystem.importers.foundry.actor import Actor, properties_of, system_of
from xlrules.games.battlesystem.importers.foundry.spells import unlisted_spells, with_current_dc
from xlrules.games.battlesystem.importers.foundry.wording import Wording
from xlrules.games.battlesystem.importers.labelled import with_labelled, with_other_fields
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, Entry, Found, StatBlock
from xlrules.games.battlesystem.importers.values import (
    Record,
    as_list,
    as_record,
    as_records,
    as_text,
    as_whole,
    at,
    complete,
    refused,
    skipped_notice,
)
from xlrules.games.battlesystem.rules.notation.damage import PHYSICAL
from xlrules.rosters.files.prose import without_markup

_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
# The system's own fields in the two places where a DM may add a defence or a speed by hand.
_KNOWN_FIELDS = {
    "traits": "size dr di dv dm ci languages senses important weaponProf armorProf toolProf",
    "attributes.movement": "walk fly burrow climb swim jump hover units special ignoredDifficultTerrain",
}
_METALS = {"sil": "silvered", "ada": "adamantine"}
# So many uses, such as a manticore's 24 spikes, are ammunition that outlasts a fight.
_AS_GOOD_AS_ENDLESS = 10
# The system counts a square of 5 feet as 1.5 metres.
_FEET_IN_A_METRE = 5 / 1.5


def blocks_from_foundry(data: object) -> Found:
    documents = as_records(at(data, "actors") or data)
    return _found((f"entry {number}", document) for number, document in enumerate(documents, 1))


def blocks_from_foundry_pack(text: str) -> Found:
    if re.match(r"\s*\{\s*\"", text):
        return _found(_database(text))
    if re.search(r"^type: \w+\s*$", text, re.M) and re.search(r"^(?:system|data):\s*$", text, re.M):
        from xlrules.games.battlesystem.importers.safe_yaml import parsed_yaml

        return blocks_from_foundry(parsed_yaml(text))
    return Found()


def _database(text: str) -> list[tuple[str, Record]]:
    """A .db pack has a document on each line. A later line with the same id replaces or deletes it."""
    latest: dict[str, tuple[str, Record]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        origin = f"line {number}"
        try:
            document = as_record(json.loads(line.strip() or "{}"))
        except (ValueError, RecursionError):
            if not latest:
                return []
            raise XlrulesError(f"The pack is broken at {origin}. Export its actors again.") from None
        if document:
            latest[as_text(document.get("_id")) or origin] = origin, document
    return [(origin, document) for origin, document in latest.values() if not document.get("$$deleted")]


def _found(documents: Iterable[tuple[str, Record]]) -> Found:
    blocks, skipped = [], []
    for origin, document in documents:
        name = as_text(document.get("name"))
        if not ("type" in document and "attributes" in system_of(document)):
            continue
        if document["type"] != "npc":
            skipped.append(quoted(name))
            continue
        try:
            blocks.append(complete(_block(document, origin)))
        except XlrulesError as error:
            blocks.append(refused(origin, name, str(error)))
    if skipped and not blocks:
        raise XlrulesError(
            f"The Foundry actor {skipped[0]} is not an NPC. Characters and vehicles are not read."
        )
    return Found(blocks, skipped_notice("Actors that are not NPCs", skipped))


def _block(document: Record, origin: str) -> StatBlock:
    game = at(document, "_stats.systemId") or at(document, "flags.exportSource.system") or "dnd5e"
    # Pathfinder's actors, which have no CR or have it in parts, may not name their system.
    cr = as_record(system_of(document).get("details")).get("cr", {})
    if (
        game != "dnd5e"
        or (isinstance(cr, dict) and "saves" in system_of(document))
        or (isinstance(cr, dict) and cr)
    ):
        raise XlrulesError("It is an actor of another game. Only those of the dnd5e system are read.")
    actor = Actor(document)
    system, sections = actor.system, _sections(actor)
    if any(as_record(at(system, "traits.dm.amount")).values()):
        actor.notices.append("its Damage Modification is left out.")
    hp = as_record(at(system, "attributes.hp"))
    most_hp = sum(actor.number(at(hp, path)) for path in ("max", "tempmax", "bonuses.overall"))
    if as_whole(hp.get("dt")):
        actor.notices.append("its damage threshold is left out.")
    if as_whole(hp.get("temp")):
        actor.notices.append("its temporary hit points are left out.")
    size = as_text(at(system, "traits.size"))
    described = " ".join(f"{name} {text}" for entries in sections.values() for name, text in entries)
    block = StatBlock(
        origin,
        actor.name,
        size=_SIZES.get(size, size),
        ac=as_text(actor.armour_class()),
        hp=as_text(most_hp or None),
        hit_dice=as_text(hp.get("formula")) if re.search(r"\dd\d", as_text(hp.get("formula"))) else "",
        cr=as_text(cr),
        speed=_speed(actor),
        scores={ability: actor.score(ability) for ability in ABILITIES},
        saves={ability: actor.save(ability) for ability in ABILITIES},
        resistances=_defences(at(system, "traits.dr")),
        immunities=_defences(at(system, "traits.di")),
        vulnerabilities=_defences(at(system, "traits.dv")),
        traits=sections["trait"],
        actions=sections["action"],
        bonus_actions=sections["bonus"],
        reactions=sections["reaction"],
        legendary_actions=sections["legendary"],
        spellcasting=unlisted_spells(actor, described),
        weapon_kinds=_weapon_kinds(actor),
        edition=2024 if as_whole(at(system, "source.rules")) == 2024 else None,
        notices=list(dict.fromkeys(actor.notices)),
    )
    for path, known in _KNOWN_FIELDS.items():
        block = with_other_fields(block, as_record(at(system, path)), known.split())
    biography = without_markup(as_text(at(system, "details.biography.value")))
    special_speed = as_text(at(system, "attributes.movement.special"))
    return with_labelled(block, [("description", biography), ("speed", special_speed)])


def _weapon_kinds(actor: Actor) -> dict[str, str]:
    """A weapon that is both silvered and magical counts as magical, which comes last."""
    kinds = _METALS | {"mgc": "magical"}
    return {
        as_text(item.get("name")): kind
        for item in actor.items
        for code, kind in kinds.items()
        if item.get("type") == "weapon" and code in properties_of(item)
    }


def _speed(actor: Actor) -> str:
    movement = as_record(at(actor.system, "attributes.movement"))
    if not movement:  # before dnd5e 1.1 it was text
        return ", ".join(
            filter(
                None, (as_text(at(actor.system, f"attributes.speed.{key}")) for key in ("value", "special"))
            )
        )
    speeds = []
    for way in ("walk", "fly"):
        stored = as_text(movement.get(way))
        if movement.get("units") == "m" and re.fullmatch(r"\d{1,4}(?:\.\d+)?", stored):
            speeds.append(round(float(stored) * _FEET_IN_A_METRE))
        else:
            speeds.append(actor.number(stored))
    return f"{speeds[0]} ft., fly {speeds[1]} ft." if speeds[1] else f"{speeds[0]} ft."


def _defences(trait: Any) -> str:
    trait = trait if isinstance(trait, dict) else {"value": trait}
    types = [as_text(one) for one in as_list(at(trait, "value")) if one != "custom"]
    bypasses = list(map(as_text, as_list(at(trait, "bypasses"))))
    if "physical" in types:  # the name, before dnd5e 2.1, for all three from nonmagical attacks
        types, bypasses = [one for one in types if one != "physical"] + list(PHYSICAL), ["mgc"]
    limited = [one for one in PHYSICAL if one in types and bypasses]
    metals = " or ".join(word for code, word in _METALS.items() if code in bypasses)
    source = "nonmagical attacks" if "mgc" in bypasses else "attacks"
    physical = f"{', '.join(limited)} from {source}" + (f" that aren't {metals}" if metals else "")
    plain = ", ".join(one for one in types if one not in limited)
    return "; ".join(filter(None, (plain, physical if limited else "", as_text(at(trait, "custom")))))


def _sections(actor: Actor) -> defaultdict[str, list[Entry]]:
    sections: defaultdict[str, list[Entry]] = defaultdict(list)
    for item in sorted(actor.items, key=lambda item: as_whole(item.get("sort")) or 0):
        name = as_text(item.get("name"))
        if item.get("type") not in ("weapon", "feat") or name == "Legendary Actions":
            continue
        activities = activities_of(item, actor)
        text = with_current_dc(Wording(item, activities, actor).text(), actor)
        section = _section(name, activities)
        sections[section].append(Entry(name + _limit(item, activities, section), text))
        if section == "action" and re.search(r"\d\) damage", text):
            actor.notices.append(f"Foundry gives some damage of {quoted(name)} no type.")
    sections["action"] = _with_shared_limits(sections["action"])
    for action in sections["action"]:
        if re.fullmatch(r"[\w ]*Breath(?: Weapons)?", action.name) and "damage" in action.text:
            actor.notices.append(f"Foundry gives {quoted(action.name)} no recharge, so it is always ready.")
    if sections["legendary"] and (budget := as_whole(at(actor.system, "resources.legact.max"))):
        sections["legendary"].insert(0, Entry("", f"It can take {budget} legendary actions."))
    return sections


def _with_shared_limits(actions: list[Entry]) -> list[Entry]:
    """Older packs have "Breath Weapons (Recharge 5-6)", and each breath again as an item with no limit."""
    for parent in list(actions):
        limit = re.search(r" \(.*\)$", parent.name)
        options = [one for one in actions if limit and f"\n{one.name}." in parent.text]
        if limit and options:
            others = (one for one in actions if one is not parent)
            actions = [one._replace(name=one.name + limit[0]) if one in options else one for one in others]
    return actions


def _section(name: str, activities: list[Activity]) -> str:
    attacks = [one for one in activities if one.attack]
    kinds = [as_text(at(one.fields, "activation.type")) for one in attacks or activities]
    if name.startswith("Multiattack") or (attacks and not any(kinds)):
        return "action"
    return next((kind for kind in kinds if kind in ("action", "bonus", "reaction", "legendary")), "trait")


def _limit(item: Record, activities: list[Activity], section: str) -> str:
    """The bracket that a stat block prints after the name."""
    system = system_of(item)
    if re.search(r"recharge|/day|costs", as_text(item.get("name")), re.I):
        return ""
    cost = at(activities[0].fields, "activation") if activities else None
    if section == "legendary" and (actions := as_whole(at(cost, "value") or at(cost, "cost")) or 1) > 1:
        return f" (Costs {actions} Actions)"
    own_uses = [one.fields.get("uses") for one in activities[:1] if one.fields.get("type") != "cast"]
    for uses in (system.get("uses"), *own_uses):
        recovery = next(iter(as_records(at(uses, "recovery"))), {})
        period = recovery.get("period") or at(uses, "per")
        lowest = (
            (as_whole(recovery.get("formula")) or 6) if period == "recharge" else at(system, "recharge.value")
        )
        if lowest:
            return " (Recharge 6)" if lowest == 6 else f" (Recharge {lowest}-6)"
        if period and period not in ("turn", "turnStart", "turnEnd") and (count := as_whole(at(uses, "max"))):
            return f" ({count}/Day)" if count < _AS_GOOD_AS_ENDLESS else ""
    return ""
