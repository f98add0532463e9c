"""Figures in a text of several divisions that may not be only the division's that they stand under."""

import re
from collections.abc import Iterator, Sequence

from xlrules.games.mymics.importers.passage import Passage
from xlrules.rosters.grid import Cell

_FIGURE = r"\b(?:veterans|replacements|weapon quality|training(?: factor)?|experience factor|heroes) ?:"
_ARMY = (
    r"\b(?:(?:both|all|each|every)(?: of)?(?: the| these)?(?: \w+)? (?:divisions?|forces)"
    r"|(?:whole|entire) army|army[- ](?:totals?|wide))\b"
)
_OF_THE_ARMY = re.compile(rf"{_ARMY}.{{0,20}}\s*{_FIGURE}.*|{_FIGURE}.*{_ARMY}.*", re.I)
# A gap or a rule parts these lines from the text above, and nothing parts them from the name below.
_ABOVE_A_NAME = re.compile(r"\n[-=_* ]*\n+((?:.+\n){1,4})\Z")
_COMMANDER_FIRST = re.compile(r"[^:]*?(commander ?:.*)\s*division name ?:", re.I)


def unowned_figures(whole: Passage, bodies: Sequence[Passage]) -> Iterator[tuple[int, Cell]]:
    """The place of each division that such a figure leaves in doubt, with the words that do so."""
    if len(bodies) > 1 and (found := _OF_THE_ARMY.search(whole.text)):
        doubt = whole.part(*found.span()).doubted("Give it under each division that it is about")
        yield from ((place, doubt) for place in range(len(bodies)))
    if len(bodies) > 2 and (found := _COMMANDER_FIRST.match(whole.text)):
        doubt = whole.part(*found.span(1)).doubted("Put each Commander below its division's name")
        yield from ((place, doubt) for place in range(len(bodies)))
    for place, body in enumerate(bodies[:-1]):
        found = _ABOVE_A_NAME.search(body.text)
        # Where each paragraph has a gap before it, one more shows nothing.
        if (
            found
            and re.search(_FIGURE, found[1], re.I)
            and not re.search(r":.*\n\n.*:", body.text[: found.start()])
        ):
            doubt = body.part(*found.span(1)).doubted(
                "Put it below its own division's name, or add a gap after it"
            )
            yield from ((place, doubt), (place + 1, doubt))
