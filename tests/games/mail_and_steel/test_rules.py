import pytest

from tests.games.pages_support import Typed
from tests.support import grid, rated, results
from xlrules.rosters.rating import rate

TROOPS = {"dexterity": 2, "melee": 3, "ranged": 2, "damage": 7, "ranged_damage": 4, "soak": 4, "range": 200}
LEADER = {
    "charisma": 3,
    "presence": 2,
    "essence": 3,
    "leader_valour": 4,
    "troop_valour": 3,
    "wits": 3,
    "willpower": 5,
}
POOLS = {"melee_pool": 9, "ranged_pool": 8, "parry_pool": 7, "dodge_pool": 6}
ARMS = {"leader_damage": 8, "leader_ranged_damage": 6, "leader_soak": 5}
UNIT = {"name": "A", "troops": 300, "drill": 3, "might": 1} | TROOPS | LEADER | POOLS | ARMS


def figures(rules=None, **fields):
    return results(rated("mail-and-steel", [UNIT | fields], **(rules or {})))[0]


def test_a_worked_unit():
    assert figures() == {
        "magnitude": 4,
        "total_might": 1,
        "parry_bonus": 3,
        "melee_bonus": 4,
        "ranged_bonus": 3,
        "damage_bonus": 3,
        "ranged_damage_bonus": 2,
        "soak_bonus": 2,
        "defensive_essence": 4,
        "initiative": 4,
        "valour": 3,
        "hero_penalty": 4,
        "sorcerer_penalty": 8,
        "hesitation_modifier": 0,
        "move_multiplier": 1,
        "problem": None,
    }


def test_magnitude():
    tops = [1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000, 20_000, 40_000, 80_000]
    rows = [{"name": "A", "troops": top + over} for over in (0, 1) for top in tops]
    assert [row["magnitude"] for row in results(rated("mail-and-steel", rows))] == [*range(13), *range(1, 14)]


@pytest.mark.parametrize(
    ("order", "expected"), [("Close", [4, -2, 0.5]), ("skirmish", [3, 2, 1.5]), ("unordered", [3, 2, 1])]
)
def test_orders(order, expected):
    found = figures(order=order)
    assert [found[name] for name in ("parry_bonus", "hesitation_modifier", "move_multiplier")] == expected


def test_an_attack_that_the_troops_lack_is_blank():
    def blanks(**fields):
        return {name for name, value in figures(**fields).items() if value is None} - {"problem"}

    assert blanks(melee=None) == {"parry_bonus", "melee_bonus", "damage_bonus"}
    assert blanks(ranged=0) == {"ranged_bonus", "ranged_damage_bonus"}


def test_tiers_take_names_or_numbers():
    assert [figures(drill=drill)["initiative"] for drill in ("Militia", "4 Elite", 5.0)] == [2, 5, 6]
    assert "Drill" in figures(drill=6)["problem"]
    lines = {"nature": "Old DB", "gear": 2, "warstriders": "yes", "group_charms": "yes"}
    assert figures(might=None, **lines)["total_might"] == 3 + 2 + 2 + 2
    assert figures(might=0, **lines)["total_might"] == 0


def test_drill_hides_people_in_a_small_unit():
    found = figures(troops=10, drill=5)
    assert (found["hero_penalty"], found["sorcerer_penalty"]) == (5, 5)


def test_a_solo_unit_and_its_house_rules():
    assert [figures(troops=1)[name] for name in ("magnitude", "total_might")] == [0, 1]
    changed = figures({"solo_magnitude": 2, "solo_keeps_might": "no"}, troops=1)
    assert [changed[name] for name in ("magnitude", "total_might")] == [2, 0]


def test_a_roster_is_recognised_by_its_headings():
    assert rate([grid([UNIT])]).system.key == "mail-and-steel"


def match_up(a=None, b=None, first=None, second=None, rules=None):
    units = [UNIT | (first or {}), UNIT | {"name": "B"} | (second or {})]
    return Typed(
        "mail-and-steel", units, rules, match_up=[{"unit": "A"} | (a or {}), {"unit": "B"} | (b or {})]
    )


def strike(page, *steps):
    return [page[f"match_up_strikes.{step}"][0] for step in steps]


