"""Cuts text into pieces that each fit a cell, since a live card cannot measure what it shows."""

from collections.abc import Sequence

from xlrules.engine import Amount, Number, Text, join, largest, least, total, when, words
from xlrules.engine import operations as op
from xlrules.engine.notation import before
from xlrules.model.card_text import Wording, listed
from xlrules.model.cards import Entry
from xlrules.sheets.card_widths import excess_width

# A piece keeps this share of its room free, so that it can run on to finish its last word. It needs no more letters
# than the longest usual word.
_SHARE_FOR_WORD, _LONGEST_WORD = 0.2, 12


def as_text(wording: Wording) -> Text:
    return join(wording, "") if isinstance(wording, str) else wording


def joined(between: str, *wordings: Wording) -> Text:
    """Joins those of the wordings that say anything."""
    return listed(*((as_text(one).given, one) for one in wordings), between=between)


def labelled(entries: Sequence[Entry], between: str) -> Text:
    """The entries that say anything, each after its label."""
    return listed(
        *((as_text(one.text).given, join(one.label, ": ", one.text)) for one in entries), between=between
    )


def width_of(kept: Text) -> Number:
    """The width in small letters of text that a view keeps in a cell."""
    return Number(op.KEPT, kept.length + excess_width(kept))


def lines_taken(entries: Sequence[Entry], room: int) -> Number:
    """How many lines of this width the entries take, if each starts a line. Their texts must be kept."""
    texts = ((join(one.label, ": "), as_text(one.text)) for one in entries)
    widths = (when(text.given, label.length + width_of(text)) for label, text in texts)
    return total(*((width / room).rounded_up() for width in widths))


def _word(letters: Amount) -> Amount:
    if not isinstance(letters, Number):
        return _LONGEST_WORD
    return least(_LONGEST_WORD, (letters * _SHARE_FOR_WORD).rounded_up())


def piece_count(text: Text, letters: Amount) -> Number:
    """How many pieces of at most so many letters the text is cut into. Empty text is one piece."""
    word = _word(letters)
    return largest(1, ((text.length - word) / (letters - word)).rounded_up())


def nth_piece(text: Text, nth: Number, letters: Amount) -> Text:
    """One of those pieces, counted from 1, or nothing if there are fewer."""
    # These are blank on a card that is not in use.
    nth = nth.otherwise(1)
    letters = letters.otherwise(_LONGEST_WORD) if isinstance(letters, Number) else letters
    word, count = _word(letters), piece_count(text, letters)

    def end_of(piece: Number) -> Number:
        soonest = piece * (letters - word)
        rest_of_word = before(Text(op.FIRST, Text(op.AFTER, text, soonest), word - 1), " ")
        return soonest + rest_of_word.length + 1

    through = words(nth < count, Text(op.FIRST, text, end_of(nth)), text)
    return words(nth <= count, Text(op.AFTER, through, when(nth > 1, end_of(nth - 1))))
