"""The months that a write-up's "Training:" gives."""

import re

from xlrules.games.mymics.importers.leaders import NONE
from xlrules.games.mymics.importers.passage import Passage
from xlrules.rosters.grid import Cell

MONTH_FIELDS = ("months_trained", "months_with_leader", "months_on_duty", "months_prior")
# What may be said of each figure. One with no such words is known by its place in the list.
_MEANINGS = (
    r"train(?:ed|ing)|(?:of )?drill(?:ed|ing)?|of training",
    r"(?:train(?:ed|ing) )?with (?:the |their |its )?(?:leader|commander)",
    r"(?:on |of )?(?:active )?(?:duty|service)",
    r"(?:(?:of )?train(?:ed|ing) )?(?:together )?(?:in |over )?(?:the )?(?:last|past|previous) (?:4|four) years|prior",
)
_FIGURE = re.compile(r"(\d{1,2})(?: months?| mos?)?(?: (?:a|per) year)?(?: (.+?))?(?: (?:a|per) year)?")
_GIVE_THE_MONTHS = "Give the months trained, with the leader and on duty, as in 6 months/2 months/9 months"


def months_in(entry: Passage) -> dict[str, Cell]:
    if NONE.fullmatch(entry.words):
        return dict.fromkeys(MONTH_FIELDS, 0)
    # A figure in brackets at the end is the points that its author gave it.
    text = re.sub(r"\.? \(\d+\)$", "", entry.words.lower())
    parts = [part.strip() for part in re.split(r"[/,;:()]|\. |\band\b", text) if part.strip()]
    figures = list(filter(None, map(_FIGURE.fullmatch, parts)))
    months: dict[str, Cell] = {_field(one[2], place): int(one[1]) for place, one in enumerate(figures[:4])}
    if len(months) == len(parts) and {*MONTH_FIELDS[:3]} <= months.keys() and "" not in months:
        return months
    return {MONTH_FIELDS[0]: entry.doubted(_GIVE_THE_MONTHS)}


def _field(words: str | None, place: int) -> str:
    if not words:
        return MONTH_FIELDS[place]
    meanings = zip(MONTH_FIELDS, _MEANINGS, strict=True)
    return next((name for name, meaning in meanings if re.fullmatch(meaning, words)), "")
