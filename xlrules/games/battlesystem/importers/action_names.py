"""Finds the names of a monster's actions in a sentence, and writes each as a short code."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from xlrules.games.battlesystem.importers.wording import plain
from xlrules.rosters.files.prose import CARDINALS

# An attack is "@" and its place among the attacks. Any other action is "#" and its place among the others.
CODE = r"[@#]\d+"
# One or more codes, any of which may be chosen.
CHOICE = rf"{CODE}(?:\|{CODE})*"

_WORD = re.compile(r"[a-z0-9+']+")
_IRREGULAR = {
    "hooves": "hoof",
    "teeth": "tooth",
    "feet": "foot",
    "knives": "knife",
    "staves": "staff",
    "constriction": "constrict",
}
# A sentence uses these words in their own right, so they never stand for an action that has one in its name.
_GRAMMAR = "attack melee ranged weapon spell of the and or a an with it in to use make can form if time each"


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word).replace("'", "")
    return re.sub(r"(?:ie|y|e)$", "", re.sub(r"(?<=[^s])s$", "", word)).removesuffix("s")


_GRAMMAR_STEMS = frozenset(map(_stem, [*_GRAMMAR.split(), *CARDINALS]))
# A Multiattack may say "its sword" of a Longsword.
_WEAPON_ENDINGS = tuple(map(_stem, ("sword", "bow", "axe", "club", "hammer", "staff")))


class ActionNames:
    """A whole name is looked for first, and then a part of one: "longsword" finds Longsword of Dawn."""

    def __init__(self, attacks: Sequence[str], others: Sequence[str]) -> None:
        codes = [(f"@{place}", name) for place, name in enumerate(attacks)]
        codes += [(f"#{place}", name) for place, name in enumerate(others)]
        whole, last_word, any_part = (defaultdict[str, list[str]](list) for _ in range(3))
        for code, name in codes:
            stems = [_stem(word) for word in _WORD.findall(plain(name))]
            whole["".join(stems)].append(code)
            stems = [stem for stem in stems if not stem.startswith("+")]
            last_word["".join(stems)].append(code)
            for weapon in _WEAPON_ENDINGS:
                if stems and stems[-1].endswith(weapon):
                    any_part[weapon].append(code)
            for start in range(len(stems)):
                for end in range(start + 1, len(stems) + 1):
                    if not _GRAMMAR_STEMS & {stems[start], stems[end - 1]}:
                        (last_word if end == len(stems) else any_part)["".join(stems[start:end])].append(code)
        self._codes = {
            spelling: "|".join(dict.fromkeys([code for code in found if code[0] == "@"] or found))
            for spelling, found in (any_part | last_word | whole).items()
            if spelling and spelling not in _GRAMMAR_STEMS
        }
        self._most_words = max((len(name.replace("-", " ").split()) for _, name in codes), default=0) + 1

    def coded(self, text: str) -> str:
        words = list(_WORD.finditer(text))
        stems = [_stem(word[0]) for word in words]
        pieces, copied, start = [], 0, 0
        while start < len(words):
            for end in range(min(len(words), start + self._most_words), start, -1):
                if code := self._codes.get("".join(stems[start:end])):
                    pieces += [text[copied : words[start].start()], code]
                    copied, start = words[end - 1].end(), end - 1
                    break
            start += 1
        return "".join(pieces) + text[copied:]


# Many monsters have the same actions, and each legendary action is read against them again.
action_names = lru_cache(maxsize=1024)(ActionNames)
