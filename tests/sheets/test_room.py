"""How much a workbook holds, what that weighs, and what happens when it runs out."""

import pytest

from tests.oracles import differences, edited, libreoffice, stored, table_on
from tests.support import rated, run
from xlrules.games import SYSTEM_KEYS, load_system
from xlrules.sheets.army import army_book, army_workbook
from xlrules.sheets.starters import blank_file
from xlrules.xlsx.stored_book import StoredBook

WHAT_TO_DO = "xlrules build FILE --in-place"
TYPED = {"leader_level": 4, "troop_level": 1, "ac": 9}
NAMES = ["Archers", "Orc*", "Town Watch", "Pikes", "Orcs", "Twins"]
FORCES = [{"name": name} | TYPED for name in NAMES]
PARTS = [{"force": name, "count": 10, "level": 1} for name in NAMES[:5]]


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_blank_workbook_is_roomy_and_light(key, tmp_path):
    system, path = load_system(key), tmp_path / "blank.xlsx"
    assert path.write_bytes(blank_file(system, ".xlsx")) <= 800_000
    sheets = stored(path)
    for sheet, fewest in [
        ("Workings", 60),
        *([(f"Workings, {system.parts.name}", 250)] if system.parts else []),
    ]:
        assert sum(row["Row in use"] in (0, 1) for row in table_on(sheets, sheet)) >= fewest


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_a_blank_workbooks_sample_row_is_rated_and_all_in_sight(key):
    system = load_system(key)
    book = StoredBook(blank_file(system, ".xlsx"))
    sheet = book.sheet(system.roster.title)
    row, headings = sheet.row(1), {cell.text: column for column, cell in sheet.row(0).items()}
    typed = [column for column, cell in row.items() if cell.formula is None and not cell.is_blank]
    assert len(typed) > 2 and not any(sheet.column_settings[column].get("hidden") for column in typed)
    assert row[headings["Problem"]].text == "" and row[1].text != ""


def test_a_blank_workbook_keeps_its_bestiary_through_an_upgrade(tmp_path):
    (path := tmp_path / "blank.xlsx").write_bytes(blank_file(load_system("battlesystem"), ".xlsx"))
    before = stored(path)["Bestiary"]
    assert run("build", path, "--in-place").exit_code == 0
    assert stored(path)["Bestiary"] == before and before[1][0] == "Aboleth"


@pytest.mark.parametrize(("filled", "fewest"), [(1, 60), (59, 79), (300, 360)])
def test_a_built_workbook_has_rows_to_spare(filled, fewest):
    roster = rated("mymics", [{"name": f"Force {number}"} | TYPED for number in range(filled)])
    assert army_book(roster).rosters[roster.system.roster].size >= fewest


def test_one_force_may_have_hundreds_of_contingents(tmp_path):
    parts = [{"force": NAMES[row % 50 == 0], "count": row + 1, "level": row % 3 + 0.5} for row in range(500)]
    (path := tmp_path / "long.xlsx").write_bytes(army_workbook(rated("mymics", FORCES, parts)))
    assert differences(path, libreoffice) == []


def _after_typing(tmp_path, *typed):
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(rated("mymics", FORCES, PARTS)))
    cells = [(sheet, row, *entry) for sheet, row, entries in typed for entry in entries.items()]
    return stored(path), libreoffice(edited(path, tmp_path / "full.xlsx", cells))


def test_running_out_of_room_affects_only_what_does_not_fit(tmp_path):
    part = {"Count": 5, "Level": 1}
    before, after = _after_typing(
        tmp_path,
        ("Forces", 60, {"Name": "Latecomers", "Leader level": 3}),
        ("Forces", 61, {"Name": " town  WATCH"}),
        ("Forces", 900, {"Name": "Twins"}),
        ("Contingents", 249, {"Force": "Latecomers"} | part),
        ("Contingents", 250, {"Force": "Latecomers"} | part),
        ("Contingents", 251, {"Force": "orc* "} | part),
        ("Contingents", 255, {"Force": "Ask about the ogres"}),
        ("Contingents", 256, {"Force": "Total", "Count": 65}),
        ("Contingents", 3000, {"Force": "Pikes"} | part),
    )
    forces, parts = table_on(after, "Forces"), table_on(after, "Contingents")
    unrated = {row["Name"]: row["Problem"] for row in forces[: len(NAMES)] if row["BR"] == ""}
    assert set(unrated) == {"Orc*", "Town Watch", "Pikes"}
    assert "same name" in unrated["Town Watch"] and "its contingents" in unrated["Pikes"]
    for old, new in zip(table_on(before, "Forces")[: len(NAMES)], forces, strict=False):
        assert new["Name"] in unrated or (new["BR"], new["Problem"]) == (old["BR"], "")
    left_out = [row["Problem"] for row in (*forces[60:62], *parts[249:252])]
    assert all(WHAT_TO_DO in problem for problem in (*unrated.values(), *left_out))
    assert forces[62]["Problem"] == parts[252]["Problem"] == ""
    assert ["are left out" in str(sheets["Summary"]) for sheets in (before, after)] == [False, True]


def test_a_note_under_a_table_is_no_row(tmp_path):
    notes = ("Forces", 62, {"Name": "Pay is due"}), ("Contingents", 252, {"Force": "Ask about the ogres"})
    before, after = _after_typing(tmp_path, *notes)
    assert WHAT_TO_DO not in str([after[name] for name in ("Summary", "Forces", "Contingents")])
    assert table_on(after, "Forces")[0]["BR"] == table_on(before, "Forces")[0]["BR"] != ""


@pytest.mark.parametrize("owner", [None, "Archres"])
def test_a_stray_that_does_not_fit_could_be_anyones(owner, tmp_path):
    _, after = _after_typing(tmp_path, ("Contingents", 260, {"Force": owner, "Count": 5}))
    for row in table_on(after, "Forces")[: len(NAMES)]:
        assert row["BR"] == "" and WHAT_TO_DO in row["Problem"]


def test_a_unit_that_does_not_fit_is_not_taken_for_its_monster(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(
        army_workbook(rated("battlesystem", [{"name": "Guard", "count": 9}]))
    )
    picks = {"hit_table__attacker": ["Ogre"], "hit_table__defender": ["Guard"]}
    sheets = libreoffice(edited(path, tmp_path / "b.xlsx", [("Units", 60, "Name", "Ogre")], picks))
    assert "Attacker is past the last row of Units" in str(sheets["Hit table"])
    assert table_on(sheets, "Units")[0]["Problem"] == ""