@pytest.mark.parametrize(("troops", "edge"), [(300, 0), (150, 1), (5, 3), (1, 3), (650, -1), (10_000, -3)])
def test_magnitude_adds_to_attacks_parries_and_dodges(troops, edge):
    page = match_up(second={"troops": troops})
    assert strike(page, "attack_successes_added") == [4 + edge]
    assert [page[f"match_up_strikes.{step}_added"][1] for step in ("parry", "dodge")] == [3 + edge, edge]


@pytest.mark.parametrize(
    ("mine", "theirs", "attack", "magnitude", "difficulty"),
    [
        ("relaxed", "close", "melee", 4, 6),
        ("relaxed", "close", "ranged", 8, 6),
        ("relaxed", "relaxed", "melee", 4, 3),
        ("relaxed", "relaxed", "ranged", 4, 6),
        ("relaxed", "skirmish", "melee", 8, 3),
        ("close", "skirmish", "melee", 12, 3),
        ("close", "skirmish", "ranged", 4, 9),
        ("close", "unordered", "ranged", 4, 3),
    ],
)
def test_order_against_order(mine, theirs, attack, magnitude, difficulty):
    page = match_up({"order": mine, "attack": attack}, {"order": theirs, "cover": 2}, second={"shield": 1})
    assert strike(page, "magnitude_counts_as", "added_difficulty") == [magnitude, difficulty]


def test_changing_order_on_the_page_is_like_changing_it_on_the_roster():
    steps = ("attack", "parry", "rout_now")
    expected = ["9 dice +5", "7 dice +4", "4 dice, difficulty 1"]
    assert (
        strike(match_up({"order": "close"}), *steps)
        == strike(match_up(first={"order": "close"}), *steps)
        == expected
    )


@pytest.mark.parametrize(
    ("attack", "defence", "result"),
    [(2, 3, "misses"), (3, 3, "hits: roll 5 dice"), (8, 3, "hits: roll 10 dice")],
)
def test_an_attack_must_beat_the_defence(attack, defence, result):
    page = match_up({"attack_successes": attack, "defence_successes": defence})
    assert page["match_up_outcome.result"] == [result, None]


def test_a_hit_rolls_at_least_magnitude_or_a_solo_units_essence():
    rolls, armour = {"attack_successes": 12, "defence_successes": 0}, {"leader_soak": 40}
    assert strike(match_up(rolls, second=armour), "damage_dice") == [4]
    assert strike(match_up(rolls, first={"troops": 1, "melee": None}, second=armour), "damage_dice") == [3]
    for raises, dice in (("yes", 8), ("no", 4)):
        page = match_up(rolls, {"order": "skirmish"}, second=armour, rules={"order_raises_damage": raises})
        assert strike(page, "damage_dice") == [dice]


def test_a_botch_loses_the_bonus_only_by_house_rule():
    rolls = {"attack_successes": -1, "defence_successes": 0}
    assert strike(match_up(rolls), "excess") == [1]
    assert strike(match_up(rolls, rules={"botch_loses_bonus": "yes"}), "excess") == [-3]


def test_the_defender_takes_the_better_defence_unless_told():
    def defence(typed=None, **second):
        return strike(match_up(b=typed, second=second), "defence")[0]

    assert defence() == "parry, 7 dice +3"
    assert defence(dodge_pool=14) == "dodge, 14 dice"
    assert defence(melee=None) == defence({"defence": "dodge"}) == "dodge, 6 dice"
    assert defence({"defence": "no defence"}) == "none"


def test_nothing_bypasses_the_units_soak():
    assert strike(match_up(b={"own_soak": 0}), "soak") == [2]


def test_singling_someone_out_costs_dice_and_spares_the_unit():
    assert strike(match_up({"aim": "sorcerer"}), "attack_dice") == [1]
    page = match_up(
        {"aim": "hero", "attack_successes": 9, "defence_successes": 0, "damage_successes": 9}, {"own_soak": 3}
    )
    assert strike(page, "attack_dice", "soak", "health_left", "magnitude_left") == [5, 3, 7, 4]


def test_range_is_at_most_the_troops():
    assert match_up(first={"leader_range": 350}, second={"leader_range": 50})["match_up_strikes.range"] == [
        200,
        50,
    ]


@pytest.mark.parametrize(
    ("levels", "penalties"), [(None, [0, 0, 1, 1, 2, 2, 4]), (9, [0, 0, 0, 0, 1, 1, 2, 2, 4])]
)
def test_wounds_cost_dice(levels, penalties):
    for wounds, penalty in enumerate(penalties):
        assert strike(match_up({"wounds": wounds}, first={"health_levels": levels}), "attack_dice") == [
            9 - penalty
        ]


