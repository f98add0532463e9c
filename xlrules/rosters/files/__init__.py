"""The first stage: a file becomes grids of cells. Each reader only maps its format onto them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from xlrules.errors import XlrulesError, quoted
from xlrules.rosters.files.delimited import delimited_grid, delimited_grids
from xlrules.rosters.files.importers import Importer
from xlrules.rosters.files.limits import MAX_FILE_BYTES, check_size
from xlrules.rosters.files.text import WINDOWS, Decoded, decoded
from xlrules.rosters.grid import Grid

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xltm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
TEXT_SUFFIXES = (".txt", ".md", ".markdown", "")
TABLE = "table"
# A line such as "{{monster,frame" would pass for a row of headings.
_HOMEBREWERY_TAG = re.compile(r"^\{\{.*", re.MULTILINE)


def read_grids(
    path: Path,
    encoding: str | None = None,
    read_as: str | None = None,
    load_importers: Callable[[], Sequence[Importer]] = list,
    is_roster: Callable[[Grid], bool] = lambda grid: False,
    contents: bytes | None = None,
) -> list[Grid]:
    """Every sheet or table in a file. `read_as` is "table" or an importer's key, and settles what a text file is.

    `is_roster` tells a table from prose that merely has commas in it. `contents` stand in for the file's own.
    """
    file, suffix, data = str(path), path.suffix.lower(), contents or file_contents(path)
    if suffix in WORKBOOK_SUFFIXES:
        from xlrules.rosters.files.workbooks import workbook_grids

        grids = workbook_grids(data, file, meanwhile=load_importers)
        if any(grid.generated for grid in grids):
            return grids  # without loading the other games
    elif suffix in (".json", *TABLE_SUFFIXES, *TEXT_SUFFIXES, *_claimed_suffixes(load_importers())):
        text = decoded(data, file, encoding)
        grids = _text_grids(text, file, suffix, _Readers(load_importers(), read_as, is_roster))
        if text.encoding == WINDOWS and not encoding:
            grids[0].notices.insert(
                0, "read as Windows-1252 text. If its accents look wrong, add --encoding NAME."
            )
    else:
        raise _unreadable(file)
    for importer in load_importers():
        grids = list(map(importer.extended, grids))
    return grids


def _claimed_suffixes(importers: Sequence[Importer]) -> list[str]:
    return [suffix for importer in importers for suffix in importer.suffixes]


def _unreadable(file: str, reason: str = "") -> XlrulesError:
    return XlrulesError(
        f"Cannot read {file}{reason}. Save it as .xlsx, .xlsm, .xls, .ods, .csv, .json, .txt or .md."
    )


def file_contents(path: Path) -> bytes:
    if path.is_dir():
        raise XlrulesError(f"{path} is a folder. Name the roster files in it.")
    try:
        check_size(str(path), path.stat().st_size, MAX_FILE_BYTES)
        data = path.read_bytes()
    except FileNotFoundError:
        raise XlrulesError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise XlrulesError(
            f"Cannot open {path}: {error.strerror}. Close it if it is open elsewhere."
        ) from None
    if not data:
        raise XlrulesError(f"{path} is empty. Save the roster in it first.")
    return data


class _Readers:
    """Chooses between reading a text as a table and importing it."""

    def __init__(
        self, importers: Sequence[Importer], read_as: str | None, is_roster: Callable[[Grid], bool]
    ) -> None:
        self.titles = {TABLE: "a table"} | {one.key: one.title for one in importers}
        if read_as and read_as not in self.titles:
            raise XlrulesError(
                f"{quoted(read_as)} is not a kind of file. Choose from: {', '.join(self.titles)}."
            )
        self.importers = [one for one in importers if read_as in (None, one.key)]
        self.read_as, self._is_roster = read_as, is_roster

    def read(self, text: Decoded, file: str) -> tuple[str, list[Grid]]:
        """The key of the reader that was used, and its grids."""
        for importer in self.importers:
            if grids := importer.from_text(text.without_mark, file):
                if self.read_as or not self._holds_a_table(text, file):
                    return importer.key, grids
                # Lines such as "Commander:" above a table look like the start of a write-up, but list no troops.
                if len(grids[-1].rows) > 1:
                    raise XlrulesError(
                        f"{file} holds both a table and {importer.title}. Add --as table or --as {importer.key}."
                    )
        if self.read_as and self.read_as != TABLE:
            raise XlrulesError(
                f"{file} cannot be read as {self.titles[self.read_as]}. Leave out --as, or give another."
            )
        return TABLE, delimited_grids(text.text, file, text.encoding)

    def _holds_a_table(self, text: Decoded, file: str) -> bool:
        with suppress(XlrulesError):  # prose need not close its quotation marks
            return any(map(self._is_roster, delimited_grids(_HOMEBREWERY_TAG.sub("", text.text), file)))
        return False


def _text_grids(text: Decoded, file: str, suffix: str, readers: _Readers) -> list[Grid]:
    if suffix == ".json":
        from xlrules.rosters.files.records import json_grids

        return json_grids(text.without_mark, file, readers.importers)
    if suffix in TABLE_SUFFIXES:
        return [delimited_grid(text.text, file, text.encoding)]
    if suffix not in TEXT_SUFFIXES:
        claimants = [importer for importer in readers.importers if suffix in importer.suffixes]
        for importer in claimants:
            if grids := importer.from_text(text.without_mark, file):
                return grids
        sought = " or ".join(importer.title for importer in claimants)
        raise _unreadable(file, f": it holds no {sought}" if sought else "")
    used, grids = readers.read(text, file)
    if not readers.read_as and (others := " or ".join(key for key in readers.titles if key != used)):
        grids[0].notices.insert(0, f"read as {readers.titles[used]}. If it is not, add --as {others}.")
    return grids
