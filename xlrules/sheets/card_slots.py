"""Decides what each card on the Cards sheet shows.

The sheet has a fixed number of cards, and its formulas fill them in three stages:

1. `Queue` lists the next units to print, and works out how many cards each needs.
2. `Slots` deals those out: each card gets a unit, and a number among that unit's cards.
3. `Slots.part_lines` deals a force's parts out to the lines of its cards.

These tables have a row for each card or line, so they do not grow with the roster.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from xlrules.engine import (
    Choice,
    Extension,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    choose,
    join,
    largest,
    least,
    when,
    words,
)
from xlrules.engine import operations as op
from xlrules.model.card_text import listed
from xlrules.model.cards import MOST_UNGROUPED, Entry, Parts
from xlrules.model.system import System
from xlrules.sheets.card_layout import LETTERS_A_LINE, LETTERS_A_PART_LINE, Layout
from xlrules.sheets.card_views import View
from xlrules.sheets.card_widths import letters_that_fit
from xlrules.sheets.card_wrapping import (
    as_text,
    joined,
    labelled,
    lines_taken,
    nth_piece,
    piece_count,
)

# This is more than a workbook has rows, so it sorts after every row number.
FAR = 100_000
# Excel 2016 cannot take the largest value for a key, but it can sum them. So a part of n lines weighs 2 to the
# power of 10 (n - 1), and the size of a force's sum shows how many lines its longest part takes.
_BITS_A_LINE = 10
# With more lines than this, a weight would be too large a number for a spreadsheet.
_MOST_LINES_A_PART = 100


@cache
def _rows_with_cards(roster: Table) -> NumberColumn:
    """Each row's number, or `FAR` for a row that is empty or has a problem, and so gets no card."""
    return Extension(roster, "cards").step("card_order", when(roster.sound, roster.row, FAR), always=True)


@cache
def parts_in_order(force: Choice) -> NumberColumn:
    """A key that sorts parts by their force, and then by their row."""
    parts = force.typed.table
    key = when(force.given, force.row, FAR) * FAR + parts.row
    return Extension(parts, "cards").step("card_order", key, always=True)


class _PartSteps(NamedTuple):
    # 1 for a part that keeps its own line when others are grouped, and the sorting key of those parts alone.
    stays: NumberColumn
    staying_order: NumberColumn
    weight: NumberColumn
    # How many letters of its description are sure to fit a line.
    letters: NumberColumn
    description: TextColumn


def _part_steps(force: Choice, parts: Parts) -> _PartSteps:
    steps = Extension(force.typed.table, "cards_lines")
    stays = force.typed.table.used if parts.is_grouped is None else ~parts.is_grouped
    described = steps.text_step("card_description", joined(": ", parts.name, parts.detail))
    letters = steps.step("card_letters_a_line", letters_that_fit(described, LETTERS_A_PART_LINE))
    lines = least(_MOST_LINES_A_PART, piece_count(described, letters))
    flag = steps.step("keeps_its_line", when(stays))
    order = when(flag.otherwise(0) > 0, parts_in_order(force), FAR * FAR * 2)
    return _PartSteps(
        flag,
        steps.step("card_order_if_grouped", order, always=True),
        steps.step("card_line_weight", Number(op.POWER, 2**_BITS_A_LINE, lines - 1)),
        letters,
        described,
    )


class StartAt:
    """The drop-down where a DM picks the first unit to print, and the units that follow it on the roster."""

    def __init__(self, system: System) -> None:
        self.form = form = Table("cards", room=1)
        self.choice = choose(form, "start_at", system.listing, "Pick the first to print, or leave blank.")
        self._order, each_row = _rows_with_cards(system.roster), system.roster.one
        self._skipped = form.step("skipped", each_row.sum_below(self._order, self.choice.row), always=True)
        self._all = form.step("with_cards", each_row.sum_below(self._order, FAR), always=True)

        self.with_problems = system.roster.one.sum() - self._all

    def left_after(self, shown: Number) -> Number:
        """How many units that should have a card lack one, when so many are shown."""
        return self._all - shown

    def row(self, nth: Number) -> Number:
        """The roster row of the nth unit to print, or 0 if there are not that many."""
        place = self._skipped + nth
        return when(place <= self._all, self._order.nth_smallest(place.within(1, self._all)))


