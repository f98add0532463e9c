"""Reads a table that is given as a range, with its headings in the first row."""

from collections.abc import Iterator, Sequence

from xlrules.engine import Table
from xlrules.engine import operations as op
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import UNREADABLE, cell_or_blank, count_filled, is_blank, position, quoted
from xlrules.excel.lambdas.entries import read_rows
from xlrules.excel.lambdas.names import Names, first_complaint
from xlrules.excel.lambdas.vocabulary import known, known_fields, places_among, spellings
from xlrules.rosters.locate.headings import stems

# Unticked boxes and formulas that give 0 are often filled down past the end, so those alone make no row.
_IS_USED = 'OR(INDEX(x,1,1)<>"",SUM(IF(x="",0,IF(x="0",0,IF(x="FALSE",0,1))))>0)'
_UNKNOWN = " is not a heading that the LAMBDAs know. Use one from the reference, or leave that column out."


class TableReader:
    """`passed_over` are the headings of columns that do not count. Each method takes a grid's variable."""

    def __init__(self, names: Names, table: Table, passed_over: Sequence[str]) -> None:
        self._names, self._table, self._width = names, table, len(table.fields)
        self._headings = known_fields(names, table)
        lines = f"VSTACK({self._headings},{known(names, ([text] for text in passed_over))})"
        # For each column, the number of its field. A higher number is passed over, and 0 is unknown.
        meant = f"HSTACK({places_among(names, lines, 'CHOOSEROWS(cells,1)')},-1)"
        self.meanings = names.helper("cells", meant)

    def complaint(self, cells: str, argument: str) -> str:
        """What is wrong with its headings, or "". `argument` is a formula for the name to blame."""
        top, required = "INDEX(cells,1,j)", [one for one in self._table.fields if one.required]
        of_column = first_complaint(
            [
                (is_blank("CHOOSECOLS(cells,j)"), '""'),
                (f'TRIM({top})=""', '"Column "&j&" needs a heading."'),
                ("INDEX(meant,1,j)=0", f"{quoted(top)}&{literal(_UNKNOWN)}"),
                (
                    f"AND(INDEX(meant,1,j)<={self._width},MATCH(INDEX(meant,1,j),meant,0)<j)",
                    f'{quoted(top)}&" means the same as another heading. Rename or remove one."',
                ),
            ]
        )
        needs = (
            f"Its first row must be headings, and must include {', '.join(one.label for one in required)}."
        )
        places = (position(self._table.fields.index(one) + 1, "meant") for one in required)
        cases = [(f"MIN(1,{','.join(places)})=0", literal(needs)), *self._ambiguities()]
        body = f"""LET(meant,{self.meanings("cells")},
            wrong,REDUCE("",SEQUENCE(COLUMNS(cells)),LAMBDA(found,j,IF(found<>"",found,{of_column}))),
            said,IF(wrong<>"",wrong,{first_complaint(cases)}),IF(said="","",blamed&": "&said))"""
        return self._names.helper("cells,blamed", body)(cells, argument)

    def _ambiguities(self) -> Iterator[tuple[str, str]]:
        """Python may take the figures under "Attack" for the attack bonus, if that has no column."""
        fields = self._table.fields
        for meant in fields:
            if meant.other_heading is None:
                continue
            for holder in fields:
                if holder is meant or stems(meant.other_heading.heading) not in map(stems, spellings(holder)):
                    continue
                own, other = (position(fields.index(one) + 1, "meant") for one in (holder, meant))
                has_digits = f"{op.WITHOUT_DIGITS.template.format('cell')}<>cell"
                is_figure = has_digits if holder.kind.is_text else 'LEFT(cell,1)="+"'
                below = f'DROP(VSTACK(CHOOSECOLS(cells,{own}),""),1)'
                figures = f"SUM(MAP({below},LAMBDA(cell,IF({is_figure},1,0))))"
                test = self._names.helper("cells,meant", f"IF(AND({own}>0,{other}=0),{figures}>0,FALSE)")
                yield (
                    test("cells", "meant"),
                    literal(
                        f"The figures under {holder.label} may be meant for {meant.label}. Add that column."
                    ),
                )

    def rows(self, cells: str) -> str:
        """The array of cleaned rows. It has at least two, since some functions take one cell for no array."""
        names = self._names
        cell = cell_or_blank(names, "given", "i+1", "INDEX(places,1,j)")
        rows = read_rows(names, self._table, self._is_used(), self._headings)
        body = f"""LET(meant,{self.meanings("given")},
            places,MAP(SEQUENCE(1,{self._width}),LAMBDA(k,{position("k", "meant")})),
            typed,MAKEARRAY(MAX(2,ROWS(given)-1),{self._width},LAMBDA(i,j,IF(INDEX(places,1,j)=0,"",{cell}))),
            cells,{self._without_doubtful_shares("typed")},{rows})"""
        return names.helper("given", body)(cells)

    def _is_used(self) -> str:
        """Below the first row of a log or of a force's parts, one that says Total is skipped, as Python skips it."""
        table = self._table
        if table.owner is None:
            return _IS_USED
        places = (at for at, one in enumerate(table.fields, 1) if at == 1 or one.name == "name")
        is_no_total = ",".join(f'INDEX(x,1,{place})<>"Total"' for place in places)
        return f"AND({_IS_USED},OR(i=1,AND({is_no_total})))"

    def _without_doubtful_shares(self, typed: str) -> str:
        """Beside a share such as 25, which has lost its % sign, a 1 may have lost its own."""
        limits = [one.kind.highest if one.kind.form == "share" else 0 for one in self._table.fields]
        if not any(limits):
            return typed
        bare = """IF(INDEX(limits,j)=0,0,
            IF(ISNUMBER(FIND("%",INDEX(cells,i,j))),0,IFERROR(VALUE(INDEX(cells,i,j)),0)))"""
        each = "MAKEARRAY(ROWS(cells),COLUMNS(cells),LAMBDA(i,j,{}))".format
        body = f"""IF({count_filled(each(f'IF({bare}>INDEX(limits,j),1,"")'))}=0,cells,
            {each(f"IF({bare}>=1,{UNREADABLE},INDEX(cells,i,j))")})"""
        return self._names.helper("cells,limits", body)(typed, self._names.column(limits))
