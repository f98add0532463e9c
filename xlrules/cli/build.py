from collections.abc import Sequence
from pathlib import Path

import click

from xlrules.cli.options import (
    Reader,
    check_one_destination,
    check_output,
    output_option,
    reader_options,
    rosters_argument,
)
from xlrules.cli.rebuilding import live_files, live_workbook
from xlrules.cli.terminal import Progress, report, tell
from xlrules.errors import XlrulesError
from xlrules.rosters.output.saving import replace_with_backup, version
from xlrules.rosters.reading import read_sheets
from xlrules.xlsx.atomic import check_destination, save_bytes


@click.command()
@rosters_argument
@output_option("The workbook to write, ending in .xlsx, or in .xlsm if it has macros.")
@click.option("--in-place", is_flag=True, help="Upgrade a live workbook in its own file, and keep a backup.")
@click.option(
    "--functions",
    type=click.Choice(["native", "classic", "lite", "lambda"]),
    help="Rate with ordinary formulas, which need nothing installed; the Windows add-in; xlwings Lite;"
    " or named LAMBDAs, for Excel 365 and 2024."
    " The default is native, or whatever a live workbook already uses.",
)
@reader_options
def build(
    rosters: Sequence[Path],
    output: Path | None,
    overwrite: bool,
    in_place: bool,
    functions: str | None,
    reader: Reader,
) -> None:
    """Make a live army workbook from a roster, or upgrade one.

    A ROSTER is a workbook, or CSV, JSON or text files. A workbook that xlrules made gets more spare rows
    and this release's rules and sheets, and keeps all that you added to it.
    """
    check_one_destination(output, in_place)
    if output:
        check_output(output, overwrite, ".xlsx", ".xlsm")
    # Taken before reading, so that a file that changes meanwhile is not saved over.
    versions = {path: version(path) for path in rosters}
    with Progress("Reading the roster"):
        grids = [grid for path in rosters for grid in read_sheets(path, reader.options)]
    if not output:
        if len(live := live_files(grids)) != 1:
            raise XlrulesError(
                "--in-place needs one live workbook, made by xlrules and saved as .xlsx or .xlsm."
                " Use -o FILE.xlsx to make one."
            )
        check_destination(output := live[0], overwrite=True)
    with Progress(f"Building {output.name}"):
        made = live_workbook(grids, reader.options, output, functions)
    if made.functions == "lite":
        from xlrules.excel.lite import save_main_py

        main_py = save_main_py(output, overwrite or in_place)
        tell(f"Wrote {main_py}, to paste if xlwings Lite does not find its code.")
    if in_place:
        done = replace_with_backup(output, lambda file: file.write(made.data), versions[output])
    else:
        save_bytes(output, made.data, overwrite)
        done = f"Wrote {output}"
    status = report(made.roster)
    for message in (*made.notices, done):
        tell(message)
    raise click.exceptions.Exit(status)
