"""The tracker: one row an attack or other event, with each unit's health and Magnitude."""

from xlrules.engine import (
    BLANK,
    Choice,
    Column,
    Condition,
    Number,
    Table,
    Text,
    choose,
    join,
    when,
    words,
    words_first,
)
from xlrules.engine.kinds import SIGNED, WHOLE, whole
from xlrules.games.mail_and_steel.pages import attacks
from xlrules.games.mail_and_steel.pages.attacks import Exchange, pool, pool_against
from xlrules.games.mail_and_steel.rules import combat, lists, plan, units
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules.combat import AttackPools, Situation
from xlrules.games.mail_and_steel.rules.standing import Aftermath, Standing, start_with
from xlrules.model.lineup import Fighter
from xlrules.model.pages import Page
from xlrules.model.pairs import pick_option
from xlrules.model.turn_log import Layout, TurnLog
from xlrules.model.turn_outcome import Losses

log = TurnLog(
    units.campaign,
    plan.plan,
    attacks.KINDS
    | {"area damage": "area; spell", "flat damage": "flat", "rout check": "rout", "new order": "order"},
    "Blank means melee. Area damage is soaked and rolled; flat damage is health levels.",
)
table, action = log.table, log.action
attack_roll, defence_roll, damage_roll, rout_roll = (
    attacks.roll_field(table, name, label=f"{name.title()} roll")
    for name in ("attack", "defence", "damage", "rout")
)
amount = table.number(
    "amount", whole(0, 200), "Area damage before soak, or health levels of flat damage.", BLANK
)
defence = pick_option(table, "defence", combat.DEFENCES, "Blank means the better of the two.")
cover = table.number(
    "cover", whole(0, 10), "What the target's cover adds to the difficulty. Blank means the Plan's.", BLANK
)
new_order = choose(table, "new_order", lists.order_names, "The order that the target takes from here on.")
log.start(is_hostile=~action.is_("new order"))

_lost, _wounds, _reordered = map(log.running, ("magnitude_lost", "wounds", "order_change"))


def _standing(
    steps: Table, names: str, fighter: Fighter, lost: Number, wounds: Number, reordered: Number
) -> Standing:
    """A unit after the changes so far. Its order is carried as a change of row in the list of orders."""
    unit = fighter.roster_row
    start = start_with(steps, names.format("first_magnitude"), unit, fighter.count)
    return Standing(
        unit,
        steps.step(names.format("magnitude"), start.magnitude - lost),
        steps.step(names.format("health_lost"), wounds),
        steps.step(names.format("order"), units.order.row.at(unit) + reordered),
        planned=start,
    )


_attacker = _standing(
    table, "attackers_{}", log.attacking, _lost.attackers, _wounds.attackers, _reordered.attackers
)
_target = _standing(table, "targets_{}", log.struck, _lost.targets, _wounds.targets, _reordered.targets)
_is_attack = table.flag_step("is_attack", action.row <= len(attacks.KINDS))
_area, _flat = action.is_("area damage"), action.is_("flat damage")
_situation = Situation(
    ranged=action.is_("ranged"),
    cover=cover.otherwise(plan.cover.at(log.struck.plan_row)),
    aim=table.one,  # The first aim is the unit itself.
    defence=defence.row,
    own_soak=units.leader_soak.at(_target.unit),
)
attack = AttackPools(table, _attacker, _target, _situation)
exchange = Exchange(table, attack, attack_roll, defence_roll)
damage_dice = table.step(
    "dice_of_damage",
    when(
        _is_attack,
        exchange.damage_dice,
        when(_area & amount.given, combat.area_damage_dice(amount, attack.soak), BLANK),
    ),
    WHOLE,
    label="Damage dice",
)
_dice = damage_dice.otherwise(0)
_levels = table.step(
    "levels", when(_flat, amount.otherwise(0), combat.levels_dealt(_dice, damage_roll.otherwise(0)))
)
aftermath = Aftermath(table, _target, _levels, rout_roll, action.is_("rout check"))

