"""The victories and routs that the log adds to a force's record.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from xlrules.engine import NumberColumn, when
from xlrules.model.campaign import Campaign
from xlrules.model.log import MONTHS_A_YEAR

_MONTHS_REMEMBERED = 10 * MONTHS_A_YEAR


def with_logged(campaign: Campaign, field: NumberColumn, outcome: str) -> NumberColumn:
    """The roster's count of battles that ended so, plus the log's of the last ten years."""
    log = campaign.log
    ended_so = log.table.step(f"is_{outcome}", when(log.battle.is_(outcome)))
    at_first = field.otherwise(0)
    return campaign.today(field, at_first, at_first + log.so_far(ended_so, _MONTHS_REMEMBERED))
