"""A plain fight by one of the blog's two methods, in which each unit makes one roll a round."""

from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.match_ups import MatchUp
from xlrules.games.battlesystem.odds.roll_duel import exactly
from xlrules.games.battlesystem.odds.solvers import PlainSide, solve
from xlrules.games.battlesystem.odds.unit_rolls import UnitRoll, unit_roll
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import Sampling


def fight(a: PlainSide, b: PlainSide, sampling: Sampling) -> Outcome:
    step = rolls.STEPS[a.match_ups[0][0].attacker.method]

    def strike(match_up: MatchUp) -> UnitRoll:
        return unit_roll(match_up, match_up.main, sampling.tables)

    return solve(a, b, sampling, step.before, strike, exactly)
