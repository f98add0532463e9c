"""Moves the text of a saved sheet into a table of shared strings, which is where Excel keeps it."""

import posixpath
import re
from collections.abc import Iterable

from xlrules.xlsx.cells import column_index
from xlrules.xlsx.parts import MAIN, OFFICE_TYPES, RELATIONS
from xlrules.xlsx.stored_book import StoredBook

_TEXT_CELL = re.compile(
    r'(?P<start><c r="(?P<column>[A-Z]+)[^>]*) t="inlineStr"><is>(?P<text>.*?)</is>', re.DOTALL
)


def share_strings(book: StoredBook, sheets: Iterable[str]) -> None:
    """The book must be one that xlrules has just written, so that it has no such table yet.

    The texts are listed column by column. Like ones then stand together, and pack far better than they do in rows.
    """
    numbers: dict[str, int] = {}
    for sheet in sheets:
        xml = book.read(part := book.package.sheet_parts[sheet]).decode()
        for cell in sorted(_TEXT_CELL.finditer(xml), key=lambda cell: column_index(cell["column"])):
            numbers.setdefault(cell["text"], len(numbers))
        shared = _TEXT_CELL.sub(lambda cell: f'{cell["start"]} t="s"><v>{numbers[cell["text"]]}</v>', xml)
        book.write(part, shared.encode())
    if numbers:
        items = "".join(f"<si>{text}</si>" for text in numbers)
        table = f'<sst xmlns="{MAIN}">{items}</sst>'.encode()
        part = book.add_part("xl/sharedStrings.xml", f"{OFFICE_TYPES}.spreadsheetml.sharedStrings+xml", table)
        book.add_link(book.main, {"Type": f"{RELATIONS}/sharedStrings", "Target": posixpath.basename(part)})
