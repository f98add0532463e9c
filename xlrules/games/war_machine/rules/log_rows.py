"""What a War Machine battle puts in the log, and what must be typed before it can."""

from xlrules.engine import Condition, Number, Text, words
from xlrules.games.war_machine.rules.history import SHOWN_MERCY
from xlrules.games.war_machine.rules.losses import MOST_FORCES, Losses
from xlrules.model.log_rows import LogRows, Outcome


def log_rows(losses: Losses) -> LogRows:
    rounds = losses.rounds
    history, units = rounds.terms.history, rounds.terms.pair.unit

    def outcome(row: Number) -> Outcome:
        result = losses.result.at(row)
        # The survivors of a rout come home in the end, as the wounded do.
        wounded = losses.wounded.at(row) + losses.scattered.at(row)
        mercy = words((losses.times_spared.at(row) > 0) & ~result.equals("victory"), f"{SHOWN_MERCY}. ")
        return Outcome(losses.name.at(row), result, losses.foes.at(row), losses.dead.at(row), wounded, mercy)

    is_unfinished = ~rounds.is_settled.at(1) | (rounds.unsettled.sum() + rounds.lines.faulty.sum() > 0)
    obstacles: list[tuple[Condition, Text | str]] = [
        (losses.table.problem.at(1).given, losses.table.problem.at(1)),
        (is_unfinished, "The rows appear here once every pair has its result."),
        (units.sum().equals(0), "To log a battle, pick a force from Forces at the top."),
        (units.at(1).equals(units.at(2)), "A force cannot be logged as its own foe."),
        (
            losses.reinforced.sum() > 0,
            "A force is reinforced, so its losses are not all its own. Log the newcomers as Recruits first,"
            " or give them a pair of their own.",
        ),
    ]
    a_holds, b_holds = (flank.opening.sum() > flank.gone.sum() for flank in rounds.flanks)
    warning = words(
        a_holds & b_holds, "Both sides still hold the field, so another round is due. To stop here: "
    )
    return LogRows(history, MOST_FORCES, losses.count, outcome, history.is_logged, obstacles, warning)
