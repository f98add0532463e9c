"""What a DM types on the Tracker, and the checks that need nothing from the rows above."""

from xlrules.engine import BLANK, Choice, Column, Condition, Number, Table, any_of, choose, largest, when
from xlrules.engine.choices import fixed_listing
from xlrules.engine.kinds import WHOLE, percent, signed, whole
from xlrules.games.battlesystem.rules import bestiary, crt, spells, units
from xlrules.games.battlesystem.rules.cover import cover_field
from xlrules.games.battlesystem.rules.notation import DAMAGE_TYPES
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.model.pairs import pick_option
from xlrules.model.turn_log import ALONE, TurnLog

MOST_ROUNDS = 999
_MODIFIER = signed(-30, 30)

setup = Table("tracker_setup", room=1)
method = pick_option(setup, "method", {"3d6": "", "CRT": "2d6"}, "3d6 or CRT, for the whole battle.")
break_point = setup.number(
    "break_point", percent(0.01, 1), "A unit is marked Broken once it has lost this share.", 1
)
by_crt = setup.flag_step("by_crt", method.is_("CRT"))

_ACTIONS = {
    "attack": "",
    "area damage": "area;spell;breath",
    "flat damage": "flat",
    "healing": "heal",
    "morale check": "morale",
    "lasting change": "change",
}
_sides = Table("tracker_sides", rows=[{}, {}])
_side_keys = _sides.text_step("key", units.listing.key(plan.name_of_side(_sides.row)), always=True)


class _RoundLog(TurnLog):
    def _pick_target(self) -> Choice:
        help = "Who is struck, healed or checks morale. A lasting change may name a whole side of the Plan."
        target = self.lineup.pick(self.table, "target", help, required=True, may_be_supplied=True)
        self.table.check(~target.typed.given & ~self.is_alone, "Pick the target.", target.typed)
        first, second = (target.key.equals(_side_keys.at(side)) for side in (1, 2))
        is_side = ~target.given & self.action.is_("lasting change")
        self.side_named = self.table.step("side_named", when(is_side, when(first, 1, when(second, 2))))
        self.lineup.check_known(target, target.typed.given & ~target.given & self.side_named.equals(0))
        return target

    def _moments(self) -> Number:
        self.round = self.table.number(
            "round",
            whole(1, MOST_ROUNDS),
            "Type it when a new round starts. With no initiative, blows with the same Round typed land at once.",
            BLANK,
        )
        first = self.action.row.position_of(len(_ACTIONS) + 1 + list(ALONE).index("initiative"))
        self.has_initiative = setup.flag_step("has_initiative", first > 0, always=True)
        return when(self.round.given & ~self.has_initiative, self.round, MOST_ROUNDS + self.table.row)


log = _RoundLog(
    units.campaign,
    plan,
    _ACTIONS,
    "Blank means attack. Area damage, such as a breath, is dealt to each creature caught, and flat damage once."
    " A lasting change sets the target's Cover, Bonus, AC or frontage (How many) for later rows.",
)
table, attacker, target = log.table, log.attacking, log.struck
roll = table.number("roll", whole(2, 18), "A whole unit's attack: its 3d6, or 2d6 on the CRT.", BLANK)
d20 = table.number(
    "d20",
    whole(1, 20),
    "One creature's attack, a morale check or initiative, without its bonus.",
    BLANK,
    label="d20",
)
amount = table.number("amount", WHOLE, "Damage, healing or initiative, as rolled, with any bonus.", BLANK)
creatures = table.number(
    "creatures",
    WHOLE,
    "How many attack, or are caught in the area. Blank means as many as can be.",
    BLANK,
    label="How many",
)
saved = table.number("saved", WHOLE, "How many of those caught make their save. Blank means none.")
_spell = table.text(
    "spell", "Optional: a spell from Spells. For its own breath, pick area damage.", listing=spells.listing
)
spell_row = spells.listing.find(table, "spell", _spell)
attacks_as = choose(
    table, "attacks_as", bestiary.listing, "Optional: use another routine, such as Hill Giant with rock."
)
damage_type = choose(
    table,
    "damage_type",
    fixed_listing("damage_types", dict.fromkeys(DAMAGE_TYPES, "")),
    "Optional: the type of the Amount, for a target that may resist it.",
    label="Type",
)
cover_row, cover = cover_field(table, "The target's cover, if it is not what the Plan says.")
advantage = choose(
    table,
    "advantage",
    fixed_listing("advantages", {"advantage": "yes; adv", "disadvantage": "dis; disadv"}),
    "For this attack. A whole unit gains or loses what that is worth on a d20, which is up to 5.",
)
bonus = table.number(
    "bonus", _MODIFIER, "Added to this attack, morale check or initiative. It may be negative.", BLANK
)
ac_change = table.number(
    "ac_change", _MODIFIER, "Added to the target's AC. It may be negative.", BLANK, label="AC ±"
)

