"""Takes a number out of the words that books write round it, for Python and for a sheet alike."""

from xlrules.engine import operations as op
from xlrules.engine.expressions import Condition, Number, Text, any_of, join, words
from xlrules.engine.kinds import Notation

# Nobody types this, so it can stand for every mark that starts a remark.
_CUT = "¦"
# Ends what is left of an entry whose remark may change its number.
IN_DOUBT = "("
# A remark that starts with one of these is not yet counted in the number, as in "6 (+ shield)".
_ADJUSTMENTS = ("+", "plus", "minus", "without", "before", "excl")


def before(text: Text, mark: str) -> Text:
    """The text up to the first `mark`, or all of it if there is none."""
    return Text(op.BEFORE, text, mark)


def behind(text: Text, mark: Text | str) -> Text:
    """The text after the first `mark`, or nothing if there is none."""
    return Text(op.BEHIND, text, mark)


def before_last(text: Text, mark: str) -> Text:
    """The text up to the last `mark`, or nothing if there is none."""
    return Text(op.BEFORE_LAST, text, mark)


def holds(text: Text, part: Text | str) -> Condition:
    return Condition(op.HOLDS, text, part)


def piece(text: Text, mark: str, place: int) -> Text:
    """One of the pieces that `mark` parts the text into, counted from 0, or nothing if there are not that many."""
    return Text(op.PIECE, text, mark, place)


def closed_up(text: Text) -> Text:
    """The text with no spaces round its plus and minus signs."""
    text = trimmed(text)
    for sign in "+-":
        text = text.swapped(f" {sign}", sign).swapped(f"{sign} ", sign)
    return text


def trimmed(text: Text) -> Text:
    return Text(op.TRIM, text)


def in_brackets(text: Text) -> Text:
    return before(behind(text, "("), ")")


def without(text: Text, unwanted: tuple[str, ...]) -> Text:
    for word in unwanted:
        text = text.swapped(word, "")
    return text


def is_among(text: Text, options: tuple[str, ...]) -> Condition:
    return Condition(op.HOLDS, _CUT.join(["", *options, ""]), join(_CUT, text, _CUT))


def _digitless(text: Text) -> Text:
    return Text(op.WITHOUT_DIGITS, text)


def bare_number(text: Text, notation: Notation) -> Text:
    """What is left of lower-case text without its remarks, prefix and unit. The caller checks that it is a number.

    A remark that may change the number leaves `IN_DOUBT` behind, so that the check fails.
    """
    marked = join(before(text, "("), " ", behind(behind(text, "("), ")"))
    for mark in notation.remarks:
        marked = marked.swapped(mark, _CUT)
    # A mark at each end ties a prefix to the start and a unit to the end.
    rest = join(_CUT, trimmed(before(marked, _CUT)), _CUT)
    rest = without(rest, tuple(_CUT + prefix for prefix in notation.prefixes))
    rest = without(rest, (*(unit + _CUT for unit in notation.units), _CUT))
    remarks = join(in_brackets(text), behind(marked, _CUT)) if notation.remarks else in_brackets(text)
    # Most entries are too short to have a remark, and a sheet need not search those.
    doubt = words(text.length > 2, words(_may_change(text, remarks, notation), IN_DOUBT))
    bare = join(trimmed(rest), doubt)
    return words(is_among(text, notation.zeros), "0", bare) if notation.zeros else bare


def _may_change(text: Text, remarks: Text, notation: Notation) -> Condition:
    """Whether the remarks of an entry leave its number in doubt."""
    opened = text.swapped(" ", "").swapped(",", "(").swapped(";", "(")
    doubt = any_of(
        [_digitless(remarks).length < remarks.length, *(holds(opened, f"({word}") for word in _ADJUSTMENTS)]
    )
    if notation.vocabulary:
        doubt |= without(in_brackets(text), (*notation.vocabulary, " ")).given
    if notation.stat_block_forms:
        shape = _digitless(text).swapped(" ", "")
        doubt &= without(shape, notation.stat_block_forms).equals(shape)
    if notation.other_kinds:
        doubt |= ~without(text, notation.other_kinds).equals(text)
    if notation.is_measure:
        doubt |= holds(text, "(") & ~_digitless(trimmed(before(text, "("))).given
    if notation.may_add_a_third:
        figures = without(text, (*notation.units, " "))
        whole, third = (Number(op.DIGITS_VALUE, one) for one in (before(figures, "("), in_brackets(figures)))
        # The third may be rounded either way.
        doubt &= ~(_digitless(figures).equals("()") & (third * 3 > whole - 3) & (third * 3 < whole + 3))
    return doubt
