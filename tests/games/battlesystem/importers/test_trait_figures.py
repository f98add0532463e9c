"""Figures that stand in a trait, or that the rest of a stat block puts right."""

import pytest

from tests.games.battlesystem.importers.test_pasted_blocks import read
from tests.support import run

HEAD = "Fen Hound\nMedium beast\nAC 14\nHP 30 (4d8 + 12)\n"
SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 16 (+3) 6 (-2) 14 (+2) 8 (-1)\n"
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"


@pytest.mark.parametrize(
    ("trait", "weapons"),
    [
        ("When the hound hits with any weapon, the weapon deals an extra 7 (2d6) cold damage.", None),
        ("The hound's weapon attacks are magical and deal an extra 7 (2d6) cold damage on a hit.", "magical"),
    ],
)
@pytest.mark.parametrize("printed", ["", " plus 7 (2d6) cold damage"])
def test_what_a_trait_adds_to_every_hit_counts_once(trait, weapons, printed):
    cells = read(f"{HEAD}Rime Fangs. {trait}\nActions\nBite. {BITE}{printed}.")
    assert (cells["damage"], cells["weapons"]) == ("1d8+3 piercing plus 2d6 cold", weapons)


def test_a_trait_with_a_few_uses_adds_nothing():
    trait = (
        "Rime (3/Day). When the hound hits with any weapon, the weapon deals an extra 7 (2d6) cold damage."
    )
    assert read(f"{HEAD}{trait}\nActions\nBite. {BITE}.")["damage"] == "1d8+3 piercing"


def test_a_shapechanger_has_the_size_of_the_form_that_fights():
    trait = "Shapechanger. The hound can polymorph into a Large dog-humanoid hybrid or into a Small dog."
    assert read(f"{HEAD}{trait}\nActions\nBite (Hybrid Form Only). {BITE}.")["creature_size"] == "large"


def test_a_penalty_on_saves_reaches_those_that_are_not_printed():
    trait = (
        "Weakened. It takes a −2 penalty on saving throws (included in the stat block for saving throw"
        " proficiencies)."
    )
    cells = read(f"{HEAD}{SCORES}Saving Throws Con +3\n{trait}\nActions\nBite. {BITE}.")
    assert [cells[f"{one}_save"] for one in ("str", "con", "wis")] == [1, 3, 0]


def test_a_con_that_has_lost_a_digit_comes_from_the_hit_points():
    scores = SCORES.replace("(+1) 16 (+3)", "(+1) 1 (-5)")
    assert read(f"{HEAD}{scores}Actions\nBite. {BITE}.")["con_save"] == 3


def test_a_crossbow_with_no_reach_is_not_thrown():
    shot = "Melee or Ranged Weapon Attack: +4 to hit, range 30/120 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    assert read(f"{HEAD}Actions\nHand Crossbow. {shot}")["range"] == "ranged"


def test_a_monster_that_may_choose_its_type_uses_one_that_hurts(tmp_path):
    spit = (
        "Spit. Ranged Spell Attack: +5 to hit, range 60 ft., one target. Hit: 10 (3d6) fire or cold damage."
    )
    assert read(f"{HEAD}Actions\n{spit}")["other_attacks"] == "1 x Cold Spit +5 3d6 cold, ranged"
    (path := tmp_path / "hound.txt").write_text(f"{HEAD}Actions\n{spit}")
    told = run("battle", "40 Fen Hound", "fire elemental", "--roster", path)
    assert (told.exit_code, "no attack that can hurt" in told.stdout) == (0, False)


@pytest.mark.parametrize(
    ("weapons", "can_hurt"), [("silvered", True), ("adamantine", True), ("ordinary", False)]
)
def test_either_of_two_metals_gets_past_a_defence(weapons, can_hurt, tmp_path):
    immune = "bludgeoning, piercing, and slashing from nonmagical attacks that aren't adamantine or silvered"
    (path := tmp_path / "units.csv").write_text(
        f'Name,Count,Weapons,Immunities\nGuards,20,{weapons},\nOgres,1,,"{immune}"\n'
    )
    told = run("battle", "Guards", "Ogres", "--roster", path)
    assert (told.exit_code, "no attack that can hurt" not in told.stdout) == (0, can_hurt)


