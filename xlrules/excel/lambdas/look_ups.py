"""Prints a function that looks figures up by name in a built-in list."""

from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import is_blank, quoted
from xlrules.excel.lambdas.cell_by_cell import grid_of, rule_answers
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names
from xlrules.excel.lambdas.vocabulary import known_fields, place_among
from xlrules.model.functions import LookUpFunction


def look_up(names: Names, data: DataSheet, rules: HouseRules, function: LookUpFunction) -> str:
    table, fields = function.listing.table, function.fields
    name, field = (each.column for each in function.parameters)
    assert name is not None and field is not None
    columns = [table.columns[one.name] for one in fields]
    place = f"INDEX({names.column(map(data.place_of, columns))},k)"
    roster = function.system.roster
    headings = known_fields(names, roster)
    places = ",".join(str(roster.fields.index(one) + 1) for one in fields)
    offered = f"CHOOSEROWS({headings},{places})"
    is_text = f"INDEX({names.column(int(one.kind.is_text) for one in columns)},k)=1"
    as_text, as_number = data.text_at(table, "i", place), data.number_at(table, "i", place, '""')
    figure = names.helper("i,k", f"IF({is_text},{as_text},{as_number})")
    unknown = (
        f" is not a heading that the LAMBDAs know in the {table.title.lower()}. Leave it out to see them."
    )

    def one_figure(row: str) -> str:
        return f"""LET(found,{row},heading,INDEX(values,1,2),k,{place_among(names, offered, "heading")},
            IF(ISNUMBER(found),IF(k=0,"field: "&{quoted("heading")}&{literal(unknown)},
                {figure("found", "k")}),found))"""

    every_figure = f"""LET(found,TOCOL({rule_answers(names, data, rules, function, {name: "name"})}),
        IF(AND(ROWS(found)=1,ISTEXT(INDEX(found,1,1))),found,
            VSTACK({names.constant([[one.label for one in fields]])},
                MAKEARRAY(ROWS(found),{len(fields)},LAMBDA(line,k,LET(at,INDEX(found,line,1),
                    IF(ISNUMBER(at),{figure("at", "k")},IF(k=1,at,""))))))))"""
    one = rule_answers(names, data, rules, function, {name: "name", field: "field"}, one_figure)
    return f"IF({is_blank(grid_of('field'))},{every_figure},{one})"
