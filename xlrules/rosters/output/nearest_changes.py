"""The smallest changes that would raise or lower a rating, found by trying them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from xlrules.engine import Array, Column
from xlrules.engine.dependencies import columns_behind
from xlrules.model.levers import THIS_YEAR, can_be_improved, is_logged
from xlrules.model.system import OVERRIDES, System
from xlrules.rosters.output.trial_rosters import Lever, TrialRosters
from xlrules.rosters.rating import Roster

_TRIES_AT_ONCE, _FORCES_AT_ONCE = 12, 200
# Raising a kind of troops that the force lacks is further off than adding to what it has.
_STARTING_AFRESH = 0.1
# A contingent of this many heroes or fewer is particular people, such as the commander, so no more can be raised.
_FEW_HEROES = 2


@dataclass(frozen=True)
class Change:
    change: str
    effect: str
    gain: bool
    # The change as a share of the force, or of the figure that it changes.
    distance: float


class _Found(NamedTuple):
    """A change that is not yet put into words. `moved` is what it adds to each result that it changes."""

    lever: Lever
    amount: float
    moved: dict[Column, float]
    gain: bool
    distance: float


def nearest_changes(roster: Roster, rows: Sequence[int], most: int | None = None) -> Iterator[list[Change]]:
    """For each of these sound rows, its `most` nearest gains and as many losses, with the nearest first.

    A figure whose every step counts, such as a skill, has no nearest change and is left out.
    """
    finder = _Finder(roster)
    for start in range(0, len(rows), _FORCES_AT_ONCE):
        batch = rows[start : start + _FORCES_AT_ONCE]
        by_row = finder.changes(sorted(set(batch)))
        for row in batch:
            found = sorted(by_row[row], key=lambda one: one.distance)
            gains, losses = ([one for one in found if one.gain == gain][:most] for gain in (True, False))
            yield [finder.worded(one) for one in (*gains, *losses)]


class _Finder:
    def __init__(self, roster: Roster) -> None:
        self._system = system = roster.system
        self._in_campaign, size = roster.has_log, roster.values.size(system.roster)
        self._is_destroyed = np.broadcast_to(roster.values.of(system.campaign.is_destroyed), size)
        self._is_open = {
            field: np.broadcast_to(roster.values.of(is_open), size)
            for field in system.campaign.moved
            if (is_open := can_be_improved(system, field)) is not None
        }
        self._values = values = system.campaign.settled(roster.values)
        self._trials = TrialRosters(system, values)
        self._sizes, self._first_sizes = (
            np.nan_to_num(values.column(heads)).tolist() for heads in (system.size, system.campaign.at_first)
        )
        self._fields = [
            column
            for column in system.roster.fields
            if column.kind.form in ("number", "share") and column.section not in (OVERRIDES, *system.borrowed)
        ]
        self._are_heroes = system.heroes is not None and values.of(system.heroes)

    def changes(self, rows: Sequence[int]) -> dict[int, list[_Found]]:
        system = self._system
        levers = [lever for row in rows if not self._is_destroyed[row] for lever in self._levers(row)]
        steps = self._first_changes(levers)
        levers, steps = [levers[index] for index in np.flatnonzero(steps)], steps[steps > 0]
        at_once = Counter(
            lever.figure for lever, taken in zip(levers, steps.tolist(), strict=True) if taken == 1
        )
        results = [
            result
            for result in (*system.roster.results, system.strength)
            if not (result.kind.is_text or result in system.campaign.results)
        ]
        differences = self._trials.differences(levers, np.arange(len(levers)), steps, results)
        found = defaultdict(list)
        for lever, taken, changes in zip(levers, steps.tolist(), differences.tolist(), strict=True):
            moved = {
                result: change for result, change in zip(results, changes, strict=True) if abs(change) > 1e-9
            }
            kind, gain = lever.column.kind, moved.get(system.strength, 0) > 0
            trivial = at_once[lever.figure] > 1 or (gain and kind.counts_heads and lever.step < 0)
            is_closed = lever.column in self._is_open and not self._is_open[lever.column][lever.row]
            if system.strength in moved and not (trivial or (gain and is_closed)):
                amount = abs(lever.step) * taken
                whole = (
                    1
                    if kind.form == "share"
                    else max(1, self._sizes[lever.row] if kind.counts_heads else lever.start)
                )
                distance = amount / whole + (_STARTING_AFRESH if lever.start == 0 else 0)
                found[lever.row].append(_Found(lever, amount, moved, gain, distance))
        return found

    def worded(self, found: _Found) -> Change:
        system, lever = self._system, found.lever
        follows_log = self._in_campaign and lever.column in system.campaign.moved
        # Other shares stay as they are on the roster, so that is where their heads are counted.
        text = _describe(lever, found.amount, (self._sizes if follows_log else self._first_sizes)[lever.row])
        if self._in_campaign:
            text += _campaign_ending(system, lever.column)
        return Change(text, _effect(system, found.moved), found.gain, found.distance)

    def _figures(self, row: int) -> Iterator[tuple[Column, str, float, int | None]]:
        """The column, label, value and contingent of each figure that a force could change."""
        system, values, parts = self._system, self._values, self._trials.parts_of(row)
        for column in self._fields:
            if not math.isnan(start := values.column(column).item(row)):
                yield column, column.label, start, None
            elif f"{column.name}_or_zero" in system.roster.columns or (
                column.kind.form == "share" and not len(parts)
            ):
                yield column, column.label, 0.0, None
        if len(parts) and system.parts and system.part_size is not None:
            names, counts = values.column(system.parts.columns["name"]), values.column(system.part_size)
            are_heroes = np.broadcast_to(self._are_heroes, counts.shape)
            for index, part in enumerate(parts):
                if counts[part] > _FEW_HEROES or not are_heroes[part]:
                    yield (
                        system.part_size,
                        names[part] or f"in contingent {index + 1}",
                        counts.item(part),
                        index,
                    )

    def _levers(self, row: int) -> Iterator[Lever]:
        campaign = self._system.campaign
        for column, label, start, part in self._figures(row):
            kind = column.kind
            unit = 0.01 if kind.form == "share" else 1
            step = unit if round(start / unit, 9) % 1 == 0 else unit / 100
            if kind.form == "share":
                reach, lowest = 1.0, kind.lowest
            elif kind.counts_heads:
                reach, lowest = max(start, 3, self._sizes[row] / 4), 1
                if column is campaign.typed:  # somebody must be left after the log's losses
                    lowest = max(1, 1 - self._values.column(campaign.change)[row])
            else:
                reach, lowest = max(start, 3), kind.lowest
            for direction, room in (1, kind.highest - start), (-1, start - lowest):
                if (most := int(min(room, reach) / step + 1e-9)) > 0:
                    yield Lever(row, column, part, label, start, direction * step, most)

    def _first_changes(self, levers: Sequence[Lever]) -> Array:
        """How many steps of each lever first change a main result, or 0 if none do. Each pass narrows the range."""
        same, different = np.zeros(len(levers)), np.zeros(len(levers))
        unsettled, spread = np.arange(len(levers)), np.arange(_TRIES_AT_ONCE) / (_TRIES_AT_ONCE - 1)
        steps = np.round(np.geomspace(1, [lever.most_steps for lever in levers], _TRIES_AT_ONCE, axis=1))
        while len(unsettled):
            changing = self._first_to_change(
                [levers[index] for index in unsettled.tolist()], steps, same[unsettled], different[unsettled]
            )
            different[unsettled] = changing
            same[unsettled] = np.maximum(
                same[unsettled], np.where(steps < changing[:, None], steps, 0).max(1)
            )
            unsettled = np.flatnonzero(different - same > 1)
            steps = np.ceil(same[unsettled, None] + np.outer((different - same)[unsettled], spread))
        return different

    def _first_to_change(self, levers: Sequence[Lever], steps: Array, same: Array, different: Array) -> Array:
        """The first of each lever's ascending `steps` that changes a main result, or 0 if none do.

        No step is tried twice, and nor are those that are known to be the `same` or `different`.
        """
        system = self._system
        watched = [result for result in system.main_results if not result.kind.is_text]
        changed = steps == different[:, None]
        is_new = (np.diff(steps, prepend=same[:, None]) > 0) & ~changed
        differences = self._trials.differences(
            levers, np.nonzero(is_new)[0], steps[is_new], [system.roster.sound, *watched]
        )
        changed[is_new] = (differences[:, 0] == 0) & (abs(differences[:, 1:]) > 1e-9).any(1)
        return np.where(changed.any(1), np.where(changed, steps, np.inf).min(1), 0)


@cache
def _campaign_ending(system: System, field: Column) -> str:
    """Says where or when a change would have to be made, if the log could be misread as the way to make it."""
    if field in system.campaign.moved and is_logged(system, field) and field.kind.form != "share":
        return f",{THIS_YEAR}"
    if field.kind.counts_heads and system.size not in columns_behind([system.strength]):
        return " on the roster"
    return ""


def _describe(lever: Lever, amount: float, size: float) -> str:
    kind, more = lever.column.kind, "more" if lever.step > 0 else "fewer"
    if kind.counts_heads:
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
