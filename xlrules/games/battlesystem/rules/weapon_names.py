"""What a weapon's name, such as "Silvered spear" or "Longsword +1", says that it is."""

import re
from functools import lru_cache

from xlrules.engine import Condition, Table, Text, Values, join, words, words_first
from xlrules.engine import operations as op
from xlrules.engine.notation import holds
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL

# Magic comes first, as it gets past all that either metal does.
_STEMS = {"magic": MAGICAL, "silver": "silvered", "adamant": "adamantine"}
_DENIALS = (
    " non ",
    " not ",
    " no ",
    " formerly ",
    " ex ",
    " anti ",
    "magic to hit",
    "silver dragon",
    "silver free",
)
# These are applied in order. A stem then counts only where it starts a word, so "unsilvered" does not.
_SWAPS = (
    *((mark, " ") for mark in "-(,/"),
    ("not +", "x"),
    # The sides of every die end in an even digit, so a plus after one is damage, as in 1d8+2.
    *((f"{digit}+", "") for digit in "02468"),
    *((word, " magic") for word in (" enchanted", "+1", "+2", "+3", "+4", "+5")),
    *((phrase, " x") for phrase in _DENIALS),
)
# The magic weapons of SRD 5.1 and 5.2, or the words that only their names have.
_FAMOUS = (
    *("berserker axe", "dancing sword", " defender ", "dragon slayer", "dwarven thrower", "energy bow"),
    *("flame tongue", "frost brand", "giant slayer", "holy avenger", "luck blade", "nine lives stealer"),
    *("oathbow", "sun blade", "thunderous greatclub", "vorpal", "dagger of venom", "javelin of lightning"),
    *(
        "scimitar of speed",
        "of disruption",
        "of smiting",
        "mace of terror",
        "of life stealing",
        "of sharpness",
    ),
    *("of wounding", "of thunderbolts", "of fish command", "of slaying", "of the acrobat", "of warning"),
    *("staff of power", "staff of striking", "of the magi", "of withering", "of the woodlands"),
    *("of thunder and lightning", "rod of lordly might"),
)
_IS_FAMOUS = op.holds_any(_FAMOUS)
# A name that has none of these words is ordinary, which saves working out the whole rule for it.
_HINT = re.compile("|".join([*_STEMS, *_FAMOUS, r"enchanted|\+"]))
_name = Table("weapon_name").given_text("name")


@text_rule
def kind_named(name: Text) -> Text:
    """Gives "magical", "silvered" or "adamantine" if a word in the name says so, or else nothing."""
    text = join(" ", Text(op.NAME_KEY, name))
    for old, new in _SWAPS:
        text = text.swapped(old, new)
    return words_first([(holds(text, f" {stem}"), kind) for stem, kind in _STEMS.items()])


def kind_of_weapon(name: Text) -> Text:
    """As `kind_named`, but a weapon such as Flame Tongue is magical too."""
    return words(Condition(_IS_FAMOUS, join(" ", Text(op.NAME_KEY, name), " ")), MAGICAL, kind_named(name))


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str:
    if not _HINT.search(f" {name.lower()} "):
        return ""
    return str(Values({_name: name}).of(kind_of_weapon(_name)))
