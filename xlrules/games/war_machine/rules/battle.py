"""The Battle page's tables: the first pair's odds and result, a siege week by week, and any further pairs.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from functools import cache

from xlrules.engine import BLANK, Number, Table, largest, when, words
from xlrules.engine.kinds import AVERAGE, FINE_SHARE, SHARE, SIGNED, WHOLE
from xlrules.games.war_machine.rules import clash, lists
from xlrules.games.war_machine.rules.forces import POINTS
from xlrules.games.war_machine.rules.log_rows import log_rows
from xlrules.games.war_machine.rules.losses import Losses
from xlrules.games.war_machine.rules.pairing import LETTERS, Aftermath, Pairing
from xlrules.games.war_machine.rules.rating import Forces
from xlrules.games.war_machine.rules.rounds import Rounds, verdict
from xlrules.games.war_machine.rules.terms import Part, Terms
from xlrules.games.war_machine.rules.troop_class import class_name
from xlrules.model.card_text import listed
from xlrules.model.pairs import of_the_enemy, other_side

# The page shows this many weeks of a siege, of which at most so many are past.
WEEKS_SHOWN, _PAST_WEEKS_SHOWN = 14, 8


class Battle:
    """The tables for one game's forces. Those of the first pair have a row for each side."""

    def __init__(self, forces: Forces) -> None:
        self.forces, self.terms = forces, Terms(forces)
        self.pair = self.terms.pair
        self.rounds = Rounds(self.terms)
        self.by_force = Losses(self.rounds)
        self.log_rows = log_rows(self.by_force)
        self._add_up()
        self._work_out_odds()
        self._try_tactics()
        self._try_waiting()
        self._roll()

    def _part(self, side: Number | int) -> Part:
        columns = self.unit, self.br, self.rank, self.fliers, self.mustered, self.troops
        return Part(side, *(column.at(side) for column in columns))

    def _add_up(self) -> None:
        terms, (a, b) = self.terms, self.rounds.flanks
        # Later pairs may take a part of either force, or leave its size in doubt.
        self.is_sound = terms.table.flag_step("first_pair_is_sound", self.rounds.table.sound.at(1))
        self.totals = table = self.pair.worked_out("totals")
        table.only_if = self._may_be_shown = self.pair.sound & self.is_sound.at(1)
        row = table.row
        self.unit = table.step("unit", self.pair.unit.at(row))
        self.mustered = table.step("mustered", when(row.equals(1), a.opening.at(1), b.opening.at(1)), WHOLE)
        self.troops = table.step("troops", terms.fed(row, self.mustered, terms.weeks), WHOLE)
        self.starved = table.step("starved", self.mustered - self.troops, WHOLE)
        rated = terms.part(row, self.unit, self.mustered, self.troops)
        self.br = table.step("br", rated.br, POINTS)
        self.rank = table.step("class_rank", rated.rank)
        self.fliers = table.step("fliers", rated.fliers, SHARE)
        self.class_name = table.text_step("class_name", class_name(self.rank), label="Troop class")

        own = Part(row, self.unit, self.br, self.rank, self.fliers, self.mustered, self.troops)
        foe = self._part(other_side(row))
        self.numbers = table.step("numbers", terms.numbers_points(own, foe), SIGNED)
        self.class_points = table.step("troop_class", terms.class_points(own, foe), SIGNED)
        self.siege_points = table.step("siege_points", terms.siege_points(foe, terms.weeks), SIGNED)
        self.tactic_points = table.step("tactic_points", terms.tactic_points.at(row), SIGNED)
        beat = table.step("beat_before", terms.beat_before_points(own, foe), SIGNED)
        spared = table.step("spared_before", terms.spared_points(own, foe), SIGNED)
        self.log_points = table.step("log_points", beat + spared, SIGNED)
        remembered = listed((~beat.equals(0), lists.BEAT_BEFORE.name), (~spared.equals(0), "was shown mercy"))
        self.remembered = table.text_step("remembered", remembered, label="From the Log")
        # The points that nobody picks, by their labels in a report.
        self.automatic_points = {
            "Numbers": self.numbers,
            "Troop class": self.class_points,
            "Tactics": self.tactic_points,
            "Siege": self.siege_points,
            "Beat this foe before": beat,
            "Was shown mercy": spared,
        }
        self.other_points = table.step("other_points", terms.other_points.at(row), SIGNED)
        worth = [terms.modifier_points(one, own, foe) for one in terms.each_modifier]
        worth += [lists.deed_points.at(one.row.at(row)) for one in terms.deeds]
        self.points_for = {
            pick: table.step(f"{pick.typed.name}_points", when(pick.row.at(row) > 0, points, BLANK), SIGNED)
            for pick, points in zip([*terms.modifiers, *terms.deeds], worth, strict=True)
        }
        self.tactic_casualties = table.step(
            "tactic_casualties",
            terms.tactic_casualties.at(row),
            lists.SIGNED_SHARE,
            label="Casualties for tactics",
        )
        total = terms.standing(own, foe, terms.weeks) + self.numbers + self.other_points
        self.total = table.step("total", total, POINTS, label="BR with modifiers")
        self.lead = table.step("lead", self.total - of_the_enemy(self.total, table), SIGNED)
        self.fought = table.flag_step("fought", terms.fought)

    def _work_out_odds(self) -> None:
        """Sums the odds over a table with a row for each side and each gap between the two rolls."""
        grid = Table("battle_rolls", rows=[{"side": side} | gap for side in (1, 2) for gap in clash.GAPS])
        grid.only_if = self.fought.at(1)
        terms, side = self.terms, grid.given("side")
        margin = grid.step("margin", self.lead.at(side) + grid.given("gap"))
        part = self._part(side)
        self.grid_aftermath = after = Aftermath(grid, terms, part, margin)
        # Using the rule, and not its step, spares the workbook a column of this long table.
        fallen = self.starved.at(side) + clash.casualties(part.troops, after.share)
        uncounted = 1 - terms.share_fed(side, terms.weeks) * (1 - after.share)
        self.grid_losses = grid.step("lost", when(part.mustered > 0, fallen / part.mustered, uncounted))
        self.grid_ways = ways = grid.step("ways_untied", when(margin.equals(0), 0, grid.given("ways")))
        weighted = grid.step("weighted_losses", ways * self.grid_losses)

        odds = self.pair.worked_out("odds")
        odds.only_if = self.fought.at(1)
        self.chance = odds.step("chance_to_win", clash.chance_to_win(self.lead.at(odds.row)), FINE_SHARE)
        self.losses = odds.step(
            "expected_losses", weighted.sum_where(side, odds.row) / ways.sum_where(side, odds.row), FINE_SHARE
        )
        self.troops_lost = odds.step(
            "troops_lost", self.losses * self.mustered.at(odds.row), AVERAGE, label="…in troops"
        )

    def _try_tactics(self) -> None:
        """Works out the chance to win for each of side A's tactics against each of side B's."""
        numbers = range(1, len(lists.TACTICS) + 1)
        table = Table("battle_tactics", rows=[{"mine": a, "theirs": b} for a in numbers for b in numbers])
        table.only_if = self._may_be_shown
        mine, theirs, picked = table.given("mine"), table.given("theirs"), self.terms.tactic.row
        before_tactics = self.lead.at(1) - self.tactic_points.at(1) + self.tactic_points.at(2)
        lead = table.step(
            "lead", before_tactics + clash.tactic_points(mine, theirs) - clash.tactic_points(theirs, mine)
        )
        self.tactic_chances = table.step(
            "chance", when(clash.no_battle(mine, theirs), BLANK, clash.chance_to_win(lead)), FINE_SHARE
        )
        self.tactics_picked = table.flag_step(
            "picked", mine.equals(picked.at(1)) & theirs.equals(picked.at(2))
        )

    def _try_waiting(self) -> None:
        """Works out the besiegers' chance to win if they storm after each number of weeks."""
        terms, table = self.terms, Table("battle_weeks", rows=[{}] * WEEKS_SHOWN)
        a_defends = terms.in_stronghold.at(1)
        table.only_if = self.fought.at(1) & (a_defends | terms.in_stronghold.at(2))
        self.week = table.step("week", largest(0, terms.weeks - _PAST_WEEKS_SHOWN) + table.row - 1, WHOLE)
        parts = [
            self._part(side)._replace(
                troops=table.step(f"{letter}troops", terms.fed(side, self.mustered.at(side), self.week))
            )
            for side, letter in enumerate(LETTERS, 1)
        ]
        lead = Pairing(table, terms, parts, [self.other_points.at(side) for side in (1, 2)], self.week).lead
        garrison = when(a_defends, parts[0].troops, parts[1].troops)
        self.garrison = table.step("garrison", when(garrison > 0, garrison, BLANK), WHOLE)
        self.storm_chance = table.step(
            "chance", clash.chance_to_win(when(a_defends, 0 - lead, lead)), FINE_SHARE, label="Besiegers win"
        )
        self.besiegers_points = table.step("besiegers_points", self.siege_points.sum(), SIGNED)
        a, b = self.rounds.flanks
        self.garrison_starved = table.step("garrison_starved", a.starved.sum() + b.starved.sum(), WHOLE)
        self.is_this_week = table.flag_step("is_this_week", self.week.equals(terms.weeks))

    def _roll(self) -> None:
        roll, totals = self.terms.roll, self.totals
        both_rolled = (roll.at(1) > 0) & (roll.at(2) > 0)
        rolled = totals.step("rolled", self.total + roll.at(totals.row), POINTS)
        margin = totals.step("margin", rolled - of_the_enemy(rolled, totals))
        self.score = totals.step(
            "score", when(both_rolled & self.fought, rolled, BLANK), POINTS, label="Total"
        )
        self.verdict = totals.text_step(
            "result", words(self.fought, words(both_rolled, verdict(margin)), "no battle")
        )

        after = self.pair.worked_out("aftermath")
        after.only_if = self.fought.at(1) & both_rolled & ~margin.at(1).equals(0)
        result = Aftermath(after, self.terms, self._part(after.row), margin.at(after.row))
        self.aftermath = [
            result.share,
            result.dead,
            result.left_behind,
            result.wounded,
            result.troops_left,
            result.fatigue,
            result.location,
        ]


@cache
def battle_of(forces: Forces) -> Battle:
    return Battle(forces)
