"""Drops each stored value that an upgrade may have put out of date, and renews those that charts hold.

Excel recalculates on opening. LibreOffice and previews show what is stored, and calculate only what is not.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from xlrules.upgrade.chart_values import caches_of, cells_in, refill
from xlrules.upgrade.plan import Plan, contains
from xlrules.xlsx.cells import Area, parse_area, sheet_prefix
from xlrules.xlsx.looks import tag_of
from xlrules.xlsx.package import Element
from xlrules.xlsx.references import Reference, parse_formula
from xlrules.xlsx.sheet import with_rows
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.stored_sheet import Place, StoredCell, StoredSheet, places_in

# A formula with one of these does not say which cells it reads.
_UNTRACEABLE = {"INDIRECT", "OFFSET", "CELL", "SHEET", "SHEETS", "FORMULATEXT", "GETPIVOTDATA"}
_POSITIONAL = {"ROW", "COLUMN"}
# These give the same answer after blank cells are added to the end of a range.
_IGNORING_BLANKS = {
    *("SUM", "SUMIF", "SUMIFS", "AVERAGE", "COUNT", "MAX", "MIN", "VLOOKUP", "MATCH", "INDEX"),
    *("IF", "IFERROR", "ROUND", "ROUNDUP", "ROUNDDOWN", "INT"),
}
# Under this name stand all the tables, for a formula with a reference such as Army[Troops] or [@Troops].
_ANY_TABLE = "["


@dataclass
class _OwnFormula:
    """One of the DM's formulas. Its sheet's name is in lower case, and `area` is all that it fills."""

    sheet: str
    old_place: Place
    old: StoredCell
    area: Area
    new: StoredCell
    is_our_input: bool = False


class _Cells:
    """A set of cells, which can say quickly whether a range has any of them."""

    def __init__(self) -> None:
        self.rows: defaultdict[str, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, sheet: str, area: Area) -> None:
        for row, column in places_in(area):
            insort(self.rows[sheet][column], row)

    def has_any(self, reference: Reference) -> bool:
        top, left, bottom, right = reference.area
        return any(
            left <= column <= right and bisect_left(rows, top) < bisect_left(rows, bottom + 1)
            for column, rows in self.rows[reference.sheet].items()
        )


class _Reading:
    """A workbook's sheets and names, before or after the upgrade. All are looked up in lower case."""

    def __init__(
        self,
        book: StoredBook,
        parts: dict[str, str],
        sheet: Callable[[str], StoredSheet],
        tree: Callable[[str], Element],
    ) -> None:
        self._titles, self._sheet = {name.lower(): name for name in parts}, cache(sheet)
        self._definitions: defaultdict[str, list[str]] = defaultdict(list)
        for name in tree(book.main).iterfind("{*}definedNames/*"):
            self._definitions[name.get("name").lower()].append(name.text or "")
        for title, part in parts.items():
            for table in map(tree, book.linked(part, "table")):
                if area := parse_area(table.get("ref", "")):
                    for name in (table.get("displayName", "").lower(), _ANY_TABLE):
                        self._definitions[name].append(sheet_prefix(title) + area.absolute)
        self.contents = cache(self._contents)

    def sheet(self, name: str) -> StoredSheet:
        return self._sheet(self._titles[name.lower()])

    def _contents(self, sheet: str, area: Area) -> dict[Place, str]:
        """The values in a range, by their place within it."""
        cells = self.sheet(sheet).cells
        size = (area.last_row - area.first_row + 1) * (area.last_column - area.first_column + 1)
        places = places_in(area) if size < len(cells) else (one for one in cells if contains(area, one))
        return {
            (row - area.first_row, column - area.first_column): cell.text
            for row, column in places
            if (cell := cells.get((row, column))) and cell.text
        }

    def inputs(self, text: str, sheet: str) -> tuple[list[Reference], set[str]]:
        """The ranges and functions that a formula uses, with those of its names. Raises ValueError if unknown."""
        references, functions, texts, seen = [], set[str](), [text], set[str]()
        for index, one in enumerate(texts):
            formula = parse_formula(one)
            for reference, _, _ in formula.references:
                name = reference.sheet.lower() or sheet
                # A name without dollar signs means other cells wherever it is used.
                if name not in self._titles or (index and not all(reference.fixed)):
                    raise ValueError(one)
                references.append(reference._replace(sheet=name))
            functions |= formula.functions
            names = formula.names | {function.lower() for function in formula.functions}
            names |= {_ANY_TABLE} if "[" in one else set()
            texts += [meaning for name in sorted(names - seen) for meaning in self._definitions[name]]
            seen |= names
        if not text or functions & _UNTRACEABLE:  # a data table has no text
            raise ValueError(text)
        return references, functions


