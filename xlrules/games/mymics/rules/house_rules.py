"""Every rate, step and cap, with the published figure as its default.

The figures are from the article's "Basic Force Rating" and "Battle Rating", under headings like those here.
"""

from dataclasses import dataclass

from xlrules.engine import BLANK, Kind, Number, NumberColumn, Table, least
from xlrules.engine.kinds import SHARE, decimal, percent, whole

table = Table("house_rules", room=1)
_POINTS, _DIVISOR, _AC = decimal(0, 1000), decimal(0.1, 100), decimal(-20, 10)
_STEP, _CAP = percent(0.001, 1), percent(0, 5)


@dataclass(frozen=True)
class Rate:
    """So much for each whole step, up to a cap if there is one."""

    each: NumberColumn
    step: NumberColumn
    cap: NumberColumn

    def on(self, share: Number) -> Number:
        earned = self.each * (share / self.step).rounded_down()
        return least(earned, self.cap.otherwise(earned))

    def __str__(self) -> str:
        return f"{self.each} per {self.step}[, at most {self.cap}]"


def _rate(name: str, what: str, each: float, step: float, cap: float = BLANK, kind: Kind = SHARE) -> Rate:
    return Rate(
        table.number(f"{name}_rate", kind, f"Earned for each whole step of {what}.", each),
        table.number(f"{name}_step", _STEP, "The share that makes one step.", step),
        table.number(f"{name}_cap", _CAP if kind is SHARE else kind, "The most that this can earn.", cap),
    )


table.section = "Leadership"
level_divisor = table.number("level_divisor", _DIVISOR, "The leader's level is divided by this.", 2)
stranger_divisor = table.number(
    "different_class_divisor", _DIVISOR, "Or by this, over troops of another class or race.", 4
)
skill_divisor = table.number("skill_divisor", _DIVISOR, "Tactics plus leadership is divided by this.", 4)

table.section = "Experience"
officer_points = table.number("officer_level_points", _POINTS, "For each whole level of the officers.", 3)
troops_per_officer = table.number(
    "troops_per_officer", whole(1, 10_000), "With more troops than this to each, officers score nothing.", 40
)
troop_points = table.number("troop_level_points", _POINTS, "For each whole level of the troops.", 2)
veterans = _rate("veterans", "veterans", 1, 0.05, kind=_POINTS)

table.section = "Training"
trained_points = table.number("trained_points", _POINTS, "For each month trained.", 4)
trained_cap = table.number("trained_cap", _POINTS, "The most for months trained.", 24)
with_leader_points = table.number("with_leader_points", _POINTS, "For each month trained with the leader.", 2)
with_leader_cap = table.number("with_leader_cap", _POINTS, "The most for months with the leader.", 12)
on_duty_points = table.number("on_duty_points", _POINTS, "For each month on duty.", 1)
on_duty_cap = table.number("on_duty_cap", _POINTS, "The most for months on duty.", 12)
history_rate = table.number(
    "history_rate", SHARE, "The share of training that counts, for each time over in four years.", 0.25
)
few_replacements = table.number("few_replacements", SHARE, "Up to this share, training counts in full.", 0.25)
some_replacements = table.number("some_replacements", SHARE, "Up to this share, it counts in part.", 0.5)
some_cohesion = table.number("some_replacements_cohesion", SHARE, "That part.", 0.5)
many_replacements = table.number(
    "many_replacements",
    SHARE,
    "Below this share it counts in a smaller part, and from here not at all.",
    0.75,
)
many_cohesion = table.number("many_replacements_cohesion", SHARE, "That smaller part.", 0.25)

table.section = "Equipment"
average_weapons = table.number("average_weapon_points", _POINTS, "For average weapons.", 5)
superior_weapons = table.number("superior_weapon_points", _POINTS, "For superior weapons.", 10)
mostly_enchanted = table.number(
    "mostly_enchanted", SHARE, "With more than this share enchanted, weapons are superior.", 0.5
)
second_weapon = table.number("second_weapon_points", _POINTS, "For a second weapon as good.", 5)
good_ac = table.number("good_ac", _AC, "This AC or lower earns armour points.", 6)
fine_ac = table.number("fine_ac", _AC, "This AC or lower earns them again.", 3)
armour_points = table.number("armour_points", _POINTS, "Earned at each of those two ACs.", 5)
enchanted_weapons = _rate("enchanted_weapons", "enchanted weapons", 0.05, 0.05)
enchanted_armour = _rate("enchanted_armour", "enchanted armour", 0.05, 0.1)

table.section = "Special troops"
special_share = table.number("special_share", SHARE, "The share that must have a racial talent.", 0.95)
special_points = table.number("special_points", _POINTS, "Earned when they do.", 15)
nine_hd = _rate("nine_hd", "creatures with 9 or more hit dice", 2, 0.01, kind=_POINTS)
inherent_magic = _rate("inherent_magic", "creatures with an innate power", 2, 0.05, kind=_POINTS)
bfr_cap = table.number("bfr_cap", decimal(0, 10_000), "The highest BFR.", 273)

table.section = "Mounted troops"
cavalry = _rate("cavalry", "cavalry", 0.02, 0.05, 0.2)
heavy_cavalry = _rate("heavy_cavalry", "heavy cavalry", 0.03, 0.05, 0.3)
large_mounts = _rate("large_mounts", "troops on large mounts", 0.04, 0.05)
mounted_cap = table.number("mounted_cap", _CAP, "The most for all mounted troops together.", 0.4)
heavy_ac = table.number("heavy_ac", _AC, "Heavy cavalry and heavy infantry need this AC or lower.", 4)

table.section = "Missiles"
short_missiles = _rate("short_missiles", "troops with short-range missiles", 0.01, 0.05)
medium_missiles = _rate("medium_missiles", "troops with medium-range missiles", 0.02, 0.05)
long_missiles = _rate("long_missiles", "troops with long-range missiles", 0.03, 0.05)
missile_cap = table.number("missile_cap", _CAP, "The most for all missiles together.", 0.3)

table.section = "Infantry and artillery"
set_weapons = _rate("set_weapons", "troops who can set their weapons", 0.01, 0.05)
heavy_infantry = _rate("heavy_infantry", "heavy infantry", 0.02, 0.05)
infantry_cap = table.number("infantry_cap", _CAP, "The most for both together.", 0.3)
artillery_rate = table.number("artillery_rate", SHARE, "For each whole piece to so many troops.", 0.04)
artillery_troops = table.number("artillery_troops", whole(1, 10_000), "That many troops.", 100)
artillery_cap = table.number("artillery_cap", _CAP, "The most for artillery.", 0.2)

table.section = "Manoeuvre, and all conventional bonuses"
manoeuvre_rate = table.number("manoeuvre_rate", SHARE, "For each of the three manoeuvre shares.", 0.1)
manoeuvre_share = table.number("manoeuvre_share", SHARE, "Each must be over this.", 0.5)
full_bonus = table.number("full_bonus", _CAP, "Conventional bonuses count in full up to this.", 0.5)
excess_rate = table.number("excess_rate", SHARE, "The share of the excess that counts.", 0.5)
conventional_cap = table.number("conventional_cap", _CAP, "The highest conventional bonus.", 1)

table.section = "Exceptional bonuses"
low_casters = _rate("low_casters", "low casters", 0.01, 0.02, 0.2)
high_casters = _rate("high_casters", "high casters", 0.02, 0.02, 0.2)
healers = _rate("healers", "healers", 0.01, 0.02, 0.2)
flying = _rate("flying", "fliers", 0.02, 0.05, 0.2)
