"""Initiative on the d20 and Mail and Steel Trackers, and what they take from the Plan."""

import random
from itertools import groupby

import pytest

from tests.games.d20 import test_step as d20
from tests.games.mail_and_steel import test_step as mail_and_steel
from tests.games.pages_support import Pages, entries
from tests.oracles import differences, libreoffice
from tests.support import grid
from xlrules.games import load_system
from xlrules.rosters.options import Options
from xlrules.rosters.plan_files import with_plan_rows
from xlrules.rosters.rating import rate
from xlrules.sheets.army import army_workbook

SOLDIER = {"troops": 200, "hp": 15, "hit_die": 10, "ac": 16, "attack_bonus": 4, "damage": "1d8", "speed": 30}
NAMES = ["Reds", "Archers", "Blues", "Late"]
PLAN = [
    {"side": "Us", "unit": "Reds", "rank": "", "target": "Blues", "arrives": ""},
    {"side": "Us", "unit": "Archers", "rank": "rear", "target": "", "arrives": ""},
    {"side": "Them", "unit": "Blues", "rank": "", "target": "", "arrives": ""},
    {"side": "Them", "unit": "Late", "rank": "", "target": "", "arrives": 2},
]


def rolls(**dice):
    return [{"attacker": name, "action": "initiative", "initiative_roll": die} for name, die in dice.items()]


def blow(attacker, target, **more):
    return {"attacker": attacker, "target": target, "attack_roll": 12, "damage_dice": 5} | more


def planned(*rows):
    roster = rate(
        [grid([{"name": name} | SOLDIER for name in NAMES]), grid(PLAN)], Options(load_system("d20"))
    )
    page = Pages(roster, tracker=rows)
    page.sizes["tracker_status"] = len(NAMES)
    return page


def test_the_standings_say_who_is_next():
    started = rolls(Reds=9, Archers=15, Blues=2)
    assert planned(*started)["tracker_status.turn"] == ["9", "15, next", "2", "round 2"]
    page = planned(*started, {"attacker": "Archers", "action": "wait"})
    assert page["tracker_status.turn"] == ["9, next", "done", "2", "round 2"]
    assert page["tracker_turn.next"] == ["Round 1. Next: Reds, at 9. The Plan sends it against Blues."]


@pytest.mark.parametrize(("roll", "line"), [(9, "Round 1. Next: Blues, at 9."), (8, "To start round 2")])
def test_a_destroyed_unit_still_has_its_turn_only_if_it_tied(roll, line):
    fatal = {"attacker": "Reds", "action": "flat damage", "target": "Blues", "amount": 40}
    assert planned(*rolls(Reds=9, Blues=roll), fatal)["tracker_turn.next"][0].startswith(line)


def test_a_row_that_departs_from_the_plan_is_pointed_out_and_counts():
    front_falls = {"action": "flat damage", "target": "Reds", "amount": 40}
    rows = [blow("Late", "Reds"), blow("Blues", "Archers"), front_falls, blow("Blues", "Archers")]
    assert planned(*rolls(Blues=1), *rows)["tracker.remark"][1:] == [
        "By the Plan, the attacker arrives in round 2. Troops lost: 45.",
        "By the Plan, the target is in the rear. Troops lost: 45.",
        "Destroyed.",
        "It has already acted in this round. Troops lost: 45.",
    ]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (rolls(Reds=2), "already rolled"),
        ([{"action": "wait"}], "Pick the unit"),
        ([{"attacker": "Reds"}], "Pick the target"),
        ([blow("Reds", "Blues", initiative_roll=3)], "Pick the action"),
        (
            [blow("Reds", "Blues", action="charge"), blow("Reds", "Blues", action="withdraw")],
            "cannot withdraw",
        ),
        (
            [{"attacker": "Reds", "action": "spell", "target": "Blues"}, blow("Reds", "Blues")],
            "caster's unit",
        ),
        ([blow("Reds", "Blues", foe_behind="Late")], "only for a spell"),
        ([{"action": "spell", "target": "Blues", "foe_in_front": "Nobody"}], "not in this battle"),
        ([{"action": "spell", "target": "Blues", "concentration": 20}], "Pick the foes"),
        (
            [{"action": "spell", "target": "Blues", "foe_at_left": "Late", "foe_behind": "Late"}],
            "each foe once",
        ),
    ],
)
def test_a_wrong_row_is_refused(rows, problem):
    assert problem in planned(*rolls(Reds=1), *rows)["tracker.problem"][-1]


