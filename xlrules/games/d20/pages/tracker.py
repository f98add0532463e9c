"""The tracker: one row an attack, spell or other blow, with what each unit has left."""

from collections.abc import Sequence
from dataclasses import replace

from xlrules.engine import (
    BLANK,
    Choice,
    Column,
    Extension,
    Number,
    Table,
    any_of,
    join,
    largest,
    least,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import SHARE, SIGNED, WHOLE
from xlrules.games.d20.pages.attacks import ATTACKS, TOO_MANY_KILLS, TypedAttack
from xlrules.games.d20.pages.concentration import Concentration
from xlrules.games.d20.rules import combat, plan, scales, units
from xlrules.games.d20.rules.standing import Aftermath, Standing
from xlrules.model.lineup import MORE_THAN_ANY_ROSTER, Fighter
from xlrules.model.pages import Page
from xlrules.model.rounds import ROWS, Rounds
from xlrules.model.turn_log import Layout, TurnLog
from xlrules.model.turn_outcome import Losses

log = TurnLog(
    units.campaign,
    plan.plan,
    ATTACKS
    | {
        "withdraw": "withdrawal; disengage",
        "spell": "area; area damage",
        "flat damage": "flat",
        "hero's kills": "hero; kills; lone hero",
    },
    "Blank means melee. A spell is scaled down, flat damage is not, and a hero's kills are soldiers.",
    ROWS,
)
table, attacker, target = log.table, log.attacking.roster_row, log.struck.roster_row
rounds = Rounds(log, die=20)
attack = TypedAttack(table, attacker, log.action)
amount = table.number("amount", WHOLE, "A spell's damage as rolled, flat damage, or a hero's kills.", BLANK)
concentration = Concentration(log)
log.start(is_hostile=~log.is_alone)
_spell, _hero, _withdraws = map(log.action.is_, ("spell", "hero's kills", "withdraw"))
_fights = table.flag_step("rolls_to_hit", attack.is_attack | _withdraws)
_takes_amount = table.flag_step("takes_an_amount", ~_fights & ~log.is_alone)

_changes = [
    log.running(name) for name in ("hp_lost", "troops_per_hp_gained", "damage_taken", "killed_by_heroes")
]
_lost, _thinned, _taken, _killed = _changes
_attackers_dealt, _targets_dealt = table.given("attackers_damage_dealt"), table.given("targets_damage_dealt")

# The first row that has a unit with a Scale sets the battle's, unless its two units differ.
_own_scales = [units.own_scale.at(unit) for unit in (attacker, target)]
_rows_scale = table.step("scale_of_row", largest(*_own_scales))
_sets_scale = table.step(
    "sets_scale", when((_rows_scale > 0) & ~any_of(scales.differs(own, _rows_scale) for own in _own_scales))
)
_by_rows = _rows_scale.at(_sets_scale.position_of(1))
# As in the odds, a unit on the Plan sets it though it has yet to arrive or to fight.
_planned_scales = Extension(plan.plan.table, "scales").step(
    "own_scale", units.own_scale.at(plan.plan.roster_row)
)
_first_scale = when(_by_rows > 0, _by_rows, _planned_scales.max())
_scale = table.step("battle_scale", _first_scale)


def _standing(
    steps: Table, whose: str, unit: Fighter, scale: Number, sums: Sequence[Number], dealt: Number
) -> Standing:
    """A unit after the rows so far. `sums` are of its changes in hp, troops per hp, damage taken and kills."""
    full, (lost, thinned, taken, killed) = (
        scales.in_battle(steps, whose, unit.roster_row, scale, unit.count),
        sums,
    )
    hp = steps.step(f"{whose}hp", full.hp - lost)
    per_hp = steps.step(f"{whose}troops_per_hp", combat.troops_per_hp(full) + thinned)
    return Standing(full, hp, per_hp, taken, dealt, killed)


_attacker = _standing(
    table, "attackers_", log.attacking, _scale, [one.attackers for one in _changes], _attackers_dealt
)
_target = _standing(table, "targets_", log.struck, _scale, [one.targets for one in _changes], _targets_dealt)
_bonus = table.step("damage_bonus", _attacker.damage_bonus)
_troops = table.step("troops_before", _target.troops)

_just_lost = table.given("targets_troops_just_lost")
# A row picks its target, or withdraws from it, as it stood before the blows that tie with the row.
_holding = table.step("troops_before_this_moment", _troops + _just_lost)

# This is one key for the round and the attacker, since rounds stop at 999.
_turn = table.step("round_and_attacker", rounds.number + 1000 * log.attacker.row)
_turn_and_target = table.step("round_attacker_and_target", _turn * MORE_THAN_ANY_ROSTER + log.target.row)
_has_cast, _has_fought, _has_charged = (
    table.given(f"earlier_{name}") for name in ("spells", "fighting", "charges")
)
table.check(any_of(scales.differs(own, _scale) for own in _own_scales), scales.TWO_SCALES)
table.check(_fights & attacker.equals(0), "Pick the attacker.", log.attacker.typed)
table.check(
    (attacker > 0) & _attacker.destroyed, "The attacker has already been destroyed.", log.attacker.typed
)
table.check(log.target.given & (_holding <= 0), "The target has already been destroyed.", log.target.typed)
table.check(_fights & (_has_cast > 0), "A caster's unit does not fight in that round.")
table.check(_spell & (_has_fought > 0), "A unit that has fought in this round cannot also cast.")
table.check(
    _withdraws & (_has_charged > 0),
    "A unit cannot withdraw in the round that it charged that enemy.",
)
table.check(
    ~_takes_amount & amount.given, "Amount is only for a spell, flat damage or a hero's kills.", amount
)
_amount = amount.otherwise(0)
table.check(_hero & (_amount > _holding), TOO_MANY_KILLS, amount)
concentration.work_out(_spell, _scale)

_done = table.flag_step(
    "done", (attack.is_attack & attack.rolled) | (_takes_amount & amount.given & concentration.is_settled)
)
_struck = attack.damage(_bonus, units.ac.at(target), attack.d20.otherwise(0), attack.dice.otherwise(0))
_cast = when(concentration.is_lost, 0, combat.spell_damage(_amount, _target.full.scale))
_other = when(_spell, _cast, _amount)
damage = table.step("damage", when(_done & ~_hero, when(attack.is_attack, _struck, _other), BLANK), WHOLE)
_kills = table.step("hero_kills", when(_hero, least(_amount, _troops)))
_aftermath = Aftermath(table, _target, damage.otherwise(0), _kills)
_after, hp_left, troops_left = _aftermath.after, _aftermath.hp_left, _aftermath.troops_left
morale = table.step("morale", _after.morale, SIGNED)

_sums = (
    log.record(_lost, _target.hp - _after.hp),
    log.record(_thinned, _after.troops_per_hp - _target.troops_per_hp),
    log.record(_taken, _aftermath.harm),
    log.record(_killed, _kills),
)
_dealing = table.step("damage_dealt", when(table.sound, _aftermath.harm))
_attackers_dealt.carry(_dealing, log.attacker.row, log.attacker.row)
_targets_dealt.carry(_dealing, log.attacker.row, log.target.row)

_in_a_turn = table.flag_step("counts_in_a_turn", table.sound & (rounds.number > 0) & (attacker > 0))
_has_cast.carry(table.step("casting", when(_in_a_turn & _spell)), _turn, _turn)
_has_fought.carry(table.step("fighting", when(_in_a_turn & _fights)), _turn, _turn)
_has_charged.carry(
    table.step("charging", when(_in_a_turn & log.action.is_("charge"))), _turn_and_target, _turn_and_target
)

_troops_lost = table.step("troops_lost", when(table.sound, _troops - troops_left))
log.carry_this_moment(_just_lost, _troops_lost, log.target.row)
concentration.follow(_troops_lost)
rounds.play(
    _attacker.initiative(),
    log.target.given & ~_target.destroyed & _after.destroyed,
    is_melee=attack.is_attack & ~attack.ranged,
)

_to_withdraw = table.step(
    "withdrawal_roll",
    combat.withdrawal_roll(
        units.attack_bonus.at(attacker), units.ac.at(target), combat.damage_bonus(_target.full, _holding)
    ),
)
_withdrawal = words_first(
    [
        (~attack.d20.given, join("Roll d20: it needs ", _to_withdraw, " to get away.")),
        (attack.d20.otherwise(0) >= _to_withdraw, "It gets away: step it 5 feet, facing as it likes."),
    ],
    join("It is held: it needed ", _to_withdraw, "."),
)
_extra = words(attack.ability, join(" and ", units.extra_damage.at(attacker)))
_spell_remark = table.text_step("concentration_remark", concentration.remark)
remark = rounds.remark(
    words_first(
        [
            (_withdraws, _withdrawal),
            (_spell_remark.given, _spell_remark),
            (
                ~_done & attack.is_attack,
                join("Roll d20, and the dice of ", units.damage.at(attacker), _extra, "."),
            ),
            (~_done, "Type the Amount."),
            (_after.destroyed, "Destroyed."),
        ],
        join("Troops lost: ", _troops - troops_left, "."),
    )
)
_left = log.of_the_target(hp_left, troops_left, morale)

status, _unit = log.status, log.watched.roster_row
_now = _standing(
    status, "now_", log.watched, _first_scale, _sums, _dealing.sum_where(log.attacker.row, log.watched.row)
)
status_hp = status.step("hp_left", _now.hp, WHOLE)
status_troops = status.step("troops_left", _now.troops, WHOLE)
status_morale = status.step("morale", _now.morale, SIGNED)
_turn_shown, _next_line = rounds.show(_now.destroyed)
_STATUS = [
    status_hp,
    status_troops,
    status.step("strength", status_troops.over(_now.full.troops), SHARE),
    status.step("damage_bonus", _now.damage_bonus, SIGNED),
    status_morale,
    status.step("initiative", _now.initiative(), SIGNED),
    _turn_shown,
    status.step("ac", units.ac.at(_unit), WHOLE),
    status.step("attack_bonus", units.attack_bonus.at(_unit), SIGNED),
    status.step("scale", _now.full.scale, WHOLE),
]


def page() -> Page:
    picks, rolls = [log.attacker, log.action, log.target], [rounds.roll, attack.d20, attack.dice, amount]
    rare: list[Column] = [attack.distance, attack.ability, log.same_time, rounds.typed, concentration.roll]
    columns: list[Column | Choice] = [
        *picks,
        *rolls,
        attack.facing,
        damage,
        *_left,
        remark,
        *rare,
        *concentration.foes,
    ]
    layout = Layout(
        [21, 12, 21, *[8.5] * 9, 12.5, *[8.5] * 9, 13, *[16] * 4],
        standings=[*[1] * 11, 2],
        rows=[*[1] * 12, 6],
    )
    tracker = log.page(
        "Each round, add an initiative row for each unit, and then a row a blow. The results are the target's.",
        layout,
        _STATUS,
        Losses(_now.destroyed, _now.full.troops - status_troops),
        columns,
        [_next_line],
    )
    return replace(tracker, opening=rounds.opening)
