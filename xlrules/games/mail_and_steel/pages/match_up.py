"""The match-up page: each leader's figures against the other's unit, and one exchange of blows."""

from xlrules.engine import BLANK, Choice, Column, Number, Table, choose, join, when, words
from xlrules.engine.kinds import SIGNED, WHOLE, whole
from xlrules.games.mail_and_steel.pages import attacks
from xlrules.games.mail_and_steel.pages.attacks import Exchange, pool, pool_against
from xlrules.games.mail_and_steel.rules import combat, lists, units
from xlrules.games.mail_and_steel.rules import house_rules as rules
from xlrules.games.mail_and_steel.rules.combat import AttackPools, Situation
from xlrules.games.mail_and_steel.rules.standing import Aftermath, Standing, survival_dice
from xlrules.model.pages import Page
from xlrules.model.pairs import NOBODY_LEFT, Pair, of_the_enemy, other_side, pick_option

pair = Pair("match_up", units.listing, "unit", "A unit from Units.")
sides = pair.table
order = choose(
    sides, "order", lists.order_names, "Blank means its order on Units.", label="Order, if changed"
)
lost = sides.number("magnitude_lost", whole(0, 30), "So far in this battle.")
wounds = sides.number(
    "wounds", whole(0, 29), "Health levels lost at its present Magnitude.", label="Health levels lost"
)
kind = pick_option(sides, "attack", attacks.KINDS, "Blank means melee.", label="Attacks by")
aim = pick_option(
    sides, "aim", combat.AIMS, "Blank means the unit. Singling someone out costs dice.", label="Aims at"
)
defence = pick_option(
    sides, "defence", combat.DEFENCES, "Blank means the better of the two.", label="Defends by"
)
cover = sides.number("cover", whole(0, 10), "What its cover adds to the difficulty to hit it.")
own_soak = sides.number(
    "own_soak",
    whole(0, 60),
    "Blank means the leader's. Type a singled-out character's soak, or what is left when armour is bypassed.",
    BLANK,
    label="Own soak, if other",
)
attack_roll = attacks.roll_field(sides, "attack", label="Attack roll")
defence_roll = attacks.roll_field(sides, "defence", label="The enemy's defence roll")
damage_roll = attacks.roll_field(sides, "damage", label="Damage roll")
rout_roll = attacks.roll_field(sides, "rout", label="The enemy's rout roll")

_magnitude = sides.step("magnitude", units.magnitude.at(pair.unit) - lost)
_order = sides.step("order_in_use", when(order.given, order.row, units.order.row.at(pair.unit)))
_ranged = sides.flag_step("ranged", kind.is_("ranged"))
_typed = Standing(pair.unit, _magnitude, wounds, _order)
sides.check(units.campaign.none_left.at(pair.unit), NOBODY_LEFT, pair.pick.typed)
sides.check(_typed.beaten, "A unit that has lost so much Magnitude is gone.", lost)
sides.check(
    wounds >= _typed.health, "At Incapacitated it loses a Magnitude and heals: type that instead.", wounds
)


def _standing(table: Table, whose: str, side: Number) -> Standing:
    columns = {"unit": pair.unit, "magnitude": _magnitude, "wounds": wounds, "order": _order}
    return Standing(*(table.step(f"{whose}_{name}", column.at(side)) for name, column in columns.items()))


# A row for each side's attack on the other.
strikes = pair.worked_out("strikes")
_row, _enemy = strikes.row, other_side(strikes.row)
_attacker, _target = _standing(strikes, "own", _row), _standing(strikes, "enemys", _enemy)
_situation = Situation(
    _ranged.at(_row), cover.at(_enemy), aim.row.at(_row), defence.row.at(_enemy), own_soak.blank_or_at(_enemy)
)
attack = AttackPools(strikes, _attacker, _target, _situation)
_at_unit = _situation.aim.equals(combat.AT_UNIT)
_attack_roll, _defence_roll, _damage_roll, _rout_roll = (
    strikes.step(roll.name, roll.blank_or_at(_row))
    for roll in (attack_roll, defence_roll, damage_roll, rout_roll)
)
exchange = Exchange(strikes, attack, _attack_roll, _defence_roll)
_levels = strikes.step(
    "levels",
    when(_at_unit, combat.levels_dealt(exchange.damage_dice.otherwise(0), _damage_roll.otherwise(0))),
)
aftermath = Aftermath(strikes, _target, _levels, _rout_roll)