def test_a_likely_slip_is_pointed_out_and_counts():
    rows = [
        blow("Reds", "Blues"),
        blow("Reds", "Blues"),
        blow("Blues", "Late", round=2),
        blow("Late", "Reds", round=7),
    ]
    remarks = planned(*rolls(Reds=9, Blues=5, Late=1), *rows)["tracker.remark"][3:]
    assert [one.partition("Troops lost")[:2] for one in remarks] == [
        ("", "Troops lost"),
        ("It has already acted in this round. ", "Troops lost"),
        ("The target is on its own side. ", "Troops lost"),
        ("Check the Round: by the initiative rows it is 1. ", "Troops lost"),
    ]


def test_a_unit_may_withdraw_in_the_round_after_its_charge():
    rows = [*rolls(Reds=1), blow("Reds", "Blues", action="charge"), *rolls(Reds=1)]
    tries = [blow("Reds", "Blues", action="withdraw", attack_roll=die, damage_dice=None) for die in (14, 15)]
    held, away = (planned(*rows, one)["tracker.remark"][-1] for one in tries)
    assert (held, away[:12]) == ("It is held: it needed 15.", "It gets away")


def d20_blow(game, attacker, target, dice):
    typed = {"attack_roll": dice.randint(1, 20), "damage_dice": dice.randint(1, 2)}
    values = game.values(attacker, target, zip((d20.D20, d20.DICE), typed.values(), strict=True))
    return typed, values.of(d20.ROLLED).item()


def mail_and_steel_blow(game, attacker, target, dice):
    rolled = []
    for pool, _ in mail_and_steel.DICE:
        rolled.append(dice.randint(-1, int(game.values(attacker, target, rolled).of(pool))))
    names = (f"{name}_successes" for name in ("attack", "defence", "damage", "rout"))
    return dict(zip(names, rolled, strict=True)), game.after(attacker, target, [rolled])[0]


def played(game, roll_blow):
    """Rounds of A and C against B, by the plain step that the odds are checked against, and the Tracker's rows."""
    dice, states, rows, troops, ties = random.Random(1), list(game.start), [], [], 0
    for _ in range(5):
        # Low dice make ties common.
        rolled = [dice.randint(1, 2) for _ in states]
        scores = [die + game.initiative(state) for die, state in zip(rolled, states, strict=True)]
        rows += rolls(**dict(zip("ACB", rolled, strict=True)))
        troops += [None] * len(states)
        for _, group in groupby(sorted(range(3), key=lambda unit: -scores[unit]), scores.__getitem__):
            seen, tied = list(states), list(group)
            ties += len(tied) > 1
            for mine in tied:
                theirs = 0 if mine == 2 else 2
                typed, result = roll_blow(game, seen[mine], states[theirs], dice)
                states[mine], states[theirs] = game.apply(states[mine], states[theirs], result)
                rows.append({"attacker": "ACB"[mine], "target": "ACB"[theirs]} | typed)
                troops.append(game.troops(states[theirs]))
    assert ties and troops[-1] < game.troops(game.start[0])
    return rows, troops


