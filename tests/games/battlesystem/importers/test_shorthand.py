"""Stat blocks in a DM's own shorthand."""

import pytest

import xlrules
from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE, CLAW, melee
from tests.games.battlesystem.importers.test_pasted_blocks import pasted, read
from xlrules.games.battlesystem.importers.stat_block import Entry

HEAD = "Fen Hound\nAC 14\nHP 30\n"
HIT = "+5 to hit, 1d8+3 slashing"


@pytest.mark.parametrize(
    "actions",
    [
        *(f"Actions\n{name}: {HIT}" for name in ("Claw (x3)", "Claw ×3", "3x Claw")),
        f"Attacks:\n- Claw (3x): {HIT}",
        f"Actions\nThree attacks per round.\nClaw: {HIT}",
        f"Actions\nClaw. {HIT}. Attacks three times.",
        f"Actions\nClaw. {HIT}. The hound makes this attack 3 times.",
        "Actions\nMultiattack. Three claw attacks.\nClaw. +5, reach 10, 1d8+3 slashing",
    ],
)
def test_a_number_of_attacks_needs_no_multiattack(actions):
    cells = read(HEAD + actions)
    figures = [cells[name] for name in ("attack", "attacks", "attack_bonus", "damage", "traits")]
    assert figures == ["Claw", 3, 5, "1d8+3 slashing", None]


def test_a_counted_attack_beside_another_is_left_in_doubt():
    assert '"x2" is not wholly counted' in row(BITE, melee("Claws (x2)"))["notices"]


def test_a_pair_of_attacks_is_two():
    cells = row(Entry("Multiattack", "Gloom makes one bite attack and a pair of claw attacks."), BITE, CLAW)
    assert (cells["attacks"], cells["attacks_2"], cells["notices"]) == (1, 2, "")


@pytest.mark.parametrize(
    ("action", "area"),
    [
        (
            "Fire breath (recharge 5-6). 30ft cone, DC 14 Dex save, 8d6 fire (half on success)",
            "Fire breath 8d6 fire, 30-foot cone, Dex 14, recharge 5-6",
        ),
        (
            "Bomb (1/day): 3d6 fire, 10 ft radius, DC 12 Dex for half",
            "Bomb 3d6 fire, 10-foot sphere, Dex 12, 1 use",
        ),
        ("Bomb (1/day): 3d6 fire, 10 ft radius, DC 12 Dex for half, undead only", None),
        (
            "Roar. Everyone within 10 feet of it must succeed on a DC 13 Constitution saving throw or take 4d8"
            " thunder damage. Once it roars, it can't do so again until it finishes a short rest.",
            "Roar 4d8 thunder, 10-foot sphere, Con 13 negates, 1 use",
        ),
    ],
)
def test_an_area_may_be_only_its_figures(action, area):
    assert pasted(actions=action)["area"] == area


@pytest.mark.parametrize(
    ("damage", "is_in_doubt"), [("2d6 fire", False), ("2d6 cold damage and 2d6 fire", True)]
)
def test_a_save_that_halves_only_one_of_two_types_is_in_doubt(damage, is_in_doubt):
    blast = Entry(
        "Blast",
        f"Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking {damage} damage on a"
        " failed save, or half as much fire damage on a successful one.",
    )
    assert bool(row(BITE, blast)["notices"]) == is_in_doubt


def test_a_modifier_of_0_needs_no_sign():
    cells = read(f"{HEAD}Str +3 Dex +1 Con +2 Int -1 Wis 0 Cha 0\nActions\nClaw: {HIT}")
    assert [cells[f"{name}_save"] for name in ("str", "int", "wis", "cha")] == [3, -1, 0, 0]


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        ("Pack tactics", "Pack Tactics"),
        ("Regeneration 10 (fire, acid)", "Regeneration 10 (fire, acid)"),
        ("Pack Tactics, Sneak Attack (2d6)", "Pack Tactics; Sneak Attack 2d6"),
    ],
)
def test_a_trait_may_be_only_its_name_and_figures(tmp_path, typed, traits):
    assert read(f"{HEAD}{typed}\nActions\nClaw: {HIT}")["traits"] == traits
    (table := tmp_path / "list.csv").write_text(
        f'Name,AC,HP,Traits,Actions\nHound,14,30,"{typed}","Claw: {HIT}"'
    )
    assert xlrules.read_roster(table)["traits"].tolist() == [traits]


@pytest.mark.parametrize("name", ["Pack Tactics (only at night)", "Regeneration 10 (in water)"])
def test_terms_in_a_bare_traits_bracket_stop_its_rule(name):
    assert row(BITE, traits=[Entry(name, "")])["traits"].endswith("(on its own terms)")


def test_a_trait_is_known_by_its_prose_wherever_its_lines_break():
    prose = (
        "Formation. It has advantage on an attack roll against a creature if at least\none of its allies is within"
        " 5 feet of the creature and the ally isn't incapacitated."
    )
    assert pasted(traits=prose)["traits"] == "Pack Tactics"


@pytest.mark.parametrize(("terms", "resisted"), [("", "fire, lightning"), (" while it sleeps", None)])
def test_taking_half_damage_is_a_resistance(terms, resisted):
    plating = Entry("Plating", f"Gloom takes half damage from fire and lightning{terms}.")
    assert row(BITE, traits=[plating])["resistances"] == resisted


@pytest.mark.parametrize(
    ("called", "kind"), [("adamantine", "adamantine"), ("silver", "silvered"), ("non-magical", None)]
)
def test_a_multiattack_may_say_what_its_weapon_is_made_of(called, kind):
    assert (
        row(Entry("Multiattack", f"Gloom makes two {called} club attacks."), melee("Club"))["weapons"] == kind
    )


def test_a_dms_own_json_may_shorten_its_fields(imported):
    actions = [
        {"name": "Multiattack", "description": "Makes two claw attacks."},
        {"name": "Claw", "description": HIT},
    ]
    (cells,), _ = imported(
        [
            {
                "name": "Hound",
                "ac": 14,
                "hp": 30,
                "saves": {"con": 6},
                "resistances": ["poison"],
                "actions": actions,
            }
        ]
    )
    figures = [cells[name] for name in ("ac", "hp", "con_save", "resistances", "attack", "attacks")]
    assert figures == [14, 30, 6, "poison", "Claw", 2]


def test_a_number_of_legendary_actions_needs_no_sentence():
    legendary = [Entry("", "2 legendary actions per round."), Entry("Snap", "It makes one bite attack.")]
    assert row(BITE, legendary_actions=legendary)["legendary"].startswith("2 x Bite")
