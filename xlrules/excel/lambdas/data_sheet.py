"""The hidden sheet, which holds the tables that are too large for a name, such as the bestiary."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from xlrules.engine import Column, Table, Text, Values, join
from xlrules.engine import operations as op
from xlrules.engine.formulas import formula, literal
from xlrules.engine.operations import as_text
from xlrules.excel.lambdas.names import HELPER_PREFIX, Helper, Name, Names
from xlrules.model.roll_tables import Repeats
from xlrules.xlsx.cells import column_letter

SHEET = "xlrules data"
_CELLS = f"{HELPER_PREFIX}data_0"
_TITLE = "The xlrules cell functions read this sheet. Do not change it."
# This many rows keep the longest column's cell well under Excel's 32,767 characters.
_ROWS_A_CELL = 360
# The letters that stand for a column's values start at "(", and are the same in every code page.
# More of them would pack less well.
_FIRST_CODE, _CODES = 40, 32

# This stands for a list of variants that can be put together from their own rows.
_LISTED_BELOW = "*"


def is_on_sheet(table: Table) -> bool:
    """A table with a notice is someone else's work, and must travel with that notice."""
    return bool(table.notice)


def _texts(column: Column) -> list[str]:
    return [as_text(row.get(column.name, "")) for row in column.table.rows]


def _holds_keys(texts: Sequence[str]) -> bool:
    """Whether a column holds look-up keys, which start with a semicolon, or else is empty."""
    return all(text.startswith(";") for text in texts if text)


def _key_of(names: Text, swaps: Mapping[str, str]) -> Text:
    for old, new in swaps.items():
        names = names.swapped(old, new)
    return join(";", Text(op.LOOSE_KEY, names.swapped("|", ";|;")))


def _without_lists(texts: Sequence[str], repeats: Repeats, is_variant: Sequence[bool]) -> list[str]:
    pieces = ([one] * len(texts) if isinstance(one, str) else _texts(one) for one in repeats.entry)
    entries = list(map("".join, zip(*pieces, strict=True)))
    starts = [row for row, variant in enumerate(is_variant) if not variant]
    shorter = []
    for start, end in pairwise([*starts, len(texts)]):
        listed = "; ".join(entries[start + 1 : end])
        shorter += [_LISTED_BELOW if text and text == listed else text for text in texts[start:end]]
    return shorter


