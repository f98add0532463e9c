"""Stat blocks as DMs copy them from a PDF, a web page, Homebrewery or an Obsidian note."""

import pytest

from xlrules.games.battlesystem.importers.formats import monsters_from_text
from xlrules.games.battlesystem.importers.stat_block import ABILITIES

BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
CONE = (
    "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking 14 (4d6) fire damage on a"
    " failed save, or half as much damage on a successful one."
)
HEADINGS = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n"
ROWS = ["18 +4 +6", "8 -1 -1", "14 +2 +4", "3 -4 -4", "10 +0 +0", "6 -2 -2"]


def read(text):
    headings, cells = monsters_from_text(text, "notes.md").rows
    return dict(zip(headings, cells, strict=True))


def pasted(lines="", traits="", actions="", name="Fen Hound"):
    head = f"{name}\nLarge beast, unaligned\nArmor Class 13\nHit Points 30\n{lines}\nChallenge 2 (450 XP)"
    return read(f"{head}\n{traits}\nActions\n{BITE}\n{actions}")


def table(names, between=" "):
    return "\n".join(f"{name}\n{row.replace(' ', between)}" for name, row in zip(names, ROWS, strict=True))


@pytest.mark.parametrize(
    "scores",
    [
        table(["S tr", "D ex", "C on", "I nt", "W is", "C ha"]),
        table(["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]),
        table(map(str.upper, ABILITIES), "\n"),
        f"{HEADINGS}|+6|-1|+4|-4|+0|-2|",
        f"{HEADINGS}|Score|18|8|14|3|10|6|\n|Mod|+4|-1|+2|-4|+0|-2|\n|Save|+6|-1|+4|-4|+0|-2|",
        f"{HEADINGS}|18 (+4)|8 (&minus;1)|14 (+2)|3 (-4)|10 (+0)|6 (-2)|\nSaving Throws Str +6, Con +4",
    ],
)
def test_saves_are_read_from_each_layout_of_the_scores(scores):
    row = pasted(scores)
    assert [row[f"{ability}_save"] for ability in ABILITIES] == [6, -1, 4, -4, 0, -2]


def test_scores_that_cannot_be_read_get_a_notice():
    assert "Check its saves" in pasted(f"{HEADINGS}|18|8|?|3|10|6|")["Import notices"]


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        ("Speed 30 ft., \ufb02y 80 ft.", "fly", 80),
        ("Speed 20 ft., 40 ft. fly", "fly", 40),
        ("Speed 20 ft. fly 40 ft.", "fly", 40),
        ("Damage Immunities \ufb01re", "immunities", "fire"),
        ("Damage Immunities [[Damage Types#Poison|poison]]", "immunities", "poison"),
        ("Damage Resistances fire\nDamage Resistances cold", "resistances", "cold, fire"),
        ("**Weaknesses:** fire", "vulnerabilities", "fire"),
        ("Saving Throws STR +6, CON +4", "str_save", 6),
        ("Saving Throws Dex +1,\nStr +6", "str_save", 6),
        ("Saving Throw Proficiencies Str +6", "str_save", 6),
        ("damage resistances: cold", "resistances", "cold"),
        ("**Damage Resistances.** cold", "resistances", "cold"),
        ("Resistant cold\nImmune fire", "immunities", "fire"),
        ("Movement 30 ft., fly 60 ft.", "fly", 60),
        ("**Resist:** cold", "resistances", "cold"),
        ("**Immune:** acid", "immunities", "acid"),
    ],
)
def test_a_labelled_line(lines, field, value):
    assert pasted(lines)[field] == value


@pytest.mark.parametrize(
    ("trait", "defences"),
    [
        (
            "Hide. The hound has resistance to piercing and slashing damage.",
            ["piercing, slashing", None, None],
        ),
        ("Gel. It is vulnerable to cold damage and has Immunity to Acid damage.", [None, "acid", "cold"]),
        ("Purity. The hound is immune to disease and poison.", [None, "poison", None]),
        (
            "Ward. While awake, it adds 2 to its AC (included above). In addition, it is resistant to force damage.",
            ["force", None, None],
        ),
        ("Shade. While in darkness, it grows. It has resistance to cold damage.", [None] * 3),
        ("Rage (2/Day). The hound has resistance to slashing damage.", [None] * 3),
        ("Collar. Its collar has AC 15. It is immune to poison damage.", [None] * 3),
        ("Gift. The rider has resistance to fire damage.", [None] * 3),
    ],
)
def test_a_defence_in_a_trait_counts_if_the_monster_always_has_it(trait, defences):
    row = pasted(traits=trait)
    assert [row["resistances"], row["immunities"], row["vulnerabilities"]] == defences


