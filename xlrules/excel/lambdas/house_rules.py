"""Reads the `rules` argument: house rules, lists such as kit, and a CRT. `excel/cells/rules.py` has its forms."""

from collections.abc import Sequence

from xlrules.engine import Column, Table, Text, Values, join, when
from xlrules.engine.expressions import words_first
from xlrules.engine.formulas import literal
from xlrules.engine.tables import Extension
from xlrules.excel.lambdas.arrays import cell_or_blank, count_filled, is_blank, position, quoted
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import layout, read_row, read_rows
from xlrules.excel.lambdas.names import Names, first_complaint
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.excel.lambdas.vocabulary import place_among, spellings
from xlrules.model.system import System

_NOT_RULES = "Give a range with a rule's name in each row, and its value in the next column."
_UNKNOWN = " is not a house rule that the LAMBDAs know. Spell it as the reference does."


class HouseRules:
    """Its formulas read a grid named `rules`, and what `binding` works out from that."""

    def __init__(self, names: Names, data: DataSheet, system: System) -> None:
        self._names, self._system = names, system
        self._fields = [field for table in (system.house_rules, *system.lists) for field in table.fields]
        # The headings and the rows of a table that is given whole, under the heading "row".
        self._crt = [table for table in system.lists if table.name.startswith("crt")]
        self.inputs: dict[Frame, list[Column]] = {table: layout(table) for table in system.lists}
        self.inputs[None] = layout(system.house_rules)
        # Each formula gives one of those arrays.
        self.arrays: dict[Frame, str] = {table: self._list(table) for table in system.lists}
        self.arrays[None] = self._house_rules()
        self.binding = "meant", self._meanings()
        self.complaint = self._complaint(data)

    def _crt_top(self) -> str:
        return position('"row"', 'VSTACK(CHOOSECOLS(rules,1),"")')

    def _meanings(self) -> str:
        """For each row, the number of its field. It is 0 if the row sets nothing, and -1 if it is not understood."""
        house, names = self._system.house_rules, self._names
        groups = [spellings(one) if one.table is house else [one.key] for one in self._fields]
        body = f"""IF({is_blank("rules")},VSTACK(0,0),LET(top,{self._crt_top()},
            VSTACK(MAP(SEQUENCE(ROWS(rules)),LAMBDA(i,LET(
                k,{place_among(names, groups, "INDEX(rules,i,1)")},
                IF(AND(top>0,i>=top),0,IF(k>{len(house.fields)},k,
                IF(OR({cell_or_blank(names, "rules", "i", 2)}="",INDEX(rules,i,1)="rule"),0,IF(k=0,-1,k))))))),0)))"""
        return names.helper("rule_names", "rules", body)("rules")

    def _built_in(self, table: Table, height: int) -> str:
        values = Values(sizes={} if table.rows else {table: 1})
        columns = layout(table)
        rows = list(zip(*(values.column(column).tolist() for column in columns), strict=True))
        if len(rows) < height:
            rows.append((height, 0, *(column.default for column in columns[2:])))
        return self._names.constant(rows)

    def _house_rules(self) -> str:
        table, names = self._system.house_rules, self._names
        cell = cell_or_blank(names, "rules", position("k", "meant"), 2)
        typed = f"MAP(SEQUENCE(1,{len(table.fields)}),LAMBDA(k,{cell}))"
        body = f"IF(MAX(meant)=0,{self._built_in(table, 1)},{read_row(names, table, typed, '1')})"
        return names.helper("house_rules", "rules,meant", body)("rules", "meant")

    def _list(self, table: Table) -> str:
        names, width = self._names, len(table.fields)
        before = self._fields.index(table.fields[0])
        cell = cell_or_blank(names, "rules", position(f"{before}+j", "meant"), "i+1")
        typed = f"MAKEARRAY(MAX(2,COLUMNS(rules)-1),{width},LAMBDA(i,j,{cell}))"
        cases = [(f"SUM((meant>{before})*(meant<={before + width}))>0", typed)]
        if table in self._crt:
            cases.insert(0, (f"{self._crt_top()}>0", self._from_crt(table)))
        read = [(test, read_rows(names, table, cells, f"{count_filled('x')}>0")) for test, cells in cases]
        body = first_complaint(read, self._built_in(table, 2))
        return names.helper("rule_list", "rules,meant", body)("rules", "meant")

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
        problems = program(
            names, data, "rule_problems", self.inputs, [_first_problem(system.house_rules, system.lists)]
        )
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
            said,{first_complaint(cases, f"INDEX({problems(self.arrays)},1,1)")},IF(said="","","rules: "&said)))"""
        return names.helper("check_rules", "rules,meant", body)("rules", "meant")


def _first_problem(house_rules: Table, lists: Sequence[Table]) -> Text:
    cases = [(house_rules.problem.given, join(f"{house_rules.title}: ", house_rules.problem))]
    for table in lists:
        faulty = Extension(table, "lambdas").step("faulty", when(table.problem.given), always=True)
        row = faulty.position_of(1)
        cases.append((row > 0, join(f"{table.title}, entry ", row, ": ", table.problem.at(row))))
    return words_first(cases)
