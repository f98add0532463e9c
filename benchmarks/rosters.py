"""The work that reads a roster: rating it, importing it, and making workbooks, cards and explanations of it."""

import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import SYSTEMS
from benchmarks.scratch import FOLDER, drawn, saved_as
from benchmarks.timing import Line, job, libreoffice, xlrules

_COPYING = "pandas and openpyxl, only copying"
_IMPORTED = {
    "5e-bits JSON": ("five_e_bits", ".json"),
    "5etools JSON": ("five_etools", ".json"),
    "Foundry actors": ("foundry", ".json"),
    "Fight Club XML": ("fight_club", ".xml"),
    "Obsidian statblocks": ("obsidian", ".md"),
    "pasted stat blocks": ("pasted", ".txt"),
    "Mystaran write-ups": ("write_ups", ".txt"),
}


def recalc() -> Iterator[Line]:
    target = FOLDER / "out.xlsx"
    for count in (100, 10_000):
        roster, work = drawn(count), f"`recalc`, .xlsx to .xlsx, {count:,} forces"
        ours = xlrules("recalc", roster, *saved_as(target.name))
        copy = job("pandas_copy", roster, target, whole_process=True)
        yield Line(work, ours, _COPYING, copy)
        yield Line(work, ours, "LibreOffice, only opening and saving", libreoffice(roster, False))
        in_place = xlrules("recalc", target, "--in-place", before=partial(shutil.copy, roster, target))
        yield Line(f"`recalc --in-place`, {count:,} forces", in_place, _COPYING, copy)
        work, read = f"`recalculate(read_roster(…))`, {count:,} forces", job("pandas_read", roster)
        yield Line(work, job("frame_recalc", roster), "`pandas.read_excel` alone", read)
    yield Line(
        "`recalc`, .xlsx to .xlsx, 100,000 forces", xlrules("recalc", drawn(100_000), *saved_as("out.xlsx"))
    )
    for count in (10_000, 100_000):
        ours = xlrules("recalc", drawn(count, ".csv"), *saved_as("out.csv"))
        yield Line(f"`recalc`, CSV to CSV, {count:,} forces", ours)
    for system in SYSTEMS[1:]:
        for count in (1000, 10_000):
            roster = drawn(count, kind=system)
            copy = job("pandas_copy", roster, target, whole_process=True)
            ours = xlrules("recalc", roster, *saved_as(target.name))
            yield Line(f"`recalc`, {system}, {count:,} rows", ours, _COPYING, copy)


def importing() -> Iterator[Line]:
    for name, (kind, suffix) in _IMPORTED.items():
        for count in (100, 1000):
            ours = xlrules("recalc", drawn(count, suffix, kind), *saved_as("out.xlsx"))
            yield Line(f"`recalc` of {name}, {count:,}", ours)


def build() -> Iterator[Line]:
    army, cells, plain = (FOLDER / name for name in ("army.xlsx", "cells.pickle", "plain.xlsx"))
    for system in SYSTEMS:
        yield Line(f"`new {system}`", xlrules("new", system, *saved_as("new.xlsx")))
        for count in (30, 300):
            ours = xlrules("build", drawn(count, kind=system), *saved_as(army.name))
            work = f"`build`, {system}, {count} rows"
            if count == 30:
                job("list_cells", army, cells)
                peer = job("xlsxwriter_cells", cells, plain) + libreoffice(plain, True)
                yield Line(work, ours, "XlsxWriter, then LibreOffice for the values", peer)
                yield Line(
                    f"`build --in-place`, {system}, {count} rows", xlrules("build", army, "--in-place")
                )
            else:
                yield Line(work, ours)
    yield Line("`build`, mymics, 3,000 rows", xlrules("build", drawn(3000), *saved_as(army.name)))
    embed = xlrules("addin", "embed", plain, "--in-place", before=partial(shutil.copy, drawn(100), plain))
    yield Line("`addin embed`", embed)
    yield Line("`demo`", xlrules("demo", FOLDER / "demo", "--overwrite"))


def campaign() -> Iterator[Line]:
    forces, log = drawn(50, ".csv"), FOLDER / "added-to.csv"
    for count in (1000, 10_000):
        rows = drawn(count, ".csv", "log")
        for command in ("recalc", "build"):
            ours = xlrules(command, forces, rows, *saved_as("war.xlsx"))
            yield Line(f"`{command}`, 50 forces and a log of {count:,} rows", ours)
        ours = xlrules("log", forces, log, "Division 1", "--dead", 1, before=partial(shutil.copy, rows, log))
        yield Line(f"`log`, adding to a CSV of {count:,} rows", ours)


def paper() -> Iterator[Line]:
    for system in SYSTEMS:
        for count in (50, 500):
            ours = xlrules("cards", drawn(count, kind=system), *saved_as("cards.pdf"))
            yield Line(f"`cards`, {system}, {count} rows", ours)
        roster = drawn(100, kind=system)
        rated = xlrules("recalc", roster, *saved_as("out.xlsx"))
        yield Line(f"`explain`, {system}, 100 rows", xlrules("explain", roster), "`recalc` of them", rated)
    yield Line("`explain`, mymics, 1,000 rows", xlrules("explain", drawn(1000)))
