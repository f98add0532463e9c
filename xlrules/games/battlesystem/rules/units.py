"""The roster. A row that names a monster takes what it leaves blank from the bestiary.

Source: The Sage DM, "Using Battlesystem V1 in D&D 5E", for the attack rating.
"""

from dataclasses import replace

from xlrules.engine import (
    BLANK,
    Condition,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    any_of,
    choose,
    join,
    total,
    when,
    words,
    words_first,
)
from xlrules.engine import operations as op
from xlrules.engine.choices import fixed_listing
from xlrules.engine.dice_terms import check_limits, with_bonus
from xlrules.engine.kinds import NUMBER, WHOLE, Kind, Notation, decimal, signed, whole
from xlrules.engine.notation import before, holds
from xlrules.engine.tables import OtherHeading
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.kinds import ATTACKS, DAMAGE, DEFENCES, LONG_TEXT, SIZE
from xlrules.games.battlesystem.rules.notation import ABILITIES
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL
from xlrules.games.battlesystem.rules.notation.defences import METALS
from xlrules.games.battlesystem.rules.notation.traits import MAGICAL_ATTACKS
from xlrules.games.battlesystem.rules.routines import (
    DESCRIBED,
    SUFFIXES,
    AttackColumns,
    AttackRules,
    described,
    routine,
)
from xlrules.games.battlesystem.rules.scale import scale
from xlrules.games.battlesystem.rules.weapon_names import kind_named, kind_of_weapon
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import Log
from xlrules.model.system import FOR_CARDS, commander_and_side

# A stat block's first AC is the one in use, and its bracket only says how that is made up, as in "19 (+1 plate)".
_BREAKDOWNS = ("(+", "+)", ",+", "without")
AC = whole(
    0,
    50,
    notation=replace(
        notations.AC,
        stat_block_forms=(*notations.AC.stat_block_forms, *_BREAKDOWNS),
        other_kinds=(
            *notations.AC.other_kinds,
            "(+ ",
            "(+s",
            "(+2 shield)",
            "(+2 with",
            "(+2)",
            "descending",
        ),
    ),
)
HIT_DICE = Kind(
    "number",
    0.1,
    1000,
    notation=Notation(
        units=("hd",),
        counts_dice=True,
        stat_block_forms=(*notations.DICE_FORMS, "(hp)", "d()", "d+()", "d-()"),
    ),
)
ATTACK_BONUS = replace(signed(-20, 50), notation=notations.ATTACK_BONUS)
_OTHER_SPEEDS = ("fly", "swim", "climb", "burrow")
_WALKING_SPEED = replace(
    notations.FEET,
    prefixes=("walk:", "walk"),
    remarks=(", ", ";", " in ", *_OTHER_SPEEDS),
    instead=_OTHER_SPEEDS,
    stat_block_forms=(*notations.FEET.stat_block_forms, *_OTHER_SPEEDS, "form", "mounted"),
)
_FROM_BESTIARY = " Leave blank to use the monster's."
_OR_NONE = " A blank is the monster's, and none is none."

table = Table("units")
table.section = "Unit"
listing = Listing(
    table.text(
        "name",
        "What the unit is called. A monster's name, such as Hill Giants, fills in the rest.",
        required=True,
        aliases=["unit", "creature", "monster"],
    )
)
_typed_count = table.number(
    "count", WHOLE, "How many creatures.", 1, aliases=["number", "qty", "size", "troops"], noun="creatures"
)
campaign = Campaign(Log(listing), _typed_count)
count = campaign.strength
_monster = choose(
    table, "monster", bestiary.listing, "The monster that fills in any blanks, if Name is not one."
)
commander, side = commander_and_side(table)
_named_row = bestiary.listing.find(table, "bestiary", _monster.typed.otherwise(listing.names))

