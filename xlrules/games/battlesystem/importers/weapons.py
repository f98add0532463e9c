"""Which of a monster's attacks are magical, silvered or adamantine, and so get past some defences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from xlrules.games.battlesystem.importers.attacks import ATTACK, AttackAction
from xlrules.games.battlesystem.importers.entries import is_multiattack
from xlrules.games.battlesystem.importers.routine import Fighting, name_by_type, name_from_afar
from xlrules.games.battlesystem.importers.stat_block import StatBlock
from xlrules.games.battlesystem.importers.traits import is_limited
from xlrules.games.battlesystem.importers.weapon_traits import kind_of_weapon
from xlrules.games.battlesystem.importers.wording import plain, short_name
from xlrules.games.battlesystem.rules.notation import Attack, Damage
from xlrules.games.battlesystem.rules.notation.damage import MAGICAL, PHYSICAL
from xlrules.games.battlesystem.rules.weapon_names import kind_of

_KIND_IN_PROSE = re.compile(r"(?<![\w-])(adamantine|silver(?:ed)?|magic(?:al)?|enchanted|\+\d) ")


@dataclass(frozen=True)
class Weapons:
    # What the `weapons` cell says, which holds for every attack.
    shared: str | None
    # The names of the magical attacks that the cell does not cover. Their damage says so, and a fight names them.
    magical: frozenset[str]

    def damage_of(self, name: str, damage: Damage) -> Damage:
        return replace(damage, is_magical=True) if name in self.magical else damage

    def marked(self, attacks: Iterable[Attack]) -> list[Attack]:
        return [replace(attack, damage=self.damage_of(attack.name, attack.damage)) for attack in attacks]


def read_weapons(block: StatBlock, fighting: Fighting) -> Weapons:
    """A fight gives all of a unit's weapons the routine's kind, so an ordinary one that gains by it is named."""
    listed = {attack.name for attack in fighting.instead}
    counted = [one for one in fighting.attacks if one in fighting.routine or one.name in listed]
    kinds = {attack: _kind(block, attack) for attack in counted}
    physical = list(filter(_is_physical, counted))
    # A bolt of fire is magical, but that says nothing of the dagger beside it.
    deciding = [attack for attack in physical if attack in fighting.routine] or physical or fighting.routine
    found = {kinds[attack] for attack in deciding}
    shared = found.pop() if len(found) == 1 else None
    magical: set[str] = set()
    for attack in physical:
        if kinds[attack] == MAGICAL != shared:
            magical |= {
                attack.name,
                name_from_afar(attack),
                *(name_by_type(attack, one) for one in attack.hit.other_types),
            }
        elif shared and kinds[attack] != shared:
            fighting.remarks.left_out.append(f"{attack.name} (not being {shared})")
    return Weapons(shared, frozenset(magical))


def _kind(block: StatBlock, attack: AttackAction) -> str | None:
    conjuring = [one for one in block.actions + block.bonus_actions if not ATTACK.search(one.text)]
    by_traits = [
        kind
        for entry in block.traits + conjuring
        if (kind := kind_of_weapon(entry, attack.name, entry not in conjuring))
        and not is_limited("", entry.name)
    ]
    has_plus = re.search(r"\+\d", attack.name)
    has_bracket = any("(+" in name and short_name(name) == attack.name for name, _ in block.actions)
    if attack.is_spell or attack.hit.is_magical or has_plus or has_bracket or MAGICAL in by_traits:
        return MAGICAL
    stated = {short_name(name): kind for name, kind in block.weapon_kinds.items()}
    return (
        stated.get(attack.name)
        or kind_of(" ".join([attack.name, *by_traits]))
        or _as_it_is_called(block, attack)
    )


def _as_it_is_called(block: StatBlock, attack: AttackAction) -> str | None:
    """A Multiattack may say what the attack's own name does not, as in "two adamantine greatclub attacks"."""
    for entry in filter(is_multiattack, block.actions):
        for called in _KIND_IN_PROSE.finditer(plain(entry.text)):
            if called.string.startswith(attack.name.lower(), called.end()):
                return kind_of(f"{called[1]} {attack.name}") or None
    return None


def _is_physical(attack: AttackAction) -> bool:
    damage = attack.hit.damage
    if not isinstance(damage, Damage):
        return False
    return any(part.type in ("", *PHYSICAL) for part in damage.parts) and bool(damage.dice.mean)
