"""A routine of 5E attacks, and how many of them it takes to kill a creature."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlrules.engine import Array
from xlrules.errors import XlrulesError, quoted
from xlrules.games.battlesystem.odds import rolls
from xlrules.games.battlesystem.odds.blows import Blows
from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.match_ups import Action, MatchUp, Swing

# Chances below this are dropped. They are lost in rounding anyway.
NEGLIGIBLE = 1e-18
# A mixed routine needs a table for each place in its cycle, so a long one would be slow.
MOST_MIXED_ATTACKS = 20
# Taking about this many attacks at a time needs the fewest calls to numpy.
_RUN = 8
# Convolution goes by FFT only where that is quicker, which is for long arrays on both sides.
_FFT_SHORTEST, _FFT_PRODUCTS = 400, 4_000_000
# The FFT's rounding noise is about ten times a float's precision, relative to the largest chance.
_FFT_NOISE = 2e-15


@dataclass(frozen=True)
class Routine:
    """One attacker's round on one kind of defender: `repeats` times through `cycle`.

    For each attack, `cycle` holds the chance of each amount of damage. Any more than `hp` counts as `hp`.
    """

    cycle: Sequence[Array]
    repeats: int
    hp: int

    @property
    def attacks(self) -> int:
        return len(self.cycle) * self.repeats

    @property
    def harmless(self) -> bool:
        return all(len(damage) == 1 for damage in self.cycle)


def swings_of(match_up: MatchUp) -> list[Swing]:
    """Gives one attacker's usual attacks, in the order that it makes them."""
    swings = match_up.swings(match_up.main or Action(), match_up.usual)
    is_mixed = any(one is not swings[0] or one.until_a_hit for one in swings)
    if is_mixed and len(swings) > MOST_MIXED_ATTACKS:
        raise XlrulesError(
            f"{quoted(match_up.attacker.unit.name)} has a mixed routine of {len(swings)} attacks,"
            f" and the 5e method takes at most {MOST_MIXED_ATTACKS}. Use 3d6 or crt."
        )
    return swings


def routine_of(match_up: MatchUp) -> Routine:
    """This is for attacks that do not depend on one another, against a creature that drops at 0 hp."""
    swings, target = swings_of(match_up), match_up.target
    kinds = {id(one): one.blows for one in swings}
    damage = {
        key: np.bincount(rolls.taken_by_one_hit(target.unit, blows.damage), blows.chances)
        for key, blows in kinds.items()
    }
    if len(damage) <= 1:
        return Routine(list(damage.values()), len(swings), target.profile.hp)
    return Routine([damage[id(one)] for one in swings], 1, target.profile.hp)


def convolve(one: Array, other: Array) -> Array:
    """Gives the distribution of the sum of two independent numbers."""
    if min(len(one), len(other)) < _FFT_SHORTEST or len(one) * len(other) < _FFT_PRODUCTS:
        return np.convolve(one, other)
    length = len(one) + len(other) - 1
    size = 1 << length.bit_length()
    chances = np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length]
    return np.where(chances > chances.max() * _FFT_NOISE, chances, 0)


def attacks_to_kill(routine: Routine, first: int, most: int) -> Array:
    """Gives the chance that a fresh creature drops at each attack, up to `most`, starting at `first` of the cycle."""
    cycle, hp = [*routine.cycle[first:], *routine.cycle[:first]], routine.hp
    damage, falls = _run_of_attacks((cycle * math.ceil(_RUN / len(cycle)))[:most], hp)
    wounds, least, drops = np.ones(1), 0, [np.zeros(1)]
    for _ in range(0, most, len(falls)):
        within_reach = falls[:, hp - least - len(wounds) : hp - least]
        drops.append(within_reach @ wounds[::-1][: within_reach.shape[1]])
        wounds = convolve(wounds, damage)[: hp - least]
        possible = (wounds > NEGLIGIBLE).nonzero()[0]
        if not len(possible):
            break
        wounds, least = wounds[possible[0] : possible[-1] + 1], least + int(possible[0])
    return np.concatenate(drops)[: most + 1]


def _run_of_attacks(attacks: Sequence[Array], hp: int) -> tuple[Array, Array]:
    """Gives their total damage short of `hp`, and for each attack, its chance to drop a creature with 1, 2… hp."""
    damage, falls = np.ones(1), np.zeros((len(attacks), min(hp, sum(map(len, attacks)))))
    for row, attack in zip(falls, attacks, strict=True):
        at_least = np.append(attack[:0:-1].cumsum()[::-1], 0)
        chances = convolve(damage, at_least)[:hp]
        row[: len(chances)] = chances
        damage = convolve(damage, attack)[:hp]
    return damage, falls


def attacks_to_kill_with_traits(swings: Sequence[Swing], rules: Health, first: int, most: int) -> Array:
    """Gives the same as `attacks_to_kill`, by following the chance of each health through the simulator's step.

    The last kill was a hit, so only an attacker that is starting its routine has yet to make its first.
    """
    before_a_hit, after_one = np.zeros((2, rules.full + 1))
    after_one[rules.full], drops = 1, [0.0]
    for attack in range(first, first + most):
        swing = swings[attack % len(swings)]
        if attack % len(swings) == 0:
            before_a_hit, after_one = before_a_hit + after_one, np.zeros(rules.full + 1)
        opening = swing.until_a_hit or swing.blows
        after_one = _struck(rules, after_one, swing.blows, swing.blows.chances)
        after_one += _struck(rules, before_a_hit, opening, opening.chances * opening.hits)
        before_a_hit = before_a_hit * (opening.chances @ ~opening.hits)
        drops.append(after_one[: rules.scale].sum())
        after_one[: rules.scale] = 0
        if before_a_hit.sum() + after_one.sum() < NEGLIGIBLE:
            break
    return np.array(drops)


def _struck(rules: Health, healths: Array, blows: Blows, chances: Array) -> Array:
    """Gives the chance of each health after one more blow."""
    possible = np.flatnonzero(healths > NEGLIGIBLE**2)[:, None]
    left = rules.after_a_blow(possible, blows.damage, blows.endured).clip(0)
    return np.bincount(left.ravel(), (healths[possible] * chances).ravel(), len(healths)).astype(float)
