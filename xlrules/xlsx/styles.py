"""The cell styles of an existing workbook, and adding to them."""

import re
from collections.abc import Callable
from copy import deepcopy

from xlrules.xlsx.columns import GENERAL
from xlrules.xlsx.package import Element, Package, new_element

# Excel knows these number formats by number. A workbook numbers its own from 164.
BUILT_IN_FORMATS = {GENERAL: 0, "0": 1, "0.00": 2, "#,##0": 3, "#,##0.00": 4, "0%": 9, "0.00%": 10, "@": 49}
FIRST_CUSTOM_FORMAT = 164


def is_percent(number_format: str) -> bool:
    """Whether it shows 0.25 as 25%. A quoted or escaped sign is only decoration."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*\]', "", number_format)


def only_prints_percent(number_format: str) -> bool:
    """Whether it shows 25 as 25%."""
    return "%" in re.sub(r"[_*].|\[[^\]]*\]", "", number_format) and not is_percent(number_format)


def free_format_number(style_sheet: Element) -> int:
    """The number for a new number format. Conditional formats draw theirs from the same series."""
    used = [int(one.get("numFmtId")) for one in style_sheet.iterfind(".//{*}numFmt")]
    return max([FIRST_CUSTOM_FORMAT - 1, *used]) + 1


class Styles:
    def __init__(self, package: Package) -> None:
        self.part = next(iter(package.related(package.workbook_part, "styles").values()), None)
        self.root: Element = package.tree(self.part) if self.part else None
        self.changed = False
        self._styles = self._all("{*}cellXfs/{*}xf")
        self._formats = {number: code for code, number in BUILT_IN_FORMATS.items()} | {
            int(found.attrib["numFmtId"]): found.attrib["formatCode"] for found in self._all("{*}numFmts/*")
        }

    def _all(self, path: str) -> list[Element]:
        return self.root.findall(path) if self.part else []

    def formatted(self, is_wanted: Callable[[str], bool]) -> list[int]:
        """The styles whose number format is wanted."""
        formats = (self._formats.get(int(style.get("numFmtId", 0)), "") for style in self._styles)
        return [index for index, code in enumerate(formats) if is_wanted(code)]

    def like(self, model: int, number_format: str) -> int:
        """A style that looks like `model` but shows numbers this way. It is added if there is none."""
        if model >= len(self._styles):
            return 0
        style, number = deepcopy(self._styles[model]), self._format_number(number_format)
        if int(style.get("numFmtId", 0)) == number:
            return model
        style.attrib.update({"numFmtId": str(number), "applyNumberFormat": "1"})
        for index, known in enumerate(self._styles):
            if _tags_and_attributes(known) == _tags_and_attributes(style):
                return index
        self._append(self.root.find("{*}cellXfs"), style)
        self._styles.append(style)
        return len(self._styles) - 1

    def _format_number(self, code: str) -> int:
        for number, known in self._formats.items():
            if known == code:
                return number
        if not self._all("{*}numFmts"):
            self.root.insert(0, new_element(self.root, "numFmts"))
        number = free_format_number(self.root)
        element = new_element(self.root, "numFmt", numFmtId=number, formatCode=code)
        self._append(self.root.find("{*}numFmts"), element)
        self._formats[number] = code
        return number

    def _append(self, parent: Element, child: Element) -> None:
        parent.append(child)
        parent.set("count", str(len(parent)))
        self.changed = True


def _tags_and_attributes(style: Element) -> list[tuple[str, dict[str, str]]]:
    return [(element.tag, dict(element.attrib)) for element in style.iter()]
