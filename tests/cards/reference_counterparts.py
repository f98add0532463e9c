"""For each piece of each quick-reference card, the figures that the functions and the house rules give.

The names of dice count as figures, so "d20" is a 20.
"""

from tests.cards.counterparts import figures_in
from xlrules import udfs
from xlrules.games.mail_and_steel.rules import lists as mail_and_steel_lists
from xlrules.games.war_machine.rules import lists as war_machine_lists


class HouseRules:
    def __init__(self, roster, changed):
        self.roster, self.changed = roster, [list(rule) for rule in changed.items()] or None

    def __getitem__(self, name):
        return self.roster.values[self.roster.system.house_rules.columns[name]].item()

    def answer(self, function, *arguments):
        return function(*arguments, self.changed)

    def rows_of(self, *columns):
        return zip(*(self.roster.values.column(column).tolist() for column in columns), strict=True)


def d20(rules):
    def damage(attack, ranged=None, increments=None):
        return rules.answer(udfs.D20_DAMAGE, 100, attack, 10, ranged, increments)

    def spell(scale):
        return 1000 / rules.answer(udfs.D20_SPELL_DAMAGE, 1000, scale)

    morale, large = rules["damage_per_morale"], rules["large_scale"]
    return {
        "line Round": [20],
        "line Attack": [20, damage(9) - damage(10)],
        "line Ranged": [damage(10, "yes"), damage(10, "yes", 1) - damage(10, "yes")],
        "line Morale": [
            *(rules.answer(udfs.D20_MORALE, morale, 0), morale),
            *(rules.answer(udfs.D20_MORALE, 0, morale), morale),
            rules.answer(udfs.D20_MORALE, 999, 0),
        ],
        "line Withdraw": [],
        "line Spells": [spell(None), spell(large), large, rules.answer(udfs.D20_CONCENTRATION_DC, 0)],
        "strip 1 rows": [
            *(rules[name] for name in ("charge_damage", "flank_damage", "rear_damage", "charge_move")),
            *(None, None),
        ],
    }


def mail_and_steel(rules):
    lists = mail_and_steel_lists
    orders = rules.rows_of(
        lists.melee_times, lists.hesitation, lists.move, lists.melee_shields, lists.missile_shields
    )
    against = rules.rows_of(
        lists.attackers_times, lists.close_attackers_times, lists.shooters_times, lists.missile_difficulty
    )
    return {
        "line Dice": [rules["target_number"], 10] if rules["tens_double"] else [rules["target_number"]],
        "line Attack": [rules.answer(udfs.MNS_EDGE, 99, 0)],
        "line Damage": [],
        "line Rout": [rules["rout_difficulty"], 1, rules["rout_loss"]],
        "line After": [10],
        "strip 1 rows": [figure for order in orders for figure in order],
        "strip 2 rows": [figure for order in against for figure in order],
    }


def battlesystem(rules):
    def share(roll):
        return 100 * rules.answer(udfs.BS_HIT_SHARE, 10, 0, roll)

    ratios = (10, 5, 2, 1)
    most = [
        max(dice for dice in range(1, 30) if rules.answer(udfs.BS_RATIO, dice) == ratio) for ratio in (10, 5)
    ]
    return {
        "strip 1 headings": [figure for ratio in ratios for figure in (ratio, 1)],
        "strip 1 rows": [*most, *(rules.answer(udfs.BS_CRT_ROW, 10, 12, ratio, 2) for ratio in ratios)],
        "line 3d6": [share(10), share(11) - share(10)],
        "line Damage": [],
        "line CRT": [2, 6],
        "line Losses": [
            *([rules["hp_per_hit_die"]] if rules["hit_dice_from_hp"] else []),
            100 * rules["wound_share"],
        ],
        "line AR": [20],
    }


def war_machine(rules):
    lists, figures = war_machine_lists, []
    columns = lists.difference, lists.winner_casualties, lists.loser_casualties
    for gap, winner, loser, *places in rules.rows_of(*columns, lists.winner_location, lists.loser_location):
        figures += [gap, 100 * winner, 100 * loser, *figures_in(" ".join(places))]
    return {"line Battle": [100], "strip 1 rows": figures}


REFERENCE_CARDS = {
    "mymics": war_machine,
    "battlesystem": battlesystem,
    "war-machine": war_machine,
    "d20": d20,
    "mail-and-steel": mail_and_steel,
}
