"""A stat block's line of resistances, immunities or vulnerabilities."""

import re
from dataclasses import dataclass
from functools import lru_cache

from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.games.battlesystem.rules.notation.damage import DAMAGE_TYPES, PHYSICAL
from xlrules.games.battlesystem.rules.notation.lists import parted

CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "paralysed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
METALS = ("silvered", "adamantine")
# These words may stand in a list of types, and change nothing.
FILLERS = ("and", "damage", "none")
# This starts a clause that has no rule, in the stored form.
NOT_COUNTED = "not counted:"

_METAL = r"(silver(?:ed)?|adamantine)"
_NONMAGICAL = re.compile(
    r"(?:\b(?:from|that is|that's) )?\bnon-?magic(?:al)?\b(?: attacks?| weapons?)?"
    rf"(?:,? (?:that (?:aren't|are not|isn't)|not made with|not|except) {_METAL}(?: or {_METAL})?(?: weapons)?)?"
)
# One of these words shows that a clause holds only at times, as in "piercing from magic weapons".
_QUALIFIER = re.compile(r"\b(?:from|while|when|if|in|by|that|against|except|see|of|with)\b|\(")


@dataclass(frozen=True)
class Defences:
    """`types` hold against every attack. `nonmagical` hold unless the weapon is magical, or of a metal in `unless`."""

    types: tuple[str, ...] = ()
    nonmagical: tuple[str, ...] = ()
    unless: str = ""
    conditions: tuple[str, ...] = ()
    # Clauses that there is no rule for, such as "damage from spells".
    left_out: tuple[str, ...] = ()

    def __str__(self) -> str:
        clauses = [", ".join(self.types), self._weapons_clause(), ", ".join(self.conditions)]
        return "; ".join([*filter(None, clauses), *(f"{NOT_COUNTED} {one}" for one in self.left_out)])

    def _weapons_clause(self) -> str:
        if not self.nonmagical:
            return ""
        *others, last = self.nonmagical
        listed = f"{', '.join(others)}, and {last}" if len(others) > 1 else " and ".join(self.nonmagical)
        return f"{listed} from nonmagical attacks" + (f" that aren't {self.unless}" if self.unless else "")


@lru_cache(maxsize=1024)
def parse_defences(typed: str) -> Defences:
    """Only bludgeoning, piercing and slashing can be "nonmagical", so a comma may stand for the semicolon."""
    words: list[str] = []
    nonmagical: list[str] = []
    left_out: list[str] = []
    unless = ""
    for clause in parted(typed.lower().replace("’", "'").rstrip(". ")):
        weapons = _NONMAGICAL.search(clause)
        named = tuple(filter(None, weapons.groups())) if weapons else ()
        metal = " or ".join(one for one in METALS if one.startswith(named))
        rest = _NONMAGICAL.sub(" ", clause, count=1)
        # A remark on a condition, as in "charmed (with Mind Blank)", has no bearing on damage.
        rest = re.sub(rf"\b({'|'.join(CONDITIONS)}) \([^()]*\)", r"\1", rest)
        if clause.startswith(NOT_COUNTED) or _QUALIFIER.search(rest) or (weapons and nonmagical):
            left_out.append(clause.removeprefix(NOT_COUNTED).replace(";", ",").strip())
            continue
        listed = _known_words(rest)
        if weapons:
            physical = [word for word in listed if word in PHYSICAL]
            nonmagical, unless = physical or list(PHYSICAL), metal
            listed = [word for word in listed if word not in PHYSICAL]
        words += listed
    return Defences(
        tuple(one for one in DAMAGE_TYPES if one in words),
        tuple(one for one in PHYSICAL if one in nonmagical),
        unless,
        tuple(one for one in CONDITIONS if one in words),
        tuple(left_out),
    )


def _known_words(text: str) -> list[str]:
    words = re.findall(r"[^\s,/&]+", text)
    for word in words:
        if word not in (*DAMAGE_TYPES, *CONDITIONS, *FILLERS):
            hint = suggestion(word, [*DAMAGE_TYPES, *CONDITIONS])
            example = " Write them as in cold; bludgeoning, piercing, and slashing from nonmagical attacks."
            raise XlrulesError(f"{quoted(word)} is not a damage type or a condition.{hint or example}")
    return words
