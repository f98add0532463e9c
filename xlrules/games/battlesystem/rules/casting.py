"""What a caster's damage spells come to, as attacks and areas.

Source: the SRD 5.1's spellcasting rules. A spell is cast at its own level whatever the slot, which is our ruling.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from xlrules.engine.dice import Dice
from xlrules.games.battlesystem.rules.notation import Area, Attack, Damage, KnownSpell, Spell, Spellcasting
from xlrules.games.battlesystem.rules.notation.attacks import RANGED

# A cantrip grows at each of these caster levels.
CANTRIP_LEVELS = (5, 11, 17)
# A spell's save DC is 8 more than its attack bonus, so either gives the other.
DC_OVER_BONUS = 8
# These common spells do nothing in a fight, so they are not named as left out.
CANNOT_MATTER = frozenset(
    (
        *("light", "mage hand", "prestidigitation", "thaumaturgy", "druidcraft", "mending", "dancing lights"),
        *(
            "detect magic",
            "detect evil and good",
            "detect thoughts",
            "identify",
            "tongues",
            "scrying",
            "sending",
        ),
        *(
            "speak with animals",
            "animal messenger",
            "commune",
            "legend lore",
            "locate object",
            "zone of truth",
        ),
        *(
            "create food and water",
            "water breathing",
            "disguise self",
            "clairvoyance",
            "divination",
            "message",
        ),
    )
)


@dataclass(frozen=True)
class Casting:
    """One spell as this caster casts it. `uses` is None if it has no limit."""

    effect: Attack | Area
    uses: int | None
    is_cantrip: bool


def castings(casters: Sequence[Spellcasting], spells: Mapping[str, Spell]) -> Iterator[Casting]:
    """Gives each known spell that is on the list of damage spells, and that it has the figures and slots to cast."""
    for caster in casters:
        for known in caster.known:
            if spell := spells.get(known.name):
                effect, uses = _effect(caster, _grown(caster, known, spell)), _uses(caster, known, spell)
                if effect and uses != 0:
                    yield Casting(effect, uses, is_cantrip=not spell.level and uses is None)


def _uses(caster: Spellcasting, known: KnownSpell, spell: Spell) -> int | None:
    """A spell can take any slot of its level or higher."""
    if known.uses or known.at_will or not spell.level:
        return known.uses
    return sum(caster.slots[(known.level or spell.level) - 1 :])


def _grown(caster: Spellcasting, known: KnownSpell, spell: Spell) -> Spell:
    """Gives a cantrip at its caster's level, or a spell at the level that the stat block gives it."""
    if spell.level:
        steps = max(0, (known.level or spell.level) - spell.level)
    else:
        steps = sum((caster.level or 1) >= level for level in CANTRIP_LEVELS)
    first, *others = spell.damage.parts
    first = replace(first, dice=sum([spell.more_dice] * steps, first.dice) + Dice(modifier=known.more_damage))
    return replace(spell, damage=Damage((first, *others)), attacks=spell.attacks + steps * spell.more_attacks)


def _effect(caster: Spellcasting, spell: Spell) -> Attack | Area | None:
    dc = caster.dc or (None if caster.bonus is None else caster.bonus + DC_OVER_BONUS)
    if dc is None:
        return None if spell.attacks or spell.ability else spell.area(0)
    if spell.attacks:
        bonus = dc - DC_OVER_BONUS if caster.bonus is None else caster.bonus
        return Attack(spell.name, spell.attacks, bonus, spell.damage, RANGED)
    return spell.area(dc)
