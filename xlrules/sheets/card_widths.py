"""Estimates how wide text prints, since a live card cannot measure what it shows.

The unit is an average small letter. A formula cannot look up each character, so there are only three widths.
"""

from functools import lru_cache
from string import ascii_lowercase, digits

import numpy as np

from xlrules.engine import Number, Text
from xlrules.engine import operations as op

_NARROW = ascii_lowercase.replace("m", "").replace("w", "") + digits + " ,.:;()+-/'%·•–−’\N{NO-BREAK SPACE}"
# In Calibri an average small letter is 0.42 of the font's size, and a capital, m or w is about 0.67.
_CAPITAL = 1.6
# Any other character is taken to be as wide as a Chinese one, with a sixth more for that script's taller lines.
WIDEST = 2.8


def _others(formula: str) -> str:
    """The formula for how many characters are not narrow. It nests 53 functions, and Excel allows 64."""
    removals = "".join(f',"{character}","")' for character in _NARROW)
    return f"LEN({'SUBSTITUTE(' * len(_NARROW)}{formula}{removals})"


def _excess(text: str) -> float:
    others = [character for character in text if character not in _NARROW]
    widest = sum(character not in "mw" and character.lower() not in _NARROW for character in others)
    return (_CAPITAL - 1) * len(others) + (WIDEST - _CAPITAL) * widest


_WIDEST_ONES = _others('LOWER(SUBSTITUTE(SUBSTITUTE({0},"m",""),"w",""))')
_EXCESS = op.Operation(
    f'IF({{0}}="",0,{_CAPITAL - 1:g}*{_others("{0}")}+{WIDEST - _CAPITAL:g}*{_WIDEST_ONES})',
    np.vectorize(lru_cache(maxsize=1024)(_excess), [float]),
)


def excess_width(text: Text) -> Number:
    """How much wider the text is than the same number of small letters. It needs a cell of its own."""
    return Number(_EXCESS, text)
