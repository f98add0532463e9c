"""The roster: one row a unit, which is a set of modifiers to its leader.

Source: BrokenShade's summary of Mail and Steel, the mass combat rules of Exalted.
"""

from typing import Any

from xlrules.engine import (
    BLANK,
    Condition,
    Kind,
    Listing,
    Number,
    NumberColumn,
    Table,
    choose,
    fixed_listing,
    largest,
    least,
    when,
)
from xlrules.engine.kinds import Notation, Vocabulary, decimal, signed, whole
from xlrules.engine.tables import OtherHeading
from xlrules.engine.weapon_remarks import WEAPON
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules import lists
from xlrules.model import notations
from xlrules.model.campaign import Campaign
from xlrules.model.log import Log
from xlrules.model.system import commander_and_side, overridable

_AVERAGE, _DOTS, _POOL, _YARDS = (
    decimal(0, 20),
    whole(0, 20),
    whole(0, 40),
    whole(0, 10_000, notation=Notation(units=("yards", "yds", "yd"), vocabulary=Vocabulary("yards yds"))),
)
# Exalted writes lethal damage and soak as in 6L, and both soaks as in 6L/8B.
_DAMAGE, _SOAK = (
    Kind(highest=60, notation=Notation(units=("lethal", "l"), vocabulary=vocabulary, slash_follows="l"))
    for vocabulary in (WEAPON.plus("lethal l"), notations.ARMOUR.plus("lethal l #b #bashing buff jacket"))
)
_BONUS, _COUNT = signed(-100, 100), whole(0, 100)

table = Table("units")


def _tier(name: str, help: str, lowest: int, tiers: dict[str, str], **more: Any) -> NumberColumn:
    """A drop-down of named tiers, which also takes the bare number or name. Blank is 0."""
    spellings = {
        f"{number} {tier}": f"{number}; {tier}; {others}"
        for number, (tier, others) in enumerate(tiers.items(), lowest)
    }
    choice = choose(table, name, fixed_listing(f"{name}_tiers", spellings), help, **more)
    return table.step(f"{name}_in_use", when(choice.given, choice.row + (lowest - 1)), _DOTS)


table.section = "Unit"
listing = Listing(table.text("name", "What the unit is called.", required=True, aliases=["unit"]))
commander, side = commander_and_side(table)
_typed_troops = table.number(
    "troops",
    notations.head_count(1),
    "How many. 1 is a solo unit.",
    required=True,
    aliases=["men", "soldiers", "size", "count"],
)
campaign = Campaign(Log(listing), _typed_troops)
troops = campaign.strength
order = choose(table, "order", lists.order_names, "Blank means relaxed.", "relaxed", aliases=["formation"])
table.check(
    ~order.given & ~order.typed.given,
    "Order is needed, as the list of orders has none called relaxed.",
    order.typed,
)
drill = _tier(
    "drill",
    "How well drilled it is, from 1 to 5.",
    1,
    {
        tier: f"{'•' * dots}; {'●' * dots}; {'●' * dots:○<5}"
        for dots, tier in enumerate(["Militia", "Mediocre", "Good", "Elite", "Superior"], 1)
    },
)

table.section = "Might"
_might = table.number("might", _DOTS, "Leave blank to add up the four lines beside this.", BLANK)
_nature = _tier(
    "nature",
    "What all the troops are.",
    0,
    {
        "Mortal": "",
        "God-Blooded": "god blood",
        "Dragon-Blooded": "DB",
        "Old Dragon-Blooded": "old DB",
        "Experienced Celestial Exalted": "celestial exalt with XP; celestial exalt; celestial",
        "Greater still": "",
    },
)
_gear = _tier(
    "gear",
    "What all the troops carry.",
    0,
    {
        "Ordinary": "mundane",
        "Talismans": "",
        "Daiklaves and magical armour": "daiklaves; daiklave + 5mm armour",
        "Essence discharge weapons": "",
        "First Age weapons": "",
    },
)
_warstriders = table.flag(
    "warstriders", "Yes if all have dragon armour or warstriders.", aliases=["dragon armour"]
)
_group_charms = table.flag(
    "group_charms", "Yes if all are Terrestrial Exalted with two or more group Charms."
)

