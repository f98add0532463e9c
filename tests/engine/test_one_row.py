"""One row at a time is worked out in a way of its own, which must agree with whole columns."""

import random

import numpy as np
import pytest

from xlrules.engine import Table, Values, when
from xlrules.engine.one_row import OneRow
from xlrules.games import every_system
from xlrules.rosters.reading import example_roster, example_war


def alone(values, table, row, dice):
    """One row's entries with some left blank, beside the whole of any other table."""
    own = {
        column: values.column(column)[row : row + 1] for column in values.supplied if column.table is table
    }
    for column in dice.sample([one for one in table.fields if one in own and not one.required], 3):
        own[column] = [column.default]
    if dice.random() < 0.2:
        own[table.unread] = ["A bad entry."]
    return values.plus(own, {table: 1})


@pytest.mark.parametrize("system", every_system(), ids=lambda system: system.title)
def test_every_step_has_the_value_that_whole_columns_give_it(system):
    has_a_war = (system.folder / "data/example-log.csv").exists()
    dice, table = random.Random(1), system.roster
    for roster in [example_roster(system), *([example_war(system)] if has_a_war else [])]:
        for row in range(len(roster.names)):
            plain = alone(roster.values, table, row, dice)
            quick = OneRow(plain.supplied, plain.sizes)
            for column in [*table.columns.values(), table.message]:
                np.testing.assert_array_equal(quick.column(column), plain.column(column), column.name)


def test_no_figure_is_kept_from_an_earlier_row_rule_or_log():
    rules, forces, log = Table("rules", room=1), Table("forces"), Table("log")
    rate, troops, dead = rules.given("rate", default=2), forces.given("troops"), log.given("dead")
    pay = forces.step("pay", when(troops > 0, (troops - dead.sum() - log.row.max()) * rate))

    def paid(count, deaths, house_rules):
        plain = Values({troops: [count], dead: deaths, **house_rules}, {forces: 1, log: len(deaths)})
        return OneRow(plain.supplied, plain.sizes)[pay]

    assert [paid(count, [], {}) for count in (10, 0, 30)] == [20, 0, 60]
    assert [paid(10, [], {rate: one}) for one in (3, 4)] == [30, 40]
    assert [paid(20, deaths, {}) for deaths in ([1], [2], [1, 1], [1, 1, 1], [])] == [36, 34, 32, 28, 40]
