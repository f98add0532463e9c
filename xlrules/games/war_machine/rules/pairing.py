"""One force against one other: their totals, and what the dice then do to each.

The Battle page takes these steps for the pairs and rolls that are typed, and the odds take them for every roll.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from collections.abc import Sequence

from xlrules.engine import Amount, Number, Table, when
from xlrules.engine.kinds import SHARE, WHOLE
from xlrules.games.war_machine.rules import clash, lists
from xlrules.games.war_machine.rules.terms import Part, Terms

# The start of the names of each side's steps, in a table that has a row for each pair.
LETTERS = ("a_", "b_")


class Aftermath:
    """What one fight does to a part whose total is `margin` above its foe's."""

    def __init__(self, table: Table, terms: Terms, part: Part, margin: Number, prefix: str = "") -> None:
        rules, side, troops = terms.rules, part.side, part.troops
        self.won = won = margin > 0
        row = table.step(f"{prefix}result_row", clash.result_row(margin))
        spared, in_stronghold = terms.mercy.at(3 - side), terms.in_stronghold.at(side)
        self.spared = ~won & spared
        share = clash.casualty_share(rules, row, won, terms.tactic_casualties.at(side), spared, in_stronghold)
        self.share = table.step(f"{prefix}casualty_share", share, SHARE, label="Casualties")
        fallen = table.step(f"{prefix}fallen", clash.casualties(troops, self.share), WHOLE)
        self.troops_left = table.step(f"{prefix}troops_left", troops - fallen, WHOLE)

        leaves = table.flag_step(f"{prefix}leaves", clash.leaves_the_field(row, won, in_stronghold))
        hurt = table.step(f"{prefix}hurt", fallen - (fallen * rules.dead).rounded_down())
        self.left_behind = table.step(
            f"{prefix}left_behind", when(leaves & ~self.spared, hurt), WHOLE, label="…wounded left behind"
        )
        self.wounded = table.step(f"{prefix}wounded", hurt - self.left_behind, WHOLE)
        # This counts all who are lost for good, with any who starved.
        self.dead = table.step(f"{prefix}dead", part.mustered - self.troops_left - self.wounded, WHOLE)
        self.fatigue = table.text_step(f"{prefix}fatigue", clash.fatigue(row, won, in_stronghold))
        self.location = table.text_step(f"{prefix}location", clash.location(row, won, in_stronghold))

        self.routed = table.flag_step(f"{prefix}routed", clash.routs(row, won, in_stronghold))
        # A beaten garrison keeps its walls, but like any loser it has no part in the later rounds.
        self.staying = table.step(f"{prefix}staying", when(won & ~leaves, self.troops_left))
        # The fatigue that it takes into the next round: 0 for none, 1 for moderate and 2 for serious.
        self.tiredness = table.step(
            f"{prefix}tiredness", when(self.staying > 0, lists.WINNER.fatigue.at(row))
        )


class Pairing:
    """Adds both sides' totals to a table that has a row for each pair. `further` holds each one's other points."""

    def __init__(
        self, table: Table, terms: Terms, parts: Sequence[Part], further: Sequence[Amount], weeks: Number
    ) -> None:
        self._table, self._terms, self._parts = table, terms, parts
        self.standings, self.totals = [], []
        for letter, own, foe, points in zip(LETTERS, parts, reversed(parts), further, strict=True):
            standing = table.step(f"{letter}standing", terms.standing(own, foe, weeks))
            self.standings.append(standing)
            self.totals.append(
                table.step(f"{letter}total", standing + terms.numbers_points(own, foe) + points)
            )
        # How far side A is ahead before the dice.
        self.lead = table.step("lead", self.totals[0] - self.totals[1])

    def aftermaths(self, margin: Number) -> list[Aftermath]:
        """`margin` is how far side A is ahead after the dice."""
        return [
            Aftermath(self._table, self._terms, part, ahead, letter)
            for letter, part, ahead in zip(LETTERS, self._parts, (margin, 0 - margin), strict=True)
        ]
