"""Reads the `rules` argument: house rules, lists such as kit, and a CRT. `excel/cells/rules.py` has its forms."""

from collections.abc import Sequence

from xlrules.engine import Column, Table, Text, Values, join, when
from xlrules.engine.expressions import words_first
from xlrules.engine.formulas import literal
from xlrules.engine.tables import Extension
from xlrules.excel.lambdas.arrays import cell_or_blank, count_filled, is_blank, position, quoted
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import blank_row, layout, read_row, read_rows
from xlrules.excel.lambdas.folding import Reading
from xlrules.excel.lambdas.names import Names, first_complaint
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.excel.lambdas.vocabulary import known, known_fields, places_among
from xlrules.model.system import System

_NOT_RULES = "Give a range with a rule's name in each row, and its value in the next column."
_UNKNOWN = " is not a house rule that the LAMBDAs know. Spell it as the reference does."


class HouseRules:
    """Its formulas read a grid named `rules`, and what `binding` works out from that."""

    def __init__(self, names: Names, data: DataSheet, system: System) -> None:
        self._names, self._system = names, system
        self._fields = [field for table in (system.house_rules, *system.lists) for field in table.fields]
        # A CRT is two lists: its column headings, and its rows. A DM gives both as one block, headed "row".
        self._crt = [table for table in system.lists if table.name.startswith("crt")]
        self.inputs: dict[Frame, list[Column]] = {table: layout(table) for table in system.lists}
        self.inputs[None] = layout(system.house_rules)
        # The formula for each array in `inputs`.
        self.arrays: dict[Frame, str] = {
            table: names.apart(self._list(table, self._built_in(table))) for table in system.lists
        }
        self.arrays[None] = self._house_rules()
        self.binding = "meant", self._meanings()
        self.complaint = self._complaint(data)

    def _crt_top(self) -> str:
        return position('"row"', 'VSTACK(CHOOSECOLS(rules,1),"")')

    def _meanings(self) -> str:
        """For each row, the number of its field. It is 0 if the row sets nothing, and -1 if it is not understood."""
        house, names = self._system.house_rules, self._names
        listed = known(names, ([one.key] for one in self._fields if one.table is not house))
        lines = f"VSTACK({known_fields(names, house)},{listed})"
        body = f"""IF({is_blank("rules")},VSTACK(0,0),LET(top,{self._crt_top()},
            places,{places_among(names, lines, 'VSTACK(CHOOSECOLS(rules,1),"")')},
            VSTACK(MAP(SEQUENCE(ROWS(rules)),LAMBDA(i,LET(
                k,INDEX(places,i,1),
                IF(AND(top>0,i>=top),0,IF(k>{len(house.fields)},k,
                IF(OR({cell_or_blank(names, "rules", "i", 2)}="",INDEX(rules,i,1)="rule"),0,IF(k=0,-1,k))))))),0)))"""
        return names.helper("rules", body)("rules")

    def _built_in(self, table: Table) -> str:
        values = Values()
        rows = list(zip(*(values.column(one).tolist() for one in layout(table)[3:]), strict=True))
        return self._with_two_rows(table, rows)

    def _with_two_rows(self, table: Table, rows: Sequence[Sequence[float | str]]) -> str:
        """The array of `layout`. It has at least two rows, since some functions take one cell for no array."""
        names = self._names
        numbered = names.helper("cells", "LET(i,SEQUENCE(ROWS(cells)),HSTACK(i,i/i,LEFT(i,0),cells))")
        parts = [numbered(names.constant(rows))] if rows else []
        parts += [blank_row(names, table, number, 0) for number in range(len(rows) + 1, 3)]
        return parts[0] if len(parts) == 1 else f"VSTACK({','.join(parts)})"

    def _house_rules(self) -> str:
        table, names = self._system.house_rules, self._names
        cell = cell_or_blank(names, "rules", position("k", "meant"), 2)
        typed = f"MAP(SEQUENCE(1,{len(table.fields)}),LAMBDA(k,{cell}))"
        read = read_row(names, table, typed, "1", known_fields(names, table))
        body = f"IF(MAX(meant)=0,{blank_row(names, table, 1, 1)},{read})"
        return names.helper("rules,meant", body)("rules", "meant")

    def _list(self, table: Table, otherwise: str) -> str:
        names, width = self._names, len(table.fields)
        before = self._fields.index(table.fields[0])
        cell = cell_or_blank(names, "rules", position("before+j", "meant"), "i+1")
        typed = f"MAKEARRAY(MAX(2,COLUMNS(rules)-1),width,LAMBDA(i,j,{cell}))"
        # It gives 0 if the list is not typed.
        body = f"IF(SUM((meant>before)*(meant<=before+width))>0,{typed},0)"
        cells = names.helper("rules,meant,before,width", body)("rules,meant", before, width)
        if table in self._crt:
            cells = f"IF({self._crt_top()}>0,{self._from_crt(table)},{cells})"
        read = read_rows(names, table, f"{count_filled('x')}>0")
        body = f"LET(cells,{cells},IF(ROWS(cells)>1,{read},otherwise))"
        return names.helper("rules,meant,otherwise", body)("rules,meant", otherwise)

    def _from_crt(self, table: Table) -> str:
        if table is self._crt[0]:
            height, cell = "COLUMNS(rules)-1", cell_or_blank(self._names, "rules", "top", "i+1")
        else:
            height, cell = "ROWS(rules)-top", cell_or_blank(self._names, "rules", "top+i", "j")
        return f"LET(top,{self._crt_top()},MAKEARRAY(MAX(2,{height}),{len(table.fields)},LAMBDA(i,j,{cell})))"

    def _crt_complaint(self) -> str:
        if not self._crt:
            return literal(f"{self._system.title} has no CRT. Leave that out.")
        columns, rows = (table.room for table in self._crt)
        cell = cell_or_blank(self._names, "rules", "top+i-1", "j")

        def filled(test: str) -> str:
            return count_filled(
                f'MAKEARRAY(ROWS(rules)-top+1,COLUMNS(rules),LAMBDA(i,j,IF({test},{cell},"")))'
            )

        headings, numbers = filled("AND(i=1,j>1)"), filled("AND(i>1,j=1)")
        is_wrong = f"OR({headings}=0,{numbers}=0,{numbers}>{rows},{filled(f'j>{columns + 1}')}>0)"
        message = f"The CRT needs 1 to {columns} columns of dice, and 1 to {rows} rows."
        return f'IF({is_wrong},{literal(message)},"")'

    def _complaint(self, data: DataSheet) -> str:
        """Whatever is wrong with the rules stops the whole call, since every answer could be wrong."""
        names, system = self._names, self._system
        problems = program(names, data, self.inputs, [_first_problem(system.house_rules, system.lists)])
        # A built-in list has no problem, so it is needed here only if another's checks read it.
        needed = {
            column.table
            for table in (system.house_rules, *system.lists)
            for column in Reading(self.inputs).columns_read([table.problem])
            if column.table is not table
        }
        arrays = self.arrays | {
            table: self._list(table, self._with_two_rows(table, []))
            for table in system.lists
            if table not in needed
        }
        name = "INDEX(rules,{},1)".format
        twice = "MAP(SEQUENCE(ROWS(meant)),LAMBDA(i,IF(INDEX(meant,i)>0,IF(MATCH(INDEX(meant,i),meant,0)<i,i,0),0)))"
        cases = [
            ("unknown>0", f"{quoted(name('unknown'))}&{literal(_UNKNOWN)}"),
            ("twice>0", f'{quoted(name("twice"))}&" is given twice. Remove one."'),
            ('crt<>""', "crt"),
            ("MAX(top,MAX(meant))=0", literal(_NOT_RULES)),
        ]
        body = f"""IF({is_blank("rules")},"",LET(top,{self._crt_top()},crt,IF(top=0,"",{self._crt_complaint()}),
            unknown,{position(-1, "meant")},twice,MAX({twice}),
            said,{first_complaint(cases, f"INDEX({problems(arrays)},1,1)")},IF(said="","","rules: "&said)))"""
        return names.helper("rules,meant", body)("rules", "meant")


def _first_problem(house_rules: Table, lists: Sequence[Table]) -> Text:
    cases = [(house_rules.problem.given, join(f"{house_rules.title}: ", house_rules.problem))]
    for table in lists:
        faulty = Extension(table, "lambdas").step("faulty", when(table.problem.given), always=True)
        row = faulty.position_of(1)
        cases.append((row > 0, join(f"{table.title}, entry ", row, ": ", table.problem.at(row))))
    return words_first(cases)
