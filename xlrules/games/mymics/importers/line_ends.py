"""Tells a line that ends a sentence from one that a page's edge broke."""

import re

from xlrules.rosters.files.prose import without_markup

_BULLET = re.compile(r"\s*[-*•]\s(?!\d+(?:st|nd|rd|th)\b)[^:]*")
_NEW_SENTENCE = re.compile(r"(?:All|They|Their|Mounted|Led|Each) [a-z]")
_HAS_ITS_STOP = re.compile(r"(?:[.,;:&–—-]|\b(?:and|or|with|of|by))$")


def in_sentences(typed: str) -> str:
    """The text without markup, and with a full stop before each item of a list or new sentence that lacks one."""
    lines, above = without_markup(typed).split("\n"), None
    for place, (line, as_typed) in enumerate(zip(lines, re.split(r"\r\n?|\n", typed), strict=False)):
        if not line:
            continue
        is_item = _BULLET.fullmatch(as_typed)
        if (
            above is not None
            and (is_item or _NEW_SENTENCE.match(line))
            and not _HAS_ITS_STOP.search(lines[above])
        ):
            # In "Banners 1", broken before "- 3", the dash is no bullet.
            lines[above] += "" if lines[above][-1].isdigit() and re.match(r"\d+\b(?! \w)", line) else "."
        above = place
    return "\n".join(lines)