is_flat, is_healing, is_morale, is_change = map(log.action.is_, list(_ACTIONS)[2:])
_is_attack_or_area = log.action.row <= 2
is_blow = log.action.row <= 3
is_initiative = log.action.is_("initiative")
# Such a row may name a unit that is down, or that has yet to arrive.
is_bookkeeping = is_change | is_initiative
log.start(is_hostile=is_blow, only_if=setup.sound & crt.summary.sound, is_fighting=~is_initiative)

# A spell is an attack or an area as Spells has it, whichever of the two Action says.
is_attack = table.flag_step(
    "is_attack",
    (log.action.is_("attack") & spell_row.equals(0)) | (_is_attack_or_area & spells.is_an_attack(spell_row)),
)
is_area = table.flag_step("is_area", _is_attack_or_area & ~is_attack)
# One creature attacks with a d20. A lone one may still make a unit's roll.
is_single = table.flag_step(
    "is_single", is_attack & ~roll.given & (d20.given | (spell_row > 0) | attacker.count.equals(1))
)
is_massed = table.flag_step("is_massed", is_attack & ~is_single)

# This sum rises on each row that has a Round, and on no other.
_rounds_so_far = table.step("rounds_so_far", log.round.sum_below(table.row, table.row + 1), always=True)
# This is the last Round typed on this row or above it, or 0.
typed_round = table.step("typed_round", log.round.at(_rounds_so_far.position_of(_rounds_so_far)))
this_round = largest(1, typed_round)

table.check(
    _spell.given & spell_row.equals(0),
    "Spell is not a name on Spells. Add it there, or clear it and pick an Action.",
    _spell,
)
table.check(is_attack & ~log.attacker.given, "Pick the attacker, or another Action.", log.attacker.typed)
table.check(is_blow & log.attacker.row.equals(target.row), "A unit cannot attack itself.", log.target.typed)


def _only_for(field: Column, is_typed: Condition, uses: str, *rows: Condition) -> None:
    table.check(is_typed & ~any_of(rows), f"{field.label} is only for {uses}: clear it.", field)


_only_for(roll, roll.given, "a whole unit's attack", is_massed)
_only_for(d20, d20.given, "one creature's attack, morale or initiative", is_single, is_morale, is_initiative)
_only_for(_spell, _spell.given, "a d20 attack or an area", is_single, is_area)
_only_for(
    amount,
    amount.given,
    "damage, healing, a d20 attack or initiative",
    is_single,
    is_area,
    is_flat,
    is_healing,
    is_initiative,
)
_only_for(
    creatures, creatures.given, "a unit's attack, an area or a new frontage", is_massed, is_area, is_change
)
table.check((saved > 0) & ~is_area, "Saved is only for area damage: pick that Action, or clear it.", saved)
_only_for(attacks_as.typed, attacks_as.given, "an attack with a weapon", is_attack & spell_row.equals(0))
_only_for(damage_type.typed, damage_type.given, "an Amount of damage", is_single, is_area, is_flat)
_only_for(
    table.columns["cover"], cover_row > 0, "an attack, an area or a change", _is_attack_or_area, is_change
)
_only_for(advantage.typed, advantage.given, "an attack", is_attack)
_only_for(
    bonus, bonus.given, "an attack, morale, initiative or a change", is_attack, is_morale, is_bookkeeping
)
_only_for(ac_change, ac_change.given, "an attack or a change", is_attack, is_change)
table.check(
    is_initiative & d20.given & amount.given, "Type the total under Amount, or its d20, but not both.", amount
)
table.check(by_crt & (roll.otherwise(0) > 12), "The CRT uses 2d6: type a Roll from 2 to 12.", roll)
table.check(~by_crt & roll.otherwise(0).equals(2), "This method uses 3d6: type a Roll from 3 to 18.", roll)
# Up to its full strength, a number above those left means all of them, as a frontage does.
table.check(
    ~is_change & (creatures.otherwise(0) > when(is_attack, attacker.count, target.count)),
    "How many is more than that unit began with.",
    creatures,
)
for _fighter, _pick in (attacker, log.attacker), (target, log.target):
    table.check(
        ~is_bookkeeping & (plan.arrives.at(_fighter.plan_row) > this_round),
        f"The {_pick.typed.name} arrives in a later round, by the Plan. Type the Round if it has come.",
        _pick.typed,
    )
is_well_typed = ~table.fold_checks("problem_with_entries").given
