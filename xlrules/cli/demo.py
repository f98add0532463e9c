from pathlib import Path

import click

from xlrules.cards.formats import Printing
from xlrules.cards.pdf import cards_pdf
from xlrules.cli.options import FILE, overwrite_option
from xlrules.cli.terminal import Progress, print_table
from xlrules.errors import XlrulesError
from xlrules.games import every_system
from xlrules.model.system import Example, System
from xlrules.rosters.reading import EXAMPLE_PLAN, example_roster, example_war
from xlrules.sheets.army import army_workbook
from xlrules.xlsx.atomic import save_bytes


def _made(system: System, example: Example) -> bytes:
    if example.file.endswith(".csv"):
        return (system.folder / EXAMPLE_PLAN).read_bytes()
    roster = example_war(system) if example.is_at_war else example_roster(system)
    if example.file.endswith(".pdf"):
        return cards_pdf(roster, Printing(reference=True)).pdf
    return army_workbook(roster, first=example.opens_at)


def examples() -> list[tuple[System, Example]]:
    return [
        (system, example)
        for system in every_system()
        for example in system.examples or [Example(f"{system.key}.xlsx", f"A live army for {system.title}")]
    ]


@click.command()
@click.argument("folder", type=FILE, default="xlrules-demo")
@overwrite_option
def demo(folder: Path, overwrite: bool) -> None:
    """Write example workbooks and cards to FOLDER (by default, xlrules-demo).

    Files that are already there are kept, as you may have typed into them.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise XlrulesError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    rows, wanted = [], examples()
    with Progress(steps=len(wanted)) as progress:
        for system, example in wanted:
            progress.step(f"Making {example.file}")
            path = folder / example.file
            kept = path.exists() and not overwrite
            if not kept:
                save_bytes(path, _made(system, example), overwrite)
            rows.append([example.file, f"{example.purpose} (kept)" if kept else example.purpose])
    click.echo(f"The examples are in {click.format_filename(folder.resolve())}\n")
    print_table(["File", "What it is"], rows, left=(0, 1))
