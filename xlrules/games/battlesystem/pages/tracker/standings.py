"""How each unit stands after the last row, whose turn it is, and who must check morale."""

from xlrules.engine import (
    BLANK,
    Column,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    largest,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import SHARE, WHOLE
from xlrules.games.battlesystem.pages.tracker import blows, changes, entries, fighters, initiative
from xlrules.games.battlesystem.pages.tracker.entries import by_crt, log, table
from xlrules.games.battlesystem.pages.tracker.remarks import fate_of, in_figures
from xlrules.games.battlesystem.rules import fight, morale
from xlrules.games.battlesystem.rules import plan as orders
from xlrules.games.battlesystem.rules.cover import behind_cover
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.model.turn_log import ROWS, Latest
from xlrules.model.turn_outcome import Losses

status, _watched, _END = log.status, log.watched, ROWS + 1
_unit = fighters.profile(_watched)
left = status.step("left", _unit.count - blows.all_gone, WHOLE)
_fled = status.step("fled", blows.losses.sum_between(log.target.row, _watched.row, blows.flights, 1, 1))

_now = Table("tracker_turn", rows=[{}])
_now.only_if = table.only_if
_acted_on = table.step(
    "acted_on",
    when(table.sound & log.attacker.given & ~entries.is_morale & ~entries.is_initiative, table.row),
)
_round = _now.step("round", largest(1, entries.typed_round.max()))
_arrives = status.step("arrives", plan.arrives.at(_watched.plan_row))


def _must_check() -> Number:
    """A check answers for all the losses of its round. Where no Round is typed, it answers for those above it.

    So does a check that comes before any of its round's losses, since it is a late one for an earlier round.
    """
    checks = Latest(
        table, "morale", when(entries.is_morale & blows.done & entries.is_well_typed, log.target.row)
    )
    checked_on = status.step("checked_on", checks.before(_END, _watched.row))
    in_round = status.step("checked_in_round", entries.typed_round.at(checked_on))

    def lost_since(order: NumberColumn, last: Number) -> Number:
        return blows.losses.sum_between(log.target.row, _watched.row, order, last + 1, entries.MOST_ROUNDS)

    below = status.step("lost_below_check", lost_since(table.row, checked_on))
    follows_losses = (in_round > 0) & (lost_since(entries.typed_round, in_round - 1) > below)
    since = when(follows_losses, lost_since(entries.typed_round, in_round), below)
    return when(orders.morale.at(_watched.plan_row) & morale.must_check(_unit.count, left + since, left))


_is_due = status.step("morale_is_due", _must_check())
_fate = status.text_step("fate", words(_fled > 0, "Fled", fate_of(_unit.count, left)))
state = status.text_step(
    "state",
    words_first(
        [
            (_is_due > 0, "Check morale"),
            (_fate.given, _fate),
            (_arrives > _round, join("Due in round ", _arrives)),
        ],
        "Fighting",
    ),
)
_hp_left = status.step("hp_left", when(left > 0, _unit.count * _unit.hp - blows.all_hurt))
_figures = _unit.figures - fight.Standing(_unit, True, fight.wounds_in(_unit, blows.all_hurt, 0)).figures_lost
_on_the_crt = words(
    _unit.lacks_ratio,
    "No hit dice",
    join(
        words(_unit.count.equals(1), join(_hp_left, " hp"), in_figures(when(left > 0, _figures))),
        words(blows.has_wounded_figure, words(_unit.count.equals(1), ", 1 wound", ", 1 wounded")),
    ),
)
_ac = behind_cover(_unit.ac, changes.cover(_watched, _END)) + changes.ac_gained(_watched, _END)
_rolled_on = status.step("initiative_rolled_on", initiative.last_rolled_on(_watched.row))
_initiative = status.step(
    "initiative", when(_rolled_on > 0, initiative.on_row(_rolled_on), BLANK), WHOLE, label="Init."
)
COLUMNS: list[Column] = [
    left,
    status.text_step(
        "on_the_table",
        words(_fled > 0, join(_fled, " fled"), words(by_crt, _on_the_crt, join(_hp_left, " hp"))),
        label="Figures or hp",
    ),
    state,
    _initiative,
    status.step("ac", _ac, WHOLE),
    status.step("strength", left.over(_unit.count), SHARE),
    status.step("lost", _unit.count - left - _fled, WHOLE),
]
LOSSES = Losses(_fate.given, _unit.count - left - _fled, down=when(_fate.equals("Down")), fled=_fled)


def _whose_turn() -> Text:
    """The next to act is the highest that has not yet acted in this round. Of a tie, the earlier roll goes first."""
    above_0 = _initiative.otherwise(0) + 1 - entries.bonus.kind.lowest
    order = status.step("order", when(_rolled_on > 0, above_0 * _END - _rolled_on))
    # Rows above the first Round that is typed belong to round 1.
    acts = _acted_on.sum_between(
        log.attacker.row, _watched.row, entries.typed_round, when(_round > 1, _round), _round
    )
    waiting = status.step("waiting", when((left > 0) & (_arrives <= _round) & acts.equals(0), order))
    next_round = status.step("in_next_round", when((left > 0) & (_arrives <= _round + 1), order))

    def name_of(keys: NumberColumn, step: str) -> Text:
        row = _now.step(step, _watched.row.at(keys.position_of(keys.max())))
        aim = plan.name.at(plan.target_row.at(when(log.lineup.on_plan, row)))
        return join(log.lineup.name(row), words(aim.given, join(", whose target is ", aim)), ".")

    due = words(
        _is_due.sum() > 0,
        join(" Morale check due: ", log.lineup.name(_watched.row.at(_is_due.position_of(1))), "."),
    )
    turn = words_first(
        [
            (~log.has_initiative, " To play in turn, add an initiative row for each unit."),
            (waiting.max() > 0, join(" Next to act: ", name_of(waiting, "next"))),
            (
                next_round.max() > 0,
                join(" All have acted. Round ", _round + 1, " starts with ", name_of(next_round, "first")),
            ),
        ]
    )
    return join("Round ", _round, ".", turn, due)


turn = _now.text_step("turn", _whose_turn())
