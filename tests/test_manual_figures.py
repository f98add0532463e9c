"""The figures that the manual quotes. Each passage is filled in from the product, and must be on its page.

When you reword a passage, reword it here. Timings, the generated pages and figures quoted from a game's own source
are not checked, and test_manual.py has the printed examples.
"""

import re
import tomllib
from functools import partial
from importlib.resources import files
from pathlib import Path

import pytest

import xlrules
from tests.campaign.sentences import sentences
from tests.support import example_rows, rated, results, run
from xlrules import udfs
from xlrules.cards.formats import INCH, MOST_CARDS, SIZES, Printing
from xlrules.engine.kinds import MOST_CREATURES
from xlrules.excel.cells.ranges import LONGEST_STRING
from xlrules.excel.workbooks.parts import PYODIDE
from xlrules.games import load_system
from xlrules.games.battlesystem.odds import attacks, roll_duel, simulation
from xlrules.games.d20.pages import averages
from xlrules.games.mail_and_steel import odds as mail_and_steel_odds
from xlrules.games.mymics.functions import CONTINGENTS, FORCES
from xlrules.games.mymics.importers import banners, equipment, portions, ranks
from xlrules.games.war_machine.rules.losses import MOST_FORCES
from xlrules.games.war_machine.rules.rounds import MORE_PAIRS
from xlrules.games.war_machine.rules.terms import MOST_MODIFIERS
from xlrules.model import plan, rounds, turn_log
from xlrules.odds import sampling
from xlrules.rosters import grid, sides
from xlrules.rosters.files import limits
from xlrules.rosters.locate import headings
from xlrules.rosters.options import Options
from xlrules.rosters.reading import example_roster, example_war
from xlrules.sheets import cards, strength_chart
from xlrules.sheets import typed_cells as contents

