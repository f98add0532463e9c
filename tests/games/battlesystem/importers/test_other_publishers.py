"""Wordings that the SRD does not use, but other publishers do."""

import pytest

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row


def melee(name, dice="1d6"):
    return Entry(
        name, f"Melee Weapon Attack: +4 to hit, reach 5 ft  one target. Hit: {dice} slashing damage."
    )


BITE, CLAW, WAIL = melee("Bite", "1d10"), melee("Claw"), Entry("Wail", "It is loud.")


def row(actions=(BITE,), traits=(), **fields):
    cells, notices = monster_row(StatBlock("line 1", "Glut", actions=[*actions], traits=[*traits], **fields))
    slots = [slot for slot in ("", "_2") if cells.get(f"attack{slot}")]
    routine = ", ".join(f"{cells[f'attacks{slot}']} {cells[f'attack{slot}']}" for slot in slots)
    return cells | {"routine": routine, "notices": notices}


@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        ("It makes two raking claw attacks.", "2 Claw"),
        ("It makes two claw swipe attacks.", "2 Claw"),
        ("It makes two claw attacks. It can replace both raking claw attacks with Wail.", "2 Claw"),
        ("It makes two claw attacks and then uses Wail if it is not gagged.", "2 Claw"),
        ("It makes two claw attacks. When Wail is available it can use Wail in place of one.", "2 Claw"),
        ("It makes two claw attacks. It can make a grapple attack or Wail in place of any attack.", "2 Claw"),
        ("As a Large creature, it makes two claw attacks.", "2 Claw"),
        ("It makes up to three claw attacks, but no more than one against each target.", "3 Claw"),
        ("It makes two melee attacks. The bite attack can be used only once per turn.", "1 Claw, 1 Bite"),
        ("It makes as many claw attacks as it has claws.", "5 Claw"),
        ("It makes a number of claw attacks equal to the number of claws it possesses.", "5 Claw"),
    ],
)
def test_a_multiattack_that_a_dm_would_not_doubt_gets_no_notice(prose, routine):
    cells = row([Entry("Multiattack", prose), BITE, CLAW, WAIL], [Entry("Limbs", "It has five claws.")])
    assert (cells["routine"], cells["notices"]) == (routine, [])


@pytest.mark.parametrize(
    "prose",
    [
        "It makes two claw attacks. If it is grappling a creature, it can also make a bite attack.",
        "It makes two claw attacks. While flying, it can replace one attack with a bite attack.",
        "It makes two claw attacks. It can also make a bite attack if it has a target grappled.",
        "It makes two claw attacks. If both attacks hit one target, it can make one extra claw attack.",
        "It makes two claw attacks, and may use a bonus action to make a bite attack.",
        "It makes two claw attacks. It can't use Multiattack after it splits.",
        "It makes two claw attacks. It also makes one bite attack against every enemy restrained by it.",
        "It makes two claw attacks, or makes a bite attack and drops a grappled creature.",
        "It makes two claw attacks, and its mount makes one melee attack.",
        "If it is grappling a creature, it uses its bite. It then makes two claw attacks.",
    ],
)
def test_what_a_multiattack_allows_only_at_times_is_named_and_quoted(prose):
    cells = row([Entry("Multiattack", prose), BITE, CLAW])
    assert (cells["routine"], cells["traits"]) == ("2 Claw", "Multiattack (conditional part)")
    assert len(cells["notices"]) == 1


@pytest.mark.parametrize("state", ["While it isn't grappling a creature", "If it is using a shield"])
def test_a_state_that_may_be_the_usual_one_is_a_doubt(state):
    cells = row([Entry("Multiattack", f"It makes two claw attacks. {state}, it makes three."), CLAW])
    assert cells["traits"] == "Multiattack (in part)"


def test_a_misspelt_multiattack_that_misnames_the_only_attack():
    assert row([Entry("Mulitattack", "It makes two slam attacks."), CLAW])["routine"] == "2 Claw"


def test_another_name_for_an_attack_is_no_limit_on_it():
    cells = row([melee("Sting (Bite While Shapeshifted)")])
    assert (cells["routine"], cells["traits"], cells["notices"]) == ("1 Sting", None, [])