table.section = "The average soldier"
dexterity = table.number("dexterity", _AVERAGE, "The troops' Dexterity.", aliases=["dex"])
melee = table.number("melee", _AVERAGE, "Their hand-to-hand ability. Blank if they cannot fight so.")
ranged = table.number(
    "ranged", _AVERAGE, "Their ranged ability. Blank if they cannot shoot.", aliases=["archery"]
)
damage = table.number("damage", _DAMAGE, "Their hand-to-hand damage.")
ranged_damage = table.number("ranged_damage", _DAMAGE, "Their ranged damage.")
soak = table.number("soak", _SOAK, "Their lethal soak.", aliases=["lethal soak", "soak (l)"])
shield = table.number("shield", whole(0, 10), "What their shields add to the difficulty to hit them.")
troop_valour = table.number(
    "troop_valour", _AVERAGE, "Their Valour.", BLANK, other_heading=OtherHeading("valour")
)
troop_range = table.number("range", _YARDS, "How far they shoot, in yards.")

table.section = "The leader"
charisma = table.number(
    "charisma", _DOTS, "The leader's Charisma.", aliases=["cha", "leader charisma", "leader cha"]
)
presence = table.number("presence", _DOTS, "The leader's Presence.", aliases=["leader presence", "pres"])
leader_valour = table.number(
    "leader_valour", _DOTS, "The leader's Valour.", BLANK, other_heading=OtherHeading("valour")
)
essence = table.number(
    "essence", _DOTS, "The leader's permanent Essence.", aliases=["leader essence", "permanent essence"]
)
wits = table.number("wits", _DOTS, "The leader's Wits, to survive the battle.", aliases=["leader wits"])
willpower = table.number(
    "willpower", _DOTS, "The leader's Willpower, to survive the battle.", aliases=["leader willpower"]
)

table.section = "The leader in a fight"
melee_pool = table.number("melee_pool", _POOL, "Dice for a hand-to-hand attack.", aliases=["attack pool"])
ranged_pool = table.number("ranged_pool", _POOL, "Dice for a ranged attack.")
parry_pool = table.number("parry_pool", _POOL, "Dice for a parry.")
dodge_pool = table.number("dodge_pool", _POOL, "Dice for a dodge.")
leader_damage = table.number("leader_damage", whole(0, 60), "The leader's hand-to-hand damage.")
leader_ranged_damage = table.number("leader_ranged_damage", whole(0, 60), "The leader's ranged damage.")
leader_range = table.number("leader_range", _YARDS, "In yards. Blank means as far as the troops.")
leader_soak = table.number("leader_soak", whole(0, 60), "The leader's lethal soak.")
_health = table.number("health_levels", whole(0, 30), "Counting Incapacitated. Blank means the usual 7.")

health_levels = table.step("health_levels_in_use", when(_health > 0, _health, lists.usual_health), _COUNT)
has_pool = table.flag_step("has_pool", melee_pool + ranged_pool > 0)


def is_solo(heads: Number) -> Condition:
    return heads <= 1


solo = table.flag_step("solo", is_solo(troops))


def _result(
    name: str, rule: Number, why: str, kind: Kind = _BONUS, only_if: Condition | None = None
) -> NumberColumn:
    return overridable(table, name, rule if only_if is None else when(only_if, rule, BLANK), kind, why)


def _divided(figure: NumberColumn, divisor: Number, only_if: Condition | None = None) -> NumberColumn:
    why = f"the troops' {figure} / {divisor}, rounded up"
    return _result(f"{figure.name}_bonus", (figure / divisor).rounded_up(), why, only_if=only_if)


def _lower_given(one: Number, other: Number) -> Number:
    """The lower of two figures, where 0 means that one was left blank."""
    return when(least(one, other) > 0, least(one, other), largest(one, other))


