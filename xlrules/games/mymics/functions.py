"""The MYMICS_ cell functions."""

from xlrules.engine import Number
from xlrules.engine.kinds import percent
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.units import UnitFinder, battle_table, losses_table
from xlrules.games.mymics import SYSTEM
from xlrules.games.mymics.rules import rating
from xlrules.games.war_machine.functions import CHOICES_HELP, sides_of, siege_table
from xlrules.model.functions import GameFunctions, Inputs

FUNCTIONS = GameFunctions(SYSTEM, CHOICES_HELP)

FORCES = FUNCTIONS.sample(
    "mymics",
    "Name, Leader level, Tactics, Leadership, Officer level, Troop level, Months trained, AC, Cavalry",
    ["Border Horse", 12, 14, 14, 5, 2, 6, 5, 0.5],
    ["Town Watch", 6, 9, 11, None, None, 2, None, None],
)
CONTINGENTS = FUNCTIONS.sample(
    "contingents",
    "Force, Name, Role, Count, Level, Armour, Weapon, Missile",
    ["Town Watch", "Pikemen", "troops", 300, 1, "leather", "pike", None],
    ["Town Watch", "Crossbowmen", "troops", 100, 1, "chain", "mace", "light crossbow"],
    ["Town Watch", "Sergeants", "officers", 10, 3, "chain", "longsword", None],
)
RIVALS = FUNCTIONS.sample(
    "rivals",
    "Name, Troops, Leader level, Troop level, AC, Months trained, Months on duty",
    ["Old Guard", 500, 14, 4, 3, 6, 12],
    ["New Levy", 700, 6, 1, 7, 2, 3],
)
RULES = FUNCTIONS.sample("rules", "Rule, Value", ["Cavalry rate", 0.01], ["Level divisor", 1])

_ROSTER = FORCES.headers, FORCES.rows, CONTINGENTS.whole
FUNCTIONS.result("MYMICS_BFR", rating.bfr, "The Basic Force Rating of each row.", *_ROSTER)
FUNCTIONS.result("MYMICS_BR", rating.br, "The Battle Rating of each row.", *_ROSTER)
FUNCTIONS.rate(
    "MYMICS_RATE", "Every factor, bonus and rating of each row, under headings.", *_ROSTER, RULES.whole
)
FUNCTIONS.explain(
    "MYMICS_EXPLAIN", "Where each point of one force's rating comes from.", FORCES.headers, FORCES.first_row
)


@FUNCTIONS.rule(12, 14, 14)
def MYMICS_LEADERSHIP(takes: Inputs) -> Number:
    """The leadership factor."""
    takes.field("level", "The leader's level.", column="leader_level")
    takes.field("tactics", "The leader's Tactics skill.")
    takes.field("leadership", "The leader's Leadership skill.")
    takes.field("different_class", "Yes if most troops are not of the leader's class or race.", optional=True)
    return rating.leadership_factor


@FUNCTIONS.rule(5, 2, 0.25)
def MYMICS_EXPERIENCE(takes: Inputs) -> Number:
    """The experience factor."""
    takes.field("officer_level", "The officers' average level.")
    takes.field("troop_level", "The troops' average level.")
    takes.field("veterans", "The share who are veterans, such as 25%.", optional=True)
    takes.field("troops", optional=True)
    takes.field("officers", "How many officers. Left out, there are enough for the troops.", optional=True)
    return rating.experience_factor


@FUNCTIONS.rule(6, 6, 12, 24)
def MYMICS_TRAINING(takes: Inputs) -> Number:
    """The training factor."""
    takes.field("trained", "Months of training in the last year.", column="months_trained")
    takes.field("with_leader", "Months of training with this leader.", column="months_with_leader")
    takes.field("on_duty", "Months on active duty in the last year.", column="months_on_duty")
    takes.field(
        "prior", "Months trained together in the last four years, the latest included.", column="months_prior"
    )
    takes.field("replacements", "The share that has not trained with the unit.", optional=True)
    return rating.training_factor


@FUNCTIONS.rule("superior", 3, "yes")
def MYMICS_EQUIPMENT(takes: Inputs) -> Number:
    """The equipment factor."""
    takes.field("weapon_quality", "Poor, average or superior.")
    takes.field("ac", "The troops' average AC. Descending: 9 is unarmoured.")
    takes.field("second_weapon", "Yes if they carry a second weapon as good as the first.", optional=True)
    takes.field("enchanted_weapons", "The share with enchanted weapons.", optional=True)
    takes.field("enchanted_armour", "The share with enchanted armour.", optional=True)
    return rating.equipment_factor


@FUNCTIONS.rule(1, 0.02)
def MYMICS_SPECIAL(takes: Inputs) -> Number:
    """The special troop factor."""
    takes.field("special_troops", "The share with a racial talent for combat.")
    takes.field("nine_hd", "The share with 9 or more hit dice.", optional=True)
    takes.field(
        "inherent_magic", "The share with an innate power that is not spells or an immunity.", optional=True
    )
    return rating.special_factor


@FUNCTIONS.rule(100, 0.7, 0.05)
def MYMICS_APPLY_BONUS(takes: Inputs) -> Number:
    """The Battle Rating, from a BFR and its bonuses."""
    bonus = percent(0, 3)
    bfr = takes.number("bfr", rating.bfr.kind, "The Basic Force Rating.")
    earned = takes.number(
        "conventional", bonus, "The conventional bonus as earned, before any of it is halved."
    )
    exceptional = takes.number("exceptional", bonus, "The bonus for casters, healers and fliers.", default=0)
    takes.instead_of(rating.bfr, bfr)
    takes.instead_of(rating.earned_bonus, earned)
    takes.instead_of(rating.exceptional_bonus, exceptional)
    return rating.br


@FUNCTIONS.python("Old Guard", "New Levy", RIVALS.whole)
def MYMICS_BATTLE(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    contingents: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """Each side's chance to win by the War Machine's battle rules, and the mean share that it loses."""
    finder = UnitFinder(SYSTEM, rules, roster, contingents)
    return battle_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))


@FUNCTIONS.python("400 Old Guard", "500 New Levy, 300 New Levy", RIVALS.whole)
def MYMICS_LOSSES(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    contingents: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """How each force fares in a battle: its average survivors, and the chance that it is destroyed."""
    finder = UnitFinder(SYSTEM, rules, roster, contingents)
    return losses_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))


@FUNCTIONS.python("New Levy", "100 Old Guard", RIVALS.whole, "", "", "stronghold")
def MYMICS_SIEGE(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    contingents: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """The besiegers' chance to win, if they storm after each week of a siege."""
    finder = UnitFinder(SYSTEM, rules, roster, contingents)
    return siege_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))
