"""Keeps the print area, repeated headings, page breaks and paper that the DM chose for one of our sheets."""

import re
from collections.abc import Iterator

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.frames import SHEET_ORDER, remove
from xlrules.upgrade.plan import Plan, contains
from xlrules.upgrade.rewriting import Rewriter, fresh_area
from xlrules.xlsx.cells import MAX_COLUMNS, MAX_ROWS, Area, parse_area, sheet_prefix
from xlrules.xlsx.looks import insert_in_order
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.references import parse_formula

# This is the test of the warning that sheets/print_area.py writes. It reads the rows below our print area.
_WARNING = re.compile(r'COUNTIF\(([^,]+),"\?\*"\)\+COUNT\(\1\)>0')
_FIRST_ROW, _FIRST_COLUMN = Area(0, 0, 0, MAX_COLUMNS - 1), Area(0, 0, MAX_ROWS - 1, 0)


def _warnings(frame: Element) -> Iterator[tuple[Element, Area]]:
    for formula in frame.iterfind("{*}conditionalFormatting/*/{*}formula"):
        if (match := _WARNING.fullmatch(formula.text or "")) and (area := parse_area(match[1])):
            yield formula, area


class Printing:
    """`names` has the text of each print setting that is the DM's, which is "" if they cleared it."""

    def __init__(self, plan: Plan, rewriter: Rewriter) -> None:
        assert plan.old is not None
        self._plan, self._old, self._rewriter = plan, plan.old, rewriter
        self.names: dict[str, str] = {}
        # The warning moves with inserted and deleted rows, so it still shows where our print area ended.
        self._unprinted = next((area for _, area in _warnings(plan.old.sheet.frame)), None)
        self._has_own_end = False
        self._keep_area()
        self._keep_titles()

    def _keep_area(self) -> None:
        old, plan = self._old, self._plan
        text = marks.sheet_name_text(old.book, old.sheet.name, marks.PRINT_AREA_NAME)
        areas = marks.areas_of(text)
        fresh_text = marks.sheet_name_text(plan.new.book, plan.new.sheet.name, marks.PRINT_AREA_NAME)
        fresh = next((fresh_area(plan, one) for one in marks.areas_of(fresh_text)), None)
        gave_one = marks.PRINT_AREA in old.written.features
        if not text and not old.written.has_own_print_area and not (gave_one and old.record.exact):
            return
        if gave_one and len(areas) == 1 and not old.written.has_own_print_area and self._ends_as_ours(*areas):
            if self._has_our_sides(areas[0], fresh):
                return
            if fresh:  # it goes on growing with the rows in use
                (moved,) = marks.areas_of(self._followed(text, "the print area"))
                if moved.first_row <= fresh.last_row:
                    grown = moved._replace(last_row=fresh.last_row)
                    self.names[marks.PRINT_AREA_NAME] = sheet_prefix(plan.name) + grown.absolute
                    return
        self.names[marks.PRINT_AREA_NAME] = text and self._followed(text, "the print area")
        self._has_own_end = True

    def _ends_as_ours(self, area: Area) -> bool:
        old, plan = self._old, self._plan
        if self._unprinted:
            return area.last_row + 1 == self._unprinted.first_row
        if old.written.kind == "workings":  # only the row of a notice prints
            return area.first_row == area.last_row
        if old.written.kind == "roster":
            return plan.grown_end(area) is not None
        below, own = area._replace(first_row=area.last_row + 1, last_row=MAX_ROWS), plan.own.values()
        left_out = {place for place, cell in old.sheet.cells.items() if not cell.is_blank}
        left_out -= {place for place, _ in own}
        inserted = sum(row < area.last_row for row in plan.own_rows)
        is_longer = area.last_row - inserted >= len(old.written.layout)
        return not is_longer and not any(contains(below, place) for place in left_out)

    def _has_our_sides(self, area: Area, fresh: Area | None) -> bool:
        plan, written = self._plan, self._old.written
        if written.kind == "workings":
            return True
        rights = [max((at for at, width in enumerate(written.widths) if width > 0), default=0)]
        if self._unprinted:
            rights = [self._unprinted.last_column]
        elif fresh and plan.columns(area.last_column) == fresh.last_column:
            rights = [area.last_column]
        top = fresh.first_row if fresh else 0
        has_our_top = top in (area.first_row, plan.rows(area.first_row))
        return has_our_top and not area.first_column and area.last_column in rights

    def _keep_titles(self) -> None:
        old = self._old
        text = marks.sheet_name_text(old.book, old.sheet.name, marks.PRINT_TITLES_NAME)
        # Release 0.1 repeated the first column as well as the headings.
        ours = {_FIRST_ROW} if old.record.exact else {_FIRST_ROW, _FIRST_COLUMN}
        if text and (old.written.kind == "page" or not set(marks.areas_of(text)) <= ours):
            self.names[marks.PRINT_TITLES_NAME] = self._followed(text, "the print titles")

    def _followed(self, text: str, what: str) -> str:
        """A roster's columns stay in place for a print setting, and a page's setting takes in its moved cells."""
        sheet, formula = self._old.sheet.name, parse_formula(text)
        is_plain = not formula.functions and not formula.names
        if is_plain and (self._old.written.kind != "roster" or what == "the print titles"):
            return formula.rewritten(lambda one: one._replace(area=self._around(one.area)))
        return self._rewriter.formula(text, sheet, f"{sheet}, {what}", is_read=False)

    def _around(self, area: Area) -> Area:
        plan = self._plan
        if area.last_row == MAX_ROWS - 1 or area.last_column == MAX_COLUMNS - 1:
            top, left = plan.near(area[:2]) if any(area[:2]) else (0, 0)
            return Area(top, left, plan.rows(area.last_row), plan.columns(area.last_column))
        targets = [plan.near(area[:2]), plan.near(area[2:])]
        cut_off = {one[:2] for one in self._old.sheet.merges if not contains(area, one[2:])}
        inside = (place for place in plan.exceptions if contains(area, place) and place not in cut_off)
        targets += (moved := [target for place in inside if (target := plan.exceptions[place])])
        merges, starts = (fresh_area(plan, one) for one in plan.new.sheet.merges), set(moved)
        rows, columns = zip(*targets, *(one[2:] for one in merges if one[:2] in starts), strict=True)
        return Area(min(rows), min(columns), max(rows), max(columns))

    def finish(self, frame: Element) -> None:
        """Puts back the DM's breaks and paper. Call it once the frame has our fresh settings."""
        old = self._old.sheet.frame
        self._keep_row_breaks(frame)
        _set_breaks(frame, "colBreaks", set(map(self._plan.columns, marks.breaks(old, "colBreaks"))))
        for chosen in old.iterfind("{*}pageSetup[@paperSize]"):
            for setup in frame.iterfind("{*}pageSetup"):
                setup.set("paperSize", chosen.get("paperSize"))
        if self._has_own_end:
            self._plan.new.written.has_own_print_area = True
            self._move_warning(frame)

    def _keep_row_breaks(self, frame: Element) -> None:
        written, rows = self._old.written, self._plan.rows
        found, recorded = marks.breaks(self._old.sheet.frame, "rowBreaks"), set(written.breaks)
        # Inserting or deleting rows above a break of ours moves it as far as the end of our print area.
        shift = self._unprinted.first_row - written.printed_rows if self._unprinted else 0
        added = found - recorded - {row + shift for row in recorded}
        was_edited = self._old.record.exact and (added or len(found) < len(recorded))
        ours = marks.breaks(frame, "rowBreaks") - set(map(rows, recorded - found if was_edited else ()))
        _set_breaks(frame, "rowBreaks", ours | set(map(rows, added)))

    def _move_warning(self, frame: Element) -> None:
        """Points our warning at the rows below the DM's print area. With no print area, it is removed."""
        areas = marks.areas_of(self.names[marks.PRINT_AREA_NAME])
        first_row = max((area.last_row for area in areas), default=MAX_ROWS) + 1
        for formula, rest in list(_warnings(frame)):
            if first_row > rest.last_row:
                remove(formula.getparent())
            else:
                formula.text = formula.text.replace(
                    rest.absolute, rest._replace(first_row=first_row).absolute
                )


def _set_breaks(frame: Element, tag: str, places: set[int]) -> None:
    for old in frame.findall(f"{{*}}{tag}"):
        frame.remove(old)
    if places := places - {0}:
        holder = new_element(frame, tag, count=len(places), manualBreakCount=len(places))
        end = (MAX_COLUMNS if tag == "rowBreaks" else MAX_ROWS) - 1
        holder.extend(new_element(frame, "brk", id=place, max=end, man=1) for place in sorted(places))
        insert_in_order(frame, holder, SHEET_ORDER)