class Queue:
    """A row for each unit to print: the next `count` from the DM's pick, or given roster rows, counted from 0."""

    def __init__(
        self, system: System, layout: Layout, units: StartAt | Sequence[int], count: int = 0
    ) -> None:
        self.system, self.layout = system, layout
        if isinstance(units, StartAt):
            self.table = table = Table("card_queue", rows=[{}] * count)
            self.unit = table.step("unit", units.row(table.row), always=True)
        else:
            self.table = table = Table("card_queue", rows=[{"unit": row + 1} for row in units])
            self.unit = table.given("unit")
        table.only_if = self.unit > 0
        prose = list(layout.prose)
        cards_for_parts: Number | int = 1
        if (parts := layout.card.parts) and (force := system.part_of):
            self._count_parts(force, parts)
            cards_for_parts = (self.parts * self.lines_a_part / layout.spare_lines).rounded_up()
            said = (
                join(one.count, " ", one.name, " ", one.secret_detail, " ", one.detail)
                for one in parts.groups
            )
            groups = [
                (as_text(one.count).given, Text(op.TRIM, text))
                for one, text in zip(parts.groups, said, strict=True)
            ]
            prose.insert(0, Entry("Also", words(self.is_grouped, listed(*groups))))
        self._word(prose)
        self.cards = table.step(
            "cards", largest(cards_for_parts, piece_count(self.prose, self.prose_letters))
        )

    def _count_parts(self, force: Choice, parts: Parts) -> None:
        table, self.part_steps = self.table, _part_steps(force, parts)

        def summed(amounts: NumberColumn) -> Number:
            return amounts.sum_where(force.row, self.unit)

        every = table.step("all_parts", summed(force.typed.table.one))
        self.is_grouped = table.flag_step("is_grouped", every > MOST_UNGROUPED)
        self.parts = table.step("parts", when(self.is_grouped, summed(self.part_steps.stays), every))
        weight = table.step("line_weight", summed(self.part_steps.weight))
        further_lines = (largest(1, weight).log2() / _BITS_A_LINE).rounded_down()
        self.lines_a_part = table.step("lines_a_part", 1 + further_lines)

    def _word(self, entries: Sequence[Entry]) -> None:
        """Each entry starts a line if they all fit one card that way. Otherwise they are run together."""
        view, room = View(self.table, self.system.roster, self.unit), self.layout.prose_lines
        kept = [Entry(one.label, Text(op.KEPT, as_text(one.text))) for one in entries]
        apart, lines = (
            view.shown(labelled(kept, "\n")),
            view.number("lines", lines_taken(kept, LETTERS_A_LINE)),
        )
        self.prose = self.table.text_step("prose", words(lines <= room, apart, apart.swapped("\n", " • ")))
        self.prose_letters = self.table.step(
            "letters_a_card", letters_that_fit(self.prose, room * LETTERS_A_LINE)
        )


class Slots:
    """A row for each of `count` cards, which the queue's units fill in order."""

    def __init__(self, queue: Queue, count: int) -> None:
        self._queue, units, cards = queue, queue.table, queue.cards
        before = units.step("cards_before", cards.sum_below(units.row, units.row), always=True)
        table = Table("card", rows=[{}] * count)
        table.only_if = table.row <= cards.sum()
        # A card belongs to the last unit that starts at or before it, so it counts those units.
        each_unit = units.step("counts_as_one", when(units.ready), always=True)
        self._place = place = table.step("place_in_queue", each_unit.sum_below(before, table.row))
        self._unit = table.step("unit", queue.unit.at(place))
        self._nth = table.step("nth_of_its_cards", table.row - before.at(place))
        self.view = View(table, queue.system.roster, self._unit)
        self.numbering = words(cards.at(place) > 1, join(self._nth, " of ", cards.at(place)))
        letters = table.step("letters", queue.prose_letters.at(place))
        self.prose = nth_piece(table.text_step("prose", queue.prose.at(place)), self._nth, letters)
        self.filled = least(count, cards.sum())
        # How many units have all of their cards on the sheet.
        self.whole_units = units.step("shown_whole", when(before + cards <= count)).sum()

    def parts_title(self, parts: Parts) -> Text:
        return words(self._queue.parts.at(self._place) > 0, parts.title, "Notes")

    def part_lines(self, parts: Parts) -> list[list[Text]]:
        """For each line of a card: a part's count, its description and its aside. A long description runs on."""
        queue, cards, room = self._queue, self.view.table, self._queue.layout.spare_lines
        force = queue.system.part_of
        assert force is not None
        source, steps, first_key = force.typed.table, queue.part_steps, self._unit * FAR
        order, is_grouped = (
            parts_in_order(force),
            cards.flag_step("is_grouped", queue.is_grouped.at(self._place)),
        )
        earlier = cards.step(
            "earlier_parts",
            when(
                is_grouped,
                source.one.sum_below(steps.staying_order, first_key),
                source.one.sum_below(order, first_key),
            ),
        )
        every_line = [
            {"card": card + 1, "line": line} for card in range(len(cards.rows)) for line in range(room)
        ]
        table = Table("card_lines", rows=every_line)
        card = table.given("card")
        place = self._place.at(card)
        lines_above = (self._nth.at(card) - 1) * room + table.given("line")
        each = largest(1, queue.lines_a_part.at(place))
        nth = table.step("nth_part", (lines_above / each).rounded_down() + 1, always=True)
        table.only_if = cards.ready.at(card) & (nth <= queue.parts.at(place))
        piece = table.step("line_of_part", lines_above - (nth - 1) * each + 1)
        rank = table.step("rank", largest(1, least(earlier.at(card) + nth, source.one.sum())))
        key = when(is_grouped.at(card), steps.staying_order.nth_smallest(rank), order.nth_smallest(rank))
        view = View(table, source, table.step("part", when(table.ready, key - self._unit.at(card) * FAR)))
        columns = [
            view.shown(words(piece.equals(1), parts.count)),
            table.text_step(
                "description",
                nth_piece(view.shown(steps.description), piece, view.number("letters", steps.letters)),
            ),
            view.shown(words(piece.equals(1), parts.secret_detail)),
        ]
        return [[one.at((cards.row - 1) * room + line + 1) for one in columns] for line in range(room)]
