"""Every tracker starts from the plan, and ends with rows for the log."""

import pytest

from tests.games.d20.test_rules import FIGHTERS
from tests.games.pages_support import Pages, dated, entries, page_tables
from tests.oracles import differences, edited, iron
from tests.support import rated
from xlrules.rosters.plan_files import with_plan_rows
from xlrules.sheets.army import army_workbook

# In each game a unit has 200 troops, and that much flat damage costs it half, or a Magnitude that leaves 150.
GAMES = {
    "battlesystem": ({"count": 200, "ac": 10, "hp": 2, "attack_bonus": 0, "damage": 1}, 200, 100),
    "d20": (FIGHTERS, 20, 100),
    "mail-and-steel": ({"troops": 200}, 7, 50),
}
SIDES = {"Guard": "Town", "Levy": "Town", "Orcs": "Horde", "Idle": "Horde"}
COLUMNS = ("year", "month", "force", "battle", "foe", "dead", "wounded", "note")
MARCH = {"year": 1014, "month": 3}
each_game = pytest.mark.parametrize("key", GAMES)


def army(key, log=(), plan=(), sides=SIDES):
    roster = rated(
        key, [GAMES[key][0] | {"name": name, "side": side} for name, side in sides.items()], log=log
    )
    return with_plan_rows(roster, list(plan)) if plan else roster


def blow(key, attacker, target, times=1):
    return {"attacker": attacker, "action": "flat", "target": target, "amount": GAMES[key][1] * times}


def fight(key):
    """The Orcs hurt the Guard, and the Levy destroys them."""
    finish = [blow(key, "Levy", "Orcs")] * {"mail-and-steel": 4}.get(key, 2)
    return [blow(key, "Orcs", "Guard"), *finish]


def played(key, rows, date=MARCH, outcome=None, **more):
    return Pages(army(key, **more), tracker=rows, tracker_outcome=[outcome or {}], **dated("tracker", date))


def rows_of(page):
    rows = zip(*(page[f"tracker_log.{name}"] for name in COLUMNS), strict=True)
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows if any(row)]


def brief(page):
    return [[row[name] for name in COLUMNS[2:7]] for row in rows_of(page)]


def status(page):
    return page["tracker_log_status.status"][0]


@each_game
def test_each_unit_that_fought_has_a_row(key):
    page, lost = played(key, fight(key), outcome={"wounded_share": "20%"}), GAMES[key][2]
    assert brief(page) == [
        ["Guard", "victory", "Orcs", lost * 0.8, lost * 0.2],
        ["Levy", "victory", "Orcs", None, None],
        ["Orcs", "defeat", "Guard; Levy", 160, 40],
    ]
    assert {(row["year"], row["month"]) for row in rows_of(page)} == {(1014, 3)}


@pytest.mark.parametrize(
    ("winner", "results"),
    [
        (None, ["draw", "draw"]),
        ("horde", ["defeat", "victory"]),
        ("Levy", ["victory", "defeat"]),
        ("Elves", []),
    ],
)
def test_a_battle_that_is_broken_off_is_drawn_or_given_to_a_side(winner, results):
    page = played("d20", [blow("d20", "Orcs", "Guard")], outcome={"winner": winner})
    assert [row["battle"] for row in rows_of(page)] == results


def test_units_with_no_side_are_foes_of_those_they_met():
    page = played("d20", fight("d20"), sides=dict.fromkeys(SIDES))
    assert [row[1:3] for row in brief(page)] == [
        ["victory", "Orcs"],
        ["victory", "Orcs"],
        ["defeat", "Guard; Levy"],
    ]


@each_game
@pytest.mark.parametrize("date", [MARCH, {}, MARCH | {"year": 1015}, MARCH | {"another": "yes"}])
def test_once_logged_it_is_neither_offered_nor_played_again(key, date):
    log = [*rows_of(played(key, fight(key))), {"year": 1014, "month": 6, "force": "Guard", "recruits": 5}]
    page = played(key, fight(key), date, log=log)
    assert (rows_of(page), status(page)) == ([], "This battle is already in the Log.")
    assert "already in the Log" in page["tracker_gate.problem"][0]
    assert not any([*page["tracker.remark"], *page["tracker_status.unit"]])


def test_a_later_battle_is_fought_at_the_new_strengths():
    first = [blow("d20", "Orcs", "Guard")]
    log = rows_of(played("d20", first))
    for date in {"year": 1014, "month": 4}, MARCH | {"another": "yes"}:
        page = played("d20", [blow("d20", "Orcs", "Guard", 5)], date, log=log)
        assert brief(page)[0] == ["Guard", "defeat", "Orcs", 100, None]


