"""Rules that take typed damage apart, such as "1d8+3 piercing plus 2d6 fire", for Python and for a sheet alike."""

from xlrules.engine import Condition, Text, join, words
from xlrules.engine import operations as op
from xlrules.engine.notation import before, before_last, behind, holds
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL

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
