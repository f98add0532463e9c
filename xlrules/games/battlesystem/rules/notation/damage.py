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
WITH_ADVANTAGE = "with advantage"

_TYPE = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)})\b")
# A part starts after "plus", or at a plus sign that follows a type or lies between a bracket and an average.
_NEXT_PART = re.compile(r",? ?\bplus\b(?![^()]*\))|(?<=\))\s*\+(?=\s*\d+\s*\()")
_SIGN_AFTER_TYPE = re.compile(rf"({_TYPE.pattern}(?: damage)?) ?\+(?![^()]*\))")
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
        return f"{self.dice} {self.type}".strip() + bracket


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
    damage = Damage(tuple(_part(piece.strip(), typed) for piece in pieces), MAGICAL in text)
    plain = damage.plain_parts
    if len(plain) > 1 and any(part.dice.modifier % 1 for part in plain):
        raise XlrulesError(f"{quoted(typed)} has a fraction in one of its parts. Use dice or whole numbers.")
    parse_dice(str(damage.dice))  # The limits on dice hold for the sum too.
    terms = sum(len(part.dice.terms) + (part.dice.modifier != 0 or not part.dice.terms) for part in plain)
    if terms > MOST_KINDS + 1:
        raise XlrulesError(f"{quoted(typed)} is past the limit of {MOST_KINDS + 1} dice and bonuses.")
    return damage


def _part(text: str, typed: str) -> DamagePart:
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
    return DamagePart(dice, "".join(types), save, with_advantage)
