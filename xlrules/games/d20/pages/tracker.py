"""The tracker: one row an attack, spell or other blow, with what each unit has left."""

from collections.abc import Sequence

from xlrules.engine import (
    BLANK,
    Choice,
    Column,
    Number,
    Table,
    any_of,
    join,
    largest,
    when,
    words,
)
from xlrules.engine.kinds import SHARE, SIGNED, WHOLE, whole
from xlrules.games.d20.pages.attacks import ATTACKS, TOO_MANY_KILLS, TypedAttack
from xlrules.games.d20.rules import combat, plan, scales, units
from xlrules.games.d20.rules.standing import Aftermath, Standing
from xlrules.model.lineup import Fighter
from xlrules.model.pages import Page
from xlrules.model.turn_log import Layout, TurnLog
from xlrules.model.turn_outcome import Losses

log = TurnLog(
    units.campaign,
    plan.plan,
    ATTACKS | {"spell": "area; area damage", "flat damage": "flat", "hero's kills": "hero; kills; lone hero"},
    "Blank means melee. A spell is scaled down, flat damage is not, and a hero's kills are soldiers.",
)
table, attacker, target = log.table, log.attacking.roster_row, log.struck.roster_row
round_number = table.number(
    "round", whole(1, 999), "Optional. It lets the sheet catch a caster's unit fighting.", BLANK
)
attack = TypedAttack(table, attacker, log.action)
amount = table.number("amount", WHOLE, "A spell's damage as rolled, flat damage, or a hero's kills.", BLANK)
log.start()
_spell, _hero = log.action.is_("spell"), log.action.is_("hero's kills")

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
_first_scale = _rows_scale.at(_sets_scale.position_of(1))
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

_casting = table.step("casting", when(_spell & round_number.given & (attacker > 0)))
# This is one key for the round and the attacker, since rounds stop at 999.
_turn = table.step("round_and_attacker", round_number.otherwise(0) + 1000 * log.attacker.row)
table.check(any_of(scales.differs(own, _scale) for own in _own_scales), scales.TWO_SCALES)
table.check(attack.is_attack & attacker.equals(0), "Pick the attacker.", log.attacker.typed)
table.check(
    (attacker > 0) & _attacker.destroyed, "The attacker has already been destroyed.", log.attacker.typed
)
table.check(_target.destroyed, "The target has already been destroyed.", log.target.typed)
table.check(
    attack.is_attack & (_casting.sum_where(_turn, _turn) > 0), "A caster's unit does not fight in that round."
)
table.check(attack.is_attack & amount.given, "An attack takes its dice, not an Amount.", amount)
_amount = amount.otherwise(0)
table.check(_hero & (_amount > _troops), TOO_MANY_KILLS, amount)

_done = table.flag_step("done", (attack.is_attack & attack.rolled) | (~attack.is_attack & amount.given))
_struck = attack.damage(_bonus, units.ac.at(target), attack.d20.otherwise(0), attack.dice.otherwise(0))
_other = when(_spell, combat.spell_damage(_amount, _target.full.scale), _amount)
damage = table.step("damage", when(_done & ~_hero, when(attack.is_attack, _struck, _other), BLANK), WHOLE)
_kills = table.step("hero_kills", when(_hero, _amount))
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

_extra = words(attack.ability, join(" and ", units.extra_damage.at(attacker)))
_prompt = words(
    attack.is_attack,
    join("Roll d20, and the dice of ", units.damage.at(attacker), _extra, "."),
    "Type the Amount.",
)
_remark = words(
    _done, words(_after.destroyed, "Destroyed.", join("Troops lost: ", _troops - troops_left, ".")), _prompt
)

status, _unit = log.status, log.watched.roster_row
_now = _standing(
    status, "now_", log.watched, _first_scale, _sums, _dealing.sum_where(log.attacker.row, log.watched.row)
)
status_hp = status.step("hp_left", _now.hp, WHOLE)
status_troops = status.step("troops_left", _now.troops, WHOLE)
status_morale = status.step("morale", _now.morale, SIGNED)
_STATUS = [
    status_hp,
    status_troops,
    status.step("strength", status_troops / _now.full.troops, SHARE),
    status.step("damage_bonus", _now.damage_bonus, SIGNED),
    status_morale,
    status.step("initiative", _now.initiative(), SIGNED),
    status.step("ac", units.ac.at(_unit), WHOLE),
    status.step("attack_bonus", units.attack_bonus.at(_unit), SIGNED),
    status.step("scale", _now.full.scale, WHOLE),
]


remark = log.remark(_remark)


def page() -> Page:
    typed: list[Column | Choice] = [
        log.attacker,
        log.action,
        log.target,
        attack.d20,
        attack.dice,
        amount,
        attack.facing,
    ]
    rest = [attack.distance, attack.ability, log.same_time, round_number]
    layout = Layout([21, 12, 21, 8.5, 12, *[8.5] * 17], standings=[*[1] * 10, 3], rows=[*[1] * 15, 7])
    return log.page(
        "One row a blow, in initiative order: type the dice as rolled. The results are the target's.",
        layout,
        _STATUS,
        Losses(_now.destroyed, _now.full.troops - status_troops),
        [*typed, *rest, damage, hp_left, troops_left, morale, remark],
    )
