"""Five rounds of the example plan's assault on a wall, as a DM types them."""

from dataclasses import replace
from functools import cache

import pytest

from tests.games.pages_support import Pages, entries, page_tables
from tests.oracles import differences, libreoffice
from xlrules.games import load_system
from xlrules.rosters.plan_files import with_plan_rows
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook

DRAGON, GUARD = "Young Red Dragon", "Town Guard"


def rolled(scores):
    return [{"attacker": name, "action": "initiative", "amount": score} for name, score in scores.items()]


INITIATIVE = rolled(
    {"Fighter": 15, "Rogue": 20, "Cleric": 8, "Wizard": 18, GUARD: 10, "Archers": 12}
    | {"Orcs": 11, "Ogres": 6, "Hill Giants": 5, DRAGON: 17}
)


def act(attacker, target, **typed):
    return {"attacker": attacker, "target": target, **typed}


def fireball(target, amount, saved):
    return act("Wizard", target, spell="fireball", amount=amount, saved=saved)


# Each row comes with the creatures that it leaves its target, and with words that What now must have.
FIGHT = [
    (act("Rogue", "Ogres", round=1, d20=12, amount=21), 12, "21 damage"),
    # A fireball covers 50 squares, and so catches 6 ogres. They are left with 10, 31, 31, 45, 45 and 45 hp.
    (fireball("Ogres", 28, 3), 12, "6 caught, and 3 saved (on 16+)"),
    (act("Fighter", "Orcs", d20=6, amount=16), 299, "Greatsword, 1 of 2. 16 damage. It had 15 hp left"),
    (act("Fighter", "Orcs", d20=5), 299, "2 of 2. A miss"),
    # 40 archers make two shots of 6, and 60% hit, for 288 damage.
    (act("Archers", "Orcs", roll=10), 280, "60% hit, for 288"),
    # Only 80 orcs reach the wall. Half cover makes the guards' AC 18, so 30% hit for 9.
    (act("Orcs", GUARD, roll=11), 131, "30% hit, for 216"),
    (act(GUARD, "Orcs", roll=12), 256, "70% hit, for 366"),
    (act("Hill Giants", "Archers", roll=10), 39, "50% hit, for 21"),
    # The first three ogres have no more than 31 hp.
    (fireball("Ogres", 31, 2) | {"round": 2}, 9, "6 caught"),
    (act("Ogres", "Fighter", roll=16), 0, "Down!"),
    (act("Cleric", "Fighter", action="healing", amount=13), 1, "13 hp restored. Back up!"),
    (act("Hill Giants", "Town", action="lasting change", cover="none"), None, "rows below"),
    (act(None, "Orcs", action="lasting change", creatures=120), None, "rows below"),
    # The breath catches 9 of the archers, and kills them whether or not they save.
    (act(DRAGON, "Archers", round=3, action="area damage", amount=56, saved=2), 30, "9 caught"),
    (act("Fighter", DRAGON, d20=20, amount=20), 1, "20 damage"),
    (act("Fighter", DRAGON, d20=9, bonus=2, advantage="advantage", amount=11), 1, "11 damage"),
    (act("Orcs", GUARD, roll=12), 72, "checks morale"),
    (act(None, GUARD, action="morale check", d20=3), 72, "It holds"),
    (fireball(DRAGON, 30, 0) | {"round": 4}, 1, "is immune"),
    (act(DRAGON, "Cleric", d20=15, amount=20), 1, "Bite, 1 of 3"),
    (act(DRAGON, "Cleric", d20=7), 1, "Claw, 2 of 3. A miss"),
    (act("Orcs", GUARD, roll=8), 52, "checks morale"),
    (act(None, GUARD, action="morale check", d20=2), 0, "It flees, with 52 left"),
    (act("Rogue", DRAGON, round=5, d20=18), 1, "A hit. Roll 1d6+4 piercing. It has Sneak Attack 4d6"),
    (
        act("Wizard", "Orcs", spell="fireball"),
        256,
        "8d6 fire. It catches 25. Dex DC 15: each saves on a d20 of 14+",
    ),
    (act(DRAGON, "Archers", action="area damage"), 30, "16d6 fire, recharge 5-6. It catches 9. Dex DC 17"),
    (act("Wizard", "Ogres", spell="fire bolt", d20=4), 9, "A hit. Roll 2d10 fire."),
]
ROWS = [row for row, _, _ in FIGHT]


