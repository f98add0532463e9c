"""Several forces a side: the odds, the Battle page and a plain loop must all fight the same battle."""

import random
from functools import partial

import numpy as np
import pytest

from benchmarks import plain_war
from tests.games.pages_support import Pages
from tests.games.war_machine.test_rules import PLAIN, picks
from tests.support import rated
from xlrules.errors import XlrulesError
from xlrules.games.mymics.rules.war_machine import FORCES as MYMICS_FORCES
from xlrules.games.war_machine.odds.choices import values_for
from xlrules.games.war_machine.odds.dice import Rolled, every_result, simulated
from xlrules.games.war_machine.odds.several import Field
from xlrules.games.war_machine.rules.battle import battle_of
from xlrules.games.war_machine.rules.forces import FORCES
from xlrules.odds.balance import balance
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.sides import unit_at

KEYS = {"war-machine": FORCES, "mymics": MYMICS_FORCES}


def roster_of(a, b, key="war-machine"):
    """Each force is its BR, its troops and perhaps more fields. They are called A1, A2, B1 and so on."""
    rows = [
        PLAIN | {"name": f"{side}{number}", "br_override": br, "troops": troops} | dict(*more)
        for side, forces in (("A", a), ("B", b))
        for number, (br, troops, *more) in enumerate(forces, 1)
    ]
    return rated(key, rows)


def sides_of(roster, a=None, b=None, **both):
    return tuple(
        Side(
            [unit_at(roster, row) for row, name in enumerate(roster.names) if name[0] == side],
            **own or {},
            **both,
        )
        for side, own in (("A", a), ("B", b))
    )


class Played(Field):
    """Fights once with the dice given, and keeps what a DM would have typed for each pair."""

    def __init__(self, sides, d100, key="war-machine"):
        terms = battle_of(KEYS[key]).terms
        super().__init__(terms, values_for(terms, sides), sides)
        self.sides, self.d100, self.lines = sides, d100, []
        self.endings = self.fight(self.roll)
        self.survivors = [left.item() for left in (*self.endings.a_left, *self.endings.b_left)]

    def pair_off(self, armies):
        self.pairs = super().pair_off(armies)
        return self.pairs

    def roll(self, leads, engaged):
        margins, starts_a_round = np.zeros_like(leads), bool(self.lines)
        for pair in np.flatnonzero(engaged):
            while not margins[0, pair]:
                rolls = self.d100(), self.d100()
                margins[0, pair] = leads[0, pair] + rolls[0] - rolls[1]
            for side, parts, roll in zip(self.sides, self.pairs.parts, rolls, strict=True):
                force, troops = side.units[parts.force[0, pair]].name, parts.troops[0, pair].item()
                self.lines.append({"force": force, "troops": troops, "roll": roll})
                if starts_a_round:
                    self.lines[-1]["new_round"], starts_a_round = "yes", False
        return Rolled(np.zeros(1, int), margins, np.ones(1))


def dice(seed):
    return partial(random.Random(seed).randint, 1, 100)


def random_forces(chance):
    sizes = [12, 25, 301, 500, 777, 1000]
    return [(chance.randrange(80, 130, 10), chance.choice(sizes)) for _ in range(chance.randint(1, 5))]


def test_the_odds_fight_as_a_plain_loop_does():
    chance, rounds = random.Random(1), set()
    for _ in range(20):
        a, b = random_forces(chance), random_forces(chance)
        sides = sides_of(roster_of(a, b))
        for seed in range(4):
            played = Played(sides, dice(seed))
            winner = int(played.endings.b_beaten[0]) - int(played.endings.a_beaten[0])
            assert (winner, played.survivors) == plain_war.battle(a, b, dice(seed)), (a, b, seed)
            rounds.add(played.endings.rounds.item())
    assert {1, 2, 3} <= rounds


TERMS = [
    ({}, {}, {}),
    (
        {"modifiers": ["mercy", "moderate fatigue", "an ambush"], "tactic": "attack"},
        {"modifiers": ["bridge", "an ally routed"], "tactic": "trap"},
        {},
    ),
    ({}, {"modifiers": ["stronghold"]}, {"siege_weeks": 9, "food_weeks": 2}),
]


