"""The plan's ranks on the Tracker: what a unit in the rear attacks with, and which attacks are made in melee."""

from xlrules.engine import Condition, Number, Text, join, when, when_first, words, words_first
from xlrules.engine import operations as op
from xlrules.engine.notation import holds
from xlrules.games.battlesystem.pages.tracker import entries
from xlrules.games.battlesystem.pages.tracker.entries import attacker, table, target
from xlrules.games.battlesystem.pages.tracker.fighters import on_plan
from xlrules.games.battlesystem.rules import bestiary, units
from xlrules.games.battlesystem.rules.attacks_on import MOST_OTHERS
from xlrules.games.battlesystem.rules.notation.attacks import MELEE, RANGED, THROWN, weapon_words
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.model.lineup import Fighter

_monsters_range = bestiary.ranges[0]
_typed = on_plan.text_step(
    "range",
    Text(op.NAME_KEY, join(_monsters_range.at(plan.monster_row), units.ranges[0].at(plan.roster_row))),
)
_weapon = on_plan.text_step("weapon", join(Text(op.NAME_KEY, units.attacks[0].name.at(plan.roster_row)), " "))
_by_name = words_first(
    [
        (
            Condition(
                op.holds_any([f"{word}{end}" for word in weapon_words(kind) for end in (" ", "s ")]), _weapon
            ),
            kind,
        )
        for kind in (RANGED, THROWN, MELEE)
    ]
)
_is_close = (holds(_typed, MELEE) | holds(_typed, "reach")) & ~holds(_typed, "/") & ~holds(_typed, "range")
_own_range = on_plan.text_step(
    "range_in_a_word",
    words(_typed.given, words(holds(_typed, THROWN), THROWN, words(_is_close, MELEE)), _by_name),
)


def _with_a_ranged_attack() -> Number:
    """In the bestiary, a monster is followed by a row for each of its other attacks. Gives the first that shoots."""
    monster = on_plan.step("monster", plan.monster_row + units.monster_row.at(plan.roster_row))
    start = on_plan.text_step("armed_name", join(bestiary.name.at(monster), " with "))
    rows = [
        when(monster + place <= len(bestiary.table.rows), monster + place)
        for place in range(1, MOST_OTHERS + 1)
    ]
    shoots = [
        (
            bestiary.name.at(row).first(start.length).equals(start) & ~_monsters_range.at(row).equals(MELEE),
            row,
        )
        for row in rows
    ]
    return when_first(shoots, 0)


_shooting = on_plan.step(
    "shooting_row", when(plan.is_rear & _own_range.equals(MELEE), _with_a_ranged_attack())
)
_usual = on_plan.step("routine_row", when(_shooting > 0, _shooting, plan.monster_row))
# This is the row of the bestiary whose routine the attacker uses, or 0 for its own on the roster.
routine_row = table.step(
    "routine_row", when(entries.attacks_as.given, entries.attacks_as.row, _usual.at(attacker.plan_row))
)
_range = table.text_step(
    "range", words(routine_row > 0, _monsters_range.at(routine_row), _own_range.at(attacker.plan_row))
)
is_melee = entries.is_massed & _range.equals(MELEE)
_from_afar = plan.is_rear.at(attacker.plan_row) | plan.is_rear.at(target.plan_row)
needs_room = (attacker.plan_row > 0) & (is_melee | (_range.equals(THROWN) & ~_from_afar))

_front_of = on_plan.step("front_of", when(plan.is_rear, 0, plan.side))
# This is the side whose front the target is part of, or 0.
targets_front = table.step("targets_front", _front_of.at(target.plan_row))


def front_at_first(fighter: Fighter, side: Number) -> Number:
    """For a unit in the rear, gives how many have come to its side's front by this round. Otherwise it is 0."""
    come = plan.count.sum_between(_front_of, side, plan.arrives, 1, entries.this_round)
    return when(is_melee & plan.is_rear.at(fighter.plan_row), come)
