"""How the books of several games write their figures."""

from dataclasses import replace

from xlrules.engine.kinds import Notation

_ARMOURS = (
    "natural leather studded padded hide chain ring scale breastplate half splint banded plate shield mage"
)
# Dice in brackets, as in "11 (2d8+2)", without their digits.
DICE_FORMS = ("(d)", "(d+)", "(d-)", "(d+d)", "(d+d+)")
_FIGURES_IN_WORDS = tuple(
    f"({word} " for word in ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
)
# Each says that some armour is not in the figure, or that only some of the troops have it.
_PARTLY_COUNTED = (
    "not ",
    "extra",
    "better",
    "worse",
    "half in",
    "half ha",
    "half wi",
    "some ",
    "most ",
    "rest ",
)
_MORE_ATTACKS = (
    "attacks,extra,twice,thrice,times,double,dual,two-weapon,two weapon,advantage,flurry,multi,both, and ,&,/"
)

AC = Notation(
    prefixes=("ac",),
    units=("ac",),
    remarks=(", ", "; ", " in ", " with ", " while ", *(f" {armour}" for armour in _ARMOURS.split())),
    # 5E gives a second AC for a spell or another shape, and 3rd edition lists its parts before the touch AC.
    stat_block_forms=("magearmo", "barkskin", "whileprone", "form,", "form)", "touch"),
    other_kinds=(*_PARTLY_COUNTED, *_FIGURES_IN_WORDS, "w/o", "(touch)", "(flat-footed)"),
)
_CLASSIC_ARMOURS = (
    "half plate,half-plate,unarmoured,unarmored,armour,armor,natural,leather,studded,padded,hide,chain,ring,scale,"
    "breast,splint,banded,plate,shields,shield,mail,brigandine,barding,buckler,shirt,field,full,suit,none,with,and,"
    "average,descending,dex,&,+,/,-"
)
# No stat block stands behind a descending AC, so its bracket may only name the armour.
DESCENDING_AC = replace(AC, other_kinds=(), vocabulary=(*_CLASSIC_ARMOURS.split(","), ","))
HIT_POINTS = Notation(
    units=("hp", "hit points", "each"),
    stat_block_forms=(*DICE_FORMS, "(hd)"),
    vocabulary=(
        "each",
        "average",
        "avg",
        "maximum",
        "max",
        "rolled",
        "per",
        "soldier",
        "creature",
        "man",
        "head",
    ),
)
ATTACK_BONUS = Notation(
    units=("to hit", "melee", "ranged"),
    stat_block_forms=DICE_FORMS,
    # A bracket may name the weapon, but not a second attack.
    other_kinds=(*_MORE_ATTACKS.split(","), *_FIGURES_IN_WORDS[1:4]),
)
FEET = Notation(
    units=("ft.", "ft", "feet", "'", "’"),
    is_measure=True,
    stat_block_forms=("(squares)", "(sq)"),
    other_kinds=("double", "twice", "triple", "half", "halved", "run"),
)
MONTHS = Notation(units=("months", "month"), is_measure=True)
WEEKS = Notation(units=("weeks", "week"), is_measure=True)
LEVEL = Notation(prefixes=("level", "lvl"))
