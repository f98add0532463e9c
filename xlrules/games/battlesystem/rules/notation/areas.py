"""Breaths, spells and other actions that force a save, as in "fireball 8d6 fire, 20-foot sphere, Dex 15"."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from xlrules.engine.dice import Dice, lowered
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.games.battlesystem.rules.notation.damage import Damage, parse_damage
from xlrules.games.battlesystem.rules.notation.lists import parted
from xlrules.games.battlesystem.rules.notation.saves import OUTCOME, Save, save_in

TARGETS = "targets"
USUAL_WIDTH = 5
EXAMPLE = "Write it as in fireball 8d6 fire, 20-foot sphere, Dex 15, 2 uses."
_FEET = r"[- ]?(?:foot|feet|ft\.?|')"
_SHAPE = re.compile(
    rf"(?:an? )?(?P<size>[1-9]\d{{0,3}}){_FEET}[- ]?(?P<radius>radius)?(?:long)?,? ?"
    rf"(?:(?:by )?(?P<width>[1-9]\d?){_FEET}(?:[- ]wide)? )?"
    r"(?P<form>cone|line|sphere|cube|cylinder|emanation|square)?"
    rf"(?: (?:that is )?(?P<wide>[1-9]\d?){_FEET} wide)?"
)
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_TARGETS = re.compile(rf"({'|'.join(NUMBER_WORDS)}|[1-9]\d?) (?:target|creature)s?")
_USES = re.compile(r"([1-9]\d{0,2})(?: uses?|/day| per day)")
_RECHARGE = re.compile(r"recharge ([1-6])(?: ?- ?6)?")
_AFTER_A_REST = re.compile(r"recharges after a (?:short or )?(?:long |short )?rest")
_LIMIT_IN_BRACKETS = re.compile(r" ?\((recharge[^()]*|\d+/day)\)[.:]?", re.IGNORECASE)
_NAME_AND_DAMAGE = re.compile(r"(.*?)[.:]? ?(?<![^ ])(d?\d.*)?", re.IGNORECASE)


# The square feet that each shape covers, from its size and width. These take numbers and rules alike.
GROUND: dict[str, Callable[[Any, Any], Any]] = {
    "cone": lambda size, width: size * size / 2,
    "line": lambda size, width: size * width,
    "cube": lambda size, width: size * size,
}


def round_ground(radius: Any, width: Any = None) -> Any:
    """The square feet that any other shape covers."""
    return math.pi * radius * radius


@dataclass(frozen=True)
class Shape:
    """`size` is a length, radius or side in feet. For the form "targets" it is how many. Only a line has a width."""

    form: str
    size: int
    width: int = USUAL_WIDTH

    @property
    def square_feet(self) -> float:
        """The ground that it covers, which is 0 for chosen targets."""
        return 0 if self.form == TARGETS else GROUND.get(self.form, round_ground)(self.size, self.width)

    def __str__(self) -> str:
        if self.form == TARGETS:
            return "one target" if self.size == 1 else f"{self.size} targets"
        width = "" if self.width == USUAL_WIDTH else f" {self.width} feet wide"
        return f"{self.size}-foot {self.form}{width}"


@dataclass(frozen=True)
class Area:
    """With no `save` it always deals its damage. With neither `uses` nor `recharge` it can be used every round."""

    name: str
    damage: Damage
    shape: Shape
    save: Save | None = None
    uses: int | None = None
    # The lowest roll of a d6 that recharges it.
    recharge: int | None = None

    def __str__(self) -> str:
        save = str(self.save).removesuffix(" half") if self.save else "no save"
        pieces = [f"{self.name} {self.damage}", str(self.shape), save]
        if self.uses:
            pieces.append("1 use" if self.uses == 1 else f"{self.uses} uses")
        if self.recharge:
            pieces.append("recharge 6" if self.recharge == 6 else f"recharge {self.recharge}-6")
        return ", ".join(pieces)


@dataclass(frozen=True)
class Spell:
    """A row of the list of spells. With neither an `ability` to save with nor `attacks`, it always hits."""

    name: str
    # A cantrip is level 0.
    level: int
    damage: Damage
    shape: Shape
    ability: str = ""
    negates: bool = False
    # How many attack rolls it makes, each for `damage`.
    attacks: int = 0
    # What each slot level above its own adds, or a cantrip at caster levels 5, 11 and 17.
    more_dice: Dice = field(default_factory=Dice)
    more_attacks: int = 0

    def area(self, dc: int) -> Area:
        """The spell as an action, cast at its own level. It is for a spell that makes no attack roll."""
        save = Save(self.ability, dc, self.negates) if self.ability else None
        return Area(self.name, self.damage, self.shape, save)


def _shape_in(text: str) -> Shape | None:
    if targets := _TARGETS.fullmatch(text):
        count = targets[1]
        return Shape(TARGETS, int(count) if count.isdigit() else NUMBER_WORDS.index(count) + 1)
    found = _SHAPE.fullmatch(text)
    if not found or not (found["form"] or found["radius"]):
        return None
    form, width = (found["form"] or "sphere").replace("square", "cube"), found["width"] or found["wide"]
    return None if width and form != "line" else Shape(form, int(found["size"]), int(width or USUAL_WIDTH))


def parse_shape(text: str) -> Shape:
    if shape := _shape_in(" ".join(lowered(text).split())):
        return shape
    raise XlrulesError(f"{quoted(text)} is not a shape. Write one as in 30-foot cone, or one target.")


def parse_areas(text: str, spells: Mapping[str, Spell] = {}) -> tuple[Area, ...]:
    """An entry with no dice takes what it leaves out from `spells`, whose keys are in lower case."""
    return tuple(_area(entry, spells) for entry in parted(text))


@dataclass
class _Details:
    """What follows an area's name and damage."""

    shape: Shape | None = None
    save: Save | None = None
    no_save: bool = False
    dc: int | None = None
    negates: bool = False
    uses: int | None = None
    recharge: int | None = None

    def read(self, text: str) -> None:
        if (shape := _shape_in(text)) and not self.shape:
            self.shape = shape
        elif (save := save_in(text)) and not self.save:
            self.save = save
        elif dc := re.fullmatch(r"(?:spell )?(?:save )?dc ?(\d\d?)", text):
            self.dc = int(dc[1])
        elif outcome := re.fullmatch(OUTCOME, text):
            self.negates = bool(outcome["negates"])
        elif uses := _USES.fullmatch(text):
            self.uses = int(uses[1])
        elif recharge := _RECHARGE.fullmatch(text):
            self.recharge = int(recharge[1])
        elif _AFTER_A_REST.fullmatch(text):
            self.uses = 1
        elif text == "no save":
            self.no_save = True
        elif text != "at will":
            raise XlrulesError(f"{quoted(text)} is not understood in an area. {EXAMPLE}")


