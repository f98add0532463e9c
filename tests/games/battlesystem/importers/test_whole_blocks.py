"""Everything in a stat block beyond its routine, from text, JSON and tables."""

import csv
import io
import textwrap

import pytest

from tests.support import results
from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row
from xlrules.games.battlesystem.rules import bestiary, units
from xlrules.rosters.options import Options
from xlrules.rosters.reading import read_roster

HOOK = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage."
HALF = "must make a DC 14 Dexterity save, taking 21 (6d6) fire damage on a failure, or half as much on a success."
TRAITS = {
    "Pack Tactics": "It has advantage if one of its allies is within 5 feet.",
    "Regeneration": "It regains 5 hit points at the start of its turn. If it takes cold damage, this stops.",
    "Smoky Aura": "It reeks.",
}
ACTIONS = {
    "Hook": HOOK,
    "Breath Weapons (Recharge 5-6)": "It uses one of the following breath weapons.\n"
    f"Ember Breath. It exhales a 30-foot cone. Each creature in it {HALF}\nDrowsy Breath. They sleep.",
}
LEGENDARY = {"Swipe": "It makes one hook attack.", "Glower (Costs 2 Actions)": "One creature is frightened."}
RESISTS = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
ROW = {
    "creature_size": "large",
    "fly": 60,
    "str_save": 2,
    "dex_save": 3,
    "cha_save": -1,
    "resistances": RESISTS,
    "immunities": "fire",
    "vulnerabilities": "thunder",
    "traits": "Pack Tactics; Regeneration 5 (cold); Smoky Aura; Parry; Drowsy Breath; Glower",
    "area": "Ember Breath 6d6 fire, 30-foot cone, Dex 14, recharge 5-6",
    "legendary": "2 x Hook +4 1d8+2 slashing, melee",
}


def prose(entries):
    return "\n".join(f"{name}. {text}" for name, text in entries.items())


def listed(entries, name="name", text="desc"):
    return [{name: title, text: words} for title, words in entries.items()]


BODY = f"""{prose(TRAITS)}
Actions
{prose(ACTIONS)}
Reactions
Parry. It adds 2 to its AC.
Legendary Actions
It can take 2 legendary actions.
{prose(LEGENDARY)}
"""
OF_2014 = f"""Kiln Drake
Large dragon, neutral
Armor Class 14
Hit Points 22 (4d8 + 4)
Speed 30 ft., fly 60 ft. (hover)
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 12 (+1) 10 (+0) 10 (+0) 8 (−1)
Saving Throws Dex +3
Damage Vulnerabilities thunder
Damage Resistances {RESISTS}
Damage Immunities fire
Condition Immunities poisoned
Senses darkvision 60 ft.
Challenge 1 (200 XP)
{BODY}"""
OF_2024 = f"""Kiln Drake
Large Dragon, Neutral
AC 14 Initiative +1 (11)
HP 22 (4d8 + 4)
Speed 30 ft., Fly 60 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 14 +2 +2 Dex 12 +1 +3 Con 12 +1 +1
Int 10 +0 +0 Wis 10 +0 +0 Cha 8 −1 −1
Vulnerabilities Thunder
Resistances {RESISTS}
Immunities Fire
CR 1 (XP 200; PB +2)
Traits
{BODY.replace("It can take 2 legendary actions.", "Legendary Action Uses: 2 (3 in Lair).")}"""
BITS = {
    "name": "Kiln Drake",
    "size": "Large",
    "armor_class": [{"type": "natural", "value": 14}],
    "hit_points": 22,
    "speed": {"walk": "30 ft.", "fly": "60 ft."},
    "strength": 14,
    "dexterity": 12,
    "charisma": 8,
    "proficiencies": [{"value": 3, "proficiency": {"index": "saving-throw-dex"}}],
    "damage_resistances": RESISTS.split("; "),
    "damage_immunities": ["fire"],
    "damage_vulnerabilities": ["thunder"],
    "special_abilities": listed(TRAITS),
    "actions": [
        {"name": "Hook", "desc": HOOK},
        {
            "name": "Breath Weapons",
            "desc": ACTIONS["Breath Weapons (Recharge 5-6)"],
            "usage": {"type": "recharge on roll", "min_value": 5},
        },
    ],
    "reactions": listed({"Parry": ""}),
    "legendary_desc": "It can take two legendary actions.",
    "legendary_actions": listed(LEGENDARY),
}
INITIATIVE = {
    "Name": "Kiln Drake",
    "Type": "Large dragon",
    "AC": {"Value": 14},
    "HP": {"Value": 22},
    "Speed": ["walk 30 ft.", "fly 60 ft."],
    "Abilities": {"Str": 14, "Dex": 12, "Cha": 8},
    "Saves": [{"Name": "Dex", "Modifier": 3}],
    "DamageResistances": RESISTS.split("; "),
    "DamageImmunities": ["fire"],
    "DamageVulnerabilities": ["thunder"],
    "Traits": listed(TRAITS, "Name", "Content"),
    "Actions": listed(ACTIONS, "Name", "Content"),
    "Reactions": [{"Name": "Parry"}],
    "LegendaryActions": listed({"": "It can take 2 legendary actions."} | LEGENDARY, "Name", "Content"),
}
TABLE = {
    "Name": "Kiln Drake",
    "Size": "Large",
    "AC": "14 (natural armor)",
    "HP": "22 (4d8 + 4)",
    "Speed": "30 ft., fly 60 ft.",
    "Strength": 14,
    "Dexterity": 12,
    "Charisma": 8,
    "Saving Throws": "Dex +3",
    "Damage Vulnerabilities": "thunder",
    "Damage Resistances": RESISTS,
    "Damage Immunities": "fire",
    "CR": "None (XP 0)",
    "Traits": prose(TRAITS),
    "Actions": prose(ACTIONS),
    "Reactions": "Parry. It adds 2 to its AC.",
    "Legendary Actions": "It can take 2 legendary actions.\n" + prose(LEGENDARY),
}


