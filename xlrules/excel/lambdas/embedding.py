"""Puts the LAMBDAs into a workbook that is already saved. Every other part keeps its bytes."""

import re
from collections.abc import Iterator

from xlrules.errors import XlrulesError
from xlrules.excel.lambdas.data_sheet import SHEET
from xlrules.excel.lambdas.library import library
from xlrules.excel.lambdas.names import HELPER_PREFIX
from xlrules.udfs import FUNCTIONS
from xlrules.upgrade.contents import add_tab, element_list
from xlrules.xlsx.cells import column_letter, escape
from xlrules.xlsx.growth import calculate_on_load
from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.parts import MAIN, OFFICE_TYPES
from xlrules.xlsx.stored_book import StoredBook
from xlrules.xlsx.zipping import FAST, with_parts_packed_tightest

_HELPER = re.compile(rf"{HELPER_PREFIX}(?:\w+_)?\d+", re.IGNORECASE)
_ONLY_A_CALL = re.compile(rf"_xlfn\.LAMBDA\((?:_xl(?:pm|op)\.\w+, ?)*({_HELPER.pattern})\(", re.IGNORECASE)
_FUNCTION = "|".join(function.name for function in FUNCTIONS)
# Excel saves a call to the add-in after a link and a "!", and one to xlwings Lite after "_xldudf_".
_ADD_IN_CALL = re.compile(rf"(?:!|_xldudf_)({_FUNCTION})\(", re.IGNORECASE)
_BARE_CALL = re.compile(rf"(?<![\w.])({_FUNCTION})\(", re.IGNORECASE)
_STRING = re.compile(r'"[^"]*"')
_FORMULA_TAGS = "{*}f", "{*}formula", "{*}formula1", "{*}formula2"
_MOST_LISTED = 5


def has_lambdas(data: bytes) -> bool:
    return bool(_our_names(StoredBook(data)))


def embedded(data: bytes, file: str) -> bytes:
    """The workbook with this release's LAMBDAs, in place of any earlier ones. `file` names it in a refusal."""
    book, wanted = StoredBook(data), library()
    ours = _our_names(book)
    tab = _our_tab(book, ours)
    _refuse_clashes(book, ours, tab, file)
    sheet = _sheet_xml(wanted.sheet)
    if tab is None:
        part = book.add_part("xl/worksheets/sheet1.xml", f"{OFFICE_TYPES}.spreadsheetml.worksheet+xml", sheet)
        add_tab(book, SHEET, part)
        book.tree(book.main).find("{*}sheets")[-1].set("state", "hidden")
    else:
        book.write(part := book.package.sheet_parts[tab], sheet)
        book.tabs[tab].set("name", SHEET)
    if ours:  # The answers that are stored came from the earlier names.
        calculate_on_load(book.tree(book.main))
    listed = element_list(book, "definedNames")
    listed[:] = [element for element in listed if element not in ours]
    for name in wanted.names:
        marks = {"hidden": 1} if name.is_helper else {"comment": name.comment}
        listed.append(element := new_element(listed, "definedName", **marks, name=name.name))
        element.text = name.formula
    return with_parts_packed_tightest(book.save(FAST), (book.main, part))


def _names(book: StoredBook) -> list[Element]:
    return list(book.tree(book.main).iterfind("{*}definedNames/{*}definedName"))


def _our_names(book: StoredBook) -> list[Element]:
    """A function of ours does nothing but call a hidden helper. Copying a sheet may repeat any of them."""
    names = _names(book)
    hidden = {element.get("name").lower() for element in names if element.get("hidden")}
    public = [
        element
        for element in names
        if (call := _ONLY_A_CALL.match(element.text or "")) and call[1].lower() in hidden
    ]
    # A helper is ours if one of those leads to it.
    found, reached = list(public), set[str]()
    helpers = [element for element in names if _HELPER.fullmatch(element.get("name"))]
    by_name: dict[str, list[Element]] = {}
    for element in helpers:
        by_name.setdefault(element.get("name").lower(), []).append(element)
    for element in found:
        called = {name.lower() for name in _HELPER.findall(element.text or "")} - reached
        reached |= called
        found += [helper for name in called for helper in by_name.get(name, [])]
    if public:  # The helpers of a function that the DM deleted are still hidden.
        found += [one for one in helpers if one.get("hidden") and one.get("name").lower() not in reached]
    return found


def _our_tab(book: StoredBook, ours: list[Element]) -> str | None:
    """The hidden sheet, which the DM may have renamed."""
    names = {element.get("name") for element in ours}
    tabs = (reference.sheet for name, reference in book.named_ranges.items() if name in names)
    return next((tab for tab in tabs if tab in book.package.sheet_parts), None)


def _refuse_clashes(book: StoredBook, ours: list[Element], our_tab: str | None, file: str) -> None:
    wanted = {name.name.lower() for name in library().names}
    own = [element for element in _names(book) if element not in ours]
    taken = [element.get("name") for element in own]
    for part in book.package.sheet_parts.values():
        taken += [book.package.tree(table).get("displayName", "") for table in book.linked(part, "table")]
    clashes = [f"the name {name}" for name in taken if name.lower() in wanted]
    clashes += [f"a sheet named {tab}" for tab in book.tabs if tab.lower() == SHEET and tab != our_tab]
    if clashes:
        raise XlrulesError(
            f"{file} already has {', '.join(clashes[:_MOST_LISTED])}, which the functions need."
            " Rename yours, and try again. Nothing was changed."
        )
    # Macros may hold the add-in's own wrappers, whose calls are saved bare.
    has_wrappers = bool(book.linked(book.main, "vbaProject")) and not ours
    for place, formula in _formulas(book, own):
        plain = _STRING.sub("", formula)
        if call := _ADD_IN_CALL.search(plain) or (has_wrappers and _BARE_CALL.search(plain)):
            raise XlrulesError(
                f"{file} calls {call[1].upper()} through xlwings, in {place}. A workbook cannot use both routes."
                " Remove those calls, and try again. Nothing was changed."
            )


def _formulas(book: StoredBook, own_names: list[Element]) -> Iterator[tuple[str, str]]:
    """Each formula that may call one of our functions, with where it is."""
    for element in own_names:
        yield f"the name {element.get('name')}", element.text or ""
    for tab, part in book.package.sheet_parts.items():
        if re.search(_FUNCTION.encode(), book.read(part), re.IGNORECASE):
            for element in book.package.tree(part).iter(*_FORMULA_TAGS):
                yield f"{tab} {element.getparent().get('r', '')}".strip(), element.text or ""


def _sheet_xml(cells: list[str]) -> bytes:
    """Its text is in its own cells, so that the workbook's shared strings stay as they are."""
    row = "".join(
        f'<c r="{column_letter(place)}1" t="inlineStr"><is><t>{escape(text)}</t></is></c>'
        for place, text in enumerate(cells)
    )
    return f'<worksheet xmlns="{MAIN}"><sheetData><row r="1">{row}</row></sheetData></worksheet>'.encode()
