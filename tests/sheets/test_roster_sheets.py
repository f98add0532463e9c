"""What a roster's sheet opens on, what it folds away, and what it says of figures that were not typed."""

import csv
from functools import cache
from io import BytesIO
from itertools import pairwise

import pytest

from tests.cards.reading import faces
from tests.oracles import edited, iron, stored, table_on
from tests.workbooks import LazyWorkbook
from xlrules.cards.formats import Printing
from xlrules.cards.pdf import cards_pdf
from xlrules.cards.printed_text import card_contents
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.rosters.options import Options
from xlrules.rosters.reading import example_roster, read_roster
from xlrules.sheets.army import army_workbook

DIVISION = """Division Name: {name}
Personnel: {personnel}
BFR: 80
Division Commander: Reeve (F11)
Deputy Commander: (F9)
Heroes: 2 M9, 4 C9
""" + "".join(
    f"{nth} Banner: 100 F1 infantry, 4 F3 Sergeants, 2 F5 Lieutenants, 1 F7 Captain. Chain mail, {kit}.\n"
    for nth, kit in {
        "1st": "spear",
        "2nd": "sword, longbow",
        "3rd": "pike",
        "4th": "mace",
    }.items()
)


@cache
def example(key):
    return army_workbook(example_roster(load_system(key)))


def saved(path, data):
    path.write_bytes(data)
    return path


def in_sight(sheet):
    hidden = {
        at for one in sheet.column_dimensions.values() if one.hidden for at in range(one.min, one.max + 1)
    }
    return [cell.value for cell in sheet[1] if cell.column not in hidden]


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_it_opens_on_few_columns_and_labels_each_folded_group(key):
    book = LazyWorkbook(BytesIO(example(key)))
    for table in load_system(key).roster_tables:
        sheet = book[table.title]
        headings, seen = [cell.value for cell in sheet[1]], in_sight(sheet)
        assert len([one for one in seen if not one.endswith("»")]) <= 16
        assert {one.label for one in table.fields if one.required} <= set(seen)
        assert {one.label for one in table.fields} <= set(headings)
        assert len(set(headings)) == len(headings) and not any("_" in one for one in headings)
        for before, heading in pairwise(headings):
            assert heading in seen or before not in seen or before.endswith("»")


def test_a_folded_group_counts_what_is_typed_in_it(tmp_path):
    path = saved(tmp_path / "army.xlsx", example("mymics"))
    legion = table_on(stored(path), "Forces")[0]
    assert (legion["Training »"], legion["Troop types »"]) == (4, 0)
    changes = [("Forces", 0, "Cavalry", 0.1), ("Forces", 0, "Months prior", None)]
    legion = table_on(iron(edited(path, tmp_path / "edited.xlsx", changes)), "Forces")[0]
    assert (legion["Training »"], legion["Troop types »"]) == (3, 1)
    assert legion["« Cavalry from contingents"] == ""


def test_figures_from_contingents_stand_beside_their_blank_fields(tmp_path):
    legion = table_on(stored(saved(tmp_path / "army.xlsx", example("mymics"))), "Forces")[0]
    assert (legion["Troops"], legion["« Troops in use"]) == ("", 900 + 280)
    assert legion["« Troop level from contingents"] == round((900 * 2 + 280) / 1180, 3)
    assert legion["« Artillery from contingents"] == 12


@pytest.mark.parametrize("infantry", ["Wolves,200,1,some", "Wolves,many,1,", ",200,1,"])
def test_no_figure_is_shown_from_only_some_of_a_forces_contingents(infantry, tmp_path):
    forces = "name,leader_level,tactics,troops\nWolves,9,10,\nBears,9,10,50\n"
    parts = f"force,count,level,shield\n{infantry}\nWolves,100,2,\nBears,50,1,some\nBears,10,1,\n"
    files = [saved(tmp_path / name, text.encode()) for name, text in (("f.csv", forces), ("c.csv", parts))]
    path = saved(tmp_path / "army.xlsx", army_workbook(read_roster(files, Options())))
    figures = [
        {heading: cell for heading, cell in force.items() if heading.startswith("«") and cell != ""}
        for force in table_on(stored(path), "Forces")[:2]
    ]
    assert figures == [{}, {"« Troops in use": 50}]


