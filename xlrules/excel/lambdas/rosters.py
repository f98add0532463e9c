"""Prints the functions that rate a roster's rows, with its contingents, its log and today's date."""

from collections.abc import Collection, Sequence

from xlrules.engine import BLANK, Choice, Column, Expression, Number, Text, join, when
from xlrules.engine import operations as op
from xlrules.engine.expressions import any_of, words
from xlrules.engine.formulas import literal
from xlrules.engine.strays import blamed_keys, suspicion
from xlrules.engine.tables import Extension
from xlrules.excel.lambdas.arrays import cell_or_blank, is_blank
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import layout, read_row
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.programs import Frame, as_stored, program
from xlrules.excel.lambdas.tables import TableReader
from xlrules.excel.lambdas.vocabulary import REMARKS, passed_over
from xlrules.model.system import System

GRIDS = "headers_grid,rows_grid,contingents_grid,rules,log_grid,today_grid"
_NO_DATE = (
    'today: Give text such as "1015-3", or two cells: the year and the month. A LAMBDA cannot read a date.'
)
# A date's text, as in "1015-3" or "1015/3", and its two parts. The year may be below 0.
_DATE_PARTS = [
    ("written", 'SUBSTITUTE(SUBSTITUTE(INDEX(today_grid,1,1),"–","-"),"/","-")'),
    ("year_text", op.BEFORE_LAST.template.format("written", '"-"')),
    ("month_text", "MID(written,LEN(year_text)+2,9)"),
]


def parts_argument(taken: Collection[str]) -> str:
    """The grid of a function's contingents or members, given the names of its arguments."""
    return next((f"{name}_grid" for name in ("contingents", "members") if name in taken), 'HSTACK("")')


class Rosters:
    """`result` and `table` give formulas that read the grids in GRIDS.

    A rated row also has the `carried` columns, which the functions of two units read.
    """

    def __init__(
        self, names: Names, data: DataSheet, rules: HouseRules, system: System, carried: Sequence[Column]
    ) -> None:
        self._names, self.system, self.carried = names, system, carried
        table = system.roster
        # A column for a campaign's result would add one to Python's answer.
        results = [one for one in table.results if one not in system.campaign.results]
        self.reader = TableReader(names, table, passed_over(table, [*results, table.problem], REMARKS))
        self._rate = names.helper(GRIDS, self._checked(data, rules))

    def of_table(self, cells: str, parts: str) -> str:
        """The rated rows of a grid with headings, out of any campaign. It also reads `rules`."""
        return self._rate(f"CHOOSEROWS({cells},1)", f"DROP({cells},1)", parts, "rules", *['HSTACK("")'] * 2)

    def place_of(self, carried: Column) -> int:
        return len(_outputs(self.system)) + self.carried.index(carried) + 1

    def result(self, place: object) -> str:
        """Each row's problem, or else its result. `place` counts the roster's results from 1."""
        cell = f'IF(INDEX(rated,i,1)<>"",INDEX(rated,i,1),INDEX(rated,i,{place}+2))'
        return self._unless_refused(f"MAKEARRAY(ROWS(rows_grid),1,LAMBDA(i,j,{cell}))")

    def table(self) -> str:
        system, results = self.system, self.system.roster.results
        places = {result: str(place) for place, result in enumerate(results, 3)}
        every = ",".join([*places.values(), "2"])
        fewer = ",".join([*(places[one] for one in results if one not in system.campaign.results), "2"])
        headings = self._names.constant([["", "Problem", *(result.label for result in results)]])
        in_peace = f"AND({is_blank('log_grid')},{is_blank('today_grid')})"
        return self._unless_refused(
            f"""LET(whole,VSTACK({headings},TAKE(rated,ROWS(rows_grid),{len(results) + 2})),
                IF({in_peace},CHOOSECOLS(whole,{fewer}),CHOOSECOLS(whole,{every})))"""
        )

    def _unless_refused(self, answer: str) -> str:
        return f"LET(rated,{self._rate(GRIDS)},IF(COLUMNS(rated)=1,rated,{answer}))"

    def _checked(self, data: DataSheet, rules: HouseRules) -> str:
        """One cell with a refusal, or for each row its problem, its message and its results."""
        names, system, calendar = self._names, self.system, self.system.campaign.log.calendar
        readers = {system.roster: ("roster", "headers", self.reader)}
        for table, cells in (system.parts, "contingents_grid"), (system.log, "log_grid"):
            if table:
                reader = TableReader(names, table, passed_over(table, [table.problem], ()))
                readers[table] = cells, table.name, reader
        inputs: dict[Frame, list[Column]] = rules.inputs | {table: layout(table) for table in readers}
        inputs[None] = [*inputs[None], *layout(calendar)]
        rate = program(
            names,
            data,
            inputs,
            [*_outputs(system), *map(as_stored, self.carried)],
            system.roster,
            _for_one_force(system),
        )
        arrays = rules.arrays | {table: reader.rows(cells) for table, (cells, _, reader) in readers.items()}
        arrays[None] = f"HSTACK({arrays[None]},day)"

        complaints = [rules.complaint, self._date_complaint(data)]
        for table, (cells, argument, reader) in readers.items():
            wrong = reader.complaint(cells, literal(argument))
            complaints.append(wrong if table is system.roster else f'IF({is_blank(cells)},"",{wrong})')
        if system.parts is None:
            none = literal(f"contingents: {system.title} has none. Leave this out.")
            complaints.append(f'IF({is_blank("contingents_grid")},"",{none})')
        said = [(f"wrong_{number}", complaint) for number, complaint in enumerate(complaints)]
        bindings = [("roster", "VSTACK(headers_grid,rows_grid)"), rules.binding, ("day", self._date()), *said]
        answer = first_complaint([(f'{one}<>""', f"HSTACK({one})") for one, _ in said], rate(arrays))
        shapes = [
            ("ROWS(headers_grid)>1", 'HSTACK("headers: Give one row of headings.")'),
            (
                "COLUMNS(headers_grid)<>COLUMNS(rows_grid)",
                'HSTACK("rows: Give as many columns as there are headings.")',
            ),
        ]
        return first_complaint(shapes, let(bindings, answer))

    def _date(self) -> str:
        """The calendar's cleaned row."""
        log, names = self.system.campaign.log, self._names
        from_text: dict[Column, tuple[str, int]] = {
            log.today_year: ("year_text", 1),
            log.today_month: ("month_text", 2),
        }
        cells = []
        for field in log.calendar.fields:
            text, place = from_text.get(field, ('""', 0))
            from_cells = cell_or_blank(names, "TOROW(today_grid)", 1, place)
            cells.append(f"IF(ROWS(today_grid)*COLUMNS(today_grid)=1,{text},{from_cells})")
        return let(_DATE_PARTS, read_row(names, log.calendar, f"HSTACK({','.join(cells)})", "1"))

    def _date_complaint(self, data: DataSheet) -> str:
        calendar = self.system.campaign.log.calendar
        problem = program(self._names, data, {None: layout(calendar)}, [calendar.problem])
        size, shape = "ROWS(today_grid)*COLUMNS(today_grid)", op.WITHOUT_DIGITS.template.format("written")
        has_one_dash = f'OR({shape}="-",AND({shape}="--",LEFT(written,1)="-"))'
        is_date = let(_DATE_PARTS, f'AND({has_one_dash},SUBSTITUTE(year_text,"-","")<>"",month_text<>"")')
        cases = [
            (is_blank("today_grid"), '""'),
            (f"OR({size}>2,AND({size}=1,NOT({is_date})))", literal(_NO_DATE)),
        ]
        checked = f'LET(said,INDEX({problem({None: "day"})},1,1),IF(said="","","today: "&said))'
        return self._names.helper("today_grid,day", first_complaint(cases, checked))("today_grid,day")