DOCS = Path(__file__).parent.parent / "docs"
WORDS = {
    **dict(
        enumerate(["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
    ),
    **{1 / 2: "half", 1 / 3: "third", 1 / 4: "quarter", 1 / 5: "fifth", 1 / 10: "tenth", 1 / 50: "fiftieth"},
}
MARGIN = f"±{1.96 * (0.25 / sampling.TRIALS) ** 0.5 * 100:.1f} points"
FRACTIONS = {0.25: "¼", 0.5: "½", 0.75: "¾"}


class Figure(float):
    """Formats as the manual writes it. The formats are "%", "+", "word" and "fraction"."""

    def __format__(self, form):
        if form in ("word", "fraction"):
            return (WORDS if form == "word" else FRACTIONS)[self]
        text = f"{self * 100:g}%" if form == "%" else f"{float(self):{form if self else ''},.15g}"
        return text.replace("-", "−")


class Rules:
    """A system's built-in house rules, and the rows of its lists."""

    def __init__(self, key):
        self.system = load_system(key)

    def __getattr__(self, name):
        return Figure(self.system.house_rules.columns[name].default)

    def rows(self, name):
        (table,) = (table for table in self.system.lists if table.name == name)
        return [
            {key: cell if isinstance(cell, str) else Figure(cell) for key, cell in row.items()}
            for row in table.rows
        ]


def listed(figures, last=" or ", form=""):
    *others, final = (format(Figure(figure), form) for figure in figures)
    return ", ".join(others) + last + final


def row_of(cells):
    return "| " + " | ".join(f"{Figure(cell)}" for cell in cells) + " |"


def getting_started():
    yield f"at least {contents._FEWEST_UNITS} forces and {contents._FEWEST_PARTS} contingents"
    yield f"hold up to {contents.MOST_ROWS:,} rows"


def rosters():
    yield f"within its first {headings.ROWS_SEARCHED} rows"
    yield f"A roster can have {grid.MAX_ROWS:,} rows, and a sheet {limits.MAX_CELLS:,} cells"
    yield f"A file can be {limits.MAX_FILE_BYTES // 10**6} MB, and a workbook {limits.MAX_UNPACKED_BYTES // 10**6} MB"


def campaign():
    system = load_system("mymics")
    wars = {
        month: example_war(system, Options(today=(1014 + (month - 1) // 12, (month - 1) % 12 + 1)))
        for month in (2, 3, 4, 5, 6, 8, 12, 13, 14, 15)
    }

    def of(force, step, month):
        """Months count from the start of 1014."""
        war = wars[month]
        figure = war.results(system.roster.columns[step])[war.row_named(force)]
        return Figure(round(figure, 2))

    militia, legion, knights = (
        partial(of, name) for name in ("Harbour Militia", "Iron Legion", "Knights of the Ford")
    )
    yield f"Its strength falls from {militia('strength_today', 2)} to {militia('strength_today', 3)}"
    yield f"They are {militia('replacements_today', 4):%} of its rolls"
    yield f"Its BR falls from {militia('br', 3)} to {militia('br', 4)}"
    yield f"come back, and it has {militia('strength_today', 5)}"
    assert legion("br", 5) == legion("br", 6)
    yield f"It has {legion('strength_today', 6)}, and its BR is still {legion('br', 6)}"
    yield f"its veterans fall from {legion('veterans_today', 6):%} to under {legion('veterans_today', 8):%}"
    yield f"goes from {militia('training_factor', 12)} to {militia('training_factor', 13)}"
    yield f"Their BR rises from {knights('br', 14)} to {knights('br', 15)}"
    strengths = wars[15].results(system.size)
    yield f"The Crown has {sum(strengths[:4]):,} under arms, and the Horde has {sum(strengths[4:]):,}"
    lists = sentences(wars[15])
    yield from (*lists["What is coming"][:2], lists["Before you recruit"][0])
    yield f"A blank means {Figure(system.campaign.log.back_in.default)}"
    yield f"The chart has {strength_chart._LAST_POINT + 1} points"
    (rates,) = (table for table in system.lists if table.name == "pay")
    for kind in rates.fields[2:]:
        cells = [kind.label, kind.help.rstrip("."), *(f"{row.get(kind.name, '')}" for row in rates.rows)]
        yield " ".join(f"| {' | '.join(cells)} |".split())


def importing():
    yield f"high casters too from level {ranks.HIGH_CASTER_LEVEL}"
    yield f"is two of {WORDS[portions.RANKS_DEEP]}"
    yield f"flies at move {equipment.SKYSHIP_MOVE}"
    yield f"can run to {banners.LONGEST_BANNER:,} characters"


def battles():
    odds = xlrules.battle("80 guards", "2 hill giants, 30 orcs")
    yield f"{odds.trials:,} battles were fought"
    yield f"within {MARGIN}, 95 times in 100"
    for method in "3d6", "crt":
        assert xlrules.battle("125 commoners", "100 kobolds", method=method).exact  # 4 hp each, and 5
    yield f"every fight of up to {125 * udfs.BS_MONSTER('commoner', 'hp')} hp a side"
    yield f"Several units, up to {sides.MOST_UNITS}"
    yield f"comes from {roll_duel._TRIALS_FOR_ROUNDS:,} simulated battles"
    yield f"up to {MOST_CREATURES:,} creatures"
    yield f"for over {simulation.MOST_TURNS:,} rounds"


def plans():
    folder, r = load_system("battlesystem").folder / "data", Rules("battlesystem")
    for line in (folder / "example-plan.csv").read_text("utf-8").splitlines():
        yield " ".join(f"| {line.replace(',', ' | ')} |".split())
    printed = run("battle", "--plan", folder / "example-plan.csv", "--roster", folder / "example.csv").stdout
    yield " ".join(printed.partition("Survivors of")[0].split())
    yield f"falls to {r.morale_share:word} its number"
    yield f"makes a DC {r.morale_dc} Wisdom save"
    yield f"up to {sides.MOST_UNITS} rows a side"
    yield f"fought again, {sampling.ROUGH_TRIALS:,} times"


def cards_page():
    def size(name):
        return " × ".join(f"{side / INCH:g}" for side in SIZES[name]) + " in"

    def to_a_page(name):
        across, down = Printing(size=name).grid
        return f"{WORDS[across * down]} to a page"

    yield f"{size('poker')}, {to_a_page('poker')}"
    for name in "tarot", "index":
        yield f"{size('tarot')} or {size('index')}, {to_a_page(name)}"
    yield f"It prints {WORDS[cards._A_PAGE]} cards to a page"
    template = (files("xlrules.cards") / "card.typ").read_text("utf-8")
    yield f"never smaller than {re.search(r'smallest = ([0-9.]+)pt', template)[1]} pt"
    yield f"It holds {cards._FEWEST} to {cards._MOST_IN_ARMY} cards"
    yield f"with up to {cards._MOST_ALONE} cards"
    yield f"up to {MOST_CARDS:,} units at once"


def addin():
    example = example_roster(load_system("mymics"))
    forces, parts = (source.grid.rows for source in example.sources)
    top, legion = forces[:2]
    parts = [parts[0], *(row for row in parts[1:] if row[0] == legion[0])]
    level = top.index("leader_level")

    def ratings(row):
        row = [float(cell[:-1]) / 100 if str(cell).endswith("%") else cell for cell in row]
        return f"BFR {udfs.MYMICS_BFR(top, row, parts)} and BR {udfs.MYMICS_BR(top, row, parts)}"

    yield f"{legion[0]} has {ratings(legion)}"
    yield f"from {legion[level]} to 20 | {ratings([*legion[:level], 20, *legion[level + 1 :]])}"
    yield f"`=MYMICS_LEADERSHIP(12, 14, 14)` | {udfs.MYMICS_LEADERSHIP(12, 14, 14)} |"
    yield f"`=WM_ODDS(124, 100)` | {str(udfs.WM_ODDS(124, 100))[:6]}…"
    _, *rolls = udfs.BS_HIT_TABLE("12 hill giants", "200 guards")
    kills = {roll[0]: roll[-1] for roll in rolls}
    yield f'("12 hill giants", "200 guards")` | Headings and {len(rolls)} rows. A roll of 10 kills {kills[10]}'
    yield "suggests " + re.findall(r'"[^"]+"', udfs.BS_MONSTER("hil giant", "hp"))[-1]
    (first,), (second,) = udfs.MYMICS_BR(FORCES.headers.cells, FORCES.rows.cells, CONTINGENTS.cells)
    yield f"contingents_table)` | {first} and {second}."
    yield f"in place of {second} |"
    yield f"cut to {LONGEST_STRING} characters"
    yield f"under Pyodide {PYODIDE},"


def mymics():
    r = Rules("mymics")
    yield f"Level / {r.level_divisor} + (tactics + leadership) / {r.skill_divisor}, rounded"
    yield f"Level / {r.different_class_divisor} over troops"
    yield f"{r.officer_level_points} × officer level + {r.troop_level_points} × troop level"
    yield f"+ {r.veterans_rate} per {r.veterans_step:%} veterans"
    yield f"one to every {r.troops_per_officer} troops"
    yield f"{r.trained_points} a month trained (at most {r.trained_cap})"
    yield f"{r.with_leader_points} a month with the leader ({r.with_leader_cap})"
    yield f"{r.on_duty_points} a month on duty ({r.on_duty_cap})"
    yield listed((r.history_rate * times for times in (1, 2, 3)), form="fraction") + " if Months prior"
    yield f"1 up to {r.few_replacements:%} replacements"
    yield f"{r.some_replacements_cohesion:fraction} up to {r.some_replacements:%}"
    yield f"{r.many_replacements_cohesion:fraction} below {r.many_replacements:%}"
    yield f"Weapons 0, {r.average_weapon_points} or {r.superior_weapon_points} by quality"
    yield f"+ {r.second_weapon_points} for a second weapon as good"
    yield f"Armour adds {r.armour_points} at AC {r.good_ac}, and {r.armour_points} more at AC {r.fine_ac}"
    yield f"+ {r.enchanted_weapons_rate:%} per {r.enchanted_weapons_step:%} enchanted weapons"
    yield f"+ {r.enchanted_armour_rate:%} per 5% enchanted weapons and per {r.enchanted_armour_step:%} enchanted armour"
    yield f"{r.special_points} if {r.special_share:%} have a racial talent, + {r.nine_hd_rate} per {r.nine_hd_step:%}"
    yield f"+ {r.inherent_magic_rate} per {r.inherent_magic_step:%} with an innate power"
    yield f"equipment + special, at most {r.bfr_cap}"
    yield f"Per {r.cavalry_step:%}: cavalry {r.cavalry_rate:%} (at most {r.cavalry_cap:%})"
    yield f"heavy cavalry {r.heavy_cavalry_rate:%} ({r.heavy_cavalry_cap:%}), large mounts {r.large_mounts_rate:%}"
    yield f"At most {r.mounted_cap:%} in all"
    yield f"Per {r.short_missiles_step:%}: short range {r.short_missiles_rate:%}, medium {r.medium_missiles_rate:%}"
    yield f"long {r.long_missiles_rate:%}. At most {r.missile_cap:%}"
    yield f"Per {r.set_weapons_step:%}: set weapons {r.set_weapons_rate:%}"
    yield f"heavy infantry {r.heavy_infantry_rate:%}. At most {r.infantry_cap:%}"
    yield f"{r.artillery_rate:%} for each whole piece per {r.artillery_troops} troops. At most {r.artillery_cap:%}"
    yield f"{r.manoeuvre_rate:%} if over {r.manoeuvre_share:word}"
    yield f"in full to {r.full_bonus:%} and halved above it. At most {r.conventional_cap:%}"
    yield f"Per {r.low_casters_step:%}: low casters {r.low_casters_rate:%}, high casters {r.high_casters_rate:%}"
    for cap in r.low_casters_cap, r.high_casters_cap, r.healers_cap, r.flying_cap:
        yield f"healers {r.healers_rate:%}. Flying {r.flying_rate:%} per {r.flying_step:%}. At most {cap:%} each"
    yield f"a shield and AC {r.heavy_ac} or lower"
    yield f"on foot with AC {r.heavy_ac} or lower"
    yield f"superior if over {r.mostly_enchanted:word} are enchanted"
    yield f"Mounted troops earn at most {r.mounted_cap:%}"
    caps = r.mounted_cap + r.missile_cap + r.infantry_cap + r.artillery_cap + 3 * r.manoeuvre_rate
    yield f"The five caps then total {Figure(caps):%}"
    yield f"light warhorse moves {next(row['move'] for row in r.rows('mounts') if row['name'] == 'light warhorse')}"
    yield f"average 5.76, and score {udfs.MYMICS_EXPERIENCE(5.76, 0)}"
    units = rated("mymics", example_rows("mymics-units.csv"))
    divisions = rated("mymics", example_rows("mymics-divisions.csv"), example_rows("mymics-contingents.csv"))
    for roster in units, divisions:
        for name, row in zip(roster.names, results(roster), strict=True):
            yield f"| {name} | {row['bfr']} | {row['br']} |"


def war_machine():
    r = Rules("war-machine")
    yield f"+ {r.name_level_points} per 1% `name_level`"
    yield f"{r.officer_level_points} × `officer_level` + {r.troop_level_points} × `troop_level`"
    for cap in r.victory_cap, r.rout_cap:
        yield f"at most {cap} each. Officers score only with one to {r.troops_per_officer}"
    yield f"(at most {r.trained_cap}) + `weeks_with_leader` ({r.with_leader_cap}) + `months_on_duty` ({r.on_duty_cap})"
    yield f"{r.average_weapon_points}, {r.good_weapon_points} or {r.excellent_weapon_points} for a `weapon_quality`"
    yield f"+ {r.second_weapon_points} for a `second_weapon`; + {r.armour_points} for `ac` {r.good_ac} or lower"
    yield f"{r.demihuman_points} if `demihuman` (all elves or all dwarves) + {r.special_monster_points} per 1%"
    yield f"A {r.bonus_rate:word} of the BFR"
    yield f"`mounted` {r.mounted_share_1:%} and {r.mounted_share_2:%}; `missiles` {r.missile_share_1:%}"
    yield f"(100 feet) {r.long_missile_share_1:%}"
    yield f"`magical` {r.magical_share_1:%}, {r.magical_share_2:%} and {r.magical_share_3:%}"
    yield f"`spellcasters` {r.spellcaster_share_1:%} and {r.spellcaster_share_2:%}"
    yield f"`flying` {r.flying_share_1:%} and {r.flying_share_2:%}; `move` {r.fast_move}"
    *classes, (best, _) = {name: bfr for bfr, name in enumerate(udfs.WM_CLASS([list(range(200))])[0])}.items()
    yield ", ".join(f"{bfr} {name}" for name, bfr in classes) + f"; then {best}"
    quick = [row["points"] for row in r.rows("quick_ratings")]
    yield f"+ {min(quick)} to {max(quick)} by hit dice + {r.quick_points} each"
    headers, force = ["name", "leader_level", "troop_level", "ac", "mounted"], ["A", 1, 1, 9]
    (short,), (rounded,), (whole,) = udfs.WM_BR(headers, [[*force, share] for share in (0.19, 0.191, 0.2)])
    assert short < rounded == whole
    yield "19.1% mounted reaches 20%"
    assert udfs.WM_CASUALTIES(0, 91, 100) < udfs.WM_CASUALTIES(0, 64, 100)
    yield "a difference of 91 costs the loser less than one of 64"
    yield f"takes up to {WORDS[MOST_MODIFIERS]} of these"
    for row in r.rows("modifiers"):
        aside = " (mountains, woods or at a stronghold)" if row["name"] == "mounted in bad ground" else ""
        if row["points"]:
            yield f"{row['name']}{aside} {row['points']:+}"
    for row in r.rows("deeds"):
        yield f"{row['name']} {row['points']:+}"
    yield f"parts of at least {r.smallest_part}"
    yield f"−{r.spared_points} against"
    yield f"counts as {r.garrison_counts_as} for numbers"
    yield f"the garrison takes {r.garrison_casualties:%} of its casualties"
    yield f"+{r.siege_points} for each week"
    yield f"{r.hunger_share:%} of those left"
    yield f"room for {MORE_PAIRS} more pairs and {MOST_FORCES} forces"
    yield f"Halved if {r.some_fliers:%} of the enemy fly"
    force = {"leader_level": 1, "troop_level": 1, "ac": 9}
    roster = [["name", "br_override", *force], ["A", 124, *force.values()], ["B", 100, *force.values()]]
    _, (_, wins, _, own, _), (*_, enemy, _) = udfs.WM_BATTLE("A", "B", roster)
    yield f"BR 124 against 100 wins {wins:.2%} of the time"
    yield f"loses {own:.2%} of its troops on average against {enemy:.2%}"
    roster[1][1], roster[2][1] = 90, 80
    weeks = udfs.WM_SIEGE("1200 A", "200 B", roster, "", "stronghold; holding")
    yield f"win {weeks[1][2]:.2%} of the time at once, and {weeks[9][2]:.2%} after 8 weeks"


def battlesystem():
    r = Rules("battlesystem")
    yield f"10 up to {r.hit_dice_at_ratio_10} hit dice, 5 up to {r.hit_dice_at_ratio_5}"
    yield listed(getattr(r, f"modifier_at_ratio_{ratio}") for ratio in (10, 5, 2, 1)) + ", for those ratios"
    yield f"On that roll {r.even_share:%} hit, with {r.share_per_point:%} more or less"
    yield f"More than a {r.wound_share:word} of a figure"
    yield f"counts hp / {r.hp_per_hit_die} instead"
    pooled, singly = (
        sum(udfs.BS_KILL_CHANCE("12 hill giants", "200 guards", [list(range(1, 201))], method)[0])
        for method in ("3d6", "5e")
    )
    yield f"12 hill giants kill {pooled:.1f} guards by `3d6`, which pools hit points, and {singly:.1f} by `5e`"
    chances = [row[1] for row in udfs.BS_HIT_TABLE("1 guard", "1 guard")[1:]]
    shares = udfs.BS_HIT_SHARE(16, 0, [list(range(3, 19))])[0]
    share = sum(chance * share for chance, share in zip(chances, shares, strict=True))
    yield f"Needing a 16, `3d6` hits about {round(share, 1):.0%} of the time"
    attacker = [["Name", "Monster", "Attack bonus", "Damage"], ["A", "guard", 0, 1]]
    chance = udfs.BS_KILL_CHANCE(attacker, [["Name", "Monster", "AC", "HP"], ["B", "guard", 16, 1]], 1)
    yield f"of the time, and a d20 {chance:.0%}"
    rows = [8, 12, 17, 22, 27, 32, 42]
    yield "| Row | {} or less | {} | {} | {} | {} | {} | {} or more |".format(*rows)
    yield "| Hit dice a figure " + row_of(udfs.BS_CRT_DAMAGE([rows], "1d8")[0])
    top, unit = udfs.BS_RATE(["Name", "Monster", "Damage"], ["Spears", "guard", "1d8"])
    yield f"A d8's fixed damage | {unit[top.index('Round damage')]},"
    yield f"in the order listed, up to {attacks.MOST_MIXED_ATTACKS}"
    yield f"each action, up to {turn_log.ROWS}"
    yield f"up to {plan.ROOM} units"


def d20():
    r = Rules("d20")
    soldier = {"hp": 15, "hit_die": 10, "speed": 30, "ac": 16, "attack_bonus": 4, "damage": "1d8"}
    (unit,) = results(rated("d20", [{"name": "Fighters", "troops": 200} | soldier]))
    yield "200 fighters: {hp} hp, d{hit_die}, speed {speed}".format(**soldier)
    yield f"Troops / scale, rounded down | {unit['blocks']} |"
    yield f"{r.later_block_dice:word} a die for each later one, rounded down | {unit['unit_hp']} |"
    yield f"{r.damage_per_block} a block | +{unit['damage_bonus']} |"
    yield f"{r.cm_per_foot:word} the feet, rounded down | {unit['move_cm']} cm |"
    yield f"`scale` ({r.small_scale} or {r.large_scale})"
    yield f"−{r.shortfall_penalty} for each point short"
    yield f"adds {r.charge_damage:+} damage"
    yield f"A flank attack adds {r.flank_damage:+}, and a rear attack {r.rear_damage:+}"
    yield f"−{r.range_penalty} for each whole range increment"
    yield f"each {r.damage_per_morale} damage dealt and −1 for each {r.damage_per_morale} taken, within ±{r.morale_cap}"
    yield f"A {WORDS[1 / r.small_spell_divisor]} of their damage, or a {WORDS[1 / r.large_spell_divisor]} at"
    yield f"DC {r.concentration_dc} + the damage bonuses"
    yield f"the caster {r.failure_damage} damage a point"
    yield f"Fights {r.hero_rounds:word} ordinary rounds"
    yield f"simulated to {MARGIN}"
    yield f"at most {averages.MOST_DICE} damage dice with at most {averages.MOST_TOTALS} different totals"
    yield f"up to {rounds.ROWS} rows, and follows up to {plan.ROOM} units"
    example = example_roster(load_system("d20"))
    militia = (
        example.values.column(example.system.roster.columns[f"{name}_in_use"])[
            example.row_named("Town Militia")
        ]
        for name in ("troops", "hp", "hit_die", "ac", "attack_bonus", "damage", "speed")
    )
    yield "{:g} troops with {:g} hp on a d{:g}, AC {:g}, {:+g} to hit, {} damage and speed {:g}".format(
        *militia
    )


def mail_and_steel():
    r = Rules("mail-and-steel")
    yield f"{r.warstrider_might} for `warstriders` and {r.group_charm_might} for `group_charms`"
    table = r.rows("magnitudes")
    most = listed((row["most_troops"] for row in table), " and ")
    yield f"{table[0]['magnitude']} to {table[-1]['magnitude']} for up to {most} troops"
    yield f"(Dexterity + melee) / {r.ability_divisor}"
    for divisor in r.damage_divisor, r.soak_divisor:
        yield f"A {WORDS[1 / divisor]} of the troops' figure"
    orders = {row["name"]: row for row in r.rows("orders")}
    yield "; ".join(f"{name} {row['hesitation']:+}, ×{row['move']}" for name, row in orders.items())
    yield f"{orders['skirmish']['missile_difficulty']:+} difficulty to shoot it"
    yield f"within ±{r.magnitude_cap}"
    yield f"succeeds on {r.target_number} or more"
    yield "Health levels are " + ", ".join(f"−{row['penalty']}" for row in r.rows("health_levels")) + " and"
    yield f"(500 is {udfs.MNS_MAGNITUDE(500)}; 2,000 is {udfs.MNS_MAGNITUDE(2000)})"
    yield f"A solo unit has Magnitude {r.solo_magnitude}"
    yield f"at least {r.rout_least_dice:word}, at difficulty {r.rout_difficulty} +"
    yield f"Each success short loses {r.rout_loss} Magnitude"
    yield f"simulated to {MARGIN}"
    yield f"one row an event, up to {rounds.ROWS}"
    yield f"health levels can be at most {mail_and_steel_odds._MOST_STATES}"


PASSAGES = {
    "getting-started": getting_started,
    "rosters": rosters,
    "campaign": campaign,
    "importing": importing,
    "battles": battles,
    "plans": plans,
    "cards": cards_page,
    "addin": addin,
    "mymics": mymics,
    "war-machine": war_machine,
    "battlesystem": battlesystem,
    "d20": d20,
    "mail-and-steel": mail_and_steel,
}


def is_quoted(passage, text):
    """As a whole, so that "BR 17" is not found in "BR 173", nor "up to 20" in "up to 20,000"."""
    return re.search(rf"(?<!\d)(?<!\d[.,]){re.escape(passage)}(?![.,]?\d)", text, re.IGNORECASE)


@pytest.mark.parametrize("page", PASSAGES)
def test_the_page_quotes_what_the_product_gives(page):
    text = " ".join((DOCS / f"{page}.md").read_text("utf-8").split())
    assert [passage for passage in PASSAGES[page]() if not is_quoted(passage, text)] == []


def test_the_readme_names_the_least_python():
    root = DOCS.parent
    least = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"].lstrip(
        ">="
    )
    for page in root / "README.md", DOCS / "getting-started.md":
        assert f"Python {least} or later" in page.read_text("utf-8")
