"""The roster: one row a unit, described by its average soldier, or by its members.

Source: Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from dataclasses import dataclass, replace

from xlrules.engine import (
    BLANK,
    Amount,
    Condition,
    Kind,
    Number,
    NumberColumn,
    TextColumn,
    total,
    when,
    words,
)
from xlrules.engine.dice_terms import DiceTerms, with_bonus
from xlrules.engine.kinds import MOST_CREATURES, NUMBER, SIGNED, WHOLE, Notation, signed, whole
from xlrules.engine.members import check_members
from xlrules.engine.strays import may_own_a_stray
from xlrules.games.d20.rules import house_rules as rules
from xlrules.games.d20.rules import members
from xlrules.games.d20.rules.soldier import Soldier, checked_terms, count_field
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import Log
from xlrules.model.system import commander_and_side, overridable

table, listing = members.units, members.unit_names


def _filled(
    field: NumberColumn, from_members: Number, kind: Kind | None = None, rounded: bool = False
) -> NumberColumn:
    """The step that rules read in place of a field."""
    figure = field.otherwise(from_members)
    return table.step(
        f"{field.name}_in_use", figure.rounded() if rounded else figure, kind or field.kind, label=field.label
    )


commander, side = commander_and_side(table)
_typed_troops = count_field(table, "How many soldiers. Blank means all its members.", may_be_supplied=True)
_faulty = members.totals.of("faulty", when(members.table.problem.given), always=True)
_doubts = check_members(members.unit, "member", _faulty > 0, may_own_a_stray(members.unit))
may_lack_members = _doubts.any
campaign = Campaign(Log(listing), _typed_troops, _filled(_typed_troops, members.listed), may_lack_members)
troops = campaign.strength
typed_scale = table.number(
    "scale",
    replace(WHOLE, notation=Notation(prefixes=("1:",))),
    "Troops in a block: 50, or 500 for a great battle. Blank means 50, or the scale of the others in its battle.",
)
monster = table.flag("monsters", "Yes for very large monsters, which always use the small scale.")

table.section = "The average soldier"
_typed, _each = Soldier(table, averaged=True), members.soldier
for _field in table.fields:
    if _field.may_be_supplied:
        assert isinstance(_field, NumberColumn | TextColumn)
        table.check(
            ~_field.given & members.listed.equals(0),
            f"{_field.label} is needed: type it, or list the unit's soldiers on Members.",
            _field,
        )
table.check(
    ~(typed_scale.equals(0) | typed_scale.equals(rules.small_scale) | typed_scale.equals(rules.large_scale)),
    "Scale must be 50 or 500, or what the house rules put in their place.",
    typed_scale,
)

hp = _filled(_typed.hp, members.average(_each.hp))
# These are averages, so they may be fractions. The rules use the nearest whole number.
hit_die = _filled(_typed.hit_die, members.average(_each.hit_die), rounded=True)
ac = _filled(_typed.ac, members.average(_each.ac), whole(0, 100, notation=notations.AC), rounded=True)
attack_bonus = _filled(_typed.attack_bonus, members.average(_each.attack_bonus), SIGNED, rounded=True)
initiative = _filled(_typed.initiative, members.average(_each.initiative), SIGNED, rounded=True)
speed = _filled(_typed.speed, members.average(_each.speed).rounded_down())
range_increment = _filled(_typed.range, members.average_range().rounded_down())
_weapon = table.text_step("weapon", _typed.damage.otherwise(members.average_damage()), label="Damage")
extra_damage = table.text_step(
    "extra_damage_in_use", _typed.extra_damage.otherwise(members.average_extra_damage()), label="Extra damage"
)
_weapon_terms, _extra_terms = (
    checked_terms(_weapon, _typed.damage),
    checked_terms(extra_damage, _typed.extra_damage),
)
_with_bonus = with_bonus(_typed.damage, _weapon_terms.flat, _typed.damage_bonus)
damage = table.text_step("damage_in_use", _with_bonus.otherwise(_weapon), label="Damage")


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
_if_none_left = table.text_step(
    "hp_if_none_left",
    words(
        campaign.none_left, ", but 0 with nobody left", words(blocks.equals(0), ", but it has no whole block")
    ),
)
unit_hp = overridable(
    table,
    "unit_hp",
    hit_points(hp, hit_die, blocks),
    whole(1, MOST_CREATURES),
    f"{hp} hp + {rules.first_block} × {hit_die} for the first block + {rules.later_block} × {hit_die}"
    f" for each later one, rounded down[{_if_none_left}]",
    only_if=troops > 0,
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


weapon_roll = _roll("damage", _weapon_terms, _typed.damage_bonus)
extra_roll = _roll("extra_damage", _extra_terms)
