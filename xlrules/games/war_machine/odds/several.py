"""Several forces a side. They split and pair by our rulings, and each pair fights by the Battle page's own rules."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from xlrules.engine import Array, Column, Table, Values, when
from xlrules.errors import XlrulesError, quoted
from xlrules.games.war_machine.odds.choices import Sides, roster_row
from xlrules.games.war_machine.odds.dice import Dice, TooManyCourses, every_result, simulated
from xlrules.games.war_machine.rules import clash
from xlrules.games.war_machine.rules.pairing import LETTERS, Pairing
from xlrules.games.war_machine.rules.terms import Part, Terms
from xlrules.odds.outcomes import Endings, Outcome
from xlrules.odds.sampling import FEWEST_TRIALS, Sampling

# Each trial weighs every pair that could form. Past this many, there are fewer trials, so that it stays quick.
_PAIRS_AT_FULL_TRIALS = 64
ASSUMPTIONS = [
    "The side with fewer forces splits its largest evenly, until the counts match.",
    "In order of BR, each force picks the free enemy that it is likeliest to beat. Each pair is one battle.",
    "Winners who hold the field rejoin, split and pair again, with their losses and fatigue. A rout counts from"
    " the next round.",
    "The side that is left holding the field wins. If neither is, it is the one that won more of the last pairs.",
    "A side's modifiers and tactic apply to all of its forces.",
]

_split = Table("splits")
_whole, _pieces, _before = (_split.given(name) for name in ("troops", "parts", "parts_before"))


class _Steps:
    """The rules of a pair, over a table whose figures are supplied. Each list has side A's column, then B's."""

    def __init__(self, terms: Terms) -> None:
        table = Table("battle_pairs_tried")
        self.unit, self.br, self.rank, self.fliers, self.mustered, self.fresh, self.fatigue, self.routs = (
            [table.given(letter + name) for letter in LETTERS]
            for name in ("unit", "br", "rank", "fliers", "mustered", "fresh", "weariness", "routs")
        )
        self.earlier = [table.given(f"{letter}in_earlier_parts") for letter in LETTERS]
        self.troops, parts, wear = [], [], []
        for at, letter in enumerate(LETTERS):
            fed = terms.fed(
                at + 1, self.mustered[at], when(self.fresh[at] > 0, terms.weeks), self.earlier[at]
            )
            self.troops.append(table.step(f"{letter}troops", fed))
            columns = self.unit, self.br, self.rank, self.fliers, self.mustered, self.troops
            parts.append(Part(at + 1, *(column[at] for column in columns)))
            wear.append(terms.wear(at + 1, self.fatigue[at], self.routs[at] > 0))
        self.pairing = Pairing(table, terms, parts, wear, terms.weeks)
        self.margin = table.given("margin")
        self.after = self.pairing.aftermaths(self.margin)


_steps_for = cache(_Steps)


@dataclass(frozen=True)
class Army:
    """One side in each course that the battle may take. Each array has a row a course, and a column a force."""

    on_field: Array
    # The troops who are unhurt, but out of the battle.
    withdrawn: Array
    fatigue: Array
    # 1 until it has fought, and so has yet to count its losses to hunger.
    fresh: Array
    # How many of its parts have routed.
    routs: Array

    def take(self, courses: Array) -> "Army":
        return Army(*(getattr(self, one.name)[courses] for one in fields(self)))


class Parts(NamedTuple):
    """One side's parts in a round. Each array has a row a course, and a column a part."""

    # The force that each belongs to, counted from 0.
    force: Array
    # Each part's troops, which are 0 where there is no such part.
    troops: Array
    # The troops in the same force's earlier parts.
    earlier: Array


class Pairs(NamedTuple):
    """Each side's part in each pair, and how far side A is ahead in it before the dice."""

    parts: list[Parts]
    leads: Array

    @property
    def engaged(self) -> Array:
        return self.parts[0].troops > 0


def _pick(figures: Array, places: Array) -> Array:
    return np.take_along_axis(figures, places, axis=1)


def _by_force(combine: np.ufunc, parts: Parts, figures: Array, like: Array) -> Array:
    """Combines a figure over each force's parts."""
    combined = np.zeros_like(like)
    places = np.arange(len(like))[:, None] * like.shape[1] + parts.force
    combine.at(combined.reshape(-1), places.ravel(), np.where(parts.troops > 0, figures, 0.0).ravel())
    return combined


