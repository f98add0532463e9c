"""A battle of several forces, as a DM plays it: pairs of forces, over as many rounds as it takes.

The first pair is the one at the top of the Battle page. Each later pair starts from what the rounds above it left.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from collections.abc import Callable

from xlrules.engine import (
    BLANK,
    Condition,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import FINE_SHARE, WHOLE
from xlrules.games.war_machine.rules import clash
from xlrules.games.war_machine.rules.forces import POINTS
from xlrules.games.war_machine.rules.pairing import LETTERS, Aftermath, Pairing
from xlrules.games.war_machine.rules.terms import Terms, check_troops, other_points_field, roll_field
from xlrules.model.pairs import pick_unit

# At two lines a pair, this many fill one printed page.
MORE_PAIRS = 18
# This is above any number of pairs or rounds, so that two numbers can be packed into one key.
_KEY_BASE = MORE_PAIRS + 2


def verdict(margin: Number) -> Text:
    return words(margin.equals(0), "a tie: roll again", words(margin > 0, join("wins by ", margin), "loses"))


def fatigue_level(marks: Number) -> Number:
    """The worst fatigue among a force's parts, from the sum of their `Flank.fatigue_marks`."""
    return when(marks >= _KEY_BASE, 2, when(marks > 0))


class Lines:
    """What is typed for the later pairs. Each has a line for side A, and one under it for side B."""

    def __init__(self, terms: Terms) -> None:
        self.table = table = Table("battle_pairs", room=2 * MORE_PAIRS)
        self.new_round = table.flag("new_round", "Yes on the first pair of each round after the first.")
        self.force = pick_unit(
            table, "force", terms.forces.listing, "Pick a force on several lines to split it.", required=True
        )
        self.troops = table.number(
            "troops", WHOLE, "Blank means all that it has on the field, or an even part of them.", BLANK
        )
        self.other_points = other_points_field(table)
        self.roll = roll_field(table)

        self.pair = table.step("pair", (table.row / 2).rounded_up() + 1, always=True)
        self.is_a = table.flag_step("is_side_a", table.row.equals(2 * self.pair - 3), always=True)
        terms.check_anyone_is_left(self.force)
        check_troops(self.troops)
        table.check(~table.used.at(table.row + when(self.is_a, 1, -1)), "Fill in this pair's other line too.")
        # "New round" may be typed on both lines of a pair, and then counts once.
        starts = self.new_round & (self.is_a | ~self.new_round.at(table.row - 1))
        self._starts = table.step("starts_a_round", when(starts), always=True)
        self.round = table.step("round", self.round_of(self.pair), always=True)
        self.faulty = table.step("faulty", when(table.problem.given), always=True)

    def round_of(self, pair: Number) -> Number:
        return 1 + self._starts.sum_below(self.table.row, 2 * pair - 1)


class _Carried:
    """A sum over the pairs of earlier rounds. Pairs of the same round fight at once, so theirs is taken off."""

    def __init__(self, table: Table, name: str) -> None:
        self._above, self._this_round = table.given(f"{name}_above"), table.given(f"{name}_this_round")
        self.so_far = self._above - self._this_round

    def carry(self, amounts: NumberColumn, key: NumberColumn, key_in_round: NumberColumn) -> None:
        self._above.carry(amounts, key, key)
        self._this_round.carry(amounts, key_in_round, key_in_round)