table.section = "Defence"
_ac = table.number(
    "ac",
    AC,
    "Ascending, as in 5E." + _FROM_BESTIARY,
    BLANK,
    aliases=["armour class"],
    other_heading=OtherHeading("armour"),
)
_descending_ac = table.number(
    "descending_ac",
    whole(-30, 20, notation=notations.AC),
    "An older edition's AC, in which 10 is unarmoured and lower is better. It is used if AC is blank.",
    BLANK,
    aliases=["ac (descending)", "dac"],
)
_hp = table.number(
    "hp",
    whole(1, 10_000, notation=notations.HIT_POINTS),
    "Hit points of one creature." + _FROM_BESTIARY,
    BLANK,
    aliases=["hit points"],
)
_hit_dice = table.number(
    "hit_dice",
    HIT_DICE,
    "Hit dice, or level. Only figures and the CRT need them." + _FROM_BESTIARY,
    BLANK,
    aliases=["hd", "level"],
    inside=_hp,
)


def _attack_fields(suffix: str) -> AttackColumns:
    return AttackColumns(
        table.text(f"attack{suffix}", "What the attack is called.", aliases=[f"weapon{suffix}"]),
        table.number(
            f"attacks{suffix}",
            whole(0, 100),
            "How many of these it makes in a round.",
            BLANK,
            aliases=[] if suffix else ["attacks per round", "attacks/round", "attacks/rd"],
        ),
        table.number(
            f"attack_bonus{suffix}",
            ATTACK_BONUS,
            "Its bonus to hit." + _FROM_BESTIARY,
            BLANK,
            aliases=[f"to hit{suffix}", f"bonus{suffix}"],
            other_heading=OtherHeading(f"attack{suffix}"),
        ),
        table.text(
            f"damage{suffix}",
            "One hit's dice, such as 1d8+2 or 1d8+3 piercing plus 2d6 fire, or a number." + _FROM_BESTIARY,
            DAMAGE,
        ),
    )


table.section = "Attack"
_typed_first = _attack_fields(SUFFIXES[0])
_damage_bonus = table.number(
    "damage_bonus",
    signed(-20, 100),
    "What it adds to those dice, if Damage leaves it out.",
    aliases=["damage modifier", "damage mod"],
)
_thac0 = table.number(
    "thac0",
    whole(-30, 40),
    "An older edition's roll to hit AC 0. It is used if Attack bonus is blank.",
    BLANK,
)
table.section = "Further attacks"
_typed_further = [_attack_fields(suffix) for suffix in SUFFIXES[1:]]
other_attacks = table.text(
    "other_attacks", "Attacks that it can use instead, as in 2 x Longbow +4 1d8+2 piercing; …", ATTACKS
)

table.section = "Damage types"
_AS_PRINTED = "As in a stat block: cold; bludgeoning, piercing, and slashing from nonmagical attacks."
_defences = [
    table.text(name, _AS_PRINTED + _OR_NONE, DEFENCES, aliases=[f"damage {name}", *others])
    for name, *others in (
        ("resistances", "resist", "resistant"),
        ("immunities", "immunity", "immune"),
        ("vulnerabilities", "vulnerability", "vulnerable"),
    )
]
_WEAPON_KINDS = {
    MAGICAL: "magic;magic weapon;magical weapon",
    "silvered": "silver;silver weapon;silvered weapon",
    "adamantine": "adamantine weapon",
    "ordinary": "nonmagical;none",
}
_weapon_kinds = fixed_listing("weapon_kinds", _WEAPON_KINDS)
_weapons = table.text(
    "weapons",
    "Magical, silvered or adamantine, to get past a defence, or a name such as silvered spears."
    + _FROM_BESTIARY,
    listing=_weapon_kinds,
)
_weapon_kind_row = _weapon_kinds.find(table, "weapons", _weapons)
# Anything under Weapons but a bare kind also names the first attack, unless Attack does.
weapon_name = words(_weapon_kind_row.equals(0), _weapons)

