"""One force against one for the LAMBDAs, by the War Machine's battle rules."""

from xlrules.games.mymics import SYSTEM
from xlrules.games.mymics.functions import RIVALS
from xlrules.games.mymics.rules.war_machine import FORCES
from xlrules.games.war_machine.contest import contest_of

CONTEST = contest_of(SYSTEM, FORCES, "MYMICS_", ("400 Old Guard", "500 New Levy", RIVALS.whole))
