"""A row whose meaning is in doubt has no rating, in the commands and the cell functions alike."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.oracles import each_oracle, edited, table_on
from tests.support import rated, results, run
from xlrules import read_roster, udfs
from xlrules.errors import XlrulesError
from xlrules.rosters.files.delimited import delimited_grid
from xlrules.rosters.rating import rate
from xlrules.sheets.army import army_workbook

FORCE = {"name": "Legion", "troops": 1000, "leader_level": 10, "troop_level": 1, "ac": 5}
FORCES = [{"name": "Legion", "leader_level": 10}, {"name": "Horde", "leader_level": 4}]
PARTS = ["Force", "Name", "Count", "Level", "Armour", "Notes"]
PIKES, SWORDS = ["Legion", "Pikes", 600, 1, "chain", ""], ["Legion", "Swords", 400, 2, "leather", ""]
ORCS = ["Horde", "Orcs", 500, 1, "leather", ""]
NAMES_OF_TOTALS = ("Total infantry", "Totals for Pikes", "Sub-total foot", "Sum of above", "Strength", "Tot.")
NAMES_OF_TOTALS += (
    "of which veterans",
    "incl. scouts",
    "Avg.",
    "Average soldier",
    "TotalTroops",
    "Total_men",
    "Whole-army",
    "Unit",
    "Mean",
    "Casualties",
)
D20 = {
    "name": "Pikes",
    "troops": 100,
    "hp": 10,
    "hit_die": 8,
    "attack_bonus": 2,
    "damage": "1d8",
    "speed": 30,
}
GUARD = {"name": "Watch", "count": 20, "ac": 16, "hp": 11, "attack_bonus": 3, "damage": "1d6+1"}


def as_ranges(rows):
    return [list(rows[0])], [list(row.values()) for row in rows]


def with_parts(*rows):
    return results(rated("mymics", FORCES, [dict(zip(PARTS, row, strict=True)) for row in rows]))


@pytest.mark.parametrize(
    "rows",
    [
        [PIKES, SWORDS, ["Legion", "", 1000, 1.4, "", ""]],
        [PIKES, SWORDS, ["Legion", "", 1000, 1.4, "chain", ""]],
        [["Legion", "", 1000, 1.4, "", ""], PIKES, SWORDS],
        [PIKES, SWORDS, ["Legion", "", 950, 1.4, "", ""]],
        [PIKES, ["Legion", "", 600, 1, "", ""]],
        [PIKES, SWORDS, ["Legion", "Everyone", 1000, 1.4, "", ""]],
        [PIKES, SWORDS, ["Legion", "All ranks", 1000, 1.4, "chain", ""]],
        [PIKES, SWORDS, ["Legion", "Legion (combined)", 1000, 1.4, "chain", ""]],
        *([PIKES, SWORDS, ["Legion", name, 900, 1, "", ""]] for name in ("Overall", "All", "Sum of troops")),
        *([PIKES, SWORDS, ["Legion", name, 900, 1, "chain", ""]] for name in NAMES_OF_TOTALS),
        [PIKES, SWORDS, ["Legion", "Spring", 900, 1.4, "chain", "Total"]],
    ],
)
def test_a_contingent_that_may_be_a_total_stops_only_its_own_force(rows):
    legion, horde = with_parts(*rows, ORCS)
    assert (legion["br"], horde) == (None, with_parts(PIKES, ORCS)[1])
    (message,), (rating,) = udfs.MYMICS_BR(*as_ranges(FORCES), [PARTS, *rows, ORCS])
    assert ("may be a total" in message, rating) == (True, horde["br"])


@pytest.mark.parametrize(
    ("name", "unit_hp"),
    [
        ("Total", 22),
        *((name, "") for name in ("Everyone", "", "Pikes (combined)", *NAMES_OF_TOTALS)),
        *((name, 30) for name in ("Levy", "Totally Lost", "Possum of Doom", "Strength of Ten")),
    ],
)
def test_a_d20_member_that_may_be_a_total_stops_its_unit(name, unit_hp):
    headings, (blank,) = as_ranges([dict.fromkeys([*D20, "ac"], "")])
    members = [
        {"in_unit": "Pikes"} | D20 | {"ac": 14, "name": one, "troops": count}
        for one, count in (("Front", 60), ("Rear", 40), (name, 100))
    ]
    member_headings, rows = as_ranges(members)
    rating = udfs.D20_RATE(headings, [["Pikes", *blank[1:]]], members=member_headings + rows)[-1]
    assert rating[1] == unit_hp


@pytest.mark.parametrize("total", [["Legion", "Total", 900, 1, "chain", ""], ["Total", "", 1000, "", "", ""]])
def test_a_row_that_says_total_is_skipped_by_commands_and_cell_functions_alike(total):
    expected = [force["br"] for force in with_parts(PIKES, SWORDS, ORCS)]
    assert [force["br"] for force in with_parts(PIKES, SWORDS, total, ORCS)] == expected
    assert udfs.MYMICS_BR(*as_ranges(FORCES), [PARTS, PIKES, SWORDS, total, ORCS]) == [
        [br] for br in expected
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [PIKES, SWORDS, ["Legion", "Spears", 1000, 1, "leather", ""]],
        [PIKES, SWORDS, ["Legion", "", 50, 1, "", ""]],
        [["Legion", "", count, 1, "chain", ""] for count in (100, 100, 200)],
    ],
)
def test_a_contingent_like_the_others_is_no_total(rows):
    assert with_parts(*rows, ORCS)[0]["problem"] is None


@pytest.mark.parametrize(
    ("key", "row", "heading", "entry"),
    [
        ("mymics", FORCE, "Officers %", 5),
        ("mymics", FORCE, "Percent officers", 5),
        ("mymics", FORCE, "Artillery (%)", 2),
        ("mymics", FORCE, "Artillery (y/n)", 1),
        ("mymics", FORCE, "Veterans (0-10)", 5),
        ("mymics", FORCE, "Number of veterans", 1),
        ("mymics", FORCE, "# Cavalry", 1),
        ("war-machine", FORCE, "Share of officers", 5),
        ("war-machine", FORCE, "# Flying", 1),
        ("d20", D20, "AC %", 14),
        ("d20", D20 | {"ac": 14}, "Number of monsters", 1),
        ("battlesystem", GUARD, "Hit dice %", 2),
        ("mail-and-steel", {"name": "Bows", "troops": 100}, "Range (ft)", 300),
    ],
)
def test_a_heading_in_another_unit_stops_the_row(key, row, heading, entry):
    roster = rated(key, [row | {heading: entry}])
    assert "heading" in results(roster)[0]["problem"]
    answer = udfs.XLRULES_RESULT(key, roster.system.headline.label, *as_ranges([row | {heading: entry}]))
    assert "heading" in answer


def test_a_cell_function_doubts_a_1_beside_a_bare_percentage():
    rows = [FORCE | {"Veterans": share} for share in (25, 1, 0.25)]
    bare, one, stored = (cell for (cell,) in udfs.MYMICS_BR(*as_ranges(rows)))
    assert ("% sign" in bare, "1% or 100%" in one, type(stored)) == (True, True, int)


def test_a_descending_ac_is_never_taken_for_an_ascending_one():
    assert results(rated("d20", [D20 | {"AC (descending)": 5}]))[0]["problem"].startswith("AC is needed")
    roster = rated("battlesystem", [{"name": "Guard", "Armor class (descending)": 5}])
    assert [one.name for one in roster.sources[0].fields] == ["name", "descending_ac"]


@pytest.mark.parametrize(
    ("heading", "entry"),
    [("Multiattack", "yes"), ("Multi-attack", 2), ("Extra Attack", "x"), ("Multiattack", "two claws")],
)
def test_a_column_that_speaks_of_a_blank_field_stops_the_row(heading, entry):
    rows = [
        GUARD | {heading: said, "Attacks": count} for said, count in ((entry, ""), ("no", ""), (entry, 2))
    ]
    found = results(rated("battlesystem", rows))
    assert [row["round_damage"] for row in found] == [None, 4, 8]
    assert heading in found[0]["problem"]
    assert heading in udfs.XLRULES_RESULT(
        "battlesystem", "Round damage", *as_ranges([GUARD | {heading: entry}])
    )


def test_every_column_that_does_not_count_is_named_unless_it_is_a_remark():
    (notice,) = rated(
        "battlesystem", [GUARD | {"Pack Tactics": "yes", "Kit": "shield", "Notes": "tired"}]
    ).notices
    assert notice.endswith('do not count: "Pack Tactics", "Kit".')


@pytest.mark.parametrize("text", ["Officers %\nLegion,1000,10,1,5,5", "Has cavalry\nLegion,1000,10,1,5,yes"])
@pytest.mark.parametrize("command", ["recalc", "build"])
def test_a_doubt_outlives_a_copy(text, command, tmp_path):
    (path := tmp_path / "army.csv").write_text(f"{','.join(FORCE)},{text}\n")
    run(command, path, "--system", "mymics", "-o", copy := tmp_path / "copy.xlsx")
    assert run("recalc", copy, "--system", "mymics").exit_code == 1


def system_of(text):
    return rate([delimited_grid(text, "army.csv")]).system.key


def test_a_d20_roster_with_hit_dice_and_a_hit_die_is_d20():
    assert system_of("Name,Troops,HP,HD,Hit die,AC,Attack,Damage,Speed\nPikes,100,9,2,8,14,2,1d8,30") == "d20"
    assert system_of("Name,Troops,HP,HD,AC,Attack,Damage,Speed\nPikes,100,9,2,14,2,1d8,30") == "battlesystem"


def test_a_whole_d20_roster_is_never_silently_taken_for_another():
    with pytest.raises(XlrulesError, match="--system battlesystem or --system d20"):
        system_of("Name,Count,HP,HD,Hit die,AC,Attack,Damage,Speed,CR\nPikes,100,9,2,8,14,2,1d8,30,1")


@pytest.mark.parametrize(
    "own",
    [
        {"Officers per 100": 5},
        {"Months trained (weeks)": 8},
        {"Veterans": "", "Vets": "50%"},
        {"Has cavalry": "yes"},
        {"Tactics": "14/20"},
        {"Tactics": "12/12"},
    ],
)
def test_figures_that_would_be_dropped_or_misread_stop_the_row(own):
    assert results(rated("mymics", [FORCE | own]))[0]["br"] is None


def test_current_and_full_hit_points_are_not_a_fraction():
    assert results(rated("battlesystem", [GUARD | {"hp": "11/11"}]))[0]["problem"].startswith("HP")


def test_a_heading_for_those_below_a_limit_is_not_the_field_for_those_above():
    assert results(rated("mymics", [FORCE | {"<9 HD": "100%"}]))[0]["special_factor"] in (None, 0)


def test_a_hint_under_a_heading_gives_its_unit():
    hints = dict.fromkeys(FORCE, "") | {"Officers": "%"}
    assert results(rated("mymics", [hints, FORCE | {"Officers": 5}]))[0]["br"] is None


def test_one_plain_head_count_puts_its_columns_bare_shares_in_doubt():
    found = results(rated("mymics", [FORCE | {"Veterans": entry} for entry in (20, 400, "20%")]))
    assert [row["br"] is None for row in found] == [True, True, False]


@pytest.mark.parametrize(
    ("own", "damage"),
    [
        *(({"attack": name}, None) for name in ("2 claws", "Claws x2", "two claws", "Multiattack")),
        *(({"attack": name}, None) for name in ("claw/claw/bite", "Handaxe x2", "dual scimitars")),
        ({"traits": "Multiattack"}, None),
        ({"attack": "2 claws", "attacks": 2}, 8),
        ({"Attacks per round": 2}, 8),
        ({"Atk/Rd": 2}, 8),
        ({"# Att": 2}, 8),
        ({"No. Atk": 2}, 8),
        ({"Atks": 2}, 8),
        ({"attack": "Two handed sword"}, 4),
    ],
)
def test_several_attacks_are_never_counted_as_one(own, damage):
    assert results(rated("battlesystem", [GUARD | own]))[0]["round_damage"] == damage


@pytest.mark.parametrize(
    "rows",
    [
        [["Legion", "", count, 1, "", ""] for count in (600, 400, 1000)],
        [PIKES, ["Legion", "Combined", 100, 2, "chain", ""]],
        *(
            [PIKES, ["Legion", title, 20, 3, "chain", ""]]
            for title in ("Officers", "Sergeants", "Captain (Ash)", "NCOs", "Whole force")
        ),
        [PIKES, ["Legion", "Ash", 1, 9, "chain", "hero"]],
    ],
)
def test_a_contingent_is_neither_counted_as_troops_nor_skipped_on_a_guess(rows):
    assert [force["br"] is None for force in with_parts(*rows, ORCS)] == [True, False]


def test_a_figure_shown_as_a_percentage_is_not_a_number(tmp_path):
    book = Workbook()
    for row in ([*FORCE, "Months trained"], [*FORCE.values(), 0.5], [*FORCE.values(), 0.5]):
        book.active.append(row)
    book.active["F2"].number_format = "0%"
    book.save(path := tmp_path / "army.xlsx")
    told = run("recalc", path).stderr
    assert ("F2: Months trained: It is shown as a percentage" in told, "F3" in told) == (True, False)


def test_an_explanation_in_cells_names_the_columns_that_do_not_count():
    assert udfs.MYMICS_EXPLAIN(*as_ranges([FORCE | {"Elite": "yes"}]))[-1][-1].endswith('count: "Elite".')


def test_words_that_an_importer_has_read_are_not_said_to_be_unused(tmp_path):
    hook = "Hook. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage."
    (path := tmp_path / "imps.csv").write_text(f'Name,AC,HP,Actions\nBound Imp,14,22,"{hook}"\n')
    result = run("recalc", path)
    assert (result.exit_code, "do not count" in result.stderr) == (0, False)


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_sheet_doubts_the_same_contingents(oracle, tmp_path):
    slips = [{"Name": "", "Armour": "", "Count": 1000}, {"Name": "Total:"}, {"Name": "Officers"}, {}]
    forces = [{"name": f"Force {place}", "leader_level": 9} for place in range(len(slips))]
    rows = [[force["name"], *row[1:]] for force in forces for row in (PIKES, SWORDS, ORCS)]
    roster = rated("mymics", forces, [dict(zip(PARTS, row, strict=True)) for row in rows])
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster))
    edits = [
        ("Contingents", 3 * place + 2, *edit) for place, slip in enumerate(slips) for edit in slip.items()
    ]
    shown = table_on(oracle(edited(path, tmp_path / "edited.xlsx", edits)), "Forces")[: len(slips)]
    assert [force["BR"] or None for force in shown] == [None, None, None, results(roster)[3]["br"]]


@pytest.mark.parametrize("heading", ["Unit HP", "Total HP", "unit_hit_points"])
def test_a_whole_units_hit_points_are_not_one_creatures(heading):
    unit = {key: value for key, value in GUARD.items() if key != "hp"} | {heading: 220}
    assert results(rated("battlesystem", [unit]))[0]["problem"].startswith("HP")
    assert results(rated("battlesystem", [unit | {"hp": 11}]))[0]["problem"] is None


def test_total_hit_points_do_not_stop_a_monster_or_pass_for_a_misspelling():
    roster = rated("battlesystem", [{"name": "Orcs", "count": 20, "Total HP": 300}])
    assert (roster.problems, "Did you mean" in str(roster.notices)) == ([], False)


def test_a_size_that_may_be_a_magnitude_is_no_head_count():
    def magnitudes(heading, *sizes):
        units = [{"name": f"Unit {size}", heading: size} for size in sizes]
        return [unit["magnitude"] for unit in results(rated("mail-and-steel", units))]

    assert magnitudes("Size", 3, 5) == [None, None]
    assert magnitudes("Size", 5, 125) == magnitudes("Troops", 5, 125) == [1, 3]


def test_a_row_with_remarks_on_its_figures_is_no_note():
    lines = [
        "Name,Troops,Leader Level,Troop Level,AC,Victories",
        "Guard,400,9,2,5,1",
        "",
        "(Reserve),300 men,9th,2nd,5 (chain),",
    ]
    roster = rate([delimited_grid("\n".join(lines), "army.csv")])
    assert roster.results(roster.system.size) == [400, 300]


@pytest.mark.parametrize("name", ["Whole army", "Entire force:", "Total soldiers"])
def test_a_row_for_the_whole_army_is_not_one_of_its_forces(name):
    rows = [FORCE, FORCE | {"name": "Whole Hog"}, FORCE | {"name": name, "troops": 2000}]
    assert rated("mymics", rows).names == ["Legion", "Whole Hog"]


@pytest.mark.parametrize(
    ("key", "heading", "cell", "field"),
    [
        *(
            ("mymics", heading, "30%", "Medium missiles")
            for heading in ("Archers", "Longbows", "Crossbowmen %")
        ),
        *(("mymics", "Horsemen", "30%", "Cavalry"), ("mymics", "Clerics", "4%", "Healers")),
        *(("mymics", "Mages", "4%", "Low casters"), ("mymics", "Pikemen", "30%", "Set weapons")),
        *(("mymics", "Training", 6, "Months trained"), ("mymics", "NCO level", 3, "Officer level")),
        *(("war-machine", "Archers", "30%", "Missiles"), ("war-machine", "Cavalry", "30%", "Mounted")),
        *(("war-machine", "Months trained", 6, "Weeks trained"), ("war-machine", "Speed", 120, "Move")),
        ("war-machine", "Dwarves", "yes", "Demihuman"),
    ],
)
def test_an_everyday_heading_stops_a_row_until_a_field_that_it_may_mean_is_filled(key, heading, cell, field):
    rows = [FORCE | {heading: cell}, FORCE | {heading: cell, field: cell}, FORCE | {heading: 0}]
    unsettled, settled, none = results(rated(key, rows))
    assert unsettled["br"] is None and f'"{field}"' in unsettled["problem"]
    assert [settled, none] == results(rated(key, [FORCE | {field: cell}, FORCE]))


def legion_with(force=(), **kit):
    pikes = {"force": "Legion", "count": 200, "level": 1, "armour": "chain"}
    return results(rated("mymics", [FORCES[0] | dict(force)], [pikes | kit]))[0]["br"]


def test_a_contingents_kit_counts_or_is_in_doubt_under_an_everyday_heading():
    # Leadership 5, experience 2 and equipment 10 make 17. Spears add 20%, and longbows 30%.
    assert legion_with(**{"Melee weapon": "spear"}, mount="on foot", missile="no") == 20
    assert legion_with({"Archers": "100%"}, missile="longbow", Mounted="no") == 22
    assert legion_with(Bow="longbow") is legion_with(Mounted="yes") is None


@pytest.mark.parametrize(
    ("heading", "cell", "bfr", "br"),
    [
        # Leadership 10, experience 2 and equipment 10 make 22, and each bonus is 3.
        *((heading, 3, 25, 25) for heading in ("Wins", "Battles won", "Int+Wis+Cha", "Leader bonuses")),
        *(("Times routed", 2, 20, 20), ("Casters", "5%", 22, 25), ("MV", 120, 22, 25)),
    ],
)
def test_the_war_machines_fields_have_their_everyday_names(heading, cell, bfr, br):
    (force,) = results(rated("war-machine", [FORCE | {heading: cell}]))
    assert (force["bfr"], force["br"]) == (bfr, br)


@pytest.mark.parametrize(
    ("columns", "figures"),
    [
        *(({heading: 120}, 12) for heading in ("Men", "Soldiers", "Headcount", "How many?", "Strength")),
        *(({"Strength": 18, "Dex": 12}, 1), ({"Strength": 18}, None), ({"Count": 60, "Men": 120}, 6)),
    ],
)
def test_a_loose_heading_gives_the_count_if_nothing_else_does(columns, figures):
    assert results(rated("battlesystem", [{"name": "Guards"} | columns]))[0]["figures"] == figures


def test_the_older_books_heading_gives_the_number_of_attacks():
    assert results(rated("battlesystem", [GUARD | {"#AT": 2}]))[0]["round_damage"] == 8


def test_a_logs_strength_is_not_its_dead():
    log = [{"year": 1000, "month": 1, "force": "Legion", "wounded": 10, "Strength": 990}]
    assert results(rated("mymics", [FORCE], log=log))[0]["strength_today"] == 990


def test_an_enchanted_suit_is_not_taken_for_a_misspelling():
    parts = [{"force": "Legion", "count": 200, "level": 1, "armour": "chain +1"}]
    message = udfs.MYMICS_BR(*as_ranges(FORCES[:1]), [list(parts[0]), list(parts[0].values())])
    assert "its own column" in message and "Did you mean" not in message


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_share_whose_format_only_prints_its_sign_is_what_it_shows(suffix):
    """Each file has 1 and 0.5 under Veterans, in the format 0.0"%"."""
    forces = read_roster(Path(__file__).with_name("files") / f"signed.{suffix}")
    assert forces["veterans"].tolist() == [0.01, 0.005]


@pytest.mark.parametrize(("entry", "is_rated"), [(12, False), (None, True), ("-", True)])
def test_an_entry_merged_across_two_fields_is_in_doubt(tmp_path, entry, is_rated):
    book = Workbook()
    for row in ([*FORCE, "Tactics", "Leadership"], [*FORCE.values(), entry], [*FORCE.values(), 12, 12]):
        book.active.append(row)
    book.active.merge_cells("F2:G2")
    book.save(path := tmp_path / "army.xlsx")
    told = run("recalc", path).stderr
    assert ("G2: Leadership: It is merged with" not in told, "G3" in told) == (is_rated, False)


@pytest.mark.parametrize(
    ("troops", "is_read"), [("200\n150", False), ("500 420", False), ("1 200", True), ("120 000", True)]
)
def test_two_numbers_in_a_cell_are_not_joined(tmp_path, troops, is_read):
    book = Workbook()
    for row in ([*FORCE], [*(FORCE | {"troops": troops}).values()]):
        book.active.append(row)
    book.save(path := tmp_path / "army.xlsx")
    result = run("recalc", path, "--system", "mymics")
    assert (result.exit_code == 0, "may be two numbers" not in result.stderr) == (is_read, is_read)


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Tactics rating", "Tactics"),
        ("Battle tactics", "Tactics"),
        ("Months trained this year", "Months trained"),
        ("Veterans remaining", "Veterans"),
        ("Serving officers", "Officers"),
    ],
)
def test_a_cell_function_gives_no_figure_beside_a_heading_that_is_about_a_blank_field(heading, field):
    assert f'Did you mean "{field}"' in udfs.MYMICS_BR(*as_ranges([FORCE | {heading: 12}]))


@pytest.mark.parametrize(("borrowed", "own"), [("Mounted", "Cavalry"), ("Missiles", "Long missiles")])
def test_the_war_machines_share_does_not_leave_the_mymics_one_blank(borrowed, own):
    alone, both, only_own = (
        udfs.MYMICS_BR(*as_ranges([FORCE | dict.fromkeys(shares, 0.4)]))
        for shares in ([borrowed], [borrowed, own], [own])
    )
    assert (own in alone, both) == (True, only_own)


@pytest.mark.parametrize("heading", ["No. Appearing", "Troops remaining", "Survivors", "Starting count"])
def test_a_head_count_under_another_heading_does_not_leave_a_unit_of_one(heading):
    (alone,) = results(rated("battlesystem", [{"name": "Orcs", heading: 30}]))
    (beside,) = results(rated("battlesystem", [{"name": "Orcs", "count": 30, heading: 20}]))
    assert ('Put it under "Count"' in alone["problem"], beside["problem"]) == (True, None)


@pytest.mark.parametrize("change", [{"ac": "+2"}, {"hp": "+10"}, {"damage": "+2"}, {"damage": "+1d6"}])
def test_a_figure_with_a_plus_does_not_replace_a_monsters(change):
    (orcs,) = results(rated("battlesystem", [{"name": "Orcs", "count": 30} | change]))
    assert orcs["round_damage"] is None and orcs["problem"]


def test_empty_cells_may_be_merged_beside_the_roster(tmp_path):
    book = Workbook()
    for row in ([*FORCE], [*FORCE.values()]):
        book.active.append(row)
    book.active.merge_cells("H2:I2")
    book.save(path := tmp_path / "army.xlsx")
    assert run("recalc", path, "--system", "mymics").exit_code == 0


@pytest.mark.parametrize("heading", ["Avg officer", "Officer average", "Officer skill", "Leader skill"])
def test_a_skill_or_an_average_is_not_a_head_count_or_a_name(heading):
    (force,) = results(rated("mymics", [FORCE | {heading: 5}]))
    assert (force["br"], heading in force["problem"]) == (None, True)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [({"troop_level": "NM"}, {"troop_level": 0}), ({"artillery": "8 ballistae"}, {"artillery": 8})],
)
def test_the_books_own_spellings_are_read(typed, usual):
    assert results(rated("mymics", [FORCE | typed])) == results(rated("mymics", [FORCE | usual]))


@pytest.mark.parametrize(
    "weapons",
    [
        "formerly magical or silvered swords",
        "some silvered",
        "spears (half silvered)",
        "magic (lost)",
        "magic: no",
        "magic-less",
        "silver-hilted swords",
        "Silverleaf spears",
    ],
)
def test_weapons_that_may_not_all_be_of_a_kind_are_in_doubt(weapons):
    assert "may not all be" in results(rated("battlesystem", [GUARD | {"weapons": weapons}]))[0]["problem"]


@pytest.mark.parametrize(
    ("own", "can_hurt"),
    [
        ({"traits": "No Magic Weapons"}, False),
        ({"traits": "Brave, Magic Weapons"}, True),
        ({"weapons": "formerly magical swords"}, False),
        ({"weapons": "silver-free spears"}, False),
        *(
            ({"weapons": name}, False)
            for name in ("spears (not +1)", "anti-magic spears", "ex-magical spears")
        ),
        ({"weapons": "all silvered"}, True),
    ],
)
def test_a_denied_kind_of_weapon_does_not_hurt_a_werewolf(own, can_hurt, tmp_path):
    unit = GUARD | {"count": 200} | own
    (path := tmp_path / "units.csv").write_text(
        "\n".join(";".join(map(str, one)) for one in (unit, unit.values()))
    )
    told = run("battle", "Watch", "werewolf", "--roster", path)
    assert (told.exit_code, "no attack that can hurt" not in told.stdout) == (0, can_hurt)


@pytest.mark.parametrize("others", [[], [{"name": "Wolves", "count": 5, "attack": "+4"}]])
def test_a_count_under_attack_is_not_a_bonus(others):
    guards = results(rated("battlesystem", [{"name": "Guards", "count": 9, "attack": "2 Spears"}, *others]))[
        0
    ]
    assert guards["attack_rating"] is None and guards["problem"]


@pytest.mark.parametrize(("dice", "is_read"), [("11 (2d8+2)", False), ("2 (2d8+2)", True), ("2 (d8)", True)])
def test_hit_points_under_hit_dice_are_not_so_many_dice(dice, is_read):
    (unit,), (twin,) = (results(rated("battlesystem", [GUARD | {"hit_dice": one}])) for one in (dice, 2))
    assert (unit == twin, unit["problem"] is None) == (is_read, is_read)


@pytest.mark.parametrize(
    ("entry", "is_read"),
    [
        *(({"ac": pair}, False) for pair in ("6/7", "1/2")),
        ({"leader_level": "4/5"}, False),
        *((one, True) for one in ({"troop_level": "1/2"}, {"ac": "5 3/4"}, {"ac": "5¾"})),
    ],
)
def test_a_pair_of_figures_is_not_a_fraction(entry, is_read):
    assert (results(rated("mymics", [FORCE | entry]))[0]["problem"] is None) == is_read


@pytest.mark.parametrize(
    ("name", "is_rated"),
    [
        *(
            (name, False)
            for name in ("Junior officers", "Sergeants of the Watch", "Sgt. Bo", "Lt.", "Colonel")
        ),
        *((name, True) for name in ("Captain's Guard", "Lt infantry", "General levy")),
    ],
)
def test_a_name_with_a_rank_in_it_needs_a_role(name, is_rated):
    legion, _ = with_parts(PIKES, ["Legion", name, 6, 5, "chain", ""], ORCS)
    assert (legion["br"] is not None) == is_rated
