"""The tracker: one row an attack or other event, with each unit's health and Magnitude."""

from collections.abc import Sequence
from dataclasses import replace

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
from xlrules.games.mail_and_steel.pages.characters import Characters
from xlrules.games.mail_and_steel.rules import combat, lists, plan, units
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules.combat import AttackPools, Situation
from xlrules.games.mail_and_steel.rules.individuals import Individual
from xlrules.games.mail_and_steel.rules.standing import Aftermath, Standing, start_with
from xlrules.model.lineup import Fighter
from xlrules.model.pages import Page
from xlrules.model.pairs import pick_option
from xlrules.model.rounds import ROWS, Rounds
from xlrules.model.turn_log import Layout, TurnLog
from xlrules.model.turn_outcome import Losses

log = TurnLog(
    units.campaign,
    plan.plan,
    attacks.KINDS
    | {"area damage": "area; spell", "flat damage": "flat", "rout check": "rout", "new order": "order"},
    "Blank means melee. Area damage is soaked and rolled; flat damage is health levels.",
    ROWS,
)
table, action = log.table, log.action
rounds, characters = Rounds(log, die=10), Characters(log.lineup)
singled = choose(
    table,
    "singles_out",
    characters.listing,
    "Someone on Characters, who takes the damage in place of the unit.",
)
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
log.start(is_hostile=~action.is_("new order") & ~log.is_alone)

_changes = [log.running(name) for name in ("magnitude_lost", "wounds", "order_change", "leaders_penalty")]
_lost, _wounds, _reordered, _leader_hurt = _changes


def _standing(steps: Table, names: str, fighter: Fighter, sums: Sequence[Number]) -> Standing:
    """A unit after the changes so far. Its order is carried as a change of row in the list of orders."""
    unit, (lost, wounds, reordered, leaders_penalty) = fighter.roster_row, sums
    start = start_with(steps, names, unit, fighter.count)
    # Magnitude 0 is a solo unit that still stands, so one that the log has emptied starts a step below that.
    is_empty = (unit > 0) & (fighter.count < 1)
    return Standing(
        unit,
        steps.step(names.format("magnitude"), when(is_empty, -1, start.magnitude - lost)),
        steps.step(names.format("health_lost"), wounds),
        steps.step(names.format("order"), units.order.row.at(unit) + reordered),
        planned=start,
        leaders_penalty=leaders_penalty,
    )