def top_line(line, modifiers=(), tactic=None):
    listed = [name for name in modifiers if name not in ("mercy", "an ambush")]
    deed = "an ambush" if "an ambush" in modifiers else None
    return line | picks(*listed) | {"tactic": tactic, "mercy": "mercy" in modifiers, "deed_1": deed}


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(("a", "b", "siege"), TERMS)
def test_the_same_dice_give_the_same_losses_on_the_sheet_and_in_the_odds(key, a, b, siege):
    roster = roster_of(
        [(120, 901, {"flying": "10%"}), (100, 450, {"troop_class_override": "Elite"}), (95, 333), (90, 700)],
        [(110, 500), (105, 401)],
        key,
    )
    weeks = [{"weeks": siege.get("siege_weeks"), "food_weeks": siege.get("food_weeks")}]
    rounds = set()
    for seed in range(5):
        played = Played(sides_of(roster, a, b, **siege), dice(seed), key)
        first, second, *lines = played.lines
        top = [top_line(first, **a), top_line(second, **b)]
        page = Pages(roster, battle=top, battle_pairs=lines, battle_siege=weeks)
        shown = zip(
            *(page[f"battle_forces.{name}"] for name in ("force", "troops", "dead", "wounded")), strict=True
        )
        left = {name: troops - dead - wounded for name, troops, dead, wounded in shown if name}
        assert left == dict(zip(roster.names, played.survivors, strict=True))
        assert not any(page["battle_rounds.unsettled"])
        rounds.add(played.endings.rounds.item())
    assert max(rounds) > 1


def test_two_against_one_is_exact_and_simulating_it_agrees():
    sides = sides_of(roster_of([(100, 400), (90, 300)], [(110, 650)]))
    terms = battle_of(FORCES).terms
    values = values_for(terms, sides)
    field = Field(terms, values, sides)
    assert field.fight(every_result(values)).chances.sum() == pytest.approx(1)
    exact, sampled = fight(*sides, None, Sampling()), field.fight(simulated(0, 40_000)).outcome(*sides)
    assert exact.exact
    assert (exact.a_wins, exact.draw, exact.a_losses, exact.b_losses) == pytest.approx(
        (sampled.a_wins, sampled.draw, sampled.a_losses, sampled.b_losses), abs=0.007
    )


def test_a_larger_battle_is_simulated_from_its_seed():
    a, b = [(100, 400), (90, 300), (120, 200), (70, 900)], [(110, 650), (95, 500), (85, 500)]
    sides = sides_of(roster_of(a, b))
    first, again, other = (fight(*sides, None, Sampling(seed, 4000)) for seed in (0, 0, 1))
    assert (first.trials, first.a_wins) == (4000, again.a_wins) != (4000, other.a_wins)
    d100 = dice(0)
    wins = np.mean([plain_war.battle(a, b, d100)[0] == 1 for _ in range(2000)])
    assert first.a_wins == pytest.approx(wins, abs=0.04)


def test_the_highest_br_chooses_first_and_the_largest_force_splits():
    roster = roster_of([(90, 601), (80, 100)], [(130, 300), (70, 300), (60, 50)])
    (pairs,) = fight(*sides_of(roster), None, Sampling(trials=100)).details
    assert [row[0] for row in pairs.rows] == [
        "100 A2 against 300 B1",
        "301 A1 against 50 B3",
        "300 A1 against 300 B2",
    ]


def test_a_force_too_small_to_split_leaves_an_enemy_waiting():
    (pairs,) = fight(*sides_of(roster_of([(90, 19)], [(80, 50), (70, 50)])), None, Sampling()).details
    assert [row[0] for row in pairs.rows] == ["19 A1 against 50 B2"]


def test_several_forces_need_head_counts():
    with pytest.raises(XlrulesError, match='as in "500 A2"'):
        fight(*sides_of(roster_of([(90, 100), (90, None)], [(90, 100)])), None, Sampling())


