"""A tracker's rounds, for games that roll initiative afresh in each: who is next, who ties, and what the Plan says."""

from collections.abc import Sequence

from xlrules.engine import (
    BLANK,
    Condition,
    Extension,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    join,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import whole
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER
from xlrules.model.pages import At, Block
from xlrules.model.turn_log import OWN_SIDE, TurnLog

# Each round takes two rows a unit.
ROWS = 200
# A score is kept with this added, so that 0 can mean that a unit has not rolled.
_OFFSET = 1000
_LAST_ROUND = 999
# The line that says who is next lies across this many columns of the sheet.
_LINE_SPAN = 10


class Rounds:
    """Each run of initiative rows starts a round. Until there is one, only a typed Round counts.

    Make this among the tracker's fields, call `play` after its checks, and then `show`.
    """

    def __init__(self, log: TurnLog, die: int) -> None:
        self._log, self._die, table = log, die, log.table
        self.roll = table.number(
            "initiative_roll",
            whole(1, die),
            "For the action initiative: the die alone.",
            BLANK,
            label=f"Init d{die}",
        )
        self.typed = table.number(
            "round", whole(1, _LAST_ROUND), "Needed only if you do not roll initiative here.", BLANK
        )
        self.rolls = table.flag_step("rolls_initiative", log.action.is_("initiative"))
        # Rows of initiative with no other row between them have the same number of other rows above.
        others_above = table.step(
            "other_rows_above", table.step("is_other_row", when(~self.rolls)).sum_below(table.row, table.row)
        )
        rolls = table.step("rolls", when(self.rolls))

        def rolls_above(keys: NumberColumn) -> Number:
            return rolls.sum_between(keys, keys, table.row, 1, table.row - 1)

        starts = table.step("starts_a_round", when(self.rolls & rolls_above(others_above).equals(0)))
        self._counted = table.step("rounds_rolled", starts.sum_below(table.row, table.row + 1))
        # This is 0 where the round is not known.
        self.number = table.step("round_in_use", self.typed.otherwise(self._counted))
        self._turn = table.step("round_and_roller", self._counted * MORE_THAN_ANY_ROSTER + log.attacker.row)

        table.check(
            self.rolls & (rolls_above(self._turn) > 0),
            "It has already rolled in this round. To end a round in which nobody strikes, add a wait.",
        )
        table.check(self.roll.given & ~self.rolls, "Pick the action “initiative” to roll it.", self.roll)
        # These checks need nothing from the rows above, so their formula can be stored once for the whole column.
        table.fold_checks("problem_with_entries")

    def _above(
        self, name: str, amounts: NumberColumn, keys: NumberColumn, key: Number | None = None
    ) -> NumberColumn:
        """The sum over the rows above that have this key, or else this row's own."""
        carried = self._log.table.given(f"{name}_above")
        carried.carry(amounts, keys, keys if key is None else key)
        return carried

    def play(self, bonus: Number, fells: Condition, is_melee: Condition) -> None:
        """`bonus` is the attacker's, to initiative. `fells` holds if the row puts its target out of the fight."""
        log, table = self._log, self._log.table
        total = table.step("initiative", self.roll.otherwise(0) + bonus)
        self._scores = table.step("score", when(table.sound & self.roll.given, total + _OFFSET))
        own = self._above("own_score", self._scores, self._turn)
        self._acts_at = table.step("acts_at", when(self.rolls, 0, own))
        self._acted = table.step("has_acted", when(table.sound & ~self.rolls))
        # A unit's second row in a round follows its first, and ties with nothing.
        is_first = self._above("own_acts", self._acted, self._turn).equals(0)
        score_above = self._above("score", self._acts_at, table.step("place", table.row), table.row - 1)
        log.ties_when(is_first & (self._acts_at > 0) & self._acts_at.equals(score_above))

        self._fells = table.step("fells", when(table.sound & fells))
        targets_turn = self._counted * MORE_THAN_ANY_ROSTER + log.target.row
        targets_score = self._above("targets_score", self._scores, self._turn, targets_turn)
        self._fells_a_tie = table.step("fells_a_tie", when(targets_score.equals(self._acts_at), self._fells))
        is_misnumbered = (self._counted > 0) & ~self.number.equals(self._counted)
        slips: list[tuple[Condition, Text | str]] = [
            (log.strikes_own_side, OWN_SIDE),
            (is_misnumbered, join("Check the Round: by the initiative rows it is ", self._counted, ". ")),
            (log.is_hostile & (self._counted > 0) & ~is_first, "It has already acted in this round. "),
        ]
        self._notice = table.text_step(
            "against_the_plan", join(words_first(slips), self._against_the_plan(is_melee))
        )
        self._said = words(
            self.rolls,
            words(
                self.roll.given,
                join("Round ", self._counted, ": its initiative is ", total, "."),
                f"Roll a d{self._die}.",
            ),
            "It strikes no blow.",
        )

    def _against_the_plan(self, is_melee: Condition) -> Text:
        """The DM moves the pieces, so a row that departs from the Plan is pointed out, and still counts."""
        log, table, plan = self._log, self._log.table, self._log.lineup.plan
        in_front = Extension(plan.table, "rounds").step("is_in_front", when(~plan.is_rear))
        by_now = table.step("arrived_by_round", when(self.number > 0, self.number, _LAST_ROUND))
        fallen = table.step("fells_a_front", self._fells * in_front.at(log.struck.plan_row))
        side_struck = table.step("side_struck", plan.side.at(log.struck.plan_row))
        notices: list[tuple[Condition, Text | str]] = []
        for who, unit in ("attacker", log.attacking), ("target", log.struck):
            side, arrives = plan.side.at(unit.plan_row), plan.arrives.at(unit.plan_row)
            arrived = in_front.sum_between(plan.side, side, plan.arrives, 1, by_now)
            # As in the odds, a front still shelters the rear from a blow that ties with its fall.
            just_fallen = table.given(f"{who}s_front_just_fallen")
            log.carry_this_moment(just_fallen, fallen, side, side_struck)
            has_front = arrived + just_fallen > self._above(f"{who}s_front_fallen", fallen, side_struck, side)
            notices += [
                (arrives > by_now, join(f"By the Plan, the {who} arrives in round ", arrives, ". ")),
                (
                    is_melee & plan.is_rear.at(unit.plan_row) & has_front,
                    f"By the Plan, the {who} is in the rear. ",
                ),
            ]
        return words_first(notices)

    def opening(self, names: Sequence[str]) -> dict[TextColumn, Sequence[str]]:
        """What a new workbook has typed: the first unit's initiative, which has yet to be rolled."""
        log = self._log
        return {log.attacker.typed: names[:1], log.action.typed: ["initiative"]} if len(names) > 1 else {}

    def remark(self, on_a_blow: Text, before: Text | str = "") -> TextColumn:
        return self._log.remark(join(self._notice, before, words(self._log.is_alone, self._said, on_a_blow)))

    def show(self, is_out: Condition) -> tuple[TextColumn, Block]:
        """Gives the standings' column for each unit's turn, and the line above them that says who is next."""
        log, status, plan = self._log, self._log.status, self._log.lineup.plan
        unit, now = log.watched, status.step("round", self._counted.max())

        def this_round(amounts: NumberColumn, whose: NumberColumn) -> Number:
            return amounts.sum_between(whose, unit.row, self._counted, now, now)

        score = status.step("score", this_round(self._scores, log.attacker.row))
        has_acted = status.flag_step("has_acted", this_round(self._acted, log.attacker.row) > 0)
        # A unit that fell to a blow which tied with its own still strikes.
        is_in = status.flag_step(
            "takes_a_turn", ~is_out | (this_round(self._fells_a_tie, log.target.row) > 0)
        )
        waiting = status.step("waiting_score", when(is_in & ~has_acted, score))
        has_arrived = plan.arrives.at(unit.plan_row) <= when(now > 0, now, 1)
        turn = words_first(
            [
                (~is_in, ""),
                (score.equals(0) & ~has_arrived, join("round ", plan.arrives.at(unit.plan_row))),
                (score.equals(0), ""),
                (has_acted, "done"),
                (waiting.equals(waiting.max()), join(score - _OFFSET, ", next")),
            ],
            join(score - _OFFSET, ""),
        )
        return status.text_step("turn", turn), self._next_line(waiting, is_out)

    def _next_line(self, waiting: NumberColumn, is_out: Condition) -> Block:
        log, status, plan = self._log, self._log.status, self._log.lineup.plan
        fighting = status.step("fighting_plan_row", when(is_out, 0, log.watched.plan_row))
        line = Table("tracker_turn", rows=[{}])
        line.only_if = log.gate.sound
        now, best = line.step("round", self._counted.max()), line.step("score", waiting.max())
        place = line.step("place", when(best > 0, waiting.position_of(best)))
        planned = line.step("planned_target", plan.target_row.at(log.watched.plan_row.at(place)))
        is_there = (planned > 0) & (fighting.position_of(planned) > 0) & (plan.arrives.at(planned) <= now)
        orders = words(is_there, join(" The Plan sends it against ", plan.name.at(planned), "."))
        is_next = join(
            "Round ",
            now,
            ". Next: ",
            log.lineup.name(log.watched.row.at(place)),
            ", at ",
            best - _OFFSET,
            ".",
            orders,
        )
        # A round has not started while its initiative rows still lack their dice.
        to_start = now + when(now.equals(0) | (self._scores.sum_where(self._counted, now) > 0))
        text = words(
            best > 0, is_next, join("To start round ", to_start, ", add an initiative row for each unit.")
        )
        return Block("", (), [[At(line.text_step("next", text), strong=True)]], spans=[_LINE_SPAN])
