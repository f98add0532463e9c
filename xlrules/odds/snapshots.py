"""Workbook pages of odds that only Python can work out. Each says so, and shows what it was made from."""

from collections.abc import Sequence
from dataclasses import replace

from xlrules.engine.dice import Distribution
from xlrules.engine.kinds import AVERAGE, FINE_SHARE, SHARE
from xlrules.model.pages import Block, Chart, Fixed, Item, Note, Page
from xlrules.odds.course import course_blocks
from xlrules.odds.outcomes import Detail, Guess, Outcome, left_out_lines
from xlrules.odds.plans import RESTS_ON_A_GUESS
from xlrules.odds.reports import Report
from xlrules.odds.spreads import histogram, likely_range, span_text

WIDTHS = [18.0, *[11.0] * 7]
_BARS = 14
SNAPSHOT = "A snapshot: it does not follow any change in this workbook. To change it, run xlrules {} again."
LIKELY = "The likely range holds nine results in ten."


def range_cell(spread: Distribution) -> Fixed:
    return Fixed(span_text(*likely_range(spread)))


def histogram_block(title: str, axis: str, spread: Distribution) -> Block:
    rows = [[Fixed(label), Fixed(chance, FINE_SHARE)] for label, chance in histogram(spread, _BARS)]
    return Block(title, [axis, "Chance"], rows, chart=Chart("bars", title, axis=axis))


def made_from(sentences: Sequence[str]) -> Block:
    return Block("Made from", (), [[Note(text)] for text in sentences], spans=[len(WIDTHS)])


def _detail(detail: Detail) -> Block:
    rows = [list(map(Fixed, row, detail.kinds)) for row in detail.rows]
    longest_label = max(len(str(row[0])) for row in detail.rows)
    spare_columns = len(WIDTHS) - len(detail.headings)
    span = 1 + (spare_columns if longest_label > sum(WIDTHS[:2]) else min(1, spare_columns))
    return Block(detail.title, detail.headings, rows, detail.note, [span])


def _guesses(report: Report) -> list[Block]:
    outcome = report.outcome
    labelled: list[tuple[str, Outcome | Guess]] = [
        ("As planned", outcome),
        *((f"If {one.condition}", one) for one in outcome.guesses),
    ]
    rows = [
        [Fixed(label), *(Fixed(round(chance, 2), SHARE) for chance in (odds.a_wins, odds.b_wins, odds.draw))]
        for label, odds in labelled
    ]
    headings = ["How it is fought", f"{report.a} wins", f"{report.b} wins", "A draw"]
    return [Block(RESTS_ON_A_GUESS, headings, rows, spans=[5])] if outcome.guesses else []


def battle_page(report: Report) -> Page:
    outcome = report.outcome
    sides: list[list[Item]] = [
        [
            Fixed(f"{name}: {side}"),
            Fixed(wins, FINE_SHARE),
            Fixed(losses, FINE_SHARE),
            *([Fixed(left.mean, AVERAGE), range_cell(left)] if side.count else []),
        ]
        for name, side, wins, losses, left in (
            ("A", report.a, outcome.a_wins, outcome.a_losses, outcome.a_survivors),
            ("B", report.b, outcome.b_wins, outcome.b_losses, outcome.b_survivors),
        )
    ]
    course = course_blocks(report, len(WIDTHS) - 2)
    blocks = [
        Block(
            "Who wins",
            ["Side", "Chance", "Average losses", "Average survivors", "Likely survivors"],
            [*sides, ["A draw", Fixed(outcome.draw, FINE_SHARE), "", "", ""]],
            " ".join(filter(None, [*outcome.warnings, report.verdict, report.basis, report.length, LIKELY])),
            spans=[4],
            chart=None if course else Chart("bars", "The chance of each result"),
        ),
        *_guesses(report),
        *(replace(_detail(table), spans=[4]) for table in report.unit_tables),
        *course,
        made_from([*outcome.assumptions, *left_out_lines(outcome.left_out)]),
        *map(_detail, outcome.details),
        *(histogram_block(title, title.split()[0], spread) for title, spread in report.spreads.items()),
    ]
    return Page("Battle odds", SNAPSHOT.format("battle"), WIDTHS, blocks)
