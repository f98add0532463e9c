"""What is to become of one of our sheets: where each of its cells goes, and what on it is the DM's."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from xlrules.upgrade.record import Record, SheetRecord
from xlrules.xlsx.cells import MAX_COLUMNS, MAX_ROWS, Area
from xlrules.xlsx.looks import ASPECTS
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.stored_sheet import Place, StoredCell, StoredSheet, address, is_true

# In a workbook of format 1, these aspects of a cell followed from the roster, and are not in its record.
_UNRECORDED = ("fill", "number", "alignment", "border")


class CannotMove(Exception):
    """A range cannot follow its cells. The message says why, to follow "which"."""


@dataclass
class Version:
    """One of our sheets in the old workbook or in the fresh one, with the record of what we wrote on it."""

    book: StoredBook
    sheet: StoredSheet
    record: Record
    written: SheetRecord
    # The names that the sheets of workings have in this workbook, in capitals.
    workings: frozenset[str]

    def where(self, place: Place) -> str:
        return f"{self.sheet.name}, {address(place)}"

    @cached_property
    def _our_values(self) -> list[set[str]]:
        return [set(values) for values in zip(*self.record.looks, strict=True)]

    def changed_aspects(self, style: int, *written_looks: int) -> tuple[str, ...]:
        """How the DM changed the look of one of our cells. Cutting and pasting moves our own fills about."""
        now, then = self.book.looks.of(style), [self.record.looks[look] for look in written_looks]
        if list(now) in then or now == self.book.looks.of(0):
            return ()
        unsure = ("fill",) if self.record.exact else _UNRECORDED
        return tuple(
            aspect
            for aspect, value, was, ours in zip(
                ASPECTS, now, zip(*then, strict=True), self._our_values, strict=True
            )
            if value not in was and not (aspect in unsure and value in ours)
        )


@dataclass
class Axis:
    """Where rows or columns go. Those past the ones that are listed all move by `shift`."""

    places: dict[int, int] = field(default_factory=dict)
    shift: int = 0
    # The old rows or columns that have no counterpart in this release.
    lost: set[int] = field(default_factory=set)
    end: int = MAX_ROWS

    def __call__(self, index: int) -> int:
        if index == self.end - 1:  # a range that ran to the edge of the sheet still does
            return index
        return self.places.get(index, min(index + self.shift, self.end - 1))

    @property
    def is_still(self) -> bool:
        return not self.shift and all(old == new for old, new in self.places.items())

    def shifts(self, first: int, last: int) -> set[int]:
        listed = range(first, min(last, max(self.places, default=0) + 1) + 1)
        return {self(index) - index for index in listed} or {self.shift}


def column_axis(places: dict[int, int] | None = None, shift: int = 0) -> Axis:
    return Axis(places or {}, shift, end=MAX_COLUMNS)


@dataclass
class Plan:
    """A target is a cell's place on the upgraded sheet."""

    old: Version | None
    new: Version
    name: str
    rows: Axis = field(default_factory=Axis)
    columns: Axis = field(default_factory=column_axis)
    # The old cells that do not simply follow their row and column. None means that there is no counterpart.
    exceptions: dict[Place, Place | None] = field(default_factory=dict)
    # Where the fresh sheet's rows and columns go, to make way for the DM's.
    new_rows: Axis = field(default_factory=Axis)
    new_columns: Axis = field(default_factory=column_axis)
    # By target: the DM's cells, which keep their whole look.
    own: dict[Place, tuple[Place, StoredCell]] = field(default_factory=dict)
    # By target: what the DM typed in our cells, and the old style and the aspects of it that they changed.
    typed: dict[Place, tuple[Place, StoredCell]] = field(default_factory=dict)
    restyled: dict[Place, tuple[int, tuple[str, ...]]] = field(default_factory=dict)
    # By target: the new rows of a formula column of the DM's, and the target of the formula that fills them.
    filled: dict[Place, Place] = field(default_factory=dict)
    # The old columns whose width and folding stay, the old rows that are the DM's, and their merged cells.
    own_columns: set[int] = field(default_factory=set)
    own_rows: set[int] = field(default_factory=set)
    own_merges: list[Area] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)
    keeps_columns: bool = False
    # The last row and column of our part of the old sheet, and the target row where our part now ends.
    old_corner: Place | None = None
    new_bottom: int = 0

    def cell(self, place: Place) -> Place | None:
        if place in self.exceptions:
            return self.exceptions[place]
        return None if place[0] in self.rows.lost or place[1] in self.columns.lost else self.near(place)

    def near(self, place: Place) -> Place:
        """The place for a comment or a link, which need not have a counterpart."""
        return self.exceptions.get(place) or (self.rows(place[0]), self.columns(place[1]))

    def anchor(self, place: Place) -> Place:
        """The place for a chart or a picture. One that lay below our part of the sheet stays below it."""
        row, column = self.near(place)
        if self.old_corner and place[0] > self.old_corner[0] and place[1] <= self.old_corner[1]:
            row = max(row, self.new_bottom + place[0] - self.old_corner[0])
        return row, column

    @cached_property
    def folded_away(self) -> set[int]:
        """The target columns that this release hides, and that were in sight."""
        assert self.old is not None
        old, new = (
            {column for column, one in version.sheet.column_settings.items() if is_true(one.get("hidden"))}
            for version in (self.old, self.new)
        )
        return set(map(self.new_columns, new)) - set(map(self.columns, old | self.own_columns))

    @property
    def is_still(self) -> bool:
        """Whether all that was on the sheet is where it was."""
        moved = any(old != new for old, new in self.exceptions.items())
        return not moved and all(axis.is_still and not axis.lost for axis in (self.rows, self.columns))

    def area(self, area: Area, may_stretch: bool) -> Area:
        """Where a range goes. Rows may come between its own only if it `may_stretch`."""
        top, left, bottom, right = area
        inside = [place for place in self.exceptions if contains(area, place)]
        if (top, left) == (bottom, right) or inside:
            return self._around(area, inside or [(top, left)], may_stretch)
        if any(left <= one <= right for one in self.columns.lost) or self.rows.lost & {top, bottom}:
            raise CannotMove("is not in this release's workbook")
        stretches = len(self.rows.shifts(top, bottom)) > 1 and bottom < MAX_ROWS - 1
        if len(self.columns.shifts(left, right)) > 1 or (stretches and not may_stretch):
            raise CannotMove("would no longer be the same cells side by side")
        last_row = self.rows(bottom)
        if self.rows(top) > last_row:
            raise CannotMove("would no longer be in the same order")
        first_row = 0 if (top, bottom) == (0, MAX_ROWS - 1) else self.rows(top)
        return Area(first_row, self.columns(left), last_row, self.columns(right))

    def _around(self, area: Area, places: Sequence[Place], may_stretch: bool) -> Area:
        """The range that has the targets of these cells where the old one had the cells."""
        moves = [(place, target) for place in sorted(places) if (target := self.cell(place))]
        if len(moves) < len(places):
            raise CannotMove("is not in this release's workbook")
        down = [target[0] - place[0] for place, target in moves]
        across = {target[1] - place[1] for place, target in moves}
        rows = sorted({(place[0], target[0]) for place, target in moves})
        stays_in_order = _ascends(row for row, _ in rows) and _ascends(row for _, row in rows)
        whole_columns = area.last_row == MAX_ROWS - 1
        if len(across) > 1 or not stays_in_order or (len(set(down)) > 1 and not may_stretch):
            raise CannotMove("would no longer be the same cells side by side")
        (shift,) = across
        first_row = 0 if whole_columns and not area.first_row else area.first_row + down[0]
        if min(first_row, area.first_column + shift) < 0:
            raise CannotMove("would no longer be the same cells side by side")
        return Area(
            first_row,
            area.first_column + shift,
            min(area.last_row + down[-1], MAX_ROWS - 1),
            min(area.last_column + shift, MAX_COLUMNS - 1),
        )

    def takes_in_others(self, area: Area, moved: Area, may_stretch: bool) -> bool:
        """Whether a range, once `moved`, would hold figures or entries that it did not."""
        return False

    def grown_end(self, area: Area) -> int | None:
        """If an old range runs to the end of a list, the row where that list now ends."""
        return None


def contains(area: Area, place: Place) -> bool:
    return area.first_row <= place[0] <= area.last_row and area.first_column <= place[1] <= area.last_column


def _ascends(figures: Iterable[int]) -> bool:
    listed = list(figures)
    return listed == sorted(set(listed))


def resized_columns(old: Version, pairs: dict[int, int]) -> Collection[int]:
    """Those of our columns that the DM widened, narrowed, hid or showed. `pairs` gives their recorded places."""
    changed = []
    for column, recorded in pairs.items():
        settings, widths = old.sheet.column_settings.get(column, {}), old.written.widths
        if recorded < len(widths) and widths[recorded] and "width" in settings:
            width, is_hidden = float(settings["width"]), is_true(settings.get("hidden"))
            # Programs round a width to their own pixels, and Excel saves that of a hidden column as 0.
            is_resized = not is_hidden and abs(width - abs(widths[recorded])) > 1
            if is_resized or is_hidden != (widths[recorded] < 0):
                changed.append(column)
    return changed
