"""The odds of a planned battle, and whether its verdict rests on a guess about frontage or targets."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xlrules.engine.kinds import SHARE
from xlrules.errors import XlrulesError
from xlrules.model.orders import PlannedSide
from xlrules.odds.methods import fight, method_named
from xlrules.odds.outcomes import Guess, Outcome
from xlrules.odds.sampling import FEWEST_TRIALS, ROUGH_TRIALS, Sampling
from xlrules.odds.sides import ALL, FOCUS, SPREAD, Side

# A chance to win that moves by more than this is shown both ways.
_MOVES_THE_VERDICT = 0.1
# It must also move by this many margins of error, which is three standard errors.
_BEYOND_LUCK = 1.5
RESTS_ON_A_GUESS = "This verdict rests on a guess"

# What follows the word "if", and the two sides that then fight.
_Variant = tuple[str, Side, Side]


def side_of(planned: PlannedSide, **options: Any) -> Side:
    """`options` are further fields of the side."""
    terms: dict[str, Any] = {"targets": SPREAD} | options
    return Side(planned.units, name=planned.name, orders=planned.orders, **terms)


def with_guesses(outcome: Outcome, a: Side, b: Side, method: str | None, sampling: Sampling) -> Outcome:
    """Fights a plan again with other frontages and targets, and adds each that moves its verdict."""
    if not a.orders:
        return outcome
    variants = [
        *_other_targets(a, b),
        *((text, first, second) for text, second, first in _other_targets(b, a)),
    ]
    if "frontage" in method_named(a, method).options:
        variants += _other_frontages(a, b)
    # A battle that had time for only a few trials has time for still fewer here.
    trials = max(FEWEST_TRIALS, min(ROUGH_TRIALS, outcome.trials // 4)) if outcome.trials else ROUGH_TRIALS
    guesses, remarks, margins = [], [], []
    for condition, first, second in sorted(variants, key=lambda variant: variant[0]):
        try:
            other = fight(first, second, method, replace(sampling, trials=trials, rough=True))
        except XlrulesError:
            remarks.append(f"The odds if {condition} would take too long to work out, and may differ.")
            continue
        moved = max(abs(other.a_wins - outcome.a_wins), abs(other.b_wins - outcome.b_wins))
        if moved > max(_MOVES_THE_VERDICT, _BEYOND_LUCK * math.hypot(outcome.margin, other.margin)):
            guesses.append(Guess(condition, other.a_wins, other.b_wins, other.draw))
            margins += [other.margin] if 0 < other.trials < ROUGH_TRIALS else []
    if margins:
        remarks.append(
            "The other frontages and targets were simulated fewer times than usual:"
            f" each of their chances is within ±{max(margins) * 100:.1f} points, at 95%."
        )
    return replace(outcome, guesses=guesses, assumptions=[*outcome.assumptions, *remarks])


def all_warnings(outcome: Outcome, a: Side, b: Side) -> list[str]:
    """The outcome's own warnings, and then its guesses in words. Those rest on few trials, so they are rounded."""

    def chances(odds: Outcome | Guess) -> str:
        return (
            f"{a} wins about {SHARE.show(round(odds.a_wins, 2))} and {b} {SHARE.show(round(odds.b_wins, 2))}"
        )

    guesses = [f"If {one.condition}, {chances(one)}." for one in outcome.guesses]
    opening = [f"{RESTS_ON_A_GUESS}. As planned, {chances(outcome)}."] if guesses else []
    return [*outcome.warnings, *opening, *guesses]


def _other_targets(side: Side, enemy: Side) -> Iterator[_Variant]:
    if len(enemy.units) == 1:
        return
    free = [replace(orders, target="") for orders in side.orders]
    for targets, how in ((SPREAD, "spread all its attacks"), (FOCUS, "went for the smallest units first")):
        if targets != side.targets or free != list(side.orders):
            yield f"{side} {how}", replace(side, targets=targets, orders=free), enemy


def _other_frontages(a: Side, b: Side) -> Iterator[_Variant]:
    if (a.frontage, b.frontage) != (ALL, ALL):
        yield "everyone could attack at once", replace(a, frontage=ALL), replace(b, frontage=ALL)
    if any(map(_has_a_frontage, (a, b))):
        for word, times in (("halved", 0.5), ("doubled", 2)):
            yield f"each frontage were {word}", _scaled(a, times), _scaled(b, times)
    elif ALL not in (a.frontage, b.frontage):
        yield "only half of each unit could attack at once", _at_half_strength(a), _at_half_strength(b)


def _has_a_frontage(side: Side) -> bool:
    return side.frontage != ALL and bool(side.frontage or any(orders.frontage for orders in side.orders))


def _scaled(side: Side, times: float) -> Side:
    def scaled(frontage: int | None) -> int | None:
        return frontage and min(side.count, max(1, int(frontage * times)))

    orders = [replace(one, frontage=scaled(one.frontage)) for one in side.orders]
    return replace(side, orders=orders, frontage=ALL if side.frontage == ALL else scaled(side.frontage))


def _at_half_strength(side: Side) -> Side:
    pairs = zip(side.units, side.orders, strict=True)
    return replace(side, orders=[replace(orders, frontage=max(1, unit.count // 2)) for unit, orders in pairs])
