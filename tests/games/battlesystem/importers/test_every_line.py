"""Each line or field of a stat block is used, known not to matter, or quoted in a notice."""

import pytest

from xlrules.games.battlesystem.importers.formats import monsters_from_text
from xlrules.games.battlesystem.importers.from_table import with_prose_read
from xlrules.rosters.grid import Grid

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
LINES = [
    "Fen Hound",
    "Large beast, unaligned",
    "Armor Class 13 (natural armor)",
    "Hit Points 30 (4d10 + 8)",
    "Speed 40 ft.",
    "STR DEX CON INT WIS CHA\n18 (+4) 8 (-1) 14 (+2) 3 (-4) 10 (+0) 6 (-2)",
    "Saving Throws Wis +2",
    "Skills Stealth +3",
    "Senses darkvision 60 ft., passive\nPerception 10",
    "Languages understands Common but\ncan't speak",
    "Challenge 2 (450 XP)",
]
UNDER_EACH_LINE = range(2, len(LINES) + 1)


def pasted(lines):
    grid = monsters_from_text("\n".join([*lines, "Actions", f"Bite. {HIT}"]), "notes.txt")
    return dict(zip(*grid.rows, strict=True)), " ".join(grid.notices)


def obsidian(fields, entry):
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items())
    own = "".join(f"    {key}: {value}\n" for key, value in entry.items())
    action = f'actions:\n  - name: Bite\n    desc: "{HIT}"\n{own}'
    return f"```statblock\nname: Hound\nac: 13\nhp: 30\n{lines}{action}```", "note.md"


def fight_club(fields, entry):
    tags, own = ("".join(f"<{key}>{text}</{key}>" for key, text in one.items()) for one in (fields, entry))
    action = f"<action><name>Bite</name><text>{HIT}</text>{own}</action>"
    return f"<monster><name>Hound</name><ac>13</ac><hp>30</hp>{tags}{action}</monster>", "book.xml"


def open5e(fields, entry):
    actions = [{"name": "Bite", "desc": HIT} | entry]
    return {"name": "Hound", "armor_class": 13, "hit_points": 30, "actions": actions} | fields, "book.json"


def initiative(fields, entry):
    actions = [{"Name": "Bite", "Content": HIT} | entry]
    return {
        "Name": "Hound",
        "AC": {"Value": 13},
        "HP": {"Value": 30},
        "Actions": actions,
    } | fields, "book.json"


def five_etools(fields, entry):
    actions = [{"name": "Bite", "entries": [HIT]} | entry]
    return {"name": "Hound", "ac": [13], "hp": {"average": 30}, "action": actions} | fields, "book.json"


FORMATS = [obsidian, fight_club, open5e, initiative, five_etools]


def test_a_usual_block_has_no_notice():
    assert pasted(LINES)[1] == ""


@pytest.mark.parametrize("place", UNDER_EACH_LINE)
@pytest.mark.parametrize(
    "line", ["Damage Threshold 10", "Ward 3", "takes half damage from spears", "hits count as magical"]
)
def test_an_unknown_line_is_quoted_wherever_it_stands(line, place):
    assert line in pasted([*LINES[:place], line, *LINES[place:]])[1]


@pytest.mark.parametrize("place", UNDER_EACH_LINE)
@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("Damage Res. cold", {"resistances": "cold"}),
        ("Damage & Condition Immunities fire", {"immunities": "fire"}),
        ("immune to poison, resists acid", {"immunities": "poison", "resistances": "acid"}),
        ("Saving Throws Dex+5", {"dex_save": 5}),
        ("Flies 50 ft.", {"fly": 50}),
        ("Saves: +4 Dex, +3 Con", {"dex_save": 4, "con_save": 3, "wis_save": 2}),
    ],
)
def test_a_label_is_read_wherever_it_stands(line, cells, place):
    row, notices = pasted([*LINES[:place], line, *LINES[place:]])
    assert ({key: row[key] for key in cells}, row["name"], notices) == (cells, "Fen Hound", "")


@pytest.mark.parametrize("place", [2, 3, 4, 6, 7, 10])
def test_a_remark_beside_a_figure_is_quoted(place):
    lines = [*LINES[:place], f"{LINES[place]} (fire heals it)", *LINES[place + 1 :]]
    assert "fire heals it" in pasted(lines)[1]


def test_a_harmless_trait_does_not_hide_a_defence():
    assert "no lightning damage" in pasted([*LINES, "Amphibious. It takes no lightning damage."])[1]


@pytest.mark.parametrize(
    ("place", "line", "quoted"),
    [
        (0, "resistances: fire\nFen Hound", "resistances: fire"),
        (1, "Large beast (fire immune), unaligned", "fire immune"),
        (2, "Armor Class 13 (+2 when charging)", "+2 when charging"),
        (4, "Speed 40 ft., wings 30 ft.", "wings 30"),
        (5, f"{LINES[5]}\n+7 -1 +5 -4 +0 -2", "Check its saves"),
        (2, "Armor Class 13 (reckless)", "reckless"),
        (10, f"{LINES[10]}\nFalse Appearance. Weapons deal it half damage.", "half damage"),
        (3, "Hit Points 30 (then 20 more)", "then 20 more"),
        (8, "Senses darkvision 60 ft., only hurt by magic", "only hurt by magic"),
        (7, "Gear silvered spear", "silvered spear"),
        (10, f"{LINES[10]}\nKeen Smell. It smells well.\nFly 20 ft.", "Fly 20"),
        (10, f"{LINES[10]}\nKeen Smell. It smells well.\nWeaknesses\nFire hurts it more.", "Fire hurts it"),
        (10, f"{LINES[10]}\nNotes: it attacks twice.", "attacks twice"),
    ],
)
def test_figures_in_odd_places_are_not_lost(place, line, quoted):
    assert quoted in pasted([*LINES[:place], line, *LINES[place + 1 :]])[1]


