"""Where an older workbook's entries belong now."""

from xlrules.errors import XlrulesError
from xlrules.games.battlesystem.pages.tracker import entries
from xlrules.games.battlesystem.pages.tracker.entries import log
from xlrules.rosters.cell_text import tidy
from xlrules.rosters.grid import Cell
from xlrules.rosters.locate.defined_names import entry_name
from xlrules.rosters.parse.entries import check_entries, with_checked
from xlrules.rosters.rating import Roster

# Initiatives were typed on the lines of the Tracker's standings, in one list for each half.
_HALVES = "typed_tracker_initiative__initiative", "typed_tracker_initiative__initiative_2"
_LINES = 10


def moved_entries(roster: Roster) -> dict[str, list[Cell]]:
    """Each initiative on the standings becomes a row under the Tracker's last, for the unit on its line."""
    halves = {name: list(roster.named.get(name, ())) for name in _HALVES}
    typed = [
        (half * _LINES + line, cells, line)
        for half, cells in enumerate(halves.values())
        for line, cell in enumerate(cells[:_LINES])
        if tidy(cell)
    ]
    if not typed:
        return {}
    table = log.table
    columns = {
        field: [*roster.named.get(entry_name(field), ()), *[None] * table.room][: table.room]
        for field in table.fields
    }
    checked = check_entries(table, columns)
    values = with_checked(roster.values, checked)
    names = values.of(log.lineup.name(log.shown.row)).tolist()
    # A figure on a line with no unit stays on the sheet, as a note.
    typed = [one for one in typed if names[one[0]]]
    end = max((row + 1 for row, used in enumerate(checked.supplied[table.used]) if used), default=0)
    if end + len(typed) > table.room:
        raise XlrulesError(
            f"Each initiative is now a row of the Tracker, which needs {len(typed)} free rows at its end for"
            " yours. Clear that many rows, or the initiatives, and try again."
        )
    for row, (place, cells, line) in enumerate(typed, end):
        score, cells[line] = cells[line], None
        columns[log.attacker.typed][row], columns[log.action.typed][row] = names[place], "initiative"
        if tidy(score).startswith("-"):  # Amount takes nothing below 0
            columns[entries.bonus][row], score = score, 0
        columns[entries.amount][row] = score
    return halves | {entry_name(field): cells for field, cells in columns.items()}
