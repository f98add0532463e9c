"""Figures that a stat block writes inside another entry: a flying speed, and an attack's range."""

from xlrules.engine import BLANK, Column, Condition, Number, Text, join, when, words
from xlrules.engine import operations as op
from xlrules.engine.notation import before, behind, holds, trimmed
from xlrules.engine.tables import SaidElsewhere
from xlrules.games.battlesystem.rules.notation.attacks import RANGED, THROWN, weapon_words
from xlrules.games.battlesystem.rules.routines import AttackColumns

FASTEST = 1000
_SHOT = ("range", "bow", "sling", "dart", "arrow", "rock")
_THROWN = ("thrown", *weapon_words(THROWN))


def flying_speed_in(speed: Column) -> SaidElsewhere:
    return SaidElsewhere((speed,), _flying_speed, ("fly",))


def _flying_speed(speed: Text) -> Number:
    """A speed that it has only in another form does not count."""
    figure = trimmed(behind(speed, "fly").swapped(":", " "))
    for ending in "f'’,;)":
        figure = figure.swapped(ending, " ")
    feet = Number(op.DIGITS_VALUE, before(figure, " "))
    return when((feet > 0) & (feet <= FASTEST) & ~holds(speed, "form"), feet, BLANK)


def range_in(attack: AttackColumns) -> SaidElsewhere:
    return SaidElsewhere((attack.name, attack.bonus, attack.dice), _range, (*_SHOT, *_THROWN))


def _range(name: Text, bonus: Text, damage: Text) -> Text:
    """A range beside a weapon that is named as a spear or the like is how far it is thrown."""
    remarks, throwing = join(bonus, " ", damage), op.holds_any(_THROWN)
    is_shot = Condition(op.holds_any(_SHOT), remarks)
    is_thrown = Condition(
        throwing, join(remarks, words(is_shot, Text(op.NAME_KEY, name))).swapped("longspear", "")
    )
    return words(is_thrown, THROWN, words(is_shot, RANGED))
