"""The parts that hang from a sheet: charts, pictures, comments, tables, buttons and pivot tables."""

import re
from collections.abc import Callable, Mapping
from html import unescape
from urllib.parse import quote, unquote

from xlrules.upgrade.anchors import move_anchors
from xlrules.upgrade.frames import added_columns, rewrite_links_to_cells, rewrite_ranges
from xlrules.upgrade.plan import Plan, contains
from xlrules.upgrade.rewriting import Rewriter
from xlrules.xlsx import growth
from xlrules.xlsx.cells import Area, escape, parse_area, spelt
from xlrules.xlsx.looks import insert_in_order
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.stored_book import LINK_ID, StoredBook
from xlrules.xlsx.stored_sheet import Place

# Comments' boxes and buttons are drawn in VML, which Excel does not always save as well-formed XML.
_VML_OBJECT = re.compile(r"<(\w+):ClientData\b.*?</\1:ClientData>", re.DOTALL)
_VML_FORMULA = re.compile(r"(<\w+:Fmla(?:Link|Range|Group|Txbx|Pict)>)([^<]+)")
_VML_FIGURE = r"(<\w+:{}>)([^<]+)"
_CHART = "{http://schemas.openxmlformats.org/drawingml/2006/chart}chart"
# The schema fixes the order of a chart's elements.
_CHART_ORDER = (
    *("title", "autoTitleDeleted", "pivotFmts", "view3D", "floor", "sideWall", "backWall", "plotArea"),
    *("legend", "plotVisOnly", "dispBlanksAs", "showDLblsOverMax", "extLst"),
)


def keep_headings(book: StoredBook, plans: Mapping[str, Plan]) -> None:
    """Tables and pivot tables know their columns by their headings, so ours keep their old words there."""
    ranges = [
        (name, parse_area(book.tree(table).get("ref", "")))
        for name in plans
        for table in book.linked(book.package.sheet_parts[name], "table")
    ]
    for cache in book.linked(book.main, "pivotCacheDefinition"):
        for source in book.tree(cache).iter("{*}worksheetSource"):
            named = book.named_ranges.get(source.get("name"))
            ranges.append(named[:2] if named else (source.get("sheet"), parse_area(source.get("ref", ""))))
    for name, area in ranges:
        if area and (plan := plans.get(name)) and plan.old:
            for column, cell in plan.old.sheet.row(area.first_row, unshare=False).items():
                place = area.first_row, column
                if contains(area, place) and cell.is_text and (target := plan.cell(place)):
                    plan.typed.setdefault(target, (place, cell))


def rewrite_attachments(book: StoredBook, sheet: str, part: str, rewriter: Rewriter, done: set[str]) -> None:
    """Has all that hangs from a sheet follow the cells that it uses, except shared parts that are `done`."""
    _rewrite_hyperlinks(book, part, sheet, rewriter)
    for one in [one for one in book.reachable(part) if one not in done]:
        done.add(one)
        kind = book.content_type(one)
        if kind.endswith(("chart+xml", "chartex+xml")):
            for formula in book.tree(one).iter("{*}f"):
                formula.text = rewriter.formula(formula.text or "", sheet, f"{sheet}, a chart")
                if rewriter.uses_folded_cells(formula.text, sheet):
                    _plot_hidden_cells(book.tree(one))
        elif kind.endswith(".table+xml"):
            table = book.tree(one)
            where = f"{sheet}, the table {table.get('displayName')}"
            rewrite_ranges(table, sheet, where, rewriter)
            for formula in table.iter("{*}calculatedColumnFormula", "{*}totalsRowFormula"):
                formula.text = rewriter.formula(formula.text or "", sheet, where)
        elif kind.endswith("pivotCacheDefinition+xml"):
            for source in book.tree(one).iter("{*}worksheetSource"):
                if (area := parse_area(source.get("ref", ""))) and LINK_ID not in source.attrib:
                    source.set(
                        "ref", str(rewriter.area(area, source.get("sheet", sheet), f"{sheet}, a pivot table"))
                    )
        elif kind.endswith("pivotTable+xml"):
            for location in book.tree(one).iterfind("{*}location"):
                if area := parse_area(location.get("ref")):
                    where = f"{sheet}, the pivot table {book.tree(one).get('name')}"
                    location.set("ref", str(rewriter.block(area, sheet, where)))
        elif kind.endswith((".drawing+xml", "controlproperties+xml")):
            rewrite_links_to_cells(book.tree(one), sheet, rewriter)
            _rewrite_hyperlinks(book, one, sheet, rewriter)
        elif kind.endswith("vmlDrawing"):

            def followed(match: re.Match[str]) -> str:
                return match[1] + escape(rewriter.formula(unescape(match[2]), sheet, f"{sheet}, a control"))

            _edit_vml(book, one, lambda text: _VML_FORMULA.sub(followed, text))