def as_csv(row):
    text = io.StringIO()
    csv.writer(text).writerows([row, row.values()])
    return text.getvalue()


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def rated_file(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return read_roster([tmp_path / name], Options())


def row_with(**fields):
    """The row of a monster with a hook. Each field's entries are given as a dictionary."""
    fields["actions"] = {"Hook": HOOK} | fields.get("actions", {})
    given = {
        key: list(map(Entry._make, value.items())) if isinstance(value, dict) else value
        for key, value in fields.items()
    }
    return monster_row(StatBlock("line 1", "Drake", **given))[0]


@pytest.mark.parametrize(
    ("contents", "name"),
    [
        (OF_2014, "a.txt"),
        (OF_2014.replace("\n", " "), "a.txt"),
        *((wrapped(OF_2014, width), "a.txt") for width in (24, 37, 50)),
        (OF_2024, "a.txt"),
        (BITS, "a.json"),
        (INITIATIVE, "a.json"),
        (as_csv(TABLE), "a.csv"),
    ],
    ids=range(9),
)
def test_every_format_gives_the_whole_monster(imported, contents, name):
    (row,), _ = imported(contents, name)
    row.setdefault("creature_size", row.get("Size", "").lower())
    assert {field: row[field] for field in ROW} == ROW


def test_a_tables_prose_is_not_taken_for_a_field_and_its_cr_is_not_needed(tmp_path):
    roster = rated_file(tmp_path, "a.csv", as_csv(TABLE))
    assert not results(roster)[0]["problem"]
    assert roster.values.column(units.traits)[0] == ROW["traits"]


@pytest.mark.parametrize(("name", "ac"), [("Werewolf", 12), ("Werewolf, Human Form", 11)])
def test_a_listed_shapechanger_has_the_ac_of_the_form_whose_attacks_it_takes(tmp_path, name, ac):
    row = {"name": name, "ac": "11 in humanoid form, 12 in wolf or hybrid form", "hp": 58}
    assert rated_file(tmp_path, "a.csv", as_csv(row)).values.column(units.ac)[0] == ac


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("KING'S HERALD OF WAR\nMedium fey", "King's Herald of War"),
        ("{{monster,frame\n## Grove\n*Huge hazard/swarm, evil*", "Grove"),
    ],
)
def test_names_and_many_attacks_do_not_stop_a_row(tmp_path, heading, name):
    attacks = "".join(f"Improvised Throwing Gadget Mark {letter}. {HOOK}\n" for letter in "ABCDEFGH")
    roster = rated_file(
        tmp_path, "a.md", f"{heading}\nArmor Class 14\nHit Points 22 (4d8 + 4)\nActions\n{attacks}"
    )
    assert (roster.names[0], results(roster)[0]["round_damage"]) == (name, 6)


