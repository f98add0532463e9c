import contextlib
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlrules.errors import XlrulesError
from xlrules.games.mymics.importers import divisions_from_text

MARSH = """The Marsh Watch
Division Name: Division
Type of Division: Regular Division
Number of Such Units: 1
BR: 90 Personnel: 1,280 Troop Class: Fair BFR: 75
Division Breakdown:
Division Commander: Reeve of the Fens (F11, 13 Tactics, +12 Ldr)
Deputy Commander: Bailiff (F9)
Heroes: 2 M6, 1 C7.
1st - 3rd Reed Companies: each has 300 infantry (F1), chain mail, shield, short sword and spear. \
10 Sergeants (F3), 1 Captain (F5).
4th Wing: 200 outriders (F2), leather armour, lances, 130 wardens (E2), no armour, long bows. \
8 Sergeants (F3), 4 Sergeants (E4). Mounted on light war horses.
Leadership Factor: 12
Experience Factor: 15 (20% Veterans)
Training Factor: 36
Equipment Factor: 10
Magic Factor: 0
Total: 73
BR Bonuses:
+10% (Cavalry)
+12.5% (Heavy Infantry)
BR: 89
"""


def read(text):
    """The forces and contingents without their blanks, and the notices."""
    grids = divisions_from_text(text, "army.txt")
    assert [grid.sheet for grid in grids] == ["Forces", "Contingents"]
    tables = [
        [
            {name: cell for name, cell in zip(grid.rows[0], row, strict=True) if cell is not None}
            for row in grid.rows[1:]
        ]
        for grid in grids
    ]
    return *tables, grids[0].notices


def banner(prose, label="1st Banner"):
    _, parts, notices = read(f"Division Name: Test\n{label}: {prose}")
    rows = [{name: cell for name, cell in part.items() if name not in ("force", "name")} for part in parts]
    return rows, " ".join(notice for notice in notices if "not given" not in notice)


def test_the_force_has_its_inputs_and_printed_figures():
    (force,), _, notices = read(MARSH)
    del force["Import notices"]
    assert force == {
        "name": "The Marsh Watch",
        "commander": "Reeve of the Fens",
        "leader_level": 11,
        "tactics": 13,
        "leadership": 12,
        "veterans": "20%",
        "printed_heading": "The Marsh Watch",
        "printed_type": "Regular Division",
        "printed_such_units": 1,
        "printed_personnel": 1280,
        "printed_war_machine_br": 90,
        "printed_war_machine_bfr": 75,
        "printed_war_machine_troop_class": "Fair",
        "printed_leadership_factor": 12,
        "printed_experience_factor": 15,
        "printed_training_factor": 36,
        "printed_equipment_factor": 10,
        "printed_special_factor": 0,
        "printed_bfr": 73,
        "printed_bonus": "22.5%",
        "printed_br": 89,
    }
    assert notices == [
        "The Marsh Watch, line 2: replacements are not given, so none are assumed.",
        "The Marsh Watch, line 2: weapon quality is not given, so average is assumed.",
        'line 11: "outriders" and "wardens" are all taken to be mounted.',
        "The Marsh Watch, line 2: months of training are not given, so the printed Training Factor is used "
        "until you type them in.",
    ]


def test_contingents_have_their_counts_kit_and_magic():
    foot = {"armour": "chain", "shield": "yes", "weapon": "spear", "second_weapon": "short sword"}
    horse = {"armour": "leather", "weapon": "lance", "mount": "light warhorse"}
    elves = {
        "armour": "none",
        "missile": "longbow",
        "mount": "light warhorse",
        "low_caster": "yes",
        "special": "yes",
    }
    expected = [
        ("1st - 3rd Reed Companies: infantry", "troops", 900, 1, foot),
        ("4th Wing: outriders", "troops", 200, 2, horse),
        ("4th Wing: wardens", "troops", 130, 2, elves),
        ("1st - 3rd Reed Companies: Sergeants", "officers", 30, 3, foot),
        ("1st - 3rd Reed Companies: Captain", "officers", 3, 5, foot),
        ("4th Wing: Sergeants", "officers", 8, 3, horse),
        ("4th Wing: Sergeants", "officers", 4, 4, elves),
        ("Commander", "heroes", 1, 11, {}),
        ("Deputy", "heroes", 1, 9, {}),
        ("Heroes: M6", "heroes", 2, 6, {"low_caster": "yes"}),
        ("Heroes: C7", "heroes", 1, 7, {"low_caster": "yes", "high_caster": "yes", "healer": "yes"}),
    ]
    assert read(MARSH)[1] == [
        {"force": "The Marsh Watch", "name": name, "role": role, "count": count, "level": level, **kit}
        for name, role, count, level, kit in expected
    ]
    assert divisions_from_text(MARSH, "army.txt")[1].origins[1:] == [
        f"line {n}" for n in (10, 11, 11, 10, 10, 11, 11, 7, 8, 9, 9)
    ]