class Flank:
    """One side's steps in the table of pairs."""

    def __init__(self, rounds: "Rounds", side: int) -> None:
        self._rounds, self.side, self.letter = rounds, side, LETTERS[side - 1]
        terms, lines, table = rounds.terms, rounds.lines, rounds.table

        def entry(name: str, at_the_top: NumberColumn, on_a_line: NumberColumn) -> NumberColumn:
            line = 2 * table.row - 4 + side
            return self.step(name, when(table.row.equals(1), at_the_top.at(side), on_a_line.at(line)))

        self.unit = entry("unit", terms.pair.unit, lines.force.row)
        self.roll = entry("roll", terms.roll, lines.roll)
        self._typed = entry("typed_troops", terms.typed_troops, lines.troops)
        other_points = entry("other_points", terms.other_points, lines.other_points)
        self._gone, self._tired, self._routs = (
            _Carried(table, self.letter + name) for name in ("gone", "fatigue", "routs")
        )
        self._split()
        hungry_for = when(self._is_fresh, terms.weeks)
        above = self.opening.sum_between(self.unit, self.unit, table.row, 1, table.row - 1)
        self.troops = self.step("troops", terms.fed(side, self.mustered, hungry_for, above))
        self.starved = self.step("starved", self.mustered - self.troops)
        self.part = terms.part(side, self.unit, self.mustered, self.troops)
        wear = terms.wear(side, fatigue_level(self._tired.so_far), self._routs.so_far > 0)
        self.further_points = self.step("further_points", other_points + wear)

    def step(self, name: str, rule: Number) -> NumberColumn:
        return self._rounds.table.step(self.letter + name, rule)

    def _split(self) -> None:
        """Shares a force out among its pairs of one round. Those with no troops typed share what is left."""
        rounds, table = self._rounds, self._rounds.table
        self.key = key = self.step("force_and_round", self.unit * _KEY_BASE + rounds.round)
        self.first_pair = self.step("first_pair", self.unit.position_of(self.unit))
        self._is_fresh = table.flag_step(
            f"{self.letter}fresh", rounds.round.equals(rounds.round.at(self.first_pair))
        )
        is_open = self.step("is_open", when(self._typed.equals(0)))
        open_above = self.step("open_above", is_open.sum_between(key, key, table.row, 1, table.row - 1))
        self._all_typed = self.step("all_typed", self._typed.sum_where(key, key))

        self._open_parts = self.step("open_parts", is_open.sum_where(key, key))

        def share_of(pool: Number) -> Number:
            even = clash.even_part(pool - self._all_typed, self._open_parts, open_above)
            return when(self._typed > 0, self._typed, even)

        self._strength = self.step("strength", rounds.terms.forces.troops.at(self.unit))
        # Troops that a force leaves out of its first round stay out of the battle.
        self.opening = self.step("opening", when(self._is_fresh, share_of(self._strength)))
        brought = self.opening.sum_where(self.unit, self.unit)
        self._pool = self.step(
            "on_the_field", when(self._is_fresh, self._strength, brought - self._gone.so_far)
        )
        self.mustered = self.step("mustered", share_of(self._pool))

    def check(self, foe: "Flank") -> None:
        rounds, name = self._rounds, f"Side {'AB'[self.side - 1]}'s force"
        terms, check, several = rounds.terms, rounds.table.check, rounds.several
        check(several & (self.unit > 0) & (foe.unit.position_of(self.unit) > 0), f"{name} is on both sides.")
        check(~self._is_fresh & (self._pool < 1), f"{name} has nobody left on the field.")
        uncounted = self._is_fresh & self._strength.equals(0)
        check(several & uncounted & self._typed.equals(0), f"{name} has no head count, so type its troops.")
        may_have_more = uncounted | (self._is_fresh & terms.reinforced.at(self.side))
        check(
            several
            & (self._all_typed + self._open_parts > self._pool)
            & (~may_have_more | (self._open_parts > 0)),
            f"{name} has too few troops on the field for its parts in this round.",
        )
        is_split = rounds.one.sum_where(self.key, self.key) > 1
        check(
            is_split & (self.mustered < terms.rules.smallest_part),
            f"{name} is split too small. House rules gives the smallest part.",
        )

    def record(self, after: Aftermath) -> None:
        """Carries down what each pair does to the force, and to its side."""
        rounds, self.after = self._rounds, after
        self.gone = self.once_fought("gone", self.mustered - after.staying)
        self.fatigue_marks = self.once_fought(
            "fatigue_marks", when(after.tiredness > 1, _KEY_BASE, after.tiredness)
        )
        self._gone.carry(self.gone, self.unit, self.key)
        self._tired.carry(self.fatigue_marks, self.unit, self.key)
        self._routs.carry(self.once_fought("routs", when(after.routed)), rounds.one, rounds.round)

    def once_fought(self, name: str, amount: Number) -> NumberColumn:
        return self.step(name, when(self._rounds.is_settled, amount))

    @property
    def is_last_round(self) -> Condition:
        """Whether the force has no pair in a later round."""
        rounds = self._rounds
        return rounds.one.sum_between(self.unit, self.unit, rounds.round, rounds.round + 1, _KEY_BASE).equals(
            0
        )


