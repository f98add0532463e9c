"""Each operation's spreadsheet formula, beside the numpy function that gives the same value.

A blank is NaN here and "" in a sheet. Rows are numbered from 1, and row 0 means none.

A single number comes as a numpy scalar. Python's operators are ten times as quick on those as numpy's functions are,
and are the same on arrays.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

COMPARISON, TEXT, SUM, PRODUCT, ATOM = range(5)


@dataclass(frozen=True)
class Operation:
    """`binds` is how tightly the formula holds together; an operand looser than `needs` gets brackets."""

    template: str
    function: Callable[..., Any]
    binds: int = ATOM
    needs: tuple[int, ...] = ()


def _snap(number: Array) -> Array:
    """Rounds to nine places. Without this, floor(0.15 / 0.05) is 2 in numpy and 3 in a sheet."""
    snapped: Array = np.rint(number * 1e9) / 1e9
    return snapped


def _is_uniform(column: Array) -> bool:
    """Whether every value is the same, as in the many columns that a long roster leaves blank."""
    values = np.ravel(column)
    return bool(values.size and values[0] == values[-1] and (values == values[:1]).all())


def _each(function: Callable[..., Any], result: type = object) -> Callable[..., Array]:
    """Applies a function of single values to whole columns, once for each distinct value."""

    def over(columns: Sequence[Array], each: Callable[..., Any]) -> Array:
        return np.asarray(np.frompyfunc(each, len(columns), 1)(*columns), result)

    def applied(*columns: Array) -> Array:
        every = np.broadcast(*columns)
        if every.size == 1:
            return np.array(function(*[np.asarray(one).item() for one in columns]), result, ndmin=every.ndim)
        if all(map(_is_uniform, columns)):
            one = over([np.asarray(column).flat[:1] for column in columns], function)
            return np.full(every.shape, one, result)
        return over(columns, cache(function))

    return applied


def as_text(value: object) -> str:
    """A value as a sheet spells it when it is joined to text."""
    if isinstance(value, float):
        return "" if value != value else f"{value + 0.0:.15g}"
    return str(value)


def _numbers(column: Array) -> Array:
    """The column with 0 in place of each blank."""
    return np.where(np.isnan(column), 0.0, column)


def _rows(row: Array) -> Array:
    return _numbers(row).astype(np.intp)


def _at(column: Array, row: Array, none: float | str, missing: float | str) -> Array:
    """Gives `none` for a row below 1, and `missing` for one past the end, which an IF's unused side may ask for."""
    if not row.ndim:
        found = missing if row >= len(column) + 1 else column[int(row) - 1] if row >= 1 else none
        return np.asarray(found, column.dtype)
    ends = np.array([none, missing], column.dtype)
    return np.asarray(
        np.concatenate([ends[:1], column, ends[1:]]).take(_rows(row), mode="clip"), column.dtype
    )


def _number_at(column: Array, row: Array) -> Array:
    """A blank counts as 0. One row of a long table, such as a bestiary, is read without a look at the others."""
    if row.ndim or not 1 <= row < len(column) + 1:
        return _at(_numbers(column), row, 0, np.nan)
    number = column[int(row) - 1]
    return np.asarray(number if number == number else 0, float)


def _cell_at(block: Array, row: Array, across: Array) -> Array:
    cells = np.full(np.add(block.shape, 2), np.nan)  # a border of blanks stands for all that is outside
    cells[1:-1, 1:-1] = _numbers(block)
    places = np.ravel_multi_index((_rows(row), _rows(across)), cells.shape, mode="clip")
    return np.asarray(cells.take(places))


def _sum_where(amounts: Array, keys: Array, key: Array) -> Array:
    if not len(keys):
        return np.zeros(key.shape)
    sums = np.bincount(_rows(keys), _numbers(amounts), minlength=_rows(key).max(initial=0) + 1)
    return sums[_rows(key)].astype(float)


def _rows_to_next(keys: Array, all_keys: Array) -> Array:
    order = np.argsort(all_keys, kind="stable")
    gaps = np.zeros(len(order))
    gaps[order[:-1]] = np.where(np.diff(all_keys[order]) == 0, np.diff(order), 0)
    return np.where(keys > 0, gaps, 0.0)


