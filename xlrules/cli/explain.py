from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from xlrules.cli.options import Reader, check_not_names, format_option, reader_options, rosters_argument
from xlrules.cli.terminal import Progress, print_json, print_records, printable, report
from xlrules.engine import Column
from xlrules.rosters.output.explanation import Line, explanation, next_step_texts
from xlrules.rosters.output.nearest_changes import Change, nearest_changes
from xlrules.rosters.parse.cautions import cautions
from xlrules.rosters.rating import Roster

_CHANGES_SHOWN = 5


class _Force(NamedTuple):
    row: int
    notices: list[str]
    next_steps: dict[Column, str]
    nearest: dict[str, list[Change]]


@click.command()
@rosters_argument
@click.option("--force", "names", multiple=True, metavar="NAME", help="Explain only this force or unit.")
@format_option
@reader_options
def explain(rosters: Sequence[Path], names: Sequence[str], form: str, reader: Reader) -> None:
    """Show where each point comes from, what would earn the next, and what would lose one."""
    check_not_names(rosters, "--force")
    with Progress("Reading the roster") as progress:
        roster = reader.read(rosters)
        sound = [row for row, name in enumerate(roster.results(roster.system.name)) if name]
        rows = [roster.row_named(name) for name in names] or sound
        progress.step("Explaining the ratings")
        forces = _forces(roster, rows, progress)
        texts = ["\n".join(_text(roster, force)) for force in forces] if form == "table" else []
        records = [] if form == "table" else [_record(roster, force) for force in forces]
    if form == "table":
        for text in texts:
            click.echo(text)
    elif form == "json":
        print_json(records)
    else:
        print_records([line for record in records for line in _flat(record)], form)
    status = report(roster)
    if status and not names:  # problems on rows that were not asked about are no failure
        raise click.exceptions.Exit(status if rows else 2)


def _forces(roster: Roster, rows: Sequence[int], progress: Progress) -> Iterator[_Force]:
    notices: defaultdict[int, list[str]] = defaultdict(list)
    for caution in cautions(roster.system.roster, roster.values):
        notices[caution.row].append(caution.message)
    each = zip(
        rows, next_step_texts(roster, rows), nearest_changes(roster, rows, _CHANGES_SHOWN), strict=True
    )
    for done, (row, next_steps, found) in enumerate(each):
        progress.reach(done / len(rows))
        nearest = {
            "gains": [one for one in found if one.gain],
            "cliffs": [one for one in found if not one.gain],
        }
        yield _Force(row, notices[row], next_steps, nearest)


def _text(roster: Roster, force: _Force) -> Iterator[str]:
    lines: list[tuple[str, Line]] = []
    for result in explanation(roster, force.row):
        lines.append(("", result))
        lines += [("  ", part) for part in result.parts if not part.is_idle]
    labels = max(len(indent + line.column.label) for indent, line in lines)
    values = max((len(line.shown) for _, line in lines if len(line.shown) < 14), default=0)
    yield click.style(printable(roster.names[force.row]), bold=True, underline=True)
    for indent, line in lines:
        figure = printable(f"  {indent + line.column.label:{labels}}  {line.shown:>{values}}")
        text = f"{click.style(figure, bold=not indent)}  {click.style(printable(line.reason), dim=True)}"
        if next_step := force.next_steps.get(line.column):
            text += click.style(printable(f"  (next, {next_step})"), fg="green")
        yield text
    for notice in force.notices:
        yield click.style(f"  Notice: {notice}", fg="yellow")
    for title, found in force.nearest.items():
        if found:
            yield click.style(f"\n  Nearest {title}", bold=True, fg="green" if title == "gains" else "red")
        for one in found:
            yield printable(f"    {one.change}: {one.effect}")
    yield ""


def _record(roster: Roster, force: _Force) -> dict[str, Any]:
    lines = [line for result in explanation(roster, force.row) for line in (*result.parts, result)]
    steps = [
        {
            "step": line.column.name,
            "value": line.value,
            "reason": line.reason,
            "next": force.next_steps.get(line.column, ""),
        }
        for line in lines
    ]
    nearest = {
        title: [{"change": one.change, "effect": one.effect} for one in found]
        for title, found in force.nearest.items()
    }
    return {"name": roster.names[force.row], "steps": steps, "notices": force.notices, **nearest}


def _flat(record: dict[str, Any]) -> list[dict[str, Any]]:
    nearest = [
        {"step": title.removesuffix("s"), "value": one["effect"], "reason": one["change"]}
        for title in ("gains", "cliffs")
        for one in record[title]
    ]
    notices = [{"step": "notice", "value": "", "reason": notice} for notice in record["notices"]]
    return [
        {"name": record["name"], **line, "next": line.get("next", "")}
        for line in (*record["steps"], *notices, *nearest)
    ]
