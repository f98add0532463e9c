"""The cards command."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from xlrules.cards.formats import PAPERS, SIZES, Printing
from xlrules.cli.options import (
    FILE,
    Reader,
    check_not_names,
    check_output,
    output_option,
    reader_options,
    rosters_argument,
)
from xlrules.cli.terminal import Progress, report, tell
from xlrules.errors import XlrulesError
from xlrules.rosters.parse.dates import Date, read_date_if_given, written_date
from xlrules.rosters.rating import Roster
from xlrules.xlsx.atomic import save_bytes


def _save_template(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        from xlrules.cards.pdf import TEMPLATE

        save_bytes(path, TEMPLATE.read_bytes())
        tell(f"Wrote {path}. Change it as you like, then add --template {path}.")
        context.exit()


def _pdf(
    roster: Roster, printing: Printing, template: Path | None, progress: Progress
) -> tuple[bytes, Sequence[str]]:
    from xlrules.cards.pdf import TEMPLATE, cards_pdf

    printed = cards_pdf(roster, printing, template or TEMPLATE, progress.reach)
    return printed.pdf, printed.notices


def _workbook(roster: Roster, printing: Printing) -> tuple[bytes, Sequence[str]]:
    from xlrules.sheets.cards import cards_workbook

    sized = click.get_current_context().get_parameter_source("size") is not ParameterSource.DEFAULT
    notice = "The Cards sheet has cards of one size. For an exact --size, write a .pdf."
    return cards_workbook(roster, printing), [notice] if sized else []


def _changed_since(roster: Roster, printing: Printing, since: Date) -> list[str]:
    from xlrules.cards.printed_text import changed_rows

    if not (roster.has_log and roster.today):
        raise XlrulesError("--since needs a log with rows in it. Give the log with the roster.")
    if since > roster.today:
        raise XlrulesError(
            f"--since {written_date(since)} is after today, {written_date(roster.today)}. Give an earlier date."
        )
    names = roster.names
    return [names[row] for row in changed_rows(roster, roster.at_date(since), printing)]


@click.command()
@rosters_argument
@output_option("The cards to write: a .pdf, or a .xlsx with one sheet.", required=True)
@click.option(
    "--size",
    type=click.Choice(list(SIZES), False),
    default="poker",
    show_default=True,
    help="The size of a card.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), False),
    default="a4",
    show_default=True,
    help="The size of a page.",
)
@click.option("--players", is_flag=True, help="Leave out what the players should not know.")
@click.option("--only", multiple=True, metavar="NAME", help="Print just this one. Repeat it for more.")
@click.option("--since", metavar="YEAR-MONTH", help="Print only the cards that differ from that date's.")
@click.option("--reference", is_flag=True, help="Add a quick-reference card for the system.")
@click.option(
    "--counters/--no-counters",
    default=True,
    help="For d20: end the PDF with square counters that show facing.",
)
@click.option(
    "--colour/--no-colour", "--color/--no-color", default=True, help="A colour for each side, or black alone."
)
@click.option("--template", type=FILE, metavar="FILE.typ", help="Your own design for the PDF, in typst.")
@click.option(
    "--save-template",
    type=FILE,
    metavar="FILE.typ",
    is_eager=True,
    expose_value=False,
    callback=_save_template,
    help="Write the built-in design, to start your own from, and stop.",
)
@reader_options
def cards(
    rosters: Sequence[Path],
    output: Path,
    overwrite: bool,
    size: str,
    paper: str,
    players: bool,
    only: Sequence[str],
    since: str | None,
    reference: bool,
    counters: bool,
    colour: bool,
    template: Path | None,
    reader: Reader,
) -> None:
    """Make a card for each force or unit, to print and cut out."""
    check_output(output, overwrite, ".pdf", ".xlsx")
    check_not_names(rosters, "--only")
    as_workbook = output.suffix.lower() == ".xlsx"
    if as_workbook and template:
        raise XlrulesError("A template is for a PDF. Leave out --template, or write a .pdf.")
    printing = Printing(size, paper, players, only, reference, colour, counters)
    date = read_date_if_given(since)
    with Progress("Reading the roster"):
        roster = reader.read(rosters)
    status = report(roster)
    if date:
        if not (changed := _changed_since(roster, printing, date)):
            tell(f"No card has changed since the end of {written_date(date)}, so nothing was written.")
            raise click.exceptions.Exit(status)
        tell(f"Changed since {written_date(date)}: {', '.join(changed)}.")
        printing = replace(printing, only=changed)
    with Progress("Laying out the cards") as progress:
        content, notices = (
            _workbook(roster, printing) if as_workbook else _pdf(roster, printing, template, progress)
        )
    save_bytes(output, content, overwrite)
    for notice in notices:
        tell(notice)
    tell(f"Wrote {output}")
    raise click.exceptions.Exit(status)
