"""Plans written as text, for the tests of their odds."""

import csv

from xlrules.odds.methods import fight
from xlrules.odds.plans import side_of
from xlrules.odds.sampling import Sampling
from xlrules.rosters.plan_files import with_plan_rows
from xlrules.rosters.plans import planned_sides


def sides_of(roster, rows, **options):
    return [side_of(side, **options) for side in planned_sides(with_plan_rows(roster, rows))]


def fought(roster, rows, method=None, trials=10_000, **options):
    return fight(*sides_of(roster, rows, **options), method, Sampling(0, trials))


def rows_in(text):
    return list(csv.DictReader(text.split()))
