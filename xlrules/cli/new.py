from pathlib import Path

import click

from xlrules.cli.options import SystemChoice, check_output, output_option
from xlrules.cli.terminal import Progress, tell
from xlrules.games import load_system
from xlrules.sheets.starters import blank_file
from xlrules.xlsx.atomic import save_bytes


@click.command()
@click.argument("system", type=SystemChoice())
@output_option("A live workbook (.xlsx) or a plain roster (.csv).", required=True)
def new(system: str, output: Path, overwrite: bool) -> None:
    """Start a blank army workbook or roster, with one sample row."""
    check_output(output, overwrite, ".xlsx", ".csv")
    with Progress(f"Building {output.name}"):
        save_bytes(output, blank_file(load_system(system), output.suffix.lower()), overwrite)
    tell(f"Wrote {output}")
