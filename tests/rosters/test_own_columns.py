import json

import pytest
from openpyxl import load_workbook

from tests.oracles import edited, stored, table_on
from tests.support import EXAMPLES, rated, results, run
from xlrules import udfs

FORCE = {"name": "Levy", "leader_level": 10, "troop_level": 1, "ac": 5, "tactics": 2}
HEADINGS = "name,leader_level,troop_level,ac,tactics"


def test_words_under_another_systems_headings_do_not_stop_a_rating():
    own = {"Move": "fast", "Mounted": "no", "Victories": "Battle of the Ford"}
    assert results(rated("mymics", [FORCE | own])) == results(rated("mymics", [FORCE]))
    assert (
        results(rated("battlesystem", [{"name": "Guard", "Speed": "fast", "CR": "tough"}]))[0]["problem"]
        is None
    )


def test_a_share_for_another_system_gets_a_notice():
    assert '"Mounted"' in rated("mymics", [FORCE | {"Mounted": "25%"}]).notices[0]
    assert rated("mymics", [FORCE | {"Mounted": ""}]).notices == []


def test_own_text_under_a_results_heading_is_kept(tmp_path):
    (path := tmp_path / "mine.csv").write_text(f"{HEADINGS},Troop class,BR\nLevy,10,1,5,2,Fighter,painted\n")
    run("recalc", path, "--in-place")
    row = dict(zip(*(line.split(",") for line in path.read_text("utf-8-sig").splitlines()), strict=True))
    assert (row["Troop class"], row["BR"]) == ("Fighter", "painted")
    assert (row["rating troop class"], row["rating br"]) == ("Untrained", "18")
    assert "unchanged" in run("recalc", path, "--in-place").stderr


@pytest.mark.parametrize(("armour", "ac"), [(20, 20), ("chain shirt", 16)])
def test_armour_is_the_ac_if_it_holds_numbers(armour, ac):
    roster = rated("battlesystem", [{"name": "Guard", "count": 9, "Armor": armour}])
    assert roster.results(roster.system.roster.columns["ac_in_use"]) == [ac]


def test_a_misspelt_override_gets_a_notice():
    (notice,) = rated("mymics", [FORCE | {"training_factor_overide": 40}]).notices
    assert notice.endswith('Did you mean "Training factor override"?')


@pytest.mark.parametrize("typed", ["02-Jan", "1-Feb", "Jan-02", "1/2/2026", "2026-01-02"])
def test_a_cr_saved_as_a_date_in_a_csv(typed):
    roster = rated("battlesystem", [{"name": "Orc", "cr": typed}])
    assert roster.results(roster.system.roster.columns["cr_in_use"]) == [0.5]
    assert "turned into a date" in roster.notices[0]


def test_a_first_force_may_be_called_total():
    assert rated("mymics", [FORCE | {"name": "Total"}, FORCE, {"name": "Total", "tactics": 4}]).names == [
        "Total",
        "Levy",
    ]


def test_a_second_table_with_its_columns_in_another_order_is_refused(tmp_path):
    (path := tmp_path / "two.csv").write_text(
        f"{HEADINGS}\nA,10,1,5,2\nname,tactics,troop_level,ac,leader_level\nB,2,1,5,10\n"
    )
    result = run("recalc", path)
    assert (result.exit_code, "row 3 starts a table with other headings" in result.stderr) == (2, True)


def test_recalc_brings_a_live_workbook_up_to_date(tmp_path):
    army, fresh = tmp_path / "army.xlsx", tmp_path / "fresh.xlsx"
    run("build", EXAMPLES / "mymics-units.csv", "-o", army)
    assert run("recalc", army, "--set", "healers=20%", "--in-place").exit_code == 2
    uncalculated = edited(army, tmp_path / "edited.xlsx", [("Forces", 1, "Healers", 0.2)])
    for source in ([army, "--set", "healers=20%"], [uncalculated]):
        run("recalc", *source, "-o", fresh, "--overwrite")
        assert table_on(stored(fresh), "Forces")[1]["BR"] == 228
        assert json.loads(run("recalc", fresh, "--format", "json").stdout)[1]["br"] == 228


D20_UNIT = {
    "name": "Pikes",
    "troops": 100,
    "hp": 10,
    "hit_die": 8,
    "ac": 14,
    "attack_bonus": 2,
    "damage": "1d8",
    "speed": 30,
}


@pytest.mark.parametrize(
    ("key", "row"),
    [
        ("d20", D20_UNIT | {"initiative": "lots"}),
        ("d20", D20_UNIT | {"ac": "lots"}),
        ("mail-and-steel", {"name": "Pikes", "troops": 100, "melee_pool": "lots"}),
    ],
)
def test_words_in_a_field_that_only_the_odds_read_are_a_problem(key, row):
    assert '"lots" is not a number' in results(rated(key, [row]))[0]["problem"]