@pytest.mark.parametrize(
    ("name", "text", "area"),
    [
        (
            "Jet (Recharge 6)",
            f"A 60-foot line that is 10 feet wide. Each creature {HALF}",
            "60-foot line 10 feet wide, Dex 14, recharge 6",
        ),
        (
            "Jet",
            f"It spits a stream 5 feet wide and 30 feet long. Each creature {HALF}",
            "30-foot line, Dex 14",
        ),
        ("Jet (2/Day)", f"Each creature within 10 feet of it {HALF}", "10-foot sphere, Dex 14, 2 uses"),
        (
            "Jet",
            "All in a 20-foot cube take 21 (6d6) fire damage; a successful DC 14 Dex save reduces it to half.",
            "20-foot cube, Dex 14",
        ),
        (
            "Jet",
            "All in a 20-foot cube take 21 (6d6) fire damage. A successful DC 14 Dex save halves it.",
            "20-foot cube, Dex 14",
        ),
        ("Jet", f"It picks up to three creatures within 30 feet. Each {HALF}", "3 targets, Dex 14"),
        (
            "Jet",
            "One creature must succeed on a DC 14 Wisdom save or take 21 (6d6) fire damage.",
            "one target, Wis 14 negates",
        ),
        ("Jet", "Each creature in a 20' cube: 21 (6d6) fire (DC 14 Con half).", "20-foot cube, Con 14"),
        ("Jet", "Each creature in a 15-foot cone takes 21 (6d6) fire damage.", "15-foot cone, no save"),
        (
            "Jet (Recharge 4–6)",
            "Dexterity Saving Throw: DC 14, each enemy in a 20-foot-radius Sphere centered on a point within 90 feet."
            " Failure: 21 (6d6) Fire damage. Success: Half damage.",
            "20-foot sphere, Dex 14, recharge 4-6",
        ),
    ],
)
def test_an_area_has_its_shape_save_and_limit(name, text, area):
    row = row_with(actions={name: text})
    assert (row["area"], row["traits"]) == (f"Jet 6d6 fire, {area}", None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Jet", f"One creature that it is grappling {HALF}"),
        ("Jet", f"Each creature that starts its turn within 10 feet {HALF}"),
        ("Jet (While Bloodied)", f"Each creature within 10 feet {HALF}"),
        ("Jet", f"Each undead within 30 feet {HALF}"),
        ("Jet", f"Each creature coated in tar within 30 feet {HALF}"),
        ("Jet", f"One creature within 30 feet that it bit in the last minute {HALF}"),
        ("Jet", f"Each creature within 20 feet {HALF} The drake is then destroyed."),
        ("Jet", "The held creature takes 21 (6d6) fire damage."),
        ("Jet", f"Each creature in its aura {HALF}"),
        ("Jet", "Each creature in a 15-foot cone must succeed on a DC 14 Wisdom save or be stunned."),
    ],
)
def test_an_action_that_an_area_cannot_hold_is_named(name, text):
    row = row_with(actions={name: text})
    assert (row["area"], row["traits"]) == (None, "Jet")


@pytest.mark.parametrize(
    "offer", ["It uses one of the following breath weapons:", "It uses one of the following:"]
)
def test_a_breath_that_is_listed_apart_shares_the_limit_of_the_entry_that_offers_it(offer):
    row = row_with(
        actions={
            "Fumes of Breath (Recharge 6)": offer,
            "Ember Breath": f"Each creature in a 30-foot cone {HALF}",
        }
    )
    assert row["area"] == "Ember Breath 6d6 fire, 30-foot cone, Dex 14, recharge 6"


