"""An untidy table gives the same result as a clean one, or a problem that names the cause."""

import contextlib
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import grid, results
from xlrules.errors import XlrulesError
from xlrules.games import load_system
from xlrules.games.battlesystem.rules.profiles import profile_of
from xlrules.rosters.files.delimited import delimited_grid
from xlrules.rosters.grid import Grid, Unreadable
from xlrules.rosters.locate import rows as body
from xlrules.rosters.locate.headings import meaning
from xlrules.rosters.options import Options
from xlrules.rosters.output.listed import records
from xlrules.rosters.rating import rate
from xlrules.rosters.sides import unit_at

MYMICS = load_system("mymics")
LEGION = {"name": "Legion", "leader_level": 12, "tactics": 14, "troop_level": 2, "ac": 5}
HEADINGS = "name,leader_level,tactics,troop_level,ac\n"


def from_csv(*texts, **options):
    return rate([delimited_grid(text, "army.csv") for text in texts], Options(**options))


def legions(*changes):
    return rate([grid([LEGION | change for change in changes])], Options(MYMICS))


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Leader Level", "leader_level"),
        ("LEADER_LEVEL", "leader_level"),
        ("Ldr Lvl", "leader_level"),
        ("LdrLvl", "leader_level"),
        ("Leader's level", "leader_level"),
        ("Level of Leader", "leader_level"),
        ("Commander level", "leader_level"),
        ("Ldr", "leadership"),
        ("Ldr Skill", "leadership"),
        ("Tactics score", "tactics"),
        ("Armour Class", "ac"),
        ("Avg. Armor Class", "ac"),
        ("Veterans %", "veterans"),
        ("% of Veterans", "veterans"),
        ("Unit Name", "name"),
        ("No. of troops", "troops"),
        ("# Officers", "officers"),
        ("Average\nofficer level", "officer_level"),
        ("Months trained (0-12)", "months_trained"),
        ("Cavalry (heavy)", "heavy_cavalry"),
        ("Enchanted Armor", "enchanted_armour"),
    ],
)
def test_headings(heading, field):
    assert meaning(MYMICS.roster, heading)[1].name == field


@pytest.mark.parametrize(
    ("heading", "meant"), [("Ledership", "Leadership"), ("Hardened veterans", "Veterans")]
)
def test_a_near_miss_gets_a_notice(heading, meant):
    (notice,) = legions({heading: 14, "Motto": "Onward", "printed_troops": 1}).notices
    assert notice == f'test.csv, F1: "{heading}" is not a field, so it is not used. Did you mean "{meant}"?'


def test_a_missing_column_gets_one_notice():
    text = "name,tactics,troop_level,ac\nLegion,14,2,5"
    assert from_csv(text).notices == [
        'army.csv, row 1: there is no "Leader level" column, and every row needs one.'
    ]
    assert from_csv(text, fill={"leader_level": "9"}).notices == []


def test_two_headings_for_one_field():
    with pytest.raises(XlrulesError, match='F1: "Leader Level" means the same as "leader_level" in column B'):
        legions({"Leader Level": 3})


@pytest.mark.parametrize(
    "text",
    [
        "Army of the North\nAs of spring, 1014\n\n{headings}Legion,12,14,2,5\nHorde,3,0,1,7",
        "{headings}\nLegion,12,14,2,5\n,,,,\nHorde,3,0,1,7\nTOTAL:,15,14,3,12",
        "{headings}Legion,12,14,2,5\nSubtotal,12,,,\n{headings}Horde,3,0,1,7\nTotal troops,,,,",
        "{headings}Legion,12,14,2,5\nHorde,3,0,1,7\nNote: both are tired",
        "```csv\n{headings},(level),(0-20),(mean),\nLegion,12,14,2,5\nHorde,3,0,1,7\n```",
        "{headings}Legion,12,14,2,5\nHorde,3,0,1,7\n\nSource: the almanac, as revised\nExported 2 May",
        "{headings}Legion,12,14,2,5\n\nThe enemy\nHorde,3,0,1,7\n,0,0,0,0",
    ],
)
def test_titles_totals_and_notes_are_skipped(text):
    clean = results(from_csv(HEADINGS + "Legion,12,14,2,5\nHorde,3,0,1,7"))
    assert results(from_csv(text.format(headings=HEADINGS))) == clean