def _area(entry: str, spells: Mapping[str, Spell]) -> Area:
    text = re.sub(r"(?i)(?<=long),", "", _LIMIT_IN_BRACKETS.sub("", entry))
    head, *rest = parted(text, ",") or [""]
    said = _Details()
    for piece in [*_LIMIT_IN_BRACKETS.findall(entry), *rest]:
        said.read(lowered(piece).rstrip("."))
    named = _NAME_AND_DAMAGE.fullmatch(head)
    name, dice = (named[1], named[2]) if named else (head, None)
    spell = spells.get(name.lower())
    if spell and spell.attacks and not (said.save or said.no_save):
        raise XlrulesError(f"{quoted(name)} makes an attack roll. Type it as an attack, or under Spells.")
    damage = parse_damage(dice) if dice else spell.damage if spell else None
    if damage is None:
        hint = suggestion(name, spells) or f" {EXAMPLE}"
        raise XlrulesError(f"{quoted(name)} has no dice, and is not on the list of spells.{hint}")
    shape = said.shape or (spell.shape if spell else None)
    if shape is None or damage.parts != damage.plain_parts:
        raise XlrulesError(f"{quoted(entry)} needs a shape, and then its save. {EXAMPLE}")
    save = said.save or (spell.area(said.dc).save if spell and said.dc and not said.no_save else None)
    if save is None and not (said.no_save or (spell and not spell.ability)):
        raise XlrulesError(f'{quoted(entry)} needs a save, such as Dex 15, or the words "no save".')
    if save and said.negates:
        save = replace(save, negates=True)
    return Area(name or "Area", Damage(damage.parts), shape, save, said.uses, said.recharge)