def test_only_a_monsters_own_figures_are_said_to_be_from_the_bestiary(tmp_path):
    text = "name,count,ac,hp,attack_bonus,damage,thac0\nOgre,,,70,,,15\nMilitia,40,12,5,2,1d6,\n"
    roster = read_roster([saved(tmp_path / "units.csv", text.encode())], Options())
    ogre, militia = table_on(stored(saved(tmp_path / "army.xlsx", army_workbook(roster))), "Units")[:2]
    assert (ogre["« Count in use"], ogre["« AC from bestiary"], ogre["« HP from bestiary"]) == (1, 11, "")
    assert ogre["« Attack bonus from bestiary"] == ogre["« Attack 2 from bestiary"] == ""
    assert militia["« Count in use"] == 40
    assert not any(cell for heading, cell in militia.items() if heading.endswith("from bestiary"))


def test_a_copy_of_the_sheet_gains_no_columns_and_lacks_only_its_log(tmp_path):
    rows = stored(saved(tmp_path / "army.xlsx", example("war-machine")))["Forces"]
    with (path := tmp_path / "copy.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    roster, original = read_roster([path], Options()), example_roster(load_system("war-machine"))
    assert roster.sources[0].own == []
    assert roster.notices == [
        "No log is given, so the forces are rated as they stood when the campaign began."
    ]
    assert roster.results(roster.system.headline) == original.results(roster.system.headline)


@pytest.fixture
def write_up(tmp_path):
    texts = [
        DIVISION.format(name="Wardens", personnel=999),
        DIVISION.format(name="Reavers", personnel=777),
    ]
    return saved(tmp_path / "army.txt", "\n".join(texts).encode())


def test_a_write_ups_notices_stay_with_their_forces_through_a_rebuild(write_up, tmp_path):
    first = saved(tmp_path / "first.xlsx", army_workbook(read_roster([write_up], Options())))
    second = saved(tmp_path / "second.xlsx", army_workbook(read_roster([first], Options())))
    for path in (first, second):
        wardens, reavers = table_on(stored(path), "Forces")[:2]
        assert "999" in wardens["Import notices"] and "777" not in wardens["Import notices"]
        assert "777" in reavers["Import notices"]
        assert wardens["Printed personnel"] == 999 and not any("_" in heading for heading in wardens)
    assert stored(first)["Forces"][0] == stored(second)["Forces"][0]


def test_a_monster_files_notices_stay_with_their_monsters(tmp_path):
    block = "{}\nMedium humanoid\nArmor Class 12\nHit Points 9 (2d8)\nSpeed 30 ft.\nActions\n{}\n\n"
    club = "Club. Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage."
    text = block.format("Bruiser", club) + block.format(
        "Mumbler", f"Multiattack. It does a little dance.\n{club}"
    )
    roster = read_roster([saved(tmp_path / "monsters.txt", text.encode())], Options())
    bruiser, mumbler = table_on(stored(saved(tmp_path / "army.xlsx", army_workbook(roster))), "Units")[:2]
    assert bruiser["Import notices"] == "" and "Multiattack" in mumbler["Import notices"]


def test_a_division_has_its_officers_grouped_and_fits_a_poker_card(write_up):
    roster = read_roster([write_up], Options())
    *troops, officers = card_contents(roster, Printing())[0]["parts"]["rows"]
    assert [one["count"] for one in troops] == ["100"] * 4
    # Each banner has 4 of level 3, 2 of level 5 and 1 of level 7, which average 29 / 7.
    assert officers == {"count": "28", "name": "Officers", "detail": "and 8 heroes", "secret_detail": "L4.1"}
    assert card_contents(roster, Printing(players=True))[0]["parts"]["rows"][-1]["secret_detail"] == ""
    assert len(faces(cards_pdf(roster).pdf)) == 2
