"""Finds the names of a monster's actions in a sentence, and writes each as a short code."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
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
# For a word in an attack's name, the other words that a Multiattack may use for that attack.
_OTHER_WORDS = {
    _stem(name): tuple(map(_stem, words.split()))
    for name, words in {
        **dict.fromkeys(("scimitar", "rapier", "blade"), "sword"),
        **dict.fromkeys(("beak", "jaws"), "bite"),
        "bite": "beak jaws",
        "claws": "talons",
        "talons": "claws",
        "unarmed": "fists",
    }.items()
}
# How alike two spellings must be. "Sing" passes for "sting", but "sling" does not.
_MISSPELT = 0.85


class ActionNames:
    """A whole name is looked for first, and then a part of one: "longsword" finds Longsword of Dawn."""

    def __init__(self, attacks: Sequence[str], others: Sequence[str]) -> None:
        self.attacks = attacks
        self.listed = plain(", ".join([*attacks, *others]))
        codes = [(f"@{place}", name) for place, name in enumerate(attacks)]
        codes += [(f"#{place}", name) for place, name in enumerate(others)]
        whole, last_word, any_part, other_word = (defaultdict[str, list[str]](list) for _ in range(4))
        for code, name in codes:
            stems = [_stem(word) for word in _WORD.findall(plain(name))]
            whole["".join(stems)].append(code)
            # "Rapier +1" is also "+1 rapier".
            whole["".join(sorted(stems, key=lambda stem: not stem.startswith("+")))].append(code)
            stems = [stem for stem in stems if not stem.startswith("+")]
            last_word["".join(stems)].append(code)
            for weapon in _WEAPON_ENDINGS:
                if stems and stems[-1].endswith(weapon):
                    any_part[weapon].append(code)
            for stem in stems:
                for word in _OTHER_WORDS.get(stem, ()) if code[0] == "@" else ():
                    other_word[word].append(code)
            for start in range(len(stems)):
                for end in range(start + 1, len(stems) + 1):
                    if not _GRAMMAR_STEMS & {stems[start], stems[end - 1]}:
                        (last_word if end == len(stems) else any_part)["".join(stems[start:end])].append(code)
        self._codes = {
            spelling: "|".join(dict.fromkeys([code for code in found if code[0] == "@"] or found))
            for spelling, found in (other_word | any_part | last_word | whole).items()
            if spelling and spelling not in _GRAMMAR_STEMS
        }
        self._most_words = max((len(name.replace("-", " ").split()) for _, name in codes), default=0) + 1

    def places(self, text: str) -> list[int]:
        """The places of the attacks whose codes are in the text."""
        places = dict.fromkeys(int(place) for place in re.findall(r"@(\d{1,3})", text))
        return [place for place in places if place < len(self.attacks)]

    def respelt(self, text: str) -> str:
        """Mends each word that is a slip of the pen away from the name of an action."""

        def nearest(word: re.Match[str]) -> str:
            stem = _stem(word[0])
            alike = [spelling for spelling in self._codes if spelling[0] == stem[:1]]
            is_known = stem in self._codes or stem in _GRAMMAR_STEMS
            return word[0] if is_known else next(iter(get_close_matches(stem, alike, 1, _MISSPELT)), word[0])

        return _WORD.sub(nearest, text)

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