@cache
def roster():
    return example_roster(load_system("battlesystem"))


def played(rows, method="3d6", initiative=(), army=None):
    page = Pages(army or roster(), tracker=[*initiative, *rows], tracker_setup=[{"method": method}])
    del page.sizes["tracker_status"]
    return page


def workbook():
    tables = page_tables(roster().system)
    date = entries(tables["today"], [{"battle_year": 1020, "battle_month": 5}])
    typed = {"tracker": [*INITIATIVE, *ROWS]}
    typed["tracker_outcome"] = [{"winner": "Raiders", "wounded_share": 0.5}]
    return army_workbook(
        replace(roster(), rules={**roster().rules, **date}),
        {
            field: cells
            for name, rows in typed.items()
            for field, cells in entries(tables[name], rows).items()
        },
    )


def test_five_rounds_in_libreoffice(tmp_path):
    (path := tmp_path / "wall.xlsx").write_bytes(workbook())
    sheets = libreoffice(path)
    assert differences(path, lambda _: sheets) == []
    sheet = sheets["Tracker"]
    top = [row[0] for row in sheet].index("Round")
    left, remark = sheet[top].index("Left"), sheet[top].index("What now")
    for row, (_, standing, said) in zip(sheet[top + 1 + len(INITIATIVE) :], FIGHT, strict=False):
        assert (row[left], said in row[remark]) == ("" if standing is None else standing, True), row
    logged = {row[2]: [row[3], *row[5:7]] for row in sheet if row[:2] == [1020, 5]}
    assert (logged[GUARD], logged["Hill Giants"]) == (["rout", 49, 101], ["victory", "", ""])


def test_it_says_whose_turn_it_is_and_who_must_check_morale():
    def turn(rows):
        return played(ROWS[:rows], initiative=INITIATIVE)["tracker_turn.turn"][0]

    assert turn(0) == f"Round 1. Next to act: Rogue, whose target is {DRAGON}."
    # The dragon's initiative is next, but it has yet to arrive.
    assert turn(2) == "Round 1. Next to act: Fighter."
    # The Cleric and the ogres were passed over.
    assert turn(8) == "Round 1. Next to act: Cleric."
    assert [turn(rows).endswith(f"Morale check due: {GUARD}.") for rows in (16, 17, 18, 22, 23)] == [
        *(False, True, False, True, False)
    ]


def test_the_plans_ranks_and_arrivals_hold():
    front = [act(None, one, action="flat", amount=9999) for one in ("Fighter", "Cleric", GUARD)]
    melee = act("Orcs", "Archers", roll=10)
    rows = [
        melee,
        act(DRAGON, GUARD, d20=9),
        act("Hill Giants", GUARD, roll=9, attacks_as="hill giant"),
        *front,
        melee,
    ]
    problems = played(rows)["tracker.problem"]
    assert [
        said in one
        for said, one in zip(
            ("target is in the rear", "later round", "attacker is in the rear"), problems, strict=False
        )
    ] == [True] * 3
    assert problems[3:] == [None] * 4


def test_the_next_to_act_is_the_highest_that_has_not():
    def turn(*rows):
        tied = rolled({"Fighter": 12, "Rogue": 12, "Cleric": 12})
        return played(rows, initiative=tied)["tracker_turn.turn"][0]

    fighter, rogue, cleric = (act(one, "Orcs", d20=1) for one in ("Fighter", "Rogue", "Cleric"))
    assert "Next to act: Fighter" in turn(cleric)
    assert "Next to act: Rogue" in turn(cleric, fighter | {"round": 1})
    assert "All have acted. Round 2 starts with Fighter" in turn(cleric, fighter, rogue)
    assert "Round 2. Next to act: Fighter" in turn(cleric, fighter, rogue, rogue | {"round": 2})


