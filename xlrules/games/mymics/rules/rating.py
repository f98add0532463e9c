"""The five factors that make a force's BFR, and the bonuses that make its BR.

The factors follow the article's "Basic Force Rating", from "Leadership Factor" to "Special Troops Factor".
The bonuses follow its "Battle Rating": "Exceptional Bonuses" and "Conventional Bonuses".
"""

from xlrules.engine import BLANK, Amount, Condition, Number, NumberColumn, least, total, when, when_first
from xlrules.engine.kinds import FINE_SHARE, NUMBER, SHARE, whole
from xlrules.games.mymics.rules import forces as force
from xlrules.games.mymics.rules import house_rules as rules
from xlrules.games.mymics.rules import today
from xlrules.games.mymics.rules.forces import table
from xlrules.games.war_machine.rules.troop_class import add_troop_class
from xlrules.model.system import overridable

_POINTS = whole(0, 10_000)


def _points(name: str, rule: Number, why: str) -> NumberColumn:
    return table.step(f"{name}_points", rule, NUMBER, why)


def _earned(name: str, share: Number, rate: rules.Rate, who: str) -> NumberColumn:
    return table.step(name, rate.on(share), rate.each.kind, f"{share} {who}: {rate}")


def _factor(name: str, rule: Number, why: str) -> NumberColumn:
    return overridable(table, f"{name}_factor", rule.rounded(), _POINTS, why)


def _bonus(name: str, rule: Number, why: str) -> NumberColumn:
    return overridable(table, f"{name}_bonus", rule, FINE_SHARE, why)


_divisor = table.step(
    "level_divisor", when(force.different_class, rules.stranger_divisor, rules.level_divisor)
)
leadership_factor = _factor(
    "leadership",
    force.leader_level / _divisor + (force.tactics + force.leadership) / rules.skill_divisor,
    f"level {force.leader_level} / {_divisor} + (tactics {force.tactics} + leadership {force.leadership})"
    f" / {rules.skill_divisor}, rounded",
)

_enough_officers = force.officers.equals(0) | (force.officers * rules.troops_per_officer >= force.troops)
experience_factor = _factor(
    "experience",
    _points(
        "officer",
        when(_enough_officers, rules.officer_points * force.officer_level.rounded_down()),
        f"average level {force.officer_level}: {rules.officer_points} per whole level,"
        f" given one officer to {rules.troops_per_officer} troops",
    )
    + _points(
        "troop",
        rules.troop_points * force.troop_level.rounded_down(),
        f"average level {force.troop_level}: {rules.troop_points} per whole level",
    )
    + _earned("veteran_points", today.veterans, rules.veterans, "veterans"),
    "officers + troops + veterans",
)


def _months(name: str, months: Number, points: Number, cap: Number) -> NumberColumn:
    return _points(name, least(cap, points * months), f"{months} months: {points} each, at most {cap}")


_drill = (
    _months("trained", today.months_trained, rules.trained_points, rules.trained_cap)
    + _months("with_leader", today.months_with_leader, rules.with_leader_points, rules.with_leader_cap)
    + _months("on_duty", today.months_on_duty, rules.on_duty_points, rules.on_duty_cap)
)
_prior, _trained = today.months_prior, today.months_trained
_times_over = 1 + when(_prior > _trained) + when(_prior > 2 * _trained)
history = table.step(
    "history",
    when(_prior > 3 * _trained, 1, least(1, rules.history_rate * _times_over)),
    SHARE,
    f"{_prior} months in four years, {_trained} in the last: in full above 3 to 1",
)
_printed = _points(
    "printed",
    when(force.uses_printed_training, force.printed_training, BLANK),
    "the printed Training Factor stands in for points × history, while the months are blank",
)


def cohesion_at(replacements: Number) -> Number:
    """The share of its training that a force keeps with this share of replacements."""
    bands: list[tuple[Condition, Amount]] = [
        (replacements <= rules.few_replacements, 1),
        (replacements <= rules.some_replacements, rules.some_cohesion),
        (replacements < rules.many_replacements, rules.many_cohesion),
    ]
    return when_first(bands, 0)


cohesion = table.step(
    "cohesion",
    cohesion_at(today.replacements),
    SHARE,
    f"{today.replacements} replacements: in full up to {rules.few_replacements}",
)
training_factor = _factor(
    "training", _printed.otherwise(_drill * history) * cohesion, "those points × history × cohesion, rounded"
)

