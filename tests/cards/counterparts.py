"""For each piece of each system's card, what the roster, the sheets, the functions and the odds say instead.

A piece is text to match whole, or the list of its figures, with None for a dash. Nothing here reads a card's rules.
"""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

import pytest

from tests.games.pages_support import Pages
from xlrules import udfs
from xlrules.games.battlesystem.odds.hit_tables import hit_table
from xlrules.games.battlesystem.rules import house_rules, units
from xlrules.games.battlesystem.rules.notation import printed
from xlrules.games.battlesystem.rules.profiles import every_attack, profile_of
from xlrules.rosters.sides import unit_at

# The last row of each roster, for units to face.
FOE = "Foe"
_BOXES = 20
_WORDS = {"–": None, "·": 0, "all": 100, "any": 1}


def figures_in(text):
    """Some cells have a word or a sign for a figure."""
    if text in _WORDS:
        return [_WORDS[text]]
    found = re.findall(r"[−-]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(one.replace("−", "-").replace(",", "")) for one in found]


def agreed(first, *others):
    assert list(others) == pytest.approx([first] * len(others))
    return first


class Views:
    """One unit. `self["name"]` is a figure of its row on the roster, or None if that is blank."""

    def __init__(self, roster, row, rules):
        self.roster, self.row, self.name = roster, row, roster.names[row]
        self.rules = [list(rule) for rule in rules.items()] or None

    def __getitem__(self, name):
        columns = self.roster.system.roster.columns
        return self.roster.results(columns[f"{name}_in_use" if f"{name}_in_use" in columns else name])[
            self.row
        ]

    def pages(self, **typed):
        return Pages(self.roster, **typed)

    def match_up(self, own=None, foes=None):
        return self.pages(match_up=[{"unit": self.name} | (own or {}), {"unit": FOE} | (foes or {})])

    def struck(self, *amounts, **more):
        """The Tracker after these amounts of flat damage."""
        rows = [{"target": self.name, "action": "flat damage", "amount": amount} for amount in amounts]
        return self.pages(tracker=rows, **more)


def _boxes(pieces):
    """How many to a box, and how many boxes."""
    a_box = math.ceil(pieces / _BOXES)
    return a_box, math.ceil(pieces / a_box)


def _to_a_box(number):
    return [number] if number > 1 else []


def d20(unit):
    fresh, full = unit.match_up(), unit["unit_hp"]
    hp = [math.ceil(full * fifths / 5) for fifths in range(5, 0, -1)]
    hurt = [unit.match_up({"damage_taken": full - left}) for left in hp]
    troops = [
        agreed(page["match_up_now.troops_left"][0], udfs.D20_TROOPS_LEFT(unit["troops"], full, left))
        for page, left in zip(hurt, hp, strict=True)
    ]
    acs, rolls = range(10, 26, 2), range(1, 50)
    totals = [roll + unit["attack_bonus"] for roll in rolls]
    dealt = udfs.D20_DAMAGE(99, [totals], [[ac] for ac in acs], None, None, unit.rules)
    a_box, boxes = _boxes(full)
    tracker = unit.struck(*[a_box] * boxes)
    return {
        "Scale": [unit["blocks"], agreed(unit["scale"], fresh["match_up_now.scale"][0])],
        "HP": [agreed(full, fresh["match_up_now.hp_left"][0], tracker["tracker.targets_hp"][0])],
        "Troops": [agreed(unit["troops"], troops[0])],
        "AC": [agreed(unit["ac"], fresh["match_up_now.enemy_ac"][1])],
        "Attack": [agreed(unit["attack_bonus"], fresh["match_up.attack_bonus"][0])],
        "Init": [unit["initiative"]],
        "Move cm": [agreed(unit["move_cm"], fresh["match_up_now.move"][0])],
        "Range cm": [unit["range_cm"]],
        "strip 1 title": [20],
        "strip 1 headings": [*acs],
        "strip 1 rows": [rolls[row.index(99)] for row in dealt],
        "strip 1 note": [udfs.D20_DAMAGE(9, 10, 11, None, None, unit.rules) - 9],
        "strip 2 headings": hp,
        "strip 2 rows": [*troops, *(page["match_up_now.damage_bonus"][0] for page in hurt)],
        "line Damage": [
            *figures_in(fresh["match_up_now.dice"][0]),
            agreed(unit["damage_bonus"], fresh["match_up_now.damage_bonus"][0]),
            *figures_in(unit["extra_damage"] or ""),
        ],
        "line Soldier": [unit["hp"], unit["hit_die"], unit["speed"]],
        "track note": _to_a_box(a_box),
        "track boxes": tracker["tracker.hp_left"],
    }


def _blow(unit, kind):
    """What the unit adds to its leader's attack and damage, and the leader's dice."""
    page = unit.match_up({"attack": kind})
    added, edge, damage, dice, possible = (
        page[f"match_up_strikes.{step}"][0]
        for step in ("attack_successes_added", "magnitude_edge", "base_damage", "attack_dice", "possible")
    )
    leaders = unit["leader_damage" if kind == "melee" else "leader_ranged_damage"]
    return (added - edge, damage - leaders, dice) if possible else (None, None, dice)


def _falling(unit):
    """A column for each Magnitude at which the Match-up still has the unit in the fight."""
    columns, rout_checks = [], []
    for lost in range(6):
        pages = [
            unit.match_up({"magnitude_lost": lost}, {"aim": aim}) for aim in ("unit", "hero", "sorcerer")
        ]
        if pages[0]["match_up.problem"][0]:
            break
        plain, hero, sorcerer = (page["match_up_strikes.attack_dice"][1] for page in pages)
        rout_checks.append(figures_in(pages[0]["match_up_strikes.rout_now"][0]) or [None])
        magnitude, troops = (
            pages[0]["match_up_strikes.magnitude"][0],
            pages[0]["match_up_strikes.troops_left"][1],
        )
        columns.append((magnitude, troops, rout_checks[-1][0], plain - hero, plain - sorcerer))
    return [list(row) for row in zip(*columns, strict=True)], rout_checks[0][1:]


def mail_and_steel(unit):
    page = unit.match_up()

    def own(step):
        return page[f"match_up_strikes.{step}"][0]

    def foes(step):
        return page[f"match_up_strikes.{step}"][1]

    melee, damage, melee_dice = _blow(unit, "melee")
    ranged, ranged_damage, ranged_dice = _blow(unit, "ranged")
    parry = foes("parry_added") + foes("magnitude_edge") if foes("can_parry") else None
    (magnitudes, troops, rout, hero, sorcerer), difficulty = _falling(unit)
    leader = [melee_dice, ranged_dice, foes("parry_dice"), foes("dodge_dice"), unit["leader_damage"]]
    leader += [unit["leader_ranged_damage"], unit["leader_soak"], own("range")]
    wounded = (unit.match_up({"wounds": wounds}) for wounds in range(1, unit["health_levels"]))
    return {
        "Order": own("order"),
        "Magnitude": [agreed(unit["magnitude"], own("magnitude"))],
        "Troops": [agreed(unit["troops"], troops[0])],
        "Drill": [unit["drill"]],
        "Might": [unit["total_might"]],
        "Initiative": [agreed(unit["initiative"], own("initiative"))],
        "Valour": [unit["valour"]],
        "Move": [unit["move_multiplier"]],
        "Attack Melee": [agreed(unit["melee_bonus"], melee)],
        "Attack Melee damage": [agreed(unit["damage_bonus"], damage)],
        "Attack Ranged": [agreed(unit["ranged_bonus"], ranged)],
        "Attack Ranged damage": [agreed(unit["ranged_damage_bonus"], ranged_damage)],
        "Defence Parry": [agreed(unit["parry_bonus"], parry)],
        "Defence Soak": [agreed(unit["soak_bonus"], own("own_soak") - unit["leader_soak"])],
        "Defence Essence": [agreed(unit["defensive_essence"], own("defensive_essence"))],
        "Defence Hesitation": [unit["hesitation_modifier"]],
        "strip 1 headings": magnitudes,
        "strip 1 rows": [
            *troops,
            *rout,
            *(agreed(hero[0], unit["hero_penalty"]), *hero[1:]),
            *(agreed(sorcerer[0], unit["sorcerer_penalty"]), *sorcerer[1:]),
        ],
        "strip 1 note": difficulty,
        "line Leader": [figure for figure in leader if figure],
        "track note": [
            unit.struck(unit["health_levels"])["tracker.magnitude_before_rout"][0] - unit["magnitude"]
        ],
        "track boxes": [one["match_up_strikes.wound_penalty"][0] for one in wounded],
    }


def _challenge(cr):
    if cr is None:
        return []
    fraction = Fraction(str(cr))
    return [1, fraction.denominator] if fraction.numerator == 1 and cr < 1 else [cr]


def _attack_figures(attacks):
    return [
        figure
        for one in attacks
        for figure in (*_to_a_box(one.count), one.bonus, *figures_in(str(one.damage)))
    ]


def _abilities(unit, fighter):
    """The lines for all that a battle reads, beyond the routine."""
    profile, with_types = profile_of(fighter), every_attack(fighter)
    routine, others = with_types[: len(profile.routine)], with_types[len(profile.routine) :]
    made = [replace(one, range="") for one in routine]
    lines = {"line Instead": _attack_figures(one for one in others if replace(one, range="") not in made)}
    if not unit.roster.values[house_rules.monster_traits].item():
        return lines
    added = [str(part) for one in routine for part in one.damage.parts if part.conditional]
    in_words = {
        "Immune": str(profile.immunities),
        "Resists": str(profile.resistances),
        "Vulnerable": str(profile.vulnerabilities),
        "Weapons": profile.weapons,
        "Traits": printed(profile.traits),
        "Spells": printed(profile.spellcasting),
    }
    # An area stays as it was typed, but a bare spell's name gains its dice and shape.
    assert bool(profile.areas) == bool(unit["area"])
    area = unit["area"] or ""
    for one in profile.areas:
        area = area.replace(f"{one.name},", f"{one.name} {one.damage}, {one.shape},")
    return lines | {
        **{f"line {label}": text or [] for label, text in in_words.items()},
        "line Area": area or [],
        "line Added": figures_in(" ".join(added)),
        "line Legendary": _attack_figures(profile.legendary),
    }


def _highest_acs(unit, bonus):
    """Each row of the strip: a share, and for each roll the AC at which BS_HIT_SHARE gives just that share."""
    rolls = range(3, 19)
    # The function takes an AC from 0 to 50 only, and a share depends on the roll less the target number.
    margins = range(-20, 21)
    by_margin = udfs.BS_HIT_SHARE([[30 - margin] for margin in margins], 20, 10, unit.rules)
    shares = {margin: round(row[0], 9) for margin, row in zip(margins, by_margin, strict=True)}
    top = min(margin for margin in margins if shares[margin] == 1)
    some = [margin for margin in reversed(margins) if margin <= top and shares[margin] > 0]
    rows = some[:: math.ceil(len(some) / 10)]
    return [
        figure
        for margin in rows
        for figure in (
            math.floor(100 * shares[margin] + 0.5),
            *(max(0, bonus + roll - margin) for roll in rolls),
        )
    ]


def _creatures_left(unit):
    """A lone creature goes by its hp, a few by the creature, and more by the figure."""
    count, hp = unit["count"], unit["hp"]
    if count == 1:
        a_box, boxes = _boxes(hp)
        tracker = unit.struck(*[a_box] * boxes, tracker_setup=[{"method": "3d6"}])
        return a_box, [hp - hurt for hurt in accumulate(tracker["tracker.change_in_hurt"])]
    by_figure = count > _BOXES and unit["ratio"]
    method, pieces, ratio = ("CRT", unit["figures"], unit["ratio"]) if by_figure else ("3d6", count, 1)
    a_box, boxes = _boxes(pieces)
    if method == "CRT" and not unit["hit_dice"]:  # The Tracker cannot strike it, but its figures are known.
        return a_box * ratio, [*(count - a_box * ratio * box for box in range(1, boxes)), 0]
    tracker = unit.struck(*[a_box * ratio * hp] * boxes, tracker_setup=[{"method": method}])
    return a_box * ratio, tracker["tracker.left"]


def battlesystem(unit):
    page = unit.pages(
        hit_table=[{"attacker": unit.name, "defender": unit.name}, {"attacker": unit.name, "defender": FOE}]
    )

    def both(name):
        return agreed(unit[name], page[f"hit_table.defender_{name}"][0])

    fighter, foe = (unit_at(unit.roster, row) for row in (unit.row, len(unit.roster.names) - 1))
    bonus = foe[units.ac] - page["hit_table.target_number"][1]
    further = [fighter[one.bonus] - bonus for one in units.attacks[1:] if fighter[one.count]]
    acs, rolls = range(10, 21), range(3, 19)
    shares = udfs.BS_HIT_SHARE([[ac] for ac in acs], bonus, [[*rolls]], unit.rules)
    if fighter[units.attacks[0].count] or not further:  # the odds leave out an attack that is not made
        on_foe = hit_table(fighter, foe).columns["hit_share"].tolist()
        assert on_foe == pytest.approx(shares[acs.index(foe[units.ac])])
    damage = [unit["round_damage"]] if unit["count"] == 1 else [unit["round_damage"], unit["unit_damage"]]
    a_box, left = _creatures_left(unit)
    speeds = [] if unit["speed"] is None else [unit["speed"]]
    return {
        "Challenge": _challenge(unit["cr"]),
        "AR": [unit["attack_rating"]],
        "Number": [both("count")],
        "AC": [both("ac")],
        "HP": [both("hp")],
        "HD": [both("hit_dice")],
        **({"Walk/fly": [*speeds, unit["fly"]]} if unit["fly"] else {"Speed": [unit["speed"]]}),
        "Figures": [both("figures")],
        "Ratio": [both("ratio"), 1] if unit["ratio"] else [None],
        "To hit": [bonus],
        "strip 1 headings": [3, 6, *rolls],
        "strip 1 rows": _highest_acs(unit, bonus),
        "strip 1 note": [*filter(None, further)],
        "line Attack": agreed(unit["routine"], page["hit_table.routine"][1]),
        "line Damage": damage if unit["round_damage"] > 0 else [],
        **_abilities(unit, fighter),
        "track note": _to_a_box(a_box),
        "track boxes": left,
    }


def _rated_force(unit):
    """The pieces that the War Machine's cards and MyMiCS's share."""
    page = unit.pages(battle=[{"force": unit.name, "roll": 100}, {"br": -1000, "roll": 1}])
    aftermath, left = page.tables["battle_aftermath"].columns, [unit["troops"]]
    while left[-1]:
        share = {aftermath["casualty_share"]: len(left) / 10}
        left.append(page.values.plus(share).column(aftermath["troops_left"])[0])
    return {
        "Class": agreed(unit["troop_class"], page["battle_totals.class_name"][0]),
        "BR": [agreed(unit["br"], page["battle_totals.br"][0])],
        "Troops": [agreed(unit["troops"], page["battle_totals.troops"][0]) or None],
        "BFR": [unit["bfr"]],
        "track note": [10],
        "track boxes": left[1:],
    } | {
        f"Factors {name}": [unit[f"{name.lower()}_factor"]]
        for name in ("Leadership", "Experience", "Training", "Equipment", "Special")
    }


def _per_cents(unit, rounding, names):
    return [figure for name in names.split() if (figure := rounding(round(100 * unit[name], 9))) > 0]


def _outnumbering(unit):
    """Each band's points, and the fewest and the most foes with which the larger side gets no more than those."""
    points = udfs.WM_NUMBERS([[150, 200, 300, 400, 500]], 100, unit.rules)[0]
    if not (troops := unit["troops"]):
        return points, [None] * 10
    foes = [[count] for count in range(1, 5 * troops + 2)]
    mine, theirs = (
        udfs.WM_NUMBERS(troops, foes[: troops + 1], unit.rules),
        udfs.WM_NUMBERS(foes, troops, unit.rules),
    )
    fewest = [1 + sum(one > most for (one,) in mine) for most in points]
    return points, fewest + [sum(one <= most for (one,) in theirs) for most in points]


def war_machine(unit):
    def earned(*names):
        return [sum(unit[name] for name in names) or None]

    points, foes = _outnumbering(unit)
    return _rated_force(unit) | {
        "Bonuses": earned("bonuses"),
        "AC": [unit["ac"]],
        "Move": earned("move"),
        "Bonuses Mounted": earned("for_mounted"),
        "Bonuses Missiles": earned("for_missiles", "for_long_missiles"),
        "Bonuses Magic": earned("for_magic", "for_spellcasters"),
        "Bonuses Flying": earned("for_flying"),
        "Bonuses Speed": earned("for_speed"),
        "strip 1 headings": points,
        "strip 1 rows": foes,
        "line Troops": _per_cents(unit, math.ceil, "mounted missiles long_missiles"),
        "line Traits": _per_cents(unit, math.ceil, "flying magical spellcasters special_monsters name_level"),
    }


def mymics(unit):
    def bonus(name):
        share = unit[f"{name.lower().replace(' ', '_')}_bonus"]
        return [pytest.approx(100 * share, abs=0.0501) if share else None]

    roster, system = unit.roster, unit.roster.system
    parts = [
        row for row, force in enumerate(roster.values.column(system.part_of.row)) if force == unit.row + 1
    ]
    count, artillery, level = (
        roster.results(system.parts.columns[one]) for one in ("count", "artillery", "level")
    )
    types = "cavalry heavy_cavalry large_mounts heavy_infantry set_weapons short_missiles medium_missiles long_missiles"
    traits = _per_cents(
        unit, math.floor, "veterans flying low_casters high_casters healers special_troops inherent_magic"
    )
    for share in _per_cents(unit, math.floor, "nine_hd"):
        traits += [share, 9]  # as in 5% with 9+ HD
    return (
        _rated_force(unit)
        | {name: bonus(name) for name in ("Conventional", "Exceptional")}
        | {
            f"Bonuses {name}": bonus(name)
            for name in ("Mounted", "Missile", "Heavy infantry", "Artillery", "Manoeuvre")
        }
        | {
            "parts rows": [
                one for row in parts for one in (count[row], *filter(None, [artillery[row]]), level[row])
            ],
            "line Troops": [] if parts else _per_cents(unit, math.floor, types),
            "line Traits": traits + _per_cents(unit, math.floor, "enchanted_weapons enchanted_armour"),
        }
    )


UNIT_CARDS = {
    "mymics": mymics,
    "battlesystem": battlesystem,
    "war-machine": war_machine,
    "d20": d20,
    "mail-and-steel": mail_and_steel,
}
