"""The monsters of the SRD 5.1 and 5.2, as figures. "Scout with longbow" is a row too, for each other attack."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from xlrules.engine import Listing, Number, NumberColumn, Table, Text, TextColumn, join, when
from xlrules.engine import operations as op
from xlrules.engine.kinds import SIGNED
from xlrules.engine.notation import holds
from xlrules.engine.tables import Span, Steps
from xlrules.games.battlesystem.rules import house_rules
from xlrules.games.battlesystem.rules.everyday_words import NAMES_IN_2024, is_an_archer, monsters_for
from xlrules.games.battlesystem.rules.notation import ABILITIES
from xlrules.games.battlesystem.rules.notation.traits import MAGICAL_ATTACKS
from xlrules.games.battlesystem.rules.routines import FIELDS, SUFFIXES, AttackColumns
from xlrules.spelling import misspelt

NOTICES = {
    2014: 'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the'
    " Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is"
    " licensed under the Creative Commons Attribution 4.0 International License available at"
    " https://creativecommons.org/licenses/by/4.0/legalcode.",
    2024: 'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the Coast'
    " LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons"
    " Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.",
}
NOTICE = " ".join(NOTICES.values())

_PLURAL_ENDINGS = [
    ("man$", "men"),
    ("fe?$", "ves"),
    ("us$", "i"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("ox$", "oxen"),
    ("ouse$", "ice"),
    ("i$", ""),
]
_PLURALS = [(re.compile(ending), plural) for ending, plural in _PLURAL_ENDINGS]
# An entry of other_attacks in its stored form. The full parser would be too slow for every start of the program.
_OTHER_ATTACK = re.compile(r"(\d+) x ([^;]+?) ([+-]\d+) ([^;]+?)(?:, (melee|ranged|thrown))?(?:; |$)")

# How alike two spellings must be, from 0 to 1. This allows a letter or two in a name of two words.
_NEAR_MISS = 0.88

Row = Mapping[str, float | str]
_NewRow = dict[str, float | str]


def _other_routines(other_attacks: str) -> Iterator[Row]:
    """Gives the attack fields of one routine for each entry."""
    for count, name, bonus, damage, reach in _OTHER_ATTACK.findall(other_attacks):
        yield dict(zip(FIELDS, (name, float(count), float(bonus), damage, reach), strict=True))


def _spellings(name: str) -> list[str]:
    """Its name, its short names, and their plurals: of the head word too, as in "swarms of rats"."""
    plain = re.sub(r", (hybrid|vampire) form$", "", name.lower())
    spellings = [name, f"{name}s"]
    for short in filter(None, (part.strip() for part in re.split("[/()]", plain))):
        head, of, rest = short.partition(" of ")
        plurals = [ending.sub(plural, head) for ending, plural in _PLURALS if ending.search(head)]
        spellings += [word + of + rest for word in (head, f"{head}s", *plurals)]
    return spellings


def _with_keys(rows: list[_NewRow]) -> list[_NewRow]:
    """Turns each row's spellings into look-up keys."""
    spellings = np.array([row["spellings"] for row in rows], object)
    for row, keys in zip(rows, op.LOOSE_KEY.function(spellings).tolist(), strict=True):
        row["spellings"] = f";{';'.join(dict.fromkeys(filter(None, keys.split(';'))))};"
        if row["edition"] == 2024:
            row["spellings_2024"] = row["spellings"]
    return rows


def _rows() -> list[_NewRow]:
    """The 2014 monsters come first, so that a name in both editions finds theirs."""
    text = (Path(__file__).parents[1] / "data/bestiary.csv").read_text("utf-8")
    monsters = sorted(csv.DictReader(io.StringIO(text)), key=lambda monster: monster["edition"])
    numbers = {name for name, column in table.columns.items() if not column.kind.is_text}
    attack_fields = {field + suffix for field in FIELDS for suffix in SUFFIXES}
    rows: list[_NewRow] = []
    taken: set[str] = set()
    for monster in monsters:
        figures: _NewRow = {
            field: float(value) if field in numbers else value for field, value in monster.items() if value
        }
        if any(trait in monster["traits"] for trait in MAGICAL_ATTACKS):
            figures["weapons"] = "magical"
        name, spellings = monster["name"], _spellings(monster["name"])
        if figures["edition"] == 2014:
            taken.update(one.lower().replace(" ", "") for one in spellings)
        elif name.lower().replace(" ", "") in taken:
            name += " (2024)"
        rows.append({**figures, "name": name, "spellings": ";".join(spellings)})
        body = {field: figures[field] for field in figures.keys() - attack_fields}
        for other in _other_routines(monster["other_attacks"]):
            armed = f" with {str(other['attack']).lower()}"
            armed_spellings = ";".join(one + armed for one in spellings)
            rows.append(
                {**body, **other, "name": name + armed, "spellings": armed_spellings, "is_variant": 1}
            )
    return _with_keys(rows)


