"""A finished battle as rows for the log, with one for each force that fought."""

from xlrules.engine import BLANK, Column, Condition, Table, Text, join, when, words, words_first
from xlrules.engine.kinds import WHOLE
from xlrules.games.war_machine.rules.history import SHOWN_MERCY
from xlrules.games.war_machine.rules.losses import MOST_FORCES, Losses
from xlrules.model.log import date_text, month_of, year_of


class LogRows:
    def __init__(self, losses: Losses) -> None:
        self._losses, self._history = losses, losses.rounds.terms.history
        self._say_how_it_stands()
        history, table = self._history, Table("battle_log", rows=[{}] * MOST_FORCES)
        log, row = history.log, table.row
        table.only_if = self._is_ready & (row <= losses.count)
        dead = losses.dead.at(row)
        # The survivors of a rout come home in the end, as the wounded do.
        wounded = losses.wounded.at(row) + losses.scattered.at(row)
        result = losses.result.at(row)
        mercy = words((losses.times_spared.at(row) > 0) & ~result.equals("victory"), f"{SHOWN_MERCY}. ")
        # The step that fills each of the log's fields. The other fields stay blank.
        self.steps: dict[Column, Column] = {
            log.year: table.step("year", year_of(history.date), log.year.kind),
            log.month: table.step("month", month_of(history.date), log.month.kind),
            log.force.typed: table.text_step("force", losses.name.at(row)),
            log.battle.typed: table.text_step("battle", result),
            log.foe: table.text_step("foe", losses.foes.at(row)),
            log.dead: table.step("dead", when(dead > 0, dead, BLANK), WHOLE),
            log.wounded: table.step("wounded", when(wounded > 0, wounded, BLANK), WHOLE),
            history.note: table.text_step("note", join(mercy, history.mark)),
        }

    def _say_how_it_stands(self) -> None:
        losses, history = self._losses, self._history
        rounds, today = losses.rounds, history.log.today
        table, units = Table("battle_log_status", rows=[{}]), rounds.terms.pair.unit
        is_unfinished = ~rounds.is_settled.at(1) | (rounds.unsettled.sum() + rounds.lines.faulty.sum() > 0)
        obstacles: list[tuple[Condition, Text | str]] = [
            (history.is_logged, "This battle is already in the Log."),
            (history.table.problem.given, history.table.problem),
            (losses.table.problem.at(1).given, losses.table.problem.at(1)),
            (is_unfinished, "The rows appear here once every pair has its result."),
            (units.sum().equals(0), "To log a battle, pick a force from Forces at the top."),
            (units.at(1).equals(units.at(2)), "A force cannot be logged as its own foe."),
            (history.date.equals(0), "Type the battle's year and month above."),
        ]
        obstacle = table.text_step("obstacle", words_first(obstacles))
        self._is_ready = table.flag_step("is_ready", obstacle.equals(""))
        a_holds, b_holds = (flank.opening.sum() > flank.gone.sum() for flank in rounds.flanks)
        advice = join(
            words(
                a_holds & b_holds, "Both sides still hold the field, so another round is due. To stop here: "
            ),
            "Copy the rows below, from Year to Note, and paste them as values under the Log's last row.",
            words(
                (today > 0) & ~today.equals(history.date),
                join(" They were fought at the strengths of today, ", date_text(today), "."),
            ),
        )
        self.status = table.text_step("status", obstacle.otherwise(advice))
