"""The Tracker sheet, which carries each unit's state down its rows.

`entries` has what is typed. `initiative`, `changes`, `ranks`, `powers` and `attacks` work out a row's figures, `blows`
applies them, and `remarks` and `standings` say what came of it. `slips` points out likely mistakes.
"""

from dataclasses import replace

from xlrules.engine import Choice, Column, words
from xlrules.games.battlesystem.pages.tracker import blows, entries, remarks, standings
from xlrules.games.battlesystem.pages.tracker.entries import break_point, log, method, setup
from xlrules.games.battlesystem.rules import crt
from xlrules.model.pages import At, Block, Item, Page
from xlrules.model.turn_log import Layout

__all__ = ["break_point", "method", "page"]

_how = setup.text_step("how", words(entries.by_crt, crt.title, "High is good"))
# The What now column lies under the second half of the standings, and so is made of the columns that those need.
_UNDER_WHAT_NOW = [7, 20, 13, 6, 5, 8.5, 6]
# Everything up to the end of What now fits a screen 1,366 pixels wide. What is seldom typed lies beyond it.
_LAYOUT = Layout(
    [8, 17, 13, 17, 12, 6, 8.5, 8.5, 7.5, 6.5, 6.5, 6, *_UNDER_WHAT_NOW, 10, 10, 7, 6, 11, 19],
    standings=[2, *[1] * 7, 3],
    rows=[*[1] * 12, len(_UNDER_WHAT_NOW)],
)


def page() -> Page:
    columns: list[Column | Choice] = [
        *(log.round, log.attacker, log.action, log.target, entries.table.columns["spell"]),
        *(entries.roll, entries.d20, entries.amount, entries.creatures, entries.saved),
        *(blows.killed, blows.left, remarks.remark),
        *(entries.table.columns["cover"], entries.advantage, entries.bonus, entries.ac_change),
        *(entries.damage_type, entries.attacks_as),
    ]
    top: list[Item] = [method.typed.label, At(method.typed), At(_how), break_point.label, At(break_point)]
    settings = Block(
        "",
        (),
        [[*top, At(standings.turn, strong=True)]],
        spans=[1, 1, 2, 1, 1, 13],
        problems=[setup, crt.columns, crt.rows, crt.summary],
    )
    tracker = log.page(
        "One row an action: type the dice as rolled, as What now asks.",
        _LAYOUT,
        standings.COLUMNS,
        standings.LOSSES,
        columns,
        [settings],
    )
    return replace(
        tracker, opening=lambda names: {method.typed: ["3d6"], break_point: [1], **tracker.opening(names)}
    )
