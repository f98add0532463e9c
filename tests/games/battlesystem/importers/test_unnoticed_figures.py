"""Figures that stand where a reader might pass them over: in a trait, a footnote or the wrong field."""

import pytest

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 1d6 slashing damage."
SHOT = "Ranged Weapon Attack: +4 to hit, range 80/320 ft., one target. Hit: 1d8 piercing damage."
REGAINS = "The glut regains 20 hit points at the start of its turn"
FORTITUDE = (
    "If damage reduces the glut to 0 hit points, it must make a Constitution saving throw with a DC of {} + the"
    " damage taken, unless the damage is radiant or from a critical hit. On a success, it drops to 1 hit point"
    " instead."
)


def row(*traits, attack="Iron Club", actions=(), **fields):
    block = StatBlock("line 1", "Glut", actions=[Entry(attack, HIT), *actions], traits=[*traits], **fields)
    cells, notices = monster_row(block)
    return cells | {"notices": " ".join(notices)}


def caster(lists, figures="(spell save DC 13)"):
    return row(Entry("Spellcasting", f"It can cast the following spells {figures}:\n{lists}"))


@pytest.mark.parametrize(
    ("name", "prose", "traits"),
    [
        (
            "Fiendish Vigour",
            f"{REGAINS}. If it takes radiant damage, this trait doesn't function at the start of its next turn.",
            "Regeneration 20 (radiant)",
        ),
        ("Fiendish Vigour", f"{REGAINS} if it is in a swamp.", "Fiendish Vigour"),
        ("Fiendish Vigour (3/Day)", f"{REGAINS}.", "Fiendish Vigour"),
        ("Great Fortitude", FORTITUDE.format(5), "Undead Fortitude"),
        ("Great Fortitude", FORTITUDE.format(10), "Great Fortitude"),
    ],
)
def test_a_rule_under_another_name_counts_only_in_its_usual_wording(name, prose, traits):
    assert row(Entry(name, prose))["traits"] == traits


SLY = "The glut deals an extra 2d4 damage if it has advantage {} if an ally is within 5 feet of the target."
DRILLED = "the glut deals an extra 2d4 damage to a target it hits if that target is within 5 feet of an ally."


@pytest.mark.parametrize(
    ("name", "prose", "attacks", "traits"),
    [
        ("Low Blow", SLY.format("or"), 1, "Sneak Attack 2d4"),
        ("Low Blow (1/Turn)", SLY.format("or"), 2, "Sneak Attack 2d4"),
        ("Low Blow", SLY.format("or"), 2, "Low Blow"),
        ("Low Blow (1/Day)", SLY.format("or"), 1, "Low Blow"),
        ("Low Blow", SLY.format("and"), 1, "Low Blow"),
        ("Drilled", f"Once per turn, {DRILLED}", 2, "Martial Advantage 2d4"),
        ("Drilled", f"At night, {DRILLED}", 1, "Drilled"),
    ],
)
def test_extra_dice_under_another_name_count_if_they_come_once_a_turn(name, prose, attacks, traits):
    multiattack = [Entry("Multiattack", "The glut makes two attacks.")] if attacks == 2 else []
    assert row(Entry(name, prose), actions=multiattack)["traits"] == traits


@pytest.mark.parametrize("dry", ["on land", "out of water"])
def test_an_area_takes_the_targets_that_it_has_on_land(dry):
    prose = (
        f"One creature it touches {dry}, or each creature within 30 feet underwater, must succeed on a"
        " DC 13 Constitution saving throw or take 9 (2d8) thunder damage."
    )
    cells = row(actions=[Entry("Boom", prose)])
    assert cells["area"] == "Boom 2d8 thunder, one target, Con 13 negates"
    assert cells["notices"] == 'in its Boom, "each creature within 30 feet underwater" is not counted.'


@pytest.mark.parametrize(
    "outcome",
    [
        "must make a DC 13 Dexterity save or take 2d8 fire damage. If the save succeeds, then it takes half damage.",
        "must make a DC 13 Dexterity save or take 2d8 fire damage. Those succeeding take half damage.",
        "takes 2d8 fire damage and is blinded (DC 13 Dex half damage and can still see).",
    ],
)
def test_half_damage_that_counts_is_not_quoted_as_left_out(outcome):
    cells = row(actions=[Entry("Flare", f"Each creature in a 15-foot cone {outcome}")])
    assert cells["area"] == "Flare 2d8 fire, 15-foot cone, Dex 13"
    assert "half" not in cells["notices"]