_NO = "cannot"
_own_unit = _attacker.unit
_attack_pool = words(attack.has_pool, pool(attack.dice, attack.added), "needs a pool on Units")
_figures = [
    strikes.text_step("attack", words(attack.possible, _attack_pool, _NO)),
    attack.difficulty,
    strikes.text_step(
        "damage", words(attack.possible, join(attack.damage, ", at least ", pool(attack.least_dice)), _NO)
    ),
    strikes.text_step(
        "parry",
        words(
            attack.can_parry.at(_enemy),
            pool(of_the_enemy(attack.parry_dice, strikes), of_the_enemy(attack.parry_added, strikes)),
            _NO,
        ),
    ),
    strikes.text_step(
        "dodge", pool(of_the_enemy(attack.dodge_dice, strikes), of_the_enemy(attack.dodge_added, strikes))
    ),
    strikes.step("own_soak", of_the_enemy(attack.soak, strikes), WHOLE, label="Soak"),
    strikes.step(
        "defensive_essence", units.defensive_essence.at(_own_unit), WHOLE, label="Essence, to defend"
    ),
    strikes.step("initiative", _attacker.initiative, SIGNED, label="Initiative, with a d10"),
    strikes.step(
        "range",
        when(units.reach.at(_own_unit) > 0, units.reach.at(_own_unit), BLANK),
        WHOLE,
        label="Range (yards)",
    ),
]
_now = [
    strikes.step("magnitude", _attacker.magnitude, WHOLE),
    strikes.text_step("order", lists.order_names.names.at(_attacker.order)),
    strikes.step("wound_penalty", 0 - _attacker.penalty, SIGNED),
]

# This is a table of its own, so that a wrong roll blanks only what follows from it.
outcome = pair.worked_out("outcome")
_side = outcome.row
outcome.check(~attack.possible.at(_side) & _attack_roll.blank_or_at(_side).given, attacks.CANNOT)
outcome.check(~attack.has_pool.at(_side) & _attack_roll.blank_or_at(_side).given, attacks.NO_POOL)
_damage_dice = exchange.damage_dice.otherwise(0)
for _roll, _impossible in {
    "attack": attacks.impossible(_attack_roll, attack.dice),
    "defence": attacks.impossible(_defence_roll, attack.defence_dice),
    "damage": exchange.rolled & attacks.impossible(_damage_roll, _damage_dice, rules.damage_tens_double),
    "rout": aftermath.checks & attacks.impossible(_rout_roll, aftermath.rout_dice),
}.items():
    outcome.check(strikes.flag_step(f"{_roll}_is_impossible", _impossible).at(_side), attacks.too_many(_roll))
_hit = strikes.flag_step("hit", exchange.rolled & combat.hits(exchange.excess.otherwise(0)))
_defended = strikes.text_step(
    "defence",
    words(
        attack.defends,
        join(words(attack.parries, "parry, ", "dodge, "), pool(attack.defence_dice, attack.defence_added)),
        "none",
    ),
    label="The enemy defends by",
)
_verdict = strikes.text_step(
    "verdict", words(_hit, join("hits: roll ", pool(exchange.damage_dice)), words(exchange.rolled, "misses"))
)
verdict = outcome.text_step("result", words(attack.possible.at(_side), _verdict.at(_side)))
_rout_check = strikes.text_step(
    "rout_check",
    words(
        aftermath.checks,
        pool_against(aftermath.rout_dice, aftermath.rout_difficulty),
        words(_hit & ~_at_unit, "none: the unit is unhurt"),
    ),
)
rout_check = outcome.text_step("rout_check", _rout_check.at(_side), label="The enemy's rout check")
left = [
    outcome.step(
        one.name, when(_verdict.at(_side).given, one.at(_side), BLANK), WHOLE, label=f"The enemy's {what}"
    )
    for one, what in zip(
        attacks.what_is_left(strikes, aftermath.after), ("Magnitude", "health", "troops"), strict=True
    )
]

_survival = strikes.text_step(
    "survival",
    words(
        lost.at(_row) > 0,
        pool_against(survival_dice(_own_unit), lost.at(_row)),
        "no roll is needed",
    ),
    label="The leader, to survive",
)
_rout_now = strikes.text_step(
    "rout_now",
    words(
        _attacker.can_rout,
        pool_against(_attacker.rout_dice, _attacker.rout_difficulty),
        "never",
    ),
    label="A rout check now",
)


def page() -> Page:
    right = 4
    situation: list[Column | Choice] = [pair.pick, order, lost, wounds, kind, aim, defence, cover, own_soak]
    blocks = [
        pair.block("The two units", [*situation, *_now], problems=[sides]),
        pair.block(
            "Each leader, against this enemy",
            [attack.magnitude, *_figures],
            _figures[:1],
            note="“9 dice +3” is nine dice, with three successes added.",
            left=right,
        ),
        pair.block(
            "Type the successes on each one's dice",
            [attack_roll, _defended, defence_roll, verdict, damage_roll, rout_check, rout_roll, *left],
            [verdict],
            problems=[outcome],
        ),
        pair.block(
            "Rout, and after the battle",
            [_rout_now, _survival],
            note="Each named character rolls Wits + Willpower against the Magnitude lost, or takes d10 lethal.",
            left=right,
        ),
    ]
    purpose = "Pick two units and the situation to read each leader's adjusted figures, then type the successes rolled."
    return Page("Match-up", purpose, [24, 23, 23, 2, 23, 23, 23], blocks, opening=pair.opening)
