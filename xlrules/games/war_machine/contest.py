"""One force against one for the LAMBDAs, by the Battle page's own rules."""

from collections.abc import Sequence

from xlrules.engine import (
    BLANK,
    Column,
    Condition,
    Extension,
    Listing,
    Number,
    NumberColumn,
    Table,
    Text,
    join,
    largest,
    when,
    words,
    words_first,
)
from xlrules.engine import operations as op
from xlrules.engine.expressions import Operand
from xlrules.games.war_machine import SYSTEM
from xlrules.games.war_machine.functions import FORCES as SAMPLE
from xlrules.games.war_machine.functions import NO_SIEGE
from xlrules.games.war_machine.odds import SIEGE_HEADINGS
from xlrules.games.war_machine.odds.choices import MERCY
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.battle import WEEKS_SHOWN, Battle, battle_of
from xlrules.games.war_machine.rules.forces import FORCES
from xlrules.games.war_machine.rules.rating import Forces
from xlrules.games.war_machine.rules.terms import MOST_DEEDS, MOST_MODIFIERS, Terms
from xlrules.model.contests import Answer, Contest, asked_count, has_more_names, nth_name
from xlrules.model.functions import Example
from xlrules.model.pairs import SIEGE_WEEKS
from xlrules.model.system import System
from xlrules.odds.reports import UNIT_COLUMNS

# A side may also name its tactic and mercy.
_MOST_CHOICES = MOST_MODIFIERS + MOST_DEEDS + 2
_MOST_WEEKS_SHOWN = int(SIEGE_WEEKS.highest) + 1

_entries = Table("battle_arguments")
_texts = [_entries.text(name, "") for name in ("choices_a", "choices_b")]
_weeks = _entries.number("siege_weeks", SIEGE_WEEKS, "")
_food = _entries.number("food_weeks", SIEGE_WEEKS, "", BLANK)

_choices = Table("battle_choices", rows=[{}] * 2 * _MOST_CHOICES)
_is_as = _choices.row <= _MOST_CHOICES
_side = _choices.step("side", when(_is_as, 1, 2))
_name = nth_name(_choices, words(_is_as, *_texts), _choices.row - when(_is_as, 1, _MOST_CHOICES + 1))
_is_mercy = _choices.step("is_mercy", when(Text(op.NAME_KEY, _name).equals(MERCY)))


class _Picks:
    """The choices of one kind. A name that is of an `earlier` kind is not of this one."""

    def __init__(self, noun: str, listing: Listing, most: int, *earlier: "_Picks") -> None:
        found: Number = listing.find(_choices, noun, _name)
        for other in earlier:
            found = when(other.row > 0, 0, found)
        self.row: NumberColumn = _choices.step(noun, found)
        counted = _choices.step(f"is_{noun}", when(self.row > 0))
        so_far = counted.sum_between(_side, _side, _choices.row, 1, _choices.row)
        self._place = _choices.step(f"{noun}_place", when(self.row > 0, 2 * so_far + _side))
        blamed = words(self._place.position_of(2 * most + 3) > 0, "choices_a", "choices_b")
        self.too_many: tuple[Condition, Text] = (
            self._place.max() > 2 * most + 2,
            join(blamed, f": A side takes at most {most} {noun}."),
        )

    def nth(self, side: Number, nth: int) -> Number:
        return self.row.sum_where(self._place, 2 * nth + side)


_tactics = _Picks("tactic", lists.tactic_names, 1)
_modifiers = _Picks("modifiers", lists.modifier_names, MOST_MODIFIERS, _tactics)
_deeds = _Picks("deeds", lists.deed_names, MOST_DEEDS, _tactics, _modifiers)
_is_known = _tactics.row + _modifiers.row + _deeds.row + _is_mercy > 0
_unknown = _choices.step("is_unknown", when(_name.given & ~_is_known)).position_of(1)
_blamed = words(_unknown <= _MOST_CHOICES, "choices_a", "choices_b")
_PROBLEMS: list[tuple[Condition, Text | str]] = [
    *((has_more_names(one, _MOST_CHOICES), f"{one.name}: That is too many.") for one in _texts),
    (_unknown > 0, join(_blamed, ': "', _name.at(_unknown), '" is not a modifier, a tactic or mercy.')),
    *(one.too_many for one in (_tactics, _modifiers, _deeds)),
]


