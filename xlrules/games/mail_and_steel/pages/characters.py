"""The Characters page: those whom the Tracker can single out, their wounds, and whether they survive the battle."""

from dataclasses import replace

from xlrules.engine import BLANK, Listing, NumberColumn, Table, join, when, words, words_first
from xlrules.engine.kinds import SIGNED, WHOLE, whole
from xlrules.games.mail_and_steel.pages import attacks
from xlrules.games.mail_and_steel.rules import combat, lists, units
from xlrules.games.mail_and_steel.rules.individuals import Individual
from xlrules.games.mail_and_steel.rules.standing import survival_dice, survives
from xlrules.model.lineup import Lineup
from xlrules.model.pages import Page, lines
from xlrules.model.pairs import pick_option

_ROOM = 24
_ROLES = {"hero": "", "leader": "commander", "relay": "", "sorcerer": "sorceror"}


class Characters:
    def __init__(self, lineup: Lineup) -> None:
        self.table = table = Table("characters", room=_ROOM)
        self.listing = Listing(table.text("name", "What the character is called.", required=True))
        self.unit = lineup.pick(table, "unit", "The unit that they fight in.", required=True)
        lineup.check_known(self.unit, ~self.unit.given)
        self._role = pick_option(
            table, "role", _ROLES, "Blank means a hero. A sorcerer is harder to single out."
        )
        from_units = "For a leader, blank means the figure on Units."
        self._typed = soak, health, dice = (
            table.number("soak", whole(0, 60), f"Their own lethal soak. {from_units}", BLANK),
            table.number("health_levels", whole(1, 30), f"Counting Incapacitated. {from_units}", BLANK),
            table.number("survival_dice", whole(1, 40), from_units, BLANK, label="Wits + Willpower"),
        )
        self._fighter = lineup.fighter("", self.unit.row)
        unit, leads = self._fighter.roster_row, self._role.is_("leader")
        self.leads = table.step("leads", when(leads))
        self.aim = table.step("aim", when(self._role.is_("sorcerer"), combat.AT_SORCERER, combat.AT_HERO))
        self.soak = table.step("soak_in_use", soak.otherwise(when(leads, units.leader_soak.at(unit))))
        self.health = table.step(
            "health_in_use", health.otherwise(when(leads, units.health_levels.at(unit), lists.usual_health))
        )
        self._dice = table.step("dice_in_use", dice.otherwise(when(leads, survival_dice(unit))))
        table.check(self._fighter.count.equals(1), "A solo unit is attacked as a unit.", self.unit.typed)
        table.check(
            leads & (self.leads.sum_where(self.unit.row, self.unit.row) > 1),
            "A unit has only one leader.",
            self._role.typed,
        )

    def follow(
        self, wounds: NumberColumn, of: NumberColumn, lost: NumberColumn, by: NumberColumn, gate: Table
    ) -> None:
        """Adds up the Tracker's `wounds` `of` each character, and the Magnitude `lost` `by` each one's unit.

        Nothing is shown while the Tracker's `gate` has a problem.
        """
        self._gate = gate
        # The Tracker reads `table`, so what follows from the Tracker is in another.
        after = Table("characters_after", room=_ROOM)

        rolled = attacks.roll_field(after, "survival", label="Survival roll")
        lethal = after.number(
            "lethal", whole(1, 10), "After a failed survival roll: the d10.", BLANK, label="Lethal d10"
        )
        # Unlike `after`, this is worked out on rows where no die has been typed.
        now = Table("characters_now", rows=[{}] * _ROOM)
        row = now.row
        now.only_if = gate.sound & self.table.sound.at(row)
        fought = Individual(
            now.step("health", self.health.at(row)), now.step("wounds", wounds.sum_where(of, row))
        )
        difficulty = now.step(
            "difficulty", lost.sum_where(by, self.unit.row.at(row)), WHOLE, label="Difficulty to survive"
        )
        dice = now.step("dice", self._dice.at(row))
        roll, d10 = (now.step(one.name, one.blank_or_at(row)) for one in (rolled, lethal))
        is_impossible = now.flag_step("is_impossible", (dice > 0) & attacks.impossible(roll, dice))
        fails = now.flag_step("fails", roll.given & ~is_impossible & ~survives(roll.otherwise(0), difficulty))
        at_the_end = fought.after_taking(when(fails, d10.otherwise(0)))
        left = now.step("health_left", at_the_end.health_left, WHOLE)
        pool = words(dice > 0, attacks.pool(dice), "Wits + Willpower")
        fate = words_first(
            [
                (after.unread.at(row).given, after.unread.at(row)),
                (fought.is_down, "Incapacitated in the fight."),
                (difficulty.equals(0), "No roll is needed."),
                (~roll.given, join("After the battle, roll ", pool, ", difficulty ", difficulty, ".")),
                (is_impossible, attacks.too_many("survival")),
                (~fails, "Comes through."),
                (~d10.given, "Fails: roll the d10."),
                (left.equals(0), "Fails, and is Incapacitated."),
            ],
            "Fails, and is wounded.",
        )
        self._shown = [
            left,
            now.step("wound_penalty", 0 - at_the_end.penalty, SIGNED),
            difficulty,
            rolled,
            lethal,
            now.text_step(
                "fate", words(now.ready, fate, self.table.problem.at(row)), always=True, label="What now"
            ),
        ]

    def page(self) -> Page:
        note = "List anyone who may be singled out. Their wounds come from the Tracker."
        block = lines(
            "Who is in each unit",
            [self.listing.names, self.unit, self._role, *self._typed, *self._shown],
            note,
        )
        purpose = (
            "Leaders, heroes, relays and sorcerers: their own wounds, and whether they survive the battle."
        )
        return Page(
            "Characters",
            purpose,
            [21, 21, 10, *[10] * 8, 50],
            [replace(block, problems=[self._gate, self.table])],
            landscape=True,
        )
