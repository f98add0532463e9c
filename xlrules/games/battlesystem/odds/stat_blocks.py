"""A unit's profile, whether its cells hold the short forms or a stat block's whole sentences."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from xlrules.engine import Column, Values
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.rules import house_rules, units
from xlrules.games.battlesystem.rules.notation.lists import has_sentences
from xlrules.games.battlesystem.rules.profiles import Profile, profile_of, unreadable
from xlrules.model.unit import Unit

# Each roster's profiles, by row. Cell functions ask for the same few monsters many times.
_known: WeakKeyDictionary[Values, dict[int, Profile]] = WeakKeyDictionary()


def whole_profile(unit: Unit) -> Profile:
    profiles = _known.setdefault(unit.values, {})
    if unit.row not in profiles:
        profiles[unit.row] = _read(unit)
    return profiles[unit.row]


def _read(unit: Unit) -> Profile:
    in_prose = [one for one in (units.traits, units.area, units.spells) if has_sentences(unit.text(one))]
    if not (in_prose and unit.values[house_rules.monster_traits].item()):
        return profile_of(unit)
    # The prose readers are slow to load, and few rosters need them.
    from xlrules.games.battlesystem.prose_cells import short_areas, short_spells, short_traits

    readers = {units.traits: short_traits, units.area: short_areas, units.spells: short_spells}
    short: dict[Column, str] = {}
    left_out: list[str] = []
    for column in in_prose:
        try:
            short[column] = readers[column](unit.text(column), left_out)
        except XlrulesError as error:
            raise unreadable(unit, column, error) from None
    profile = profile_of(replace(unit, values=unit.values.plus(short)))
    return replace(profile, not_counted=(*profile.not_counted, *left_out))
