"""Turns stat blocks from any format into the rows of a roster."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse

from xlrules.errors import quoted
from xlrules.games.battlesystem.importers.areas import read_options
from xlrules.games.battlesystem.importers.attacks import ATTACK
from xlrules.games.battlesystem.importers.effect_lists import read_effects
from xlrules.games.battlesystem.importers.figures import ac_of_form, flies_at_times, head_cells
from xlrules.games.battlesystem.importers.labelled import BEARS_ON_A_FIGHT
from xlrules.games.battlesystem.importers.legendary import read_legendary
from xlrules.games.battlesystem.importers.misfiled import with_misfiled_entries
from xlrules.games.battlesystem.importers.named_defences import with_named_defences
from xlrules.games.battlesystem.importers.paths import with_own_areas
from xlrules.games.battlesystem.importers.repeats import as_repeated, unused_repeats
from xlrules.games.battlesystem.importers.routine import Fighting, read_actions, with_stray_actions
from xlrules.games.battlesystem.importers.shorthand import with_shorthand_written_out
from xlrules.games.battlesystem.importers.spell_items import with_item_spells
from xlrules.games.battlesystem.importers.spells import (
    adds_to_cantrips,
    as_cast,
    counted_names,
    is_spellcasting,
    listed_in,
    lists_spells,
    name_unused_spells,
    read_spells,
    with_lists_joined,
    with_potent_cantrips,
    without_own_versions,
)
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, SPELLCASTING, Entry, StatBlock
from xlrules.games.battlesystem.importers.trait_figures import (
    as_in_form,
    in_its_form,
    with_figures_from_traits,
)
from xlrules.games.battlesystem.importers.traits import (
    is_in_the_attacks,
    quote_bonus_to_saves,
    read_trait,
    read_traits,
)
from xlrules.games.battlesystem.importers.values import first_few
from xlrules.games.battlesystem.importers.weapons import Weapons, read_weapons
from xlrules.games.battlesystem.importers.wording import (
    LONGEST_PROSE,
    Remarks,
    plain,
    sentence_start,
    short_name,
)
from xlrules.games.battlesystem.rules.notation import Area, Damage, Spellcasting, Trait, printed
from xlrules.games.battlesystem.rules.notation.attacks import MELEE
from xlrules.games.battlesystem.rules.notation.traits import SWARM
from xlrules.games.battlesystem.rules.routines import SUFFIXES
from xlrules.rosters.files.import_notices import HEADING, add_notices
from xlrules.rosters.grid import Cell, Grid

# More notices than this would fill a terminal, so a summary stands for them.
_MOST_PRINTED = 12
# These names say nothing of what their text does, so to list them in `traits` is no warning.
_ASIDE = re.compile(r"(?i)(?:\w+ )?(?:notes?|tags)|source|habitat|environment|treasure|special|other|misc")
_ATTACK_FIELDS = ("attack", "attacks", "attack_bonus", "damage", "range")
ROUTINE_COLUMNS = (*(name + suffix for suffix in SUFFIXES for name in _ATTACK_FIELDS), "other_attacks")
COLUMNS = (
    *("name", "ac", "hp", "hit_dice", "cr", "speed", "fly", "creature_size"),
    *(f"{ability}_save" for ability in ABILITIES),
    *("resistances", "immunities", "vulnerabilities"),
    *ROUTINE_COLUMNS,
    *("weapons", "traits", "area", "spells", "legendary"),
)


def monster_grid(blocks: Iterable[StatBlock], file: str, about_file: Sequence[str] = ()) -> Grid:
    """The notices `about_file` are saved with the first monster."""
    rows: list[list[Cell]] = [list(COLUMNS)]
    origins = ["headings"]
    notices, by_row, in_doubt = [], [], []
    for block in blocks:
        cells, remarks = monster_row(block)
        rows.append([cells.get(column) for column in COLUMNS])
        origins.append(block.origin)
        notices += [f"{block.origin}, {quoted(block.name)}: {remark}" for remark in remarks]
        by_row += [(len(rows) - 1, remark) for remark in remarks]
        in_doubt += [quoted(block.name)] if Remarks(notices=remarks).has_doubt else []
    if len(notices) > _MOST_PRINTED:
        notices = _summary(len({row for row, _ in by_row}), len(rows) - 1, in_doubt)
    grid = Grid(file, "", rows, origins=origins, notices=[*notices, *about_file])
    add_notices(grid, [*by_row, *((1, notice) for notice in about_file)])
    return grid


def _summary(with_notices: int, monsters: int, in_doubt: list[str]) -> list[str]:
    summary = [
        f"{with_notices:,} of its {monsters:,} monsters {'has' if with_notices == 1 else 'have'} notices of what is"
        f" left out or assumed. A workbook or CSV that you save has them all, under {quoted(HEADING)}."
    ]
    return summary + ([f"check the figures of {first_few(in_doubt)}."] if in_doubt else [])


def monster_row(block: StatBlock) -> tuple[dict[str, Cell], list[str]]:
    """The cells under COLUMNS, and notices of anything that was assumed or not understood."""
    block = with_shorthand_written_out(with_misfiled_entries(block))
    block, charged = with_item_spells(replace(block, traits=with_lists_joined(block.traits)))
    block = with_own_areas(with_figures_from_traits(with_stray_actions(with_named_defences(block))))
    fighting = read_actions(block)
    remarks = fighting.remarks
    _quote_unread(block, charged, remarks)
    listed = _spells(block, fighting, remarks)
    by_action = {
        name: as_repeated(name, read, fighting) for name, read in _areas(fighting, listed, block).items()
    }
    areas = [area for read in by_action.values() for area in read]
    spells = [kept for one in listed if (kept := without_own_versions(one, block.actions, areas)).known]
    # An attack that spells out a listed spell is counted by the list.
    cast = counted_names(spells)
    remarks.left_out = [name for name in remarks.left_out if name.lower() not in cast]
    remarks.left_out += [f"{name} (sharing its charges)" for name in charged]
    legendary = read_legendary(block.legendary_actions, fighting, block.name)
    # An area or a spell is counted in place of the routine, though a Multiattack may allow both.
    counted = {name for name, read in by_action.items() if read} | ({SPELLCASTING} if spells else set())
    remarks.left_out += unused_repeats(fighting, counted)
    remarks.left_out += [f"{name} (within Multiattack)" for name in fighting.alongside if name in counted]
    if flies_at_times(block.speed):
        remarks.left_out.append("flight (the limit on its use)")
    has_forms = "form" in block.ac.lower() and len(re.findall(r"\d+", block.ac)) > 1
    if fighting.form and has_forms and ac_of_form(block.ac, fighting.form) == block.ac:
        remarks.partly_used("AC", block.ac)
    weapons = read_weapons(block, fighting)
    cells = head_cells(in_its_form(block, fighting.form, remarks), fighting.form, remarks) | _attack_cells(
        fighting, weapons
    )
    cells |= {
        "traits": printed(_traits(block, fighting)) or None,
        "area": printed(areas) or None,
        "spells": printed(spells) or None,
        "legendary": printed(weapons.marked(legendary)) or None,
    }
    name_unused_spells(block, spells, remarks)
    return cells, list(dict.fromkeys(block.notices + remarks.notices))


def _quote_unread(block: StatBlock, charged: list[str], remarks: Remarks) -> None:
    """Quotes prose that has no name or more than its name suggests, and the end of an action that is too long."""
    sections = {"traits": block.traits, "actions": block.actions, "bonus actions": block.bonus_actions}
    for section, entries in (sections | {"reactions": block.reactions}).items():
        for name, text in entries:
            if not name and text and not ATTACK.search(text):
                remarks.unused(section, text)
            elif (lists_spells(text) or "of the following spells" in text) and not (
                is_spellcasting(Entry(name, text)) or short_name(name) in charged
            ):
                remarks.unused(short_name(name), plain(text))
            elif _ASIDE.fullmatch(name) and BEARS_ON_A_FIGHT.search(text):
                remarks.partly_used(name, plain(text))
    for trait in block.traits:
        quote_bonus_to_saves(trait, remarks)
    for name, text in block.actions:
        if len(text) > LONGEST_PROSE:
            # The cut may fall inside a word, so its whole sentence is quoted.
            remarks.unused(short_name(name), text[sentence_start(text, LONGEST_PROSE) :])


def _attack_cells(fighting: Fighting, weapons: Weapons) -> dict[str, Cell]:
    cells: dict[str, Cell] = {"attacks": 0, "attack_bonus": 0, "damage": "0", "weapons": weapons.shared}
    for suffix, (attack, count) in zip(SUFFIXES, fighting.routine.items(), strict=False):
        reach = MELEE if attack in fighting.kept_in_hand else attack.range
        damage = attack.hit.damage
        if isinstance(damage, Damage):
            damage = weapons.damage_of(attack.name, damage)
        figures = attack.name, count, attack.bonus, str(damage), reach
        cells |= {name + suffix: figure for name, figure in zip(_ATTACK_FIELDS, figures, strict=True)}
    return cells | {"other_attacks": printed(weapons.marked(fighting.instead)) or None}


def _spells(block: StatBlock, fighting: Fighting, remarks: Remarks) -> list[Spellcasting]:
    lists = []
    more = sum(adds_to_cantrips(trait, block) for trait in block.traits)
    for entry in [*block.spellcasting, *filter(is_spellcasting, block.traits + fighting.other_actions)]:
        if spells := read_spells(entry, remarks, block):
            lists.append(with_potent_cantrips(spells, more))
        else:
            remarks.left_out.append(short_name(entry.name) or SPELLCASTING)
    return lists


def _areas(fighting: Fighting, spells: list[Spellcasting], block: StatBlock) -> dict[str, list[Area]]:
    """The areas of each action that makes no attack roll. One that is neither an area nor a listed spell is named."""
    areas: dict[str, list[Area]] = {}
    remarks = fighting.remarks
    for action in filterfalse(is_spellcasting, fighting.other_actions):
        listed = listed_in(action, spells)
        if cast := as_cast(action, *listed) if listed else action:
            read = read_effects(cast, block, fighting.form, remarks) or read_options(
                cast, fighting.form, remarks, block.name
            )
            if listed and listed[1].slots and not listed[0].uses:
                remarks.left_out += [f"{area.name} (sharing its slots)" for area in read if area.uses]
            areas.setdefault(short_name(action.name), []).extend(read)
    return areas


def _traits(block: StatBlock, fighting: Fighting) -> list[str]:
    """Its traits, and then the names of everything else that is not counted."""
    own = [
        as_in_form(entry, fighting.form)
        for entry in block.traits
        if not (
            is_spellcasting(entry) or is_in_the_attacks(entry, block.name) or adds_to_cantrips(entry, block)
        )
    ]
    counts = [fighting.routine.total(), *(attack.count for attack in fighting.instead)]
    attacks_once = max(counts) == 1 and not block.legendary_actions
    traits = read_traits([entry for entry in own if entry.name], block.name, fighting.remarks, attacks_once)
    if lesser := next((attack.hit.lesser for attack in fighting.routine if attack.hit.lesser), None):
        traits = [Trait(SWARM, dice=lesser), *(trait for trait in traits if trait.name != SWARM)]
    # A swarm has one lesser damage, whichever attack it makes.
    counted = {attack.name for attack in fighting.routine} | {attack.name for attack in fighting.instead}
    differing = [one.name for one in fighting.attacks if one.name in counted and one.hit.lesser != lesser]
    traits += [
        read_trait(entry, block.name, fighting.remarks)
        for entry in block.bonus_actions + block.reactions
        if entry.name
    ]
    at_half = [f"{name} (its damage at half hp)" for name in differing]
    return list(filter(None, dict.fromkeys([*map(str, traits), *at_half, *fighting.remarks.left_out])))
