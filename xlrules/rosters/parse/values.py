"""From cells as DMs type them to the values that rules read."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from functools import cache, partial

import numpy as np

from xlrules.engine import Array, Column, Kind, Text, Values
from xlrules.engine.dice import dice_counted, lowered, parse_dice
from xlrules.engine.kinds import Notation
from xlrules.engine.remarks import IN_DOUBT, TYPED, bare_number, figure_and_remark, is_harmless, refusal
from xlrules.engine.weapon_remarks import WEAPON
from xlrules.errors import XlrulesError, quoted
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell, Unreadable

BLANK_WORDS = ("-", "–", "—", "--", "n/a")
YES_WORDS = ("yes", "y", "x", "true", "1", "✓", "✔", "☑", "✅", "√")
NO_WORDS = ("no", "n", "false", "0", "none", "✗", "✘", "☐", "❌")
_ERROR_WORDS = ("#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!")

# A space parts thousands too, but "500 420" is likelier to be an old strength and a new one.
_TWO_FIGURES = re.compile(r"\d[ \r]*\n\s*\d|^\s*\d{3} +(?!000)\d{3}\b")
_THOUSANDS_OR_NOT = re.compile(r"[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~"))}
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTHS = {_MONTH_NAMES[number - 1][:3]: number for number in (1, 2, 4, 8)}
_DAY_OR_MONTH = rf"(0?[1248]|{'|'.join(_MONTHS)})"
_SPELT_DATE = re.compile(
    rf"(?:\d{{4}}-)?{_DAY_OR_MONTH}-{_DAY_OR_MONTH}(?: 00:00:00)?|{_DAY_OR_MONTH}[/.]{_DAY_OR_MONTH}[/.]\d{{2,4}}"
)
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_FRACTION = re.compile(r"(?:(\d{1,9}) +)?(\d{1,9})[/⁄]([1-9]\d{0,8})", re.ASCII)
_YES_WITH_REMARK = re.compile(r"yes ?\(([a-z -]+)\)")
_WEAPON_THEN_DICE = re.compile(r"([a-z][a-z -]*):? (?:(\d*d\d[^()]*)|\((\d*d\d[^()]*)\))")
_WHOLE_SHARES = {"none": "0%", "quarter": "25%", "half": "50%", "all": "100%"}
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = re.compile(r"[x×] ?(\d+)|(\d+) ?[x×]")
_A_ROUND = re.compile(r" ?(?:/ ?|per |a )(?:round|rnd|rd|turn)$")
# Exalted's sheets show a rating as filled dots.
_DOTS = re.compile("[●•]+[○◦]*")
# The books' other ways to write some fields, by the last word of the field's name. Each is made the usual way.
_BOOK_SPELLINGS = {
    name: partial(re.compile(pattern, re.IGNORECASE).sub, usual)
    for name, pattern, usual in (
        # A normal man is level 0. Hit dice may have extra hit points, and a star for each special ability.
        ("level", r"^(?:nm|normal m[ae]n|(\d+)(?: ?\+ ?[1-4]\**|\*+)(?: ?hd)?)$", r"0\1"),
        ("month", r"(?<=\d)(?:st|nd|rd|th)$", ""),
        ("soak", r"^(\d+ ?b) ?/ ?(\d+ ?l)$", r"\2/\1"),
        ("artillery", r"^(?:none|(\d+) ballista[es]?)$", r"0\1"),
        ("attacks", r"(?<=\d) (?:attacks?|\(multiattack\))$", ""),
        *(
            (name, r"^(?:none|([\d,]+) (?:men|troops))$", lambda found: found[1] or "0")
            for name in ("dead", "wounded", "recruits")
        ),
        ("year", r"^ac (?=\d+$)|(?<=\d) (?:ac|dr|cy|ry)$", ""),
        *((name, r"^none$", "0") for name in ("might", "routs", "victories", "trained")),
    )
}
_NAMES_A_WEAPON = is_harmless(TYPED, WEAPON)
_USUAL_PARTS = (2, 4, 8)  # as in a challenge rating of 1/8


@dataclass
class Reading:
    """One column. Blank and faulty cells hold NaN, or "" in a column of text."""

    values: Array
    faults: dict[int, str] = field(default_factory=dict)
    notices: dict[int, str] = field(default_factory=dict)

    @property
    def blank(self) -> Array:
        blank = self.values == "" if self.values.dtype == object else np.isnan(self.values)
        if self.faults:
            blank[list(self.faults)] = False
        return np.asarray(blank)


def read_cells(column: Column, cells: Sequence[Cell], decimal_comma: bool = False) -> Reading:
    """A share without a % sign is read as it stands, and ranges are not checked: see `check_range`."""
    if bool in set(map(type, cells)):  # True would share a key with 1
        cells = [str(cell).upper() if isinstance(cell, bool) else cell for cell in cells]
    if "/" in column.kind.number_format:
        cells = [_date_spelt_in(cell) or cell for cell in cells]
    is_text = column.kind.is_text
    read: dict[Cell, float | str] = {}
    faults: dict[Cell, str] = {}
    for cell in set(cells):
        try:
            read[cell] = _read(column, cell, decimal_comma)
        except XlrulesError as error:
            read[cell], faults[cell] = "" if is_text else math.nan, str(error)
    reading = Reading(np.fromiter(map(read.__getitem__, cells), object if is_text else float, len(cells)))
    dates = set() if is_text else {cell for cell in read if isinstance(cell, date)}
    if not (faults or dates):
        return reading
    for row, cell in enumerate(cells):
        if cell in faults:
            reading.faults[row] = faults[cell]
        elif cell in dates:
            reading.notices[row] = f"{column.label} had been turned into a date, and is read as {read[cell]}."
    return reading


def check_range(kind: Kind, reading: Reading) -> None:
    values = reading.values
    if kind.is_text or not len(values):
        return
    # A cell function has one row, and a scalar is far quicker to test than an array.
    tested = values[0] if len(values) == 1 else values
    wrong = (tested < kind.lowest) | (tested > kind.highest)
    if kind.whole:
        wrong |= tested % 1 > 0
    if wrong is np.False_:
        return
    for row in np.flatnonzero(wrong).tolist():
        value = float(values[row])
        meant = kind.form == "share" and value % 1 == 0 and kind.lowest <= value / 100 <= kind.highest
        fix = f"If you mean {value:g}%, write it with its % sign." if meant else f"Type {kind.expects}"
        reading.faults[row] = (
            f"{quoted(kind.show(value) if kind.form == 'share' else value)} will not do. {fix}"
        )
        values[row] = math.nan


def _read(column: Column, cell: Cell, decimal_comma: bool) -> float | str:
    kind = column.kind
    if isinstance(cell, Unreadable) and cell.why:
        raise XlrulesError(cell.why)
    if isinstance(cell, Unreadable) or cell in _ERROR_WORDS:
        raise XlrulesError(f"{quoted(cell)} is not a value. Type one, or mend the formula and save in Excel.")
    if isinstance(cell, int | float) and kind.form in ("number", "share") and abs(cell) < 1e300:
        # A formula may give 1.0000000000000002, which is neither above 100% nor a fraction of a soldier.
        return float(round(cell) if abs(cell - round(cell)) < 1e-9 else cell)
    text = tidy(cell)
    if not text or (text.lower() in BLANK_WORDS and not (column.required and kind.form == "text")):
        return "" if kind.is_text else math.nan
    if kind.form == "text":
        if len(text) > kind.longest:
            raise XlrulesError(
                f"{quoted(text)} is past the limit of {kind.longest:,} characters. Shorten it."
            )
        if kind.read:
            return kind.read(text)
        if column.listing and text.lower() in column.listing.absences:
            return "none"
        return text.removesuffix(".0") if column.listing and column.listing.spellings is not None else text
    if isinstance(cell, date | time | timedelta):
        return _date_as_fraction(cell, kind)
    if kind.refuses_plus and text.startswith(("+", "＋")):
        raise XlrulesError(f"{quoted(text)} may be a change to the usual figure. Type the whole figure.")
    if kind.form == "dice":
        text = re.sub(r",(?=\d)", ".", text) if decimal_comma else text
        text = _dice_first(re.sub(r"(?i) dmg\.?$", "", text))
        return kind.read(text) if kind.read else str(parse_dice(text))
    if kind.form == "flag":
        word = text.lower().rstrip("\ufe0f").removesuffix(".0").removesuffix(".")
        if (named := _YES_WITH_REMARK.fullmatch(word)) and _names_a_weapon(named[1]):
            return 1.0
        if word not in YES_WORDS + NO_WORDS:
            raise XlrulesError(f"{quoted(text)} is not yes or no. Type one of those.")
        return float(word in YES_WORDS)
    if _TWO_FIGURES.search(str(cell)):
        raise XlrulesError(f"{quoted(text)} may be two numbers. Type just one, with no space in it.")
    if plainer := _BOOK_SPELLINGS.get(column.name.rpartition("_")[2]):
        text = plainer(text)
    counted = _counted(column, text.lower())
    return _number(text, kind, decimal_comma) if counted is None else counted


def _counted(column: Column, text: str) -> float | None:
    """Reads dots, a month's name, and a count of creatures or attacks such as "two", "x40" or "2/round"."""
    if column.kind.form == "number" and _DOTS.fullmatch(text):
        return float(len(text.rstrip("○◦")))
    if column.name == "month" and len(name := text.removesuffix(".")) > 2:
        return next((float(at) for at, month in enumerate(_MONTH_NAMES, 1) if month.startswith(name)), None)
    if column.name == "attacks":
        text = _A_ROUND.sub("", text)
    elif not column.kind.counts_heads:
        return None
    if text in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(text) + 1.0
    figure = (times[1] or times[2]) if (times := _TIMES.fullmatch(text)) else text
    return float(figure) if re.fullmatch("[0-9]{1,9}", figure) else None


