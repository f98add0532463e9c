"""A battle's odds, as the terminal shows them."""

from collections.abc import Sequence

import click

from xlrules.cli.terminal import print_table, printable
from xlrules.engine import Kind
from xlrules.odds.outcomes import Detail, left_out_lines
from xlrules.odds.reports import Report
from xlrules.odds.spreads import chance_text, histogram_table, likely_range, span_text


def print_battle(report: Report) -> None:
    print_warnings(report.warnings)
    if report.verdict:
        click.secho(printable(report.verdict) + "\n", bold=True)
    _print_sides(report)
    click.echo()
    click.echo(f"{report.length}\n{report.basis}".strip())
    for table in report.unit_tables:
        _print_detail(table)
    for title, spread in report.spreads.items():
        if title != "Rounds":
            click.echo()
            print_table(**vars(histogram_table(title, spread, 10)))
    for detail in report.outcome.details:
        _print_detail(detail)
    click.secho("\nAssumed", bold=True)
    for assumption in report.outcome.assumptions:
        click.echo(f"- {printable(assumption)}")
    print_left_out(report.outcome.left_out)


def _print_detail(detail: Detail) -> None:
    click.secho(f"\n{printable(detail.title)}", bold=True)
    print_table(detail.headings, [list(map(_shown, row, detail.kinds)) for row in detail.rows])
    if detail.note:
        click.echo(detail.note)


def print_warnings(warnings: Sequence[str]) -> None:
    if warnings:
        click.secho("\n".join(map(printable, warnings)) + "\n", fg="red", bold=True)


def print_left_out(left_out: Sequence[str]) -> None:
    if left_out:
        click.echo("\n" + "\n".join(map(printable, left_out_lines(left_out))))


def _print_sides(report: Report) -> None:
    outcome, rows = report.outcome, []
    for name, side, wins, losses, survivors in (
        ("A", report.a, outcome.a_wins, outcome.a_losses, outcome.a_survivors),
        ("B", report.b, outcome.b_wins, outcome.b_losses, outcome.b_survivors),
    ):
        left = span_text(*likely_range(survivors)) if side.count else ""
        rows.append([f"{name}: {side}", chance_text(wins), f"{losses:.1%}", left])
    rows.append(["Draw", chance_text(outcome.draw), "", ""])
    chances = [outcome.a_wins, outcome.b_wins, outcome.draw]
    colours = {row: "green" for row, chance in enumerate(chances) if chance > 0.5}
    print_table(["Side", "Wins", "Average losses", "Survivors, 9 times in 10"], rows, colours=colours)


def _shown(cell: float | str, kind: Kind) -> str:
    return chance_text(cell) if kind.form == "share" and not isinstance(cell, str) else kind.show(cell)
