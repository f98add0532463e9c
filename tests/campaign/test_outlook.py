"""The Campaign sheet's sentences. Each expected one is worked out from the campaign rules."""

import random
import re

import pytest

from tests.campaign.sentences import sentences
from tests.support import rated, results

DRILLED = {"months_trained": 6, "months_with_leader": 6, "months_on_duty": 12, "months_prior": 24}
GUARD = {"name": "Guard", "troops": 800, "leader_level": 12, "troop_level": 1, "ac": 4} | DRILLED
COMING, VETERANS, CLIFFS = "What is coming", "Who might be veterans", "Before you recruit"


def row(date, force="Guard", **more):
    year, month = date.split("-")
    return {"year": year, "month": month, "force": force} | more


def war(*log, today=None, rules=None, **force):
    return rated("mymics", [GUARD | force], (), log, today, **(rules or {}))


def test_what_is_coming_is_listed_soonest_first():
    roster = war(
        row("5-2", recruits=200),
        row("5-2", recruits=100, months_trained=3),
        row("5-9", wounded=1, back_in=6),
        row("5-10", wounded=1000, back_in=1),
    )
    assert sentences(roster)[COMING] == [
        "In 5-11, 1,000 wounded return to Guard.",
        # Half of 48, and then half of 12 + 6 + 12.
        "By the new year, 6-1, the Training Factor of Guard falls from 24 to 15.",
        "In 6-2, 300 recruits settle into Guard. Its training then counts in full, not at 50%.",
        "In 6-3, 1 wounded soldier returns to Guard.",
    ]


def test_each_levy_restores_only_its_own_part():
    roster = war(row("5-1"), row("5-3", recruits=100), row("5-4", recruits=900), replacements="60%")
    # The old hands are 0.4 × 800/1,800, then 800/1,800, then 900/1,800, and then all.
    assert sentences(roster)[COMING][:1] + sentences(roster)[COMING][2:] == [
        "In 6-1, the first replacements of Guard settle in. Its training then counts at 25%, not for nothing.",
        "In 6-3, 100 recruits settle into Guard. Its training then counts at 50%, not at 25%.",
        "In 6-4, 900 recruits settle into Guard. Its training then counts in full, not at 50%.",
    ]


def test_rows_after_today_and_forces_with_a_problem_foretell_nothing():
    assert f"{COMING}: nothing is due" in sentences(war(row("5-1"), row("5-3", wounded=5), today=(5, 2)))
    assert not any(sentences(war(row("5-1", wounded=5, battle="victory"), ac="thick")).values())


def test_a_forecast_that_rests_on_later_rows_says_so():
    (line,) = sentences(war(row("5-1"), row("5-9", months_trained=3), today=(5, 2)))[COMING]
    assert line.endswith("falls from 48 to 30, going by the whole log.")


def test_the_war_machine_foretells_its_training():
    force = {
        "name": "Guard",
        "troops": 800,
        "leader_level": 12,
        "troop_level": 1,
        "ac": 4,
        "weeks_trained": 4,
    }
    roster = rated("war-machine", [force], (), [row("5-6", weeks_trained=10)])
    assert sentences(roster)[COMING] == [
        "By the new year, 6-1, the Training Factor of Guard rises from 4 to 10."
    ]


def test_a_list_that_is_cut_short_says_so():
    roster = war(*(row("5-1", wounded=2, back_in=months) for months in range(30, 0, -1)))
    lines = sentences(roster)[f"{COMING}: the first 11 of 30"]
    assert lines == [f"In 5-{month}, 2 wounded return to Guard." for month in range(2, 13)]


@pytest.mark.parametrize(
    ("log", "start"),
    [
        ([row("5-1"), row("7-1")], None),
        ([row("5-1", battle="defeat"), row("5-12")], "By 6-1, Guard will have fought and served 12 months."),
        ([row("5-1", battle="defeat"), row("6-1")], "As of 6-1, Guard has fought and served 12 months."),
        ([row("5-1", battle="defeat"), row("6-1", veterans="20%")], None),
        ([row("5-1", battle="defeat", veterans="20%"), row("6-1")], None),
        ([row("5-1", veterans="20%"), row("6-2", battle="rout")], "As of 6-2, Guard has fought"),
        ([row("5-1", veterans="100%"), row("6-2", battle="rout")], None),
    ],
)
def test_veterans_are_suggested_after_a_battle_until_the_dm_rules(log, start):
    lines = sentences(war(*log)).get(VETERANS, [])
    assert [line[: len(start or "")] for line in lines] == ([start] if start else [])


@pytest.mark.parametrize(
    ("force", "rules", "warning"),
    [
        ({"troops": 120}, {}, "41 more recruits would halve its training."),
        ({"replacements": "25%"}, {}, "1 more recruit would halve its training."),
        ({"replacements": "60%"}, {}, "480 more recruits would wipe out its training."),
        ({}, {"some_replacements_cohesion": 0.8}, "267 more recruits would cut its training by 20%."),
        ({}, {"some_replacements_cohesion": 1}, "801 more recruits would cut its training by 75%."),
        ({}, {"few_replacements": 1}, None),
        ({"replacements": "75%"}, {}, None),
        ({"training_factor_override": 30}, {}, None),
    ],
)
def test_the_warning_follows_the_house_rules(force, rules, warning):
    assert sentences(war(rules=rules, **force)).get(CLIFFS) == (warning and [f"Guard: {warning}"])


@pytest.mark.parametrize("seed", range(12))
def test_exactly_that_many_recruits_lower_the_training_and_one_fewer_do_not(seed):
    chance = random.Random(seed)
    force = {
        "troops": chance.choice([120, 900, 999, 54_321]),
        "replacements": chance.choice(["0%", "10%", "40%"]),
    }
    rules = {
        "few_replacements": chance.choice([0.1, 0.25, 0.3]),
        "some_replacements": chance.choice([0.5, 0.6]),
    }
    log = [row("5-1", dead=chance.randrange(30), wounded=20), row("5-2", recruits=chance.randrange(40))]
    (line,) = sentences(war(*log, rules=rules, **force))[CLIFFS]
    count = int(re.search(r"[\d,]+", line)[0].replace(",", ""))
    before, fewer, exactly = (
        results(war(*log, row("5-2", recruits=recruits), rules=rules, **force))[0]["training_factor"]
        for recruits in (0, count - 1, count)
    )
    assert (fewer, exactly) == (before, before / 2 if "halve" in line else 0)
