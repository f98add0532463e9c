"""The battle plan, with the columns that only 5E has: cover, frontage and morale."""

from xlrules.engine import BLANK, Number, largest, when
from xlrules.engine.kinds import SIGNED
from xlrules.games.battlesystem.rules import bestiary, units
from xlrules.games.battlesystem.rules.cover import cover_field
from xlrules.model.plan import HEADS, Named, Plan

plan = Plan(units.campaign, bestiary.listing)
table = plan.table
_, _cover = cover_field(table, "Half adds 2 to its AC and Dexterity saves, and three-quarters adds 5.")
cover = table.step("cover_bonus", _cover, SIGNED)
frontage = table.number(
    "frontage", HEADS, "How many of it can attack at once. Blank means as many as there is room for.", BLANK
)
morale = table.flag(
    "morale", "Yes if it may flee once it is down to half. This rule is ours: see the house rules."
)


def _wisdom_save(named: Named) -> Number:
    return units.saves["wis"].at(named.roster_row) + bestiary.saves["wis"].at(named.monster_row)


# A commander counts if the roster's Commander names another of its rows, or a monster.
_commander = plan.look_up("commander", units.commander.at(plan.roster_row))
_own = table.step("wisdom_save", _wisdom_save(Named(plan.roster_row, plan.monster_row)), SIGNED)
morale_bonus = table.step(
    "morale_bonus", when(_commander.identity > 0, largest(_own, _wisdom_save(_commander)), _own), SIGNED
)
plan.finish(cover=cover, frontage=frontage, morale=when(morale, morale_bonus, BLANK))
