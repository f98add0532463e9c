"""The WM_ cell functions."""

from dataclasses import replace
from itertools import compress

from xlrules.engine import Expression, Number, Text, join, when
from xlrules.engine.kinds import MOST_CREATURES, WHOLE, whole
from xlrules.engine.operations import IF
from xlrules.errors import XlrulesError, quoted, suggestion
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.units import UnitFinder, battle_table, losses_table, with_notes
from xlrules.games.war_machine import SYSTEM
from xlrules.games.war_machine.odds import SIEGE
from xlrules.games.war_machine.odds.choices import MERCY
from xlrules.games.war_machine.rules import clash, forces, house_rules
from xlrules.games.war_machine.rules.lists import deed_names, modifier_names, modifier_points, tactic_names
from xlrules.games.war_machine.rules.rating import quick_battle_rating
from xlrules.model.functions import GameFunctions, Inputs
from xlrules.model.pairs import SIEGE_WEEKS
from xlrules.odds.methods import fight
from xlrules.odds.names import rows_found
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side

NO_SIEGE = 'Give the defenders the choice "stronghold", and tactics that lead to a battle.'
CHOICES_HELP = {
    "choices_a": 'Any modifiers and tactic of the first side: a range, or text such as "high ground; hold".',
    "choices_b": "The same for the second side.",
    "side_a": "Names from the roster, each after any head count; or a range with headings, and its rows below.",
    "siege_weeks": 'The weeks of siege before the side with "stronghold" is stormed.',
    "food_weeks": "The weeks that the garrison's food lasts. Left out, it stays fed.",
}
FUNCTIONS = GameFunctions(
    SYSTEM,
    help={
        **CHOICES_HELP,
        "tactic": "Attack+, attack, envelop, trap, hold or withdraw.",
        "enemy_tactic": "The enemy's tactic.",
        "total": "This side's BR, modifiers and d100, added up.",
        "enemy_total": "The same for the enemy.",
        "stronghold": "Yes if this side defends a stronghold.",
    },
)

FORCES = FUNCTIONS.sample(
    "wm",
    "Name, Troops, Leader level, Officer level, Troop level, Weeks trained, Months on duty, AC, Mounted",
    ["Ducal Guard", 600, 14, 5, 2, 16, 12, 3, 0.25],
    ["Wolf Riders", 800, 9, 4, 2, 10, 12, 6, 1.0],
)
FUNCTIONS.result_example = forces.troop_class.name, FORCES

FUNCTIONS.result("WM_BFR", forces.bfr, "The Basic Force Rating of each row.", FORCES.headers, FORCES.rows)
FUNCTIONS.result("WM_BR", forces.br, "The Battle Rating of each row.", FORCES.headers, FORCES.rows)
FUNCTIONS.rate("WM_RATE", "Every factor and rating of each row, under headings.", FORCES.headers, FORCES.rows)
FUNCTIONS.explain(
    "WM_EXPLAIN", "Where each point of one force's rating comes from.", FORCES.headers, FORCES.first_row
)


@FUNCTIONS.rule(9, 2, 8, "yes")
def WM_QUICK_BR(takes: Inputs) -> Number:
    """The Quick Battle Rating."""
    level = takes.number("level", forces.LEVEL, "The leader's level.")
    hit_dice = takes.number("hit_dice", forces.LEVEL, "The troops' average hit dice.")
    damage = takes.number("damage", WHOLE, "The most that the commonest creature deals in a round.")
    talents = [
        takes.flag("archers", "Yes if it has any archers."),
        takes.flag("casters", "Yes if it has any spellcasters."),
        takes.flag("magical", "Yes if it has any magical beings."),
        takes.flag("fliers", "Yes if it has any fliers."),
    ]
    return quick_battle_rating(house_rules.rules, level, hit_dice, talents, damage)


@FUNCTIONS.rule(85, house_rules=False)
def WM_CLASS(takes: Inputs) -> Text:
    """The troop class, from Untrained to Elite."""
    takes.instead_of(forces.bfr, takes.number("bfr", forces.POINTS, "The Basic Force Rating."))
    return forces.troop_class.name


@FUNCTIONS.rule(900, 400)
def WM_NUMBERS(takes: Inputs) -> Number:
    """What a side adds to its BR for being the larger."""
    count = whole(1, MOST_CREATURES)
    own, enemy = takes.number("troops", count), takes.number("enemy_troops", count, "How many the enemy has.")
    return clash.numbers_points(house_rules.rules, own, enemy)


@FUNCTIONS.rule("high ground")
def WM_MODIFIER(takes: Inputs) -> Number:
    """What a side adds to its BR for morale, terrain, defences, immunity or fatigue."""
    row = takes.row_in("name", modifier_names, 'Such as "home ground", "stronghold" or "moderate fatigue".')
    return modifier_points.at(row)


@FUNCTIONS.rule("trap", "attack")
def WM_TACTIC(takes: Inputs) -> Expression:
    """What a side's tactic adds to its BR, or "no battle"."""
    own, enemy = takes.row_in("tactic", tactic_names), takes.row_in("enemy_tactic", tactic_names)
    # The answer may be text or a number, so neither `when` nor `words` fits.
    return Expression(IF, clash.no_battle(own, enemy), "no battle", clash.tactic_points(own, enemy))


