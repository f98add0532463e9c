"""Writes the rows of a sheet: one of ours with the DM's cells in it, or one of theirs with its formulas rewritten."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from html import unescape

from xlrules.upgrade.plan import Plan
from xlrules.upgrade.rewriting import FreshRewriter, Rewriter, fresh_area
from xlrules.xlsx.cells import Area, escape
from xlrules.xlsx.references import parse_formula, parse_reference
from xlrules.xlsx.sheet import Row
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.stored_sheet import (
    Place,
    StoredCell,
    StoredSheet,
    address,
    attributes_in,
    attributes_xml,
    is_true,
)

_FORMULA_TEXT = re.compile(rb"(<f\b[^>/]*>)([^<]+)")


def rewritten(cell: StoredCell, sheet: str, place: Place, target: Place, rewriter: Rewriter) -> StoredCell:
    """One of the DM's cells, as it is to be in its new place."""
    if cell.formula is None:
        return cell
    where, attributes = f"{sheet}, {address(place)}", attributes_in(cell.formula_attributes)
    if (area := cell.spill) and target != place:
        down, across = target[0] - place[0], target[1] - place[1]
        attributes["ref"] = str(Area(*target, area.last_row + down, area.last_column + across))
    for key in attributes.keys() & {"r1", "r2"}:  # the input cells of a data table
        attributes[key] = rewriter.formula(attributes[key], sheet, where)
    formula = cell.formula and rewriter.formula(cell.formula, sheet, where, place)
    if "HYPERLINK(" in formula.upper():
        formula = re.sub(r'"#([^"]+)"', lambda link: f'"#{_location(link[1], sheet, rewriter)}"', formula)
    if formula == cell.formula and attributes == attributes_in(cell.formula_attributes):
        return cell
    return replace(cell, formula=formula, formula_attributes=attributes_xml(attributes))


def _location(text: str, sheet: str, rewriter: Rewriter) -> str:
    return rewriter.location(text, sheet) if parse_reference(text) else text


def own_rows(sheet: StoredSheet, rewriter: Rewriter) -> list[Row] | None:
    """The rows of a sheet of the DM's, or None if none of its formulas changes."""
    if not any(sheet.xml.formulas()):
        return None
    formulas = {place: cell for place, cell in sheet.each_cell() if cell.formula is not None}
    changed = {place: rewritten(cell, sheet.name, place, place, rewriter) for place, cell in formulas.items()}
    if changed == formulas:
        return None
    # Every formula is written out, since a shared one may no longer suit all its cells.
    by_row: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for place, cell in changed.items():
        by_row[place[0]][place[1]] = cell.xml(place, cell.style)
    rows = list(sheet.xml.rows())
    for row in rows:
        if row.index in by_row:
            row.put(by_row[row.index])
    return rows


def carried_cells(plan: Plan, rewriter: Rewriter) -> dict[Place, StoredCell]:
    """All that the DM typed on one of our sheets, by its target."""
    sheet = plan.old.sheet.name if plan.old else ""
    carried = {
        target: rewritten(cell, sheet, place, target, rewriter)
        for target, (place, cell) in (plan.typed | plan.own).items()
    }
    return carried | {
        target: _filled_down(carried[source], source, target) for target, source in plan.filled.items()
    }


def _filled_down(cell: StoredCell, source: Place, target: Place) -> StoredCell:
    attributes = attributes_in(cell.formula_attributes)
    if area := cell.spill:
        attributes["ref"] = str(area._replace(first_row=target[0], last_row=target[0]))
    formula = parse_formula(cell.formula or "").filled(target[0] - source[0], 0)
    return replace(cell.without_value(), formula=formula, formula_attributes=attributes_xml(attributes))


