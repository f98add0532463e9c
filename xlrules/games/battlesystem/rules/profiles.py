"""A unit's whole description as records, whether the DM typed it or a monster supplied it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from xlrules.engine import Column
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules import house_rules, spells, units
from xlrules.games.battlesystem.rules.kinds import NONE
from xlrules.games.battlesystem.rules.notation import (
    Area,
    Attack,
    Damage,
    DamagePart,
    Defences,
    Spell,
    Spellcasting,
    Trait,
    parse_areas,
    parse_attack,
    parse_attacks,
    parse_damage,
    parse_defences,
    parse_range,
    parse_spellcasting,
    parse_traits,
    range_of_weapon,
)
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL
from xlrules.games.battlesystem.rules.notation.lists import parted
from xlrules.games.battlesystem.rules.weapon_names import kind_of
from xlrules.model.unit import Unit

Record = TypeVar("Record")
_NO_DEFENCES = Defences()


@dataclass(frozen=True)
class Profile:
    """With the house rule monster_traits off, damage has no types, and all from `resistances` on is empty."""

    ac: int
    hp: int
    # One of kinds.SIZES. A unit that gives none is medium.
    size: str
    fly: int
    # By notation.ABILITIES.
    saves: Mapping[str, int]
    # An attack's range is "" only if it is not given and its name is not a known weapon's.
    routine: tuple[Attack, ...]
    # Each of these is a whole routine, which it can use instead.
    other_attacks: tuple[Attack, ...]
    resistances: Defences = _NO_DEFENCES
    immunities: Defences = _NO_DEFENCES
    vulnerabilities: Defences = _NO_DEFENCES
    # "magical", "silvered", "adamantine" or "". A trait such as Magic Weapons makes it magical.
    weapons: str = ""
    traits: tuple[Trait, ...] = ()
    areas: tuple[Area, ...] = ()
    spellcasting: tuple[Spellcasting, ...] = ()
    legendary: tuple[Attack, ...] = ()
    # Other attacks that could not be read, and defences that there is no rule for, to be named as left out.
    not_counted: tuple[str, ...] = ()


def spell_list(unit: Unit) -> dict[str, Spell]:
    """The damage spells under this unit's house rules, by names in lower case."""
    return spells.spells_in(unit.values)


def _read(unit: Unit, column: Column, parse: Callable[[str], Record]) -> Record:
    text = unit.text(column)
    try:
        return parse("" if text.lower() == NONE else text)
    except XlrulesError as error:
        raise unreadable(unit, column, error) from None


def unreadable(unit: Unit, column: Column, error: XlrulesError) -> XlrulesError:
    return XlrulesError(f"{quoted(unit.name)}, {column.label.removesuffix(' in use')}: {error}")


def _ranged(attack: Attack) -> Attack:
    return replace(attack, range=attack.range or range_of_weapon(attack.name))


def _untyped(attack: Attack) -> Attack:
    return replace(attack, damage=Damage((DamagePart(attack.damage.dice),)))


def _routine(unit: Unit) -> tuple[Attack, ...]:
    return tuple(
        _ranged(
            Attack(
                unit.text(one.name),
                int(unit[one.count]),
                int(unit[one.bonus]),
                parse_damage(unit.text(one.damage)),
                _read(unit, reach, parse_range),
            )
        )
        for one, reach in zip(units.attacks, units.ranges, strict=True)
        if unit[one.count] and unit.text(one.damage)
    )


def other_attacks(text: str) -> tuple[tuple[Attack, ...], list[str]]:
    """The attacks, and the entries that are not attacks. A DM may keep notes in this field."""
    attacks, notes = [], []
    for entry in parted("" if text.lower() == NONE else text):
        try:
            attacks.append(_ranged(parse_attack(entry)))
        except XlrulesError:
            notes.append(entry)
    return tuple(attacks), notes


def every_attack(unit: Unit) -> list[Attack]:
    """Each attack of its routine, and then each that it can use instead."""
    return [*_routine(unit), *other_attacks(unit.text(units.other_attacks_in_use))[0]]


def using(unit: Unit, *routine: Attack, rearmed: bool = False) -> Unit:
    """The unit with these attacks as its whole routine. If `rearmed`, their names say what its weapons are."""
    figures: dict[Column, float | str] = {one.count: 0 for one in units.attacks}
    if not rearmed:
        figures[units.weapons] = unit.text(units.weapons)
    for attack, columns, reach in zip(routine, units.attacks, units.ranges, strict=False):
        figures |= {
            columns.name: attack.name,
            columns.count: attack.count,
            columns.bonus: attack.bonus,
            columns.damage: str(attack.damage),
            reach: attack.range,
        }
    return replace(unit, values=unit.values.plus(figures))


def _special_weapons_not_counted(attacks: Iterable[Attack], weapons: str) -> Iterator[str]:
    """A unit's weapons are all of one kind, so one silvered attack among ordinary ones counts as ordinary."""
    for attack in attacks if weapons != MAGICAL else ():
        if (kind := MAGICAL if attack.damage.is_magical else kind_of(attack.name)) not in ("", weapons):
            yield f"{attack.name} being {kind} (unlike its other weapons)"


def profile_of(unit: Unit) -> Profile:
    """Raises an XlrulesError that names the unit and the field, for an entry that cannot be read."""
    others, notes = other_attacks(unit.text(units.other_attacks_in_use))
    plain = Profile(
        ac=int(unit[units.ac]),
        hp=int(unit[units.hp]),
        size=unit.text(units.creature_size) or "medium",
        fly=int(unit[units.fly]),
        saves={ability: int(unit[column]) for ability, column in units.saves.items()},
        routine=_routine(unit),
        other_attacks=others,
    )
    if not unit.values[house_rules.monster_traits].item():
        return replace(
            plain, routine=tuple(map(_untyped, plain.routine)), other_attacks=tuple(map(_untyped, others))
        )
    defences = {
        word: _read(unit, column, parse_defences)
        for word, column in (
            ("resistance", units.resistances),
            ("immunity", units.immunities),
            ("vulnerability", units.vulnerabilities),
        )
    }
    return replace(
        plain,
        resistances=defences["resistance"],
        immunities=defences["immunity"],
        vulnerabilities=defences["vulnerability"],
        weapons=unit.text(units.weapons),
        traits=_read(unit, units.traits, parse_traits),
        areas=_read(unit, units.area, lambda text: parse_areas(text, spell_list(unit)) if text else ()),
        spellcasting=_read(unit, units.spells, parse_spellcasting),
        legendary=tuple(map(_ranged, _read(unit, units.legendary, parse_attacks))),
        not_counted=(
            *(f"{word} to {clause}" for word, one in defences.items() for clause in one.left_out),
            *_special_weapons_not_counted((*plain.routine, *others), unit.text(units.weapons)),
            *(f"other attack {quoted(note)}" for note in notes),
        ),
    )