@FUNCTIONS.rule(124, 100, house_rules=False)
def WM_ODDS(takes: Inputs) -> Number:
    """The chance that the first side wins. Ties are rolled again."""
    first = takes.number("br_a", forces.POINTS, "The first side's BR, with its modifiers.")
    second = takes.number("br_b", forces.POINTS, "The second side's BR, with its modifiers.")
    return clash.chance_to_win(first - second)


def _margin(takes: Inputs) -> Number:
    """Takes both sides' totals, and gives how far this side is ahead."""
    own, enemy = takes.number("total", forces.POINTS), takes.number("enemy_total", forces.POINTS)
    takes.table.check(own.equals(enemy), "It is a tie, so roll again.", own)
    return own - enemy


@FUNCTIONS.rule(150, 190, 600)
def WM_CASUALTIES(takes: Inputs) -> Number:
    """How many of a side's troops fall, dead or wounded."""
    margin, troops = _margin(takes), takes.number("troops", WHOLE)
    own, enemy = (takes.row_in(name, tactic_names, optional=True) for name in ("tactic", "enemy_tactic"))
    spared = takes.flag("spared", "Yes if the enemy shows mercy.")
    from_tactics = clash.tactic_casualties(own, enemy)
    takes.house_rules()
    share = clash.casualty_share(
        house_rules.rules,
        clash.result_row(margin),
        margin > 0,
        from_tactics,
        spared,
        takes.flag("stronghold"),
    )
    return when(clash.no_battle(own, enemy), 0, clash.casualties(troops, share))


@FUNCTIONS.rule(150, 190)
def WM_AFTERMATH(takes: Inputs) -> Text:
    """Where a side ends the battle, and how tired it is."""
    margin = _margin(takes)
    takes.house_rules()
    result = clash.result_row(margin), margin > 0, takes.flag("stronghold")
    return join(clash.location(*result), "; fatigue: ", clash.fatigue(*result))


def _side_with_choices(finder: UnitFinder, side: Argument, choices: Argument) -> Side:
    """A side of a battle, with its choices sorted into modifiers and a tactic."""
    units, names = finder.units(side), choices.names()
    values, listings = units[0].values, (tactic_names, modifier_names, deed_names)
    tactics, *others = (rows_found(values, listing, names) for listing in listings)
    for name, *rows in zip(names, tactics, *others, strict=True):
        if not any(rows) and name.lower() != MERCY:
            hint = suggestion(name, [one for listing in listings[1:] for one in values.column(listing.names)])
            raise choices.refusal(f"{quoted(name)} is not a modifier, a tactic or mercy.{hint}")
    picked = list(compress(names, tactics))
    if len(picked) > 1:
        raise choices.refusal(f"Give one tactic, not {len(picked)}.")
    return Side(units, modifiers=tuple(name for name in names if name not in picked), tactic="".join(picked))


def sides_of(
    finder: UnitFinder,
    sides: tuple[Argument, Argument],
    choices: tuple[Argument, Argument],
    siege_weeks: Argument,
    food_weeks: Argument,
) -> tuple[Side, Side]:
    weeks, food = (
        siege_weeks.whole_number(SIEGE_WEEKS, blank_is_zero=True),
        food_weeks.whole_number(SIEGE_WEEKS),
    )
    a, b = (
        replace(_side_with_choices(finder, side, picked), siege_weeks=weeks or 0, food_weeks=food)
        for side, picked in zip(sides, choices, strict=True)
    )
    return a, b


def siege_table(a: Side, b: Side) -> Range:
    for detail in fight(a, b, None, Sampling()).details:
        if detail.key == SIEGE:
            table: Range = [[*row] for row in (detail.headings, *detail.rows)]
            return with_notes(table, [detail.note] if detail.note else [])
    raise XlrulesError(NO_SIEGE)


@FUNCTIONS.python("Ducal Guard", "Wolf Riders", FORCES.whole, "high ground; hold", "attack")
def WM_BATTLE(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """Each side's chance to win, and the mean share that it loses. Numbers and troop class count by themselves."""
    finder = UnitFinder(SYSTEM, rules, roster)
    return battle_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))


@FUNCTIONS.python("Ducal Guard", "500 Wolf Riders, 300 Wolf Riders", FORCES.whole)
def WM_LOSSES(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """How each force fares in a battle: its average survivors, and the chance that it is destroyed."""
    finder = UnitFinder(SYSTEM, rules, roster)
    return losses_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))


@FUNCTIONS.python("Wolf Riders", "200 Ducal Guard", FORCES.whole, "attack", "stronghold; hold")
def WM_SIEGE(
    side_a: Argument,
    side_b: Argument,
    roster: Argument = OMITTED,
    choices_a: Argument = OMITTED,
    choices_b: Argument = OMITTED,
    rules: Argument = OMITTED,
    siege_weeks: Argument = OMITTED,
    food_weeks: Argument = OMITTED,
) -> Range:
    """The besiegers' chance to win, if they storm after each week of a siege."""
    finder = UnitFinder(SYSTEM, rules, roster)
    return siege_table(*sides_of(finder, (side_a, side_b), (choices_a, choices_b), siege_weeks, food_weeks))
