"""What a creature does in a round: up to four kinds of attack, each with its own count, bonus and dice.

Sources: the SRD 5.1's stat blocks. The Sage DM uses their static damage in "'BattleSystem 5E' revisited".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xlrules.engine import Number, NumberColumn, Table, Text, TextColumn, join, largest, when, words
from xlrules.engine.dice_terms import DiceTerms, dice_terms
from xlrules.engine.kinds import SIGNED
from xlrules.games.battlesystem.rules import house_rules as rules
from xlrules.games.battlesystem.rules.damage_text import unconditional, without_types

SUFFIXES = ("", "_2", "_3", "_4")
# The names of the first attack's fields. Further attacks add one of SUFFIXES.
FIELDS = ("attack", "attacks", "attack_bonus", "damage", "range")


@dataclass(frozen=True)
class AttackRules:
    """How to work out one attack, before it has steps of its own."""

    name: Text
    count: Number
    bonus: Number
    dice: Text


@dataclass(frozen=True)
class AttackColumns:
    name: TextColumn
    count: NumberColumn
    bonus: NumberColumn
    dice: TextColumn


@dataclass(frozen=True)
class RoutineAttack(AttackColumns):
    """`damage` is as it was written, and `dice` is the sum of its unconditional parts without their types.

    `static` is the mean damage as a stat block prints it, rounded down.
    """

    damage: TextColumn
    unconditional: TextColumn
    # The damage to print, which has no types where they do not count.
    shown: TextColumn
    mean: NumberColumn
    static: NumberColumn
    terms: DiceTerms

    @property
    def printed(self) -> AttackColumns:
        return AttackColumns(self.name, self.count, self.bonus, self.shown)


@dataclass(frozen=True)
class AttackOn(AttackColumns):
    """`dice` is the damage as it was written. `mean` and `static` are what the defender takes from a hit."""

    mean: NumberColumn
    static: NumberColumn


def routine(
    table: Table, attacks: Iterable[AttackRules], few_cells: bool = False
) -> tuple[RoutineAttack, ...]:
    """Adds the steps for each attack to `table`."""
    made = []
    for suffix, attack in zip(SUFFIXES, attacks, strict=True):
        damage = table.text_step(f"damage{suffix}_in_use", attack.dice)
        always = table.text_step(f"unconditional_damage{suffix}", unconditional(damage))
        text = table.text_step(f"dice{suffix}", without_types(always))
        terms = dice_terms(text, few_cells)
        mean = table.step(f"mean_damage{suffix}", largest(0, terms.mean))
        made.append(
            RoutineAttack(
                table.text_step(f"attack{suffix}_in_use", attack.name.otherwise("Strike")),
                table.step(f"attacks{suffix}_in_use", attack.count),
                table.step(f"attack_bonus{suffix}_in_use", attack.bonus, SIGNED),
                text,
                damage,
                always,
                table.text_step(f"damage_shown{suffix}", words(rules.monster_traits, always, text)),
                mean,
                table.step(f"static_damage{suffix}", when(terms.plain_number, mean, mean.rounded_down())),
                terms,
            )
        )
    return tuple(made)


def _described(attack: AttackColumns) -> Text:
    times = words(attack.count > 1, join(attack.count, " × "))
    plus = words(attack.bonus < 0, " ", " +")
    return join(times, attack.name, plus, attack.bonus, " (", attack.dice, ")")


# The form of the text that `described` gives.
DESCRIBED = re.compile(r"no attack|.+ [+-]\d+ \(\d[^()]*\)")


def described(attacks: Sequence[AttackColumns]) -> Text:
    """Words a routine, as in "Bite +7 (1d6+4), 2 × Claw +7 (2d6+4)"."""
    first, *further = attacks
    return join(
        words(first.count > 0, _described(first), "no attack"),
        *(words(attack.count > 0, join(", ", _described(attack))) for attack in further),
    )