@pytest.mark.parametrize("key", ["d20", "mail-and-steel"])
def test_the_same_dice_give_the_same_fight_in_the_odds_step_and_the_workbook(key, tmp_path):
    if key == "d20":
        game = d20.PlainD20([{"name": name, "troops": 400, "hp": 120} for name in "ACB"])
        rows, troops = played(game, d20_blow)
        spell = {"action": "spell", "amount": 20, "foe_behind": "B", "concentration": 3}
        typed = {"tracker": [*rows, {"attacker": "A", "target": "B"} | spell | {"round": 9}]}
    else:
        game = mail_and_steel.PlainMailAndSteel(
            *({"name": name, "troops": 1_000_000, "health_levels": 12} for name in "ACB")
        )
        rows, troops = played(game, mail_and_steel_blow)
        wound = {"action": "flat damage", "target": "A", "singles_out": "Captain", "amount": 4}
        typed = {
            "tracker": [*rows, wound],
            "characters": [{"name": "Captain", "unit": "A", "role": "leader"}],
        }
    page = Pages(game.roster, **typed)
    assert set(page["tracker.problem"]) == {None}
    assert page["tracker.shown_troops_left"][:-1] == troops
    cells = {
        field: one for name, its in typed.items() for field, one in entries(page.tables[name], its).items()
    }
    (path := tmp_path / "fight.xlsx").write_bytes(army_workbook(game.roster, cells))
    assert differences(path, libreoffice) == []


@pytest.mark.parametrize("damage", [20, 40])
@pytest.mark.parametrize("order", [1, -1], ids=["after the blow", "before it"])
@pytest.mark.parametrize(
    ("act", "step", "needed"),
    [
        ({"action": "spell", "foe_in_front": "Blues", "target": "Late"}, "concentration_dc", 14 + 4),
        ({"action": "withdraw", "target": "Blues"}, "withdrawal_roll", 16 + 4 - 4),
    ],
)
def test_a_tied_blow_does_not_weaken_the_foe_of_a_caster_or_a_withdrawal(act, step, needed, order, damage):
    hit = {"attacker": "Reds", "action": "flat damage", "target": "Blues", "amount": damage}
    page = planned(*rolls(Reds=9, Archers=9), *[hit, {"attacker": "Archers"} | act][::order])
    assert set(page["tracker.problem"]) == {None}
    assert page[f"tracker.{step}"][3 if order == 1 else 2] == needed


SPELL = {"attacker": "Reds", "action": "spell", "target": "Blues", "amount": 10}
CHARGE, WITHDRAWAL = blow("Reds", "Blues", action="charge"), {**SPELL, "action": "withdraw", "amount": None}


@pytest.mark.parametrize(
    ("rows", "refused"),
    [
        ([CHARGE, SPELL, CHARGE], [False, True, False]),
        ([SPELL, CHARGE, SPELL], [False, True, False]),
        ([WITHDRAWAL, CHARGE, WITHDRAWAL], [False, False, True]),
        ([CHARGE, *rolls(Reds=1), SPELL], [False, False, False]),
    ],
)
def test_of_two_rows_that_clash_only_the_later_is_refused(rows, refused):
    assert [bool(one) for one in planned(*rolls(Reds=1), *rows)["tracker.problem"][1:]] == refused


def test_an_ally_is_not_a_casters_foe():
    assert "own side" in planned(SPELL | {"foe_behind": "Archers"})["tracker.problem"][0]


@pytest.mark.parametrize("key", ["d20", "mail-and-steel"])
def test_a_new_tracker_opens_with_an_initiative_row_and_no_target(key):
    (tracker,) = (page for page in load_system(key).pages() if page.follows_plan)
    opening = {column.name: cells for column, cells in tracker.opening(NAMES).items()}
    assert opening == {"attacker": ["Reds"], "action": ["initiative"]}


def test_a_round_in_which_nobody_has_rolled_is_not_over():
    assert planned(*rolls(Reds=None))["tracker_turn.next"][0].startswith("To start round 1,")