@pytest.mark.parametrize(
    ("prose", "weapons"),
    [
        ("In the glut's hand, its club is magical and deals 3d4 extra damage.", "magical"),
        ("The glut's attacks with its club are magical.", "magical"),
        ("The glut wields a +1 club coated with poison.", "magical"),
        ("The glut carries an iron club, a magic weapon that glows.", "magical"),
        ("The glut wields a +1 dagger.", None),
        ("The glut wields a +1 dagger and a club.", None),
        ("The glut's bite is magical.", None),
        ("While it is raging, its club is magical.", None),
        ("If it finds the vault, it wields a +1 club.", None),
    ],
)
def test_a_trait_can_make_one_weapon_magical(prose, weapons):
    assert row(Entry("Equipment", prose))["weapons"] == weapons


@pytest.mark.parametrize(
    "prose",
    [
        "It applies its Charisma modifier to all of its saving throws.",
        "It takes a -2 penalty on saving throws.",
    ],
)
def test_a_trait_that_changes_saves_is_quoted(prose):
    assert prose.lower().rstrip(".") in row(Entry("Grace", prose))["notices"]


def test_damage_with_a_save_is_quoted_when_it_is_left_out():
    prose = (
        "One incapacitated creature must succeed on a DC 13 Wisdom saving throw or take 3d6 psychic damage."
    )
    cells = row(actions=[Entry("Leech", prose)])
    assert (cells["area"], cells["traits"]) == (None, "Leech")
    assert "3d6 psychic" in cells["notices"]


def test_a_save_that_some_make_with_disadvantage_still_counts():
    prose = (
        "It spits at one creature within 60 feet of it. The target must make a DC 17 Strength saving throw, and it"
        " has disadvantage if it's underwater. On a failed save, it takes 4d8 acid damage."
    )
    cells = row(actions=[Entry("Spout", prose)])
    assert cells["area"] == "Spout 4d8 acid, one target, Str 17 negates"
    assert cells["traits"] == "Spout (save varies)"


@pytest.mark.parametrize("footnote", ["*Glut casts these spells before combat", "* New spell from chapter 3"])
def test_a_footnote_does_not_swallow_the_last_spell(footnote):
    cells = caster(f"1/day each: mage armor*, shatter\n\n{footnote}")
    assert cells["spells"] == "DC 13: mage armor (1/day), shatter (1/day)"


@pytest.mark.parametrize("spell", ["shatter but only glass", "spark (as produce flame, but it is lightning)"])
def test_a_damage_spell_among_other_words_is_quoted(spell):
    cells = caster(f"At will: light, {spell}")
    assert cells["spells"] == "DC 13: light (at will)"
    assert spell in cells["notices"]


def test_a_damage_spell_that_cannot_be_cast_gets_a_notice():
    assert "cast guiding bolt." in caster("1st level: bless, guiding bolt")["notices"]
    assert "cast shatter." in caster("At will: magic missile, shatter", figures="")["notices"]
    assert not caster("1st level (2 slots): bless, guiding bolt")["notices"]


@pytest.mark.parametrize(
    ("speed", "walks"),
    [
        ("30 ft. (40 ft., climb 20 ft. in bear or hybrid form)", 40),
        ("30 ft. (50 ft. in wolf form, 40 ft. in hybrid form)", 40),
        ("30 ft. (40 ft. in wolf form)", 30),
        ("30 ft., fly 60 ft. in raven or hybrid form", 30),
    ],
)
def test_a_shapechanger_has_the_speed_of_the_form_that_fights(speed, walks):
    assert row(attack="Claw (Hybrid Form Only)", speed=speed)["speed"] == walks


def test_hit_points_in_place_of_a_speed_are_no_speed():
    cells = row(hp="10 (4d4)", speed="walk 130 (20d8 + 40)")
    assert cells["speed"] is None
    assert "130 (20d8 + 40)" in cells["notices"]


@pytest.mark.parametrize("hp", ["20 (Air only) or 30 (Land only)", "127 (17d8 + 51) reduced to 107"])
def test_a_second_figure_for_hit_points_is_quoted(hp):
    assert hp in row(hp=hp)["notices"]
    assert not row(hp="127 (17d8 + 51)")["notices"]


@pytest.mark.parametrize(("sword", "kind"), [("Sword +1", "magical"), ("Silvered Sword", "silvered")])
def test_a_plain_bow_beside_a_special_sword_is_named(sword, kind):
    cells = row(attack=sword, actions=[Entry("Bow", SHOT)])
    assert (cells["weapons"], cells["traits"]) == (kind, f"Bow (not being {kind})")


def test_a_magical_touch_does_not_make_a_plain_bow_magical():
    touch = Entry("Touch", "Melee Spell Attack: +4 to hit, reach 5 ft., one target. Hit: 3d6 cold damage.")
    cells, _ = monster_row(StatBlock("line 1", "Glut", actions=[touch, Entry("Bow", SHOT)]))
    assert (cells["attack"], cells["weapons"], cells["traits"]) == ("Touch", None, None)