@pytest.mark.parametrize(
    ("trait", "column", "cell"),
    [
        ("Its unarmed strikes count as magical.", "weapons", "magical"),
        ("Each of its weapon hits deals an additional 7 (2d6) radiant damage.", "damage", "plus 2d6 radiant"),
        (
            "At the start of each of its turns, the hound regains 5 hit points unless it has taken fire damage since"
            " its last turn.",
            "traits",
            "Regeneration 5 (fire)",
        ),
        (
            "The hound regains 5 hit points at the start of its turn if it isn't in sunlight.",
            "traits",
            "Regeneration 5; Regeneration (being stopped by sunlight)",
        ),
    ],
)
def test_a_trait_counts_in_other_words(trait, column, cell):
    assert read(f"{HEAD}Gift. {trait}\nActions\nUnarmed Strike. {BITE}.")[column].endswith(cell)


@pytest.mark.parametrize(
    ("rider", "save"),
    [
        (
            ", and the target is subjected to the following effect. Constitution Saving Throw: DC 13."
            " Failure: 7 (2d6) Cold damage. Success: Half damage",
            "half",
        ),
        (
            ", plus 7 (2d6) cold damage unless the target succeeds on a DC 13 Constitution saving throw",
            "negates",
        ),
    ],
)
def test_added_damage_with_a_save_counts(rider, save):
    cells = read(f"{HEAD}Actions\nBite. {BITE}{rider}.")
    assert (cells["damage"], cells["traits"]) == (f"1d8+3 piercing plus 2d6 cold (Con 13 {save})", None)


@pytest.mark.parametrize(
    ("routine", "count", "traits"),
    [
        ("makes one attack with each of its two claws", 2, None),
        ("makes two attacks with each of its two claws", 4, None),
        ("lashes out with three claws", 3, None),
        ("makes two claw attacks against the same target or different targets", 2, None),
        ("makes two claw attacks or uses Howl twice", 2, "Howl (more than one use a round)"),
    ],
)
def test_a_multiattack_counts_in_other_words(routine, count, traits):
    howl = (
        "Howl. Each creature within 10 feet must succeed on a DC 12 Wis save or take 7 (2d6) psychic damage."
    )
    cells = read(f"{HEAD}Actions\nMultiattack. The hound {routine}.\nClaw. {BITE}.\n{howl}")
    assert (cells["attacks"], cells["traits"] and cells["traits"].partition(";")[0]) == (count, traits)


def test_types_that_a_trait_mentions_are_not_offered_as_a_choice():
    trait = "Artist. The hound picks a type of damage, such as thunder. It can't pick force."
    bite = BITE.replace("piercing damage", "damage of the type chosen with the Artist trait")
    cells = read(f"{HEAD}{trait}\nActions\nBite. {bite}.")
    assert (cells["damage"], cells["other_attacks"]) == ("1d8+3 thunder", None)


def test_ranged_attacks_that_a_multiattack_offers_but_the_block_lacks_are_named():
    routine = "Multiattack. The hound makes three handaxe attacks. Or it makes two ranged attacks with its handaxes."
    assert "ranged attacks that are not" in read(f"{HEAD}Actions\n{routine}\nHandaxe. {BITE}.")["traits"]


def test_damage_added_in_melee_is_named_if_a_weapon_can_also_be_thrown():
    trait = "Rime. When the hound hits with a melee weapon, the weapon deals an extra 7 (2d6) cold damage."
    spear = BITE.replace("Melee", "Melee or Ranged").replace("5 ft.", "5 ft. or range 20/60 ft.")
    assert read(f"{HEAD}{trait}\nActions\nBite. {BITE}.\nSpear. {spear}.")["traits"] == "Rime"