def test_a_paragraph_that_is_stored_as_an_entry_does_not_part_a_breath_from_its_limit():
    row = row_with(
        actions={
            "Breath Weapons (Recharge 6)": "It uses one of the following breath weapons:",
            "Heavy Breath": "It exhales.",
            "Everything in that area weighs twice as much as before": "This lasts a round.",
            "Ember Breath": f"Each creature in a 30-foot cone {HALF}",
        }
    )
    assert row["area"] == "Ember Breath 6d6 fire, 30-foot cone, Dex 14, recharge 6"


def test_of_two_breaths_with_one_recharge_the_stronger_is_counted_and_the_other_named():
    options = f"Thin Breath. A 15-foot line. Each {HALF} Wide Breath. A 30-foot cone. Each {HALF}"
    row = row_with(actions={"Breaths (Recharge 6)": f"It uses one of the following breaths. {options}"})
    assert (row["area"], row["traits"]) == (
        "Wide Breath 6d6 fire, 30-foot cone, Dex 14, recharge 6",
        "Thin Breath",
    )


@pytest.mark.parametrize(
    ("name", "lead", "limit"),
    [
        ("Jet", "(Recharge 5-6). ", "recharge 5-6"),
        ("Jet (Recharges 5-6)", "", "recharge 5-6"),
        ("Jet (Recharge: Short/Long Rest)", "", "1 use"),
        ("Jet (1/Week)", "", "1 use"),
    ],
)
def test_a_limit_is_read_however_it_is_printed(name, lead, limit):
    row = row_with(actions={name: f"{lead}Each creature in a 30- foot cone {HALF}"})
    assert row["area"] == f"Jet 6d6 fire, 30-foot cone, Dex 14, {limit}"


@pytest.mark.parametrize(
    ("printed", "typed", "notice"),
    [
        ("6d6", "l0d8", "l0d8"),
        ("6d6", "6dG", "6dg"),
        ("DC 14 Dexterity save", "Dexterity saving throw", "no DC"),
        ("a 30-foot cone", "its aura", "area or targets"),
    ],
)
def test_an_area_whose_figures_cannot_be_read_gets_a_notice(printed, typed, notice):
    jet = Entry("Jet", f"Each creature in a 30-foot cone {HALF}".replace(printed, typed))
    row, (said,) = monster_row(StatBlock("line 1", "Drake", actions=[jet]))
    assert (row["area"], row["traits"]) == (None, "Jet")
    assert notice in said


@pytest.mark.parametrize(
    ("lead", "remark"),
    [
        ("Each creature that isn't a fiend in a 30-foot cone", "only some creatures"),
        ("It exhales several 30-foot cones. Each creature in one", "in part"),
    ],
)
def test_what_an_area_cannot_say_of_its_targets_is_named(lead, remark):
    row = row_with(actions={"Jet": f"{lead} {HALF}"})
    assert (row["area"], row["traits"]) == ("Jet 6d6 fire, 30-foot cone, Dex 14", f"Jet ({remark})")


@pytest.mark.parametrize(
    ("name", "lead"),
    [
        ("Shared Spellcasting (Coven Only)", "The hags share these."),
        ("Spellcasting", "When its coven is near, it casts these."),
        ("Spellcasting", "While it is a gem, it casts these."),
    ],
)
def test_spells_that_it_cannot_always_cast_alone_are_named_and_not_counted(name, lead):
    row = row_with(traits={name: f"{lead}\n3rd level (3 slots): lightning bolt"})
    assert (row["spells"], row["traits"]) == (None, name.partition(" (")[0])


@pytest.mark.parametrize(
    ("terms", "trait"),
    [
        (" if it has at least 1 hit point and hasn't taken radiant damage.", "Regeneration 9 (radiant)"),
        (". This stops if it hasn't been in water today.", "Regeneration (on its own terms)"),
    ],
)
def test_regeneration_keeps_all_its_terms_or_is_not_used(terms, trait):
    text = f"It regains 9 hit points at the start of its turn{terms}"
    assert row_with(traits={"Regeneration": text})["traits"] == trait