table.section = "In battle"
_creature_size = table.text("creature_size", "From tiny to gargantuan." + _FROM_BESTIARY, SIZE)
_fly = table.number(
    "fly",
    whole(0, 1000, notation=replace(notations.FEET, prefixes=("fly",), zeros=("no", "n", "none", "false"))),
    "Its flying speed, in feet." + _FROM_BESTIARY,
    BLANK,
    aliases=["fly speed", "flying speed"],
)
_ranges = [
    table.text(
        f"range{suffix}", "Melee, ranged or thrown, or as in 150/600. A blank follows the weapon's name."
    )
    for suffix in SUFFIXES
]
_traits = table.text("traits", "As in Pack Tactics; Regeneration 10 (acid, fire)." + _OR_NONE, LONG_TEXT)
_area = table.text(
    "area",
    "As in fireball 8d6 fire, 20-foot sphere, Dex 15, 2 uses." + _OR_NONE,
    LONG_TEXT,
    aliases=["breath", "breath weapon"],
)
_spells = table.text(
    "spells", "As in DC 14, +6, caster level 9, slots 4/3/3: fire bolt, fireball." + _OR_NONE, LONG_TEXT
)
_legendary = table.text(
    "legendary", "Its legendary attacks in a round, as in 3 x Tail +11 2d8+6." + _OR_NONE, LONG_TEXT
)
_saves = {
    ability: table.number(
        f"{ability}_save", signed(-20, 50), "Its whole bonus on this saving throw." + _FROM_BESTIARY, BLANK
    )
    for ability in ABILITIES
}

table.section = FOR_CARDS
_cr = table.number(
    "cr",
    replace(
        decimal(0, 100), number_format="# ?/?", notation=Notation(prefixes=("cr",), stat_block_forms=("xp",))
    ),
    "Challenge rating, for its card.",
    BLANK,
    aliases=["challenge", "challenge rating"],
    dispensable=True,
)
_speed = table.number(
    "speed",
    whole(0, 1000, notation=_WALKING_SPEED),
    "Feet a round, for its card.",
    BLANK,
)

table.section = "Figures"
ratio_override = table.number(
    "ratio_override", whole(1, 10), "Leave blank, or type 1, 2, 5 or 10. A PC is 1.", BLANK
)

# Both scales meet at an unarmoured 10, and the blog takes a THAC0 of 20 for no bonus.
own_ac = table.step(
    "own_ac", _ac.otherwise(when(_descending_ac.given, 20 - _descending_ac, BLANK)), always=True
)
_own_bonus = table.step(
    "own_attack_bonus", _typed_first.bonus.otherwise(when(_thac0.given, 20 - _thac0, BLANK)), always=True
)

# A unit with its own defence and attack is the DM's own, even if a monster has its name.
_own_unit = table.flag_step(
    "own_unit",
    ~_monster.typed.given & own_ac.given & _hp.given & _own_bonus.given & _typed_first.dice.given,
    always=True,
)
monster_row = table.step("monster_in_use_row", when(_own_unit, 0, _named_row), always=True)
_known = monster_row > 0


def _filled(typed: NumberColumn, fallback: Number) -> NumberColumn:
    return table.step(f"{typed.name}_in_use", typed.otherwise(fallback), typed.kind)


ac = _filled(_ac, own_ac.otherwise(bestiary.ac.at(monster_row)))
hp = _filled(_hp, bestiary.hp.at(monster_row))
hit_dice = _filled(_hit_dice, when(_known, bestiary.hit_dice.at(monster_row), BLANK))
cr = _filled(_cr, when(_known, bestiary.cr.at(monster_row), BLANK))
speed = _filled(_speed, when(_known, bestiary.speed.at(monster_row), BLANK))
fly = _filled(_fly, bestiary.fly.at(monster_row))
saves = {ability: _filled(_saves[ability], bestiary.saves[ability].at(monster_row)) for ability in ABILITIES}


def _filled_text(typed: TextColumn) -> TextColumn:
    monsters = bestiary.table.columns[typed.name]
    assert isinstance(monsters, TextColumn)
    return table.text_step(f"{typed.name}_in_use", typed.otherwise(monsters.at(monster_row)))


resistances, immunities, vulnerabilities = map(_filled_text, _defences)
creature_size, traits, area, spells, legendary, other_attacks_in_use = map(
    _filled_text, (_creature_size, _traits, _area, _spells, _legendary, other_attacks)
)


@text_rule
def _names_magic_weapons(traits: Text) -> Condition:
    """A remark in brackets may limit the trait, unless it only says that its extra damage is left out."""
    key = Text(op.NAME_KEY, traits).swapped("(its extra", "").swapped("weapons (", "")
    return any_of(holds(key, name.lower()) for name in MAGICAL_ATTACKS)


