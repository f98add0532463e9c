"""Checks for an attack that would count once a round, although its name says otherwise."""

from xlrules.engine import Condition, Text, join, when
from xlrules.engine import operations as op
from xlrules.games.battlesystem.rules.routines import SUFFIXES, AttackColumns
from xlrules.games.battlesystem.rules.units import fields
from xlrules.games.battlesystem.rules.units.attacks_in_use import attacks, first_name
from xlrules.games.battlesystem.rules.units.fields import table
from xlrules.games.battlesystem.rules.units.from_monster import is_monster

MISSILES = op.holds_any(["bow", "sling", "javelin", "dart"])
# These are looked for in what `_spaced` gives. It has no letter x, so "extra" is " e tra" there.
_SEVERAL = op.holds_any(
    [
        *(f" {count} " for count in (*"2345678", "two", "three", "four", "five")),
        *("multiattack", "multi attack", "attacks", " e tra", "twice", "thrice", "double", "flurry"),
        *("dual", "twin", "pair", "both", "shots", "claw / claw", "claw claw"),
    ]
)
_JOINED = op.holds_any([" and ", "&", "bite+", "bite /", "/ bite", "/ claw", "bite claw", "claw bite", " + "])
# These two are looked for in a key with a bar before it.
_LISTED = op.holds_any(["bite,", "claw/", "claw c"])
_MANY = op.holds_any([f"|{count} " for count in range(9, 21)])
_AT_TIMES = op.holds_any([" or ", " only ", "backup", "spare", "charg", "reaction", "ranged", "thrown"])
# These are looked for in a key with a bar before it.
_NOT_EVERY_ROUND = op.holds_any(
    [
        *("|or ", "(or ", "instead", "(alt", "versatile", "(two-hand", "(two hand", "(once", "(if "),
        *("(when ", "(only", "recharge", "/day", "/ day", "/rest", "/ rest", "per day"),
    ]
)
_TRAITS_OF_SEVERAL = op.holds_any(
    [
        *("multiattack", "multi-attack", "multi attack", "extra attack"),
        *("2 attacks", "3 attacks", "two attacks", "twice"),
    ]
)


def _spaced(name: Text) -> Text:
    """A name with a space round each word and each count, as in "Claws x2" and "Claws (2/round)"."""
    text = join(" ", Text(op.NAME_KEY, name), " ")
    # A key has ∗ for an asterisk.
    for mark in "x×∗(),-":
        text = text.swapped(mark, " ")
    text = Text(op.TRIM, text.swapped("/", " / ")).swapped(" shield", "¦")
    # Neither a shield nor a second hand is another attack.
    for harmless in ("and¦", "&¦", "+¦", "two hand", "2 hand"):
        text = text.swapped(harmless, "")
    return join(" ", text, " ")


def check_attack_counts() -> None:
    first, second = fields.first_attack, fields.further_attacks[0]
    name = table.text_step("attack_words", _spaced(first_name))
    key = join("|", Text(op.NAME_KEY, first_name))
    has_more = (
        Condition(_JOINED, name)
        | Condition(_LISTED, key)
        | Condition(_TRAITS_OF_SEVERAL, Text(op.NAME_KEY, fields.traits))
    )
    names_several = table.flag_step(
        "attack_names_several",
        (first.dice.given & (Condition(_SEVERAL, name) | Condition(_MANY, key)))
        | (~is_monster & ~second.dice.given & has_more),
    )
    table.check(
        ~first.count.given & names_several,
        "Attacks is needed, as Attack or Traits speaks of more than one.",
        first.count,
    )
    table.caution(
        is_monster & first.dice.given & ~first.count.given & (attacks[0].count > 1),
        "Damage is one hit's, and it attacks as often as the monster does. To change that, fill in Attacks.",
        first.dice,
    )
    for suffix, typed in zip(SUFFIXES[1:], fields.further_attacks, strict=True):
        _check_further(typed, table.text_step(f"attack_words{suffix}", _spaced(typed.name)))


def _check_further(typed: AttackColumns, name: Text) -> None:
    key = Text(op.NAME_KEY, typed.name)
    table.check(
        Condition(_NOT_EVERY_ROUND, join("|", key)),
        f"{typed.name.label} would count every round. Put it under Other attacks or Area.",
        typed.name,
    )
    shots = when(Condition(MISSILES, key)) + when(Condition(MISSILES, Text(op.NAME_KEY, first_name)))
    is_unsure = Condition(_SEVERAL, name) | Condition(_AT_TIMES, name) | (key.given & shots.equals(1))
    table.check(
        table.flag_step(f"{typed.name.name}_is_unsure", typed.dice.given & ~typed.count.given & is_unsure),
        f"Type how many it makes every round under {typed.count.label}."
        " If it is used instead of the first, move it to Other attacks.",
        typed.count,
    )
