"""The log command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from xlrules.cli.logbook import Logbook
from xlrules.cli.options import FILE, Command, Reader, reader_options, without_strays
from xlrules.cli.terminal import Progress, print_table, printable, report, tell
from xlrules.engine import Column
from xlrules.errors import XlrulesError
from xlrules.games import every_system
from xlrules.model.system import System
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.output.log_rows import LogRow, last_row
from xlrules.rosters.parse.dates import Date, written_date
from xlrules.rosters.rating import Roster

_METAVARS = {"number": "N", "share": "SHARE"}
_HALF_A_YEAR = 6


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _entries(system: System) -> list[Column]:
    """The log's fields, less the force, which is an argument."""
    return [field for field in system.log.fields if field is not system.campaign.log.force.typed]


def _column_options(command: Command) -> Command:
    """Adds an option for each column of every game's log."""
    fields: dict[str, Column] = {}
    for system in every_system():
        fields |= {field.name: field for field in _entries(system) if field.name not in fields}
    for field in reversed(fields.values()):
        help = "If left out, it is the campaign's present one." if field.required else field.help
        if field.listing:
            help = (
                f"How it ended for them: {', '.join(str(row['name']) for row in field.listing.table.rows)}."
            )
        metavar = _METAVARS.get(field.kind.form, "TEXT")
        command = click.option(_option(field.name), metavar=metavar, help=help)(command)
    return command


@click.command()
@click.argument("rosters", nargs=-1, type=FILE, callback=without_strays, metavar="ROSTER...")
@click.argument("force")
@_column_options
@reader_options
def log(rosters: Sequence[Path], force: str, reader: Reader, **columns: str | None) -> None:
    """Add a row to a campaign's log, in place, and keep a backup.

    \b
      xlrules log army.xlsx "Old Guard" --battle victory --foe Orcs --dead 120
      xlrules log forces.csv log.csv "New Levy" --today 1015-3 --recruits 200
    """
    if not rosters or Path(force).is_file():
        raise XlrulesError('Give the roster, and then whom it happened to: xlrules log army.xlsx "Old Guard"')
    if strays := [path for path in rosters[1:] if not (path.suffix or path.exists())]:
        raise XlrulesError(f'There is no file {strays[0]}. Put a name with spaces in quotes: "Old Guard".')
    # Here --today only dates the row. It must not become the workbook's own date.
    with Progress("Reading the roster") as progress:
        book = Logbook(rosters, replace(reader.options, today=None))
        before = book.roster
        at = before.row_named(force)
        given = {name: text for name, text in columns.items() if text is not None and tidy(text)}
        progress.step("Adding to the log")
        logged = book.add(_row(before, before.names[at], given, reader.options.today or before.today))
    _print_changes(before, logged.roster, at)
    for notice in logged.notices:
        tell(notice)
    raise click.exceptions.Exit(report(replace(logged.roster, notices=[])))


def _row(roster: Roster, force: str, given: Mapping[str, str], today: Date | None) -> LogRow:
    system, log = roster.system, roster.system.campaign.log
    fields = {field.name: field for field in _entries(system)}
    if lacking := [name for name in given if name not in fields]:
        raise XlrulesError(
            f"The log of {system.title} has no {_option(lacking[0])}. It takes {', '.join(map(_option, fields))}."
        )
    row = {fields[name]: text for name, text in given.items()}
    if row.keys() <= {log.year, log.month}:
        raise XlrulesError("Say what happened, as in --dead 120 or --recruits 50.")
    if log.year in row and log.month not in row:
        raise XlrulesError("Give --month too.")
    if log.year not in row:
        if today is None:
            raise XlrulesError(
                "When did it happen? The log has no date yet, so give one, as in --year 1014 --month 3."
            )
        row = {log.year: str(today[0]), log.month: str(today[1])} | row
        month = tidy(row[log.month])
        # Month 1, typed in month 12, is likelier to be next month than eleven months ago.
        if month.isdecimal() and 0 < int(month) < today[1] - _HALF_A_YEAR:
            this_year, next_year = (written_date((year, int(month))) for year in (today[0], today[0] + 1))
            raise XlrulesError(
                f"Today is {written_date(today)}. Do you mean {this_year} or {next_year}? Give --year too."
            )
    return row | {log.force.typed: force}


def _print_changes(before: Roster, after: Roster, force: int) -> None:
    """Shows the force, and any other that changed as the date moved on."""
    system, log, row = after.system, after.system.campaign.log, last_row(after)
    date = int(str(row[log.year])), int(str(row[log.month]))
    click.echo(printable(f"Logged for {after.names[force]}, in {written_date(date)}."))
    if after.today and after.today < date:
        click.echo(
            f"The row does not count yet, as today is typed as {written_date(after.today)}."
            " Change or clear that date on the Campaign sheet."
        )
        return
    shown = [one for one in system.campaign.results if any(value is not None for value in after.results(one))]
    shown.append(system.headline)
    figures = [
        [[column.kind.show(value) or "unknown" for value in roster.results(column)] for column in shown]
        for roster in (before, after)
    ]
    lines = []
    for at in dict.fromkeys([force, *range(len(after.names))]):
        pairs = [(old[at], new[at]) for old, new in zip(*figures, strict=True)]
        if at == force or any(old != new for old, new in pairs):
            lines.append([after.names[at], *(new if old == new else f"{old} → {new}" for old, new in pairs)])
    print_table(["Name", *(column.label for column in shown)], lines)
