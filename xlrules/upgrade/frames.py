"""All of a sheet but its cells: widths, merges, conditional formats, validations, links and printing."""

from copy import deepcopy
from itertools import groupby

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.plan import Plan
from xlrules.upgrade.rewriting import FreshRewriter, Rewriter, fresh_area
from xlrules.xlsx import growth
from xlrules.xlsx.cells import Area, parse_area, spelt
from xlrules.xlsx.looks import insert_in_order, tag_of
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.references import parse_reference
from xlrules.xlsx.stored_book import LINK_ID, StoredBook

# The schema fixes the order of a sheet's elements.
SHEET_ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState", "dataConsolidate"),
    *(
        "customSheetViews",
        "mergeCells",
        "phoneticPr",
        "conditionalFormatting",
        "dataValidations",
        "hyperlinks",
    ),
    *(
        "printOptions",
        "pageMargins",
        "pageSetup",
        "headerFooter",
        "rowBreaks",
        "colBreaks",
        "customProperties",
    ),
    *("cellWatches", "ignoredErrors", "smartTags", "drawing", "legacyDrawing", "legacyDrawingHF", "picture"),
    *("oleObjects", "controls", "AlternateContent", "webPublishItems", "tableParts", "extLst"),
)
# These follow our layout, so the fresh sheet's replace the old one's. printing.py puts back the DM's breaks.
_LAYOUT = ("dimension", "sheetFormatPr", "cols", "mergeCells", "rowBreaks", "colBreaks", "ignoredErrors")
# An element of one of these kinds is not allowed to be empty.
_HOLDERS = (
    "conditionalFormatting",
    "conditionalFormattings",
    "dataValidations",
    "hyperlinks",
    "ext",
    "extLst",
)
_LINKS_TO_CELLS = (
    *("textlink", "fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"),
    *("linkedCell", "listFillRange", "cellRange"),
)
_RULES = {
    "conditionalFormatting": "a conditional format",
    "dataValidation": "a validation",
    "protectedRange": "a protected range",
    "sparkline": "a sparkline",
}


def remove(element: Element) -> None:
    parent = element.getparent()
    parent.remove(element)
    if "count" in parent.attrib:
        parent.set("count", str(len(parent)))
    if tag_of(parent) in _HOLDERS and all(tag_of(one) == "sqref" for one in parent):
        remove(parent)


def areas_in(text: str) -> list[Area]:
    return [reference.area for one in text.split() if (reference := parse_reference(one))]


def rewrite_frame(frame: Element, sheet: str, rewriter: Rewriter) -> None:
    """Has the DM's rules, links and filter follow the cells that they are on, and those that they use."""
    for rule in frame.iter(*(f"{{*}}{tag}" for tag in _RULES)):
        # Newer kinds of rule keep their range in an element, and older ones in an attribute.
        holder = rule.find("{*}sqref")
        areas = areas_in(rule.get("sqref", "") if holder is None else holder.text)
        if not areas:
            continue
        where = f"{sheet}, {_RULES[tag_of(rule)]} on {spelt(areas[0])}"
        tops, lefts, bottoms, rights = zip(*areas, strict=True)
        over = Area(min(tops), min(lefts), max(bottoms), max(rights))
        for formula in marks.formula_elements(rule):
            formula.text = rewriter.formula(formula.text, sheet, where, over=over)
        if (moved := [rewriter.area(area, sheet, where) for area in areas]) != areas:
            if holder is None:
                rule.set("sqref", " ".join(map(spelt, moved)))
            else:
                holder.text = " ".join(map(spelt, moved))
    for formula in frame.iterfind(".//{*}sparklineGroup/{*}f"):
        formula.text = rewriter.formula(formula.text, sheet, f"{sheet}, the dates of a sparkline")
    for group in frame.iter("{*}sparklineGroup"):
        if any(rewriter.uses_folded_cells(one.text or "", sheet) for one in group.iter("{*}f")):
            group.set("displayHidden", "1")
    rewrite_links_to_cells(frame, sheet, rewriter)
    for link in frame.iterfind("{*}hyperlinks/*"):
        link.set("ref", rewriter.location(link.get("ref"), sheet))
        if link.get("location") and LINK_ID not in link.attrib:
            link.set("location", rewriter.location(link.get("location"), sheet))
    rewrite_ranges(frame, sheet, f"{sheet}, the filter", rewriter)


def rewrite_links_to_cells(root: Element, sheet: str, rewriter: Rewriter) -> None:
    """Has text boxes, controls and pictures of cells follow the cells that they show or set."""
    for element in root.iter("{*}*"):
        for key in filter(element.get, _LINKS_TO_CELLS):
            element.set(key, rewriter.formula(element.get(key), sheet, f"{sheet}, a shape or a control"))


def rewrite_ranges(root: Element, sheet: str, where: str, rewriter: Rewriter) -> None:
    for element in root.iter("{*}table", "{*}autoFilter", "{*}sortState", "{*}sortCondition"):
        if (area := parse_area(element.get("ref", ""))) and (
            moved := rewriter.area(area, sheet, where)
        ) != area:
            element.set("ref", str(moved))


