"""Rules as expression trees, which give both numpy values and spreadsheet formulas. Knows no game."""

from xlrules.engine.choices import Choice, Listing, choose, fixed_listing
from xlrules.engine.evaluation import Values
from xlrules.engine.expressions import (
    BLANK,
    Amount,
    Condition,
    Expression,
    Number,
    Text,
    any_of,
    join,
    largest,
    least,
    rarely,
    total,
    when,
    when_first,
    words,
    words_first,
)
from xlrules.engine.kinds import Kind
from xlrules.engine.operations import Array
from xlrules.engine.tables import Column, Extension, FlagColumn, NumberColumn, Table, TextColumn, cell_at

__all__ = [
    "BLANK",
    "Amount",
    "Array",
    "Choice",
    "Column",
    "Condition",
    "Expression",
    "Extension",
    "FlagColumn",
    "Kind",
    "Listing",
    "Number",
    "NumberColumn",
    "Table",
    "Text",
    "TextColumn",
    "Values",
    "any_of",
    "cell_at",
    "choose",
    "fixed_listing",
    "join",
    "largest",
    "least",
    "rarely",
    "total",
    "when",
    "when_first",
    "words",
    "words_first",
]