@pytest.mark.parametrize(
    ("prose", "resistances", "immunities", "traits"),
    [
        (
            "It is resistant to cold and fire damage, and it is immune to the prone condition.",
            "cold, fire",
            None,
            None,
        ),
        (
            "It is immune to poison damage and to bludgeoning, piercing, and slashing damage from nonmagical attacks.",
            None,
            "poison; bludgeoning, piercing, and slashing from nonmagical attacks",
            None,
        ),
        (
            "It is resistant to cold damage, and it has advantage on saves against sleep.",
            "cold",
            None,
            "Grit",
        ),
        ("While it is awake, it is resistant to cold damage.", "not counted: grit", None, "Grit"),
        ("It is resistant to cold damage or fire damage.", "not counted: grit", None, "Grit"),
    ],
)
def test_a_defence_that_names_a_trait_is_read_from_that_trait(prose, resistances, immunities, traits):
    cells = row(traits=[Entry("Grit", prose)], resistances="Grit")
    assert (cells["resistances"], cells["immunities"], cells["traits"]) == (resistances, immunities, traits)


@pytest.mark.parametrize(
    ("which", "weapons"), [("claw", None), ("bite and claw", "magical"), ("weapon", "magical")]
)
def test_a_trait_makes_only_the_attacks_that_it_names_magical(which, weapons):
    actions = [Entry("Multiattack", "One bite and one claw."), BITE, CLAW]
    assert row(actions, [Entry("Runes", f"The glut's {which} attacks are magical.")])["weapons"] == weapons


@pytest.mark.parametrize(
    ("damage", "ending", "area"),
    [
        ("fire damage", "It can use this action only if it is in water.", None),
        ("fire damage", "To use this, it must be touching lava.", None),
        ("fire damage", "It can't use Spray unless it has fed.", None),
        ("fire damage", "It can use this attack four times.", "Spray 2d6 fire, 15-foot cone, Dex 13, 4 uses"),
        ("damage", "The damage is acid or cold.", "Spray 2d6 acid, 15-foot cone, Dex 13"),
    ],
)
def test_the_last_sentence_of_an_area_can_change_it(damage, ending, area):
    prose = f"Each creature in a 15-foot cone takes 7 (2d6) {damage} (DC 13 Dex half). {ending}"
    cells = row([Entry("Spray", prose)])
    assert cells["area"] == area
    assert "4 uses" in (area or "") or cells["traits"].startswith("Spray")


@pytest.mark.parametrize(
    ("listed", "spells", "traits"),
    [
        ("fire bolt (2d10)", "DC 13, caster level 5: fire bolt (at will)", None),
        ("eldritch blast (3 beams)", "DC 13, caster level 11: eldritch blast (at will)", None),
        ("scorching ray (5 rays)", "DC 13: scorching ray (level 4, at will)", None),
        ("thunderwave (4d8)", "DC 13: thunderwave (level 3, at will)", None),
        ("fly (self only) web", "DC 13: fly (at will), web (at will)", None),
        ("fire bolt (only when hatted), web", "DC 13: web (at will)", "fire bolt (on its own terms)"),
    ],
)
def test_the_bracket_after_a_spell_is_used_or_named(listed, spells, traits):
    cells = row(traits=[Entry("Innate Spellcasting", f"Its spell save DC 13.\nAt will: {listed}")])
    assert (cells["spells"], cells["traits"]) == (spells, traits)


def test_a_spell_whose_name_only_holds_a_damage_spells_is_not_that_spell():
    spells = Entry("Spellcasting", "Its spell save DC 13.\nAt will: light venomous fireball")
    cells = row([Entry("Venomous Fireball (3rd-Level)", "It bursts.")], [spells])
    assert cells["spells"] == "DC 13: light (at will), venomous fireball (at will)"