@pytest.mark.parametrize(
    ("rows", "date", "said"),
    [
        ([{"attacker": "Orcs", "target": "Guard"}], MARCH, "once a unit"),
        ([blow("d20", "Orcs", "Guard"), blow("d20", "Orcs", "Nobody")], MARCH, "have a problem"),
        ([blow("d20", "Orcs", "Guard")], {}, "Type the battle's year"),
    ],
)
def test_there_are_no_rows_until_the_battle_is_whole(rows, date, said):
    page = played("d20", rows, date)
    assert (rows_of(page), said in status(page)) == ([], True)


def test_a_fight_of_more_units_than_are_shown_is_played_but_not_logged():
    sides = {f"Unit {number}": None for number in range(22)}
    page = played("d20", [blow("d20", None, name) for name in sides], sides=sides)
    assert (page["tracker.troops_left"], rows_of(page)) == ([100] * 22, [])
    assert "More than 20" in status(page)


PLAN = [
    {"side": "Horde", "unit": "Orcs"},
    {"side": "Town", "unit": "Guard", "count": 100, "called": "Gate"},
    {"side": "Town", "unit": "Guard", "count": 50, "called": "Tower"},
]


@each_game
def test_it_starts_from_the_plan_and_logs_a_split_unit_once(key):
    wipe = {"mail-and-steel": [("Gate", 1)] * 3 + [("Tower", 1)] * 2}.get(key, [("Gate", 5), ("Tower", 5)])
    page = played(key, [blow(key, "Orcs", name, times) for name, times in wipe], plan=PLAN)
    assert page.values.column(page.tables["tracker_status"].columns["unit"])[:4].tolist() == [
        *("Orcs", "Gate", "Tower", "")
    ]
    assert brief(page) == [
        ["Orcs", "victory", "Gate; Tower", None, None],
        ["Guard", "defeat", "Orcs", 150, None],
    ]
    assert "on the Plan" in played(key, [blow(key, "Orcs", "Levy")], plan=PLAN)["tracker.problem"][0]


def test_a_faulty_plan_stops_the_tracker():
    page = played("d20", [blow("d20", "Orcs", "Gate")], plan=[*PLAN, {"side": "Town", "unit": "Nobody"}])
    assert (page["tracker.troops_left"], status(page)) == ([None], "Mend the Plan first, or clear it.")


@pytest.mark.usefixtures("few_spare_rows")
def test_pasting_the_rows_in_a_workbook(tmp_path):
    key = "d20"
    roster = army(key, plan=[{"side": side, "unit": name} for name, side in SIDES.items()])
    tables = page_tables(roster.system)
    typed = entries(tables["tracker"], fight(key))
    roster.rules = entries(tables["today"], dated("tracker", MARCH)["today"])
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster, typed))
    sheets = iron(path)
    assert differences(path, lambda _: sheets) == []
    top = [row[:3] for row in sheets["Tracker"]].index(["Year", "Month", sheets["Log"][0][2]])
    headings, *offered = (row[:10] for row in sheets["Tracker"][top : top + 4])
    assert headings == sheets["Log"][0][:10]
    pasted = [
        ("Log", at, heading, cell)
        for at, row in enumerate(offered)
        for heading, cell in zip(headings, row, strict=True)
    ]
    after = iron(edited(path, tmp_path / "logged.xlsx", [one for one in pasted if one[-1] != ""]))["Tracker"]
    assert str(after).count("already in the Log") == 2
    assert not any(after[top + 1]) and "Levy" not in str(after[:17])


WIPED_OUT = [{"year": 1014, "month": 2, "force": "Guard", "dead": 150, "wounded": 50}]


@each_game
@pytest.mark.parametrize("pair", [("Guard", "Orcs"), ("Orcs", "Guard")])
def test_a_unit_that_the_log_has_emptied_neither_strikes_nor_is_struck(key, pair):
    page = played(key, [blow(key, *pair)], log=WIPED_OUT)
    assert page["tracker.problem"][0]
    assert rows_of(page) == []


@each_game
def test_an_emptied_unit_fights_once_its_wounded_are_back(key):
    page = played(key, [blow(key, "Guard", "Orcs")], MARCH | {"month": 5}, log=WIPED_OUT)
    assert [row["force"] for row in rows_of(page)] == ["Guard", "Orcs"]


def test_an_emptied_d20_unit_has_no_hp_or_strength():
    page = played("d20", [], log=WIPED_OUT)
    assert [page[f"tracker_status.{name}"][0] for name in ("hp_left", "strength")] == [0, 0]


@pytest.mark.parametrize("key", ["d20", "mail-and-steel"])
def test_the_match_up_refuses_an_emptied_unit(key):
    page = Pages(army(key, log=WIPED_OUT), match_up=[{"unit": "Guard"}, {"unit": "Orcs"}])
    assert "nobody left to fight today" in page["match_up.problem"][0]
