"""A battle's date, and whether the log already has that battle."""

from xlrules.engine import (
    Condition,
    Extension,
    Number,
    Table,
    Text,
    TextColumn,
    join,
    rarely,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.engine.notation import before, holds, trimmed
from xlrules.engine.tables import Span
from xlrules.model.log import Log

ALREADY_LOGGED = "This battle is already in the Log."


class BattleRecord:
    """`name` starts the names of its tables. `mark` goes in the notes of the battle's rows, to know them by.

    A mark that `is_unique` is most unlikely in any other battle, and so tells this one whatever date is typed.
    """

    def __init__(self, log: Log, name: str, mark: Text, is_unique: bool = False) -> None:
        self.log, self.name, self._forces = log, name, log.force.listing
        self._ask()
        self.mark = self.table.text_step("mark", mark, always=True)
        self._steps = Extension(log.table, name)
        self._meetings = self._all_meetings()
        # With no date typed, the battle's date moves on with the log. The mark in its notes then still tells it.
        is_marked, same_date = holds(log.note, self.mark), log.date.equals(self.date)
        is_this = (same_date & (is_marked | ~self.is_another)) | (is_marked & ~self.year.given)
        if is_unique:
            is_this |= is_marked & ~self.is_another
        self.this_battle = self.meetings_where("this_battle", is_this)

    def _ask(self) -> None:
        log, table = self.log, Table(f"{self.name}_date", room=1)
        self.table, self.year, self.month = table, log.battle_year, log.battle_month
        self.is_another = table.flag(
            "another",
            "Yes if the Log has an earlier battle of these forces in this month.",
            label="Fought again",
        )
        table.check(
            (self.year.given | self.month.given) & log.battle_date.equals(0),
            "Type the year and the month as whole numbers, or neither.",
        )
        self.date = table.step("date", when(log.battle_date > 0, log.battle_date, log.today), always=True)

    def _all_meetings(self) -> TextColumn:
        """For each row with a battle: its force's row number, alone and before each foe, as in ";3:;3:orcs;"."""
        log, start = self.log, join(";", self.log.force.row, ":")
        # Semicolons do not survive in a key, so another mark stands for them.
        foes = self._forces.key(log.foe.swapped("; ", ";").swapped(" ;", ";").swapped(";", "¦"))
        return self._steps.text_step(
            "meetings", words(log.battle.given, join(start, start, foes.swapped("¦", start), ";"))
        )

    def meetings_where(self, name: str, condition: Condition) -> TextColumn:
        """Adds a step that keeps the log's battles for which the condition holds, for `has_met` to search."""
        return self._steps.text_step(name, words(condition, self._meetings))

    def has_met(self, meetings: TextColumn, unit: Number, foe: Text) -> Condition:
        """Whether that row of the roster met the foe in one of these battles. A blank foe stands for any."""
        # A semicolon parts names in the log, so only what comes before one is looked for.
        row = Number(op.FIND, join(unit, ":", self._forces.key(trimmed(before(foe, ";")))), Span(meetings))
        return rarely(self.log.has_begun & (unit > 0), row, 0) > 0
