"""Rules that take typed damage apart, such as "1d8+3 piercing plus 2d6 fire", for Python and for a sheet alike."""

from xlrules.engine import Condition, Text, join, words
from xlrules.engine import operations as op
from xlrules.engine.notation import before, before_last, behind, holds, is_among
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL, PHYSICAL, RIDERS

PLUS = " plus "


@text_rule
def unconditional(damage: Text) -> Text:
    """The parts that count on every hit. Conditional parts come last, and only they have brackets."""
    always = words(holds(damage, "("), before_last(before(damage, "("), PLUS), damage)
    return always.swapped(f" {MAGICAL}", "")


@text_rule
def without_types(damage: Text) -> Text:
    """Unconditional damage as one sum of dice."""
    return with_types_as(damage, "").swapped(PLUS, "+")


def with_types_as(text: Text, mark: str) -> Text:
    for name in DAMAGE_TYPES:
        text = text.swapped(f" {name}", mark)
    return text


@text_rule
def is_typed_plainly(damage: Text) -> Condition:
    """Whether each part after a typed one has exactly one type of its own, which these rules rely on."""
    shape = Text(op.WITHOUT_DIGITS, with_types_as(damage, "*")).swapped(PLUS, "|").swapped("*+", "*|")
    later = behind(
        join(shape.swapped("*-", "**").swapped("d", "").swapped("+", "").swapped("-", ""), "|"), "*"
    )
    return join("*", later).swapped("*|", "").equals("") | ~holds(shape, "*")


def may_share_a_rider(damage: Text) -> Condition:
    """Whether two amounts stand before one type such as fire, which may be that of both or only of the last."""
    for name in PHYSICAL:
        damage = damage.swapped(name, "|")
    shape = Text(op.WITHOUT_DIGITS, with_types_as(damage, "*")).swapped("*+", "*|").swapped("|+", "|")
    return Condition(op.holds_any(["+d*", "+d+*", "+d-*", "++*"]), shape)


def starts_with_a_rider(damage: Text) -> Condition:
    """Whether a type such as poison comes first, and a weapon's after it."""
    first_type = before(behind(damage, " ").swapped("+", " "), " ")
    return is_among(first_type, RIDERS) & Condition(op.holds_any(PHYSICAL), damage)
