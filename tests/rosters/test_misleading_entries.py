"""Entries that can be read in two ways stop their row, in the commands and on a live sheet alike."""

import json

import pytest
from openpyxl import Workbook, load_workbook

from tests.oracles import each_oracle, edited, iron, table_on
from tests.support import rated, results, run
from xlrules.sheets.army import army_workbook

GUARD = {"name": "Watch", "count": 20, "ac": 16, "hp": 11, "attack_bonus": 3, "damage": "1d6+1"}
FORCE = {"name": "Legion", "troops": 1000, "leader_level": 10, "troop_level": 1, "ac": 5}
SECOND = {"attack_bonus_2": 3, "damage_2": "1d6+1"}
# What is changed on a guard's row, and its damage a round, or None if it is in doubt.
UNITS = [
    *(
        ({"name": name, "count": None}, None)
        for name in ("40 Orcs", "Orc x40", "Orcs (40)", "1,200 spearmen")
    ),
    *(({"name": name, "count": None}, 4) for name in ("Goblin 2", "Goblin (2)", "3rd Lancers", "Malcolm X")),
    ({"name": "Guards (2024)", "count": None}, 4),
    ({"name": "300 Spartans"}, 4),
    ({"damage": "1d4 poison + 1d6 piercing", "damage_bonus": 2}, None),
    ({"damage": "1d6 piercing + 1d4 poison", "damage_bonus": 2}, 8),
    ({"damage": "2d6 fire", "damage_bonus": 2}, 9),
    ({"attack": "Spear +3"}, None),
    ({"attack": "Longsword (+3)"}, None),
    ({"attack": "Spear +1"}, 4),
    *(({"attack": name}, None) for name in ("Double slam", "Bite, sting", "Claw/gore", "10 tentacles")),
    ({"damage": "+2"}, None),
    *(({"attack": name}, None) for name in ("Lance (+2 on charge)", "Dagger (+2d6 poison)", "Spear (1d10)")),
    *(
        ({"attack": name}, 4)
        for name in ("+1 spear", "Spear (1d6+1)", "Spear (versatile 1d8)", "Axe +1 (silvered)")
    ),
    ({"attack": "Longbow", "attack_2": "Shortsword"} | SECOND, None),
    *(
        ({"attack": name}, None)
        for name in ("Sword (2/round)", "Axe 3 per turn", "Bite + 2 claws", "Beak + claws")
    ),
    *(
        ({"attack": name}, 4)
        for name in ("Sword and shield", "2-handed axe", "Spear (reach 10 ft.)", "Axe +2")
    ),
    ({"attack": "Sword (2/round)", "attacks": 2}, 8),
    ({"attack": "2 claws", "attack_2": "Bite"} | SECOND, None),
    ({"attack": "Bite and sting", "attack_2": "Sting"} | SECOND, 8),
    ({"traits": "Attacks twice"}, None),
    *(
        ({"attack_2": name} | SECOND, None)
        for name in ("2 claws", "Claws x2", "Claw/claw", "Longbow", "Dagger (backup)")
    ),
    ({"attack_2": "2 claws", "attacks_2": 2} | SECOND, 12),
    ({"attack_2": "Longbow", "attacks_2": 1} | SECOND, 8),
    *(({"attack_2": name} | SECOND, None) for name in ("or Longbow", "Javelin (1/day)", "Sword (versatile)")),
    ({"attack_2": "Orc-bite"} | SECOND, 8),
]


def test_the_commands_doubt_a_unit():
    rows = results(rated("battlesystem", [GUARD | change for change, _ in UNITS]))
    assert [row["round_damage"] for row in rows] == [damage for _, damage in UNITS]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_sheet_doubts_the_same_units(oracle, tmp_path):
    roster = rated("battlesystem", [GUARD] * len(UNITS))
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster))
    fields = roster.system.roster.columns
    edits = [
        ("Units", row, fields[name].label, cell)
        for row, (change, _) in enumerate(UNITS)
        for name, cell in change.items()
    ]
    shown = table_on(oracle(edited(path, tmp_path / "edited.xlsx", edits)), "Units")[: len(UNITS)]
    assert [row["Round damage"] or None for row in shown] == [damage for _, damage in UNITS]


@pytest.mark.parametrize("joiner", [", ", " and ", " & ", ", and "])
def test_a_rider_may_follow_a_comma_but_another_weapon_may_not(joiner):
    rider, weapon = results(
        rated(
            "battlesystem",
            [GUARD | {"damage": f"1d8 slashing{joiner}1d6 {one}"} for one in ("fire", "piercing")],
        )
    )
    assert (rider["routine"], weapon["routine"]) == ("Strike +3 (1d8 slashing plus 1d6 fire)", None)


