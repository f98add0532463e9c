import pytest

from xlrules.games.battlesystem.importers.five_etools import blocks_from_5etools
from xlrules.games.battlesystem.importers.five_etools.tags import prose

HOOK = "{@atk mw} {@hit 4} to hit, reach 5 ft., one target. {@h}6 ({@damage 1d8 + 2}) slashing damage."
REAVER = {
    "name": "Salt Reaver",
    "source": "Home",
    "size": ["S", "M"],
    "ac": [{"ac": 14, "from": ["{@item hide armor|phb}"]}, {"ac": 16, "condition": "with {@spell barkskin}"}],
    "hp": {"average": 22, "formula": "4d8 + 4"},
    "speed": {"walk": 30, "fly": {"number": 40, "condition": "(hover)"}, "canHover": True},
    "dex": 14,
    "save": {"con": "+3", "int": "-1"},
    "resist": ["cold", "fire", {"resist": ["piercing", "slashing"], "note": "from nonmagical attacks"}],
    "cr": {"cr": "1", "lair": "2"},
    "action": [
        {"name": "Multiattack", "entries": ["The reaver makes two Hook attacks."]},
        {"name": "Hook", "entries": [HOOK]},
    ],
    "spellcasting": [
        {
            "name": "Spellcasting",
            "headerEntries": ["It casts spells (spell save {@dc 12}):"],
            "daily": {"2e": ["{@spell sleep}"]},
            "spells": {"0": {"spells": ["{@spell light}"]}, "1": {"slots": 3, "spells": ["{@spell bane}"]}},
        }
    ],
}


def copy_of(base, source, mods, **fields):
    return {
        "name": "Odo",
        "source": "Home",
        "_copy": {"name": base, "source": source, "_mod": mods},
        **fields,
    }


def copied(mods, **fields):
    return blocks_from_5etools([copy_of("salt reaver", "HOME", mods, **fields), REAVER]).blocks[0]


@pytest.mark.parametrize("data", [REAVER, [REAVER], {"_meta": {}, "monster": [REAVER]}])
def test_a_monster_becomes_a_row(imported, data):
    (row,), _ = imported(data)
    assert [row[key] for key in ("name", "ac", "hp", "hit_dice", "cr")] == ["Salt Reaver", 14, 22, 4, 1]
    assert [row[key] for key in ("attack", "attacks", "attack_bonus")] == ["Hook", 2, 4]


def test_a_level_of_spells_with_no_slots_given_is_cast_at_will(imported):
    levels = {"1": {"spells": ["{@spell magic missile}"]}, "3": {"slots": 2, "spells": ["{@spell fireball}"]}}
    casting = {"name": "Spellcasting", "headerEntries": ["It casts (spell save {@dc 12}):"], "spells": levels}
    (row,), _ = imported(REAVER | {"spellcasting": [casting]})
    assert row["spells"].endswith("magic missile (at will), fireball")


def test_fields_are_worded_as_a_stat_block_prints_them():
    (block,) = blocks_from_5etools(REAVER).blocks
    assert block.speed == "30 ft., fly 40 ft. (hover)"
    assert (block.scores, block.saves) == ({"dex": 14}, {"con": 3, "int": -1})
    assert block.resistances == "cold, fire; piercing, slashing from nonmagical attacks"
    assert block.traits[0].text.splitlines() == [
        "It casts spells (spell save DC 12):",
        "2/day each: sleep",
        "Cantrips (at will): light",
        "1st level (3 slots): bane",
    ]


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atk mw,rw} {@hit -1}", "Melee or Ranged Weapon Attack: -1"),
        ("{@atkr r} {@hit 5}, {@h}3", "Ranged Attack Roll: +5, Hit: 3"),
        ("{@actSave dex} {@dc 13}. {@actSaveFail} 7", "Dexterity Saving Throw: DC 13. Failure: 7"),
        ("Spit {@recharge 5}, Roar {@recharge}", "Spit (Recharge 5-6), Roar (Recharge 6)"),
        ("{@b {@creature wolf|MM|two wolves}} {@spell Bane|XPHB}", "two wolves Bane"),
        ("{@damage 2d6|7} {@filter any beast|bestiary|type=beast}", "2d6 any beast"),
        ({"type": "list", "items": [{"name": "Ray", "entry": "{@dice 1d4}"}]}, "Ray. 1d4"),
    ],
)
def test_tags(tagged, shown):
    assert prose(tagged) == shown


