"""Attacks, traits and figures whose odd wording has one plain meaning, and the like wordings that do not."""

import pytest

from tests.games.battlesystem.importers.test_misleading_words import row
from tests.games.battlesystem.importers.test_other_publishers import BITE, CLAW
from xlrules.games.battlesystem.importers.stat_block import Entry

AIM = "reach 5 ft., one target."


def cudgel(hit="5 (1d6 + 2) bludgeoning damage.", opening="Melee Weapon Attack: +4 to hit"):
    return Entry("Cudgel", f"{opening}, {AIM} Hit: {hit}")


def test_magic_damage_after_a_type_makes_the_weapon_magical():
    cells = row(cudgel("5 (1d6 + 2) bludgeoning, magic damage."))
    assert (cells["damage"], cells["weapons"]) == ("1d6+2 magical bludgeoning", "magical")
    assert (cells["traits"], cells["notices"]) == (None, "")


@pytest.mark.parametrize(
    "types",
    [
        "bludgeoning (slashing in owl form) damage",
        "bludgeoning damage (the haft) or piercing damage (the spike)",
        "bludgeoning (if it is calm) or fire (if it is angry)",
        "bludgeoning damage if it is calm or fire damage if it is angry",
        "bludgeoning (young ones) or fire (old ones) damage",
        "bludgeoning or slashing damage, depending on what it picks up",
    ],
)
def test_the_first_of_two_types_counts_and_the_other_is_quoted(types):
    cells = row(cudgel(f"5 (1d6 + 2) {types}."))
    assert (cells["damage"], cells["traits"]) == ("1d6+2 bludgeoning", "Cudgel (choice of damage type)")
    assert cells["notices"].endswith("is not counted.") and "wholly" not in cells["notices"]


@pytest.mark.parametrize("mark", ["Hit: ", ""])
@pytest.mark.parametrize("terms", [" if it is calm", " in darkness", ", depending on the moon"])
def test_terms_on_the_first_damage_leave_it_in_doubt(mark, terms):
    prose = f"Melee Weapon Attack: +4 to hit, {AIM} {mark}5 (1d6 + 2) bludgeoning damage{terms}."
    cells = row(Entry("Cudgel", prose))
    assert cells["traits"] == "Cudgel (in part)" and "is not wholly counted" in cells["notices"]


@pytest.mark.parametrize("effect", ["which also dents its armor", "healing Gloom as much"])
def test_an_effect_of_the_damage_puts_it_in_no_doubt(effect):
    cells = row(cudgel(f"5 (1d6 + 2) bludgeoning damage, {effect}."))
    assert (cells["damage"], cells["traits"]) == ("1d6+2 bludgeoning", "Cudgel (other effect)")
    assert cells["notices"] == f'in its Cudgel, "{effect.lower()}" is not counted.'


@pytest.mark.parametrize("opening", ["Melee Weapon Attack: ++4 to hit", "Melee Weapon Damage: +4 to hit"])
def test_a_slip_before_the_bonus_is_passed_over(opening):
    cells = row(cudgel(opening=opening))
    assert (cells["attack_bonus"], cells["damage"], cells["notices"]) == (4, "1d6+2 bludgeoning", "")


def test_a_second_bonus_with_a_spell_leaves_the_first_as_the_usual_one():
    cells = row(
        cudgel(opening="Melee Weapon Attack: +4 to hit or Melee Weapon Attack +6 to hit with a charm")
    )
    assert (cells["attack_bonus"], cells["traits"]) == (4, "Cudgel (another bonus at times)")


def test_an_option_with_no_stop_after_its_name_keeps_only_its_name():
    option = f"Iron Hook Melee Weapon Attack: +4 to hit, {AIM} Hit: 5 (1d6 + 2) piercing damage."
    assert row(Entry("Tools", f"Uses one of the following attack options:{option}"))["attack"] == "Iron Hook"


@pytest.mark.parametrize(
    "ac", ["14, 16 against ranged attacks", "14 (hide, 16 versus melee attacks)", "14, 16 fire form only"]
)
def test_a_second_ac_that_holds_at_times_is_quoted(ac):
    cells = row(cudgel(), ac=ac)
    assert (cells["ac"], cells["notices"]) == (14, f'in its AC, "{ac}" is not counted.')


def test_other_words_beside_a_second_ac_leave_it_in_doubt():
    assert "wholly" in row(cudgel(), ac="14, resists fire, 16 against ranged attacks")["notices"]


@pytest.mark.parametrize(
    "prose",
    [
        "Gloom or one of its hounds makes a cudgel attack.",
        "Gloom or one other shade within 30 feet makes a melee attack against a target of Gloom's choosing.",
        "Makes one Cudgel attack at a creature it can see within 10 ft. of it.",
    ],
)
def test_a_legendary_attack_counts_though_it_has_a_choice_of_attacker_or_target(prose):
    cells = row(cudgel(), legendary_actions=[Entry("Swat", prose)])
    assert cells["legendary"] == "3 x Cudgel +4 1d6+2 bludgeoning, melee"
    assert cells["traits"] == "Swat (in part)"


def test_a_legendary_attack_that_only_others_make_is_not_counted():
    swat = Entry("Swat", "One hound or one shade makes a melee attack.")
    assert row(cudgel(), legendary_actions=[swat])["legendary"] is None


PACK = "Gloom has advantage on an attack roll if at least one of its allies is within 5 feet of the target."
RECKLESS = "Gloom can gain advantage on melee attacks, but attacks against it then have advantage."


@pytest.mark.parametrize(
    "name, usual, more",
    [
        ("Pack Tactics", PACK, "it otherwise has disadvantage"),
        ("Reckless", RECKLESS, "near a fox, this trait is always active"),
        ("Reckless", RECKLESS, "this trait is granted by its totem"),
    ],
)
def test_a_sentence_that_only_adds_to_a_trait_leaves_its_rule_in_use(name, usual, more):
    cells = row(cudgel(), traits=[Entry(name, f"{usual} {more.capitalize()}.")])
    assert cells["traits"] == f"{name}; {name} (in part)"
    assert cells["notices"] == f'in its {name}, "{more}" is not counted.'


def test_a_sentence_that_limits_a_trait_stops_its_rule():
    trait = Entry("Pack Tactics", f"{PACK} This trait works only at night.")
    assert row(cudgel(), traits=[trait])["traits"] == "Pack Tactics (on its own terms)"


def test_a_second_sentence_may_say_which_attacks_the_first_counted():
    twice = Entry("Multiattack", "Gloom attacks twice. Once with its bite and once with its claw.")
    cells = row(twice, BITE, CLAW)
    assert [cells[name] for name in ("attack", "attacks", "attack_2", "attacks_2")] == ["Bite", 1, "Claw", 1]


@pytest.mark.parametrize(("dice", "is_named"), [("3d6", True), ("1d4", False)])
def test_a_stronger_routine_that_mixes_in_a_ranged_attack_is_named(dice, is_named):
    twice = Entry("Multiattack", "Gloom makes two Bite attacks. It can replace one Bite attack with Spit.")
    spit = Entry(
        "Spit", f"Ranged Weapon Attack: +4 to hit, range 30/60 ft., one target. Hit: {dice} acid damage."
    )
    cells = row(twice, BITE, spit)
    assert (cells["attacks"], "mixing in a ranged attack" in (cells["traits"] or "")) == (2, is_named)
