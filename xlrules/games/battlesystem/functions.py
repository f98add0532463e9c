"""The BS_ cell functions."""

from xlrules.engine import Number, Table, largest
from xlrules.engine.dice_terms import dice_terms
from xlrules.engine.kinds import DICE, MOST_CREATURES, SIGNED, WHOLE, whole
from xlrules.engine.tables import label_for
from xlrules.excel.cells.cell_by_cell import cell_by_cell
from xlrules.excel.cells.ranges import OMITTED, Argument, Range
from xlrules.excel.cells.units import UnitFinder, battle_table, method_in, with_notes
from xlrules.games.battlesystem import SYSTEM
from xlrules.games.battlesystem.odds.comparison import described
from xlrules.games.battlesystem.odds.hit_tables import crt_title, hit_table
from xlrules.games.battlesystem.rules import bestiary, crt, strikes, units
from xlrules.games.battlesystem.rules.scale import scale
from xlrules.model.functions import SHARED_HELP, GameFunctions, Inputs
from xlrules.model.unit import Unit
from xlrules.odds.outcomes import left_out_lines
from xlrules.odds.sides import ALL, Frontage, Side

FUNCTIONS = GameFunctions(
    SYSTEM,
    help={
        "rules": f"{SHARED_HELP['rules']} For Battlesystem, your own CRT may stand below them or alone.",
        "attacker": 'Text such as "200 guards", or a range with a row of headings and one unit below it.',
        "attack_bonus": "The attacker's bonus to hit.",
        "method": "5e, 3d6 or crt. Left out, it is 5e.",
    },
    data_files=["data/bestiary.csv"],
    notice=f"{bestiary.NOTICE} The SRD 5.1 figures came by way of the 5e-bits database (MIT licence).",
)

UNITS = FUNCTIONS.sample(
    "bs",
    "Name, Count, AC, HP, Hit dice, Attack bonus, Damage",
    ["Shieldwall", 80, 18, 19, 3, 4, "1d8+2"],
    ["Hill giants", 12, None, None, None, None, None],
)

FUNCTIONS.rate(
    "BS_RATE",
    "Each unit's figures, ratio, attack rating and damage, under headings. A monster's name fills in its blanks.",
    UNITS.headers,
    UNITS.rows,
)


@FUNCTIONS.rule(5)
def BS_RATIO(takes: Inputs) -> Number:
    """How many creatures one figure stands for."""
    hit_dice = takes.number("hit_dice", units.HIT_DICE, "The hit dice of one creature.")
    # The usual ratio is that of a large unit with no override.
    count, override = (
        takes.table.given("count", default=MOST_CREATURES),
        takes.table.given("override", default=0),
    )
    return scale(takes.table, "", count, hit_dice, override).ratio


@FUNCTIONS.rule(16, 3, 10, 7)
def BS_CRT_ROW(takes: Inputs) -> Number:
    """The row of the Combat Results Table. Low is good for the attacker."""
    ac, bonus = takes.number("ac", units.AC), takes.number("attack_bonus", units.ATTACK_BONUS)
    ratio = takes.number("ratio", whole(1, 10), "The attacker's creatures to a figure: 1, 2, 5 or 10.")
    takes.table.check((ratio > 2) & ~ratio.equals(5) & ~ratio.equals(10), "Type 1, 2, 5 or 10.", ratio)
    # With an override, the count and hit dice play no part.
    modifier = scale(takes.table, "its_", count=ratio, hit_dice=ratio, override=ratio).modifier
    return strikes.crt_row(ac, bonus, modifier, takes.number("roll", whole(2, 12), "The roll of 2d6."))


@FUNCTIONS.rule(17, "1d8")
def BS_CRT_DAMAGE(takes: Inputs) -> Number:
    """Hit dice of damage for each attacking figure. The table is a reconstruction, unless you give your own."""
    row = takes.number("row", SIGNED, "The row of the Combat Results Table.")
    damage = takes.text("damage", 'One hit\'s dice, such as "1d8+2", or a number.', DICE)
    return crt.hit_dice_a_figure(takes.table, "cell", row, largest(0, dice_terms(damage).mean))


