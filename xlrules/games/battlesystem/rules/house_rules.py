"""The figures that a DM may change, with the blog's as their defaults.

Sources: The Sage DM, "'BattleSystem 5E' revisited" for the shares, and "Using Battlesystem V1 in D&D 5E" for
the ratios and wounds. Counting hit dice from hp is our option, and 4.5 is the mean of a d8.
"""

from xlrules.engine import Table
from xlrules.engine.kinds import SHARE, Kind, decimal, whole

table = Table("house_rules", room=1)
_HIT_DICE, _MODIFIER = decimal(0, 1000), whole(-50, 50)

table.section = "The 3d6 method"
even_share = table.number(
    "even_share", SHARE, "The share that hits when the roll equals the target number.", 0.5
)
share_per_point = table.number("share_per_point", SHARE, "Gained or lost for each point of difference.", 0.1)

table.section = "Figures"
most_for_ten = table.number("hit_dice_at_ratio_10", _HIT_DICE, "Up to these hit dice, ten make a figure.", 4)
most_for_five = table.number("hit_dice_at_ratio_5", _HIT_DICE, "Up to these, five do. Above them, two do.", 8)
modifiers = {
    ratio: table.number(
        f"modifier_at_ratio_{ratio}", _MODIFIER, f"Added to the CRT row at {ratio}:1.", modifier
    )
    for ratio, modifier in {10: 0, 5: 5, 2: 10, 1: 15}.items()
}

table.section = "The CRT"
wound_share = table.number(
    "wound_share", SHARE, "Damage left over wounds a figure if it is more than this.", 0.25
)
hit_dice_from_hp = table.flag(
    "hit_dice_from_hp",
    "Yes to work a defender's hit dice out from its hp. This is nearer to 5E for big monsters.",
)
hp_per_hit_die = table.number("hp_per_hit_die", decimal(1, 100), "The hp that then make one hit die.", 4.5)

table.section = "Monsters"
edition = table.number(
    "edition",
    Kind("number", 2014, 2024, whole=True, number_format="0"),
    "2014 or 2024: whose monster a name in both editions means.",
    2014,
)
table.check(~edition.equals(2014) & ~edition.equals(2024), "Edition must be 2014 or 2024.", edition)
# A sheet holds text here while the entry is bad, and a look-up must not then give an error.
edition_is_2024 = edition.otherwise(0).equals(2024)
monster_traits = table.flag(
    "monster_traits", "No gives plain attacks, with no damage types, traits, areas or spells.", True
)
crowding = table.number("crowding", SHARE, "The share of an area's ground that its targets fill.", 0.5)

table.section = "Morale (our rule, not the blog's)"
morale_share = table.number(
    "morale_share", SHARE, "A unit with Morale on the plan checks once it is down to this share.", 0.5
)
morale_dc = table.number("morale_dc", whole(0, 50), "It flees unless its Wisdom save makes this DC.", 10)