def _chained_sum(amounts: Array, gaps: Array) -> Array:
    sums, rows = _numbers(amounts).tolist(), np.flatnonzero(gaps)[::-1]
    for row, following in zip(rows.tolist(), (rows + _rows(gaps)[rows]).tolist(), strict=True):
        sums[row] += sums[following]
    return np.array(sums, float)


def _sum_earlier(amounts: Array, keys: Array, key: Array) -> Array:
    return np.asarray(np.tril(keys == np.reshape(key, (-1, 1)), -1) @ _numbers(amounts))


def _sum_below(amounts: Array, keys: Array, limit: Array) -> Array:
    order = np.argsort(keys)
    return np.append(0.0, np.cumsum(_numbers(amounts)[order]))[np.searchsorted(keys[order], limit)]


def _sum_between(amounts: Array, keys: Array, key: Array, order: Array, first: Array, last: Array) -> Array:
    """Sorts the rows by key and then by order, so that each sum is the difference of two running totals."""
    if not len(keys):
        return np.zeros(np.broadcast(key, first, last).shape)
    counted = ~np.isnan(order) & (_numbers(amounts) != 0)
    levels, level = np.unique(order[counted], return_inverse=True)
    width = len(levels) + 1
    places = keys[counted] * width + level
    by_place = np.argsort(places, kind="stable")
    running = np.append(0.0, np.cumsum(amounts[counted][by_place]))
    start = np.searchsorted(places[by_place], key * width + np.searchsorted(levels, first))
    end = np.searchsorted(places[by_place], key * width + np.searchsorted(levels, last, "right"))
    return np.asarray(running[np.maximum(start, end)] - running[start])


def _position(number: Array, column: Array) -> Array:
    values, first_rows = np.unique(np.append(column, np.nan), return_index=True)
    places = np.searchsorted(values, number)  # the blank sorts last, so every place exists
    return np.where(values[places] == number, first_rows[places] + 1.0, 0.0)


@lru_cache(maxsize=16)
def _first_rows(spellings: tuple[str, ...]) -> dict[str, int]:
    first_rows: dict[str, int] = {}
    for row, text in enumerate(spellings, 1):
        for spelling in filter(None, text.split(";")):
            first_rows.setdefault(spelling, row)
    return first_rows


def _find(keys: Array, spellings: Array) -> Array:
    first_rows = _first_rows(tuple(spellings.tolist()))
    return _each(lambda key: first_rows.get(key.replace(";", ""), 0), float)(keys)


def _rewrite(template: str, suffix: str, swaps: list[tuple[str, str]]) -> Operation:
    """Lower-cases text and makes each swap in turn."""

    def rewritten(text: str) -> str:
        text = text.lower() + suffix
        for old, new in swaps:
            text = text.replace(old, new)
        return text

    for old, new in swaps:
        template = f'SUBSTITUTE({template},"{old}","{new}")'
    return Operation(template, _each(rewritten))


def _term(dice: str, index: float) -> str:
    terms = dice.replace("-", "+-").split("+")
    return terms[int(index)] if index < len(terms) else ""


def _term_weight(dice: str, index: float) -> float:
    digit = "".join(dice.replace("-", "+-").split("+")[int(index) :]).partition("*")[2][:1]
    return float(digit) if digit.isdecimal() else 0


def _term_count(term: str) -> float:
    count, d, _ = term.partition("d")
    if count:
        return float(count)
    return 1 if d else 0


def _choose(nth: Array, *options: Array) -> Array:
    places, *columns = np.broadcast_arrays(_rows(nth).clip(1, len(options)) - 1, *options)
    return np.asarray(np.take_along_axis(np.stack(columns), places[None], 0)[0])


def _comparison(sign: str, compare: Callable[[Array, float], Array]) -> Operation:
    return Operation(
        f"ROUND({{0}}-{{1}},9){sign}0", lambda a, b: compare(_snap(a - b), 0), COMPARISON, (SUM, PRODUCT)
    )


