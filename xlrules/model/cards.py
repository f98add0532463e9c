"""How a system describes its card, in terms of its roster's columns. The PDF and the Cards sheet both draw this."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from xlrules.engine import Amount, Condition, Number, Text, join, largest, words
from xlrules.engine import operations as op
from xlrules.model.campaign import Campaign
from xlrules.model.card_text import Wording, listed, written
from xlrules.model.log import date_text

_MOST_BOXES = 20
# A force with more parts than this has the like ones grouped, to keep it to one card.
MOST_UNGROUPED = 8


@dataclass(frozen=True)
class Entry:
    """A label and what it says. As a line of prose, it is left out where it says nothing."""

    label: Wording
    text: Wording
    secret: bool = False
    # For a line that gives the date: what it says besides. A new date alone does not make a new card.
    undated: Wording | None = None


def figure(label: str, number: Number, secret: bool = False) -> Entry:
    return Entry(label, written(number), secret)


@dataclass(frozen=True)
class Ledger:
    """A short list of figures. A card's ledgers stand side by side."""

    title: str
    entries: Sequence[Entry]
    secret: bool = False


@dataclass(frozen=True)
class Strip:
    """A table to look things up in. Each row starts with its label, and is left out without one.

    A small card keeps only the `brief` rows.
    """

    title: Wording
    headings: Sequence[Wording]
    rows: Sequence[Sequence[Wording]]
    note: Wording = ""
    brief: Sequence[int] = ()
    secret: bool = False


@dataclass(frozen=True)
class PartGroup:
    """One line for several like parts, in terms of the roster. It is left out where `count` says nothing."""

    count: Wording
    name: Wording
    detail: Wording = ""
    secret_detail: Wording = ""


@dataclass(frozen=True)
class Parts:
    """A line for each of a force's parts, in terms of their own table.

    In a force with too many, `groups` stand in for the parts where `is_grouped` holds.
    """

    title: str
    count: Wording
    name: Wording
    detail: Wording
    secret_detail: Wording = ""
    is_grouped: Condition | None = None
    groups: Sequence[PartGroup] = ()

    def for_players(self) -> Parts:
        return replace(self, secret_detail="", groups=[replace(one, secret_detail="") for one in self.groups])


@dataclass(frozen=True)
class Track:
    """Boxes to cross off. Those with nothing to say come last, and are not drawn."""

    title: str
    note: Wording
    boxes: Sequence[Wording]


def countdown(*left: Number) -> list[Wording]:
    """The text of each box, given the full strength and then what is left after each. Boxes past 0 are blank."""
    return [words(before > 0, join(largest(0, after), "")) for before, after in pairwise(left)]


def in_steps(start: Number, what: Wording) -> Track:
    return in_pieces(start, 1, what, lambda lost: start - lost)


def in_pieces(
    pieces: Number, a_piece: Amount, what: Wording, left_after: Callable[[Number], Number]
) -> Track:
    """A casualty track with as few pieces to a box as will fit. `left_after` is given the number of pieces lost."""
    a_box = (pieces / _MOST_BOXES).rounded_up()
    note = join(what, " left", words(a_box * a_piece > 1, join(", ", a_box * a_piece, " to a box")))
    return Track("Casualties", note, countdown(*(left_after(a_box * box) for box in range(_MOST_BOXES + 1))))


@dataclass(frozen=True)
class Card:
    title: Wording
    commander: Wording = ""
    side: Wording = ""
    # What sort of unit it is, in a word or two.
    rank: Entry | None = None
    big_number: Entry | None = None
    figures: Sequence[Entry] = ()
    ledgers: Sequence[Ledger] = ()
    strips: Sequence[Strip] = ()
    parts: Parts | None = None
    lines: Sequence[Entry] = ()
    track: Track | None = None
    # For when the track would give a secret away.
    players_track: Track | None = None
    # Where the card shows someone else's work: a short credit for the card, and the full notice for its page.
    credit: Wording = ""
    notice: Wording = ""

    def for_players(self) -> Card:
        """The card without its secrets. The first figure that is left stands in for a secret big number."""
        figures = [one for one in (self.big_number, *self.figures) if one and not one.secret]
        return replace(
            self,
            rank=None if self.rank is None or self.rank.secret else self.rank,
            big_number=figures[0] if figures else None,
            figures=figures[1:],
            ledgers=[one for one in self.ledgers if not one.secret],
            strips=[one for one in self.strips if not one.secret],
            parts=self.parts and self.parts.for_players(),
            lines=[one for one in self.lines if not one.secret],
            track=self.players_track or self.track,
        )


@dataclass(frozen=True)
class Counter:
    """A square marker for a unit on the table, with words along each edge. Everyone sees it, so it has no secrets."""

    front: Wording
    flank: Wording
    rear: Wording
    # Short lines under the unit's name.
    lines: Sequence[Wording] = ()


@dataclass(frozen=True)
class Deck:
    """`reference` is the quick-reference card, which may read the house rules but not the roster."""

    unit: Card
    reference: Card
    # For the army sheet, which has room to say more of each part than a card does.
    parts_in_full: Parts | None = None
    counter: Counter | None = None

    def with_date(self, campaign: Campaign) -> Deck:
        """In a campaign, each unit's card opens with the date that it stands at, and who is missing."""
        today, away = campaign.log.today, campaign.wounded_away
        missing = listed(
            (campaign.is_destroyed, "destroyed"),
            (campaign.none_left & ~campaign.is_destroyed, "nobody left to fight"),
            (away > 0, join(away.grouped(), " wounded away")),
        )
        missing = Text(op.KEPT, missing)
        text = words(today > 0, join(date_text(today), words(missing.given, join(": ", missing))))
        line = Entry("As of", text, undated=missing)
        return replace(self, unit=replace(self.unit, lines=[line, *self.unit.lines]))