def test_spellcasting_is_not_taken_for_an_option_of_the_action_before_it():
    row = row_with(
        actions={"Rings": "It causes one of the following effects:", "Spellcasting": "At will: sleep"}
    )
    assert (row["spells"], row["traits"]) == ("sleep (at will)", "Rings")


def test_a_paragraph_that_introduces_an_attack_is_named():
    lead = "Two drakes side by side can work a ballista"
    assert row_with(actions={lead: "One gains this action:", "Ballista": HOOK})["traits"] == lead


def test_a_spell_that_runs_into_the_next_trait_is_still_found():
    row = row_with(traits={"Spellcasting": "3/day each: blink, shatter Sand Stride. It sinks into sand."})
    assert "shatter (3/day)" in row["spells"]


def test_what_else_an_area_does_is_named():
    row = row_with(
        actions={
            "Multiattack": "It makes two Hook attacks and uses Jet.",
            "Jet": f"One creature {HALF} It is also knocked prone.",
        }
    )
    assert row["traits"] == "Jet (prone); Jet (within Multiattack)"


@pytest.mark.parametrize(
    ("name", "text", "trait"),
    [
        (
            "Sneak Attack (1/Turn)",
            "It deals an extra 7 (2d6) damage when it has advantage.",
            "Sneak Attack 2d6",
        ),
        (
            "Martial Advantage",
            "It can deal an extra 10 (3d6) damage if an ally is within 5 feet.",
            "Martial Advantage 3d6",
        ),
        (
            "Relentless (Recharges after a Rest)",
            "If it takes 9 damage or less that would reduce it to 0 hp, it is reduced to 1 hp instead.",
            "Relentless 9",
        ),
        (
            "Regeneration",
            "It regains 7 hit points at the start of its turn if it has at least 1 hit point.",
            "Regeneration 7",
        ),
        (
            "Regeneration",
            "It regains 7 hp at the start of its turn if it is in water.",
            "Regeneration (on its own terms)",
        ),
        (
            "Undead Fortitude",
            "It makes a Constitution saving throw, and on a success drops to 1 hp.",
            "Undead Fortitude",
        ),
        ("Undead Fortitude (1/Day)", "It falls, but gets up again.", "Undead Fortitude (on its own terms)"),
        ("Sneak Attack (1/Day)", "It deals an extra 7 (2d6) damage.", "Sneak Attack (on its own terms)"),
        ("Sneak Attack (1/Turn)", "It deals an extra 7 (2d6) damage.", "Sneak Attack 2d6"),
        ("Pack Tactics", "While in darkness, it has advantage.", "Pack Tactics (on its own terms)"),
        (
            "Angelic Weapons",
            "Its weapons deal an extra 4d8 radiant damage.",
            "Angelic Weapons (its extra damage)",
        ),
        ("Brute", "It deals one extra die (included in the attack).", None),
    ],
)
def test_a_trait_takes_its_figures_from_its_prose(name, text, trait):
    assert row_with(traits={name: text})["traits"] == trait


def test_a_swarm_has_its_lesser_damage_and_a_trait_makes_weapons_magical():
    bites = (
        HOOK.removesuffix(".")
        + ", or 3 (1d6) slashing damage if the swarm has half of its hit points or fewer."
    )
    row = row_with(
        actions={"Hook": bites}, traits={"Swarm": "", "Holy Arms": "Its weapon attacks are magical."}
    )
    assert (row["traits"], row["weapons"]) == ("Swarm 1d6; Holy Arms", "magical")


