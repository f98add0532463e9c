"""The plain list where a DM types forces, units or contingents, and reads their results."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import takewhile

from openpyxl.utils.datetime import to_excel

from xlrules.engine import Column, Table
from xlrules.engine.tables import NOTICE
from xlrules.rosters.files.import_notices import HEADING as NOTICES
from xlrules.rosters.locate.aids import group_heading
from xlrules.rosters.locate.defined_names import entry_name, table_name
from xlrules.rosters.locate.headings import is_printed
from xlrules.rosters.rating import Roster
from xlrules.sheets import styles
from xlrules.sheets.carried_columns import Carried, carried_columns
from xlrules.sheets.conditional import tint_when
from xlrules.sheets.overflow import mark_rows_past_end, problem_formula
from xlrules.sheets.pagination import paginate_list
from xlrules.sheets.prompts import add_hint, add_prompt, mark_missing_formulas
from xlrules.sheets.roster_plan import figures_beside, roster_plan
from xlrules.sheets.spare_rows import SpareRows
from xlrules.sheets.styles import Style
from xlrules.sheets.workings import Workings
from xlrules.xlsx.cell_styles import ConditionalStyle
from xlrules.xlsx.cells import Area, column_letter
from xlrules.xlsx.sheet_writer import SheetWriter

_MESSAGE_WIDTH, _NOTICES_WIDTH, _WIDEST = 26, 80, 80
# Import notices do not print, so they may make a row only this many lines tall.
_MOST_NOTICE_LINES = 3
# An empty roster has this many cream rows, to show where to begin.
_INVITING_ROWS = 8
# An empty log has more, so that it prints as a form to fill in at the table.
_FORM_ROWS = 24
_FOE_WIDTH, _NOTE_WIDTH = 22, 36
_STRENGTH_HINT = (
    "The head count in play, after the dead, wounded and recruits on Log. Battles and cards use it."
)
# Excel's tallest row, in points.
_TALLEST = 409


def result_style(column: Column, main: bool) -> Style:
    return styles.for_result(replace(styles.STRONG, bold=main and not column.kind.is_text), column.kind)


def _lines_needed(text: object, width: float, style: Style) -> int:
    return sum(styles.lines_needed(line, width, style) for line in str(text or "").splitlines())


class RosterSheet:
    """Cells find their row by its number, never by reference, so sorting, cutting and deleting rows is safe."""

    def __init__(self, sheet: SheetWriter, roster: Roster, table: Table, workings: Workings) -> None:
        self.sheet, self.table, self._workings, self._system = sheet, table, workings, roster.system
        self.size = workings.values.size(table)
        # The sheet column that each of our columns lies in.
        self.columns: dict[Column, int] = {}
        self._figures = figures_beside(roster.system, table)
        self._spare_rows, self._is_log = SpareRows(), table is roster.system.log
        self._shaded_rows = roster.placing(table).length or (_FORM_ROWS if self._is_log else _INVITING_ROWS)
        self._widths: list[float] = []
        spread = roster.placing(table).spread
        self._lay_out(
            [
                one._replace(cells=spread(one.cells, (None, "General")))
                for one in carried_columns(roster, table)
            ]
        )
        self._dress()
        self._set_up_printing(roster.placing(table).length)

    @property
    def entries(self) -> dict[Column, str]:
        return {column: f"INDEX({entry_name(column)},ROW())" for column in self.table.fields}

    def _lay_out(self, carried: Sequence[Carried]) -> None:
        cells = self._workings.contents.cells
        typed_in = [one for one in self.table.fields if any(cell is not None for cell in cells[one])]
        plan = roster_plan(self._system, self.table, typed_in)
        for column in plan.opening:
            self._write_column(column, styles.INK)
        self._opening = plan.opening
        for one in carried:
            if one.heading == NOTICES:
                self._write_carried(one)
        for group in plan.groups:
            fields = [one for one in group.columns if one.role == "field"]
            labels = [one.label for one in group.columns if one not in self._figures.values()]
            first = self._write_group_label(group.label, labels, fields) + 1
            for column in group.columns:
                self._write_column(column, styles.SLATE)
            self.sheet.fold(range(first, len(self._widths)))
        if printed := [one for one in carried if is_printed(one.heading)]:
            first = self._write_group_label("As printed", [one.heading for one in printed], []) + 1
            for one in printed:
                self._write_carried(one)
            self.sheet.fold(range(first, len(self._widths)))
        for one in carried:
            if one.heading != NOTICES and not is_printed(one.heading):
                self._write_carried(one)

    def _add_heading(self, label: str, style: Style, texts: Sequence[object], narrowest: float) -> int:
        """Starts a column that is wide enough for its `texts`, and returns its index."""
        index = len(self._widths)
        self.sheet.put(0, index, label, replace(style, border=styles.WHITE, edges=("right",)))
        longest = max(map(len, [*label.split(), *map(str, set(texts))]), default=0)
        self._widths.append(min(_WIDEST, max(narrowest, longest + 2)))
        return index

    def _fill(self, index: int, values: Sequence[object], style: Style, formula: str | None = None) -> None:
        shaded = min(self._shaded_rows, self.size)
        if shaded < self.size:
            spare = self._spare_rows.bare(style, Area(shaded + 1, index, self.size, index))
            # Empty cells take up room in the file. Those of the first column stay, to mark where the table ends.
            if formula is None and index > 0 and not any(cell is not None for cell in values[shaded:]):
                self.sheet.style_column(index, spare)
            else:
                self.sheet.fill(1 + shaded, index, values[shaded:], spare, formula)
        self.sheet.fill(1, index, values[:shaded], style, formula)

    def _make_room(
        self, texts: Sequence[object], width: float, style: Style, tallest: float = _TALLEST
    ) -> None:
        """Makes each row tall enough for its wrapped text, up to `tallest` points."""
        for row, text in enumerate(texts, 1):
            if (lines := _lines_needed(text, width, style)) > 1:
                needed = min(tallest, styles.height_for(lines, style))
                self.sheet.heights[row] = max(needed, self.sheet.heights.get(row, 0))

    def _write_column(self, column: Column, field_colour: str) -> None:
        self.columns[column] = len(self._widths)
        if column.role == "field":
            self._write_field(column, field_colour)
        elif column is self.table.problem:
            self._write_problem()
        else:
            self._write_result(column)

    def _write_field(self, column: Column, colour: str) -> None:
        cells, kind = self._workings.contents.cells[column], column.kind
        heading = styles.aligned(replace(styles.HEADING, fill=colour), kind.is_text)
        is_name = column is self._system.name or column is self.table.owner
        is_name |= column.listing is self._system.listing and column.required
        log = self._system.campaign.log
        wrapped = _FOE_WIDTH if column is log.foe else _NOTE_WIDTH if column is log.note else 0
        narrowest = wrapped or (25 if is_name else 13 if kind.is_text else 8)
        index = self._add_heading(
            column.label, heading, cells if kind.is_text and not wrapped else (), narrowest
        )
        fine = kind.form == "share" and any(
            isinstance(cell, float) and round(cell * 100, 9) % 1 for cell in cells
        )
        style = replace(styles.INPUT, bold=is_name, number_format="0.0#%" if fine else kind.number_format)
        style = styles.aligned(style, kind.is_text)
        if wrapped:
            style = replace(style, fit="wrap")
            self._make_room(cells, wrapped, style)
        self._fill(index, cells, style)
        letter = column_letter(index)
        self.sheet.book.define(entry_name(column), f"{self.sheet.prefix}${letter}:${letter}")
        offered = self._system.listing if column is log.foe else None
        add_prompt(self.sheet, Area(1, index, self.size, index), column, self._workings, offered)

    def _write_problem(self) -> None:
        shown, heading = self.table.message, replace(styles.HEADING, fill=styles.ACCENT)
        index = self._add_heading(self.table.problem.label, styles.aligned(heading, True), (), _MESSAGE_WIDTH)
        values = self._workings.shown_values(shown)
        style = styles.aligned(replace(styles.PROBLEM, fill=styles.PANEL, border=styles.RULE), True)
        self._make_room(values, _MESSAGE_WIDTH, style)
        self._fill(index, values, style, problem_formula(self._workings, self.table))
        mark_rows_past_end(self.sheet, self.table, index, replace(style, fill="", border=""), self._workings)

    def _write_result(self, column: Column) -> None:
        values, is_text = self._workings.shown_values(column), column.kind.is_text
        is_strength = column is self._system.campaign.results[0]
        if column in self._figures.values():
            colour, style = styles.TEAL, styles.for_result(styles.SUPPLIED, column.kind)
        else:
            colour, style = (
                styles.ACCENT,
                result_style(column, column in self._system.main_results or is_strength),
            )
        heading = styles.aligned(replace(styles.HEADING, fill=colour), is_text)
        index = self._add_heading(column.label, heading, values if is_text else (), 13 if is_text else 8)
        self._fill(index, values, styles.aligned(style, is_text), self._workings.shown(column, "ROW()"))
        if is_strength:
            add_hint(self.sheet, Area(0, index, self.size, index), column.label, _STRENGTH_HINT)

    def _write_group_label(self, label: str, holds: Sequence[str], fields: Sequence[Column]) -> int:
        """The column that stays in sight for a folded group. It counts what each row has typed there."""
        heading = replace(styles.HEADING, fill=styles.RULE, colour=styles.INK, align="center")
        index = self._add_heading(group_heading(label), heading, (), 11.5)
        hint = f"Press + above this column for: {', '.join(holds)}"
        add_hint(self.sheet, Area(0, index, self.size, index), label, hint)
        if fields:
            entries, cells = self.entries, self._workings.contents.cells
            counts = [
                sum(cell not in (None, "") for cell in row)
                for row in zip(*map(cells.get, fields), strict=True)
            ]
            # The reference to a column that a DM has deleted is an error, which counts as nothing typed.
            formula = "+".join(f'IFERROR(IF({entries[one]}="",0,1),0)' for one in fields)
            style = replace(styles.NOTE, align="center", fit="overflow", number_format='0" typed";;')
            self._fill(index, counts, style, formula)
        return index

    def _write_carried(self, column: Carried) -> None:
        cells = [cell for cell, _ in column.cells]
        heading = styles.aligned(replace(styles.HEADING, fill=styles.MUTED), True)
        if column.heading == NOTICES:
            index = self._add_heading(column.heading, heading, (), _NOTICES_WIDTH)
            style = replace(styles.NOTE, size=8, indent=1, vertical="top")
            self._make_room(cells, _NOTICES_WIDTH, style, styles.height_for(_MOST_NOTICE_LINES, style))
            hint = (
                "A cell may hold more than it shows. Double-click it, or make its row taller, to read it all."
            )
            add_hint(self.sheet, Area(0, index, len(cells), index), NOTICES, hint)
        else:
            index = self._add_heading(column.heading, heading, cells, 12)
            style = replace(styles.RESULT, fit="overflow", indent=1)
        for row, (cell, number_format) in enumerate(column.cells, 1):
            value = to_excel(cell) if isinstance(cell, date | time | timedelta) else cell
            self.sheet.put(row, index, value, replace(style, number_format=number_format))

    def _set_up_printing(self, used: int) -> None:
        """Prints the columns that the sheet opens on. The list of parts prints only the typed ones among them."""
        printed = self._opening
        if self.table is not self._system.roster:
            printed = list(takewhile(lambda one: one.role == "field", printed))
        paginate_list(self.sheet, self._widths[: len(printed)], self.size, used)
        if self._is_log:
            advice = self.sheet.openpyxl.oddHeader.right
            advice.text, advice.size, advice.color = (
                "One row for each thing that happened to a force",
                10,
                styles.MUTED,
            )

    def _dress(self) -> None:
        sheet, problem = self.sheet, self.columns[self.table.problem]
        sheet.set_widths(self._widths)
        sheet.heights[0], sheet.default_height, sheet.gridlines = 50, 17, True
        after_owner = 0 if self.table.owner is None else self.columns[self.table.owner] + 1
        sheet.freeze(1, problem if self.table is self._system.roster else max(2, after_owner))
        sheet.book.define(table_name(self.table), sheet.address(Area(0, 0, 0, 0)))
        sheet.openpyxl.sheet_properties.tabColor = styles.CREAM_RULE
        self._flag_problems(problem)
        self._mark_typed_head_count()
        first_spare = self._shaded_rows + 2
        self._spare_rows.shade_when(sheet, f'$A{first_spare}&${column_letter(problem)}{first_spare}<>""')

    def _flag_problems(self, problem: int) -> None:
        sheet, has_message = self.sheet, f'${column_letter(problem)}2<>""'
        up_to_problem = Area(1, 0, self.size, problem)
        if self.table.cautions:
            is_notice = f'LEFT(${column_letter(problem)}2,{len(NOTICE)})="{NOTICE}"'
            tint_when(sheet, is_notice, [up_to_problem], "amber")
        mark_missing_formulas(sheet, Area(1, 0, self.size, 0), problem)
        flagged = ConditionalStyle(fill=styles.TONES["red"][0])
        sheet.format_when(has_message, [up_to_problem], flagged, stop=False)

    def _mark_typed_head_count(self) -> None:
        """The head count in use loses the look of a supplied figure where it was typed."""
        typed = self._system.campaign.typed
        if typed in self._figures:
            index, upright = (
                self.columns[self._figures[typed]],
                ConditionalStyle(colour=styles.INK, upright=True),
            )
            is_typed = f'${column_letter(self.columns[typed])}2<>""'
            self.sheet.format_when(is_typed, [Area(1, index, self.size, index)], upright)
