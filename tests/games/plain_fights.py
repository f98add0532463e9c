"""Battle odds worked out in the plainest way from a game's step, to check the solver and the simulator."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from xlrules.odds import turns
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling


def plain_odds(game, a, b):
    """The chance that A wins, that B wins, and then each unit's share left and chance of being destroyed.

    `game` has `start`, `die`, `troops(state)`, `initiative(state)`, `attack(attacker, target)`, which gives each
    result's chance, and `apply(attacker, target, result)`, which gives both units' next states.
    """
    members = range(len(a.units)), range(len(a.units), len(game.start))

    def beaten(states):
        return [
            sum(game.troops(states[unit]) for unit in units) <= side.count * (1 - side.break_point)
            for side, units in zip((a, b), members, strict=True)
        ]

    @cache
    def orders(bonuses):
        """The chance of each order of acting, as groups of units that tie."""
        counted = Counter()
        for scores in product(*(range(int(bonus), int(bonus) + game.die) for bonus in bonuses)):
            ranked = sorted(set(scores), reverse=True)
            counted[tuple(tuple(i for i, own in enumerate(scores) if own == top) for top in ranked)] += 1
        return {order: ways / counted.total() for order, ways in counted.items()}

    @cache
    def after(states, order):
        if not order or any(beaten(states)):
            return {states: 1}
        attacks = [
            (unit, next(enemy for enemy in members[unit in members[0]] if game.troops(states[enemy])))
            for unit in order[0]
            if game.troops(states[unit])
        ]
        # Those that tie strike as they stood, and each blow lands on what the one before it left.
        landed = {states: 1}
        for one, other in attacks:
            before, landed = landed, Counter()
            for so_far, chance in before.items():
                if not game.troops(so_far[other]):
                    landed[so_far] += chance
                    continue
                for result, its_chance in game.attack(states[one], so_far[other]).items():
                    now = list(so_far)
                    now[one], now[other] = game.apply(now[one], now[other], result)
                    landed[tuple(now)] += chance * its_chance
        reached = Counter()
        for now, chance in landed.items():
            for last, later in after(now, order[1:]).items():
                reached[last] += chance * later
        return reached

    @cache
    def figures(states):
        a_beaten, b_beaten = beaten(states)
        if a_beaten or b_beaten:
            left = [
                game.troops(now) / game.troops(first) for now, first in zip(states, game.start, strict=True)
            ]
            return [not a_beaten, not b_beaten, *left, *(share == 0 for share in left)]
        reached = Counter()
        for order, chance in orders(tuple(map(game.initiative, states))).items():
            for last, later in after(states, order).items():
                reached[last] += chance * later
        reached.pop(states, None)
        weighted = [[chance * one for one in figures(last)] for last, chance in reached.items()]
        return [sum(column) / reached.total() for column in zip(*weighted, strict=True)]

    return figures(game.start)


def check_odds(game, a, b, monkeypatch):
    """Checks the odds as they are given, which are exact for a duel, and then as simulated."""
    expected = plain_odds(game, a, b)
    for exact in (len(game.start) == 2, False):
        odds = fight(a, b, None, Sampling())
        found = [odds.a_wins, odds.b_wins, *(unit.survivors / unit.count for unit in odds.units)]
        found += [unit.destroyed for unit in odds.units]
        assert odds.exact == exact
        assert found == pytest.approx(expected, abs=1e-9 + 1.5 * odds.margin)
        monkeypatch.setattr(turns, "_MOST_EXACT_MOVES", 0)
    assert 0.05 < expected[0] < 0.95
