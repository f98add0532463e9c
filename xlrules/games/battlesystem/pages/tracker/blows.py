"""What each row does to its target, by the steps in `rules/fight.py`, and the state that it leaves for later rows."""

from xlrules.engine import BLANK, NumberColumn, join, least, when, when_first
from xlrules.engine.dice_terms import mean_of, terms_of
from xlrules.engine.kinds import WHOLE
from xlrules.games.battlesystem.pages.tracker import attacks, entries, powers, ranks
from xlrules.games.battlesystem.pages.tracker.entries import (
    attacker,
    by_crt,
    is_area,
    is_change,
    is_flat,
    is_healing,
    is_massed,
    is_morale,
    is_single,
    log,
    table,
    target,
)
from xlrules.games.battlesystem.rules import fight, house_rules, hurt_groups, morale, units
from xlrules.games.battlesystem.rules import plan as orders
from xlrules.games.battlesystem.rules.attacks_on import readable_dice
from xlrules.games.battlesystem.rules.hurt_groups import GROUPS, HurtGroups, Layer
from xlrules.games.battlesystem.rules.plan import plan
from xlrules.model.turn_log import Latest

unit, _amount = attacks.targets_profile, entries.amount.otherwise(0)
is_lone = target.count.equals(1)
# Flat damage on a lone creature comes off its hit points, by either method.
_is_pooled = table.flag_step("is_pooled", is_massed | (is_flat & ~is_lone))

# An Amount of several types is scaled as its mean is.
_dice = table.text_step("dice_rolled", readable_dice(attacks.damage))
_mean = table.step("mean_rolled", mean_of(terms_of(_dice)))
_taken = attacks.multipliers.mean("damage_rolled", attacks.damage, terms_of(_dice))
multiplier = table.step(
    "multiplier",
    when(
        entries.damage_type.given,
        attacks.multipliers.at(entries.damage_type.row),
        when(_mean > 0, _taken / _mean, 1),
    ),
)
whole = table.step("amount_taken", (_amount * multiplier).rounded_down())
_half = table.step(
    "amount_on_a_save",
    when(is_area & ~powers.negates, ((_amount / 2).rounded_down() * multiplier).rounded_down()),
)
most_caught = table.step(
    "most_caught", when(is_area, entries.creatures.otherwise(when(is_lone, 1, powers.catches)))
)
morale_bonus = entries.bonus.otherwise(0) + when(
    target.plan_row > 0, orders.morale_bonus.at(target.row), units.saves["wis"].at(target.row)
)
done = table.flag_step(
    "done",
    entries.roll.given
    | (is_morale & entries.d20.given)
    | (is_single & entries.d20.given & (entries.amount.given | ~attacks.hits))
    | (entries.amount.given & (is_flat | is_healing | (most_caught > 0))),
)
flights = table.step("flees", when(is_morale & done & morale.flees(entries.d20.otherwise(0), morale_bonus)))
flees = flights > 0

table.check(
    by_crt & _is_pooled & unit.lacks_hit_dice,
    "The CRT needs the target's Hit dice. Type them on Units.",
    log.target.typed,
)
table.check(
    by_crt & is_massed & attacks.attackers_profile.lacks_ratio,
    "The CRT needs the attacker's Hit dice. Type them on Units.",
    log.attacker.typed,
)
table.check(
    (most_caught > 0) & (entries.saved > most_caught), "More have saved than were caught.", entries.saved
)
table.check(
    is_area
    & powers.is_known
    & ~_dice.given
    & ~entries.damage_type.given
    & join("", *vars(attacks.defences).values()).given,
    "The sheet cannot read that Area's damage, so pick its Type.",
    entries.damage_type.typed,
)
table.fold_checks("problem_with_units")

# `_gone` counts the fallen and those who fled. `_hurt` is in hit points by either method.
_gone, _hurt, _wound = map(log.running, ("gone", "hurt", "wounded_figure"))
able = table.step("attackers_standing", attacker.count - _gone.attackers)
standing = table.step("targets_standing", target.count - _gone.targets)
_affects_target = ~is_change & ~log.is_alone
_is_down = is_lone & (_hurt.targets >= unit.hp)
table.check(
    log.attacker.given & ~entries.is_bookkeeping & (able <= 0),
    "The attacker is down, destroyed or has fled.",
    log.attacker.typed,
)
table.check(
    _affects_target & (standing <= 0) & ~(is_healing & _is_down),
    "The target is down, destroyed or has fled.",
    log.target.typed,
)
_fronts_gone = []
for _fighter, _whose in (attacker, "attackers"), (target, "targets"):
    _side, _front_gone = plan.side.at(_fighter.plan_row), table.given(f"gone_from_{_whose}_front")
    _fronts_gone.append((_front_gone, table.step(f"{_whose}_side", _side)))
    table.check(
        table.step(f"{_whose}_front_at_first", ranks.front_at_first(_fighter, _side)) > _front_gone,
        f"The {_whose[:-1]} is in the rear, out of melee. Pick a ranged attack under Attacks as.",
        entries.attacks_as.typed,
    )

