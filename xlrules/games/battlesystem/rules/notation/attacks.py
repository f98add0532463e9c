"""An attack's range, and attacks written out whole, as in "2 x Longbow +4 1d8+2 piercing, ranged"."""

import re
from dataclasses import dataclass

from xlrules.engine.dice import MINUS_SIGNS
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.notation.damage import Damage, parse_damage
from xlrules.games.battlesystem.rules.notation.lists import parted

MELEE, RANGED, THROWN = "melee", "ranged", "thrown"

_FEET = r"(?: ?(?:ft\.?|feet|'))?"
_RANGE_WORDS = re.compile(
    rf"(?P<reach>reach \d+{_FEET}|melee|touch|reach)|(?P<thrown>thrown)"
    rf"|(?P<range>(?:range )?\d+{_FEET} ?/ ?\d+{_FEET}|range \d+{_FEET}|ranged|missile)|(?P<feet>\d+){_FEET}"
    r"|\b(?:or|and|weapon|spell|attack)\b|[\s,()]"
)
# The longest reach in the SRD's Huge creatures. A bare distance above it is a range.
_LONGEST_REACH = 15
_WEAPONS = {
    RANGED: r"\w*bows?|sling|darts?|blowgun|rocks?|boulder|musket|pistol|rifle|arrows?|bolt|ray|ballista|net",
    THROWN: r"spear|javelin|dagger|handaxe|hand axe|trident|light hammer|harpoon",
    MELEE: r"\w*sword|\w*axe|\w*club|\w*hammer|\w*staff|mace|maul|flail|glaive|halberd|lance|pike|morningstar"
    r"|rapier|scimitar|sickle|whip|pick|bite|claws?|slam|fists?|gore|hooves|tail|talons?|beak|tentacles?"
    r"|sting|tusks?|ram|horns?|pseudopod|rend|unarmed",
}
_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,3}) ?[x×] )?(?P<name>.+?)[.:,]? (?P<bonus>[+-]\d\d?)(?: to hit)?[,:]? (?P<rest>\(?d?\d.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Attack:
    """`count` attacks of one kind. `range` is melee, ranged, thrown, or "" if it is not known."""

    name: str
    count: int
    bonus: int
    damage: Damage
    range: str = ""

    def __str__(self) -> str:
        text = f"{self.count} x {self.name} {self.bonus:+d} {self.damage}"
        return f"{text}, {self.range}" if self.range else text


def _range_in(text: str) -> str | None:
    """The range that the whole text describes, or None if it is anything else."""
    text = text.lower().rstrip(".")
    if _RANGE_WORDS.sub("", text):
        return None
    said = set()
    for word in _RANGE_WORDS.finditer(text):
        if word["feet"]:
            said.add("reach" if int(word["feet"]) <= _LONGEST_REACH else "range")
        elif word.lastgroup:
            said.add(word.lastgroup)
    if "thrown" in said or said == {"reach", "range"}:
        return THROWN
    return MELEE if "reach" in said else RANGED if said else None


def parse_range(text: str) -> str:
    """Reads "reach 5 ft." as melee, "150/600" as ranged, and both together as thrown. A blank gives ""."""
    if not text.strip():
        return ""
    if found := _range_in(text.strip()):
        return found
    raise XlrulesError(f"{quoted(text)} is not a range. Type melee, ranged or thrown, or as in 150/600.")


def range_of_weapon(name: str) -> str:
    """The range that a weapon of this name usually has, or "" for an unknown one."""
    return next(
        (kind for kind, names in _WEAPONS.items() if re.search(rf"\b(?:{names})\b", name.lower())), ""
    )


def weapon_words(kind: str) -> list[str]:
    """The words that end the names of weapons with this range, in the singular, for a sheet to look for."""
    return _WEAPONS[kind].replace(r"\w*", "").replace("s?", "").split("|")


def parse_attack(text: str) -> Attack:
    found = _ATTACK.fullmatch(re.sub(f"[{MINUS_SIGNS}]", "-", text))
    if not found:
        raise XlrulesError(f"{quoted(text)} is not an attack. Write one as in 2 x Longbow +4 1d8+2 piercing.")
    pieces = parted(found["rest"], ",")
    ranges = [piece for piece in pieces[1:] if _range_in(piece)]
    damage = ", ".join(piece for place, piece in enumerate(pieces) if not (place and piece in ranges))
    if re.fullmatch(r"\([^()]*\)", damage):  # The routine result prints dice in brackets.
        damage = damage[1:-1]
    count, bonus = int(found["count"] or 1), int(found["bonus"])
    return Attack(found["name"], count, bonus, parse_damage(damage), parse_range(" ".join(ranges)))


def parse_attacks(text: str) -> tuple[Attack, ...]:
    return tuple(map(parse_attack, parted(text)))