def without_names(text):
    forces, parts, notices = read(text)
    forces = [force | {"Import notices": ""} for force in forces]
    return forces, [part | {"name": ""} for part in parts], [notice.partition(":")[2] for notice in notices]


@pytest.mark.parametrize("width", range(16, 100, 3))
def test_lines_may_break_anywhere(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in MARSH.splitlines())
    assert without_names(wrapped) == without_names(MARSH)


@pytest.mark.parametrize(
    "text",
    [
        MARSH.replace("\n", "\r\n\r\n"),
        "## " + MARSH.replace("Division Name:", "**Division Name:**").replace("Heroes:", "- **Heroes**:"),
        MARSH.replace("13 Tactics, +12 Ldr", "Leadership 12; Tactics: 13"),
        MARSH.replace("Breakdown:", "Breakdown").replace("\nDeputy", " Deputy").replace("\n4th", " 4th"),
        MARSH.replace("2 M6, 1 C7", "two wizards (MU 6) and Mother Sedge (Cleric 7)"),
    ],
    ids=range(5),
)
def test_other_ways_of_typing_give_the_same_division(text):
    assert without_names(text) == without_names(MARSH)


@pytest.mark.parametrize(
    ("label", "banners"),
    [
        ("2nd–5th Cohorts", 4),
        ("1-4th Banners", 4),
        ("First to Third Galleys", 3),
        ("First-Second Banners", 2),
        ("1st and 3rd Wings", 2),
        ("1st, 2nd & 5th - 6th Troops", 4),
        ("Banners 3-7", 5),
        ("Banner 3", 1),
        ("6 Banners", 6),
        ("Three Hearths", 3),
        ("7th Banner (the 300)", 1),
        ("Bodyguard", 1),
    ],
)
def test_a_label_says_how_many_banners(label, banners):
    assert banner("each has 100 men (F1).", label) == (
        [{"role": "troops", "count": 100 * banners, "level": 1}],
        "",
    )


@pytest.mark.parametrize(
    ("prose", "cells"),
    [
        ("(F2) armed with swords and light crossbows", {"weapon": "longsword", "missile": "light crossbow"}),
        ("(2 HD) in Plate Armor with sarissas", {"armour": "plate", "weapon": "pike"}),
        ("(2nd-level fighters), chainmail, no shields", {"armour": "chain"}),
        ("(F2), +1 maces", {"weapon": "mace", "enchanted_weapons": "yes"}),
        ("(F2), magical banded mail", {"armour": "banded", "enchanted_armour": "yes"}),
        ("(F2) on heavy warhorses with barding", {"mount": "barded heavy warhorse"}),
        ("(F2); 90 pegasi (2 HD)", {"mount": "pegasus"}),
        ("(F2). They carry slings", {"missile": "sling"}),
        ("(F2) with 3 ballistae", {"artillery": 3}),
        ("(F2). Mounted on giant newts", {"mount": "giant newts"}),
        ("(F2), bone armour", {"armour": "bone armour"}),
        ("(D2)", {"special": "yes"}),
        ("each (D2)", {"special": "yes"}),
        ("apiece (DC2)", {"special": "yes", "low_caster": "yes", "healer": "yes"}),
        (
            "(F2), splint mail, sabres, glaives",
            {"armour": "banded", "weapon": "halberd", "second_weapon": "longsword"},
        ),
        ("(F2), scimitar, composite bow", {"weapon": "longsword", "missile": "short bow"}),
        ("(F2) on destriers with chain barding", {"mount": "barded heavy warhorse"}),
        ("(F2), mace, scythes", {"weapon": "mace", "second_weapon": "scythes"}),
        ("(F2) armed with flindbars +1", {"weapon": "flindbars", "enchanted_weapons": "yes"}),
        ("(F2), blowguns", {"missile": "blowguns"}),
        ("(F2), magic wands", {"weapon": "wand", "low_caster": "yes"}),
        ("(F2) on magical pegasi", {"mount": "pegasus"}),
    ],
)
def test_kit_is_read_as_it_is_usually_written(prose, cells):
    assert banner(f"Each has 90 regulars {prose}.") == (
        [{"role": "troops", "count": 90, "level": 2, **cells}],
        "",
    )


