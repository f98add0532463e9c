"""Makes a live workbook for `build` and `recalc`. One that is made from another keeps the DM's work."""

from collections.abc import Sequence
from pathlib import Path

from xlrules.errors import XlrulesError
from xlrules.rosters.grid import Grid
from xlrules.rosters.options import Options
from xlrules.rosters.rating import Roster, rate
from xlrules.sheets.army import army_workbook
from xlrules.upgrade.workbook import Upgraded, upgrade


def live_files(grids: Sequence[Grid]) -> list[Path]:
    """The live workbooks whose every part can be read, which those saved as .ods or .xls are not."""
    return [*dict.fromkeys(Path(grid.file) for grid in grids if grid.generated and grid.xml)]


def live_workbook(
    grids: Sequence[Grid], options: Options, output: Path, functions: str | None = None
) -> Upgraded:
    """The first live workbook among the files is upgraded. Any other files add their rows to it."""
    kept = next(iter(live_files(grids)), None)
    suffix = ".xlsm" if kept and kept.suffix.lower() == ".xlsm" else ".xlsx"
    if output.suffix.lower() != suffix:
        reason = (
            f"{output} would lose the macros of {kept}." if suffix == ".xlsm" else f"Cannot write {output}."
        )
        raise XlrulesError(f"{reason} Its name must end in {suffix}.")
    if kept:
        made = upgrade(kept, grids, options, _fresh_workbook, functions)
    else:
        roster, functions = rate(grids, options), functions or "native"
        made = Upgraded(_fresh_workbook(roster, functions), roster, functions, [])
    if made.functions != "native":
        made.data = _on_one_route(made, kept or output)
    made.notices += [
        f"Only the entries of {file} are in {output}. Anything else that you added is still in that file alone."
        for file in dict.fromkeys(grid.file for grid in grids if grid.generated and Path(grid.file) != kept)
    ]
    return made


def _on_one_route(made: Upgraded, file: Path) -> bytes:
    """Nobody knows whether Excel prefers a name or an add-in's function, so a workbook never gets both."""
    from xlrules.excel.lambdas.embedding import embedded, has_lambdas

    if made.functions == "lambda":
        return embedded(made.data, str(file))
    if has_lambdas(made.data):
        raise XlrulesError(
            f"{file} has the functions as LAMBDAs, and cannot use xlwings too. Choose --functions lambda or native."
        )
    return made.data


def _fresh_workbook(roster: Roster, functions: str) -> bytes:
    if functions == "native":
        return army_workbook(roster)
    from xlrules.excel.workbooks.workbook import function_workbook

    return function_workbook(roster, functions)
