"""What a DM can type for a unit."""

from dataclasses import replace

from xlrules.engine import BLANK, Listing, Table, choose, words
from xlrules.engine.choices import fixed_listing
from xlrules.engine.kinds import Kind, Notation, Vocabulary, decimal, signed, whole
from xlrules.engine.tables import OtherHeading
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.kinds import ATTACKS, DAMAGE, DEFENCES, LONG_TEXT, SIZE
from xlrules.games.battlesystem.rules.notation import ABILITIES
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL
from xlrules.games.battlesystem.rules.routines import SUFFIXES, AttackColumns
from xlrules.games.battlesystem.rules.units.said_elsewhere import FASTEST, flying_speed_in, range_in
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import Log
from xlrules.model.system import FOR_CARDS, commander_and_side

# A stat block's first AC and speed are those in use. It may go on to give others, for a spell or another shape.
_SHAPES = "humanoid hybrid bear boar rat tiger wolf or form"
_OTHER_ACS = notations.AC.vocabulary.plus(
    f"mage patchwork scraps {_SHAPES}", "# with mage", "# with barkskin", "# while prone", "form|#"
)
AC = whole(0, 50, notation=replace(notations.AC, vocabulary=_OTHER_ACS)).replacing
HIT_DICE = Kind(
    "number",
    0.1,
    1000,
    notation=Notation(
        units=("hd",), vocabulary=Vocabulary(f"hd d# #hp {notations.DICE_WORDS}"), counts_dice=True
    ),
)
ATTACK_BONUS = replace(
    signed(-20, 50), notation=notations.ATTACK_BONUS, advice="Put the number of attacks under Attacks."
)
_WALKING_SPEED = replace(
    notations.SPEED,
    prefixes=("walk:", "walk"),
    vocabulary=notations.SPEED.vocabulary.plus(
        f"in only {_SHAPES}", "# ft mounted", "# ft|climb # ft in ", "# ft in "
    ),
    instead=("fly", "swim", "climb", "burrow"),
)
_FLYING_SPEED = replace(
    notations.FEET,
    prefixes=("fly",),
    vocabulary=Vocabulary("ft feet hover"),
    zeros=("no", "n", "none", "false"),
)
_CHALLENGE = Notation(prefixes=("cr",), vocabulary=Vocabulary("xp # #xp"))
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
    "count",
    notations.head_count(0),
    "How many creatures.",
    1,
    aliases=["number", "qty", "size", "troops"],
    hinted_by="appearing|encountered|present|remaining|surviv(?:ors|ing)|alive|standing|heads|bodies|population"
    "|total|creatures|monsters|(?:.+ )?(?:troops|men|soldiers|count)(?: .+)?",
    noun="creatures",
)
campaign = Campaign(Log(listing), _typed_count)
count = campaign.strength
monster = choose(
    table,
    "monster",
    bestiary.listing,
    "The monster that fills in any blanks, if Name is not one.",
    aliases=["stat block"],
)
commander, side = commander_and_side(table)
named_row = bestiary.listing.find(table, "bestiary", monster.typed.otherwise(listing.names))

table.section = "Defence"
ac = table.number(
    "ac",
    AC,
    "Ascending, as in 5E." + _FROM_BESTIARY,
    BLANK,
    aliases=["armour class"],
    other_heading=OtherHeading("armour"),
)
descending_ac = table.number(
    "descending_ac",
    whole(-30, 20, notation=notations.DESCENDING_AC),
    "An older edition's AC, in which 10 is unarmoured and lower is better. It is used if AC is blank.",
    BLANK,
    aliases=["ac (descending)", "dac"],
)
hp = table.number(
    "hp",
    whole(1, 10_000, notation=notations.HIT_POINTS).replacing,
    "Hit points of one creature." + _FROM_BESTIARY,
    BLANK,
    aliases=["hit points", "hit pts", "hp each"],
)
hit_dice = table.number(
    "hit_dice",
    HIT_DICE,
    "Hit dice, or level. Only figures and the CRT need them." + _FROM_BESTIARY,
    BLANK,
    aliases=["hd", "level"],
    # A figure that no die has as its sides can only be how many dice there are.
    other_heading=OtherHeading(
        "hit die",
        shown_by=r"(?!(?:4|6|8|10|12|20)(?:\.0+)?$)\d[\d.e+/]*|(?!1d\d+$)\d+d\d.*",
        ruled_out_by=r"d\d+",
    ),
    inside=hp,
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
            aliases=[f"{other}{suffix}" for other in ("to hit", "bonus", "hit bonus", "attack mod")],
            other_heading=OtherHeading(f"attack{suffix}"),
        ),
        table.text(
            f"damage{suffix}",
            "One hit's dice, such as 1d8+2 or 1d8+3 piercing plus 2d6 fire, or a number." + _FROM_BESTIARY,
            DAMAGE.replacing,
            aliases=[] if suffix else ["weapon damage", "damage dice"],
        ),
    )


