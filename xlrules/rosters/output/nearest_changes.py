"""The smallest changes that would raise or lower a rating, found by trying them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from xlrules.engine import Array, Column, Values
from xlrules.engine.dependencies import columns_behind
from xlrules.model.levers import THIS_YEAR, can_be_improved, is_logged
from xlrules.model.system import OVERRIDES, System
from xlrules.rosters.rating import Roster

_TRIES_AT_ONCE = 12
# Raising a kind of troops that the force lacks is further off than adding to what it has.
_STARTING_AFRESH = 0.1
# So few are particular people, such as the commander, and no more of them can be raised.
_FEW_HEROES = 2


@dataclass(frozen=True)
class Change:
    change: str
    effect: str
    gain: bool
    # The change as a share of the force, or of the figure that it changes.
    distance: float


@dataclass(frozen=True)
class _Lever:
    """A figure to move in one direction. `part` is its row among the force's contingents, if it is theirs."""

    column: Column
    label: str
    start: float
    step: float
    most_steps: int
    part: int | None = None


def nearest_changes(roster: Roster, row: int) -> list[Change]:
    """Nearest first. A figure whose every step counts, such as a skill, has no nearest change and is left out."""
    system, in_campaign = roster.system, roster.has_log
    if roster.values.of(system.campaign.is_destroyed)[row]:
        return []
    size_of_roster = roster.values.size(system.roster)
    closed = {
        field
        for field in system.campaign.moved
        if (is_open := can_be_improved(system, field)) is not None
        and not np.broadcast_to(roster.values.of(is_open), size_of_roster)[row]
    }
    roster = replace(roster, values=system.campaign.settled(roster.values))
    levers = _levers(roster, row)
    if not levers:
        return []
    steps = _first_changes(roster, row, levers)
    at_once = [(lever.column, lever.part) for lever, taken in zip(levers, steps, strict=True) if taken == 1]
    trial, size = _tried(roster, row, levers, steps[:, None]), _size(roster, row, system.size)
    found = []
    for index, (lever, taken) in enumerate(zip(levers, steps.tolist(), strict=True)):
        moved: dict[Column, float] = {
            result: change
            for result in (*system.roster.results, system.strength)
            if not (result.kind.is_text or result in system.campaign.results)
            and abs(change := trial.column(result)[index] - roster.values.column(result)[row]) > 1e-9
        }
        counts_heads = lever.column.kind.counts_heads
        gain = moved.get(system.strength, 0) > 0
        trivial = at_once.count((lever.column, lever.part)) > 1 or (gain and counts_heads and lever.step < 0)
        follows_log = in_campaign and lever.column in system.campaign.moved
        if taken and system.strength in moved and not (trivial or (gain and lever.column in closed)):
            amount = abs(lever.step) * taken
            whole = 1 if lever.column.kind.form == "share" else max(1, size if counts_heads else lever.start)
            effect = _effect(system, moved)
            distance = amount / whole + (_STARTING_AFRESH if lever.start == 0 else 0)
            # Other shares stay as they are on the roster, so that is where their heads are counted.
            heads = size if follows_log else _size(roster, row, system.campaign.at_first)
            change_text = _describe(lever, amount, heads, counts_heads)
            if in_campaign:
                change_text += _campaign_ending(system, lever.column)
            found.append(Change(change_text, effect, gain, distance))
    return sorted(found, key=lambda one: one.distance)


def _campaign_ending(system: System, field: Column) -> str:
    """Says where or when a change would have to be made, if the log could be misread as the way to make it."""
    if field in system.campaign.moved and is_logged(system, field) and field.kind.form != "share":
        return f",{THIS_YEAR}"
    if field.kind.counts_heads and system.size not in columns_behind([system.strength]):
        return " on the roster"
    return ""


def _size(roster: Roster, row: int, heads: Column) -> float:
    return float(np.nan_to_num(roster.values.column(heads)[row]))


def _parts(roster: Roster, row: int) -> Array:
    link = roster.system.part_of
    return np.flatnonzero(roster.values.column(link.row) == row + 1) if link else np.array([], int)