def _plot_hidden_cells(root: Element) -> None:
    """The newest kinds of chart, such as the treemap, have no such setting."""
    for chart in root.iterfind(_CHART):
        if (setting := chart.find("{*}plotVisOnly")) is None:
            insert_in_order(chart, setting := new_element(chart, "plotVisOnly"), _CHART_ORDER)
        setting.set("val", "0")


def _rewrite_hyperlinks(book: StoredBook, part: str, sheet: str, rewriter: Rewriter) -> None:
    """A picture or a shape that leads to a cell keeps the address among its part's links."""
    for link in book.links(part):
        if link.get("Target").startswith("#"):
            place = unquote(link.get("Target")[1:])
            if (moved := rewriter.location(place, sheet)) != place:
                link.set("Target", "#" + quote(moved, safe="!$:'"))


def _edit_vml(book: StoredBook, part: str, edit: Callable[[str], str]) -> None:
    book.write(part, edit(book.read(part).decode("latin-1")).encode("latin-1", "xmlcharrefreplace"))


def move_attachments(book: StoredBook, plan: Plan, frame: Element) -> list[str]:
    """Moves the DM's comments, charts and pictures along with the cells under them. Returns what cannot be moved."""
    assert plan.old is not None
    part, obstacles = plan.old.sheet.part, []
    for one in [*book.linked(part, "comments"), *book.linked(part, "threadedComment")]:
        seen: dict[Place, Place] = {}
        for comment in book.tree(one).iter("{*}comment", "{*}threadedComment"):
            if area := parse_area(comment.get("ref")):
                target = plan.near(area[:2])
                comment.set("ref", spelt(Area(*target, *target)))
                if seen.setdefault(target, area[:2]) != area[:2]:
                    obstacles.append(f"{plan.old.where(area[:2])}: its comment has no cell to go to.")
    for one in book.linked(part, "vmlDrawing"):
        _edit_vml(book, one, lambda text: _VML_OBJECT.sub(lambda match: _moved_vml(match[0], plan), text))
    for root in frame, *map(book.tree, book.linked(part, "drawing")):
        move_anchors(root, plan.anchor)
    for table in map(book.tree, book.linked(part, "table")):
        if (added := added_columns(plan)) and growth.adjoins(table, 0, min(added)):
            growth.grow_table(table, list(added.values()), max(added))
    return obstacles


def _moved_vml(text: str, plan: Plan) -> str:
    """An anchor lists the left column, top row, right column and bottom row, each followed by an offset."""
    anchor, row, column = (re.search(_VML_FIGURE.format(tag), text) for tag in ("Anchor", "Row", "Column"))
    figures = [int(figure) for figure in anchor[2].split(",")] if anchor else [0] * 8
    place = (int(row[2]), int(column[2])) if row and column else (figures[2], figures[0])
    target = plan.near(place)
    steps = (target[1] - place[1], 0, target[0] - place[0], 0) * 2
    moved = ", ".join(str(max(0, figure + step)) for figure, step in zip(figures, steps, strict=True))
    for tag, value in {"Anchor": moved, "Row": target[0], "Column": target[1]}.items():
        text = re.sub(_VML_FIGURE.format(tag), rf"\g<1>{value}", text) if target != place else text
    return text