def test_a_copy_is_changed_and_its_base_is_not():
    kick = {"name": "Kick", "entries": ["{@hit 1}"]}
    mods = {
        "*": {"mode": "replaceTxt", "replace": r"the (r)eaver", "with": "Odo$1", "flags": "i"},
        "action": [{"mode": "appendArr", "items": kick}, {"mode": "scalarAddHit", "scalar": 2}],
        "hp": {"mode": "scalarMultProp", "prop": "average", "scalar": 0.5, "floor": True},
        "_": {
            "mode": "replaceSpells",
            "spells": {"1": [{"replace": "{@spell bane}", "with": "{@spell hex}"}]},
        },
    }
    odo, reaver = blocks_from_5etools([copy_of("Salt Reaver", "Home", mods, ac=[11]), REAVER]).blocks
    assert (odo.ac, odo.hp, reaver.hp) == ("11", "11", "22")
    assert (odo.actions[0].text, odo.actions[2].text) == ("Odor makes two Hook attacks.", "+3")
    assert odo.traits[0].text.endswith("hex") and reaver.traits[0].text.endswith("bane")


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ({"mode": "removeArr", "names": "Multiattack"}, ["Hook"]),
        ({"mode": "replaceArr", "replace": "Hook", "items": {"name": "Axe"}}, ["Multiattack", "Axe"]),
        ({"mode": "insertArr", "index": 1, "items": {"name": "Axe"}}, ["Multiattack", "Axe", "Hook"]),
        ({"mode": "renameArr", "renames": {"rename": "Hook", "with": "Axe"}}, ["Multiattack", "Axe"]),
        ("remove", []),
    ],
)
def test_changes_to_a_list(change, names):
    assert [action.name for action in copied({"action": change}).actions] == names


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "replaceArr", "replace": "Bite", "items": {}},
        {"mode": "newFangled"},
        {"mode": "replaceTxt", "replace": "(a+)+$", "with": ""},
        {"mode": "appendArr", "items": {"entries": ["{@hit <$to_hit__str$>}"]}},
    ],
)
def test_a_change_that_cannot_be_made_refuses_the_row(change):
    assert "cannot be made" in copied({"action": change}).problem


def test_a_copy_of_a_monster_in_the_bestiary(imported):
    renamed = {"*": {"mode": "replaceTxt", "replace": "the ogre", "with": "Odo"}}
    (row,), _ = imported([copy_of("Ogre", "MM", renamed, hp={"average": 80})])
    assert [row[key] for key in ("name", "ac", "hp", "attack", "attack_bonus")] == [
        "Odo",
        11,
        80,
        "Greatclub",
        6,
    ]


def test_a_copy_adds_to_or_replaces_what_the_bestiary_has(imported):
    reckless = {"name": "Reckless", "entries": ["It can gain advantage on all melee attack rolls."]}
    copies = [
        copy_of("Wolf", "MM", {"trait": {"mode": "appendArr", "items": reckless}}),
        copy_of("Wolf", "MM", {}, trait=[reckless]),
        copy_of("Skeleton", "MM", {}, vulnerable=None),
        copy_of("Mage", "XMM", {}),
    ]
    (added, replaced, skeleton, mage), _ = imported(copies)
    assert added["traits"].endswith("; Reckless") and "Pack Tactics" in added["traits"]
    assert replaced["traits"] == "Reckless"
    assert (skeleton["vulnerabilities"], skeleton["immunities"], mage["hp"]) == (None, "poison", 81)


@pytest.mark.parametrize(
    ("monster", "reason"),
    [
        (copy_of("Ogre", "Other", {}), "not in this file or the bestiary"),
        (copy_of("Mire Baron", "MM", {}), "not in this file or the bestiary"),
        (copy_of("Ogre", "MM", {"action": {"mode": "removeArr", "names": "Greatclub"}}), "changes the text"),
        (
            copy_of("Ogre", "MM", {"*": {"mode": "replaceTxt", "replace": "2d8", "with": "3d8"}}),
            "changes the text",
        ),
        (copy_of("Odo", "Home", {}), "copy each other"),
        ({"name": "Odo", "_copy": {"name": "Ogre", "_templates": [{"name": "Ghostly"}]}}, "template"),
        ({"name": "Ogre", "hp": {"average": 5}}, "no AC"),
    ],
)
def test_a_refused_row_stops_no_other(imported, monster, reason):
    (refused, reaver), _ = imported([monster, REAVER])
    assert reason in refused["ac"].why and reaver["ac"] == 14


def test_a_sphere_has_its_radius_and_not_its_range(imported):
    text = (
        "{@actSave dex} {@dc 10}, each creature in a 10-foot-radius Sphere centered on a point within 30 feet."
        " {@actSaveFail} 7 ({@damage 2d6}) Radiant damage."
    )
    (row,), _ = imported(REAVER | {"action": [{"name": "Spit", "entries": [text]}]})
    assert "10-foot sphere" in row["area"]


def test_a_daily_limit_in_the_name_holds_for_a_spell_listed_as_at_will(imported):
    casting = {"name": "Innate Spellcasting (1/Day)", "will": ["{@spell sleep}"]}
    (row,), _ = imported(REAVER | {"spellcasting": [casting]})
    assert row["spells"].endswith("sleep (1/day)")


def test_one_notice_names_the_monsters_whose_other_versions_are_skipped():
    chief = REAVER | {"name": "Salt Chief", "_versions": [{"name": "Salt Chief (Archer)"}]}
    (notice,) = blocks_from_5etools([REAVER, chief]).notices
    assert "versions" in notice and "Salt Chief" in notice and "Reaver" not in notice


def test_a_template_in_the_file_changes_a_copy_but_not_the_copys_own_fields(imported):
    mods = {"immune": {"mode": "appendIfNotExistsArr", "items": "cold"}, "_": {"mode": "maxSize", "max": "S"}}
    applied = {"_root": {"speed": {"walk": 10, "fly": 50}, "ac": [20]}, "_mod": mods}
    base = {
        "name": REAVER["name"],
        "source": REAVER["source"],
        "_templates": [{"name": "Icy", "source": "X"}],
    }
    (_, icy), _ = imported(
        {
            "monster": [REAVER | {"immune": None}, {"name": "Icy Reaver", "_copy": base, "ac": [17]}],
            "monsterTemplate": [{"name": "Icy", "source": "X", "apply": applied}],
        }
    )
    assert (icy["ac"], icy["fly"], icy["immunities"], icy["creature_size"]) == (17, 50, "cold", "small")
