"""Where each piece of a card goes, on a fine grid of cells that is the same for every card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import Literal

from xlrules.engine import Number, Text, join, words
from xlrules.engine import operations as op
from xlrules.model.card_text import Wording
from xlrules.model.cards import Card, Entry, Ledger, Strip, Track
from xlrules.sheets import styles
from xlrules.sheets.card_widths import letters_that_fit
from xlrules.sheets.card_wrapping import as_text, joined
from xlrules.sheets.styles import Style
from xlrules.xlsx.cells import Area

# These sizes are in cells. A line of text is two rows high.
WIDTH, HEIGHT = 40, 68
_BADGE, _BOXES_ACROSS, _LINES_HIGH = 8, 10, 8
# Text is never set smaller than this, which the sheet's printing scale makes just over 7 points.
SMALLEST = 7.5
# What fits at that size, measured on printed cards with a margin: the lines in a row of cells,
# and the small letters in a wrapped line, in a part's line and in a line of the masthead.
_LINES_A_ROW, LETTERS_A_LINE, LETTERS_A_PART_LINE, _MASTHEAD_LETTERS = 0.565, 76, 61, 46

_BODY = Style(size=8, fit="shrink")
_STRONG = replace(_BODY, bold=True)
_SMALL = replace(_BODY, size=SMALLEST, colour=styles.MUTED)
_HEADING = replace(_STRONG, font=styles.SERIF, colour=styles.ACCENT, vertical="bottom")
_PROSE = replace(_BODY, size=SMALLEST, fit="wrap", vertical="top")

Look = Literal["badge", "panel", "ruled", "box"]


@dataclass(frozen=True)
class Patch:
    """Cells that are merged to hold some wording. Their `look` is drawn only while the card is in use."""

    area: Area
    wording: Wording
    style: Style
    look: Look | None = None


def _centred(style: Style) -> Style:
    return replace(style, align="center")


def _right(style: Style) -> Style:
    return replace(style, align="right")


class Layout:
    """Lays out all but the prose, the footer and the spare lines, which depend on the sheet."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.patches: list[Patch] = []
        # The card's lines, and in full whatever is too long for its own place.
        self.prose = list(card.lines)
        self._row = 0
        self._masthead(card)
        if card.figures:
            self._figures(card.figures)
        if card.ledgers:
            self._ledgers(card.ledgers)
        foot = HEIGHT - 3 - self._track_height(card.track)
        if card.track and not card.parts:
            room = foot - self._row - sum(map(self._strip_height, card.strips))
            self._keep_for_prose(room if len(card.lines) > _LINES_HIGH // 2 else _LINES_HIGH)
        for strip in card.strips:
            self._strip(strip)
        if not card.track:
            self._keep_for_prose(foot - self._row)
        self._spare_top, self._spare_bottom, self._row = self._row, foot, foot
        if card.track:
            self._track(card.track)
            if card.parts:
                self._row = self._spare_bottom = foot - _LINES_HIGH
                self._keep_for_prose(_LINES_HIGH)
        assert self._spare_top <= self._spare_bottom, "cells that overlap would make Excel repair the file"

    def _keep_for_prose(self, height: int) -> None:
        self._prose_top, self._prose_height = self._row, height
        self._row += height

    @property
    def prose_lines(self) -> int:
        return int(self._prose_height * _LINES_A_ROW)

    def write_prose(self, wording: Wording, size: float = SMALLEST) -> None:
        """It goes in one cell, so that a long line can use the room of a short one."""
        self._row = self._prose_top
        self._across(self._prose_height, (WIDTH, wording, replace(_PROSE, size=size)))

    def _fitted(self, label: str, wording: Wording, room: int) -> Wording:
        """Text that is too long for its place ends in dots there, and is given in full in the prose."""
        if isinstance(wording, str):
            return wording
        text = Text(op.KEPT, wording)
        letters = Number(op.KEPT, letters_that_fit(text, room)).otherwise(room)
        self.prose.append(Entry(label, words(text.length > letters, text)))
        return words(text.length > letters, join(text.first(letters - 2), "…"), text)

    @property
    def spare_lines(self) -> int:
        """How many lines fit in the card's spare room, under their heading."""
        return max(0, (self._spare_bottom - self._spare_top - 3) // 2)

    def list_parts(self, title: Wording, lines: Sequence[Sequence[Wording]]) -> None:
        """A line is a count, a description and an aside. One that says nothing is left ruled, for a pencil."""
        self._row = self._spare_top
        self._across(2, (WIDTH, title, _HEADING), look="ruled")
        for count, description, aside in lines:
            self._across(
                2,
                (4, count, _right(_STRONG)),
                (1, "", _BODY),
                (WIDTH - 8, description, _BODY),
                (3, aside, _right(_SMALL)),
                look="ruled",
            )

    def rule_notes(self) -> None:
        self._row, lines = self._spare_top, self.spare_lines // 2
        if lines:
            self._across(2, (WIDTH, "Notes", _HEADING), look="ruled")
        for _ in range(lines):
            self._across(4, (WIDTH, "", _BODY), look="ruled")

    def sign(self, *footer: Wording) -> None:
        self._row = HEIGHT - 2
        self._across(2, (WIDTH, joined(" · ", *footer), _centred(_SMALL)))

    def _across(
        self, height: int, *cells: tuple[int, Wording, Style], look: Look | None = None, left: int = 0
    ) -> None:
        for width, wording, style in cells:
            area = Area(self._row, left, self._row + height - 1, left + width - 1)
            self.patches.append(Patch(area, wording, style, look))
            left += width
        self._row += height

    def _masthead(self, card: Card) -> None:
        title = replace(_STRONG, size=15, font=styles.SERIF)
        if card.big_number is None:
            self._row = 1
            self._across(4, (WIDTH, card.title, title))
            self._row += 1
            return
        white = _centred(replace(_STRONG, font=styles.SERIF, colour=styles.WHITE))
        self._across(
            3,
            (_BADGE, card.big_number.label, replace(white, vertical="bottom")),
            look="badge",
            left=WIDTH - _BADGE,
        )
        self._across(
            6,
            (_BADGE, card.big_number.text, replace(white, size=22, vertical="top")),
            look="badge",
            left=WIDTH - _BADGE,
        )
        self._row, room = 1, WIDTH - _BADGE - 1
        above = joined(" · ", card.side, card.rank.text if card.rank else "")
        for height, label, wording, style in (
            (2, "Side", above, _HEADING),
            (4, "Name", card.title, title),
            (2, "Commander", card.commander, replace(_BODY, italic=True, font=styles.SERIF)),
        ):
            self._across(height, (room, self._fitted(label, wording, _MASTHEAD_LETTERS), style))
        self._row += 1

    def _figures(self, figures: Sequence[Entry]) -> None:
        edges = [round(WIDTH * place / len(figures)) for place in range(len(figures) + 1)]
        widths = [right - left for left, right in pairwise(edges)]
        value = _centred(replace(_STRONG, size=12, vertical="bottom"))
        self._across(
            3, *((width, one.text, value) for width, one in zip(widths, figures, strict=True)), look="panel"
        )
        self._across(
            2,
            *((width, one.label, _centred(_SMALL)) for width, one in zip(widths, figures, strict=True)),
            look="panel",
        )
        self._row += 1

    def _ledgers(self, ledgers: Sequence[Ledger]) -> None:
        top, width = self._row, (WIDTH + 2) // len(ledgers) - 2
        for place, ledger in enumerate(ledgers):
            self._row, left = top, place * (width + 2)
            self._across(2, (width, ledger.title, _HEADING), look="ruled", left=left)
            for one in ledger.entries:
                self._across(2, (width - 6, one.label, _BODY), (6, one.text, _right(_STRONG)), left=left)
        self._row = top + 3 + 2 * max(len(ledger.entries) for ledger in ledgers)

    def _strip(self, strip: Strip) -> None:
        each = (WIDTH - 6) // (len(strip.headings) - 1)
        label = WIDTH - each * (len(strip.headings) - 1)

        def line(cells: Sequence[Wording], style: Style, look: Look | None) -> None:
            self._across(
                2,
                (label, cells[0], _STRONG if each > 2 else _centred(_STRONG)),
                *((each, one, _centred(style)) for one in cells[1:]),
                look=look,
            )

        self._across(2, (WIDTH, strip.title, _HEADING), look="ruled")
        line(strip.headings, _STRONG, None)
        for place, row in enumerate(strip.rows):
            may_be_blank = not isinstance(row[0], str)
            line(row, _BODY, "ruled" if may_be_blank else None if place % 2 else "panel")
        if strip.note != "":
            note = self._fitted("Note", strip.note, 2 * LETTERS_A_LINE)
            self._across(4, (WIDTH, note, replace(_SMALL, italic=True, fit="wrap", vertical="top")))
        self._row += 1

    @staticmethod
    def _strip_height(strip: Strip) -> int:
        return 2 * (2 + len(strip.rows)) + (5 if strip.note != "" else 1)

    @staticmethod
    def _track_height(track: Track | None) -> int:
        return 2 + max(4, 3 * ceil(len(track.boxes) / _BOXES_ACROSS)) if track else 0

    def _track(self, track: Track) -> None:
        height = 4 if len(track.boxes) <= _BOXES_ACROSS else 3
        title = words(as_text(track.boxes[0]).given, track.title)
        note = words(as_text(track.boxes[0]).given, track.note)
        self._across(2, (12, title, _HEADING), (WIDTH - 12, note, _right(replace(_SMALL, italic=True))))
        style = _centred(replace(_SMALL, vertical="bottom"))
        for first in range(0, len(track.boxes), _BOXES_ACROSS):
            boxes = track.boxes[first : first + _BOXES_ACROSS]
            self._across(height, *((WIDTH // _BOXES_ACROSS, box, style) for box in boxes), look="box")