table.section = "Attack"
first_attack = _attack_fields(SUFFIXES[0])
damage_bonus = table.number(
    "damage_bonus",
    signed(-20, 100),
    "What it adds to those dice, if Damage leaves it out.",
    aliases=["damage modifier", "damage mod"],
)
thac0 = table.number(
    "thac0",
    whole(-30, 40),
    "An older edition's roll to hit AC 0. It is used if Attack bonus is blank.",
    BLANK,
)
table.section = "Further attacks"
further_attacks = [_attack_fields(suffix) for suffix in SUFFIXES[1:]]
other_attacks = table.text(
    "other_attacks", "Attacks that it can use instead, as in 2 x Longbow +4 1d8+2 piercing; …", ATTACKS
)

table.section = "Damage types"
_AS_PRINTED = "As in a stat block: cold; bludgeoning, piercing, and slashing from nonmagical attacks."
defences = [
    table.text(name, _AS_PRINTED + _OR_NONE, DEFENCES, aliases=[f"damage {name}", *others])
    for name, *others in (
        ("resistances", "resist", "resistant"),
        ("immunities", "immunity", "immune"),
        ("vulnerabilities", "vulnerability", "vulnerable"),
    )
]
WEAPON_KINDS = {
    MAGICAL: "magic;magic weapon;magical weapon",
    "silvered": "silver;silver weapon;silvered weapon",
    "adamantine": "adamantine weapon",
    "ordinary": "nonmagical;none",
}
_weapon_kinds = fixed_listing("weapon_kinds", WEAPON_KINDS)
weapons = table.text(
    "weapons",
    "Magical, silvered or adamantine, to get past a defence, or a name such as silvered spears."
    + _FROM_BESTIARY,
    listing=_weapon_kinds,
)
weapon_kind_row = _weapon_kinds.find(table, "weapons", weapons)
# Anything under Weapons but a bare kind also names the first attack, unless Attack does.
weapon_name = words(weapon_kind_row.equals(0), weapons)

table.section = "In battle"
creature_size = table.text("creature_size", "From tiny to gargantuan." + _FROM_BESTIARY, SIZE)
fly = table.number(
    "fly",
    whole(0, FASTEST, notation=_FLYING_SPEED),
    "Its flying speed, in feet." + _FROM_BESTIARY,
    BLANK,
    aliases=["fly speed", "flying speed"],
)
ranges = [
    table.text(
        f"range{suffix}",
        "Melee, ranged or thrown, or as in 150/600. A blank follows the weapon's name.",
        said_elsewhere=range_in(attack),
    )
    for suffix, attack in zip(SUFFIXES, [first_attack, *further_attacks], strict=True)
]
traits = table.text("traits", "As in Pack Tactics; Regeneration 10 (acid, fire)." + _OR_NONE, LONG_TEXT)
area = table.text(
    "area",
    "As in fireball 8d6 fire, 20-foot sphere, Dex 15, 2 uses." + _OR_NONE,
    LONG_TEXT,
    aliases=["breath", "breath weapon"],
)
spells = table.text(
    "spells", "As in DC 14, +6, caster level 9, slots 4/3/3: fire bolt, fireball." + _OR_NONE, LONG_TEXT
)
legendary = table.text(
    "legendary", "Its legendary attacks in a round, as in 3 x Tail +11 2d8+6." + _OR_NONE, LONG_TEXT
)
saves = {
    ability: table.number(
        f"{ability}_save", signed(-20, 50), "Its whole bonus on this saving throw." + _FROM_BESTIARY, BLANK
    )
    for ability in ABILITIES
}

table.section = FOR_CARDS
cr = table.number(
    "cr",
    replace(decimal(0, 100), number_format="# ?/?", notation=_CHALLENGE),
    "Challenge rating, for its card.",
    BLANK,
    aliases=["challenge", "challenge rating"],
    dispensable=True,
)
speed = table.number(
    "speed",
    whole(0, 1000, notation=_WALKING_SPEED),
    "Feet a round, for its card.",
    BLANK,
)
fly.said_elsewhere = flying_speed_in(speed)

table.section = "Figures"
ratio_override = table.number(
    "ratio_override", whole(1, 10), "Leave blank, or type 1, 2, 5 or 10. A PC is 1.", BLANK
)
