"""An action in which a monster runs through its enemies is a line, as wide as the monster."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.figures import size_in, walking_speed
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import plain

# The side of a creature's space in feet, from the SRD. Smaller creatures have 5.
_WIDTHS = {"large": 10, "huge": 15, "gargantuan": 20}
_RUNS = (
    r"(?:moves|flies|swims|charges|rolls|moving) up to (?:(?P<feet>\d{1,3})(?: feet| ft|')|its speed)"
    r"(?: in (?:a )?straight line)?(?: without provoking opportunity attacks)?"
)
_PASSES_THROUGH = (
    r"(?:,? and|\. (?:during this move(?:ment)?, )?(?:it|the [a-z]+)) can "
    r"(?:move through (?:the )?spaces? of (?P<whose>[a-z ]+)|enter creatures' spaces during this move)"
)
_THOSE_IN_ITS_WAY = (
    r"(?:during this move(?:ment)?, )?(?:(?:the )?(?:first|1st) time|each time|when) (?:it|the [a-z ]+) enters"
    r" (?:a )?creature's space(?: for the first time)?(?: during this move(?:ment)?)?,?(?: that| the)? creature"
    r"|each of these creatures|each creature whose space (?:it|the [a-z]+) enters(?: during this [a-z]+)?"
    r"|each creature in (?:its|the) path(?: where the [a-z]+ moves)?"
)
_PATH = re.compile(
    rf"{_RUNS}(?:{_PASSES_THROUGH})?\. (?:this move(?:ment)? doesn't provoke opportunity attacks\. )?"
    rf"(?:{_THOSE_IN_ITS_WAY})(?= must| makes| takes|:)"
)


def with_paths_as_lines(block: StatBlock) -> StatBlock:
    actions = [_as_a_line(entry, block) if " up to " in entry.text else entry for entry in block.actions]
    return block if actions == block.actions else replace(block, actions=actions)


def _as_a_line(entry: Entry, block: StatBlock) -> Entry:
    text = plain(entry.text)
    path = _PATH.search(text)
    length = path and (path["feet"] or (path[0].startswith("mov") and walking_speed(block.speed)))
    if not (path and length):
        return entry
    width = _WIDTHS.get(size_in(block.size), 5)
    line = f"moves in a {length}-foot line that is {width} feet wide"
    return Entry(
        entry.name, f"{text[: path.start()]}{line}. {_those_caught(path['whose'] or '')}{text[path.end() :]}"
    )


def _those_caught(whose: str) -> str:
    """Keeps any limit on the size of those whose spaces it can enter."""
    if usual := re.search(r"(?:small|medium|large|huge) or smaller", whose):
        return f"each {usual[0]} creature in that line"
    other = re.search(r"\w+ (?:or|and) smaller|up to \w+|smaller than \w+", whose)
    return f"each creature in that line that is {other[0]}" if other else "each creature in that line"
