"""The War Machine's inputs that a MyMiCS force may give too.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from dataclasses import replace
from typing import Any

from xlrules.engine import Choice, FlagColumn, NumberColumn, Table, choose, fixed_listing
from xlrules.engine.kinds import SHARE, decimal, signed, whole
from xlrules.model import notations

AC = replace(
    decimal(-20, 10, "AC here is descending, with 9 unarmoured: use 20 minus the 5E AC."),
    notation=notations.DESCENDING_AC,
)
# Headings that bear on fields of both games, as patterns for `hinted_by`.
ARCHERS = "missiles?|archers|shooters|slingers|(?:long|cross|short)? ?bow(?:s|men)|(?:long|short) range"
RIDERS = "mounted|horses?|horsemen|riders|knights|lancers"
MAGES = "mages|wizards|magic users"
CLERICS = "clerics|priests"
SERGEANTS = "(?:ncos?|sergeants?|sgts?|captains?) level"
TRAINING = "trained|years trained"
DUTY = "(?:years? )?(?:on )?(?:active )?duty"
_WEEKS = replace(decimal(0, 520), notation=notations.WEEKS)
# Its move is a turn's, which is three times that of a round in an encounter.
_MOVE = replace(
    notations.FEET,
    may_add_a_third=True,
    vocabulary=notations.FEET.vocabulary.plus("flying encumbered average ft/turn", "per turn", "a turn"),
)
_NUMBERS = {
    "leader_modifiers": (
        signed(-15, 30),
        "The leader's Intelligence, Wisdom and Charisma modifiers, added up.",
    ),
    "name_level": (SHARE, "The share of the force at level 9 or more."),
    "victories": (whole(0, 1000), "Battles won in the last ten years."),
    "routs": (whole(0, 1000), "Times routed in the last ten years."),
    "weeks_trained": (_WEEKS, "Weeks of training in the last year."),
    "weeks_with_leader": (_WEEKS, "Weeks of training with this leader."),
    "special_monsters": (SHARE, "The share that are monsters with two or more special abilities."),
    "mounted": (SHARE, "The share that rides."),
    "missiles": (SHARE, "The share that can shoot or throw, at any range."),
    "magical": (SHARE, "The share with any magic: items, spells, breath, poison and the like."),
    "spellcasters": (SHARE, "The share that can cast spells."),
    "move": (replace(decimal(0, 1000), notation=_MOVE), "The force's average move, in feet a turn."),
}
_QUALITIES = fixed_listing("war_machine_qualities", {"average": "normal; avg", "good": "", "excellent": ""})
_NOUNS = {"name_level": "at name level", "missiles": "with a missile weapon"}


def number(table: Table, name: str, default: float = 0, **more: Any) -> NumberColumn:
    return table.number(name, *_NUMBERS[name], default, noun=_NOUNS.get(name, ""), **more)


def demihuman(table: Table, **more: Any) -> FlagColumn:
    return table.flag("demihuman", "Yes if they are all elves or all dwarves.", **more)


def weapon_quality(table: Table, name: str) -> Choice:
    return choose(table, name, _QUALITIES, "Average, good or excellent. Blank means average.", "average")
