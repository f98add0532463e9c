"""What each trait does in a fight by the 5e method. Damage and hit points may be arrays, with an entry a trial.

Source: the stat blocks of the SRD 5.1 and 5.2, which each rule names. They assume a map, which a mass battle lacks, so
"an ally within 5 feet" is our ruling: two or more of its side stood at the start of the round.
"""

from dataclasses import replace

import numpy as np

from xlrules.engine import Array
from xlrules.games.battlesystem.rules.notation import Attack, Damage, DamagePart, Trait
from xlrules.games.battlesystem.rules.notation import traits as names
from xlrules.games.battlesystem.rules.profiles import Profile

FEWEST_ALLIES = 2


def trait(creature: Profile, name: str) -> Trait | None:
    """Gives the trait, if the creature has it with the figures that its rule needs."""
    return next((one for one in creature.traits if one.name == name and one.has_rule), None)


def save_chance(creature: Profile, ability: str, dc: Array | int) -> Array:
    """Gives the chance that d20 + its bonus reaches the DC. A 1 and a 20 are nothing special on a save."""
    return np.asarray(np.clip((21 - dc + creature.saves[ability]) / 20, 0, 1))


def pack_tactics(attacker: Profile, allies: bool) -> bool:
    """Pack Tactics (wolf) gives advantage while it has allies."""
    return allies and trait(attacker, names.PACK_TACTICS) is not None


def reckless(attacker: Profile, target: Profile) -> bool:
    """Reckless (berserker) gives advantage to its attacks, and to attacks against it."""
    return any(trait(one, names.RECKLESS) for one in (attacker, target))


def advantage(attacker: Profile, target: Profile, allies: bool, given: int) -> int:
    """Gives 1 for advantage and -1 for disadvantage. `given` is the side's own, and the two cancel out."""
    if pack_tactics(attacker, allies) or reckless(attacker, target):
        return 0 if given < 0 else 1
    return given


def first_hit(attacker: Profile, attack: Attack, allies: bool) -> Attack:
    """Martial Advantage (hobgoblin) and Sneak Attack (spy) add dice of the weapon's type, while it has allies.

    This gives the attack as it is until the creature's first hit of the round.
    """
    weapon, *others = attack.damage.parts
    for name in (names.MARTIAL_ADVANTAGE, names.SNEAK_ATTACK):
        if allies and (extra := trait(attacker, name)) and extra.dice:
            weapon = replace(weapon, dice=weapon.dice + extra.dice)
    return replace(attack, damage=Damage((weapon, *others)))


def needs_allies(attacker: Profile) -> bool:
    return any(
        trait(attacker, name) for name in (names.PACK_TACTICS, names.MARTIAL_ADVANTAGE, names.SNEAK_ATTACK)
    )


def is_dealt(part: DamagePart, edge: int) -> bool:
    """Damage "if the attack roll had Advantage" (goblin warrior) counts only then."""
    return edge > 0 or not part.with_advantage


def doubles_on_a_critical(part: DamagePart) -> bool:
    """Damage that takes a save, such as poison (giant spider), is not part of the hit, so it is rolled once."""
    return part.save is None


def swarm_is_thinned(hp_left: Array, hp: int) -> Array:
    """A swarm (swarm of rats) deals its lesser damage at half its hit points or fewer."""
    return 2 * hp_left <= hp


def swarm_attack(attacker: Profile, attack: Attack) -> Attack:
    """Gives a thinned swarm's attack. Added damage, such as poison, stays as it is, and so does a weaker attack."""
    swarm, (first, *others) = trait(attacker, names.SWARM), attack.damage.parts
    if not (swarm and swarm.dice) or swarm.dice.mean >= first.dice.mean:
        return attack
    return replace(attack, damage=Damage((replace(first, dice=swarm.dice), *others)))


def undead_fortitude(target: Profile, damage: Array, critical: bool, radiant: Array | bool) -> Array:
    """Undead Fortitude (zombie): gives the chance that a blow which would drop it leaves it at 1 hp instead."""
    if critical or not trait(target, names.UNDEAD_FORTITUDE):
        return np.zeros(np.shape(damage))
    return np.where(radiant, 0, save_chance(target, "con", 5 + damage))


def relentless(target: Profile) -> int:
    """Relentless (boar): once, a blow of at most this much damage which would drop it leaves it at 1 hp instead."""
    found = trait(target, names.RELENTLESS)
    return found.amount or 0 if found else 0


def regeneration(creature: Profile) -> int:
    """Regeneration (troll): each creature that still stands regains this much at the end of a round.

    One that drops stays down, which is our ruling.
    """
    found = trait(creature, names.REGENERATION)
    return found.amount or 0 if found else 0


def stops_regeneration(target: Profile, damage_type: str) -> bool:
    """Any damage of such a type stops the whole unit's regeneration for that round."""
    found = trait(target, names.REGENERATION)
    return found is not None and damage_type in found.stopped_by
