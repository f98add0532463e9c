"""Rewrites formulas so that they mean the same cells after these have moved."""

from collections.abc import Callable, Collection, Iterable, Mapping

from xlrules.upgrade.plan import CannotMove, Plan
from xlrules.xlsx.cells import MAX_COLUMNS, MAX_ROWS, Area
from xlrules.xlsx.references import Formula, Reference, parse_formula, parse_reference
from xlrules.xlsx.stored_sheet import Place

# A formula that searches a range means the same after rows have been put into it.
_SEARCHES = {
    *("VLOOKUP", "XLOOKUP", "LOOKUP", "MATCH", "XMATCH", "FILTER"),
    *("COUNTIF", "COUNTIFS", "SUMIF", "SUMIFS", "AVERAGEIF", "AVERAGEIFS"),
}


class Rewriter:
    """For the DM's formulas. It notes whatever cannot follow, and leaves that as it was."""

    def __init__(self, plans: Iterable[Plan], dropped: Collection[str], tabs: list[str]) -> None:
        self._plans = {plan.old.sheet.name.lower(): plan for plan in plans if plan.old}
        self._dropped, self._tabs = {name.lower() for name in dropped}, [name.lower() for name in tabs]
        self._areas: dict[tuple[str, Area, bool, bool], Area] = {}
        self.obstacles: list[str] = []
        # The sheets that something could not follow, and the defined names that the formulas use.
        self.in_the_way: set[str] = set()
        self.names: set[str] = set()
        # The texts on a sheet, by its name, where INDIRECT may find the names of others.
        self.texts_on: Callable[[str], Iterable[str]] = lambda sheet: ()

    def formula(
        self,
        text: str,
        sheet: str,
        where: str,
        at: Place | None = None,
        over: Area | None = None,
        is_read: bool = True,
    ) -> str:
        """`sheet` and `at` say where it is. A rule is written for the first of the cells that it is `over`.

        A range whose values are read must not take in other cells. A print area may, so it is not `is_read`.
        """
        try:
            formula = parse_formula(text)
        except ValueError:
            self._require_still(self._named_in([text]), f"{where}: its formula could not be read, and")
            return text
        self.names |= formula.names
        self._check_computed(formula, sheet, where)
        may_stretch = not formula.functions.isdisjoint(_SEARCHES) or over is not None
        references = [reference for reference, _, _ in formula.references]
        moved = {
            one: self._moved(one, sheet, where, may_stretch, over, is_read and not over) for one in references
        }
        ends = {one: self._grown_end(one, sheet, at) for one in references}
        # Ranges of one height are often multiplied or matched row by row, so they grow together or not at all.
        heights: dict[int, set[int]] = {}
        for one in references:
            grown = max(moved[one].last_row, ends[one] or 0) - moved[one].first_row
            heights.setdefault(_height(one.area), set()).add(grown)
        for one, end in ends.items():
            if end is not None and len(heights[_height(one.area)]) == 1:
                moved[one] = moved[one]._replace(last_row=max(end, moved[one].last_row))
        return formula.rewritten(lambda one: one._replace(area=moved[one]))

    def area(self, area: Area, sheet: str, where: str) -> Area:
        """The new range of a table, a filter or a rule."""
        reference = Reference("", area, (True,) * 4, "range")
        moved = self._moved(reference, sheet, where, True, None)
        return moved._replace(last_row=max(moved.last_row, self._grown_end(reference, sheet, None) or 0))

    def block(self, area: Area, sheet: str, where: str) -> Area:
        """The new range of something that must keep its shape, such as a pivot table."""
        moved = self._moved(Reference("", area, (True,) * 4, "range"), sheet, where, False, None)
        if _height(moved) != _height(area):
            self.obstacles.append(
                f"{where}: our new rows would run through it. Move it to a sheet of your own."
            )
        return moved

    def uses_folded_cells(self, text: str, sheet: str) -> bool:
        """Whether a formula, as rewritten, uses a column that this release hides and that was in sight."""
        try:
            references = parse_formula(text).references
        except ValueError:
            return False
        return any(
            one.area.first_column <= column <= one.area.last_column
            for one, _, _ in references
            if (plan := self._plans.get((one.sheet or sheet).lower()))
            for column in plan.folded_away
        )

    def location(self, text: str, sheet: str) -> str:
        """The new address for a link. If its cell has no counterpart, a nearby one will do."""
        reference = parse_reference(text)
        if not reference or not (plan := self._plans.get((reference.sheet or sheet).lower())):
            return text
        top, left = plan.near(reference.area[:2])
        moved = Area(top, left, top + _height(reference.area), left + reference.area[3] - reference.area[1])
        return (
            text
            if moved == reference.area or reference.form in ("columns", "rows")
            else str(reference._replace(area=moved))
        )

    def _grown_end(self, reference: Reference, sheet: str, at: Place | None) -> int | None:
        plan, area = self._plans.get((reference.sheet or sheet).lower()), reference.area
        is_running_total = at and not reference.sheet and at[0] == area.last_row and not reference.fixed[2]
        return plan.grown_end(area) if plan and _height(area) and not is_running_total else None

    def _moved(
        self,
        reference: Reference,
        sheet: str,
        where: str,
        may_stretch: bool,
        over: Area | None,
        is_read: bool = False,
    ) -> Area:
        name, area = (reference.sheet or sheet).lower(), reference.area
        spelt = reference._replace(sheet=reference.sheet or sheet)
        first, _, last = name.partition(":")
        if first in self._tabs and last in self._tabs:
            between = self._tabs[self._tabs.index(first) : self._tabs.index(last) + 1]
            self._require_still(between, f"{where}: it adds up across sheets, and")
        if name in self._dropped:
            self.obstacles.append(f"{where}: it uses {spelt}, and this release has no such sheet.")
        if name not in self._plans:
            return area
        try:
            if over and not all(reference.fixed):
                swept = self._area(name, _swept(reference, over), True)
                if name == sheet.lower() and _height(over) and not reference.fixed[0]:
                    # The rule also covers blank rows and notes, so only its first row is followed.
                    return self._area(name, area, True)._replace(first_column=swept.first_column)
            return self._area(name, area, may_stretch, is_read)
        except CannotMove as reason:
            self.in_the_way.add(name)
            self.obstacles.append(f"{where}: it uses {spelt}, which {reason}.")
            return area

    def _area(self, name: str, area: Area, may_stretch: bool, is_read: bool = False) -> Area:
        if (key := (name, area, may_stretch, is_read)) not in self._areas:
            moved = self._plans[name].area(area, may_stretch)
            if is_read and self._plans[name].takes_in_others(area, moved, may_stretch):
                raise CannotMove("would no longer hold the same cells")
            self._areas[key] = moved
        return self._areas[key]

    def _check_computed(self, formula: Formula, sheet: str, where: str) -> None:
        """The cells that INDIRECT and OFFSET lead to cannot be rewritten, so they must not move."""
        references = {(one.sheet or sheet).lower() for one, _, _ in formula.references}
        if "OFFSET" in formula.functions:
            self._require_still(references, f"{where}: it uses OFFSET, and")
        if "COLUMN" in formula.functions and "COLUMN()" in formula.text.upper():
            self.in_the_way.add(sheet.lower())
        if "INDIRECT" not in formula.functions:
            return
        spelt_out = [
            one
            for text in formula.strings
            if f'INDIRECT("{text}")'.upper() in formula.text.upper() and (one := parse_reference(text))
        ]
        for one in spelt_out:
            if self._moved(one, sheet, where, False, None) != one.area:
                self.in_the_way.add((one.sheet or sheet).lower())
                self.obstacles.append(
                    f"{where}: it uses INDIRECT for {one}, which moves. Refer to it directly."
                )
        if len(spelt_out) < formula.text.upper().count("INDIRECT("):
            named = self._named_in(formula.strings)
            texts = (text for one in references for text in self.texts_on(one))
            self._require_still(
                named or [sheet.lower(), *self._named_in(texts)], f"{where}: it uses INDIRECT, and"
            )

    def _named_in(self, texts: Iterable[str]) -> list[str]:
        lowered = {text.lower() for text in texts}
        return [
            name
            for name in self._plans
            if any(text == name or f"{name}!" in text or f"{name}'!" in text for text in lowered)
        ]

    def _require_still(self, sheets: Iterable[str], because: str) -> None:
        for name in sheets:
            if name in self._plans and not self._plans[name].is_still:
                self.in_the_way.add(name)
                self.obstacles.append(
                    f"{because} cells of {self._plans[name].name} move. Refer to them directly."
                )


