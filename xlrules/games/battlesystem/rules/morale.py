"""When a unit flees. The blog has no rule for it, so this one is ours, and its figures are house rules."""

from xlrules.engine import Condition, Number
from xlrules.games.battlesystem.rules import house_rules as rules


def must_check(count: Number, before: Number, after: Number) -> Condition:
    """Whether a unit of `count` checks at the end of a round that took it from `before` creatures to `after`."""
    return (after < before) & (after > 0) & (after <= count * rules.morale_share)


def flees(d20: Number, bonus: Number) -> Condition:
    """Whether it fails the check, which is a Wisdom saving throw."""
    return d20 + bonus < rules.morale_dc
