"""How each force has fared over all the pairs that it has fought in."""

from collections.abc import Callable

from xlrules.engine import Number, NumberColumn, Table, TextColumn, join, when, words, words_first
from xlrules.engine.kinds import WHOLE
from xlrules.games.war_machine.rules.rounds import Flank, Rounds, fatigue_level

MOST_FORCES = 16


class Losses:
    """A row for each force of the roster that is in a pair: side A's first, in the order that they appear."""

    def __init__(self, rounds: Rounds) -> None:
        self.rounds, self.table = rounds, Table("battle_forces", rows=[{}] * MOST_FORCES)
        self._list_forces()
        self._add_up()
        self._name_foes()

    def _list_forces(self) -> None:
        table, pairs, (a, b) = self.table, self.rounds.table, self.rounds.flanks
        places, counts = [], []
        for flank in a, b:
            is_new = flank.step("is_new", when((flank.unit > 0) & flank.first_pair.equals(pairs.row)))
            places.append(flank.step("place", is_new * is_new.sum_below(pairs.row, pairs.row + 1)))
            counts.append(is_new.sum())
        self.count = counts[0] + counts[1]
        table.only_if = table.row <= self.count
        table.check(
            self.count > MOST_FORCES, f"This sheet can add up the losses of {MOST_FORCES} forces at most."
        )
        self.is_a = table.flag_step("is_side_a", table.row <= counts[0])
        on_a, on_b = places[0].position_of(table.row), places[1].position_of(table.row - counts[0])
        self.unit = table.step("unit", when(self.is_a, a.unit.at(on_a), b.unit.at(on_b)))
        self.side = table.text_step("side", words(self.is_a, "A", "B"))
        self.name = table.text_step("force", self.rounds.terms.forces.listing.names.at(self.unit))

    def _sum(self, name: str, column: Callable[[Flank], NumberColumn], label: str = "") -> NumberColumn:
        """Adds the step that sums one of a flank's columns over the force's pairs."""
        on_a, on_b = (column(flank).sum_where(flank.unit, self.unit) for flank in self.rounds.flanks)
        return self.table.step(name, when(self.is_a, on_a, on_b), WHOLE, label=label)

    def _fought(self, name: str, amount: Callable[[Flank], Number], label: str = "") -> NumberColumn:
        return self._sum(name, lambda flank: flank.once_fought(f"{name}_counted", amount(flank)), label)

    def _add_up(self) -> None:
        table = self.table
        self.troops = self._sum("troops", lambda flank: flank.opening)
        own = self.rounds.terms.forces.troops.at(self.unit)
        self.reinforced = table.step("reinforced", when((own > 0) & (self.troops > own)))
        self.dead = self._fought("dead", lambda flank: flank.after.dead)
        self.wounded = self._fought("wounded", lambda flank: flank.after.wounded)
        self.scattered = self._fought(
            "scattered", lambda flank: when(flank.after.routed, flank.after.troops_left), "Routed"
        )
        self.times_spared = self._fought("times_spared", lambda flank: when(flank.after.spared))
        gone = self._sum("gone", lambda flank: flank.gone)
        self.staying = table.step("staying", self.troops - gone, WHOLE, label="Fight on")
        level = fatigue_level(self._sum("fatigue_marks", lambda flank: flank.fatigue_marks))
        tired = words_first([(level > 1, "serious"), (level > 0, "moderate")], "none")
        self.fatigue = table.text_step("fatigue", words(self.staying > 0, tired), label="Their fatigue")

        # A force with no head count weighs 1, so that it has a result too.
        weights = {
            flank: flank.once_fought(
                "last_troops", when(flank.is_last_round, when(flank.troops > 0, flank.troops, 1))
            )
            for flank in self.rounds.flanks
        }
        last = self._sum("last_troops", weights.__getitem__)
        won = self._fought("last_winners", lambda flank: when(flank.after.won, weights[flank]))
        routed = self._fought("last_routed", lambda flank: when(flank.after.routed, weights[flank]))
        result = words_first(
            [
                (last.equals(0), ""),
                (2 * won > last, "victory"),
                ((2 * won).equals(last), "draw"),
                (2 * routed > last, "rout"),
            ],
            "defeat",
        )
        self.result = table.text_step("result", result)

    def _name_foes(self) -> None:
        """Lists the foes that each force beat, and those that beat it, since the log remembers both."""
        table, (a, b) = self.table, self.rounds.flanks
        # A sheet cannot join a list of unknown length, so each force tries every row of this table in turn.
        size = self.rounds.terms.forces.listing.table.row.max() + 1
        met = a.once_fought(
            "winner_and_loser", when(a.after.won, a.unit * size + b.unit, b.unit * size + a.unit)
        )
        span = table.step("roster_size", size)

        def listed(name: str, key: Callable[[Number], Number]) -> TextColumn:
            others = ((self.unit.at(row), self.name.at(row)) for row in range(1, MOST_FORCES + 1))
            pieces = (
                words((unit > 0) & (met.position_of(key(unit)) > 0), join("; ", name))
                for unit, name in others
            )
            return table.text_step(name, join(*pieces).without_first(2))

        beaten = listed("beaten", lambda other: self.unit * span + other)
        self.beaten_by = listed("beaten_by", lambda other: other * span + self.unit)
        self.has_lost = table.flag_step("has_lost", self.result.equals("defeat") | self.result.equals("rout"))
        self.foes = table.text_step("foes", words(self.has_lost, self.beaten_by, beaten))
