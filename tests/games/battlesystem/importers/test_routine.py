import pytest

from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.table import monster_row


def attack(name, dice, kind="Melee", bonus=4):
    return name, f"{kind} Weapon Attack: +{bonus} to hit, one target. Hit: {dice} damage."


BOW = attack("Reed Bow", "3d10", "Ranged", 2)
ACTIONS = [
    BOW,
    attack("Bite", "1d10"),
    attack("Claw", "1d4"),
    attack("Barbed Tail", "1d6"),
    ("Wail", "Loud."),
]


def row(actions, traits="", ac=""):
    entries = [Entry(*action) for action in actions]
    return monster_row(StatBlock("line 1", "Glut", ac=ac, actions=entries, traits=[Entry("Mouths", traits)]))


def routine_in(cells):
    slots = [slot for slot in ("", "_2", "_3", "_4") if cells.get(f"attack{slot}")]
    return ", ".join(f"{cells[f'attacks{slot}']} {cells[f'attack{slot}']}" for slot in slots)


def fight(multiattack, actions=ACTIONS, traits=""):
    cells, notices = row([("Multiattack", multiattack), *actions] if multiattack else actions, traits)
    return routine_in(cells), cells["other_attacks"], notices


@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        ("", "1 Bite"),
        ("one bite and two claws", "1 Bite, 2 Claw"),
        ("It makes three attacks: one with its bite and two with its claws.", "1 Bite, 2 Claw"),
        ("It makes 2 Claw attacks and uses Bite.", "2 Claw, 1 Bite"),
        ("It can use its Wail. It then makes a tail attack and two claw attacks.", "1 Barbed Tail, 2 Claw"),
        ("It attacks twice with its claws.", "2 Claw"),
        ("It attacks three times: once with its bite and twice with its claws.", "1 Bite, 2 Claw"),
        ("It makes two attacks with her claws.", "2 Claw"),
        ("The glut attacks two different targets with its bite and its claw.", "1 Bite, 1 Claw"),
        ("It makes two claw attacks or fires its reed bow twice.", "2 Claw"),
        ("It makes three claw attacks. Alternatively it can make one claw attack then use Wail.", "3 Claw"),
        ("It makes a claw attack against two different creatures.", "2 Claw"),
        ("It makes a bite attack and a claw attack against two different targets.", "1 Bite, 1 Claw"),
        (
            "It makes two claw attacks. No creature can be targeted by more than one claw attack per turn.",
            "2 Claw",
        ),
        ("It makes two melee attacks or three ranged attacks.", "2 Bite"),
        ("It makes two Reed Bow attacks.", "2 Reed Bow"),
        ("It makes two attacks, using Claw, Barbed Tail, or Reed Bow in any combination.", "2 Barbed Tail"),
        ("It makes two attacks: one with its bite and one with its claws or tail.", "1 Bite, 1 Barbed Tail"),
        (
            "It makes two attacks: one with its bite and one with its claw or one with its tail.",
            "1 Bite, 1 Barbed Tail",
        ),
        (
            "It makes two attacks: one with its bite and one with its claw or two with its bow.",
            "1 Bite, 1 Claw",
        ),
        ("It makes two bite attacks or three claw attacks.", "2 Bite"),
        ("It makes three attacks, only one of which can be a bite.", "2 Barbed Tail, 1 Bite"),
        ("It makes two melee attacks, each one with a different weapon.", "1 Bite, 1 Barbed Tail"),
        ("It makes three Claw attacks. It can replace one attack with a Bite attack.", "2 Claw, 1 Bite"),
        ("It makes three Claw attacks, one of which it can replace with a Bite attack.", "2 Claw, 1 Bite"),
        ("It makes three Claw attacks. It can replace one attack with a use of Wail.", "3 Claw"),
        (
            "It makes two claw attacks. It can make one bite attack in place of its two claw attacks.",
            "1 Bite",
        ),
        (
            "It makes two claw attacks. If its tail is free, it can also make a tail attack.",
            "2 Claw, 1 Barbed Tail",
        ),
        ("It makes two weapon attacks, one of which can be with its reed bow.", "2 Bite"),
        ("It makes two attacks, one of which must be a claw attack.", "1 Bite, 1 Claw"),
        ("It makes three attacks. Only one of these attacks can be Bite.", "2 Barbed Tail, 1 Bite"),
        ("It makes two melee attacks, but can use its bite only once.", "1 Barbed Tail, 1 Bite"),
        ("It makes two Claw attacks, two Reed Bow attacks, or one of each.", "2 Claw"),
        ("It makes two Claw attacks, two Bite attacks, or two Reed Bow attacks.", "2 Bite"),
        ("It makes one Bite attack and two Claw attacks, or uses its Barbed Tail twice.", "1 Bite, 2 Claw"),
        ("It makes two Claw attacks. Or it makes two Bite attacks.", "2 Bite"),
        ("The glut attacks with its bite and twice with its claws.", "1 Bite, 2 Claw"),
        ("Uses Wail then one Bite and two Claws or three Reed Bows.", "1 Bite, 2 Claw"),
        ("It makes a Claw attack and then either a Bite or Barbed Tail attack.", "1 Claw, 1 Bite"),
        ("It makes three Claw attacks. It can replace two attacks with one Bite attack.", "1 Claw, 1 Bite"),
        ("It makes two Claw attacks. It can replace any attack with a Bite attack.", "2 Bite"),
        ("It makes two attacks, neither of which can be a bite.", "2 Barbed Tail"),
        (
            "It makes three melee attacks, but can use its bite and tail only once each.",
            "1 Claw, 1 Bite, 1 Barbed Tail",
        ),
        ("A glut makes two Claw attacks.", "2 Claw"),
        ("It makes two Claw attacks and uses Wail if available.", "2 Claw"),
    ],
)
def test_the_routine_is_the_melee_one_with_most_damage(prose, routine):
    assert fight(prose)[::2] == (routine, [])