def test_passive_tactics_mean_no_battle_for_several_forces_too():
    found = fight(*sides_of(roster_of([(90, 100), (90, 50)], [(90, 70)]), tactic="hold"), None, Sampling())
    assert (found.draw, [unit.survivors for unit in found.units]) == (1, [100, 50, 70])


def test_balancing_finds_the_fewest_of_one_force():
    a, b = sides_of(roster_of([(100, 100), (100, 300)], [(100, 900)]))
    found = balance(a, b, None, Sampling(), a.units[0], None)
    fewer = roster_of([(100, found.unit.count - 1), (100, 300)], [(100, 900)])
    worse = fight(*sides_of(fewer), None, Sampling())
    assert found.outcome.a_wins + 1e-9 >= found.outcome.b_wins
    assert worse.a_wins < worse.b_wins


def page_of(*lines, top=({}, {})):
    """A line is a force and its roll, and perhaps more fields."""
    roster = roster_of([(100, 601), (100, None)], [(100, 300), (100, 300)])
    first = [
        {"force": name, "roll": roll} | own
        for name, roll, own in zip(("A1", "B1"), (60, 40), top, strict=True)
    ]
    typed = [{"force": force, "roll": roll} | dict(*more) for force, roll, *more in lines]
    return Pages(roster, battle=first, battle_pairs=typed)


NEW_ROUND = {"new_round": "yes"}


def test_blank_troops_split_evenly_and_the_survivors_rejoin_with_their_fatigue():
    # 301 win by 35 and retreat. 300 lose by 55. Then neither part of A1 is left, but B2 is, with 240.
    page = page_of(("A1", 10), ("B2", 65))
    assert page["battle_totals.troops"] == [301, 300]
    assert page["battle_pairs.remark"] == [
        "loses: retreats 3; 150 left; serious fatigue",
        "wins by 55: advances 1; 240 left; moderate fatigue",
    ]
    assert page["battle_forces.staying"][:3] == [0, 0, 240]
    assert page["battle_forces.fatigue"][:3] == [None, None, "moderate"]
    assert page["battle_forces.dead"][:3] == [61 + 150, 120, 30]
    assert page["battle_forces.foes"][:4] == ["B1", "A1", "A1", None]
    assert page["battle_forces.result"][:3] == ["victory", "defeat", "victory"]


def test_a_rout_costs_its_side_10_from_the_next_round():
    # A1's 301 rout B1 by 94, with no losses, while B2 beats its other 300 by 1.
    lines = ("A1", 50), ("B2", 51), ("A1", None, NEW_ROUND), ("B2", None, NEW_ROUND)
    page = page_of(*lines, top=({"roll": 80}, {"roll": 1}))
    assert page["battle_pairs.side"] == ["Round 1, A", "Round 1, B", "Round 2, A", "Round 2, B"]
    assert page["battle_pairs.fighting"] == [300, 300, 301, 300]
    assert page["battle_pairs.total"] == [100, 100, 115, 90]
    assert (page["battle_forces.result"][1], page["battle_forces.scattered"][1]) == ("rout", 210)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([("A1", 5)], "Fill in this pair's other line"),
        ([("A1", 5, {"troops": 601}), ("B2", 5)], "too few troops"),
        ([("A1", 5, {"troops": 9}), ("B2", 5)], "split too small"),
        ([("B2", 5), ("A1", 5)], "on both sides"),
        ([("A2", 5), ("B2", 5)], "no head count"),
        ([("A1", 5, NEW_ROUND), ("B1", 5)], "Side B's force has nobody left"),
        ([("A1", 5, NEW_ROUND | {"troops": 602}), ("B2", 5)], "too few troops"),
        ([("A1", None), ("B2", 5), ("A1", 5, NEW_ROUND), ("B2", 5)], "Finish the round before"),
    ],
)
def test_a_pair_that_cannot_be_says_why_and_has_no_figures(lines, message):
    page = page_of(*lines)
    assert message in page["battle_pairs.remark"][-1]
    assert page["battle_pairs.dead"][-1] is None
