"""xlwings Lite may send an empty cell as 0. Such a 0 is read as a blank, unless that could change an answer."""

import numpy as np

from xlrules.engine import Array, Column, Expression, Values
from xlrules.engine.tables import Span
from xlrules.model.system import FOR_CARDS

# Fields that allow a 0, but in which it is far likelier to be an empty cell.
_NEVER_ZERO = ("troops", "bfr_override", "br_override", "extra_damage", "troop_valour", "leader_valour")


def exactly(cells: str) -> str:
    """A formula that sends an empty cell as "" and a 0 as "0", which Lite cannot confuse."""
    return f'IF({cells}=0,{cells}&"",{cells})'


IN_DOUBT = f'Lite cannot tell 0 from an empty cell. Type "0" in quotes, or pass cells as {exactly("A2:H9")}.'


def can_be_zero(column: Column) -> bool:
    """Whether a DM could mean a 0 here."""
    kind = column.kind
    ascending_ac = column.name == "ac" and kind.lowest == 0
    if kind.form == "text" or ascending_ac or column.name in _NEVER_ZERO or column.section == FOR_CARDS:
        return False
    return kind.lowest <= 0 <= kind.highest


def may_differ(column: Column) -> bool:
    """Whether a 0 could be meant here, and mean something other than a blank."""
    return can_be_zero(column) and (column.default != 0 or column.inside is not None)


def in_doubt(column: Column, zeros: Array, values: Values) -> Array:
    """Which of the rows marked in `zeros` would be worked out differently with a 0. `values` has them as blanks."""
    if not (zeros.any() and may_differ(column)):
        return np.zeros_like(zeros)
    table = column.table
    rules = [*(step.rule for step in table.columns.values()), *(check.failed for check in table.checks)]
    # Only the rules that read it directly are compared, since two differences could cancel out in a later one.
    readers = [rule for rule in rules if rule is not None and _reads(rule, column)]
    if column.needs_entry or column.kind.is_text or not readers:
        return zeros
    with_zeros = values.plus({column: np.where(zeros, 0.0, values.column(column))})
    differs = np.zeros_like(zeros)
    for rule in readers:
        before, after = values.of(rule), with_zeros.of(rule)
        differs |= (before != after) & ((before == before) | (after == after))  # Two blanks (NaN) are alike.
    return np.asarray(zeros & differs)


def _reads(rule: object, column: Column) -> bool:
    if isinstance(rule, Column):
        return rule is column
    if isinstance(rule, Span):
        return any(each is column for each in rule.columns)
    return isinstance(rule, Expression) and any(_reads(each, column) for each in rule.operands)