def _picked(terms: Terms) -> dict[Column, Operand]:
    side = terms.table.row
    rules: dict[Column, Operand] = {
        terms.tactic.row: _tactics.nth(side, 1),
        terms.mercy: when(_is_mercy.sum_where(_side, side) > 0),
        terms.typed_br: terms.forces.br.at(side),
        terms.typed_weeks: _weeks,
        terms.food_weeks: _food,
    }
    for picks, slots in (_modifiers, terms.modifiers), (_deeds, terms.deeds):
        rules |= {slot.row: picks.nth(side, nth) for nth, slot in enumerate(slots, 1)}
    return rules


def _fighting(battle: Battle, system: System) -> dict[Column, Operand]:
    forces, side = battle.forces, battle.totals.row
    asked = asked_count(system.roster).at(side)
    return {
        battle.is_sound: 1,
        battle.unit: 0,
        battle.mustered: when(asked > 0, asked, system.size.at(side)),
        battle.br: forces.br.at(side),
        battle.rank: forces.class_rank.at(side),
        battle.fliers: forces.flying.at(side),
        battle.week: battle.week.table.row - 1,
    }


def contest_of(system: System, forces: Forces, prefix: str, losses_example: Sequence[Example]) -> Contest:
    """The functions are named `prefix` and then BATTLE, LOSSES or SIEGE."""
    battle = battle_of(forces)
    terms, table = battle.terms, Table("battle_answers", rows=[{}] * _MOST_WEEKS_SHOWN)
    side = table.step("side", when(table.row > 1, 2, 1))
    count, name, fought = battle.mustered.at(side), system.name.at(side), terms.fought
    ways, grid = battle.grid_ways, battle.grid_ways.table
    steps, grid_side = Extension(grid, "means"), grid.columns["side"]
    assert isinstance(grid_side, NumberColumn)

    def mean(label: str, amount: Number) -> Number:
        weighted, all_ways = (
            one.sum_where(grid_side, side) for one in (steps.step(label, ways * amount), ways)
        )
        return when(table.row <= 2, weighted.over(all_ways))

    odds: dict[str, Operand] = {
        "Side": words(count > 0, join(count.grouped(), " ", name), name),
        "Wins": battle.chance.at(side),
        "Draw": when(fought, 0, 1),
        "Losses": battle.losses.at(side),
        "Margin": 0,
    }
    fates = (
        when(count > 0, count, BLANK),
        when(count > 0, when(fought, mean("left", battle.grid_aftermath.troops_left), count), BLANK),
        when(fought, mean("destroyed", when(battle.grid_losses.equals(1)))),
    )
    losses = {"Side": words(side.equals(1), "A", "B"), "Name": name} | dict(
        zip(UNIT_COLUMNS, fates, strict=True)
    )
    weekly = table.row - 1, battle.garrison.blank_or_at(table.row), battle.storm_chance.at(table.row)
    is_a_siege = battle.week.table.ready.at(1)
    answers = [
        Answer(f"{prefix}BATTLE", odds, 2),
        Answer(f"{prefix}LOSSES", losses, 2, example=losses_example),
        Answer(
            f"{prefix}SIEGE",
            dict(zip(SIEGE_HEADINGS, weekly, strict=True)),
            largest(WEEKS_SHOWN, _weeks + 1),
            words(~is_a_siege, NO_SIEGE),
        ),
    ]
    problem = words_first(_PROBLEMS, terms.table.problem.at(1).otherwise(terms.table.problem.at(2)))
    sizes = {terms.table: 2, terms.siege: 1, battle.week.table: _MOST_WEEKS_SHOWN}
    rules = _picked(terms) | _fighting(battle, system)
    return Contest(("side_a", "side_b"), False, _entries, rules, problem, table, answers, sizes)


CONTEST = contest_of(SYSTEM, FORCES, "WM_", ("Ducal Guard", "500 Wolf Riders", SAMPLE.whole))