def own_frame(plan: Plan, rewriter: Rewriter) -> Element:
    """A copy of the old sheet's frame with only what is the DM's, as it is to be."""
    assert plan.old is not None
    sheet, ours = plan.old.sheet, set(plan.old.written.features)
    frame = deepcopy(sheet.frame)
    for mark, element in list(marks.frame_features(plan.old.book, frame)):
        is_on_flags = any(
            "flag_" in text and not plan.old.record.exact for text in marks.formulas_in(element)
        )
        is_bare = tag_of(element) == "headerFooter" and not "".join(element.itertext()).strip()
        if mark in ours or is_on_flags or is_bare:
            remove(element)
    # The earliest records of format 2 lack these marks, and their settings are like the fresh ones.
    for mark, element in list(marks.print_settings(frame)):
        if mark in ("", *ours, *plan.new.written.features):
            frame.remove(element)
    for element in list(frame):
        if tag_of(element) in _LAYOUT:
            frame.remove(element)
    rewrite_frame(frame, sheet.name, rewriter)
    merges = [
        rewriter.area(area, sheet.name, f"{sheet.name}, the merged cells {area}") for area in plan.own_merges
    ]
    _add_to_list(frame, "mergeCells", [new_element(frame, "mergeCell", ref=area) for area in merges])
    return frame


def add_fresh_frame(frame: Element, plan: Plan, book: StoredBook, fresh: FreshRewriter) -> None:
    """Adds our own settings to the DM's. Theirs come first, and win where only one can apply."""
    new = deepcopy(plan.new.sheet.frame)
    _move_fresh(new, plan, book, fresh)
    own_rules = sorted(frame.iter("{*}cfRule"), key=lambda rule: int(rule.get("priority", 0)))
    our_rules = sorted(new.iter("{*}cfRule"), key=lambda rule: int(rule.get("priority", 0)))
    for priority, rule in enumerate((one for one in [*own_rules, *our_rules] if "priority" in one.attrib), 1):
        rule.set("priority", str(priority))
    for check in list(new.iter("{*}dataValidation")):
        areas = areas_in(check.get("sqref"))
        for own in frame.iter("{*}dataValidation"):
            for hole in areas_in(own.get("sqref") or own.findtext("{*}sqref")):
                areas = [piece for area in areas for piece in _without(area, hole)]
        check.set("sqref", " ".join(map(spelt, areas)))
        if not areas:
            remove(check)
    own_merges = [area for one in frame.iterfind("{*}mergeCells/*") for area in areas_in(one.get("ref"))]
    for merge in new.findall("{*}mergeCells/*"):
        if any(map(areas_in(merge.get("ref"))[0].overlaps, own_merges)):
            remove(merge)
    linked = {link.get("ref") for link in frame.iterfind("{*}hyperlinks/*")}
    for link in new.findall("{*}hyperlinks/*"):
        if link.get("ref") in linked:
            remove(link)
    for element in list(new):
        tag = tag_of(element)
        own = frame.find(f"{{*}}{tag}")
        if tag in ("mergeCells", "dataValidations", "hyperlinks", "extLst"):
            _add_to_list(frame, tag, list(element))
        elif tag == "sheetPr" and own is not None:
            _add_properties(own, element, keeps_printing=frame.find("{*}pageSetup") is not None)
        elif tag == "sheetViews" and own is not None:
            _add_panes(own[0], element[0], plan)
        elif tag not in ("cols", "drawing") and (own is None or tag == "conditionalFormatting"):
            insert_in_order(frame, element, SHEET_ORDER)
    _set_columns(frame, plan, book)
    _widen_filters(frame, plan)


def _move_fresh(new: Element, plan: Plan, book: StoredBook, fresh: FreshRewriter) -> None:
    for element in new.iter():
        for key in {"ref", "sqref"} & set(element.attrib):
            element.set(
                key,
                " ".join(
                    spelt(one)
                    for area in areas_in(element.get(key))
                    for one in _fresh_areas(plan, area, key == "ref")
                ),
            )
        if "dxfId" in element.attrib:
            element.set("dxfId", str(book.looks.adopt_conditional(plan.new.book.looks, element.get("dxfId"))))
        if "location" in element.attrib:
            element.set("location", fresh.formula(element.get("location"), ""))
    for formula in marks.formula_elements(new):
        formula.text = fresh.formula(formula.text, plan.new.sheet.name)
    for row_break in new.iterfind("{*}rowBreaks/*"):
        row_break.set("id", str(plan.new_rows(int(row_break.get("id")))))
    extent = areas_in(new.find("{*}dimension").get("ref"))[0]
    rows, columns = zip(extent[2:], *plan.own, *plan.filled, strict=True)
    new.find("{*}dimension").set("ref", str(Area(0, 0, max(rows), max(columns))))
    for view in new.iter("{*}sheetView"):
        view.attrib.pop("tabSelected", None)


