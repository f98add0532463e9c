"""Battles in which units attack in turn. A unit's state is a whole number that falls to 0, such as its hp."""

from collections.abc import Callable, Sequence

import numpy as np

from xlrules.engine import Array
from xlrules.model.unit import Unit
from xlrules.odds import targeting
from xlrules.odds.methods import PLAN_OPTIONS, Method, require_a_count
from xlrules.odds.outcomes import Outcome
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import LISTED, Side
from xlrules.odds.turns.exact import count_moves, solve
from xlrules.odds.turns.fight import MOST_ROUNDS, AttackRoll, Fight, Phase, TurnRules
from xlrules.odds.turns.simulation import simulate

# Past these sizes, solving takes longer than the manual's "about a second", or than a rough simulation.
_MOST_EXACT_MOVES, _MOST_ROUGH_MOVES = 5e6, 3e5

# One attack, in many trials at once. From the attacker, the target, the states of each and the dice, it gives
# the target's next states.
Step = Callable[[Unit, Unit, Array, Array, np.random.Generator], Array]


def fight_in_turns(
    rules: TurnRules, a: Side, b: Side, sampling: Sampling, assumptions: Sequence[str]
) -> Outcome:
    """The odds, exact where that is quick and otherwise simulated."""
    fight = Fight(rules, a, b)
    most_moves = _MOST_ROUGH_MOVES if sampling.rough else _MOST_EXACT_MOVES
    exact = not sampling.by_rounds and fight.last_arrival == 1 and count_moves(fight) <= most_moves
    endings = solve(fight) if exact else simulate(fight, sampling)
    by_initiative = "Units strike in initiative order, rolled each round; a tie is simultaneous."
    notes = [
        by_initiative if rules.initiative_die > 1 else "Both sides strike at once each round.",
        *assumptions,
    ]
    if len(rules.troops) > 2 and LISTED in (a.targets, b.targets):
        who = "Each side" if a.targets == b.targets else a if a.targets == LISTED else b
        notes.append(f"{who} attacks the enemy's units in the order listed.")
    for side, enemy in ((a, b), (b, a)):
        notes += targeting.sentences(side, enemy)
    for at, (unit, orders) in enumerate(zip([*a.units, *b.units], fight.orders, strict=True)):
        if orders.is_rear and not fight.can_shoot(at, len(a.units) if at < len(a.units) else 0):
            notes.append(f"{unit.name} cannot shoot, and so waits while it is in the rear.")
    if endings.rounds.max() == MOST_ROUNDS:
        notes.append(f"A fight that lasts {MOST_ROUNDS} rounds is a draw.")
    return endings.outcome(a, b, notes)


def method_from_step(
    name: str, step: Step, troops: Callable[[Unit], Array] = lambda unit: np.arange(unit.count + 1)
) -> Method:
    """Battles from one function, with several units a side, break points and volleys. All strike at once.

    A unit's state is its head count, unless `troops` gives its head count in each state, from 0 up.
    """

    def fight(a: Side, b: Side, sampling: Sampling) -> Outcome:
        units = [*a.units, *b.units]
        for unit in units:
            require_a_count(unit)

        def attack(attacker: int, target: int, phase: Phase) -> AttackRoll:
            def roll(own: Array, enemy: Array, random: np.random.Generator) -> tuple[Array, Array]:
                after = step(units[attacker], units[target], own, enemy, random)
                return (enemy - after).astype(int), np.array(True)

            return roll

        return fight_in_turns(TurnRules([troops(unit) for unit in units], attack), a, b, sampling, [])

    return Method(name, fight, ("break_point", "volleys", *PLAN_OPTIONS), mixed_sides=True)
