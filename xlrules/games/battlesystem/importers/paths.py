"""An action in which a monster runs straight through its enemies is a line, as wide as the monster."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.figures import size_in, walking_speed
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.wording import plain

# The side of a creature's space in feet, from the SRD. Smaller creatures have 5.
_WIDTHS = {"large": 10, "huge": 15, "gargantuan": 20}
_PATH = re.compile(
    r"(?:moves|flies|swims|charges|rolls|(?<=, )moving) up to (?:(?P<feet>\d{1,3})(?: feet| ft|')|its speed)"
    r" in (?:a )?straight line(?: without provoking opportunity attacks)?"
    r"(?:(?:,? and|\. (?:during this move(?:ment)?, )?it) can move through (?:the )?spaces? of"
    r" (?P<whose>[a-z ]+))?\. "
    r"(?:(?:the )?(?:first|1st) time (?:it|the [a-z ]+) enters (?:a )?creature's space during this move(?:ment)?,?"
    r"(?: that| the)? creature|each of these creatures"
    r"|each creature whose space (?:it|the [a-z]+) enters(?: during this [a-z]+)?"
    r"|each creature in (?:its|the) path(?: where the [a-z]+ moves)?)"
    r"(?= must| makes| takes|:)"
)


def with_paths_as_lines(block: StatBlock) -> StatBlock:
    if not any("straight line" in entry.text for entry in block.actions):
        return block
    return replace(block, actions=[_as_a_line(entry, block) for entry in block.actions])


def _as_a_line(entry: Entry, block: StatBlock) -> Entry:
    text = plain(entry.text)
    path = _PATH.search(text)
    length = path and (path["feet"] or (path[0].startswith("mov") and walking_speed(block.speed)))
    if not (path and length):
        return entry
    width = _WIDTHS.get(size_in(block.size), 5)
    largest = re.search(r"(\w+) (?:or|and) smaller|up to (\w+)|smaller than \w+", path["whose"] or "")
    whom = f"each creature in that line that is {largest[0]}" if largest else "each creature in that line"
    return Entry(
        entry.name,
        f"{text[: path.start()]}moves in a {length}-foot line that is {width} feet wide. {whom}{text[path.end() :]}",
    )