_attacker = _standing(table, "attackers_{}", log.attacking, [one.attackers for one in _changes])
_target = _standing(table, "targets_{}", log.struck, [one.targets for one in _changes])
_wounds_above = table.given("characters_wounds")
_character = Individual(table.step("characters_health", characters.health.at(singled.row)), _wounds_above)
_is_attack = table.flag_step("is_attack", action.row <= len(attacks.KINDS))
_area, _flat = action.is_("area damage"), action.is_("flat damage")
_situation = Situation(
    ranged=action.is_("ranged"),
    cover=cover.otherwise(plan.cover.at(log.struck.plan_row)),
    aim=table.step("aim", when(singled.given, characters.aim.at(singled.row), combat.AT_UNIT)),
    defence=defence.row,
    own_soak=table.step("own_soak", when(singled.given, characters.soak.at(singled.row), BLANK)),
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
_to_unit = table.step(
    "levels_to_the_unit", when(singled.given | ~log.target.given | _target.beaten, 0, _levels)
)
aftermath = Aftermath(table, _target, _to_unit, rout_roll, action.is_("rout check"))
_wounded = _character.after_taking(_levels)

table.check(_is_attack & ~log.attacker.given, "Pick the attacker.", log.attacker.typed)
table.check(
    log.attacker.given & _attacker.beaten, "The attacker is already out of the fight.", log.attacker.typed
)
# A row picks its target as it stood before the blows that tie with the row.
_just_lost, _just_wounded = (
    table.given("targets_magnitude_just_lost"),
    table.given("characters_latest_wounds"),
)
_was_out = replace(_target, magnitude=_target.magnitude + _just_lost).beaten
_was_down = replace(_character, wounds=_character.wounds - _just_wounded).is_down
table.check(log.target.given & _was_out, "The target is already out of the fight.", log.target.typed)
table.check(_is_attack & ~attack.possible, attacks.CANNOT, action.typed)
table.check(_is_attack & ~attack.has_pool, attacks.NO_POOL, log.attacker.typed)
table.check(amount.given & ~_area & ~_flat, "Amount is only for area damage and flat damage.", amount)
table.check(
    new_order.given & ~action.is_("new order"), "Pick the action “new order” to change it.", new_order.typed
)
for _wrong, _message in (
    (~(_is_attack | _area | _flat), "Only an attack or damage can single someone out."),
    (~characters.table.sound.at(singled.row), "That character has a problem on Characters."),
    (
        ~characters.unit.row.at(singled.row).equals(log.target.row),
        "That character is not in the target's unit.",
    ),
    (_was_down, "That character is already Incapacitated."),
):
    table.check(singled.given & _wrong, _message, singled.typed)
for _roll, _impossible in {
    "attack": _is_attack & attacks.impossible(attack_roll, attack.dice),
    "defence": _is_attack & attacks.impossible(defence_roll, attack.defence_dice),
    "damage": damage_dice.given & attacks.impossible(damage_roll, _dice, rules.damage_tens_double),
    "rout": aftermath.checks & attacks.impossible(rout_roll, aftermath.rout_dice),
}.items():
    table.check(_impossible, attacks.too_many(_roll))

_after = aftermath.after
_magnitude_lost = table.step("magnitude_lost", when(table.sound, _target.magnitude - _after.magnitude))
_sums = (
    log.record(_lost, _magnitude_lost),
    log.record(_wounds, _after.wounds - _target.wounds),
    log.record(_reordered, when(new_order.given, new_order.row - _target.order)),
    log.record(
        _leader_hurt, when(characters.leads.at(singled.row) > 0, _wounded.penalty - _character.penalty)
    ),
)
_to_character = table.step("levels_to_the_character", when(table.sound, _wounded.wounds - _character.wounds))
_wounds_above.carry(_to_character, singled.row, singled.row)
log.carry_this_moment(_just_wounded, _to_character, singled.row, singled.row)
log.carry_this_moment(_just_lost, _magnitude_lost, log.target.row)
characters.follow(_to_character, singled.row, _magnitude_lost, log.target.row, log.gate)
rounds.play(
    _attacker.initiative, log.target.given & ~_target.beaten & _after.beaten, is_melee=action.is_("melee")
)

# A unit hesitates while it has begun to do so more often than it has stopped. Its own next turn stops it.
_begun = log.running("hesitations")
_attackers_stops, _targets_stops = table.given("attackers_recoveries"), table.given("targets_recoveries")
_hesitant = table.flag_step("attacker_hesitates", ~rounds.rolls & (_begun.attackers > _attackers_stops))
_stops = table.step("recovers", when(table.sound & _hesitant))
_attackers_stops.carry(_stops, log.attacker.row, log.attacker.row)
_targets_stops.carry(_stops, log.attacker.row, log.target.row)
_all_begun = log.record(_begun, when(aftermath.hesitates & (_begun.targets <= _targets_stops)))

_defence = words(
    attack.defends, join(words(attack.parries, "; parry ", "; dodge "), pool(attack.defence_dice))
)
_name = characters.listing.names.at(singled.row)
_what_now: list[tuple[Condition, Text | str]] = [
    (_target.beaten & ~singled.given, "A blow that ties with this one has put it out of the fight."),
    (_is_attack & ~exchange.rolled, join("Roll attack ", pool(attack.dice), _defence, ".")),
    ((_area | _flat) & ~amount.given, "Type the Amount."),
    (action.is_("new order") & ~new_order.given, "Pick the New order."),
    (_is_attack & ~combat.hits(exchange.excess.otherwise(0)), "A miss."),
    ((_dice > 0) & ~damage_roll.given, join("Roll damage: ", pool(_dice), ".")),
    (
        aftermath.checks & ~rout_roll.given,
        join("Roll for rout: ", pool_against(aftermath.rout_dice, aftermath.rout_difficulty), "."),
    ),
    (singled.given & _wounded.is_down, join(_name, " is Incapacitated.")),
    (
        singled.given,
        join(_name, " has ", _wounded.health_left, " of ", _wounded.health, " health levels left."),
    ),
    (_after.beaten, "Out of the fight."),
    (aftermath.routed > 0, join("It hesitates, and loses ", aftermath.routed, " Magnitude to rout.")),
    (aftermath.hesitates, "It hesitates."),
    (aftermath.falls, "It loses a Magnitude, and holds."),
    (aftermath.checks, "It holds."),
]
remark = rounds.remark(
    words_first(_what_now, words(_levels > 0, join("Health levels lost: ", _levels, "."))),
    before=words(_hesitant, "It cannot move, as it hesitates. "),
)
left = log.of_the_target(*attacks.what_is_left(table, _after))

status = log.status
_now = _standing(status, "{}_now", log.watched, _sums)
_turn, _next_line = rounds.show(_now.beaten)
_is_hesitating = ~_now.beaten & (_all_begun > _stops.sum_where(log.attacker.row, log.watched.row))
status_left = attacks.what_is_left(status, _now)
_STATUS = [
    *status_left,
    status.step("wound_penalty", 0 - _now.penalty, SIGNED),
    status.step("initiative", when(_now.beaten, BLANK, _now.initiative), SIGNED),
    _turn,
    status.text_step("state", words(_is_hesitating, "hesitates")),
    status.text_step("order", lists.order_names.names.at(_now.order)),
    status.step(
        "survival_difficulty",
        _now.start.magnitude - status_left[0],
        WHOLE,
        label="Difficulty to survive",
    ),
]


def page() -> Page:
    rolls = [rounds.roll, attack_roll, defence_roll, damage_roll, rout_roll, amount]
    rare: list[Column | Choice] = [singled, defence, cover, new_order, log.same_time, rounds.typed]
    columns: list[Column | Choice] = [log.attacker, action, log.target, *rolls, *left, remark, *rare]
    layout = Layout(
        [21, 12, 21, *[9.5] * 5, *[10.5] * 5, *[9.5] * 6, 10.5, 10.5, 7, 10.5, 7, 7],
        standings=[*[1] * 10, 2],
        rows=[*[1] * 12, 6, 2],
    )
    tracker = log.page(
        "Each round, add an initiative row for each unit, and then a row an event. Type successes on the dice alone.",
        layout,
        _STATUS,
        Losses(_now.beaten, _now.start.troops - status_left[-1]),
        columns,
        [_next_line],
    )
    return replace(tracker, opening=rounds.opening)
