"""The rules of `damage_types.py` and `attacks_on.py`, evaluated for one unit against another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from xlrules.engine import Expression, Table, Values
from xlrules.engine.one_row import OneRow
from xlrules.games.battlesystem.rules import house_rules, units
from xlrules.games.battlesystem.rules.attacks_on import AttacksOn
from xlrules.games.battlesystem.rules.damage_types import UNTYPED, DefenceTexts, Multipliers
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES, printed
from xlrules.games.battlesystem.rules.profiles import other_attacks, using
from xlrules.games.battlesystem.rules.routines import SUFFIXES, AttackRules, routine
from xlrules.model.unit import Unit

_table = Table("matches")
_LINES = (units.resistances, units.immunities, units.vulnerabilities)
_lines = [_table.given_text(f"given_{line.name}") for line in _LINES]
_weapons, _others, _ac = _table.given_text("weapons"), _table.given_text("others"), _table.given("ac")
_typed = [
    AttackRules(
        _table.given_text(f"name{suffix}"),
        _table.given(f"count{suffix}"),
        _table.given(f"bonus{suffix}"),
        _table.given_text(f"damage{suffix}"),
    )
    for suffix in SUFFIXES
]
_multipliers = Multipliers(_table, DefenceTexts(*_lines), _weapons)
_attacks = AttacksOn(_multipliers, routine(_table, _typed), _others, _ac)

Lines = tuple[str, ...]
# Each attack's count, bonus and damage.
Routine = tuple[tuple[float, float, str], ...]


@dataclass(frozen=True)
class Match:
    """`attacker` has the routine that it uses on this defender, which may be one of its other attacks."""

    attacker: Unit
    # For each of units.attacks: the mean damage that the defender takes from a hit, and that mean rounded down.
    means: tuple[float, ...]
    statics: tuple[float, ...]
    # The defender is immune to all that it has.
    cannot_hurt: bool = False


def _lines_of(defender: Unit) -> Lines:
    counts = defender.values[house_rules.monster_traits].item()
    return tuple(defender.text(line) if counts else "" for line in _LINES)


def _against(lines: Lines, weapons: str, more: Mapping[Expression, object] = {}) -> Values:
    return OneRow({**dict(zip(_lines, lines, strict=True)), _weapons: weapons, **more}, {_weapons.table: 1})


@lru_cache(maxsize=256)
def _multipliers_for(lines: Lines, weapons: str) -> tuple[float, ...]:
    values = _against(lines, weapons)
    return tuple(float(values.of(_multipliers.of(name))) for name in (*DAMAGE_TYPES, UNTYPED))


def multipliers(attacker: Unit, defender: Unit, magical: bool = False) -> dict[str, float]:
    """Gives 0, 0.5, 1 or 2 for each damage type, and for "", which is no type. `magical` is for a spell or breath."""
    weapons = "magical" if magical else attacker.text(units.weapons)
    return dict(zip((*DAMAGE_TYPES, UNTYPED), _multipliers_for(_lines_of(defender), weapons), strict=True))


@lru_cache(maxsize=256)
def _match_values(lines: Lines, weapons: str, attacks: Routine, others: str, ac: float) -> Values:
    figures = {
        given: figure
        for typed, attack in zip(_typed, attacks, strict=True)
        for given, figure in zip((typed.count, typed.bonus, typed.dice), attack, strict=True)
    }
    return _against(lines, weapons, {**figures, _others: others, _ac: ac})


def armed_against(attacker: Unit, defender: Unit) -> Unit:
    """The `attacker` of their match, without the figures, which take a while."""
    return match(attacker, defender).attacker if any(_lines_of(defender)) else attacker


def match(attacker: Unit, defender: Unit) -> Match:
    lines = _lines_of(defender)
    if not any(lines):  # Most defenders have no defences, and the roster has these figures already.
        means = tuple(attacker[one.mean] for one in units.attacks)
        return Match(attacker, means, tuple(attacker[one.static] for one in units.attacks))
    others, _ = other_attacks(attacker.text(units.other_attacks_in_use))

    def values_for(unit: Unit) -> Values:
        attacks = tuple((unit[one.count], unit[one.bonus], unit.text(one.damage)) for one in units.attacks)
        return _match_values(lines, unit.text(units.weapons), attacks, printed(others), defender[units.ac])

    values, cannot_hurt = values_for(attacker), False
    if values[_attacks.is_blocked]:
        cannot_hurt = bool(values.of(_attacks.cannot_hurt))
        if choice := int(values[_attacks.choice]):
            attacker = using(attacker, others[choice - 1])
            values = values_for(attacker)
    means, statics = (
        tuple(float(values.of(one)) for one in each) for each in (_attacks.means, _attacks.statics)
    )
    return Match(attacker, means, statics, cannot_hurt)