def merged_rows(
    plan: Plan, book: StoredBook, carried: dict[Place, StoredCell], fresh: FreshRewriter
) -> Iterator[Row]:
    """The fresh sheet's rows in the styles of `book`, with the DM's cells and looks."""
    new = plan.new

    @cache
    def style(number: int, own: int = 0, aspects: tuple[str, ...] = ()) -> int:
        return book.looks.mixed(new.book.looks, number, own, aspects)

    changes: defaultdict[int, set[int]] = defaultdict(set)
    for index, column in [*carried, *plan.restyled]:
        changes[index].add(column)
    # Cells must be taken one by one if they move, or if the DM's might replace the first of a shared formula.
    one_by_one = not (plan.new_rows.is_still and plan.new_columns.is_still) or (
        bool(plan.own) and new.written.kind != "workings"
    )
    fresh_rows = {plan.new_rows(index): index for index in new.sheet.rows}
    settings = _row_settings(plan, {index for index, _ in carried})
    # Most styles have the same number in both workbooks, so only the cells with others are searched for.
    renumbered = b"|".join(b"%d" % number for number in range(len(new.book.looks)) if style(number) != number)
    restyled = re.compile(rb'(<c r="\w++" s=")(%b)(?=")' % renumbered)
    words = [escape(word).encode() for word in fresh.words]
    for index in sorted({*fresh_rows, *changes, *settings}):
        source = new.sheet.rows.get(fresh_rows.get(index, -1), Row(index, b"", b""))
        row = Row(index, source.attributes, source.cells)
        if index in settings:
            row.attributes = attributes_xml(
                settings[index](attributes_in(source.attributes.decode()))
            ).encode()
        if not (one_by_one or index in changes):
            if renumbered:
                row.cells = restyled.sub(lambda match: b"%b%d" % (match[1], style(int(match[2]))), row.cells)
            if any(word in row.cells for word in words):
                row.cells = _FORMULA_TEXT.sub(lambda match: _fresh_formula(match, fresh), row.cells)
            yield row
            continue
        ours = new.sheet.row(fresh_rows.get(index, -1), unshare=one_by_one)
        cells = {plan.new_columns(column): _moved(cell, plan, fresh) for column, cell in ours.items()}
        pieces = []
        for column in sorted({*cells, *changes[index]}):
            target, cell = (index, column), cells.get(column) or StoredCell()
            number = (
                carried[target].style
                if target in plan.own or target in plan.filled
                else style(cell.style, *plan.restyled.get(target, ()))
            )
            pieces.append(carried.get(target, cell).xml(target, number))
        row.cells = "".join(pieces).encode()
        yield row


def _fresh_formula(match: re.Match[bytes], fresh: FreshRewriter) -> bytes:
    return match[1] + escape(fresh.formula(unescape(match[2].decode()), "")).encode()


def _moved(cell: StoredCell, plan: Plan, fresh: FreshRewriter) -> StoredCell:
    if cell.formula:
        cell.formula = fresh.formula(cell.formula, plan.new.sheet.name)
        if area := cell.spill:
            attributes = attributes_in(cell.formula_attributes) | {"ref": str(fresh_area(plan, area))}
            cell.formula_attributes = attributes_xml(attributes)
    return cell


def _row_settings(plan: Plan, typed_in: set[int]) -> dict[int, Callable[[dict[str, str]], dict[str, str]]]:
    """For each row that the DM made, hid, grouped or made taller: its attributes, given the fresh row's."""
    settings: dict[int, Callable[[dict[str, str]], dict[str, str]]] = {}
    if not plan.old or plan.new.written.kind == "workings":
        return settings
    for index, row in plan.old.sheet.rows.items():
        old, target = attributes_in(row.attributes.decode()), plan.rows(index)
        kept = {
            key: old[key]
            for key in ("hidden", "outlineLevel", "collapsed")
            if old.get(key, "0") not in ("0", "false")
        }
        if is_true(old.get("customFormat")) and old.get("s", "0") != "0":
            kept |= {"s": old["s"], "customFormat": "1"}
        has_height = is_true(old.get("customHeight")) and (index in plan.own_rows or target in typed_in)
        height = float(old.get("ht", 0)) if has_height else 0

        def attributes(
            fresh: dict[str, str], kept: dict[str, str] = kept, height: float = height
        ) -> dict[str, str]:
            is_taller = height > float(fresh.get("ht", 0)) + 1
            return fresh | kept | ({"ht": f"{height:g}", "customHeight": "1"} if is_taller else {})

        if kept or height:
            settings[target] = attributes
    return settings