def test_other_attacks_count_what_multiattack_allows():
    others = fight("It makes one bite and two claw attacks, or uses its Reed Bow twice.")[1]
    assert (
        others == "2 x Reed Bow +2 3d10, ranged; 1 x Bite +4 1d10, melee; 2 x Claw +4 1d4, melee;"
        " 1 x Barbed Tail +4 1d6, melee"
    )
    assert fight("It makes two bite attacks.", ACTIONS[:2])[1] == "1 x Reed Bow +2 3d10, ranged"


@pytest.mark.parametrize(
    "prose",
    [
        "It makes as many bite attacks as it has mouths.",
        "The glut bites once with each of its mouths.",
        "It makes one bite attack per mouth.",
    ],
)
def test_a_count_may_come_from_a_trait(prose):
    assert fight(prose, traits="The glut has seven mouths.")[0] == "7 Bite"


@pytest.mark.parametrize(
    ("prose", "routine", "notice"),
    [
        ("It makes 1d6 claw attacks.", "3 Claw", "1d6 attacks count as 3"),
        ("It makes as many bite attacks as it has mouths.", "1 Bite", "not understood"),
        ("It makes two hoof attacks.", "1 Bite", "not understood"),
        ("It makes one bite attack and two hoof attacks.", "1 Bite", "hoof"),
        (
            "It makes two claw attacks. While flying, it can use its bite in place of one attack.",
            "2 Claw",
            "flying",
        ),
        ("It makes two claw attacks. If both hit one target, it takes 2d6 fire damage.", "2 Claw", "2d6"),
        ("It makes two claw attacks. If both hit one target, it can make a bite attack.", "2 Claw", "bite"),
        ("It makes two Claw attacks, or it makes three Claw attacks if it is hasted.", "2 Claw", "hasted"),
        (
            "It makes two Claw attacks. If it is raging, it instead makes three Claw attacks.",
            "2 Claw",
            "raging",
        ),
        (
            "It makes three attacks. If it is mounted, only one of these attacks can be Claw.",
            "3 Bite",
            "mounted",
        ),
        (
            "It makes four attacks: one with its bite and two with its claws.",
            "1 Bite, 2 Claw",
            "four attacks",
        ),
        ("It makes one claw attack against each creature within reach.", "1 Claw", "each creature"),
        (
            "It makes one claw attack. If that hits, it can make one bite attack.",
            "1 Claw, 1 Bite",
            "earlier hit",
        ),
    ],
)
def test_assumptions_get_a_notice(prose, routine, notice):
    found, _, notices = fight(prose)
    assert found == routine
    assert notice in notices[0]


def test_the_effect_of_two_hits_is_named_and_later_sentences_still_count():
    prose = (
        "It makes two claw attacks. If both attacks hit one creature, it is grappled. Until then, it is restrained."
        " It can replace one attack with a bite attack."
    )
    cells, notices = row([("Multiattack", prose), *ACTIONS])
    assert (routine_in(cells), notices) == ("1 Claw, 1 Bite", [])
    assert "Multiattack (grappled, restrained after two hits)" in cells["traits"]


def test_one_attack_with_each_of_its_different_weapons_is_all_of_them():
    prose = "It makes three attacks: one with each of its different flail attacks or three with its reed bow."
    flails = [attack(f"Flail of {woe}", "1d6") for woe in ("Ash", "Rust", "Salt")]
    routine, _, notices = fight(prose, [*flails, BOW])
    assert (routine, notices) == ("1 Flail of Ash, 1 Flail of Rust, 1 Flail of Salt", [])


