"""The hidden sheet, which holds the tables that are too large for a name, such as the bestiary."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from xlrules.engine import Column, Table, Text, join
from xlrules.engine import operations as op
from xlrules.engine.formulas import formula, literal
from xlrules.excel.lambdas.names import HELPER_PREFIX, ITSELF, Helper, Name, Names
from xlrules.excel.lambdas.variants import LISTED_BELOW, Variants, bare_key, texts_of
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
# These stand for variables in the rule for a cell's keys.
_variables = Table("data_sheet")
_NAMES, _LINK = map(_variables.given_text, ("names", "link"))


def is_on_sheet(table: Table) -> bool:
    """A table with a notice is someone else's work, and must travel with that notice."""
    return bool(table.notice)


def _holds_keys(texts: Sequence[str]) -> bool:
    """Whether a column holds look-up keys, which start with a semicolon, or else is empty."""
    return all(text.startswith(";") for text in texts if text)


def _keys_of(names: Text, swaps: Mapping[str, str]) -> Text:
    """Turns a cell of names into a cell of their keys, each with the link after it if that is not blank."""
    names = names.swapped("|", join(_LINK, "|"))
    for old, new in swaps.items():
        names = names.swapped(old, new)
    return join(";", Text(op.LOOSE_KEY, names.swapped("|", ";|;")))


