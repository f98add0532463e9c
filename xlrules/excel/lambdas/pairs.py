"""Works out the figures of one unit's attack on another."""

from xlrules.engine import Column, words
from xlrules.engine.expressions import Operand
from xlrules.engine.formulas import literal
from xlrules.excel.lambdas.data_sheet import DataSheet
from xlrules.excel.lambdas.folding import Reading
from xlrules.excel.lambdas.house_rules import HouseRules
from xlrules.excel.lambdas.names import Names, first_complaint
from xlrules.excel.lambdas.programs import Frame, program
from xlrules.excel.lambdas.units import Units
from xlrules.model.roll_tables import ATTACKER, DEFENDER, RollTables
from xlrules.model.system import System


def columns_read(rules: HouseRules, system: System, declared: RollTables) -> list[Column]:
    return Reading(rules.inputs, system.roster).columns_read(_results(system, declared))


def _results(system: System, declared: RollTables) -> list[Operand]:
    """The attacker's problem, the defender's, and then the figures."""
    attackers, defenders = (
        words(system.size.at(row) < 1, "Give a unit with at least one creature.")
        for row in (ATTACKER, DEFENDER)
    )
    return [attackers.otherwise(declared.problem), defenders, *declared.figures.values()]


class Pairs:
    """A pair is one row: any refusal, and then the columns of `inputs[None]`."""

    def __init__(
        self,
        names: Names,
        data: DataSheet,
        rules: HouseRules,
        units: Units,
        system: System,
        declared: RollTables,
    ) -> None:
        self.units = units
        self.inputs: dict[Frame, list[Column]] = rules.inputs | {
            None: [*rules.inputs[None], *declared.figures]
        }
        figures = program(
            names, data, rules.inputs | {system.roster: units.layout}, _results(system, declared)
        )
        faults = [
            (f'INDEX(figures,1,{place})<>""', f'HSTACK({name}&": "&INDEX(figures,1,{place}))')
            for place, name in enumerate(("attacking", "defending"), 1)
        ]
        pair = first_complaint(faults, f'HSTACK("",{rules.arrays[None]},DROP(figures,0,2))')
        body = f"IF(COLUMNS(units)=1,units,LET(figures,{figures(rules.arrays | {system.roster: 'units'})},{pair}))"
        self._helper = names.helper("units,attacking,defending,rules,meant", body)

    def of(self, units: str, attacker: str, defender: str) -> str:
        """The pair for an array of two units, and their arguments' names. It reads the house rules' `binding` too."""
        return self._helper(units, literal(attacker), literal(defender), "rules,meant")
