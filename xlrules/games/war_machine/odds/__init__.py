"""The odds of a battle by the War Machine, and the Battle page that goes with them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from xlrules.engine import Array, Column, Table, Values
from xlrules.engine.kinds import FINE_SHARE, WHOLE
from xlrules.games.war_machine.odds import one_pair
from xlrules.games.war_machine.odds.choices import Sides, choices, values_for
from xlrules.games.war_machine.odds.several import Field
from xlrules.games.war_machine.rules import clash
from xlrules.games.war_machine.rules.battle import WEEKS_SHOWN, Battle, battle_of
from xlrules.games.war_machine.rules.forces import FORCES
from xlrules.games.war_machine.rules.rating import Forces
from xlrules.games.war_machine.rules.rounds import MORE_PAIRS
from xlrules.odds.methods import Method, SheetEntries
from xlrules.odds.outcomes import Detail, Outcome, UnitOutcome, tally
from xlrules.odds.sampling import Sampling
from xlrules.odds.sides import Side

SIEGE = "siege"
SIEGE_HEADINGS = ["Weeks of siege", "Garrison", "Besiegers win"]
# A siege of several forces is fought again for each week, so each of those has this share of the trials.
_WEEKLY_SHARE = 0.1
_lead = Table("leads").given("lead")


def chance_to_win(br_a: Array | float, br_b: Array | float) -> Array:
    """The chance that the first wins. Each BR includes its modifiers."""
    return Values({_lead: np.subtract(br_a, br_b)}).of(clash.chance_to_win(_lead))


def _is_one_pair(sides: Sides) -> bool:
    return all(len(side.units) == 1 for side in sides)


def _no_battle(sides: Sides) -> Outcome:
    a_left, b_left, rounds = (
        tally(np.array([one]), np.ones(1)) for one in (sides[0].count, sides[1].count, 0)
    )
    units = [
        UnitOutcome(letter, unit.name, unit.count, unit.count, 0)
        for letter, side in zip("ab", sides, strict=True)
        for unit in side.units
    ]
    said = ["Neither side attacks, so there is no battle."]
    return Outcome(0, 0, 1, 0, 0, a_left, b_left, rounds, units, assumptions=said)


def _first_pairs(field: Field, after_hunger: bool = False) -> list[tuple[list[int], list[int], float]]:
    """Each pair of the first round: each side's force and its troops, and side A's lead."""
    armies = field.muster()
    pairs = field.pair_off(armies)
    troops = field.fed(armies, pairs.parts) if after_hunger else [one.troops for one in pairs.parts]
    return [
        (
            [int(one.force[0, pair]) for one in pairs.parts],
            [int(one[0, pair]) for one in troops],
            float(pairs.leads[0, pair]),
        )
        for pair in np.flatnonzero(pairs.engaged[0])
    ]


def _first_round(field: Field, sides: Sides) -> Detail:
    rows: list[list[str | float]] = []
    for forces, troops, lead in _first_pairs(field, after_hunger=True):
        a, b = (replace(sides[side].units[forces[side]], count=troops[side]) for side in (0, 1))
        rows.append([f"{a} against {b}", float(chance_to_win(lead, 0))])
    return Detail("pairs", "The first round", ["Pair", "Side A wins"], rows)


def _week_by_week(battle: Battle, values: Values, sides: Sides, sampling: Sampling, now: Outcome) -> Detail:
    terms, waited = battle.terms, sides[0].siege_weeks
    weeks, inside = range(max(WEEKS_SHOWN, waited + 1)), int(values.column(terms.in_stronghold).argmax())
    note = ""
    if _is_one_pair(sides):
        chances = one_pair.storm_chances(battle, values, weeks)
    else:
        fewer = replace(sampling, trials=int(sampling.trials * _WEEKLY_SHARE))
        outcomes = [
            now if week == waited else Field(terms, values.plus({terms.weeks: week}), sides).outcome(fewer)
            for week in weeks
        ]
        chances = [one.a_wins if inside else one.b_wins for one in outcomes]
        if margin := max(one.margin for one in outcomes):
            note = f"These are simulated: each chance is within ±{margin * 100:.1f} points, at 95%."
    counts = np.array([[unit.count] for unit in sides[inside].units])
    fed = values.plus({battle.mustered: counts, battle.week: weeks}).of(
        terms.fed(inside + 1, battle.mustered, battle.week)
    )
    rows: list[list[str | float]] = [
        [week, garrison or "", chance]
        for week, garrison, chance in zip(weeks, fed.sum(axis=0).tolist(), chances, strict=True)
    ]
    return Detail(
        SIEGE,
        "The siege, week by week",
        SIEGE_HEADINGS,
        rows,
        column_kinds=[WHOLE, WHOLE, FINE_SHARE],
        note=note,
    )


def _stronghold_assumptions(side: Side) -> list[str]:
    food = "It stays fed." if side.food_weeks is None else f"It starves once week {side.food_weeks} is over."
    return [
        "The garrison counts for more in numbers, takes fewer casualties, and neither retreats nor routs."
        f" If it is beaten, it keeps its walls. {food}"
    ]


def _fight(forces: Forces, a: Side, b: Side, sampling: Sampling) -> Outcome:
    battle, sides = battle_of(forces), (a, b)
    terms = battle.terms
    values = values_for(terms, sides)
    is_fought = values.of(terms.fought)
    if _is_one_pair(sides):
        values = one_pair.with_forces(battle, values, sides)
        outcome = one_pair.outcome(battle, values, sides) if is_fought else _no_battle(sides)
        details = one_pair.details(battle, values, sides)
    else:
        field = Field(terms, values, sides)
        outcome = field.outcome(sampling) if is_fought else _no_battle(sides)
        details = [_first_round(field, sides)] if is_fought else []
    assumptions = list(outcome.assumptions)
    if is_fought:
        assumptions.append(
            "Numbers, troop class, fliers and the log's battles apply by themselves."
            " Losses count the wounded as well as the dead."
        )
        if values.column(terms.in_stronghold).any():
            assumptions += _stronghold_assumptions(a)
            details += [] if sampling.rough else [_week_by_week(battle, values, sides, sampling, outcome)]
    return replace(outcome, assumptions=assumptions, details=details)


def _battle_sheet_entries(forces: Forces, a: Side, b: Side, names: Sequence[str]) -> SheetEntries:
    """The pairs of the first round, as far as there is room for them, and the terms that they fight on."""
    battle, sides = battle_of(forces), (a, b)
    terms, lines, firsts = battle.terms, battle.rounds.lines, (0, len(a.units))
    picks = list(names[:2])
    counts: list[float | str] = [side.count or "" for side in sides]
    if not _is_one_pair(sides):
        pairs = _first_pairs(Field(terms, values_for(terms, sides), sides))[: MORE_PAIRS + 1]
        picks = [names[first + at] for pair, _, _ in pairs for first, at in zip(firsts, pair, strict=True)]
        counts = [count for _, troops, _ in pairs for count in troops]
    is_reinforced = [any(0 < unit[forces.troops] < unit.count for unit in side.units) for side in sides]
    entries: dict[Column, Sequence[float | str]] = {
        terms.pair.pick.typed: picks[:2],
        terms.typed_troops: counts[:2],
        lines.force.typed: picks[2:],
        lines.troops: counts[2:],
        terms.reinforced: ["yes" if one else "" for one in is_reinforced],
        terms.typed_weeks: [a.siege_weeks or ""],
        terms.food_weeks: ["" if a.food_weeks is None else a.food_weeks],
    }
    return entries | choices(terms, sides)


def method_for_forces(forces: Forces) -> Method:
    """A force's row stays as it is, since its rating depends on its troops. The Battle sheet says how many fight."""
    return Method(
        "war-machine",
        partial(_fight, forces),
        ("modifiers", "tactic", "siege_weeks", "food_weeks"),
        mixed_sides=True,
        roster_cells=lambda fighting: [{} for _ in fighting],
        sheet_entries=partial(_battle_sheet_entries, forces),
    )


METHODS = [method_for_forces(FORCES)]
