"""Kit that some troops' name gives them, as "pikemen" does, or only promises, as "cavalry" does."""

import re
from dataclasses import replace

from xlrules.games.mymics.importers.equipment import Equipment
from xlrules.games.mymics.importers.groups import Group
from xlrules.games.mymics.importers.kit_words import ITEM, item_of
from xlrules.games.mymics.importers.negation import has_negation
from xlrules.rosters.grid import Cell

_NAMED_FOR_WEAPON = re.compile(r"(pike|spear|axe)m[ae]n|(halberd)ier|(lance)r|(sword)sm[ae]n", re.I)
_NAMED_FOR_MISSILE = re.compile(
    r"((?:long|cross|short) ?bow) ?m[ae]n|(sling)er|(javelin)(?:eer| ?m[ae]n| thrower)", re.I
)
_POLE_ARMS = ("pike", "spear", "halberd", "lance")
# Besides the listed kit, these words promise something in a column without saying what.
_PROMISES = {
    "mount": r"\bmounted|cavalry|\bcav\b|\bhorse|riders?\b|lancer|dragoon|hussar|\bcamel|chariot|cataphract|cuirassier",
    "missile": r"archers?\b|bowm[ae]n|musketeer|throwers?\b|peltast|arbalest",
    "armour": r"\b(?:armou?red|mailed|heavy|hvy)\b",
    "shield": r"\bshield",
    "artillery": r"ballist|artiller",
    "enchanted_weapons": r"\b(?:enchanted|magic(?:al)?)\b(?![- ]user)",
    "low_caster": r"\b(?:cleric|priest|mage|wizard|(?:spell-?)?caster|acolyte|adept)s?\b",
    "flying": r"\b(?:harp(?:y|ies)|gargoyles?|dragons?|wyverns?|manticores?|pegataurs?|pixies?|sprites?|rocs?)$",
}
# What else keeps the promise of a column.
_KEPT_BY = {
    "armour": {"ac"},
    "shield": {"ac"},
    "enchanted_weapons": {"enchanted_armour", "low_caster"},
}
_ADVICE = {
    "flying": 'Put "flying" before their name, or write "cannot fly"',
    "low_caster": "Give their class and level, as in (C3)",
    "enchanted_weapons": "Name what is enchanted, or rename them",
}


def weapon_in_name(group: Group, equipment: Equipment) -> Equipment:
    """Pikemen have pikes beside their daggers, unless the text gives them another weapon of that kind."""
    armed = _NAMED_FOR_WEAPON.search(group.name) or _NAMED_FOR_MISSILE.search(group.name)
    if not armed:
        return Equipment()
    word = armed[armed.lastindex or 0].lower()
    kind = _POLE_ARMS if word in _POLE_ARMS else (word,)
    named = Equipment().read(replace(group.prose, text=word))
    if armed.re is _NAMED_FOR_MISSILE and "missile" in settled_in(equipment):
        # Longbowmen with "javelins" or "bows" may have longbows all the same.
        if equipment.shoots_less_far_than(named):
            return Equipment(
                doubts={
                    "missile": replace(group.prose, text=group.name).doubted(
                        "List their longest missile, or rename them"
                    )
                }
            )
        return Equipment()
    if any(weapon.endswith(kind) for weapon in equipment.weapons):
        return Equipment()
    return named


def kit_not_given(group: Group, equipment: Equipment, has_artillery: bool) -> dict[str, Cell]:
    """Cavalry with no mounts named, or archers with no bows, cannot be rated as if they had none."""
    text, name = group.name.lower(), replace(group.prose, text=group.name)
    settled = (
        settled_in(equipment) | group.rank.columns().keys() | ({"artillery"} if has_artillery else set())
    )
    # With a class, "Red Dragons (F1)" is only a name.
    settled |= {"flying"} if group.rank.kind else set()
    by_name = dict.fromkeys(promised_by(text, [equipment]), name)
    promises = equipment.promises | by_name
    if group.rank.kind or has_negation(text):
        promises.pop("low_caster", None)
    # A row that is called cavalry or archers, or has lances, has to say that it lacks what they usually have.
    implied = {*by_name, *(["mount"] if "lance" in equipment.weapons else [])}
    lacking: dict[str, Cell] = {
        column: "none"
        for column in ("mount", "missile")
        if column in implied & settled and not equipment.cells.get(column)
    }
    return lacking | {
        column: words.doubted(_ADVICE.get(column, f"Name their {column}, or write no {column}"))
        for column, words in promises.items()
        if not (is_kept(column, settled) or equipment.doubts)
    }


def promised_by(name: str, kits: list[Equipment]) -> list[str]:
    """The columns in which a name in lower case promises something, other than a weapon that they hold."""
    promised = [column for column, words in _PROMISES.items() if re.search(words, name)]
    held = {weapon for kit in kits for weapon in kit.weapons}
    promised += [column for column, item in map(item_of, ITEM.finditer(name)) if item not in held]
    return list(dict.fromkeys(promised))


def is_kept(promise: str, settled: set[str]) -> bool:
    return bool({promise, *_KEPT_BY.get(promise, ())} & settled)


def settled_in(equipment: Equipment) -> set[str]:
    """The columns in which they are said to have something, or to lack it."""
    ac = ["ac"] if equipment.has_ac else []
    return {*equipment.cells, *ac, *(thing.column for thing in equipment.denied)}
