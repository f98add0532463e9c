"""Plans in the games whose units attack in turn."""

import random

import numpy as np
import pytest

from tests.plan.support import fought, rows_in, sides_of
from tests.support import grid
from xlrules.games import load_system
from xlrules.odds.methods import fight
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.odds.turns import fight_in_turns
from xlrules.odds.turns.fight import TurnRules
from xlrules.rosters.options import Options
from xlrules.rosters.rating import rate
from xlrules.rosters.reading import example_roster
from xlrules.rosters.sides import read_side

D20, MAIL = (example_roster(load_system(key)) for key in ("d20", "mail-and-steel"))
BATTLES = 3000
# In this small game a unit kills 1d6 in melee, and 1d3 with a shot. Everyone strikes at once.
PLAN = rows_in(
    """side,unit,called,count,rank,target,arrives
    Red,Ogre_Mob,r0,20,,b1, Red,Ogre_Mob,r1,8,rear,, Red,Ogre_Mob,r2,9,,,3
    Blue,Ogre_Mob,b0,14,,, Blue,Ogre_Mob,b1,6,rear,, Blue,Ogre_Mob,b2,7,,,"""
)
for _row in PLAN:
    _row["unit"] = "Ogre Mob"


def rolled_battle(dice):
    left, rounds = [int(row["count"]) for row in PLAN], 0
    while any(left[:3]) and any(left[3:]):
        rounds += 1
        seen = [
            count if int(row["arrives"] or 1) <= rounds else 0 for count, row in zip(left, PLAN, strict=True)
        ]
        behind = [at in (1, 4) and bool(seen[at - 1] or seen[at + 1]) for at in range(6)]
        for at in (at for at in range(6) if seen[at]):
            enemies = [
                one
                for one in range(6)
                if one // 3 != at // 3 and seen[one] and (behind[at] or not behind[one])
            ]
            enemies = [4] if at == 0 and seen[4] else enemies
            if enemies:
                (target,) = dice.choices(enemies, [seen[one] for one in enemies])
                left[target] = max(
                    0, left[target] - dice.randint(1, 3 if behind[at] or behind[target] else 6)
                )
    return [*left, rounds, any(left[:3])]


def test_ranks_targets_and_arrivals_agree_with_every_die_rolled():
    def attack(attacker, target, phase):
        return lambda own, enemy, dice: (
            dice.integers(1, 4 if phase == "volley" else 7, len(own)),
            np.array(True),
        )

    a, b = sides_of(D20, PLAN)
    rules = TurnRules([np.arange(unit.count + 1) for unit in (*a.units, *b.units)], attack)
    outcome, dice = fight_in_turns(rules, a, b, Sampling(), []), random.Random(0)
    theirs = np.array([rolled_battle(dice) for _ in range(BATTLES)])
    ours = [*(unit.survivors for unit in outcome.units), outcome.rounds.mean, outcome.a_wins]
    assert 0.2 < outcome.a_wins < 0.8
    assert (abs(ours - theirs.mean(axis=0)) < 4 * theirs.std(axis=0) / BATTLES**0.5).all()


@pytest.mark.parametrize("roster", [D20, MAIL], ids=["d20", "mail-and-steel"])
def test_a_target_stands_in_for_the_order_listed(roster):
    first, second, enemy = (roster.names[at] for at in (0, 1, -1))
    rows = [
        {"side": "Red", "unit": second},
        {"side": "Red", "unit": first},
        {"side": "Blue", "unit": enemy, "target": first},
    ]
    ours, turned = fought(roster, rows), fought(roster, rows[::-1])
    sides = (Side(read_side(text, roster)) for text in (f"{first}, {second}", enemy))
    typed = fight(*sides, None, Sampling(1, 10_000))
    assert (ours.a_wins, ours.a_losses) == (turned.b_wins, turned.b_losses)
    assert (ours.a_wins, ours.a_losses) == pytest.approx((typed.a_wins, typed.a_losses), abs=0.02)


def test_orders_that_a_game_lacks_are_named():
    rows = [
        {"side": "Red", "unit": "Ogre Mob", "cover": "half", "frontage": 5, "morale": "no"},
        {"side": "Blue", "unit": "Yew Company", "morale": "yes"},
    ]
    named = [line.partition(",")[0] for line in fought(D20, rows, trials=100).left_out]
    assert named == ["Ogre Mob's cover and frontage", "Yew Company's morale"]


def test_cover_counts_in_mail_and_steel():
    def wins(cover):
        rows = [
            {"side": "Red", "unit": "River League Pikes", "cover": cover},
            {"side": "Blue", "unit": "Jade Gate Legion"},
        ]
        return fought(MAIL, rows).a_wins

    assert wins(0) + 0.05 < wins(2)


def test_a_lot_that_falls_on_a_unit_which_cannot_be_hurt_is_no_stalemate():
    def attack(attacker, target, phase):
        return lambda own, enemy, dice: (np.full(len(own), 9 if target == 1 else 0), np.array(target == 1))

    rows = [
        {"side": side, "unit": "Ogre Mob", "called": name, "count": 5} for side, name in ("Ra", "Bb", "Bc")
    ]
    outcome = fight_in_turns(
        TurnRules([np.arange(6)] * 3, attack), *sides_of(D20, rows), Sampling(0, 500), []
    )
    assert outcome.units[1].destroyed == 1


FIRST_BLOWS = rows_in(
    """side,unit,rank,target,arrives
    Red,Pikes,,Second, Red,Bows,rear,, Red,Reserve,rear,,
    Blue,Late,,Bows,2 Blue,First,,, Blue,Second,,,"""
)


def test_a_d20_units_first_blow_follows_the_plan():
    # With one block, a blow deals 41, less 1 for each point by which the d20 is short of the AC.
    soldier = {"troops": 50, "hp": 90, "hit_die": 8, "attack_bonus": 0, "damage": "40", "speed": 30, "ac": 1}
    own = {
        "Bows": {"range": 50},
        "Late": {"ac": 21, "range": 50},
        "First": {"troops": 60},
        "Second": {"ac": 5},
    }
    units = [{"name": row["unit"], "range": ""} | soldier | own.get(row["unit"], {}) for row in FIRST_BLOWS]
    roster = rate([grid(units)], Options(load_system("d20")))

    def blows(**options):
        (detail,) = fought(roster, FIRST_BLOWS, trials=100, **options).details
        return {label: damage and round(damage, 2) for label, _, damage in detail.rows}

    assert blows() == {
        "Pikes, melee, against Second": 40.5,
        "Bows, ranged, against First": 20,
        "Reserve, waiting in the rear": "",
        "Late, ranged, against Bows": 20,
        "First, melee, against Pikes": 41,
        "Second, melee, against Pikes": 41,
    }
    assert blows(volleys=1, modifiers=["charge"])["Pikes, melee, against Second"] == 41.5


def test_a_mail_and_steel_units_first_blow_is_the_one_against_its_target_alone():
    mine, target, late = "River League Pikes", "Jade Gate Legion", MAIL.names[-1]
    rows = [{"side": "Red", "unit": mine}, {"side": "Blue", "unit": target}]
    reinforced = [rows[0], {"side": "Blue", "unit": late, "called": "A late one", "arrives": 2}, rows[1]]
    typed = fight(*(Side(read_side(name, MAIL)) for name in (mine, target)), None, Sampling())
    planned = {label: odds for label, *odds in fought(MAIL, reinforced, trials=100).details[0].rows}
    assert planned[f"{mine}, melee, against {target}"] == typed.details[0].rows[0][1:]