def test_a_refused_row_leaves_the_turn_and_a_lasting_change_takes_it():
    def turn(row):
        return played([row], initiative=rolled({"Orcs": 12, "Cleric": 5}))["tracker_turn.turn"][0]

    for refused in act("Orcs", "Archers", roll=10), act("Orcs", GUARD, roll=2):
        assert turn(refused) == "Round 1. Next to act: Orc."
    assert turn(act("Orcs", "Town", action="lasting change", cover="none")) == "Round 1. Next to act: Cleric."


def test_a_late_morale_check_does_not_answer_for_the_next_round():
    halved, loss = (act(None, GUARD, action="flat", amount=11 * guards) for guards in (75, 1))
    check = act(None, GUARD, action="morale check", d20=15)

    def is_due(*rows):
        return "Morale check due" in played([halved | {"round": 1}, *rows])["tracker_turn.turn"][0]

    late = check | {"round": 2}
    assert [is_due(late), is_due(late, loss), is_due(late, loss, check)] == [False, True, False]
    assert not is_due(check, loss)


def test_entries_that_contradict_each_other_are_refused():
    both = {"attacker": "Orcs", "action": "initiative", "d20": 12, "amount": 13}
    missile = act("Wizard", "Orcs", spell="magic missile", amount=11)
    page = played([both, missile | {"saved": 1}, missile])
    assert "not both" in page["tracker.problem"][0]
    assert "no save" in page["tracker.problem"][1]
    assert page["tracker.problem"][2] is None
    assert set(page["tracker_status.initiative"]) == {None}


@pytest.mark.parametrize("order", [1, -1])
def test_an_initiative_stays_with_its_unit_however_the_plan_is_ordered(order):
    plan = [
        {"side": "Town", "unit": GUARD},
        {"side": "Raiders", "unit": "Orcs"},
        {"side": "Town", "unit": "Rogue"},
    ]
    page = played(rolled({GUARD: 9, "Orcs": 9}), army=with_plan_rows(roster(), plan[::order]))
    shown = dict(zip(page["tracker_status.unit"], page["tracker_status.initiative"], strict=True))
    assert [shown[name] for name in (GUARD, "Orc", "Rogue")] == [9, 9, None]
    assert page["tracker_turn.turn"] == [f"Round 1. Next to act: {GUARD}."]


def test_a_units_last_initiative_counts_and_it_may_wait():
    again = {"attacker": "Rogue", "action": "initiative", "d20": 1, "bonus": -3}
    rows = [again, again | {"d20": None}, {"attacker": "Wizard", "action": "wait"}]
    page = played(rows, initiative=INITIATIVE)
    assert set(page["tracker.problem"]) == set(page["tracker.left"]) == {None}
    assert page["tracker_status.initiative"][:2] == [15, -2]
    assert page["tracker_turn.turn"] == ["Round 1. Next to act: Fighter."]


def test_initiative_is_no_part_of_the_battle_that_is_logged():
    def logged(rows):
        page = played(rows)
        return page["tracker_mark.sum"], page["tracker_units.fought"]

    assert logged([*INITIATIVE, *ROWS[:2]]) == logged([*ROWS[:2], *INITIATIVE]) == logged(ROWS[:2])


def test_reinforcements_leave_the_rows_already_played():
    plan = [{"side": "Town", "unit": GUARD}, {"side": "Raiders", "unit": "Orcs", "count": 300}]
    late = {"side": "Raiders", "unit": "Orcs", "count": 50, "arrives": 4}
    rows = [act(None, name, action="flat", amount=150) for name in ("Orc", "Orcs")]
    rows.append(act(None, "Orc (Raiders, round 4)", round=4, action="flat", amount=150))
    assert played(rows, army=with_plan_rows(roster(), [*plan, late]))["tracker.left"] == [290, 280, 40]


def test_a_newcomer_never_takes_over_the_rows_already_played():
    plan = [
        {"side": "Town", "unit": GUARD},
        {"side": "Raiders", "unit": "Orcs", "count": 300, "rank": "rear"},
    ]
    newcomer, rows = (
        {"side": "Raiders", "unit": "Orcs", "count": 50},
        [act(None, "Orc", action="flat", amount=150)],
    )
    page = played(rows, army=with_plan_rows(roster(), [*plan, newcomer]))
    assert "under Called" in page["tracker.problem"][0]
    page = played(rows, army=with_plan_rows(roster(), [*plan, newcomer | {"called": "Late Orcs"}]))
    assert page["tracker.left"] == [290]