def test_an_attack_that_needs_a_grappled_target_is_not_chosen_where_it_is_optional():
    bite = Entry("Bite", "Melee Weapon Attack: +4 to hit, one grappled creature. Hit: 3d10 piercing damage.")
    cells = row([Entry("Multiattack", "It makes two attacks, only one of which can be a bite."), bite, CLAW])
    assert (cells["routine"], cells["traits"]) == ("2 Claw", "Bite")


def test_an_attack_among_the_traits_is_found_by_the_multiattack():
    cells = row([Entry("Multiattack", "One Bite and two Claws."), BITE], [CLAW])
    assert (cells["routine"], cells["traits"]) == ("1 Bite, 2 Claw", None)


def test_an_attack_on_every_target_in_its_space_counts_once_and_is_named():
    cells = row([Entry("Multiattack", "It makes a Bite attack against every target in its space."), BITE])
    assert (cells["routine"], cells["traits"]) == ("1 Bite", "Multiattack (more targets)")


def test_damage_after_a_save_on_a_later_turn_is_not_part_of_the_hit():
    later = (
        " It must make a DC 15 Constitution saving throw at the start of its turn or take 3d6 acid damage."
    )
    cells = row([Entry("Bite", BITE.text + later)])
    assert (cells["damage"], cells["traits"]) == ("1d10 slashing", "Bite (conditional 3d6 acid)")


def test_an_action_with_no_option_that_counts_is_named_once():
    songs = Entry("Songs", "It uses one of the following: Lull. It hums. Rouse. It sings.")
    paragraph = Entry("If a creature hears it, that creature is moved (its choice)", "It weeps.")
    assert row([BITE, songs, paragraph])["traits"] == "Songs"


def test_sneak_attack_while_it_has_advantage_is_the_usual_rule():
    trait = Entry("Sneak Attack (1/Turn)", "It deals an extra 7 (2d6) damage while it has advantage.")
    assert row(traits=[trait])["traits"] == "Sneak Attack 2d6"


@pytest.mark.parametrize(
    "typed", ["nonmagic B/P/S weapons", "bludgeoning, piercing & slashing damage with nonmagical weapons"]
)
def test_other_spellings_of_nonmagical_attacks(typed):
    held = row(resistances=typed)["resistances"]
    assert held == "bludgeoning, piercing, and slashing from nonmagical attacks"


def test_damage_to_another_creature_is_not_part_of_the_hit():
    bounce = (
        " It bounces to another creature. That creature must make a DC 16 Dex save or take 2d8 acid damage."
    )
    cells = row([Entry("Bite", BITE.text + bounce)])
    assert (cells["damage"], cells["traits"]) == (
        "1d10 slashing",
        "Bite (conditional 2d8 acid, other effect)",
    )


def test_actions_that_are_all_among_the_traits_are_found():
    traits = [Entry("Slimy", "It drips."), Entry("Multiattack", "Three claws."), CLAW]
    cells = row([], traits)
    assert (cells["routine"], cells["traits"]) == ("3 Claw", "Slimy")


def test_the_ac_of_a_form_is_read_from_a_remark_that_is_cut_short():
    ac = "10, n humanoid form, 11 (natural armor) in bear and hybrid for"
    assert row([melee("Claw (Bear or Hybrid Form Only)")], ac=ac)["ac"] == 11


def test_a_defence_that_only_cold_iron_gets_past_always_holds():
    typed = "bludgeoning, piercing, and slashing from attacks not made with cold iron weapons"
    assert (
        row(resistances=typed)["resistances"]
        == "bludgeoning, piercing, slashing; not counted: except cold iron weapons"
    )


@pytest.mark.parametrize(("more", "traits"), [("", None), (" A creature that it hits is cursed.", "Venom")])
def test_a_trait_that_does_more_than_the_attacks_include_is_named(more, traits):
    trait = Entry("Venom", f"It deals an extra 1d6 poison damage (included in the attack).{more}")
    assert row(traits=[trait])["traits"] == traits


def test_an_attack_on_a_stuck_target_is_not_its_usual_one():
    bite = Entry(
        "Bite", "Melee Weapon Attack: +4 to hit, one creature stuck to it. Hit: 3d10 piercing damage."
    )
    cells = row([bite, CLAW])
    assert (cells["routine"], cells["traits"]) == ("1 Claw", "Bite")


