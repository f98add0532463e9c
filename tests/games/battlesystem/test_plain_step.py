"""Each fast solver against a Markov chain that takes the rules' step one blow at a time, with a state a unit."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks import peers
from tests.games.battlesystem import test_tracker
from tests.games.battlesystem.test_battles import FIGURES, side
from tests.support import rated
from xlrules.games.battlesystem.odds import roll_duel, rolls, simulation
from xlrules.games.battlesystem.odds.hit_tables import hit_table
from xlrules.games.battlesystem.odds.markov_chain import Duel, TooSlow
from xlrules.games.battlesystem.pages.tracker import blows
from xlrules.games.battlesystem.rules import units
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.rosters.sides import read_unit

STEPS = {"5e": rolls.BY_5E, "3d6": rolls.BY_3D6, "crt": rolls.BY_CRT}
DICE = {"3d6": rolls.THREE_D6, "crt": rolls.TWO_D6}


class Assault:
    """One side's attacks on the other. `hurts` has a number for each defending unit."""

    def __init__(self, method, attacking, defending):
        self.method, self.step, self.attacking, self.defending = method, STEPS[method], attacking, defending
        for name in ("standing", "hit", "roll", "round"):
            setattr(self, name, cache(getattr(self, name)))

    def standing(self, hurts):
        return tuple(
            int(rolls.as_target(unit).plus({rolls.hurt: hurt}).of(self.step.before.creatures).item())
            for unit, hurt in zip(self.defending.units, hurts, strict=True)
        )

    def _blow(self, unit, hurts, dice):
        """Gives the next hurts and the share of overkill, for each roll at the first unit that stands."""
        front = np.flatnonzero(self.standing(hurts))[0]
        values = rolls.match_up(self.attacking.units[unit], self.defending.units[front])
        values, aftermath = values.plus({rolls.hurt: hurts[front], **dice}), self.step.aftermath
        after = [(*hurts[:front], int(hurt), *hurts[front + 1 :]) for hurt in values.of(aftermath.after.hurt)]
        return after, values.of(aftermath.overkill_share)

    def hit(self, unit, attack, hurts):
        if not any(self.standing(hurts)):
            return [(hurts, 1)]
        target = self.defending.units[np.flatnonzero(self.standing(hurts))[0]]
        numbers = FIGURES[self.attacking.units[unit].name.lower()][2][attack]
        die = peers.attack_die(numbers, int(target[units.ac]), self.attacking.advantage)
        after, _ = self._blow(unit, hurts, {rolls.damage_rolled: die.outcomes()})
        return [(one, ways / die.denominator()) for one, ways in zip(after, die.quantities(), strict=True)]

    def roll(self, unit, attackers, hurts):
        if not attackers or not any(self.standing(hurts)):
            return [(hurts, 1)]
        dice = DICE[self.method]
        after, shares = self._blow(unit, hurts, {rolls.attackers: attackers, rolls.roll: dice.outcomes})
        return [
            (end, chance * further)
            for one, share, chance in zip(after, shares, dice.chances, strict=True)
            for end, further in self.roll(unit, int(attackers * share), one)
        ]

    def round(self, standing, hurts):
        states, room = {hurts: 1.0}, self.attacking.most_attackers
        for unit, count in enumerate(standing):
            attackers, room = min(count, room), max(0, room - count)
            if self.method == "5e":
                routine = range(len(FIGURES[self.attacking.units[unit].name.lower()][2]))
                blows = [(self.hit, attack) for _ in range(attackers) for attack in routine]
            else:
                blows = [(self.roll, attackers)]
            for blow, which in blows:
                before, states = states, defaultdict(float)
                for was, chance in before.items():
                    for after, further in blow(unit, which, was):
                        states[after] += chance * further
        return list(states.items())


def plain_odds(a, b, method):
    """Gives the chances of each result, each unit's share surviving and chance of destruction, and the rounds."""
    on_a, on_b = Assault(method, b, a), Assault(method, a, b)
    counts = np.array([unit.count for unit in (*a.units, *b.units)])
    states, totals, rounds = {((0,) * len(a.units), (0,) * len(b.units)): 1.0}, 0, 0
    while sum(states.values()) > 1e-11:
        before, states = states, defaultdict(float)
        for (a_hurts, b_hurts), chance in before.items():
            a_left, b_left = on_a.standing(a_hurts), on_b.standing(b_hurts)
            a_out, b_out = (
                a.count - sum(a_left) >= a.losses_to_break,
                b.count - sum(b_left) >= b.losses_to_break,
            )
            if a_out or b_out:
                left = np.array(a_left + b_left)
                results = [b_out > a_out, a_out > b_out, a_out == b_out]
                totals += chance * np.array([*results, *left / counts, *(left == 0), rounds])
                continue
            for a_after, one in on_a.round(b_left if rounds >= a.volleys - b.volleys else (), a_hurts):
                for b_after, other in on_b.round(a_left if rounds >= b.volleys - a.volleys else (), b_hurts):
                    states[a_after, b_after] += chance * one * other
        rounds += 1
    return totals.tolist()


