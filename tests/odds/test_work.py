"""A battle gets as many trials as there is time for, and a search spends them only where they count."""

import pytest

import xlrules
from xlrules.odds.methods import FEWER_TRIALS
from xlrules.odds.sampling import Sampling
from xlrules.odds.search import Verdict, fewest
from xlrules.odds.work import TooLong, in_batches


def batches(rounds, **more):
    def fight(trials, run):
        for _ in range(rounds):
            run.count(100, trials)
        return trials

    return in_batches(fight, Sampling(), **more)


def test_a_longer_fight_has_fewer_trials_but_never_under_200():
    trials = [sum(batches(rounds)) for rounds in (10, 2000, 10_000, 100_000)]
    assert trials[0] == 40_000
    assert 10_000 > trials[1] > trials[2] >= 1000
    assert trials[3] == 200


def test_a_fight_past_the_limit_is_given_up():
    with pytest.raises(TooLong):
        batches(100_000, limit=3e9)


@pytest.mark.parametrize("needed", [1, 2, 99, 100, 101, 54_321, 1_000_000, 1_000_001])
@pytest.mark.parametrize("guess", [1, 100, 1_000_000])
def test_exact_odds_give_the_very_fewest(needed, guess):
    found = fewest(lambda count: Verdict(count >= needed, ((count / needed) ** 5 - 1) / 2), guess)
    assert found == (needed if needed <= 1_000_000 else None)


def test_sampled_odds_that_level_off_at_the_goal_do_not_pass_for_the_fewest():
    assert (
        5000 <= fewest(lambda count: Verdict(count >= 5000, min(0, count - 5000) / 1e4, 0.01), 90_000) <= 5050
    )


def test_a_duel_too_slow_to_solve_is_sampled_and_says_so(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("monster_traits = false")
    outcome = xlrules.battle("1000 commoners", "tarrasque", frontage=12, rules=rules)
    assert outcome.trials == 40_000
    assert FEWER_TRIALS not in outcome.assumptions


def test_tiny_blows_on_huge_hit_points_take_as_many_rounds_as_their_mean_says(tmp_path):
    roster = tmp_path / "units.csv"
    roster.write_text(
        "name,count,ac,hp,hit_dice,attack_bonus,damage\nGnats,40,30,2000,1,0,1\nWall,2,11,2000,1,0,0\n"
    )
    outcome = xlrules.battle("Gnats", "Wall", roster=roster, frontage="all")
    # Half of the 8,000 attacks hit, and the last round counts as a whole one.
    assert outcome.a_wins == 1
    assert outcome.rounds.mean == pytest.approx(8000 / 40 + 0.5, abs=0.2)


def test_a_later_fight_of_one_question_starts_with_a_batch_that_fits():
    def fight(trials, run):
        tried.append(trials)
        for _ in range(1000):
            run.count(100, trials)
        return trials

    sampling, tried = Sampling(), []
    first = in_batches(fight, sampling)
    assert tried == first and len(first) == 2
    assert len(in_batches(fight, sampling)) == 1
    assert tried[2] >= sum(first)


def test_a_search_stops_at_a_count_that_the_trials_cannot_tell_from_the_goal():
    judged = set()

    def judge(count):
        judged.add(count)
        return Verdict(count >= 9000, (count - 9000) / 10_000, 0.03)

    assert 9000 <= fewest(judge, 15_000) < 9000 + 1.96 * 0.03 * 10_000
    assert len(judged) <= 4
