"""The figures behind the Campaign sheet's chart: each side's strength, from the start of the war to today."""

from xlrules.engine import Extension, Table, largest, least, when, words
from xlrules.engine.kinds import WHOLE
from xlrules.model.log import date_text
from xlrules.model.system import System
from xlrules.sheets.charts import add_lines, cells_of
from xlrules.sheets.side_totals import STRIPES, SideTotals
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cells import Area
from xlrules.xlsx.sheet_writer import SheetWriter

# A chart cannot change its number of points, so they are spread over the war. A short one has several to a month.
_LABELS, _POINTS_A_LABEL = 12, 4
_LAST_POINT = _LABELS * _POINTS_A_LABEL


class StrengthChart:
    """A line's colour cannot change, so there is a line for each colour. It follows the first side that has it."""

    def __init__(self, system: System, sides: SideTotals, totals: Table) -> None:
        campaign, log, roster = system.campaign, system.campaign.log, system.roster
        self.is_drawn = sides.table.step(
            "is_drawn", when(sides.colour.position_of(sides.colour).equals(sides.table.row))
        )
        row = sides.row_of_force()
        line = Extension(roster, "chart").step(
            "chart_line", when(roster.sound, self.is_drawn.at(row) * sides.colour.at(row))
        )
        steps = Extension(log.table, "chart")
        line_of_row = steps.step("chart_line", line.at(log.force.row))

        points = Table("strength_chart", rows=[{}] * (_LAST_POINT + 1))
        before = totals.step("before_the_war", when(log.has_begun, least(log.start, log.today) - 1))
        months = totals.step("months_of_war", when(log.has_begun, log.today - before))
        # The first point is before the war, and the war's months share the rest evenly.
        date = points.step("date", before + (months * (points.row - 1) / _LAST_POINT).rounded_up())
        is_labelled = (
            ((points.row - 1) / _POINTS_A_LABEL).rounded_down().equals((points.row - 1) / _POINTS_A_LABEL)
        )
        is_new = date > date.at(largest(1, points.row - _POINTS_A_LABEL))
        self._labels = points.text_step(
            "label", words(points.row.equals(1), "Start", words(is_labelled & is_new, date_text(date)))
        )
        # An empty cell would be drawn as 0, so a line that is not in use lies out of sight, under the axis.
        out_of_sight = totals.step("out_of_sight", 0 - largest(1, campaign.at_first.max()))
        self._lines, self._names = [], []
        for colour in STRIPES:
            first = sides.colour.position_of(colour)
            name = totals.text_step(f"line_{colour}", sides.name.at(first))
            at_first = totals.step(f"line_{colour}_at_first", campaign.at_first.sum_where(line, colour))
            strength = at_first + campaign.change_until(date, line_of_row, colour)
            self._lines.append(points.step(f"line_{colour}", when(name.given, strength, out_of_sight), WHOLE))
            self._names.append(name)
        self.columns = {self._labels, *self._lines, *self._names}

    def draw(self, sheet: SheetWriter, workings: Workings, frame: Area) -> None:
        labels, *lines = (cells_of(workings, one) for one in (self._labels, *self._lines))
        names = [cells_of(workings, one) for one in self._names]
        series = list(zip(names, lines, STRIPES.values(), strict=True))
        add_lines(sheet, "Strength over time", labels, series, _POINTS_A_LABEL, frame)