ADD = Operation("{0}+{1}", operator.add, SUM, (SUM, PRODUCT))
SUBTRACT = Operation("{0}-{1}", operator.sub, SUM, (SUM, PRODUCT))
MULTIPLY = Operation("{0}*{1}", operator.mul, PRODUCT, (PRODUCT, ATOM))
DIVIDE = Operation("{0}/{1}", operator.truediv, PRODUCT, (PRODUCT, ATOM))
LEAST = Operation("MIN({all})", lambda *numbers: reduce(np.minimum, numbers))
LARGEST = Operation("MAX({all})", lambda *numbers: reduce(np.maximum, numbers))
FLOOR = Operation("INT(ROUND({0},9))", lambda x: np.floor(_snap(x)) + 0.0)
CEILING = Operation("-INT(-ROUND({0},9))", lambda x: np.ceil(_snap(x)) + 0.0, SUM)
ROUND = Operation("INT(ROUND({0},9)+0.5)", lambda x: np.floor(_snap(x) + 0.5))
LOG2 = Operation("LOG({0},2)", np.log2)
POWER = Operation("POWER({0},{1})", np.power)

ABOVE = _comparison(">", operator.gt)
AT_LEAST = _comparison(">=", operator.ge)
BELOW = _comparison("<", operator.lt)
AT_MOST = _comparison("<=", operator.le)
EQUALS = _comparison("=", operator.eq)
ALL = Operation("AND({all})", lambda *conditions: reduce(operator.and_, conditions))
ANY = Operation("OR({all})", lambda *conditions: reduce(operator.or_, conditions))
NOT = Operation("NOT({0})", np.logical_not)
IF = Operation("IF({0},{1},{2})", np.where)
# The same, but Python does not work out the first branch at all unless some row needs it.
# Its function is wrapped so that it does not compare equal to IF.
RARE_IF = Operation(IF.template, lambda *operands: np.where(*operands))
IS_NUMBER = Operation("ISNUMBER({0})", lambda x: x == x)

JOIN = Operation("{0}&{1}", _each(lambda a, b: as_text(a) + as_text(b)), TEXT, (TEXT, TEXT))
GROUPED = Operation("FIXED({0},0)", _each(lambda number: f"{number + 0.0:,.0f}"))
# Writes a whole number of hundredths, with its thousands marked and no trailing zeros.
HUNDREDTHS = Operation(
    "FIXED({0}/100,IF(MOD({0},100)=0,0,IF(MOD({0},10)=0,1,2)))",
    _each(lambda hundredths: f"{hundredths / 100 + 0.0:,.15g}"),
    needs=(ATOM,),
)
CHOOSE = Operation("CHOOSE({all})", _choose)
SWAP = Operation("SUBSTITUTE({all})", _each(str.replace))
AFTER = Operation("MID({0},{1}+1,9999)", _each(lambda text, skipped: text[int(skipped) :]))
FIRST = Operation("LEFT({0},{1})", _each(lambda text, length: text[: int(length)]))
BEFORE = Operation(
    "LEFT({0},FIND({1},{0}&{1})-1)", _each(lambda text, mark: text.partition(mark)[0]), needs=(TEXT, TEXT)
)
BEHIND = Operation(
    "MID({0},FIND({1},{0}&{1})+LEN({1}),999)",
    _each(lambda text, mark: text.partition(mark)[2] if mark else text),
    needs=(TEXT, TEXT),
)
BEFORE_LAST = Operation(
    'IFERROR(LEFT({0},FIND("¦",SUBSTITUTE({0},{1},"¦",(LEN({0})-LEN(SUBSTITUTE({0},{1},"")))/LEN({1})))-1),"")',
    _each(lambda text, mark: text.rpartition(mark)[0]),
)
PIECE = Operation(
    'TRIM(MID(SUBSTITUTE({0},{1},REPT(" ",LEN({0}))),{2}*LEN({0})+1,LEN({0})))',
    _each(lambda text, mark, place: " ".join("".join(text.split(mark)[int(place) :][:1]).split())),
)
DIGIT_AT = Operation(
    "VALUE(MID({0},{1},1))", _each(lambda text, place: float(text[int(place) - 1]) if text else np.nan, float)
)
HOLDS = Operation("ISNUMBER(FIND({1},{0}))", _each(str.__contains__, bool))
TRIM = Operation("TRIM({0})", _each(lambda text: " ".join(text.split())))
WITHOUT_DIGITS = Operation(
    "SUBSTITUTE(" * 10 + "{0}" + "".join(f',"{digit}","")' for digit in range(10)),
    _each(lambda text: text.translate(dict.fromkeys(b"0123456789"))),
)
# The number that digits and a point spell. The caller makes sure that the text holds nothing else.
DIGITS_VALUE = Operation(
    "IFERROR(VALUE({0}),0)",
    _each(lambda text: float(text) if text.replace(".", "", 1).isdecimal() else 0.0, float),
)
SAME_TEXT = Operation("EXACT({0},{1})", lambda a, b: np.asarray(a == b, bool))
# MATCH reads * ? ~ as patterns, and ; parts one spelling from the next, so keys hold look-alikes instead.
_LITERAL = [("*", "∗"), ("?", "¿"), ("~", "≈")]
NAME_KEY = _rewrite("LOWER({0})", "", [*_LITERAL, (";", "⁏"), ("’", "'")])
LOOSE_KEY = _rewrite(
    'LOWER({0})&";"', ";", [*_LITERAL, (" ", ""), ("-", ""), (",", ""), ("armor", "armour"), ("s;", ";")]
)


