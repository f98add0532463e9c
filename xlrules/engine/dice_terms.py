"""The figures inside a column of dice text, as rules, so that a workbook can follow what a DM types."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrules.engine import (
    Condition,
    Number,
    NumberColumn,
    Text,
    TextColumn,
    join,
    largest,
    total,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.engine.dice import MOST_DICE, MOST_FLAT, MOST_KINDS, MOST_SIDES
from xlrules.engine.notation import before, behind, trimmed


@dataclass(frozen=True)
class Term:
    """A plain number counts as that many one-sided dice, and a missing term as none."""

    count: Number
    sides: Number


@dataclass(frozen=True)
class DiceTerms:
    terms: tuple[Term, ...]
    mean: Number
    plain_number: Condition

    @property
    def dice(self) -> Number:
        return total(*(when(term.sides > 1, term.count) for term in self.terms))

    @property
    def flat(self) -> Number:
        return total(*(when(term.sides <= 1, term.count) for term in self.terms))


def _term(text: Text) -> Term:
    return Term(Number(op.TERM_COUNT, text), Number(op.TERM_SIDES, text))


def _term_texts(dice: Text) -> list[Text]:
    return [Text(op.TERM, dice, index) for index in range(MOST_KINDS + 1)]


def terms_of(dice: Text) -> list[Term]:
    """The terms without steps of their own, which makes for fewer cells and longer formulas."""
    return list(map(_term, _term_texts(dice)))


def mean_of(terms: Sequence[Term]) -> Number:
    return total(*(term.count * (term.sides + 1) for term in terms)) / 2


def dice_terms(dice: TextColumn, few_cells: bool = False) -> DiceTerms:
    """Adds a step for each term to the table of `dice`, unless a sheet is to have `few_cells`."""
    texts = _term_texts(dice)
    if not few_cells:
        texts = [dice.table.text_step(f"{dice.name}_term_{nth}", text) for nth, text in enumerate(texts, 1)]
    terms = tuple(map(_term, texts))
    return DiceTerms(terms, mean_of(terms), terms[0].sides.equals(1) & ~texts[1].given)


def check_limits(terms: DiceTerms, field: TextColumn) -> None:
    """Makes a sheet refuse the dice that `parse_dice` refuses for their size."""
    flat = field.table.step(f"{field.name}_flat_total", terms.flat)
    # This is a step of its own, as all of a row's checks share one formula, and Excel limits its length.
    too_large = field.table.flag_step(
        f"{field.name}_too_large",
        (terms.dice > MOST_DICE)
        | (largest(*(term.sides for term in terms.terms)) > MOST_SIDES)
        | (largest(flat, 0 - flat) > MOST_FLAT),
    )
    field.table.check(
        too_large,
        f"Fix {field.label}: the limit is {MOST_DICE} dice of {MOST_SIDES} sides, plus {MOST_FLAT:,}.",
        field,
    )


def check_bonus(dice: TextColumn, flat: Number, bonus: NumberColumn) -> None:
    """Refuses a bonus in a field of its own beside dice that have one. `flat` is what they add by themselves."""
    dice.table.check(
        ~bonus.equals(0) & (~dice.given | ~flat.equals(0)),
        f"{bonus.label} goes with dice that have none, such as 1d8. Type those in {dice.label}, or clear it.",
        bonus,
    )


def with_bonus(dice: TextColumn, flat: Number, bonus: NumberColumn) -> Text:
    """The typed dice with the bonus from another field added, as in "1d8+2"."""
    check_bonus(dice, flat, bonus)
    # The bonus goes before any words that follow the dice, such as their damage type.
    added = trimmed(join(before(dice, " "), words(bonus > 0, "+"), bonus, " ", behind(dice, " ")))
    return words(bonus.equals(0), dice, added)
