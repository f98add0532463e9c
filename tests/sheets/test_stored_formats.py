"""Workbooks of each released format must open whole. Never regenerate these files: add a folder for a new format.

Each has house rules changed and every input on its other sheets typed in. Those of format 2 also have a row in the
log. Those of format 1 had their workings and cards emptied, since they are large and never read.
"""

import shutil

import pytest

from tests.oracles import stored, table_on
from tests.support import EXAMPLES, run
from xlrules.games import SYSTEM_KEYS
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.locate.defined_names import FORMAT_VERSION
from xlrules.rosters.options import Options
from xlrules.rosters.reading import read_roster
from xlrules.sheets.army import army_workbook

WORKBOOKS = sorted(EXAMPLES.glob("format-?/*.xlsx"))


def _typed(roster):
    """Everything that was typed, as text."""
    cells = {name: cells for name, cells in roster.named.items() if name.startswith("typed_")}
    for source in roster.sources:
        cells |= {column.key: source.cells(index) for column, index in source.fields.items()}
        cells |= {source.headings[index]: source.cells(index) for index in source.own}
    return {(name, row, tidy(cell)) for name in cells for row, cell in enumerate(cells[name]) if tidy(cell)}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_system_has_one(version):
    assert {path.stem for path in WORKBOOKS if path.parent.name == f"format-{version}"} == set(SYSTEM_KEYS)


@pytest.mark.parametrize("path", WORKBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_rates_as_it_did_and_a_rebuild_loses_nothing(path, tmp_path):
    roster = read_roster([path], Options())
    system = roster.system
    rows = table_on(stored(path), system.roster.title)[: len(roster.names)]
    assert roster.results(system.headline) == [row[system.headline.label] for row in rows]
    assert not any(source.own for source in roster.sources)
    (tmp_path / "rebuilt.xlsx").write_bytes(army_workbook(roster))
    assert _typed(roster) <= _typed(read_roster([tmp_path / "rebuilt.xlsx"], Options()))


@pytest.mark.parametrize("key", SYSTEM_KEYS)
def test_an_upgrade_in_place_keeps_what_was_typed_and_logged(key, tmp_path):
    path = shutil.copy(EXAMPLES / f"format-2/{key}.xlsx", tmp_path)
    before = read_roster([EXAMPLES / f"format-2/{key}.xlsx"], Options())
    assert run("build", path, "--in-place").exit_code == 0
    after = read_roster([tmp_path / f"{key}.xlsx"], Options())
    assert _typed(before) <= _typed(after)
    assert {("log__dead", 0, "2"), ("log__wounded", 0, "1")} <= _typed(after)