def test_foundry_s_special_speed_is_read_and_a_defence_in_its_biography_is_quoted(imported):
    attributes = {"ac": {"flat": 13}, "hp": {"max": 30, "tempmax": 5}, "movement": {"special": "fly 60 ft."}}
    details = {"cr": 1, "biography": {"value": "<p>It is immune to fire.</p>"}}
    system = {
        "abilities": {},
        "attributes": attributes,
        "details": details,
        "traits": {"dr": ["cold"], "resistances": ["acid"]},
    }
    (row,), notices = imported({"name": "Hound", "type": "npc", "system": system, "items": []})
    assert (row["fly"], row["hp"], row["resistances"]) == (60, 35, "acid, cold")
    assert "immune to fire" in " ".join(notices)


def test_the_book_and_page_are_not_the_name():
    assert pasted([LINES[0], "MPMM", "p112", *LINES[1:]])[0]["name"] == "Fen Hound"


@pytest.mark.parametrize("written", FORMATS)
def test_a_field_under_another_name_is_read(imported, written):
    (row,), notices = imported(*written({"weakness": "fire", "fly": 50, "dex_save": 4, "source": "Mine"}, {}))
    assert (row["vulnerabilities"], row["fly"], row["dex_save"]) == ("fire", 50, 4)
    assert not any("Hound" in notice for notice in notices)


@pytest.mark.parametrize("written", FORMATS)
def test_an_unknown_field_is_quoted(imported, written):
    assert "ward: 3" in imported(*written({"ward": 3}, {}))[1][-1]


@pytest.mark.parametrize("written", FORMATS)
def test_an_unknown_field_of_an_action_is_quoted(imported, written):
    assert "extra: 2d6 fire" in imported(*written({}, {"extra": "2d6 fire"}))[1][-1]


def test_a_recharge_typed_as_a_range_is_read(imported):
    breath = "Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw or take 7 (2d6) fire damage."
    action = f"<name>Flame</name><recharge>5-6</recharge><text>{breath}</text>"
    (row,), _ = imported(*fight_club({"action": action}, {}))
    assert "recharge 5-6" in row["area"]


def test_a_table_s_own_labels_are_read_and_only_other_columns_are_left():
    headings = ["Monster", "AC", "WRI", "Sav. Throws", "Actions", "Action 2", "Special"]
    cells = ["Hound", "13", "immune poison, resist cold", "Con +7", f"Bite. {HIT}"]
    grid = with_prose_read(
        Grid("x.csv", "", [headings, [*cells, "Multiattack. It bites twice.", "Glows"]]), 0
    )
    row = dict(zip(*grid.rows, strict=True))
    figures = [row[key] for key in ("name", "immunities", "resistances", "con_save", "attacks")]
    assert figures == ["Hound", "poison", "cold", 7, 2]
    assert [one for at, one in enumerate(headings) if at not in grid.superseded] == ["AC", "Special"]


REGENERATION = "Regeneration. The hound regains 5 hit points at the start of its turn."


@pytest.mark.parametrize(
    "file",
    [
        open5e({"special_abilities": [REGENERATION]}, {}),
        initiative({"Traits": [REGENERATION]}, {}),
        five_etools({"trait": [REGENERATION]}, {}),
        fight_club({"trait": REGENERATION}, {}),
        (
            f'Name,AC,HP,Traits,Special Abilities,Actions\nHound,13,30,Brave,{REGENERATION},"Bite. {HIT}"',
            "x.csv",
        ),
    ],
)
def test_a_trait_that_is_bare_prose_or_in_a_second_column_is_read(imported, file):
    (row,), _ = imported(*file)
    assert "Regeneration 5" in row["traits"]


def test_two_names_for_one_field_are_both_read(imported):
    (row,), _ = imported(*obsidian({"damage_resistances": "acid", "resistances": "cold"}, {}))
    assert row["resistances"] == "acid, cold"


def test_a_blank_in_a_column_of_saves_comes_from_the_score():
    rows = [
        ["Name", "CON", "Con Save", "Actions"],
        ["Bull", 18, 7, f"Bite. {HIT}"],
        ["Calf", 14, "", f"Bite. {HIT}"],
    ]
    headings, *read = with_prose_read(Grid("x.csv", "", rows), 0).rows
    assert [row[headings.index("con_save")] for row in read] == [7, 2]


def test_a_score_is_not_given_to_the_last_of_a_row_of_headings():
    row, notices = pasted([*LINES[:5], "STR DEX CON\n18 8 14\nINT WIS CHA\n3 10 6"])
    assert row["con_save"] is None
    assert "Check its saves" in notices


def test_a_defence_in_the_note_around_a_stat_block_is_quoted(imported):
    note, name = obsidian({}, {})
    assert "immune to poison" in " ".join(imported(f"{note}\nThey are immune to poison.", name)[1])


def test_a_list_that_was_typed_as_a_mapping_is_read(imported):
    (row,), _ = imported(*initiative({"Speed": {"walk": 30, "fly": 60}, "Saves": {"Wis": 6}}, {}))
    assert (row["fly"], row["wis_save"]) == (60, 6)


def test_regeneration_among_the_tags_is_quoted(imported):
    assert "regenerates" in imported(*open5e({"tags": ["eel", "regenerates"]}, {}))[1][-1]
