"""The Tracker and the odds both agree with the step, taken one blow at a time."""

import random
from collections import Counter, namedtuple
from functools import cache

import numpy as np
import pytest

from tests.games.pages_support import Pages
from tests.games.plain_fights import check_odds
from tests.support import rated
from xlrules.engine import Table
from xlrules.games.d20.rules import scales, units
from xlrules.games.d20.rules.attacks import AttackTerms, Situation
from xlrules.games.d20.rules.standing import Aftermath, Standing
from xlrules.odds.sides import Side
from xlrules.rosters.sides import read_side

State = namedtuple("State", "unit hp troops_per_hp taken dealt killed_by_heroes")

table = Table("plain_d20")
MINE, THEIRS = ([table.given(f"{whose}_{name}") for name in State._fields] for whose in ("my", "their"))
ATTACKER, TARGET = (Standing(scales.as_listed(unit), *rest) for unit, *rest in (MINE, THEIRS))
D20, DICE, CHARGE, DAMAGE, KILLS = (
    table.given(name, default=0) for name in ("d20", "dice", "charge", "damage", "kills")
)
NO = table.one < 0
TERMS = AttackTerms(table, MINE[0], Situation(CHARGE > 0, NO, NO, NO, NO, table.one))
ROLLED = TERMS.damage(ATTACKER.damage_bonus, units.ac.at(THEIRS[0]), D20, DICE)
AFTERMATH = Aftermath(table, TARGET, DAMAGE, KILLS)


class PlainD20:
    die = 20

    def __init__(self, rows):
        soldier = {"hit_die": "d2", "speed": 30, "ac": 12, "attack_bonus": 2, "damage": "1d2"}
        self.roster = rated("d20", [soldier | row for row in rows])
        full = self.roster.values.column(units.unit_hp).tolist()
        self.start = tuple(
            State(i + 1, full[i], row["troops"] / full[i], 0, 0, 0) for i, row in enumerate(rows)
        )
        self.troops = cache(lambda state: self.values(state, state).of(TARGET.troops).item())
        self.initiative = cache(lambda state: self.values(state, state).of(TARGET.initiative()).item())
        self.attack, self.apply = cache(self.attack), cache(self.apply)

    def values(self, attacker, target, more=()):
        return self.roster.values.plus(dict(zip(MINE + THEIRS, attacker + target, strict=True)) | dict(more))

    def attack(self, attacker, target):
        rolls = {D20: np.arange(1, 21)[:, None], DICE: [1, 2]}
        damage = Counter(self.values(attacker, target, rolls).of(ROLLED).ravel().tolist())
        return {amount: ways / 40 for amount, ways in damage.items()}

    def apply(self, attacker, target, damage, kills=0):
        values = self.values(attacker, target, {DAMAGE: damage, KILLS: kills})
        return tuple(
            State(before.unit, *(values.of(getattr(after, name)).item() for name in State._fields[1:]))
            for before, after in (
                (attacker, ATTACKER.after_dealing(AFTERMATH.harm)),
                (target, AFTERMATH.after),
            )
        )


@pytest.mark.parametrize(("a", "b", "break_point"), [("A", "B", 1), ("A", "B", 0.5), ("C, A", "B", 1)])
def test_the_odds_equal_the_plain_step(a, b, break_point, monkeypatch):
    rows = {
        "A": {"name": "A", "troops": 100, "hp": 2, "initiative": 4},
        "B": {"name": "B", "troops": 150, "hp": 3},
        "C": {"name": "C", "troops": 10, "hp": 2},
    }
    game = PlainD20([rows[name] for name in f"{a}, {b}".split(", ")])
    sides = (Side(read_side(text, game.roster), break_point=break_point) for text in (a, b))
    check_odds(game, *sides, monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_the_tracker_equals_the_step_on_the_same_rolls(seed):
    dice, names = random.Random(seed), "ABC"
    game = PlainD20([{"name": name, "troops": dice.randint(300, 400), "hp": 90} for name in names])
    states, rows, expected = list(game.start), [], []
    for _ in range(25):
        mine, theirs = dice.sample(range(3), 2)
        tied = bool(rows) and dice.random() < 0.3
        if not tied:
            seen = list(states)
        row = {"attacker": names[mine], "target": names[theirs], "same_time": "yes" if tied else "no"}
        action, damage, kills = dice.choice(["melee", "melee", "charge", "hero's kills"]), 0, 0
        if action == "hero's kills":
            row["amount"] = kills = dice.randint(0, 40)
        else:
            row |= {"attack_roll": dice.randint(1, 20), "damage_dice": dice.randint(1, 2)}
            rolls = {D20: row["attack_roll"], DICE: row["damage_dice"], CHARGE: action == "charge"}
            damage = game.values(seen[mine], states[theirs], rolls).of(ROLLED).item()
        states[mine], states[theirs] = game.apply(states[mine], states[theirs], damage, kills)
        rows.append(row | {"action": action})
        morale = game.values(states[mine], states[theirs]).of(TARGET.morale).item()
        expected.append((states[theirs].hp, game.troops(states[theirs]), morale))
    page = Pages(game.roster, tracker=rows)
    shown = (page[f"tracker.{step}"] for step in ("hp_left", "troops_left", "morale"))
    assert list(zip(*shown, strict=True)) == expected
    assert page["tracker_status.initiative"] == [game.initiative(state) for state in states[:2]]
