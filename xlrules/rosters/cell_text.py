"""A cell as plain text, which is how every stage compares it."""

import re
import unicodedata

from xlrules.engine.operations import as_text
from xlrules.rosters.grid import Cell

NUMERIC = re.compile(r"[+-]?\d[\d.,]* ?%?")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_QUOTES = str.maketrans("‘’", "''", '“”„"')


def tidy(cell: Cell) -> str:
    """A cell as text, without stray spaces, and with one spelling for each accented letter."""
    text = cell if type(cell) is str else "" if cell is None else as_text(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def name_key(name: str) -> str:
    """A name as it is compared. Keyboards have only straight quotes, and a shell drops the double ones."""
    return tidy(name).lower().translate(_QUOTES)