def test_a_breath_that_varies_has_its_first_type_and_shape():
    prose = "Each creature in the area takes 7 (2d6) damage (DC 13 Dex half). Black. Acid in a 30-foot line."
    assert row([Entry("Breath", prose)])["area"] == "Breath 2d6 acid, 30-foot line, Dex 13"


def test_magic_weapons_that_covers_one_attack_does_not_cover_the_rest():
    actions = [Entry("Multiattack", "One bite and one claw."), BITE, CLAW]
    cells = row(actions, [Entry("Magic Weapons", "The glut's bite attacks are magical.")])
    assert (cells["weapons"], cells["traits"]) == (None, "Magic Weapons (on its own terms)")


def test_ongoing_damage_of_either_of_two_types_is_not_part_of_the_hit():
    prose = "Melee Weapon Attack: +4 to hit. Hit: 7 (2d6) slashing damage plus 21 (6d6) ongoing fire or cold damage."
    cells = row([Entry("Sword", prose)])
    assert (cells["damage"], cells["traits"]) == ("2d6 slashing", "Sword (conditional 6d6)")


def test_an_area_whose_damage_is_sometimes_greater_says_so():
    prose = (
        "Each creature within 5 ft. of it: 4 (1d8) thunder or 9 (2d8) if it is stretched (DC 12 Dex half)."
    )
    assert row([Entry("Snap", prose)])["traits"] == "Snap (other effect, further damage)"


def test_an_attack_that_a_multiattack_names_is_allowed_whatever_kind_it_is_called():
    spike = Entry("Spike", "Ranged Weapon Attack: +4 to hit, range 20/60 ft. Hit: 1d8 piercing damage.")
    multiattack = Entry(
        "Multiattack", "It makes four melee attacks, using any combination of claw and spike attacks."
    )
    assert "4 x Spike" in row([multiattack, CLAW, spike])["other_attacks"]


def test_an_area_that_takes_two_creatures_is_only_named():
    prose = "Two can combine their actions. Each creature in a 20-foot line takes 2d6 fire damage (DC 13 Dex half)."
    cells = row([Entry("Split", prose)])
    assert (cells["area"], cells["traits"]) == (None, "Split")


@pytest.mark.parametrize(
    "prose",
    ["It makes two attacks, only one of which can be a wail.", "Two claw attacks and uses Wail twice."],
)
def test_an_area_is_named_wherever_a_multiattack_allows_it(prose):
    wail = Entry("Wail", "One creature within 30 feet takes 2d6 psychic damage (DC 13 Wis half).")
    assert "Wail (within Multiattack)" in row([Entry("Multiattack", prose), CLAW, wail])["traits"]


def test_an_area_in_its_own_space_says_that_it_may_catch_more():
    cells = row([Entry("Whirl", "Each creature in its space takes 2d6 fire damage (DC 13 Dex half).")])
    assert (cells["area"], cells["traits"]) == ("Whirl 2d6 fire, one target, Dex 13", "Whirl (more targets)")


def test_a_swarm_names_an_attack_whose_lesser_damage_is_not_the_one_counted():
    hit = "+4 to hit. Hit: {} piercing damage, or {} piercing damage if the swarm has half its hit points or fewer."
    bites = Entry("Bites", "Melee Weapon Attack: " + hit.format("4d6", "2d6"))
    spit = Entry("Spit", "Ranged Weapon Attack: " + hit.format("2d8", "1d8"))
    assert row([bites, spit])["traits"] == "Swarm 2d6; Spit (its damage at half hp)"


def test_a_legendary_action_that_runs_on_in_another_is_named():
    entry = Entry("Move", "It moves. Call Lightning (Costs 2 Actions). A bolt strikes.")
    assert row(legendary_actions=[entry])["traits"] == "Call Lightning; Move"


def test_a_colon_before_the_bracket_of_cantrips_loses_no_spell():
    entry = Entry("Spellcasting", "Spell save DC 13. Cantrips: (at will): fire bolt, light")
    assert row(traits=[entry])["spells"] == "DC 13: fire bolt, light"


