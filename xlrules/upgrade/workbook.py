"""The whole of an upgrade, from the old file to the bytes of the new one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, zip_longest
from pathlib import Path

from xlrules.errors import XlrulesError
from xlrules.rosters.files.workbooks import damage_explained
from xlrules.rosters.grid import Grid
from xlrules.rosters.locate.defined_names import FORMAT_NAME, entry_name
from xlrules.rosters.locate.recognition import recognise
from xlrules.rosters.options import Options
from xlrules.rosters.rating import Placing, Roster, rate
from xlrules.upgrade import attachments, cells, contents, frames
from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.chart_marks import charts_on
from xlrules.upgrade.charts import Drawing
from xlrules.upgrade.pages import plan_page
from xlrules.upgrade.plan import Plan, Version
from xlrules.upgrade.printing import Printing
from xlrules.upgrade.record import SHEET, Record, format_1_record, stored_record
from xlrules.upgrade.rewriting import FreshRewriter, Rewriter
from xlrules.upgrade.rosters import OldRoster, entry_rows
from xlrules.upgrade.stale_values import drop_stale_values
from xlrules.upgrade.workings import plan_workings
from xlrules.xlsx import growth
from xlrules.xlsx.cells import MAX_SHEET_NAME
from xlrules.xlsx.package import parse, serialise
from xlrules.xlsx.parts import MAIN, RELATIONS
from xlrules.xlsx.sheet import with_rows
from xlrules.xlsx.stored_book import LINK_ID, StoredBook

# Makes a fresh workbook from a roster, for one of the choices of --functions.
Builder = Callable[[Roster, str], bytes]

_NO_CELLS = f'<worksheet xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheetData/></worksheet>'.encode()
_MOST_LISTED = 30
# A sheet is ours if it has this share of our labels: little under its own name, and most under another.
_ENOUGH_BY_NAME, _ENOUGH_RENAMED = 0.3, 0.7


@dataclass
class Upgraded:
    data: bytes
    roster: Roster
    functions: str
    notices: list[str]


def upgrade(
    path: Path, grids: Sequence[Grid], options: Options, build: Builder, functions: str | None = None
) -> Upgraded:
    """`grids` are the sheets of the live workbook at `path`, and of any files whose rows are to be added to it."""
    system, sources = recognise(grids, options.system)
    with damage_explained(str(path)):
        data = path.read_bytes()
        book = StoredBook(data)
        record = stored_record(book)
    is_format_1 = any(
        grid.named(FORMAT_NAME) in ([[1]], [["1"]]) for grid in grids if FORMAT_NAME in grid.names
    )
    record = record or (format_1_record(system.key, _functions_of(book)) if is_format_1 else None)
    if record is None:  # its sheet was deleted, so the record of a fresh workbook is used instead
        like_it = stored_record(StoredBook(build(rate(grids, options), _functions_of(book))))
        assert like_it is not None
        record = replace(like_it, exact=False)
    functions = functions or _functions_of(book)
    olds = _our_sheets(book, record)
    by_tab = {source.grid.sheet: source for source in sources if source.grid.file == str(path)}
    rosters = {
        name: OldRoster(old, by_tab[old.sheet.name])
        for name, old in olds.items()
        if old.written.kind == "roster" and old.sheet.name in by_tab
    }
    roster = _rated(grids, options, rosters.values())
    if sum(one.find_overrides(roster) for one in rosters.values()):
        roster = _rated(grids, options, rosters.values())
    fresh = StoredBook(build(roster, functions))
    has_macros = bool(book.linked(book.main, "vbaProject"))
    # A roster takes this release's order of columns, unless something of the DM's depends on the old one.
    fixed = {name for name, one in rosters.items() if has_macros or one.was_rearranged}
    plans = _plans(olds, rosters, fresh, fixed, _overruled(roster), book.tabs)
    merger = _Merger(data, record, fresh, plans, olds)
    if more := {name for name in rosters if olds[name].sheet.name.lower() in merger.in_the_way} - fixed:
        plans = [
            rosters[name].plan(one.new, True) if (name := one.new.sheet.name) in more else one
            for one in plans
        ]
        merger = _Merger(data, record, fresh, plans, olds)
    if merger.obstacles:
        raise _refusal(path, merger.obstacles)
    notices = [text for one in rosters.values() for text in one.notices]
    notices += [
        f"You have a sheet named {plan.new.sheet.name}, so ours is {plan.name}. Nothing on yours is read."
        for plan in plans
        if not plan.old and plan.name != plan.new.sheet.name
    ]
    if has_macros and (
        moved := [plan.name for plan in plans if not plan.is_still and not plan.new.written.hidden]
    ):
        notices.append(f"Your macros are kept as they are. Check any that name cells on: {', '.join(moved)}.")
    return Upgraded(merger.finish(book), roster, functions, notices)


def _functions_of(book: StoredBook) -> str:
    """The choice of --functions that the workbook was made with."""
    if "my_rows" not in book.package.defined_names:
        return "native"
    if "XLRULES_STATUS" in book.package.defined_names:
        return "lambda"
    parts = book.package.sheet_parts.values()
    return (
        "lite"
        if marks.lite_code(book) or any(b"_xldudf_" in book.read(part).lower() for part in parts)
        else "classic"
    )


def _our_sheets(book: StoredBook, record: Record) -> dict[str, Version]:
    """Our sheets by the names that we gave them, which the DM may have changed, or given to their own."""
    free = [name for name in book.package.sheet_parts if name != SHEET]
    tabs: dict[str, str] = {}

    def likeness(name: str, tab: str) -> float:
        written, sheet = record.sheets[name], book.sheet(tab)
        if written.kind == "roster":
            inputs = (book.named_ranges.get(column.name) for column in written.roster_columns)
            return any(one and one.sheet == tab for one in inputs)
        found = sheet.row(0, unshare=False).values() if written.kind == "workings" else sheet.cells.values()
        texts = {marks.text_mark(cell.text) for cell in found if cell.formula is None} - {""}
        return (
            len(texts & written.labels) / len(written.labels) if sheet.rows else tab == (written.tab or name)
        )

    for name in record.sheets:
        if (tab := record.sheets[name].tab or name) in free and likeness(name, tab) >= _ENOUGH_BY_NAME:
            tabs[name] = free.pop(free.index(tab))
    for name in record.sheets:
        if (
            name not in tabs
            and free
            and likeness(name, best := max(free, key=lambda tab: likeness(name, tab))) >= _ENOUGH_RENAMED
        ):
            tabs[name] = free.pop(free.index(best))
    workings = frozenset(tab.upper() for name, tab in tabs.items() if record.sheets[name].kind == "workings")
    return {
        name: Version(book, book.sheet(tab), record, record.sheets[name], workings)
        for name, tab in tabs.items()
    }


def _rated(grids: Sequence[Grid], options: Options, rosters: Collection[OldRoster]) -> Roster:
    """Each entry is to stay on its row. Those from other files go under the last."""
    cleaned = {id(one.source.grid): one.entries_only() for one in rosters}
    roster = rate([cleaned.get(id(grid), grid) for grid in grids], options)
    for one in rosters:
        rows = entry_rows(roster, one.source)
        added = count(max(filter(None, rows), default=0) + 1)
        roster.placings[one.source.table] = Placing(
            [(row or next(added)) - 1 for row in rows], one.last_row - one.top
        )
    return roster


def _overruled(roster: Roster) -> set[tuple[str, int]]:
    """The inputs that --rules or --crt changes, and those that an entry moves from or to."""
    changed, rules = set(), {entry_name(column): given for column, given in roster.rules.items()}
    for name, given in {**rules, **roster.system.moved_entries(roster)}.items():
        typed = roster.named.get(name, [])
        changed |= {
            (name, index) for index, (one, other) in enumerate(zip_longest(given, typed)) if one != other
        }
    return changed


def _plans(
    olds: dict[str, Version],
    rosters: dict[str, OldRoster],
    fresh: StoredBook,
    fixed: Collection[str],
    overruled: Collection[tuple[str, int]],
    tabs: Collection[str],
) -> list[Plan]:
    record = stored_record(fresh)
    assert record is not None
    plans, taken = [], {name.lower() for name in tabs}
    for name, written in record.sheets.items():
        new, old = Version(fresh, fresh.sheet(name), record, written, frozenset()), olds.get(name)
        if name in rosters:
            plans.append(rosters[name].plan(new, name in fixed))
        elif old and old.written.kind == written.kind != "roster":
            plans.append(
                plan_page(old, new, overruled) if written.kind == "page" else plan_workings(old, new)
            )
        else:
            endings = ("" if number == 1 else f" ({number})" for number in count(1))
            free = next(
                one
                for end in endings
                if (one := name[: MAX_SHEET_NAME - len(end)] + end).lower() not in taken
            )
            plans.append(Plan(None, new, free))
    return plans


class _Merger:
    """Has all that is the DM's follow the plans, on a copy of the file. With no obstacles, it can `finish`."""

    def __init__(
        self, data: bytes, record: Record, fresh: StoredBook, plans: list[Plan], olds: dict[str, Version]
    ) -> None:
        self._book, self._fresh, self._plans = (book := StoredBook(data)), fresh, plans
        planned = {plan.old.sheet.name: plan for plan in plans if plan.old}
        retired = [old for old in olds.values() if old.sheet.name not in planned]
        self._dropped = [old.sheet.name for old in retired]
        rewriter = Rewriter(plans, self._dropped, list(book.tabs))
        titles = {name.lower(): name for name in book.package.sheet_parts}
        rewriter.texts_on = lambda tab: (
            [one.text for one in book.sheet(titles[tab]).cells.values()] if tab in titles else []
        )
        attachments.keep_headings(book, planned)
        self._drawings = {plan.name: Drawing(book, plan) for plan in plans}
        self._printing = {name: Printing(plan, rewriter) for name, plan in planned.items()}
        self._carried = {name: cells.carried_cells(plan, rewriter) for name, plan in planned.items()}
        self._frames = {name: frames.own_frame(plan, rewriter) for name, plan in planned.items()}
        self._own_sheets: list[str] = []
        done = {part for drawing in self._drawings.values() for part in drawing.our_parts}
        for name, tab in book.tabs.items():
            if name == SHEET or name in self._dropped:
                continue
            if name not in planned and name in book.package.sheet_parts:
                self._own_sheets.append(name)
                self._rewrite_own_sheet(name, rewriter)
            part = book.target(book.main, book.link_by_id(book.main, tab.get(LINK_ID)))
            attachments.rewrite_attachments(book, name, part, rewriter, done)
            if name in planned:
                rewriter.obstacles += attachments.move_attachments(book, planned[name], self._frames[name])
        self._names = contents.own_names(book, record, plans, fresh, rewriter)
        for name, printing in self._printing.items():
            self._names += contents.sheet_names(book, name, printing.names)
        self._replacements = contents.tie_to_functions(book, record, fresh, rewriter.obstacles)
        self.in_the_way = rewriter.in_the_way
        self.obstacles = [*(text for plan in plans for text in plan.obstacles), *rewriter.obstacles]
        self.obstacles += [
            f"{old.sheet.name}: this release has no such sheet, and you have added to it. Move your work off it."
            for old in retired
            if _holds_own_work(old)
        ]

    def _rewrite_own_sheet(self, name: str, rewriter: Rewriter) -> None:
        sheet = self._book.sheet(name)
        before = serialise(sheet.frame)
        frames.rewrite_frame(sheet.frame, name, rewriter)
        rows = cells.own_rows(sheet, rewriter)
        if rows is not None or serialise(sheet.frame) != before:
            self._book.write(sheet.part, b"".join(with_rows(sheet.frame, rows or sheet.xml.rows())))

    def finish(self, original: StoredBook) -> bytes:
        book, fresh = self._book, self._fresh
        rewriter = FreshRewriter(self._plans, self._replacements)
        for plan in self._plans:
            if plan.old:
                part, frame = plan.old.sheet.part, self._frames[plan.name]
            else:
                part, frame = self._add_sheet(plan.name), parse(_NO_CELLS)
            frames.add_fresh_frame(frame, plan, book, rewriter)
            if plan.old:
                self._printing[plan.name].finish(frame)
            self._drawings[plan.name].add_ours(part, frame, rewriter)
            rows = cells.merged_rows(plan, book, self._carried.get(plan.name, {}), rewriter)
            book.write(part, b"".join(with_rows(frame, rows)))
            self._drawings[plan.name].keep_sizes()
            plan.new.written.tab = "" if plan.name == plan.new.sheet.name else plan.name
        record_part = book.package.sheet_parts.get(SHEET) or self._add_sheet(SHEET)
        book.write(record_part, b"".join(with_rows(parse(_NO_CELLS), self._plans[0].new.record.rows())))
        contents.arrange(book, fresh, self._plans, self._dropped, self._names, rewriter)
        drop_stale_values(original, book, self._plans, self._own_sheets)
        growth.calculate_on_load(book.tree(book.main))
        return book.save()

    def _add_sheet(self, name: str) -> str:
        like = self._fresh.sheet(SHEET).part
        part = self._book.add_part(like, self._fresh.content_type(like), b"")
        contents.add_tab(self._book, name, part)
        return part


