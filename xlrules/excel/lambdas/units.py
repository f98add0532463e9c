"""Finds and rates the two units of a call. Each is a name from a roster or a bestiary, or a row under headings."""

from collections.abc import Collection, Sequence

from xlrules.engine import Column
from xlrules.engine import operations as op
from xlrules.engine.formulas import literal
from xlrules.engine.kinds import MOST_CREATURES
from xlrules.excel.lambdas.arrays import cell_or_blank, is_blank, is_range, position, quoted
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.rosters import Rosters, parts_argument
from xlrules.model.contests import asked_count

_SEVERAL = "A LAMBDA takes one unit a side. For several, use xlwings."
_NOT_AS_SPELT = "The roster has such a unit. Spell it as the roster does, with no other weapon."


class Units:
    """`layout` has the columns of the array that `both` gives. With `recounts`, a head count changes the figures."""

    def __init__(self, names: Names, data: DataSheet, rosters: Rosters, recounts: bool) -> None:
        self._names, self._data, self._rosters, self._system = names, data, rosters, rosters.system
        roster = self._system.roster
        self.layout: list[Column] = [roster.row, asked_count(roster), *rosters.carried]
        unit = names.helper("side,roster,parts,rules,blamed", self._one(recounts))
        refusals = [
            (
                f"NOT({is_blank(name + '_grid')})",
                f'HSTACK("{name}: This LAMBDA cannot follow a campaign. Use xlwings.")',
            )
            for name in ("log", "today")
        ]
        bindings = [
            (one, unit(f"{one}_grid", "roster,parts,rules", f"{one}_name")) for one in ("first", "second")
        ]
        refused = [(f"COLUMNS({one})=1", one) for one, _ in bindings]
        body = let(bindings, first_complaint(refused, "VSTACK(HSTACK(1,first),HSTACK(2,second))"))
        parameters = "first_grid,second_grid,first_name,second_name,roster,parts,rules,log_grid,today_grid"
        self._both = names.helper(parameters, first_complaint(refusals, body))

    def both(self, sides: Sequence[str], taken: Collection[str]) -> str:
        """A formula for a row for each unit, or for one cell with a refusal. `taken` are the function's arguments."""
        roster = "roster_grid" if "roster" in taken else 'HSTACK("")'
        grids = (f"{side}_grid" for side in sides)
        return self._both(
            *grids, *map(literal, sides), roster, parts_argument(taken), "rules,log_grid,today_grid"
        )

    def _one(self, recounts: bool) -> str:
        """One cell with a refusal, or else the head count that was asked for and the carried columns."""
        system, rosters = self._system, self._rosters
        alone = f"VSTACK({literal(system.name.label)},name)"
        found = [
            ("is_range", is_range("side")),
            ("text", "INDEX(side,1,1)"),
            ("number", self._head_count("text")),
            ("known", self._names_on_the_roster()),
            ("whole", self._row_of("text")),
            ("count", 'IF(OR(is_range,whole>0),"",number)'),
            ("name", f"""IF(count="",text,{op.BEHIND.template.format("text", '" "')})"""),
            ("at", f"IF(is_range,0,{self._row_of('name')})"),
            ("table", f"IF(is_range,side,IF(at>0,roster,{alone}))"),
            ("line", "MAX(2,at)"),
            (
                "in_roster",
                f"""IF({is_blank("roster")},"",{rosters.reader.complaint("roster", '"roster"')})""",
            ),
            ("in_side", f"""IF(is_range,{rosters.reader.complaint("side", "blamed")},"")"""),
        ]

        def blamed(formula: str) -> str:
            return f'HSTACK(blamed&": "&{formula})'

        is_unlisted = "AND(NOT(is_range),at=0)"
        marks = ",".join(f'ISNUMBER(FIND("{mark}",name))' for mark in (",", ";", " and ", " + ", " & "))
        is_several = f"AND({is_unlisted},OR({marks}))"
        before_rating = [
            ('in_roster<>""', "HSTACK(in_roster)"),
            (
                'IF(is_range,ROWS(side)<>2,text="")',
                blamed('"Give a name, or a row of headings with one unit below it."'),
            ),
            ('in_side<>""', "HSTACK(in_side)"),
            ("at<0", blamed(f'{quoted("name")}&" is on the roster twice. Rename one."')),
            (
                f'IF(count="",FALSE,OR(count<1,count>{MOST_CREATURES}))',
                blamed(literal(f"Give a head count from 1 to {MOST_CREATURES:,}.")),
            ),
        ]
        after_rating = [
            ("COLUMNS(rated)=1", "rated"),
            ('INDEX(rated,line-1,1)<>""', blamed(f'IF({is_several},"{_SEVERAL}",INDEX(rated,line-1,1))')),
        ]
        if tables := system.roll_tables:
            # Python takes "wolves with bite" for the roster's own Wolf.
            unarmed = op.BEFORE.template.format("name", '" with "')
            is_listed = (
                f"OR({self._row_of(unarmed)}<>0,{self._spells_a_known_monster(unarmed, tables.spellings)})"
            )
            after_rating.append((f"IF({is_unlisted},{is_listed},FALSE)", blamed(literal(_NOT_AS_SPELT))))
        else:
            unknown = f'IF({is_several},"{_SEVERAL}",{quoted("name")}&" is not on the roster.")'
            before_rating.append((is_unlisted, blamed(unknown)))
        cells = f'IF(count="",table,{self._recounted()})' if recounts else "table"
        rating = [("cells", cells), ("rated", rosters.of_table("cells", "parts"))]
        carried = f"DROP(CHOOSEROWS(rated,line-1),0,{rosters.place_of(rosters.carried[0]) - 1})"
        answer = first_complaint(after_rating, f'HSTACK(IF(count="",0,count),{carried})')
        return let(found, first_complaint(before_rating, let(rating, answer)))

    def _spells_a_known_monster(self, name: str, spellings: Column) -> str:
        """Whether one of the `known` names is the same monster's, in either edition."""
        key = op.LOOSE_KEY.template.format(op.BEFORE.template.format("text", '" (20"'))
        row = self._names.helper("text", f'IF(text="",0,{self._data.row_with(key, spellings)})')
        return f"LET(wanted,{row(name)},SUM(MAP(known,LAMBDA(own,IF({row('own')}=wanted,wanted,0))))>0)"

    def _head_count(self, text: str) -> str:
        """The number that starts text such as "1,200 guards", or ""."""
        word, rest = (one.template.format("text", '" "') for one in (op.BEFORE, op.BEHIND))
        digits = 'IF(LEFT(RIGHT(word,4),1)=",",SUBSTITUTE(word,",",""),word)'
        is_counted = f'AND({op.WITHOUT_DIGITS.template.format("digits")}="",{rest}<>"")'
        return self._names.helper(
            "text", f'LET(word,{word},digits,{digits},IF({is_counted},VALUE(digits),""))'
        )(text)

    def _place_of(self, field: Column, cells: str) -> str:
        return position(field.table.fields.index(field) + 1, self._rosters.reader.meanings(cells))

    def _names_on_the_roster(self) -> str:
        cell = cell_or_blank(self._names, "roster", "IF(i=1,0,i)", "place")
        place = self._place_of(self._system.name, "roster")
        return f"LET(place,{place},MAKEARRAY(ROWS(roster)+1,1,LAMBDA(i,j,{cell})))"

    def _row_of(self, name: str) -> str:
        """Its row among the `known` names, with or without a final s. It is 0 if none has it, and -1 if two do."""
        singular = 'IF(RIGHT(name,1)="s",LEFT(name,LEN(name)-1),name)'
        rows = "SUM(IF(known=spelling,1,0))"
        body = f"""REDUCE(0,HSTACK(name,{singular},name&"s"),LAMBDA(found,spelling,
            IF(OR(found<>0,spelling=""),found,IF({rows}>1,-1,SUM(IF(known=spelling,SEQUENCE(ROWS(known)),0))))))"""
        return self._names.helper("name,known", body)(name, "known")

    def _recounted(self) -> str:
        """The table with the head count on the unit's line, in a new column if it has none for that."""
        size, names = self._system.campaign.typed, self._names
        kept = cell_or_blank(names, "table", "i", "j")
        cell = f'IF(AND(j=place,i=1),heading,IF(AND(j=place,i=line),count&"",{kept}))'
        body = f"""LET(place,IF(own>0,own,COLUMNS(table)+1),
            MAKEARRAY(ROWS(table),COLUMNS(table)+1,LAMBDA(i,j,{cell})))"""
        recounted = names.helper("table,line,count,own,heading", body)
        return recounted("table,line,count", self._place_of(size, "table"), literal(size.label))
