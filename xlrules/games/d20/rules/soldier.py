"""The figures of one soldier, which are typed for a unit's average soldier or for each row of its members.

Source: Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from typing import Any

from xlrules.engine import BLANK, Kind, NumberColumn, Table, TextColumn
from xlrules.engine.dice_terms import DiceTerms, check_limits, dice_terms
from xlrules.engine.kinds import DICE, Notation, Vocabulary, signed, whole
from xlrules.engine.tables import OtherHeading
from xlrules.model import notations

_SPEED, _RANGE = (whole(0, 5000, notation=one) for one in (notations.SPEED, notations.RANGE))

_CLASSES = Vocabulary("fighter warrior commoner barbarian paladin ranger rogue cleric wizard")


def count_field(table: Table, help: str, **more: Any) -> NumberColumn:
    aliases = ["size", "men", "count", "number", "qty", "soldiers"]
    return table.number("troops", notations.head_count(1), help, required=True, aliases=aliases, **more)


def checked_terms(dice: TextColumn, field: TextColumn) -> DiceTerms:
    """The terms of some dice. If they are too many or too large, `field` is blamed."""
    terms = dice_terms(dice)
    check_limits(terms, field)
    return terms


class Soldier:
    """Fields of `table`. Where they are `averaged`, any of them may be left blank for the members to fill."""

    def __init__(self, table: Table, averaged: bool = False) -> None:
        needed: dict[str, Any] = {"required": True, "may_be_supplied": averaged}
        unset = BLANK if averaged else 0
        self.hp = table.number(
            "hp",
            Kind(lowest=1, highest=10_000, notation=notations.HIT_POINTS),
            "One soldier's hit points.",
            aliases=["hit points"],
            **needed,
        )
        self.hit_die = table.number(
            "hit_die",
            whole(1, 100, notation=Notation(prefixes=("1d", "d"), vocabulary=_CLASSES)),
            "The sides of its hit die: 10 for a d10.",
            aliases=[
                "hit die type",
                "hit die size",
                "hit dice type",
                "hd type",
                "hd size",
                "die type",
                "die",
            ],
            other_heading=OtherHeading("hd", shown_by=r"d\d+"),
            **needed,
        )
        self.ac = table.number(
            "ac",
            Kind(highest=100, notation=notations.AC),
            "Ascending: 10 is unarmoured.",
            aliases=["armour class"],
            other_heading=OtherHeading("armour"),
            **needed,
        )
        self.attack_bonus = table.number(
            "attack_bonus",
            Kind(lowest=-20, highest=100, notation=notations.ATTACK_BONUS),
            "Its bonus to hit.",
            aliases=["bab", "to hit"],
            other_heading=OtherHeading("attack"),
            **needed,
        )
        self.damage = table.text("damage", "Its weapon's dice, such as 1d8+2.", DICE, **needed)
        self.damage_bonus = table.number(
            "soldier_damage_bonus",
            signed(-20, 100),
            "What one soldier adds to those dice, if Damage leaves it out.",
            other_heading=OtherHeading("damage bonus", unless_bonus_in=self.damage),
        )
        self.extra_damage = table.text(
            "extra_damage", "Dice for a class ability, used when you say so.", DICE, aliases=["sneak attack"]
        )
        self.initiative = table.number(
            "initiative", Kind(lowest=-20, highest=50), "Its initiative bonus.", unset, aliases=["init"]
        )
        self.speed = table.number("speed", _SPEED, "Feet a round.", aliases=["move", "movement"], **needed)
        self.range = table.number(
            "range",
            _RANGE,
            "Its range increment in feet, if it can shoot.",
            unset,
            aliases=["range increment"],
        )
