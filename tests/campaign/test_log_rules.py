"""What follows from a log. Each expected figure is worked out from the campaign rules."""

import random
from fractions import Fraction

import pytest

from tests.support import example_rows, rated, results
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.output.listed import as_rows, entries
from xlrules.rosters.reading import example_roster

GUARD = {"name": "Guard", "troops": 800, "leader_level": 12, "troop_level": 1, "ac": 4}
LEVY = GUARD | {"name": "Levy"}


def row(date, force="Guard", **more):
    year, month = date.rsplit("-", 1)
    return {"year": year, "month": month, "force": force} | more


def war(*log, today=None, key="mymics", parts=(), **force):
    return rated(key, [GUARD | force, LEVY], parts, log, today)


def figure(roster, name, at=0):
    return roster.values.column(roster.system.roster.columns[name])[at]


def log_problems(roster):
    return {one.row: one.message for one in roster.problems if one.table is roster.system.log}


@pytest.mark.parametrize("expected", example_rows("campaign-expected.csv"), ids=lambda one: one["today"])
def test_the_worked_war(expected):
    today = tuple(map(int, expected["today"].split("-")))
    roster = rated("mymics", example_rows("campaign-forces.csv"), (), example_rows("campaign-log.csv"), today)
    found = results(roster)[roster.names.index(expected["name"])]
    figures = {name: int(value) for name, value in expected.items() if name not in ("today", "name")}
    assert {name: found[name] for name in figures} == figures


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_losses_rate_a_unit_as_if_the_new_head_count_were_typed(key):
    system = load_system(key)
    unit = as_rows(entries(example_roster(system), system.roster))[0] | {system.campaign.typed.name: 400}
    unit |= {"troop_level": 1, "ac": 5, "veterans": 0} if system.parts else {}
    log = [row("1-1", unit["name"], dead=150, wounded=100), row("1-2", unit["name"], recruits=10)]
    (found,) = results(rated(key, [unit], log=log))
    (typed,) = results(rated(key, [unit | {system.campaign.typed.name: 160}]))
    assert (found.pop("strength_today"), found.pop("wounded_away")) == (160, 100)
    del found["monthly_pay"]
    assert found == typed


@pytest.mark.parametrize(
    ("back_in", "today", "away"),
    [
        (None, (5, 1), 50),
        (None, (5, 2), 0),
        (1, (4, 11), 50),
        (1, (4, 12), 0),
        (0, (4, 11), 0),
        (4, (4, 10), 0),
    ],
)
def test_the_wounded_are_away_from_their_row_until_they_are_due(back_in, today, away):
    found = results(war(row("4-11", wounded=50, back_in=back_in), today=today))[0]
    assert (found["wounded_away"], found["strength_today"]) == (away, 800 - away)


def test_years_before_year_one_run_in_order():
    roster = war(row("-1-12", wounded=50, back_in=2), row("0-1", dead=1))
    assert (roster.today, figure(roster, "wounded_away")) == ((0, 1), 50)


@pytest.mark.parametrize(
    ("log", "blamed", "words"),
    [
        ([row("1-1", dead=801), row("1-2", dead=1)], 0, "More are dead than"),
        ([row("1-1", dead=500, wounded=301)], 0, "dead and wounded"),
        ([row("1-1", wounded=700), row("1-3", dead=101)], 1, "still away"),
        ([row("1-1", dead=800), row("1-2", recruits=5)], 1, "destroyed"),
        ([row("1-1", dead=800, recruits=5)], 0, "Nobody is left"),
        ([row("2-1"), row("1-12"), row("1-12")], 1, "date order"),
        ([row("1-1", "Gaurd")], 0, 'Did you mean "Guard"'),
        ([row("1-13")], 0, "Month"),
        ([row("1-1", battle="skirmish")], 0, "victory"),
        ([row("1-1", dead="lots")], 0, "Dead"),
    ],
)
def test_a_bad_row_is_named_and_only_its_own_force_loses_its_rating(log, blamed, words):
    roster = war(*log, row("1-1", "Levy", dead=1))
    assert list(log_problems(roster)) == [blamed]
    assert words in log_problems(roster)[blamed]
    guard, levy = results(roster)
    assert (guard["br"], guard["strength_today"], levy["strength_today"]) == (None, None, 799)
    assert "log row" in guard["problem"]


@pytest.mark.parametrize(
    "log",
    [
        [row("1-1", dead=800)],
        [row("1-1", dead=500, wounded=300)],
        [row("1-1", wounded=700), row("1-3", dead=100)],
        [row("1-1", wounded=700), row("1-4", dead=800)],
        [row("1-1", wounded=800, back_in=0), row("1-1", dead=800)],
    ],
)
def test_losing_all_that_there_are_is_no_problem(log):
    roster = war(*log)
    assert (roster.problems, results(roster)[0]["strength_today"]) == ([], 0)


def test_forces_need_not_keep_step_with_each_other():
    assert war(row("2-1"), row("1-1", "Levy"), row("2-1")).problems == []


@pytest.mark.parametrize("name", ["The Black Company", "ditto", "L."])
def test_a_row_whose_force_is_like_none_could_be_anyones(name):
    found = results(war(row("1-1", "Levy"), row("1-1", name, dead=5)))
    assert [one["br"] for one in found] == [None, None]


def test_a_row_with_no_force_could_be_anyones():
    found = results(war(row("1-1"), row("1-1", "Levy"), row("1-2", "", dead=5)))
    assert [one["br"] for one in found] == [None, None]


def test_a_force_with_no_head_count_can_train_but_not_lose_anyone():
    assert war(row("1-1", months_trained=2), troops=None).problems == []
    assert "no head count" in log_problems(war(row("1-1", dead=2), troops=None))[0]