class DataSheet:
    """A cell holds many rows of one column, each followed by a bar. That takes a fraction of the room in a file.

    A column may leave out the table's variants. One cell has a 1 for each row that starts a family, and a 0 for others.
    A column with few values has a cell that lists those, and another with a letter for each row.
    """

    def __init__(self, names: Names, repeats: Iterable[Repeats]) -> None:
        self._names = names
        self._variants = {one.names.table: Variants(one) for one in repeats}
        self._cells: list[str] = []
        self._searches: dict[Column, Helper] = {}
        self._places: dict[Column, int] = {}
        self._readers: dict[Table, Helper] = {}
        self._unusual_keys: dict[Column, int] = {}
        self._marks: dict[Table, str] = {}

    def place_of(self, column: Column) -> int:
        """The number of a column's first cell. It is negative if the variants are left out."""
        self._reader(column.table)
        return self._places[column]

    def _reader(self, table: Table) -> Helper:
        """Stores the table if that is not done yet, and gives the helper that reads a row of one of its columns."""
        if table in self._readers:
            return self._readers[table]
        variants = self._variants[table]
        repeats, is_variant = variants.repeats, variants.is_variant
        kept = {one: variants.kept(one) for one in table.columns.values() if not _holds_keys(texts_of(one))}
        # Keys pack best just before the names that they are like.
        self._unusual_keys |= {
            one: self._stored(variants.unusual_keys(one))
            for one in table.columns.values()
            if one not in kept and all(texts_of(one))
        }
        values_in = {one: [text for text, _ in Counter(texts).most_common()] for one, texts in kept.items()}
        few = {column: values for column, values in values_in.items() if len(values) <= _CODES}
        for column in sorted(kept, key=few.__contains__):
            sign = 1 if len(kept[column]) == len(is_variant) else -1
            self._places[column] = sign * self._stored(few.get(column, kept[column]))
        last_plain = len(self._cells) - len(few)
        for column, values in few.items():
            self._cells.append("".join(chr(_FIRST_CODE + values.index(text)) for text in kept[column]))
        self._cells.append("".join("0" if variant else "1" for variant in is_variant))

        marks = self._marks[table] = f"INDEX({_CELLS},1,{len(self._cells)})"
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
        lists = self._names.helper(
            "family",
            f"""MID(REDUCE("",DROP({self._family(table, "family")},1),LAMBDA(list,k,list&"; "&{entry})),3,9999)""",
        )
        ending = f"{literal(variants.link)}&LOWER({stored('i', self._places[variants.ending])})"
        body = f"""LET(text,{stored("i", "place")},IF(text="","",IF(text="{LISTED_BELOW}",{lists(without_variants)},
            IF(AND(place={self._places[repeats.names]},MID({marks},i,1)="0"),text&{ending},text))))"""
        return self._readers.setdefault(table, self._names.helper("i,place", body))

    def _family(self, table: Table, number: str) -> str:
        """A formula for the rows of a family."""
        body = f"""LET(marks,{self._marks[table]},top,FIND("¦",SUBSTITUTE(marks,"1","¦",number)),
            SEQUENCE(FIND("1",marks&"1",top+1)-top,1,top))"""
        return self._names.helper("number", body)(number)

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
        texts = texts_of(keys)
        # A column that is another with its first rows blanked is not stored. The search skips those rows instead.
        skipped = next(row for row, text in enumerate(texts) if text)
        whole = next(one for one in keys.table.columns.values() if texts_of(one)[skipped:] == texts[skipped:])
        if whole not in self._searches:
            self._searches[whole] = self._search(whole)
        return self._searches[whole](key, self._variants[keys.table].is_variant[:skipped].count(False))

    def _search(self, keys: Column) -> Helper:
        """Finds the family first, and then any variant. If it has no such variant, a later family may."""
        table, variants = keys.table, self._variants[keys.table]
        link, ending = bare_key(variants.link), self.text_at(table, "i", self.place_of(variants.ending))
        family = self._family_search(keys)("start", f'IF(is_variant,{literal(variants.link)},"")', "skipped")
        is_it = f'IF(i=MIN(below),FALSE,EXACT(start&{op.LOOSE_KEY.template.format(ending)},bare&";"))'
        body = f"""LET(bare,SUBSTITUTE(SUBSTITUTE(key,";",""),"|","¦"),
            is_variant,ISNUMBER(FIND("{link}",bare)),start,LEFT(bare,FIND("{link}",bare&"{link}")+{len(link) - 1}),
            family,IF(bare="",0,{family}),
            IF(family=0,0,LET(below,{self._family(table, "family")},
                own,IF(is_variant,REDUCE(0,below,LAMBDA(found,i,IF(found>0,found,IF({is_it},i,0)))),MIN(below)),
                IF(own>0,own,{ITSELF}(key,family)))))"""
        return self._names.helper("key,skipped", body)

    def _family_search(self, keys: Column) -> Helper:
        """Most keys can be worked out from the names, so only the others are stored."""
        variants = self._variants[keys.table]
        repeats, families = variants.repeats, variants.is_variant.count(False)
        body = """LET(start,FIND("¦",SUBSTITUTE("|"&cell,"|","¦",skipped+1)),
            ahead,LEFT(cell,IFERROR(FIND(";"&key&";",cell,start),0)),
            IF(ahead="",9999,LEN(ahead)-LEN(SUBSTITUTE(ahead,"|",""))+1))"""
        row_in = self._names.helper("cell,key,skipped", body)
        read: dict[object, str] = {
            _NAMES: f"INDEX({_CELLS},1,{abs(self.place_of(repeats.names))}+k)",
            _LINK: "link",
        }
        cells = [formula(_keys_of(_NAMES, swaps), read.__getitem__) for swaps in repeats.usual_spellings]
        cells.append(f"INDEX({_CELLS},1,{self._unusual_keys[keys]}+k)")
        rows = ",".join(row_in(cell, "key", "MAX(0,skipped-above)") for cell in cells)
        body = f"""REDUCE(0,SEQUENCE({math.ceil(families / _ROWS_A_CELL)},1,0),LAMBDA(found,k,
            LET(above,k*{_ROWS_A_CELL},IF(OR(found>0,above+{_ROWS_A_CELL}<=skipped),found,
            LET(i,MIN({rows}),IF(i>{_ROWS_A_CELL},0,above+i))))))"""
        return self._names.helper("key,link,skipped", body)

    def name(self) -> Name:
        return Name(_CELLS, f"'{SHEET}'!$B$1:${column_letter(len(self._cells))}$1")

    def cells(self) -> list[str]:
        """The sheet's one row, which starts with the notices."""
        return [" ".join([_TITLE, *dict.fromkeys(one.table.notice for one in self._places)]), *self._cells]