@pytest.mark.parametrize(
    ("prose", "archers"),
    [
        ("half carry longbows, the rest carry pikes", 40),
        ("25% have longbows and the others have pikes", 20),
        ("30 of them are armed with longbows; the remainder use pikes", 30),
        ("first three ranks carry longbows, remaining ranks carry pikes", 30),
    ],
)
def test_troops_may_be_divided_by_their_kit(prose, archers):
    common = {"role": "troops", "level": 1, "armour": "scale"}
    assert banner(f"80 foot (F1), scale mail; {prose}.")[0] == [
        common | {"count": archers, "missile": "longbow"},
        common | {"count": 80 - archers, "weapon": "pike"},
    ]


@pytest.mark.parametrize(
    "line",
    [
        "2nd Banner: Each has 40 elite light archers (F2) armed with longbows, 2 sergeants (F3).",
        "2nd Banner - 40 archers (F2), longbows, 2 sergeants (F3).",
        "Banner 2: 40 F2 archers with longbows and 2 F3 sergeants.",
        "2nd Banner: 40 2nd-level fighters carrying longbows, led by two sergeants (Fighter 3).",
        "Division Breakdown: 40 archers (F2), longbows, 2 sergeants (F3).",
        "BR: 80 2nd Banner: 40 archers (F2), longbows, 2 sergeants (F3).",
    ],
)
@pytest.mark.parametrize("name", ["3rd Royal Legion", "Guard"])
def test_troops_and_names_may_be_written_in_other_ways(name, line):
    (force,), parts, notices = read(f"Division Name: {name}\n{line}")
    found = [(part["role"], part["count"], part["level"], part["missile"]) for part in parts]
    assert found == [("troops", 40, 2, "longbow"), ("officers", 2, 3, "longbow")]
    assert (force["name"], [one for one in notices if "not given" not in one]) == (name, [])


def test_an_unlisted_mount_is_passed_on_and_not_counted_as_troops():
    rows, _ = banner("30 riders (F1), 1 captain (F4), 35 giant newts (3 HD).")
    assert [(row["count"], row["mount"]) for row in rows] == [(30, "giant newts"), (1, "giant newts")]


def test_mounts_come_last_and_are_not_the_infantrys():
    rows, _ = banner(
        "50 infantry (F1), 60 lancers (F1), 2 sergeants (F2), 1 captain (F4); 63 riding horses (2 HD)."
    )
    assert [row.get("mount") for row in rows] == [None, *["riding horse"] * 3]


def test_an_officer_may_have_kit_of_his_own_and_any_title():
    rows, notices = banner("100 guards (F1), leather, 1 Hetman (F6) in plate mail, 5 healers (C2).")
    assert [(row["role"], row["count"], row.get("armour")) for row in rows] == [
        ("troops", 100, "leather"),
        ("troops", 5, None),
        ("officers", 1, "plate"),
    ]
    assert '"Hetman" is taken to be a rank of officer' in notices


def test_flying_ships_carry_artillery_and_wands_make_casters():
    prose = (
        "50 men (F1), wands (70% fire, 30% polymorph). Man 2 airships, each with 4 ballistae and 1 catapult."
    )
    rows, notices = banner(prose, "1st - 2nd Flights")
    aboard = {
        "role": "troops",
        "level": 1,
        "weapon": "wand",
        "move": 24,
        "flying": "yes",
        "low_caster": "yes",
    }
    assert rows == [aboard | {"count": 70, "artillery": 16}, aboard | {"count": 30, "high_caster": "yes"}]
    assert all(said in notices for said in ("24 is assumed", "catapults do not count", "30% of the wands"))


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [
        ("shield,", "shield, drums,", 'line 10: "drums" does not count'),
        (
            "Captain (F5).",
            "Captain (F5).\nTheir flag shows a golden axe and stars.",
            'line 11: "Their flag shows',
        ),
        ("lances", "lances, maces, daggers", "only lance and mace are kept"),
        ("long bows", "long bows, darts", "dart is left out"),
        ("infantry (F1)", "infantry", 'no level for "infantry", so 1 is assumed'),
        ("1 C7", "1 Sha7", "taken to cast no spells: Sha."),
        ("1,280", "1,500", "220 fewer than its Personnel of 1,500. Check for missing"),
        ("1,280", "1.000", "280 more than its Personnel of 1,000. Check for a banner counted twice"),
        ("1,280", "unknown", '"unknown" under Personnel was not understood'),
        ("Magic Factor: 0", "Training Factor: 9", 'line 16: "9" leaves a figure in doubt'),
        (", 13 Tactics, +12 Ldr", ", left-handed", '"left-handed" under Commander'),
        ("Such Units: 1", "Such Units: 6", "6 such units"),
        (", 13 Tactics", ", +1 Wis", "score in Tactics is not given"),
        (", 13 Tactics", ", +1 Wis", "+1 Wis"),
        ("Magic Factor: 0", "Motto: Stay dry", 'line 16: "Motto: Stay dry" was not understood'),
        ("4th Wing:", "5th Wing: disbanded.\n4th Wing:", 'no troops were found in "5th Wing"'),
        ("The Marsh", "A foreword.\nThe Marsh", "line 1: the text above the first division"),
    ],
)
def test_nothing_is_dropped_or_assumed_silently(old, new, notice):
    assert notice in " ".join(read(MARSH.replace(old, new))[2])


