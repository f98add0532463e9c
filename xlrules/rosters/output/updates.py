"""A DM's own file with its result columns added or refreshed, and nothing else touched."""

from codecs import iterencode, lookup
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from xlrules.rosters.cell_text import tidy
from xlrules.rosters.files import file_contents
from xlrules.rosters.files.delimited import records_as_saved
from xlrules.rosters.files.text import BYTE_ORDER_MARK
from xlrules.rosters.grid import CsvFile, Grid
from xlrules.rosters.locate.defined_names import RESULT_MARK
from xlrules.rosters.locate.headings import Source
from xlrules.rosters.locate.rows import overlong_rows
from xlrules.rosters.output.listed import Listed, results
from xlrules.rosters.output.notes import replaced_results, with_notes_kept
from xlrules.rosters.output.text import csv_cell
from xlrules.rosters.output.unrated_rows import with_unrated_rows
from xlrules.rosters.rating import Roster
from xlrules.xlsx.cells import Area
from xlrules.xlsx.columns import GENERAL, ListColumn


@dataclass
class Update:
    changed: bool
    write: Callable[[BinaryIO], object]
    notices: list[str] = field(default_factory=list)


def sheet_column(listed: Listed, index: int | None = None) -> ListColumn:
    kind = listed.column.kind if listed.column is not None else None
    number_format = kind.number_format if kind and not kind.is_text else GENERAL
    mark = RESULT_MARK + listed.column.name if listed.column is not None else ""
    return ListColumn(listed.heading, listed.values, number_format, index, mark)


def grid_of(roster: Roster, path: Path) -> Grid:
    return next(source.grid for source in roster.sources if source.grid.file == str(path))


def updated_workbook(roster: Roster, path: Path) -> Update:
    from xlrules.rosters.files.workbooks import damage_explained
    from xlrules.xlsx.edit import Editor, ListUpdate
    from xlrules.xlsx.package import Package

    data, notices = grid_of(roster, path).workbook, []
    explained = damage_explained(str(path))
    editor = Editor(Package(ZipFile(BytesIO(data))))
    for source, listed, notes in _results_by_source(roster, path):
        grid = source.grid
        if grid.generated:
            notices.append(f"{path} is a live workbook: its own formulas rate it, and they are left alone.")
        elif source.rows and grid.xml:
            notices += notes
            cells = [row[: source.width] for row in grid.rows] if grid.added_columns else grid.rows
            columns = [sheet_column(one, _index(source, one)) for one in listed.values()]
            listing = ListUpdate(grid.sheet, grid.xml, cells, _area(source), source.rows, columns)
            if spared := explained(editor.update)(listing):
                more = f" and {len(spared) - 5:,} more" if len(spared) > 5 else ""
                notices.append(
                    f"{path}, {grid.sheet}: {', '.join(spared[:5])}{more} would change, but your formulas and"
                    " merged cells are left alone. Rename the column to get ours beside it."
                )
    notices += [
        f"{path}, {sheet}: a chart or picture covers some of the results in {area}. Drag it aside."
        for sheet, area in editor.covered.items()
    ]
    if editor.changed:
        return Update(True, explained(editor.save), notices)
    return Update(False, lambda file: file.write(data), notices)


def updated_csv(roster: Roster, path: Path, in_place: bool) -> Update:
    """In place, the DM's cells keep every character. In a copy, one that Excel would run is marked as text."""
    ((source, listed, notes),) = _results_by_source(roster, path)
    saved = source.grid.csv
    assert saved is not None
    adds_columns = any(_index(source, one) is None for one in listed.values())
    if in_place and adds_columns and (overlong := overlong_rows(source)):
        # Under our headings, a later run would take the extra cells for old results, and replace them.
        notice = (
            f"{source.place(source.rows[overlong[0]])} has cells past the last heading, where the results would"
            " go, so nothing is saved. Give those cells a heading, or mend the row."
        )
        return Update(False, lambda file: file.write(file_contents(path)), [notice])
    lines, preamble = list(_csv_lines(source, saved, list(listed.values()), in_place)), saved.preamble
    # Excel garbles UTF-8 that has no byte-order mark.
    if lookup(saved.encoding).name == "utf-8" and not all(map(str.isascii, lines)):
        preamble = BYTE_ORDER_MARK + preamble.removeprefix(BYTE_ORDER_MARK)
    pieces = iterencode([preamble, *lines], saved.encoding, errors="replace")
    changed = sum(map(len, lines)) != len(saved.text) or "".join(lines) != saved.text
    return Update(changed, lambda file: file.writelines(pieces), notes)


