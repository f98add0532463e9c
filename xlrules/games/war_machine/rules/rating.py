"""The five factors that make a force's BFR, the bonuses that make its BR, and the Quick BR.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlrules.engine import Choice, Condition, Listing, Number, NumberColumn, largest, least, total, when
from xlrules.games.war_machine.rules import lists
from xlrules.games.war_machine.rules.house_rules import Rules
from xlrules.model.bands import row_reached
from xlrules.model.campaign import Campaign

# A function that makes a named step of a rule, with the reason that explains it.
Step = Callable[[str, Number, str], NumberColumn]


@dataclass(frozen=True)
class Force:
    troops: Number
    officers: Number
    leader_level: Number
    leader_modifiers: Number
    name_level: Number
    officer_level: Number
    troop_level: Number
    victories: Number
    routs: Number
    weeks_trained: Number
    weeks_with_leader: Number
    months_on_duty: Number
    weapon_quality: Choice
    second_weapon: Condition
    ac: Number
    demihuman: Condition
    special_monsters: Number
    mounted: Number
    missiles: Number
    long_missiles: Number
    magical: Number
    spellcasters: Number
    flying: Number
    move: Number


@dataclass(frozen=True, eq=False)
class Forces:
    """What a battle needs of a roster, whichever system rated it."""

    listing: Listing
    rules: Rules
    br: NumberColumn
    troops: NumberColumn
    class_rank: NumberColumn
    flying: NumberColumn
    campaign: Campaign


def whole_percent(share: Number) -> Number:
    return (share * 100).rounded_up()


def reaches(share: Number, threshold: Number) -> Condition:
    return whole_percent(share) >= threshold * 100


def basic_force_rating(force: Force, rules: Rules, step: Step, result: Step) -> NumberColumn:
    def counted(name: str, count: Number, what: str, each: Number, cap: Number) -> NumberColumn:
        return step(
            name, least(cap, each * count.rounded_up()), f"{count} {what}: {each} each, at most {cap}"
        )

    leadership = result(
        "leadership_factor",
        force.leader_level.rounded_up()
        + force.leader_modifiers
        + step(
            "name_level_points",
            rules.name_level * whole_percent(force.name_level),
            f"{force.name_level} at level 9 or more: {rules.name_level} per 1%, rounded up",
        ),
        f"level {force.leader_level} + modifiers {force.leader_modifiers} + those points",
    )
    enough_officers = force.officers.equals(0) | (force.officers * rules.troops_per_officer >= force.troops)
    experience = result(
        "experience_factor",
        step(
            "officer_points",
            when(enough_officers, rules.officer * force.officer_level.rounded_up()),
            f"average level {force.officer_level}, rounded up: {rules.officer} per level,"
            f" given one officer to {rules.troops_per_officer} troops",
        )
        + step(
            "troop_points",
            rules.troop * force.troop_level.rounded_up(),
            f"average level {force.troop_level}, rounded up: {rules.troop} per level",
        )
        + counted("victory_points", force.victories, "victories", rules.victory, rules.victory_cap)
        - counted("rout_penalty", force.routs, "routs", rules.rout, rules.rout_cap),
        "officers + troops + victories − routs",
    )
    training = result(
        "training_factor",
        counted("trained_points", force.weeks_trained, "weeks", rules.trained, rules.trained_cap)
        + counted(
            "with_leader_points", force.weeks_with_leader, "weeks", rules.with_leader, rules.with_leader_cap
        )
        + counted("on_duty_points", force.months_on_duty, "months", rules.on_duty, rules.on_duty_cap),
        "trained + with the leader + on duty",
    )
    quality = force.weapon_quality
    equipment = result(
        "equipment_factor",
        step(
            "weapon_points",
            when(
                quality.is_("excellent"),
                rules.excellent_weapons,
                when(quality.is_("good"), rules.good_weapons, rules.average_weapons),
            ),
            f"{rules.average_weapons} if average, {rules.good_weapons} if good,"
            f" {rules.excellent_weapons} if excellent",
        )
        + step(
            "second_weapon_points",
            when(force.second_weapon, rules.second_weapon),
            f"{rules.second_weapon} for a second weapon as good",
        )
        + step(
            "armour_points",
            when(force.ac <= rules.good_ac, rules.armour),
            f"AC {force.ac}: {rules.armour} at AC {rules.good_ac} or lower",
        ),
        "weapons + armour",
    )
    special = result(
        "special_factor",
        step(
            "demihuman_points",
            when(force.demihuman, rules.demihuman),
            f"{rules.demihuman} if all elves or all dwarves",
        )
        + step(
            "monster_points",
            rules.special_monsters * whole_percent(force.special_monsters),
            f"{force.special_monsters} special monsters: {rules.special_monsters} per 1%, rounded up",
        ),
        "demihumans + monsters",
    )
    factors = (leadership, experience, training, equipment, special)
    return result("bfr", total(*factors), " + ".join(map(str, factors)))


def battle_rating(force: Force, rules: Rules, bfr: Number, step: Step, result: Step) -> NumberColumn:
    bonus = step(
        "each_bonus",
        largest(0, (bfr * rules.bonus_rate).rounded_up()),
        f"{rules.bonus_rate} of {bfr}, rounded up",
    )

    def earned(name: str, share: Number, who: str, thresholds: Sequence[Number]) -> NumberColumn:
        times = total(*(when(reaches(share, threshold)) for threshold in thresholds))
        return step(
            name, bonus * times, f"{share} {who}: {bonus} at {', again at '.join(map(str, thresholds))}"
        )

    bonuses = result(
        "bonuses",
        total(
            earned("for_mounted", force.mounted, "mounted", rules.mounted),
            earned("for_missiles", force.missiles, "with missiles", rules.missiles),
            earned("for_long_missiles", force.long_missiles, "with long missiles", rules.long_missiles),
            earned("for_magic", force.magical, "magical", rules.magical),
            earned("for_spellcasters", force.spellcasters, "spellcasters", rules.spellcasters),
            earned("for_flying", force.flying, "flying", rules.flying),
            step(
                "for_speed",
                when(force.move.rounded_up() >= rules.fast_move, bonus),
                f"move {force.move}: {bonus} at {rules.fast_move}",
            ),
        ),
        "mounts + missiles + magic + spells + flight + speed",
    )
    return result("br", bfr + bonuses, f"{bfr} + {bonuses}")


def quick_battle_rating(
    rules: Rules, leader_level: Number, hit_dice: Number, talents: Sequence[Condition], damage: Number
) -> Number:
    """`talents` say whether it has any archers, casters, magical beings and fliers."""
    row = row_reached(lists.quick_hit_dice, when(hit_dice < 1, 0, hit_dice.rounded_up()))
    return (
        leader_level.rounded_up()
        + lists.quick_points.at(row)
        + rules.quick * total(*map(when, talents))
        + damage
    )
