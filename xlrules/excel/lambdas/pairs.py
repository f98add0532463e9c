"""Reads two units from a call's arguments, and works out the figures of one's attack on the other."""

from collections.abc import Sequence

from xlrules.engine import Column, Text, words
from xlrules.engine import operations as op
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.arrays import is_blank
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.entries import layout
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint, let
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.excel.lambdas.rosters import roster_reader
from xlrules.model.roll_tables import ATTACKER, DEFENDER, RollTables
from xlrules.model.system import System

_GRIDS = "rules,meant,log_grid,today_grid"


class Pairs:
    """A pair is one row: any refusal, and then the columns of `inputs[None]`."""

    def __init__(
        self, names: Names, data: DataSheet, rules: HouseRules, system: System, declared: RollTables
    ) -> None:
        self.inputs: dict[Frame, list[Column]] = rules.inputs | {
            None: [*rules.inputs[None], *declared.figures]
        }
        roster, reader = system.roster, roster_reader(names, system)
        problems = _problem(system, ATTACKER).otherwise(declared.problem), _problem(system, DEFENDER)
        inputs = rules.inputs | {roster: layout(roster)}
        figures = program(names, data, "rate", inputs, [*problems, *declared.figures.values()])
        first, second = (f"CHOOSEROWS({reader.rows(side)},1)" for side in ("attacking", "defending"))
        arrays = rules.arrays | {roster: f"VSTACK({first},HSTACK({DEFENDER},DROP({second},0,1)))"}

        complaints, bindings, faults = [rules.complaint], [], []
        for argument in "log", "today":
            refusal = literal(
                f"{argument}: This LAMBDA cannot follow a campaign. Leave it out, or use xlwings."
            )
            complaints.append(f'IF({is_blank(f"{argument}_grid")},"",{refusal})')
        for place, side in enumerate(("attacking", "defending"), 1):
            bindings.append((side, _as_table(names, system, f"{side}_grid")))
            refusal = f'{side}_name&": Give a row of headings, with one unit below it."'
            complaints.append(f"IF(ROWS({side})<>2,{refusal},{reader.complaint(side, f'{side}_name')})")
            fault = f"INDEX(figures,1,{place})"
            faults.append((f'{fault}<>""', f'HSTACK({side}_name&": "&{fault})'))
        said = [(f"wrong_{number}", complaint) for number, complaint in enumerate(complaints)]
        pair = first_complaint(faults, f'HSTACK("",{arrays[None]},DROP(figures,0,2))')
        answer = first_complaint(
            [(f'{one}<>""', f"HSTACK({one})") for one, _ in said], let([("figures", figures(arrays))], pair)
        )
        parameters = f"attacking_grid,defending_grid,attacking_name,defending_name,{_GRIDS}"
        self._helper = names.helper("pair", parameters, let([*bindings, *said], answer))

    def of(self, arguments: Sequence[str]) -> str:
        """The pair for the attacker's and the defender's arguments. It reads the house rules' `binding` too."""
        return self._helper(*(f"{one}_grid" for one in arguments), *map(literal, arguments), _GRIDS)


def _problem(system: System, row: int) -> Text:
    is_empty = system.size.at(row) < 1
    return system.roster.problem.at(row).otherwise(words(is_empty, "Give a unit with at least one creature."))


def _as_table(names: Names, system: System, cells: str) -> str:
    """Turns text such as "200 guards" into a row under headings. A range stays as it is."""
    headings = names.constant([[system.name.label, system.campaign.typed.label]])
    first, rest = (one.template.format("INDEX(cells,1,1)", '" "') for one in (op.BEFORE, op.BEHIND))
    is_counted = f'AND({op.WITHOUT_DIGITS.template.format(first)}="",{rest}<>"")'
    row = f'IF({is_counted},HSTACK({rest},{first}),HSTACK(cells,"1"))'
    return names.helper("unit", "cells", f"IF(ROWS(cells)*COLUMNS(cells)>1,cells,VSTACK({headings},{row}))")(
        cells
    )