@pytest.mark.parametrize("heading", ["Current", "Units", "Number of orcs", "Figures", "Battle strength"])
def test_a_column_that_may_count_heads_does_not_leave_a_unit_of_one(heading):
    many, one = results(rated("battlesystem", [{"name": "Orcs", heading: 40}, {"name": "Ogre", heading: 1}]))
    (beside,) = results(rated("battlesystem", [{"name": "Orcs", "count": 30, heading: 40}]))
    assert [row["figures"] for row in (many, one, beside)] == [None, 1, 3]


def _log(*rows):
    return [
        {"year": 1014, "month": month, "force": "Legion", "dead": 10 * month} | row
        for month, row in enumerate(rows, 1)
    ]


# A change to the second of three rows, which have 10, 20 and 30 dead, and the strength that is left.
LOG_ROWS = [
    ({}, 940),
    *(({"year": year}, None) for year in (14, 114, 10144, 2014)),
    *(({"note": note}, None) for note in ("Total", "Year total", "Totals for the spring", "Subtotal:")),
    *(({"note": note}, None) for note in ("Average", "Mean", "Sums")),
    *(({"note": note}, 940) for note in ("Total defeat", "Lost two banners in total")),
]
AWAY = {"year": 1014, "month": 3, "force": "Horde", "wounded": 100}


@pytest.mark.parametrize(("change", "strength"), LOG_ROWS)
def test_a_doubtful_log_row_stops_its_own_force_and_does_not_move_the_date(change, strength):
    rows = results(rated("mymics", [FORCE, FORCE | {"name": "Horde"}], log=[*_log({}, change, {}), AWAY]))
    assert [row["strength_today"] for row in rows] == [strength, 900]


@each_oracle
@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_sheet_doubts_the_same_log_rows(oracle, tmp_path):
    names = [f"Force {place}" for place in range(len(LOG_ROWS))]
    log = [row | {"force": name} for name in names for row in _log({}, {}, {})]
    roster = rated("mymics", [FORCE | {"name": name} for name in (*names, "Horde")], log=[*log, AWAY])
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(roster))
    edits = [
        ("Log", 3 * place + 1, name.title(), cell)
        for place, (change, _) in enumerate(LOG_ROWS)
        for name, cell in change.items()
    ]
    shown = table_on(oracle(edited(path, tmp_path / "edited.xlsx", edits)), "Forces")[: len(names) + 1]
    assert [row["Strength today"] or None for row in shown] == [*(left for _, left in LOG_ROWS), 900]


@pytest.mark.parametrize(("last", "strength"), [(1514, 940), (1515, None)])
def test_a_log_reaches_500_years_from_its_middle_row(last, strength):
    log = _log({}, {}, {"year": last, "month": 2})
    assert results(rated("mymics", [FORCE], log=log))[0]["strength_today"] == strength


@pytest.mark.parametrize(("second", "is_told"), [({}, True), ({"foe": "Orcs"}, False), ({"dead": 11}, False)])
def test_a_log_row_like_the_one_above_counts_and_is_pointed_out(second, is_told):
    (row,) = _log({})
    roster = rated("mymics", [FORCE], log=[row, row | second])
    assert results(roster)[0]["strength_today"] == 990 - (row | second)["dead"]
    assert any("delete one if it is a copy" in notice for notice in roster.notices) == is_told


@pytest.mark.parametrize("month", ["March", "mar.", "3rd", "MARCH"])
def test_a_month_may_be_named(month):
    assert rated("mymics", [FORCE], log=_log({"month": month})).today == (1014, 3)


@pytest.mark.parametrize(("typed", "level"), [("2+1", 2), ("2+1*", 2), ("4**", 4), ("6+3 HD", 6)])
def test_hit_dice_count_without_their_extra_points_and_stars(typed, level):
    theirs, plain = results(rated("mymics", [FORCE | {"troop_level": one} for one in (typed, level)]))
    assert theirs == plain


@pytest.mark.parametrize(("typed", "br"), [("+10", None), ("10", 10)])
def test_an_override_with_a_plus_may_be_a_change(typed, br):
    assert results(rated("mymics", [FORCE | {"br_override": typed}]))[0]["br"] == br


@pytest.mark.parametrize(
    ("name", "count", "is_rated"),
    [
        ("General Bo", 1, False),
        ("Lord Ash", 1, False),
        ("Command staff", 12, False),
        ("Command group", 20, False),
        ("HQ", 20, False),
        ("Lord Ash's men", 80, True),
    ],
)
def test_a_few_people_with_a_title_need_a_role(name, count, is_rated):
    parts = [
        {"force": "Legion", "name": one, "count": heads, "level": 5}
        for one, heads in (("Pikes", 300), (name, count))
    ]
    assert (
        results(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts))[0]["br"] is not None
    ) == is_rated


