"""One hit's damage with its types, as in "1d8+3 piercing plus 3d6 poison (Con 11 half)"."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from xlrules.engine.dice import MOST_KINDS, Dice, lowered, parse_dice
from xlrules.engine.weapon_remarks import DAMAGE_WORDS
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.rules.notation.saves import Save, save_in

MAGICAL = "magical"
DAMAGE_TYPES = tuple(word for word in DAMAGE_WORDS if word not in ("damage", MAGICAL))
PHYSICAL = ("bludgeoning", "piercing", "slashing")
# These are usually added to a weapon's damage, as a flaming sword's fire is.
RIDERS = tuple(name for name in DAMAGE_TYPES if name not in PHYSICAL)
WITH_ADVANTAGE = "with advantage"

_TYPE = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)})\b")
# A part starts after "plus", or at a plus sign that follows a type or lies between a bracket and an average.
_NEXT_PART = re.compile(r",? ?\bplus\b(?![^()]*\))|(?<=\))\s*\+(?=\s*\d+\s*\()")
# After a comma or "and", only a rider is the same hit's: another weapon's type may be another attack's.
_SIGN_AFTER_TYPE = re.compile(
    rf"({_TYPE.pattern}(?: damage)?) ?(?:\+|(?:,|,? ?and|&)(?=[\dd+() -]+(?:{'|'.join(RIDERS)})))(?![^()]*\))"
)
_TWO_AMOUNTS = re.compile(r"\+\d*d|\+\d+\+")
_LAST_BRACKET = re.compile(r"(.*)\(([^()]*)\)")
_IF_ADVANTAGE = re.compile(r"if the attack roll had advantage$")


@dataclass(frozen=True)
class DamagePart:
    """A `type` of "" is an ordinary weapon's."""

    dice: Dice
    type: str = ""
    save: Save | None = None
    with_advantage: bool = False

    @property
    def conditional(self) -> bool:
        return self.save is not None or self.with_advantage

    def __str__(self) -> str:
        bracket = f" ({self.save or WITH_ADVANTAGE})" if self.conditional else ""
        pieces = [self.dice]
        if self.type in RIDERS and not self.conditional and len(self.dice.terms) > 1:
            # Each kind of die has its type, as "1d8+1d6 fire" could be a weapon's 1d8 and only 1d6 of fire.
            *first, last = self.dice.terms
            pieces = [*(Dice((term,)) for term in first), Dice((last,), self.dice.modifier)]
        return " plus ".join(f"{piece} {self.type}".strip() for piece in pieces) + bracket


@dataclass(frozen=True)
class Damage:
    """The parts that always count come first, and there is at least one: it is 0 if all the rest are conditional."""

    parts: tuple[DamagePart, ...]
    # Whether it was written as in "1d8+1 magical slashing", which makes its weapon magical.
    is_magical: bool = False

    def __post_init__(self) -> None:
        merged: list[DamagePart] = []
        for part in self.parts:
            if part.conditional:
                continue
            # Added dice with no type of their own, such as a sneak attack's, are of the type before them.
            if merged and part.type in ("", merged[-1].type):
                merged[-1] = replace(merged[-1], dice=merged[-1].dice + part.dice)
            else:
                merged.append(part)
        conditional = [part for part in self.parts if part.conditional]
        object.__setattr__(self, "parts", (*(merged or [DamagePart(Dice())]), *conditional))

    @property
    def plain_parts(self) -> tuple[DamagePart, ...]:
        """The parts that count on every hit."""
        return tuple(part for part in self.parts if not part.conditional)

    @cached_property
    def dice(self) -> Dice:
        """The plain parts added up, without their types."""
        return sum((part.dice for part in self.plain_parts), Dice())

    def of_type(self, kind: str) -> "Damage":
        return replace(self, parts=tuple(replace(part, type=kind) for part in self.parts))

    def __str__(self) -> str:
        text = " plus ".join(map(str, self.parts))
        return re.sub(r"^\S+", rf"\g<0> {MAGICAL}", text) if self.is_magical else text


@lru_cache(maxsize=4096)
def parse_damage(typed: str) -> Damage:
    """Reads all that `parse_dice` does, and keeps the types and conditions."""
    text = " ".join(lowered(typed).split())
    text = re.sub(r"(?<=[a-z)])\.$", "", text)
    pieces = _NEXT_PART.split(_SIGN_AFTER_TYPE.sub(r"\1 plus ", text))
    parts = (_part(piece.strip(), typed, is_first=not place) for place, piece in enumerate(pieces))
    damage = Damage(tuple(parts), MAGICAL in text)
    plain = damage.plain_parts
    if len(plain) > 1 and any(part.dice.modifier % 1 for part in plain):
        raise XlrulesError(f"{quoted(typed)} has a fraction in one of its parts. Use dice or whole numbers.")
    parse_dice(str(damage.dice))  # The limits on dice hold for the sum too.
    terms = sum(len(part.dice.terms) + (part.dice.modifier != 0 or not part.dice.terms) for part in plain)
    if terms > MOST_KINDS + 1:
        raise XlrulesError(f"{quoted(typed)} is past the limit of {MOST_KINDS + 1} dice and bonuses.")
    return damage


def _part(text: str, typed: str, is_first: bool) -> DamagePart:
    text = _IF_ADVANTAGE.sub(f"({WITH_ADVANTAGE})", text)
    save, with_advantage = None, False
    if bracketed := _LAST_BRACKET.fullmatch(text):
        save, with_advantage = save_in(bracketed[2]), bracketed[2].strip() == WITH_ADVANTAGE
        if save or with_advantage:
            text = bracketed[1].strip()
    types = set(_TYPE.findall(text))
    if len(types) > 1:
        raise XlrulesError(
            f"{quoted(typed)} gives the same dice two types. Write it as in 1d8+3 piercing plus 2d6 fire."
        )
    # An error quotes the user's own spelling where this part is the whole entry.
    dice = parse_dice(typed if not text or text == lowered(typed) else text)
    part = DamagePart(dice, "".join(types), save, with_advantage)
    may_hold_the_weapon = is_first if part.conditional else part.type in RIDERS
    if may_hold_the_weapon and _TWO_AMOUNTS.search(text.replace(" ", "").lstrip("+")):
        raise XlrulesError(
            f"In {quoted(typed)}, the last words may be about all of it, or only the last dice."
            f" Give each part its type, as in 1d8 slashing plus 1d6 {part.type or 'fire'}."
        )
    return part
