"""A roster is never rated by the wrong game in silence."""

import json

import pytest

from tests.support import results, run
from xlrules.errors import XlrulesError
from xlrules.rosters.files.delimited import delimited_grid
from xlrules.rosters.rating import rate

FORCE = {"Name": "Guard", "Troops": 400, "Leader Level": 9, "Troop Level": 2, "AC": 5}
WAR_MACHINE = {"Weeks Trained": 10, "Weeks with Leader": 4, "Victories": 1}
MYMICS = {"Tactics": 12, "Leadership": 12, "Veterans": "20%", "Months Trained": 4, "Cavalry": "60%"}
UNIT = {
    "Unit": "Foot",
    "Troops": 200,
    "HP": 15,
    "HD": 2,
    "AC": 16,
    "Attack": "+4",
    "Damage": "1d8",
    "Speed": 30,
}
NO_HD = {key: one for key, one in UNIT.items() if key != "HD"}


def roster_of(*rows):
    lines = [",".join(map(str, line)) for line in (rows[0], *(row.values() for row in rows))]
    return rate([delimited_grid("\n".join(lines), "army.csv")])


@pytest.mark.parametrize("heading", MYMICS)
def test_one_mymics_heading_does_not_outweigh_the_war_machines(heading):
    with pytest.raises(XlrulesError, match="--system mymics or --system war-machine"):
        roster_of(FORCE | WAR_MACHINE | {heading: MYMICS[heading]})


@pytest.mark.parametrize(
    ("row", "key"),
    [
        (FORCE | WAR_MACHINE, "war-machine"),
        (
            {key.replace("Troop Level", "Troop HD"): one for key, one in FORCE.items()} | WAR_MACHINE,
            "war-machine",
        ),
        (FORCE | MYMICS | WAR_MACHINE | {"Routs": 0, "Mounted": "60%", "Magical": "1%"}, "mymics"),
        (UNIT | {"HD": "d8"}, "d20"),
        (UNIT | {"HD": "d8", "Initiative": 1}, "d20"),
        (UNIT | {"Initiative": 1}, "battlesystem"),
        *((NO_HD | {"Hit Die": count}, "battlesystem") for count in (2, 2.0, 0.5, "1/2")),
        (NO_HD | {"Hit Die": "2d8+2", "Initiative": 1}, "battlesystem"),
        (NO_HD | {"Hit Die": 8}, "d20"),
        (NO_HD | {"Hit Die Type": "d10"}, "d20"),
        (UNIT, "battlesystem"),
    ],
)
def test_the_evidence_chooses_the_game(row, key):
    assert roster_of(row).system.key == key


def test_a_close_choice_is_told_with_the_way_to_change_it():
    assert "--system battlesystem" in roster_of(NO_HD | {"Hit Die": 8}).notices[0]
    assert "--system d20" in roster_of(UNIT).notices[0]
    assert roster_of(FORCE | WAR_MACHINE).notices == []


def test_a_hit_die_that_is_no_die_is_how_many_there_are():
    roster = roster_of(NO_HD | {"Hit Die": 2}, NO_HD | {"Hit Die": 8})
    assert roster.results(roster.system.roster.columns["hit_dice_in_use"]) == [2, 8]


@pytest.mark.parametrize(("heading", "figure"), [("HD", 4), ("Hit Die", 2)])
def test_a_count_of_hit_dice_is_not_the_size_of_the_die(heading, figure):
    die, count = results(roster_of(NO_HD | {heading: "d8"}, NO_HD | {heading: figure}))
    assert (die["problem"], count["unit_hp"]) == (None, None)


@pytest.mark.parametrize("heading", ["Number", "Qty", "Soldiers"])
def test_a_hit_die_means_d20_whatever_the_head_count_is_called(heading, tmp_path):
    rows = [f"Unit,{heading},HP,Hit Die,AC,Attack,Damage,Speed", "Foot,200,15,d10,16,+4,1d8+2,30"]
    (path := tmp_path / "units.csv").write_text("\n".join(rows))
    assert json.loads(run("recalc", path, "--format", "json").stdout)[0]["unit_hp"] == 40


def test_no_other_game_is_suggested_once_several_columns_rule_it_out():
    force = {
        "Name": "Legion",
        "Troops": 100,
        "Leader level": 9,
        "Officer level": 3,
        "Troop level": 1,
        "AC": 5,
    }
    assert "--system war-machine" in roster_of(force | {"Leadership": 12}).notices[0]
    assert roster_of(force | {"Leadership": 12, "Tactics": 12}).notices == []
    assert roster_of(force | {"Victories": 2, "Routs": 1}).notices == []