def _saved(path, *rows, troops_format="General"):
    book = Workbook()
    for row in rows:
        book.active.append(list(row))
    book.active.cell(len(rows), 2).number_format = troops_format
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("hint", "shown", "status"),
    [("(men)", "General", 0), ("(thousands)", "General", 1), ("(men)", '0"k"', 1), ("(men)", '0 "men"', 0)],
)
def test_a_head_count_may_be_in_thousands_by_its_hint_or_format(hint, shown, status, tmp_path):
    path = _saved(tmp_path / "a.xlsx", FORCE, ["(text)", hint], FORCE.values(), troops_format=shown)
    assert run("recalc", path, "--system", "mymics").exit_code == status


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_a_dms_own_rating_br_is_kept(suffix, tmp_path):
    rows, path = [[*FORCE, "Rating BR"], [*FORCE.values(), 777]], tmp_path / f"a.{suffix}"
    if suffix == "csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    else:
        _saved(path, *rows)
    for _ in range(2):
        assert run("recalc", path, "--system", "mymics", "--in-place").exit_code == 0
    lines = (
        (line.split(",") for line in path.read_text().splitlines())
        if suffix == "csv"
        else load_workbook(path).active.values
    )
    headings, cells = ([str(cell).lower() for cell in line] for line in lines)
    assert (cells[headings.index("rating br")], headings.count("br")) == ("777", 1)


def test_a_logs_share_with_a_plus_may_be_a_change():
    rise, ruling = (
        results(rated("mymics", [FORCE], log=_log({"veterans": one})))[0] for one in ("+10%", "10%")
    )
    assert (rise["br"], ruling["problem"]) == (None, None)


@pytest.mark.parametrize(("heading", "strength"), [("Died", 980), ("Captured", None), ("Desertions", None)])
def test_a_logs_other_losses_count_or_stop_the_force(heading, strength):
    log = [{"Yr": 1014, "Mo": 3, "Unit": "Legion", heading: "20 men"}]
    assert results(rated("mymics", [FORCE], log=log))[0]["strength_today"] == strength


def test_figures_under_a_remarks_heading_are_not_passed_over():
    assert results(rated("mymics", [FORCE | {"Training history": 14}]))[0]["br"] is None
    notices = rated("mymics", [FORCE | {"Background": 14, "Notes": "Proud", "Page": 12}]).notices
    assert [notice.partition("do not count: ")[2] for notice in notices] == ['"Background".']


@pytest.mark.parametrize(("headings", "figures"), [(("Leader", "Level"), None), (("Level", "Leader"), 20)])
def test_a_level_after_the_leaders_name_may_be_his(headings, figures):
    cells = {"Leader": "Grok", "Level": 9}
    row = {"Name": "Orcs", "Count": 40} | {heading: cells[heading] for heading in headings}
    assert results(rated("battlesystem", [row]))[0]["figures"] == figures


@pytest.mark.parametrize(
    ("name", "field", "kit"),
    [
        ("Archers", "missile", "longbow"),
        ("Crossbows", "missile", "longbow"),
        *((name, "mount", "riding horse") for name in ("Wolf riders", "Light Horse", "Lancers")),
    ],
)
def test_a_contingent_named_for_its_kit_has_it_or_says_not(name, field, kit):
    def rating(entry):
        parts = [{"force": "Legion", "name": name, "count": 100, "level": 1, field: entry}]
        return results(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts))[0]["br"]

    assert rating(None) is None
    assert rating("none") == rating("no") < rating(kit)


@pytest.mark.parametrize(("own", "is_told"), [({}, True), ({"special_troops": "0%"}, False)])
def test_a_race_alone_is_said_not_to_count_in_the_rating(own, is_told):
    notices = rated("mymics", [FORCE | {"race": "Dwarves"} | own]).notices
    assert any("Race sets only the pay" in notice for notice in notices) == is_told


def test_a_title_merged_across_the_table_is_no_unit(tmp_path):
    book = Workbook()
    for row in ["Name", "Count", "AC"], ["Orcs"], ["Orcs", 40], ["Left wing"], ["Ogres", 5]:
        book.active.append(row)
    for area in "A2:C2", "A4:C4":
        book.active.merge_cells(area)
    book.save(tmp_path / "a.xlsx")
    result = run("recalc", tmp_path / "a.xlsx", "--system", "battlesystem", "--format", "json")
    assert (result.exit_code, [unit["count"] for unit in json.loads(result.stdout)]) == (0, [40, 5])


