"""Whether a unit's weapons are magical, silvered or adamantine, and how far each reaches."""

from xlrules.engine import Condition, Text, any_of, join, words, words_first
from xlrules.engine import operations as op
from xlrules.engine.notation import holds
from xlrules.engine.text_rules import text_rule
from xlrules.games.battlesystem.rules import bestiary
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL
from xlrules.games.battlesystem.rules.notation.defences import METALS
from xlrules.games.battlesystem.rules.notation.traits import MAGICAL_ATTACKS
from xlrules.games.battlesystem.rules.routines import SUFFIXES
from xlrules.games.battlesystem.rules.units import fields
from xlrules.games.battlesystem.rules.units.attacks_in_use import attacks
from xlrules.games.battlesystem.rules.units.fields import table
from xlrules.games.battlesystem.rules.units.from_monster import monster_row, traits
from xlrules.games.battlesystem.rules.weapon_names import kind_of_weapon


@text_rule
def _names_magic_weapons(traits: Text) -> Condition:
    """A remark in brackets may limit the trait, unless it only says that its extra damage is left out."""
    key = Text(op.NAME_KEY, traits).swapped("(its extra", "").swapped("weapons (", "")
    # It must start its entry, unlike "No Magic Weapons".
    entries = join(";", key.swapped(",", ";").swapped("; ", ";"))
    return any_of(holds(entries, f";{name.lower()}") for name in MAGICAL_ATTACKS)


def _kind_of_routine() -> Text:
    """The kind of weapon that every attack of the routine is named as. A magical one passes for either metal."""
    kinds = [
        table.text_step(
            f"weapon_kind{suffix}",
            words((one.count > 0) & ~holds(one.damage, MAGICAL), kind_of_weapon(one.name), MAGICAL),
        )
        for suffix, one in zip(SUFFIXES, attacks, strict=True)
    ]
    metals = join("", *kinds).swapped(MAGICAL, "")
    shared = words_first(
        [(metals.swapped(metal, "").equals(""), words(metals.given, metal, MAGICAL)) for metal in METALS]
    )
    return words((attacks[0].count > 0) & ~any_of(~kind.given for kind in kinds), shared)


typed_kind = table.text_step("weapons_kind", words(fields.weapons.given, kind_of_weapon(fields.weapons)))
_named_kind = table.text_step("routine_kind", _kind_of_routine())
weapons = table.text_step(
    "weapons_in_use",
    words(
        ~fields.weapon_kind_row.equals(list(fields.WEAPON_KINDS).index("ordinary") + 1),
        words(
            _named_kind.equals(MAGICAL) | _names_magic_weapons(traits),
            MAGICAL,
            typed_kind.otherwise(bestiary.weapons.at(monster_row).otherwise(_named_kind)),
        ),
    ),
)

ranges = [
    table.text_step(f"{typed.name}_in_use", typed.otherwise(words(~own.dice.given, monsters.at(monster_row))))
    for typed, own, monsters in zip(
        fields.ranges, [fields.first_attack, *fields.further_attacks], bestiary.ranges, strict=True
    )
]
