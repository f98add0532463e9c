"""CSV and its relatives, and tables drawn with bars as in Markdown."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from xlrules.errors import XlrulesError
from xlrules.rosters.files.limits import check_extent
from xlrules.rosters.files.pool import CellPool
from xlrules.rosters.files.text import BYTE_ORDER_MARK
from xlrules.rosters.grid import Cell, CsvFile, Grid

_SEPARATORS = ",;\t|"
_PREAMBLE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_HOLDS_SEPARATOR = re.compile(r"[;\t|]|\D,|,\D|,.*,")
_DECIMAL_MARK = re.compile(r"^[+-]?\d+([.,])(?:\d{1,2}|\d{4,}) ?%? *$", re.MULTILINE)
_RULE = re.compile(r"(?<![^\r\n])[ :]*(?:\|[ :]*)?-[ :-]*\|[ :|-]*(?![^\r\n])")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1|\[\[([^\[\]]+)\]\]")
# A spreadsheet runs text that starts with one of these. A signed number or a lone dash is harmless.
_FORMULA_LIKE = re.compile(r"'*\s*(?:[=@]|[+-](?![\d.,\s%-]*\Z))")


def defused(text: str) -> str:
    """Marks text that a spreadsheet would take for a formula. Reading the CSV takes the mark off again."""
    return f"'{text}" if _FORMULA_LIKE.match(text) else text


def _restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_LIKE.match(text) else text


def delimited_grid(whole: str, file: str, encoding: str = "utf-8") -> Grid:
    """A row that ends early is filled with None, where a cell left empty is ""."""
    text = whole.removeprefix(BYTE_ORDER_MARK)
    if preamble := _PREAMBLE.match(text):
        text, separator = text[preamble.end() :], preamble[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _likelihood(text[:200_000], candidate))
    drawn = separator == "|" and _RULE.search(text)
    _refuse_ditto_marks(text, separator, file)
    rows: list[list[Cell]] = []
    width, marked, pool = 0, "'" in text, CellPool()
    try:
        for row in _split(_RULE.sub("", text) if drawn else text, separator):
            width = max(width, len(row))
            if any(row):
                check_extent(file, "", len(rows), width - 1)
            cells: list[Cell] = list(map(_restored, row) if marked else row)
            pool.share(cells)
            rows.append(cells)
    except csv.Error:
        raise XlrulesError(
            f'{file}, row {len(rows) + 1}: a cell opens with a quotation mark (") but does not end with one.'
            " Remove the mark, or put the whole cell in quotation marks."
        ) from None
    while rows and not any(rows[-1]):
        rows.pop()
    check_extent(file, "", len(rows) - 1, width - 1)
    for cells in rows:
        cells += [None] * (width - len(cells))
    if drawn:
        plain: list[list[Cell]] = [[_unemphasised(cell) for cell in cells] for cells in rows]
        return Grid(file, "", plain, origins=[f"line {number + 1}" for number in range(len(rows))])
    saved = CsvFile(separator, encoding, whole.removesuffix(text), text)
    return Grid(file, "", rows, _has_decimal_commas(rows, separator), csv=saved)


def _refuse_ditto_marks(text: str, separator: str, file: str) -> None:
    """Two cells that are each just " would make one cell of all that lies between them, and a row would be lost."""
    edge = rf"{re.escape(separator)}\r\n"
    found = re.search(rf'"(?<![^{edge}]")(?=[{edge}])[^"\n]*\n[^"]*(?<=[{edge}])"(?![^{edge}])', text)
    if found and separator in found[0] and text.count('"', 0, found.start()) % 2 == 0:
        line = text.count("\n", 0, found.start()) + 1
        raise XlrulesError(f'{file}, line {line}: a cell has only a ditto mark ("). Type what it stands for.')


def _unemphasised(cell: Cell) -> Cell:
    """A Markdown cell without the marks that make all of it bold, italic, code or a link."""
    while isinstance(cell, str) and (marked := _EMPHASIS.fullmatch(cell.strip())):
        cell = marked[2] or marked[3]
    return cell


def delimited_grids(whole: str, file: str, encoding: str = "utf-8") -> list[Grid]:
    """A Markdown file may have several tables. Each is then like a sheet, named by the heading above it."""
    grid, lines = delimited_grid(whole, file, encoding), re.split(r"\r\n|\r|\n", whole)
    tops = [number - 1 for number, line in enumerate(lines) if number and _RULE.fullmatch(line)]
    if grid.origins is None or len(tops) < 2:
        return [grid]
    tables = []
    for number, (above, top, end) in enumerate(
        zip([0, *tops], tops, [*tops[1:], len(lines)], strict=False), 1
    ):
        titles = [line.strip("# ") for line in lines[above:top] if line.startswith("#")]
        end = next((row for row in range(top, end) if "|" not in lines[row]), end)
        title = titles[-1] if titles else f"table {number}"
        tables.append(
            replace(grid, sheet=title, rows=grid.rows[top:end], origins=grid.origins[top:end], notices=[])
        )
    return tables


def records_as_saved(saved: CsvFile) -> Iterator[tuple[list[str], str]]:
    """Each row's cells exactly as they stand in the file, quotation marks and all, and its line ending."""
    separator, text = re.escape(saved.separator), saved.text
    indent = " *" if _is_spaced(text, saved.separator) else ""
    cell = rf'{indent}"[^"]*(?:""[^"]*)*"|[^{separator}\r\n]*'
    cells = re.compile(rf"({cell}){separator}")
    line_of_cells = rf'[^"\r\n]*+|(?>{cell})(?:{separator}(?>{cell}))*'
    for record in re.finditer(rf"(?!\Z)({line_of_cells})(\r\n|\r|\n|\Z)", text):
        line = record[1]
        yield cells.findall(line + saved.separator) if '"' in line else line.split(saved.separator), record[2]


def _is_spaced(text: str, separator: str) -> bool:
    """Only where a space stands before a quotation mark are spaces skipped after a separator."""
    return f'{separator} "' in text


def _has_decimal_commas(rows: list[list[Cell]], separator: str) -> bool:
    """Numbers such as 5,5 or 5.5 settle it. Failing those, it is why Excel would have used semicolons."""
    texts = "\n".join(map(str, set(chain.from_iterable(rows))))
    marks = set(_DECIMAL_MARK.findall(texts))
    return marks == {","} if marks else separator == ";" and not re.search(r"\d\.\d", texts)


def _split(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    spaced = _is_spaced(text, separator)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced, strict=strict
    )


def _likelihood(sample: str, separator: str) -> tuple[bool, int]:
    """The right separator gives rows of one width, whose headings hold no other separator."""
    clean_by_width = defaultdict(list)
    with suppress(csv.Error):
        for row in islice(_split(sample, separator, strict=False), 200):
            if len(row) > 1:
                clean_by_width[len(row)].append(sum(not _HOLDS_SEPARATOR.search(cell) for cell in row))
    # One row alone is little evidence: it may be a title with commas in it.
    scores = [(width in clean and len(clean) > 1, sum(clean)) for width, clean in clean_by_width.items()]
    return max(scores, default=(False, 0))
