"""A unit's state in the simulator, against a plain list of every creature's hit points."""

import random

import numpy as np
import pytest

from xlrules.games.battlesystem.odds.health import Health
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures

COUNT, HP = 7, 5


def after_pooled_damage(creatures, damage):
    left = []
    for hp in creatures:
        taken = min(hp, damage)
        damage -= taken
        left += [hp - taken] if taken < hp else []
    return left


@pytest.mark.parametrize("most_hurt", [1, 3, COUNT])
def test_pooled_damage_runs_on_from_the_most_hurt(most_hurt):
    dice, trials = random.Random(0), np.arange(500)

    def as_held(creatures):
        return [*creatures, *[HP] * most_hurt][:most_hurt]

    before = [
        sorted(dice.randint(1, HP) if at < hurt else HP for at in range(dice.randint(1, COUNT)))
        for hurt in dice.choices(range(most_hurt + 1), k=len(trials))
    ]
    damage = [dice.randint(0, sum(one)) for one in before]
    unit = Creatures(COUNT, Health(HP, False, 0, 0), most_hurt, len(trials))
    unit.standing[:], unit.health[:] = list(map(len, before)), list(map(as_held, before))
    unit.lose_from_the_pool(trials, np.array(damage))
    after = list(map(after_pooled_damage, before, damage))
    assert unit.standing.tolist() == list(map(len, after))
    assert unit.health.tolist() == list(map(as_held, after))
    assert unit.hit_points_lost(trials).tolist() == [COUNT * HP - sum(one) for one in after]