def _dice_first(text: str) -> str:
    """Turns "Spear 1d8+2" or "Spear (1d8+2)" into "1d8+2 (spear)"."""
    named = _WEAPON_THEN_DICE.fullmatch(text.lower())
    return f"{named[2] or named[3]} ({named[1]})" if named and _names_a_weapon(named[1]) else text


def _names_a_weapon(words: str) -> bool:
    return bool(Values({TYPED: words}).of(_NAMES_A_WEAPON))


def _date_spelt_in(cell: Cell) -> date | None:
    """A CSV holds such a date as text. Day and month may be swapped here, as only their product matters."""
    if isinstance(cell, str) and (match := _SPELT_DATE.fullmatch(cell.strip().lower())):
        day, month = (_MONTHS.get(part) or int(part) for part in match.groups() if part)
        return date(2000, month, day)
    return None


def _date_as_fraction(cell: date | time | timedelta, kind: Kind) -> float:
    """Reads a fraction that Excel turned into a date: 1/2 becomes 2 January or 1 February, by country."""
    if (
        isinstance(cell, date)
        and "/" in kind.number_format
        and cell.day * cell.month in (2, 4, 8)
        and 1 in (cell.day, cell.month)
    ):
        return 1 / (cell.day * cell.month)
    raise XlrulesError(
        f"The entry has been turned into the date {quoted(cell)}. Format the cell as text, and type it again."
    )


