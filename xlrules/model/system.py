"""What a game declares. Readers, workbooks, cards and commands all work from this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from xlrules.engine import (
    BLANK,
    Choice,
    Column,
    Condition,
    Kind,
    Listing,
    Number,
    NumberColumn,
    Table,
    TextColumn,
    when,
)
from xlrules.model.campaign import Campaign
from xlrules.model.pages import Page
from xlrules.model.pay import Pay, flat_pay
from xlrules.model.plan import Plan
from xlrules.model.roster_layout import RosterLayout

if TYPE_CHECKING:
    from xlrules.model.cards import Deck
    from xlrules.model.contests import Contest
    from xlrules.model.functions import GameFunctions
    from xlrules.model.outlook import Outlook
    from xlrules.model.roll_tables import RollTables
    from xlrules.odds.attack_reports import Reporter
    from xlrules.odds.methods import Method
    from xlrules.rosters.files.importers import Importer
    from xlrules.rosters.grid import Cell
    from xlrules.rosters.rating import Roster
    from xlrules.rosters.sides import Bestiary

OVERRIDES = "Overrides"
# The section for figures that no rule reads.
FOR_CARDS = "For its card"


@dataclass(frozen=True)
class Example:
    """A file that `xlrules demo` writes: cards for a .pdf, the example plan for a .csv, or else a live workbook."""

    file: str
    purpose: str
    opens_at: str = "Start"
    # Whether it has the war in data/example-log.csv.
    is_at_war: bool = False


@dataclass(frozen=True, eq=False)
class System:
    """A game. Its rules are loaded at once, and each other part from its folder when that is first needed."""

    key: str
    title: str
    credit: str
    # Its `table` is the roster: one row a force or unit.
    listing: Listing
    # The log of a war, and the head counts that follow from it.
    campaign: Campaign
    # The one number that sums a unit up.
    headline: NumberColumn
    # The results shown first, where there is no room for all.
    main_results: Sequence[Column]
    # One row, whose fields are the house rules.
    house_rules: Table
    # The game's own folder. It holds data/example.csv, and data/example-parts.csv if there are parts.
    folder: Path
    # The live sheets besides the roster. Building them is slow, so cache this.
    pages: Callable[[], Sequence[Page]]
    # The sides of one battle, for a game whose fights have several units a side.
    plan: Plan | None = None
    # Tables that a DM may edit and extend, such as kit. They are shown on one of the pages.
    lists: Sequence[Table] = ()
    # For a second table with several rows a force: how its rows name their force, and their head count as it is
    # typed and as it is today.
    part_of: Choice | None = None
    part_size: NumberColumn | None = None
    part_size_today: NumberColumn | None = None
    # Sections of the roster whose fields belong to another game. A roster with only those is taken for that game's.
    borrowed: Sequence[str] = ()
    # The result that names the monster whose figures filled a row's blanks.
    filled_from: TextColumn | None = None
    # What the summary ranks and charts, if not the headline. More is better, and it is never blank.
    ranked_by: NumberColumn | None = None
    # Other names that --system takes for it.
    aliases: Sequence[str] = ()
    # Without these, the demo has one workbook, named after the game.
    examples: Sequence[Example] = ()
    # True for the parts that are particular people, of whom no more can be raised.
    heroes: Condition | None = None
    # How the sheet of the roster, and that of its parts, are laid out.
    layouts: Mapping[Table, RosterLayout] = field(default_factory=dict)
    # For a game that can tell its troops' pay. In any other, a DM types it.
    own_pay: Pay | None = None

    def __post_init__(self) -> None:
        self.campaign.results.append(self.pay.monthly)
        self.roster.results += self.campaign.results
        tables = [*self.roster_tables, *self.rule_tables]
        listings = [one.listing.table for table in tables for one in table.fields if one.listing]
        for table in (*tables, *listings):
            table.freeze()

    @cached_property
    def pay(self) -> Pay:
        return self.own_pay or flat_pay(self.campaign)

    @property
    def size(self) -> NumberColumn:
        """Today's head count."""
        return self.campaign.strength

    @property
    def log(self) -> Table:
        return self.campaign.log.table

    @property
    def strength(self) -> NumberColumn:
        return self.headline if self.ranked_by is None else self.ranked_by

    @property
    def roster(self) -> Table:
        return self.listing.table

    @property
    def name(self) -> TextColumn:
        return self.listing.names

    @property
    def parts(self) -> Table | None:
        return self.part_of.typed.table if self.part_of else None

    @property
    def may_miss_parts(self) -> bool:
        """Whether a force whose parts were not read would still be rated. If not, its blanks are asked for."""
        return self.parts is not None and not any(field.may_be_supplied for field in self.roster.fields)

    def _part(self, module: str, name: str, missing: Any = None) -> Any:
        """A name from a module in the game's folder, or `missing` if the game has no such module."""
        path = f"xlrules.games.{self.folder.name}.{module}"
        return getattr(import_module(path), name) if find_spec(path) else missing

    @cached_property
    def deck(self) -> "Deck":
        return cast("Deck", self._part("card", "DECK")).with_date(self.campaign)

    @cached_property
    def outlook(self) -> "Outlook":
        from xlrules.model.outlook import Outlook

        return cast(Outlook, self._part("outlook", "OUTLOOK", Outlook()))

    @cached_property
    def methods(self) -> "Sequence[Method]":
        """Its ways to fight a battle. The first is the default."""
        return cast("Sequence[Method]", self._part("odds", "METHODS", ()))

    @cached_property
    def importers(self) -> "Sequence[Importer]":
        return cast("Sequence[Importer]", self._part("importers", "IMPORTERS", ()))

    @cached_property
    def bestiary(self) -> "Bestiary | None":
        return cast("Bestiary | None", self._part("monsters", "BESTIARY"))

    @cached_property
    def attack_report(self) -> "Reporter | None":
        """What `xlrules table` shows, for a game that has hit tables."""
        return cast("Reporter | None", self._part("attack_report", "report"))

    def moved_entries(self, roster: "Roster") -> "Mapping[str, list[Cell]]":
        """For an older workbook whose entries are now typed elsewhere: the new cells of each defined name."""
        move = self._part("upgrades", "moved_entries") if roster.named else None
        return move(roster) if move else {}

    @cached_property
    def roll_tables(self) -> "RollTables | None":
        """Its hit tables as rule trees, for the LAMBDAs."""
        return cast("RollTables | None", self._part("roll_tables", "ROLL_TABLES"))

    @cached_property
    def contest(self) -> "Contest | None":
        """Its cell functions of one unit against another as rule trees, for the LAMBDAs."""
        return cast("Contest | None", self._part("contest", "CONTEST"))

    @cached_property
    def functions(self) -> "GameFunctions":
        """Its cell functions: FUNCTIONS from functions.py in its folder, or just its ratings if there is none."""
        from xlrules.model.functions import default_functions

        return cast("GameFunctions", self._part("functions", "FUNCTIONS") or default_functions(self))

    @property
    def army_tables(self) -> list[Table]:
        """The army as it stood when the campaign began."""
        return [self.roster] if self.parts is None else [self.roster, self.parts]

    @property
    def roster_tables(self) -> list[Table]:
        """The plain lists that a DM types in."""
        return [*self.army_tables, self.log, *([self.plan.table] if self.plan else [])]

    def is_plan(self, table: Table) -> bool:
        return self.plan is not None and table is self.plan.table

    @property
    def rule_tables(self) -> list[Table]:
        return [self.house_rules, *self.lists, self.campaign.log.calendar]


def overridable(
    table: Table, name: str, rule: Number, kind: Kind, why: str, only_if: Condition | None = None
) -> NumberColumn:
    """A result that a `NAME_override` field replaces, for every later step too.

    Where `only_if` fails, the result is 0, even with an override.
    """
    section, table.section = table.section, OVERRIDES
    override = table.number(
        f"{name}_override", kind.replacing, "Leave blank, or type a figure to use instead.", BLANK
    )
    table.section = section
    figure = override.otherwise(rule)
    return table.result(table.step(name, figure if only_if is None else when(only_if, figure), kind, why))


def commander_and_side(table: Table, *commander_aliases: str) -> tuple[TextColumn, TextColumn]:
    """Adds the two fields that no rating uses."""
    commander = table.text("commander", "Who leads it, for its card.", aliases=["leader", *commander_aliases])
    side = table.text("side", "Whose side it is on, for its colour and the totals.", aliases=["faction"])
    return commander, side
