"""A caster's Concentration check on a row of the tracker, against the foes around the caster's unit."""

from itertools import combinations

from xlrules.engine import BLANK, Condition, Number, NumberColumn, Text, any_of, join, total, when, words
from xlrules.engine.kinds import WHOLE, signed
from xlrules.games.d20.rules import combat, scales
from xlrules.model.turn_log import TurnLog

# A unit is a square, so at most four foes touch it.
_PLACES = ("in front", "at left", "at right", "behind")


class Concentration:
    """Make this among the tracker's fields, and call `work_out` once the battle's scale is known."""

    def __init__(self, log: TurnLog) -> None:
        self._log, table = log, log.table
        help = "For a spell: a unit that is attacking the caster's. Its damage bonus adds to the DC."
        earlier_checks = len(table.checks)
        self.foes = [log.lineup.pick(table, f"foe_{place.replace(' ', '_')}", help) for place in _PLACES]
        # All of a row's checks share one formula, whose length is limited. So those on the foes become one.
        faults = [table.checks.pop().failed for _ in table.checks[earlier_checks:]]
        faults += [foe.typed.given & ~foe.given for foe in self.foes]
        table.check(
            table.flag_step("foe_is_unknown", any_of(faults)),
            "A Foe is not in this battle, or has a problem or a namesake on Units.",
        )
        self.roll = table.number("concentration", signed(-20, 200), "The caster's d20 plus skill.", BLANK)
        self._troops_lost = [table.given(f"{foe.typed.name}_troops_lost") for foe in self.foes]
        self._just_lost = [table.given(f"{foe.typed.name}_troops_just_lost") for foe in self.foes]
        self._is_needed = table.flag_step("under_attack", any_of(foe.given for foe in self.foes))

    def work_out(self, is_spell: Condition, battle_scale: Number) -> None:
        """Adds the checks, and sets `is_settled` and `is_lost` for the row's spell."""
        log, table = self._log, self._log.table
        bonuses, foes_sides, sides = [], [], log.lineup.plan.side
        for foe, lost, just_lost in zip(self.foes, self._troops_lost, self._just_lost, strict=True):
            prefix = f"{foe.typed.name}_"
            unit = log.lineup.fighter(prefix, foe.row)
            foes_sides.append(sides.at(unit.plan_row))
            full = scales.in_battle(table, prefix, unit.roster_row, battle_scale, unit.count)
            # A foe has not yet felt the blows that tie with the spell.
            troops = table.step(f"{prefix}troops", unit.count - lost + just_lost)
            bonuses.append(table.step(f"{prefix}bonus", when(troops > 0, combat.damage_bonus(full, troops))))
        pairs = combinations([log.attacker, *self.foes], 2)
        table.check(
            table.flag_step(
                "foe_repeats", any_of(other.given & other.row.equals(one.row) for one, other in pairs)
            ),
            "Name each foe once, and not the caster's own unit.",
        )
        own_side = table.step("casters_side", sides.at(log.attacking.plan_row))
        table.check(
            table.flag_step("foe_is_an_ally", (own_side > 0) & any_of(map(own_side.equals, foes_sides))),
            "By the Plan, a Foe is on the caster's own side.",
        )
        table.check(
            (self._is_needed | self.roll.given) & ~is_spell, "Foes and Concentration are only for a spell."
        )
        table.check(self.roll.given & ~self._is_needed, "Pick the foes that are attacking the caster's unit.")
        self.dc = table.step(
            "concentration_dc", when(self._is_needed, combat.concentration_dc(total(*bonuses)), BLANK), WHOLE
        )
        dc, rolled = self.dc.otherwise(0), self.roll.otherwise(0)
        self.is_settled = table.flag_step("concentration_is_settled", ~self._is_needed | self.roll.given)
        self.is_lost = table.flag_step("spell_is_lost", self.roll.given & combat.loses_spell(dc, rolled))
        self._hurt = table.step("caster_takes", when(self.is_lost, combat.caster_damage(dc, rolled)), WHOLE)

    def follow(self, troops_lost: NumberColumn) -> None:
        """`troops_lost` is what each row costs its target."""
        for foe, lost, just_lost in zip(self.foes, self._troops_lost, self._just_lost, strict=True):
            lost.carry(troops_lost, self._log.target.row, foe.row)
            self._log.carry_this_moment(just_lost, troops_lost, foe.row)

    @property
    def remark(self) -> Text:
        """Asks for the check, or says that it failed. It is blank once the spell has been cast."""
        return words(
            self.is_lost,
            join("DC ", self.dc, ": the spell is lost, and the caster takes ", self._hurt, " damage."),
            words(~self.is_settled, join("Roll Concentration, DC ", self.dc, ".")),
        )
