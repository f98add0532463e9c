"""The roster: one row a unit, described by its average soldier.

Source: Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from dataclasses import dataclass

from xlrules.engine import (
    BLANK,
    Amount,
    Condition,
    Kind,
    Listing,
    Number,
    NumberColumn,
    Table,
    total,
    when,
)
from xlrules.engine.dice_terms import DiceTerms, check_limits, dice_terms, with_bonus
from xlrules.engine.kinds import DICE, MOST_CREATURES, NUMBER, SIGNED, WHOLE, Notation, signed, whole
from xlrules.engine.tables import OtherHeading
from xlrules.games.d20.rules import house_rules as rules
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import Log
from xlrules.model.system import commander_and_side, overridable

_FEET = whole(0, 5000, notation=notations.FEET)

table = Table("units")
table.section = "Unit"
listing = Listing(table.text("name", "What the unit is called.", required=True, aliases=["unit"]))
commander, side = commander_and_side(table)
_typed_troops = table.number(
    "troops",
    whole(1, MOST_CREATURES),
    "How many soldiers.",
    required=True,
    aliases=["size", "men", "count", "number", "qty", "soldiers"],
)
campaign = Campaign(Log(listing), _typed_troops)
troops = campaign.strength
typed_scale = table.number(
    "scale",
    WHOLE,
    "Troops in a block: 50, or 500 for a great battle. Blank means 50, or the scale of the others in its battle.",
)
monster = table.flag("monsters", "Yes for very large monsters, which always use the small scale.")

table.section = "The average soldier"
hp = table.number(
    "hp",
    Kind(lowest=1, highest=10_000, notation=notations.HIT_POINTS),
    "One soldier's hit points.",
    required=True,
    aliases=["hit points"],
)
hit_die = table.number(
    "hit_die",
    whole(1, 100, notation=Notation(prefixes=("1d", "d"), is_measure=True)),
    "The sides of its hit die: 10 for a d10.",
    required=True,
    other_heading=OtherHeading("hd", shown_by=r"d\d+"),
)
_ac = table.number(
    "ac",
    Kind(highest=100, notation=notations.AC),
    "Ascending: 10 is unarmoured.",
    required=True,
    aliases=["armour class"],
    other_heading=OtherHeading("armour"),
)
_attack_bonus = table.number(
    "attack_bonus",
    Kind(lowest=-20, highest=100, notation=notations.ATTACK_BONUS),
    "Its bonus to hit.",
    required=True,
    aliases=["bab", "to hit"],
    other_heading=OtherHeading("attack"),
)
_typed_damage = table.text("damage", "Its weapon's dice, such as 1d8+2.", DICE, required=True)
_soldiers_bonus = table.number(
    "soldier_damage_bonus",
    signed(-20, 100),
    "What one soldier adds to those dice, if Damage leaves it out.",
    other_heading=OtherHeading("damage bonus", unless_bonus_in=_typed_damage),
)
extra_damage = table.text(
    "extra_damage", "Dice for a class ability, used when you say so.", DICE, aliases=["sneak attack"]
)
_initiative = table.number(
    "initiative", Kind(lowest=-20, highest=50), "Its initiative bonus.", aliases=["init"]
)
speed = table.number("speed", _FEET, "Feet a round.", required=True, aliases=["move", "movement"])
range_increment = table.number(
    "range", _FEET, "Its range increment in feet, if it can shoot.", aliases=["range increment"]
)

table.check(
    ~(typed_scale.equals(0) | typed_scale.equals(rules.small_scale) | typed_scale.equals(rules.large_scale)),
    "Scale must be 50 or 500, or what the house rules put in their place.",
    typed_scale,
)
_typed_terms, _extra_terms = dice_terms(_typed_damage), dice_terms(extra_damage)
check_limits(_typed_terms, _typed_damage)
check_limits(_extra_terms, extra_damage)
damage = table.text_step(
    "damage_in_use", with_bonus(_typed_damage, _typed_terms.flat, _soldiers_bonus), label="Damage"
)
# These are averages, so they may be fractions. The rules use the nearest whole number.
ac = table.step("ac_in_use", _ac.rounded(), whole(0, 100, notation=notations.AC), label=_ac.label)
attack_bonus, initiative = (
    table.step(f"{one.name}_in_use", one.rounded(), SIGNED, label=one.label)
    for one in (_attack_bonus, _initiative)
)


def block_size(is_monster: Condition, asked: Number) -> Number:
    """`asked` is 0 for no scale in particular."""
    return when(is_monster | asked.equals(0), rules.small_scale, asked)


def blocks_in(heads: Number, block: Number) -> Number:
    return heads.over(block).rounded_down()


def hit_points(soldier_hp: Number, die: Number, whole_blocks: Number) -> Number:
    dice = when(whole_blocks > 0, rules.first_block + rules.later_block * (whole_blocks - 1))
    return (soldier_hp + die * dice).rounded_down()


def bonus_for(whole_blocks: Number) -> Number:
    return whole_blocks * rules.damage_per_block


# The scale that it sets for a battle, or 0. Monsters keep to the small one, and set none.
own_scale = table.step("own_scale", when(monster, 0, typed_scale), WHOLE)
scale = table.step("scale_in_use", block_size(monster, typed_scale), WHOLE)
blocks = table.result(
    table.step("blocks", blocks_in(troops, scale), WHOLE, f"{troops} troops / {scale}, rounded down")
)
unit_hp = overridable(
    table,
    "unit_hp",
    hit_points(hp, hit_die, blocks),
    whole(1, MOST_CREATURES),
    f"{hp} hp + {rules.first_block} × {hit_die} for the first block + {rules.later_block} × {hit_die}"
    " for each later one, rounded down",
)
damage_bonus = overridable(
    table,
    "damage_bonus",
    bonus_for(blocks),
    signed(0, MOST_CREATURES),
    f"blocks {blocks} × {rules.damage_per_block}",
)
move_cm = overridable(
    table,
    "move_cm",
    (speed * rules.cm_per_foot).rounded_down(),
    WHOLE,
    f"{speed} feet × {rules.cm_per_foot}, rounded down",
)
range_cm = overridable(
    table,
    "range_cm",
    when(range_increment > 0, (range_increment * rules.cm_per_foot).rounded_down(), BLANK),
    WHOLE,
    f"{range_increment} feet × {rules.cm_per_foot}, rounded down",
)
move_cm.label, range_cm.label = "Move (cm)", "Range (cm)"


@dataclass(frozen=True)
class Roll:
    """Dice text as figures: how many dice, the most that they show, and what is added to them."""

    dice: NumberColumn
    most: NumberColumn
    flat: NumberColumn


def _roll(name: str, terms: DiceTerms, bonus: Amount = 0) -> Roll:
    most = total(*(when(term.sides > 1, term.count * term.sides) for term in terms.terms))
    return Roll(
        table.step(f"{name}_dice", terms.dice, NUMBER),
        table.step(f"{name}_most", most),
        table.step(f"{name}_flat", terms.flat + bonus, SIGNED),
    )


weapon_roll, extra_roll = _roll("damage", _typed_terms, _soldiers_bonus), _roll("extra_damage", _extra_terms)
