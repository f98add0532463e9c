"""The MNS_ cell functions."""

from xlrules.engine import Number, Table
from xlrules.engine.kinds import FLAG, SIGNED, decimal, whole
from xlrules.excel.cells.cell_by_cell import cell_by_cell
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.rules import values_under
from xlrules.excel.cells.units import UnitFinder, battle_table
from xlrules.games.mail_and_steel import SYSTEM
from xlrules.games.mail_and_steel.odds import attack_odds, chance_to_hold, chance_to_survive
from xlrules.games.mail_and_steel.rules import combat, units
from xlrules.games.mail_and_steel.rules.standing import rout_pool
from xlrules.model.functions import GameFunctions, Inputs

_DOTS = whole(0, 30)

FUNCTIONS = GameFunctions(SYSTEM)

UNITS = FUNCTIONS.sample(
    "mns",
    "Name, Troops, Drill, Dexterity, Melee, Damage, Soak, Troop valour, Melee pool, Parry pool, Leader damage,"
    " Leader soak",
    ["Legion", 500, 4, 2, 2, 6, 6, 3, 11, 9, 9, 9],
    ["Pikes", 600, 3, 3, 2, 7, 5, 3, 13, 10, 11, 8],
)

FUNCTIONS.rate(
    "MNS_RATE",
    "Each unit's Magnitude and the bonuses that it gives its leader, under headings.",
    UNITS.headers,
    UNITS.rows,
)


@FUNCTIONS.rule(500)
def MNS_MAGNITUDE(takes: Inputs) -> Number:
    """A unit's Magnitude."""
    takes.field("troops")
    return units.magnitude


@FUNCTIONS.rule(7, 5)
def MNS_EDGE(takes: Inputs) -> Number:
    """The successes that a difference in Magnitude adds to attacks, parries and dodges."""
    own = takes.number(
        "magnitude", whole(0, 100), "Its own Magnitude, doubled or tripled if the enemy's order says so."
    )
    return combat.magnitude_edge(own, takes.number("enemy_magnitude", _DOTS, "The enemy's Magnitude."))


@FUNCTIONS.rule(3, 4, 5)
def MNS_ROUT_DICE(takes: Inputs) -> Number:
    """The dice for a rout check."""
    valour = takes.number("valour", decimal(0, 20), "The lower of the leader's Valour and the troops'.")
    drill = takes.number("drill", whole(0, 5), "Its Drill, from 1 to 5.")
    magnitude = takes.number("magnitude", _DOTS, "Its Magnitude now.")
    takes.house_rules()
    by_order = "Its order's hesitation modifier, such as -2 in close order. Blank is relaxed order's 0."
    return rout_pool(valour, drill, magnitude, takes.number("hesitation", SIGNED, by_order, default=0))


@FUNCTIONS.python("Legion", "Pikes", UNITS.whole)
def MNS_ATTACK(
    attacker: Argument,
    defender: Argument,
    roster: Argument = OMITTED,
    ranged: Argument = OMITTED,
    cover: Argument = OMITTED,
    rules: Argument = OMITTED,
) -> Range:
    """One attack's chance to hit, its chance to take a Magnitude, and the mean health levels that it deals.

    ranged: Yes for shooting.
    cover: What the defender's cover adds to the difficulty.
    """
    finder = UnitFinder(SYSTEM, rules, roster)
    odds = attack_odds(
        finder.unit(attacker),
        finder.unit(defender),
        bool(ranged.whole_number(FLAG, blank_is_zero=True)),
        cover.whole_number(_DOTS, blank_is_zero=True) or 0,
    )
    return [
        ["Hits", "Takes a Magnitude", "Health levels"],
        [odds.to_hit, odds.to_take_magnitude, odds.average_damage],
    ]


_LOST_SO_FAR = Table("hold_chance").number("magnitude_lost", _DOTS, "")


@FUNCTIONS.python("Legion", UNITS.whole, 1)
def MNS_HOLD_CHANCE(
    unit: Argument, roster: Argument = OMITTED, magnitude_lost: Argument = OMITTED, rules: Argument = OMITTED
) -> Range:
    """The chance that a rout check costs a unit nothing.

    unit: A name from the roster, or a range with headings and its row below.
    magnitude_lost: The Magnitude that it has lost so far.
    """
    tested = UnitFinder(SYSTEM, rules, roster).unit(unit)
    return cell_by_cell(lambda lost: chance_to_hold(tested, int(lost)), {_LOST_SO_FAR: magnitude_lost})


_survival = Table("survive_chance")
_POOL = _survival.number("dice", whole(0, 40), "", required=True)
_LOST = _survival.number("magnitude_lost", _DOTS, "", required=True)


@FUNCTIONS.python(10, 3)
def MNS_SURVIVE_CHANCE(dice: Argument, magnitude_lost: Argument, rules: Argument = OMITTED) -> Range:
    """The chance that a named character comes through the battle unhurt.

    dice: The character's Wits + Willpower.
    magnitude_lost: The Magnitude that the unit lost.
    """
    values = values_under(SYSTEM, rules)
    return cell_by_cell(
        lambda pool, lost: chance_to_survive(pool, lost, values).item(), {_POOL: dice, _LOST: magnitude_lost}
    )


@FUNCTIONS.python("Legion", "Pikes", UNITS.whole)
def MNS_BATTLE(
    side_a: Argument, side_b: Argument = OMITTED, roster: Argument = OMITTED, rules: Argument = OMITTED
) -> Range:
    """Each unit's chance to win a fight to the end, and the mean share that it loses.

    side_b: Its enemy, given in the same way. Leave it out if side_a is a plan, with its heading row.
    """
    finder = UnitFinder(SYSTEM, rules, roster)
    return battle_table(*finder.sides(side_a, side_b))
