"""Lasting changes. Each is a row, and holds for the rows below it."""

from xlrules.engine import Number, NumberColumn, largest, when
from xlrules.games.battlesystem.pages.tracker import entries
from xlrules.games.battlesystem.pages.tracker.entries import log, table
from xlrules.games.battlesystem.rules import plan as orders
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER, Fighter
from xlrules.model.turn_log import Latest

# This is the unit that the row changes, or a number past every unit for a side. It is 0 on other rows.
_changed = table.step(
    "changed",
    when(
        entries.is_change & entries.is_well_typed,
        when(log.side_named > 0, MORE_THAN_ANY_ROSTER + log.side_named, log.target.row),
    ),
)
_covers = Latest(table, "cover", when(entries.cover_row > 0, _changed))
_frontages = Latest(table, "frontage", when(entries.creatures.given, _changed))
_cover_typed = table.step("cover_typed", entries.cover)


def _keys(fighter: Fighter) -> tuple[Number, Number]:
    return fighter.row, MORE_THAN_ANY_ROSTER + plan.side.at(fighter.plan_row)


def _latest(changes: Latest, name: str, fighter: Fighter, row: Number | int) -> Number:
    return fighter.row.table.step(name, largest(*(changes.before(row, key) for key in _keys(fighter))))


def cover(fighter: Fighter, row: Number | int) -> Number:
    """Gives a unit's bonus for cover, as it stands before that row."""
    latest = _latest(_covers, "cover_set_on", fighter, row)
    return when(latest > 0, _cover_typed.at(latest), orders.cover.at(fighter.plan_row))


def frontage(fighter: Fighter, row: Number) -> Number:
    """Gives how many of a unit can attack at once."""
    latest, planned = (
        _latest(_frontages, "frontage_set_on", fighter, row),
        orders.frontage.at(fighter.plan_row),
    )
    return when(latest > 0, entries.creatures.at(latest), when(planned > 0, planned, fighter.count))


def _added(field: NumberColumn, fighter: Fighter, row: Number | int) -> Number:
    unit, side = (field.sum_between(_changed, key, table.row, 1, row - 1) for key in _keys(fighter))
    return when(fighter.row > 0, unit + side)


def ac_gained(fighter: Fighter, row: Number | int) -> Number:
    return _added(entries.ac_change, fighter, row)


def attack_bonus_gained(fighter: Fighter, row: Number) -> Number:
    return _added(entries.bonus, fighter, row)
