"""Cell addresses, and cells as sheet XML."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from math import isfinite
from typing import Any, NamedTuple

from xlrules.errors import XlrulesError, quoted

# Excel's limits on the size of a sheet, on the characters in a cell, and on those in a sheet's name.
MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
MAX_TEXT = 32_767
MAX_SHEET_NAME = 31

_AREA = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)(?::\$?([A-Z]{1,3})\$?(\d+))?")
_SHARED_FORMULA = re.compile(r"<f [^>]*?(?:/>|>[^<]*</f>)")
# Excel writes a character that XML cannot hold as _x0001_. Text that already looks so has its _ escaped.
_NEEDS_HEX = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


@cache
def column_letter(index: int) -> str:
    """The letters of a column, counting from 0 for column A."""
    rest, last = divmod(index, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)


@cache
def column_index(letters: str) -> int:
    """The number of a column, counting from 0 for column A."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1])) - 1


class Area(NamedTuple):
    """A rectangle of cells, counted from 0 with both ends included."""

    first_row: int
    first_column: int
    last_row: int
    last_column: int

    def __str__(self) -> str:
        first = f"{column_letter(self.first_column)}{self.first_row + 1}"
        return f"{first}:{column_letter(self.last_column)}{self.last_row + 1}"

    @property
    def absolute(self) -> str:
        """The address with dollar signs: `$B$2:$D$9`, or `$B$2` for one cell."""
        first = f"${column_letter(self.first_column)}${self.first_row + 1}"
        last = f"${column_letter(self.last_column)}${self.last_row + 1}"
        return first if first == last else f"{first}:{last}"

    def overlaps(self, other: "Area") -> bool:
        return (
            self.first_row <= other.last_row
            and other.first_row <= self.last_row
            and self.first_column <= other.last_column
            and other.first_column <= self.last_column
        )


def joined(areas: Iterable[Area]) -> list[Area]:
    """The same cells in fewer areas. Two that share a whole side become one."""

    def stacked(areas: Iterable[Area]) -> list[Area]:
        tall: list[Area] = []
        for area in sorted(areas, key=lambda area: (area.first_column, area.last_column, area)):
            if tall and area == tall[-1]._replace(first_row=tall[-1].last_row + 1, last_row=area.last_row):
                area = tall.pop()._replace(last_row=area.last_row)
            tall.append(area)
        return tall

    def turned(area: Area) -> Area:
        return Area(area.first_column, area.first_row, area.last_column, area.last_row)

    return list(map(turned, stacked(map(turned, stacked(areas)))))


def spelt(area: Area) -> str:
    """The address without dollar signs: `B2:D9`, or `B2` for one cell."""
    return area.absolute.replace("$", "")


def quoted_sheet(sheet: str) -> str:
    return "'" + sheet.replace("'", "''") + "'"


def sheet_prefix(sheet: str) -> str:
    """The start of a reference to a sheet. A short name is quoted, as it may look like a column."""
    if not sheet:
        return ""
    return f"{sheet if sheet.isalpha() and len(sheet) > 3 else quoted_sheet(sheet)}!"


def parse_area(reference: str) -> Area | None:
    """Reads `B2` or `$B$2:$D$9`. Anything else is None."""
    match = _AREA.fullmatch(reference)
    if not match:
        return None
    left, top, right, bottom = match.groups()
    return Area(int(top) - 1, column_index(left), int(bottom or top) - 1, column_index(right or left))


def parse_columns(reference: str) -> Area | None:
    """Reads whole columns, as in `$B:$D`. Anything else is None."""
    match = re.fullmatch(r"\$?([A-Z]{1,3}):\$?([A-Z]{1,3})", reference)
    return Area(0, column_index(match[1]), MAX_ROWS - 1, column_index(match[2])) if match else None


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def hex_escaped(text: str) -> str:
    """The text, with each character that XML cannot hold written as Excel writes it."""
    return _NEEDS_HEX.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """An XML element around `content`, which is XML already. An attribute of None is left out."""
    texts = {
        name: escape(str(value)).replace('"', "&quot;")
        for name, value in attributes.items()
        if value is not None
    }
    start = tag + "".join(f' {name}="{text}"' for name, text in texts.items())
    return f"<{start}>{content}</{tag}>" if content else f"<{start}/>"


