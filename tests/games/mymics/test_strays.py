import pytest

from tests.oracles import differences, each_oracle, edited, stored, table_on
from tests.support import grid, rated, results
from xlrules import udfs
from xlrules.sheets.army import army_workbook

TYPED = {"leader_level": 4, "troop_level": 1, "ac": 9}
NAMES = ["Iron Legion", "Gold Legion", "Archers", "Town Watch", "1st Foot", "2nd Foot", "Ship 1", "Ship 2"]
WITH_CONTINGENTS = {"Iron Legion", "Gold Legion", "Archers"}
FORCES = [{"name": name} | TYPED for name in NAMES]
STRAYS = [
    ("Iron Legoin", {"Iron Legion"}),
    ("Irno Legion", {"Iron Legion", "Gold Legion"}),
    ("ron Legion", {"Iron Legion", "Gold Legion"}),
    ("IronLegion", {"Iron Legion", "Gold Legion"}),
    ("Iron Legions", {"Iron Legion"}),
    ("Town Witch", {"Town Watch"}),
    ("Ship 3", {"Ship 1", "Ship 2"}),
    ("Riders", WITH_CONTINGENTS),
    ("Legion", WITH_CONTINGENTS),
    ("The Town Watch", WITH_CONTINGENTS | {"Town Watch"}),
    ("X", WITH_CONTINGENTS),
    ("*", WITH_CONTINGENTS),
    ("", WITH_CONTINGENTS),
    ("#REF!", WITH_CONTINGENTS),
]


def contingents(*strays):
    return [{"force": name, "count": 10, "level": 1} for name in (*sorted(WITH_CONTINGENTS), *strays)]


def unrated(forces, parts):
    rows = results(rated("mymics", forces, parts))
    return {force["name"] for force, row in zip(forces, rows, strict=True) if row["br"] is None}


@pytest.mark.parametrize(("stray", "owners"), STRAYS)
def test_a_force_that_may_own_a_stray_has_no_rating(stray, owners):
    assert unrated(FORCES, contingents(stray)) == owners
    headers, *rows = grid(FORCES).rows
    cells = udfs.MYMICS_BR(headers, rows, grid(contingents(stray)).rows)
    assert {name for name, (cell,) in zip(NAMES, cells, strict=True) if isinstance(cell, str)} == owners


@pytest.mark.parametrize("name", ["Ox", "Elf", "Orcs", "Guard", "Town Watch", "Knights of the Silver Ford"])
def test_every_slip_of_one_letter_is_caught(name):
    slips = set()
    for at in range(len(name) + 1):
        head, tail = name[:at], name[at:]
        slips |= {head + tail[1:], head + "q" + tail, head + "q" + tail[1:], head + tail[1::-1] + tail[2:]}
    for slip in slips - {name}:
        assert name in unrated([*FORCES[:3], {"name": name} | TYPED], contingents(slip)), slip


@pytest.mark.parametrize(
    ("stray", "owners"),
    [
        ("II Legion", {"1st Legion", "2nd Legion", "Orcs"}),
        ("Second Legion", {"1st Legion", "2nd Legion", "Orcs"}),
        ("3rd Legion", {"1st Legion", "2nd Legion"}),
        ("2st Legion", {"1st Legion", "2nd Legion"}),
        ("Archres", {"Archers"}),
    ],
)
def test_like_names_compete_for_a_stray(stray, owners):
    listed = ["1st Legion", "2nd Legion", "Orcs"]
    forces = [{"name": name} | TYPED for name in (*listed, "Archers")]
    assert unrated(forces, [{"force": name, "count": 10, "level": 1} for name in (*listed, stray)]) == owners


def test_calls_for_like_names_may_share_their_contingents():
    parts = [["force", "count", "level"], ["1st Legion", 900, 2], ["2nd Legion", 900, 2]]
    for name in ("1st Legion", "2nd Legion"):
        assert udfs.MYMICS_BR([["name", "leader_level"]], [[name, 14]], parts) == 18


@pytest.mark.parametrize("fault", [{"count": "400 or so"}, {"force": "Gaurd"}])
def test_a_force_with_a_bad_contingent_is_told_only_that(fault):
    part = {"force": "Guard", "count": 400, "level": 1} | fault
    roster = rated("mymics", [{"name": "Guard", "leader_level": 4, "artillery": 2}], [part])
    (message,) = [one.message for one in roster.problems if one.table is roster.system.roster]
    assert "fix that first" in message


def test_each_of_several_strays_counts():
    assert unrated(FORCES, contingents("Town Wach", "Archres")) == {"Town Watch", "Archers"}


def test_namesakes_are_both_rated_until_a_contingent_names_them():
    twins = [*FORCES, {"name": "town watch"} | TYPED]
    assert unrated(twins, contingents()) == set()
    assert unrated(twins, contingents("Town Watch")) == {"Town Watch", "town watch"}


def test_where_no_force_has_contingents_any_may_own_a_stray():
    assert unrated(FORCES, contingents("Riders")[-1:]) == set(NAMES)


def test_the_rating_returns_once_the_name_is_mended():
    force = {"name": "Iron Legion", "leader_level": 14, "tactics": 15, "leadership": 14}
    troops = {"force": "Iron Legion", "count": 900, "level": 2, "armour": "banded", "shield": "yes"}
    troops |= {"weapon": "spear", "missile": "javelin"}
    officers = {"role": "officers", "count": 30, "level": 5, "armour": "plate"}
    ratings = [
        results(rated("mymics", [force], [troops, officers | {"force": name}]))[0]["br"]
        for name in ("Iron Legoin", "Iron Legion")
    ]
    assert ratings == [None, 80]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_workbook_agrees(oracle, tmp_path):
    path = tmp_path / "army.xlsx"
    path.write_bytes(army_workbook(rated("mymics", FORCES, contingents("Irno Legion", "Ship 3"))))
    assert differences(path, oracle) == []
    blank = {row["Name"] for row in table_on(stored(path), "Forces") if row["Name"] and row["BR"] == ""}
    assert blank == {"Iron Legion", "Gold Legion", "Ship 1", "Ship 2"}
    typed = [("Contingents", 3, "Force", None), ("Contingents", 4, "Force", "The Town Watch")]
    forces = table_on(oracle(edited(path, tmp_path / "typed.xlsx", typed)), "Forces")
    assert {row["Name"] for row in forces if row["Problem"]} == WITH_CONTINGENTS | {"Town Watch"}


def test_one_force_among_several_can_be_explained_in_cells():
    headers, *rows = grid([*FORCES[:3], FORCES[3] | {"leader_level": 12}]).rows
    steps = udfs.MYMICS_EXPLAIN(headers, rows, grid(contingents()).rows, None, "town watch")
    assert steps[1][:2] == ["Leadership factor", 6]


@pytest.mark.parametrize(("other", "is_rated"), [("Sun Host", True), ("Iron Legoin", False), (None, False)])
def test_a_call_for_one_row_may_share_its_contingents_with_other_calls(other, is_rated):
    parts = [["force", "count", "level"], ["Iron Legion", 900, 2], [other, 30, 5]]
    rating = udfs.MYMICS_BR([["name", "leader_level"]], [["Iron Legion", 14]], parts)
    # Leadership 7, experience 4, and 5 for average weapons, + 10% for moving 12.
    assert (rating == 18) if is_rated else "may own" in rating
