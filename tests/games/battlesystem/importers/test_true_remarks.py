"""Rules in other words, and marks and notices that say no more than the stat block does."""

import pytest

from tests.games.battlesystem.importers.test_choices_and_repeats import SAVE, blow
from tests.games.battlesystem.importers.test_misleading_words import row
from xlrules.games.battlesystem.importers.stat_block import Entry

HOOK = blow("Hook")
NEXT_TO_IT = "is within 5 feet of the target and isn't incapacitated."


def hook(more):
    return blow("Hook", f"3 (1d6) slashing damage{more}")


@pytest.mark.parametrize(
    "prose, weapons",
    [
        ("Its hook grew from its arm. It can strike any creature as if it were magical.", "magical"),
        ("Gloom has sworn on a hook. Its attacks with this weapon count as magical.", "magical"),
        ("The hook counts as magical for the purpose of harming spirits.", "magical"),
        ("Gloom has sworn on a spade. Its attacks with this weapon count as magical.", None),
        ("When the moon is full, its hook glows. Its attacks with this weapon count as magical.", None),
    ],
)
def test_a_trait_makes_the_weapon_that_it_names_magical(prose, weapons):
    assert row(HOOK, traits=[Entry("Oath", prose)])["weapons"] == weapons


@pytest.mark.parametrize(
    "name, prose, weapons",
    [
        ("Call Hook", "A hook appears in its fist. The hook counts as magical.", "magical"),
        ("Call Hook (1/Day)", "A hook appears in its fist. The hook counts as magical.", None),
        ("Shift", "It becomes a wolf. The wolf's attacks count as magical.", None),
    ],
)
def test_a_weapon_that_it_can_always_conjure_is_in_hand(name, prose, weapons):
    assert row(HOOK, Entry(name, prose))["weapons"] == weapons


@pytest.mark.parametrize(
    "prose, traits",
    [
        (f"It has advantage on attack rolls if another gloom {NEXT_TO_IT}", "Pack Tactics"),
        (f"It has advantage on attack rolls if another troll {NEXT_TO_IT}", "Drill"),
        (
            f"It and all shades within 20 feet of it have advantage on attacks if one of its allies {NEXT_TO_IT}",
            "Pack Tactics; Drill (its help to other units)",
        ),
    ],
)
def test_pack_tactics_among_its_own_kind_counts(prose, traits):
    assert row(HOOK, traits=[Entry("Drill", prose)])["traits"] == traits


@pytest.mark.parametrize(
    "when, damage",
    [("its next turn", "1d6 slashing plus 1d4 acid (Con 11 negates)"), ("each of its turns", "1d6 slashing")],
)
def test_damage_that_comes_once_after_a_failed_save_counts(when, damage):
    save = "The target must succeed on a DC 11 Constitution saving throw"
    assert row(hook(f". {save} or take 2 (1d4) acid damage at the start of {when}."))["damage"] == damage


def test_a_run_through_creatures_and_objects_is_a_line():
    prose = (
        "It moves up to 25 feet. It can move through creatures and objects as if they were difficult terrain."
        f" It takes 3 (1d6) force damage if it ends its turn inside an object. Each creature in its path {SAVE}"
    )
    assert row(Entry("Dash", prose))["area"] == "Dash 2d6 psychic, 25-foot line, Wis 13 negates"


def test_a_cube_that_strikes_one_creature_has_one_target():
    prose = f"It makes a 10-foot cube of sand rise and strike one creature that it can see. The target {SAVE}"
    assert row(Entry("Dune", prose))["area"] == "Dune 2d6 psychic, one target, Wis 13 negates"


@pytest.mark.parametrize(
    "more, remarks",
    [
        (", plus 2 (1d4) acid damage if the target is prone.", "conditional 1d4 acid"),
        (". If the target is prone, it is restrained.", "restrained"),
        (". If the target is a creature grappled by it, it is blinded.", "blinded"),
        (". The target is unconscious. It regains consciousness at dawn.", "unconscious, other effect"),
        (
            ". It is restrained. A friend frees it by doing 4 fire damage to the rope.",
            "restrained, other effect",
        ),
    ],
)
def test_only_what_a_hit_inflicts_is_named(more, remarks):
    assert row(hook(more))["traits"] == f"Hook ({remarks})"


