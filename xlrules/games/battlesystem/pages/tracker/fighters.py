"""The figures of the units on the Tracker, which come from the roster, or from the plan and the bestiary."""

from functools import cache

from xlrules.engine import Extension, Number, NumberColumn, Text, TextColumn, join, when, words
from xlrules.games.battlesystem.rules import bestiary, fight, units
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.games.battlesystem.rules.scale import scale
from xlrules.model.lineup import Fighter

# A figure is looked up once for each row of the plan, and not again for each row of the Tracker.
on_plan = Extension(plan.table, "tracker_figures")


@cache
def planned(own: NumberColumn) -> NumberColumn:
    """Gives the plan's step for a step of the roster, such as ac_in_use, that the bestiary also has."""
    monsters = bestiary.table.columns[own.name.removesuffix("_in_use")]
    assert isinstance(monsters, NumberColumn)
    return on_plan.step(own.name, monsters.at(plan.monster_row) + own.at(plan.roster_row))


@cache
def planned_text(own: TextColumn) -> TextColumn:
    monsters = bestiary.table.columns[own.name.removesuffix("_in_use")]
    assert isinstance(monsters, TextColumn)
    return on_plan.text_step(own.name, join(monsters.at(plan.monster_row), own.at(plan.roster_row)))


def _either(fighter: Fighter, on_the_plan: NumberColumn, on_the_roster: NumberColumn) -> Number:
    return when(fighter.plan_row > 0, on_the_plan.at(fighter.row), on_the_roster.at(fighter.row))


def number(fighter: Fighter, own: NumberColumn) -> Number:
    return _either(fighter, planned(own), own)


def text(fighter: Fighter, own: TextColumn) -> Text:
    return words(fighter.plan_row > 0, planned_text(own).at(fighter.row), own.at(fighter.row))


_scale = scale(on_plan, "", plan.count, planned(units.hit_dice), units.ratio_override.at(plan.roster_row))


def profile(fighter: Fighter) -> fight.Profile:
    """Adds a step for each figure to the fighter's table."""
    figures = {
        "ac": number(fighter, units.ac),
        "hp": number(fighter, units.hp),
        "hit_dice": number(fighter, units.hit_dice),
        "ratio": _either(fighter, _scale.ratio, units.ratio),
        "modifier": _either(fighter, _scale.modifier, units.ratio_modifier),
        "figures": _either(fighter, _scale.figures, units.figures),
    }
    prefix, table = fighter.count.name.removesuffix("count"), fighter.row.table
    steps = {name: table.step(f"{prefix}listed_{name}", rule) for name, rule in figures.items()}
    return fight.Profile(fighter.count, **steps)


@cache
def size(fighter: Fighter) -> Text:
    return fighter.row.table.text_step("creature_size", text(fighter, units.creature_size))