def from_troops(troop_dexterity: Number, ability: Number) -> Number:
    return ((troop_dexterity + ability) / rules.ability_divisor).rounded_up()


def hiding_penalty(unit_drill: Number, unit_magnitude: Number, times: Number | float = 1) -> Number:
    return largest(unit_drill, unit_magnitude * times)


magnitude = _result("magnitude", lists.magnitude_of(troops), f"for {troops} troops", whole(0, 30))
_suits = table.step("warstrider_might", when(_warstriders, rules.warstrider_might))
_charms = table.step("group_charm_might", when(_group_charms, rules.group_charm_might))
_lines = _nature + _gear + _suits + _charms
might = table.result(
    table.step(
        "total_might",
        when(solo & ~rules.solo_might, 0, _might.otherwise(_lines)),
        _COUNT,
        f"as typed, or else nature {_nature} + gear {_gear} + warstriders {_suits} + group Charms {_charms}",
    )
)
melee_times = table.step("melee_times", lists.melee_times.at(order.row))
# A solo unit has no troops to limit it. Without their figures, it brings only its Might.
parry_bonus = _result(
    "parry_bonus",
    when(melee > 0, from_troops(dexterity, melee * melee_times)),
    f"(Dexterity {dexterity} + melee {melee} × {melee_times} for its order) / {rules.ability_divisor}, rounded up",
    only_if=(melee > 0) | solo,
)
melee_bonus = _result(
    "melee_bonus",
    parry_bonus + might,
    f"parry bonus {parry_bonus} + Might {might}",
    only_if=parry_bonus.given,
)
ranged_bonus = _result(
    "ranged_bonus",
    when(ranged > 0, from_troops(dexterity, ranged)) + might,
    f"(Dexterity {dexterity} + ranged {ranged}) / {rules.ability_divisor}, rounded up, + Might {might}",
    only_if=(ranged > 0) | (solo & (ranged_pool > 0)),
)
damage_bonus = _divided(damage, rules.damage_divisor, only_if=melee_bonus.given)
ranged_damage_bonus = _divided(ranged_damage, rules.damage_divisor, only_if=ranged_bonus.given)
soak_bonus = _divided(soak, rules.soak_divisor)
defensive_essence = _result(
    "defensive_essence", essence + might, f"Essence {essence} + Might {might}", _COUNT
)
initiative = _result(
    "initiative",
    charisma + presence + drill - magnitude,
    f"Charisma {charisma} + Presence {presence} + Drill {drill} − Magnitude {magnitude}; add a d10",
)
_either_valour = leader_valour.otherwise(troop_valour.otherwise(0))
valour = _result(
    "valour",
    when(leader_valour.given & troop_valour.given, least(leader_valour, troop_valour), _either_valour),
    f"the lower of the leader's {leader_valour} and the troops' {troop_valour}, if both are given",
    _AVERAGE,
)
hero_penalty = table.result(
    table.step(
        "hero_penalty",
        hiding_penalty(drill, magnitude),
        _COUNT,
        f"dice lost to single out a leader, hero or relay: the greater of Drill {drill} and Magnitude {magnitude}",
    )
)
sorcerer_penalty = table.result(
    table.step(
        "sorcerer_penalty",
        hiding_penalty(drill, magnitude, rules.sorcerer_multiplier),
        _COUNT,
        f"dice lost to single out a sorcerer: the greater of Drill {drill}"
        f" and {rules.sorcerer_multiplier} × Magnitude {magnitude}",
    )
)
hesitation_modifier = _result("hesitation_modifier", lists.hesitation.at(order.row), "for its order")
move_multiplier = _result("move_multiplier", lists.move.at(order.row), "for its order", decimal(0, 10))

can_fight = table.flag_step("can_fight", melee_bonus.given)
can_shoot = table.flag_step("can_shoot", ranged_bonus.given)
reach = table.step("range_in_use", when(can_shoot, _lower_given(leader_range, troop_range)), _YARDS)