def _csv_lines(source: Source, saved: CsvFile, columns: list[Listed], in_place: bool) -> Iterator[str]:
    grid, width = source.grid, source.width
    spelt = lru_cache(maxsize=65_536, typed=True)(
        partial(csv_cell, separator=saved.separator, decimal_comma=grid.decimal_comma)
    )

    def records() -> Iterator[tuple[int, list[str], str]]:
        for row, (cells, ending) in enumerate(records_as_saved(saved)):
            is_respelt = not in_place and row < len(grid.rows)
            yield row, [*map(spelt, grid.typed_cells(row))] if is_respelt else cells, ending

    places = {row: place for place, row in enumerate(source.rows)}
    # These keep their extra cells, so that mending the stray separator puts everything back in line.
    shifted = {source.rows[place] for place in overlong_rows(source)}

    def is_in_line(row: int) -> bool:
        return row == source.heading_row or (row in places and row not in shifted)

    if width < len(source.headings) - grid.added_columns:  # some row is longer than the headings
        width = max(
            [width, *(len(cells) for row, cells, _ in records() if is_in_line(row) and any(cells[width:]))]
        )
    old = [(index, one.values) for one in columns if (index := _index(source, one)) is not None]
    new = [one for one in columns if _index(source, one) is None]
    for row, cells, ending in records():
        if is_in_line(row):
            cells = cells[:width] + [""] * (width - len(cells))
        if row == source.heading_row:
            cells += [spelt(_csv_heading(source, one)) for one in new]
        elif (place := places.get(row)) is not None:
            for index, values in () if row in shifted else old:
                if values[place] != grid.rows[row][index]:
                    cells[index] = spelt(values[place])
            cells += [spelt(one.values[place]) for one in new]
        yield saved.separator.join(cells) + ending


def _csv_heading(source: Source, listed: Listed) -> str:
    """A new column is spelt like those of ours that are there, so that the next run knows it for one of them."""
    assert listed.column is not None
    if any(source.headings[index] == column.label for column, index in source.results.items()):
        return listed.heading
    return listed.column.name if listed.heading == listed.column.label else listed.heading.lower()


def _results_by_source(roster: Roster, path: Path) -> list[tuple[Source, dict[str, Listed], list[str]]]:
    """Each of the file's sources, its columns as they are to be written, and the notices of notes in them."""
    found, start = [], 0
    listed = results(roster, roster.system.roster)
    for source in roster.sources_of(roster.system.roster):
        rows = slice(start, start + len(source.rows))
        start = rows.stop
        if source.grid.file == str(path):
            mine = {name: replace(one, values=one.values[rows]) for name, one in listed.items()}
            # A column that would be empty is not added, unless no row at all could be rated.
            if any(value is not None for value in mine[roster.system.headline.name].values):
                mine = {name: one for name, one in mine.items() if _is_wanted(source, one)}
            source, mine = with_unrated_rows(source, mine)
            notices = []
            for name, one in mine.items():
                mine[name], told = with_notes_kept(source, one)
                notices += told
            found.append((source, mine, [*notices, *replaced_results(source, mine.values())]))
    return found


def _is_wanted(source: Source, listed: Listed) -> bool:
    return listed.column in source.results or any(value is not None for value in listed.values)


def _index(source: Source, listed: Listed) -> int | None:
    return source.results.get(listed.column) if listed.column is not None else None


def _area(source: Source) -> Area:
    """The cells of the roster's list, which ends at the first gap in its headings after our last known column."""
    known = [at for at in (*source.fields.values(), *source.results.values()) if at < source.width]
    last = max(known)
    while last + 1 < source.width and tidy(source.headings[last + 1]) and last + 1 not in source.beside:
        last += 1
    return Area(source.heading_row, min(known), max(source.rows), last)