@pytest.mark.parametrize(
    ("text", "spells"),
    [
        (
            "It is a 5th-level spellcaster (spell save DC 13, +5 to hit with spell attacks).\n"
            "Cantrips (at will): fire bolt\n1st level (4 slots): shield*, sleep\n3rd level (2 slots): fireball\n"
            "* It casts these before a fight.",
            "DC 13, +5, caster level 5, slots 4/0/2: fire bolt, shield, sleep, fireball",
        ),
        (
            "It casts one of these (spell save DC 15):\nAt Will: Light, Shatter (level 3 version)\n"
            "2/Day Each: Fireball",
            "DC 15: light (at will), shatter (level 3, at will), fireball (2/day)",
        ),
        ("Save DC 12. 1/day each: fly cone of cold", "DC 12: fly (1/day), cone of cold (1/day)"),
        ("Save DC 12.\n3/day: shatter\n\nLong Stride. It is quick.", "DC 12: shatter (3/day)"),
        ("It can innately cast heat metal (spell save DC 10).", "DC 10: heat metal (1/day)"),
    ],
)
def test_spells_keep_their_slots_and_uses(text, spells):
    assert row_with(traits={"Spellcasting": text})["spells"] == spells


@pytest.mark.parametrize(
    ("options", "attacks"),
    [
        ({"Swipe": "It moves up to half its speed, and it makes one Hook attack."}, "3 x Hook"),
        ({"Swipe (Costs 2 Actions)": "It makes a hook attack."}, "1 x Hook"),
        (
            {"Swipe": "It makes a hook attack. It can't take this action again until its next turn."},
            "1 x Hook",
        ),
        (
            {
                "Swipe": "It makes a hook attack.",
                "Stamp (Costs 2 Actions)": HOOK.replace("6 (1d8 + 2)", "3d12"),
            },
            "1 x Hook; 1 x Stamp",
        ),
        ({"Order": "One ally makes a hook attack if it can hear it."}, ""),
    ],
)
def test_legendary_attacks_are_the_most_damage_that_the_budget_buys(options, attacks):
    printed = row_with(legendary_actions=options)["legendary"] or ""
    assert "; ".join(one.partition(" +4")[0] for one in printed.split("; ")) == attacks


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        ("Cold; damage from nonmagical, non-silvered weapons", f"{RESISTS} that aren't silvered"),
        ("cold; nonmagic B/P/S attacks", RESISTS),
        ("fire, Stony Hide", "fire; not counted: stony hide"),
        ("fire, piercing from holy weapons", "fire; not counted: piercing from holy weapons"),
        ("False", None),
    ],
)
def test_a_defence_that_is_not_understood_is_marked_and_stops_nothing(typed, held):
    assert row_with(resistances=typed)["resistances"] == held


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (
            "Orc CR 1/3\nAC 13, touch 10, flat-footed 13\nhp 6 (1d10+1)\nFort +3, Ref +0, Will -1",
            "Pathfinder",
        ),
        ("Orc Creature 0\nAC 15; Fort +6, Ref +4, Will +2\nHP 15\nMelee axe +7, Damage 1d6+3", "Pathfinder"),
        ("Orc\nAC 6 [13], HD 1 (4hp), Att 1 × axe (1d6), THAC0 19 [0]", "before its 3rd edition"),
    ],
)
def test_another_games_stat_block_is_refused_as_that(imported, text, game):
    with pytest.raises(XlrulesError, match=game):
        imported(text, "orc.txt")


def test_another_games_block_among_5e_ones_stops_only_its_own_row(tmp_path):
    other = "Orc\nAC 13, touch 10, flat-footed 13\nhp 6 (1d10+1)\nFort +3, Ref +0, Will -1\n"
    drake, orc = results(rated_file(tmp_path, "a.txt", OF_2014 + other))
    assert not drake["problem"]
    assert "Pathfinder" in orc["problem"]


@pytest.mark.parametrize(("name", "bonus"), [("Kraken", 10 + 7), ("Purple Worm", 9 + 5), ("Mule", 2 + 2)])
def test_the_bestiary_has_the_bonus_that_strength_and_proficiency_give(name, bonus):
    assert next(row for row in bestiary.table.rows if row["name"] == name)["attack_bonus"] == bonus


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Its weapons are silvered.", "silvered"),
        ("Its weapon attacks are magical.", "magical"),
        ("While it is in moonlight, its weapon attacks are magical.", None),
    ],
)
def test_a_trait_makes_its_weapons_special_only_if_it_always_holds(text, weapons):
    assert row_with(traits={"Moon Blades": text})["weapons"] == weapons
