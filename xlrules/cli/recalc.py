"""The recalc command."""

from collections.abc import Sequence
from pathlib import Path

import click

from xlrules.cli.batch import Batch
from xlrules.cli.options import (
    Reader,
    check_output,
    format_option,
    output_option,
    reader_options,
    rosters_argument,
)
from xlrules.cli.terminal import Progress, print_records, printable, report, tell
from xlrules.errors import XlrulesError
from xlrules.rosters.output import saving
from xlrules.rosters.output.changes import biggest_first, changes
from xlrules.rosters.rating import Roster


@click.command()
@rosters_argument
@output_option("Save the roster with its results, as .xlsx, .csv or .json.")
@click.option("--in-place", is_flag=True, help="Put the results in the roster's own file, and keep a backup.")
@click.option(
    "--dry-run", is_flag=True, help="Show old and new ratings, biggest change first. Saves nothing."
)
@format_option
@reader_options
def recalc(
    rosters: Sequence[Path],
    output: Path | None,
    overwrite: bool,
    in_place: bool,
    dry_run: bool,
    form: str,
    reader: Reader,
) -> None:
    """Rate every row of a roster.

    Each file is rated by itself, except that a file of contingents, or a log, goes with its forces.
    """
    if output and in_place:
        raise XlrulesError("Choose -o FILE or --in-place, not both.")
    if output and not dry_run:
        check_output(output, overwrite, ".xlsx", ".xlsm", ".csv", ".json")

    saves = bool(output or in_place) and not dry_run
    batch = Batch(rosters, reader)
    with Progress(steps=len(rosters) * (3 if saves else 2)) as progress:
        batch.rate(progress.step, in_place=saves and in_place)
        if saves and output:
            batch.save_as(progress.step, output, overwrite)
        elif saves:
            batch.save_in_place(progress.step)

    rated, notices = batch.rated, batch.notices
    if notices and reader.options.has_figures and not rated[0].sources[0].grid.generated:
        notices.append(
            "The results rest on your --set, --rules, --crt or --today. Give the same again next time."
        )
    if rated and (form != "table" or not saves):
        _print(rated, form, dry_run)
    status = max(map(report, rated), default=0)
    errors = dict.fromkeys(error.lines for error in batch.errors)
    for message in (*notices, *(line for lines in errors for line in lines)):
        tell(message)
    nothing_done = not notices if saves else not rated
    if nothing_done:
        raise SystemExit(2)
    raise SystemExit(1 if batch.errors else status)


def _print(rated: Sequence[Roster], form: str, dry_run: bool) -> None:
    if dry_run:
        print_records(biggest_first(saving.all_records(rated, changes)), form, {"change": _signed})
    elif form != "table":
        print_records(saving.all_records(rated), form)
    else:
        for number, roster in enumerate(rated):
            if len(rated) > 1:
                files = printable(", ".join(map(str, saving.files_of(roster))))
                click.echo(f"\n{files}" if number else files)
            _print_summary(roster)


def _print_summary(roster: Roster) -> None:
    shown = [*roster.system.main_results]
    if roster.has_log:
        shown += roster.system.campaign.results
    columns: dict[str, Sequence[object]] = {"name": roster.names}
    columns |= {column.name: roster.results(column) for column in shown}
    if any(problems := roster.problem_column(roster.system.roster)):
        columns["problem"] = [problem and "see below" for problem in problems]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    print_records(rows, "table", {column.name: column.kind.show for column in shown})


def _signed(change: float | None) -> str:
    return "" if change is None else f"{change:+,g}" if change else "0"
