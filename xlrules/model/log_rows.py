"""A finished battle as rows to paste into the log, with one for each force that fought."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xlrules.engine import (
    BLANK,
    Column,
    Condition,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    when,
    words_first,
)
from xlrules.engine.kinds import WHOLE
from xlrules.model.battle_record import ALREADY_LOGGED, BattleRecord
from xlrules.model.log import month_of, year_of
from xlrules.model.pages import At, Block, Item


class Outcome(NamedTuple):
    """How the battle went for one force. `remark` starts its note."""

    force: Text
    result: Text
    foes: Text
    dead: Number
    wounded: Number
    remark: Text | str = ""


class LogRows:
    """`outcome` gives each of the first `count` rows, of at most `room`.

    There are no rows while the battle `is_logged`, or while one of the `obstacles` holds. A `warning` comes before
    the advice on what to do with them.
    """

    def __init__(
        self,
        record: BattleRecord,
        room: int,
        count: Number,
        outcome: Callable[[NumberColumn], Outcome],
        is_logged: Condition,
        obstacles: Sequence[tuple[Condition, Text | str]],
        warning: Text,
    ) -> None:
        self._record, self._room, log = record, room, record.log
        is_ready = self._say_how_it_stands(is_logged, obstacles, warning)
        table = Table(f"{record.name}_log", rows=[{}] * room)
        table.only_if = is_ready & (table.row <= count)
        force, result, foes, dead, wounded, remark = outcome(table.row)
        # These steps fill the log's fields. Its other fields stay blank.
        self._steps: dict[Column, Column] = {
            log.year: table.step("year", year_of(record.date), log.year.kind),
            log.month: table.step("month", month_of(record.date), log.month.kind),
            log.force.typed: table.text_step("force", force),
            log.battle.typed: table.text_step("battle", result),
            log.foe: table.text_step("foe", foes),
            log.dead: table.step("dead", when(dead > 0, dead, BLANK), WHOLE),
            log.wounded: table.step("wounded", when(wounded > 0, wounded, BLANK), WHOLE),
            log.note: table.text_step("note", join(remark, record.mark)),
        }

    def _say_how_it_stands(
        self, is_logged: Condition, obstacles: Sequence[tuple[Condition, Text | str]], warning: Text
    ) -> Condition:
        record, today = self._record, self._record.log.today
        table = Table(f"{record.name}_log_status", rows=[{}])
        every_obstacle: list[tuple[Condition, Text | str]] = [
            (is_logged, ALREADY_LOGGED),
            (record.table.problem.given, record.table.problem),
            *obstacles,
            (record.date.equals(0), "Type the battle's year and month here."),
            (
                ~today.equals(record.date),
                join(
                    "The forces stand as in ",
                    record.log.today_text,
                    ". To fight at this date, type it on Campaign too.",
                ),
            ),
        ]
        obstacle = table.text_step("obstacle", words_first(every_obstacle))
        advice = join(
            warning,
            "Copy the rows below, from Year to Note, and paste them as values under the Log's last row.",
        )
        self.status = table.text_step("status", obstacle.otherwise(advice))
        return table.flag_step("is_ready", obstacle.equals(""))

    def blocks(self, note: str, sheet_columns: int, more_fields: Sequence[Column] = ()) -> list[Block]:
        """The date and any `more_fields`, then the rows, whose cells are unmerged, so that they can be pasted."""
        record, log = self._record, self._record.log
        asked = [record.year, record.month, *record.table.fields, *more_fields]
        date = Block(
            "For the Log",
            [one.label for one in asked] + [""],
            [[*map(At, asked), At(self.status, strong=True)]],
            f"The battle's date, where blank means today. A later date moves today on. {note}",
            [*[1] * len(asked), sheet_columns - len(asked)],
        )
        steps, fields = self._steps, log.table.fields
        rows: list[list[Item]] = [
            [At(steps[one], row, runs_on=one is log.note) if one in steps else "" for one in fields]
            for row in range(self._room)
        ]
        return [date, Block("", [one.label for one in fields], rows)]