table = Table("bestiary", rows=_rows, notice=NOTICE)
name = table.given_text("name")
ac, hp, hit_dice, cr, speed = (table.given(field) for field in ("ac", "hp", "hit_dice", "cr", "speed"))
attacks = [
    AttackColumns(
        table.given_text(f"attack{suffix}"),
        table.given(f"attacks{suffix}"),
        table.given(f"attack_bonus{suffix}", SIGNED),
        table.given_text(f"damage{suffix}"),
    )
    for suffix in SUFFIXES
]
other_attacks = table.given_text("other_attacks")
edition = table.given("edition")
creature_size, fly = table.given_text("creature_size"), table.given("fly")
saves = {ability: table.given(f"{ability}_save", SIGNED) for ability in ABILITIES}
ranges = [table.given_text(f"range{suffix}") for suffix in SUFFIXES]
resistances, immunities, vulnerabilities, weapons, traits, area, spells, legendary = map(
    table.given_text,
    ("resistances", "immunities", "vulnerabilities", "weapons", "traits", "area", "spells", "legendary"),
)
# These hold look-up keys, worked out in advance so that a workbook has no formula on these rows.
_keys, _keys_2024 = table.given_text("spellings"), table.given_text("spellings_2024")


def _row_named(typed: str) -> Row | None:
    key = f";{op.loose_key(typed)}"
    return next((row for row in table.rows if key in str(row["spellings"])), None)


def spellings_among(typed: str, names: Sequence[str]) -> list[int]:
    """The places of the names that spell the same monster as `typed` does, as "Wolves" does for "wolf"."""
    found = _row_named(typed) if names else None
    if found is None:
        return []
    keys = op.LOOSE_KEY.function(np.array(names, object)).tolist()
    return [at for at, key in enumerate(keys) if f";{key}" in str(found["spellings"])]


def _in_other_edition(typed: str) -> list[str]:
    """For a name such as "goblins (2024)", gives its likely name in that edition, and then its plain name."""
    asked = re.search(r" ?\((20[12]4)\)", typed)
    found = _row_named(typed.replace(asked[0], "")) if asked else None
    if not (asked and found):
        return []
    plain = str(found["name"])
    monster, armed, weapon = plain.partition(" with ")
    if asked[1] == "2024":
        likely = [NAMES_IN_2024.get(monster, f"{monster} Warrior")]
    else:
        likely = [old for old, new in NAMES_IN_2024.items() if new == monster][:1]
        likely = likely or [monster.removesuffix(" Warrior")]
    rows = (_row_named(one + armed + weapon) or _row_named(one) for one in likely)
    return list(dict.fromkeys([*(str(row["name"]) for row in rows if row), plain]))


def _with_a_bow(typed: str) -> list[str]:
    """For "skeleton archers", gives that monster with each bow that it has."""
    monster, _, word = typed.rpartition(" ")
    found = _row_named(monster) if monster and is_an_archer(word) else None
    return [
        str(row["name"])
        for row in table.rows
        if found and str(row["name"]).partition(" with ")[0] == found["name"]
        if str(row.get("attack")).endswith("bow")
    ]


class _ByEdition(Listing):
    """A name in both editions follows the house rule, unless it is written as in "guard (2024)".

    A name that asks for an edition which lacks it finds nothing.
    """

    @cached_property
    def keys(self) -> TextColumn:
        return _keys

    def meant_by(self, typed: str) -> list[str]:
        """A near miss such as "gobblin warriors" is left to be taken for a misspelling."""
        if meant := _in_other_edition(typed) or _with_a_bow(typed):
            return meant
        names = (str(row["name"]) for row in table.rows)
        return [] if " " in typed and misspelt(typed, names, _NEAR_MISS) else monsters_for(typed)

    def find_key(self, steps: Steps, name: str, key: TextColumn) -> NumberColumn:
        bare: Text = key
        for year in NOTICES:
            bare = bare.swapped(f"s({year});", ";").swapped(f"({year})", "")
        plain = steps.text_step(f"{name}_key_without_edition", bare, always=True)
        wants_2024 = holds(key, "(2024)") | (house_rules.edition_is_2024 & ~holds(key, "(2014)"))
        newer = steps.step(
            f"{name}_row_2024", when(wants_2024, Number(op.FIND, plain, Span(_keys_2024))), always=True
        )
        found = steps.step(
            f"{name}_row_in_either", when(newer > 0, newer, Number(op.FIND, plain, Span(_keys))), always=True
        )
        other_edition = when(edition.at(found).equals(2014), 2024, 2014)
        return steps.step(
            f"{name}_row", when(holds(key, join("(", other_edition, ")")), 0, found), always=True
        )


listing = _ByEdition(name, _keys)