table.check(_is_attack & ~log.attacker.given, "Pick the attacker.", log.attacker.typed)
table.check(
    log.attacker.given & _attacker.beaten, "The attacker is already out of the fight.", log.attacker.typed
)
table.check(_target.beaten, "The target is already out of the fight.", log.target.typed)
table.check(_is_attack & ~attack.possible, attacks.CANNOT, action.typed)
table.check(amount.given & ~_area & ~_flat, "Amount is only for area damage and flat damage.", amount)
table.check(
    new_order.given & ~action.is_("new order"), "Pick the action “new order” to change it.", new_order.typed
)
for _roll, _impossible in {
    "attack": _is_attack & attacks.impossible(attack_roll, attack.dice),
    "defence": _is_attack & attacks.impossible(defence_roll, attack.defence_dice),
    "damage": damage_dice.given & attacks.impossible(damage_roll, _dice, rules.damage_tens_double),
    "rout": aftermath.checks & attacks.impossible(rout_roll, aftermath.rout_dice),
}.items():
    table.check(_impossible, attacks.too_many(_roll))

_after = aftermath.after
_sums = (
    log.record(_lost, _target.magnitude - _after.magnitude),
    log.record(_wounds, _after.wounds - _target.wounds),
    log.record(_reordered, when(new_order.given, new_order.row - _target.order)),
)

_defence = words(
    attack.defends, join(words(attack.parries, "; parry ", "; dodge "), pool(attack.defence_dice))
)
_what_now: list[tuple[Condition, Text | str]] = [
    (_is_attack & ~exchange.rolled, join("Roll attack ", pool(attack.dice), _defence, ".")),
    ((_area | _flat) & ~amount.given, "Type the Amount."),
    (action.is_("new order") & ~new_order.given, "Pick the New order."),
    (_is_attack & ~combat.hits(exchange.excess.otherwise(0)), "A miss."),
    ((_dice > 0) & ~damage_roll.given, join("Roll damage: ", pool(_dice), ".")),
    (
        aftermath.checks & ~rout_roll.given,
        join("Roll for rout: ", pool_against(aftermath.rout_dice, aftermath.rout_difficulty), "."),
    ),
    (_after.beaten, "Out of the fight."),
    (aftermath.routed > 0, join("It routs, and loses ", aftermath.routed, " Magnitude by that.")),
    (aftermath.falls, "It loses a Magnitude, and holds."),
    (aftermath.checks, "It holds."),
]
_remark = words_first(_what_now, words(_levels > 0, join("Health levels lost: ", _levels, ".")))
left = attacks.what_is_left(table, _after)

status = log.status
_now = _standing(status, "{}_now", log.watched, *_sums)
status_left = attacks.what_is_left(status, _now)
_STATUS = [
    *status_left,
    status.step("wound_penalty", 0 - _now.penalty, SIGNED),
    status.step("initiative", _now.initiative, SIGNED),
    status.text_step("order", lists.order_names.names.at(_now.order)),
    status.step(
        "survival_difficulty",
        _now.start.magnitude - status_left[0],
        WHOLE,
        label="Difficulty to survive",
    ),
]


remark = log.remark(_remark)


def page() -> Page:
    typed: list[Column | Choice] = [
        log.attacker,
        action,
        log.target,
        attack_roll,
        defence_roll,
        damage_roll,
        rout_roll,
        amount,
    ]
    layout = Layout(
        [21, 12, 21, 10, 12, *[10] * 4, 7, 10, 7, 10.5, 8, 8, *[9.5] * 6],
        standings=[*[1] * 8, 3, *[1] * 5, 2, 2],
        rows=[*[1] * 15, 6],
    )
    return log.page(
        "One row an event: type the successes on the dice alone, as What now asks.",
        layout,
        _STATUS,
        Losses(_now.beaten, _now.start.troops - status_left[-1]),
        [*typed, defence, cover, new_order, log.same_time, *left, remark],
    )
