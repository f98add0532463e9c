"""Kinds of wording that published books use, each beside one like it that must stay in doubt."""

import pytest

from xlrules.games.battlesystem.importers.five_etools import blocks_from_5etools
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_grid, monster_row
from xlrules.games.battlesystem.importers.wording import Remarks


def attack(name, dice="1d6", aim="one target"):
    return Entry(name, f"Melee Weapon Attack: +4 to hit, reach 5 ft., {aim}. Hit: {dice} slashing damage.")


CLAW, STING = attack("Claw"), attack("Sting", "1d8")
HALF = "must make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failure or half as much on a success"
REGAINS = "The glut regains 5 hit points at the start of its turn"


def row(**sections):
    cells, notices = monster_row(StatBlock("line 1", "Glut", **sections))
    return cells | {"notices": " ".join(notices), "in doubt": Remarks(notices=notices).has_doubt}


def routine(cells):
    return {cells[f"attack{n}"]: cells[f"attacks{n}"] for n in ("", "_2") if f"attack{n}" in cells}


@pytest.mark.parametrize(
    ("prose", "made", "quoted"),
    [
        ("The glut makes one sing attack and two with its talons.", {"Sting": 1, "Claw": 2}, ""),
        (
            "The glut makes three attacks: one with a sting and two with its claws.",
            {"Sting": 1, "Claw": 2},
            "",
        ),
        ("The glut makes two melee attacks, but can sting only once.", {"Sting": 1, "Claw": 1}, ""),
        (
            "The glut makes one claw attack. Alternatively, the beast makes two sting attacks.",
            {"Sting": 2},
            "",
        ),
        (
            "It makes two claw attacks. If it isn't flying, it can also make one sting attack.",
            {"Claw": 2, "Sting": 1},
            "",
        ),
        (
            "It makes two claw attacks, or four if it has fewer than half of its hit points.",
            {"Claw": 2},
            "four",
        ),
        ("It makes two claw attacks. It can then teleport up to 30 feet.", {"Claw": 2}, "teleport"),
        ("It makes two claw attacks. It can replace one attack with a dance.", {"Claw": 2}, "dance"),
    ],
)
def test_a_routine_is_read_and_what_adds_no_attack_is_only_quoted(prose, made, quoted):
    cells = row(actions=[Entry("Multiattack", prose), CLAW, STING])
    assert (routine(cells), cells["in doubt"]) == (made, False)
    assert quoted in cells["notices"] and bool(quoted) == bool(cells["notices"])


@pytest.mark.parametrize(
    "prose",
    [
        "It makes one claw attack and one sling attack.",
        "It makes two claw attacks. In a rage it attacks twice more.",
        "It makes two claw attacks. It loses one for each arm that is cut off.",
        "It makes two lash attacks and uses Howl.",
    ],
)
def test_a_routine_that_may_have_other_attacks_stays_in_doubt(prose):
    assert row(actions=[Entry("Multiattack", prose), CLAW, STING, Entry("Howl", "It howls.")])["in doubt"]


def test_a_shapechanger_does_not_take_a_form_whose_only_attack_needs_a_helpless_target():
    bite = attack("Bite (Bat or Glut Form Only)", "6d6", "one grappled creature")
    assert routine(row(actions=[attack("Claw (Glut Form Only)"), bite])) == {"Claw": 1}


@pytest.mark.parametrize(
    ("name", "prose", "area"),
    [
        (
            "Jet",
            f"Each creature in a 30-foot line or a 30-foot cone {HALF}.",
            "2d6 fire, 30-foot cone, Dex 13",
        ),
        (
            "Jet (Recharge 2-3)",
            f"Each creature in a 15-foot cone {HALF}.",
            "2d6 fire, 15-foot cone, Dex 13, recharge 5-6",
        ),
        (
            "Jet",
            f"Each creature within 15 feet that sees the light {HALF}.",
            "2d6 fire, 15-foot sphere, Dex 13",
        ),
        (
            "Jet",
            f"Each creature in a 15-foot cone {HALF}.".replace(
                "fire damage", "damage of a type it picks: cold or acid"
            ),
            "2d6 cold, 15-foot cone, Dex 13",
        ),
    ],
)
def test_an_area_is_read_with_no_doubt(name, prose, area):
    cells = row(actions=[Entry(name, prose)])
    assert (cells["area"], cells["in doubt"]) == (f"Jet {area}", False)


@pytest.mark.parametrize(
    "prose",
    [
        f"It breathes several 15-foot cones. Each creature in a cone {HALF}.",
        f"Each creature within 15 feet of it or its shadow's space {HALF}.",
        f"Each creature in a 15-foot cone {HALF.replace('on a failure', 'the next time it moves')}.",
        "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw as long as it sleeps."
        " On a failure, it takes 7 (2d6) fire damage.",
    ],
)
def test_words_that_may_change_an_area_stay_in_doubt(prose):
    cells = row(actions=[Entry("Jet", prose)])
    assert cells["in doubt"] or not cells["area"]


