"""What the log knows of a battle's forces: who has beaten or spared whom, and whether this battle is logged.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from xlrules.engine import Condition, Number, NumberColumn, Text, TextColumn, join
from xlrules.engine import operations as op
from xlrules.model.battle_record import BattleRecord
from xlrules.model.log import MONTHS_A_YEAR, Log

# A loser's note starts with this, to say that the winner spared it.
SHOWN_MERCY = "Shown mercy"


class History(BattleRecord):
    """`unit` and `roll` are those of the first pair, with a row for each side."""

    def __init__(self, log: Log, unit: NumberColumn, roll: NumberColumn) -> None:
        super().__init__(log, "battle", join("Rolls: ", roll.at(1), ", ", roll.at(2), "."))
        is_past, won = log.date <= self.date, log.battle.is_("victory")
        self._victories = self.meetings_where("victories_over", is_past & won)
        lost = log.battle.is_("defeat") | log.battle.is_("rout")
        self._defeats = self.meetings_where("beaten_by", is_past & lost)
        is_recent = is_past & (log.date > self.date - MONTHS_A_YEAR)
        was_spared = ~won & Text(op.NAME_KEY, log.note.first(len(SHOWN_MERCY))).equals(SHOWN_MERCY.lower())
        self._mercies = self.meetings_where("spared_by", is_recent & was_spared)

        a, b, logged = unit.at(1), unit.at(2), self.this_battle
        is_rolled = (roll.at(1) > 0) & (roll.at(2) > 0)
        self.is_logged = self.table.flag_step(
            "is_logged", is_rolled & (self._lists(logged, a, b) | self._lists(logged, b, a)), always=True
        )

    def _lists(self, meetings: TextColumn, unit: Number, foe: Number) -> Condition:
        """Whether the force met that foe. A foe of 0, which is not on the roster, stands for any."""
        return self.has_met(meetings, unit, self.log.force.listing.names.at(foe))

    def has_beaten(self, unit: Number, foe: Number) -> Condition:
        """Either side's row may say so, as a force that wins one pair may yet lose its battle."""
        is_told = self._lists(self._victories, unit, foe) | self._lists(self._defeats, foe, unit)
        return (unit > 0) & (foe > 0) & is_told

    def was_spared_by(self, unit: Number, foe: Number) -> Condition:
        """Whether that foe spared the force less than a year before the battle."""
        return (foe > 0) & self._lists(self._mercies, unit, foe)