def drop_stale_values(
    old: StoredBook, new: StoredBook, plans: Sequence[Plan], own: Sequence[str], edited: Sequence[str] = ()
) -> None:
    """`new` is `old` after the plans were carried out, and `own` names the DM's sheets.

    `edited` names any of theirs whose values were changed.
    """
    before = _Reading(old, old.package.sheet_parts, old.sheet, old.package.tree)
    after = _Reading(new, new.edited_sheet_parts(), new.edited_sheet, new.tree)
    ours = {plan.name.lower() for plan in plans} | {name.lower() for name in edited}
    formulas = list(_own_formulas(before, after, plans, own))
    stale = _Cells()
    for plan in plans:
        for target in plan.filled:
            stale.add(plan.name.lower(), Area(*target, *target))
    stale_formulas: list[_OwnFormula] = []
    kept: list[tuple[_OwnFormula, list[Reference]]] = []

    def drop(formula: _OwnFormula) -> None:
        stale.add(formula.sheet, formula.area)
        stale_formulas.append(formula)

    def drop_dependents() -> None:
        count = -1
        while count != (count := len(kept)):
            # The passes run in turn down and up, so that a long chain of formulas takes few of them.
            waiting, kept[:] = kept[::-1], []
            for formula, references in waiting:
                if any(map(stale.has_any, references)):
                    drop(formula)
                else:
                    kept.append((formula, references))

    for formula in formulas:
        if (references := _unchanged_inputs(formula, before, after, ours)) is None:
            drop(formula)
        else:
            kept.append((formula, references))
    drop_dependents()
    if any(formula.is_our_input for formula in stale_formulas):
        theirs = {(formula.sheet, formula.area) for formula in formulas}
        for name in ours:
            for area in after.sheet(name).xml.formulas():
                if (name, area) not in theirs:
                    stale.add(name, area)
        drop_dependents()
    for name, columns in stale.rows.items():
        if columns:
            _clear(new, after.sheet(name), columns)
    _refresh_charts(new, ours | {name for name, columns in stale.rows.items() if columns})


def _refresh_charts(book: StoredBook, changed: set[str]) -> None:
    """Gives each chart that shows one of the `changed` sheets the values that are now stored there."""
    now = _Reading(book, book.edited_sheet_parts(), book.edited_sheet, book.tree)
    for part in book.reachable(book.main):
        if not book.content_type(part).endswith(("chart+xml", "chartex+xml")):
            continue
        for formula in book.tree(part).iter("{*}f"):
            # Excel writes [0]! before a name of this workbook, and a higher number before another workbook's.
            if "[" in (text := (formula.text or "").replace("[0]!", "")):
                continue
            try:
                references, functions = now.inputs(text, "")
            except ValueError:  # which cells it shows is not known
                references, functions = [], {""}
            if not functions and changed.isdisjoint(one.sheet for one in references):
                continue
            sizes = [_size(one.area) for one in references]
            is_a_line = not functions and not any(map(all, sizes))
            for values in caches_of(formula):
                if is_a_line and tag_of(values) in ("numCache", "strCache"):
                    cells = [cell for one in references for cell in cells_in(now.sheet(one.sheet), one.area)]
                    refill(values, cells, max(len(cells), sum(sum(size) + 1 for size in sizes)))
                else:
                    values.getparent().remove(values)


def _own_formulas(
    before: _Reading, after: _Reading, plans: Sequence[Plan], own: Sequence[str]
) -> Iterator[_OwnFormula]:
    def paired(sheet: str, place: Place, cell: StoredCell, target: Place, is_input: bool) -> _OwnFormula:
        new = after.sheet(sheet).cells[target]
        return _OwnFormula(sheet.lower(), place, cell, new.spill or Area(*target, *target), new, is_input)

    for name in own:
        if any(before.sheet(name).xml.formulas()):
            for place, cell in before.sheet(name).cells.items():
                if cell.formula is not None:
                    yield paired(name, place, cell, place, False)
    for plan in plans:
        for target, (place, cell) in (plan.typed | plan.own).items():
            if cell.formula is not None:
                yield paired(plan.name, place, cell, target, target in plan.typed)


def _unchanged_inputs(
    formula: _OwnFormula, before: _Reading, after: _Reading, ours: set[str]
) -> list[Reference] | None:
    """The ranges that a formula reads, or None if it has no stored value or may now read something else."""
    if not formula.new.has_stored_value:
        return None
    try:
        olds, _ = before.inputs(formula.old.formula or "", formula.sheet)
        news, functions = after.inputs(formula.new.formula or "", formula.sheet)
    except ValueError:
        return None
    has_moved = olds != news or formula.old_place != formula.area[:2]
    if len(olds) != len(news) or (has_moved and functions & _POSITIONAL):
        return None
    for old, new in zip(olds, news, strict=True):
        if old == new and new.sheet not in ours:
            continue
        if _size(old.area) != _size(new.area) and not (functions and functions <= _IGNORING_BLANKS):
            return None
        if before.contents(old.sheet, old.area) != after.contents(new.sheet, new.area):
            return None
    return news


def _size(area: Area) -> tuple[int, int]:
    return area.last_row - area.first_row, area.last_column - area.first_column


def _clear(book: StoredBook, sheet: StoredSheet, columns: dict[int, list[int]]) -> None:
    by_row: defaultdict[int, list[int]] = defaultdict(list)
    for column, indexes in columns.items():
        for index in indexes:
            by_row[index].append(column)
    has_changed = False
    for index in by_row.keys() & sheet.rows.keys():
        cells = sheet.row(index, unshare=False)
        cleared = {
            column: cell.without_value().xml((index, column), cell.style)
            for column in by_row[index]
            if (cell := cells.get(column)) and cell.has_stored_value
        }
        if cleared:
            sheet.rows[index].put(cleared)
            has_changed = True
    if has_changed:
        book.write(sheet.part, b"".join(with_rows(sheet.frame, sheet.rows.values())))
