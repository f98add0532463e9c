"""A tracker's rows, for games in which units strike in turn. Each row starts from what the rows above left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xlrules.engine import (
    BLANK,
    Choice,
    Column,
    Condition,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    when,
    words,
)
from xlrules.model.battle_record import ALREADY_LOGGED
from xlrules.model.campaign import Campaign
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER, Lineup
from xlrules.model.pages import At, Block, Item, Page, typed_column
from xlrules.model.pairs import pick_option
from xlrules.model.plan import ROOM, Plan
from xlrules.model.turn_outcome import Losses, TurnOutcome

ROWS = 100
# These actions have an attacker and no target.
ALONE = {"initiative": "init; roll initiative", "wait": "pass; move; hold"}
# The standings lie in two halves, side by side, so that they can stay in view and leave room to type.
STANDINGS_LINES = ROOM // 2
OWN_SIDE = "The target is on its own side. "


@dataclass(frozen=True)
class Running:
    """The sum of one kind of change so far, for a row's attacker and for its target."""

    name: str
    targets: NumberColumn
    attackers_ever: NumberColumn
    attackers_this_moment: NumberColumn

    @property
    def changes(self) -> NumberColumn:
        """Each row's own change, once it has been recorded."""
        changes = self.targets.table.columns[f"change_in_{self.name}"]
        assert isinstance(changes, NumberColumn)
        return changes

    @property
    def attackers(self) -> Number:
        """The sum for the attacker, which has not yet felt the blows that land at the same moment as its own."""
        return self.attackers_ever - self.attackers_this_moment


class Latest:
    """Finds the last row with a given key, such as a unit. `key` is 0 on the rows that do not count."""

    def __init__(self, table: Table, name: str, key: Number) -> None:
        self._table, self._keys = table, table.step(f"{name}_key_of_row", key)
        self._tags = table.step(f"{name}_tag", self._tag(table.row + 1, self._keys))

    def _tag(self, row: Number | int, key: Number) -> Number:
        """A number for the key, and for how many rows before that one have it."""
        table = self._table
        return key * (ROWS + 1) + table.one.sum_between(self._keys, key, table.row, 1, row - 1)

    def before(self, row: Number | int, key: Number) -> Number:
        """Gives the last such row above that one, or 0."""
        return when(key > 0, self._tags.position_of(self._tag(row, key)))


@dataclass(frozen=True)
class Layout:
    """The sheet's column widths, and how many of its columns each column of the standings and of the rows takes.

    `standings` covers both halves, each of which starts with the unit's name. Any that are not given take one.
    """

    widths: Sequence[float]
    standings: Sequence[int]
    rows: Sequence[int]


