"""Areas, spells, defences and labels that only a few stat blocks word this way."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from xlrules.games.battlesystem.importers.stat_block import Entry

FIRE = "taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one."
SAVE = f"must make a DC 13 Dexterity saving throw, {FIRE}"
CLAW = "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage."
CLOUD = "Gloom fills a 20-foot-radius sphere with embers"


def blast(prose, **fields):
    return row(Entry("Blast", prose), **fields)


@pytest.mark.parametrize(
    "prose",
    [
        f"{CLOUD}. The embers linger and the cloud lasts for 1 minute. A creature that starts its turn there {SAVE}",
        f"{CLOUD} for 1 minute. When a creature enters the cloud or starts its turn there, it {SAVE}",
        f"{CLOUD}. It is heavily obscured, and any creature that starts its turn in the cloud or enters it {SAVE}",
        f"Gloom makes a 40-foot-diameter sphere within 60 feet of it. A creature that starts its turn there {SAVE}",
    ],
)
def test_a_cloud_that_lasts_deals_its_damage_once(prose):
    cells = blast(prose)
    assert cells["area"] == "Blast 2d6 fire, 20-foot sphere, Dex 13"
    assert "later damage" in cells["notices"] and "wholly" not in cells["notices"]


@pytest.mark.parametrize(
    "prose",
    [
        f"{CLOUD}. A creature that ends its turn there {SAVE}",
        f"{CLOUD}. When a creature enters the cloud, it {SAVE}",
        "Gloom stirs a pool 50 feet square. An eddy 5 feet across lasts until dusk."
        f" A creature that starts its turn there {SAVE}",
        "Gloom touches one creature within 5 feet. The brand deals 7 (2d6) fire damage to the target on a hit.",
        "Gloom attacks one creature within 5 feet, dealing 7 (2d6) fire damage.",
    ],
)
def test_damage_that_can_be_escaped_or_has_no_sure_size_is_not_counted(prose):
    cells = blast(prose)
    assert (cells["area"], cells["traits"]) == (None, "Blast")


@pytest.mark.parametrize("size, side", [("Small", 5), ("Large", 10), ("Gargantuan", 20)])
def test_a_monsters_own_space_is_as_wide_as_it_is(size, side):
    cells = blast(f"Each creature in Gloom's space {SAVE}", size=size)
    assert (cells["area"], cells["traits"]) == (f"Blast 2d6 fire, {side}-foot cube, Dex 13", None)


def test_one_creature_in_its_space_is_one_target():
    cells = blast(f"One creature in its space {SAVE}", size="Huge")
    assert (cells["area"], cells["traits"]) == ("Blast 2d6 fire, one target, Dex 13", None)


def test_the_space_of_something_else_is_not_the_monsters():
    cells = blast(
        f"Gloom raises a hedge. When the hedge appears, each creature in its space {SAVE}", size="Huge"
    )
    assert "cube" not in cells["area"] and "more targets" in cells["traits"]


@pytest.mark.parametrize(
    "prose",
    [
        f"During this move, it can enter other creatures' spaces. A creature whose space it enters {SAVE}",
        f"Each time it enters another creature's space, that creature {SAVE}",
        "Each creature whose space it enters is targeted once by the following effect."
        " Dexterity Saving Throw: DC 13. Failure: 7 (2d6) Fire damage. Success: Half damage.",
    ],
)
def test_a_run_through_enemies_is_a_line(prose):
    cells = blast(f"Gloom moves up to its speed. {prose}", size="Large", speed="40 ft.")
    assert (cells["area"], cells["notices"]) == ("Blast 2d6 fire, 40-foot line 10 feet wide, Dex 13", "")


@pytest.mark.parametrize(
    "prose",
    [
        "Gloom points at a creature within 30 feet of it, dealing 7 (2d6) fire damage.",
        "Gloom throws a spark at a creature it can see. The spark deals 7 (2d6) fire damage to the target.",
    ],
)
def test_damage_with_no_save_or_attack_roll_is_always_dealt(prose):
    assert blast(prose)["area"] == "Blast 2d6 fire, one target, no save"


def test_harm_to_the_monster_is_not_the_areas_damage():
    cells = blast(
        f"Gloom bleeds in a 15-foot cone. Gloom takes 2 (1d4) slashing damage. Each creature in it {SAVE}"
    )
    assert cells["area"] == "Blast 2d6 fire, 15-foot cone, Dex 13"
    assert "gloom takes 2 (1d4) slashing damage" in cells["notices"]


def test_a_webs_weakness_is_not_the_type_of_its_damage():
    cells = blast(
        "Each creature in a 15-foot cone must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) damage."
        " The web is vulnerable to fire damage."
    )
    assert cells["area"] == "Blast 2d6, 15-foot cone, Dex 13 negates"


def test_an_area_at_an_unknown_number_of_points_is_in_doubt():
    cells = blast(f"Gloom picks several points. Each creature within 5 feet of a point {SAVE}")
    assert '"gloom picks several points" is not wholly counted' in cells["notices"]


@pytest.mark.parametrize(
    "listed, name, ending",
    [
        ("3rd level (2 slots): fireball\n4th level (1 slot): blight", "Fireball (3rd-Level)", ", 3 uses"),
        ("3rd level (2 slots): fireball", "Fireball", ", 2 uses"),
        ("At will: fireball", "Fireball (3rd-Level)", ""),
        ("2/day: cinder ball", "Cinder Ball", ", 2 uses"),
    ],
)
def test_a_spell_with_figures_of_its_own_is_an_area_with_that_spells_uses(listed, name, ending):
    casting = Entry("Spellcasting", f"Its spellcasting ability is Wisdom (spell save DC 13).\n{listed}")
    cells = row(Entry(name, f"Each creature in a 20-foot-radius sphere {SAVE}"), traits=[casting])
    assert cells["area"] == f"{name.partition(' (')[0]} 2d6 fire, 20-foot sphere, Dex 13{ending}"
    assert "ball" not in (cells["spells"] or "")


def test_a_spell_of_unknown_level_is_not_cast_at_will():
    casting = Entry("Spellcasting", "Its spell save DC is 13.\n3rd level (2 slots): cinder ball")
    cells = row(Entry("Cinder Ball", f"Each creature in a 20-foot-radius sphere {SAVE}"), traits=[casting])
    assert cells["area"] is None and "Cinder Ball" in cells["traits"]


@pytest.mark.parametrize("cr, start", [("5", "DC 15: fireball"), ("", "fireball")])
def test_a_missing_dc_is_8_plus_proficiency_and_the_modifier(cr, start):
    casting = Entry("Spellcasting", "Its spellcasting ability is Wisdom.\n1/day: fireball")
    cells = row(traits=[casting], scores={"wis": 18}, cr=cr)
    assert cells["spells"].startswith(start) and "save DC" in cells["notices"]


def test_spellcasting_may_call_its_caster_by_other_words():
    prose = "Its spell save DC 13. The marsh witch can innately cast the following spells:\n1/day: fireball"
    assert row(traits=[Entry("Spellcasting", prose)])["notices"] == ""


@pytest.mark.parametrize(
    "typed, read",
    [
        ("nonmagical bludgeoning, piercing, slashing (from stoneskin)", ""),
        (
            "bludgeoning, piercing, slashing from nonmagical attacks that aren't adamantine or silvered",
            " that aren't silvered or adamantine",
        ),
    ],
)
def test_a_defence_against_weapons_is_kept(typed, read):
    expected = f"bludgeoning, piercing, and slashing from nonmagical attacks{read}"
    assert row(resistances=typed)["resistances"] == expected


@pytest.mark.parametrize(
    "speed, ending",
    [
        ("30 ft. (60 ft. on skates)", "is not counted."),
        ("30 ft., fly 30 ft. (feather cloak)", "is not counted."),
        ("30 ft., fly 30 ft. (hover; queens only)", "is not wholly counted."),
    ],
)
def test_a_remark_on_speed_is_a_doubt_only_if_it_limits_flight(speed, ending):
    cells = row(speed=speed)
    assert cells["speed"] == 30 and cells["notices"].endswith(ending)


def test_open5e_gives_the_speed_of_a_form_in_a_note(imported):
    claw = {"name": "Claw (Hybrid Form Only)", "desc": CLAW.removeprefix("Claw. ")}
    speed = {"walk": 30, "notes": "50 ft. in hybrid form"}
    (read,), _ = imported(
        [{"name": "Werehare", "armor_class": 12, "hit_points": 9, "speed": speed, "actions": [claw]}]
    )
    assert read["speed"] == 50


def test_a_5etools_template_works_out_its_average_damage(imported):
    text = "{@atk mw} {@hit <$to_hit__str$>} to hit. {@h}<$damage_avg__3.5+str$> (1d6<$damage_mod__str$>) acid damage."
    change = {"mode": "appendArr", "items": [{"name": "Lick", "entries": [text]}]}
    template = {"name": "Newt", "source": "X", "apply": {"_mod": {"action": change}}}
    base = {"name": "Bog", "source": "X", "ac": [12], "hp": {"average": 9}, "str": 16, "cr": "1"}
    copy = {"name": "Fen", "_copy": {"name": "Bog", "source": "X", "_templates": [template]}}
    (_, read), notices = imported({"monster": [base, copy], "monsterTemplate": [template]})
    assert (read["attack_bonus"], read["damage"], notices) == (5, "1d6+3 acid", [])


@pytest.mark.parametrize(
    "name, contents",
    [
        (
            "bog.txt",
            f"Bog\nLarge ooze\nAC 12\nHP 30\nDR: cold\nDI: poison\nDV: fire\nCI: prone\nActions\n{CLAW}",
        ),
        ("bog.csv", f'Name,Size,AC,HP,DR,DI,DV,Actions\nBog,L,12,30,cold,poison,fire,"{CLAW}"'),
    ],
)
def test_initials_label_defences(imported, name, contents):
    (read,), _ = imported(contents, name)
    assert [read[line] for line in ("resistances", "immunities", "vulnerabilities")] == [
        "cold",
        "poison",
        "fire",
    ]


def test_a_casters_level_may_have_a_hyphen_too_many():
    prose = "It is a 7th-level-spellcaster (spell save DC 13).\nCantrips (at will): sacred flame"
    assert row(traits=[Entry("Spellcasting", prose)])["spells"] == "DC 13, caster level 7: sacred flame"


@pytest.mark.parametrize(
    "figures, words",
    [({"wisdom": None}, "no score for its Wisdom"), ({"wisdom": 20, "wisdom_save": 0}, "Wis save of +0")],
)
def test_a_save_that_a_file_has_lost_is_in_doubt(imported, figures, words):
    _, (notice,) = imported([{"name": "Bog", "armor_class": 12, "hit_points": 9, "actions": [], **figures}])
    assert words in notice


def test_a_limited_action_may_run_on_from_another():
    gust = f"Each creature in a 15-foot cone {SAVE} Cinders (1/Day). Each creature in a 30-foot cone {SAVE}"
    assert row(Entry("Gust (Recharge 6)", gust))["area"] == (
        "Gust 2d6 fire, 15-foot cone, Dex 13, recharge 6; Cinders 2d6 fire, 30-foot cone, Dex 13, 1 use"
    )


def test_an_attack_that_runs_on_from_a_limited_action_keeps_its_limit():
    cells = row(Entry("Unsheathe (1/Day)", f"Gloom grows a long and wicked talon. {CLAW}"))
    assert "Claw" not in (cells["attack"], cells["other_attacks"])


def test_the_end_of_a_long_action_is_quoted_from_the_start_of_a_sentence():
    # The 3,000th character is in the last sentence.
    cells = blast("It hums. " * 333 + "Everyone sighs.")
    assert '"Everyone sighs" is not counted' in cells["notices"]


PACK = Entry("Pack Tactics", "It has advantage if one of its allies is within 5 feet.")
ZEAL = (
    "Once per turn, if Gloom makes a weapon attack with advantage on the attack roll and hits,"
    " it deals an extra 9 (2d8) damage."
)


@pytest.mark.parametrize(
    "traits, read",
    [
        ([Entry("Zeal", ZEAL), PACK], "Sneak Attack 2d8; Pack Tactics"),
        ([Entry("Zeal", ZEAL)], "Zeal"),
        ([Entry("Zeal (1/Day)", ZEAL), PACK], "Zeal; Pack Tactics"),
        ([Entry("Zeal", ZEAL.replace("damage", "fire damage")), PACK], "Zeal; Pack Tactics"),
        ([Entry("Zeal", ZEAL), Entry("Spite", ZEAL), PACK], "Sneak Attack 2d8; Spite; Pack Tactics"),
    ],
)
def test_dice_for_advantage_once_a_turn_are_sneak_attack_in_a_pack(traits, read):
    assert blast("It hums.", traits=traits)["traits"] == f"{read}; Blast"
