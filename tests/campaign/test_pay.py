"""Each expected figure is worked out from the list of rates in the manual."""

import csv

import pytest

from tests.oracles import iron, table_on
from tests.support import grid, rated, results, run
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.options import Options
from xlrules.rosters.output.listed import as_rows, entries
from xlrules.rosters.rating import rate
from xlrules.rosters.reading import example_roster
from xlrules.sheets.army import army_workbook

HOST = {"name": "Host", "leader_level": 8}
FOOT = {"armour": "chain", "shield": "yes", "weapon": "sword"}
ARCHERS = {"armour": "leather", "missile": "short bow"}
KNIGHTS = {"armour": "plate", "shield": "yes", "weapon": "lance", "mount": "barded warhorse"}
BY_SHARES = HOST | {"troops": 800, "troop_level": 1, "ac": 6}


def part(count, **kit):
    return {"force": "Host", "count": count, "level": 1} | kit


PARTS = [part(500, **FOOT), part(200, **ARCHERS), part(100, **KNIGHTS)]


def pay(roster):
    """The first force's known gold, and how many troops that leaves out."""
    assert not roster.problems
    return tuple(roster.results(column)[0] for column in (roster.system.pay.known, roster.system.pay.unknown))


def test_war_doubles_the_pay():
    system, grids = load_system("mymics"), [grid([HOST]), grid(PARTS)]
    assert pay(rate(grids, Options(system))) == (4500, 0)
    assert pay(rate(grids, Options(system, rules={system.campaign.log.at_war: ["yes"]}))) == (9000, 0)


@pytest.mark.parametrize(
    ("kit", "gold"),
    [
        ({"weapon": "spear"}, 1),
        ({"armour": "leather", "shield": "yes", "missile": "javelin"}, 2),
        ({"armour": "chain", "missile": "arbalest"}, 4),
        ({"missile": "longbow"}, 10),
        ({"armour": "leather", "mount": "horse"}, 10),
        ({"armour": "chain", "mount": "warhorse"}, 15),
        ({"armour": "plate", "mount": "warhorse"}, 20),
        (ARCHERS | {"mount": "horse", "race": "Elves"}, 30),
        (KNIGHTS | {"missile": "short bow"}, 20),
        (FOOT | {"race": "orc"}, 1.5),
        (FOOT | {"pay": 7}, 7),
        (FOOT | {"pay": 0}, 0),
        ({"pay": 7}, 7),
        ({}, None),
        (FOOT | {"pay": 1500}, None),
        (FOOT | {"race": "goblin"}, None),
        (FOOT | {"race": "lizard man"}, None),
        (FOOT | {"special": "yes"}, None),
        (KNIGHTS | {"mount": "pegasus"}, None),
        (KNIGHTS | {"mount": "elephant"}, None),
    ],
)
def test_a_contingent_is_paid_by_its_kit_and_race(kit, gold):
    roster = rated("mymics", [HOST], [part(100, **kit)])
    assert pay(roster) == ((0, 100) if gold is None else (100 * gold, 0))
    assert roster.results(roster.system.pay.monthly) == [None if gold is None else 100 * gold]


@pytest.mark.parametrize(
    ("force", "more", "expected"),
    [
        ({}, [part(20, role="officers", **KNIGHTS), part(2, role="heroes")], (4500, 0)),
        ({}, [part(20, role="officers", pay=50), part(2, role="heroes", pay=2000)], (9500, 0)),
        ({}, [part(10, pay=1), part(30, pay="2 sp", **FOOT)], (4510, 30)),
        ({"pay": 2}, [part(10, pay=9)], (1690, 0)),
        ({"race": "dwarf"}, [], (2500, 300)),
        ({"troops": 400}, [], (2250, 0)),
        ({"troops": 1000}, [], (4500, 200)),
        ({"troops": 1000, "pay": 2}, [], (2000, 0)),
    ],
)
def test_what_is_typed_comes_before_the_list(force, more, expected):
    assert pay(rated("mymics", [HOST | force], PARTS + more)) == expected


def test_pay_follows_todays_strength():
    log = [{"year": 1, "month": 1, "force": "Host", "dead": 300, "wounded": 100}]
    assert pay(rated("mymics", [HOST], PARTS, log)) == (2250, 0)


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ({"heavy_infantry": "62.5%", "medium_missiles": "25%", "heavy_cavalry": "12.5%"}, (4500, 0)),
        ({}, (1600, 0)),
        ({"ac": 4, "cavalry": "50%"}, (400 * 15 + 400 * 3, 0)),
        ({"cavalry": "100%", "medium_missiles": "50%"}, (400 * 15 + 400 * 10, 0)),
        ({"cavalry": "50%", "medium_missiles": "50%"}, (400 * 10 + 400 * 5, 0)),
        ({"cavalry": "50%", "medium_missiles": "50%", "mobile_missiles": "50%"}, (400 * 15 + 400 * 2, 0)),
        ({"long_missiles": "25%", "large_mounts": "25%"}, (800, 400)),
        ({"long_missiles": "25%", "pay": 3}, (2400, 0)),
        ({"special_troops": "100%"}, (0, 800)),
        ({"special_troops": "100%", "race": "elf"}, (3200, 0)),
    ],
)
def test_a_force_without_contingents_is_paid_by_its_shares(shares, expected):
    assert pay(rated("mymics", [BY_SHARES | shares])) == expected


def unit_of(key):
    system = load_system(key)
    unit = as_rows(entries(example_roster(system), system.roster))[0] | {system.campaign.typed.name: 40}
    return unit | ({"troop_level": 1, "ac": 5} if system.parts else {})


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_any_system_takes_one_soldiers_pay(key):
    assert pay(rated(key, [unit_of(key) | {"pay": 2.5}])) == (100, 0)
    if key != "mymics":
        assert pay(rated(key, [unit_of(key)])) == (0, 40)


@pytest.mark.parametrize("key", SYSTEM_KEYS)
@pytest.mark.parametrize(
    "own",
    [
        {"Pay": ["in arrears", "plunder"], "Race": ["half-orc", 7]},
        {"Pay": [3, "see the ledger"], "RACE": ["x" * 300, "elf"]},
        {"Pay": [-4, 250_000], "Total pay": [1, 2], "Pace": [3, 4], "Unit pay": [1, 2], "Force pay": [1, 2]},
    ],
)
def test_a_dms_own_pay_or_race_costs_no_rating_and_is_kept(key, own, tmp_path):
    plain = [unit_of(key) | {"name": name} for name in ("One", "Two")]
    rows = [row | {heading: cells[at] for heading, cells in own.items()} for at, row in enumerate(plain)]
    found = rate([grid(rows)])
    assert (found.system.key, results(found)) == (key, results(rated(key, plain)))
    with (path := tmp_path / "own.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(grid(rows).rows)
    assert run("recalc", path, "--in-place").exit_code == 0
    with path.open(newline="", encoding="utf-8-sig") as file:
        saved = list(csv.DictReader(file))
    assert {name: [row[name] for row in saved] for name in own} == {
        name: list(map(str, cells)) for name, cells in own.items()
    }


@pytest.mark.usefixtures("few_spare_rows")
def test_a_workbook_gives_no_pay_for_an_entry_that_it_cannot_read(tmp_path):
    rows = [BY_SHARES | {"name": str(gold), "pay": gold} for gold in (3, "2 sp", None)]
    (path := tmp_path / "a.xlsx").write_bytes(army_workbook(rated("mymics", rows)))
    found = table_on(iron(path), "Forces")[:3]
    assert [(row["Monthly pay"], row["Problem"]) for row in found] == [(2400, ""), ("", ""), (1600, "")]