@pytest.mark.parametrize(
    ("prose", "quoted"),
    [
        (
            "The glut teleports to an unoccupied space it can see within 30 feet and makes one Claw attack.",
            "",
        ),
        ("The glut moves up to half its speed, and it makes one Claw attack.", ""),
        ("The glut makes one Claw attack with advantage.", "with advantage"),
        ("The glut makes one Claw attack. On a hit, it deals an extra 3 (1d6) fire damage.", "1d6"),
    ],
)
def test_a_legendary_attack_counts_without_its_move_or_rider(prose, quoted):
    cells = row(actions=[CLAW], legendary_actions=[Entry("Rake", prose)])
    assert cells["legendary"] == "3 x Claw +4 1d6 slashing, melee"
    assert quoted in cells["notices"] and bool(quoted) == bool(cells["notices"])


@pytest.mark.parametrize(
    ("more", "traits"),
    [
        (" if it is in contact with the ground.", "Regeneration 5"),
        (" if it is in contact with water.", "Regeneration (on its own terms)"),
        (
            ". If it takes radiant damage or damage from a spell, this trait doesn't function on its next turn.",
            "Regeneration 5 (radiant); Regeneration (its other limits)",
        ),
        (
            ". If it takes fire damage, it regains only 2 hit points.",
            "Regeneration 5; Regeneration (its other limits)",
        ),
        (". If it hasn't fed today, this trait doesn't function.", "Regeneration (on its own terms)"),
    ],
)
def test_regeneration_counts_unless_it_needs_something_first(more, traits):
    assert row(traits=[Entry("Regeneration", REGAINS + more)])["traits"] == traits


@pytest.mark.parametrize("remark", ["11th level", "as an 11th-level spellcaster", "3d10 fire damage"])
def test_a_cantrips_remark_gives_its_casters_level(remark):
    spells = Entry(
        "Spellcasting",
        f"It casts one of the following spells (spell save DC 13):\nAt will: fire bolt ({remark})",
    )
    assert row(traits=[spells])["spells"] == "DC 13, caster level 11: fire bolt (at will)"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("cold, lighting", "cold, lightning"),
        ("nonmagical piercing and slashing attacks", "piercing and slashing from nonmagical attacks"),
        (
            "slashing from nonmagical attacks that aren't moongilded or silvered",
            "slashing from nonmagical attacks that aren't silvered; not counted: except moongilded weapons",
        ),
    ],
)
def test_other_spellings_of_a_defence(typed, read):
    assert row(resistances=typed)["resistances"] == read


def test_a_5etools_template_may_copy_another_and_work_out_figures():
    added = {
        "name": "Hex",
        "entries": ["DC <$spell_dc__cha$>, <$to_hit__str$> to hit, 1d6<$damage_mod__str$>"],
    }
    first = {
        "name": "Fey",
        "source": "X",
        "apply": {"_mod": {"trait": {"mode": "appendArr", "items": added}}},
    }
    second = {"name": "Elf", "source": "X", "_copy": {"name": "Fey", "source": "X"}}
    base = {"name": "Glut", "source": "X", "ac": [12], "hp": {"average": 9}, "cr": "5", "str": 8, "cha": 14}
    copy = {
        "name": "Elf Glut",
        "_copy": {"name": "Glut", "source": "X", "_templates": [{"name": "Elf", "source": "X"}]},
    }
    found = blocks_from_5etools({"monster": [base, copy], "monsterTemplate": [first, second]})
    assert found.blocks[1].traits == [Entry("Hex", "DC 13, +2 to hit, 1d6-1")]


def test_a_big_file_prints_a_summary_and_its_rows_keep_every_notice():
    sticky = Entry("Claw", f"{CLAW.text} The target smells of tar.")
    blocks = [StatBlock(f"entry {n}", f"Glut {n}", actions=[sticky]) for n in range(20)]
    blocks.append(
        StatBlock(
            "entry 20", "Odd", actions=[Entry("Multiattack", "It makes two lash attacks."), CLAW, STING]
        )
    )
    grid = monster_grid(blocks, "gluts.json")
    assert len(grid.notices) == 2
    assert (
        grid.notices[0].startswith("21 of its 21 monsters")
        and grid.notices[1] == 'check the figures of "Odd".'
    )
    assert all("smells of tar" in cells[-1] for cells in grid.rows[1:-1])
    assert len(monster_grid(blocks[:3], "gluts.json").notices) == 3


def test_an_attack_that_needs_a_grappled_target_is_named_and_not_counted():
    both = Entry("Multiattack", "It makes two claw attacks and one bite attack.")
    cells = row(actions=[both, CLAW, attack("Bite", "6d6", "one grappled creature")])
    assert (routine(cells), cells["traits"]) == ({"Claw": 2}, "Bite")
