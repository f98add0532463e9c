"""Initiative is a row that names its unit, so it follows the unit however the Plan is ordered."""

from xlrules.engine import Number, total, when
from xlrules.games.battlesystem.pages.tracker import entries
from xlrules.games.battlesystem.pages.tracker.entries import log, table
from xlrules.model.turn_log import ROWS, Latest

_PARTS = entries.d20, entries.amount, entries.bonus
is_rolled = entries.d20.given | entries.amount.given
on_this_row = total(*(part.otherwise(0) for part in _PARTS))
_rolls = Latest(
    table, "initiative", when(entries.is_initiative & is_rolled & entries.is_well_typed, log.attacker.row)
)


def last_rolled_on(unit: Number) -> Number:
    """Gives the row that holds a unit's initiative, or 0 if it has none."""
    return _rolls.before(ROWS + 1, unit)


def on_row(row: Number) -> Number:
    return total(*(part.at(row) for part in _PARTS))