def test_a_magic_bow_is_magical_beside_a_plain_sword_and_in_legendary_actions():
    cells = row(
        actions=[Entry("Bow +1", SHOT)], legendary_actions=[Entry("Shoot", "It makes one bow attack.")]
    )
    assert (cells["weapons"], cells["damage"]) == (None, "1d6 slashing")
    assert cells["other_attacks"] == "1 x Bow +1 +4 1d8 magical piercing, ranged"
    assert cells["legendary"] == "3 x Bow +1 +4 1d8 magical piercing, ranged"


@pytest.mark.parametrize(
    ("prose", "attacks"),
    [
        ("It can attack three times, instead of once, whenever it takes the Attack action on its turn.", 3),
        ("Glut can attack twice instead of attacking once during his turn.", 2),
    ],
)
def test_extra_attack_is_a_multiattack(prose, attacks):
    cells = row(Entry("Extra Attack", prose))
    assert (cells["attacks"], cells["traits"]) == (attacks, None)


def hit(words):
    prose = f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {words}"
    return monster_row(StatBlock("line 1", "Glut", actions=[Entry("Claw", prose)]))[0]


@pytest.mark.parametrize(
    "words",
    [
        " or, if the glut had advantage on the attack roll, 17 (4d6 + 3) cold damage.",
        ". If the attack roll has advantage, the target also takes 7 (2d6) cold damage.",
        ". If the glut had advantage on the attack roll, the target takes an additional 7 (2d6) cold damage.",
    ],
)
def test_wordings_of_damage_that_needs_advantage(words):
    cells = hit(f"10 (2d6 + 3) cold damage{words}")
    assert (cells["damage"], cells["traits"]) == ("2d6+3 cold plus 2d6 cold (with advantage)", None)


@pytest.mark.parametrize(("whole", "half"), [("4d6", "2d6"), ("4d6 + 6", "2d6+3"), ("5d6", "2d6+1")])
def test_a_swarm_that_deals_half_that(whole, half):
    cells = hit(f"{whole} piercing damage, or half that if the swarm has half its hit points or fewer.")
    assert cells["traits"] == f"Swarm {half}"


def test_a_run_through_enemies_may_say_that_it_provokes_no_attacks():
    prose = (
        "It moves up to 30 feet in a straight line. This movement doesn't provoke opportunity attacks. The first"
        " time it enters a creature's space during this move, that creature must succeed on a DC 17 Dexterity"
        " saving throw or take 12d8 bludgeoning damage."
    )
    cells = row(actions=[Entry("Overrun", prose)], size="Large")
    assert cells["area"] == "Overrun 12d8 bludgeoning, 30-foot line 10 feet wide, Dex 17 negates"


def test_a_multiattack_that_ends_before_its_list_is_in_doubt():
    cells = row(actions=[Entry("Multiattack", "The glut makes three attacks:")])
    assert cells["traits"] == "Multiattack (in part)"


def test_damage_with_a_save_counts_towards_the_choice_of_attack():
    sting = (
        "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 1 piercing damage, and the target must"
        " succeed on a DC 13 Constitution saving throw or take 6d6 poison damage."
    )
    cells = row(actions=[Entry("Sting", sting), Entry("Multiattack", "The glut makes two attacks.")])
    assert (cells["attack"], cells["attacks"]) == ("Sting", 2)


def test_damage_that_needs_no_roll_is_quoted_when_it_is_left_out():
    dart = Entry("Dart", "The dart hits its target automatically for 5 (2d4) force damage.")
    assert "(2d4) force" in row(actions=[dart])["notices"]


def test_a_listed_spell_with_damage_of_its_own_shares_the_slots():
    prose = (
        "Each creature in a 20-foot radius makes a DC 14 Dexterity saving throw, taking 6d6 poison damage."
    )
    spells = Entry(
        "Spellcasting", "It can cast these spells (spell save DC 14):\n3rd level (2 slots): venom ball"
    )
    cells = row(spells, actions=[Entry("Venom Ball (3rd-Level; V, S)", prose)])
    assert cells["traits"] == "Venom Ball (sharing its slots)"
    assert cells["area"].startswith("Venom Ball 6d6 poison, 20-foot sphere") and "2 uses" in cells["area"]


def test_the_first_of_the_following_types_is_used():
    cells = hit("24 (7d6) damage of one of the following types (glut's choice): acid, cold, or thunder.")
    assert (cells["damage"], cells["traits"]) == ("7d6 acid", "Claw (choice of damage type)")