def _fresh_areas(plan: Plan, area: Area, as_one: bool) -> list[Area]:
    """A rule of ours leaves out the DM's columns that now stand among its own."""
    whole = fresh_area(plan, area)
    if as_one or plan.new_columns.is_still:
        return [whole]
    columns = sorted(map(plan.new_columns, range(area.first_column, area.last_column + 1)))
    runs = [
        [column for _, column in run] for _, run in groupby(enumerate(columns), lambda one: one[1] - one[0])
    ]
    return [whole._replace(first_column=run[0], last_column=run[-1]) for run in runs]


def _without(area: Area, hole: Area) -> list[Area]:
    if not area.overlaps(hole):
        return [area]
    beside = area._replace(first_row=max(area[0], hole[0]), last_row=min(area[2], hole[2]))
    pieces = [
        area._replace(last_row=hole.first_row - 1),
        area._replace(first_row=hole.last_row + 1),
        beside._replace(last_column=hole.first_column - 1),
        beside._replace(first_column=hole.last_column + 1),
    ]
    return [one for one in pieces if one.first_row <= one.last_row and one.first_column <= one.last_column]


def _add_to_list(frame: Element, tag: str, items: list[Element]) -> None:
    if not items:
        return
    if (holder := frame.find(f"{{*}}{tag}")) is None:
        insert_in_order(frame, holder := new_element(frame, tag), SHEET_ORDER)
    holder.extend(items)
    if tag in ("mergeCells", "dataValidations"):
        holder.set("count", str(len(holder)))


def _add_properties(own: Element, ours: Element, keeps_printing: bool) -> None:
    """The sheet keeps its attributes, since macros know it by one of them."""
    for element in list(ours):
        tag = tag_of(element)
        old = own.find(f"{{*}}{tag}")
        if old is not None and (tag == "tabColor" or (tag == "pageSetUpPr" and keeps_printing)):
            continue
        if old is not None:
            own.remove(old)
        insert_in_order(own, element, ("tabColor", "outlinePr", "pageSetUpPr"))


def _add_panes(own: Element, ours: Element, plan: Plan) -> None:
    """The DM's zoom stays. Their frozen rows and columns stay too, unless our layout has changed under them."""
    if plan.new.written.hidden:  # a hidden tab that stayed selected would take every edit made on another
        own.attrib.pop("tabSelected", None)
    if own.find("{*}pane") is not None and plan.columns.is_still and plan.rows(0) == 0:
        return
    own[:] = list(ours)
    own.attrib.pop("topLeftCell", None)
    for pane in own.iterfind("{*}pane"):
        if (frozen := int(pane.get("xSplit", 0))) and not plan.keeps_columns:
            pane.set("xSplit", str(split := plan.new_columns(frozen - 1) + 1))
            row = areas_in(pane.get("topLeftCell"))[0].first_row
            pane.set("topLeftCell", spelt(Area(row, split, row, split)))


def _set_columns(frame: Element, plan: Plan, book: StoredBook) -> None:
    settings = {plan.new_columns(column): dict(one) for column, one in plan.new.sheet.column_settings.items()}
    for one in settings.values():
        if "style" in one:
            one["style"] = str(book.looks.mixed(plan.new.book.looks, int(one["style"])))
    if plan.old:
        old, ours = plan.old.sheet.column_settings, {plan.columns(at) for at in plan.columns.places}
        for column in sorted(plan.own_columns & old.keys() - plan.columns.lost):
            target = plan.columns(column)
            if target not in settings or target in ours or plan.keeps_columns:
                grouping = {
                    key: value for key, value in settings.get(target, {}).items() if key == "outlineLevel"
                }
                settings[target] = old[column] | ({} if plan.keeps_columns else grouping)
    runs = []
    for (_, attributes), run in groupby(
        enumerate(sorted(settings)), lambda one: (one[1] - one[0], settings[one[1]])
    ):
        columns = [column for _, column in run]
        runs.append(new_element(frame, "col", min=columns[0] + 1, max=columns[-1] + 1, **attributes))
    _add_to_list(frame, "cols", runs)


def added_columns(plan: Plan) -> dict[int, str]:
    """The headings of the columns that a roster gains on its right, when its others stay in place."""
    if not (plan.keeps_columns and plan.old):
        return {}
    last = max(column for (_, column), cell in plan.old.sheet.cells.items() if not cell.is_blank)
    headings = {plan.new_columns(at): one.heading for at, one in enumerate(plan.new.written.roster_columns)}
    return {column: headings[column] for column in sorted(headings) if column > last}


def _widen_filters(frame: Element, plan: Plan) -> None:
    """Sorting must take the new columns along."""
    for autofilter in frame.iterfind("{*}autoFilter"):
        if (added := added_columns(plan)) and growth.adjoins(autofilter, 0, min(added)):
            growth.widen(autofilter, max(added))
