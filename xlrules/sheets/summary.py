"""The Summary: each side's totals, and each force against the average.

A force's bar is drawn in its row, with block characters. A chart would keep an empty place for each spare row.
"""

from dataclasses import replace
from functools import cache

from xlrules.engine import (
    BLANK,
    Column,
    Extension,
    Kind,
    NumberColumn,
    Table,
    Text,
    TextColumn,
    join,
    largest,
    when,
    words,
)
from xlrules.engine.kinds import AVERAGE, WHOLE
from xlrules.engine.overflow import left_out_notice
from xlrules.model.pages import At, Block, Page
from xlrules.model.system import System
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.card_widths import letters_that_fit
from xlrules.sheets.charts import add_ring, cells_of
from xlrules.sheets.live_drawing import COLUMNS, WIDTHS, LiveDrawing, print_on_one_page
from xlrules.sheets.side_totals import CELL, NAME, NO_SIDE, RULED, STRIPES, SideTotals, draw_table
from xlrules.sheets.sides import sides_of
from xlrules.sheets.styles import Style
from xlrules.sheets.typed_cells import MOST_ROWS
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

_FEWEST_RANKED, _MOST_RANKED, _SPARE_RANKS = 36, 60, 10
# The grid columns of the table of sides, and of each half of a bar. That half holds so many blocks.
_SIDES_WIDTH, _BAR_WIDTH, _BLOCKS = 42, 6, 12
_NUMBER_WIDTH, _TEXT_WIDTH, _NARROWEST_NAME = 5, 8, 12
_SIDE_NAME_WIDTH = 15
# A grid column prints about 8 points wide, and a bold small letter is half its size wide.
# With more of them than this to a column, a name would print smaller than 7 points.
_LETTERS_A_COLUMN = 2.2
_DIFFERENCE = Kind(number_format=r"+#,##0.0;\−#,##0.0;0")

_BAR = replace(CELL, font="Arial", size=7)


@cache
def _roster_steps(system: System) -> tuple[NumberColumn, NumberColumn, NumberColumn, NumberColumn]:
    """Each row's sort key (strongest first, ties in roster order), whether it counts, its size and its strength."""
    table, steps = system.roster, Extension(system.roster, "summary")
    rated = steps.step("summary_rated", when(table.sound & ~system.campaign.is_destroyed))
    strength = steps.step("summary_strength", when(rated > 0, system.strength.otherwise(0)))
    return (
        steps.step("summary_order", when(rated > 0, table.row - strength.rounded() * 10 * MOST_ROWS, BLANK)),
        rated,
        steps.step("summary_size", when(rated > 0, system.size.otherwise(0)), WHOLE),
        strength,
    )


def _label(column: Column) -> str:
    return column.label.removesuffix(" in use")


def _shortened(table: Table, name: Text, width: int) -> TextColumn:
    """A name that is too long for so many grid columns ends in dots."""
    fit = table.step("name_letters", letters_that_fit(name, int(width * _LETTERS_A_COLUMN))).otherwise(1)
    return table.text_step("short_name", words(name.length > fit, join(name.first(fit - 1), "…"), name))


