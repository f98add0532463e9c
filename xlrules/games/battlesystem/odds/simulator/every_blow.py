"""Rolls every 5E attack of one action, for all the trials at once, and then finds which blows kill.

The blows of all the trials are laid end to end with a running total of their damage, so one binary search finds each
trial's next killing blow. The work goes a kill at a time, and not an attack at a time.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.odds.match_ups import Swing
from xlrules.games.battlesystem.odds.simulator.creatures import Creatures
from xlrules.odds.sampling import where_true
from xlrules.odds.work import Run

# One random number of 16 bits picks a blow, so a cumulative chance is off by at most one in 131,072.
_WAYS = 2**16


class Picker:
    """A swing as `_WAYS` equally likely blows, and then as many more for a creature that has not yet hit."""

    def __init__(self, swing: Swing) -> None:
        self._kinds = [swing.blows, *([swing.until_a_hit] if swing.until_a_hit else [])]
        self.changes_after_a_hit = swing.until_a_hit is not None
        self.most_damage = max(int(one.damage.max()) for one in self._kinds)
        narrow = np.min_scalar_type(self.most_damage)
        self.damage = self._each_way([one.damage.astype(narrow) for one in self._kinds])

    @property
    def nbytes(self) -> int:
        return self.damage.nbytes

    def _each_way(self, figures: Sequence[Array]) -> Array:
        ways = [np.rint(one.chances.cumsum() * _WAYS).astype(int) for one in self._kinds]
        for up_to in ways:
            up_to[1:] -= up_to[:-1].copy()
        return np.concatenate(figures).repeat(np.concatenate(ways))

    @cached_property
    def hits(self) -> Array:
        return self._each_way([one.hits for one in self._kinds])

    @cached_property
    def endured(self) -> Array:
        return self._each_way([one.endured for one in self._kinds])

    @cached_property
    def stops_regeneration(self) -> Array:
        return self._each_way([one.stops_regeneration for one in self._kinds])


class _Blows:
    """Each trial's blows run from its `start` to its `end`."""

    def __init__(self, pickers: Sequence[Picker], attacks: Array, run: Run) -> None:
        each = len(pickers)
        # A creature that destroyed another unit with its earlier attacks makes only the rest here.
        creatures = attacks if each == 1 else (attacks + (each - 1)) // each
        so_far = creatures.cumsum()
        self.end = so_far * each
        self.start, count = self.end - attacks, int(so_far[-1])
        run.count(3 * each, count)
        bits = run.dice.bit_generator.random_raw(count * each // 4 + 1).view(np.uint16)
        self._ways: list[Array] = list(bits[: count * each].reshape(each, count))
        if any(one.changes_after_a_hit for one in pickers):
            run.count(5 * each, count)
            no_hit_yet = np.ones(count, bool)
            no_hit_yet[so_far - creatures] = creatures * each == attacks
            for place, picker in enumerate(pickers):
                if picker.changes_after_a_hit:
                    self._ways[place] = self._ways[place] + no_hit_yet * np.int32(_WAYS)
                    no_hit_yet &= ~picker.hits.take(self._ways[place])
        self.damage = self.laid_out([one.damage for one in pickers])

    def laid_out(self, by_way: Sequence[Array]) -> Array:
        """Gives a figure for each blow, from each picker's figure for each way."""
        if len(by_way) == 1:
            return by_way[0].take(self._ways[0])
        figures = np.empty((len(self._ways[0]), len(by_way)), np.result_type(*by_way))
        for place, (table, ways) in enumerate(zip(by_way, self._ways, strict=True)):
            figures[:, place] = table.take(ways)
        return figures.ravel()


def _running_total(figures: Array, most: int) -> Array:
    """Gives the total before each figure, and then that of them all. Nothing added to it goes past `most`."""
    totals = np.empty(len(figures) + 1, np.int32 if most < 2**31 else np.int64)
    totals[0], totals[1:] = 0, figures
    return totals.cumsum(out=totals)


def roll(
    pickers: Sequence[Picker],
    target: Creatures,
    trials: Array,
    attacks: Array,
    stops_regeneration: bool,
    run: Run,
) -> Array:
    """Makes that many attacks in each trial, ending with a creature's last. Gives those that were not needed."""
    rules, blows = target.rules, _Blows(pickers, attacks, run)
    most = len(blows.damage) * max(one.most_damage for one in pickers) * rules.scale + rules.full
    dealt = _running_total(blows.damage, most)
    if rules.scale > 1:
        dealt *= rules.scale
    run.count(25, len(trials))
    if stops_regeneration:
        run.count(4, len(blows.damage))
        stops = _running_total(blows.laid_out([one.stops_regeneration for one in pickers]), len(dealt))
        target.regeneration_stopped[trials] |= stops.take(blows.end) > stops.take(blows.start)
    # The creature in front drops once the running total is past its mark.
    marks, in_all = dealt.take(blows.start) + (target.front(trials) - rules.scale), dealt.take(blows.end)
    spare = np.zeros(len(trials), np.int32)
    if len(deadly := where_true(marks < in_all)):
        marks[deadly], spare[deadly] = _kill(
            pickers, target, trials.take(deadly), blows, dealt, deadly, marks.take(deadly), run
        )
    target.set_front(trials, marks - in_all + rules.scale)
    return spare


def _kill(
    pickers: Sequence[Picker],
    target: Creatures,
    trials: Array,
    blows: _Blows,
    dealt: Array,
    places: Array,
    marks: Array,
    run: Run,
) -> tuple[Array, Array]:
    """Takes off all who drop. Gives each trial's mark for the creature then in front, and its attacks to spare."""
    rules, end = target.rules, blows.end.take(places)
    in_all, standing = dealt.take(end), target.standing.take(trials)
    endured = blows.laid_out([one.endured for one in pickers]) if rules.has_fortitude else None
    has_a_queue = target.has_a_queue(trials)
    any_queue = bool(np.count_nonzero(has_a_queue))
    kills, last_blow = np.zeros(len(trials), np.int32), end.copy()
    live, mark = np.arange(len(trials)), marks
    run.count(20, len(trials))
    while len(live):
        run.count(10 + 5 * any_queue + 15 * rules.resists_dropping, len(live), searches=1)
        last_blow[live] = after = dealt.searchsorted(mark, "right")
        fallen = kills.take(live) + 1
        health: Array | int = target.behind(trials.take(live), fallen) if any_queue else rules.full
        if rules.resists_dropping:
            blow = after - 1
            left = rules.after_a_blow(
                mark - dealt.take(blow) + rules.scale,
                blows.damage.take(blow).astype(np.int32),
                None if endured is None else endured.take(blow),
            )
            holds = left >= rules.scale
            fallen, health = fallen - holds, np.where(holds, left, health)
        kills[live] = fallen
        marks[live] = mark = dealt.take(after) + (health - rules.scale)
        going = where_true((mark < in_all.take(live)) & (fallen < standing.take(live)))
        live, mark = live.take(going), mark.take(going)
    target.standing[trials] = standing - kills
    if any_queue:
        queued = where_true(has_a_queue)
        run.count(8, len(queued) * target.health.shape[1])
        target.move_up(trials.take(queued), kills.take(queued))
    is_gone = kills == standing
    return np.where(is_gone, in_all + (rules.full - rules.scale), marks), is_gone * (end - last_blow)