class TurnLog:
    """The rows of a tracker and its status table.

    Declare the fields, call `start`, declare the checks, and then `record` what each row changes. `attacking`,
    `struck` and `watched` are a row's attacker, its target, and the unit on a row of the status table.
    """

    def __init__(
        self,
        campaign: Campaign,
        plan: Plan,
        actions: dict[str, str],
        action_help: str,
        rows: int = ROWS,
    ) -> None:
        self.lineup = lineup = Lineup(campaign, plan)
        self.table = table = Table("tracker", room=rows)
        self.attacker = lineup.pick(
            table, "attacker", "Who acts. Leave blank for the players, or for chance."
        )
        lineup.check_known(self.attacker, self.attacker.typed.given & ~self.attacker.given)
        self.action = pick_option(table, "action", {**actions, **ALONE}, action_help)
        self.is_alone = self.action.row > len(actions)
        table.check(
            self.is_alone & ~self.attacker.given, "Pick the unit, under Attacker.", self.attacker.typed
        )
        self.target = self._pick_target()
        self.attacking = lineup.fighter("attackers_", self.attacker.row)
        self.struck = lineup.fighter("targets_", self.target.row)
        self._moment = table.step("moment", self._moments())
        self._struck_now = table.step("moment_and_target", _with_key(self._moment, self.target.row))

        self.shown = lineup.fighter("", lineup.shown(self.attacker, self.target))
        self.status = Table("tracker_status", rows=[{}] * ROOM)
        self.watched = lineup.fighter("", self.status.step("unit_row", self.shown.row.at(self.status.row)))

    def _pick_target(self) -> Choice:
        target = self.lineup.pick(self.table, "target", "Who is struck.")
        self.table.check(~target.typed.given & ~self.is_alone, "Pick the target.", target.typed)
        self.lineup.check_known(target, target.typed.given & ~target.given)
        is_itself = target.given & self.attacker.row.equals(target.row)
        self.table.check(is_itself, "A unit cannot attack itself.", target.typed)
        return target

    def _moments(self) -> Number:
        """Numbers the moments of the fight. Rows with the same number strike at once."""
        table = self.table
        self.same_time = table.flag(
            "same_time",
            "Yes if its initiative ties with the row above, so that it strikes before it feels that blow.",
        )
        self._new_moment = table.step("new_moment", when(~self.same_time))
        return self._new_moment.sum_below(table.row, table.row + 1)

    def ties_when(self, is_tied: Condition) -> None:
        """Such a row strikes at the same moment as the one above, though Same time is not set."""
        self._new_moment.rule = when(~self.same_time & ~is_tied)
        # A tie depends on what the rows above did, so moments must now be counted without reading the rows below.
        above = self.table.given("moments_above")
        above.carry(self._new_moment, self.table.one, self.table.one)
        self._moment.rule = above + self._new_moment

    def of_the_target(self, *columns: NumberColumn) -> list[NumberColumn]:
        """The same figures, but blank on a row that has no target."""
        return [
            self.table.like(one, f"shown_{one.name}", when(self.target.given, one, BLANK), label=one.label)
            for one in columns
        ]

    def start(
        self, is_hostile: Condition, only_if: Condition | None = None, is_fighting: Condition | None = None
    ) -> None:
        """`is_hostile` says which rows make foes of their two units. Nothing counts unless `only_if`.

        `is_fighting` says which rows are part of the battle that goes into the log, if not all.
        """
        lineup, both = self.lineup, self.attacker.given & self.target.given
        self.is_hostile = both & is_hostile
        own, struck = (lineup.plan.side.at(one.plan_row) for one in (self.attacking, self.struck))
        self.strikes_own_side = self.is_hostile & (own > 0) & own.equals(struck)
        self._outcome = outcome = TurnOutcome(
            lineup, self.shown, self.attacker, self.target, self.is_hostile, is_fighting
        )
        self.gate = gate = Table("tracker_gate", rows=[{}])
        # Its losses have changed the units, so playing its rows again would give another result.
        gate.check(
            outcome.is_logged, f"{ALREADY_LOGGED} For another, clear its rows, and give the date at the foot."
        )
        gate.check(outcome.record.table.problem.given, "Mend the battle's date, at the foot of this sheet.")
        gate.check(lineup.on_plan & ~lineup.plan.is_sound, "Mend the Plan first, or clear it.")
        self.table.only_if = gate.sound if only_if is None else gate.sound & only_if
        self.status.only_if = self.table.only_if & (self.status.row <= lineup.size)

    def running(self, name: str) -> Running:
        return Running(
            name,
            attackers_ever=self.table.given(f"attackers_{name}"),
            attackers_this_moment=self.table.given(f"attackers_latest_{name}"),
            targets=self.table.given(f"targets_{name}"),
        )

    def record(self, running: Running, change: Number) -> Number:
        """Carries down the `change` that each row makes to its target, and gives its sum for the status table."""
        changes = self.table.step(f"change_in_{running.name}", when(self.table.sound, change))
        running.targets.carry(changes, self.target.row, self.target.row)
        running.attackers_ever.carry(changes, self.target.row, self.attacker.row)
        self.carry_this_moment(running.attackers_this_moment, changes, self.attacker.row)
        return self.status.step(running.name, changes.sum_where(self.target.row, self.watched.row))

    def carry_this_moment(
        self, given: NumberColumn, changes: NumberColumn, key: Number, keys: NumberColumn | None = None
    ) -> None:
        """Like `carry`, over only the rows above that strike at this moment. `keys` default to their targets."""
        changed = (
            self._struck_now
            if keys is None
            else self.table.step(f"{given.name}_key", _with_key(self._moment, keys))
        )
        given.carry(changes, changed, _with_key(self._moment, key))

    def remark(self, text: Text) -> TextColumn:
        """Adds the column that says what to do next, or else the row's problem."""
        table = self.table
        return table.text_step(
            "remark", words(table.sound, text, table.problem), always=True, label="What now"
        )

    def page(
        self,
        purpose: str,
        layout: Layout,
        status: Sequence[Column],
        losses: Losses,
        columns: Sequence[Column | Choice],
        settings: Sequence[Block] = (),
    ) -> Page:
        """`columns` are those of the rows, with the `remark` among them. `settings` go at the top."""
        standings, rows = self._standings(status, losses.is_out, layout), self._rows(columns, layout)
        for_the_log = self._outcome.blocks(self.status, losses, self.gate.problem, len(layout.widths))
        return Page(
            "Tracker",
            f"{purpose} Clear a row's cream cells to undo it. The rows for the Log are at the foot.",
            layout.widths,
            [*settings, standings, rows, *(replace(block, is_printed=False) for block in for_the_log)],
            landscape=True,
            opening=self._opening,
            follows_plan=True,
        )

    def _standings(self, status: Sequence[Column], is_out: Condition, layout: Layout) -> Block:
        name = self.status.text_step("unit", self._outcome.names.at(self.status.row))
        out = self.status.flag_step("is_out", is_out)

        def half(row: int) -> list[Item]:
            return [At(one, row, [(out, "red")] if one is status[0] else ()) for one in (name, *status)]

        return Block(
            "",
            [one.label for one in (name, *status)] * 2,
            [[*half(row), *half(row + STANDINGS_LINES)] for row in range(STANDINGS_LINES)],
            spans=layout.standings,
            problems=[self.gate],
        )

    def _rows(self, columns: Sequence[Column | Choice], layout: Layout) -> Block:
        table, shown = self.table, list(map(typed_column, columns))
        wrong = table.flag_step("is_wrong", table.problem.given, always=True)
        rows = [
            [At(one, row, [(wrong, "red")] if one is table.columns["remark"] else ()) for one in shown]
            for row in range(table.room)
        ]
        return Block("", [one.label for one in shown], rows, spans=layout.rows, is_frozen=True)

    def _opening(self, names: Sequence[str]) -> dict[TextColumn, Sequence[str]]:
        """What a new workbook has typed: a first attack that is picked but not rolled, so nobody is hurt."""
        return {self.attacker.typed: names[:1], self.target.typed: names[-1:]} if len(names) > 1 else {}


def _with_key(moment: Number, key: Number) -> Number:
    """One number that stands for both a moment and a key, such as a unit, so that a sum can match on the pair."""
    return moment * MORE_THAN_ANY_ROSTER + key
