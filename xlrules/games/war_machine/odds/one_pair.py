"""Exact odds for one force against one: the Battle page's own rules, over every pair of rolls."""

from collections.abc import Sequence

import numpy as np

from xlrules.engine import Values
from xlrules.engine.kinds import WHOLE
from xlrules.games.war_machine.odds.choices import Sides, roster_row
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.battle import Battle
from xlrules.odds.outcomes import Detail, Outcome, UnitOutcome, tally


def with_forces(battle: Battle, values: Values, sides: Sides) -> Values:
    units, forces = [side.units[0] for side in sides], battle.forces
    return values.plus(
        {
            battle.is_sound: 1,
            battle.unit: [roster_row(unit, sides) for unit in units],
            battle.mustered: [unit.count for unit in units],
            battle.br: [unit[forces.br] for unit in units],
            battle.rank: [unit[forces.class_rank] for unit in units],
            battle.fliers: [unit[forces.flying] for unit in units],
        }
    )


def _totals(battle: Battle, values: Values, names: Sequence[str]) -> Detail:
    points = {label: values.column(column).tolist() for label, column in battle.automatic_points.items()}
    for pick, earned in battle.points_for.items():
        for side, name in enumerate(values.column(pick.typed)):
            if name:
                points.setdefault(name[0].upper() + name[1:], [0, 0])[side] += float(
                    values.column(earned)[side]
                )
    points = {
        "BR": values.column(battle.br).tolist(),
        **{label: both for label, both in points.items() if any(both)},
        "Total": values.column(battle.total).tolist(),
    }
    rows: list[list[str | float]] = [[label, *both] for label, both in points.items()]
    return Detail("totals", "Before the dice", ["Points", *names], rows, WHOLE)


def _tactics(battle: Battle, values: Values, name_a: str) -> Detail:
    chances = values.column(battle.tactic_chances).reshape(len(lists.TACTICS), -1).tolist()
    grid: list[list[str | float]] = [
        [name, *(one if one == one else "no battle" for one in row)]
        for name, row in zip(lists.TACTICS, chances, strict=True)
    ]
    title = f"The chance that {name_a} wins, by tactics"
    return Detail("tactics", title, ["Its own \\ the enemy's", *lists.TACTICS], grid)


def details(battle: Battle, values: Values, sides: Sides) -> list[Detail]:
    names = [side.units[0].name for side in sides]
    return [_totals(battle, values, names), _tactics(battle, values, names[0])]


def outcome(battle: Battle, values: Values, sides: Sides) -> Outcome:
    columns = battle.grid_aftermath.troops_left, battle.grid_losses, battle.grid_ways
    left, lost, ways = (values.column(column).reshape(2, -1) for column in columns)
    wins, losses = values.column(battle.chance).tolist(), values.column(battle.losses).tolist()
    assumptions = [
        "One battle by the War Machine: each side adds d100 to its total, and a tie is rolled again."
    ]
    if not all(side.count for side in sides):
        assumptions.append("A side has no head count, so neither gains for numbers.")
    survivors = list(map(tally, left, ways))
    destroyed = np.average(lost == 1, axis=1, weights=ways).tolist()
    units = [
        UnitOutcome(letter, side.units[0].name, side.count, spread.mean, chance)
        for letter, side, spread, chance in zip("ab", sides, survivors, destroyed, strict=True)
    ]
    return Outcome(
        a_wins=wins[0],
        b_wins=wins[1],
        draw=0,
        a_losses=losses[0],
        b_losses=losses[1],
        a_survivors=survivors[0],
        b_survivors=survivors[1],
        rounds=tally(np.ones(1), np.ones(1)),
        units=units,
        assumptions=assumptions,
    )


def storm_chances(battle: Battle, values: Values, weeks: Sequence[int]) -> list[float]:
    by_week = values.plus({battle.week: weeks}, {battle.week.table: len(weeks)})
    return list(by_week.column(battle.storm_chance).tolist())