def _levers(roster: Roster, row: int) -> list[_Lever]:
    system, values, parts = roster.system, roster.values, _parts(roster, row)
    starts: list[tuple[Column, str, float, int | None]] = []
    for column in system.roster.fields:
        if column.kind.form in ("number", "share") and column.section not in (OVERRIDES, *system.borrowed):
            start = values.column(column)[row]
            blank_is_zero = f"{column.name}_or_zero" in system.roster.columns
            if not math.isnan(start) or blank_is_zero or (column.kind.form == "share" and not len(parts)):
                starts.append((column, column.label, float(np.nan_to_num(start)), None))
    if system.parts and system.part_size is not None:
        names, counts = values.column(system.parts.columns["name"]), values.column(system.part_size)
        are_heroes = np.broadcast_to(system.heroes is not None and values.of(system.heroes), counts.shape)
        starts += [
            (system.part_size, names[part] or f"in contingent {index + 1}", counts[part], index)
            for index, part in enumerate(parts)
            if counts[part] > _FEW_HEROES or not are_heroes[part]
        ]
    levers = []
    for column, label, start, part in starts:
        kind = column.kind
        unit = 0.01 if kind.form == "share" else 1
        step = unit if round(start / unit, 9) % 1 == 0 else unit / 100
        if kind.form == "share":
            reach, lowest = 1.0, kind.lowest
        elif column.kind.counts_heads:
            reach, lowest = max(start, 3, _size(roster, row, system.size) / 4), 1
            if column is system.campaign.typed:  # somebody must be left after the log's losses
                lowest = max(1, 1 - values.column(system.campaign.change)[row])
        else:
            reach, lowest = max(start, 3), kind.lowest
        for direction, room in (1, kind.highest - start), (-1, start - lowest):
            if (most := int(min(room, reach) / step + 1e-9)) > 0:
                levers.append(_Lever(column, label, start, direction * step, most, part))
    return levers


def _tried(roster: Roster, row: int, levers: list[_Lever], steps: Array) -> Values:
    """A roster of copies of the force: one for each of each lever's `steps`."""
    system, parts, copies = roster.system, _parts(roster, row), steps.size
    supplied: dict[Column, Array] = {}
    sizes = {}
    for table, rows in zip(system.army_tables, (np.array([row]), parts), strict=False):
        copied = np.tile(rows, copies)
        sizes[table] = len(copied)
        # Names are not looked up again, which saves most of the time.
        chosen = [one for one in table.columns.values() if one.always and one.name.endswith("_row")]
        for column in (*table.fields, *chosen, table.used, table.unread):
            supplied[column] = roster.values.column(column)[copied]
    supplied[system.campaign.change] = np.full(copies, roster.values.column(system.campaign.change)[row])
    if system.parts and system.part_of:
        # The force is sound, so its contingents are. Their checks would look for it by its row in the real roster.
        supplied[system.parts.problem] = np.full(sizes[system.parts], "", object)
        supplied[system.part_of.row] = np.repeat(np.arange(1.0, copies + 1), len(parts))
    for index, lever in enumerate(levers):
        by_copy = supplied[lever.column].reshape(*steps.shape, -1)
        by_copy[index, :, lever.part or 0] = lever.start + lever.step * steps[index]
    return roster.values.plus(supplied, sizes)


def _first_changes(roster: Roster, row: int, levers: list[_Lever]) -> Array:
    """How many steps of each lever first change a main result, or 0 if none do. Each pass narrows the range."""
    system = roster.system
    watched = [result for result in system.main_results if not result.kind.is_text]
    same, different = np.zeros(len(levers)), np.zeros(len(levers))
    steps = np.round(np.geomspace(1, [lever.most_steps for lever in levers], _TRIES_AT_ONCE, axis=1))
    while True:
        trial = _tried(roster, row, levers, steps)
        moved = np.any(
            [abs(trial.column(one) - roster.values.column(one)[row]) > 1e-9 for one in watched], axis=0
        )
        changed = (moved & (trial.column(system.roster.sound) == 1)).reshape(steps.shape)
        different = np.where(changed.any(1), np.where(changed, steps, np.inf).min(1), 0)
        same = np.maximum(same, np.where(steps < different[:, None], steps, 0).max(1))
        if (different - same <= 1).all():
            return different
        steps = np.ceil(np.linspace(same, different, _TRIES_AT_ONCE, axis=1))


def _describe(lever: _Lever, amount: float, size: float, counts_heads: bool) -> str:
    kind, more = lever.column.kind, "more" if lever.step > 0 else "fewer"
    if counts_heads:
        label = lever.column.counted(amount) if lever.part is None else lever.label
        return f"{amount:,.0f} {more} {label}"
    end = lever.start + math.copysign(amount, lever.step)
    change = f"{lever.label} {kind.show(end)}, not {kind.show(lever.start)}"
    if kind.form == "share" and size:
        change += f" ({math.ceil(round(amount * size, 9)):,} {more})"
    return change


def _effect(system: System, moved: dict[Column, float]) -> str:
    """The first result that moves, and the rating itself."""
    told = [one for one in system.roster.results if one in moved and one.section not in system.borrowed][:1]
    if system.headline in moved and system.headline not in told:
        told.append(system.headline)
    return ", ".join(_signed(one, moved[one]) for one in told)


def _signed(result: Column, change: float) -> str:
    label = result.label if result.label[:2].isupper() else result.label[0].lower() + result.label[1:]
    return f"{label} {'+' if change > 0 else '−'}{result.kind.show(abs(change)).lstrip('+')}"