def test_months_of_training_are_read():
    training = "Training: 4 months/2 months/9 months: 12 months in the last 4 years.\nLeadership Factor"
    (force,), _, _ = read(MARSH.replace("Leadership Factor", training))
    assert [cell for name, cell in force.items() if name.startswith(("months", "training"))] == [4, 2, 9, 12]


def test_a_leader_of_another_class_is_marked():
    assert read(MARSH.replace("(F11", "(M11"))[0][0]["different_class"] == "yes"


def test_every_force_gets_a_name_of_its_own():
    guard = "Division Name: Guard\n1st Banner: 9 riders (F1). Mounted on elephants\n"
    forces, parts, _ = read(MARSH + MARSH + guard + guard + "North Gate\n" + guard)
    names = ["The Marsh Watch", "The Marsh Watch 2", "Guard", "Guard 2", "Guard (North Gate)"]
    assert (
        [force["name"] for force in forces] == list(dict.fromkeys(part["force"] for part in parts)) == names
    )
    assert [part["mount"] for part in parts[-3:]] == ["elephant"] * 3


@pytest.mark.parametrize(
    ("heading", "typed", "name"),
    [
        ("Deep Delving Host", "Host", "Deep Delving Host"),
        ("Army of the Coast, 2nd Division", "2nd Division", "Army of the Coast, 2nd Division"),
        ("Red Steppe", "Horde", "Horde"),
        ("Name: Red Steppe", "Horde", "Horde"),
        ("Ghostly Riders", "Host", "Host"),
        ("Chapter Two", "The Iron Few", "The Iron Few"),
        ("", "Legion", "Legion"),
    ],
)
def test_a_heading_that_holds_the_name_is_the_fuller_name(heading, typed, name):
    (force,), _, _ = read(f"{heading}\nDivision Name: {typed}\n1st Banner: 9 men (F1).")
    assert force["name"] == name


HEADER = "Type of Division: Levy\nBR: 40 Personnel: 51 BFR: 30\n"
LEVY = "Commander: Miller (F4, 9 Tactics, 8 Ldr)\n1st Banner: 50 men (F1).\nTraining Factor: 6\n"


@pytest.mark.parametrize("above", [MARSH, MARSH + "\n", ""], ids=["close", "spaced", "alone"])
@pytest.mark.parametrize("name", ["Name: Mill Levy", "Unit Name: Mill Levy", "Mill Levy"])
def test_a_division_needs_no_division_name(above, name):
    forces, parts, _ = read(f"{above}{name}\n{HEADER}{LEVY}")
    *others, levy = forces
    assert others == (read(MARSH)[0] if above else [])
    shown = ("name", "tactics", "printed_type", "printed_personnel", "printed_war_machine_br")
    assert [levy[column] for column in shown] == ["Mill Levy", 9, "Levy", 51, 40]
    assert [part["count"] for part in parts if part["force"] == "Mill Levy"] == [50, 1]


@pytest.mark.parametrize(("text", "label"), [(HEADER + LEVY, "Personnel"), (LEVY, "Commander")])
def test_a_second_personnel_or_commander_starts_a_force(text, label):
    (marsh, levy), _, notices = read(MARSH + text)
    assert ([marsh], levy["name"], levy["leader_level"]) == (read(MARSH)[0], "Division", 4)
    assert f"line 22: a second {label} is taken to start a new force." in notices


def test_two_commanders_in_a_row_share_a_force():
    assert without_names(MARSH.replace("Deputy Commander", "Commander")) == without_names(MARSH)


@pytest.mark.parametrize(
    ("troops", "special"),
    [
        ("dwarves each (level 2)", "yes"),
        ("elven guards (F2)", "yes"),
        ("half-elves (F2)", None),
        ("elf-hunters (F2)", None),
    ],
)
def test_a_name_may_give_the_race(troops, special):
    (row,), notices = banner(f"70 {troops}.")
    assert (row["level"], row.get("special"), notices) == (2, special, "")


