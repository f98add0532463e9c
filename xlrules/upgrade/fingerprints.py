"""Short marks of what we write, which stay the same when Excel or LibreOffice saves the workbook.

Records hold them, so changing how one is worked out needs a new workbook format.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from zlib import crc32

from xlrules.xlsx.cells import Area
from xlrules.xlsx.looks import colour_of, conditional_colours, tag_of
from xlrules.xlsx.package import Element
from xlrules.xlsx.references import parse_formula
from xlrules.xlsx.stored_book import LINK_ID, StoredBook
from xlrules.xlsx.stored_sheet import Place, StoredCell, is_true, places_in

# The first letter of a cell's mark says what it holds. A blank cell's mark is empty.
CONSTANT, FORMULA, INPUT, SPILL = "c", "f", "i", "s"
# Among the marks of a sheet's settings, this says that we gave it a print area.
PRINT_AREA = "print area"
PRINT_AREA_NAME, PRINT_TITLES_NAME = "_xlnm.Print_Area", "_xlnm.Print_Titles"

_PIECE = re.compile(
    r"""(?P<text>"(?:[^"]|"")*")|(?P<sheet>'(?:[^']|'')+'|[\w.]+)!"""
    r"|(?P<cells>\$?[A-Z]{1,3}(?:\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|:\$?[A-Z]{1,3}))(?![\w(])"
    r"|(?P<word>[A-Z_][\w.]*)|(?P<number>[\d.]*\d(?:E[-+]?\d+)?)|\s+|\(\)"
)


def digest(*texts: object) -> str:
    return f"{crc32(repr(texts).encode()):08x}"


@lru_cache(maxsize=16_384)
def shape(formula: str, workings: frozenset[str] = frozenset()) -> str:
    """A formula without its addresses, which change as rows are inserted. It tells the workings from other sheets."""

    def plain(piece: re.Match[str]) -> str:
        if piece["sheet"]:
            return "W!" if piece["sheet"].strip("'") in workings else "!"
        if piece["number"]:
            return f"{float(piece['number']):g}"
        return "@" if piece["cells"] else piece["text"] or piece["word"] or ""

    return _PIECE.sub(plain, formula.upper())


def spelling(formula: str) -> str:
    """Tells one result's formula from another's in the same workbook, on whichever row it is."""
    return digest(re.sub(r"[\d\s'$]", "", formula.upper()))


@lru_cache(maxsize=16_384)
def text_mark(text: str) -> str:
    return CONSTANT + digest(" ".join(text.split())) if text else ""


def cell_mark(cell: StoredCell, workings: frozenset[str]) -> str:
    return text_mark(cell.text) if cell.formula is None else FORMULA + digest(shape(cell.formula, workings))


def spilled(cells: dict[Place, StoredCell]) -> set[Place]:
    """The cells that calls to our cell functions fill. Each program spells such a call in its own way."""
    calls = (cell for cell in cells.values() if cell.formula and cell.formula_attributes)
    return {
        place
        for cell in calls
        if (area := cell.spill) and re.search(r"(?i)_xldudf_|\]!|\.xlam", cell.formula or "")
        for place in places_in(area)
    }


def inputs_on(book: StoredBook, sheet: str, names: Collection[str]) -> dict[Place, tuple[str, int]]:
    """The name of each input cell of a page, and which of that name's cells it is."""
    return {
        place: (name, index)
        for name, reference in book.named_ranges.items()
        if reference.sheet == sheet and not reference.is_whole_columns and name in names
        for index, place in enumerate(places_in(reference.area))
    }


def frame_features(book: StoredBook, frame: Element) -> Iterator[tuple[str, Element]]:
    """The mark and the element of each conditional format, validation, link, tab colour and footer."""
    for rule in frame.iter("{*}cfRule"):
        own_style, number = rule.find("{*}dxf"), rule.get("dxfId")
        colours = book.looks.conditional_colours(number) if number else []
        colours = colours if own_style is None else conditional_colours(own_style)
        colours += sorted({colour_of(one) for one in rule.iterfind("*/{*}color")} if not colours else ())
        # Which sides a card may be on depends on the roster, so text does not count.
        formulas = [re.sub(r'"[^"]+"', "", shape(text)) for text in formulas_in(rule)]
        yield digest("format", rule.get("type"), formulas, colours), rule
    for check in frame.iter("{*}dataValidation"):
        kind = check.get("type", "none")
        limits = [] if kind == "none" else list(map(shape, formulas_in(check)))[: 1 if kind == "list" else 2]
        yield digest("check", kind, limits, check.get("promptTitle"), check.get("prompt")), check
    for link in frame.iterfind("{*}hyperlinks/*"):
        yield digest("link", link.get("location", "").replace("'", ""), LINK_ID in link.attrib), link
    for colour in frame.iterfind("{*}sheetPr/{*}tabColor"):
        yield digest("tab", colour_of(colour)), colour
    for margins in frame.iterfind("{*}headerFooter"):
        words = re.sub(r'&"[^"]*"|&K[0-9A-Fa-f]{6}|&\d+|\s', "", "".join(margins.itertext()))
        yield digest("margins", words), margins


def print_settings(frame: Element) -> Iterator[tuple[str, Element]]:
    """The mark and the element of the margins, the options and the scaling. The size of the paper is left out."""
    for margins in frame.iterfind("{*}pageMargins"):
        sides = [round(float(margins.get(side)), 2) for side in ("left", "right", "top", "bottom")]
        yield digest("page margins", sides), margins
    for options in frame.iterfind("{*}printOptions"):
        chosen = sorted(key for key, value in options.items() if is_true(value) and key != "gridLinesSet")
        yield digest("print options", chosen) if chosen else "", options
    is_fitted = any(is_true(one.get("fitToPage")) for one in frame.iterfind("{*}sheetPr/{*}pageSetUpPr"))
    for setup in frame.iterfind("{*}pageSetup"):
        fit = setup.get("fitToWidth", "1"), setup.get("fitToHeight", "1")
        choices = [is_true(setup.get(key)) for key in ("blackAndWhite", "draft")]
        scale = fit if is_fitted else setup.get("scale", "100")
        yield digest("page setup", setup.get("orientation") == "landscape", scale, choices), setup


def breaks(frame: Element, tag: str) -> set[int]:
    """The rows or columns that were made to start a page."""
    return {int(one.get("id", 0)) for one in frame.iterfind(f"{{*}}{tag}/*") if is_true(one.get("man"))}


def sheet_name_text(book: StoredBook, sheet: str, name: str) -> str:
    """What one of a sheet's own defined names refers to, as the file was read, or "" if it has no such name."""
    index = list(book.tabs).index(sheet)
    path = f"{{*}}definedNames/*[@name='{name}'][@localSheetId='{index}']"
    return book.package.workbook.findtext(path) or ""


def areas_of(formula: str) -> list[Area]:
    return [reference.area for reference, _, _ in parse_formula(formula).references] if formula else []


def formulas_in(element: Element) -> list[str]:
    return [one.text for one in formula_elements(element)]


def formula_elements(element: Element) -> list[Element]:
    tags = ("f", "formula", "formula1", "formula2")
    return [one for one in element.iter() if tag_of(one) in tags and one.text and one.text.strip()]


def lite_code(book: StoredBook) -> dict[str, str]:
    """The mark of the Python that xlwings Lite keeps in the workbook, by its part."""
    return {
        part: digest(setting.get("value"))
        for panes in book.linked("", "webextensiontaskpanes")
        for part in book.reachable(panes)
        for setting in book.tree(part).iter("{*}property")
        if setting.get("name") == "main.py"
    }
