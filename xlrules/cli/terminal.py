"""Printing. Results go to standard output, and everything else to standard error."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, Self

import click

if TYPE_CHECKING:
    from xlrules.rosters.rating import Roster

# Work that is over sooner than this shows no progress bar.
_QUIET_SECONDS = 1.0
_BAR_WIDTH = 30


def printable(text: str) -> str:
    """Replaces control characters with spaces, so that a user's text cannot steer the terminal."""
    return text if text.isprintable() else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def tell(message: str) -> None:
    click.echo(printable(message), err=True)


def _width(text: str) -> int:
    """The columns that printable text takes on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def print_table(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    left: Sequence[int] = (0,),
    colours: Mapping[int, str] = {},
) -> None:
    """Columns are right-aligned, except those in `left`. Rich's own tables take seconds on a long roster."""
    lines = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def laid_out(row: Sequence[str]) -> str:
        gaps = (" " * (width - _width(text)) for text, width in zip(row, widths, strict=True))
        return "  ".join(
            text + gap if index in left else gap + text
            for index, (text, gap) in enumerate(zip(row, gaps, strict=True))
        ).rstrip()

    click.secho(laid_out(lines[0]), bold=True)
    click.secho("  ".join("─" * width for width in widths), dim=True)
    body = enumerate(map(laid_out, lines[1:]))
    click.echo("\n".join(click.style(text, colours[row]) if row in colours else text for row, text in body))


def print_records(
    records: Sequence[Mapping[str, Any]], form: str, shown: Mapping[str, Callable[[Any], str]] = {}
) -> None:
    """Prints plain values as a table, csv or json. `shown` says how a table spells a key's values."""
    from xlrules.engine.kinds import NUMBER
    from xlrules.engine.tables import label_for
    from xlrules.rosters.output.text import keys_of, records_csv

    if form == "json":
        print_json(list(records))
    elif form == "csv":
        click.echo(records_csv(records).encode(errors="replace"), nl=False)  # as bytes, to keep its line ends
    elif keys := keys_of(records):
        rows = [[shown.get(key, NUMBER.show)(record.get(key)) for key in keys] for record in records]
        left = [
            at for at, key in enumerate(keys) if any(isinstance(record.get(key), str) for record in records)
        ]
        print_table(list(map(label_for, keys)), rows, left)


def print_json(data: object) -> None:
    from xlrules.rosters.output.text import json_pieces

    for piece in json_pieces(data):
        click.echo(piece, nl=False)


class Progress:
    """While it is entered, it shows a bar on a terminal, once the work has proved to be long.

    Given the number of `steps`, it fills as each one starts. Otherwise it only pulses, until `reach` is called.
    """

    def __init__(self, description: str = "", steps: int = 0) -> None:
        self._description, self._steps, self._started = description, steps, count()
        self._share: float | None = None
        self._finished, self._drawing = Event(), Thread(target=self._draw, daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._drawing.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._drawing.is_alive():
            self._drawing.join()

    def step(self, description: str) -> None:
        self._description = description
        if self._steps:
            self.reach(next(self._started) / self._steps)

    def reach(self, share: float) -> None:
        self._share = share

    def _draw(self) -> None:
        began = time.monotonic()
        if self._finished.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        def line() -> Table:
            bar = ProgressBar(None if self._share is None else 1, self._share or 0, _BAR_WIDTH)
            grid = Table.grid(padding=(0, 1))
            grid.add_row(bar, f"{time.monotonic() - began:.0f} s", Text(printable(self._description)))
            return grid

        with Live(get_renderable=line, console=Console(stderr=True), transient=True, redirect_stdout=False):
            self._finished.wait()


def report(roster: Roster) -> int:
    """Tells of every notice and problem, and gives the exit status: 1 if any row but a plan's had a problem."""
    for message in dict.fromkeys((*roster.notices, *map(str, roster.problems))):
        tell(message)
    system = roster.system
    blamed = {one.column for one in roster.problems}
    sought = {column.listing.table for column in blamed if column is not None and column.listing}
    for table in [table for table in system.lists if table in sought]:
        sheet = next(page.name for page in system.pages() for block in page.blocks if table in block.problems)
        tell(
            f"You can add your own {table.title.lower()}: on the {sheet} sheet of a workbook from"
            ' "xlrules build", or with --rules FILE.toml.'
        )
    return int(any(not system.is_plan(one.table) for one in roster.problems))
