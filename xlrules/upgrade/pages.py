"""The plan for a page, such as Battle or House rules, whose layout may be quite different in this release."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.alignment import align, interleave
from xlrules.upgrade.plan import Axis, Plan, Version, column_axis, contains, resized_columns
from xlrules.upgrade.record import PageCell, page_mark
from xlrules.xlsx.cells import Area
from xlrules.xlsx.stored_sheet import Place, StoredCell, places_in

Inputs = dict[Place, tuple[str, int]]


@dataclass
class PagePlan(Plan):
    # The last cell of each old list of inputs, and the row where the list now ends.
    list_ends: dict[Place, int] = field(default_factory=dict)

    def grown_end(self, area: Area) -> int | None:
        ends = (
            row
            for place, row in self.list_ends.items()
            if place[0] == area.last_row and contains(area, place)
        )
        return max(ends, default=None)

    def takes_in_others(self, area: Area, moved: Area, may_stretch: bool) -> bool:
        """A range may gain labels, and further rows of a list that it holds. A searched one may gain inner rows."""
        kept = {target for place, target in self.exceptions.items() if target and contains(area, place)}
        rows = [row for row, _ in kept]
        among = range(min(rows) + 1, max(rows)) if may_stretch and rows else range(0)
        ours = {
            target: cell.mark
            for (row, column), cell in self.new.written.page_cells.items()
            if cell.mark[:1] not in ("", marks.CONSTANT)
            and contains(moved, target := (self.new_rows(row), self.new_columns(column)))
        }
        for (row, column), mark in sorted(ours.items()):
            if (row - 1, column) in kept and ours.get((row - 1, column)) == mark:
                kept.add((row, column))
        theirs = {at for at, (_, cell) in self.own.items() if contains(moved, at) and not cell.is_blank}
        return any(row not in among for row, _ in (ours.keys() | theirs) - kept)


def plan_page(old: Version, new: Version, overruled: Collection[tuple[str, int]]) -> Plan:
    """`overruled` are the inputs whose old entries are not to be copied, as the fresh page has what it should."""
    plan = PagePlan(old, new, old.sheet.name)
    page = _OldPage(old)
    new_inputs = marks.inputs_on(new.book, new.sheet.name, new.record.inputs)
    counterparts = _counterparts(page, new.written.page_cells, new_inputs)
    homeless = [
        place
        for place in page.changed
        if place not in counterparts and page.inputs.get(place) not in overruled
    ]
    own = sorted([*page.own, *homeless])
    _make_way(plan, page, counterparts, own, new_inputs)

    for place, written in page.ours.items():
        cell, target = old.sheet.cells.get(place, StoredCell()), None
        if place in counterparts:
            target = plan.new_rows(counterparts[place][0]), plan.new_columns(counterparts[place][1])
        if target or written.mark[:1] not in ("", marks.CONSTANT):
            plan.exceptions[place] = target
        if not written.mark and place not in page.covered:
            target = plan.near(place)
        if target and (aspects := old.changed_aspects(cell.style, written.look)):
            plan.restyled[target] = cell.style, aspects
        if target and page.inputs.get(place) in overruled:
            if cell.formula:
                plan.obstacles.append(
                    f"{old.where(place)}: the rules that you gave would replace your formula."
                )
        elif target and (place in page.changed or place in page.inputs):
            plan.typed[target] = place, cell
    plan.obstacles += [
        f"{old.where(place)}: this was typed over one of our formulas, and nothing overrides that one."
        " Move it to a free cell, or clear it."
        for place in page.typed_over
    ]
    _place_own_cells(plan, old, own)
    new_ends = {name: place for place, (name, _) in new_inputs.items()}
    for name, place in {name: place for place, (name, _) in page.inputs.items()}.items():
        if name in new_ends:
            plan.list_ends[place] = plan.new_rows(new_ends[name][0])
    ours_merged = {place for place in page.ours if place not in page.own}
    plan.own_merges = [
        area for area in old.sheet.merges if area[:2] not in ours_merged or area[:2] in homeless
    ]
    plan.own_columns |= set(resized_columns(old, page.columns))
    if filled := [row for (row, _), cell in page.ours.items() if cell.mark]:
        plan.old_corner = max(filled), max(page.columns, default=0)
        plan.new_bottom = plan.new_rows(
            max((row for (row, _), cell in new.written.page_cells.items() if cell.mark), default=0)
        )
    return plan


def _lines(cells: Iterable[tuple[int, Hashable]], length: int = 0) -> list[set[Hashable]]:
    by_line = defaultdict(set)
    for line, thing in cells:
        by_line[line].add(thing)
    return [by_line[line] for line in range(max(length, max(by_line, default=-1) + 1))]


class _OldPage:
    """Sorts a page's cells into ours and the DM's, who may have inserted and deleted rows and columns."""

    def __init__(self, old: Version) -> None:
        cells, written = old.sheet.cells, old.written.page_cells
        self.inputs = marks.inputs_on(old.book, old.sheet.name, old.record.inputs)
        spilled = marks.spilled(cells)
        found = {
            place: mark
            for place in [*cells, *self.inputs]
            if (mark := page_mark(place, cells.get(place, StoredCell()), self.inputs, spilled, old.workings))
        }
        self._pair_lines(found, {place: one.mark for place, one in written.items() if one.mark}, old)
        self.covered = {place for area in old.sheet.merges for place in places_in(area) if place != area[:2]}
        self.ours: dict[Place, PageCell] = {}
        # The DM's cells where we wrote nothing, our inputs and labels that they filled, and formulas they replaced.
        self.own: set[Place] = set()
        self.changed: set[Place] = set()
        self.typed_over: list[Place] = []
        for place in dict.fromkeys([*cells, *self.inputs]):
            cell, mark = cells.get(place, StoredCell()), found.get(place, "")
            recorded = written.get((self.rows.get(place[0], -1), self.columns.get(place[1], -1)))
            if place in self.inputs:
                self.ours[place] = PageCell(mark, recorded.look if recorded else 0, "")
                self.changed |= set() if cell.is_blank else {place}
            elif not recorded or (mark and not recorded.mark):
                if mark or old.book.looks.of(cell.style) != old.book.looks.of(0):
                    self.own.add(place)
            elif place not in self.covered:
                self.ours[place] = recorded
                if mark and mark != recorded.mark and recorded.mark[0] in (marks.CONSTANT, marks.INPUT):
                    self.changed.add(place)
                elif mark and mark != recorded.mark and (recorded.mark != marks.SPILL or _is_own(cell)):
                    self.typed_over.append(place)
        self._claim_moved_labels(found, written)
        # The blank cells that a merged cell of ours covers are not the DM's.
        self.own -= {one for area in old.sheet.merges if area[:2] in self.ours for one in places_in(area)} - {
            *found
        }

    def _claim_moved_labels(self, found: dict[Place, str], written: dict[Place, PageCell]) -> None:
        """A label of ours that is missing from its place, and stands in another, is still ours."""
        present = {found.get(place) for place in self.ours}
        missing = {one.mark: one for one in written.values() if one.mark not in present}
        for place in sorted(self.own):
            if found.get(place, "").startswith(marks.CONSTANT) and found[place] in missing:
                self.ours[place] = missing.pop(found[place])
                self.own.remove(place)

    def _pair_lines(self, found: dict[Place, str], written: dict[Place, str], old: Version) -> None:
        width = max((column + 1 for _, column in old.written.page_cells), default=0)
        self.columns = align(
            *(_lines((column, mark) for (_, column), mark in one.items()) for one in (found, written))
        )
        _continue(self.columns, width, lambda column: True)
        self.rows = align(
            _lines((row, (self.columns.get(column), mark)) for (row, column), mark in found.items()),
            _lines((row, (column, mark)) for (row, column), mark in written.items()),
        )
        in_use = {row for row, column in found if column in self.columns}
        _continue(self.rows, len(old.written.layout), lambda row: row not in in_use)
        # A row that was inserted in a list of inputs is like the one above it.
        for row in sorted({row for row, _ in self.inputs} - self.rows.keys()):
            self.rows[row] = self.rows.get(row - 1, -1)


def _is_own(cell: StoredCell) -> bool:
    """A program without our cell functions may save a call to one as a bare value or an error."""
    return cell.formula is not None and cell.spill is None and "#" not in cell.formula + cell.text


def _continue(pairs: dict[int, int], end: int, may_pair: Callable[[int], bool]) -> None:
    """Pairs the lines after the last pair in order, since they hold nothing to match them by."""
    old, new = max(pairs.items(), default=(-1, -1))
    for step in range(1, end - new):
        if not may_pair(old + step):
            return
        pairs[old + step] = new + step


def _counterparts(page: _OldPage, new: dict[Place, PageCell], new_inputs: Inputs) -> dict[Place, Place]:
    """Pairs our cells by what they are, then by the step that they show, and last by their labels.

    A wrong pair would change the DM's figures unseen, so any cell that is in doubt is left without one.
    """
    pairs: dict[Place, Place] = {}
    for keys in _identities, _steps, _labels:
        taken = set(pairs.values())
        targets = {key: place for place, key in keys(new, new_inputs).items() if place not in taken}
        found = {place: targets[key] for place, key in keys(page.ours, page.inputs).items() if key in targets}
        pairs = found | pairs
    return pairs


def _numbered(keys: Mapping[Place, Hashable]) -> dict[Place, Hashable]:
    seen: defaultdict[Hashable, count[int]] = defaultdict(count)
    return {place: (key, next(seen[key])) for place, key in sorted(keys.items())}


def _unique(keys: Mapping[Place, Hashable]) -> dict[Place, Hashable]:
    uses = Counter(keys.values())
    return {place: key for place, key in keys.items() if uses[key] == 1}


def _list_lines(inputs: Inputs) -> dict[int, int]:
    """For each row that is in a list of inputs, its line of that list. A result there belongs to that line."""
    return {
        row: index
        for (row, column), (name, index) in inputs.items()
        if name in (inputs.get((row + step, column), ("",))[0] for step in (-1, 1))
    }


def _identities(cells: dict[Place, PageCell], inputs: Inputs) -> dict[Place, Hashable]:
    """Formulas that show no step are told apart only by their order, so there must be as many as before."""
    lines, totals = _list_lines(inputs), Counter(cell.mark for cell in cells.values() if not cell.meaning)
    keys: dict[Place, Hashable] = {}
    for place, cell in cells.items():
        if cell.meaning:
            keys[place] = cell.mark, cell.meaning, lines.get(place[0])
        elif cell.mark.startswith(marks.FORMULA):
            keys[place] = cell.mark, totals[cell.mark]
        elif cell.mark:
            keys[place] = inputs.get(place, cell.mark)
    return _numbered(keys)


def _steps(cells: dict[Place, PageCell], inputs: Inputs) -> dict[Place, Hashable]:
    lines = _list_lines(inputs)
    return _unique(
        {place: (cell.meaning, lines.get(place[0])) for place, cell in cells.items() if cell.meaning}
    )


def _labels(cells: dict[Place, PageCell], inputs: Inputs) -> dict[Place, Hashable]:
    """A formula is known by its row's label and its heading, or else by how far it is under a table's heading."""
    first_labels: dict[int, str] = {}
    beside: dict[int, str] = {}
    # For each cell in an unbroken run under a label: that label's row and mark.
    headings: dict[Place, tuple[int, str]] = {}
    keys: dict[Place, Hashable] = {}
    for (row, column), cell in sorted(cells.items()):
        if cell.mark.startswith(marks.CONSTANT):
            beside[row], headings[row, column] = cell.mark, (row, cell.mark)
            first_labels.setdefault(row, cell.mark)
        elif cell.mark and (row - 1, column) in headings:
            headings[row, column] = headings[row - 1, column]
        if cell.mark.startswith(marks.FORMULA):
            top, heading = headings.get((row, column), (row, ""))
            if row in beside:
                keys[row, column] = beside[row], heading
            elif heading:
                keys[row, column] = first_labels[top], heading, row - top
    return _unique(keys)


def _make_way(
    plan: Plan, page: _OldPage, counterparts: dict[Place, Place], own: list[Place], new_inputs: Inputs
) -> None:
    """Puts the DM's rows and columns among the fresh page's, but never inside a list of inputs."""
    new = plan.new.written.page_cells
    height, width = len(plan.new.written.layout), max((column + 1 for _, column in new), default=0)
    rows = align(
        _lines((place[0], target) for place, target in counterparts.items()),
        _lines((place[0], place) for place in counterparts.values()),
    )
    columns = {column: recorded for column, recorded in page.columns.items() if recorded < width}
    for axis, (pairs, ours, new_count) in enumerate(
        [(rows, page.rows, height), (columns, page.columns, width)]
    ):
        old_count = max(ours, default=-1) + 1
        if (
            axis == 0
            and ours
            and height - max(rows.values(), default=-1) == old_count - max(rows, default=-1)
        ):
            _continue(pairs, height, lambda row: True)
        inserted = set(range(old_count)) - ours.keys() - {place[axis] for place in page.ours}
        added = {place[axis] for place in own} | inserted
        joined = {
            place[axis]
            for place, (_, index) in new_inputs.items()
            if index and _runs(new_inputs, place, axis)
        }
        old_places, new_places = interleave(pairs, added - pairs.keys(), old_count, new_count, joined)
        # What lies beyond our part of the page moves only as far as it must.
        beyond = min((place[axis] for place in own if place[axis] >= old_count), default=None)
        end = new_places[new_count]
        shift = end - old_count if beyond is not None and beyond <= end and end > old_count else 0
        if axis == 0:
            plan.rows, plan.new_rows = Axis(old_places, shift), Axis(new_places, end - new_count)
            plan.own_rows = added - ours.keys()
        else:
            plan.columns, plan.new_columns = (
                column_axis(old_places, shift),
                column_axis(new_places, end - new_count),
            )
            plan.own_columns = (
                {one for one in plan.old.sheet.column_settings if one not in ours} if plan.old else set()
            )


def _runs(inputs: Inputs, place: Place, axis: int) -> bool:
    """Whether the input before this one is above it, for axis 0, or on its left, for axis 1."""
    name, index = inputs[place]
    return inputs.get((place[0] - 1, place[1]) if axis == 0 else (place[0], place[1] - 1)) == (
        name,
        index - 1,
    )


def _place_own_cells(plan: Plan, old: Version, own: list[Place]) -> None:
    """A note whose place is now in use goes to the right of everything, on the same row."""
    if not own:
        return
    new = plan.new.written.page_cells
    used = {place for place, cell in new.items() if cell.mark}
    used |= {place for area in plan.new.sheet.merges for place in places_in(area)}
    taken = {(plan.new_rows(row), plan.new_columns(column)) for row, column in used}
    targets = {place: (plan.rows(place[0]), plan.columns(place[1])) for place in own}
    uses = Counter(targets.values())
    free = count(max((column for _, column in [*taken, *targets.values()]), default=0) + 2)
    spare: defaultdict[int, int] = defaultdict(lambda: next(free))
    for place, target in targets.items():
        cell = old.sheet.cells[place]
        if target in taken or uses[target] > 1:
            if cell.is_blank:
                continue
            target = target[0], spare[place[1]]
        plan.exceptions[place], plan.own[target] = target, (place, cell)
