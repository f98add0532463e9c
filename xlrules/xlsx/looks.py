"""What a saved workbook's styles look like, whichever program wrote them, and mixing the styles of two."""

import re
from collections.abc import Collection
from copy import deepcopy
from functools import cache

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS

from xlrules.xlsx.package import Element, new_element
from xlrules.xlsx.styles import free_format_number

# The schema fixes the order of a font's elements, and of the lists in a style sheet.
_FONT_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz", "color", "name"),
    *("family", "charset", "scheme"),
)
_LIST_ORDER = (
    *("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs", "tableStyles"),
    *("colors", "extLst"),
)
_FONT_ASPECTS = ("b", "i", "strike", "u", "vertAlign", "sz", "color", "name")
ASPECTS = (*_FONT_ASPECTS, "fill", "border", "number", "alignment", "protection")
_LISTS = {"font": "fonts", "fill": "fills", "border": "borders"}
_UNSET = ("0", "false", "none", "general", "bottom", "baseline")
_BLACK = ("000000", "theme1")


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def insert_in_order(parent: Element, child: Element, order: tuple[str, ...]) -> None:
    """Inserts `child` before the first child that must follow it in `order`."""
    later = order[order.index(tag_of(child)) + 1 :]
    parent.insert(next((at for at, one in enumerate(parent) if tag_of(one) in later), len(parent)), child)


def colour_of(element: Element | None) -> str:
    if element is None or "auto" in element.attrib:
        return ""
    if "rgb" in element.attrib:
        return str(element.get("rgb")[-6:].upper())
    return "".join(f"{name}{value}" for name, value in sorted(element.items()))


def _font_aspect(font: Element, tag: str) -> str:
    found = font.find(f"{{*}}{tag}")
    if tag == "color":
        return "" if colour_of(found) in _BLACK else colour_of(found)
    value = "0" if found is None else found.get("val", "single" if tag == "u" else "1")
    return "" if value in _UNSET else f"{float(value):g}" if tag == "sz" else value.replace("true", "1")


def _settings(element: Element | None, *names: str) -> str:
    values = {} if element is None else {name: element.get(name, "0") for name in names}
    return " ".join(
        f"{name}={value.replace('true', '1').removesuffix('.0')}"
        for name, value in values.items()
        if value not in _UNSET
    )


def _key(element: Element) -> tuple[object, ...]:
    return tag_of(element), tuple(sorted(element.items())), tuple(map(_key, element))


class Looks:
    """Reads a workbook's style sheet, and adds to it. A style that is already there is reused."""

    def __init__(self, root: Element) -> None:
        self._root = root
        _order_fonts(root)
        self._numbers: dict[str, dict[tuple[object, ...], int]] = {}
        self._formats = dict(BUILTIN_FORMATS) | {
            int(one.get("numFmtId")): one.get("formatCode") for one in root.iterfind("{*}numFmts/*")
        }
        self.of = cache(self._aspects)
        self.mixed = cache(self._mixed)

    def __len__(self) -> int:
        return len(self._root.find("{*}cellXfs"))

    def _item(self, kind: str, number: int | str) -> Element:
        return self._root.find(f"{{*}}{kind}")[int(number)]

    def _part(self, style: Element, name: str) -> Element:
        return self._item(_LISTS[name], style.get(f"{name}Id", 0))

    def _aspects(self, number: int) -> tuple[str, ...]:
        """A style's value for each of ASPECTS."""
        style = self._item("cellXfs", number)
        font, fill, border = (self._part(style, name) for name in _LISTS)
        is_filled = len(fill) and fill[0].get("patternType", "none" if len(fill[0]) == 0 else "") != "none"
        lines = [one for one in border if one.get("style", "none") != "none"]
        code = self._formats.get(int(style.get("numFmtId", 0)), "")
        protection = style.find("{*}protection")
        return (
            *(_font_aspect(font, tag) for tag in _FONT_ASPECTS),
            colour_of(fill.find(".//{*}fgColor")) or "other" if is_filled else "",
            " ".join(f"{tag_of(one)}{one.get('style')}{colour_of(one.find('{*}color'))}" for one in lines),
            re.sub(r'[\\"]', "", code).lower(),
            _settings(style.find("{*}alignment"), "horizontal", "vertical", "wrapText", "textRotation"),
            "unlocked" if protection is not None and protection.get("locked") in _UNSET else "",
        )

    def conditional_colours(self, number: str) -> list[str]:
        return conditional_colours(self._item("dxfs", number))

    def adopt_conditional(self, other: "Looks", number: str) -> int:
        style = deepcopy(other._item("dxfs", number))
        for code in style.iterfind("{*}numFmt"):
            code.set("numFmtId", str(self._format_number(code.get("formatCode"))))
        _order_fonts(style)
        return self._add("dxfs", style)

    def _mixed(self, other: "Looks", number: int, own: int = 0, aspects: Collection[str] = ()) -> int:
        """The style of another workbook, with these aspects taken from one of this workbook's own."""
        style, mine = deepcopy(other._item("cellXfs", number)), self._item("cellXfs", own)
        parts = {
            name: deepcopy(self._part(mine, name) if name in aspects else other._part(style, name))
            for name in _LISTS
        }
        for tag in _FONT_ASPECTS:
            if tag in aspects:
                _take(parts["font"], self._part(mine, "font"), tag, _FONT_ORDER)
        for tag in "alignment", "protection":
            if tag in aspects:
                _take(style, mine, tag, ("alignment", "protection", "extLst"))
                style.set(f"apply{tag.title()}", "1")
        for name, part in parts.items():
            style.set(f"{name}Id", str(self._add(_LISTS[name], part)))
        if "number" in aspects:
            style.set("numFmtId", mine.get("numFmtId", "0"))
        else:
            style.set("numFmtId", str(self._format_number(other._formats[int(style.get("numFmtId"))])))
        return self._add("cellXfs", style)

    def _format_number(self, code: str) -> int:
        if known := [number for number, one in self._formats.items() if one == code]:
            return int(known[0])
        number = free_format_number(self._root)
        self._add("numFmts", new_element(self._root, "numFmt", numFmtId=number, formatCode=code))
        self._formats[number] = code
        return number

    def _add(self, kind: str, item: Element) -> int:
        if (items := self._root.find(f"{{*}}{kind}")) is None:
            insert_in_order(self._root, items := new_element(self._root, kind), _LIST_ORDER)
        if kind not in self._numbers:
            self._numbers[kind] = {_key(one): number for number, one in enumerate(items)}
        number = self._numbers[kind].setdefault(_key(item), len(items))
        if number == len(items):
            etree.cleanup_namespaces(item)
            items.append(item)
            items.set("count", str(len(items)))
        return number


def conditional_colours(style: Element) -> list[str]:
    return [colour_of(style.find(path)) for path in ("{*}font/{*}color", "{*}fill/*/{*}bgColor")]


def _order_fonts(root: Element) -> None:
    """openpyxl, which wrote format 1, puts a font's elements in an order that the schema does not allow."""
    places = {tag: place for place, tag in enumerate(_FONT_ORDER)}
    for font in root.iter("{*}font"):
        font[:] = sorted(font, key=lambda one: places.get(tag_of(one), len(places)))


def _take(target: Element, source: Element, tag: str, order: tuple[str, ...]) -> None:
    target[:] = [one for one in target if tag_of(one) != tag]
    for one in source.iterfind(f"{{*}}{tag}"):
        insert_in_order(target, deepcopy(one), order)