class DataSheet:
    """A cell holds many rows of one column, each followed by a bar. That takes a fraction of the room in a file.

    A table's rows may be marked as variants of the row above. A column in which no variant differs leaves them out.
    A column with few values has a cell that lists those, and another with a letter for each row.
    """

    def __init__(self, names: Names, repeats: Iterable[Repeats]) -> None:
        self._names = names
        self._repeats = {one.names.table: one for one in repeats}
        self._cells: list[str] = []
        self._searches: dict[Column, Helper] = {}
        self._places: dict[Column, int] = {}
        self._readers: dict[Table, Helper] = {}

    def place_of(self, column: Column) -> int:
        """The number of a column's first cell. It is negative if the variants are left out."""
        self._reader(column.table)
        return self._places[column]

    def _reader(self, table: Table) -> Helper:
        """Stores the table if that is not done yet, and gives the helper that reads a row of one of its columns."""
        if table in self._readers:
            return self._readers[table]
        repeats = self._repeats[table]
        is_variant = [bool(row.get("is_variant")) for row in table.rows]
        kept: dict[Column, list[str]] = {}
        for column in table.columns.values():
            if not _holds_keys(texts := _texts(column)):
                if column is repeats.list_of_variants:
                    texts = _without_lists(texts, repeats, is_variant)
                differs = any(is_variant[row] and text != texts[row - 1] for row, text in enumerate(texts))
                kept[column] = [text for row, text in enumerate(texts) if differs or not is_variant[row]]
        values_in = {one: [text for text, _ in Counter(texts).most_common()] for one, texts in kept.items()}
        few = {column: values for column, values in values_in.items() if len(values) <= _CODES}
        for column in sorted(kept, key=few.__contains__):
            sign = 1 if len(kept[column]) == len(is_variant) else -1
            self._places[column] = sign * self._stored(few.get(column, kept[column]))
        last_plain = len(self._cells) - len(few)
        for column, values in few.items():
            self._cells.append("".join(chr(_FIRST_CODE + values.index(text)) for text in kept[column]))
        self._cells.append("".join("0" if variant else "1" for variant in is_variant))

        marks = f"INDEX({_CELLS},1,{len(self._cells)})"
        without_variants = f'LEN(SUBSTITUTE(LEFT({marks},i),"0",""))'
        decoded = f"CODE(MID(INDEX({_CELLS},1,ABS(place)+{len(few)}),line,1))-{_FIRST_CODE}"
        body = f"""IF(i>0,LET(line,IF(place>0,i,{without_variants}),
            k,IF(ABS(place)>{last_plain},{decoded},line-1),
            cell,INDEX({_CELLS},1,ABS(place)+INT(k/{_ROWS_A_CELL})),
            start,FIND("¦",SUBSTITUTE("|"&cell,"|","¦",MOD(k,{_ROWS_A_CELL})+1)),
            MID(cell,start,FIND("|",cell,start)-start)),"")"""
        stored = self._names.helper("i,place", body)
        entry = "&".join(
            literal(one) if isinstance(one, str) else stored("k", self._places[one]) for one in repeats.entry
        )
        body = f"""LET(text,{stored("i", "place")},IF(text<>"{_LISTED_BELOW}",text,LET(marks,{marks},
            first,FIND("¦",SUBSTITUTE(marks,"1","¦",{without_variants}))+1,
            below,SEQUENCE(FIND("1",marks&"1",first)-first,1,first),
            MID(REDUCE("",below,LAMBDA(list,k,list&"; "&{entry})),3,9999))))"""
        return self._readers.setdefault(table, self._names.helper("i,place", body))

    def _stored(self, texts: Sequence[str]) -> int:
        assert not any("|" in text or "¦" in text for text in texts)
        place, starts = len(self._cells) + 1, range(0, len(texts), _ROWS_A_CELL)
        self._cells += ["|".join([*texts[start : start + _ROWS_A_CELL], ""]) for start in starts]
        return place

    def text_at(self, table: Table, row: str, place: object) -> str:
        return self._reader(table)(row, place)

    def number_at(self, table: Table, row: str, place: object, blank: str) -> str:
        body = (
            f'LET(figure,{self.text_at(table, "i", "place")},IF(figure="",blank,NUMBERVALUE(figure,".",",")))'
        )
        return self._names.helper("i,place,blank", body)(row, place, blank)

    def row_with(self, key: str, keys: Column) -> str:
        """The first row that has this look-up key among its own, or 0."""
        texts = _texts(keys)
        # A column that is another with its first rows blanked is not stored. The search skips those rows instead.
        skipped = next(row for row, text in enumerate(texts) if text)
        whole = next(one for one in keys.table.columns.values() if _texts(one)[skipped:] == texts[skipped:])
        if whole not in self._searches:
            self._searches[whole] = self._search(whole)
        return self._searches[whole](key, skipped)

    def _search(self, keys: Column) -> Helper:
        """Most keys can be worked out from the names, so only the others are stored."""
        names, spellings = self._repeats[keys.table].names, self._repeats[keys.table].usual_spellings
        usual = [_key_of(names, swaps) for swaps in spellings]
        others = []
        for own, *worked_out in zip(_texts(keys), *(Values().of(rule) for rule in usual), strict=True):
            assert all(key in own for key in worked_out), own
            rest = [key for key in own.split(";") if key and f";{key};" not in worked_out]
            others.append(";".join(["", *rest, ""]) if rest else "")
        body = """LET(start,FIND("¦",SUBSTITUTE("|"&cell,"|","¦",skipped+1)),
            ahead,LEFT(cell,IFERROR(FIND(wanted,cell,start),0)),
            IF(ahead="",9999,LEN(ahead)-LEN(SUBSTITUTE(ahead,"|",""))+1))"""
        row_in = self._names.helper("cell,wanted,skipped", body)
        cells = [formula(rule, lambda _: f"INDEX({_CELLS},1,{self.place_of(names)}+k)") for rule in usual]
        cells.append(f"INDEX({_CELLS},1,{self._stored(others)}+k)")
        rows = ",".join(row_in(cell, "wanted", "MAX(0,skipped-above)") for cell in cells)
        body = f"""LET(wanted,";"&SUBSTITUTE(SUBSTITUTE(key,";",""),"|","¦")&";",
            IF(wanted=";;",0,REDUCE(0,SEQUENCE({math.ceil(len(others) / _ROWS_A_CELL)},1,0),LAMBDA(found,k,
                LET(above,k*{_ROWS_A_CELL},IF(OR(found>0,above+{_ROWS_A_CELL}<=skipped),found,
                LET(i,MIN({rows}),IF(i>{_ROWS_A_CELL},0,above+i))))))))"""
        return self._names.helper("key,skipped", body)

    def name(self) -> Name:
        return Name(_CELLS, f"'{SHEET}'!$B$1:${column_letter(len(self._cells))}$1")

    def cells(self) -> list[str]:
        """The sheet's one row, which starts with the notices."""
        return [" ".join([_TITLE, *dict.fromkeys(one.table.notice for one in self._places)]), *self._cells]
