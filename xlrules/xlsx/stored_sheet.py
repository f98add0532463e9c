"""The cells of a saved worksheet, one by one, whichever program saved it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from html import unescape

from xlrules.xlsx.cells import Area, column_index, column_letter, escape, parse_area
from xlrules.xlsx.package import Element
from xlrules.xlsx.references import parse_formula
from xlrules.xlsx.sheet import Row, SheetXml

# A row and a column, counted from 0.
Place = tuple[int, int]

_CELL = re.compile(r'<c r="([A-Z]+)\d+"([^>]*?)(?:/>|>(.*?)</c>)', re.DOTALL)
_CONSTANT = re.compile(rb'<c r="([A-Z]++)(\d++)"([^>/]*+)>(<(?:v|is)\b.*?)</c>', re.DOTALL)
_FORMULA = re.compile(r"<f\b([^>]*?)(?:/>|>([^<]*)</f>)")
_TEXT = re.compile(r"<[tv]\b[^>/]*>([^<]*)")
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')
# Excel saves 17 digits of a number, and LibreOffice 15.
_DIGITS_COMPARED = 13


def address(place: Place) -> str:
    return f"{column_letter(place[1])}{place[0] + 1}"


def is_true(flag: str | None) -> bool:
    return flag in ("1", "true")


def attributes_in(xml: str) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(xml))


def attributes_xml(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes.items())


@dataclass(slots=True)
class StoredCell:
    """`attributes`, `formula_attributes` and `stored` are XML. `text` is the stored value, in a plain form."""

    style: int = 0
    attributes: str = ""
    formula: str | None = None
    formula_attributes: str = ""
    stored: str = ""
    text: str = ""

    @property
    def is_blank(self) -> bool:
        return self.formula is None and not self.text

    @property
    def is_text(self) -> bool:
        return self.formula is None and ('t="s"' in self.attributes or "tr" in self.attributes)

    @property
    def spill(self) -> Area | None:
        """The cells that an array formula or a data table fills."""
        is_shared = not self.formula_attributes or '"shared"' in self.formula_attributes
        return None if is_shared else parse_area(attributes_in(self.formula_attributes).get("ref", ""))

    @property
    def has_stored_value(self) -> bool:
        """Whether a value is stored, even if it is only empty text."""
        return bool(self.text) or (' t="' in self.attributes and bool(self.stored))

    def without_value(self) -> "StoredCell":
        # `t` is the value's type, and `vm` points to more about the value.
        kept = {key: one for key, one in attributes_in(self.attributes).items() if key not in ("t", "vm")}
        return replace(self, attributes=attributes_xml(kept), stored="", text="")

    def xml(self, place: Place, style: int) -> str:
        formula = "" if self.formula is None else f"<f{self.formula_attributes}>{escape(self.formula)}</f>"
        return f'<c r="{address(place)}" s="{style}"{self.attributes}>{formula}{self.stored}</c>'


@lru_cache(maxsize=4096)
def _style_and_rest(attributes: str) -> tuple[int, str]:
    found = attributes_in(attributes)
    if found.get("t") == "n":  # it is the default, and some programs take it for 0 on a blank cell
        del found["t"]
    return int(found.pop("s", 0)), attributes_xml(found)


class _Rows(Mapping[int, Row]):
    """Copies a row out of the sheet only when it is first asked for, and keeps any change to it."""

    def __init__(self, xml: SheetXml) -> None:
        self._indexes, self._row = xml.row_indexes, cache(xml.row)

    def __getitem__(self, index: int) -> Row:
        return self._row(index)

    def __iter__(self) -> Iterator[int]:
        return iter(self._indexes)

    def __len__(self) -> int:
        return len(self._indexes)


class StoredSheet:
    def __init__(self, name: str, part: str, xml: bytes, strings: Callable[[], Sequence[str]]) -> None:
        self.name, self.part, self.bytes, self._strings = name, part, xml, strings
        self.xml = SheetXml([xml])
        self.frame: Element = self.xml.frame
        self._shared: dict[str, tuple[Place, str]] = {}

    @cached_property
    def rows(self) -> Mapping[int, Row]:
        return _Rows(self.xml)

    @cached_property
    def cells(self) -> dict[Place, StoredCell]:
        return dict(self.each_cell())

    def each_cell(self) -> Iterator[tuple[Place, StoredCell]]:
        for row in self.xml.rows():
            for column, cell in self._cells_in(row, unshare=True):
                yield (row.index, column), cell

    def row(self, index: int, unshare: bool = True) -> dict[int, StoredCell]:
        """To spell out a shared formula, the row where it starts must have been read."""
        return dict(self._cells_in(self.rows[index], unshare)) if index in self.rows else {}

    def cell(self, place: Place) -> StoredCell:
        """One cell, without reading the rest of its row. A shared formula is not spelt out."""
        row = self.rows.get(place[0])
        if row is None or (start := row.cells.find(f'<c r="{address(place)}"'.encode())) < 0:
            return StoredCell()
        end = row.cells.find(b'<c r="', start + 1)
        alone = Row(row.index, b"", row.cells[start : end if end > 0 else None])
        return next(self._cells_in(alone, unshare=False))[1]

    def _cells_in(self, row: Row, unshare: bool) -> Iterator[tuple[int, StoredCell]]:
        for letters, attributes, content in _CELL.findall(row.cells.decode()):
            column, cell = column_index(letters), StoredCell(*_style_and_rest(attributes))
            if content:
                if formula := _FORMULA.search(content):
                    cell.formula, cell.formula_attributes = unescape(formula[2] or ""), formula[1]
                    content = content[formula.end() :]
                    if unshare and '"shared"' in formula[1]:
                        self._unshare((row.index, column), cell)
                cell.stored, cell.text = content, self._text_of(cell.attributes, content)
            yield column, cell

    def _text_of(self, attributes: str, stored: str) -> str:
        text = "".join(_TEXT.findall(stored))
        if not text or ' t="' in attributes.replace(' t="n"', ""):
            return self._strings()[int(text)] if text and 't="s"' in attributes else unescape(text)
        return f"{float(text):.{_DIGITS_COMPARED}g}"

    def _unshare(self, place: Place, cell: StoredCell) -> None:
        number = attributes_in(cell.formula_attributes).get("si", "")
        if cell.formula:
            self._shared[number] = place, cell.formula
        elif number in self._shared:
            (top, left), formula = self._shared[number]
            cell.formula = parse_formula(formula).filled(place[0] - top, place[1] - left)
        cell.formula_attributes = ""

    @cached_property
    def constants(self) -> dict[int, dict[int, str]]:
        """The text of each cell below row 1 that has no formula, by column and then by row."""
        found: dict[int, dict[int, str]] = {}
        text_of = cache(lambda attributes, stored: self._text_of(attributes.decode(), stored.decode()))
        for letters, row, attributes, stored in _CONSTANT.findall(self.bytes):
            if row != b"1" and (text := text_of(attributes, stored)):
                found.setdefault(column_index(letters.decode()), {})[int(row) - 1] = text
        return found

    @cached_property
    def merges(self) -> list[Area]:
        return self.xml.areas("{*}mergeCells/*")

    @cached_property
    def column_settings(self) -> dict[int, dict[str, str]]:
        """The width and other attributes of each column that has any."""
        return {
            column: {name: value for name, value in run.items() if name not in ("min", "max")}
            for run in self.frame.iterfind("{*}cols/{*}col")
            for column in range(int(run.get("min")) - 1, int(run.get("max")))
        }


def places_in(area: Area) -> Iterator[Place]:
    for row in range(area.first_row, area.last_row + 1):
        for column in range(area.first_column, area.last_column + 1):
            yield row, column
