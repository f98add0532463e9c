"""The plan for a sheet of workings, or for a built-in table such as the bestiary. A column is known by its heading."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from html import unescape
from itertools import count

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.alignment import align
from xlrules.upgrade.plan import CannotMove, Plan, Version, column_axis
from xlrules.upgrade.record import WorkingsColumn, constants_digest, step_keys
from xlrules.xlsx.cells import MAX_ROWS, Area, column_index, column_letter
from xlrules.xlsx.stored_sheet import StoredSheet

# A cell's column, row, style, and whether it has a formula, that formula, and whether it has a value instead.
_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"(?:[^>]*? s="(\d+)")?[^>]*>\s*(?:(<f)[^>]*>([^<]*)|(<[vi]))?')
_DIGITS = b"0123456789"


@dataclass
class WorkingsPlan(Plan):
    # The last row of each of our old columns.
    old_ends: dict[int, int] = field(default_factory=dict)

    @cached_property
    def _new_ends(self) -> dict[int, int]:
        return {column: survey.last_row for column, survey in _survey(self.new.sheet).items()}

    def new_end(self, column: int) -> int:
        return self._new_ends.get(column, -1)

    def grown_end(self, area: Area) -> int | None:
        # A built-in table leaves out its empty cells, so only its names tell where it ends.
        column = 0 if self.rows.places else area.first_column
        end = self.old_ends.get(column, MAX_ROWS)
        return self.new_end(self.columns(column)) if area.first_row < end <= area.last_row else None

    def area(self, area: Area, may_stretch: bool) -> Area:
        """In a table whose rows are found by name, a range must be one row, or else all of them."""
        if self.rows.places and area.first_row < area.last_row:
            if area.first_row > 1 or area.last_row < self.old_ends[0]:
                raise CannotMove("would no longer be the same cells side by side")
            moved = super().area(area._replace(first_row=0, last_row=0), may_stretch)
            return moved._replace(first_row=area.first_row, last_row=area.last_row)
        return super().area(area, may_stretch)


class _Survey:
    """The rows of one column's cells below the heading, by what they hold."""

    def __init__(self) -> None:
        self.by_kind: defaultdict[tuple[bytes, bytes, bytes, bytes], list[bytes]] = defaultdict(list)

    @cached_property
    def usual_style(self) -> bytes:
        styles = Counter[bytes]()
        for (style, *_), rows in self.by_kind.items():
            styles[style] += len(rows)
        return styles.most_common(1)[0][0] if styles else b""

    @cached_property
    def last_row(self) -> int:
        ends = (int(rows[-1]) - 1 for (style, *_), rows in self.by_kind.items() if style == self.usual_style)
        return max(ends, default=0)


def _survey(sheet: StoredSheet) -> dict[int, _Survey]:
    """These sheets can hold millions of cells, so those that are alike are grouped without being read."""
    columns: defaultdict[bytes, _Survey] = defaultdict(_Survey)
    for row in sheet.xml.rows():
        for letters, number, style, has_formula, formula, has_value in (
            _CELL.findall(row.cells) if row.index else ()
        ):
            columns[letters].by_kind[style, has_formula, formula.translate(None, _DIGITS), has_value].append(
                number
            )
    return {column_index(letters.decode()): survey for letters, survey in columns.items()}