def _hit_table(attacker: Unit, defender: Unit, method: str) -> Range:
    table, words = hit_table(attacker, defender, method), described(attacker, defender, method)
    rows: Range = [[*record.values()] for record in table.records]
    said = [*words.warnings, *left_out_lines(words.left_out)]
    if method == "crt":
        said.insert(0, crt_title(attacker))
    return with_notes([[*map(label_for, table.columns)], *rows], said)


@FUNCTIONS.python("200 guards", "12 hill giants")
def BS_CRT_ODDS(attacker: Argument, defender: Argument, rules: Argument = OMITTED) -> Range:
    """What each roll of 2d6 does on the Combat Results Table. That is a reconstruction, unless you give your own."""
    finder = UnitFinder(SYSTEM, rules)
    return _hit_table(finder.unit(attacker), finder.unit(defender), "crt")


@FUNCTIONS.rule(16, 3, 11)
def BS_HIT_SHARE(takes: Inputs) -> Number:
    """The share of a unit that hits, by the 3d6 method."""
    target = takes.number("ac", units.AC) - takes.number("attack_bonus", units.ATTACK_BONUS)
    return strikes.hit_share(target, takes.number("roll", whole(3, 18), "The roll of 3d6."))


@FUNCTIONS.python("12 hill giants", "200 guards")
def BS_HIT_TABLE(attacker: Argument, defender: Argument, rules: Argument = OMITTED) -> Range:
    """The chance, hit share, damage and kills for each roll of 3d6."""
    finder = UnitFinder(SYSTEM, rules)
    return _hit_table(finder.unit(attacker), finder.unit(defender), "3d6")


AT_LEAST = Table("kill_chance").number("at_least", WHOLE, "", required=True)


@FUNCTIONS.python("12 hill giants", "200 guards", 15)
def BS_KILL_CHANCE(
    attacker: Argument,
    defender: Argument,
    at_least: Argument,
    method: Argument = OMITTED,
    rules: Argument = OMITTED,
) -> Range:
    """The chance of at least this many kills in one round.

    at_least: The number of kills.
    """
    finder = UnitFinder(SYSTEM, rules)
    one, other = finder.unit(attacker), finder.unit(defender)
    table = hit_table(one, other, method_in(method, Side([one])))
    return cell_by_cell(table.chance_of, {AT_LEAST: at_least})


@FUNCTIONS.python("12 hill giants, 60 cultists", "200 guards")
def BS_BATTLE(
    side_a: Argument,
    side_b: Argument = OMITTED,
    roster: Argument = OMITTED,
    method: Argument = OMITTED,
    frontage: Argument = OMITTED,
    rules: Argument = OMITTED,
) -> Range:
    """Each side's chance to win a fight to the end, and the mean share that it loses.

    side_a: Text such as "12 hill giants, 60 cultists", or a range with a row of headings and units below it.
    side_b: Its enemy, given in the same way. Leave it out if side_a is a plan, with its heading row.
    frontage: The most of each side that can attack at once, or "all". Left out, it is as many as have room.
    """
    finder = UnitFinder(SYSTEM, rules, roster)
    width: Frontage = (
        ALL if frontage.text("").lower() == ALL else frontage.whole_number(whole(1, MOST_CREATURES))
    )
    a, b = finder.sides(side_a, side_b, frontage=width)
    return battle_table(a, b, method_in(method, a))


FUNCTIONS.look_up(
    "BS_MONSTER",
    bestiary.listing,
    "A monster's figures, from the bestiary.",
    "hill giant",
    "hp",
    name_help='The monster\'s name, such as "guard" or "guard (2024)", or a column of names.',
    field_help='One figure, such as "AC", "Damage" or "Immunities". Left out, you get them all, under headings.',
)
