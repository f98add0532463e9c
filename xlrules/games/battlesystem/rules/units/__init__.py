"""The roster. A row that names a monster takes what it leaves blank from the bestiary.

Source: The Sage DM, "Using Battlesystem V1 in D&D 5E", for the attack rating.
"""

from xlrules.engine import BLANK, total, when
from xlrules.engine.kinds import NUMBER, WHOLE
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.routines import DESCRIBED, described
from xlrules.games.battlesystem.rules.scale import scale
from xlrules.games.battlesystem.rules.units.attacks_in_use import attacks
from xlrules.games.battlesystem.rules.units.checks import add_checks
from xlrules.games.battlesystem.rules.units.fields import (
    AC,
    ATTACK_BONUS,
    HIT_DICE,
    campaign,
    commander,
    count,
    listing,
    ratio_override,
    side,
    table,
    weapon_name,
)
from xlrules.games.battlesystem.rules.units.from_monster import (
    ac,
    area,
    cr,
    creature_size,
    fly,
    hit_dice,
    hp,
    immunities,
    legendary,
    monster_row,
    other_attacks_in_use,
    own_ac,
    resistances,
    saves,
    speed,
    spells,
    traits,
    vulnerabilities,
)
from xlrules.games.battlesystem.rules.units.weapons_in_use import ranges, weapons

__all__ = [
    "AC",
    "ATTACK_BONUS",
    "HIT_DICE",
    "ac",
    "area",
    "attack_rating",
    "attacks",
    "campaign",
    "commander",
    "count",
    "cr",
    "creature_size",
    "figures",
    "fly",
    "from_bestiary",
    "hit_dice",
    "hp",
    "immunities",
    "legendary",
    "listing",
    "monster_row",
    "other_attacks_in_use",
    "own_ac",
    "ranges",
    "ratio",
    "ratio_modifier",
    "ratio_override",
    "resistances",
    "round_damage",
    "routine_text",
    "saves",
    "side",
    "speed",
    "spells",
    "table",
    "traits",
    "unit_damage",
    "vulnerabilities",
    "weapon_name",
    "weapons",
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
    table.text_step("from_bestiary", bestiary.name.at(monster_row), "the monster that filled in its blanks")
)
from_bestiary.could_be = lambda text: any(text == monster["name"] for monster in bestiary.table.rows)

add_checks()