def _outputs(system: System) -> list[Expression]:
    roster = system.roster
    results = [Expression(op.IF, roster.sound, result, BLANK) for result in roster.results]
    pointers = (_pointer(link) for link in _links(system))
    problem = Extension(roster, "lambdas").text_step(
        "pointed_problem", words(roster.problem.given, join(roster.problem, "", *pointers)), always=True
    )
    return [problem, problem.otherwise(roster.message), *results]


def _links(system: System) -> list[Choice]:
    return [link for link in (system.part_of, system.campaign.log.force) if link]


def _pointer(link: Choice) -> Text:
    """Names an owner's first faulty contingent or log row, or else a stray that it may own.

    A range has no Problem column in which the DM could find that row.
    """
    members, owners = link.typed.table, link.listing.table
    is_blamed = any_of(key.given for key in blamed_keys(link))
    owner = when(is_blamed, 0, when(link.given & members.problem.given, link.row, -1))
    at_fault = Extension(members, "lambdas").step("at_fault", when(members.used, owner, -1), always=True)
    own = at_fault.position_of(owners.row)
    stray = when(suspicion(link).otherwise(0) > 0, at_fault.position_of(0))
    row = Extension(owners, "lambdas").step(f"faulty_{members.name}", when(own > 0, own, stray), always=True)
    return words(row > 0, join(f" See {members.name}, row ", row, ": ", members.problem.at(row)))


def _for_one_force(system: System) -> dict[Column, Expression]:
    """One log or table of contingents may serve a call on each row. `with_other_owners_unseen` does this in Python."""
    rules: dict[Column, Expression] = {}
    for link in _links(system):
        unclaimed = link.typed.table.columns["unclaimed"]
        assert isinstance(unclaimed.rule, Number)
        rules[unclaimed] = when(system.roster.one.sum().equals(1) & link.typed.given, 0, unclaimed.rule)
    return rules