_monsters_first, *_monsters_further = bestiary.attacks
_monster_attacks = table.step(
    "monster_attacks", total(*(attack.count.at(monster_row) for attack in bestiary.attacks))
)
# Typed damage, or another number of attacks, makes the routine the DM's own: the monster's further attacks go.
_monsters_routine = table.flag_step(
    "monsters_routine",
    _known
    & ~_typed_first.dice.given
    & _typed_first.count.otherwise(_monster_attacks).equals(_monster_attacks),
)


def _name(typed: AttackColumns, monsters: AttackColumns, row: Number) -> Text:
    """Other dice are another weapon, so they do not take the monster's name for it."""
    return typed.name.otherwise(words(~typed.dice.given, monsters.name.at(row)))


# Words in an attack's name that speak of several, as in "two claws". A two-handed sword is excepted.
_SEVERAL = ("multiattack", "two ", "three ", "twice", "x2", "x3", "×")


def _has_digits(name: Text) -> Condition:
    return ~Text(op.WITHOUT_DIGITS, name).equals(name)


def _has_flat_part(dice: Text) -> Number:
    return when(~Text(op.WITHOUT_DIGITS, before(dice, " ")).swapped("+d", "").equals("d"))


_first_name = table.text_step("attack_named", _typed_first.name.otherwise(weapon_name))


def _first_attack() -> AttackRules:
    """A DM's only attack is made as often as the monster makes all of its own."""
    typed, monsters = _typed_first, _monsters_first
    second_is_typed = _typed_further[0].dice.given
    usual_count = when((_monster_attacks > 0) & ~second_is_typed, _monster_attacks, 1)
    return AttackRules(
        name=_name(replace(typed, name=_first_name), monsters, monster_row),
        count=when(_monsters_routine, monsters.count.at(monster_row), typed.count.otherwise(usual_count)),
        bonus=_own_bonus.otherwise(monsters.bonus.at(monster_row)),
        dice=with_bonus(typed.dice, _has_flat_part(typed.dice), _damage_bonus).otherwise(
            monsters.dice.at(monster_row)
        ),
    )


def _further_attack(typed: AttackColumns, monsters: AttackColumns) -> AttackRules:
    """Dice typed alone are one attack, with the first attack's bonus."""
    row = when(_monsters_routine, monster_row)
    monsters_bonus = when(typed.dice.given, _monsters_first.bonus.at(monster_row), monsters.bonus.at(row))
    return AttackRules(
        name=_name(typed, monsters, row),
        count=typed.count.otherwise(when(typed.dice.given, 1, monsters.count.at(row))),
        bonus=typed.bonus.otherwise(_own_bonus.otherwise(monsters_bonus)),
        dice=typed.dice.otherwise(monsters.dice.at(row)),
    )


attacks = routine(table, [_first_attack(), *map(_further_attack, _typed_further, _monsters_further)])


def _kind_of_routine() -> Text:
    """The kind of weapon that every attack of the routine is named as. A magical one passes for either metal."""
    kinds = [
        table.text_step(
            f"weapon_kind{suffix}",
            words((one.count > 0) & ~holds(one.damage, MAGICAL), kind_of_weapon(one.name), MAGICAL),
        )
        for suffix, one in zip(SUFFIXES, attacks, strict=True)
    ]
    metals = join("", *kinds).swapped(MAGICAL, "")
    shared = words_first(
        [(metals.swapped(metal, "").equals(""), words(metals.given, metal, MAGICAL)) for metal in METALS]
    )
    return words((attacks[0].count > 0) & ~any_of(~kind.given for kind in kinds), shared)


_typed_kind = table.text_step("weapons_kind", words(_weapons.given, kind_of_weapon(_weapons)))
_named_kind = table.text_step("routine_kind", _kind_of_routine())
weapons = table.text_step(
    "weapons_in_use",
    words(
        ~_weapon_kind_row.equals(list(_WEAPON_KINDS).index("ordinary") + 1),
        words(
            _named_kind.equals(MAGICAL) | _names_magic_weapons(traits),
            MAGICAL,
            _typed_kind.otherwise(bestiary.weapons.at(monster_row).otherwise(_named_kind)),
        ),
    ),
)

