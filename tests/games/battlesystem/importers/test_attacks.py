import pytest

from xlrules.games.battlesystem.importers.attacks import read_attack
from xlrules.games.battlesystem.importers.stat_block import Entry

AIM = "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: "


@pytest.mark.parametrize(
    "prose",
    [
        AIM + "4 (1d6 + 1) piercing damage.",
        "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. 4 (1d6 + 1) piercing damage.",
        "Melee Attack Roll: +3, reach 5 ft. Hit: 4 (1d6 + 1) Piercing damage.",
        "*Melee Attack Roll:* +3, reach 5 ft. 4 (1d6 + 1) Piercing damage.",
        "Melee Attack Roll: +3 (with Advantage if it is dark), reach 5 ft. 4 (1d6 + 1) Piercing damage.",
        "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. 4 (1d6 + 1) Piercing damage.",
        "<p><em>Melee Weapon Attack:</em> +3 to hit, reach 5 ft. <em>Hit:</em> 4 (1d6+1) damage.</p>",
        "Melee\nWeapon Attack: +3 to\nhit, reach 5\nft., one target. Hit: 4 (1d6\n+ 1) pierc-\ning damage.",
        "Melee Weapon Attack: 3 to hit, reach 5 ft., one target. Hit: 1d6+1 piercing damage.",
        "+3 to hit, 1d6+1 piercing.",
        "+3 to hit for 1d6+1.",
        "Melee Power Attack: +3 to hit, reach 5 ft., one creature. Hit: 4 (1d6 + 1) psychic damage.",
        "Melee or Ranged Weapon Attack: +3 to hit 10 ft. or range 20/60' one target 4 (1d6+1) piercing damage.",
        "Melee Weapon Attack: +3 to hit, 15 ft., one target, 4 (1d6+1) fire.",
        "Melee Attack Roll: +3 (with Advantage if the target is Prone), reach 5 ft. 4 (1d6 + 1) Acid damage.",
    ],
)
def test_every_wording_gives_the_same_attack(prose):
    attack = read_attack(Entry("Prong", prose))
    assert (attack.bonus, str(attack.hit.damage.dice), attack.melee) == (3, "1d6+1", True)


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("1 (1d4 − 1) cold damage.", "1d4-1"),
        ("1 (1d4 – 1) cold damage.", "1d4-1"),
        ("1 cold damage.", "1"),
        ("9 (1d10 + 4) cold damage plus 3 (1d6) fire damage.", "1d10+1d6+4"),
        ("9 (1d10 + 4) cold plus 3 (1d6) fire damage.", "1d10+1d6+4"),
        ("4 (1d8) cold damage and 1 fire damage.", "1d8+1"),
        ("4 (1d8) cold damage. The target also takes 3 (1d6) fire damage.", "1d8+1d6"),
        ("4 (1d8) cold damage, or 5 (1d10) cold damage in two hands, plus 2 (1d4) fire damage.", "1d8+1d4"),
        (
            "4 (1d8) cold damage plus 2 (1d4) fire damage, or 5 (1d10) cold damage plus 2 (1d4) fire damage.",
            "1d8+1d4",
        ),
        ("4 (1d8) cold damage, plus 2 (1d4) cold damage if the attack roll had Advantage.", "1d8"),
        ("4 (1d8) cold damage, and the target takes 2 (1d4) fire damage at the start of its turns.", "1d8"),
        (
            "4 (1d8) cold damage, and the target must make a saving throw or take 7 (2d6) poison damage.",
            "1d8",
        ),
        ("The target must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage.", "0"),
        ("The target is held (escape DC 12). It takes 7 (2d6) acid damage each turn.", "0"),
        ("The target is stunned for 1d4 rounds.", "0"),
        ("7 (2d6 + PB) cold damage.", "2d6 + pb"),
        ("1d8 + 3 + the spell's level cold damage.", "1d8 + 3 + the spell's level cold damage"),
    ],
)
def test_damage_is_the_first_printed_plus_what_is_always_added(hit, damage):
    read = read_attack(Entry("Prong", AIM + hit)).hit.damage
    assert str(getattr(read, "dice", read)) == damage


def test_a_bonus_may_be_negative_or_unreadable():
    assert read_attack(Entry("Flop", "Melee Weapon Attack: −1 to hit. Hit: 1 damage.")).bonus == -1
    assert (
        read_attack(Entry("Zap", "Ranged Spell Attack: your bonus to hit. Hit: 1 damage.")).bonus
        == "your bonus"
    )


def test_actions_with_no_attack_roll_are_not_attacks():
    assert (
        read_attack(Entry("Belch", "Each creature makes a saving throw or takes 7 (2d6) acid damage."))
        is None
    )
    assert read_attack(Entry("Spells", "It casts spells (save DC 12, +4 to hit with spell attacks).")) is None


COLD = "4 (1d8) cold damage"
SAVE = "DC 11 Constitution saving throw"


