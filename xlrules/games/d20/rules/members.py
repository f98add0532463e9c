"""A unit's members: rows of like soldiers, whose averages fill in whatever the unit's own row leaves blank.

Source: "Determining a Unit's stats", in Fires Under Water's post on mass combat for 3rd-edition D&D.
"""

from itertools import pairwise

from xlrules.engine import (
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    choose,
    join,
    largest,
    when,
    when_first,
    words,
)
from xlrules.engine.dice_terms import DiceTerms, check_bonus
from xlrules.engine.false_totals import check_not_a_total, has_owners_name
from xlrules.engine.totals import Totals
from xlrules.games.d20.rules.soldier import Soldier, checked_terms, count_field
from xlrules.model.notations import caution_of_dates

# The sides of the dice that weapons use.
_DICE = (2, 3, 4, 6, 8, 10, 12, 20)

units = Table("units")
units.section = "Unit"
unit_names = Listing(units.text("name", "What the unit is called.", required=True, aliases=["unit"]))

table = Table("members")
table.section = "Who"
# A plain "Unit" heading would make a roster of units pass for a list of members.
unit = choose(table, "in_unit", unit_names, "The unit that they belong to.", required=True)
name = table.text("name", "What these soldiers are called.")
count = count_field(table, "How many there are.")
caution_of_dates(count)
table.section = "Each soldier"
soldier = Soldier(table)
_damage, _extra_damage = (checked_terms(one, one) for one in (soldier.damage, soldier.extra_damage))
check_bonus(soldier.damage, _damage.flat, soldier.damage_bonus)

_named = table.step("named_heads", when(name.given, count))
_rows, _heads, _named_heads = (one.sum_where(unit.row, unit.row) for one in (table.one, count, _named))
_adds_up = (_rows > 2) & (count * 2).equals(_heads) & (_named_heads > 0)
# A sheet makes these searches only for a row with no name of its own.
_nameless = unit.given & (~name.given | has_owners_name(name, unit))
check_not_a_total(name, count, when(_nameless, when(_adds_up)) > 0, "name")

totals = Totals(unit)
listed = units.step("listed_members", totals.of("members", count))


def average(figure: NumberColumn) -> Number:
    """Over all of a unit's members, with each row counted as often as it has soldiers."""
    return totals.of(figure.name, count * figure).over(listed)


def _holders(what: str, figure: Number) -> NumberColumn:
    """How many members have a figure, or 0 if that is under half, since the average member then lacks it."""
    heads = totals.of(f"with_{what}", when(figure > 0, count))
    return units.step(f"members_with_{what}", when(2 * heads >= listed, heads))


def average_range() -> Number:
    return totals.of("range", count * soldier.range).over(_holders("range", soldier.range))


def _average_dice(what: str, terms: DiceTerms, bonus: Number | int, heads: Number) -> Text:
    """The average number of dice, of the nearest real size. The bonus makes up the rest of the average roll."""

    def mean_of(figure: str, amount: Number) -> NumberColumn:
        name = f"{what}_{figure}"
        return units.step(f"members_{name}", totals.of(name, count * amount).over(heads))

    mean = table.step(f"{what}_mean", terms.mean)
    on_dice, in_all = mean_of("on_dice", mean - terms.flat), mean_of("in_all", mean + bonus)
    dice = units.step(
        f"members_{what}_count", when(on_dice > 0, largest(1, mean_of("dice", terms.dice).rounded()))
    )
    # A die's mean is half of one more than its sides.
    ideal = units.step(f"members_{what}_ideal_sides", 2 * on_dice.over(dice) - 1)
    nearest = [(ideal < (one + larger) / 2, one) for one, larger in pairwise(_DICE)]
    sides = units.step(f"members_{what}_sides", when_first(nearest, _DICE[-1]))
    flat = units.step(f"members_{what}_flat", (in_all - dice * (sides + 1) / 2).rounded())
    added = words(flat > 0, join("+", flat), words(flat < 0, join(flat, "")))
    return words(heads > 0, words(dice > 0, join(dice, "d", sides, added), join(flat, "")))


def average_damage() -> Text:
    return _average_dice("damage", _damage, soldier.damage_bonus, listed)


def average_extra_damage() -> Text:
    heads = _holders("extra_damage", when(soldier.extra_damage.given))
    return _average_dice("extra_damage", _extra_damage, 0, heads)