def loose_key(text: str) -> str:
    return str(LOOSE_KEY.function(text))


FIND = Operation(
    'IF(SUBSTITUTE({0},";","")="",0,IFERROR(MATCH("*;"&SUBSTITUTE({0},";","")&";*",{1},0),0))',
    _find,
)
# Where each row has only one spelling, no pattern is needed, and a sheet finds it several times sooner.
FIND_WHOLE = Operation('IF({0}="",0,IFERROR(MATCH(";"&{0}&";",{1},0),0))', _find, needs=(TEXT, ATOM))

# A term of tidy dice text is "2d6", "d8" or "-1". A plain number counts as that many one-sided dice.
TERM = Operation('TRIM(MID(SUBSTITUTE(SUBSTITUTE({0},"-","+-"),"+",REPT(" ",60)),60*{1}+1,60))', _each(_term))
TERM_COUNT = Operation(
    'IF({0}="",0,IFERROR(MAX(1,VALUE("0"&LEFT({0},FIND("d",{0})-1))),VALUE({0})))',
    _each(_term_count, float),
)
TERM_SIDES = Operation(
    'IFERROR(VALUE(MID({0},FIND("d",{0})+1,9)),1)',
    _each(lambda term: float(term.partition("d")[2] or 1), float),
)
# In dice text such as "1d8+3*2+2d6*0", the digit after the first star from a term on. It is 0 if there is none.
_MARKED_TERM = 'FIND("¦",SUBSTITUTE("+"&SUBSTITUTE({0},"-","+-"),"+","¦",{1}+1))'
TERM_WEIGHT = Operation(
    'IFERROR(VALUE(MID(SUBSTITUTE({0},"-","+-"),FIND("*",SUBSTITUTE({0},"-","+-"),'
    + _MARKED_TERM
    + ")+1,1)),0)",
    _each(_term_weight, float),
)

