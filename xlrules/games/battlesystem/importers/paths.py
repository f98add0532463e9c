"""Areas that take their size from the monster: its run through its enemies, its own space, or one of its traits."""

import re
from dataclasses import replace

from xlrules.games.battlesystem.importers.figures import size_in, walking_speed
from xlrules.games.battlesystem.importers.stat_block import Entry, StatBlock
from xlrules.games.battlesystem.importers.vocabulary import words_in
from xlrules.games.battlesystem.importers.wording import plain, saves_in

# The side of a creature's space in feet, from the SRD. Smaller creatures have 5.
_WIDTHS = {"large": 10, "huge": 15, "gargantuan": 20}
_RUNS = (
    r"(?:moves|flies|swims|charges|rolls|moving) up to (?:(?P<feet>\d{1,3})(?: feet| ft|')|its speed)"
    r"(?: in (?:a )?straight line)?(?: without provoking opportunity attacks)?"
)
_PASSES_THROUGH = (
    r"(?:,? and|\. (?:(?:during this move(?:ment)?|while doing so),? )?(?:it|the [a-z]+))"
    r" can (?:move through|pass through|enter) (?:(?:the )?spaces? of )?(?P<whose>[a-z' ]+?)"
    r"(?P<room> if it has room[^.]*)?"
)
_ENTERS = r"(?:the [a-z ]+|[a-z]+) (?:enters|moves through)"
_THOSE_IN_ITS_WAY = (
    rf"(?:during this move(?:ment)?, )?(?:(?:the )?(?:first|1st) time|each time|when(?:ever)?) {_ENTERS}"
    r" (?:an?(?:other)? )?creature'?s space(?: for the first time)?(?: during this move(?:ment)?)?,?"
    r"(?: that| the)? (?:creature|target)"
    rf"|each of these creatures|(?:each|a) creature(?: or object)? whose space {_ENTERS}"
    r"(?: for the first time)?(?: during this [a-z]+)?"
    r"|each creature in (?:its|the|the [a-z]+'s) path(?: where the [a-z]+ moves)?"
)
_PATH = re.compile(
    rf"{_RUNS}(?:{_PASSES_THROUGH})?\. (?:this move(?:ment)? doesn't provoke opportunity attacks\. )?"
    rf"(?P<save>[a-z]+ saving throw: dc \d+, )?(?:{_THOSE_IN_ITS_WAY})"
    r"(?:(?= must| makes| takes|:|\. failure:)"
    r"|(?P<leads_on> is (?:subjected to|targeted once by) the following effect\.))"
)
# A run is on open ground, where it has no object to stop inside.
_AMONG_OBJECTS = re.compile(
    r"(?<=creatures) and objects as if they were difficult terrain"
    r"(?:\. it takes [^.]* if it ends its turn inside an object)?"
)
_STRIKES_AS_IT_RUNS = re.compile(
    r"moves up to its (?:walking )?speed in a straight line and targets each creature within (?P<reach>\d+) feet of it"
    r" during its movement\. each target(?= must)"
)
# An engulfing monster says again that it enters the space of one that fails its save.
_ENTERS_AGAIN = re.compile(rf"(?<=failed save, ){_ENTERS} the creature's space,(?: and)? ")
_LANDS_AMONG = re.compile(
    r" (?:on its feet )?in a space (?:that contains|containing) one or more (?:other )?creatures\."
    r" each (?:of those creatures|creature in its space when it lands)(?= must| makes| is )"
)
# After another clause, as in "when the wall appears", "its" need not be the monster's.
_IN_A_SPACE = re.compile(
    r"(?:^|(?<=\. )|(?<=\d, ))each creature in (?P<whose>its|[a-z' ]{1,40}s)(?: destination)? space"
)
_IN_A_TRAITS_AREA = re.compile(
    r"\b(?:with)?in (?:the (?:bright light|area|radius|range) (?:shed by|of) )?(?:its|his|her|the [a-z ]+'s)"
    r" (?P<trait>(?:[a-z]+ ){0,2}?[a-z]+)(?: trait)?(?= must| makes| takes)"
)
_RADIUS = re.compile(r"\b(\d+)-foot[- ](?:radius|emanation)|\bwithin (\d+) (?:feet|ft)")


def with_own_areas(block: StatBlock) -> StatBlock:
    actions = [
        _as_a_square(_as_a_line(_with_trait_radius(entry, block), block), block) for entry in block.actions
    ]
    return block if actions == block.actions else replace(block, actions=actions)


def _width(block: StatBlock) -> int:
    return _WIDTHS.get(size_in(block.size), 5)


def _with_trait_radius(entry: Entry, block: StatBlock) -> Entry:
    """As in "each creature in the area of its Heat Aura"."""
    for name, prose in block.traits:
        if name and name in entry.text and (radius := _RADIUS.search(plain(prose))):
            text = plain(entry.text)
            if (area := _IN_A_TRAITS_AREA.search(text)) and area["trait"] == name.lower():
                return Entry(entry.name, text.replace(area[0], f"within {radius[1] or radius[2]} feet of it"))
    return entry


def _as_a_line(entry: Entry, block: StatBlock) -> Entry:
    text = plain(entry.text) if " up to " in entry.text else ""
    if (sweep := _STRIKES_AS_IT_RUNS.search(text)) and (speed := walking_speed(block.speed)):
        line = f"moves in a {speed}-foot line that is {_width(block) + 2 * int(sweep['reach'])} feet wide"
        return Entry(entry.name, text.replace(sweep[0], f"{line}. each creature in that line"))
    text = _AMONG_OBJECTS.sub("", text)
    path = _PATH.search(text)
    length = path and (path["feet"] or (path[0].startswith("mov") and walking_speed(block.speed)))
    if not (path and length):
        return entry
    line = f"moves in a {length}-foot line that is {_width(block)} feet wide"
    caught = _those_caught(path["whose"] or "") + (" must make a" if path["leads_on"] else "")
    rest = _ENTERS_AGAIN.sub("", text[path.end() :]) + (f"{path['room']}." if path["room"] else "")
    return Entry(entry.name, f"{text[: path.start()]}{line}. {path['save'] or ''}{caught}{rest}")


def _those_caught(whose: str) -> str:
    """Keeps any limit on the size of those whose spaces it can enter."""
    if usual := re.search(r"(?:small|medium|large|huge) or smaller", whose):
        return f"each {usual[0]} creature in that line"
    other = re.search(r"\w+ (?:or|and) smaller|up to \w+|smaller than \w+|\bif\b.*", whose)
    return f"each creature in that line that is {other[0]}" if other else "each creature in that line"


def _as_a_square(entry: Entry, block: StatBlock) -> Entry:
    text = plain(entry.text) if " space" in entry.text else ""
    text = _LANDS_AMONG.sub(". each creature in its space", text)
    space = _IN_A_SPACE.search(text)
    is_its_own = space and words_in(space["whose"], block.name) in ("it", "its")
    if not (space and is_its_own and size_in(block.size) and saves_in(text)):
        return entry
    square = f"each creature in a {_width(block)}-foot square"
    return Entry(entry.name, text[: space.start()] + square + text[space.end() :])