@pytest.mark.parametrize(
    ("order", "lost", "check"),
    [
        ("relaxed", 0, "2 dice, difficulty 1"),
        ("skirmish", 1, "3 dice, difficulty 3"),
        ("close", 3, "7 dice, difficulty 1"),
    ],
)
def test_rout_checks(order, lost, check):
    assert strike(match_up({"order": order, "magnitude_lost": lost}), "rout_now") == [check]


def test_a_rout_check_rolls_at_least_one_die():
    assert strike(match_up(first={"troops": 10_000}), "rout_now") == ["1 die, difficulty 1"]


def test_after_the_battle():
    assert match_up({"magnitude_lost": 2})["match_up_strikes.survival"] == [
        "8 dice, difficulty 2",
        "no roll is needed",
    ]


def test_wrong_entries():
    assert "is gone" in match_up({"magnitude_lost": 4})["match_up.problem"][0]
    assert "Incapacitated" in match_up({"wounds": 7})["match_up.problem"][0]
    assert "so many" in match_up({"attack_successes": 19})["match_up_outcome.problem"][0]
    assert strike(match_up({"attack": "ranged"}, first={"ranged": None}), "attack") == ["cannot"]


def tracker(*rows, second=None):
    units = [UNIT, UNIT | {"name": "B"} | (second or {})]
    return Typed("mail-and-steel", units, tracker=list(rows))


def flat(levels, **more):
    return {"target": "B", "action": "flat damage", "amount": levels} | more


def test_the_tracker_asks_for_each_roll_in_turn():
    row, remarks = {"attacker": "A", "target": "B"}, []
    for more in (
        {},
        {"attack_successes": 8, "defence_successes": 3},
        {"damage_successes": 8},
        {"rout_successes": 1},
    ):
        remarks += tracker(row := row | more)["tracker.remark"]
    assert remarks == [
        "Roll attack 9 dice; parry 7 dice.",
        "Roll damage: 10 dice.",
        "Roll for rout: 3 dice, difficulty 1.",
        "It loses a Magnitude, and holds.",
    ]


@pytest.mark.parametrize("rolls", [{}, {"attack_successes": 3, "defence_successes": 2}])
def test_a_leader_with_no_pools_is_asked_for_them_and_does_not_miss(rolls):
    untyped = dict.fromkeys(POOLS)
    (problem,) = tracker({"attacker": "B", "target": "A"} | rolls, second=untyped)["tracker.problem"]
    assert "Melee pool or Ranged pool on Units" in problem
    page = match_up(rolls, first=untyped, second=untyped)
    assert (strike(page, "attack"), page["match_up_outcome.result"][0]) == (["needs a pool on Units"], None)
    assert page["match_up_outcome.problem"][0] == (problem if rolls else None)


def test_the_tracker_carries_health_magnitude_and_order():
    page = tracker(
        flat(4),
        {"attacker": "B", "target": "A"},
        {"target": "B", "action": "new order", "new_order": "skirmish"},
        flat(5, rout_successes=1),
        {"target": "B", "action": "area damage", "amount": 12, "damage_successes": 2},
    )
    assert page["tracker.attack_dice"][1] == 7
    assert page["tracker.dice_of_damage"][4] == 5
    assert page["tracker.magnitude_left"] == [4, 4, 4, 1, 1]
    assert page["tracker.health_left"] == [3, 7, 3, 7, 5]
    steps = ("troops_left", "wound_penalty", "initiative", "order", "survival_difficulty")
    assert [page[f"tracker_status.{step}"][1] for step in steps] == [10, -1, 7, "skirmish", 3]


def test_a_rout_check_by_itself():
    assert tracker({"target": "B", "action": "rout check", "rout_successes": 0})[
        "tracker.magnitude_left"
    ] == [3]


@pytest.mark.parametrize("troops", [1, 10])
def test_the_last_magnitude_ends_a_unit(troops):
    answer = {"attacker": "B", "target": "A"}
    page = tracker(flat(6), flat(1), answer | {"same_time": "yes"}, answer, second={"troops": troops})
    assert page["tracker.troops_left"] == [troops, 0, 300, None]
    assert page["tracker.remark"][1::2] == ["Out of the fight.", "The attacker is already out of the fight."]
    assert page["tracker_status.initiative"][1] is None
