"""How each force stands today. The roster holds it as the campaign began, and the log holds what has happened since."""

import numpy as np

from xlrules.engine import (
    BLANK,
    Array,
    Column,
    Condition,
    Number,
    NumberColumn,
    Values,
    rarely,
    when,
)
from xlrules.engine.kinds import NUMBER, WHOLE
from xlrules.engine.members import check_members
from xlrules.engine.strays import may_own_a_stray
from xlrules.model.log import Log
from xlrules.model.notations import caution_of_dates


class Campaign:
    """The dead, the wounded and recruits, which work alike in every game.

    `typed` is the roster's field for the head count. If it can be filled in from elsewhere, `at_first` is the step
    that does so, and `in_doubt` holds while that step may be wrong.
    """

    def __init__(
        self,
        log: Log,
        typed: NumberColumn,
        at_first: NumberColumn | None = None,
        in_doubt: Condition | None = None,
    ) -> None:
        self.log, self.typed, self.at_first = log, typed, typed if at_first is None else at_first
        # For each field of the roster but the head count that the log can move, the step with today's figure.
        self.moved: dict[Column, NumberColumn] = {}
        # For any of those steps that the log cannot raise above another, that other.
        self.ceilings: dict[NumberColumn, NumberColumn] = {}
        log.add_note()
        self._add_row_figures(in_doubt)
        self._check_rows()
        self._add_strength()
        faulty = self.faulty_rows = log.table.step("faulty", when(log.table.problem.given), always=True)
        has_faulty = rarely(log.has_rows, faulty.sum_where(log.force.row, typed.table.row), 0) > 0
        stray = may_own_a_stray(log.force, is_for_any=True)
        self.in_doubt = check_members(log.force, "log row", has_faulty, stray).any
        typed.table.caution(self.is_destroyed, "It has been destroyed: none are left on its rolls.")
        caution_of_dates(typed, log.recruits)

    def today(self, field: Column, at_first: Number, figure: Number) -> NumberColumn:
        """Adds the step that rules read in place of `at_first`, which holds the roster's `field`."""
        step = field.table.step(
            f"{field.name}_today", rarely(self.log.has_begun, figure, at_first), field.kind, label=field.label
        )
        self.moved[field] = step
        return step

    def change_until(self, date: Number, groups: NumberColumn, group: int) -> Number:
        """What the log's rows of one group, such as a side, have done to its strength by a date."""

        def until(amounts: NumberColumn, dates: NumberColumn) -> Number:
            return amounts.sum_between(groups, group, dates, 1, date)

        away = until(self.going_away, self.log.date) - until(self.going_away, self.back_on)
        return until(self.log.recruits, self.log.date) - until(self.log.dead, self.log.date) - away

    def _add_row_figures(self, in_doubt: Condition | None) -> None:
        log, table, roster = self.log, self.log.table, self.typed.table
        known = roster.ready if in_doubt is None else roster.flag_step("head_count_known", ~in_doubt)
        self._is_counted = known.at(log.force.row)
        self._first_count = self.at_first.at(log.force.row)
        gain = log.above(log.recruits) - log.above(log.dead)
        self.rolls_before = table.step("on_rolls_before", self._first_count + gain)
        # Wounded who are back within the month are never away.
        self.going_away = table.step("going_away", when(log.back_in > 0, log.wounded), WHOLE)
        self.back_on = table.step("back_on", log.date + log.back_in)
        back_already = log.own(self.going_away, self.back_on, 1, log.date)
        self._present = self.rolls_before - log.above(self.going_away) + back_already

    def _check_rows(self) -> None:
        log, table = self.log, self.log.table
        place = table.step("place_in_force", log.above(table.one) + 1)
        above = table.step("row_above", log.own(table.row, place, place - 1, place - 1))
        table.check(
            log.force.given & (log.date < log.date.at(above)),
            "The date is before that of this force's row above. Keep each force's rows in date order.",
            log.year,
        )
        is_same = log.date.equals(log.date.at(above)) & log.foe.equals(log.foe.at(above))
        for figure in log.dead, log.wounded:
            is_same &= figure.equals(figure.at(above))
        table.caution(
            is_same & (log.dead + log.wounded > 0),
            "This force's row above has the same losses that month. Both count, so delete one if it is a copy.",
            log.dead,
        )
        table.caution(
            log.wounded.equals(0) & ~log.back_in.equals(float(log.back_in.default)),
            "Back in is the months until this row's wounded return, and it has none. They return by themselves.",
            log.back_in,
        )
        has_count, before, lost = self._first_count > 0, self.rolls_before, log.dead + log.wounded
        table.check(
            self._is_counted & ~has_count & (lost + log.recruits > 0),
            f"The force has no head count to change. Type its {self.typed.label} on {self.typed.table.title}.",
            log.force.typed,
        )
        counted = self._is_counted & has_count
        table.check(
            counted & before.equals(0),
            "The force was destroyed on an earlier row. Add a new one to the roster instead.",
            log.force.typed,
        )
        # Below an impossible loss the rolls are under 0, and only that row is blamed.
        living = counted & (before > 0)
        table.check(living & (log.dead > before), "More are dead than the force had left.", log.dead)
        table.check(
            living & (lost > 0) & (log.dead <= before) & (lost > self._present),
            "More are dead and wounded than were with the force. Its wounded who are still away do not count.",
            log.wounded,
        )
        table.check(
            living & log.dead.equals(before) & (log.recruits > 0),
            "Nobody is left for the recruits to join. Add a new force to the roster instead.",
            log.recruits,
        )

    def _add_strength(self) -> None:
        log, roster, typed = self.log, self.typed.table, self.typed
        self.dead = roster.step("dead_so_far", log.so_far(log.dead), WHOLE)
        self.recruits = roster.step("recruits_so_far", log.so_far(log.recruits), WHOLE)
        back = log.total(self.going_away, self.back_on, 1, log.today)
        self.wounded_away = roster.step(
            "wounded_away", rarely(log.has_rows, log.so_far(self.going_away) - back, 0), WHOLE
        )
        self.change = roster.step(
            "change_by_log", rarely(log.has_rows, self.recruits - self.dead - self.wounded_away, 0), NUMBER
        )
        # The head count that battles, summaries and cards use. It is also 0 where the roster gives none.
        self.strength = roster.step(
            f"{typed.name}_today", self.at_first + self.change, WHOLE, label=typed.label, noun=typed.noun
        )
        self.on_rolls = self.at_first + self.recruits - self.dead
        self.is_destroyed = log.has_rows & (self.dead > 0) & self.on_rolls.equals(0)
        # Nobody can take the field, as all are dead or away. Where a blank means no head count, a typed 0 is nobody.
        is_counted = (
            log.has_rows & (self.at_first > 0)
            if self.at_first is typed
            else typed.given | (self.at_first > 0)
        )
        self.none_left = roster.flag_step("none_left", is_counted & self.strength.equals(0))
        shown = roster.step("strength_today", when(self.at_first > 0, self.strength, BLANK), WHOLE)
        self.results: list[Column] = [shown, self.wounded_away]

    def settled(self, values: Values) -> Values:
        """The same forces with no log, and with all that it changed supplied. Their rows can then be copied freely."""
        if not values.size(self.log.table):
            return values
        figures: dict[Column, Array] = {self.change: values.column(self.change)}
        for field, step in self.moved.items():
            today, typed = values.column(step), values.column(field)
            # A blank that is still 0 stays blank, since rules can tell the two apart.
            figures[field] = np.where(np.isnan(typed) & (today == 0), typed, today)
        return values.plus(figures, {self.log.table: 0})