@pytest.mark.parametrize(
    "action",
    [
        f"Fury (Recharge 5-6). It produces one of the following magical effects:\nHeal. It glows.\nFlare. {CONE}",
        f"Fury (Recharge 5-6). It makes one of the following effects (its choice):\nFlare. {CONE}",
        f"Breaths (Recharge 5-6). It uses one of the following breath weapons.\nFlare. {CONE}",
        f"***Flare.*** ***Recharge 5-6.*** {CONE}",
        f"**Flare (Recharge 5-6)**\n{CONE}",
    ],
)
def test_an_area_keeps_its_recharge(action):
    assert pasted(actions=action)["area"] == "Flare 4d6 fire, 15-foot cone, Dex 13, recharge 5-6"


@pytest.mark.parametrize("heading", ["Bonus Action", "Reaction"])
def test_a_heading_may_be_singular(heading):
    row = pasted(actions=f"### {heading}\n{BITE.replace('Bite', 'Snap')}")
    assert (row["other_attacks"], row["traits"]) == (None, "Snap")


def test_a_heading_may_count_the_legendary_actions():
    row = pasted(actions="### Legendary Actions (2 per round)\nSnap. The hound makes one bite attack.")
    assert row["legendary"] == "2 x Bite +4 1d6+2 piercing, melee"


@pytest.mark.parametrize("comment", ["<!--\n{}\n-->", "%% {} %%"])
def test_an_attack_in_a_comment_is_not_read(comment):
    assert pasted(actions=comment.format(BITE.replace("Bite", "Old")))["other_attacks"] is None


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"lines": "Saving Throws Str, Con"}, "Str, Con"),
        ({"lines": "Speed 9 m"}, "metres"),
        ({"traits": "Brave. It is brave.\nDamage Resistances cold"}, "Damage Resistances cold"),
        ({"actions": BITE.replace("Bite", "2x Claw")}, "2x Claw"),
    ],
)
def test_a_figure_that_is_not_read_gets_a_notice(parts, words):
    assert words in pasted(**parts)["Import notices"]


def test_hit_points_with_a_space_in_them_get_a_notice():
    row = read(f"Hound\nArmor Class 13\nHit Points 1 30 (20d10 + 20)\nActions\n{BITE}")
    assert "1 30" in row["Import notices"]


def test_a_line_may_break_before_a_minus():
    claw = BITE.replace("Bite", "Claw").replace("5 (1d6 + 2)", "2 (1d6\n- 1)")
    assert pasted(actions=claw)["other_attacks"] == "1 x Claw +4 1d6-1 piercing, melee"


@pytest.mark.parametrize("dice", ["6 (`1d8 + 2`)", "6 (`dice: 1d8+2`)", "`dice:1d8+2|avg` (`1d8 + 2`)"])
def test_a_callout_with_dice_to_roll(dice):
    claw = f"Claw. Melee Weapon Attack: `+5` to hit, reach 5 ft., one target. Hit: {dice} slashing damage."
    row = pasted(actions=claw, name="> [!statblock] Fen Hound")
    assert (row["name"], row["other_attacks"]) == ("Fen Hound", "1 x Claw +5 1d8+2 slashing, melee")


def test_a_statblock_with_keys_of_the_dms_own():
    actions = f"actions:\n  - name: Flare\n    recharge: 5-6\n    desc: {CONE}"
    row = read(f"```statblock\nname: Ray\nac: 13\nhp: 45\nresistances: cold\n{actions}\n```")
    assert (row["resistances"], row["area"]) == ("cold", "Flare 4d6 fire, 15-foot cone, Dex 13, recharge 5-6")


@pytest.mark.parametrize(
    ("name", "feet", "kind"),
    [("Knife", 30, "thrown"), ("Thorns", 30, "ranged"), ("Flying Sword", 120, "ranged")],
)
def test_a_hand_weapon_with_one_short_range_is_thrown(name, feet, kind):
    attack = (
        f"{name}. Melee or Ranged Attack Roll: +4, reach 5 ft. or range {feet} ft. Hit: 1d4 piercing damage."
    )
    assert pasted(actions=attack)["other_attacks"] == f"1 x {name} +4 1d4 piercing, {kind}"


@pytest.mark.parametrize(
    ("listed", "names"),
    [
        ("bless guiding bolt mass cure wounds", ["bless", "guiding bolt", "mass cure wounds"]),
        ("shield of faith shield light", ["shield of faith", "shield", "light"]),
        ("bog curse fireball mire step", ["bog curse", "fireball", "mire step"]),
        ("bone shield", ["bone shield"]),
    ],
)
def test_spells_with_no_commas_are_parted(listed, names):
    lists = f"At will: mending, message\n1/day each: {listed}"
    spells = pasted(traits=f"Spellcasting. It can cast the following spells (spell save DC 13):\n{lists}")[
        "spells"
    ]
    assert spells.split(", ")[2:] == [f"{name} (1/day)" for name in names]


def test_an_attack_after_a_comma_goes_with_either_choice():
    claw, axe = (BITE.replace("Bite", name) for name in ("Claw", "Axe"))
    multiattack = "Multiattack. The hound makes two axe attacks or two claw attacks, and one bite attack."
    row = pasted(actions=f"{claw}\n{axe}\n{multiattack}")
    assert [row[field] for field in ("attack", "attacks", "attack_2", "attacks_2")] == ["Axe", 2, "Bite", 1]
