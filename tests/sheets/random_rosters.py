"""Seeded rosters for any system, drawn from its fields. Round figures are common, as they sit on thresholds."""

import random

from tests.support import rated
from xlrules.engine import Values
from xlrules.games import load_system
from xlrules.model.system import OVERRIDES

AWKWARD_NAMES = [
    "Orc*",
    "Orcs",
    "=SUM(A1)",
    "<b>",
    "007",
    "NA",
    "Fix Bayonets",
    "A;B",
    "Éowyn's ~Riders?",
    ">5",
]

_TYPED_DAMAGE = [
    "1d8+3 piercing plus 2d6 fire",
    "1d4-1 slashing",
    "1 bludgeoning",
    "2d6 cold plus 3d6 poison (Con 11 half)",
]
_DEFENCES = [
    "cold, fire",
    "piercing; poisoned",
    "fire; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
]
# Battlesystem's fields that hold a stat block's words.
_IN_WORDS = {
    **dict.fromkeys(["resistances", "immunities", "vulnerabilities"], _DEFENCES),
    **dict.fromkeys(["range", "range_2", "range_3", "range_4"], ("melee", "150/600")),
    "creature_size": ["Large", "small"],
    "other_attacks": ["2 x Sling -1 1d4+2 bludgeoning, ranged; Torch +3 1d6 fire", "1 x Ray +5 2d8 force"],
    "traits": ["Pack Tactics", "Magic Weapons; Regeneration 10 (acid, fire)"],
    "area": ["fireball, DC 15, 2 uses"],
    "spells": ["DC 13, +5, caster level 3, slots 4/2: fire bolt, shatter"],
    "legendary": ["3 x Tail +11 2d8+6 bludgeoning"],
}


def _value(column, chance):
    kind = column.kind
    if column.listing:
        return chance.choice([name for name in Values().column(column.listing.names) if name])
    if kind.form == "flag":
        return chance.choice(["yes", "no"])
    if column.table.name == "units" and column.name in _IN_WORDS and column.kind.is_text:
        return chance.choice(_IN_WORDS[column.name])
    if kind.form == "dice" and kind.wording and chance.random() < 0.6:
        return chance.choice(_TYPED_DAMAGE)
    if kind.form == "dice":
        return chance.choice(["1d8", "d6+1", "2d6 + 1d4 + 3", "1d4-1", 5, "3d8+5", "1d12"])
    if kind.form == "text":
        return chance.choice(["The Baron", "North", "+1 spear"])
    if kind.form == "share":
        share = chance.choice([0.05, 0.15, 0.2, 0.25, 0.3, 0.35, 0.5, round(chance.random() / 2, 3)])
        return f"{min(kind.highest, max(kind.lowest, share)) * 100:g}%"
    if kind.highest > 10_000:
        return chance.choice([1, 4, 40, 50, 75, 100, 500, chance.randint(1, 3000)])
    number = chance.uniform(max(kind.lowest, -2), min(kind.highest, max(kind.lowest, 0) + 14))
    return max(kind.lowest, round(number, 0 if kind.whole or chance.random() < 0.6 else 2))


def _row(table, chance):
    odds = {column: 0.02 if column.section == OVERRIDES else 0.75 for column in table.fields}
    odds |= {
        column: 0.1
        for column in table.fields
        if column.name
        in (
            "scale",
            "thac0",
            "ratio_override",
            "damage_bonus",
            "soldier_damage_bonus",
            "attacks_2",
            "attacks_3",
            "attacks_4",
        )
    }
    named = [
        column for column in table.fields if column.name not in ("name", "force", "in_unit", "pay", "race")
    ]
    return {
        column.name: _value(column, chance)
        for column in named
        if column.required or chance.random() < odds[column]
    }


def random_rows(key, seed, size=40):
    """The roster's rows, and those of its parts."""
    system, chance = load_system(key), random.Random(seed)
    names = [*AWKWARD_NAMES, *(f"Unit {number}" for number in range(size))][:size]
    rows = [{"name": name} | _row(system.roster, chance) for name in names]
    parts = []
    for row in rows[::2] if system.parts else ():
        for name in [
            name for name in row if f"{name}_in_use" in system.roster.columns and chance.random() < 0.9
        ]:
            del row[name]
        parts += [
            {system.part_of.typed.name: row["name"].upper()} | _row(system.parts, chance) | role
            for role in ({"role": "troops"} if "role" in system.parts.columns else {}, {}, {})
        ]
    return rows, parts


def random_rules(key, seed):
    """Some house rules moved a little."""
    chance = random.Random(seed)
    rules = [rule for rule in load_system(key).house_rules.fields if rule.default > 0 and not rule.kind.whole]
    return {
        rule.name: 1 - rule.default
        if rule.kind.form == "flag"
        else max(rule.kind.lowest, rule.default * chance.choice([0.5, 0.8]))
        for rule in chance.sample(rules, len(rules) // 3)
    }


def random_log(key, seed, names, size=120):
    """Some years of a war. Most rows are sound, and a few lose too many or are out of order."""
    table, chance, rows, date = load_system(key).log, random.Random(seed), [], 1014 * 12
    for _ in range(size):
        date += chance.choice([0, 0, 0, 1, 1, 2])
        year, month = divmod(date - (14 if chance.random() < 0.01 else 0), 12)
        row = {"year": year, "month": month + 1, "force": chance.choice(names)}
        for column in table.fields[3:]:
            if chance.random() < 0.3:
                row[column.name] = (
                    chance.choice([0, 1, 2, 7, 30]) if column.kind.counts_heads else _value(column, chance)
                )
        rows.append(row)
    return rows


def with_random_pay(rows, table, chance):
    entries = {"pay": [None, None, None, 0, 1.5, 12, "2 sp"], "race": [None, None, "Elves", "orc", "gnoll"]}
    return [
        row | {name: chance.choice(cells) for name, cells in entries.items() if name in table.columns}
        for row in rows
    ]


def random_roster(key, seed):
    """Half of its forces have been at war."""
    rows, parts = random_rows(key, seed)
    system, chance = load_system(key), random.Random(seed)
    rows, parts = with_random_pay(rows, system.roster, chance), with_random_pay(parts, system.parts, chance)
    log = random_log(key, seed, [row["name"] for row in rows[: len(rows) // 2]])
    today = (1018, 6) if seed % 2 else None
    return rated(key, rows, parts, log, today, **random_rules(key, seed))
