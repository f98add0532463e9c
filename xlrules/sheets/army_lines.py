"""What each row of the army sheet's body says: problems, the card's lines, contingents, and then the explanation.

A sheet neither closes up empty rows nor makes one taller when its text grows. So each entry works out how many rows
it takes, which may be none, and each row then looks up its entry and its piece of that entry's text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from xlrules.engine import (
    Condition,
    Number,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    any_of,
    join,
    largest,
    least,
    when,
    words,
)
from xlrules.engine.expressions import nth_of
from xlrules.model.card_text import Wording
from xlrules.model.cards import Parts
from xlrules.model.next_steps import is_idle
from xlrules.model.reasons import Explained, explained
from xlrules.model.system import System
from xlrules.sheets.card_slots import FAR, parts_in_order
from xlrules.sheets.card_views import View
from xlrules.sheets.card_wrapping import nth_piece, piece_count
from xlrules.sheets.chosen_force import ChosenForce

# The letters that fit a row of each column, at the widths and lettering in army_sheet.py.
_LONGEST_LABEL, _LONGEST_VALUE, _LONGEST_DETAIL = 28, 9, 82
# Fewer spare rows than this are not worth ruling for notes.
_FEWEST_RULED = 3
_INDENT = "\N{NO-BREAK SPACE}" * 4


class Look(IntEnum):
    PLAIN = 0
    PROBLEM = 1
    NOTICE = 2
    RESULT = 3
    HEADLINE = 4
    PART = 5
    CONTINGENT = 6
    RULED = 7
    # The number of the side's colour is added to these.
    CAPTION = 10
    HEADING = 20


# Added to the look of a row that carries on from the one above.
CARRIED_ON = 100


class Texts(NamedTuple):
    label: Wording = ""
    value: Wording = ""
    detail: Wording = ""
    aside: Wording = ""


@dataclass(frozen=True)
class _Entry:
    shown: Condition
    look: Look
    texts: Texts


@dataclass(frozen=True)
class _Flow:
    """A table of entries. Each takes `height` rows, and has `before` rows above it."""

    texts: Sequence[TextColumn]
    height: NumberColumn
    before: NumberColumn

    def entry_on(self, row: Number) -> Number:
        return self.before.table.one.sum_below(self.before, row)


def _columns(table: Table, texts: Sequence[Text], prefix: str = "") -> list[TextColumn]:
    return [table.text_step(prefix + name, text) for name, text in zip(Texts._fields, texts, strict=True)]


def _rows_for(texts: Sequence[TextColumn]) -> Number:
    label, _, detail, _ = texts
    return largest(piece_count(label, _LONGEST_LABEL), piece_count(detail, _LONGEST_DETAIL))


def _flow(table: Table, texts: Sequence[TextColumn], rows: Number) -> _Flow:
    height = table.step("height", rows)
    return _Flow(texts, height, table.step("rows_before", height.sum_below(table.row, table.row)))


class ArmyLines:
    """The `texts` and the `look` of each of `room` rows. At most `most_parts` contingents are listed."""

    def __init__(
        self, system: System, force: ChosenForce, colour: Number, room: int, most_parts: int
    ) -> None:
        self._system, self._force = system, force
        parts = (system.deck.parts_in_full or system.deck.unit.parts) if system.part_of else None
        above = self._opening()
        if parts and system.part_of:
            one = system.part_of.typed.table.one
            count = force.table.step("parts", one.sum_where(system.part_of.row, force.row))
            above += self._heading(count.otherwise(0) > 0, Texts(parts.title, "", "Kit"))
        entries = [*above, *self._explanation()]
        table = Table("army_entries", rows=[{"look": entry.look.value} for entry in entries])
        texts = _columns(
            table, [nth_of(table.row, each) for each in zip(*(one.texts for one in entries), strict=True)]
        )
        shown = nth_of(table.row, [words(entry.shown, "yes") for entry in entries]).given
        looks, wanted = table.given("look"), table.step("rows_wanted", when(shown, _rows_for(texts)))
        # On a crowded page, the card's lines give way to the rating. One row is kept for the contingents.
        optional = table.step("optional_rows", when(looks.equals(Look.CAPTION.value), wanted))
        with_these = wanted.sum() - optional.sum() + optional.sum_below(table.row, table.row + 1)
        fixed = _flow(table, texts, when((optional > 0) & (with_these >= room), 0, wanted))
        self.rows_left_off = wanted.sum() - least(room, fixed.height.sum())
        listed = self._contingents(parts, count, room - fixed.height.sum(), most_parts) if parts else None
        self._lay_out(fixed, looks, listed, len(above), colour, room)

    def _opening(self) -> list[_Entry]:
        force, ready = self._force, self._force.table.ready
        entries = [_Entry(force.problem.given, Look.PROBLEM, Texts("Not rated", detail=force.problem))]
        for number, caution in enumerate(self._system.roster.cautions):
            applies = force.table.flag_step(f"notice_{number}", force.moved(caution.applies))
            entries.append(_Entry(ready & applies, Look.NOTICE, Texts("Notice", detail=caution.message)))
        for line in self._system.deck.unit.lines:
            text = force.shown(line.text)
            entries.append(_Entry(text.given, Look.CAPTION, Texts(force.shown(line.label), detail=text)))
        # The first heading needs a gap above it only if one of these is shown.
        self._anything_above = any_of(entry.shown for entry in entries)
        return entries

    def _heading(self, shown: Condition, texts: Texts) -> list[_Entry]:
        gap = _Entry(shown & self._anything_above, Look.PLAIN, Texts())
        self._anything_above |= shown
        return [gap, _Entry(shown, Look.HEADING, texts)]

    def _explanation(self) -> list[_Entry]:
        entries = self._heading(self._force.table.ready, Texts("Rating", "", "Why", "Next step"))
        for result in explained(self._system):
            entries.append(
                self._line(result, Look.HEADLINE if result.step is self._system.headline else Look.RESULT)
            )
            entries += [self._line(part, Look.PART, result) for part in result.parts]
        return entries

    def _line(self, line: Explained, look: Look, result: Explained | None = None) -> _Entry:
        force, label = self._force, line.step.label
        value, reason = force.figure(line.step), force.reason(line)
        shown = value.given
        if result is not None:
            label, shown = _INDENT + label, shown & force.figure(result.step).given
            if (idle := is_idle(line)) is not None:
                shown &= ~force.moved(idle)
        if line.step.kind.is_text:  # long text would be too small to read in the column of figures
            fits = value.length <= _LONGEST_VALUE
            detail = words(fits, reason, join(value, ": ", reason))
            return _Entry(shown, look, Texts(label, words(fits, value), detail, force.next_step(line)))
        return _Entry(shown, look, Texts(label, value, reason, force.next_step(line)))

    def _contingents(self, parts: Parts, count: NumberColumn, room: Number, most: int) -> _Flow:
        """Lists as many as fit in `room` rows. One more line then sums up the rest."""
        link, size, force = self._system.part_of, self._system.part_size_today, self._force
        assert link is not None
        source, order = link.typed.table, parts_in_order(link)
        table = Table("army_parts", rows=[{}] * most)
        table.only_if = table.row <= count.otherwise(0)
        earlier = force.table.step("earlier_parts", source.one.sum_below(order, force.row * FAR))
        key = table.step("sort_key", order.nth_smallest(earlier + table.row))
        view = View(table, source, table.step("part", key - force.row * FAR))
        whole = list(map(view.shown, (parts.name, parts.count, parts.detail, parts.secret_detail)))
        needed = table.step("rows_needed", _rows_for(whole))
        through = table.step("rows_so_far", needed.sum_below(table.row, table.row + 1))
        all_fit = (count <= most) & (needed.sum() <= room)
        fits = table.step("fits", when(all_fit | ((through < room) & (table.row < most))))
        rest = Texts(join("and ", count - fits.sum(), " more"), detail=f"They are all on {source.title}.")
        if size is not None:
            heads = (
                size.sum_where(link.row, force.row)
                - size.sum_below(order, key)
                + size.sum_below(order, force.row * FAR)
            )
            rest = rest._replace(value=heads.grouped())
        texts = _columns(table, [words(fits > 0, *both) for both in zip(whole, rest, strict=True)], "shown_")
        return _flow(table, texts, when(fits > 0, needed, when(table.row.equals(fits.sum() + 1))))

    def _lay_out(
        self, fixed: _Flow, looks: NumberColumn, listed: _Flow | None, above: int, colour: Number, room: int
    ) -> None:
        """The `listed` entries come after the first so many of the `fixed` ones."""
        page, table = Table("army_page", rows=[{}]), Table("army_rows", rows=[{}] * room)
        split = page.step("rows_above_parts", fixed.before.at(above + 1))
        inserted = page.step("rows_of_parts", listed.height.sum() if listed else split * 0)
        needed = page.step("rows_needed", fixed.height.sum() + inserted).otherwise(0)
        table.only_if = table.row <= needed
        place = table.step("place", when(table.row > split + inserted, table.row - inserted, table.row))
        entry = table.step("entry", fixed.entry_on(place))
        texts = [text.at(entry) for text in fixed.texts]
        earlier, look = place - fixed.before.at(entry) - 1, looks.at(entry)
        if listed:
            is_listed = (table.row > split) & (table.row <= split + inserted)
            part = table.step("part", when(is_listed, listed.entry_on(table.row - split)))
            texts = [
                words(part > 0, own.at(part), other) for own, other in zip(listed.texts, texts, strict=True)
            ]
            earlier = when(part > 0, table.row - split - listed.before.at(part) - 1, earlier)
            look = when(part > 0, Look.CONTINGENT.value, look)
        earlier, look = table.step("earlier_pieces", earlier), table.step("entry_look", look)
        label, detail = table.text_step("label", texts[0]), table.text_step("detail", texts[2])
        # Any rows that are left over are ruled for notes, under a gap and a heading.
        notes = when(
            self._force.table.ready & (needed + 2 + _FEWEST_RULED <= room), table.row - needed - 2, -1
        )
        notes = table.step("row_of_notes", notes, always=True)
        first_piece = table.text_step("label_piece", nth_piece(label, earlier + 1, _LONGEST_LABEL))
        self.texts = [
            table.text_step(
                "label_or_notes", words(notes.equals(0), "Notes, in pencil", first_piece), always=True
            ),
            table.text_step("value", words(earlier.equals(0), texts[1])),
            table.text_step("detail_piece", nth_piece(detail, earlier + 1, _LONGEST_DETAIL)),
            table.text_step("aside", words(earlier.equals(0), texts[3])),
        ]
        in_use = look + when(look >= Look.CAPTION.value, colour) + when(earlier > 0, CARRIED_ON)
        left_over = when(notes > 0, Look.RULED.value, when(notes.equals(0), Look.HEADING.value + colour))
        self.look = table.step("look", when(table.ready, in_use, left_over), always=True)