@pytest.mark.parametrize("name", ["NA", "007", "Total War Brigade", "Notes of Doom", "=SUM(A1)", "Orc*", "-"])
def test_odd_names_are_forces(name):
    roster = from_csv(f"{HEADINGS}\n{name},12,14,2,5")
    assert (roster.names, roster.problems) == ([name], [])


def test_a_name_alone_is_a_problem_or_a_monster():
    assert "Leader level is needed" in results(from_csv(HEADINGS + "Legion,12,14,2,5\nHorde"))[1]["problem"]
    assert from_csv("name,count\nguard,200\n\nHill Giants").names == ["guard", "Hill Giants"]


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("troops", "3,200", 3200),
        ("troops", "3\u202f200", 3200),
        ("troops", "3’200", 3200),
        ("troops", 2.9999999999999996, 3),
        ("tactics", "+4", 4),
        ("tactics", " 12\u200b ", 12),
        ("tactics", "'12", 12),
        ("tactics", "１２", 12),
        ("tactics", "-", None),
        ("tactics", "N/A", None),
        ("troop_level", "2½", 2.5),
        ("ac", "5,5", 5.5),
        ("ac", "−1", -1),
        ("veterans", "25 %", 0.25),
        *(("second_weapon", yes, True) for yes in ("yes", "Y", "x", "TRUE", "✓", True, 1.0, "1.0")),
        *(("second_weapon", no, False) for no in ("No", "FALSE", False, 0)),
    ],
)
def test_values(field, typed, value):
    (record,) = records(legions({field: typed}))
    assert (record[field], record.get("problem")) == (value, None)


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("tactics", Unreadable("#REF!"), '"#REF!" is not a value'),
        ("name", "#N/A", '"#N/A" is not a value'),
        ("tactics", "lots", '"lots" is not a number'),
        ("tactics", "nan", "not a number"),
        ("tactics", date(2024, 1, 8), "turned into the date"),
        ("troops", "3.000", "could be 3 or 3000"),
        ("months_trained", 13, "from 0 to 12"),
        ("second_weapon", "maybe", "not yes or no"),
    ],
)
def test_a_bad_value_stops_only_its_row(field, typed, words):
    bad, good = results(legions({field: typed}, {}))
    assert words in bad["problem"]
    assert (bad["br"], good["br"]) == (None, results(legions({}))[0]["br"])


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ([25, 1, "50%"], [0.25, 0.01, 0.5]),
        ([0.25, 1], [0.25, 1]),
        ([25, 0.25], [0.25, "0.25?"]),
        ([0, 1], [0, "1?"]),
        (["25%", 1], [0.25, "1?"]),
        (["0.0", "1.0"], [0, 1]),
        ([0.5, 1.0000000000000002], [0.5, 1]),
    ],
)
def test_bare_shares(typed, shares):
    read = records(legions(*({"veterans": share} for share in typed)))
    assert [row["veterans"] for row in read] == shares
    assert all(("could be" in row.get("problem", "")) == isinstance(row["veterans"], str) for row in read)


def test_a_cell_shown_as_a_percentage_is_never_in_doubt():
    sheet = grid([LEGION | {"veterans": share} for share in (0.25, 1.0, 40.0)])
    sheet.percent_rows = lambda column: {1, 2}
    assert [row["veterans"] for row in records(rate([sheet]))] == [0.25, 1, 0.4]


@pytest.mark.parametrize(
    ("row", "troops", "level"),
    [
        ("3.200;2,5", 3200, 2.5),
        ("3,200;2,5", 3200, 2.5),
        ("3,200;2.5", 3200, 2.5),
        ("3200;2,125", 3200, 2.125),
    ],
)
def test_decimal_commas(row, troops, level):
    (record,) = records(from_csv(f"name;leader_level;troops;troop_level;ac;tactics\nLegion;12;{row};5;9"))
    assert (record["troops"], record["troop_level"]) == (troops, level)


