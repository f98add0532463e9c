"""The Cards sheet: the cards of the PDF, four to a printed page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break, RowBreak

from xlrules.cards.formats import Printing
from xlrules.cards.printed_text import chosen_rows
from xlrules.engine import Column, Table, TextColumn, join, words
from xlrules.errors import XlrulesError
from xlrules.model.card_text import listed
from xlrules.model.pages import At, Block, Page
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.card_drawing import CardDrawing, Face
from xlrules.sheets.card_layout import HEIGHT, SMALLEST, WIDTH, Layout
from xlrules.sheets.card_slots import Queue, Slots, StartAt
from xlrules.sheets.card_views import View
from xlrules.sheets.card_wrapping import labelled
from xlrules.sheets.print_area import print_down_to
from xlrules.sheets.sides import COLOURS, sides_of
from xlrules.sheets.workings import Workings
from xlrules.xlsx.book import Book
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

NAME = "Cards"
# An army workbook has few cards, so that it stays quick.
_FEWEST, _MOST_IN_ARMY, _MOST_ALONE = 12, 24, 500
_ACROSS, _A_PAGE = 2, 4
# A cell is 8 by 7 pixels, so a card prints about 3.3 by 4.7 inches. Four fit A4 and Letter.
_CELL_WIDTH, _CELL_HEIGHT, _SCALE = 8 / 7, 5.25, 95
# A card, the cell of padding at each side of it, and the gap to the next.
_PITCH_ACROSS, _PITCH_DOWN = WIDTH + 3, HEIGHT + 2
_COLUMNS = _ACROSS * _PITCH_ACROSS + 1
_CAPTION_HEIGHT = 10
_PAPER_CODES = {"letter": 1, "a4": 9}


class CardsSheet:
    """With a `printing` it stands alone, as plain values. Otherwise it is live, in an army workbook."""

    def __init__(self, roster: Roster, printing: Printing | None = None) -> None:
        self._roster, self._printing = roster, printing
        system, chosen = roster.system, printing or Printing()
        self._card = card = system.deck.unit.for_players() if chosen.players else system.deck.unit
        layout = Layout(card)
        sound = np.flatnonzero(roster.values.column(system.roster.sound) == 1)[:_MOST_IN_ARMY].tolist()
        rows = chosen_rows(roster, printing.only) if printing else sound
        queue = Queue(system, layout, rows)
        needed = int(roster.values.column(queue.cards).sum()) if rows else 0
        if printing and needed > _MOST_ALONE:
            raise XlrulesError(
                f"A sheet holds up to {_MOST_ALONE} cards. Pick some with --only, or write a .pdf."
            )
        with_a_spare_page = (ceil(needed / _A_PAGE) + 1) * _A_PAGE
        count = needed if printing else max(_FEWEST, min(with_a_spare_page, _MOST_IN_ARMY))
        self._start_at = StartAt(system)
        self._slots = slots = Slots(
            queue if printing else Queue(system, layout, self._start_at, count), count
        )
        layout.write_prose(slots.prose)
        if card.parts:
            layout.list_parts(slots.parts_title(card.parts), slots.part_lines(card.parts))
        else:
            layout.rule_notes()
        layout.sign(system.title, card.credit, slots.numbering)
        self._colour = slots.view.number("colour", sides_of(system).colour_of(system.roster.row))
        self._notice = slots.view.shown(card.notice)
        self._faces = [Face(layout.patches, slots.view, row) for row in range(len(slots.view.table.rows))]
        if chosen.reference:
            self._faces.insert(0, self._reference())
        self.columns: set[Column] = {self._colour, self._notice}
        if not printing:
            self.columns.add(self._caption)
        for face in self._faces:
            if face.slot == 0:  # a view's other cards show the same columns
                self.columns.update(face.view.shown(patch.wording) for patch in face.patches)

    def _reference(self) -> Face:
        system, table = self._roster.system, Table("reference_card", rows=[{}])
        layout = Layout(system.deck.reference)
        layout.write_prose(labelled(layout.prose, "\n\n"), size=9)
        layout.sign(system.title)
        return Face(layout.patches, View(table, system.roster, table.row), 0)

    @cached_property
    def _caption(self) -> TextColumn:
        """The first line on paper. It counts the rows whose cards are not all on the sheet."""
        start_at = self._start_at
        elsewhere, faulty = start_at.left_after(self._slots.whole_units), start_at.with_problems
        left_out = listed(
            (elsewhere > 0, join(elsewhere, " more (pick under Start at)")),
            (faulty > 0, join(faulty, " with a problem")),
        )
        caption = words(elsewhere + faulty > 0, join("Not here: ", left_out, "."), "Cut along the outlines.")
        return start_at.form.text_step("caption", start_at.form.problem.otherwise(caption), always=True)

    def heading(self) -> Page:
        """The page above the live cards, with the title and the choice of the first card."""
        slots, form = self._slots, self._start_at.form
        next_up = self._roster.system.name.at(self._start_at.row(slots.whole_units + 1))
        pages = (slots.filled / _A_PAGE).rounded_up()
        advice = join(
            words(
                pages > 1,
                join("Print pages 1 to ", pages, "."),
                words(pages > 0, "Print page 1.", "No cards yet."),
            ),
            words(next_up.given, join(" Then start at ", next_up, ".")),
        )
        status = form.text_step("status", form.problem.otherwise(advice), always=True)
        block = Block(
            "", (), [["Start at", At(self._start_at.choice.typed), At(status)]], spans=[9, 28, _COLUMNS - 37]
        )
        purpose = "A card for each row without a problem, four to a page. Print them, and cut them out."
        return Page(NAME, purpose, [_CELL_WIDTH] * _COLUMNS, [block])

    def draw(self, sheet: SheetWriter, workings: Workings | None = None) -> None:
        values = (workings or self._roster).values
        colours = {} if self._printing and not self._printing.colour else COLOURS
        drawing = CardDrawing(sheet, values, workings, self._colour, colours)
        sheet.set_widths([_CELL_WIDTH] * _COLUMNS)
        top = row = max(sheet.heights) + 2 if sheet.heights else 0  # below any heading
        if workings:
            style, formula = replace(styles.SMALL_PRINT, size=SMALLEST), workings.shown(self._caption, 0)
            sheet.put(top, 1, values.column(self._caption)[0], style, formula, _COLUMNS - 2)
            sheet.heights[top], row = _CAPTION_HEIGHT, top + 1
        breaks = []
        for first in range(0, len(self._faces), _A_PAGE):
            faces = self._faces[first : first + _A_PAGE]
            for place, face in enumerate(faces):
                down, across = divmod(place, _ACROSS)
                drawing.draw(face, row + 1 + down * _PITCH_DOWN, 2 + across * _PITCH_ACROSS)
            end = row + ceil(len(faces) / _ACROSS) * _PITCH_DOWN
            sheet.heights |= dict.fromkeys(range(row, end), _CELL_HEIGHT)
            slots = [face.slot for face in faces if face.view is self._slots.view]
            drawing.write_notice(Area(end, 1, end, _COLUMNS - 2), self._notice, slots)
            sheet.heights[end] = _CELL_HEIGHT if self._card.notice == "" else 42
            row = end + 1
            breaks.append(row)
        filled = int(values.column(self._slots.view.table.ready).sum()) if workings else len(self._faces)
        # A blank workbook has only its sample row. It may never be rebuilt once filled in, so all its cards print.
        is_blank = not filled or len(self._roster.names) == 1
        below_last_page = breaks[-1 if is_blank else ceil(filled / _A_PAGE) - 1]
        whole, caption = Area(top, 0, row - 1, _COLUMNS - 1), Area(top, 1, top, 1)
        print_down_to(sheet, whole, below_last_page - 1, caption, "cards")
        self._set_up_printing(sheet.openpyxl, breaks[:-1])

    def _set_up_printing(self, sheet: Any, breaks: Sequence[int]) -> None:
        """Prints at a fixed scale, since Excel may ignore page breaks on a sheet that is scaled to fit."""
        sheet.row_breaks = RowBreak(brk=[Break(row) for row in breaks])
        sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.scale = False, _SCALE
        sheet.page_setup.orientation = "portrait"
        sheet.page_margins = PageMargins(0.3, 0.3, 0.25, 0.25, 0, 0)
        sheet.oddFooter.left.text = sheet.oddFooter.right.text = None
        sheet.print_options.horizontalCentered = True
        if self._printing:
            sheet.page_setup.paperSize = _PAPER_CODES[self._printing.paper]


def cards_workbook(roster: Roster, printing: Printing) -> bytes:
    """The Cards sheet alone. With no roster behind it, it can be handed to the players."""
    book = Book()
    CardsSheet(roster, printing).draw(book.add_sheet(NAME))
    return book.save()
