"""What may be said of a weapon in brackets, without changing its bonus to hit or its dice."""

from xlrules.engine.expressions import Condition, Text, words
from xlrules.engine.kinds import Vocabulary
from xlrules.engine.notation import closed_up, without
from xlrules.engine.remarks import digitless, is_harmless

DAMAGE_WORDS = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison"),
    *("psychic", "radiant", "slashing", "thunder", "damage", "magical"),
)
# Commas part nothing here, as "(bite, claws)" may be two attacks.
WEAPON = Vocabulary(
    "sword longsword shortsword greatsword broadsword scimitar rapier sabre falchion dagger axe battleaxe greataxe"
    " handaxe mace maul club greatclub hammer warhammer flail morningstar staff quarterstaff pick spear longspear"
    " shortspear pike lance halberd glaive polearm trident whip javelin dart sling bow longbow shortbow crossbow"
    " arrow rock bite claw slam fist gore hooves talon tail unarmed weapon long short great light heavy hand war"
    " battle bastard composite masterwork mwk melee ranged thrown versatile one-handed two-handed two-hander"
    " reach range ft #ft #feet #' #/#ft",
    ("range #/#", "thrown #/#", "range #|", "reach #|", ", |", ", reach", ", versatile", ", two-handed"),
    is_list=False,
)
# Nobody types this, so it can stand for a versatile weapon's dice in two hands.
_LARGER = "¦"
DICE_REMARK = WEAPON.plus(
    f"{' '.join(DAMAGE_WORDS)} crit #-twenty #-twenty/x# #/x#",
    *("crit x#", f"|{_LARGER}|", f"versatile {_LARGER}|", f"{_LARGER} versatile", f"{_LARGER} two-handed"),
)


def stated_average(remark: Text) -> Text:
    """The figure of a remark such as "avg 4.5". It is blank for any other remark."""
    figure = without(remark, ("average", "avg.", "avg", ":", " "))
    return words(digitless(figure.swapped(".", "")).equals(""), figure)


def leaves_dice_alone(remark: Text, dice: Text) -> Condition:
    """Whether the remark is harmless, apart from any mention of a versatile weapon's next larger die."""
    larger = dice.swapped("d8", "d10").swapped("d6", "d8")
    rest = closed_up(remark).swapped(words(larger.equals(dice), _LARGER, larger), _LARGER)
    # A range of figures is a critical range only if it ends at 20.
    return is_harmless(rest.swapped("-20", "-twenty"), DICE_REMARK)
