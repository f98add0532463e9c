"""How the books of several games write their figures, and the remarks that leave each figure as it is."""

from dataclasses import replace

from xlrules.engine.kinds import MOST_CREATURES, Kind, Notation, Vocabulary, decimal, whole
from xlrules.engine.tables import NumberColumn
from xlrules.engine.weapon_remarks import WEAPON

# Excel's numbers for the first day of 2025, and the last of 2035.
_DAYS = 45_658, 49_674
DICE_WORDS = "#d# #d#+# #d#-# #d#+#d# #d#+#d#+#"
_AVERAGE = "average avg"
_SUITS = ("leather", "studded", "padded", "hide", "chain", "chainmail", "mail", "scale", "splint", "banded")
_ENCHANTABLE = (*_SUITS, "plate", "breastplate", "armour", "armor")
# A bonus beside a suit is its enchantment, as in "plate +1". A joining word needs a word before it, since
# "6 (+ shield)" has not counted the shield yet.
ARMOUR = Vocabulary(
    " ".join(f"{suit} +#{suit} {suit}+# {suit}+shield" for suit in _ENCHANTABLE)
    + " natural ring half-plate platemail ringmail brigandine lamellar barding shield buckler shirt field full suit"
    f" light heavy large small wooden steel magic unarmoured unarmored none in with dex {_AVERAGE}",
    (" + ", " & ", " and ", "/shield", "w/ ", "half plate", "no shield"),
)
DESCENDING_AC = Notation(("ac",), ("ac",), ARMOUR.plus("ac descending shield+#"))
# 3rd edition lists the parts of an AC, and then two lesser ones.
_ASCENDING = replace(ARMOUR, lists_bonuses=True).plus(
    "ac ascending defense +#dex -#dex dex+# +#natural +#size -#size +#full size dodge deflection",
    *("touch #", "flat-footed #", "# without shield"),
)
AC = Notation(("ac",), ("ac",), _ASCENDING)
HIT_POINTS = Notation(
    units=("hp",),
    vocabulary=Vocabulary(
        f"hp hit points each {_AVERAGE} maximum max rolled per soldier creature man head #hd {DICE_WORDS}"
    ),
)
ATTACK_BONUS = Notation(vocabulary=WEAPON.plus(DICE_WORDS, "to hit"))
FEET = Notation(
    units=("ft.", "ft", "feet", "'", "’"),
    vocabulary=Vocabulary("ft feet walk walking mounted #squares #sq", ("on foot", "in armor", "in armour")),
)
# In these games a speed is a round's. Other ways of moving may follow it.
SPEED = replace(
    FEET,
    vocabulary=FEET.vocabulary.plus("hover ' ’", "per round", "fly #", "swim #", "climb #", "burrow #"),
)
RANGE = replace(
    FEET,
    vocabulary=Vocabulary("ft feet #squares bow longbow shortbow crossbow sling javelin"),
    zeros=("melee", "none"),
)
MONTHS = Notation(units=("months", "month"), vocabulary=Vocabulary("months mo"))
WEEKS = Notation(units=("weeks", "week"), vocabulary=Vocabulary("weeks wks"))
# A fighter, as in "F1", has no powers that a rating would count.
_LEVEL = Notation(
    ("level", "lvl", "f"), ("st", "nd", "rd", "th", "th-level"), Vocabulary(f"level lvl hd {_AVERAGE}")
)
LEVEL = replace(decimal(0, 100), notation=_LEVEL)
# The class of the troops changes a rating, so only a leader's can always be passed over.
_CLASSES = "fighter cleric magic-user mage wizard thief dwarf elf halfling paladin knight druid ranger lord"
# It may also come first, as in "Fighter 10" and the books' "F10".
_CLASS_FIRST = ("fighter", "ftr", "cleric", "mage", "mu", *_LEVEL.prefixes, "c", "m")
LEADER_LEVEL = replace(LEVEL, notation=Notation(_CLASS_FIRST, _LEVEL.units, _LEVEL.vocabulary.plus(_CLASSES)))
_HEADS = Notation(
    vocabulary=Vocabulary(
        "men troops soldiers warriors creatures strong infantry foot cavalry archers crossbowmen spearmen pikemen"
        " swordsmen horsemen riders knights militia levies guards humans elves dwarves orcs goblins approx"
    )
)


def head_count(lowest: int) -> Kind:
    return whole(lowest, MOST_CREATURES, notation=_HEADS)


def caution_of_dates(*counts: NumberColumn) -> None:
    """Excel turns 8/10 into a day of this year. A formula sees only its number, which is seldom a round one."""
    first, last = _DAYS
    for count in counts:
        figure = count.otherwise(0)
        count.table.caution(
            (figure >= first) & (figure <= last) & ((figure / 10).rounded_down() * 10 < figure),
            f"{count.label} may be a date that Excel made of an entry such as 8/10. If so, type it again.",
            count,
        )
