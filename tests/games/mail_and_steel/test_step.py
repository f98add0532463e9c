"""The Tracker and the odds both agree with the step, taken one attack at a time."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import icepool
import pytest

from tests.games.mail_and_steel.test_odds import DAMAGE_DIE, DIE
from tests.games.mail_and_steel.test_rules import UNIT
from tests.games.pages_support import Pages
from tests.games.plain_fights import check_odds
from tests.support import rated
from xlrules.engine import Table
from xlrules.games.mail_and_steel import odds
from xlrules.games.mail_and_steel.rules import combat, units
from xlrules.games.mail_and_steel.rules.standing import Aftermath, Standing
from xlrules.odds.sides import Side
from xlrules.odds.turns.fight import TurnRules
from xlrules.rosters.sides import read_side

FIGURES = "unit", "magnitude", "wounds", "order"

table = Table("plain_mail_and_steel")
MINE, THEIRS = ([table.given(f"{whose}_{name}") for name in FIGURES] for whose in ("my", "their"))
ATTACKER, TARGET = Standing(*MINE), Standing(*THEIRS)
ROLLS = [table.given(f"{name}_roll", default=0) for name in ("attack", "defence", "damage", "rout")]
IN_MELEE = combat.Situation(table.one < 0, 0, table.one, table.one, units.leader_soak.at(TARGET.unit))
POOLS = combat.AttackPools(table, ATTACKER, TARGET, IN_MELEE)
DAMAGE_DICE = POOLS.damage_dice(POOLS.excess(*ROLLS[:2]))
AFTERMATH = Aftermath(table, TARGET, combat.levels_dealt(DAMAGE_DICE, ROLLS[2]), ROLLS[3])
# Each roll's pool, which may depend on the rolls before it, and its die.
DICE = [(POOLS.dice, DIE), (POOLS.defence_dice, DIE), (DAMAGE_DICE, DAMAGE_DIE), (AFTERMATH.rout_dice, DIE)]


@cache
def successes(count, die):
    total = icepool.Die([count]) @ die
    return {number: float(total.probability(number)) for number in total}


class PlainMailAndSteel:
    die = 10

    def __init__(self, *rows):
        self.roster = rated("mail-and-steel", [UNIT | row for row in rows])
        magnitudes, orders = (
            self.roster.values.column(one).tolist() for one in (units.magnitude, units.order.row)
        )
        self.start = tuple((row + 1, magnitudes[row], 0, orders[row]) for row in range(len(rows)))
        self.troops = cache(lambda state: self.values(state, state).of(TARGET.troops).item())
        self.initiative = cache(lambda state: self.values(state, state).of(TARGET.initiative).item())
        self.attack = cache(self.attack)

    def values(self, attacker, target, rolls=()):
        figures = dict(zip(MINE + THEIRS, attacker + target, strict=True))
        return self.roster.values.plus(figures | dict(zip(ROLLS, rolls, strict=False)))

    def after(self, attacker, target, rolls):
        """The target's next state, for each set of four rolls."""
        values = self.values(attacker, target, zip(*rolls, strict=True))
        magnitudes, wounds = (
            values.of(one).tolist() for one in (AFTERMATH.after.magnitude, AFTERMATH.after.wounds)
        )
        return [(target[0], *pair, target[3]) for pair in zip(magnitudes, wounds, strict=True)]

    def attack(self, attacker, target):
        chances = {(): 1}
        for pool, die in DICE:
            counts = self.values(attacker, target, zip(*chances, strict=True)).of(pool).ravel().tolist()
            paired = zip(chances, counts, strict=True) if len(counts) > 1 else product(chances, counts)
            chances = {
                (*rolls, number): chances[rolls] * chance
                for rolls, count in paired
                for number, chance in successes(int(count), die).items()
            }
        reached = Counter()
        for state, chance in zip(self.after(attacker, target, chances), chances.values(), strict=True):
            reached[state] += chance
        return reached

    def apply(self, attacker, target, result):
        return attacker, result


@pytest.mark.parametrize("break_point", [1, 0.5])
def test_the_odds_equal_the_plain_step(break_point, monkeypatch):
    small = {
        "troops": 75,
        "health_levels": 2,
        "melee_pool": 3,
        "parry_pool": 3,
        "dodge_pool": 0,
        "leader_damage": 4,
    }
    game = PlainMailAndSteel(small | {"charisma": 5}, small | {"name": "B", "drill": 1, "order": "close"})
    sides = (Side(read_side(name, game.roster), break_point=break_point) for name in "AB")
    check_odds(game, *sides, monkeypatch)


def test_tied_blows_on_one_unit_land_one_after_another(monkeypatch):
    """A and C always tie, so the second blow meets a B that the first has wounded or shrunk."""
    monkeypatch.setattr(PlainMailAndSteel, "die", 1)
    monkeypatch.setattr(odds, "TurnRules", lambda *rules: replace(TurnRules(*rules), initiative_die=1))
    small = {"troops": 10, "health_levels": 2, "melee_pool": 2, "parry_pool": 1, "dodge_pool": 0}
    large = small | {"name": "B", "troops": 75, "health_levels": 1, "melee_pool": 1}
    game = PlainMailAndSteel(small, small | {"name": "C"}, large)
    check_odds(game, *(Side(read_side(text, game.roster)) for text in ("A, C", "B")), monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_the_tracker_equals_the_step_on_the_same_rolls(seed):
    dice, names = random.Random(seed), "ABC"
    game = PlainMailAndSteel(
        *(
            {"name": name, "troops": 2000, "order": order}
            for name, order in zip(names, ("close", "relaxed", "skirmish"), strict=True)
        )
    )
    states, rows, expected = list(game.start), [], []
    while len(rows) < 25 and all(map(game.troops, states)):
        mine, theirs = dice.sample(range(3), 2)
        tied = bool(rows) and dice.random() < 0.3
        if not tied:
            seen = list(states)
        rolls = []
        for pool, _ in DICE:
            rolls.append(dice.randint(-1, int(game.values(seen[mine], states[theirs], rolls).of(pool))))
        (states[theirs],) = game.after(seen[mine], states[theirs], [rolls])
        typed = dict(
            zip((f"{name}_successes" for name in ("attack", "defence", "damage", "rout")), rolls, strict=True)
        )
        rows.append(
            typed | {"attacker": names[mine], "target": names[theirs], "same_time": "yes" if tied else "no"}
        )
        expected.append((states[theirs][1], states[theirs][2], game.troops(states[theirs])))
    page = Pages(game.roster, tracker=rows)
    shown = (page[f"tracker.{step}"] for step in ("magnitude_left", "wounds_after", "troops_left"))
    assert list(zip(*shown, strict=True)) == expected
    assert min(expected)[0] < 7