@pytest.mark.parametrize(
    "heroes", ["3 dwarf-clerics (DC7)", "three DC7 forge priests", "3 dwarven clerics (C7)"]
)
def test_dwarf_clerics_are_dwarves_and_clerics(heroes):
    (row,), notices = banner(heroes, "Heroes")
    powers = dict.fromkeys(("low_caster", "high_caster", "healer", "special"), "yes")
    assert (row, notices) == ({"role": "heroes", "count": 3, "level": 7, **powers}, "")


@pytest.mark.parametrize(
    ("spell", "more"), [("magic missiles", {}), ("polymorphing", {"high_caster": "yes"})]
)
def test_wands_are_not_enchanted_weapons(spell, more):
    (row,), _ = banner(f"9 men (F1), wands of {spell}.")
    assert row == {"role": "troops", "count": 9, "level": 1, "weapon": "wand", "low_caster": "yes", **more}


def test_parts_are_named_by_their_kit_and_like_rows_are_merged():
    _, parts, _ = read(
        "Division Name: Test\n1st Banner: 80 foot (F1), 30 with pikes, a quarter have slings. 2 Sergeants (F3).\n"
        "2nd Banner: 40 scouts (F1). 1 Sergeant (F3), 1 Sergeant (F4)."
    )
    assert [(part["name"], part["count"]) for part in parts] == [
        ("1st Banner: foot", 30),
        ("1st Banner: foot with pikes", 30),
        ("1st Banner: foot with slings", 20),
        ("2nd Banner: scouts", 40),
        ("Sergeants", 3),
        ("2nd Banner: Sergeant", 1),
    ]


def test_a_notice_is_given_once_and_the_weightiest_first():
    text = "".join(f"Name: {name}\n{LEVY}" for name in "ABCD").replace("(F1)", "(F1), bagpipes", 2)
    notices = read(f"A foreword.\n{text}Veterans: 5%")[2]
    assert notices[0] == 'lines 4 and 8: "bagpipes" was not understood, and is left out.'
    assert [notice.partition(",")[0] for notice in notices[1:]] == [
        "every force: replacements are not given",
        "every force but D: veterans are not given",
        "every force: weapon quality is not given",
        "line 1: the text above the first division is left out.",
        "every force: months of training are not given",
    ]


def test_other_text_is_left_to_other_readers():
    assert divisions_from_text("Division Name,Leader Level\nGuard,9", "army.txt") == []
    assert divisions_from_text("Name: Bog Warden\nArmor Class 16", "army.txt") == []


def test_a_look_alike_letter_is_only_not_understood():
    assert "thırd" in banner("90 men (F1); a thırd have slings.")[1]


def test_an_endless_banner_is_refused():
    with pytest.raises(XlrulesError, match="limit of 5,000 characters"):
        banner("9 men (F1), " * 500)


WORDS = [
    *MARSH.split(" "),
    *[
        "half carry",
        "the rest have",
        "wand (9% death)",
        "0 (",
        ")",
        "٣",
        "²",
        "İ",
        "ſix",
        "Training:",
        "\nName:",
        "\nCommander:",
        "2 skyships",
    ],
]


@given(st.integers(0, len(MARSH)), st.integers(0, 60), st.lists(st.sampled_from(WORDS) | st.text(max_size=3)))
def test_any_text_gives_tables_or_our_own_error(cut, lost, words):
    with contextlib.suppress(XlrulesError):
        for grid in divisions_from_text(MARSH[:cut] + " ".join(words) + MARSH[cut + lost :], "army.txt"):
            assert len(grid.origins) == len(grid.rows)
            assert len({len(row) for row in grid.rows}) == 1


@pytest.mark.parametrize("fate", ["disbanded", "destroyed"])
def test_a_banner_that_is_gone_is_not_said_to_stop_the_rating(fate):
    _, parts, notices = read(MARSH.replace("4th Wing:", f"5th Wing: {fate}.\n4th Wing:"))
    assert len(parts) == len(read(MARSH)[1])
    assert "not rated" not in " ".join(notices)


@pytest.mark.parametrize(
    ("prose", "ac", "move"), [("(F2, AC 4)", 4, 9), ("(F2); AC: 7", 7, 12), ("(F2), AC 2", 2, 6)]
)
def test_a_bare_ac_moves_as_its_armour_would(prose, ac, move):
    assert banner(f"Each has 90 regulars {prose}.") == (
        [{"role": "troops", "count": 90, "level": 2, "ac": ac, "move": move}],
        f"line 2: no armour is named for AC {ac}, so a move of {move} is assumed.",
    )