def plan_workings(old: Version, new: Version) -> Plan:
    plan = WorkingsPlan(old, new, old.sheet.name)
    recorded, headings = old.written.workings_columns, old.sheet.row(0, unshare=False)
    found = [
        marks.text_mark(headings[at].text) if at in headings else ""
        for at in range(max(headings, default=-1) + 1)
    ]
    pairs = align(
        *([{mark} - {""} for mark in one] for one in (found, [column.heading for column in recorded]))
    )
    last, its_record = max(pairs.items(), default=(-1, -1))
    pairs |= {last + step: its_record + step for step in range(1, len(recorded) - its_record) if headings}
    # In format 1, the order of some steps depended on the command that made the workbook.
    pairs = {at: index for at, index in pairs.items() if not _is_another(found, at, recorded[index], old)}
    paired = set(pairs.values())
    unpaired = {one.heading: index for index, one in enumerate(recorded) if index not in paired}
    pairs |= {
        at: unpaired.pop(mark)
        for at, mark in enumerate(found)
        if mark and at not in pairs and mark in unpaired
    }
    keys = step_keys([column.heading for column in recorded])
    fresh = {
        key: at for at, key in enumerate(step_keys([one.heading for one in new.written.workings_columns]))
    }
    places = {at: fresh[keys[index]] for at, index in pairs.items() if keys[index] in fresh}
    surveys, width = _survey(old.sheet), max(pairs, default=-1) + 1
    plan.columns = column_axis(places, max(0, len(fresh) - width))
    plan.columns.lost = set(range(width or len(recorded))) - places.keys()

    notes = [(0, at) for at, cell in headings.items() if at not in pairs and not cell.is_blank]
    for column, survey in surveys.items():
        written = recorded[pairs[column]] if column in pairs else None
        if written and written.kind == "constants" and not (written.heading or written.last_constant):
            written = None
        if written and written.kind == "formulas" and written.last_constant:
            # Each label of ours has its formula under it, whose style LibreOffice may have dropped.
            survey.last_row = max(survey.last_row, written.last_constant + 1)
        if written:
            plan.old_ends[column] = survey.last_row
        notes += [(row, column) for row in _sort_cells(plan, old, column, survey, written)]
    if recorded and recorded[0].kind == "constants" and not old.sheet.name.startswith("Workings"):
        _follow_names(plan, old, new)
    for at, index in pairs.items():
        if at in places and at in headings and found[at] not in ("", recorded[index].heading):
            plan.typed[0, places[at]] = (0, at), headings[at]
    free = count(max([len(fresh), *(plan.columns(column) for _, column in notes)]) + 2)
    spare: defaultdict[int, int] = defaultdict(lambda: next(free))
    for row, column in notes:
        target = row, plan.columns(column)
        if column in plan.columns.lost or row <= plan.new_end(target[1]) + (3 if column == 0 else 0):
            target = row, spare[column]
        plan.exceptions[row, column] = target
        plan.own[target] = (row, column), old.sheet.cells[row, column]
    plan.restyled = {moved: look for place, look in plan.restyled.items() if (moved := plan.cell(place))}
    return plan


def _is_another(found: list[str], column: int, recorded: WorkingsColumn, old: Version) -> bool:
    """Whether a column has the heading of another of our steps."""
    return column < len(found) and found[column] != recorded.heading and found[column] in old.written.labels


@lru_cache(maxsize=4096)
def _shape(formula: bytes) -> str:
    return re.sub(r"[\s'$]", "", unescape(formula.decode()))


def _sort_cells(
    plan: Plan, old: Version, column: int, survey: _Survey, written: WorkingsColumn | None
) -> list[int]:
    """Returns the rows of the DM's notes in a column, and adds their other changes to the plan."""
    shapes = Counter[str]()
    for (_, _, formula, _), rows in survey.by_kind.items():
        shapes[_shape(formula)] += len(rows) if formula else 0
    usual = shapes.most_common(1)[0][0] if shapes else ""
    notes: list[int] = []
    typed_over: list[int] = []
    for (style, has_formula, formula, has_value), numbers in survey.by_kind.items():
        is_usual = (
            has_formula
            and written
            and written.kind != "constants"
            and (not formula or _shape(formula) == usual)
        )
        if style == survey.usual_style and (is_usual or not (has_formula or has_value)):
            continue
        for row in (int(number) - 1 for number in numbers):
            within = written is not None and row <= survey.last_row
            if (has_value or (has_formula and not is_usual)) and not _may_be_ours(
                written, row, within, has_value
            ):
                (typed_over if within else notes).append(row)
            if within and style != survey.usual_style:
                plan.restyled[row, column] = int(style or 0), ("fill", "b", "i", "color")
    plan.obstacles += [
        f"{old.where((row, column))}: this was typed over our workings. Move it to a sheet of your own, or clear it."
        for row in typed_over
    ]
    if (
        written
        and written.constants
        and not typed_over
        and (
            constants_digest(old.sheet.constants.get(column, {}), written.last_constant) != written.constants
        )
    ):
        plan.obstacles.append(
            f"{old.sheet.name}, column {column_letter(column)}: our figures there were changed, and would be"
            " written afresh. Type your own on the roster instead, and delete this sheet."
        )
    return notes


def _may_be_ours(written: WorkingsColumn | None, row: int, within: bool, is_constant: object) -> bool:
    if written is None:
        return False
    if not is_constant:
        return within and written.kind == "formulas"
    if written.constants:  # any change to them shows in their digest
        return row <= written.last_constant
    return within and written.kind == "constants"


def _follow_names(plan: WorkingsPlan, old: Version, new: Version) -> None:
    """A release may add rows to a built-in table, so each is found again by the name in its first column."""
    names = {text: row for row, text in new.sheet.constants.get(0, {}).items()}
    before = old.sheet.constants.get(0, {})
    if any(names.get(text) != row for row, text in before.items()):
        plan.rows.places = {row: names[text] for row, text in before.items() if text in names}
        plan.rows.lost = before.keys() - plan.rows.places.keys()
