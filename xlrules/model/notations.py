"""How the books of several games write their figures."""

from xlrules.engine.kinds import Notation

_ARMOURS = (
    "natural leather studded padded hide chain ring scale breastplate half splint banded plate shield mage"
)
# Dice in brackets, as in "11 (2d8+2)", without their digits.
DICE_FORMS = ("(d)", "(d+)", "(d-)", "(d+d)", "(d+d+)")

AC = Notation(
    prefixes=("ac",),
    units=("ac",),
    remarks=(", ", "; ", " in ", " with ", " while ", *(f" {armour}" for armour in _ARMOURS.split())),
    # 5E gives a second AC for a spell or another shape, and 3rd edition lists its parts before the touch AC.
    stat_block_forms=("magearmo", "barkskin", "whileprone", "form,", "form)", "touch"),
)
HIT_POINTS = Notation(units=("hp", "hit points", "each"), stat_block_forms=(*DICE_FORMS, "(hd)"))
ATTACK_BONUS = Notation(units=("to hit", "melee", "ranged"), stat_block_forms=DICE_FORMS)
FEET = Notation(units=("ft.", "ft", "feet", "'"), is_measure=True, stat_block_forms=("(squares)", "(sq)"))
MONTHS = Notation(units=("months", "month"), is_measure=True)
WEEKS = Notation(units=("weeks", "week"), is_measure=True)
LEVEL = Notation(prefixes=("level", "lvl"))
