"""A table of each side's totals, with a stripe in its colour. The Summary and the Campaign sheet both have one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xlrules.engine import BLANK, Column, Extension, Number, NumberColumn, Table, largest, least, when, words
from xlrules.engine.kinds import WHOLE
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.live_drawing import LiveDrawing
from xlrules.sheets.sides import COLOURS, sides_of
from xlrules.sheets.styles import SERIF, Style
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area

# Any further sides share one row with the forces that have none.
_FEWEST_SIDES, _MOST_SIDES, _SPARE_SIDES = 5, 12, 2
NO_SIDE = len(COLOURS) + 1
STRIPES = COLOURS | {NO_SIDE: "A9AFBC"}
ROW_HEIGHT = 18

CELL = Style(font=SERIF, size=11, fit="shrink", align="center")
NAME = replace(CELL, bold=True, align="left", indent=1)
RULED = ConditionalStyle(bottom=styles.RULE)


class SideTotals:
    """`rated` is 1 for each row of the roster that counts. Each of `amounts` is added up over those rows.

    The steps that hold for the whole table are added to `totals`, which has one row.
    """

    def __init__(
        self, roster: Roster, totals: Table, rated: NumberColumn, amounts: Mapping[str, NumberColumn]
    ) -> None:
        sides, amounts = sides_of(roster.system), {"forces": rated, **amounts}
        self._sides, every = sides, sides.first_force.table
        most = min(_MOST_SIDES, max(_FEWEST_SIDES, int(roster.values.of(sides.count)) + _SPARE_SIDES))
        steps = Extension(every, totals.name)
        side_rated = Extension(rated.table, totals.name).step(f"{totals.name}_side", rated * sides.of_force)
        by_side = {
            name: steps.step(f"{totals.name}_{name}", column.sum_where(side_rated, sides.first_force))
            for name, column in amounts.items()
        }
        # A side whose forces all have a problem gets no row.
        with_forces = steps.step(f"{totals.name}_with_forces", when(by_side["forces"] > 0, every.row, BLANK))
        count = every.one.sum_below(with_forces, with_forces.max() + 1)
        named = totals.step("sides_shown", least(most, count))
        last = totals.step("last_side_shown", when(named > 0, with_forces.nth_smallest(largest(1, named))))
        rest = {
            name: amounts[name].sum_where(rated, 1) - column.sum_below(every.row, last + 1)
            for name, column in by_side.items()
        }

        table = self.table = Table(f"{totals.name}_sides", rows=[{}] * (most + 1))
        self._rows = totals.step("side_rows", named + when(rest["forces"] > 0)).otherwise(0)
        table.only_if = table.row <= self._rows
        side = self._side = table.step("side", when(table.row <= named, with_forces.nth_smallest(table.row)))
        self.sums = {
            name: table.step(name, when(side > 0, column.at(side), rest[name]), WHOLE)
            for name, column in by_side.items()
        }
        self.name = table.text_step(
            "name", words(side > 0, sides.name.at(side), words(count > named, "Others", "No side"))
        )
        self.colour = table.step("colour", when(side > 0, sides.colour.at(side), NO_SIDE))

    def row_of_force(self) -> Number:
        """On the roster: the row of this table that a rated force is counted in."""
        side = self._sides.first_force.position_of(self._sides.of_force)
        own = self._side.position_of(side)
        return when(own > 0, own, self._rows)


def draw_table(
    drawing: LiveDrawing,
    columns: Sequence[tuple[Column | str, int, Column, Style]],
    colour: NumberColumn,
    heading_height: int = 30,
) -> tuple[int, int]:
    """Each column has a heading and a width, and follows a stripe in the row's colour.

    Returns the first row under the headings, and the next free grid column.
    """
    rows = len(colour.table.rows)
    headings, top, left = drawing.add_rows(heading_height), drawing.add_rows(ROW_HEIGHT, rows), 1
    drawing.put(headings, range(1), "", styles.HEADING)
    for heading, width, column, style in columns:
        across = range(left, left + width)
        drawing.put(
            headings, across, heading, replace(styles.HEADING, align=style.align, indent=style.indent)
        )
        drawing.put_down(top, across, column, style)
        left += width
    stripes = {number: replace(RULED, fill=one) for number, one in STRIPES.items()}
    drawing.look_by(colour, Area(top, 0, top + rows - 1, 0), stripes)
    drawing.look_by(colour, Area(top, 1, top + rows - 1, left - 1), dict.fromkeys(STRIPES, RULED))
    return top, left