def _holds_own_work(old: Version) -> bool:
    """Whether the DM added to one of our sheets, as a plan to replace it with itself shows."""
    plan = plan_workings(old, old) if old.written.kind == "workings" else plan_page(old, old, ())
    typed = [cell for _, cell in (plan.own | plan.typed).values() if not cell.is_blank]
    book, part = old.book, old.sheet.part
    ours = [one for one in charts_on(book, old.sheet) if {one.look, one.place} <= set(old.written.features)]
    drawn = sum(len(book.tree(drawing)) for drawing in book.linked(part, "drawing"))
    attached = any(book.linked(part, kind) for kind in ("comments", "table", "pivotTable", "ctrlProp"))
    has_sparklines = old.sheet.frame.find(".//{*}sparkline") is not None
    return bool(typed or plan.obstacles or attached or has_sparklines or drawn > len(ours))


def _refusal(path: Path, obstacles: list[str]) -> XlrulesError:
    listed = list(dict.fromkeys(obstacles))
    more = [f"and {len(listed) - _MOST_LISTED:,} more."] if len(listed) > _MOST_LISTED else []
    error = XlrulesError(
        f"Not all your work in {path} could be kept, so nothing was written. Change these, and try again:"
    )
    error.details = [*listed[:_MOST_LISTED], *more]
    return error
