"""The terms of a battle: what is picked for each side, and the points that follow for any one of its forces.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from typing import NamedTuple

from xlrules.engine import (
    BLANK,
    Amount,
    Choice,
    Condition,
    FlagColumn,
    Number,
    NumberColumn,
    Table,
    any_of,
    choose,
    largest,
    least,
    rarely,
    total,
    when,
)
from xlrules.engine.kinds import SIGNED, WHOLE, whole
from xlrules.games.war_machine.rules import clash, lists
from xlrules.games.war_machine.rules.forces import POINTS
from xlrules.games.war_machine.rules.history import History
from xlrules.games.war_machine.rules.rating import Forces
from xlrules.model.battle_record import ALREADY_LOGGED
from xlrules.model.pairs import NOBODY_LEFT, SIEGE_WEEKS, Pair, of_the_enemy, other_side

MOST_MODIFIERS, MOST_DEEDS = 10, 6


class Part(NamedTuple):
    """A force, or the part of one that fights in one pair."""

    # 1 for side A, and 2 for side B.
    side: Number | int
    # Its row on the roster, or 0.
    unit: Number
    br: Number
    rank: Number
    fliers: Number
    # Its troops before any siege, and those of them who live to fight.
    mustered: Number
    troops: Number


class ByFliers(NamedTuple):
    """Points against an enemy with too few fliers to matter, with some, and with nothing else."""

    grounded: NumberColumn
    some: NumberColumn
    every: NumberColumn


def roll_field(table: Table) -> NumberColumn:
    return table.number("roll", whole(1, 100), "This side's d100. 00 is 100.", BLANK, label="Roll d100")


def other_points_field(table: Table) -> NumberColumn:
    return table.number("other_points", SIGNED, "Points for this force alone, and not for its whole side.")


def check_troops(typed: NumberColumn) -> None:
    typed.table.check(
        typed.otherwise(1) < 1,
        "A side needs at least 1 troop. Type more, or leave it blank for the whole force.",
        typed,
    )


def _repeats(keys: list[NumberColumn]) -> Condition:
    """Whether any key other than 0 is there twice."""
    repeats = []
    for place, key in enumerate(keys[1:], 1):
        repeats.append(~key.equals(0) & any_of(key.equals(earlier) for earlier in keys[:place]))
    return any_of(repeats)


class Terms:
    """The top of the Battle page, with a row for each side. It also names the first pair of forces."""

    def __init__(self, forces: Forces) -> None:
        self.forces, self.rules = forces, forces.rules
        self.pair = Pair(
            "battle", forces.listing, "force", "A force from Forces. Or type a BR below.", required=False
        )
        self.table = self.pair.table
        self._ask()
        self._ask_about_a_siege()
        self.history = History(forces.campaign.log, self.pair.unit, self.roll)
        self._check()
        self._add_up()
        self.settled_steps = [column for column in self.table.columns.values() if column.role == "step"]

    def _ask(self) -> None:
        sides = self.table
        self.typed_br = sides.number(
            "br", POINTS, "Blank means the force's own.", BLANK, label="BR, if not its own"
        )
        self.typed_troops = sides.number(
            "troops", WHOLE, "Blank means the whole force.", BLANK, label="Troops, if not all"
        )
        self.reinforced = sides.flag(
            "reinforced", "Yes to fight with more troops than it has on Forces, at the same BR."
        )
        self.tactic = choose(sides, "tactic", lists.tactic_names, "Optional. Each side picks one in secret.")
        self.mercy = sides.flag("mercy", "Yes if it will spare a beaten enemy.", label="Shows mercy")
        self.modifiers: list[Choice] = [
            choose(sides, f"modifier_{slot}", lists.modifier_names, "Pick whatever applies to this side.")
            for slot in range(1, MOST_MODIFIERS + 1)
        ]
        self.roll = roll_field(sides)
        self.other_points = other_points_field(sides)
        self.deeds: list[Choice] = [
            choose(sides, f"deed_{slot}", lists.deed_names, "Pick what the characters did for this side.")
            for slot in range(1, MOST_DEEDS + 1)
        ]
        self.in_stronghold = self._picks("in_stronghold", lists.STRONGHOLD)

    def _picks(self, name: str, modifier: lists.NamedModifier) -> FlagColumn:
        return self.table.flag_step(name, any_of(modifier.is_it.at(one.row) for one in self.modifiers))

    def _ask_about_a_siege(self) -> None:
        self.siege = siege = Table("battle_siege", room=1)
        self.typed_weeks = siege.number(
            "weeks", SIEGE_WEEKS, "How long the besiegers wait before they storm.", label="Weeks of siege"
        )
        self.food_weeks = siege.number(
            "food_weeks",
            SIEGE_WEEKS,
            "How long the garrison's food lasts. Leave it blank if it is enough, or a cleric feeds them.",
            BLANK,
            label="Weeks of food",
        )
        # A sheet holds a complaint in place of a bad entry, which the checks must not do sums on.
        self.weeks = siege.step("weeks_waited", self.typed_weeks.otherwise(0), always=True)

    def _check(self) -> None:
        sides, force = self.table, self.pair.pick
        # Its losses have changed both forces, so fighting it again would give another result.
        sides.check(
            self.history.is_logged,
            f"{ALREADY_LOGGED} For another, clear the rolls, and give its date or Fought again at the foot.",
        )
        sides.check(self.siege.problem.given, "The weeks of siege or of food cannot be read.")
        sides.check(self.history.table.problem.given, "Mend the battle's date, at the foot of this sheet.")
        self.check_anyone_is_left(force)
        sides.check(~force.given & ~self.typed_br.given, "Pick a force for each side, or type its BR.")
        check_troops(self.typed_troops)
        # A force with no head count can take any.
        listed = self.forces.troops.at(force.row)
        sides.check(
            (listed > 0) & (self.typed_troops.otherwise(0) > listed) & ~self.reinforced,
            "That is more troops than the force has. Type fewer, or set Reinforced to yes.",
            self.typed_troops,
        )
        sides.check(
            ~self.tactic.given & (of_the_enemy(self.tactic.row, sides) > 0),
            "Pick a tactic for both sides, or for neither.",
        )
        # Picks that exclude each other share a key.
        modifiers = [
            self._if_picked(
                one,
                "group",
                when(lists.one_only.at(one.row), 0 - lists.modifier_kind.row.at(one.row), one.row),
            )
            for one in self.modifiers
        ]
        sides.check(
            sides.flag_step("modifiers_clash", _repeats(modifiers)),
            "A side takes each modifier once, and only one for environment, for immunity and for fatigue.",
        )
        deeds = [
            self._if_picked(
                one,
                "group",
                when(lists.is_information.at(one.row), -1, when(lists.deed_repeats.at(one.row), 0, one.row)),
            )
            for one in self.deeds
        ]
        sides.check(
            sides.flag_step("deeds_clash", _repeats(deeds)),
            "A side takes only one deed for information, and each other deed once, unless it may repeat.",
        )
        besieges = self.in_stronghold.at(other_side(sides.row))
        sides.check(self.in_stronghold & besieges, "Only one side can hold a stronghold.")
        sides.check(
            ((self.weeks > 0) | self.food_weeks.given) & ~self.in_stronghold & ~besieges,
            'A siege needs a stronghold. Give the defenders the modifier "stronghold", or leave the weeks out.',
        )

    def check_anyone_is_left(self, force: Choice) -> None:
        force.typed.table.check(
            self.forces.campaign.none_left.at(force.row) & ~self.history.is_logged,
            NOBODY_LEFT,
            force.typed,
        )

    def _if_picked(self, pick: Choice, name: str, rule: Number) -> NumberColumn:
        """Adds a step that is 0 for an empty slot, as most are."""
        return self.table.step(f"{pick.typed.name}_{name}", rarely(pick.given, rule, 0))

    def _add_up(self) -> None:
        sides, picks = self.table, self.modifiers
        sure_footed = sides.flag_step(
            "sure_footed", any_of(lists.is_sure_footing.at(one.row) for one in picks)
        )
        self.each_modifier = []
        for one in picks:
            is_defence, cancelled = lists.is_defence.at(one.row), lists.is_footing.at(one.row) & sure_footed
            points = self._if_picked(one, "in_full", when(cancelled, 0, lists.modifier_points.at(one.row)))
            weakened = when(is_defence, (points * self.rules.weakened).rounded_up(), points)
            self.each_modifier.append(
                ByFliers(
                    points,
                    self._if_picked(one, "against_some_fliers", weakened),
                    self._if_picked(one, "against_all_fliers", when(is_defence, 0, points)),
                )
            )
        self._all_modifiers = ByFliers(
            *(
                sides.step(f"modifiers_{name}", total(*points))
                for name, *points in zip(ByFliers._fields, *self.each_modifier, strict=True)
            )
        )
        self._all_deeds = sides.step("deeds", total(*(lists.deed_points.at(one.row) for one in self.deeds)))
        fatigues = (when(lists.is_fatigue.at(one.row), lists.modifier_points.at(one.row)) for one in picks)
        self._picked_fatigue = sides.step("picked_fatigue", total(*fatigues))
        self._picked_beat_before = self._picks("picked_beat_before", lists.BEAT_BEFORE)
        self._picked_ally_routed = self._picks("picked_ally_routed", lists.ALLY_ROUTED)

        mine, theirs = self.tactic.row, of_the_enemy(self.tactic.row, sides)
        self.tactic_points = sides.step("for_tactics", clash.tactic_points(mine, theirs))
        self.tactic_casualties = sides.step("casualties_for_tactics", clash.tactic_casualties(mine, theirs))
        self.fought = sides.flag_step("fought", ~clash.no_battle(mine, theirs)).at(1)

    def part(self, side: Number | int, unit: Number, mustered: Number, troops: Number) -> Part:
        """A force of the roster. A BR that was typed for the side's first force holds wherever it fights."""
        forces, typed = self.forces, self.typed_br.blank_or_at(side)
        br = when(typed.given & unit.equals(self.pair.unit.at(side)), typed, forces.br.at(unit))
        return Part(side, unit, br, forces.class_rank.at(unit), forces.flying.at(unit), mustered, troops)

    def share_fed(self, side: Amount, weeks: Number) -> Number:
        """The share of a side that lives through so many weeks of siege."""
        hungry_weeks = largest(0, weeks - self.food_weeks.otherwise(weeks))
        return when(self.in_stronghold.at(side), (1 - self.rules.hunger).to_the(hungry_weeks), 1)

    def fed(self, side: Amount, mustered: Number, weeks: Number, in_earlier_parts: Amount = 0) -> Number:
        """The troops who live through the siege. One always does, since 0 would mean that there is no head count.

        A split force is rounded as a whole, so each part takes what it adds to the parts before it.
        """
        share = self.share_fed(side, weeks)
        before = (share * in_earlier_parts).rounded_down()
        return largest(least(1, mustered), (share * (mustered + in_earlier_parts)).rounded_down() - before)

    def numbers_points(self, own: Part, foe: Part) -> Number:
        mine, theirs = (
            one.troops * when(self.in_stronghold.at(one.side), self.rules.garrison_counts, 1)
            for one in (own, foe)
        )
        return clash.numbers_points(self.rules, mine, theirs)

    def class_points(self, own: Part, foe: Part) -> Number:
        return clash.class_points(self.rules, own.rank, foe.rank)

    def modifier_points(self, points: ByFliers, own: Part, foe: Part) -> Number:
        return clash.against_fliers(self.rules, foe.fliers, *(one.at(own.side) for one in points))

    def siege_points(self, foe: Part, weeks: Number) -> Number:
        return when(self.in_stronghold.at(foe.side), self.rules.siege * weeks)

    def beat_before_points(self, own: Part, foe: Part) -> Number:
        """The points for a victory over this foe in the log, or 0 if that modifier is also picked."""
        is_due = self.history.has_beaten(own.unit, foe.unit) & ~self._picked_beat_before.at(own.side)
        return when(is_due, lists.BEAT_BEFORE.points)

    def spared_points(self, own: Part, foe: Part) -> Number:
        return when(self.history.was_spared_by(own.unit, foe.unit), 0 - self.rules.spared_before)

    def standing(self, own: Part, foe: Part, weeks: Number) -> Number:
        """A force's BR against one foe, with all the points that stay the same from round to round."""
        return total(
            own.br,
            self.class_points(own, foe),
            self.modifier_points(self._all_modifiers, own, foe),
            self._all_deeds.at(own.side),
            self.siege_points(foe, weeks),
            self.beat_before_points(own, foe),
            self.spared_points(own, foe),
            self.tactic_points.at(own.side),
        )

    def wear(self, side: Amount, fatigue: Number, ally_routed: Condition) -> Number:
        """The points that earlier rounds have cost a force, beyond any that its side started the battle with."""
        tired = when(
            fatigue > 1, lists.SERIOUS_FATIGUE.points, when(fatigue > 0, lists.MODERATE_FATIGUE.points)
        )
        shaken = when(ally_routed & ~self._picked_ally_routed.at(side), lists.ALLY_ROUTED.points)
        return least(0, tired - self._picked_fatigue.at(side)) + shaken