def test_cell_functions_too_tell_armour_and_weapons_by_their_entries():
    headings = ["name", "leader_level", "troop_level", "Armor", "Weapons"]
    assert udfs.MYMICS_BFR([headings], [["Levy", 10, 1, 5, "superior"]]) == 5 + 2 + 10 + 5


def test_a_note_typed_among_our_results_outlives_a_recalculation(tmp_path):
    (path := tmp_path / "mine.csv").write_text(f"{HEADINGS}\nLevy,10,1,5,2\nGuard,10,1,5,2\nBad,x,1,5,2\n")
    run("recalc", path, "-o", book := tmp_path / "mine.xlsx")
    workbook = load_workbook(book)
    headings = [cell.value for cell in workbook.active[1]]
    notes = {headings.index("BFR") + 1: "ask the king", headings.index("Problem") + 1: "no boots"}
    for column, note in notes.items():
        workbook.active.cell(2, column, note)
    workbook.active["B4"] = 10
    workbook.save(book)
    run("recalc", book, "--in-place")
    sheet = load_workbook(book).active
    assert {column: sheet.cell(2, column).value for column in notes} == notes
    assert [sheet.cell(4, column).value for column in notes] == [
        sheet.cell(3, column).value for column in notes
    ]


def test_a_column_that_we_add_beside_one_full_of_words_is_added_once(tmp_path):
    (path := tmp_path / "mine.csv").write_text(f"{HEADINGS},BR,Rating BR\nLevy,10,1,5,2,painted,soon\n")
    run("recalc", path, "--in-place")
    assert "unchanged" in run("recalc", path, "--in-place").stderr


def test_a_die_with_no_count_is_not_a_number_of_hit_dice():
    units = [{"name": "Foot", "count": 20, "monster": "guard", "hd": dice} for dice in ("d10", "1d10")]
    assert [bool(unit["problem"]) for unit in results(rated("battlesystem", units))] == [True, False]


@pytest.mark.parametrize("total", ["Red total", "In all", "Total strength", "Combined"])
def test_a_row_named_as_a_total_is_skipped(total):
    roster = rated("mymics", [FORCE, FORCE | {"name": total}, FORCE | {"name": "Total War Band"}])
    assert len(results(roster)) == 2
    assert "row 3: skipped, as a row of totals" in roster.notices[0]


TALON = {"name": "Talon", "troops": 125, "drill": 3, "dexterity": 3, "melee": 3, "damage": 7, "soak": 6}


@pytest.mark.parametrize(
    ("own", "valour"),
    [
        ({"Magnitude": 3, "Initiative": 12, "Valour": 3}, 3),
        ({"Valor": 2, "Troop Valor": 4}, 2),
        ({"Valor": 4, "Leader": "Meru", "valor": 2}, 2),
    ],
)
def test_every_typed_valour_counts(own, valour):
    assert results(rated("mail-and-steel", [TALON | own]))[0]["valour"] == valour


def test_the_leaders_figures_may_be_headed_as_the_leaders():
    own = {"Leader Charisma": 4, "Leader Presence": 3, "Leader Essence": 2}
    (unit,) = results(rated("mail-and-steel", [TALON | own]))
    assert (unit["initiative"], unit["defensive_essence"]) == (4 + 3 + 3 - 3, 2)


@pytest.mark.parametrize(
    "heading",
    [
        *("Personal Essence", "Temp Willpower", "Marching order", "Gear notes"),
        *("Leader XP", "Leader age", "Leader Bonus", "Officer pay"),
    ],
)
def test_a_harmless_column_stops_nothing_and_gets_no_suggestion(heading):
    for key, row, result, figure in (("mail-and-steel", TALON, "Magnitude", 3), ("mymics", FORCE, "BR", 18)):
        assert udfs.XLRULES_RESULT(key, result, [[*row, heading]], [[*row.values(), 4]]) == figure
        assert "Did you mean" not in str(rated(key, [row | {heading: 4}]).notices)


def test_another_word_is_not_taken_for_a_misspelling():
    loose, slip = results(rated("mail-and-steel", [TALON | {"order": one} for one in ("Loose", "clsoe")]))
    assert ("Choose from" in loose["problem"], 'mean "close"' in slip["problem"]) == (True, True)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_figure_typed_over_a_result_is_not_replaced_in_silence(suffix, tmp_path):
    (path := tmp_path / "mine.csv").write_text(f"{HEADINGS}\nLevy,10,1,5,2\n")
    run("recalc", path, "-o", copy := tmp_path / f"rated{suffix}")
    assert "change in all" not in run("recalc", copy, "--in-place").stderr
    if suffix == ".csv":
        copy.write_text(copy.read_text("utf-8-sig").replace("18,Untrained", "60,Elite"))
    else:
        book = load_workbook(copy)
        cells = dict(zip((cell.value for cell in book.active[1]), book.active[2], strict=True))
        cells["BR"].value, cells["Troop class"].value = 60, "Elite"
        book.save(copy)
    told = run("recalc", copy, "--in-place").stderr
    assert all(part in told for part in ('from "60" to "18"', "change in all: 2.", "br_override"))
