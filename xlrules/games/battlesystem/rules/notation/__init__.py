"""What a stat block says beyond plain numbers, as records.

Each `parse_…` takes a stat block's own wording, and raises an XlrulesError that names any words it cannot use.
`str()` of a record gives the form that is stored, and `printed` does that for several.
"""

from xlrules.games.battlesystem.rules.notation.areas import Area, Shape, Spell, parse_areas, parse_shape
from xlrules.games.battlesystem.rules.notation.attacks import (
    Attack,
    parse_attack,
    parse_attacks,
    parse_range,
    range_of_weapon,
)
from xlrules.games.battlesystem.rules.notation.damage import (
    DAMAGE_TYPES,
    PHYSICAL,
    Damage,
    DamagePart,
    parse_damage,
)
from xlrules.games.battlesystem.rules.notation.defences import Defences, parse_defences
from xlrules.games.battlesystem.rules.notation.lists import printed
from xlrules.games.battlesystem.rules.notation.saves import ABILITIES, Save
from xlrules.games.battlesystem.rules.notation.spellcasting import (
    KnownSpell,
    Spellcasting,
    parse_spellcasting,
)
from xlrules.games.battlesystem.rules.notation.traits import Trait, parse_traits

__all__ = [
    "ABILITIES",
    "DAMAGE_TYPES",
    "PHYSICAL",
    "Area",
    "Attack",
    "Damage",
    "DamagePart",
    "Defences",
    "KnownSpell",
    "Save",
    "Shape",
    "Spell",
    "Spellcasting",
    "Trait",
    "parse_areas",
    "parse_attack",
    "parse_attacks",
    "parse_damage",
    "parse_defences",
    "parse_range",
    "parse_shape",
    "parse_spellcasting",
    "parse_traits",
    "printed",
    "range_of_weapon",
]
