"""The table of ability scores in a pasted stat block, in whichever order its cells were copied."""

import re

from xlrules.engine.dice import lowered
from xlrules.games.battlesystem.importers.stat_block import ABILITIES

SCORES_IN_DOUBT = "its table of ability scores was not understood. Check its saves."
# A PDF sets these in small capitals, which are copied with a space after the first letter, as in "S tr".
_ABILITY = re.compile(
    r"\b(?:s ?tr(?:ength)?|d ?ex(?:terity)?|c ?on(?:stitution)?|i ?nt(?:elligence)?|w ?is(?:dom)?|c ?ha(?:risma)?)\b"
)
_TABLE_WORDS = re.compile(r"\b(?:abilit(?:y|ies)|scores?|stats?|mod(?:ifier)?s?|saves?)\b")
_GAP = r"[-:|\s]*"
_HEADINGS = r"\W+".join(ABILITIES)
_SIX_BONUSES = rf"((?:{_GAP}?(?:[-+]\d\d?|(?<![-+])\b0)\b){{6}})"
_NAMED_SCORE = re.compile(
    rf"\b({'|'.join(ABILITIES)})\b[:|\s]{{1,5}}(\d\d?)\b(?:[|\s]+[-+]?\d\d?[|\s]+([-+]?\d\d?)\b)?"
)
# The figure after such a row belongs to its first heading, and not to its last.
_ROW_OF_HEADINGS = re.compile(rf"(?:\b(?:{'|'.join(ABILITIES)})\b[|\s]*){{2,}}")
_SCORES_BELOW = re.compile(
    rf"{_HEADINGS}(?:{_GAP}scores?)?((?:{_GAP}(?<!-)\b\d\d?\b(?:\s?\([^()]{{1,5}}\))?){{6}})"
)
_MODIFIERS_BELOW = re.compile(_HEADINGS + _SIX_BONUSES)
_NAMED_MODIFIERS = re.compile("(" + r"\W+".join(rf"{name}:? (?:[-+]\d\d?|0\b)" for name in ABILITIES) + ")")
_ROW_OF_SAVES = re.compile(rf"\bsaves?{_SIX_BONUSES}")


def scores_and_saves(head: str) -> tuple[dict[str, int], dict[str, int]]:
    """The ability scores, and the saves that the table gives. Where it has only modifiers, they are the saves."""
    text = _ABILITY.sub(lambda name: name[0].replace(" ", "")[:3], lowered(head))
    below = _SCORES_BELOW.search(text)
    bonuses = _ROW_OF_SAVES.search(text) or _MODIFIERS_BELOW.search(text)
    if below or bonuses:
        return _by_column(below), _by_column(bonuses)
    named = _NAMED_SCORE.findall(_ROW_OF_HEADINGS.sub("", text))[: len(ABILITIES)]
    modifiers = _NAMED_MODIFIERS.search(text)
    if modifiers and not any(int(score) for _, score, _ in named):
        return {}, _by_column(modifiers)
    scores = {name: int(score) for name, score, _ in named}
    return scores, {name: int(save) for name, _, save in named if save}


def is_of_the_table(line: str) -> bool:
    """Whether the line has nothing but the table's headings and figures."""
    return not re.search("[a-z]", _TABLE_WORDS.sub("", _ABILITY.sub("", line.lower())))


def notices_of_scores(head: str, table: str, scores: dict[str, int], saves: dict[str, int]) -> list[str]:
    """A notice if some of the six abilities were not read, or if the table has a figure that was not used."""
    has_table = len(set(_ABILITY.findall(head.lower()))) >= len(ABILITIES)
    used = {*scores.values(), *saves.values(), *((score - 10) // 2 for score in scores.values())}
    is_whole = (
        len(scores | saves) == len(ABILITIES)
        and set(map(int, re.findall(r"-?\d{1,2}", lowered(table)))) <= used
    )
    return [SCORES_IN_DOUBT] if has_table and not is_whole else []


def _by_column(row: re.Match[str] | None) -> dict[str, int]:
    figures = re.findall(r"-?\d+", re.sub(r"\([^()]*\)", "", row[1])) if row else []
    return dict(zip(ABILITIES, map(int, figures), strict=False))
