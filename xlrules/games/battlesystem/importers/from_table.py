"""Tables that keep a stat block's own words in their cells, as a table from 5etools does."""

import re
from dataclasses import replace

from xlrules.errors import quoted
from xlrules.games.battlesystem.importers.entries import split_entries
from xlrules.games.battlesystem.importers.figures import ac_of_form, challenge
from xlrules.games.battlesystem.importers.labelled import meaning_of, with_labelled
from xlrules.games.battlesystem.importers.routine import USUAL_FORM
from xlrules.games.battlesystem.importers.stat_block import ABILITIES, StatBlock
from xlrules.games.battlesystem.importers.table import COLUMNS, monster_row
from xlrules.games.battlesystem.importers.traits import listed_traits
from xlrules.games.battlesystem.importers.values import as_text
from xlrules.games.battlesystem.rules import units
from xlrules.rosters.grid import Cell, Grid
from xlrules.rosters.locate.headings import meaning, squashed

# These stay as the table has them. Every other column of a monster's row is worked out from the prose.
_KEPT = ("name", "ac", "hp", "hit_dice", "cr", "speed")
# A column that the table has under one of these names is a stat block's wording, and is read into an added column.
_REWORDED = ("traits", "resistances", "immunities", "vulnerabilities", "legendary")
# Where the table has one of these columns, only its blanks are worked out.
_FILLED = ("fly", *(f"{ability}_save" for ability in ABILITIES))
_PROSE = re.compile(r"actions?\d*|specialabilities|bonusactions|reactions|legendaryactions")

Row = dict[str, Cell]


def with_prose_read(grid: Grid, top: int) -> Grid:
    """Adds columns for what the prose says. `top` is the row of headings."""
    keys = [_key(heading) for heading in grid.rows[top]]
    if "attack_bonus" in keys and "damage" in keys and "attacks" in keys and "other_attacks" in keys:
        return grid  # It has been read before, and saved with these columns.
    # With attacks of their own, the rows are not copies from the bestiary, so "Monster" heads their names.
    is_renamed = "name" not in keys and "monster" in keys and "actions" in keys
    keys = ["name" if is_renamed and key == "monster" else key for key in keys]
    typed = [_by_key(keys, row) for row in grid.rows[top + 1 :]]
    read, notices = [], list(grid.notices)
    for index, cells in enumerate(typed, top + 1):
        row, remarks = _read(cells)
        read.append(row)
        origin = grid.origins[index] if grid.origins else f"row {index + 1}"
        notices += [f"{origin}, {quoted(cells.get('name', grid.rows[index][0]))}: {one}" for one in remarks]
    used = []
    if any(row.get("attack") for row in read):
        used = [key for key in keys if _PROSE.fullmatch(key) or _is_label(key)]
        names = [name for name in COLUMNS if name not in _KEPT and (name in _REWORDED or name not in keys)]
        names += [name for name in _FILLED if name in keys and any(row.get(name) is not None for row in read)]
        names += ["name"] if is_renamed else []
    else:
        names, notices = [], grid.notices
    names += [name for name in ("ac", "cr") if any(name in row for row in read)]
    if not names:
        return grid
    blank: list[Cell] = [None] * len(names)
    added = [blank] * top + [list(names)]
    added += [[(cells | row).get(name) for name in names] for cells, row in zip(typed, read, strict=True)]
    return replace(
        grid,
        rows=[row + extra for row, extra in zip(grid.rows, added, strict=True)],
        notices=notices,
        added_columns=len(names),
        superseded=frozenset(index for index, key in enumerate(keys) if key in names or key in used),
    )


def _key(heading: Cell) -> str:
    """The field that a heading names, or else the heading's own letters."""
    found = meaning(units.table, "creature size" if squashed(str(heading)) == "size" else heading)
    return found[1].name if found else squashed(str(heading))


def _by_key(keys: list[str], row: list[Cell]) -> Row:
    """The words under a repeated heading, or under two that mean the same, are joined."""
    cells: Row = {}
    for key, cell in zip(keys, row, strict=False):
        is_repeated = cells.get(key) and (_PROSE.fullmatch(key) or _is_label(key))
        cells[key] = f"{cells[key]}\n{as_text(cell)}" if is_repeated else cell
    return cells


def _is_label(key: str) -> bool:
    """Whether the column is one of a stat block's labels that a roster has no field for."""
    return bool(meaning_of(key)) and not meaning(units.table, key)


def _read(cells: Row) -> tuple[Row, list[str]]:
    """The cells that take the place of a row's prose, and notices about it."""
    ac, cr, prose = (as_text(cells.get(key)) for key in ("ac", "cr", "actions"))
    row: Row = {}
    notices: list[str] = []
    # With no attacks of its own, a shapechanger has those of the form in its name, or else of the usual one.
    named_form = re.search(r", (\w+) form$", as_text(cells.get("name")).lower())
    ac_in_use: Cell = ac_of_form(ac, named_form[1] if named_form else USUAL_FORM)
    if prose.lower() not in ("", "-", "n/a"):
        whole, notices = monster_row(_block(cells))
        row = {name: cell for name, cell in whole.items() if name not in _KEPT}
        row = {name: cell for name, cell in row.items() if not (name in _FILLED and as_text(cells.get(name)))}
        ac_in_use = whole["ac"]
        if not whole.get("attack") and not whole["area"]:
            notices.append(f"no attack was found in {quoted(prose)}, so it deals no damage.")
        if cr and challenge(cr) is None and not re.search(r"^(?i:cr)? ?\d", cr):
            row["cr"] = None
    if " form" in ac and ac_in_use != ac:
        row["ac"] = ac_in_use
    return row, notices


def _block(cells: Row) -> StatBlock:
    def text(*keys: str) -> str:
        return "\n".join(filter(None, (as_text(cells.get(key)) for key in keys)))

    # A cell with no sentence in it is a list of names, as a DM would type it.
    listed = [
        entry
        for traits in filter(None, map(text, ("traits", "specialabilities")))
        for entry in (split_entries(traits) if "." in traits else listed_traits(traits))
    ]
    block = StatBlock(
        origin="",
        name=text("name"),
        size=text("creature_size"),
        ac=text("ac"),
        speed=text("speed"),
        resistances=text("resistances"),
        immunities=text("immunities"),
        vulnerabilities=text("vulnerabilities"),
        traits=listed,
        actions=[
            entry for key in cells if re.fullmatch(r"actions?\d*", key) for entry in split_entries(text(key))
        ],
        bonus_actions=split_entries(text("bonusactions")),
        reactions=split_entries(text("reactions")),
        legendary_actions=split_entries(text("legendaryactions", "legendary")),
    )
    return with_labelled(block, ((key, text(key)) for key in cells if _is_label(key)))
