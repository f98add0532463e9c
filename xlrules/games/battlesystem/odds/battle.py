"""A Battlesystem battle by any of its methods: by the fast solvers if it is plain, and otherwise by the simulator."""

from dataclasses import replace

from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.odds import by_5e, by_unit_rolls, left_out, rolls
from xlrules.games.battlesystem.odds.assumptions import assumptions, cannot_hurt, cannot_win
from xlrules.games.battlesystem.odds.fighters import fighters
from xlrules.games.battlesystem.odds.hit_tables import crt_title
from xlrules.games.battlesystem.odds.match_ups import MatchUps, match_ups
from xlrules.games.battlesystem.odds.plain_fights import plain_terms
from xlrules.games.battlesystem.odds.simulator.rounds import ROUNDS_TO_OUTLAST
from xlrules.games.battlesystem.odds.simulator.trials import simulate
from xlrules.games.battlesystem.odds.solvers import PlainSide
from xlrules.odds.methods import require_a_count
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import LISTED, Side
from xlrules.odds.spreads import chance_text


def fight(method: str, a: Side, b: Side, sampling: Sampling) -> Outcome:
    for unit in (*a.units, *b.units):
        require_a_count(unit)
        if method == "crt":
            rolls.require_hit_dice(unit)
    first, second = fighters(a, b, method)
    sides = match_ups(first, second, sampling.tables), match_ups(second, first, sampling.tables)
    warnings = list(dict.fromkeys(sentence for side in sides for sentence in cannot_hurt(side)))
    try:
        outcome = _solved(method, *sides, sampling)
    except XlrulesError as error:
        raise XlrulesError(" ".join([*warnings, str(error)])) from None
    return replace(
        outcome,
        assumptions=[*assumptions(*sides), *_how_it_fights(method, a, b), *outcome.assumptions],
        left_out=left_out.in_a_battle([*first, *second]),
        warnings=warnings,
        cannot_win=[letter for letter, side in zip("ab", sides, strict=True) if cannot_win(side)],
    )


def _solved(method: str, a: MatchUps, b: MatchUps, sampling: Sampling) -> Outcome:
    if not sampling.by_rounds and (a_terms := plain_terms(a)) and (b_terms := plain_terms(b)):
        solver = by_5e.fight if method == "5e" else by_unit_rolls.fight
        return solver(PlainSide(a_terms, a), PlainSide(b_terms, b), sampling)
    simulated, remarks = simulate(a, b, sampling), []
    if simulated.outlasted:
        remarks.append(
            f"Regeneration outruns the damage in {chance_text(simulated.outlasted)} of the battles. Each is a draw"
            f" once the unit is whole after {ROUNDS_TO_OUTLAST} rounds without a loss."
        )
    return simulated.endings.outcome(a[0][0].attacker.side, b[0][0].attacker.side, remarks)


def _how_it_fights(method: str, a: Side, b: Side) -> list[str]:
    if method == "5e":
        return ["Every attack is rolled, at one creature until it drops. A killing blow's excess is lost."]
    sentences = ["Each unit rolls 3d6 once a round, and is one pool of hit points."]
    if method == "crt":
        sentences = [
            f"{crt_title(a.units[0])}: each unit rolls 2d6 on it once a round.",
            "A unit keeps the ratio that it starts with, and a wound stays until a second kills the figure.",
        ]
    if len(a.units) + len(b.units) > 2:
        sentences.append("Attackers who are not needed to destroy a unit roll again, against the next.")
        if {a.targets, b.targets} != {LISTED}:
            sentences.append("A unit that attacks several rolls once for each of them.")
    return sentences
