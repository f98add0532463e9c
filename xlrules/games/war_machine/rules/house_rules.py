"""Every rate, step and cap, with the published figure as its default.

Source: the War Machine, in TSR's D&D Companion Set and Rules Cyclopedia.
"""

from xlrules.engine import Kind, NumberColumn, Table
from xlrules.engine.kinds import SHARE, decimal, percent, whole

_POINTS, _SHARE = whole(0, 1000), percent(0.01, 1)


class Rules:
    """Adds the War Machine's figures to a table of house rules. MyMiCS takes them too, under a prefix."""

    def __init__(self, table: Table, prefix: str = "") -> None:
        def section(title: str) -> None:
            table.section = f"War Machine: {title.lower()}" if prefix else title

        def rule(name: str, help: str, default: float, kind: Kind = _POINTS) -> NumberColumn:
            return table.number(prefix + name, kind, help, default)

        def thresholds(name: str, who: str, *shares: float) -> list[NumberColumn]:
            return [
                rule(f"{name}_share_{number}", f"A bonus is earned with this share {who}.", share, _SHARE)
                for number, share in enumerate(shares, 1)
            ]

        section("Leadership and experience")
        self.name_level = rule("name_level_points", "For each 1% of the force at level 9 or more.", 2)
        self.officer = rule("officer_level_points", "For each level of the officers.", 3)
        self.troops_per_officer = rule(
            "troops_per_officer", "With more troops to each, officers score nothing.", 40, whole(1, 10_000)
        )
        self.troop = rule("troop_level_points", "For each level of the troops.", 2)
        self.victory = rule("victory_points", "For each victory.", 1)
        self.victory_cap = rule("victory_cap", "The most for victories.", 10)
        self.rout = rule("rout_points", "Lost for each rout.", 1)
        self.rout_cap = rule("rout_cap", "The most lost for routs.", 10)

        section("Training")
        self.trained = rule("trained_points", "For each week trained.", 1)
        self.trained_cap = rule("trained_cap", "The most for weeks trained.", 20)
        self.with_leader = rule("with_leader_points", "For each week trained with the leader.", 1)
        self.with_leader_cap = rule("with_leader_cap", "The most for weeks with the leader.", 20)
        self.on_duty = rule("on_duty_points", "For each month on duty.", 1)
        self.on_duty_cap = rule("on_duty_cap", "The most for months on duty.", 12)

        section("Equipment and special troops")
        self.average_weapons = rule("average_weapon_points", "For average weapons.", 5)
        self.good_weapons = rule("good_weapon_points", "For good weapons.", 10)
        self.excellent_weapons = rule("excellent_weapon_points", "For excellent weapons.", 15)
        self.second_weapon = rule("second_weapon_points", "For a second weapon as good.", 5)
        self.good_ac = rule("good_ac", "This AC or lower earns armour points.", 5, decimal(-20, 10))
        self.armour = rule("armour_points", "Earned at that AC.", 5)
        self.demihuman = rule("demihuman_points", "For a force of all elves or all dwarves.", 15)
        self.special_monsters = rule("special_monster_points", "For each 1% of special monsters.", 2)

        section("Bonuses")
        self.bonus_rate = rule("bonus_rate", "Each bonus is this share of the BFR, rounded up.", 0.1, SHARE)
        self.mounted = thresholds("mounted", "mounted", 0.2, 0.5)
        self.missiles = thresholds("missile", "able to shoot", 0.2)
        self.long_missiles = thresholds("long_missile", "able to shoot 100 feet", 0.2)
        self.magical = thresholds("magical", "magical", 0.01, 0.2, 1)
        self.spellcasters = thresholds("spellcaster", "able to cast spells", 0.05, 0.3)
        self.flying = thresholds("flying", "able to fly", 0.01, 0.2)
        self.fast_move = rule("fast_move", "A bonus is earned at this many feet a turn.", 100, whole(1, 1000))
        self.quick = rule("quick_points", "Quick BR: for each of archers, casters, magic and fliers.", 10)

        section("Battle")
        self.ratio_step = rule(
            "ratio_step", "Past the table of numbers, each this much more of ratio…", 10, whole(1, 1000)
        )
        self.ratio_points = rule("ratio_step_points", "…earns the larger side this much more.", 10)
        self.class_gap = rule("class_gap", "A force this many classes higher earns points.", 2, whole(1, 8))
        self.class_points = rule("class_gap_points", "Those points.", 10)
        self.some_fliers = rule(
            "some_fliers", "With this share of fliers, an attacker weakens defences.", 0.05, _SHARE
        )
        self.weakened = rule("weakened_defences", "The share of their points that then counts.", 0.5, SHARE)
        self.all_fliers = rule("all_fliers", "With this share, defences count for nothing.", 1, _SHARE)
        self.mercy = rule("mercy_share", "The share of its casualties that a spared loser takes.", 0.5, SHARE)
        self.dead = rule("dead_share", "The share of casualties who die. The rest are wounded.", 0.5, SHARE)
        self.spared_before = rule(
            "spared_points", "Lost for a year against a foe who showed the force mercy.", 20
        )
        self.smallest_part = rule(
            "smallest_part", "A force splits into parts of at least this many.", 10, whole(1, 10_000)
        )

        section("Strongholds")
        self.garrison_counts = rule(
            "garrison_counts_as", "For numbers, each defender counts as this many.", 4, whole(1, 100)
        )
        self.garrison_casualties = rule(
            "garrison_casualties", "The share of their casualties that defenders take.", 0.5, SHARE
        )
        self.siege = rule("siege_points", "The besieger gains this for each week of waiting.", 5)
        self.hunger = rule(
            "hunger_share",
            "The share of a garrison that is lost each week without food.",
            0.1,
            percent(0, 0.99),
        )


table = Table("house_rules", room=1)
rules = Rules(table)