def tied(key, units, rows, plan=(), **typed):
    """Plays `rows` at one moment."""
    roster = rate([grid(units)], Options(load_system(key)))
    roster = with_plan_rows(roster, plan) if plan else roster
    return Pages(roster, tracker=[rows[0], *(row | {"same_time": "yes"} for row in rows[1:])], **typed)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "act",
    [
        SPELL,
        SPELL | {"foe_in_front": "Blues", "concentration": 10},
        blow("Reds", "Blues"),
        {"action": "hero's kills", "target": "Blues", "amount": 200},
    ],
)
def test_a_d20_row_stands_though_a_tied_blow_destroys_its_target(act, order):
    fatal = {"attacker": "Archers", "action": "flat damage", "target": "Blues", "amount": 40}
    units = [{"name": name} | SOLDIER for name in NAMES]
    page = tied("d20", units, [*[fatal, act][::order]])
    assert page["tracker.problem"] == [None, None]
    assert (page["tracker.shown_troops_left"][-1], sum(page["tracker.fells"])) == (0, 1)
    assert sum(page["tracker.caster_takes"]) == (18 - 10 if "concentration" in act else 0)
    assert "already been destroyed" in planned(fatal, act)["tracker.problem"][1]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("whom", "troops"), [({}, 0), ({"singles_out": "Captain"}, 10)])
def test_a_mail_and_steel_row_stands_though_a_tied_blow_fells_its_target(whom, troops, order):
    rows = [{"action": "flat damage", "target": "Band", "amount": levels} | whom for levels in (7, 8)]
    characters = [{"name": "Captain", "unit": "Band", "role": "relay"}]
    page = tied("mail-and-steel", [{"name": "Band", "troops": 10}], rows[::order], characters=characters)
    assert page["tracker.problem"] == [None, None]
    assert page["tracker.shown_troops_left"] == [troops] * 2
    assert sum(page["tracker.magnitude_lost"]) == (0 if troops else 1)


def test_a_front_shelters_the_rear_from_a_blow_that_ties_with_its_fall():
    rows = [
        {"action": "flat damage", "target": "Reds", "amount": 40},
        blow("Blues", "Archers", same_time="yes"),
    ]
    assert "target is in the rear" in planned(*rows)["tracker.remark"][1]


def test_a_unit_that_has_yet_to_arrive_sets_the_scale_as_it_does_in_the_odds():
    units = [{"name": name, "scale": 500 if name == "Late" else ""} | SOLDIER for name in NAMES]
    page = tied("d20", units, [blow("Reds", "Blues")], PLAN)
    # At 500, the 200 have no whole block, so they have 15 hp and no damage bonus.
    assert page["tracker.shown_hp_left"] == [15 - 5]


@pytest.mark.parametrize("troops", [{"melee": ""}, {"melee": 3, "dexterity": 3, "initiative_override": 4}])
@pytest.mark.parametrize(("listed", "count"), [(300, 1), (1, 300), (300, 40)])
def test_a_plans_count_gives_the_figures_that_it_would_on_the_roster(listed, count, troops):
    leader = {"might": 2, "essence": 4, "melee_pool": 6, "ranged_pool": 5, "parry_pool": 5, "damage": 6}
    rows = [{"attacker": "A", "target": "B", "action": action} for action in ("melee", "ranged")]
    rows.append({"attacker": "B", "target": "A"})
    steps = (
        "possible",
        "attack_successes_added",
        "base_damage",
        "least_damage_dice",
        "can_parry",
        "parry_added",
        "initiative",
    )

    def figures(on_roster):
        units = [
            {"name": "A", "troops": on_roster} | leader | troops,
            {"name": "B", "troops": 1} | leader | troops,
        ]
        plan = [{"side": "Us", "unit": "A", "count": count}, {"side": "Them", "unit": "B", "count": 1}]
        page = tied("mail-and-steel", units, rows, plan)
        return {step: page[f"tracker.{step}"] for step in steps}

    assert figures(listed) == figures(count)
    # A solo unit's least damage is its Essence. Otherwise it is the Magnitude, if its troops can fight.
    assert figures(listed)["least_damage_dice"][0] == (
        {1: 4, 40: 2, 300: 4}[count] if count == 1 or troops["melee"] else None
    )
