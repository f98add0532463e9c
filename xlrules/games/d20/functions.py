"""The D20_ cell functions."""

from xlrules.engine import Number, largest
from xlrules.engine.kinds import MOST_CREATURES, SIGNED, WHOLE, whole
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.units import UnitFinder, battle_table
from xlrules.games.d20 import SYSTEM
from xlrules.games.d20.odds import average_damage, modifiers_named
from xlrules.games.d20.rules import combat, units
from xlrules.model.functions import GameFunctions, Inputs

FUNCTIONS = GameFunctions(
    SYSTEM,
    {
        "block": "The scale: 50 troops to a block, or 500. Left out, it is 50.",
        "members": "The table of members, with its heading row. Their averages fill in what a unit leaves blank.",
    },
)

UNITS = FUNCTIONS.sample(
    "units",
    "Name, Troops, HP, Hit die, AC, Attack bonus, Damage, Speed",
    ["Footmen", 200, 15, 10, 16, 4, "1d8+2", 30],
    ["Orcs", 300, 5, 8, 13, 4, "2d4+2", 30],
)

FUNCTIONS.rate(
    "D20_RATE",
    "Each unit's blocks, hit points, damage bonus, move and range, under headings.",
    UNITS.headers,
    UNITS.rows,
)


@FUNCTIONS.rule(200, 15, 10)
def D20_UNIT_HP(takes: Inputs) -> Number:
    """A unit's hit points."""
    takes.field("troops")
    takes.field("hp", "One soldier's hit points.")
    takes.field("hit_die", "The sides of a soldier's hit die: 10 for a d10.")
    takes.field("block", optional=True, column="scale")
    return units.unit_hp


@FUNCTIONS.rule(200)
def D20_DAMAGE_BONUS(takes: Inputs) -> Number:
    """What a unit adds to its damage for its size."""
    takes.field("troops")
    takes.field("block", optional=True, column="scale")
    return units.damage_bonus


@FUNCTIONS.rule(11, 13, 16)
def D20_DAMAGE(takes: Inputs) -> Number:
    """The damage that an attack deals, after any shortfall and range."""
    rolled = "The damage dice as rolled, with the damage bonus and any for a charge, flank or rear."
    return combat.damage(
        takes.number("damage", SIGNED, rolled),
        takes.number("attack", SIGNED, "The d20 with its attack bonus."),
        takes.number("ac", units.ac.kind),
        takes.flag("ranged", "Yes for shooting."),
        takes.number("increments", WHOLE, "Whole range increments to the target.", default=0),
    )


@FUNCTIONS.rule(200, 40, 25, house_rules=False)
def D20_TROOPS_LEFT(takes: Inputs) -> Number:
    """How many troops are left after damage."""
    troops = takes.number("troops", WHOLE, "How many it began with.")
    full = takes.number("unit_hp", units.unit_hp.kind, "The unit's full hit points.")
    left = takes.number("hp_left", whole(-MOST_CREATURES, MOST_CREATURES), "Its hit points now.")
    takes.table.check(left > full, "It cannot be more than unit_hp.", left)
    return combat.troops_left(troops / full, largest(0, left))


@FUNCTIONS.rule(10, 4)
def D20_MORALE(takes: Inputs) -> Number:
    """A unit's morale, which it adds to its initiative."""
    dealt = takes.number("dealt", WHOLE, "All the damage that it has dealt.")
    return combat.morale(dealt, takes.number("taken", WHOLE, "All the damage that it has taken."))


@FUNCTIONS.rule(4, 13, 6, house_rules=False)
def D20_WITHDRAW_CHANCE(takes: Inputs) -> Number:
    """The chance that a unit gets away from its enemy."""
    needed = combat.withdrawal_roll(
        takes.number("attack_bonus", SIGNED, "Its own bonus to hit."),
        takes.number("ac", units.ac.kind, "The enemy's AC."),
        takes.number("damage_bonus", WHOLE, "The enemy's damage bonus."),
    )
    return combat.chance_to_roll(needed)


@FUNCTIONS.rule(35)
def D20_SPELL_DAMAGE(takes: Inputs) -> Number:
    """The damage that a spell deals to a unit."""
    damage = takes.number("damage", WHOLE, "The spell's ordinary damage, as rolled.")
    takes.field("block", optional=True, column="scale")
    return combat.spell_damage(damage, units.scale)


@FUNCTIONS.rule(6)
def D20_CONCENTRATION_DC(takes: Inputs) -> Number:
    """The DC to cast a spell in a unit that is under attack."""
    bonuses = takes.number("damage_bonuses", WHOLE, "The damage bonuses of the units around, added up.")
    return combat.concentration_dc(bonuses)


@FUNCTIONS.python("Footmen", "Orcs", UNITS.whole, "charge; flank")
def D20_AVERAGE_DAMAGE(
    attacker: Argument,
    defender: Argument,
    roster: Argument = OMITTED,
    modifiers: Argument = OMITTED,
    increments: Argument = OMITTED,
    rules: Argument = OMITTED,
) -> float:
    """The mean damage of one attack at full strength.

    modifiers: Any of charge, flank, rear and class ability: a range, or text parted by semicolons.
    increments: For shooting, the whole range increments to the target. Left out, it is a melee attack.
    """
    names, distance = modifiers.names(), increments.whole_number(whole(0, 1000))
    finder = UnitFinder(SYSTEM, rules, roster)
    one, other = finder.unit(attacker), finder.unit(defender)
    with modifiers.blamed():
        modifiers_named(names)
    return average_damage(one, other, names, distance)


@FUNCTIONS.python("Footmen", "Orcs", UNITS.whole)
def D20_BATTLE(
    side_a: Argument, side_b: Argument = OMITTED, roster: Argument = OMITTED, rules: Argument = OMITTED
) -> Range:
    """Each unit's chance to win a fight to the end, and the mean share that it loses.

    side_b: Its enemy, given in the same way. Leave it out if side_a is a plan, with its heading row.
    """
    finder = UnitFinder(SYSTEM, rules, roster)
    return battle_table(*finder.sides(side_a, side_b))
