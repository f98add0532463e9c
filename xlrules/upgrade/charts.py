"""The charts and pictures on one of our sheets. A chart of ours keeps the look and the place that the DM gave it."""

from copy import deepcopy
from dataclasses import dataclass

from xlrules.upgrade.anchors import DIRECTIONS, Ruler, copy_corners, corners, move_anchors
from xlrules.upgrade.chart_marks import MarkedChart, charts_on, data_formulas
from xlrules.upgrade.frames import SHEET_ORDER
from xlrules.upgrade.plan import Plan
from xlrules.upgrade.rewriting import FreshRewriter
from xlrules.xlsx.looks import insert_in_order, tag_of
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.stored_book import LINK_ID, StoredBook


@dataclass
class _Pair:
    """An old chart that stands in for a fresh one."""

    anchor: Element
    old: MarkedChart
    fresh: MarkedChart
    is_changed: bool
    is_moved: bool


class Drawing:
    """Make it before the DM's things are moved. It drops our untouched charts that this release lacks."""

    def __init__(self, book: StoredBook, plan: Plan) -> None:
        self._book, self._plan = book, plan
        self._pairs: list[_Pair] = []
        self._sizes: dict[Element, list[int]] = {}
        if plan.old:
            for drawing in book.linked(plan.old.sheet.part, "drawing"):
                self._sort(drawing)

    def _sort(self, drawing: str) -> None:
        book, old, new = self._book, self._plan.old, self._plan.new
        assert old is not None
        anchors, free = list(book.tree(drawing)), list(charts_on(new.book, new.sheet))
        # The earliest records of format 2 lack these marks, and their charts are like the fresh ones.
        ours = {*old.written.features, *new.written.features}
        charts = charts_on(old.book, old.sheet)
        for chart in sorted(charts, key=lambda one: (one.look not in ours, one.place not in ours)):
            anchor, is_changed, is_moved = (
                anchors[chart.index],
                chart.look not in ours,
                chart.place not in ours,
            )
            alike = [one for one in free if one.words & chart.words]
            if alike:
                free.remove(fresh := max(alike, key=lambda one: len(one.words & chart.words)))
                self._pairs.append(_Pair(anchor, chart, fresh, is_changed, is_moved))
            elif not (is_changed or is_moved):
                for link in anchor.iter("{*}chart"):
                    book.unlink(drawing, book.link_by_id(drawing, link.get(LINK_ID)))
                anchor.getparent().remove(anchor)
        ruler = Ruler(old.sheet)
        self._sizes = {
            anchor: [ruler.length(anchor, way) for way in DIRECTIONS]
            for anchor in book.tree(drawing)
            if len(corners(anchor)) == 2
        }

    @property
    def our_parts(self) -> set[str]:
        """The charts that take their ranges from the fresh ones, and so need not follow the old cells."""
        return {pair.old.part for pair in self._pairs if not pair.is_changed}

    def add_ours(self, part: str, frame: Element, fresh: FreshRewriter) -> None:
        """A sheet has only one drawing, so ours join the DM's."""
        book, plan = self._book, self._plan
        new, source = plan.new.book, plan.new.sheet.part
        for link in (one for one in new.links(source) if one.get("Type").endswith("/drawing")):
            ours = new.target(source, link)
            move_anchors(new.tree(ours), lambda place: (plan.new_rows(place[0]), plan.new_columns(place[1])))
            for chart in new.linked(ours, "chart"):
                for formula in new.tree(chart).iter("{*}f"):
                    formula.text = fresh.formula(formula.text, "")
            if not (drawings := book.linked(part, "drawing")):
                drawing = new_element(frame, "drawing")
                drawing.set(LINK_ID, book.adopt(part, new, source, link))
                insert_in_order(frame, drawing, SHEET_ORDER)
                continue
            pairs = {pair.fresh.index: pair for pair in self._pairs}
            for index, anchor in enumerate(new.tree(ours)):
                if index in pairs:
                    self._update(pairs[index], anchor)
                else:
                    self._append(deepcopy(anchor), ours, drawings[0])

    def _update(self, pair: _Pair, fresh_anchor: Element) -> None:
        book, new = self._book, self._plan.new.book
        if not pair.is_moved:
            copy_corners(fresh_anchor, pair.anchor)
            del self._sizes[pair.anchor]
        if pair.old.look == pair.fresh.look:
            # The old chart stays, in case the DM changed something that its mark does not cover.
            old, fresh = data_formulas(book.tree(pair.old.part)), data_formulas(new.tree(pair.fresh.part))
            for formula, fresh_formula in zip(old, fresh, strict=True):
                formula.text = fresh_formula.text
        elif not pair.is_changed:
            book.write(pair.old.part, new.read(pair.fresh.part))

    def _append(self, anchor: Element, fresh_drawing: str, drawing: str) -> None:
        new, root = self._plan.new.book, self._book.tree(drawing)
        last = max((int(one.get("id")) for one in root.iter("{*}cNvPr")), default=0)
        for element in anchor.iter():
            if tag_of(element) == "cNvPr":
                element.set("id", str(last := last + 1))
            elif LINK_ID in element.attrib:
                link = new.link_by_id(fresh_drawing, element.get(LINK_ID))
                element.set(LINK_ID, self._book.adopt(drawing, new, fresh_drawing, link))
        root.append(anchor)

    def keep_sizes(self) -> None:
        """Call it once the sheet is written, since the cells under the DM's things may now be other sizes."""
        if self._sizes:
            ruler = Ruler(self._book.edited_sheet(self._plan.name))
            for anchor, lengths in self._sizes.items():
                for way, length in zip(DIRECTIONS, lengths, strict=True):
                    ruler.resize(anchor, way, length)