def test_a_count_of_heads_may_be_for_a_choice_of_attacks():
    prose = "It makes as many bite or claw attacks as it has heads."
    assert fight(prose, traits="It has five scaly heads.")[::2] == ("5 Bite", [])


def test_damage_may_be_a_sum_with_no_dice():
    assert row([attack("Nip", "1 + 1 piercing")])[0]["damage"] == "2 piercing"


def test_a_fifth_kind_of_attack_is_reported():
    actions = [*ACTIONS, attack("Horn", "1d8"), attack("Wing", "1d12")]
    routine, _, notices = fight(
        "It makes one bite, one claw, one tail, one horn and one wing attack.", actions
    )
    assert routine == "1 Bite, 1 Barbed Tail, 1 Horn, 1 Wing"
    assert '"Claw" is left out' in notices[0]


def test_with_no_melee_attack_it_shoots_and_with_none_it_deals_nothing():
    assert fight("", [BOW])[:2] == ("1 Reed Bow", None)
    cells, notices = row([("Wail", "Loud.")])
    assert (cells["attacks"], cells["damage"], notices) == (0, "0", [])


@pytest.mark.parametrize(
    ("prose", "names", "routine"),
    [
        ("Odrin makes three longsword attacks.", ["Sling", "Longsword of Dawn"], "3 Longsword of Dawn"),
        ("The monk makes two ﬂail attacks.", ["Gore", "Flail"], "2 Flail"),
        ("It makes two hoof attacks.", ["Gore", "Hooves"], "2 Hooves"),
        ("The flame lord makes two warpick attacks.", ["Flame Lash", "War Pick"], "2 War Pick"),
        (
            "The turret attacks once with each of its launchers.",
            ["Light Launcher", "Heavy Launcher"],
            "1 Light Launcher, 1 Heavy Launcher",
        ),
    ],
)
def test_an_attack_is_found_by_any_form_of_its_name(prose, names, routine):
    assert fight(prose, [attack(name, "1d6") for name in names])[::2] == (routine, [])


@pytest.mark.parametrize(
    "first",
    [
        ("Lull", "Melee Spell Attack: +4 to hit, one creature. Hit: The target is charmed."),
        ("Lull", "Melee Weapon Attack: +4 to hit, one prone creature. Hit: 9d6 cold damage."),
        (
            "Lull",
            "Melee Weapon Attack: +4 to hit, one creature that was hit by a claw. Hit: 9d6 cold damage.",
        ),
        attack("Lull (Recharge 5-6)", "9d6"),
    ],
)
@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        ([], "1 Claw"),
        ([("Multiattack", "It makes two Claw attacks. It can replace one with Lull.")], "2 Claw"),
        ([("Multiattack", "It attacks twice.")], "2 Claw"),
    ],
)
def test_an_attack_that_is_harmless_or_not_always_ready_is_named_and_not_chosen(first, prose, routine):
    cells, _ = row([*prose, first, attack("Claw", "1d4")])
    assert (routine_in(cells), cells["traits"], cells["other_attacks"]) == (routine, "Mouths; Lull", None)


@pytest.mark.parametrize(("spear", "routine", "ac"), [("1d4", "1 Bite, 1 Claws", 12), ("3d6", "2 Spear", 11)])
def test_a_shapechanger_has_the_ac_and_attacks_of_one_form(spear, routine, ac):
    prose = "It makes two attacks: two with its spear (humanoid form) or one with its bite and one with its claws."
    actions = [
        ("Multiattack (Humanoid or Hybrid Form Only)", prose),
        attack("Bite (Wolf or Hybrid Form Only)", "1d8"),
        attack("Claws (Hybrid Form Only)", "2d4"),
        attack("Spear (Humanoid Form Only)", spear),
    ]
    cells, notices = row(actions, ac="11 in humanoid form, 12 (natural armor) in wolf or hybrid form")
    assert (routine_in(cells), cells["ac"], notices) == (routine, ac, [])


def test_a_spare_weapon_that_is_thrown_once_keeps_its_melee_attacks():
    multiattack = "Multiattack", "The glut makes two claw attacks or two melee attacks with its pike."
    pike = (
        "Pike",
        "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft. Hit: 1d6 piercing damage.",
    )
    cells, _ = row([multiattack, attack("Claw", "1d10 slashing"), pike])
    assert (
        cells["other_attacks"] == "2 x Pike +4 1d6 piercing, melee; 1 x Thrown Pike +4 1d6 piercing, thrown"
    )
