"""How a tracker's battle ended for each unit, and the rows for the log that follow from that."""

from dataclasses import dataclass

from xlrules.engine import (
    Choice,
    Condition,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    any_of,
    join,
    total,
    when,
    words,
    words_first,
)
from xlrules.engine import operations as op
from xlrules.engine.kinds import SHARE
from xlrules.model.battle_record import BattleRecord
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER, Fighter, Lineup
from xlrules.model.log_rows import LogRows, Outcome
from xlrules.model.pages import Block
from xlrules.model.plan import ROOM

# A battle's mark is a hash of the numbers in its first rows, so adding rows to a logged battle does not disguise it.
_ROWS_IN_MARK, _HASH_BASE, _HASH_PRIME = 6, 31, 999_983
_PLACES = range(1, ROOM + 1)


@dataclass(frozen=True)
class Losses:
    """What has become of a unit, as rules on the status table. `is_out` says that it no longer holds the field.

    Of those `lost`, the ones who are only `down` recover unless their side is beaten. Those who `fled` were routed.
    """

    is_out: Condition
    lost: Number
    down: Number | None = None
    fled: Number | None = None


class TurnOutcome:
    """Who fought whom. This reads only what is typed, so it stays the same once the losses are in the log."""

    def __init__(
        self,
        lineup: Lineup,
        shown: Fighter,
        attacker: Choice,
        target: Choice,
        is_hostile: Condition,
        is_fighting: Condition | None,
    ) -> None:
        self._lineup, self._shown, self._units = lineup, shown, shown.row.table
        self._rows, self._picks = target.typed.table, (attacker, target)
        rows = self._rows
        self._counts = (
            rows.one
            if is_fighting is None
            else rows.step("is_fighting", when(rows.used & is_fighting), always=True)
        )
        numbers = self._numbers_typed()
        self.record = BattleRecord(lineup.campaign.log, "tracker", self._mark(numbers), is_unique=True)
        self._typed_in = total(*(numbers.sum_where(pick.row, shown.row) for pick in self._picks))
        self._numbers, self._fought = numbers, self._units.flag_step("fought", self._typed_in > 0)
        meeting = when((numbers > 0) & is_hostile, _pair(attacker.row, target.row))
        self._find_foes(self._rows.step("meeting", meeting, always=True))
        in_log = self._fought & self.record.has_met(self.record.this_battle, shown.roster_row, self._foes)
        self.is_logged = self.record.table.flag_step(
            "is_logged", self._units.step("is_in_log", when(in_log)).sum() > 0, always=True
        )

    def _numbers_typed(self) -> NumberColumn:
        """Adds a step that is above 0 on each row with dice or an amount, and that differs as they do."""
        dice = [one for one in self._rows.fields if isinstance(one, NumberColumn) and one.name != "round"]
        # The lowest of these is a botch, which is typed as -1.
        typed = (when(one.given, one + 2) for one in dice if one.default != 0)
        return self._rows.step("numbers_typed", self._counts * total(*typed), always=True)

    def _mark(self, numbers: NumberColumn) -> Text:
        table = Table("tracker_mark", rows=[{}])
        first = table.step("first_row", self._counts.position_of(1), always=True)
        terms = (
            numbers.sum_where(self._rows.row, first + place) * _HASH_BASE**place
            for place in range(_ROWS_IN_MARK)
        )
        whole = table.step("sum", total(*terms), always=True)
        return join("Tracker no. ", whole - _HASH_PRIME * (whole / _HASH_PRIME).rounded_down(), ".")

    def _find_foes(self, meetings: NumberColumn) -> None:
        """On a plan, a unit's foes are all of the other side who fought. Otherwise they are those that it met."""
        units, lineup, row = self._units, self._lineup, self._shown.row
        self.names = units.text_step("name", lineup.name(row))
        self._sides = Listing(units.text_step("side_name", lineup.side_name(row).otherwise(self.names)))
        # A side is known by its first row here. A unit that has no side is one by itself.
        side = self._side = self._sides.find(units, "side", self._sides.names)
        foe = units.step("side_if_it_fought", when(self._fought, side))
        digits = []
        for place in _PLACES:
            has_met = meetings.position_of(_pair(row, row.at(place))) > 0
            is_enemy = (foe.at(place) > 0) & ~side.equals(foe.at(place))
            digits.append(when(is_enemy & (lineup.on_plan | has_met)))
        # This has a digit for each row, which is 1 for a foe. It is in two halves, as a formula's length is limited.
        halves = (
            units.text_step(f"foes_by_row_{start}", join("", *digits[start : start + ROOM // 2]))
            for start in (0, ROOM // 2)
        )
        self._foe_digits = units.text_step("foes_by_row", join("", *halves))
        names = (words(self._is_foe(place), join("; ", self.names.at(place))) for place in _PLACES)
        self._foes = units.text_step("foes", join("", *names).without_first(2))

    def _is_foe(self, place: int) -> Condition:
        return Number(op.DIGIT_AT, self._foe_digits, place) > 0

    def blocks(self, status: Table, losses: Losses, problem: Text, sheet_columns: int) -> list[Block]:
        """Adds the steps that end the battle to `status`, and gives the blocks for the log. A `problem` stops them."""
        asked, here = Table("tracker_outcome", room=1), status.row
        winner = self._ask_winner(asked)
        share = asked.number(
            "wounded_share", SHARE, "The share of those lost who are only wounded.", label="Only wounded"
        )
        side = status.step("side", self._side.at(here))
        stands = status.step("stands", when(self._fought.at(here) & ~losses.is_out))
        holds = status.flag_step(
            "side_holds",
            (side.equals(winner) | (winner.equals(0) & (stands.sum_where(side, side) > 0))),
        )
        foe_holds = self._units.flag_step(
            "foe_holds", any_of(self._is_foe(place) & holds.at(place) for place in _PLACES)
        )
        is_beaten = status.flag_step("is_beaten", ~holds & (foe_holds.at(here) | ~self._foes.at(here).given))
        is_undecided = status.step("is_undecided", when(self._fought.at(here) & holds & foe_holds.at(here)))
        result = words_first([(is_beaten, "defeat"), (holds & ~foe_holds.at(here), "victory")], "draw")
        rows = self._log_rows(
            status,
            losses,
            share,
            is_beaten,
            status.text_step("result", result),
            words(problem.given, problem, asked.problem),
            is_undecided.sum() > 0,
        )
        note = "Those who fled count as wounded, since they come home. Change any cell once it is pasted."
        return rows.blocks(note, sheet_columns, asked.fields)

    def _ask_winner(self, asked: Table) -> Number:
        """Adds the field, and gives the side that it names, or 0."""
        names = Listing(self.names)
        typed = asked.text(
            "winner",
            "The side that won, or one of its units. Blank means the side that alone still fights.",
            listing=names,
        )
        by_side, by_unit = self._sides.find(asked, "side", typed), names.find(asked, "unit", typed)
        winner = asked.step("winning_side", when(by_side > 0, by_side, self._side.at(by_unit)), always=True)
        asked.check(typed.given & winner.equals(0), "Winner is not a side or a unit in this battle.", typed)
        return winner

    def _log_rows(
        self,
        status: Table,
        losses: Losses,
        share: Number,
        is_beaten: Condition,
        result: TextColumn,
        problem: Text,
        is_undecided: Condition,
    ) -> LogRows:
        """A unit that has several rows on the plan has one row for the log."""
        here, roster = status.row, self._lineup.roster
        unit = status.step("logged_unit", when(self._fought.at(here), self._shown.roster_row.at(here)))
        is_first = status.step("is_logged_here", when((unit > 0) & unit.position_of(unit).equals(here)))
        place = status.step("place_in_log", is_first * is_first.sum_below(here, here + 1))
        nobody = here * 0
        down = status.step("down", when(is_beaten, 0, nobody if losses.down is None else losses.down))
        fallen = status.step("fallen", losses.lost - down)
        fled = status.step("routed", nobody if losses.fled is None else losses.fled)
        stayed = status.step("stayed", when(fled.equals(0)))

        def outcome(nth: NumberColumn) -> Outcome:
            first = nth.table.step("first_row", place.position_of(nth))
            own = nth.table.step("roster_row", unit.at(first))
            hurt = nth.table.step("hurt", (fallen.sum_where(unit, own) * share.otherwise(0)).rounded())
            return Outcome(
                roster.names.at(own),
                words(stayed.sum_where(unit, own) > 0, result.at(first), "rout"),
                self._foes.at(first),
                fallen.sum_where(unit, own) - hurt,
                hurt + down.sum_where(unit, own) + fled.sum_where(unit, own),
            )

        in_view = self._units.step("numbers_typed", self._typed_in).sum()
        named = self._numbers.sum() * 2 - total(*(self._numbers.sum_where(one.row, 0) for one in self._picks))
        # A row that has only its Round so far changes nothing, and so holds nothing up.
        is_begun = any_of([self._numbers > 0, *(one.typed.given for one in self._picks)])
        wrong = self._rows.step("faulty", when(self._rows.problem.given & is_begun), always=True)
        obstacles: list[tuple[Condition, Text | str]] = [
            (problem.given, problem),
            (wrong.sum() > 0, "Mend or clear the rows above that have a problem."),
            (~in_view.equals(named), f"More than {ROOM} units fought, so type their rows in the Log."),
            (
                is_first.sum().equals(0),
                f"The rows appear here once a unit on {roster.table.title} has fought.",
            ),
        ]
        warning = words(is_undecided, "Both sides still fight, so it is a draw unless you pick a Winner. ")
        return LogRows(self.record, ROOM, is_first.sum(), outcome, self.is_logged, obstacles, warning)


def _pair(one: Number, other: Number) -> Number:
    """One number that stands for two units, in either order."""
    return one * other * MORE_THAN_ANY_ROSTER + one + other