def test_under_half_a_figure_deal_their_share_on_the_crt():
    def said(creatures):
        return played([act("Orcs", "Cleric", roll=7, creatures=creatures)], "CRT")["tracker.remark"][0]

    # AC 20 - 5 + 7 is row 22, whose cell is 3 for ten orcs. A greataxe scales it by 9.5 / 4.5.
    assert said(1) == "0.1 figures on row 22: 0.6 hit dice."
    assert said(3).startswith("0.3 figures on row 22: 1.9 hit dice.")
    assert said(8).startswith("1 figure on row 22: 6.3 hit dice.")


def test_a_figure_takes_no_more_than_the_creatures_that_are_left():
    plan = [{"side": "Town", "unit": GUARD, "count": 15}, {"side": "Raiders", "unit": "Orcs"}]
    rows = [
        act(None, GUARD, action="area", amount=11, creatures=8),
        act(None, GUARD, action="flat", amount=110),
    ]
    assert played(rows, "CRT", army=with_plan_rows(roster(), plan))["tracker.left"] == [7, 0]


def test_a_lone_creatures_wound_and_hit_points_are_told_apart_on_the_crt():
    wound = act("Orcs", "Fighter", roll=7, creatures=10)
    hurt, little, much = (
        act(None, "Fighter", action=action, amount=amount)
        for action, amount in (("flat", 50), ("heal", 16), ("heal", 60))
    )
    said = played([wound, little, much, hurt, wound, wound], "CRT")["tracker.remark"]
    assert said[0].endswith("It has a wound, and a second drops it.")
    assert [one.strip() for one in said[1:4]] == [
        *("The wound stays: it needs 17 at once.", "The wound is healed.", "50 damage.")
    ]
    assert said[5].endswith("hit dice. Down!")
    assert played([hurt, wound], "CRT")["tracker_status.on_the_table"][0] == "17 hp, 1 wound"


def test_what_now_has_the_words_that_each_row_expects():
    for remark, (row, _, said) in zip(played(ROWS)["tracker.remark"], FIGHT, strict=True):
        assert said in remark, row


def test_only_a_trait_with_dice_is_named_on_a_hit():
    plan = [{"side": "Town", "unit": GUARD}, {"side": "Raiders", "unit": "Trolls", "count": 1}]
    page = played([act("Trolls", GUARD, d20=19)], army=with_plan_rows(roster(), plan))
    assert page["tracker.remark"][0].endswith("A hit. Roll 1d6+4 piercing.")


def test_a_row_with_only_a_round_does_not_hold_up_the_log():
    page = played([ROWS[0], {"round": 2}, {"attacker": "Rogue"}])
    assert page["tracker.faulty"] == [0, 0, 1]


VOLLEY = act("Archers", "Orcs", roll=10)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([VOLLEY | {"round": 1}, VOLLEY | {"round": 22}], "Check the Round: the row above is in round 1."),
        ([VOLLEY | {"round": 2}, VOLLEY | {"round": 1}], "Check the Round: the row above is in round 2."),
        ([VOLLEY | {"round": 1}, VOLLEY], "It has already attacked"),
        ([act("Archers", GUARD, roll=10)], "The target is on its own side."),
        ([fireball(GUARD, 20, 3)], "The target is on its own side."),
        ([act("Orcs", GUARD, d20=19, amount=11)], "With a d20, only one"),
        ([act("Fighter", "Orcs", roll=15)], "This is a unit's roll"),
        ([VOLLEY | {"round": 1}, VOLLEY | {"round": 2}], "60% hit"),
        ([VOLLEY | {"round": 1, "creatures": 20}, VOLLEY | {"creatures": 20}], "60% hit"),
        ([VOLLEY | {"round": 1, "roll": 2}, VOLLEY], "60% hit"),
        ([VOLLEY, VOLLEY], "60% hit"),
    ],
)
def test_only_a_likely_slip_is_pointed_out_and_its_row_still_counts(rows, said):
    page = played(rows)
    assert page["tracker.remark"][-1].startswith(said)
    assert page["tracker.killed"][-1] > 0