_superior = force.weapon_quality.is_("superior") | (force.enchanted_weapons > rules.mostly_enchanted)
_weapons = _points(
    "weapon",
    when(_superior, rules.superior_weapons, when(force.weapon_quality.is_("average"), rules.average_weapons)),
    f"{rules.average_weapons} if average; {rules.superior_weapons} if superior"
    f" or over {rules.mostly_enchanted} enchanted",
)
_arms = (
    _weapons
    + _points(
        "second_weapon",
        when((force.second_weapon > 0) & (_weapons > 0), rules.second_weapon),
        f"{rules.second_weapon} for a second weapon as good, unless both are poor",
    )
    + _points(
        "armour",
        rules.armour_points * (when(force.ac <= rules.good_ac) + when(force.ac <= rules.fine_ac)),
        f"AC {force.ac}: {rules.armour_points} at AC {rules.good_ac} or lower, and again at AC {rules.fine_ac}",
    )
)
_enchantment = (
    1
    + _earned("weapon_enchantment", force.enchanted_weapons, rules.enchanted_weapons, "enchanted weapons")
    + _earned("armour_enchantment", force.enchanted_armour, rules.enchanted_armour, "enchanted armour")
)
equipment_factor = _factor(
    "equipment", _arms * _enchantment, "weapons + armour, raised by enchantment, rounded"
)

special_factor = _factor(
    "special",
    _points(
        "talent",
        when(force.special_troops >= rules.special_share, rules.special_points),
        f"{force.special_troops} with a racial talent: {rules.special_points} from {rules.special_share}",
    )
    + _earned("nine_hd_points", force.nine_hd, rules.nine_hd, "with 9 or more hit dice")
    + _earned("inherent_magic_points", force.inherent_magic, rules.inherent_magic, "with an innate power"),
    "talent + hit dice + innate powers",
)

FACTORS = (leadership_factor, experience_factor, training_factor, equipment_factor, special_factor)
bfr = overridable(
    table,
    "bfr",
    least(rules.bfr_cap, total(*FACTORS)),
    _POINTS,
    f"{' + '.join(map(str, FACTORS))}, at most {rules.bfr_cap}",
)

mounted_bonus = _bonus(
    "mounted",
    least(
        rules.mounted_cap,
        _earned("for_cavalry", force.cavalry, rules.cavalry, "cavalry")
        + _earned("for_heavy_cavalry", force.heavy_cavalry, rules.heavy_cavalry, "heavy cavalry")
        + _earned("for_large_mounts", force.large_mounts, rules.large_mounts, "on large mounts"),
    ),
    f"all mounted troops, at most {rules.mounted_cap}",
)
missile_bonus = _bonus(
    "missile",
    least(
        rules.missile_cap,
        _earned("for_short_missiles", force.short_missiles, rules.short_missiles, "with short range")
        + _earned("for_medium_missiles", force.medium_missiles, rules.medium_missiles, "with medium range")
        + _earned("for_long_missiles", force.long_missiles, rules.long_missiles, "with long range"),
    ),
    f"all missiles, at most {rules.missile_cap}",
)
heavy_infantry_bonus = _bonus(
    "heavy_infantry",
    least(
        rules.infantry_cap,
        _earned("for_set_weapons", force.set_weapons, rules.set_weapons, "with weapons to set")
        + _earned("for_heavy_infantry", force.heavy_infantry, rules.heavy_infantry, "heavy infantry"),
    ),
    f"set weapons and heavy infantry, at most {rules.infantry_cap}",
)
_pieces = (force.artillery * rules.artillery_troops).over(force.troops).rounded_down()
artillery_bonus = _bonus(
    "artillery",
    least(rules.artillery_cap, rules.artillery_rate * _pieces),
    f"{force.artillery} pieces: {rules.artillery_rate} per whole piece to {rules.artillery_troops} troops,"
    f" at most {rules.artillery_cap}",
)
_quick, _shooting, _fast = (
    when(share > rules.manoeuvre_share) for share in (force.move_12, force.mobile_missiles, force.move_24)
)
manoeuvre_bonus = _bonus(
    "manoeuvre",
    rules.manoeuvre_rate * (_quick + _shooting + _fast),
    f"{force.move_12} move 12, {force.mobile_missiles} shoot on the move, {force.move_24} move 24:"
    f" {rules.manoeuvre_rate} for each over {rules.manoeuvre_share}",
)

earned_bonus = table.step(
    "earned_bonus",
    mounted_bonus + missile_bonus + heavy_infantry_bonus + artillery_bonus + manoeuvre_bonus,
    FINE_SHARE,
)
_in_full = least(earned_bonus, rules.full_bonus)
conventional_bonus = _bonus(
    "conventional",
    least(rules.conventional_cap, _in_full + (earned_bonus - _in_full) * rules.excess_rate),
    f"{earned_bonus} earned: in full to {rules.full_bonus}, then {rules.excess_rate} of the rest,"
    f" at most {rules.conventional_cap}",
)
exceptional_bonus = _bonus(
    "exceptional",
    _earned("for_low_casters", force.low_casters, rules.low_casters, "low casters")
    + _earned("for_high_casters", force.high_casters, rules.high_casters, "high casters")
    + _earned("for_healers", force.healers, rules.healers, "healers")
    + _earned("for_flying", force.flying, rules.flying, "flying"),
    "casters + healers + fliers",
)

br = overridable(
    table,
    "br",
    (bfr * (1 + conventional_bonus + exceptional_bonus)).rounded(),
    _POINTS,
    f"{bfr} × (100% + {conventional_bonus} + {exceptional_bonus}), rounded",
)
troop_class = add_troop_class(table, bfr)
