"""xlrules addin: the cell functions in Excel for Windows, or in one workbook."""

from pathlib import Path

import click

from xlrules.cli.options import check_one_destination, check_output, output_option
from xlrules.cli.terminal import Progress
from xlrules.errors import XlrulesError


@click.group()
def addin() -> None:
    """Put the cell functions into Excel for Windows, or into a workbook."""


@addin.command()
@click.argument("book", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@output_option("The copy to write, with the same ending as BOOK.")
@click.option("--in-place", is_flag=True, help="Change the workbook itself, and keep a backup.")
def embed(book: Path, output: Path | None, overwrite: bool, in_place: bool) -> None:
    """Put the functions into a workbook as named LAMBDAs, or upgrade them.

    They need Excel 365, 2024 or the web, and nothing installed. The workbook gains names and one hidden sheet.
    """
    from xlrules.excel.lambdas.embedding import embedded
    from xlrules.rosters.files.workbooks import damage_explained
    from xlrules.rosters.output.saving import replace_with_backup, version
    from xlrules.xlsx.atomic import save_bytes

    check_one_destination(output, in_place)
    if (suffix := book.suffix.lower()) not in (".xlsx", ".xlsm"):
        raise XlrulesError(f"{book} cannot hold LAMBDAs. Save it from Excel as .xlsx or .xlsm.")
    if output:
        check_output(output, overwrite, suffix)
    read_at = version(book)
    with Progress(f"Putting the functions into {book.name}"), damage_explained(str(book)):
        data = embedded(book.read_bytes(), str(book))
    if output:
        save_bytes(output, data, overwrite)
    click.echo(
        f"Wrote {output}" if output else replace_with_backup(book, lambda file: file.write(data), read_at)
    )
    click.echo("Open it in Excel, and type =XLRULES_STATUS() in a cell.")


@addin.command()
def install() -> None:
    """Install the add-in, or upgrade it."""
    from xlrules.excel.classic import windows

    with Progress("Installing the add-in"):
        path = windows.install()
    click.echo(f"Installed {path}\nRestart Excel, and type =XLRULES_STATUS() in a cell.")


@addin.command()
def remove() -> None:
    """Remove the add-in."""
    from xlrules.excel.classic import windows

    click.echo("Removed the add-in." if windows.remove() else "The add-in was not installed.")


@addin.command()
def doctor() -> None:
    """Find out why the functions are not answering."""
    from xlrules.excel.classic import windows

    with Progress("Checking the add-in"):
        checks = list(windows.doctor())
    for check in checks:
        click.echo(f"{'FAILED' if check.fix else 'ok':<7}{check.subject}: {check.finding}")
        if check.fix:
            click.echo(check.fix)
            raise click.exceptions.Exit(1)
    click.echo("All is well. If cells show #NAME?, restart Excel and see that macros are not disabled.")


@addin.command()
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), required=True, help="The .xlam file to write."
)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def build(output: Path, overwrite: bool) -> None:
    """Write the add-in without installing it. It works only with this Python, on Windows."""
    from xlrules.excel.classic.launch import Launch
    from xlrules.excel.classic.xlam import build_addin
    from xlrules.xlsx.atomic import save_bytes

    if output.suffix.lower() != ".xlam":
        raise XlrulesError(f"An add-in's name ends in .xlam, as in {output.stem}.xlam.")
    launch = Launch.here()
    with Progress(f"Building {output.name}"):
        save_bytes(output, build_addin(launch), overwrite)
    click.echo(f"Wrote {output}, which starts {launch.python}")