class Field:
    """Two sides, ready to fight under the terms in `values`."""

    def __init__(self, terms: Terms, values: Values, sides: Sides) -> None:
        for unit in (*sides[0].units, *sides[1].units):
            if not unit.count:
                example = quoted(f"500 {unit.name}")
                raise XlrulesError(f"With several forces a side, each needs a head count, as in {example}.")
        self._values, self._sides, self._steps = values, sides, _steps_for(terms)
        self._smallest_part = values.of(terms.rules.smallest_part).item()
        forces, steps = terms.forces, self._steps
        self._br = [np.array([unit[forces.br] for unit in side.units]) for side in sides]
        # Side A's forces run down, and side B's across, so that the standings hold every pair of them.
        figures: dict[Column, Array] = {}
        for at, (side, shape) in enumerate(zip(sides, ((-1, 1), (1, -1)), strict=True)):
            for column, each in (
                (steps.unit, [roster_row(unit, sides) for unit in side.units]),
                (steps.br, self._br[at].tolist()),
                (steps.rank, [unit[forces.class_rank] for unit in side.units]),
                (steps.fliers, [unit[forces.flying] for unit in side.units]),
            ):
                figures[column[at]] = np.reshape(each, shape)
        every_pair, counts = values.plus(figures), [len(side.units) for side in sides]
        self._standings = [np.broadcast_to(every_pair[one], counts) for one in steps.pairing.standings]

    def muster(self) -> list[Army]:
        counts = (np.array([[unit.count for unit in side.units]], float) for side in self._sides)
        return [Army(one, 0 * one, 0 * one, np.ones_like(one), 0 * one) for one in counts]

    def _split(self, on_field: Array, wanted: Array) -> Parts:
        """The largest force splits evenly. If its parts would be too small, the next largest splits too."""
        held = on_field > 0
        by_size = np.argsort(-on_field, axis=1, kind="stable")
        room = np.maximum(0, _pick(on_field, by_size) // self._smallest_part - 1)
        more = np.clip((wanted - held.sum(axis=1))[:, None] - (room.cumsum(axis=1) - room), 0, room)
        pieces = held + _pick(more, by_size.argsort(axis=1))
        ends, slots = pieces.cumsum(axis=1), np.arange(wanted.max())
        force = (ends[:, None, :-1] <= slots[:, None]).sum(axis=2)
        sizes = {_whole: _pick(on_field, force), _pieces: _pick(pieces, force)}
        even = Values(sizes | {_before: slots - _pick(ends - pieces, force)})
        troops = np.where(slots < ends[:, -1:], even.of(clash.even_part(_whole, _pieces, _before)), 0)
        in_earlier_forces = _pick(on_field.cumsum(axis=1) - on_field, force)
        return Parts(force, troops, troops.cumsum(axis=1) - troops - in_earlier_forces)

    def fed(self, armies: list[Army], parts: list[Parts]) -> list[Array]:
        """How many of each part are left to fight, after any hunger."""
        values = self._facing(armies, parts)
        return [values[troops] for troops in self._steps.troops]

    def _facing(
        self, armies: list[Army], parts: list[Parts], axes: tuple[tuple[int, ...], ...] = ((), ())
    ) -> Values:
        """Supplies the figures of parts that face each other. `axes` are added to each side's arrays."""
        steps, figures, forces = self._steps, dict[Column, Array](), []
        for at, (army, part, axis) in enumerate(zip(armies, parts, axes, strict=True)):
            own = {
                steps.mustered[at]: part.troops,
                steps.earlier[at]: part.earlier,
                steps.fresh[at]: _pick(army.fresh, part.force),
                steps.fatigue[at]: _pick(army.fatigue, part.force),
                steps.routs[at]: army.routs.sum(axis=1, keepdims=True),
            }
            figures |= {column: np.expand_dims(each, axis) for column, each in own.items()}
            forces.append(np.expand_dims(part.force, axis))
        for column, standings in zip(steps.pairing.standings, self._standings, strict=True):
            figures[column] = standings[forces[0], forces[1]]
        return self._values.plus(figures)

    def pair_off(self, armies: list[Army]) -> Pairs:
        """Parts choose in order of BR, and then of size. Each takes the foe that it leads by most."""
        wanted = np.maximum(*((army.on_field > 0).sum(axis=1) for army in armies))
        parts = [self._split(army.on_field, wanted) for army in armies]
        leads = self._facing(armies, parts, ((2,), (1,)))[self._steps.pairing.lead]
        largest = max(one.troops.max() for one in parts) + 1
        a_waits, b_waits = (
            np.where(one.troops > 0, br[one.force] + one.troops / largest, -np.inf)
            for br, one in zip(self._br, parts, strict=True)
        )
        courses, (a_picks, b_picks) = np.arange(len(leads)), np.zeros((2, *a_waits.shape), int)
        engaged = np.zeros(a_waits.shape, bool)
        for pair in range(a_waits.shape[1]):
            a, b = a_waits.argmax(axis=1), b_waits.argmax(axis=1)
            a_turn, b_turn = a_waits[courses, a], b_waits[courses, b]
            engaged[:, pair] = np.minimum(a_turn, b_turn) > -np.inf
            a_takes = np.where(b_waits > -np.inf, leads[courses, a], -np.inf).argmax(axis=1)
            b_takes = np.where(a_waits > -np.inf, leads[courses, :, b], np.inf).argmin(axis=1)
            a, b = np.where(a_turn >= b_turn, (a, a_takes), (b_takes, b))
            a_picks[:, pair], b_picks[:, pair] = a, b
            a_waits[courses, a] = b_waits[courses, b] = -np.inf
        paired = [
            Parts(_pick(one.force, picks), engaged * _pick(one.troops, picks), _pick(one.earlier, picks))
            for one, picks in zip(parts, (a_picks, b_picks), strict=True)
        ]
        return Pairs(paired, np.where(engaged, leads[courses[:, None], a_picks, b_picks], 0))

    def _after(self, armies: list[Army], parts: list[Parts], margins: Array) -> list[Army]:
        values = self._facing(armies, parts).plus({self._steps.margin: margins})
        later = []
        for army, own, after in zip(armies, parts, self._steps.after, strict=True):
            fought, left, staying, routs = (
                _by_force(np.add, own, figures, army.on_field)
                for figures in (
                    own.troops,
                    values[after.troops_left],
                    values[after.staying],
                    values[after.routed],
                )
            )
            fatigue = np.maximum(
                army.fatigue, _by_force(np.maximum, own, values[after.tiredness], army.fatigue)
            )
            on_field, withdrawn = army.on_field - fought + staying, army.withdrawn + left - staying
            later.append(Army(on_field, withdrawn, fatigue, army.fresh * (fought == 0), army.routs + routs))
        return later

    def _survivors(self, at: int, army: Army) -> Array:
        steps = self._steps
        whole = {steps.mustered[at]: army.on_field, steps.fresh[at]: army.fresh, steps.earlier[at]: 0}
        return np.asarray(self._values.plus(whole)[steps.troops[at]] + army.withdrawn)

    def fight(self, dice: Dice) -> Endings:
        """Every round ends the battle or takes a force off the larger side, so this cannot go on for ever."""
        armies, chances = self.muster(), np.ones(1)
        endings: list[tuple[Array, ...]] = []
        while len(chances):
            pairs = self.pair_off(armies)
            source, margins, odds = dice(pairs.leads, pairs.engaged)
            parts = [Parts(*(figures[source] for figures in one)) for one in pairs.parts]
            armies, chances = (
                self._after([one.take(source) for one in armies], parts, margins),
                chances[source] * odds,
            )
            a_holds, b_holds = (army.on_field.any(axis=1) for army in armies)
            pairs_won = (np.sign(margins) * pairs.engaged[source]).sum(axis=1)
            ahead = np.where(a_holds | b_holds, a_holds.astype(int) - b_holds, pairs_won)
            goes_on = np.asarray(a_holds & b_holds)
            over = ~goes_on
            left = (self._survivors(at, army.take(over)) for at, army in enumerate(armies))
            endings.append((ahead[over], *left, np.full(over.sum(), len(endings) + 1), chances[over]))
            armies, chances = [army.take(goes_on) for army in armies], chances[goes_on]
        ahead, a_left, b_left, rounds, chances = map(np.concatenate, zip(*endings, strict=True))
        return Endings(ahead <= 0, ahead >= 0, list(a_left.T), list(b_left.T), rounds, chances)

    def outcome(self, sampling: Sampling) -> Outcome:
        try:
            endings = self.fight(every_result(self._values))
        except TooManyCourses:
            pairs = max(len(side.units) for side in self._sides) ** 2
            affordable = int(sampling.trials * sampling.share_of_time) * _PAIRS_AT_FULL_TRIALS // pairs
            trials = min(sampling.trials, max(FEWEST_TRIALS, affordable))
            endings = replace(self.fight(simulated(sampling.seed, trials)), chances=None)
        return endings.outcome(*self._sides, ASSUMPTIONS)