def cell_ending(value: Any, style: int = 0, formula: str | None = None) -> str:
    """A <c> element after its address. None, "" and NaN are blank. With a formula, `value` is its stored value."""
    return _ending(value, style, _formula(formula) if formula else "")


def spilling_cell_ending(area: Area, value: Any, style: int, formula: str) -> str:
    """The first cell of `area`, whose formula spills over the rest. `cm` points into the workbook's metadata."""
    array = element("f", escape(formula), t="array", ref=spelt(area))
    return ' cm="1"' + _ending(value, style, array)


def column_endings(values: Iterable[Any], style: int = 0, formula_xml: str = "") -> list[str]:
    """Each cell gets the same <f> element, if one is given. Cells that are alike share one string."""
    ending = lru_cache(maxsize=None, typed=True)(partial(_ending, style=style, formula_xml=formula_xml))
    return list(map(ending, values))


def shared_column_endings(
    area: Area, values: Sequence[Any], style: int, formula: str, number: int
) -> list[str]:
    """A column whose first cell holds the formula for them all. `number` tells it from the sheet's others."""
    whole = element("f", escape(formula.removeprefix("=")), t="shared", ref=area, si=number)
    return [
        _ending(values[0], style, whole),
        *column_endings(values[1:], style, f'<f t="shared" si="{number}"/>'),
    ]


def shares_formula(ending: str, number: int) -> bool:
    return f' si="{number}"' in ending.partition("<f ")[2].partition(">")[0]


def with_own_formula(ending: str, formula: str) -> str:
    """A cell of a shared column, with its formula written out."""
    return _SHARED_FORMULA.sub(lambda _: _formula(formula), ending)


def cells_xml(number: int, endings: Sequence[str]) -> str:
    """The <c> elements of a row, numbered as Excel does, from column A on. An empty ending is no cell."""
    row = f'{number}"'
    cells = zip(_cell_starts(len(endings)), endings, strict=True)
    return "".join([f"{start}{row}{ending}" for start, ending in cells if ending])


def run_template(first_column: int, styles: Sequence[int]) -> str:
    """Cells side by side, for `run_xml` to fill in."""
    return "".join(
        f'<c r="{column_letter(column)}#"{_style(style)}%s'
        for column, style in enumerate(styles, first_column)
    )


def run_xml(template: str, number: int, endings: tuple[str, ...]) -> str:
    """The cells of a template on one row, numbered as Excel does. The endings have no styles."""
    return template.replace("#", str(number)) % endings


@cache
def _cell_starts(columns: int) -> list[str]:
    return [f'<c r="{column_letter(column)}' for column in range(columns)]


def _ending(value: Any, style: int, formula_xml: str) -> str:
    kind, content = _content(value, bool(formula_xml))
    return f"{_style(style)}{kind}>{formula_xml}{content}</c>"


@cache
def _style(style: int) -> str:
    return f' s="{style}"' if style else ""


def _formula(formula: str) -> str:
    return f"<f>{escape(formula.removeprefix('='))}</f>"


@lru_cache(maxsize=65_536, typed=True)  # columns repeat their values
def _content(value: Any, calculated: bool) -> tuple[str, str]:
    """The cell's type attribute, and the XML of its value."""
    if hasattr(value, "item"):  # a numpy scalar
        value = value.item()
    if isinstance(value, bool):
        return ' t="b"', f"<v>{value:d}</v>"
    if isinstance(value, int | float):
        if isfinite(value):
            return "", f"<v>{repr(value + 0).removesuffix('.0')}</v>"  # adding 0 turns -0.0 into 0.0
        value = None
    text = "" if value is None else str(value)
    if len(text) > MAX_TEXT:
        raise XlrulesError(
            f"{quoted(text)} is longer than the {MAX_TEXT:,} characters a cell holds. Shorten it."
        )
    text = hex_escaped(escape(text))
    space = ' xml:space="preserve"' if text != text.strip() or "\n" in text else ""
    if calculated:
        return ' t="str"', f"<v{space}>{text}</v>"
    return (' t="inlineStr"', f"<is><t{space}>{text}</t></is>") if text else ("", "")
