"""The references in a formula: finding them, and writing the formula again with others."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from xlrules.xlsx.cells import MAX_COLUMNS, MAX_ROWS, Area, column_index, column_letter, sheet_prefix

_SHEET = r"'(?:[^']|'')+'|[\w.]+(?::[\w.]+)?"
_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?\d+"
# A sheet's name, then cells or a defined name. It is only used within one operand that the tokenizer found.
_IN_OPERAND = re.compile(
    rf"(?<![\w.$'!\\?])(?:(?P<sheet>{_SHEET})!)?"
    rf"(?:(?P<cells>{_COLUMN}{_ROW}(?::(?:(?P=sheet)!)?{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})"
    r"|(?P<name>[\w.\\?]+))(?![\w.(!\\?])",
    re.IGNORECASE,
)
_CORNER = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")


class Reference(NamedTuple):
    """`fixed` says which of the area's four figures follow a $. `sheet` is empty for the formula's own."""

    sheet: str
    area: Area
    fixed: tuple[bool, bool, bool, bool]
    form: Literal["cell", "range", "columns", "rows"]

    def __str__(self) -> str:
        top, left, bottom, right = (
            ("$" if fixed else "") + (column_letter(figure) if place % 2 else str(figure + 1))
            for place, (figure, fixed) in enumerate(zip(self.area, self.fixed, strict=True))
        )
        cells = {
            "cell": f"{left}{top}",
            "range": f"{left}{top}:{right}{bottom}",
            "columns": f"{left}:{right}",
            "rows": f"{top}:{bottom}",
        }
        return sheet_prefix(self.sheet) + cells[self.form]

    @property
    def is_whole_columns(self) -> bool:
        return (self.area.first_row, self.area.last_row) == (0, MAX_ROWS - 1)

    def filled(self, down: int, across: int) -> "Reference":
        """The reference as it would be after copying its formula that far."""
        steps = zip(self.area, self.fixed, (down, across) * 2, (MAX_ROWS, MAX_COLUMNS) * 2, strict=True)
        return self._replace(area=Area(*(at if fixed else (at + by) % end for at, fixed, by, end in steps)))


@dataclass
class Formula:
    """A formula without its = sign. Functions are in capitals, and names in lower case."""

    text: str
    # Each reference, with where its text starts and ends.
    references: list[tuple[Reference, int, int]] = field(default_factory=list)
    functions: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    strings: list[str] = field(default_factory=list)

    def rewritten(self, change: Callable[[Reference], Reference]) -> str:
        """Everything but the references that change keeps its spelling."""
        pieces, done = [], 0
        for reference, start, end in self.references:
            if (changed := change(reference)) != reference:
                pieces += [self.text[done:start], str(changed)]
                done = end
        return "".join([*pieces, self.text[done:]])

    def filled(self, down: int, across: int) -> str:
        return self.rewritten(lambda reference: reference.filled(down, across))


@lru_cache(maxsize=16_384)
def parse_formula(text: str) -> Formula:
    """Raises ValueError for text that is not a formula."""
    try:
        tokens = Tokenizer(f"={text}").items
    except (TokenizerError, IndexError) as error:  # an unopened bracket gives the second
        raise ValueError(text) from error
    formula, position = Formula(text), 0
    for token in tokens:
        if token.type == Token.WSPACE:
            continue
        start = text.index(token.value, position)
        position = start + len(token.value)
        opens = token.type == Token.FUNC and token.subtype == Token.OPEN
        if opens:  # a range that ends in a function is part of its token, as in A1:INDEX(
            formula.functions.add(re.split("[:.!]", token.value[:-1])[-1].upper())
        if token.subtype == Token.TEXT:
            formula.strings.append(token.value[1:-1].replace('""', '"'))
        elif (opens or token.subtype == Token.RANGE or ":" in token.value) and "[" not in token.value:
            for match in _IN_OPERAND.finditer(token.value):
                if reference := _reference(match):
                    formula.references.append((reference, start + match.start(), start + match.end()))
                else:
                    formula.names.add((match["name"] or match["cells"]).lower())
    return formula


def parse_reference(text: str) -> Reference | None:
    match = _IN_OPERAND.fullmatch(text)
    return _reference(match) if match else None


def _reference(match: re.Match[str]) -> Reference | None:
    if not match["cells"]:
        return None
    sheet = match["sheet"] or ""
    corners = [text.rpartition("!")[2].upper() for text in match["cells"].split(":")]
    first, last = (_CORNER.findall(corner)[0] for corner in (corners[0], corners[-1]))
    top, bottom = sorted((int(row) - 1, bool(fixed)) for _, _, fixed, row in (first, last) if row) or [
        (0, True),
        (MAX_ROWS - 1, True),
    ]
    left, right = sorted(
        (column_index(letters), bool(fixed)) for fixed, letters, _, _ in (first, last) if letters
    ) or [(0, True), (MAX_COLUMNS - 1, True)]
    if right[0] >= MAX_COLUMNS or not 0 <= top[0] <= bottom[0] < MAX_ROWS:
        return None
    return Reference(
        sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet,
        Area(top[0], left[0], bottom[0], right[0]),
        (top[1], left[1], bottom[1], right[1]),
        "cell" if len(corners) == 1 else "columns" if not first[3] else "range" if first[1] else "rows",
    )
