"""Cuts and searches text, for Python and for a sheet alike."""

from xlrules.engine import operations as op
from xlrules.engine.expressions import Condition, Text, join

# Nobody types this, so it can part one option from the next.
_CUT = "¦"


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
