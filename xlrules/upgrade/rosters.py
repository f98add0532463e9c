"""The plan for a roster sheet. Its rows stay where they are, and its columns may change places."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from xlrules.engine import Column
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.locate.headings import Source, meaning
from xlrules.rosters.locate.rows import TOTAL
from xlrules.rosters.rating import Roster
from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.plan import Axis, Plan, Version, column_axis, resized_columns
from xlrules.upgrade.record import LABEL, RosterColumn
from xlrules.xlsx.cells import Area
from xlrules.xlsx.references import parse_formula
from xlrules.xlsx.stored_sheet import Place, StoredCell

_OVERRIDE = "_override"
_TOTAL_FORMULA = re.compile(r"(SUM|SUBTOTAL|AVERAGE|COUNTA?|MAX|MIN)\(")


@dataclass
class RosterPlan(Plan):
    # The old table, from its headings to its last spare row, and the row where it now ends.
    table: Area = field(kw_only=True)
    last_row: int = 0
    # Whether the DM's columns run on past the table, and so are not part of it.
    has_side_table: bool = False

    def area(self, area: Area, may_stretch: bool) -> Area:
        return super().area(area, may_stretch=True)

    def grown_end(self, area: Area) -> int | None:
        if not area.first_row < self.table.last_row <= area.last_row:
            return None
        is_beside = area.first_column > self.table.last_column
        # A column of formulas that is filled down with the table belongs to it, however far it ran.
        is_filled_down = any(column == area.first_column for _, column in self.filled)
        is_apart = is_beside and (
            (self.has_side_table and not is_filled_down) or area.first_row > self.table.first_row + 1
        )
        return None if is_apart else self.last_row


class OldRoster:
    """Sorts a roster sheet's columns and rows into ours and the DM's."""

    def __init__(self, old: Version, source: Source) -> None:
        self.old, self.source, self.top = old, source, source.heading_row
        self._cells, self._body = old.sheet.cells, set(old.written.body)
        self._spilled = marks.spilled(self._cells)
        # Our formulas, and any note of ours under the table.
        self._written = {
            place
            for place, cell in self._cells.items()
            if place in self._spilled
            or (not cell.is_blank and marks.cell_mark(cell, old.workings) in self._body)
        }
        # For each of our columns, its place in the record.
        self.columns = self._our_columns()
        self._inputs = [column for column in self.columns if self._recorded(column).name]
        self._written = {place for place in self._written if place[1] in self.columns}
        self.last_row = self._last_row()
        self._filled: defaultdict[int, list[int]] = defaultdict(list)
        for place, cell in self._cells.items():
            if not (cell.is_blank or place in self._written):
                self._filled[place[0]].append(place[1])
        self.overflow = self._overflow()
        self.notes = [row for row in self._filled if row > self.last_row and row not in self.overflow]
        # The override that each figure typed over a result goes to, and such figures that are our own anyway.
        self._overrides: dict[Place, Column] = {}
        self._same: set[Place] = set()
        self._obstacles: list[str] = []

    def _last_row(self) -> int:
        """Below the table, the Problem column goes on with another formula, to say that there is no room.

        The Log and the Plan have no other column of formulas, so their rows are told by being like the first.
        """
        rows: defaultdict[int, list[str]] = defaultdict(list)
        for row, column in sorted(self._written):
            if (cell := self._cell(row, column)).formula or (row, column) in self._spilled:
                rows[row].append(marks.cell_mark(cell, self.old.workings))
        first = next(iter(rows.values()), None)
        return max((row for row, found in rows.items() if len(found) > 1 or found == first), default=self.top)

    def _recorded(self, column: int) -> RosterColumn:
        return self.old.written.roster_columns[self.columns[column]]

    def _cell(self, row: int, column: int) -> StoredCell:
        return self._cells.get((row, column)) or StoredCell()

    def _our_columns(self) -> dict[int, int]:
        """An input is known by its name. A result is known by its heading or, if that was changed, its formula."""
        recorded, named = self.old.written.roster_columns, self.old.book.named_ranges
        columns = {
            named[one.name].area.first_column: index
            for index, one in enumerate(recorded)
            if one.name in named and named[one.name].sheet == self.old.sheet.name
        }
        spellings = {
            column: marks.SPILL if (row, column) in self._spilled else marks.spelling(cell.formula or "")
            for row, column in sorted(self._written, reverse=True)
            if (cell := self._cell(row, column)).formula
        }
        headings = {column: cell.text for column, cell in self.old.sheet.row(self.top, False).items()}
        results = [(index, one) for index, one in enumerate(recorded) if one.spelling and not one.name]
        for candidates in (
            [(at, index) for at in spellings for index, one in results if headings.get(at) == one.heading],
            [(at, index) for at in spellings for index, one in results if spellings[at] == one.spelling],
            [(at, index) for at in headings for index, one in results if headings[at] == one.heading],
        ):
            for column, index in sorted(candidates):
                if column not in columns and index not in columns.values():
                    columns[column] = index
        # A record of format 1 may spell the formulas otherwise, and then only a result's neighbour tells.
        for column in sorted(spellings.keys() - columns.keys()):
            index = columns.get(max((at for at in columns if at < column), default=-1), -1) + 1
            if index in dict(results) and index not in columns.values():
                columns[column] = index
        return dict(sorted(columns.items()))

    def _overflow(self) -> set[int]:
        """The rows below the spare ones that are entries. Notes and totals are not."""
        key, rows = self.source.fields[self.source.key], set[int]()
        for row in sorted(row for row in self._filled if row > self.last_row):
            name = self._cell(row, key).text
            follows_on = row - 1 in rows or (
                row - 1 == self.last_row and key in self._filled.get(row - 1, ())
            )
            others = [self._cell(row, at) for at in self._filled[row] if at in self._inputs and at != key]
            has_entries = any(cell.formula is None for cell in others) or (others and follows_on)
            is_bare_name = follows_on and self._filled[row] == [key]
            if name and not TOTAL.fullmatch(name) and (has_entries or is_bare_name):
                rows.add(row)
        return rows

    def entries_only(self) -> Grid:
        """The sheet as the reader is to see it: only our own columns, and no notes under them."""
        grid = self.source.grid
        rows: list[list[Cell]] = [[""] * len(cells) for cells in grid.rows]
        for row in [*range(self.top, self.last_row + 1), *self.overflow]:
            for column in self._inputs:
                if row < len(rows) and column < len(rows[row]):
                    rows[row][column] = grid.rows[row][column]
        for (row, column), override in self._overrides.items():
            rows[row][self.source.fields[override]] = grid.rows[row][column]
        return replace(grid, rows=rows)

    def find_overrides(self, roster: Roster) -> bool:
        """Settles each figure that was typed over a result, given the ratings. Says whether any now overrides one."""
        table, places = self.source.table, entry_rows(roster, self.source)
        entries = {row + self.top: index for index, row in enumerate(places) if row is not None}
        for column in (at for at in self.columns if self._recorded(at).spelling not in ("", LABEL)):
            typed = [row for row in entries if column in self._filled.get(row, ())]
            result = self._identity(self._recorded(column))
            result = result if isinstance(result, Column) else table.problem
            values = roster.results(result) if typed else []
            override = table.columns.get(result.name + _OVERRIDE)
            for row in typed:
                cell, ours = self._cell(row, column), values[entries[row]]
                if cell.formula is None and _is_same(cell.text, ours):
                    self._same.add((row, column))
                elif TOTAL.fullmatch(self._cell(row, self.source.fields[self.source.key]).text):
                    continue
                elif override in self.source.fields and self.source.fields[override] not in self._filled[row]:
                    self._overrides[row, column] = override
                else:
                    self._obstacles.append(
                        f"{self.old.where((row, column))}: this was typed over our formula for"
                        f" {self._recorded(column).heading}, which has no free override."
                        " Move it to a column of your own, or clear it."
                    )
        return bool(self._overrides)

    @property
    def notices(self) -> list[str]:
        return [
            f"{self.old.where(place)}: what you typed over our formula is now under {override.label}, and counts."
            for place, override in self._overrides.items()
        ]

    def _identity(self, column: RosterColumn) -> Hashable:
        found = meaning(self.source.table, column.heading) if column.spelling else None
        return column.name or (
            found[1] if found and not found[0] and found[1].role != "field" else column.heading
        )

    @property
    def was_rearranged(self) -> bool:
        """Whether the DM moved our columns. Where an override stands depends on whether it is in use."""
        order = [
            index for at, index in self.columns.items() if not self._recorded(at).name.endswith(_OVERRIDE)
        ]
        return order != sorted(order)

    def plan(self, new: Version, keeps_columns: bool) -> Plan:
        fresh = {self._identity(one): index for index, one in enumerate(new.written.roster_columns)}
        pairs = {
            at: fresh[key] for at in self.columns if (key := self._identity(self._recorded(at))) in fresh
        }
        table = Area(self.top, 0, self.last_row, max(self.columns))
        plan = RosterPlan(self.old, new, self.old.sheet.name, table=table, keeps_columns=keeps_columns)
        plan.obstacles += self._obstacles
        self._place_columns(plan, pairs)
        self._place_rows(plan)
        plan.old_corner, plan.new_bottom = table[2:], plan.last_row
        names = {one.name: index for index, one in enumerate(new.written.roster_columns)}
        ours = set(map(plan.new_columns, range(len(new.written.roster_columns))))
        for place, cell in self._cells.items():
            row, column = place
            target, is_entry = plan.near(place), self.top < row <= self.last_row or row in self.overflow
            if place in self._overrides:
                override = plan.new_columns(names[entry_name(self._overrides[place])])
                plan.typed[target[0], override] = place, cell
            elif column in plan.columns.lost or (place in self._written and not is_entry):
                if not (cell.is_blank or row == self.top or place in self._written or place in self._same):
                    plan.obstacles.append(
                        f"{self.old.where(place)}: this release has no such column. Move it to one of your own."
                    )
            elif column in pairs and (is_entry or row == self.top):
                self._keep_changes(plan, place, target)
            elif not cell.is_blank or (cell.style and (target[1] not in ours or target[0] > plan.last_row)):
                plan.own[target] = place, cell
        plan.own_merges = [area for area in self.old.sheet.merges if area[:2] not in self._written]
        self._fill_down(plan)
        return plan

    def _repeats_above(self, row: int, column: int) -> bool:
        """Whether a cell holds the formula above it, filled down."""
        above, cell = self._cell(row - 1, column).formula, self._cell(row, column).formula
        try:
            return bool(above and cell) and parse_formula(above or "").filled(1, 0) == cell
        except ValueError:
            return False

    def _fill_down(self, plan: RosterPlan) -> None:
        """A formula column of the DM's that ran to our last row goes on into the new rows."""
        for column in set(self._filled.get(self.last_row, ())) - self.columns.keys():
            row = self.last_row
            while self._repeats_above(row + 1, column):
                row += 1
            if not self._repeats_above(row, column):
                continue
            source = plan.near((row, column))
            for target in ((below, source[1]) for below in range(source[0] + 1, plan.last_row + 1)):
                if target in plan.own and not plan.own[target][1].is_blank:
                    break
                plan.filled[target] = source

    def _is_total(self, column: int) -> bool:
        """Whether the cell just under the table adds up the column above it."""
        formula = self._cell(self.last_row + 1, column).formula or ""
        return not self._repeats_above(self.last_row + 1, column) and bool(_TOTAL_FORMULA.match(formula))

    def _keep_changes(self, plan: Plan, place: Place, target: Place) -> None:
        cell, recorded = self._cells[place], self._recorded(place[1])
        is_heading = place[0] == self.top
        looks = [recorded.heading_look] if is_heading else [recorded.look, recorded.spare_look]
        if aspects := self.old.changed_aspects(cell.style, *looks):
            plan.restyled[target] = cell.style, aspects
        if cell.is_blank or place in self._written or place in self._same:
            return
        if is_heading:
            # A table or a formula that depends on the columns' order may also depend on their headings.
            if plan.keeps_columns or cell.formula or cell.text != recorded.heading:
                plan.typed[target] = place, cell
        elif recorded.name:
            plan.typed[target] = place, cell
        else:
            plan.own[target] = place, cell

    def _becomes_own(self, column: int) -> bool:
        """Whether one of our columns stays when this release lacks it: an input, or a label over the DM's work."""
        is_typed_in = any(column in columns for row, columns in self._filled.items() if row != self.top)
        is_label = self._recorded(column).spelling == LABEL
        return column in self._inputs or (is_label and (is_typed_in or column + 1 not in self.columns))

    def _place_columns(self, plan: RosterPlan, pairs: dict[int, int]) -> None:
        """Each of the DM's columns follows the column of ours that it followed."""
        count, last = len(plan.new.written.roster_columns), max(self.columns)
        used = max([last, *(column for columns in self._filled.values() for column in columns)])
        lost = {column for column in self.columns if column not in pairs and not self._becomes_own(column)}
        if plan.keeps_columns:
            added = [index for index in range(count) if index not in pairs.values()]
            new_places = {new: old for old, new in pairs.items()}
            new_places |= {new: place for place, new in enumerate(added, used + 1)}
            plan.new_columns = column_axis(new_places, used + 1 + len(added) - count)
            plan.own_columns = set(self.old.sheet.column_settings) - set(
                range(used + 1, used + 1 + len(added))
            )
        else:
            after: defaultdict[int, list[int]] = defaultdict(list)
            neighbour = -1
            for column in range(last + 1):
                neighbour = pairs.get(column, neighbour)
                if column not in pairs and column not in lost:
                    after[neighbour].append(column)
            old_places, new_places = {column: column for column in after[-1]}, {}
            end = len(old_places)
            for index in range(count):
                new_places[index] = end
                old_places |= {column: place for place, column in enumerate(after[index], end + 1)}
                end += 1 + len(after[index])
            old_places |= {old: new_places[new] for old, new in pairs.items()}
            shift = max(0, end - last - 1)
            plan.columns, plan.new_columns = (
                column_axis(old_places, shift),
                column_axis(new_places, end - count),
            )
            plan.own_columns = self.old.sheet.column_settings.keys() - self.columns.keys()
            plan.own_columns |= set(resized_columns(self.old, {at: self.columns[at] for at in pairs}))
        plan.columns.lost = lost

    def _place_rows(self, plan: RosterPlan) -> None:
        """What lies under the table moves down with its end. So does any title, as the headings must be in row 1."""
        # A row whose one cell is a formula lies below the table, and is there only to say that there is no room.
        bottom = max(
            at
            for at, row in plan.new.sheet.rows.items()
            if row.cells.count(b"<c ") > 1 or b"<f" not in row.cells
        )
        formulas = (row for row in range(bottom, 0, -1) if b"<f" in plan.new.sheet.rows[row].cells)
        plan.last_row = next(formulas, bottom)
        edge = [set(self._filled.get(row, ())) for row in (self.last_row, self.last_row + 1)]
        edge[1] -= {column for column in edge[1] if self._is_total(column)}
        under_ours = any(not self.columns.keys().isdisjoint(self._filled[row]) for row in self.notes)
        plan.has_side_table = bool(edge[0] & edge[1] - self.columns.keys()) and not (under_ours or self.top)
        first_note = min(self.notes, default=None)
        end = bottom + (self.top + 1 if self.top else 0)
        places = {row: bottom + 2 + row for row in range(self.top)}
        places |= {row: row - self.top for row in [*range(self.top, self.last_row + 1), *self.overflow]}
        shift = 0
        if first_note is not None and not plan.has_side_table:
            if first_note <= end + 1:
                shift = max(
                    end - self.last_row if plan.last_row != self.last_row else 0, end + 1 - first_note
                )
            places = {row: row for row in range(first_note)} | places
        plan.rows, plan.own_rows = Axis(places, shift), {*range(self.top), *self.notes}


def entry_rows(roster: Roster, source: Source) -> list[int | None]:
    """For each row of a table, how far below the headings it is on this sheet, or None if it is on another."""
    return [
        row - one.heading_row if one.grid.file == source.grid.file else None
        for one in roster.sources_of(source.table)
        for row in one.rows
    ]


def _is_same(text: str, value: float | str | None) -> bool:
    try:
        return (
            isinstance(value, int | float) and math.isclose(float(text), value, abs_tol=1e-9)
        ) or text == value
    except ValueError:
        return False
