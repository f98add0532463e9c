"""From the Battle page to the log, and from the log back to later battles."""

import pytest

from tests.games.pages_support import Pages, dated
from tests.games.war_machine.test_rules import PLAIN
from tests.games.war_machine.test_several_forces import KEYS, sides_of
from tests.support import rated
from xlrules.odds.methods import fight, method_named
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side
from xlrules.rosters.sides import unit_at

FORCES = [PLAIN | {"name": name, "troops": 400, "br_override": 100} for name in ("A1", "B1", "B2; *")]
COLUMNS = ("year", "month", "force", "battle", "foe", "dead", "wounded", "note")
MARCH = {"year": 1014, "month": 3}
LATER = {"year": 1014, "month": 6, "force": "A1", "recruits": 5}


def page_of(rolls=(70, 50), a=None, b=None, date=MARCH, log=(), pairs=(), key="war-machine"):
    top = [{"force": "A1", "roll": rolls[0]} | (a or {}), {"force": "B1", "roll": rolls[1]} | (b or {})]
    return Pages(rated(key, FORCES, log=log), battle=top, battle_pairs=pairs, **dated("battle", date))


def rows_of(page):
    rows = zip(*(page[f"battle_log.{name}"] for name in COLUMNS), strict=True)
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows if any(row)]


def status(page):
    return page["battle_log_status.status"][0]


@pytest.mark.parametrize("key", KEYS)
def test_each_force_has_a_row_in_which_the_wounded_left_behind_are_dead(key):
    assert [list(row.values()) for row in rows_of(page_of(key=key))] == [
        [1014, 3, "A1", "victory", "B1", 20, 20, "Rolls: 70, 50."],
        [1014, 3, "B1", "defeat", "A1", 80, None, "Rolls: 70, 50."],
    ]


def test_the_survivors_of_a_rout_are_wounded():
    loser = rows_of(page_of((100, 5)))[1]
    assert (loser["battle"], loser["dead"], loser["wounded"]) == ("rout", 120, 280)


def test_a_split_force_has_one_row_with_all_its_foes():
    # Each half of A1 is 30 behind for numbers. They win by 20 and by 1.
    page = page_of((100, 50), pairs=[{"force": "A1", "roll": 81}, {"force": "B2; *", "roll": 50}])
    assert [[row[name] for name in COLUMNS[2:7]] for row in rows_of(page)] == [
        ["A1", "victory", "B1; B2; *", 10, 10],
        ["B1", "defeat", "A1", 80, None],
        ["B2; *", "defeat", "A1", 40, None],
    ]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"rolls": (70, None)}, "once every pair has its result"),
        ({"rolls": (50, 50)}, "once every pair has its result"),
        ({"pairs": [{"force": "A1"}, {"force": "B2; *"}]}, "once every pair has its result"),
        ({"pairs": [{"force": "A1", "new_round": "yes"}]}, "once every pair has its result"),
        ({"date": {}}, "Type the battle's year"),
        ({"date": {"year": 1014, "month": "March"}}, "whole numbers"),
        ({"log": [LATER]}, "stand as in 1014-6"),
        ({"b": {"force": "A1"}}, "its own foe"),
        ({"b": {"troops": 900, "reinforced": "yes"}}, "is reinforced"),
    ],
)
def test_there_are_no_rows_until_the_battle_is_whole(changes, said):
    page = page_of(**changes)
    assert (rows_of(page), said in status(page)) == ([], True)


def test_a_force_whose_halves_win_and_lose_draws_and_has_beaten_only_one_foe():
    page = page_of((100, 50), pairs=[{"force": "A1", "roll": 50}, {"force": "B2; *", "roll": 21}])
    assert [(row["battle"], row["foe"]) for row in rows_of(page)] == [
        ("defeat", "B2; *"),
        ("draw", "B1"),
        ("defeat", "A1"),
        ("victory", "A1"),
    ]
    later = {"date": {"year": 1014, "month": 9}, "log": rows_of(page)}
    points = [
        page_of((None, None), b={"force": foe}, **later)["battle_totals.log_points"]
        for foe in ("B1", "B2; *")
    ]
    assert points == [[10, 0], [0, 10]]


@pytest.mark.parametrize(("month", "troops"), [(3, 300), (4, 400)])
def test_the_wounded_who_are_back_by_the_battles_date_fight_in_it(month, troops):
    log = [{"year": 1014, "month": 1, "force": "A1", "wounded": 100}]
    assert page_of(date={"year": 1014, "month": month}, log=log)["battle_forces.troops"][0] == troops


