"""Tells a line that ends a sentence from one that a page's edge broke."""

import re
from itertools import pairwise

from xlrules.rosters.files.prose import without_markup

_BULLET = re.compile(r"\s*[-*•]\s(?!\d+(?:st|nd|rd|th)\b)[^:]*")
_NEW_SENTENCE = re.compile(r"(?:All|They|Their|Mounted|Led|Each) [a-z]")
_HAS_ITS_STOP = re.compile(r"(?:[.,;:&–—-]|\b(?:and|or|with|of|by))$")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,20})-\n([a-z]\S*) ?")
_KEEPS_ITS_HYPHEN = re.compile(
    r"^(?:men|at|non|no|half|ex|magic|\w+ty)-|-(?:level|quality|free|clad|trained)\b", re.I
)


def in_sentences(typed: str) -> str:
    """The text without markup, with broken words mended, and with the full stops that lists leave out."""
    lines = _BROKEN_WORD.sub(_mended, without_markup(typed)).split("\n")
    are_items = [bool(_BULLET.fullmatch(line)) for line in re.split(r"\r\n?|\n", typed)]
    filled = [place for place, line in enumerate(lines[: len(are_items)]) if line]
    for above, place in pairwise(filled):
        line = lines[place]
        ends_a_list = are_items[above] and are_items[above - 1] and (place > above + 1 or ":" in line)
        # In "Banners 1", broken before "- 3", the dash is no bullet.
        ends_a_range = lines[above][-1].isdigit() and re.match(r"\d+\b(?! \w)", line)
        is_new = (are_items[place] and not ends_a_range) or ends_a_list or _NEW_SENTENCE.match(line)
        if is_new and not _HAS_ITS_STOP.search(lines[above]):
            lines[above] += "."
    return "\n".join(lines)


def _mended(word: re.Match[str]) -> str:
    """The whole word goes on its first line."""
    start, end = word.groups()
    return f"{start}{'-' if _KEEPS_ITS_HYPHEN.search(f'{start}-{end}') else ''}{end}\n"
