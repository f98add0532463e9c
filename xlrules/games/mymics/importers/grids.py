"""Names the divisions in a text, and lays them out as two tables."""

import re
from collections import Counter

from xlrules.games.mymics.importers.line_ends import in_sentences
from xlrules.games.mymics.importers.notices import Notice, by_force, told
from xlrules.games.mymics.importers.passage import Passage
from xlrules.games.mymics.importers.starts import divisions_in, is_write_up, summaries_in
from xlrules.games.mymics.importers.unowned import unowned_figures
from xlrules.rosters.files.import_notices import add_notices
from xlrules.rosters.grid import Cell, Grid

_FORCES = ("name", "commander", "leader_level", "tactics", "leadership", "different_class", "veterans")
_CONTINGENTS = (
    *("force", "name", "role", "count", "level", "armour", "shield", "ac", "weapon", "second_weapon"),
    *("missile", "mount", "move", "flying", "low_caster", "high_caster", "healer", "artillery"),
)

Row = tuple[int, dict[str, Cell]]  # The line of text that a row came from, and its cells.


def divisions_from_text(text: str, file: str) -> list[Grid]:
    """The Forces and Contingents tables, or nothing if no division starts in the text."""
    notices: list[Notice] = []
    summaries, whole = summaries_in(Passage(in_sentences(text), 1, notices))
    if not summaries and not is_write_up(whole.text):
        return []
    # These load the MyMiCS rules, which other text has no need of.
    from xlrules.games.mymics.importers.division import read_division
    from xlrules.games.mymics.importers.equipment import is_plain_kit
    from xlrules.games.mymics.importers.summaries import read_summary

    forces: list[Row] = []
    contingents: list[Row] = []
    taken: Counter[str] = Counter()
    for block in summaries:
        name = _unique_name(block.part(0, block.text.index("\n")), "", taken)
        forces.append((block.start_line, {"name": name, **read_summary(block)}))
    divisions = divisions_in(whole, is_plain_kit) if is_write_up(whole.text) else []
    unowned = dict(unowned_figures(whole, [body for body, _ in divisions]))
    for place, (body, heading) in enumerate(divisions):
        division = read_division(body)
        if place in unowned:
            division.cells["veterans"] = unowned[place]
        name = _unique_name(division.name, heading, taken)
        forces.append((body.start_line, {"name": name, "printed_heading": heading or None, **division.cells}))
        for part in division.rows():
            who: dict[str, Cell] = {"force": name, "name": part.title, "role": part.role, "count": part.count}
            contingents.append((part.line, who | part.rank.columns() | part.kit))
    forces.sort(key=lambda row: row[0])
    grids = [_grid(file, "Forces", _FORCES, forces), _grid(file, "Contingents", _CONTINGENTS, contingents)]
    grids[0].notices = told(notices, {line: str(cells["name"]) for line, cells in forces})
    add_notices(grids[0], by_force(notices, [line for line, _ in forces]))
    return grids


def _unique_name(typed: Passage, heading: str, taken: Counter[str]) -> str:
    """Contingents find their force by name, so no two may share one."""
    name = typed.words
    if name.lower() in ("", "division"):
        name = heading or "Division"
    elif re.search(rf"(?<!\w){re.escape(name)}(?!\w)", heading, re.I):
        name = heading
    elif heading and name.lower() in taken:
        name = f"{name} ({heading})"
    unique = name
    while unique.lower() in taken:
        taken[name.lower()] += 1
        unique = f"{name} {taken[name.lower()]}"
    taken[unique.lower()] = 1
    return unique


def _grid(file: str, sheet: str, usual: tuple[str, ...], rows: list[Row]) -> Grid:
    filled = dict.fromkeys(name for _, cells in rows for name, cell in cells.items() if cell is not None)
    columns = [*usual, *sorted((n for n in filled if n not in usual), key=lambda n: n.startswith("printed_"))]
    table: list[list[Cell]] = [list(columns), *([cells.get(name) for name in columns] for _, cells in rows)]
    return Grid(file, sheet, table, origins=["headings", *(f"line {line}" for line, _ in rows)])