def test_a_stray_comma_does_not_shift_values_silently():
    first, second = results(from_csv(HEADINGS + "Legion,12,14,2,5,5\nHorde,3,0,1,7,"))
    assert "more cells than headings" in first["problem"]
    assert second["problem"] is None


def test_the_roster_is_found_among_other_sheets():
    notes = Grid("test.csv", "Notes", [["Name", "Role"], ["Ann", "Bard"]])
    assert rate([notes, grid([LEGION])]).names == ["Legion"]


def test_namesakes_are_rated_unless_a_contingent_names_them():
    forces = HEADINGS + "Legion,12,14,2,5\nLegion,3,0,1,7"
    assert from_csv(forces).problems == []
    roster = from_csv(forces, "force,count,level,armor\nLegion,100,1,None")
    assert "names two rows" in roster.problems[-1].message


def test_a_monster_list_without_attacks():
    roster = from_csv("name,cr,size,ac,hp,speed\nhill-giant,5,Huge,13,105,\naboleth,10,Large,17,135,swim")
    assert [(row["round_damage"], row["problem"]) for row in results(roster)] == [(36, None), (36, None)]
    assert "from the bestiary, on 2 rows" in roster.notices[0]


def test_a_size_may_be_only_its_initial():
    roster = from_csv("name,size,ac,hp,attack_bonus,damage\nBog,L,12,30,4,1d6")
    assert (profile_of(unit_at(roster, 0)).size, results(roster)[0]["problem"]) == ("large", None)


def test_monster_may_be_the_only_name():
    assert results(from_csv("monster,number\nguard,200"))[0]["figures"] == 20


@pytest.mark.parametrize(
    ("more", "key"),
    [("tactics", "mymics"), ("routs,victories", "war-machine"), ("routs,leadership,tactics", "mymics")],
)
def test_the_headings_tell_the_system(more, key):
    assert from_csv(f"name,leader_level,troop_level,ac,{more}").system.key == key


def test_headings_that_suit_two_systems():
    with pytest.raises(XlrulesError, match="--system mymics or --system war-machine"):
        from_csv("name,leader_level,troop_level,ac")


def test_set_fills_only_blanks():
    roster = from_csv(HEADINGS + "Legion,12,,2,5\nHorde,3,0,1,7", fill={"Tactics": "9", "veterans": "25"})
    assert [(row["tactics"], row["veterans"]) for row in records(roster)] == [(9, 0.25), (0, 0.25)]
    for fill, words in ({"tactcs": "9"}, 'Did you mean "tactics"'), ({"tactics": "x"}, "Cannot set Tactics"):
        with pytest.raises(XlrulesError, match=words):
            from_csv(HEADINGS + "Legion,12,,2,5", fill=fill)


def test_too_many_rows(monkeypatch):
    monkeypatch.setattr(body, "MAX_ROWS", 2)
    with pytest.raises(XlrulesError, match="3 rows, and the limit is 2"):
        legions({}, {}, {})


CELLS = st.one_of(
    st.none(),
    st.booleans(),
    st.floats(),
    st.integers(-(10**400), 10**400),
    st.integers(0, 12),
    st.dates(),
    st.text(max_size=8),
    st.text("0123456789.,%/d+-½ (", max_size=8),
)


@given(st.sampled_from(["mymics", "battlesystem"]), st.data())
def test_any_cells_give_a_rating_or_a_problem(key, data):
    system = load_system(key)
    fields = st.sampled_from([column.name for column in system.roster.fields])
    base = LEGION if key == "mymics" else {"name": "guard"}
    rows = data.draw(st.lists(st.dictionaries(fields, CELLS, max_size=3), min_size=1, max_size=3))
    with contextlib.suppress(XlrulesError):
        for record in records(rate([grid([base | row for row in rows])], Options(system))):
            assert (record[system.headline.name] is None) == ("problem" in record)