NUMBER_AT = Operation("IF({1}>0,N(INDEX({0},{1})),0)", _number_at)
BLANK_OR_AT = Operation(
    "INDEX({0},{1})", lambda column, row: _at(column.astype(float, copy=False), row, np.nan, np.nan)
)
TEXT_AT = Operation(
    'IF({1}>0,INDEX({0},{1})&"","")', lambda column, row: _at(column.astype(object, copy=False), row, "", "")
)
CELL_AT = Operation("N(INDEX({0},{1},{2}))", _cell_at)
POSITION = Operation("IFERROR(MATCH({0},{1},0),0)", _position)
NTH_SMALLEST = Operation(
    "SMALL({0},{1})", lambda column, nth: np.sort(np.append(column, np.nan)).take(_rows(nth) - 1, mode="clip")
)
SUM_ALL = Operation("SUM({0})", np.nansum)
MAX_ALL = Operation("MAX(0,{0})", lambda column: _numbers(column).max(initial=0))
SUM_WHERE = Operation("SUMIFS({0},{1},{2})", _sum_where)
SUM_BETWEEN = Operation(
    'SUMIFS({0},{1},{2},{3},">="&{4},{3},"<="&{5})', _sum_between, needs=(ATOM, ATOM, SUM, ATOM, SUM, SUM)
)
COUNT_OF = Operation("COUNTIFS({0},{1})", lambda keys, key: _sum_where(np.ones(len(keys)), keys, key))
# Its span is of the later rows. It gives how far down the next row with the same key is, or 0.
ROWS_TO_NEXT = Operation("IF({0}>0,IFERROR(MATCH({0},{1},0),0),0)", _rows_to_next)
# This has no formula, so it can only be the Python side of a SHORTCUT.
CHAINED_SUM = Operation("", _chained_sum)
# Two rules with the same value. Python works out only the first, and a sheet is given only the second.
SHORTCUT = Operation("", lambda in_python: in_python)
SUM_EARLIER = Operation("SUMIFS({0},{1},{2})", _sum_earlier)
SUM_BELOW = Operation('SUMIFS({0},{1},"<"&{2})', _sum_below, needs=(ATOM, ATOM, SUM))

# It changes nothing, but tells a sheet of cards that this value deserves a cell of its own.
KEPT = Operation("{0}", lambda text: text, needs=(ATOM,))
LENGTH = Operation("LEN({0})", _each(len, float))


def resembling(parts: int) -> Operation:
    """The first row whose ";key;" is the same as a key in all but one of so many parts, or 0.

    Each part runs one letter into the next, so any one swapped, dropped, added or changed letter lies in one.
    """

    def first_rows(keys: Array, others: Array) -> Array:
        rows = np.flatnonzero(others != "").tolist()
        if not rows:
            return np.zeros(np.shape(keys))

        @cache
        def by_ends(head: int, tail: int) -> dict[str, int]:
            long_enough = (row for row in reversed(rows) if len(others[row]) >= head + tail)
            return {others[row][:head] + others[row][-tail:]: row + 1 for row in long_enough}

        def first_row(key: str) -> int:
            for part in range(parts if key else 0):
                head = ";" + key[: len(key) * part // parts]
                tail = key[len(key) * (part + 1) // parts + 1 :] + ";"
                if row := by_ends(len(head), len(tail)).get(head + tail):
                    return row
            return 0

        return _each(first_row, float)(keys)

    template = "0"
    for part in reversed(range(parts)):
        head = f"LEFT({{0}},INT(LEN({{0}})*{part}/{parts}))"
        tail = f"MID({{0}},INT(LEN({{0}})*{part + 1}/{parts})+2,255)"
        template = f'IFERROR(MATCH(";"&{head}&"*"&{tail}&";",{{1}},0),{template})'
    return Operation(f'IF({{0}}="",0,{template})', first_rows)


def holds_only(parts: Sequence[str]) -> Operation:
    """Whether a text is made up wholly of these parts, which cannot overlap and have no quotation marks."""
    listed = ",".join(f'"{part}"' for part in parts)

    def is_covered(text: str) -> bool:
        return sum(text.count(part) * len(part) for part in parts) == len(text)

    # Each part is removed from a copy of its own. Between them, they must remove every character once.
    left = "SUMPRODUCT(LEN(SUBSTITUTE({0},{{" + listed + '}},"")))'
    return Operation(f"({left}={len(parts) - 1}*LEN({{0}}))", _each(is_covered, bool))


def holds_any(parts: Sequence[str]) -> Operation:
    """Whether a text holds any of these parts, which have no quotation marks or braces."""
    listed = ",".join(f'"{part}"' for part in parts)
    pattern = cache(lambda: re.compile("|".join(map(re.escape, parts))))
    return Operation(
        # Removing a part shortens the text. FIND would be plainer, but ironcalc tries only the first of a list.
        "(SUMPRODUCT(LEN(SUBSTITUTE({0},{{" + listed + '}},"")))<' + str(len(parts)) + "*LEN({0}))",
        _each(lambda text: pattern().search(text) is not None, bool),
    )
