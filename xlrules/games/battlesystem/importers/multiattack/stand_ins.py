"""A copy of a monster may have a new weapon, while its Multiattack still names the old one."""

import re
from collections.abc import Mapping, Sequence

from xlrules.games.battlesystem.importers.attacks import AttackAction
from xlrules.games.battlesystem.importers.multiattack.action_names import ActionNames
from xlrules.games.battlesystem.rules.notation import range_of_weapon
from xlrules.games.battlesystem.rules.notation.attacks import RANGED


def stand_ins(text: str, names: ActionNames, attacks: Sequence[AttackAction]) -> dict[str, str]:
    """For each weapon that the text names and the monster lacks, the only attack of its kind that goes unnamed."""
    coded = names.coded(text)
    named = names.places(coded)
    spare = [
        one for place, one in enumerate(attacks) if place not in named and one.always_ready and one.harms
    ]
    lacking = list(dict.fromkeys(filter(range_of_weapon, re.findall(r"[a-z]+", coded))))
    swaps = {}
    for is_ranged in (False, True):
        words = [word for word in lacking if (range_of_weapon(word) == RANGED) == is_ranged]
        fitting = [attack for attack in spare if attack.melee != is_ranged]
        if len(words) == len(fitting) == 1:
            swaps[words[0]] = fitting[0].name
    return swaps


def with_stand_ins(text: str, swaps: Mapping[str, str]) -> str:
    return re.sub(r"[a-z]+", lambda word: swaps.get(word[0], word[0]).lower(), text)