@pytest.mark.parametrize(
    ("hit", "added"),
    [
        (" plus 3 (1d6) fire damage.", "1d6 fire"),
        (" + 3 (1d6) fire.", "1d6 fire"),
        (", or 5 (1d10) cold damage if used with two hands, plus 3 (1d6) fire damage.", "1d6 fire"),
        ("—or 2 (1d4) cold damage if the swarm is Bloodied—plus 7 (2d6) Fire damage.", "2d6 fire"),
        (", plus 2 (1d4) cold damage if the attack roll had Advantage.", "1d4 cold (with advantage)"),
        (
            ", or 13 (3d8) cold damage if the yeti had Advantage on the attack roll.",
            "2d8 cold (with advantage)",
        ),
        (
            f", and the target must succeed on a {SAVE} or take 7 (2d6) acid damage.",
            "2d6 acid (Con 11 negates)",
        ),
        (
            f", and it must make a {SAVE}, taking 7 (2d6) acid damage on a failed save, or half as much on a success.",
            "2d6 acid (Con 11 half)",
        ),
        (
            f". If the target is a creature, it makes a {SAVE}. On a failure, it takes 7 (2d6) acid damage.",
            "2d6 acid (Con 11 negates)",
        ),
        (
            ". If it has advantage on the attack roll, it deals an extra 3 (1d6) cold damage.",
            "1d6 cold (with advantage)",
        ),
        (" and 7 (2d6) acid damage (DC 11 Con half).", "2d6 acid (Con 11 half)"),
        (f" plus 7 (2d6) acid damage, or half damage with a successful {SAVE}.", "2d6 acid (Con 11 half)"),
    ],
)
def test_added_damage_keeps_its_type_and_its_condition(hit, added):
    attack = read_attack(Entry("Prong", AIM + COLD + hit))
    assert (str(attack.hit.damage), attack.hit.remarks.notices) == (f"1d8 cold plus {added}", [])


@pytest.mark.parametrize(
    "hit",
    [
        " + 2d6 radiant vs undead",
        " plus 7 (2d6) radiant damage to fiends.",
        " plus 7 (2d6) radiant damage on a critical hit.",
        ", or 7 (2d6) radiant damage while enlarged.",
        ". If it moved 20 feet first, the target takes an extra 7 (2d6) radiant damage.",
        f". If the target is undead, it must succeed on a {SAVE} or take 7 (2d6) radiant damage.",
        f", and it must succeed on a {SAVE} or take 7 (2d6) radiant damage at the start of each turn.",
        f". The target makes a {SAVE}. If it fails by 5 or more, it takes 7 (2d6) radiant damage.",
        f". It makes a {SAVE}, and repeats it each dawn. On a failure, it takes 7 (2d6) radiant damage.",
        ". Pulling the barb out causes pain and 7 (2d6) radiant damage.",
        f". Each creature near the target must succeed on a {SAVE} or take 7 (2d6) radiant damage.",
    ],
)
def test_damage_on_any_other_condition_is_named_and_quoted(hit):
    attack = read_attack(Entry("Prong", AIM + COLD + hit))
    assert (str(attack.hit.damage), attack.hit.left_out[0]) == ("1d8 cold", "conditional 2d6 radiant")
    assert "2d6" in attack.hit.remarks.notices[0]


@pytest.mark.parametrize(
    ("hit", "named"),
    [
        (".", []),
        (", or 5 (1d10) cold damage if used with two hands to make a melee attack.", []),
        (f", and the target must succeed on a {SAVE} or be knocked prone.", ["Prong (prone)"]),
        (" and the target is blinded (DC 11 Con negates).", ["Prong (blinded)"]),
        (" in melee or 2 (1d4) cold damage at range.", ["Prong (conditional 1d4 cold)"]),
        (", and the target's armour rusts.", ["Prong (other effect)"]),
        (" or fire damage (its choice).", ["Prong (choice of damage type)"]),
    ],
)
def test_other_effects_are_named(hit, named):
    attack = read_attack(Entry("Prong", AIM + COLD + hit))
    assert (str(attack.hit.damage), attack.left_out) == ("1d8 cold", named)


def test_ongoing_damage_is_not_added_to_the_hit():
    assert (
        str(read_attack(Entry("Prong", f"{AIM}{COLD} and 5 (1d10) ongoing fire damage.")).hit.damage)
        == "1d8 cold"
    )


def test_with_no_word_hit_the_first_damage_still_counts():
    prose = "Ranged Spell Attack: +4 to hit, 60 ft., one target, 9 (2d6+2) radiant + 2 (1d4) thunder damage."
    assert str(read_attack(Entry("Peal", prose)).hit.damage) == "2d6+2 radiant plus 1d4 thunder"


def test_an_average_that_does_not_match_its_dice_gets_a_notice():
    assert (
        "prints 14 for 1d8"
        in read_attack(Entry("Prong", AIM + "14 (1d8) cold damage.")).hit.remarks.notices[0]
    )


@pytest.mark.parametrize(
    ("opening", "reach"),
    [
        ("Melee Weapon Attack: +3 to hit, reach 10 ft.", "melee"),
        ("Melee Weapon Attack: +3 to hit, range 30/120 ft.", "ranged"),
        ("Ranged Weapon Attack: +3 to hit, range 80/320 ft.", "ranged"),
        ("Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft.", "thrown"),
        ("Melee or Ranged Attack Roll: +3, reach 5 ft. or range 120 ft.", "ranged"),
    ],
)
def test_the_range_follows_the_kind_of_attack(opening, reach):
    assert read_attack(Entry("Prong", f"{opening} Hit: {COLD}.")).range == reach