def test_mercy_is_remembered_of_a_force_that_wins_elsewhere():
    # A hundred of A1 lose to B1, who spare them, and the rest beat B2.
    page = page_of(
        (50, 1),
        {"troops": 100},
        {"mercy": "yes"},
        pairs=[{"force": "A1", "roll": 90}, {"force": "B2; *", "roll": 50}],
    )
    assert [row["battle"] for row in rows_of(page) if row["force"] == "A1"] == ["defeat", "victory"]
    later = page_of((None, None), date={"year": 1014, "month": 9}, log=rows_of(page))
    assert later["battle_totals.log_points"] == [-20, 10]


def test_a_blank_date_is_today():
    assert {(row["year"], row["month"]) for row in rows_of(page_of(date={}, log=[LATER]))} == {(1014, 6)}


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(
    "afterwards",
    [{}, {"date": {}}, {"rolls": (1, 99)}, {"a": {"troops": 400}}, {"date": MARCH | {"another": "yes"}}],
)
@pytest.mark.parametrize("foe", ["B1", "B2; *"])
def test_once_logged_it_is_neither_offered_nor_fought_again(key, afterwards, foe):
    fought = {"b": {"force": foe}, "key": key}
    page = page_of(**fought | afterwards, log=[*rows_of(page_of(**fought)), LATER])
    assert (rows_of(page), status(page)) == ([], "This battle is already in the Log.")
    assert "already in the Log" in page["battle.problem"][0]
    assert page["battle_aftermath.dead"] == page["battle_totals.result"] == [None, None]


@pytest.mark.parametrize(
    "another",
    [
        {"date": {"year": 1014, "month": 4}},
        {"date": MARCH | {"another": "yes"}, "rolls": (9, 8)},
        {"b": {"force": "B2; *"}},
    ],
)
def test_another_battle_is_offered(another):
    assert len(rows_of(page_of(**another, log=rows_of(page_of())))) == 2


@pytest.mark.parametrize(
    ("year", "month", "points"), [(1014, 2, [0, 0]), (1015, 2, [10, -20]), (1015, 3, [10, 0])]
)
def test_a_victory_is_remembered_for_good_and_mercy_for_a_year(year, month, points):
    log = rows_of(page_of(a={"mercy": "yes"}))
    assert (
        page_of((None, None), date={"year": year, "month": month}, log=log)["battle_totals.log_points"]
        == points
    )


def test_the_odds_remember_them_too_for_that_foe_alone():
    log = [row | {"dead": None, "wounded": None} for row in rows_of(page_of(a={"mercy": "yes"}))]
    a, b = sides_of(rated("war-machine", FORCES, log=log))
    (pairs,) = fight(a, b, None, Sampling()).details
    # Numbers cost each half 30, which the victory and the mercy make up against B1.
    assert {label.split()[4]: chance for label, chance in pairs.rows} == pytest.approx(
        {"B1": 0.5, "B2;": 2415 / 9930}
    )


def test_a_destroyed_force_cannot_be_picked():
    page = page_of((None, None), log=[MARCH | {"force": "B1", "dead": 400}])
    assert "nobody left" in page["battle.problem"][1]


def test_a_battle_against_a_typed_br_is_known_whatever_foe_the_log_names():
    stranger = {"force": None, "br": 100}
    (row,) = rows_of(page_of(b=stranger))
    page = page_of(b=stranger, log=[row | {"foe": "Bandits"}])
    assert status(page) == "This battle is already in the Log."
    rematch = page_of((None, None), b=stranger, log=[row])
    assert rematch["battle_totals.log_points"] == [0, 0]


@pytest.mark.parametrize("sides", [(["A1"], ["B1"]), (["A1"], ["B1", "B2; *"])])
def test_a_battles_workbook_has_its_pairs_and_no_other_force_of_the_war(sides):
    roster = rated("war-machine", FORCES, log=[LATER])
    a, b = (Side([unit_at(roster, roster.names.index(name)) for name in names]) for names in sides)
    entries = method_named(a, None).sheet_entries(a, b, roster.names)
    typed = {column.key: list(cells) for column, cells in entries.items()}
    assert typed["battle__force"] + typed["battle_pairs__force"] == [
        name for foe in sides[1] for name in ("A1", foe)
    ]