@pytest.mark.parametrize(
    "row",
    [
        {"Hit pts": 11, "Hit bonus": 3, "Weapon damage": "sword (1d6+1)", "Attacks": "2 attacks"},
        {"HP each": 11, "Atk mod": 3, "Attack 1": "Sword", "Damage 1": "1d6+1", "Attacks 1": 2},
    ],
)
def test_everyday_headings_of_a_stat_block_are_read(row):
    assert (
        results(rated("battlesystem", [{"name": "Watch", "count": 20, "ac": 16} | row]))[0]["round_damage"]
        == 8
    )


@pytest.mark.parametrize(
    ("part", "flag"),
    [({"race": "dwarf"}, "special"), ({"name": "Wood elves"}, "special"), ({"name": "Clerics"}, "healer")],
)
def test_a_contingents_race_or_class_alone_is_said_not_to_count(part, flag):
    def notices(own):
        parts = [{"force": "Legion", "count": 100, "level": 1} | part | own]
        return rated("mymics", [{"name": "Legion", "leader_level": 9}], parts).notices

    assert (len(notices({})), notices({flag: "yes"})) == (1, [])


@pytest.mark.parametrize(("move", "notices"), [(12, 1), (29, 1), (30, 0)])
def test_a_war_machine_move_in_inches_is_pointed_out(move, notices):
    assert len(rated("war-machine", [FORCE | {"move": move}]).notices) == notices


@pytest.mark.parametrize(
    ("below", "damage"), [({"attack": "Bite", "damage": "1d4"}, None), (GUARD | {"name": ""}, 4)]
)
def test_a_unit_that_goes_on_in_a_nameless_row_is_not_rated_without_it(below, damage):
    assert results(rated("battlesystem", [GUARD, below]))[0]["round_damage"] == damage


@pytest.mark.parametrize(
    ("move", "mount", "is_rated"),
    [
        (29, None, True),
        (30, None, False),
        (90, None, False),
        (59, "pegasus", True),
        (60, "riding horse", False),
    ],
)
def test_a_contingents_move_is_not_in_feet(move, mount, is_rated):
    parts = [{"force": "Legion", "count": 100, "level": 1, "move": move, "mount": mount}]
    (legion,) = results(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts))
    assert (legion["br"] is not None) == is_rated


@pytest.mark.usefixtures("few_spare_rows")
@pytest.mark.parametrize(
    ("key", "unit", "sheet", "heading"),
    [("battlesystem", GUARD, "Units", "Damage"), ("mymics", FORCE, "Forces", "BR override")],
)
def test_a_plus_in_a_live_workbook_is_refused_by_its_sheet_and_by_recalc(key, unit, sheet, heading, tmp_path):
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(rated(key, [unit])))
    path = edited(path, tmp_path / "edited.xlsx", [(sheet, 0, heading, "+2")])
    assert table_on(iron(path), sheet)[0]["Problem"].startswith(f"Fix {heading}")
    assert "may be a change" in run("recalc", path).stderr


@pytest.mark.parametrize(
    ("name", "is_rated"),
    [
        ("Foot (x4)", False),
        ("4 x Spears", False),
        ("1st-4th Banners (each)", False),
        ("Legio X", True),
        ("2nd Axes", True),
    ],
)
def test_a_multiplier_in_a_contingents_name_is_not_passed_over(name, is_rated):
    parts = [{"force": "Legion", "name": name, "count": 100, "level": 1}]
    (legion,) = results(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts))
    assert (legion["br"] is not None) == is_rated


@pytest.mark.parametrize(
    ("row", "monster"),
    [
        ({"Unit": "Scouts", "Race": "Goblins"}, None),
        ({"Unit": "Scouts", "Stat block": "Goblin"}, "Goblin"),
        ({"Unit": "Scouts", "Race": "Goblin", "Monster": "Scout"}, "Scout"),
        ({"Unit": "Goblin Boss", "Race": "Goblin"}, "Goblin Boss"),
        ({"Unit": "Scouts", "Type": "Light infantry"}, "Scout"),
    ],
)
def test_a_unit_is_not_its_namesake_if_another_column_names_another_monster(row, monster):
    assert results(rated("battlesystem", [row | {"Count": 30}]))[0]["from_bestiary"] == monster


