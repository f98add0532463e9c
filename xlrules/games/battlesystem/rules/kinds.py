"""The kinds of entry that are written in a stat block's words, and how a sheet reads each of them.

A sheet takes the stored forms and the commonest others. It shows a problem for the rest, never another value.
"""

from dataclasses import replace

from xlrules.engine import Condition, Text, any_of, join, words
from xlrules.engine import operations as op
from xlrules.engine.kinds import DICE, TEXT, Wording
from xlrules.engine.notation import before, before_last, behind, closed_up, holds, in_brackets, trimmed
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.damage_text import (
    PLUS,
    is_typed_plainly,
    may_share_a_rider,
    unconditional,
    with_types_as,
)
from xlrules.games.battlesystem.rules.notation import (
    ABILITIES,
    DAMAGE_TYPES,
    PHYSICAL,
    parse_attack,
    parse_damage,
    parse_defences,
    printed,
)
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL, WITH_ADVANTAGE
from xlrules.games.battlesystem.rules.notation.defences import CONDITIONS, FILLERS, METALS, NOT_COUNTED
from xlrules.games.battlesystem.rules.notation.lists import parted

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
# Typed in a field, this stops a monster from filling it.
NONE = "none"
# Nobody types this, so it can stand for a phrase that has been understood.
_MARK = "¦"


def _size(text: str) -> str:
    """A stat block goes on with the creature's type, as in "Medium humanoid". A table may give only "M"."""
    word = text.lower().split()[0]
    size = next((size for size in SIZES if word in (size, size[0])), None)
    if not size:
        raise XlrulesError(f"{quoted(text)} is not a size. Type one of {', '.join(SIZES)}.")
    return size


def _first_word(text: Text) -> Text:
    return before(text, " ")


def _is_size(text: Text, size: Text) -> Condition:
    return any_of(size.equals(one) for one in SIZES)


def _stored_attack(entry: str) -> str:
    """A DM may keep notes among a unit's other attacks, so what is not an attack stays as it is."""
    try:
        return str(parse_attack(entry))
    except XlrulesError:
        return entry


def _has_condition(text: Text) -> Condition:
    return any_of(holds(text, ending) for ending in (" half)", " negates)", f"({WITH_ADVANTAGE})"))


def _plain_damage(text: Text) -> Text:
    return words(_has_condition(text), before_last(before(text, "("), PLUS), text)


def _stored_damage(text: Text, dice: Text) -> Text:
    whole = text
    for ability in ABILITIES:
        whole = whole.swapped(f"({ability} ", f"({ability.title()} ")
    return closed_up(words(_has_condition(text), whole, dice).swapped(" damage", ""))


def _is_damage(text: Text, damage: Text) -> Condition:
    """Only conditional parts may follow the first of them, and no type may hide in a remark."""
    conditional = behind(damage.swapped(f" {MAGICAL}", ""), unconditional(damage)).swapped("plus (", "(")
    shape = Text(op.WITHOUT_DIGITS, with_types_as(conditional, "")).swapped(PLUS, "|")
    for gone in ("+d", "|d"):
        shape = shape.swapped(gone, gone[0])
    shape = shape.swapped("+", "").swapped("-", "")
    for ability in ABILITIES:
        shape = shape.swapped(f"({ability.title()}  ", "(")
    for ending in ("half", "negates", WITH_ADVANTAGE):
        shape = shape.swapped(f"| ({ending})", "")
    remark = join(" ", in_brackets(text))
    unread = words(holds(damage, "("), shape, words(~with_types_as(remark, "").equals(remark), remark))
    plain = unconditional(damage)
    return unread.equals("") & is_typed_plainly(plain) & ~may_share_a_rider(plain)


def _stored_defences(text: Text, dice: Text) -> Text:
    return text.swapped("’", "'")


def _are_defences(text: Text, line: Text) -> Condition:
    marked = join(before(line, NOT_COUNTED), ";").swapped("nonmagical weapons", "nonmagical attacks")
    silvered, adamantine = METALS
    marked = marked.swapped(adamantine, silvered).swapped(f"{silvered} or {silvered}", silvered)
    marked = marked.swapped(f"nonmagical attacks that aren't {silvered};", "nonmagical attacks;")
    marked = marked.swapped(" damage", "")
    for name in PHYSICAL:
        marked = marked.swapped(f"{name} from nonmagical attacks;", f"{name} {_MARK};")
    # With two spaces between words, each has one of its own on both sides.
    rest = join(" ", marked.swapped(",", " ").swapped(";", " ").swapped(" ", "  "))
    for word in (*DAMAGE_TYPES, *CONDITIONS, *FILLERS):
        rest = rest.swapped(f" {word} ", "")
    uncounted = behind(line, NOT_COUNTED).swapped(f"; {NOT_COUNTED}", "")
    return trimmed(rest).otherwise(_MARK).equals(_MARK) & ~holds(uncounted, ";")


# Excel's limit for one cell is 32,767 characters.
LONG_TEXT = replace(TEXT, longest=32_000)
ATTACKS = replace(LONG_TEXT, read=lambda text: printed(map(_stored_attack, parted(text))))
DAMAGE = replace(
    DICE,
    read=lambda text: str(parse_damage(text)),
    wording=Wording(
        "dice, such as 1d8+2 or 1d8+3 piercing plus 2d6 fire, or a number",
        _stored_damage,
        _is_damage,
        _plain_damage,
    ),
)
DEFENCES = replace(
    LONG_TEXT,
    read=lambda text: str(parse_defences(text)) or NONE,
    wording=Wording(
        "damage types, as in cold; bludgeoning, piercing, and slashing from nonmagical attacks",
        _stored_defences,
        _are_defences,
    ),
)
SIZE = replace(
    TEXT,
    read=_size,
    wording=Wording(f"one of {', '.join(SIZES)}", lambda text, dice: _first_word(text), _is_size),
)
