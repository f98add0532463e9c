"""The workbook's own lists: its tabs, its defined names, and its ties to the cell functions."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from xlrules.upgrade import fingerprints as marks
from xlrules.upgrade.plan import Plan
from xlrules.upgrade.record import SHEET, Record
from xlrules.upgrade.rewriting import FreshRewriter, Rewriter
from xlrules.xlsx.looks import insert_in_order
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.parts import RELATIONS
from xlrules.xlsx.stored_book import LINK_ID, StoredBook

# The schema fixes the order of a workbook's elements. These are the ones from its sheets on.
_WORKBOOK_ORDER = (
    *("sheets", "functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize"),
    *("customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing", "fileRecoveryPr"),
    *("webPublishObjects", "extLst"),
)
_PRINT_NAMES = (marks.PRINT_AREA_NAME, marks.PRINT_TITLES_NAME)
_ADDIN = "xlrules.xlam"


def element_list(book: StoredBook, tag: str) -> Element:
    root = book.tree(book.main)
    if (found := root.find(f"{{*}}{tag}")) is None:
        insert_in_order(root, found := new_element(root, tag), _WORKBOOK_ORDER)
    return found


def _scope(name: Element, tabs: Sequence[str]) -> str:
    """The sheet that a name belongs to, or "" for the whole workbook."""
    return tabs[int(name.get("localSheetId"))] if "localSheetId" in name.attrib else ""


def own_names(
    book: StoredBook, record: Record, plans: Collection[Plan], fresh: StoredBook, rewriter: Rewriter
) -> list[tuple[str, Element]]:
    """The DM's names as they are to be, each with its sheet. Call it after rewriting all their other formulas."""
    tabs, ours = list(book.tabs), {name.lower() for name in record.names}
    our_sheets = {plan.old.sheet.name for plan in plans if plan.old}
    fresh_names = {name.lower() for name in fresh.package.defined_names}
    kept, retired = [], []
    for name in map(deepcopy, element_list(book, "definedNames")):
        sheet, key = _scope(name, tabs), name.get("name")
        if not sheet and key.lower() in ours:
            retired.append(name)
        elif sheet not in our_sheets or key not in _PRINT_NAMES:
            kept.append((sheet, name))
            if not sheet and key.lower() in fresh_names:
                rewriter.obstacles.append(f"The name {key}: this release needs it. Give yours another.")
            name.text = rewriter.formula(name.text or "", sheet, f"The name {key}")
    # A name of ours that this release lacks stays for as long as the DM uses it.
    for name in retired:
        if name.get("name").lower() in rewriter.names - fresh_names:
            name.text = rewriter.formula(name.text or "", "", f"The name {name.get('name')}, which you use")
            kept.append(("", name))
    return kept


def sheet_names(book: StoredBook, sheet: str, texts: Mapping[str, str]) -> list[tuple[str, Element]]:
    """Makes a sheet's own defined names. An empty one is not saved, but stops the fresh one from being added."""
    names = []
    for key, text in texts.items():
        names.append((sheet, name := new_element(book.tree(book.main), "definedName", name=key)))
        name.text = text
    return names


def add_tab(book: StoredBook, name: str, part: str) -> None:
    sheets = element_list(book, "sheets")
    tab = new_element(sheets, "sheet", name=name, sheetId=max(int(one.get("sheetId")) for one in sheets) + 1)
    tab.set(LINK_ID, book.add_link(book.main, {"Type": f"{RELATIONS}/worksheet", "Target": f"/{part}"}))
    sheets.append(tab)


def arrange(
    book: StoredBook,
    fresh: StoredBook,
    plans: Sequence[Plan],
    dropped: Collection[str],
    names: list[tuple[str, Element]],
    rewriter: FreshRewriter,
) -> None:
    """The tabs keep their order, and a new one follows the one that it follows in the fresh workbook."""
    sheets, before = element_list(book, "sheets"), list(book.tabs)
    tabs = {tab.get("name"): tab for tab in sheets}
    order = [name for name in before if name not in dropped and name != SHEET]
    for previous, plan in zip([None, *plans], plans, strict=False):
        if not plan.old:
            order.insert(order.index(previous.name) + 1 if previous else 0, plan.name)
        was_hidden = tabs[plan.name].get("state", "visible") != "visible"
        if not plan.old or was_hidden == plan.old.written.hidden:
            tabs[plan.name].set("state", "hidden" if plan.new.written.hidden else "visible")
    order.append(SHEET)
    tabs[SHEET].set("state", "veryHidden")
    for name in dropped:
        book.unlink(book.main, book.link_by_id(book.main, tabs[name].get(LINK_ID)))
    sheets[:] = [tabs[name] for name in order]
    shown = [name for name in order if tabs[name].get("state", "visible") == "visible"]
    for view in book.tree(book.main).iter("{*}workbookView"):
        active = before[int(view.get("activeTab", 0))]
        view.set("activeTab", str(order.index(active if active in shown else shown[0])))
        view.attrib.pop("firstSheet", None)

    renamed, taken = (
        {plan.new.sheet.name: plan.name for plan in plans},
        {(sheet, one.get("name")) for sheet, one in names},
    )
    for name in map(deepcopy, element_list(fresh, "definedNames")):
        sheet = renamed.get(_scope(name, list(fresh.tabs)), "")
        if (sheet, name.get("name")) not in taken:
            name.text = rewriter.formula(name.text, "")
            names = [*names, (sheet, name)]
    element_list(book, "definedNames")[:] = [
        name for sheet, name in names if sheet not in dropped and name.text
    ]
    for sheet, name in names:
        if sheet in order:
            name.set("localSheetId", str(order.index(sheet)))
    for link in book.links(book.main):
        if link.get("Type").endswith("/calcChain"):  # it lists cells by address, and Excel makes a new one
            book.unlink(book.main, link)


def tie_to_functions(
    book: StoredBook, record: Record, fresh: StoredBook, obstacles: list[str]
) -> Mapping[str, str]:
    """Gives the workbook what the fresh one has for cell functions. Returns what to replace in our formulas."""
    replacements = {}
    for link in fresh.links(fresh.main):
        if link.get("Type").endswith("/sheetMetadata") and not book.linked(book.main, "sheetMetadata"):
            book.adopt(book.main, fresh, fresh.main, link)
        elif link.get("Type").endswith("/externalLink"):
            references = element_list(book, "externalReferences")
            ours = next((one for one in references if _is_addin(book, one)), None)
            if ours is None:
                references.append(ours := new_element(references, "externalReference"))
            else:
                book.unlink(book.main, book.link_by_id(book.main, ours.get(LINK_ID)))
            ours.set(LINK_ID, book.adopt(book.main, fresh, fresh.main, link))
            replacements["[1]!"] = f"[{references.index(ours) + 1}]!"
    old_code = marks.lite_code(book)
    for part in marks.lite_code(fresh):
        if any(code not in record.lite_code for code in old_code.values()):
            obstacles.append(
                "xlwings Lite's main.py: it was changed, and this release replaces it."
                " Copy your code out, and undo the change."
            )
        for old in old_code:
            book.write(old, fresh.read(part))
        if not old_code and not book.linked("", "webextensiontaskpanes"):
            (link,) = (one for one in fresh.links("") if one.get("Type").endswith("/webextensiontaskpanes"))
            book.adopt("", fresh, "", link)
    return replacements


def _is_addin(book: StoredBook, reference: Element) -> bool:
    part = book.target(book.main, book.link_by_id(book.main, reference.get(LINK_ID)))
    return any(link.get("Target").lower().endswith(_ADDIN) for link in book.links(part))
