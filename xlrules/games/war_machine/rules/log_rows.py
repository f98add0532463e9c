"""What a War Machine battle puts in the log, and what must be typed before it can."""

from xlrules.engine import Condition, NumberColumn, Text, when, words
from xlrules.games.war_machine.rules.history import SHOWN_MERCY
from xlrules.games.war_machine.rules.losses import MOST_FORCES, Losses
from xlrules.model.log_rows import LogRows, Outcome

_ROOM = MOST_FORCES + 4


def log_rows(losses: Losses) -> LogRows:
    rounds = losses.rounds
    history, units = rounds.terms.history, rounds.terms.pair.unit

    # A force that lost a pair but not its battle also gets a row for that defeat, with no losses. Those come first.
    is_mixed = losses.table.step("is_mixed", when(~losses.has_lost & losses.beaten_by.given))
    place = losses.table.step(
        "place_if_mixed", is_mixed * is_mixed.sum_below(losses.table.row, losses.table.row + 1)
    )
    mixed = is_mixed.sum()

    def outcome(line: NumberColumn) -> Outcome:
        is_extra = line.table.flag_step("is_extra", line <= mixed)
        row = line.table.step("force_row", when(is_extra, place.position_of(line), line - mixed))
        # The survivors of a rout come home in the end, as the wounded do.
        wounded = losses.wounded.at(row) + losses.scattered.at(row)
        was_spared = (losses.times_spared.at(row) > 0) & (is_extra | losses.has_lost.at(row))
        return Outcome(
            losses.name.at(row),
            words(is_extra, "defeat", losses.result.at(row)),
            words(is_extra, losses.beaten_by.at(row), losses.foes.at(row)),
            when(is_extra, 0, losses.dead.at(row)),
            when(is_extra, 0, wounded),
            words(was_spared, f"{SHOWN_MERCY}. "),
        )

    is_unfinished = ~rounds.is_settled.at(1) | (rounds.unsettled.sum() + rounds.lines.faulty.sum() > 0)
    obstacles: list[tuple[Condition, Text | str]] = [
        (losses.table.problem.at(1).given, losses.table.problem.at(1)),
        (is_unfinished, "The rows appear here once every pair has its result."),
        (losses.count + mixed > _ROOM, f"There is room here for only {_ROOM} rows. Log them by hand."),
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
    return LogRows(history, _ROOM, losses.count + mixed, outcome, history.is_logged, obstacles, warning)