def figures(outcome):
    surviving = [unit.survivors / unit.count for unit in outcome.units]
    destroyed = [unit.destroyed for unit in outcome.units]
    return [outcome.a_wins, outcome.b_wins, outcome.draw, *surviving, *destroyed, outcome.rounds.mean]


def test_the_5e_chain_equals_the_plain_step():
    a, b = side("3 kobolds", frontage=2, break_point=0.6, volleys=1, advantage=1), side("2 cultists")
    outcome = fight(a, b, "5e", Sampling())
    assert outcome.exact
    assert figures(outcome) == pytest.approx(plain_odds(a, b, "5e"), abs=1e-8)


def test_the_kills_of_a_5e_round_equal_the_plain_step():
    a, b = side("3 brown bears"), side("4 guards")
    assault, wanted = Assault("5e", a, b), np.zeros(5)
    for hurts, chance in assault.round((3,), (0,)):
        wanted[4 - assault.standing(hurts)[0]] += chance
    assert hit_table(a.units[0], b.units[0], "5e").kills.chances == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize(
    ("method", "a", "b", "frontage"),
    [("3d6", "4 kobolds", "2 cultists", 3), ("crt", "44 guards", "3 trolls", 35)],
)
def test_each_chain_of_unit_rolls_equals_the_plain_step(monkeypatch, method, a, b, frontage):
    def too_slow(*_):
        raise TooSlow

    a, b = side(a, frontage=frontage, break_point=0.7), side(b, volleys=1)
    wanted = pytest.approx(plain_odds(a, b, method), abs=1e-8)
    by_blocks, by_states = (roll_duel, "_WORTH_A_BLOCK", 0), (roll_duel, "_WORTH_A_BLOCK", 10**9)
    for solver in (by_blocks, by_states, (Duel, "by_rounds", too_slow)):
        monkeypatch.setattr(*solver)
        outcome = fight(a, b, method, Sampling())
        assert outcome.exact
        assert figures(outcome) == wanted


@pytest.mark.parametrize(
    ("method", "a", "b", "frontage"),
    [
        ("5e", "2 kobolds, 1 cultist", "1 guard, 1 kobold", 2),
        ("3d6", "1 kobold, 3 kobolds", "1 kobold, 1 cultist, 1 kobold", None),
        ("crt", "14 guards, 30 kobolds", "5 kobolds, 2 brown bears, 20 cultists", 35),
    ],
)
def test_simulated_mixed_sides_agree_with_the_plain_step(monkeypatch, method, a, b, frontage):
    a, b = side(a, frontage=frontage), side(b, break_point=0.9)
    *wanted, rounds = plain_odds(a, b, method)
    assert 0.05 < wanted[0] < 0.95
    for skip_after in (simulation.MOST_TURNS, 0):
        monkeypatch.setattr(simulation, "_SKIP_AFTER", skip_after)
        outcome = fight(a, b, method, Sampling())
        assert figures(outcome)[:-1] == pytest.approx(wanted, abs=2 * outcome.margin)
        assert outcome.rounds.mean == pytest.approx(rounds, rel=0.02)
    listed = [("a", unit) for unit in a.units] + [("b", unit) for unit in b.units]
    assert [(unit.side, unit.name, unit.count) for unit in outcome.units] == [
        (letter, unit.name, unit.count) for letter, unit in listed
    ]


@pytest.mark.parametrize("method", ["3d6", "crt"])
def test_the_tracker_and_the_odds_play_the_same_dice_alike(method):
    step, names = STEPS[method], ["Hill Giants", "Guards"]
    both, hurts, rows, left = [read_unit(name, test_tracker.ROSTER) for name in names], [0, 0], [], []

    def standing(who):
        return rolls.as_target(both[who]).plus({rolls.hurt: hurts[who]}).of(step.before.creatures).item()

    for turn, roll in enumerate([9, 12, 10, 11]):
        who, whom = turn % 2, 1 - turn % 2
        blow = {rolls.attackers: standing(who), rolls.hurt: hurts[whom], rolls.roll: roll}
        hurts[whom] = rolls.match_up(both[who], both[whom]).plus(blow).of(step.aftermath.after.hurt).item()
        rows.append(test_tracker.attack(names[who], names[whom], roll))
        left.append(standing(whom))
    assert len(set(left)) == len(left)
    assert test_tracker.played(method, *rows)(blows.left) == left


def test_the_manuals_worked_transition_matrix():
    row = {"name": "Imps", "count": 2, "ac": 11, "hp": 1, "hit_dice": 1, "attack_bonus": 0, "damage": 1}
    pair = side("Imps", rated("battlesystem", [row]))
    outcome = fight(pair, replace(pair, units=[replace(pair.units[0], count=1)]), "5e", Sampling())
    wanted = np.array([19, 1, 1, 14, 1, 2, 20, 28]) / 21
    assert figures(outcome) == pytest.approx(wanted.tolist())
