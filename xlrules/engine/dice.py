"""Dice notation and distributions."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from xlrules.engine.evaluation import Values
from xlrules.engine.remarks import TYPED, refusal
from xlrules.engine.weapon_remarks import DAMAGE_WORDS, DICE_REMARK, leaves_dice_alone, stated_average
from xlrules.errors import XlrulesError, quoted

MOST_DICE = 100
MOST_SIDES = 100
MOST_KINDS = 4
MOST_FLAT = 10_000
MINUS_SIGNS = "−–—"

_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,9})"
_SUM = re.compile(rf"\+?{_TERM}(?:\+{_TERM}|-\d{{1,9}})*", re.ASCII)
_NUMBER = re.compile(r"\+?\d{1,9}(?:\.\d{1,15})?", re.ASCII)
_DAMAGE_WORD = re.compile(rf"\b(?:{'|'.join(DAMAGE_WORDS)})\b")
# Text with at most one bracket in it: what stands before, inside and after.
_BRACKETED = re.compile(r"([^()]*)(?:\(([^()]*)\)([^()]*))?")
# A further hit starts after "plus", or at a plus sign between a closed bracket and the next average.
_FURTHER_HIT = re.compile(r"\bplus\b(?![^()]*\))|(?<=\))\s*\+(?=\s*\d+\s*\()")
_DICE = TYPED.table.given_text("dice")
_AVERAGE, _IS_HARMLESS = stated_average(TYPED), leaves_dice_alone(TYPED, _DICE)


@dataclass(frozen=True)
class Distribution:
    """The chance of each whole number from `lowest` up."""

    lowest: int
    chances: NDArray[np.float64]

    @property
    def outcomes(self) -> NDArray[np.int64]:
        return np.arange(self.lowest, self.lowest + len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.outcomes @ self.chances)


@dataclass(frozen=True)
class Dice:
    """A sum such as 2d6+1d4+3. `terms` holds (count, sides). Only a plain number may be fractional."""

    terms: tuple[tuple[int, int], ...] = ()
    modifier: float = 0

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.terms)
        if not dice:
            return f"{self.modifier:.15g}"
        return f"{dice}{self.modifier:+g}" if self.modifier else dice

    def __add__(self, other: Dice) -> Dice:
        counts: Counter[int] = Counter()
        for count, sides in self.terms + other.terms:
            counts[sides] += count
        return Dice(tuple((count, sides) for sides, count in counts.items()), self.modifier + other.modifier)

    @property
    def mean(self) -> float:
        return sum(count * (sides + 1) / 2 for count, sides in self.terms) + self.modifier

    def distribution(self) -> Distribution:
        if self.modifier != math.floor(self.modifier):
            raise XlrulesError(f"Damage of {self} cannot be rolled: give dice or a whole number.")
        chances = np.ones(1)
        for count, sides in self.terms:
            for _ in range(count):
                chances = np.convolve(chances, np.full(sides, 1 / sides))
        return Distribution(sum(count for count, _ in self.terms) + int(self.modifier), chances)


def lowered(text: str) -> str:
    """The text in lower case, with a hyphen for every kind of minus sign."""
    return text.lower() if text.isascii() else re.sub(f"[{MINUS_SIGNS}]", "-", text.lower())


@lru_cache(maxsize=4096)
def parse_dice(typed: str) -> Dice:
    """Reads "1d8+2", "D8", "2d6 + 1d4", "7 (1d8+3) slashing plus 3 (1d6) fire", "1d8+3 (7)" or a plain number."""
    text = lowered(typed).replace("×", "x")
    # 3rd edition writes a critical range and multiplier after the dice, as in "1d8+2/19-20/x3".
    text = re.sub(r"^(\d*d[\d +-]+?)(?: ?/ ?1\d-20(?:/x[2-4])?|/x[2-4])$", r"\1", text)
    # The damage types after a bracket go first, as they would hide the start of a further hit.
    text = re.sub(r"(?<=\))[^()+]*", lambda after: _DAMAGE_WORD.sub("", after[0]), text)
    dice = sum((_hit(one, typed) for one in _FURTHER_HIT.split(text)), Dice())
    if dice.terms and dice.modifier % 1:
        raise _not_dice(typed)
    if any(count < 1 or not 1 <= sides <= MOST_SIDES for count, sides in dice.terms):
        raise XlrulesError(f"{quoted(typed)} needs at least one die, with 1 to {MOST_SIDES} sides.")
    if len(dice.terms) > MOST_KINDS or sum(count for count, _ in dice.terms) > MOST_DICE:
        raise XlrulesError(f"{quoted(typed)} is past the limit of {MOST_DICE} dice of {MOST_KINDS} kinds.")
    if abs(dice.modifier) > MOST_FLAT:
        raise XlrulesError(f"{quoted(typed)} is past the limit of {MOST_FLAT:,} flat damage.")
    return dice


def _not_dice(typed: str) -> XlrulesError:
    return XlrulesError(f"{quoted(typed)} is not dice. Write them as in 1d8 or 2d6+3, or give a number.")


def _hit(text: str, typed: str) -> Dice:
    """Reads dice, dice with a remark in brackets, or an average with its dice in brackets."""
    parts = _BRACKETED.fullmatch(text)
    if not parts:
        raise _not_dice(typed)
    first, inside, after = parts.groups()
    leading = _sum(first, typed)
    if inside is None:
        return leading
    if leading.terms:
        values = Values({TYPED: inside, _DICE: str(leading)})
        average = str(values.of(_AVERAGE))
        dice = _sum(f"{first} {after}", typed)
        if abs(float(average) - dice.mean) <= 1 if _NUMBER.fullmatch(average) else values.of(_IS_HARMLESS):
            return dice
        raise refusal(typed, inside, DICE_REMARK, "Write the whole of one hit's damage, as in 2d6+3.")
    dice = _sum(inside, typed)
    if not dice.terms or abs(dice.mean - leading.modifier) > 1:
        raise XlrulesError(f"In {quoted(typed)}, {leading} is not the average of the bracket. Give just one.")
    return _sum(f"{inside} {after}", typed)


def _sum(text: str, typed: str) -> Dice:
    bare = _DAMAGE_WORD.sub("", text)
    if re.search(r"\d\s+(?:[\d.]|d(?![a-z]))|\.\s+\d", bare):
        raise XlrulesError(f"{quoted(typed)} has a space inside its dice. Write them as in 2d6+3.")
    bare = "".join(bare.split())
    if _NUMBER.fullmatch(bare):
        return Dice(modifier=float(bare))
    if "d" in bare and _SUM.fullmatch(bare):
        return _terms_added(bare)
    raise _not_dice(typed)


def _terms_added(text: str) -> Dice:
    return sum(map(_term, re.findall(r"-?[\dd]+", text)), Dice())


def dice_counted(text: str) -> int | None:
    """How many dice a sum such as "2d8 + 2" has, or None if the text does not say, as "d8" does not."""
    bare = re.sub(r" ?([+-]) ?", r"\1", text.strip())
    if not re.match(r"\d+d", bare) or not _SUM.fullmatch(bare):
        return None
    return sum(count for count, _ in _terms_added(bare).terms)


def _term(text: str) -> Dice:
    count, die, sides = text.partition("d")
    return Dice(((int(count or 1), int(sides)),)) if die else Dice(modifier=int(text))
