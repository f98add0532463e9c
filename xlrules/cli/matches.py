"""What `table` and `battle` share."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from xlrules.cli.options import FILE, Command, Reader, without_strays
from xlrules.cli.terminal import report
from xlrules.errors import XlrulesError
from xlrules.rosters.rating import Roster
from xlrules.rosters.sides import bestiary_only

roster_option = click.option(
    "--roster",
    "rosters",
    multiple=True,
    type=FILE,
    callback=without_strays,
    metavar="FILE",
    help="Your own units, to use by name. Repeat it for a second file, such as a log.",
)


def sides_argument(metavar: str, required: bool = True) -> Callable[[Command], Command]:
    """Takes any number of words, so as to explain the slips that leave other than two."""

    def two(context: click.Context, _: click.Parameter, typed: Sequence[str]) -> Sequence[str]:
        files = [path for path in map(Path, typed) if path.suffix[1:].isalpha() and path.is_file()]
        if files and context.params.get("plan"):
            raise XlrulesError(f"A plan's roster goes after --roster, as in --roster {files[0]}")
        if files and len(typed) > 2:
            raise XlrulesError(f"Each file needs a --roster of its own, as in --roster {files[0]}")
        if typed and (len(typed) != 2 or all(side.startswith(("“", "‘")) for side in typed)):
            raise XlrulesError(
                "Give two sides, each in straight quotes, with nothing between them:"
                f' xlrules {context.info_name} "200 guards" "12 hill giants"'
            )
        return typed

    return click.argument("sides", nargs=-1, required=required, callback=two, metavar=metavar)


def roster_from(reader: Reader, rosters: Sequence[Path]) -> Roster:
    """A problem on a row is told here, but stops the command only if that unit is used."""
    roster = reader.read(rosters) if rosters else bestiary_only(reader.options)
    report(roster)
    return roster


def edge(advantage: bool, disadvantage: bool) -> int:
    """Gives 1 for advantage and -1 for disadvantage. As in 5E, the two cancel out."""
    return advantage - disadvantage