ranges = [
    table.text_step(f"{typed.name}_in_use", typed.otherwise(words(~own.dice.given, monsters.at(monster_row))))
    for typed, own, monsters in zip(_ranges, [_typed_first, *_typed_further], bestiary.ranges, strict=True)
]

routine_text = table.result(
    table.text_step(
        "routine", described([one.printed for one in attacks]), "the attacks that it makes each round"
    )
)
routine_text.could_be = DESCRIBED.fullmatch
round_damage = table.result(
    table.step(
        "round_damage",
        total(*(attack.count * attack.static for attack in attacks)),
        NUMBER,
        "each attack's mean damage, rounded down, added up",
    )
)
unit_damage = table.step("unit_damage", count * round_damage, WHOLE, label="Damage if all hit")
_scale = scale(table, "", count, hit_dice, ratio_override.otherwise(0))
ratio, ratio_modifier, figures = map(table.result, (_scale.ratio, _scale.modifier, _scale.figures))
attack_rating = table.result(
    table.step(
        "attack_rating",
        when(ratio.given, 20 - attacks[0].bonus + ratio_modifier, BLANK),
        WHOLE,
        f"20 − attack bonus {attacks[0].bonus} + ratio modifier {ratio_modifier}; lower is better",
        lower_is_better=True,
    )
)
from_bestiary = table.result(
    table.text_step(
        "from_bestiary",
        bestiary.name.at(monster_row),
        "the monster that filled in its blanks",
    )
)
from_bestiary.could_be = lambda text: any(text == monster["name"] for monster in bestiary.table.rows)

table.check(
    ~_known & ~own_ac.given & ~_hp.given,
    "Name is not a monster in the bestiary, so type its AC, HP and attack.",
    listing.names,
    bestiary.listing,
)
for _needed, _is_given in (
    (_ac, own_ac.given),
    (_hp, _hp.given),
    (_typed_first.bonus, _own_bonus.given),
    (_typed_first.dice, _typed_first.dice.given),
):
    table.check(
        ~_known & ~_is_given,
        f"{_needed.label} is needed, as this is not a monster in the bestiary.",
        _needed,
    )
for _attack, _typed in zip(attacks[1:], _typed_further, strict=True):
    table.check(
        (_attack.count > 0) & ~_attack.dice.given,
        f"{_typed.dice.label} is needed for that attack.",
        _typed.dice,
    )
for _attack, _typed in zip(attacks, [_typed_first, *_typed_further], strict=True):
    check_limits(_attack.terms, _typed.dice)
    _named, _label = _typed.name, _typed.name.label
    if _typed is _typed_first:
        _named, _label = _first_name, "Weapons or Attack"
    table.check(
        _known & ~(_typed.bonus.given & _typed.dice.given) & _has_digits(_named),
        f"{_label} is only a name, so its figures would not count."
        f" Type them in {_typed.bonus.label} and {_typed.dice.label}.",
        _typed.name,
    )
_first_key = table.text_step("attack_named_key", Text(op.NAME_KEY, _first_name))
_names_several = table.flag_step(
    "attack_names_several",
    (_has_digits(_first_key.first(1)) | any_of(holds(_first_key, word) for word in _SEVERAL))
    & ~holds(_first_key, "hand")
    | holds(Text(op.NAME_KEY, _traits), "multiattack"),
)
table.check(
    ~_known & ~_typed_first.count.given & ~_typed_further[0].dice.given & _names_several,
    "Attacks is needed, as Attack or Traits speaks of more than one.",
    _typed_first.count,
)
_but_for_silver = table.text_step(
    "weapons_but_for_silver",
    words(_typed_kind.equals("silvered"), kind_named(Text(op.NAME_KEY, _weapons).swapped("silver", ""))),
)
table.check(
    _but_for_silver.given, "Weapons can be of only one metal. Keep the one that this fight needs.", _weapons
)
table.check(
    _thac0.given & ~_typed_first.bonus.given & (_ac.otherwise(10) < 10),
    "Beside a THAC0, an AC under 10 may be ascending or descending. Type the descending one in Descending AC.",
    _ac,
)
table.check(
    ~any_of(ratio_override.otherwise(1).equals(each) for each in (1, 2, 5, 10)),
    "Ratio override must be 1, 2, 5 or 10.",
    ratio_override,
)