class Summary:
    name = "Summary"

    def __init__(self, roster: Roster) -> None:
        system, size = roster.system, roster.values.size(roster.system.roster)
        self._system, self._drawing, self._sides = system, LiveDrawing(), sides_of(system)
        self._order, self._rated, self._heads, self._strength = _roster_steps(system)
        self._count = min(_MOST_RANKED, max(_FEWEST_RANKED, size + _SPARE_RANKS))
        self._totals = Table("summary", rows=[{}])
        self._listed = self._totals.step("rated", self._rated.sum(), WHOLE)
        self._draw_sides(roster)
        self._drawing.add_rows(10)
        self._draw_ranking()
        self.columns = self._drawing.columns | {self._ring_sizes, self._ring_names}

    def heading(self) -> Page:
        roster, listed, totals = self._system.roster, self._listed, self._totals
        sound = Extension(roster, "summary_sound").step("summary_sound", when(roster.sound)).sum()
        faulty = totals.step("faulty", roster.one.sum() - sound, WHOLE)
        text = join(
            left_out_notice(self._system.roster_tables),
            f"{roster.title} rated: ",
            listed,
            words(listed > self._count, f", of which the strongest {self._count} are shown"),
            words(sound > listed, join(". Destroyed: ", sound - listed)),
            words(faulty > 0, join(". Left out for a problem: ", faulty)),
            words(self._heads.sum() > 0, join(". Under arms: ", self._heads.sum().grouped())),
        )
        block = Block(
            "", (), [[At(totals.text_step("totals", text), strong=True)]], spans=[COLUMNS], problems=[totals]
        )
        purpose = (
            f"Each side's totals, and the {roster.name} from the strongest down. It follows {roster.title}."
        )
        return Page(self.name, purpose, WIDTHS, [block])

    def draw(self, sheet: SheetWriter, workings: Workings) -> None:
        top = max(sheet.heights) + 2
        sheet.heights[top - 1] = 10
        print_on_one_page(sheet, 0, self._drawing.write(sheet, workings, top))
        names, sizes = cells_of(workings, self._ring_names), cells_of(workings, self._ring_sizes)
        frame = Area(top, _SIDES_WIDTH + 1, top + self._side_rows, COLUMNS - 1)
        add_ring(sheet, f"{_label(self._system.size)} by side", names, sizes, list(STRIPES.values()), frame)

    def _draw_sides(self, roster: Roster) -> None:
        system, amounts = self._system, {"heads": self._heads, "strength": self._strength}
        sides = SideTotals(roster, self._totals, self._rated, amounts)
        table, name, colour = sides.table, sides.name, sides.colour
        forces, heads, strength = sides.sums.values()
        self._side_rows = len(table.rows)
        rating = system.strength.label
        columns = [
            ("Side", _SIDE_NAME_WIDTH, _shortened(table, name, _SIDE_NAME_WIDTH), NAME),
            (system.roster.title, 5, forces, CELL),
            (_label(system.size), 7, heads, CELL),
            (f"{rating}, in all", 7, strength, CELL),
            (f"{rating}, on average", 7, table.step("average", strength / forces, AVERAGE), CELL),
        ]
        draw_table(self._drawing, columns, colour)
        # A slice's colour cannot change, so the ring has a slice for each colour. An unused one has no size.
        ring = Table("side_ring", rows=[{}] * len(STRIPES))
        self._ring_sizes = ring.step("heads", heads.sum_where(colour, ring.row), WHOLE)
        self._ring_names = ring.text_step("name", name.at(colour.position_of(ring.row)))

    def _draw_ranking(self) -> None:
        system, drawing, order, totals = self._system, self._drawing, self._order, self._totals
        ranks = Table("ranking", rows=[{}] * self._count)
        ranks.only_if = ranks.row <= self._listed.otherwise(0)
        row = ranks.step("roster_row", order.position_of(order.nth_smallest(ranks.row)))
        own = ranks.step("own_colour", self._sides.colour_of(row))
        colour = ranks.step("colour", when(own > 0, own, NO_SIDE))
        average = totals.step("average", self._strength.sum().over(self._listed))
        difference = ranks.step("against_average", self._strength.at(row) - average, _DIFFERENCE)

        def ranked(column: Column) -> Column:
            if isinstance(column, TextColumn):
                return ranks.text_step(f"its_{column.name}", column.at(row))
            assert isinstance(column, NumberColumn)
            return ranks.step(f"its_{column.name}", column.blank_or_at(row), column.kind)

        figures = list(dict.fromkeys([system.size, *system.main_results, system.strength]))
        room = COLUMNS - 1 - 2 * _BAR_WIDTH - _NUMBER_WIDTH
        widths = {one: _TEXT_WIDTH if one.kind.is_text else _NUMBER_WIDTH for one in figures}
        # The last results are left out if there is no room for all.
        while room - sum(widths.values()) < _NARROWEST_NAME:
            del widths[next(one for one in reversed(widths) if one is not system.strength)]
        name_width = room - sum(widths.values())
        names = _shortened(ranks, system.name.at(row), name_width)
        columns: list[tuple[str, int, Column, Style]] = [(system.name.label, name_width, names, NAME)]
        for one, width in widths.items():
            columns.append((_label(one), width, ranked(one), replace(CELL, bold=one is system.strength)))
        top, left = draw_table(
            drawing, [*columns, ("Against average", _NUMBER_WIDTH, difference, CELL)], colour
        )

        title = join("The average is ", AVERAGE.shown((average * 10).rounded() / 10))
        heading = replace(styles.HEADING, align="center")
        drawing.put(top - 1, range(left, COLUMNS), totals.text_step("bars_title", title), heading)
        distance = ranks.step("distance", largest(difference, 0 - difference))
        blocks = ranks.step("blocks", (distance.over(distance.max()) * _BLOCKS).rounded_up())
        bar = join("\N{FULL BLOCK}" * _BLOCKS, "").first(blocks.otherwise(0))
        axis = replace(RULED, left=styles.SLATE)
        halves = (
            ("below", difference < 0, replace(_BAR, align="right"), RULED),
            ("above", difference > 0, replace(_BAR, align="left"), axis),
        )
        for name, shown, style, border in halves:
            across, left = range(left, left + _BAR_WIDTH), left + _BAR_WIDTH
            area = drawing.put_down(top, across, ranks.text_step(f"bar_{name}", words(shown, bar)), style)
            drawing.look_by(
                colour, area, {code: replace(border, colour=one) for code, one in STRIPES.items()}
            )