def test_a_range_may_follow_its_figures():
    prose = "Melee Weapon Attack: +4 to hit, reach 5 ft., 20/60 range, one target. Hit: 1d4 piercing damage."
    assert row([Entry("Kukri", prose)])["range"] == "thrown"


def test_a_sum_with_no_dice_may_stand_in_the_bracket():
    prose = "Melee Weapon Attack: +3 to hit. Hit: 2 (1 + 1) bludgeoning damage."
    assert row([Entry("Fist", prose)])["damage"] == "2 bludgeoning"


def test_magic_missile_printed_dart_by_dart_gets_no_notice():
    missile = Entry("Magic Missile", "Three arrows fly. Each arrow deals 3 (1d4 + 1) force damage.")
    assert row([missile], [Entry("Spellcasting", "At will: magic missile")])["notices"] == []


def test_the_number_of_legendary_actions_is_read_where_spaces_are_lost():
    entries = [Entry("The queenhas 1 legendary action", ""), Entry("Rake", "It makes a claw attack.")]
    assert row([CLAW], legendary_actions=entries)["legendary"].startswith("1 x Claw")


def test_a_save_that_halves_only_the_loss_of_a_score_does_not_halve_the_damage():
    prose = (
        "Targets in a 30-foot cone take 12d8 lightning damage and 1d4 Dexterity loss. "
        "A successful DC 18 Constitution saving throw halves the Dexterity loss."
    )
    assert row([Entry("Shock", prose)])["area"] == "Shock 12d8 lightning, 30-foot cone, no save"


def test_an_attack_that_belongs_to_a_summoned_creature_is_only_named():
    summons = Entry("Vomit Swarm", "It releases a swarm, with the following attack instead of its own:")
    cells = row([CLAW, summons, BITE])
    assert (cells["other_attacks"], cells["traits"]) == (None, "Vomit Swarm; Bite")


def test_a_spell_list_whose_lines_are_traits_is_joined():
    lines = [
        Entry("Innate Spellcasting", "It can cast these (spell save DC 13):"),
        Entry("1/day each", "fireball"),
    ]
    cells = row([CLAW], lines)
    assert (cells["spells"], cells["traits"]) == ("DC 13: fireball (1/day)", None)


def test_a_caster_level_is_read_where_a_space_is_lost():
    prose = "It is a 5th-levelspellcaster (spell save DC 13). Cantrips (at will): poison spray"
    assert "caster level 5" in row([CLAW], [Entry("Spellcasting", prose)])["spells"]


def test_an_area_of_one_form_says_so_when_the_attacks_name_no_form():
    prose = "Each creature in a 15-foot cone takes 6d6 slashing damage."
    assert row([CLAW, Entry("Leaves (Whirlwind Form Only)", prose)])["traits"] == "Leaves (only in one form)"


def test_the_lesser_damage_of_a_swarm_needs_no_type():
    prose = (
        "Melee Weapon Attack: +4 to hit. Hit: 14 (4d6) piercing damage, or 7 (2d6) if the swarm is bloodied."
    )
    assert row([Entry("Bites", prose)])["traits"] == "Swarm 2d6"


def test_damage_on_a_critical_hit_is_not_counted_on_every_hit():
    prose = " On a critical hit, the target takes an additional 27 (5d10) slashing damage."
    cells = row([Entry("Claw", CLAW.text + prose)])
    assert (cells["damage"], cells["traits"]) == (row([CLAW])["damage"], "Claw (conditional 5d10 slashing)")


def test_a_harpoon_with_one_range_is_still_thrown():
    prose = (
        "Melee or Ranged Weapon Attack: +8 to hit, reach 10 ft. or range 90 ft. Hit: 4d10 piercing damage."
    )
    assert row([Entry("Harpoon", prose)])["range"] == "thrown"


def test_legendary_actions_for_each_head_get_a_notice():
    entries = [Entry("", "It can take 1 legendary action per head, one at a time."), Entry("Claw", CLAW.text)]
    assert "per head" in row([CLAW], legendary_actions=entries)["notices"][0]