def test_a_printed_training_factor_is_not_mixed_with_logged_months():
    printed = {"printed_training_factor": 30}
    assert results(war(row("1-1", recruits=800), today=(3, 1), **printed))[0]["training_factor"] == 30
    assert "printed" in results(war(row("1-1", months_trained=2), **printed))[0]["problem"]


def test_a_raw_unit_that_trains_six_months_a_year_scores_more_each_year():
    habit = {"months_trained": 6, "months_with_leader": 6, "months_on_duty": 12}
    scores = [
        results(war(row("1-1"), today=(year, 1), **habit))[0]["training_factor"] for year in range(1, 6)
    ]
    assert scores == [12, 24, 36, 48, 48]


def test_a_year_that_falls_short_of_the_habit_gets_a_notice():
    short, full = (
        war(row("1-1", months_trained=2), row("1-9", months_trained=later), months_trained=6)
        for later in (3, 4)
    )
    assert sum("Months trained come to less" in notice for notice in short.notices) == 2
    assert not any("come to less" in notice for notice in full.notices)


@pytest.mark.parametrize(
    ("today", "victories", "routs"), [((10, 12), 3, 2), ((11, 1), 2, 2), ((11, 2), 2, 1)]
)
@pytest.mark.parametrize("key", ["war-machine", "mymics"])
def test_the_war_machine_remembers_battles_for_ten_years(key, today, victories, routs):
    log = row("1-1", battle="victory"), row("1-2", battle="rout"), row("1-3", battle="defeat")
    roster = war(*log, key=key, today=today, victories=2, routs=1)
    assert (figure(roster, "victories_today"), figure(roster, "routs_today")) == (victories, routs)


def test_the_war_machine_trains_in_weeks():
    log = [row(date, weeks_trained=30, months_on_duty=2) for date in ("1-1", "1-8")]
    habit = {"weeks_trained": 4, "weeks_with_leader": 3, "months_on_duty": 12}
    factors = [results(war(*log, key="war-machine", today=(year, 12), **habit))[0] for year in (1, 2, 3)]
    # A point a week, to 20, for each kind of training, and a point a month for duty.
    assert [one["training_factor"] for one in factors] == [4 + 3 + 12, 20 + 3 + 4, 4 + 3 + 12]


def test_losses_leave_the_ratios_of_officers_and_engines_as_they_were():
    staffed = {"officers": 20, "officer_level": 5, "artillery": 16}
    before = results(war(**staffed))[0]
    for change in {"dead": 500}, {"recruits": 800}:
        after = results(war(row("1-1", **change), **staffed))[0]
        assert [after[name] for name in ("experience_factor", "artillery_bonus")] == [
            before[name] for name in ("experience_factor", "artillery_bonus")
        ]


def test_contingents_are_scaled_and_add_up_but_heroes_never_die():
    counts = [("troops", 100), ("heroes", 3), ("troops", 100), ("officers", 9), ("troops", 100)]
    parts = [{"force": "Guard", "role": role, "count": count, "level": 1} for role, count in counts]
    roster = war(row("1-1", dead=200), parts=parts, troops=None)
    assert roster.values.column(roster.system.part_size_today).tolist() == [33, 3, 34, 3, 33]


def played(force, rows, start, today):
    """One force's figures, found by walking through its rows with exact fractions."""
    rolls, veterans, away = force["troops"], Fraction(force["veterans"]), 0
    old_hands = 1 - Fraction(force["replacements"]) if today - start < 12 else 1
    trained = {}
    for one in rows:
        date = one["year"] * 12 + one["month"] - 1
        if date > today:
            break
        before = rolls = rolls - one["dead"]
        rolls += one["recruits"]
        veterans = veterans * before / rolls if one["veterans"] is None else Fraction(one["veterans"])
        old_hands *= Fraction(before, rolls) if today - date < 12 else 1
        away += one["wounded"] if date + one["back_in"] > today else 0
        if one["months_trained"] is not None:
            trained[one["year"]] = trained.get(one["year"], 0) + one["months_trained"]
    habit, prior = force["months_trained"], force["months_prior"]
    years = [max(0, prior - habit) / 3] * 3 + [habit]
    years += [min(12, trained.get(year, habit)) for year in range(start // 12, today // 12)]
    return {
        "strength_today": rolls - away,
        "veterans_today": veterans,
        "replacements_today": 1 - old_hands,
        "months_trained_today": years[-1],
        "months_prior_today": sum(years[-4:]) if len(years) > 4 else prior,
    }


@pytest.mark.parametrize("seed", range(8))
def test_random_wars_agree_with_walking_through_them(seed):
    chance = random.Random(seed)
    forces = [
        GUARD
        | {"name": name, "troops": 3000, "veterans": chance.random(), "replacements": chance.random()}
        | {"months_trained": chance.randint(0, 12), "months_prior": chance.randint(0, 48)}
        for name in "ABC"
    ]
    dates = sorted(chance.randrange(7 * 12) for _ in range(60))
    log = [
        {"year": date // 12, "month": date % 12 + 1, "force": chance.choice("ABC")}
        | {name: chance.choice([0, chance.randrange(60)]) for name in ("dead", "wounded", "recruits")}
        | {"back_in": chance.randrange(5), "veterans": chance.choice([None] * 6 + [0, 0.45])}
        | {"months_trained": chance.choice([None, None, 0, 3, 8])}
        for date in dates
    ]
    for today in range(0, 8 * 12, 7):
        roster = rated("mymics", forces, (), log, (today // 12, today % 12 + 1))
        for at, force in enumerate(forces):
            expected = played(force, [one for one in log if one["force"] == force["name"]], dates[0], today)
            assert {name: figure(roster, name, at) for name in expected} == pytest.approx(expected)
