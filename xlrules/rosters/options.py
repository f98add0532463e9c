"""How a DM asks for a roster to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xlrules.engine import Column
from xlrules.games import every_system
from xlrules.model.system import System
from xlrules.rosters.grid import Cell


@dataclass(frozen=True)
class Options:
    system: System | None = None
    # House rules apply in this order, after those in a generated workbook.
    rules_file: Path | None = None
    rules: Mapping[Column, Sequence[Cell]] = field(default_factory=dict)
    # A file with a whole table of rules in it, such as a Combat Results Table.
    table_of_rules: Path | None = None
    # What to use wherever a field is blank, by the field's name.
    fill: Mapping[str, str] = field(default_factory=dict)
    # Shares are as Excel stores them, so 25 is not taken for 25%.
    stored_shares: bool = False
    # The year and month to rate the forces at, in place of a workbook's own date or the log's latest.
    today: tuple[int, int] | None = None
    # What --encoding, --as and --sheet say of the files.
    encoding: str | None = None
    read_as: str | None = None
    sheets: Sequence[str] = ()

    @property
    def has_figures(self) -> bool:
        """Whether the ratings would rest on anything that is not in the roster."""
        return bool(self.fill or self.rules or self.rules_file or self.table_of_rules or self.today)

    @property
    def systems(self) -> list[System]:
        """The games that the roster may be for."""
        return [self.system] if self.system else every_system()
