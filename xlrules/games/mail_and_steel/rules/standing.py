"""A unit's state in a fight, and the step to the next: health, Magnitude and rout, in BrokenShade's summary.

The Tracker carries this state down its rows, the Match-up page takes one step of it, and the odds evaluate it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from xlrules.engine import (
    BLANK,
    Amount,
    Column,
    Condition,
    Extension,
    FlagColumn,
    Number,
    NumberColumn,
    Table,
    largest,
    least,
    when,
)
from xlrules.engine.expressions import Operand
from xlrules.engine.kinds import WHOLE
from xlrules.engine.trials import Trial
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules import lists, units

# These steps of the roster depend on whether the unit is solo.
_SOLO_STEPS = (
    *(units.can_fight, units.can_shoot, units.parry_bonus),
    *(units.melee_bonus, units.ranged_bonus, units.damage_bonus, units.ranged_damage_bonus),
)
# A plan's count may make a unit solo, or give a solo unit troops. This has the roster's steps as they then are.
_IF_RECOUNTED = Trial(Extension(units.table, "recounted"), units.solo, when(~units.solo), "if recounted")


@dataclass(frozen=True)
class Start:
    """What a unit brings to a fight. `figures` stand in for steps of the roster that its troops change."""

    troops: Number
    magnitude: Number
    figures: Mapping[Column, Number] = field(default_factory=dict)


def start_with(table: Table, names: str, unit: Number, troops: Number) -> Start:
    """The start of a row of the roster that fights with this many troops. Its overrides still hold.

    `names` is a format for the names of the steps that this adds.
    """

    def step(column: Column, rule: Number) -> Number:
        return table.step(names.format(f"first_{column.name}"), rule)

    magnitude = step(units.magnitude, _override(units.magnitude, unit).otherwise(lists.magnitude_of(troops)))
    solo = step(units.solo, when(units.is_solo(troops)))
    is_as_listed = solo.equals(_read(units.solo, unit))
    figures: dict[Column, Number] = {
        one: step(one, when(is_as_listed, _read(one, unit), _read(_IF_RECOUNTED.of(one), unit)))
        for one in _SOLO_STEPS
    }
    initiative = units.initiative.at(unit) + units.magnitude.at(unit) - magnitude
    figures[units.initiative] = step(
        units.initiative, _override(units.initiative, unit).otherwise(initiative)
    )
    return Start(troops, magnitude, figures | {units.solo: solo})


def _read(step: Operand, unit: Number) -> Number:
    assert isinstance(step, NumberColumn | FlagColumn)
    value = step.at(unit)
    return when(value) if isinstance(value, Condition) else value


def _override(result: NumberColumn, unit: Number) -> Number:
    typed = units.table.columns[f"{result.name}_override"]
    assert isinstance(typed, NumberColumn)
    return when(unit > 0, typed.blank_or_at(unit), BLANK)


@dataclass(frozen=True)
class Standing:
    """A row of the roster as it now stands. `order` is a row of the orders, and `wounds` are health levels lost."""

    unit: Number
    magnitude: Number
    wounds: Number
    order: Number
    # A plan may give it another start than the roster's.
    planned: Start | None = field(default=None, kw_only=True)
    # The dice that its leader has lost to wounds of their own, after being singled out.
    leaders_penalty: Number | None = field(default=None, kw_only=True)

    @property
    def start(self) -> Start:
        return self.planned or Start(units.troops.at(self.unit), units.magnitude.at(self.unit))

    def figure(self, step: Column) -> Number:
        """A step of the roster, as it is at the start of this fight. A flag is 1 or 0."""
        return self.start.figures.get(step, _read(step, self.unit))

    @property
    def beaten(self) -> Condition:
        """A unit that began above Magnitude 0 is gone when it gets there; a solo unit falls one step later."""
        return self.magnitude < least(1, self.start.magnitude)

    @property
    def troops(self) -> Number:
        all_troops = self.start.troops
        whole = self.magnitude >= self.start.magnitude
        return when(
            self.beaten, 0, when(whole, all_troops, least(all_troops, lists.most_troops_at(self.magnitude)))
        )

    @property
    def health(self) -> Number:
        return units.health_levels.at(self.unit)

    @property
    def penalty(self) -> Number:
        own = lists.wound_penalty(self.wounds, self.health)
        return own if self.leaders_penalty is None else largest(own, self.leaders_penalty)

    @property
    def initiative(self) -> Number:
        return self.figure(units.initiative) + self.start.magnitude - self.magnitude

    @property
    def melee_gain(self) -> Number:
        """What its present order is worth in melee, beyond the order on the roster."""
        now, listed = (
            units.from_troops(units.dexterity.at(self.unit), units.melee.at(self.unit) * times)
            for times in (lists.melee_times.at(self.order), units.melee_times.at(self.unit))
        )
        return now - listed

    def falls(self, levels: Number) -> Condition:
        """Whether these health levels take it to Incapacitated, which costs a Magnitude and heals it fully."""
        return self.wounds + levels >= self.health

    @property
    def can_rout(self) -> Condition:
        return self.magnitude > 0

    @property
    def _hesitation(self) -> Number:
        changed = lists.hesitation.at(self.order) - lists.hesitation.at(units.order.row.at(self.unit))
        return units.hesitation_modifier.at(self.unit) + changed

    @property
    def rout_difficulty(self) -> Number:
        return largest(1, rules.rout_difficulty + self._hesitation)

    @property
    def rout_dice(self) -> Number:
        valour, drill = units.valour.at(self.unit), units.drill.at(self.unit)
        return rout_pool(valour, drill, self.magnitude, self._hesitation)


def rout_pool(valour: Number, drill: Number, magnitude: Amount, hesitation: Amount) -> Number:
    """Each point by which hesitation would take the difficulty below 1 adds a die instead."""
    pool = valour.rounded_down() + rules.rout_drill * drill - rules.rout_magnitude * magnitude
    return largest(rules.rout_least_dice, pool) + largest(0, 1 - (rules.rout_difficulty + hesitation))


def _short_by(difficulty: Number, rolled: Number) -> Number:
    return largest(0, difficulty - largest(0, rolled))


def rout_loss(difficulty: Number, rolled: Number) -> Number:
    return rules.rout_loss * _short_by(difficulty, rolled)


class Aftermath:
    """What `levels` of damage do to a unit. It checks for rout if they cost it a Magnitude, or if `shaken`.

    It `hesitates` if it fails that check.
    """

    def __init__(
        self,
        table: Table,
        target: Standing,
        levels: Number,
        rout_roll: Number,
        shaken: Condition | None = None,
    ) -> None:
        self.falls = table.flag_step("incapacitated", target.falls(levels))
        wounds = table.step("wounds_after", when(self.falls, 0, target.wounds + levels), WHOLE)
        magnitude = table.step("magnitude_before_rout", target.magnitude - when(self.falls))
        shrunk = replace(target, magnitude=magnitude, wounds=wounds)
        called_for = self.falls if shaken is None else self.falls | shaken
        self.checks = table.flag_step("checks_for_rout", called_for & shrunk.can_rout)
        self.rout_dice = table.step("rout_dice", shrunk.rout_dice, WHOLE)
        self.rout_difficulty = table.step("rout_difficulty", shrunk.rout_difficulty, WHOLE)
        self.routed = table.step(
            "lost_to_rout",
            when(self.checks & rout_roll.given, rout_loss(self.rout_difficulty, rout_roll)),
        )
        self.hesitates = (
            self.checks & rout_roll.given & (_short_by(self.rout_difficulty, rout_roll.otherwise(0)) > 0)
        )
        left = table.step(
            "magnitude_after", when(self.checks, largest(0, magnitude - self.routed), magnitude)
        )
        self.after = replace(shrunk, magnitude=left)


def survival_dice(unit: Number) -> Number:
    return units.wits.at(unit) + units.willpower.at(unit)


def survives(rolled: Number, magnitude_lost: Number) -> Condition:
    """Whether a named character's Wits + Willpower roll brings them through the battle unhurt."""
    return largest(0, rolled) >= magnitude_lost
