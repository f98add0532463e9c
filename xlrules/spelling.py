"""Finds the names that a typed one may have been meant for."""

import re
from collections.abc import Iterable
from functools import lru_cache


def misspelt(typed: str, known: Iterable[str], likeness: float = 0.75) -> list[str]:
    """The nearest known spelling, if any is near."""
    from difflib import SequenceMatcher

    word, spellings = spaced_words(typed).strip(), _spellings(tuple(known))
    letters = _letters(word)
    # Comparing two spellings is slow, but they can be no more alike than the letters that they share.
    at_most = []
    for spelling, (_, its_letters) in spellings.items():
        length = len(word) + len(spelling) or 1
        if (share := (length - (letters ^ its_letters).bit_count()) / length) >= likeness:
            at_most.append((share, spelling))
    found: list[tuple[float, str]] = []
    for share, spelling in sorted(at_most, reverse=True):
        if share < likeness:
            break
        if (ratio := SequenceMatcher(None, spelling, word).ratio()) >= likeness:
            found.append((likeness := ratio, spelling))
    return [spellings[max(found)[1]][0]] if found else []


# Each misspelt name of a long roster is compared with the same known ones.
@lru_cache(maxsize=4)
def in_spaced_words(names: tuple[str, ...]) -> dict[str, str]:
    return {name: spaced_words(name) for name in names}


@lru_cache(maxsize=4)
def _spellings(names: tuple[str, ...]) -> dict[str, tuple[str, int]]:
    """The name and the letters of each spelling."""
    return {words.strip(): (name, _letters(words.strip())) for name, words in in_spaced_words(names).items()}


def _letters(text: str) -> int:
    """A set of bits, with one for the first "a", another for the second, and so on."""
    bits = 0
    for letter in text:
        bit = 1 << ord(letter) % 128
        while bits & bit:
            bit <<= 128
        bits |= bit
    return bits


def spaced_words(name: str) -> str:
    """Each word in the singular, with a space on both sides."""
    return " ".join(
        ["", *(word.removesuffix("s") for word in re.findall(r"[^\W_]+", name[:100].lower())), ""]
    )