class Rounds:
    """A row for each pair, with a `Flank` of steps for each side."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.lines = terms, Lines(terms)
        lines = self.lines
        self.table = table = Table("battle_rounds", rows=[{}] * (MORE_PAIRS + 1))
        self.several = lines.table.one.sum() > 0
        self.round = table.step("round", lines.round_of(table.row), always=True)
        # A bad line may hide a part of any force in its round, and so leaves that round in doubt too.
        is_clear = lines.faulty.sum_below(lines.round, self.round + 1).equals(0)
        is_typed = table.row.equals(1) | lines.table.used.at(2 * table.row - 2)
        table.only_if = terms.pair.sound & is_typed & is_clear
        self.one = table.step("one", when(table.row > 0))

        waiting = _Carried(table, "unsettled")
        table.check(waiting.so_far > 0, "Finish the round before this one first.")
        self.flanks = a, b = Flank(self, 1), Flank(self, 2)
        a.check(b)
        b.check(a)
        self.pairing = Pairing(
            table, terms, [a.part, b.part], [a.further_points, b.further_points], terms.weeks
        )
        self.margin = table.step("margin", self.pairing.lead + a.roll - b.roll)
        self._is_rolled = table.flag_step("rolled", table.sound & terms.fought & (a.roll > 0) & (b.roll > 0))
        self.is_settled = table.flag_step("settled", self._is_rolled & ~self.margin.equals(0))
        self.unsettled = table.step("unsettled", when(~self.is_settled))
        waiting.carry(self.unsettled, self.one, self.round)
        for flank, after in zip(self.flanks, self.pairing.aftermaths(self.margin), strict=True):
            flank.record(after)
        self._show_on_the_lines()

    def _show_on_the_lines(self) -> None:
        lines, table, (a, b) = self.lines, self.lines.table, self.flanks
        pair = lines.pair
        is_sound, is_settled = self.table.sound.at(pair), self.is_settled.at(pair)

        def own(column: Callable[[Flank], NumberColumn], shown: Condition) -> Number:
            return when(shown, when(lines.is_a, column(a).at(pair), column(b).at(pair)), BLANK)

        def facing(figure: NumberColumn) -> Number:
            return when(lines.is_a, 1, -1) * figure.at(pair)

        side = words(lines.is_a, "A", "B")
        label = words(table.used, join("Round ", lines.round, ", ", side), side)
        self.label = table.text_step("side", label, always=True)
        totals = dict(zip(self.flanks, self.pairing.totals, strict=True))
        chance = when(is_sound & self.terms.fought, clash.chance_to_win(facing(self.pairing.lead)), BLANK)
        self.shown = [
            table.step("fighting", own(lambda flank: flank.troops, is_sound), WHOLE),
            table.step("total", own(totals.__getitem__, is_sound), POINTS, label="BR with modifiers"),
            table.step("chance_to_win", chance, FINE_SHARE),
            table.step("dead", own(lambda flank: flank.after.dead, is_settled), WHOLE),
            table.step("wounded", own(lambda flank: flank.after.wounded, is_settled), WHOLE),
        ]
        a_fate, b_fate = (self.table.text_step(f"{one.letter}fate", _fate(one)) for one in self.flanks)
        fate = words(is_settled, words(lines.is_a, a_fate.at(pair), b_fate.at(pair)))
        problem = self.table.problem.at(pair)
        self.is_wrong = table.flag_step("is_wrong", table.problem.given | problem.given, always=True)
        said = words_first(
            [
                (table.problem.given, table.problem),
                (problem.given, problem),
                (self._is_rolled.at(pair), join(verdict(facing(self.margin)), fate)),
            ]
        )
        self.remark = table.text_step("remark", words(table.used, said), always=True, label="What happens")


def _fate(flank: Flank) -> Text:
    after = flank.after
    tired = after.fatigue.given & ~after.fatigue.equals("none") & ~after.routed
    return join(
        ": ",
        after.location,
        "; ",
        after.troops_left.grouped(),
        " left",
        words(tired, join("; ", after.fatigue, " fatigue")),
        words(flank.starved > 0, join("; ", flank.starved.grouped(), " of the dead starved")),
    )