# Only an area or healing changes the groups, so a row reads them from the target's last such row.
_regroups = table.flag_step("regroups", done & (is_area | is_healing))
_regrouped = table.step(
    "regrouped_on", Latest(table, "groups", when(_regroups, target.row)).before(table.row, target.row)
)
_carried = [
    (table.given(f"last_{number}_before"), table.given(f"depth_{number}_before")) for number in range(GROUPS)
]
_hp = table.step("hp_each", when(target.row > 0, unit.hp, 1))
_groups = HurtGroups(
    table, target.count, _hp, _hurt.targets, _gone.targets, [Layer(*one) for one in _carried]
)

attacking = table.step("attacking", least(able, attacks.most_attackers))
attack = fight.UnitAttack(
    table, attacks.attackers_profile, attacking, attacks.numbers, unit, entries.roll.otherwise(0)
)
hit_dice = table.step("hit_dice_dealt", when(is_massed, attack.hit_dice, fight.as_hit_dice(unit, whole)))
_wounds = fight.wounds_in(unit, _hurt.targets, _wound.targets)
before = fight.Standing(unit, by_crt, table.step("targets_harm", when(by_crt, _wounds, _hurt.targets)))
_dealt = before.by_method(
    fight.wounds_dealt(table, unit, hit_dice), when(is_massed, attack.hit_points, whole)
)
after = fight.Aftermath(table, before, when(done & _is_pooled, _dealt)).after
_pooled = before.by_method(
    fight.hit_points_of_figures(before, after, _hurt.targets), after.hurt - before.hurt
)

_first = fight.Standing(unit, False, _groups.dead * _hp + _groups.lost_by_first)
caught = least(most_caught, standing)
saved = least(entries.saved, caught)
_area = hurt_groups.Area(most_caught, caught - saved, when(is_area, whole), _half)
_hurt_regrouped, _layers = _groups.after(_area, when(is_healing, _amount), table.sound & _regroups)
# The hit points that the row takes from its target, which are negative for healing.
hit_points = table.step(
    "hit_points_dealt",
    when_first(
        [
            (~table.sound | ~done, 0),
            (_regroups, _hurt_regrouped - _hurt.targets),
            (_is_pooled, _pooled),
            (is_flat | (is_single & attacks.hits), fight.one_hit(_first, whole)),
        ],
        0,
    ),
)
for _recalled, _layer in zip(_carried, _layers, strict=True):
    for _given, _step in zip(_recalled, _layer, strict=True):
        assert isinstance(_step, NumberColumn)
        _given.carry(_step, table.row, _regrouped)

hurt_after = _hurt.targets + hit_points
_fallen = hurt_groups.fallen(_hp, hurt_after, _layers)
left = table.step(
    "left",
    when(_affects_target & table.sound, when(flees, 0, target.count - _fallen), BLANK),
    WHOLE,
)
_lost = standing - left.otherwise(standing)
killed = table.step("killed", when(done & entries.is_blow, _lost, BLANK), WHOLE)
was_wounded = _wound.targets > 0
# Healing mends a wound if it is more than this, which is the damage that it takes to make one.
wound_in_hit_points = house_rules.wound_share * unit.ratio * unit.hp
mends = is_healing & (_amount > wound_in_hit_points)
_wound_after = when(by_crt & _is_pooled, when(after.has_wounded_figure), when(mends, 0, _wound.targets))

all_gone = log.record(_gone, _lost)
losses = _gone.changes
all_hurt = log.record(_hurt, hit_points)
has_wounded_figure = log.record(_wound, when(left.otherwise(1) > 0, _wound_after) - _wound.targets) > 0
for _front_gone, _side in _fronts_gone:
    _front_gone.carry(losses, ranks.targets_front, _side)