def _number(typed: str, kind: Kind, decimal_comma: bool) -> float:
    text = lowered(typed.translate(_FULL_WIDTH)).replace("’", "'").removeprefix("'")
    text = re.sub(r"^\+ (?=\d)", "+", text)
    if kind.form == "share":
        text = _WHOLE_SHARES.get(text) or re.sub(r"per ?cent$", "%", text)
    if kind.whole and _THOUSANDS_OR_NOT.fullmatch(text):
        thousands = float(re.sub("[.,]", "", text))
        if thousands <= kind.highest:
            if "." in text and not decimal_comma:
                raise XlrulesError(
                    f"{quoted(typed)} could be {float(text):g} or {thousands:g}. Type it without the point."
                )
            return thousands
    percent = kind.form == "share" and text.endswith("%")
    number = _plain_number(text.removesuffix("%").strip() if percent else text, kind, decimal_comma)
    if number is None and (notation := kind.notation):
        if text.split(" ")[0] in notation.instead:
            return math.nan
        values = Values({TYPED: text})
        bare = str(values.of(_without(notation)))
        figure = bare.removesuffix(IN_DOUBT)
        counted = dice_counted(figure) if notation.counts_dice else None
        number = counted or _plain_number(figure, kind, decimal_comma)
        if number is not None and figure != bare:
            remark = str(values.of(figure_and_remark(TYPED, notation)[1]))
            raise refusal(typed, remark, notation.vocabulary, f"Type only the one that counts. {kind.advice}")
    if number is None and typed.endswith(" ?"):
        raise XlrulesError(
            f"{quoted(typed)} is in doubt. Put the row right, and then retype or clear this cell."
        )
    if number is None or not math.isfinite(number):
        raise XlrulesError(f"{quoted(typed)} is not a number. Type {kind.expects}")
    return round(number / 100, 15) if percent else number


@cache
def _without(notation: Notation) -> Text:
    return bare_number(TYPED, notation)


def _plain_number(text: str, kind: Kind, decimal_comma: bool) -> float | None:
    thousands = "." if decimal_comma else ","
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{thousands} ']\d{{3}})+([.,]\d+)?", text, re.ASCII):
        text = re.sub(f"[{thousands} ']", "", text)
    text = text.replace(",", ".")
    spelt_out = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text).strip()
    if _PLAIN.fullmatch(spelt_out):
        return float(spelt_out)
    if fraction := _FRACTION.fullmatch(spelt_out):
        whole, above, below = (int(part or 0) for part in fraction.groups())
        # Any other pair may be two figures, as an AC of 6/7 is with and without a shield, or 3/5 is dots out of five.
        is_usual = above == 1 and below in _USUAL_PARTS and kind.lowest >= 0
        # A share of 40/60 may be a split.
        if (
            (kind.form == "share" and above + below != 100)
            or is_usual
            or (above < below and (fraction[1] or "⁄" in spelt_out))
        ):
            return whole + above / below
    return None