@pytest.mark.parametrize(
    "whom, limit",
    [("non-plant creature", "non-plant"), ("creature other than a bog wight", "other than a bog wight")],
)
def test_a_limit_on_targets_is_quoted_as_it_is_printed(whom, limit):
    cells = row(Entry("Moan", f"Each {whom} within 20 feet of it {SAVE}"))
    assert cells["notices"] == f'in its Moan, the limit "{limit}" is not counted.'


def test_the_usual_reach_is_not_quoted_with_a_remark_on_the_roll():
    prose = HOOK.text.replace("to hit,", "to hit (+6 to hit with a blessing),")
    assert (
        row(Entry("Hook", prose))["notices"] == 'in its Hook, "(+6 to hit with a blessing)" is not counted.'
    )


def test_a_spell_in_a_legendary_action_is_quoted_in_its_own_words():
    cells = row(HOOK, legendary_actions=[Entry("Lash", "It makes a hook attack or casts fire bolt.")])
    assert cells["notices"] == 'in its Lash, "casts fire bolt" is not counted.'


def test_hit_points_that_grow_with_a_spell_are_no_figure():
    cells = row(HOOK, hp="12 (small) or 18 (big) + 4 for each spell level above 1st")
    assert isinstance(cells["hp"], str) and "no figure for its hit points" in cells["notices"]


@pytest.mark.parametrize(
    "field, formula, hp",
    [("3", "3 + twice your level", "3 + twice your level"), ("0", "", "not given"), ("3", "3", 3)],
)
def test_fight_club_placeholders_are_no_figures(imported, field, formula, hp):
    trait = f"<trait><name>Hit Points</name><text>{formula}</text></trait>"
    monster = f"<monster><name>Pet</name><ac>0</ac><hp>{field}</hp>{trait}</monster>"
    (cells,), notices = imported(f"<compendium>{monster}</compendium>", "pets.xml")
    assert (cells["ac"], cells["hp"]) == ("not given", hp)
    assert "no figure for its AC" in notices[0]


@pytest.mark.parametrize("less, save", [("7 (2d6)", "Con 12"), ("3 (1d6)", "Con 12 negates")])
def test_a_success_that_takes_half_the_dice_takes_half(less, save):
    prose = (
        "Each creature in a 15-foot cone must make a DC 12 Constitution saving throw."
        f" On a failure, it takes 14 (4d6) cold damage. On a success, it takes {less} cold damage."
    )
    cells = row(Entry("Chill", prose))
    assert cells["area"] == f"Chill 4d6 cold, 15-foot cone, {save}"
    assert bool(cells["notices"]) == ("negates" in save)


@pytest.mark.parametrize(
    "form, traits", [("Owl", "Regeneration 4"), ("Elf", "Regeneration (on its own terms)")]
)
def test_a_trait_of_the_form_that_it_fights_in_counts(form, traits):
    heals = Entry(f"Regeneration ({form} Form Only)", "Gloom regains 4 hit points at the start of its turn.")
    assert row(blow("Beak (Owl Form Only)"), traits=[heals])["traits"] == traits


def test_weapons_with_a_plus_are_plain_magic_weapons():
    trait = Entry("Magic Weapons", "Its attacks are made with magical (+2) weapons.")
    cells = row(HOOK, traits=[trait])
    assert (cells["weapons"], cells["traits"]) == ("magical", "Magic Weapons")


def test_a_variant_of_a_spell_keeps_its_whole_name_in_a_list_with_no_commas():
    spells = (
        "It is a 3rd level spellcaster (spell save DC 13).\n2nd-level (2 slots): icy fog cloud misty step"
    )
    cloud = Entry("Icy Fog Cloud (2nd-Level)", f"Each creature in a 10-foot-radius sphere {SAVE}")
    cells = row(cloud, traits=[Entry("Spellcasting", spells)])
    assert cells["area"] == "Icy Fog Cloud 2d6 psychic, 10-foot sphere, Wis 13 negates, 2 uses"
