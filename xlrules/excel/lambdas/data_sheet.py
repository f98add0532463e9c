"""The hidden sheet, which holds the tables that are too large for a name, such as the bestiary."""

import math

from xlrules.engine import Column, Table
from xlrules.engine.operations import as_text
from xlrules.excel.lambdas.names import HELPER_PREFIX, Name, Names

SHEET = "xlrules data"
_CELLS = f"{HELPER_PREFIX}data_0"
_TITLE = "The xlrules cell functions read this sheet. Do not change it."
# This many rows keep the longest column's cell well under Excel's 32,767 characters.
_ROWS_A_CELL = 100


def is_on_sheet(table: Table) -> bool:
    """A table with a notice is someone else's work, and must travel with that notice."""
    return bool(table.notice)


class DataSheet:
    """A cell holds many rows of one column, each followed by a bar. That takes a fraction of the room in a file."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._cells: list[str] = []
        self._places: dict[Column, int] = {}

    def place_of(self, column: Column) -> int:
        """The number of a column's first cell."""
        if column not in self._places:
            self._places[column] = len(self._cells) + 1
            texts = [as_text(row.get(column.name, "")) for row in column.table.rows]
            assert not any("|" in text for text in texts)
            starts = range(0, len(texts), _ROWS_A_CELL)
            self._cells += ["|".join([*texts[start : start + _ROWS_A_CELL], ""]) for start in starts]
        return self._places[column]

    def text_at(self, row: str, place: object) -> str:
        cell = f"INDEX({_CELLS},place+INT((i-1)/{_ROWS_A_CELL}))"
        body = f'IF(i>0,INDEX(TEXTSPLIT({cell},"|"),1,MOD(i-1,{_ROWS_A_CELL})+1)&"","")'
        return self._names.helper("figure", "i,place", body)(row, place)

    def number_at(self, row: str, place: object, blank: str) -> str:
        body = f'LET(figure,{self.text_at("i", "place")},IF(figure="",blank,NUMBERVALUE(figure,".",",")))'
        return self._names.helper("number", "i,place,blank", body)(row, place, blank)

    def row_with(self, key: str, keys: Column) -> str:
        """The first row that has this look-up key among its own, or 0."""
        body = f"""LET(wanted,";"&SUBSTITUTE(SUBSTITUTE(key,";",""),"|","¦")&";",
            IF(wanted=";;",0,REDUCE(0,SEQUENCE(cells),LAMBDA(found,k,IF(found>0,found,LET(
                cell,INDEX({_CELLS},place+k-1),ahead,LEFT(cell,IFERROR(FIND(wanted,cell),0)),
                IF(ahead="",0,(k-1)*{_ROWS_A_CELL}+LEN(ahead)-LEN(SUBSTITUTE(ahead,"|",""))+1)))))))"""
        cells = math.ceil(len(keys.table.rows) / _ROWS_A_CELL)
        return self._names.helper("search", "key,place,cells", body)(key, self.place_of(keys), cells)

    def name(self) -> Name:
        return Name(_CELLS, f"'{SHEET}'!$A$2:$A${len(self._cells) + 1}")

    def cells(self) -> list[str]:
        """The sheet's one column, under the notices."""
        return [" ".join([_TITLE, *dict.fromkeys(one.table.notice for one in self._places)]), *self._cells]