@pytest.mark.parametrize(("mount", "is_rated"), [(None, False), ("none", True), ("heavy warhorse", True)])
def test_troops_with_lances_have_a_mount_or_say_not(mount, is_rated):
    parts = [
        {"force": "Legion", "name": "Knights", "count": 100, "level": 1, "weapon": "lance", "mount": mount}
    ]
    (legion,) = results(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts))
    assert (legion["br"] is not None) == is_rated


@pytest.mark.parametrize(
    ("name", "artillery", "notices"),
    [
        ("Catapults", 12, 1),
        ("Catapults", None, 0),
        ("Ballistae", None, 1),
        ("Ballistae", 12, 0),
        ("Baggage mules", None, 1),
    ],
)
def test_engines_and_baggage_are_said_to_count_as_their_cells_give(name, artillery, notices):
    parts = [{"force": "Legion", "name": name, "count": 48, "level": 1, "artillery": artillery}]
    assert len(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts).notices) == notices


@pytest.mark.parametrize(("damage", "notices"), [("1d10", 1), ("1d10 fire", 0)])
def test_a_fire_bolt_with_no_type_is_said_to_count_as_a_weapon(damage, notices):
    assert len(rated("battlesystem", [GUARD | {"attack": "Fire bolt", "damage": damage}]).notices) == notices


def test_one_odd_hit_die_does_not_turn_a_d20_roster_into_another_games(tmp_path):
    rows = (f"Foot {at},200,10,{die},14,2,1d8,30\n" for at, die in enumerate(["10", "8", "2d8"]))
    (path := tmp_path / "a.csv").write_text(
        "Name,Troops,HP,Hit die,AC,Attack bonus,Damage,Speed\n" + "".join(rows)
    )
    result = run("recalc", path, "--format", "csv")
    assert (result.exit_code > 0, "attack_rating" in result.stdout) == (True, False)


def test_a_refusal_quotes_each_figure_as_it_was_typed():
    (unit,) = results(rated("battlesystem", [GUARD | {"count": "120 (6 squads of 20)"}]))
    assert '"6 squads of 20" may change' in unit["problem"]


@pytest.mark.parametrize(("name", "figures"), [("Guards", None), ("ORCS", None), ("Pegasus", 1), ("Ogre", 1)])
def test_a_bare_plural_above_a_counted_unit_may_be_a_label(name, figures):
    assert results(rated("battlesystem", [{"name": name}, GUARD]))[0]["figures"] == figures


@pytest.mark.parametrize(
    ("own", "is_told"), [({}, True), ({"attacks": 1}, False), ({"name": "Guards"}, False)]
)
def test_own_damage_is_said_to_be_dealt_as_often_as_the_monster_attacks(own, is_told):
    notices = rated("battlesystem", [{"name": "Veterans", "count": 100, "damage": "1d8+3"} | own]).notices
    assert any("fill in Attacks" in notice for notice in notices) == is_told


@pytest.mark.parametrize(("weapon", "notices"), [(None, 1), ("none", 0), ("pike", 0)])
def test_a_weapon_in_a_name_is_said_not_to_count(weapon, notices):
    parts = [{"force": "Legion", "name": "Pikemen", "count": 100, "level": 1, "weapon": weapon}]
    assert len(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts).notices) == notices


@pytest.mark.parametrize(("own", "notices"), [({"ac": 5}, 1), ({"ac": 6}, 0), ({"ac": 5, "move": 9}, 0)])
def test_an_ac_with_no_armour_is_said_not_to_slow_them(own, notices):
    parts = [{"force": "Legion", "count": 100, "level": 1} | own]
    assert len(rated("mymics", [{"name": "Legion", "leader_level": 9}], parts).notices) == notices


@pytest.mark.parametrize(("share", "is_rated"), [("40/60", False), ("50/50", False), ("200/1000", True)])
def test_a_split_is_not_a_fraction(share, is_rated):
    assert (results(rated("mymics", [FORCE | {"veterans": share}]))[0]["br"] is not None) == is_rated


def test_months_away_with_no_wounded_are_pointed_out():
    assert "They return by themselves" in rated("mymics", [FORCE], log=_log({"Back": 40})).notices[0]


@pytest.mark.usefixtures("few_spare_rows")
def test_a_live_sheet_points_out_a_count_that_may_be_a_date(tmp_path):
    counts = {46_609: True, 46_600: False, 45_657: False}
    (path := tmp_path / "army.xlsx").write_bytes(army_workbook(rated("battlesystem", [GUARD] * len(counts))))
    edits = [("Units", row, "Count", count) for row, count in enumerate(counts)]
    shown = table_on(iron(edited(path, tmp_path / "edited.xlsx", edits)), "Units")[: len(counts)]
    assert ["may be a date" in row["Problem"] for row in shown] == list(counts.values())
