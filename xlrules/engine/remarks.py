"""Takes a figure out of the words that books write round it, for Python and for a sheet alike.

A remark is passed over only if every word and number in it is in its field's vocabulary.
"""

import re
from functools import cache

from xlrules.engine import operations as op
from xlrules.engine.evaluation import Values
from xlrules.engine.expressions import Condition, Number, Text, join, words
from xlrules.engine.kinds import Notation, Vocabulary
from xlrules.engine.notation import before, behind, closed_up, holds, in_brackets, is_among, trimmed, without
from xlrules.engine.tables import Table
from xlrules.errors import XlrulesError, quoted

# Stands for one cell's text, when Python works out a rule.
TYPED = Table("typed_cells").given_text("text")
# Marks an end of the entry, or a break between the parts of a remark.
_BREAK = "|"
# Ends what is left of an entry whose remark may change its number.
IN_DOUBT = "("


def digitless(text: Text) -> Text:
    return Text(op.WITHOUT_DIGITS, text)


def _swapped(text: Text, *swaps: tuple[str, str]) -> Text:
    for old, new in swaps:
        text = text.swapped(old, new)
    return text


def _words_in(remark: Text, vocabulary: Vocabulary) -> Text:
    """The remark as a vocabulary spells its words."""
    text = _swapped(remark, *((digit, "#") for digit in "0123456789"), ("###", "#"), ("##", "#"))
    if vocabulary.lists_bonuses:
        starts_with_one = holds(remark.swapped("(-", "(+"), "(+")
        text = text.swapped(", -#", ", +#").swapped(words(starts_with_one, ", +#", _BREAK * 2), ",")
    breaks = "();," if vocabulary.is_list else "()"
    text = trimmed(
        _swapped(join("(", text, ")"), (".", " "), (":", " "), *((mark, _BREAK) for mark in breaks))
    )
    text = _swapped(text, *((gone, _BREAK) for gone in (f"{_BREAK} ", f" {_BREAK}", *vocabulary.phrases)))
    # A figure is joined to the word after it. A bonus that ends its part is joined to the word before.
    text = _swapped(text, ("+ #", "+#"), ("- #", "-#"), ("# ", "#"), (f" +#{_BREAK}", f"+#{_BREAK}"))
    return _swapped(text, (_BREAK, " "), ("s ", " "))


def _known(vocabulary: Vocabulary) -> list[str]:
    return sorted({word.removesuffix("s") for word in vocabulary.words.split()})


def is_harmless(remark: Text, vocabulary: Vocabulary) -> Condition:
    # With two spaces between words, each has one of its own on both sides. The break stands in for an empty remark.
    spaced = trimmed(join(_BREAK, " ", _words_in(remark, vocabulary))).swapped(" ", "  ")
    known = [f" {word} " for word in (_BREAK, *_known(vocabulary))]
    return Condition(op.holds_only(known), join(" ", spaced, " "))


@cache
def _word_rule(vocabulary: Vocabulary) -> Text:
    return _words_in(TYPED, vocabulary)


def refusal(typed: str, remark: str, vocabulary: Vocabulary, advice: str) -> XlrulesError:
    """The error for a remark that is not harmless, which names the words at fault."""
    unknown, rest = [], remark
    for word in str(Values({TYPED: remark}).of(_word_rule(vocabulary))).split():
        pattern = "[ .]*".join(r"\d+" if sign == "#" else re.escape(sign) for sign in word)
        if as_typed := re.search(rf"{pattern}s?", rest):
            rest = rest[as_typed.end() :]
        if word not in _known(vocabulary):
            unknown.append(as_typed[0] if as_typed else word)
    named = quoted(" ".join(unknown) or remark.strip())
    return XlrulesError(f"In {quoted(typed)}, {named} may change the figure. {advice}".strip())


def figure_and_remark(text: Text, notation: Notation) -> tuple[Text, Text]:
    """The first word after any prefix, and the remark that follows it."""
    text = closed_up(text) if notation.counts_dice else text
    if notation.prefixes:
        prefixes = tuple(_BREAK + prefix for prefix in notation.prefixes)
        text = trimmed(without(join(_BREAK, text), (*prefixes, _BREAK)))
    if unit := notation.slash_follows:
        text = text.swapped(f"{unit}/", f"{unit} ")
    text = _swapped(text, ("(", " ("), (", ", " , "), (";", " ;"))
    return before(text, " "), behind(text, " ")


def bare_number(text: Text, notation: Notation) -> Text:
    """What is left of lower-case text without its prefix, unit and remark. The caller checks that it is a number.

    A remark that may change the number leaves `IN_DOUBT` behind, so that the check fails.
    """
    figure, remark = figure_and_remark(text, notation)
    if notation.units:
        figure = without(join(figure, _BREAK), (*(unit + _BREAK for unit in notation.units), _BREAK))
    harmless = is_harmless(remark, notation.vocabulary)
    if notation.counts_dice:  # The hit points may follow the dice, as in "2d8+2 (11)".
        harmless |= holds(figure, "d") & digitless(trimmed(remark)).equals("()")
        # Dice in the bracket must be as many as the figure. In "11 (2d8+2)", the figure is hit points.
        has_dice = holds(remark.swapped("hd", "").swapped("(d", ""), "d") & holds(remark, "(")
        harmless &= ~has_dice | holds(remark, join("(", figure, "d"))
    elif "+" in notation.vocabulary.words:
        # Outside a bracket, as in "12 +2 Dex", a bonus is still to be added.
        outside = join(before(text, "("), " ", behind(text, ")"))
        harmless &= ~holds(outside.swapped(" -", " +"), " +")
    if notation.may_add_a_third:
        figures = without(text, (*notation.units, " "))
        whole, third = (Number(op.DIGITS_VALUE, one) for one in (before(figures, "("), in_brackets(figures)))
        # The third may be rounded either way.
        harmless |= digitless(figures).equals("()") & (third * 3 > whole - 3) & (third * 3 < whole + 3)
    # Most entries have no remark, and a sheet need not search those.
    bare = join(figure, words(remark.given, words(harmless, "", IN_DOUBT)))
    return words(is_among(text, notation.zeros), "0", bare) if notation.zeros else bare