def _height(area: Area) -> int:
    return area.last_row - area.first_row


def _swept(reference: Reference, over: Area) -> Area:
    """All the cells that a rule's reference stands for, from the first cell of the rule to its last."""
    _, _, row_is_fixed, column_is_fixed = reference.fixed
    area, across = reference.area, over.last_column - over.first_column
    return area._replace(
        last_row=area.last_row if row_is_fixed else min(area.last_row + _height(over), MAX_ROWS - 1),
        last_column=area.last_column if column_is_fixed else min(area.last_column + across, MAX_COLUMNS - 1),
    )


class FreshRewriter:
    """For our own formulas, where a fresh sheet has made way for the DM's rows and columns, or has their name."""

    def __init__(self, plans: Iterable[Plan], replacements: Mapping[str, str]) -> None:
        self._plans = {
            plan.new.sheet.name: plan
            for plan in plans
            if plan.name != plan.new.sheet.name or not (plan.new_rows.is_still and plan.new_columns.is_still)
        }
        self._replacements = {old: new for old, new in replacements.items() if old != new}
        # Only a formula on one of those sheets, or with one of these words in it, can need a change.
        self.words = [*(f"{name}{end}" for name in self._plans for end in ("!", "'!")), *self._replacements]

    def formula(self, text: str, sheet: str) -> str:
        if sheet not in self._plans and not any(word in text for word in self.words):
            return text
        for old, new in self._replacements.items():
            text = text.replace(old, new)
        return parse_formula(text).rewritten(lambda reference: self._moved(reference, sheet))

    def _moved(self, reference: Reference, sheet: str) -> Reference:
        if not (plan := self._plans.get(reference.sheet or sheet)):
            return reference
        return reference._replace(sheet=reference.sheet and plan.name, area=fresh_area(plan, reference.area))


def fresh_area(plan: Plan, area: Area) -> Area:
    """The smallest range that holds all the cells of a range of the fresh sheet."""
    whole_rows = (area.first_column, area.last_column) == (0, MAX_COLUMNS - 1)
    columns = [0, MAX_COLUMNS - 1] if whole_rows else list(map(plan.new_columns, range(area[1], area[3] + 1)))
    top = 0 if area.last_row == MAX_ROWS - 1 and not area.first_row else plan.new_rows(area.first_row)
    return Area(top, min(columns), plan.new_rows(area.last_row), max(columns))
