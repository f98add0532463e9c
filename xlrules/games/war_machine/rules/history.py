"""The battle's date, and what the log knows of its forces: who has beaten or spared whom, and whether it is logged.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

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
    rarely,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.engine.tables import Span
from xlrules.model.log import MONTHS_A_YEAR, Log, date_of

# A loser's note starts with this, to say that the winner spared it.
SHOWN_MERCY = "Shown mercy"


class History:
    """`unit` and `roll` are those of the first pair, with a row for each side."""

    def __init__(self, log: Log, unit: NumberColumn, roll: NumberColumn) -> None:
        self.log, self._forces = log, log.force.listing
        note = log.table.columns["note"]
        assert isinstance(note, TextColumn)
        self.note = note
        self._ask()
        steps = Extension(log.table, "battle")
        meetings = self._meetings(steps)
        is_past, won = log.date <= self.date, log.battle.is_("victory")
        self._victories = steps.text_step("victories_over", words(is_past & won, meetings))
        is_recent = is_past & (log.date > self.date - MONTHS_A_YEAR)
        was_spared = ~won & Text(op.NAME_KEY, note.first(len(SHOWN_MERCY))).equals(SHOWN_MERCY.lower())
        self._mercies = steps.text_step("spared_by", words(is_recent & was_spared, meetings))

        # With no date typed, the battle's date moves on with the log. The rolls in its notes then still mark it.
        self.mark = self.table.text_step(
            "mark", join("Rolls: ", roll.at(1), ", ", roll.at(2), "."), always=True
        )
        is_marked, same_date = Condition(op.HOLDS, self.note, self.mark), log.date.equals(self.date)
        is_this = (same_date & (is_marked | ~self.is_another)) | (is_marked & ~self.year.given)
        logged = steps.text_step("this_battle", words(is_this, meetings))
        a, b = unit.at(1), unit.at(2)
        is_rolled = (roll.at(1) > 0) & (roll.at(2) > 0)
        self.is_logged = self.table.flag_step(
            "is_logged", is_rolled & (self._lists(logged, a, b) | self._lists(logged, b, a)), always=True
        )

    def _ask(self) -> None:
        log, table = self.log, Table("battle_date", room=1)
        self.table, blank = table, "Leave both blank for today."
        self.year = table.number("year", log.year.kind, f"The battle's year. {blank}", BLANK)
        self.month = table.number("month", log.month.kind, f"Its month, from 1 to 12. {blank}", BLANK)
        self.is_another = table.flag(
            "another",
            "Yes if the Log has an earlier battle of these forces in this month.",
            label="Fought again",
        )
        for typed, missing in (self.year, self.month), (self.month, self.year):
            table.check(
                typed.given & ~missing.given, "Type both the year and the month, or neither.", missing
            )
        is_typed = self.year.given & self.month.given
        self.date = table.step("date", when(is_typed, date_of(self.year, self.month), log.today), always=True)

    def _meetings(self, steps: Extension) -> TextColumn:
        """For each row with a battle: its force's row number, alone and before each foe, as in ";3:;3:orcs;"."""
        log, before = self.log, join(";", self.log.force.row, ":")
        # Semicolons do not survive in a key, so another mark stands for them.
        foes = self._forces.key(log.foe.swapped("; ", ";").swapped(" ;", ";").swapped(";", "¦"))
        return steps.text_step(
            "meetings", words(log.battle.given, join(before, before, foes.swapped("¦", before), ";"))
        )

    def _lists(self, meetings: TextColumn, unit: Number, foe: Number) -> Condition:
        """Whether the force met that foe. A foe of 0, which is not on the roster, stands for any."""
        # A semicolon in a name parts it in the log, so only what comes before one is looked for.
        name = Text(op.TRIM, Text(op.BEFORE, self._forces.names.at(foe), ";"))
        row = Number(op.FIND, join(unit, ":", self._forces.key(name)), Span(meetings))
        return rarely(self.log.has_begun & (unit > 0), row, 0) > 0

    def has_beaten(self, unit: Number, foe: Number) -> Condition:
        return (foe > 0) & self._lists(self._victories, unit, foe)

    def was_spared_by(self, unit: Number, foe: Number) -> Condition:
        """Whether that was less than a year before the battle."""
        return (foe > 0) & self._lists(self._mercies, unit, foe)
