"""Estimates how wide text prints, since a live sheet cannot measure what it shows.

The unit is an average small letter. There are only three widths, to keep the formulas short.
"""

from functools import lru_cache
from string import ascii_lowercase, digits

import numpy as np

from xlrules.engine import Number, Text
from xlrules.engine import operations as op

_USUAL_MARKS = digits + " ,.:;()+-/'%·•"
# Programs disagree about whether ß has a capital, so it is listed here.
_MARKS = _USUAL_MARKS + "–−’ß\N{NO-BREAK SPACE}"
_NARROW = ascii_lowercase.replace("m", "").replace("w", "") + _MARKS
_PLAIN_ENGLISH = _NARROW.removesuffix(_MARKS) + _USUAL_MARKS + "mw"
# In Calibri an average small letter is 0.42 of the font's size, and a capital, m or w is about 0.67.
# The other letters that have two cases, such as the Cyrillic and the Greek, are given that width too.
_CAPITAL = 1.6
# Any other character is taken to be as wide as a Chinese one, with a sixth more for that script's taller lines.
_WIDEST = 2.8
# A formula looks at each character in a square of this side. Any further ones count as the widest.
_SIDE = 32


def _count_without(formula: str, characters: str) -> str:
    """This nests one function for each character, and Excel allows 64."""
    removals = "".join(f',"{character}","")' for character in characters)
    return f"LEN({'SUBSTITUTE(' * len(characters)}{formula}{removals})"


def _extra_formulas() -> tuple[str, str]:
    """The width that all the wide characters add as capitals, and what the widest add to that."""
    starts, steps = ";".join(map(str, range(0, _SIDE**2, _SIDE))), ",".join(map(str, range(1, _SIDE + 1)))
    each = 'MID(SUBSTITUTE({0},"ß",""),{{' + starts + "}}+{{" + steps + "}},1)"
    caseless = f"{_count_without('{0}', _MARKS)}-SUMPRODUCT(1-EXACT(UPPER({each}),LOWER({each})))"
    # Most text is plain English, which need not be gone through character by character.
    foreign = _count_without("LOWER({0})", _PLAIN_ENGLISH)
    return (
        f"{_CAPITAL - 1:g}*{_count_without('{0}', _NARROW)}",
        f"{_WIDEST - _CAPITAL:g}*IF({foreign}=0,0,{caseless})",
    )


@lru_cache(maxsize=1024)
def _extras(text: str) -> tuple[float, float]:
    wide, widest = sum(one not in _NARROW for one in text), 0
    if any(one not in _PLAIN_ENGLISH for one in text.lower()):
        cased = sum(one.upper() != one.lower() for one in text.replace("ß", "")[: _SIDE**2])
        widest = sum(one not in _MARKS for one in text) - cased
    return (_CAPITAL - 1) * wide, (_WIDEST - _CAPITAL) * widest


def _fitting(text: str, room: float) -> float:
    wide, widest = _extras(text)
    return max(room / _WIDEST, room - widest - wide, (room - widest) / _CAPITAL)


_OF_WIDE, _OF_WIDEST = _extra_formulas()
_EXCESS = op.Operation(
    f'IF({{0}}="",0,{_OF_WIDEST}+{_OF_WIDE})', np.vectorize(lambda text: sum(_extras(text)), [float])
)
# The pairs of constants give the last two bounds of `_fitting`, without writing the long counts twice.
_FITTING = op.Operation(
    f"MAX({{1}}/{_WIDEST},({{1}}-{_OF_WIDEST}-{_OF_WIDE}*{{{{1,0}}}})/{{{{1,{_CAPITAL}}}}})",
    np.vectorize(_fitting, [float]),
)


def excess_width(text: Text) -> Number:
    """How much wider the text is than the same number of small letters. It needs a cell of its own."""
    return Number(_EXCESS, text)


def letters_that_fit(text: Text, room: int) -> Number:
    """How many letters from any part of the text are sure to fit a width, even if all its wide ones are there."""
    return Number(_FITTING, text, room).rounded_down()
